//! Pixels that take several reads: two levels, several taps, or both.

use core::ops::Range;

use super::brush::Brush;
use super::coarse::{Pass, update_565};
use super::formula::{Pixel, Tally, WHOLE, coarse_resolve, weigh};
use super::general::{BATCH, batch};
use super::painter::Painter;
use super::reads::{Jacobian, Reads, measure};
use super::walk::{Line, Texels, Walk};
use crate::sampler::Filter;

/// The code that a pipeline without mip levels leaves out.
pub(crate) struct Minify {
    pub measure: fn(&Brush<'_>, &Jacobian, u32) -> Reads,
    pub paint: fn(&mut Painter<'_, '_>, &Line, &Reads, Range<i32>),
}

impl Minify {
    pub const NEW: Self = Self { measure, paint };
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

/// The most pixels tallied at once.
const TALLIES: usize = 32;

/// The taps of one level.
struct Taps {
    /// The walk of the first tap.
    walk: Walk,
    step: [Texels; 2],
}

impl Taps {
    /// The taps on the first level that `reads` names if `slot` is 0, and on the next if 1.
    #[inline(always)]
    fn new(painter: &mut Painter<'_, '_>, slot: usize, line: &Line, reads: &Reads, x: i32) -> Self {
        let (brush, reading) = (painter.reader.brush, painter.reader.reading(reads.filter));
        let source = painter.reader.select(slot, reads.level + slot as u32);
        let mut taps = Self {
            walk: Walk::new(line, source, reading, x),
            step: [Texels::ZERO; 2],
        };
        if reads.taps > 1 {
            taps.step = reads.tap_step(&source.level, brush.texture.base());
            taps.walk.path.at[0] -= (taps.step[0] * (reads.taps as i32 - 1)) >> 1_u32;
            taps.walk.path.at[1] -= (taps.step[1] * (reads.taps as i32 - 1)) >> 1_u32;
        }
        taps
    }

    /// Calls `read` with each tap's walk, which it must move on by as many pixels each time.
    #[inline(always)]
    fn each(&mut self, taps: u32, mut read: impl FnMut(&mut Walk, u32)) {
        let mut other;
        for tap in (0..taps).rev() {
            let mut walk = &mut self.walk;
            if tap > 0 {
                other = *walk;
                other.path.at[0] += self.step[0] * tap as i32;
                other.path.at[1] += self.step[1] * tap as i32;
                walk = &mut other;
            }
            read(walk, tap);
        }
    }
}

fn per_tap(reads: &Reads) -> u32 {
    PER_TAP[(reads.taps as usize - 1) % PER_TAP.len()]
}

fn paint(painter: &mut Painter<'_, '_>, line: &Line, reads: &Reads, columns: Range<i32>) {
    let brush = painter.reader.brush;
    let coarse = brush.coarse && reads.filter == Filter::Linear && brush.opacity == WHOLE;
    let mut x = columns.start;
    while x < columns.end {
        let (end, solid) = painter.stretch(x, columns.end);
        if coarse && solid {
            // The level that matters less goes first, since it is rounded twice.
            let last = usize::from(reads.next_share > 128);
            if reads.next_share != 0 {
                lay_level(painter, line, reads, x..end, 1 - last, 256);
            }
            lay_level(
                painter,
                line,
                reads,
                x..end,
                last,
                reads.next_share.max(256 - reads.next_share),
            );
        } else {
            paint_fine(painter, line, reads, x..end, solid);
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
    let mut taps = Taps::new(painter, slot, line, reads, columns.start);
    let (reader, out) = (
        &mut painter.reader,
        painter.target.pixels(painter.y, columns),
    );
    if reads.taps == 1 {
        return reader.coarse_pass(slot, &mut taps.walk, Pass::Lay(share), out);
    }
    let (target, weight) = (
        reader.brush.target.id(),
        (per_tap(reads) * share + (1 << 8)) >> 9,
    );
    let mut tallies: [Tally; TALLIES] = [[0; 2]; TALLIES];
    for pixels in out.as_chunks_mut().0.chunks_mut(TALLIES) {
        let tallies = tallies.get_mut(..pixels.len()).unwrap_or_default();
        taps.each(reads.taps, |walk, _| {
            reader.coarse_pass(
                slot,
                walk,
                Pass::Tally,
                bytemuck::must_cast_slice_mut(tallies),
            )
        });
        for (pixel, tally) in pixels.iter_mut().zip(tallies) {
            update_565(target, pixel, |under| {
                coarse_resolve(core::mem::take(tally), weight, under, share)
            });
        }
    }
}

#[inline(never)]
fn paint_fine(
    painter: &mut Painter<'_, '_>,
    line: &Line,
    reads: &Reads,
    columns: Range<i32>,
    solid: bool,
) {
    let (reading, mixes_weighted) = (
        painter.reader.reading(reads.filter),
        painter.reader.brush.weighing.mixes_weighted(),
    );
    let mut sums: [Pixel; BATCH] = [[0; 4]; BATCH];
    let mut x = columns.start;
    while x < columns.end {
        let count = ((columns.end - x) as usize).min(BATCH);
        for (slot, share) in [(0, 256 - reads.next_share), (1, reads.next_share)] {
            if share == 0 {
                break;
            }
            // The weights of all reads sum to exactly 2^12, so a flat image stays flat.
            let weight_before = |tap: u32| (tap * share * per_tap(reads)) >> 12;
            Taps::new(painter, slot, line, reads, x).each(reads.taps, |walk, tap| {
                let weighted = painter.reader.read_batch(slot, walk, reading, count);
                let pixels = batch(painter.reader.scratch, count).0;
                if mixes_weighted && !weighted {
                    pixels.iter_mut().for_each(|pixel| *pixel = weigh(*pixel));
                }
                add_share(
                    &mut sums,
                    pixels,
                    weight_before(tap + 1) - weight_before(tap),
                );
            });
        }
        for (pixel, sum) in batch(painter.reader.scratch, count)
            .0
            .iter_mut()
            .zip(&mut sums)
        {
            let [red, green, blue, alpha] = core::mem::take(sum);
            *pixel = [red, green, blue, alpha >> 8];
        }
        painter.finish_batch(x..x + count as i32, solid, mixes_weighted);
        x += count as i32;
    }
}

/// Adds `weight` out of 2^12 of each pixel. The sums' alpha has eight more bits than a pixel's.
#[inline(never)]
fn add_share(sums: &mut [Pixel], pixels: &[Pixel], weight: u32) {
    for (sum, pixel) in sums.iter_mut().zip(pixels) {
        sum[0] += (pixel[0] >> 12) * weight;
        sum[1] += (pixel[1] >> 12) * weight;
        sum[2] += (pixel[2] >> 12) * weight;
        sum[3] += (pixel[3] >> 4) * weight;
    }
}
