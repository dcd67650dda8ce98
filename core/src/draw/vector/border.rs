//! Pixels that read only the border colour, which the general path skips or fills at once.

use core::ops::Range;

use crate::draw::general::{Effect, fine_batch};
use crate::draw::painter::Painter;
use crate::draw::reads::Reads;
use crate::draw::walk::line::Line;
use crate::draw::walk::{Path, Walk};

/// Fewer are quicker in a vector with the rest.
const LEAST_PIXELS: i32 = 16;

impl Painter<'_, '_> {
    /// Paints such pixels at the start of some columns, and at the end if the line is straight.
    /// Returns the columns that are left.
    #[inline(never)]
    pub(super) fn paint_border(
        &mut self,
        line: &Line,
        reads: &Reads,
        mut columns: Range<i32>,
    ) -> Range<i32> {
        let (brush, reading) = (self.reader.brush, self.reader.brush.reading(reads.filter));
        let effect = brush.border_effect();
        if self.reader.beyond.is_some() || !reads.is_single() || effect == Effect::Varies {
            return columns;
        }
        let source = *self.reader.select(0, reads.level);
        let walk_from =
            |x: i32| *Walk::along(Path::new(line, &source, reading, x)).bend(line, &source, x);
        let count_beyond = |mut walk: Walk, most: usize| {
            let mut count = 0;
            while count < most as u32
                && let more @ 1.. = walk.pixels_beyond_border(&source, reading, most as u32 - count)
            {
                walk.advance(more);
                count += more;
            }
            count as i32
        };
        let mut walk = walk_from(columns.start);
        let count = count_beyond(walk, columns.len());
        if effect == Effect::Nothing {
            columns.start += count;
        } else if count >= LEAST_PIXELS {
            columns.start = fine_batch(
                self,
                &mut walk,
                reading,
                columns.start..columns.start + count,
            );
        }
        if line.follow.is_none() && !columns.is_empty() {
            let mut back = walk_from(columns.end - 1);
            back.path.step = back.path.step.map(|step| -step);
            let start = columns.end - count_beyond(back, columns.len());
            if columns.end - start >= LEAST_PIXELS {
                fine_batch(self, &mut walk_from(start), reading, start..columns.end);
                columns.end = start;
            }
        }
        columns
    }
}
