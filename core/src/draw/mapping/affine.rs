//! Mappings with no perspective: every pixel has one slope and one footprint.

use core::ops::Range;

use fixed::types::I24F40;

use super::{in_texels, longest_line_log};
use crate::draw::brush::Brush;
use crate::draw::painter::Painter;
use crate::draw::plane::{Grid, Plane};
use crate::draw::reads::{Reads, largest_log2};
use crate::draw::source::Uv;
use crate::draw::source::{Axis, Source, Texels};
use crate::draw::target::SCREEN;
use crate::draw::walk::line::Line;
use crate::rect::Rect;

/// Fine enough that 2^14 pixels along 2^14 texels stray by 2^-12 of one.
type FineUv = I24F40;

#[derive(Clone, Copy)]
pub(crate) struct Affine {
    /// The bits of u and v, as `FineUv`.
    coordinates: [Grid; 2],
    /// A column at which lines start.
    anchor: i32,
    length_log: u32,
    pub reads: Reads,
}

fn uv(bits: i64) -> Uv {
    Uv::from_bits(bits >> (FineUv::FRAC_NBITS - Uv::FRAC_NBITS))
}

/// The places of lines, one below another: for u and v, the next one's bits and their change.
pub(crate) struct Descent([[i64; 2]; 2]);

impl Descent {
    #[inline(always)]
    pub fn next(&mut self, axis: usize) -> Uv {
        let [at, step] = &mut self.0[axis];
        uv(core::mem::replace(at, at.wrapping_add(*step)))
    }
}

impl Affine {
    /// `[u, v]` are on the stored image, of which only the first `levels` may be read.
    #[inline(always)]
    pub fn new(
        brush: &Brush<'_>,
        [u, v]: &[Plane; 2],
        origin: [i32; 2],
        bounds: Rect,
        levels: u32,
    ) -> Self {
        let across = in_texels(brush, [u.per_x, v.per_x]);
        let reads = match brush.minify {
            Some(minify) => (minify.measure_affine)(
                brush,
                &[across, in_texels(brush, [u.per_y, v.per_y])],
                levels,
            ),
            None => Reads::single(brush.sampler.mag_filter()),
        };
        let on_grid = |plane: &Plane| plane.on_grid(origin, FineUv::FRAC_NBITS as i32);
        let length_log = longest_line_log(largest_log2(&across) + 1);
        // A small shape lies within one line, and so do the first thousand columns of a fill.
        let anchor = if bounds == SCREEN {
            0
        } else {
            bounds.x + (bounds.width as i32 - (1 << length_log)) / 2
        };
        Self {
            coordinates: [on_grid(u), on_grid(v)],
            anchor,
            length_log,
            reads,
        }
    }

    /// Whether a step along a row is under eight texels, and one down a column is under the image.
    #[inline(never)]
    pub fn is_gentle(&self) -> bool {
        let is_short = |grid: &Grid| matches!(grid.per_y >> FineUv::FRAC_NBITS, -1 | 0);
        self.length_log >= longest_line_log(3) && self.coordinates.iter().all(is_short)
    }

    /// The steps along a row and down a column. They are right if it is gentle.
    pub fn texel_steps(&self, source: &Source<'_>) -> [[Texels; 2]; 2] {
        #[inline(never)]
        fn step(axis: &Axis, bits: i64) -> Texels {
            axis.texels(uv(bits))
        }
        let ([u, v], [across, down]) = (&self.coordinates, &source.axes);
        [
            [step(across, u.per_x), step(down, v.per_x)],
            [step(across, u.per_y), step(down, v.per_y)],
        ]
    }

    /// Where a pixel reads.
    pub fn at(&self, x: i32, y: i32) -> [Uv; 2] {
        let [u, v] = &self.coordinates;
        [uv(u.at(x, y)), uv(v.at(x, y))]
    }

    /// The line that holds a pixel.
    #[inline(always)]
    pub fn line(&self, x: i32, y: i32) -> Line {
        let first = self.anchor + (((x - self.anchor) >> self.length_log) << self.length_log);
        let ([u, v], middle) = (&self.coordinates, first + (1 << self.length_log >> 1));
        Line {
            first,
            length_log: self.length_log,

            at: [uv(u.at(middle, y)), uv(v.at(middle, y))],
            // A lone pixel needs no slope, and may have one that is too steep to hold.
            slope: if self.length_log == 0 {
                [Uv::ZERO; 2]
            } else {
                [uv(u.per_x), uv(v.per_x)]
            },
            recession: 0,
            follow: None,
        }
    }

    /// Starts at row `y` in the columns of a [line](Self::line).
    #[inline(always)]
    pub fn descent(&self, line: &Line, y: i32) -> Descent {
        let [u, v] = &self.coordinates;
        Descent([
            [u.at(line.middle(), y), u.per_y],
            [v.at(line.middle(), y), v.per_y],
        ])
    }

    #[inline(never)]
    pub fn paint(&self, painter: &mut Painter<'_, '_>, columns: Range<i32>) {
        let mut x = columns.start;
        while x < columns.end {
            let line = self.line(x, painter.y);
            painter.paint(&line, &self.reads, x..columns.end.min(line.end()));
            x = line.end();
        }
    }
}
