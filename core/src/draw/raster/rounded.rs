//! A rectangle with round corners, as a mask. Lengths are in half pixels, so that centres are whole.

use core::ops::Range;

use super::mask::{Mask, Slab, both};
use crate::draw::pixel::types::WHOLE;
use crate::rect::{Rect, overlap};
use crate::rolled::each;

/// Two squares of about this still fit a word.
const MOST_DIAMETER: u32 = 32766;
/// The most pixels that may lie beside a slab's solid ones, for it not to be halved.
const MOST_BESIDE: i32 = 128;

#[derive(Clone, Copy)]
pub(crate) struct Rounded {
    /// For each axis, the centres of the first corners and of the last.
    centers: [[i32; 2]; 2],
    diameter: u32,
    /// 2^28 over the diameter.
    per_diameter: u32,
}

impl Rounded {
    pub fn new(rect: Rect, radius: u32) -> Self {
        let diameter = radius
            .saturating_mul(2)
            .min(rect.width.min(rect.height))
            .clamp(1, MOST_DIAMETER);
        // A side that is far off the screen is brought nearer, though its corners stay off it.
        let near = |side: i32| 2 * side.clamp(-1 << 17, 1 << 17);
        let sides = [rect.columns(), rect.rows()];
        Self {
            centers: each!(axis in [0, 1] => [near(sides[axis].start) + diameter as i32, near(sides[axis].end) - diameter as i32]),
            diameter,
            per_diameter: (1 << 28) / diameter,
        }
    }

    /// The square of how far a pixel's centre lies past the corners' along an axis, as far as matters.
    #[inline(always)]
    fn beyond_squared(&self, axis: usize, pixel: i32) -> u32 {
        let ([first, last], center) = (self.centers[axis], 2 * pixel + 1);
        let beyond = (first - center).max(center - last).max(0) as u32;
        beyond.min(self.diameter + 1).pow(2)
    }

    /// The columns of a row whose squared distance from the corners' centres is at most `square`.
    #[inline(never)]
    fn columns_within(&self, y: i32, square: u32) -> Range<i32> {
        let [first, last] = self.centers[0];
        match square.checked_sub(self.beyond_squared(1, y)) {
            Some(rest) => {
                let reach = rest.isqrt() as i32;
                (first - reach) >> 1..(last + reach + 1) >> 1
            }
            None => 0..0,
        }
    }

    fn solid(&self, y: i32) -> Range<i32> {
        self.columns_within(y, (self.diameter - 1).pow(2))
    }

    fn covered(&self, y: i32) -> Range<i32> {
        self.columns_within(y, (self.diameter + 1).pow(2) - 1)
    }

    /// Whether it covers all of an area on the screen wholly.
    pub fn holds(&self, area: &Rect) -> bool {
        let sides = [area.columns(), area.rows()];
        let [across, down] = each!(axis in [0, 1] => {
            self.beyond_squared(axis, sides[axis].start).max(self.beyond_squared(axis, sides[axis].end - 1))
        });
        across + down <= (self.diameter - 1).pow(2)
    }
}

impl Mask for Rounded {
    fn narrow(&self, y: i32, covered: Range<i32>, solid: &mut Range<i32>) -> Range<i32> {
        let own = self.solid(y);
        if covered.start >= own.start && covered.end <= own.end {
            return covered;
        }
        *solid = overlap(solid.clone(), own);
        overlap(covered, self.covered(y))
    }

    fn cover(&self, x: i32, y: i32, coverage: u32) -> u32 {
        let square = self.beyond_squared(0, x) + self.beyond_squared(1, y);
        let within = (self.diameter + 1).pow(2).saturating_sub(square);
        let own = match within < 4 * self.diameter {
            true => (within * self.per_diameter) >> 14,
            false => WHOLE,
        };
        both(own, coverage)
    }

    fn slab(&self, top: i32, mut bottom: i32) -> Slab {
        let (first, middle) = (
            self.solid(top),
            (self.centers[1][0] + self.centers[1][1]) >> 2,
        );
        loop {
            let covered = self.covered(middle.max(top).min(bottom - 1));
            let solid = overlap(first.clone(), self.solid(bottom - 1));
            let beside = (covered.len() - solid.len()) as i32;
            // Ending on a multiple of four keeps the blocks of most compressed images whole.
            let half = (top + (bottom - top) / 2 + 3) & !3;
            if half >= bottom || half == top || beside.saturating_mul(bottom - top) <= MOST_BESIDE {
                return Slab {
                    bottom,
                    covered,
                    solid,
                };
            }
            bottom = half;
        }
    }
}
