//! Four chords of a curve in perspective, from its two ends alone.

use crate::draw::pixel::types::{Place, Run};
use crate::rolled::{keep_rolled, unrolled};

/// log2 of the chords in an arc.
pub(crate) const CHORDS_LOG: u32 = 2;

/// A line across level 0 over which w changes by at most a quarter.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Arc {
    /// The places of its first pixel and of the one after its last.
    pub ends: [Place; 2],
    /// The difference of w at those over the sum, in 2^-16.
    pub recession: i32,
    /// A chord has `2^chord_log` pixels.
    pub chord_log: u32,
}

/// How the step changes from an arc's chord to the next.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Bend {
    change: Place,
    /// How that changes in turn.
    twist: Place,
    /// The pixels in a chord.
    pub length: u32,
}

impl Bend {
    pub const NONE: Self = Self {
        change: [0; 2],
        twist: [0; 2],
        length: 0,
    };

    /// Takes a step on to the next chord's.
    #[inline(always)]
    pub fn turn(&mut self, step: &mut Place) {
        unrolled!(axis in [0, 1], {
            step[axis] += self.change[axis];
            self.change[axis] += self.twist[axis];
        });
    }
}

impl Arc {
    /// Sets a run and its bend at one of its pixels, and returns how many are left in that chord.
    ///
    /// With e the recession, a share t of the way along is `t + 2e·t(1 − t)(1 − e(2t − 1))` of the
    /// way between the ends, to within e³/8. Chords all lie to one side of that curve, so they are
    /// moved half way back.
    #[inline(never)]
    pub fn start(&self, run: &mut Run, bend: &mut Bend, mut pixel: u32) -> u32 {
        let per_pixel = |travel: i32| travel >> (self.chord_log + CHORDS_LOG);
        unrolled!(axis in [0, 1], {
            let travel = self.ends[1][axis] - self.ends[0][axis];
            // A quarter of 2e·travel, and 3/8 of e times all of that.
            let bulge = ((travel >> 11) * self.recession) >> 6;
            let skew = ((bulge >> 8) * self.recession * 3) >> 9;
            run.at[axis] = self.ends[0][axis] + ((bulge + 2 * skew) >> 5);
            run.step[axis] = per_pixel(travel + 3 * bulge + skew - (skew >> 3));
            bend.change[axis] = -per_pixel(2 * (bulge + skew));
            bend.twist[axis] = per_pixel(2 * skew);
            // Or the compiler interleaves the axes, and runs out of registers.
            keep_rolled();
        });
        bend.length = 1 << self.chord_log;
        while pixel > 0 {
            keep_rolled();
            run.at = run.after(pixel.min(bend.length) as i32);
            let Some(rest) = pixel.checked_sub(bend.length) else {
                break;
            };
            bend.turn(&mut run.step);
            pixel = rest;
        }
        bend.length - pixel
    }
}
