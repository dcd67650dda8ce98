//! Where a row of pixels reads, in texture coordinates.

use super::Walk;
use crate::draw::source::Uv;

/// log2 of the most pixels in a line. A step's rounding adds up to 2^-8 texel over half of them.
pub(crate) const MAX_LINE_LOG: u32 = 10;
/// log2 of the most texels that a line may cross, so that no place on it overflows.
pub(crate) const MAX_TRAVEL_LOG: i32 = 11;

/// Where a row of pixels reads. Lines are anchored to the unclipped shape, so a pixel's
/// coordinates do not depend on the clip.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    /// The screen column of its first pixel.
    pub first: i32,
    /// It has `2^length_log` pixels.
    pub length_log: u32,
    /// The place and the slope at its middle pixel.
    pub at: [Uv; 2],
    pub slope: [Uv; 2],
    /// How much w grows from there to its end, in 2^-16 of itself: at most a quarter either way.
    pub recession: i32,
    /// `Walk::follow_curve` unless the recession is zero; by pointer, so affine draws leave it out.
    pub follow: Option<fn(&mut Walk, &Line, u32, u32)>,
}

impl Line {
    /// The screen column of its middle pixel.
    #[inline(always)]
    pub const fn middle(&self) -> i32 {
        self.first + (1 << self.length_log >> 1)
    }

    /// The screen column after its last pixel.
    #[inline(always)]
    pub const fn end(&self) -> i32 {
        self.first + (1 << self.length_log)
    }
}

/// `1 / (1 + growth) − 1`, in 2^-16, for a growth of at most a quarter. It is eight terms of the
/// series, multiplied out as (1 − g)(1 + g²)(1 + g⁴).
#[inline(always)]
pub(crate) fn foreshortening(growth: i32) -> i32 {
    let square = (growth * growth) >> 16;
    let two_terms = (1 << 16) - growth;
    let four_terms = two_terms + ((two_terms * square) >> 16);
    four_terms + ((four_terms * ((square * square) >> 16)) >> 16) - (1 << 16)
}
