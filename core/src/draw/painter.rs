//! Paints lines into a target: by kernel where one applies, and by the general path elsewhere.

use core::ops::Range;

use super::brush::Brush;
use super::formula::{COARSE_BITS, FINE_BITS};
use super::general::{BATCH, SCRATCH_QUADS};
use super::outline::Outline;
use super::reads::Reads;
use super::target::Target;
use super::walk::{Line, Reading, Source, Walk};
use crate::format::Quad;
use crate::sampler::Filter;

/// The texels from a place on, for a place on a level that reaches beyond its edge.
pub(crate) type Beyond<'p> = &'p dyn Fn(u32, [i32; 2], Filter) -> Quad;

/// What one call of `render` carries from row to row.
pub(crate) struct Painter<'p, 't> {
    /// The screen row being painted.
    pub y: i32,
    /// The columns of that row that the shape covers wholly.
    pub solid: Range<i32>,
    pub brush: &'p Brush<'p>,
    pub target: &'p mut Target<'t>,
    pub outline: &'p Outline,
    /// Room for the general path: at least [`SCRATCH_QUADS`].
    pub scratch: &'p mut [Quad],
    /// Takes the border colour's place.
    pub beyond: Option<Beyond<'p>>,
    /// The level last read, and the one after it if that was read too.
    pub sources: [Source<'p>; 2],
}

impl<'p, 't> Painter<'p, 't> {
    pub const SCRATCH: [Quad; SCRATCH_QUADS] = [[0; 4]; SCRATCH_QUADS];

    #[inline(always)]
    pub fn new(
        brush: &'p Brush<'p>,
        outline: &'p Outline,
        target: &'p mut Target<'t>,
        scratch: &'p mut [Quad],
    ) -> Self {
        let mut unread = brush.source(0, 0);
        unread.index = u32::MAX;
        Self {
            y: 0,
            solid: 0..0,
            brush,
            target,
            outline,
            scratch,
            beyond: None,
            sources: [unread; 2],
        }
    }

    /// Makes `sources[slot]` level `index`.
    #[inline(always)]
    pub fn select(&mut self, slot: usize, index: u32) {
        if self.sources[slot].index != index {
            self.sources[slot] = self.brush.source(index, slot);
        }
    }

    #[inline(always)]
    pub fn reading(&self, filter: Filter) -> Reading {
        Reading {
            filter,
            fraction_bits: if self.brush.coarse {
                COARSE_BITS
            } else {
                FINE_BITS
            },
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
    #[inline(never)]
    pub fn paint(&mut self, line: &Line, reads: &Reads, columns: Range<i32>) {
        self.select(0, reads.level);
        if !reads.is_single() {
            if let Some(minify) = self.brush.minify {
                (minify.paint)(self, line, reads, columns);
            }
            return;
        }
        let reading = self.reading(reads.filter);
        let kernel = match reads.filter {
            Filter::Nearest => self.brush.nearest_kernel,
            Filter::Linear => self.brush.bilinear_kernel,
        };
        let kernel = kernel.filter(|kernel| kernel.reads(&self.sources[0]));
        let mut walk = Walk::new(line, &self.sources[0], reading, columns.start);
        let mut x = columns.start;
        while x < columns.end {
            let (mut end, solid) = self.stretch(x, columns.end);
            if solid && let Some(kernel) = kernel {
                let out = self.target.pixels(self.y, x..end);
                x += kernel.run(&self.sources[0], reading, &mut walk, out, (end - x) as u32) as i32;
                if x == end {
                    continue;
                }
                // The kernel stopped at the border, and may go on soon after.
                end = x + walk.pixels_outside(
                    &self.sources[0],
                    reading,
                    (end - x).min(BATCH as i32) as u32,
                ) as i32;
            }
            end = end.min(x + BATCH as i32);
            self.paint_batch(&mut walk, reading, x..end, solid);
            x = end;
        }
    }
}
