//! How much a sprite's soft edges cover of the pixels round a place. So near it, 32 bits are enough.

use crate::real::{POINT, Real, mul_q29};
use crate::rolled::unrolled;

/// A soft edge's function is how far it reaches into a pixel, in 2^-this of one.
pub(crate) const SOFT_BITS: i32 = 22;
/// How many of those bits coverage has no use for.
pub(super) const SPARE_BITS: i32 = SOFT_BITS - 16;
/// A soft edge lies this far in, so that rounding gives no pixel a sliver of coverage.
pub(super) const SLIVER: i32 = 1 << (SPARE_BITS - 1);
/// From here on a pixel is wholly covered.
pub(super) const SOLID: i32 = (1 << SOFT_BITS) - 2 * SLIVER;

/// How far a pixel lies within a pair of soft edges.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Band {
    /// Within the left one.
    pub depth: i32,
    pub per_x: i32,
    /// The sum of the depths within both.
    pub width: i32,
    pub per_y: i32,
}

#[derive(Clone, Copy)]
pub(crate) struct Coverages(pub(super) [Band; 2]);

impl Coverages {
    /// The coverage `columns` further on, out of `WHOLE`, where there is any.
    #[inline(always)]
    pub fn after(&self, columns: i32) -> u32 {
        const ALL: i32 = u16::MAX as i32;
        let within = |depth: i32| (depth >> SPARE_BITS).clamp(0, ALL);
        // What one edge leaves out and what the other does never overlap.
        let share = |band: &Band| {
            let depth = band.depth + band.per_x * columns;
            (within(depth) + within(band.width - depth) - (ALL - 1)) as u32
        };
        (share(&self.0[0]) * (share(&self.0[1]) >> 1)) >> 15
    }

    /// The same for this pixel, after which it moves to the next.
    #[inline(always)]
    pub fn next(&mut self) -> u32 {
        let coverage = self.after(0);
        self.0[0].depth += self.0[0].per_x;
        self.0[1].depth += self.0[1].per_x;
        coverage
    }

    #[inline(always)]
    pub fn descend(&mut self) {
        self.0[0].depth += self.0[0].per_y;
        self.0[1].depth += self.0[1].per_y;
    }
}

/// A [`Ruler`] may misplace an edge by so much, in 2^-[`SOFT_BITS`] of a pixel, and leans by as much
/// towards leaving pixels out or making them solid. Mixing RGB565 by so little changes nothing.
const SLACK: i32 = 384;

/// Follows a band down the rows and measures how many columns there are to its edges, with no
/// division.
#[repr(C)]
pub(crate) struct Ruler {
    /// In `2^-shift` of a column: how far the next row is within each edge, the first's change a
    /// row, and how much further in it is solid.
    depths: [i32; 2],
    per_y: i32,
    rim: i32,
    shift: u32,
}

impl Ruler {
    /// The most columns, and rows, over which it keeps within [`SLACK`] from the middle column.
    pub const REACH: [i32; 2] = [400, 80];

    /// Starts on the row after that of the coverages.
    #[inline(never)]
    pub fn new(coverages: &Coverages, index: usize) -> Self {
        let band = &coverages.0[index % 2];
        let (factor, exponent) = Real::from_int(band.per_x.max(1)).recip().parts();
        #[inline(never)]
        fn scaled(depth: i32, factor: i32) -> i32 {
            mul_q29(depth >> 1, factor)
        }
        let depth = band.depth + band.per_y;
        Self {
            depths: [
                scaled(depth - SLACK, factor),
                scaled(band.width - depth - SLACK, factor),
            ],
            per_y: scaled(band.per_y, factor),
            rim: scaled(SOLID - 2 * SLACK, factor),
            shift: (-POINT - 1 - exponent) as u32,
        }
    }

    /// Narrows how far left and right of the middle the next row is covered, and then solid.
    #[inline(always)]
    pub fn narrow(&mut self, [covered, solid]: &mut [[i32; 2]; 2]) {
        let depths = self.depths;
        self.depths = [depths[0] + self.per_y, depths[1] - self.per_y];
        unrolled!(side in [0, 1], {
            covered[side] = covered[side].min(depths[side] >> self.shift);
            solid[side] = solid[side].min((depths[side] - self.rim) >> self.shift);
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::color::SRGB;
    use crate::draw::formula::{Linear, Space, WHOLE};
    use crate::format::texel::join_565;

    #[test]
    fn a_rulers_slack_changes_no_pixel() {
        // Twice the slack, for each of two bands.
        let share = ((4 * SLACK as u32) >> SPARE_BITS) + 4;
        let grays = (0..64).map(|green| join_565([green / 2, green, green / 2]));
        for (one, other) in grays
            .clone()
            .flat_map(|one| grays.clone().map(move |other| (one, other)))
        {
            for (share, kept) in [(share, other), (WHOLE - share, one)] {
                assert_eq!(Linear.mix_565(one, other, share), kept);
                assert_eq!((&SRGB).mix_565(one, other, share), kept);
            }
        }
    }
}
