//! Pixels that take several reads: two levels, several taps, or both.

use core::ops::Range;

use super::brush::Brush;
use super::coarse::{Pass, update_565};
use super::formula::{Pixel, Tally, coarse_resolve};
use super::general::{Batch, weigh_all};
use super::made_levels::paint_made_levels;
use super::mapping::PaintSpan;
use super::painter::Painter;
use super::reader::Reader;
use super::reads::{Jacobian, Reads, measure};
use super::walk::line::Line;
use super::walk::{Path, Reading, Walk};
use crate::format::FormatId;
use crate::level::Level;
use crate::real::Real;
use crate::texture::Texture;

/// The code that a pipeline without mip levels leaves out.
pub(crate) struct Minify {
    pub measure: fn(&Brush<'_>, &Jacobian, u32) -> Reads,
    /// The same, from the derivatives in level-0 texels.
    pub measure_affine: fn(&Brush<'_>, &[[Real; 2]; 2], u32) -> Reads,
    pub level: for<'a> fn(&Texture<'a>, u32) -> Level<'a>,
    /// For bilinear reads of an opaque, coarse brush; and for any.
    pub paint_coarse: PaintReads,
    pub paint_fine: PaintReads,
    pub paint_made_levels: PaintSpan,
}

type PaintReads = fn(&mut Painter<'_, '_>, &Line, &Reads, Range<i32>);

impl Minify {
    pub const NEW: Self = Self {
        measure,
        measure_affine: |brush, columns, levels| measure(brush, &Jacobian::new(columns), levels),
        level: |texture, index| texture.level_or_last(index),
        paint_coarse,
        paint_fine,
        paint_made_levels,
    };
}

/// 2^16 / taps, rounded up.
const PER_TAP: [u32; 16] = {
    let (mut table, mut index) = ([0; 16], 0);
    while index < table.len() {
        table[index] = (1_u32 << 16).div_ceil(index as u32 + 1);
        index += 1;
    }
    table
};

/// Calls `read` with each tap's walk, its number, and which pixels of `columns` it is to read.
/// They are on the first level that `reads` names if `slot` is 0, and on the next if 1.
#[inline(always)]
fn each_tap<'r>(
    reader: &mut Reader<'r>,
    slot: usize,
    line: &Line,
    reads: &Reads,
    columns: Range<i32>,
    mut read: impl FnMut(&mut Reader<'r>, &mut Walk, u32, Range<usize>),
) {
    let brush = reader.brush;
    let source = reader.select(slot, reads.level + slot as u32);
    let mut walk = Walk::along(Path::new(
        line,
        source,
        brush.reading(reads.filter),
        columns.start,
    ));
    walk.bend(line, source, columns.start);
    let step = if reads.taps > 1 {
        reads.tap_step(&source.axes, brush.texture.base())
    } else {
        Default::default()
    };
    walk.path.at[0] -= (step[0] * (reads.taps as i32 - 1)) >> 1_u32;
    walk.path.at[1] -= (step[1] * (reads.taps as i32 - 1)) >> 1_u32;
    let mut done = 0;
    while done < columns.len() {
        // Taps take turns over one straight piece, so that the walk need not be copied for each.
        let mut count = (columns.len() - done) as u32;
        if reads.taps > 1 {
            count = walk.straight(count);
        }
        reader.sources[slot % 2].settle(&mut walk.path.at);
        let (mut at, mark) = (walk.path.at, walk.mark());
        for tap in 0..reads.taps {
            walk.return_to(&mark, at);
            read(reader, &mut walk, tap, done..done + count as usize);
            at = [at[0] + step[0], at[1] + step[1]];
        }
        walk.return_to(&mark, mark.path.at);
        done += count as usize;
        if done < columns.len() {
            walk.advance(count);
        }
    }
}

pub(super) fn per_tap(reads: &Reads) -> u32 {
    PER_TAP[(reads.taps as usize - 1) % PER_TAP.len()]
}

/// A tap's weight out of 2^12, on a level with `share` out of 256. The weights of all reads sum to
/// exactly 2^12, so a flat image stays flat.
#[inline(always)]
pub(super) fn tap_weight(reads: &Reads, share: u32, tap: u32) -> u32 {
    let before = |tap: u32| (tap * share * per_tap(reads)) >> 12;
    before(tap + 1) - before(tap)
}

fn paint_coarse(painter: &mut Painter<'_, '_>, line: &Line, reads: &Reads, columns: Range<i32>) {
    let mut x = columns.start;
    while x < columns.end {
        let (end, solid) = painter.stretch(x, columns.end);
        if solid {
            let lay = if reads.taps == 1 { lay_level } else { lay_taps };
            // The level that matters less goes first, since it is rounded twice.
            let last = usize::from(reads.next_share > 128);
            if reads.next_share != 0 {
                lay(painter, line, reads, x..end, 1 - last, 256);
            }
            lay(
                painter,
                line,
                reads,
                x..end,
                last,
                reads.next_share.max(256 - reads.next_share),
            );
        } else {
            paint_fine(painter, line, reads, x..end);
        }
        x = end;
    }
}

/// Lays one level's coarse reads over the target, by `share` out of 256.
#[inline(never)]
fn lay_level(
    painter: &mut Painter<'_, '_>,
    line: &Line,
    reads: &Reads,
    columns: Range<i32>,
    slot: usize,
    share: u32,
) {
    let source = painter.reader.select(slot, reads.level + slot as u32);
    let mut walk = Walk::along(Path::new(line, source, Reading::COARSE, columns.start));
    walk.bend(line, source, columns.start);
    painter.reader.coarse_pass(
        slot,
        &mut walk,
        Pass::Lay(share),
        painter.target.pixels(painter.y, columns),
    );
}

/// The same, for the mean of several taps.
fn lay_taps(
    painter: &mut Painter<'_, '_>,
    line: &Line,
    reads: &Reads,
    columns: Range<i32>,
    slot: usize,
    share: u32,
) {
    let reader = &mut painter.reader;
    // If the kernel takes every pixel, the general path's room is free.
    let is_free = reader.brush.kernels.tally.is_some() && !reader.brush.has_border;
    if reader.tallies.is_empty() && !is_free {
        reader.tallies = reader.scratch.split_off_mut(..6).unwrap_or_default();
    }
    let room = core::mem::take(if is_free {
        &mut reader.scratch
    } else {
        &mut reader.tallies
    });
    let weight = (per_tap(reads) * share + (1 << 8)) >> 9;
    // Resolving leaves them zero again. The zero is hidden so that no `memset` is called.
    let zero = core::hint::black_box(0);
    room.iter_mut()
        .take(columns.len().div_ceil(2))
        .for_each(|quad| *quad = [zero, zero, zero, zero]);
    let tallies: &mut [Tally] = bytemuck::must_cast_slice_mut(room);
    let mut x = columns.start;
    while x < columns.end {
        let chunk = x..columns.end.min(x + tallies.len().max(1) as i32);
        x = chunk.end;
        each_tap(
            reader,
            slot,
            line,
            reads,
            chunk.clone(),
            |reader, walk, _, pixels| {
                let out =
                    bytemuck::must_cast_slice_mut(tallies.get_mut(pixels).unwrap_or_default());
                let kernel = reader.brush.kernels.tally;
                if !kernel.is_some_and(|kernel| {
                    kernel.run_inside(&reader.sources[slot % 2], &walk.path, out)
                }) {
                    reader.coarse_pass(slot, walk, Pass::Tally, out);
                }
            },
        );
        let pixels = painter.target.pixels(painter.y, chunk).as_chunks_mut().0;
        let target = reader.brush.target.id();
        if share == 256 {
            resolve::<true>(target, pixels, tallies, weight, share);
        } else {
            resolve::<false>(target, pixels, tallies, weight, share);
        }
    }
    *(if is_free {
        &mut reader.scratch
    } else {
        &mut reader.tallies
    }) = room;
}

#[inline(never)]
fn resolve<const WHOLE_SHARE: bool>(
    target: FormatId,
    pixels: &mut [[u8; 2]],
    tallies: &mut [Tally],
    weight: u32,
    share: u32,
) {
    let share = if WHOLE_SHARE { 256 } else { share };
    for (pixel, tally) in pixels.iter_mut().zip(tallies) {
        update_565(target, pixel, |under| {
            coarse_resolve(core::mem::take(tally), weight, under, share)
        });
    }
}

#[inline(never)]
fn paint_fine(painter: &mut Painter<'_, '_>, line: &Line, reads: &Reads, columns: Range<i32>) {
    let (brush, room) = (
        painter.reader.brush,
        core::mem::take(&mut painter.reader.scratch),
    );
    let mut whole = Batch::default();
    let mut sums = whole.fill(brush, room, true);
    let mut x = columns.start;
    while x < columns.end && !sums.is_empty() {
        sums = sums
            .split_off_mut(..sums.len().min((columns.end - x) as usize))
            .unwrap_or_default();
        // The zero is hidden so that no `memset` is called.
        let zero = core::hint::black_box(0);
        sums.iter_mut()
            .for_each(|sum| *sum = [zero, zero, zero, zero]);
        for slot in 0..=usize::from(reads.next_share != 0) {
            sum_level(&mut painter.reader, slot, line, reads, x, &mut whole, sums);
        }
        sums.iter_mut().for_each(|sum| sum[3] >>= 8);
        painter.finish_batch(sums, whole.mixes, x, brush.weighing.mixes_weighted());
        x += sums.len() as i32;
    }
    painter.reader.scratch = room;
}

/// Adds one level's share of the reads from column `x` on to their sums.
#[inline(never)]
fn sum_level(
    reader: &mut Reader<'_>,
    slot: usize,
    line: &Line,
    reads: &Reads,
    x: i32,
    whole: &mut Batch<'_>,
    sums: &mut [Pixel],
) {
    let share = if slot == 0 {
        256 - reads.next_share
    } else {
        reads.next_share
    };
    let reading = reader.brush.reading(reads.filter);
    each_tap(
        reader,
        slot,
        line,
        reads,
        x..x + sums.len() as i32,
        |reader, walk, tap, piece| {
            whole.count = piece.len();
            let weighted = reader.read_batch(slot, walk, reading, whole);
            let weighs = reader.brush.weighing.mixes_weighted() && !weighted;
            add_share(
                sums.get_mut(piece).unwrap_or_default(),
                whole.quads,
                tap_weight(reads, share, tap),
                weighs,
            );
        },
    );
}

/// Adds `weight` out of 2^12 of each pixel, which it first `weighs` if so told.
/// The sums' alpha has eight more bits than a pixel's.
#[inline(never)]
pub(super) fn add_share(sums: &mut [Pixel], pixels: &mut [Pixel], weight: u32, weighs: bool) {
    if weighs {
        weigh_all(pixels.get_mut(..sums.len()).unwrap_or_default());
    }
    for (sum, pixel) in sums.iter_mut().zip(pixels) {
        sum[0] += (pixel[0] >> 12) * weight;
        sum[1] += (pixel[1] >> 12) * weight;
        sum[2] += (pixel[2] >> 12) * weight;
        sum[3] += (pixel[3] >> 4) * weight;
    }
}
