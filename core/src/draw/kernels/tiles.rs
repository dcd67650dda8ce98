//! Affine draws from blocks: the blocks under each small tile of the target are decoded once, to
//! the stack, and an RGBA8 kernel reads them there.

use core::ops::Range;

use super::{Job, Kernel, Run};
use crate::draw::mapping::{Affine, Mapping};
use crate::draw::outline::Spans;
use crate::draw::painter::Painter;
use crate::draw::prepared::Draw;
use crate::draw::target::Target;
use crate::draw::walk::{Texels, Walk, stays_within};
use crate::format::{DecodeBlocks, FormatId, Quad};
use crate::rect::{Rect, overlap};
use crate::sampler::Filter;

/// The decoded texels a side.
const SIDE: usize = 16;
/// How far apart a tile's places may be: the rest goes to the block grid and the second texel.
const REACH: i32 = ((SIDE as i32 - 4) << 16) - 256;
const MAX_ROWS: usize = 14;
/// Smaller tiles decode more than they save.
const MIN_PIXELS: i32 = 12;

/// Renders `area`, unless tiles do not suit the draw.
pub(super) fn render(draw: &Draw<'_>, target: &mut Target<'_>, area: Rect) -> bool {
    let brush = &draw.brush;
    let (Mapping::Affine(affine), Some(kernel), Some(decode)) = (
        &draw.mapping,
        brush.bilinear_kernel,
        brush.texture.format().reader().decode_blocks,
    ) else {
        return false;
    };
    let sound = kernel.source == FormatId::Rgba8 && kernel.job != Job::Nearest;
    if !(sound
        && affine.reads.is_single()
        && affine.reads.filter == Filter::Linear
        && affine.has_full_lines())
    {
        return false;
    }
    let [width, height] = tile_size(
        affine.texel_steps(&brush.source(affine.reads.level, 0)),
        area.height,
    );
    if width * height < MIN_PIXELS {
        return false;
    }
    render_bands(
        &Tiling {
            affine,
            kernel,
            decode,
            width,
        },
        draw,
        target,
        area,
        height,
    );
    true
}

/// The largest tile whose places stay within [`REACH`], square unless there are too few rows.
fn tile_size([across, down]: [[Texels; 2]; 2], rows: u32) -> [i32; 2] {
    let length = |step: Texels| step.to_bits().unsigned_abs().min(1 << 24) as i32;
    let fit = |room: i32, step: i32| room.checked_div(step).unwrap_or(i32::MAX).min(255) + 1;
    let square = |axis: usize| fit(REACH, length(across[axis]) + length(down[axis]));
    let height = square(0)
        .min(square(1))
        .min(rows.min(MAX_ROWS as u32) as i32);
    let width = |axis: usize| {
        fit(
            REACH - length(down[axis]) * (height - 1),
            length(across[axis]),
        )
    };
    [width(0).min(width(1)), height]
}

struct Tiling<'a> {
    affine: &'a Affine,
    kernel: &'a Kernel,
    decode: DecodeBlocks,
    width: i32,
}

/// One row of a band.
#[derive(Clone, Default)]
struct Row {
    solid: Range<i32>,
    /// Where the tile's first column reads.
    at: [Texels; 2],
}

#[inline(never)]
fn render_bands(
    tiling: &Tiling<'_>,
    draw: &Draw<'_>,
    target: &mut Target<'_>,
    area: Rect,
    height: i32,
) {
    // The general path borrows the same room, between tiles.
    let mut decoded: [Quad; SIDE * SIDE / 4] = [[0; 4]; _];
    let mut painter = Painter::new(&draw.brush, &draw.outline, target, &mut decoded);
    let mut spans = Spans::new(&draw.outline, area);
    let mut rows: [Row; MAX_ROWS] = Default::default();
    let mut top = area.y;
    while top < area.rows().end {
        let rows = &mut rows[..(height.min(area.rows().end - top) as usize).min(MAX_ROWS)];
        let (mut x, mut end) = (i32::MAX, i32::MIN);
        for (y, row) in (top..).zip(rows.iter_mut()) {
            let span;
            (span, row.solid) = spans.next_row(&draw.outline);
            (painter.y, painter.solid) = (y, row.solid.clone());
            if row.solid.is_empty() {
                tiling.affine.paint(&mut painter, span);
            } else {
                tiling
                    .affine
                    .paint(&mut painter, span.start..row.solid.start);
                tiling.affine.paint(&mut painter, row.solid.end..span.end);
                (x, end) = (x.min(row.solid.start), end.max(row.solid.end));
            }
        }
        while x < end {
            x = tiling.paint_lines(&mut painter, rows, top, x..end);
        }
        top += height;
    }
}

impl Tiling<'_> {
    /// Paints a band's solid pixels as far as its lines go, and returns where they end.
    fn paint_lines(
        &self,
        painter: &mut Painter<'_, '_>,
        rows: &mut [Row],
        top: i32,
        columns: Range<i32>,
    ) -> i32 {
        painter.select(0, self.affine.reads.level);
        let (mut step, mut end) = ([Texels::ZERO; 2], columns.end);
        for (y, row) in (top..).zip(rows.iter_mut()) {
            let line = self.affine.line(columns.start, y);
            let walk = Walk::new(
                &line,
                &painter.sources[0],
                painter.reading(Filter::Linear),
                columns.start,
            );
            (row.at, step, end) = (walk.at, walk.step, end.min(line.end()));
        }
        let mut x = columns.start;
        while x < end {
            let tile = x..end.min(x + self.width);
            let missed = self.paint_tile(painter, rows, top, tile.clone(), step);
            for (index, row) in (0..)
                .zip(rows.iter())
                .filter(|(index, _)| missed >> index & 1 != 0)
            {
                (painter.y, painter.solid) = (top + index, row.solid.clone());
                self.affine
                    .paint(painter, overlap(tile.clone(), row.solid.clone()));
            }
            x = tile.end;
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
        step: [Texels; 2],
    ) -> u32 {
        let source = &painter.sources[0];
        let width = tile.end - tile.start;
        let ([first_row, .., last_row] | [first_row @ last_row]) = &*rows else {
            return 0;
        };
        // For each axis, the first block and the count of blocks; then, in the window's places,
        // where the decoded texels start, and the start and the length of their interior.
        let (mut blocks, mut origin, mut start, mut interior) =
            ([(0, 0); 2], [Texels::ZERO; 2], [Texels::ZERO; 2], [0; 2]);
        for (index, axis) in source.axes.iter().enumerate() {
            let (ends, travel) = (
                [first_row.at[index], last_row.at[index]],
                step[index] * (width - 1),
            );
            let texel = |place: Texels| {
                (place.to_bits() >> 16).max(0).min(axis.count - 1) + axis.first as i32
            };
            let low = texel(ends[0].min(ends[1]) + travel.min(Texels::ZERO));
            let high = texel(ends[0].max(ends[1]) + travel.max(Texels::ZERO) + Texels::ONE)
                .min(low / 4 * 4 + SIDE as i32 - 1);
            blocks[index] = (low as usize / 4, (high / 4 - low / 4 + 1) as usize);
            origin[index] = Texels::from_bits((low / 4 * 4 - axis.first as i32) << 16);
            start[index] = Texels::from_bits((low - axis.first as i32) << 16);
            interior[index] = ((high - low) as u32) << 16;
        }
        let Some(decoded) = painter.scratch.first_chunk_mut::<{ SIDE * SIDE / 4 }>() else {
            return u32::MAX;
        };
        let (mut is_decoded, mut missed) = (false, 0);
        for (index, row) in (0..).zip(rows) {
            let columns = overlap(tile.clone(), row.solid.clone());
            if !columns.is_empty() {
                let (skipped, pixels) = (
                    columns.start - tile.start,
                    (columns.end - columns.start) as u32,
                );
                let at = [row.at[0] + step[0] * skipped, row.at[1] + step[1] * skipped];
                let out = painter.target.pixels(top + index, columns);
                let inside = |axis: usize| {
                    stays_within(at[axis] - start[axis], step[axis], pixels, interior[axis])
                };
                if inside(0)
                    && inside(1)
                    && out.len() == pixels as usize * usize::from(self.kernel.out_bytes)
                {
                    if !is_decoded {
                        let bands = decoded.as_flattened_mut().as_chunks_mut::<{ 4 * SIDE }>().0;
                        for (block_row, band) in (blocks[1].0..blocks[1].0 + blocks[1].1).zip(bands)
                        {
                            (self.decode)(
                                source.level.blocks(blocks[0].0, block_row, blocks[0].1),
                                band,
                                SIDE,
                            );
                        }
                        is_decoded = true;
                    }
                    let run = Run {
                        at: [
                            (at[0] - origin[0]).to_bits() as u32,
                            (at[1] - origin[1]).to_bits() as u32,
                        ],
                        step: [step[0].to_bits(), step[1].to_bits()],
                        texels: decoded.as_ptr().cast(),
                        stride: SIDE * 4,
                        out: out.as_mut_ptr(),
                        pixels: pixels as usize,
                        alphas: core::ptr::null(),
                        alpha_stride: 0,
                    };
                    // SAFETY: the kernel reads RGBA8, the run's ends lie in the interior of at
                    // most `SIDE` by `SIDE` texels, and `out` holds every pixel.
                    unsafe { (self.kernel.paint)(&run) };
                } else {
                    missed |= 1 << index;
                }
            }
            for (index, axis) in source.axes.iter().enumerate() {
                row.at[index] = axis.settle(row.at[index] + step[index] * width);
            }
        }
        missed
    }
}
