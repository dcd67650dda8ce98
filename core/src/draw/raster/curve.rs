//! What perspective does to a line: a pixel t from its middle is `slope · t / (1 + k·t)` from it,
//! where w grows by k a pixel. A walk follows chords of that curve.

use core::mem::MaybeUninit;

use super::line::{Line, foreshortening};
use super::walk::Walk;
use super::wrap::Axis;
use crate::draw::pixel::types::{Run, TEXEL};
use crate::rolled::{each, keep_rolled, unrolled};

/// A walk along a line, on one level.
#[derive(Clone, Copy)]
pub(crate) struct Curve {
    /// What is left of this chord.
    run: Run,
    /// A chord has `2^chord_log` pixels.
    chord_log: u32,
    /// k·t at the end of this chord, in 2^-24, and its change over a chord.
    growth: i32,
    growth_step: i32,
    /// For each axis, `slope · t` at the end of this chord, and its change over a chord.
    reach: [i32; 2],
    reach_step: [i32; 2],
    /// The curve there, over the chord's length: so that chords join exactly.
    reached: [i32; 2],
}

/// A length times a factor in 2^-16 of under a half.
#[inline(always)]
fn part_of(length: i32, factor: i32) -> i32 {
    ((length >> 10) * factor) >> 6
}

impl Curve {
    /// It must be [started](Self::start), which is a step of its own so that it is not copied.
    pub const IDLE: Self = Self {
        run: Run {
            at: [0; 2],
            step: [0; 2],
            count: u32::MAX,
        },
        chord_log: 0,
        growth: 0,
        growth_step: 0,
        reach: [0; 2],
        reach_step: [0; 2],
        reached: [0; 2],
    };

    /// Goes to screen column `x` of a line, on the level that has these axes.
    #[inline(never)]
    pub fn start(&mut self, line: &Line, axes: &[Axis; 2], x: i32) {
        let slope = each!(axis in [0, 1] => axes[axis].step(line.slope[axis]));
        self.run.at = each!(axis in [0, 1] => axes[axis].place(line.at[axis]));
        if line.recession == 0 {
            (self.run.step, self.run.count) = (slope, u32::MAX);
            self.run.at = self.run.after(x - line.middle());
            return;
        }
        let (pixel, half) = ((x - line.first) as u32, 1 << line.length_log >> 1);
        // The nearer end is steeper and more curved, each by about this factor, in 2^-14.
        let (recession, steepest) = (line.recession.abs(), slope[0].abs().max(slope[1].abs()));
        let nearer = (1 << 14) + ((3 * recession) >> 2);
        // A chord may stray by 1/25 of a step or of a texel. Halving it quarters that.
        let allowed = ((steepest + part_of(steepest, recession) * 3).max(TEXEL) * 5) >> 7;
        // The factors are joined first, since a magnified line's slope has few bits to lose.
        let bow = (((recession * nearer) >> 14) * nearer) >> 16;
        let stray = ((((steepest * half) >> 10) + 1) * bow) >> 5;
        let mut halvings = 0;
        while stray >> (2 * halvings) > allowed && halvings < line.length_log {
            halvings += 1;
        }
        let chord_log = line.length_log - halvings;
        let start = (pixel >> chord_log << chord_log) as i32 - half;
        let per_pixel = (line.recession << 9) >> line.length_log;
        (self.chord_log, self.growth, self.growth_step) =
            (chord_log, per_pixel * start, per_pixel << chord_log);
        let factor = foreshortening(self.growth >> 8);
        unrolled!(axis in [0, 1], {
            // Chords all lie to one side of the curve, so they are moved half way back. Adding
            // twice that before foreshortening, and taking it off once, scales it with the slope.
            let centring = part_of(slope[axis] * half, line.recession) >> (2 * halvings + 1);
            let reach = slope[axis] * start + centring * 2;
            self.reached[axis] = (reach + part_of(reach, factor)) >> chord_log;
            (self.reach[axis], self.reach_step[axis]) = (reach, slope[axis] << chord_log);
            self.run.at[axis] += (self.reached[axis] << chord_log) - centring;
        });
        self.turn();
        self.run.skip(pixel & ((1 << chord_log) - 1));
    }

    /// Fills the room with the next chords. In a frame of its own, the walk stays in registers.
    #[inline(never)]
    fn list(&mut self, room: &mut [MaybeUninit<Run>]) {
        let mut walk = *self;
        for slot in room {
            keep_rolled();
            walk.turn();
            slot.write(walk.run);
            walk.run.skip(walk.run.count);
        }
        (self.growth, self.reach, self.reached) = (walk.growth, walk.reach, walk.reached);
        self.run.at = walk.run.at;
    }
}

impl Walk for Curve {
    const IS_JOINED: bool = true;

    #[inline(always)]
    fn run(&mut self) -> &mut Run {
        &mut self.run
    }

    #[inline(always)]
    fn turn(&mut self) {
        self.growth += self.growth_step;
        let factor = foreshortening(self.growth >> 8);
        unrolled!(axis in [0, 1], {
            self.reach[axis] += self.reach_step[axis];
            let reached = (self.reach[axis] + part_of(self.reach[axis], factor)) >> self.chord_log;
            self.run.step[axis] = reached - core::mem::replace(&mut self.reached[axis], reached);
        });
        self.run.count = 1 << self.chord_log;
    }

    #[inline(always)]
    fn list_whole(&mut self, pixels: &mut u32, room: &mut [MaybeUninit<Run>]) -> usize {
        let count = ((*pixels - 1) >> self.chord_log) as usize;
        let count = count.min(room.len().saturating_sub(1));
        if let Some(room @ [_, ..]) = room.get_mut(..count) {
            *pixels -= (count as u32) << self.chord_log;
            self.list(room);
        }
        count
    }
}
