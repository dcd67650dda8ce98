//! Mappings with no perspective: every pixel has the same steps and the same footprint.
//!
//! The screen is cut into tiles that are anchored to the unclipped shape. A pixel's place is exact
//! 32-bit arithmetic from its tile's middle, so no strip or clip changes it.

use fixed::types::I24F40;

use super::line::longest_log;
use super::plane::{FixedPlane, Plane};
use super::reading::Region;
use super::sampling::Sampling;
use super::small_triangle::{SIDE_LOG, SmallTriangle};
use super::taps::{Jacobian, Taps, largest_log2};
use super::wrap::{Axis, Uv};
use crate::draw::pixel::types::Place;
use crate::rect::Rect;
use crate::rolled::{each, keep_rolled};

/// Fine enough that 2^14 pixels along 2^14 texels stray by 2^-12 of one.
type FineUv = I24F40;

#[derive(Clone, Copy)]
pub(crate) struct Affine {
    /// The bits of u and v, as `FineUv`.
    coordinates: [FixedPlane; 2],
    /// A pixel at which a tile starts.
    anchor: [i32; 2],
    /// log2 of a tile's width and height.
    tile_log: [u32; 2],
    pub taps: Taps,
    /// What is read as the first level, and as the next.
    pub regions: [Region; 2],
}

/// The places of a tile's pixels on one level.
#[derive(Clone, Copy)]
pub(crate) struct Lattice {
    /// At some pixel.
    pub at: Place,
    pub across: Place,
    pub down: Place,
}

impl Lattice {
    pub const ZERO: Self = Self {
        at: [0; 2],
        across: [0; 2],
        down: [0; 2],
    };
}

fn uv(bits: i64) -> Uv {
    Uv::from_bits(bits >> (FineUv::FRAC_NBITS - Uv::FRAC_NBITS))
}

impl Affine {
    /// `[u, v]` are on the stored image, of which only the first `levels` may be read.
    #[inline(always)]
    pub fn new(
        sampling: &Sampling<'_>,
        [u, v]: &[Plane; 2],
        origin: [i32; 2],
        bounds: Rect,
        levels: u32,
    ) -> Self {
        let columns = [
            sampling.in_texels([u.per_x, v.per_x]),
            sampling.in_texels([u.per_y, v.per_y]),
        ];
        let taps = match sampling.measure {
            Some(measure) => measure(&sampling.sampler, &Jacobian::new(&columns), levels),
            None => Taps::single(sampling.sampler.mag_filter()),
        };
        let on_grid = |plane: &Plane| plane.on_grid(origin, FineUv::FRAC_NBITS as i32);
        let tile_log = each!(axis in [0, 1] => longest_log(largest_log2(&columns[axis]) + 1));
        // A small shape lies within one tile, and so does a small screen that is filled.
        let anchor = |first: i32, count: u32, log: u32| match count {
            0x1_0000 => 0,
            _ => first + (count as i32 - (1 << log)) / 2,
        };
        Self {
            coordinates: [on_grid(u), on_grid(v)],
            anchor: [
                anchor(bounds.x, bounds.width, tile_log[0]),
                anchor(bounds.y, bounds.height, tile_log[1]),
            ],
            tile_log,
            taps,
            regions: [Region::whole(taps.level), Region::whole(taps.level + 1)],
        }
    }

    /// A small triangle's, in one tile.
    #[inline(always)]
    pub fn of_small_triangle(triangle: &SmallTriangle, bounds: &Rect, taps: Taps) -> Self {
        let middle = SmallTriangle::middle(bounds);
        Self {
            coordinates: each!(axis in [0, 1] => triangle.ramps[axis].on_grid(middle, FineUv::FRAC_NBITS)),
            anchor: each!(axis in [0, 1] => middle[axis] - (1 << (SIDE_LOG - 1))),
            tile_log: [SIDE_LOG; 2],
            taps,
            regions: [Region::whole(taps.level), Region::whole(taps.level + 1)],
        }
    }

    /// Whether its steps could each lie along one of the texture's axes, once they are rounded.
    #[inline(always)]
    pub fn is_axial(&self) -> bool {
        let is_slight = |slope: i64| matches!(slope >> (FineUv::FRAC_NBITS - 16), -1 | 0);
        let [u, v] = &self.coordinates;
        (is_slight(u.per_y) && is_slight(v.per_x)) || (is_slight(u.per_x) && is_slight(v.per_y))
    }

    /// The first column or row of the tile that holds one.
    #[inline(always)]
    fn tile_start(&self, axis: usize, pixel: i32) -> i32 {
        self.anchor[axis]
            + ((pixel - self.anchor[axis]) >> self.tile_log[axis] << self.tile_log[axis])
    }

    /// The first column or row of the next tile.
    #[inline(always)]
    pub fn tile_end(&self, axis: usize, pixel: i32) -> i32 {
        self.tile_start(axis, pixel) + (1 << self.tile_log[axis])
    }

    /// Sets a lattice's steps, which all tiles share.
    #[inline(never)]
    pub fn set_steps(&self, axes: &[Axis; 2], lattice: &mut Lattice) {
        for (index, (axis, plane)) in axes.iter().zip(&self.coordinates).enumerate() {
            keep_rolled();
            // A lone pixel needs no step, and may have one that is too long to hold.
            let step = |slope: i64, log: u32| if log == 0 { 0 } else { axis.step(uv(slope)) };
            lattice.across[index] = step(plane.per_x, self.tile_log[0]);
            lattice.down[index] = step(plane.per_y, self.tile_log[1]);
        }
    }

    /// Moves a lattice to pixel (`x`, `y`).
    #[inline(never)]
    pub fn go_to(&self, axes: &[Axis; 2], lattice: &mut Lattice, x: i32, y: i32) {
        let middle = each!(axis in [0, 1] => self.tile_start(axis, [x, y][axis]) + (1 << self.tile_log[axis] >> 1));
        for (index, (axis, plane)) in axes.iter().zip(&self.coordinates).enumerate() {
            keep_rolled();
            lattice.at[index] = axis.place(uv(plane.at(middle[0], middle[1])))
                + lattice.across[index] * (x - middle[0])
                + lattice.down[index] * (y - middle[1]);
        }
    }
}
