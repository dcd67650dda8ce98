//! Paints lines into a target: by kernel where one applies, and by the general path elsewhere.

use core::ops::Range;

use super::brush::Brush;
use super::coarse::Pass;
use super::outline::{Outline, Spans};
use super::reader::Reader;
use super::reads::Reads;
use super::source::Source;
use super::target::Target;
use super::walk::line::Line;
use super::walk::{Path, Walk};
use crate::format::Quad;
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
    #[cfg(host_simd)]
    pub queue: super::vector::Queue,
}

impl<'p, 't> Painter<'p, 't> {
    #[inline(always)]
    pub fn new(
        brush: &'p Brush<'p>,
        outline: &'p Outline,
        target: &'p mut Target<'t>,
        scratch: &'p mut [Quad],
    ) -> Self {
        Self {
            y: 0,
            solid: 0..0,
            target,
            outline,
            #[cfg(host_simd)]
            queue: super::vector::Queue::new(),
            reader: Reader {
                brush,
                texture: &brush.texture,
                scratch,
                tallies: &mut [],
                opened: core::ptr::null(),
                beyond: None,
                sources: const { [Source::NONE; 2] },
            },
        }
    }

    /// Calls `paint` with the span of each row.
    #[inline(always)]
    pub fn paint_rows(
        &mut self,
        spans: &mut Spans<'_>,
        rows: Range<i32>,
        paint: &mut dyn FnMut(&mut Painter<'_, '_>, Range<i32>),
    ) {
        for y in rows {
            let (span, solid) = spans.next_row();
            if !span.is_empty() {
                (self.y, self.solid) = (y, solid);
                paint(self, span);
            }
        }
        #[cfg(host_simd)]
        self.flush();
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
        #[cfg(host_simd)]
        if let Some(unit) = self.reader.brush.vectors {
            return self.enqueue(unit, line, reads, columns);
        }
        match self.reader.brush.minify {
            Some(minify) if !reads.is_single() => {
                let brush = self.reader.brush;
                let paint = if brush.coarse && brush.is_plain && reads.filter == Filter::Linear {
                    minify.paint_coarse
                } else {
                    minify.paint_fine
                };
                paint(self, line, reads, columns);
            }
            _ => self.paint_single(line, reads.filter, reads.level, columns),
        }
    }

    /// The same, with one read a pixel.
    #[inline(never)]
    pub fn paint_single(&mut self, line: &Line, filter: Filter, level: u32, columns: Range<i32>) {
        #[cfg(host_simd)]
        if let Some(unit) = self.reader.brush.vectors {
            let mut reads = Reads::single(filter);
            reads.level = level;
            return self.enqueue(unit, line, &reads, columns);
        }
        let (brush, reading) = (self.reader.brush, self.reader.brush.reading(filter));
        let source = self.reader.select(0, level);
        let mut walk = Walk::along(Path::new(line, source, reading, columns.start));
        walk.bend(line, source, columns.start);
        let (mut x, is_coarse) = (columns.start, brush.coarse && filter == Filter::Linear);
        while x < columns.end {
            // The general path reads edge pixels along with the rest.
            let (end, solid) = if is_coarse || brush.kernel(filter).is_some() {
                self.stretch(x, columns.end)
            } else {
                (columns.end, false)
            };
            if solid {
                let out = self.target.pixels(self.y, x..end);
                if is_coarse {
                    self.reader
                        .coarse_pass(0, &mut walk, Pass::Lay(brush.share()), out);
                    x = end;
                } else if let Some(kernel) = brush.kernel(filter) {
                    x += (kernel.run(&self.reader.sources[0], &mut walk, out) / 2) as i32;
                }
            }
            if x < end {
                let Some(general) = brush.stages.general else {
                    return;
                };
                x = (general.fine)(self, &mut walk, reading, x..end);
            }
        }
    }
}
