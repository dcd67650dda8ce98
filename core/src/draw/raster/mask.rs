//! Coverage that a painter applies besides a shape's own.

use core::ops::Range;

use crate::draw::pixel::types::WHOLE;

/// A convex area with smooth edges. It is a trait so that only a draw that has one links it.
pub(crate) trait Mask {
    /// Cuts a row's solid columns to those that it covers wholly, and returns those of `covered`
    /// that it covers at all.
    fn narrow(&self, y: i32, covered: Range<i32>, solid: &mut Range<i32>) -> Range<i32>;

    /// A pixel's coverage, out of `WHOLE`, times its own.
    fn cover(&self, x: i32, y: i32, coverage: u32) -> u32;

    /// Its first rows from `top` on. They end by `bottom`, or where too many of their pixels would lie
    /// beside the solid ones.
    fn slab(&self, _top: i32, bottom: i32) -> Slab {
        Slab {
            bottom,
            covered: i32::MIN..i32::MAX,
            solid: 0..0,
        }
    }
}

/// Some rows of a mask.
pub(crate) struct Slab {
    pub bottom: i32,
    /// The columns that it covers at all on any row, and those that it covers wholly on every one.
    pub covered: Range<i32>,
    pub solid: Range<i32>,
}

/// The product of two coverages, which is exact if either is whole.
#[inline(always)]
pub(crate) const fn both(first: u32, second: u32) -> u32 {
    match (first, second) {
        (WHOLE, other) | (other, WHOLE) => other,
        _ => (first * second) >> 16,
    }
}
