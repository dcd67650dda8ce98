//! Paints lines into a target: by kernel where one applies, and by the general path elsewhere.

use core::ops::Range;

use super::coarse::Pass;
use super::formula::WHOLE;
use super::general::BATCH;
use super::outline::Outline;
use super::reader::Reader;
use super::reads::Reads;
use super::target::Target;
use super::walk::{Line, Walk};
use crate::sampler::Filter;

/// What one call of `render` carries from row to row.
pub(crate) struct Painter<'p, 't> {
    /// The screen row being painted.
    pub y: i32,
    /// The columns of that row that the shape covers wholly.
    pub solid: Range<i32>,
    pub target: &'p mut Target<'t>,
    pub outline: &'p Outline,
    pub reader: Reader<'p>,
}

impl<'p, 't> Painter<'p, 't> {
    #[inline(always)]
    pub fn new(reader: Reader<'p>, outline: &'p Outline, target: &'p mut Target<'t>) -> Self {
        Self {
            y: 0,
            solid: 0..0,
            target,
            outline,
            reader,
        }
    }

    /// The end of the stretch from `x` that is all solid or all edge, and whether it is solid.
    #[inline(always)]
    pub fn stretch(&self, x: i32, end: i32) -> (i32, bool) {
        if x >= self.solid.end {
            (end, false)
        } else if x >= self.solid.start {
            (end.min(self.solid.end), true)
        } else {
            (end.min(self.solid.start), false)
        }
    }

    /// Paints some of a line's columns.
    #[inline(always)]
    pub fn paint(&mut self, line: &Line, reads: &Reads, columns: Range<i32>) {
        match self.reader.brush.minify {
            Some(minify) if !reads.is_single() => (minify.paint)(self, line, reads, columns),
            _ => self.paint_single(line, reads, columns),
        }
    }

    #[inline(never)]
    fn paint_single(&mut self, line: &Line, reads: &Reads, columns: Range<i32>) {
        let (brush, reading) = (self.reader.brush, self.reader.reading(reads.filter));
        let mut walk = Walk::new(
            line,
            self.reader.select(0, reads.level),
            reading,
            columns.start,
        );
        let kernel = match reads.filter {
            Filter::Nearest => brush.kernels.nearest,
            Filter::Linear => brush.kernels.bilinear,
        };
        let mut x = columns.start;
        while x < columns.end {
            let (end, solid) = self.stretch(x, columns.end);
            let mut batch = BATCH as u32;
            if solid && brush.coarse && reads.filter == Filter::Linear {
                let pass = Pass::Lay(brush.opacity / (WHOLE / 256));
                self.reader
                    .coarse_pass(0, &mut walk, pass, self.target.pixels(self.y, x..end));
                x = end;
                continue;
            } else if solid && let Some(kernel) = kernel {
                let source = &self.reader.sources[0];
                let left = kernel.run(
                    source,
                    reading,
                    &mut walk,
                    0,
                    self.target.pixels(self.y, x..end),
                );
                x = end - kernel.pixels_in(left) as i32;
                if x == end {
                    continue;
                }
                batch = walk.pixels_for_general_path(source, reading, batch);
            }
            let end = end.min(x + batch as i32);
            let weighted = self
                .reader
                .read_batch(0, &mut walk, reading, (end - x) as usize);
            self.finish_batch(x..end, solid, weighted);
            x = end;
        }
    }
}
