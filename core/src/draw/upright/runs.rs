//! The runs that every row of a scaled area reads.

use core::mem::MaybeUninit;
use core::slice;

use super::view::View;
use crate::draw::pixel::types::Run;
use crate::draw::raster::wrap::Course;
use crate::rolled::{keep_rolled, unrolled};

/// Some columns of a row: those that are clamped before a level, those within it and those after.
pub(super) struct Runs {
    runs: [MaybeUninit<Run>; 3],
    /// How many are written.
    count: usize,
}

impl Runs {
    /// It is not a constant, which would be cleared by `memset`.
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            runs: [MaybeUninit::uninit(); 3],
            count: 0,
        }
    }

    /// Makes them those of an area's columns from `x` up to `end`.
    #[inline(never)]
    pub fn cut(&mut self, level: &View, mut x: u32, end: u32) {
        self.count = 0;
        for run in &mut self.runs {
            keep_rolled();
            if x == end {
                return;
            }
            let (step, mut count) = (level.lattice.across[0], end - x);
            let mut course = Course {
                at: level.lattice.at[0] + step * x as i32,
                step,
                is_reflected: false,
            };
            level.axes[0].cut(&mut course, &mut count);
            run.write(Run {
                at: [course.at + (i32::from(level.axes[0].window.first) << 16), 0],
                step: [course.step, 0],
                count,
            });
            (x, self.count) = (x + count, self.count + 1);
        }
    }

    /// Moves them to a place on the other axis.
    #[inline(always)]
    pub fn on_row(&mut self, place: i32) -> &[Run] {
        let runs = self.runs.as_mut_ptr().cast::<Run>();
        // SAFETY: there is room for three, and so many are written.
        unsafe {
            unrolled!(index in [0, 1, 2], { (&raw mut (*runs.add(index)).at[1]).write(place) });
            slice::from_raw_parts(runs, self.count)
        }
    }
}
