//! Pixels that wait to be painted together. Rows of icons, and stretches near a horizon, are too
//! short to pay for the stages by themselves.

use core::ops::Range;

use super::batch::{paint_batch, vectors};
use crate::draw::painter::Painter;
use crate::draw::reads::Reads;
use crate::draw::source::Texels;
use crate::draw::walk::line::Line;
use crate::simd::{Unit, with_unit};

/// The most pieces in a batch.
pub(super) const PIECES: usize = 32;

/// Some columns of one row of the target. They start at a vector's first lane.
#[derive(Clone)]
pub(super) struct Row {
    pub y: i32,
    pub columns: Range<i32>,
    pub solid: Range<i32>,
}

impl Row {
    #[inline(always)]
    pub fn is_solid(&self) -> bool {
        self.solid.start <= self.columns.start && self.columns.end <= self.solid.end
    }
}

/// Pixels of a row that lie on one line.
pub(super) struct Run {
    pub line: Line,
    pub columns: Range<i32>,
    pub starts_row: bool,
}

/// Pixels of a row that take the same reads.
pub(super) struct Stretch {
    pub reads: Reads,
    pub pixels: u32,
    pub starts_row: bool,
}

/// The same pixels, cut up three ways. All read the same level first, with the same filter, and
/// either all or none take a single read.
pub(crate) struct Queue {
    pub(super) rows: heapless::Vec<Row, PIECES>,
    pub(super) runs: heapless::Vec<Run, PIECES>,
    pub(super) stretches: heapless::Vec<Stretch, PIECES>,
    /// From a pixel's place to that of one some rows below, if its texels are worth prefetching.
    pub(super) ahead: Option<[Texels; 2]>,
    /// How many lanes they take.
    lanes: u32,
}

impl Queue {
    #[inline(always)]
    pub const fn new() -> Self {
        Self {
            rows: heapless::Vec::new(),
            runs: heapless::Vec::new(),
            stretches: heapless::Vec::new(),
            ahead: None,
            lanes: 0,
        }
    }

    fn takes(&self, reads: &Reads) -> bool {
        let kind = |reads: &Reads| (reads.level, reads.filter, reads.is_single());
        let suits = |first: &Stretch| kind(&first.reads) == kind(reads);
        !self.stretches.is_full() && self.stretches.first().is_none_or(suits)
    }
}

impl Painter<'_, '_> {
    /// Paints some of a line's columns, by the next [`flush`](Self::flush) at the latest.
    pub fn enqueue(&mut self, unit: Unit, line: &Line, reads: &Reads, mut columns: Range<i32>) {
        if self.reader.brush.has_border {
            columns = self.paint_border(line, reads, columns);
        }
        let room = vectors(unit.lanes()) as u32 * unit.lanes();
        while !columns.is_empty() {
            let queue = &mut self.queue;
            let row = queue.rows.last_mut();
            let row = row.filter(|row| (row.y, row.columns.end) == (self.y, columns.start));
            let starts_row = row.is_none();
            let first_lane = match starts_row {
                true => (queue.lanes + unit.lanes() - 1) & unit.lanes().wrapping_neg(),
                false => queue.lanes,
            };
            if first_lane >= room || !queue.takes(reads) {
                self.flush();
                continue;
            }
            let pixels = (columns.len() as u32).min(room - first_lane);
            let taken = columns.start..columns.start + pixels as i32;
            (queue.lanes, columns.start) = (first_lane + pixels, taken.end);
            // There are never more rows or runs than stretches, which have room.
            match queue.rows.last_mut() {
                Some(row) if !starts_row => row.columns.end = taken.end,
                _ => {
                    _ = queue.rows.push(Row {
                        y: self.y,
                        columns: taken.clone(),
                        solid: self.solid.clone(),
                    })
                }
            }
            match queue.runs.last_mut() {
                Some(run)
                    if !starts_row
                        && (run.line.first, run.line.end()) == (line.first, line.end()) =>
                {
                    run.columns.end = taken.end
                }
                _ => {
                    _ = queue.runs.push(Run {
                        line: *line,
                        columns: taken,
                        starts_row,
                    })
                }
            }
            _ = queue.stretches.push(Stretch {
                reads: *reads,
                pixels,
                starts_row,
            });
        }
    }

    /// Paints every pixel that waits.
    pub fn flush(&mut self) {
        if let Some(unit) = self.reader.brush.vectors {
            with_unit!(unit, simd, LANES => paint_batch::<_, { vectors(LANES) }>(simd, self));
        }
        let queue = &mut self.queue;
        queue.rows.clear();
        queue.runs.clear();
        queue.stretches.clear();
        queue.lanes = 0;
    }
}
