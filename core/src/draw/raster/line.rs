//! Where a row of pixels reads, in texture coordinates.

use super::wrap::Uv;

/// log2 of the most texels that a line or a tile may cross, so that no place on it overflows.
pub(crate) const MAX_TRAVEL_LOG: i32 = 11;
/// log2 of the most pixels along either. The rounding of steps then adds up to 2^-9 of a texel from
/// the middle, and a 16-bit recession is precise enough.
pub(crate) const MAX_LENGTH_LOG: u32 = 8;

/// log2 of the most pixels that may be walked with a step of less than `2^step_log` texels.
pub(crate) fn longest_log(step_log: i32) -> u32 {
    (MAX_TRAVEL_LOG - step_log).clamp(0, MAX_LENGTH_LOG as i32) as u32
}

/// Where some of a row reads in perspective. Lines are anchored to the unclipped shape, so a pixel's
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
