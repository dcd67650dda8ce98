//! Affine draws from blocks: the blocks under each small tile of the target are decoded once, to
//! the stack, and an RGBA8 kernel reads them there.

mod tile;

use core::ops::Range;

use super::Kernel;
use crate::draw::general::{self, fine_batch};
use crate::draw::mapping::{Affine, Mapping};
use crate::draw::outline::Spans;
use crate::draw::painter::Painter;
use crate::draw::prepared::Draw;
use crate::draw::reader::room;
use crate::draw::source::{Axis, Source, Texels};
use crate::draw::target::Target;
use crate::draw::walk::{Path, Walk};
use crate::format::{DecodeBlocks, FormatId, Storage};
use crate::rect::Rect;

/// The columns and the rows of decoded texels.
const ROOM: [usize; 2] = [16, 12];
const ROOM_QUADS: usize = ROOM[0] * ROOM[1] / 4;
const MAX_ROWS: usize = 6;
/// Smaller tiles decode more than they save.
const MIN_PIXELS: u16 = 10;

/// Renders `area`, unless tiles do not suit the draw.
pub(super) fn render(draw: &Draw<'_>, target: &mut Target<'_>, area: &Rect) -> bool {
    let mut tiling = Tiling::new(draw, area);
    tiling
        .as_mut()
        .map(|tiling| tiling.render(target, area))
        .is_some()
}

struct Tiling<'a> {
    draw: &'a Draw<'a>,
    affine: &'a Affine,
    /// Of the level that is read.
    axes: [Axis; 2],
    storage: Storage<'a>,
    /// It reads RGBA8 and writes RGB565.
    kernel: &'a Kernel,
    decode: DecodeBlocks,
    /// Along a row. A mirror turns it round.
    step: [Texels; 2],
    /// The area's first column.
    left: i32,
    width: u16,
    height: u16,
}

/// One row of a band of tiles. To spare the stack, its columns count from the area's left.
struct Row {
    /// The columns that the shape covers and that are not yet painted.
    to_do: Range<u16>,
    solid: Range<u16>,
    /// Where the next tile's first column reads.
    at: [Texels; 2],
}

#[inline(never)]
fn length(step: Texels) -> u32 {
    step.to_bits().unsigned_abs().min(1 << 24)
}

/// How many pixels, each `length` from the last, fit in `room`.
#[inline(never)]
fn fit(room: u32, length: u32) -> u32 {
    room.checked_div(length).unwrap_or(u32::MAX).min(255) + 1
}

impl<'a> Tiling<'a> {
    #[inline(never)]
    fn new(draw: &'a Draw<'a>, area: &Rect) -> Option<Self> {
        let (brush, Mapping::Affine(affine)) = (&draw.brush, &draw.mapping) else {
            return None;
        };
        let kernel = brush
            .kernels
            .for_filter(affine.reads.filter)
            .filter(|kernel| kernel.source == FormatId::Rgba8)?;
        let decode = brush.texture.format().reader().decode_blocks?;
        let paints_edges = !draw.outline.is_soft || brush.mixes_edges();
        if !(affine.reads.is_single() && affine.is_gentle() && paints_edges) {
            return None;
        }
        let mut source = Source::NONE;
        brush.select(&mut source, affine.reads.level, 0);
        let [across, down] = affine.texel_steps(&source);
        // The block grid and the texels at each end take five of the room.
        let reach = |axis: usize| ((ROOM[axis] as u32 - 5) << 16) - 256;

        // Each row has a cost of its own, so tiles are twice as wide as they are high.
        let height = |axis: usize| fit(reach(axis), 2 * length(across[axis]) + length(down[axis]));
        let height = height(0)
            .min(height(1))
            .min(area.height)
            .min(MAX_ROWS as u32);
        let width = |axis: usize| {
            fit(
                reach(axis) - length(down[axis]) * (height - 1),
                length(across[axis]),
            )
        };
        let (width, height) = (width(0).min(width(1)) as u16, height as u16);
        (width * height >= MIN_PIXELS).then_some(Self {
            draw,
            affine,
            axes: source.axes,
            storage: source.storage,
            left: area.x,
            kernel,
            decode,
            step: across,
            width,
            height,
        })
    }

    #[inline(always)]
    fn render(&mut self, target: &mut Target<'_>, area: &Rect) {
        let mut cursors = room::<{ Spans::ROOM }>();
        let mut spans = Spans::new(&self.draw.outline, area, &mut cursors.as_mut_slice());
        let mut rows = [const {
            Row {
                to_do: 0..0,
                solid: 0..0,
                at: [Texels::ZERO; 2],
            }
        }; MAX_ROWS];
        let Range {
            start: mut top,
            end: bottom,
        } = area.rows();
        while top < bottom {
            let rows =
                &mut rows[..(i32::from(self.height).min(bottom - top) as usize).min(MAX_ROWS)];
            let (mut x, mut end) = (u16::MAX, 0);
            for row in rows.iter_mut() {
                let relative = |columns: Range<i32>| {
                    (columns.start - area.x) as u16..(columns.end - area.x) as u16
                };
                let (covered, solid) = spans.next_row();
                (row.to_do, row.solid) = (relative(covered), relative(solid));
                if !row.to_do.is_empty() {
                    (x, end) = (x.min(row.to_do.start), end.max(row.to_do.end));
                }
            }
            while x < end {
                let line_end = self.start_rows(rows, top, x).min(end);
                while x < line_end {
                    let (tile, gaps) = self.paint_tiles(target, rows, top, x..line_end);
                    x = tile.end;
                    // Only now, so that the general path and the decoded texels share their stack.
                    for (index, row) in rows.iter_mut().enumerate() {
                        let painted = match gaps >> index & 1 {
                            1 => tile.start,
                            _ if x == line_end => x,
                            _ => continue,
                        };
                        let columns = row.to_do.start..row.to_do.end.min(painted);
                        row.to_do.start = row.to_do.start.max(x);
                        if !columns.is_empty() {
                            let mut path = Path {
                                at: row.at,
                                step: self.step,
                            };
                            path.advance(i32::from(columns.start) - i32::from(x));
                            self.catch_up(
                                target,
                                &path,
                                top + index as i32,
                                &self.on_screen(&columns),
                            );
                        }
                    }
                }
            }
            top += i32::from(self.height);
        }
    }

    /// Paints tiles along some columns until one has [gaps](Self::paint_tile), and returns the last
    /// with those.
    #[inline(never)]
    fn paint_tiles(
        &mut self,
        target: &mut Target<'_>,
        rows: &mut [Row],
        top: i32,
        columns: Range<u16>,
    ) -> (Range<u16>, u32) {
        let mut room = room::<ROOM_QUADS>();
        let (mut tile, mut gaps) = (columns.start..columns.start, 0);
        while tile.end < columns.end && gaps == 0 {
            tile = tile.end..columns.end.min(tile.end + self.width);
            gaps = self.paint_tile(target, &mut room, rows, top, &tile);
        }
        (tile, gaps)
    }

    /// Puts each row at column `x`, and returns where their lines end.
    #[inline(never)]
    fn start_rows(&mut self, rows: &mut [Row], top: i32, x: u16) -> u16 {
        let (x, mut source) = (self.left + i32::from(x), Source::NONE);
        self.draw
            .brush
            .select(&mut source, self.affine.reads.level, 0);
        let mut end = x + 1;
        for (y, row) in (top..).zip(rows) {
            let line = self.affine.line(x, y);
            let path = Path::new(&line, &source, self.kernel.reading, x);
            (row.at, self.step, end) = (path.at, path.step, line.end());
        }
        (end - self.left) as u16
    }

    #[inline(always)]
    fn on_screen(&self, columns: &Range<u16>) -> Range<i32> {
        self.left + i32::from(columns.start)..self.left + i32::from(columns.end)
    }

    /// Takes the rows to the copy of the level at zero, reflected if the first is in a mirror's.
    #[inline(never)]
    fn settle(&mut self, rows: &mut [Row]) {
        for (index, axis) in self.axes.iter().enumerate() {
            for row in rows
                .iter_mut()
                .filter(|row| axis.is_unsettled(row.at[index]))
            {
                row.at[index] = axis.settle(row.at[index]);
            }
            if axis.repeats() && rows.first().is_some_and(|row| row.at[index] < Texels::ZERO) {
                self.step[index] *= -1;
                for row in rows.iter_mut() {
                    row.at[index] =
                        Texels::from_bits(self.kernel.reading.reflect(row.at[index].to_bits()));
                }
            }
        }
    }

    /// Paints by the general path some columns that tiles left.
    #[inline(never)]
    fn catch_up(&self, target: &mut Target<'_>, path: &Path, y: i32, columns: &Range<i32>) {
        let mut room = room::<{ general::ROOM }>();
        let mut painter = Painter::new(&self.draw.brush, &self.draw.outline, target, &mut room);
        (painter.y, painter.solid) = (y, columns.clone());
        painter.reader.select(0, self.affine.reads.level);
        fine_batch(
            &mut painter,
            &mut Walk::along(*path),
            self.kernel.reading,
            columns.clone(),
        );
    }
}
