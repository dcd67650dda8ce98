//! Affine draws from blocks: the blocks under each small tile of the target are decoded once, to
//! the stack, and an RGBA8 kernel reads them there.

use core::ops::Range;

use super::{Feed, Kernel};
use crate::draw::general::fine_batch;
use crate::draw::mapping::{Affine, Mapping};
use crate::draw::outline::Spans;
use crate::draw::painter::Painter;
use crate::draw::prepared::Draw;
use crate::draw::reader::{Reader, room};
use crate::draw::source::{Axis, Source, Texels};
use crate::draw::target::Target;
use crate::draw::walk::{Path, Walk};
use crate::format::{DecodeBlocks, FormatId, Quad};
use crate::rect::{Rect, overlap};

/// The columns and the rows of decoded texels.
const ROOM: [usize; 2] = [16, 12];
const ROOM_QUADS: usize = ROOM[0] * ROOM[1] / 4;
const MAX_ROWS: usize = 8;
/// Smaller tiles decode more than they save.
const MIN_PIXELS: i32 = 10;

/// Renders `area`, unless tiles do not suit the draw.
pub(super) fn render(draw: &Draw<'_>, target: &mut Target<'_>, area: Rect) -> bool {
    let Some(tiling) = &Tiling::new(draw, area.height) else {
        return false;
    };
    // Soft edges go first and apart, so that they are not painted under the decoded texels' stack.
    if draw.outline.is_soft {
        draw.render_rows(&draw.outline, target, &area, None, &mut |painter, span| {
            let solid = if painter.solid.is_empty() {
                span.end..span.end
            } else {
                painter.solid.clone()
            };
            (draw.paint_span)(&draw.mapping, painter, span.start..solid.start);
            (draw.paint_span)(&draw.mapping, painter, solid.end..span.end);
        });
    }
    tiling.render(draw, target, area);
    true
}

struct Tiling<'a> {
    affine: &'a Affine,
    /// It reads RGBA8.
    kernel: &'a Kernel,
    decode: DecodeBlocks,
    block_bytes: usize,
    /// Along a row.
    step: [Texels; 2],
    width: i32,
    height: i32,
}

/// One row of a band of tiles.
struct Row {
    solid: Range<i32>,
    /// Where the next tile's first column reads.
    at: [Texels; 2],
}

/// The texels under a tile, along one axis.
struct Extent {
    first_block: usize,
    blocks: usize,
    /// The place of the first texel that the tile may read, and how far into its block that is.
    start: Texels,
    lead: usize,
    /// The places from `start` up to this read only decoded texels.
    interior: u32,
}

impl Extent {
    /// From the places at which the first and the last row start, and how far each travels.
    #[inline(never)]
    fn new(
        axis: &Axis,
        first_row: Texels,
        last_row: Texels,
        travel: Texels,
        room: usize,
        margin: u32,
    ) -> Self {
        let texel = |place: Texels| {
            ((place.to_bits() >> 16).max(0).min(axis.count() as i32 - 1) as u32 + axis.first())
                as usize
        };
        let low = texel(first_row.min(last_row) + travel.min(Texels::ZERO));
        let high = texel(
            first_row.max(last_row) + travel.max(Texels::ZERO) + Texels::from_bits(margin as i32),
        )
        .min(low / 4 * 4 + room - 1);
        Self {
            first_block: low / 4,
            blocks: high / 4 - low / 4 + 1,
            start: Texels::from_bits((low as i32 - axis.first() as i32) << 16),
            lead: low % 4,
            interior: (((high - low + 1) as u32) << 16) - margin,
        }
    }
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
    fn new(draw: &'a Draw<'_>, rows: u32) -> Option<Self> {
        let (brush, Mapping::Affine(affine)) = (&draw.brush, &draw.mapping) else {
            return None;
        };
        let kernel = brush
            .kernels
            .for_filter(affine.reads.filter)
            .filter(|kernel| kernel.source == FormatId::Rgba8)?;
        let decode = brush.texture.format().reader().decode_blocks?;
        if !(affine.reads.is_single() && affine.is_gentle()) {
            return None;
        }
        let mut source = Source::NONE;
        brush.select(&mut source, affine.reads.level, 0);
        let [across, down] = affine.texel_steps(&source);
        // The block grid and the texels at each end take five of the room.
        let reach = |axis: usize| ((ROOM[axis] as u32 - 5) << 16) - 256;

        // Each row has a cost of its own, so tiles are twice as wide as they are high.
        let height = |axis: usize| fit(reach(axis), 2 * length(across[axis]) + length(down[axis]));
        let height = height(0).min(height(1)).min(rows).min(MAX_ROWS as u32);
        let width = |axis: usize| {
            fit(
                reach(axis) - length(down[axis]) * (height - 1),
                length(across[axis]),
            )
        };
        let (width, height) = (width(0).min(width(1)) as i32, height as i32);
        (width * height >= MIN_PIXELS).then_some(Self {
            affine,
            kernel,
            decode,
            block_bytes: brush.texture.format().row_bytes(4),
            step: across,
            width,
            height,
        })
    }

    #[inline(never)]
    fn render(&self, draw: &Draw<'_>, target: &mut Target<'_>, area: Rect) {
        // The general path borrows the same room, between tiles.
        let mut decoded: [Quad; ROOM_QUADS] = room();
        let mut painter = Painter::new(&draw.brush, &draw.outline, target, &mut decoded);
        let mut spans = Spans::IDLE;
        spans.start(&draw.outline, &area);
        let mut rows = [const {
            Row {
                solid: 0..0,
                at: [Texels::ZERO; 2],
            }
        }; MAX_ROWS];
        let Range {
            start: mut top,
            end: bottom,
        } = area.rows();
        while top < bottom {
            let rows = &mut rows[..(self.height.min(bottom - top) as usize).min(MAX_ROWS)];
            let (mut x, mut end) = (i32::MAX, i32::MIN);
            for row in rows.iter_mut() {
                row.solid = spans.next_row().1;
                if !row.solid.is_empty() {
                    (x, end) = (x.min(row.solid.start), end.max(row.solid.end));
                }
            }
            while x < end {
                let line_end = self.start_rows(&mut painter.reader, rows, top, x).min(end);
                while x < line_end {
                    let tile = x..line_end.min(x + self.width);
                    let mut missed = self.paint_tile(&mut painter, rows, top, tile.clone());
                    while let Some(row) = rows.get(missed.trailing_zeros() as usize) {
                        painter.y = top + missed.trailing_zeros() as i32;
                        self.paint_missed(&mut painter, row, &tile);
                        missed &= missed - 1;
                    }
                    x = tile.end;
                }
            }
            top += self.height;
        }
    }

    /// Paints a tile's row by the general path, once the row has moved on past it.
    #[inline(always)]
    fn paint_missed(&self, painter: &mut Painter<'_, '_>, row: &Row, tile: &Range<i32>) {
        let Range { start: mut x, end } = overlap(tile.clone(), row.solid.clone());
        let mut walk = Walk::along(Path {
            at: row.at,
            step: self.step,
        });
        walk.path.advance(x - tile.end);
        while x < end {
            x = fine_batch(painter, &mut walk, self.kernel.reading, x..end, true);
        }
    }

    /// Puts each row at column `x`, and returns where their lines end.
    #[inline(never)]
    fn start_rows(&self, reader: &mut Reader<'_>, rows: &mut [Row], top: i32, x: i32) -> i32 {
        let mut end = x + 1;
        let source = reader.select(0, self.affine.reads.level);
        for (y, row) in (top..).zip(rows) {
            let line = self.affine.line(x, y);
            (row.at, end) = (
                Path::new(&line, source, self.kernel.reading, x).at,
                line.end(),
            );
        }
        end
    }

    /// Paints the rows of a tile that read only decoded texels, and moves every row on past it.
    /// Returns a bit for each row that it left.
    #[inline(never)]
    fn paint_tile(
        &self,
        painter: &mut Painter<'_, '_>,
        rows: &mut [Row],
        top: i32,
        tile: Range<i32>,
    ) -> u32 {
        let (source, step, width) = (&painter.reader.sources[0], self.step, tile.end - tile.start);
        let is_unsettled = |row: &Row| {
            source.axes[0].is_unsettled(row.at[0]) || source.axes[1].is_unsettled(row.at[1])
        };
        if rows.first().is_some_and(is_unsettled) {
            rows.iter_mut().for_each(|row| source.settle(&mut row.at));
        }
        let (Some(first), Some(last), Some(decoded)) = (
            rows.first(),
            rows.last(),
            painter.reader.scratch.first_chunk_mut::<ROOM_QUADS>(),
        ) else {
            return 0;
        };
        let extent = |axis: usize| {
            Extent::new(
                &source.axes[axis],
                first.at[axis],
                last.at[axis],
                step[axis] * (width - 1),
                ROOM[axis],
                self.kernel.reading.margin,
            )
        };
        let (across, down) = (extent(0), extent(1));
        let bands = decoded
            .as_flattened_mut()
            .as_chunks_mut::<{ 4 * ROOM[0] }>()
            .0;
        for (block_row, band) in (down.first_block..).zip(bands).take(down.blocks) {
            (self.decode)(
                source.storage.blocks(
                    self.block_bytes,
                    across.first_block,
                    block_row,
                    across.blocks,
                ),
                band,
                ROOM[0],
            );
        }
        let texels = decoded
            .as_flattened()
            .as_ptr()
            .wrapping_add(down.lead * ROOM[0] + across.lead);
        let feed = Feed::of(texels.cast(), ROOM[0] * 4);
        let (mut path, mut missed) = (Path { at: step, step }, 0);
        let (stride, travel) = (painter.target.stride(), [step[0] * width, step[1] * width]);
        let out = painter
            .target
            .block(top..top + rows.len() as i32, tile.clone());
        if rows.is_empty()
            || out.len() < (rows.len() - 1) * stride + ((width as usize) << self.kernel.out_log)
        {
            return 0;
        }
        for (index, row) in rows.iter_mut().enumerate() {
            path.at = [row.at[0] - across.start, row.at[1] - down.start];
            row.at = [row.at[0] + travel[0], row.at[1] + travel[1]];
            let (mut out, mut pixels) = (out.as_mut_ptr().wrapping_add(index * stride), width);
            if row.solid.start > tile.start || row.solid.end < tile.end {
                let columns = overlap(tile.clone(), row.solid.clone());
                if columns.is_empty() {
                    continue;
                }
                path.advance(columns.start - tile.start);
                out = out
                    .wrapping_add(((columns.start - tile.start) as usize) << self.kernel.out_log);
                pixels = columns.end - columns.start;
            }
            if path.stays_within(0, pixels as u32, across.interior)
                && path.stays_within(1, pixels as u32, down.interior)
            {
                // SAFETY: the kernel reads RGBA8, the path's ends lie in the interior of the
                // decoded texels, and the pixels lie within the tile, which `out` holds.
                unsafe { (self.kernel.paint)(&path, &feed, out, pixels as usize) };
            } else {
                missed |= 1 << index;
            }
        }
        missed
    }
}
