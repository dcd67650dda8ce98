//! Coverage that a painter applies besides a shape's own.

use core::ops::Range;

use crate::draw::pixel::types::WHOLE;

/// Left, top, right and bottom.
pub(crate) type Sides = [i32; 4];

/// A convex area with smooth edges. It is a trait so that only a draw that has one links it.
pub(crate) trait Mask {
    /// Cuts a row's solid columns to those that it covers wholly, and returns those of `covered`
    /// that it covers at all.
    fn narrow(&self, y: i32, covered: Range<i32>, solid: &mut Range<i32>) -> Range<i32>;

    /// A pixel's coverage, out of `WHOLE`, times its own.
    fn cover(&self, x: i32, y: i32, coverage: u32) -> u32;

    /// A block that it covers wholly, which may have no columns. The block starts at row `top`, and
    /// ends by `bottom` or where too many covered pixels would lie beside it.
    fn solid_block(&self, top: i32, bottom: i32) -> Sides {
        [0, top, 0, bottom]
    }
}

/// The product of two coverages, which is exact if either is whole.
#[inline(always)]
pub(crate) const fn both(first: u32, second: u32) -> u32 {
    match (first, second) {
        (WHOLE, other) | (other, WHOLE) => other,
        _ => (first * second) >> 16,
    }
}
