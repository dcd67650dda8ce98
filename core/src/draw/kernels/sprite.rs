//! Sprites that one kernel paints. Icons and clock hands have short rows and many edge pixels, so
//! both must cost little: they are drawn a cell at a time, within which 32 bits are enough.

use core::ops::Range;

use super::{Job, Kernel};
use crate::draw::brush::Brush;
use crate::draw::coverage::{Coverages, Ruler};
use crate::draw::formula::{COARSE_BITS, Linear, Space};
use crate::draw::mapping::{Descent, Mapping};
use crate::draw::prepared::Draw;
use crate::draw::soft_edges::mix;
use crate::draw::source::{Source, Texels};
use crate::draw::target::Target;
use crate::draw::walk::{Path, Walk};
use crate::format::FormatId;
use crate::format::texel::join_565;
use crate::rect::Rect;
use crate::rolled::unrolled;

/// Renders `area`, unless the sprite has no kernel.
pub(crate) fn render(draw: &Draw<'_>, target: &mut Target<'_>, area: &Rect) -> bool {
    let (brush, Mapping::Affine(affine)) = (&draw.brush, &draw.mapping) else {
        return false;
    };
    let kernel = brush.lone_kernel(affine.reads.filter);
    let Some(kernel) = kernel.filter(|_| affine.reads.is_single() && brush.mixes_edges()) else {
        return false;
    };
    let [right, bottom] = [area.x + area.width as i32, area.y + area.height as i32];
    let (mut x, mut y) = (area.x, area.y);
    while x < right {
        let rows = y..bottom.min(y + Ruler::REACH[1]);
        y = rows.end;
        let end = paint_cell(
            draw,
            kernel,
            target,
            x..right.min(x + Ruler::REACH[0]),
            rows,
        );
        if y == bottom {
            (x, y) = (end, area.y);
        }
    }
    true
}

/// Paints those columns that share a line with the first, and returns their end.
#[inline(never)]
fn paint_cell(
    draw: &Draw<'_>,
    kernel: &Kernel,
    target: &mut Target<'_>,
    columns: Range<i32>,
    rows: Range<i32>,
) -> i32 {
    let (brush, Mapping::Affine(affine)) = (&draw.brush, &draw.mapping) else {
        return columns.end;
    };
    let mut source = Source::NONE;
    brush.select(&mut source, affine.reads.level, 0);
    source.feed.share = brush.share();
    let line = affine.line(columns.start, rows.start);
    let columns = columns.start..columns.end.min(line.end());
    let middle = (columns.start + columns.end) >> 1;
    let coverages = draw.outline.coverages(middle, rows.start - 1);
    let mut path = Path {
        at: [kernel.reading.offset; 2],
        step: affine.texel_steps(&source)[0],
    };
    // A lone pixel's step may be too steep to add.
    if line.length_log == 0 {
        path.step = path.at;
    }
    path.advance(middle - line.middle());
    let last = |axis: usize| {
        (source.axes[axis].count() as usize - 1) * usize::from(kernel.job == Job::Coarse)
    };
    let turn = |format: FormatId| 8 * u32::from(format == FormatId::Rgb565Be);
    let mut cell = Cell {
        coarse_lasts: [last(0), last(1)],
        turns: [turn(kernel.source), turn(kernel.target)],
        path,
        coverages,
        offsets: path.at,
        rulers: [Ruler::new(&coverages, 0), Ruler::new(&coverages, 1)],
        descent: affine.descent(&line, rows.start),
        kernel,
        source: &source,
        brush,
    };
    if source.readable == Some(kernel.source) && kernel.job != Job::Tally {
        for y in rows {
            cell.paint_row(target.pixels(y, columns.clone()));
        }
    }
    columns.end
}

/// Some rows that share their lines' columns. The kernel can read the source, and writes RGB565.
#[repr(C)]
struct Cell<'a> {
    /// These two are at the middle column of the row being painted.
    path: Path,
    coverages: Coverages,
    /// For a coarse kernel, the last column and row of texels; and otherwise zero.
    coarse_lasts: [usize; 2],
    /// By how many bits the source's and the target's bytes are out of order.
    turns: [u32; 2],
    kernel: &'a Kernel,
    source: &'a Source<'a>,
    brush: &'a Brush<'a>,
    /// From a line's place to its path's.
    offsets: [Texels; 2],
    rulers: [Ruler; 2],
    descent: Descent,
}

impl Cell<'_> {
    /// Moves down a row, and paints it.
    #[inline(never)]
    fn paint_row(&mut self, row: &mut [u8]) {
        unrolled!(axis in [0, 1], {
            self.path.at[axis] = self.source.axes[axis].place(self.descent.next(axis)) + self.offsets[axis];
        });
        self.coverages.descend();
        let row = row.as_chunks_mut::<2>().0;
        let half = (row.len() / 2) as i32;
        let mut reaches = [[half, row.len() as i32 - 1 - half]; 2];
        self.rulers[0].narrow(&mut reaches);
        self.rulers[1].narrow(&mut reaches);
        let [[left, right], [solid_left, solid_right]] = reaches;
        let mut x = -left;
        while x <= right {
            // SAFETY: no reach passes the row's ends.
            unsafe {
                let pixel = row.as_mut_ptr().offset((half + x) as isize);
                if x == -solid_left && x <= solid_right {
                    self.paint_solid(pixel.cast(), x, (solid_right + 1 - x) as u32);
                    x = solid_right;
                } else {
                    self.paint_rim(&mut *pixel, x);
                }
            }
            x += 1;
        }
    }

    /// `out` has room for the pixels, of which there is at least one.
    #[inline(never)]
    unsafe fn paint_solid(&self, out: *mut u8, x: i32, pixels: u32) {
        #[inline(never)]
        fn by_walking(cell: &Cell<'_>, path: &Path, out: &mut [u8]) {
            cell.kernel.run(cell.source, &mut Walk::along(*path), out);
        }
        let (mut path, margin) = (self.path, self.kernel.reading.margin);
        path.advance(x);
        let within =
            |axis: usize| path.stays_within(axis, pixels, self.source.axes[axis].interior(margin));
        // SAFETY: the caller's promise, and a path whose ends lie in the interior of the feed.
        unsafe {
            if within(0) && within(1) {
                (self.kernel.paint)(&path, &self.source.feed, out, pixels as usize);
            } else {
                by_walking(
                    self,
                    &path,
                    core::slice::from_raw_parts_mut(out, 2 * pixels as usize),
                );
            }
        }
    }

    /// Edge pixels come in ones and twos and mostly read clamped texels, so they go singly.
    #[inline(never)]
    fn paint_rim(&self, pixel: &mut [u8; 2], x: i32) {
        let (mut path, coverage) = (self.path, self.coverages.after(x));
        path.advance(x);
        let ([u, v], [last_x, last_y], feed) = (path.at, self.coarse_lasts, &self.source.feed);
        let texel = |at: Texels| at.to_bits() as usize >> 16;
        let end = |at: Texels, last: usize| last & !(at.to_bits() >> 31) as usize;
        // Along an edge the coarse formula mixes only two texels, which is less work than a call.
        let (column, row, along, apart) = match (texel(u) < last_x, texel(v) < last_y) {
            (true, false) => (texel(u), end(v, last_y), u, 2),
            (false, true) => (end(u, last_x), texel(v), v, feed.stride),
            _ => {
                let last = |axis: usize| self.source.axes[axis].count() as usize - 1;
                let (before, lasts) = (*pixel, [last(0), last(1)]);
                // SAFETY: the kernel can read a cell's source.
                unsafe { self.kernel.paint_clamped(feed, &lasts, pixel, [u, v]) };
                return mix(self.brush, pixel, before, coverage);
            }
        };
        // SAFETY: both texels lie in the window of a feed of RGB565.
        let [first, second] = unsafe {
            let first = feed.texels.add(row * feed.stride + 2 * column);
            [*first.cast(), *first.add(apart).cast()]
        };
        let [from, to] = self.turns;
        let twice = |bytes: [u8; 2], turn: u32| {
            (u32::from(u16::from_le_bytes(bytes)) * 0x1_0001).rotate_right(turn)
        };
        let painted = coarse_between(twice(first, from), twice(second, from), along);
        let mixed = Linear.mix_565(painted, twice(*pixel, to) >> 16, coverage);
        *pixel = (twice((mixed as u16).to_le_bytes(), to) as u16).to_le_bytes();
    }
}

/// The bits of a coarse read between only two texels, each given in both halves of a word.
/// Green is taken from the top, so that every field has five bits of room above it.
#[inline(always)]
fn coarse_between(first: u32, second: u32, place: Texels) -> u32 {
    let (first, second) = (first & 0x07e0_f81f, second & 0x07e0_f81f);
    let fraction = place.frac().to_bits() as u32 >> (16 - COARSE_BITS);
    let sums = second
        .wrapping_sub(first)
        .wrapping_mul(fraction)
        .wrapping_add((first << COARSE_BITS) + 0x0200_8010);
    join_565([(sums >> 16) & 31, sums >> 26, (sums >> 5) & 31])
}
