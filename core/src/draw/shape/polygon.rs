//! Triangles and quads: hard edges by the top-left rule, and perspective from their corners.

use super::prepare::{Prepared, Room};
use super::vertex::{SNAP_BITS, Vertex, check_finite};
use crate::draw::paint::Paint;
use crate::draw::plan::Outside;
use crate::draw::prepared::{Draw, Triangle};
use crate::draw::raster::outline::Edge;
use crate::draw::raster::plane::{FixedPlane, Plane};
use crate::draw::raster::taps::largest_log2;
use crate::draw::target::SCREEN;
use crate::error::Error;
use crate::real::Real;
use crate::rect::Rect;
use crate::rolled::{each, keep_rolled};
use crate::texture::Texture;

impl Vertex {
    /// The corner that edges are made from, for a `position` on the screen.
    ///
    /// ```
    /// assert_eq!(texlet::Vertex::snap([1.001, -0.003])?, [1.0, -1.0 / 256.0]);
    /// # Ok::<(), texlet::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::NotFinite`].
    pub fn snap(position: [f32; 2]) -> Result<[f32; 2], Error> {
        let corner = Corner::new(Real::from_f32s(&position)?);
        if !corner.is_near {
            return Ok(position);
        }
        let [x, y] = corner
            .snapped
            .map(|part| Real::new(part, -SNAP_BITS).to_f32());
        Ok([x?, y?])
    }
}

/// Snapped products fit in 64 bits for corners within 2^this pixels.
const NEAR_LOG: i32 = 21;
/// The planes of a shape up to this many pixels a side count from the corner of its bounds.
const SMALL_SIDE: u32 = 512;

#[derive(Clone, Copy)]
struct Corner {
    exact: [Real; 2],
    /// Held within range if the corner is not near.
    snapped: [i32; 2],
    is_near: bool,
}

impl Corner {
    #[inline(never)]
    fn new(exact: [Real; 2]) -> Self {
        let mut corner = Self {
            exact,
            snapped: [0; 2],
            is_near: true,
        };
        for (snapped, value) in corner.snapped.iter_mut().zip(exact) {
            keep_rolled();
            *snapped = (value
                .saturating_bits(SNAP_BITS + 1)
                .clamp(-(1 << 30), 1 << 30)
                + 1)
                >> 1;
            corner.is_near &= value.log2_floor() < NEAR_LOG;
        }
        corner
    }

    /// Differs for any two corners, in no useful order.
    fn key(&self) -> [(i32, i32); 2] {
        [self.exact[0].parts(), self.exact[1].parts()]
    }

    /// The edge that keeps what is right of the way from here to `end`, seen with y down. The
    /// other way round it keeps exactly the other pixels, so neighbours agree on it.
    #[inline(never)]
    fn edge_to(&self, end: &Self) -> Edge {
        if self.is_near && end.is_near {
            let ([x, y], half) = (self.snapped, 1 << (SNAP_BITS - 1));
            let (dx, dy) = (i64::from(end.snapped[0] - x), i64::from(end.snapped[1] - y));
            let constant = dx * i64::from(half - y) - dy * i64::from(half - x);
            return Edge::top_left(
                FixedPlane {
                    per_x: -dy,
                    per_y: dx,
                    constant,
                },
                SNAP_BITS as u32,
            );
        }
        // Rounding depends on the order of the corners, so they are put in one.
        let forward = self.key() < end.key();
        let ([x0, y0], [x1, y1]) = if forward {
            (self.exact, end.exact)
        } else {
            (end.exact, self.exact)
        };
        let plane = Plane::new([y0 - y1, x1 - x0, x0 * y1 - x1 * y0]);
        let largest = largest_log2(&[plane.per_x, plane.per_y, plane.constant.scaled(-28)]);
        let function = plane.on_grid([0; 2], 29 - largest);
        Edge::top_left(function.negated_if(!forward), 0)
    }
}

/// The corners in one order, whichever they came in. Planes are measured from the first, which
/// must not be near the camera's plane: its huge 1/w would swamp the others'.
#[inline(never)]
fn farthest_first<'v>(vertices: &[&'v Vertex; 3]) -> [&'v Vertex; 3] {
    // The bits of floats without a sign are in order of size.
    let key = |&Vertex {
                   position: [x, y],
                   w,
                   ..
               }: &Vertex| (w.abs().to_bits(), x.to_bits(), y.to_bits());
    let mut sorted = *vertices;
    for step in 0..3 {
        keep_rolled();
        let index = step % 2;
        if key(sorted[index]) < key(sorted[index + 1]) {
            sorted.swap(index, index + 1);
        }
    }
    sorted
}

/// Twice the area of a triangle; positive if its corners go clockwise on the screen.
#[inline(never)]
fn area([mut a, mut b, mut c]: [&Corner; 3]) -> Real {
    // Two sides from a far corner are nearly parallel, and their product would cancel.
    for _ in 0..2 {
        keep_rolled();
        if largest_log2(&a.exact) > largest_log2(&b.exact).min(largest_log2(&c.exact)) {
            (a, b, c) = (b, c, a);
        }
    }
    let side = |to: &Corner| [to.exact[0] - a.exact[0], to.exact[1] - a.exact[1]];
    let (first, second) = (side(b), side(c));
    first[0] * second[1] - first[1] * second[0]
}

/// The sign of [`area`], for the corners that edges are made from.
#[inline(never)]
fn winding(corners: [&Corner; 3]) -> i32 {
    if corners.iter().any(|corner| !corner.is_near) {
        let area = area(corners);
        return area.parts().0.signum();
    }
    let side =
        |to: usize, axis: usize| i64::from(corners[to].snapped[axis] - corners[0].snapped[axis]);
    (side(1, 0) * side(2, 1) - side(1, 1) * side(2, 0)).signum() as i32
}

/// Whether what is seen of a triangle goes clockwise on the screen. The vertices are finite.
#[inline(never)]
pub(super) fn is_clockwise(vertices: &[&Vertex; 3]) -> bool {
    let [a, b, c] = &each!(index in [0, 1, 2] => {
        let mut position = [Real::ONE; 2];
        Real::convert(&vertices[index].position, &mut position);
        Corner::new(position)
    });
    // Each corner behind the camera lands on the opposite side of the screen.
    let is_turned_over = vertices.iter().fold(false, |is_turned, vertex| {
        is_turned != vertex.w.is_sign_negative()
    });
    (winding([a, b, c]) > 0) != is_turned_over
}

/// The pixels whose centres the corners' box holds, by the top-left rule.
#[inline(never)]
fn bounds(corners: &[Corner]) -> Rect {
    let range = |axis: usize| {
        let (least, most) = corners
            .iter()
            .fold((i32::MAX, i32::MIN), |(least, most), corner| {
                (
                    least.min(corner.snapped[axis]),
                    most.max(corner.snapped[axis]),
                )
            });
        let pixel = |snapped: i32| (snapped + (1 << (SNAP_BITS - 1)) - 1) >> SNAP_BITS;
        pixel(least)..pixel(most)
    };
    Rect::from_ranges(range(0), range(1)).intersection(SCREEN)
}

impl<'a> Draw<'a> {
    /// Draws a triangle of either winding, with perspective from its corners' `w`. A mesh of them
    /// has no gaps and blends no pixel twice. What lies behind the camera is left out, and the
    /// order of the corners changes no pixel.
    ///
    /// # Errors
    /// [`Error::NotFinite`] or [`Error::PipelineTooSmall`].
    #[inline(always)]
    pub fn triangle(
        texture: &Texture<'a>,
        paint: &Paint,
        vertices: &[Vertex; 3],
    ) -> Result<Self, Error> {
        Self::by_value(|room| Self::triangle_in(room, texture, paint, vertices))
    }

    /// As [`triangle`](Self::triangle), in place, for the C interface.
    #[doc(hidden)]
    #[inline(never)]
    pub fn triangle_in<'r>(
        room: Room<'r, 'a>,
        texture: &Texture<'a>,
        paint: &Paint,
        vertices: &[Vertex; 3],
    ) -> Prepared<'r, 'a> {
        check_finite(vertices)?;
        let draw = Self::prepare(room, texture, paint, Outside::Sampler)?;
        let vertices = each!(index in [0, 1, 2] => &vertices[index]);
        if draw.shape_small_triangle(&vertices) {
            draw.spell_out_small_triangle();
        } else {
            draw.shape_any_triangle(&vertices);
        }
        Ok(draw)
    }

    /// The vertices are finite. It replaces any shape that the draw had.
    #[inline(never)]
    pub(super) fn shape_any_triangle(&mut self, vertices: &[&Vertex; 3]) {
        let mut numbers = [[Real::ONE; 5]; 3];
        for (
            numbers,
            &Vertex {
                position: [x, y],
                w,
                uv: [u, v],
            },
        ) in numbers.iter_mut().zip(farthest_first(vertices))
        {
            keep_rolled();
            Real::convert(&[x, y, w, u, v], numbers);
        }
        let vertices = &numbers;
        self.outline.clear();
        self.triangle = Triangle::Any {
            inverse_w: Plane::level(Real::ZERO),
            origin: [0; 2],
        };
        let corners =
            each!(index in [0, 1, 2] => Corner::new([vertices[index][0], vertices[index][1]]));
        let [a, b, c] = &corners;
        let (winding, mut in_front) = (winding([a, b, c]), 0);
        for (index, [_, _, w, ..]) in vertices.iter().enumerate() {
            keep_rolled();
            if winding == 0 || w.is_zero() {
                return;
            }
            // A corner behind the camera puts the triangle on the far side of the edge opposite.
            self.cut(
                [b, c, a][index],
                [c, a, b][index],
                (winding > 0) == w.is_positive(),
            );
            in_front += u32::from(w.is_positive());
        }
        self.outline.bounds = match in_front {
            0 => return,
            3 => bounds(&corners),
            _ => SCREEN,
        };
        let (inverse_w, origin) = self.map_corners(
            [a, b, c],
            each!(index in [0, 1, 2] => vertices[index].last_chunk().unwrap_or(&[Real::ONE; 3])),
        );
        self.triangle = Triangle::Any { inverse_w, origin };
    }

    /// Draws the image in perspective between four `corners`, which read (0, 0), (1, 0), (1, 1)
    /// and (0, 1). Edges are hard, as a triangle's are. Corners that are not convex are no view
    /// of a rectangle, and draw nothing.
    ///
    /// It clamps to the image, as a sprite does. If the texture has a UV transform, the sampler's
    /// wrap modes apply instead.
    ///
    /// # Errors
    /// [`Error::NotFinite`] or [`Error::PipelineTooSmall`].
    #[inline(always)]
    pub fn quad(
        texture: &Texture<'a>,
        paint: &Paint,
        corners: [[f32; 2]; 4],
    ) -> Result<Self, Error> {
        Self::by_value(|room| Self::quad_in(room, texture, paint, &corners))
    }

    /// As [`quad`](Self::quad), in place, for the C interface.
    #[doc(hidden)]
    #[inline(never)]
    pub fn quad_in<'r>(
        room: Room<'r, 'a>,
        texture: &Texture<'a>,
        paint: &Paint,
        corners: &[[f32; 2]; 4],
    ) -> Prepared<'r, 'a> {
        let numbers: [Real; 8] = Real::from_f32s(bytemuck::must_cast_ref(corners))?;
        let outside = match texture.has_transform() {
            true => Outside::Sampler,
            false => Outside::Clamp,
        };
        let draw = Self::prepare(room, texture, paint, outside)?;
        draw.shape_quad(&numbers);
        Ok(draw)
    }

    /// From each corner's x and y.
    #[inline(never)]
    fn shape_quad(&mut self, numbers: &[Real; 8]) {
        let position = |index: usize| [numbers[2 * index], numbers[2 * index + 1]];
        let corners = each!(index in [0, 1, 2, 3] => Corner::new(position(index)));
        let mut readings = [
            [Real::ZERO; 3],
            [Real::ZERO, Real::ONE, Real::ZERO],
            [Real::ZERO, Real::ONE, Real::ONE],
            [Real::ZERO, Real::ZERO, Real::ONE],
        ];
        let (mut windings, mut farthest, mut largest_w) = (0, 0, i32::MIN);
        for (index, [w, ..]) in readings.iter_mut().enumerate() {
            keep_rolled();
            let others = each!(step in [1, 2, 3] => &corners[(index + step) % 4]);
            let winding = winding(others);
            self.cut(others[0], others[1], winding > 0);
            // A corner's w goes as the area of the other three.
            (*w, windings) = (area(others).abs(), windings + winding);
            if w.log2_floor() > largest_w {
                (farthest, largest_w) = (index, w.log2_floor());
            }
        }
        if windings.abs() == 4 {
            self.outline.bounds = bounds(&corners);
            self.map_corners(
                each!(step in [0, 1, 3] => &corners[(farthest + step) % 4]),
                each!(step in [0, 1, 3] => &readings[(farthest + step) % 4]),
            );
        }
    }

    #[inline(never)]
    fn cut(&mut self, start: &Corner, end: &Corner, keeps_right: bool) {
        self.outline.cut(if keeps_right {
            start.edge_to(end)
        } else {
            end.edge_to(start)
        });
    }

    /// Maps pixels by three corners with the w, u and v of each, the farthest first, and returns 1/w
    /// with the origin that it counts from.
    #[inline(never)]
    fn map_corners(
        &mut self,
        corners: [&Corner; 3],
        readings: [&[Real; 3]; 3],
    ) -> (Plane, [i32; 2]) {
        let Rect {
            x,
            y,
            width,
            height,
        } = self.outline.bounds;
        // The corner of a large box may be where 1/w is huge, and sums from there would cancel.
        let origin = match width.max(height) > SMALL_SIDE {
            true => {
                each!(axis in [0, 1] => (corners[0].snapped[axis] >> SNAP_BITS).clamp(SCREEN.x, -SCREEN.x - 1))
            }
            false => [x, y],
        };
        let mut planes = planes_through(corners, readings, origin);
        let [inverse_w, coordinates @ ..] = &mut planes;
        self.plan.sampling.transform(coordinates, inverse_w);
        self.map_projective(coordinates, inverse_w, origin);
        (*inverse_w, origin)
    }
}

/// 1/w, u/w and v/w from the origin. It has a frame of its own, since the mapping needs the stack.
#[inline(never)]
fn planes_through(
    corners: [&Corner; 3],
    readings: [&[Real; 3]; 3],
    origin: [i32; 2],
) -> [Plane; 3] {
    let ([a, b, c], per_area) = (
        each!(index in [0, 1, 2] => &corners[index].exact),
        area(corners).recip(),
    );
    // How far a place is towards one corner, given the other: 0 at the first, and 1 there.
    let towards = |&[x, y]: &[Real; 2], scale: Real| {
        let (per_x, per_y) = ((y - a[1]) * scale, (a[0] - x) * scale);
        Plane::new([
            per_x,
            per_y,
            per_x * (Real::from_int(origin[0]) - a[0]) + per_y * (Real::from_int(origin[1]) - a[1]),
        ])
    };
    // Going by differences keeps a plane exactly level if they are equal.
    let (mut planes, mut at_first) = ([Plane::level(Real::ZERO); 3], [Real::ZERO; 3]);
    for (index, &[w, u, v]) in readings.into_iter().enumerate() {
        keep_rolled();
        let inverse_w = w.recip();
        let values = [inverse_w, u * inverse_w, v * inverse_w];
        let mut share = Plane::level(Real::ONE);
        if index > 0 {
            share = towards(
                if index == 1 { c } else { b },
                per_area.negated_if(index == 2),
            );
        }
        for ((plane, value), at_first) in planes.iter_mut().zip(values).zip(at_first) {
            keep_rolled();
            *plane = *plane + &(&share * (value - at_first));
        }
        if index == 0 {
            at_first = values;
        }
    }
    planes
}
