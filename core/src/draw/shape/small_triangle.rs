//! Setting up the common triangle of a mesh in 32 bits. Which triangles are small depends on their
//! vertices and the texture alone, and they get the edges that any other would.

use super::vertex::{SNAP_BITS, Vertex};
use crate::draw::prepared::{Draw, Triangle};
use crate::draw::raster::affine::Affine;
use crate::draw::raster::hard_edges::HardSpans;
use crate::draw::raster::line::MAX_TRAVEL_LOG;
use crate::draw::raster::sampling::Sampling;
use crate::draw::raster::small_triangle::{CORNER_BITS, Ramp, SIDE_LOG, SmallTriangle, pixel_from};
use crate::draw::raster::taps::{Jacobian, Taps};
use crate::draw::render::{self, Mapping};
use crate::draw::small_render;
use crate::real::{POINT, Real, fine_reciprocal, leading_zeros, mul_q29};
use crate::rect::Rect;
use crate::rolled::{each, opaque, unrolled};
use crate::sampler::Origin;

/// Corners lie within 2^this pixels of the screen's origin.
const POSITION_LOG: i32 = 15;
/// u and v are within 2^this, and differ from the top corner's by less than 2.
const UV_LOG: i32 = 6;
/// On a side of at most 2^this texels, the rounding of slopes adds up to under 1/100 of one.
const SIZE_LOG: u32 = 12;
/// A pixel steps by less than 2^this texels, so that one tile holds the triangle.
const STEP_LOG: u32 = MAX_TRAVEL_LOG as u32 - SIDE_LOG;
/// In 1/256 of a pixel. Snapping would bend the footprint of a thinner triangle.
const LEAST_THICKNESS: i32 = 96;
/// The slope of a corner's share of a pixel counts in 2^-this.
const SHARE_BITS: u32 = 28;

const _: () = assert!(SNAP_BITS == CORNER_BITS as i32);

/// Takes floats to fixed point, and notes whether any was too large, so that there is one branch.
#[derive(Default)]
struct Fixing {
    /// Negative if one was.
    slack: i32,
}

impl Fixing {
    /// The floor of `value · 2^fraction_bits`, if the value is within `2^log`; −0 gives −1. The two
    /// add up to between 24 and 30.
    #[inline(always)]
    fn fixed(&mut self, value: f32, log: i32, fraction_bits: i32) -> i32 {
        let bits = value.to_bits();
        let shift = 126 + log - (bits << 1 >> 24) as i32;
        let magnitude = ((bits << 8 | 1 << 31) >> (32 - log - fraction_bits)) as i32;
        let sign = bits as i32 >> 31;
        self.slack |= shift;
        shifted_right((magnitude ^ sign) - sign, shift)
    }

    #[inline(always)]
    fn all_fitted(self) -> Option<()> {
        (self.slack >= 0).then_some(())
    }
}

/// The floor of `value / 2^shift`, for a shift from 0 to 255. Any other gives some number.
#[inline(always)]
#[allow(unsafe_code)]
fn shifted_right(mut value: i32, shift: i32) -> i32 {
    #[cfg(target_arch = "arm")]
    // SAFETY: it only shifts a register. Arm needs no limit on the shift, which Rust cannot say.
    unsafe {
        core::arch::asm!("asrs {0}, {1}", inout(reg) value, in(reg) shift, options(pure, nomem, nostack));
    }
    #[cfg(not(target_arch = "arm"))]
    {
        value >>= (shift as u32).min(31);
    }
    value
}

/// A vertex with its snapped position, in which pixels' centres are whole.
#[derive(Clone, Copy)]
struct Corner<'v> {
    at: [i32; 2],
    vertex: &'v Vertex,
}

impl<'v> Corner<'v> {
    #[inline(always)]
    fn of(vertices: &[&'v Vertex; 3]) -> Option<[Self; 3]> {
        let mut fixing = Fixing::default();
        let corners = each!(index in [0, 1, 2] => Self {
            at: each!(axis in [0, 1] => {
                let halves = fixing.fixed(vertices[index].position[axis], POSITION_LOG, SNAP_BITS + 1);
                (halves + 1 - (1 << SNAP_BITS)) >> 1
            }),
            vertex: vertices[index],
        });
        fixing.all_fitted().map(|()| corners)
    }

    #[inline(always)]
    fn way_to(&self, other: &Self) -> [i32; 2] {
        [other.at[0] - self.at[0], other.at[1] - self.at[1]]
    }
}

/// Twice a triangle's area from two of its sides; positive if the second is clockwise of the first.
#[inline(always)]
fn area(first: [i32; 2], second: [i32; 2]) -> i32 {
    first[0] * second[1] - first[1] * second[0]
}

/// Whether corners go clockwise on the screen, if they are near enough to tell in 32 bits and in
/// front of the camera.
#[inline(never)]
pub(super) fn is_clockwise_if_small(vertices: &[&Vertex; 3]) -> Option<bool> {
    let [a, b, c] = Corner::of(vertices)?;
    let (first, second) = (a.way_to(&b), a.way_to(&c));
    let longest = first[0].abs() | first[1].abs() | second[0].abs() | second[1].abs();
    let signs = a.vertex.w.to_bits() | b.vertex.w.to_bits() | c.vertex.w.to_bits();
    (longest >> (SIDE_LOG + CORNER_BITS) == 0 && signs >> 31 == 0).then(|| area(first, second) > 0)
}

/// The corners from the top down and then from the left, whichever order they came in.
#[inline(always)]
fn top_down<'v>(vertices: &[&'v Vertex; 3]) -> Option<[Corner<'v>; 3]> {
    let mut corners = Corner::of(vertices)?;
    unrolled!(index in [0, 1, 0], {
        let (upper, lower) = (corners[index], corners[index + 1]);
        if upper.at[1] > lower.at[1] || (upper.at[1] == lower.at[1] && upper.at[0] > lower.at[0]) {
            (corners[index], corners[index + 1]) = (lower, upper);
        }
    });
    Some(corners)
}

/// What a coordinate's ramp is made from, besides its values.
struct Shares {
    /// How the second corner's share of a pixel rises along x and y, then the third's.
    slopes: [[i32; 2]; 2],
    /// From the top corner to the middle pixel.
    to_middle: [i32; 2],
}

impl Shares {
    /// The ramp through a coordinate's value at each corner, unless it is too steep for `size` texels.
    #[inline(always)]
    fn ramp(&self, values: [f32; 3], size: u32) -> Option<Ramp> {
        let mut fixing = Fixing::default();
        let [top, second, third] = each!(index in [0, 1, 2] => fixing.fixed(values[index], UV_LOG, Ramp::VALUE_BITS as i32));
        fixing.all_fitted()?;
        let rises = [second - top, third - top];
        let two = 2 << Ramp::VALUE_BITS;
        if ((rises[0].wrapping_add(two) | rises[1].wrapping_add(two)) as u32) >= 2 * two as u32 {
            return None;
        }
        let shift = POINT as u32 + Ramp::SLOPE_BITS - SHARE_BITS - Ramp::VALUE_BITS;
        let slopes = each!(axis in [0, 1] => {
            mul_q29(rises[0] << shift, self.slopes[0][axis]) + mul_q29(rises[1] << shift, self.slopes[1][axis])
        });
        let steepest = (slopes[0].unsigned_abs() | slopes[1].unsigned_abs()) >> SIZE_LOG;
        if ((steepest + 1) * size) >> (Ramp::SLOPE_BITS - SIZE_LOG + STEP_LOG) != 0 {
            return None;
        }
        Some(Ramp { value: top, slopes }.moved(self.to_middle))
    }
}

/// Why some vertices are not those of a small triangle.
pub(super) enum Unfit {
    /// It has no area, or lies between pixels' centres.
    CoversNothing,
    Other,
}

/// Makes a draw's `triangle` and its bounds those of a small one, if the vertices are. It can then be rendered only by the short way until it is
/// [spelled out](Draw::spell_out_small_triangle).
#[inline(never)]
pub(super) fn shape_small_triangle<'t>(
    sampling: &Sampling<'_>,
    vertices: &[&Vertex; 3],
    triangle: &'t mut Triangle,
    its_bounds: &mut Rect,
) -> Result<&'t SmallTriangle, Unfit> {
    let texture = &sampling.texture;
    let [w, others @ ..] = each!(index in [0, 1, 2] => vertices[index].w.to_bits() as i32);
    let size = [texture.width(), texture.height()];
    if w <= 0
        || others[0] != w
        || others[1] != w
        || ((size[0] - 1) | (size[1] - 1)) >> SIZE_LOG != 0
        || texture.has_transform()
    {
        return Err(Unfit::Other);
    }

    let corners @ [top, bend, bottom] = top_down(vertices).ok_or(Unfit::Other)?;
    let left = top.at[0].min(bend.at[0]).min(bottom.at[0]);
    let right = top.at[0].max(bend.at[0]).max(bottom.at[0]);
    let longest = (right - left).max(bottom.at[1] - top.at[1]);
    if longest >> (SIDE_LOG + CORNER_BITS) != 0 {
        return Err(Unfit::Other);
    }
    let (to_bend, to_bottom) = (top.way_to(&bend), top.way_to(&bottom));
    let area = area(to_bend, to_bottom);
    let first = [pixel_from(left), pixel_from(top.at[1])];
    let ends = [pixel_from(right), pixel_from(bottom.at[1])];
    let bounds = Rect::new(
        first[0],
        first[1],
        (ends[0] - first[0]) as u32,
        (ends[1] - first[1]) as u32,
    );
    if bounds.is_empty() {
        return Err(Unfit::CoversNothing);
    }
    if area.abs() <= longest * LEAST_THICKNESS {
        return Err(if area == 0 {
            Unfit::CoversNothing
        } else {
            Unfit::Other
        });
    }

    let zeros = leading_zeros(area.unsigned_abs()) - 2;
    let per_area = fine_reciprocal(area.unsigned_abs() << zeros).min((2 << POINT) - 1);
    let per_area = (per_area ^ (area >> 31)) - (area >> 31);
    let shift = zeros + SHARE_BITS + CORNER_BITS - 30;
    let (sides, middle) = (
        [to_bottom[1], -to_bottom[0], -to_bend[1], to_bend[0]],
        SmallTriangle::middle(&bounds),
    );
    let shares = &Shares {
        slopes: each!(corner in [0, 1] => each!(axis in [0, 1] => mul_q29(sides[2 * corner + axis] << shift, per_area))),
        to_middle: each!(axis in [0, 1] => (middle[axis] << CORNER_BITS) - top.at[axis]),
    };
    // In memory they are plainly 32 bits wide, and take no registers.
    let shares = opaque(shares);
    let ramps = each!(axis in [0, 1] => shares.ramp(each!(index in [0, 1, 2] => corners[index].vertex.uv[axis]), size[axis]).ok_or(Unfit::Other)?);

    *triangle = Triangle::Small {
        shape: SmallTriangle {
            corners: each!(index in [0, 1, 2] => each!(axis in [0, 1] => (corners[index].at[axis] - (first[axis] << CORNER_BITS)) as i16)),
            bends_right: area > 0,
            only_read: sampling
                .measure
                .is_none()
                .then_some(sampling.sampler.mag_filter()),
            ramps,
        },
        w: f32::from_bits(w as u32),
        render: small_render::render,
    };
    *its_bounds = bounds;
    let Triangle::Small { shape, .. } = triangle else {
        return Err(Unfit::Other);
    };
    if sampling.sampler.origin() == Origin::BottomLeft {
        let v = opaque(&mut shape.ramps[1]);
        (v.value, v.slopes) = (
            (1 << Ramp::VALUE_BITS) - v.value,
            [-v.slopes[0], -v.slopes[1]],
        );
    }
    Ok(shape)
}

impl Draw<'_> {
    /// Gives a small triangle the outline and the mapping that a painter needs.
    #[inline(never)]
    pub(super) fn spell_out_small_triangle(&mut self) {
        let Triangle::Small { shape, .. } = &mut self.triangle else {
            return;
        };
        let (sampling, bounds) = (&self.plan.sampling, self.outline.bounds);
        let mut taps = Taps::single(sampling.sampler.mag_filter());
        if let Some(measure) = sampling.measure {
            let columns = each!(along in [0, 1] => {
                sampling.in_texels(each!(axis in [0, 1] => Real::from_int(shape.ramps[axis].slopes[along]).scaled(-(Ramp::SLOPE_BITS as i32))))
            });
            taps = measure(
                &sampling.sampler,
                &Jacobian::new(&columns),
                sampling.texture.levels(),
            );
            shape.only_read = (taps.is_single() && taps.level == 0).then_some(taps.filter);
        }
        self.outline.set_edges(shape.edges(&bounds));
        self.mapping = Mapping::Affine(Affine::of_small_triangle(shape, &bounds, taps));
        self.render = render::affine::<HardSpans>;
    }
}
