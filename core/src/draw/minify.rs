//! Pixels that take several reads: two levels, several taps, or both.

use core::ops::Range;

use super::brush::Brush;
use super::formula::{Pixel, Tally, coarse_resolve};
use super::general::BATCH;
use super::painter::Painter;
use super::reads::{Jacobian, Reads, measure};
use super::walk::{Line, Reading, Texels, Walk};
use crate::format::FormatId;
use crate::format::texel::Rgb565;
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
    #[inline(always)]
    fn new(painter: &Painter<'_, '_>, slot: usize, line: &Line, reads: &Reads, x: i32) -> Self {
        let source = &painter.sources[slot];
        let mut taps = Self {
            walk: Walk::new(line, source, painter.reading(reads.filter), x),
            step: [Texels::ZERO; 2],
        };
        if reads.taps > 1 {
            let base = painter.brush.texture.base();
            for (axis, (size, base_size)) in [
                (source.level.width, base.width),
                (source.level.height, base.height),
            ]
            .into_iter()
            .enumerate()
            {
                let step = reads.tap_step(axis, size, base_size);
                taps.walk.at[axis] -= (step * (reads.taps as i32 - 1)) >> 1_u32;
                taps.step[axis] = source.axes[axis].shorten(step);
            }
        }
        taps
    }

    /// Calls `read` with each tap's walk, which it must move on by as many pixels each time.
    #[inline(always)]
    fn each(&mut self, taps: u32, mut read: impl FnMut(&mut Walk, u32)) {
        for tap in (1..taps).rev() {
            let mut walk = self.walk;
            walk.at[0] += self.step[0] * tap as i32;
            walk.at[1] += self.step[1] * tap as i32;
            read(&mut walk, tap);
        }
        read(&mut self.walk, 0);
    }
}

fn paint(painter: &mut Painter<'_, '_>, line: &Line, reads: &Reads, columns: Range<i32>) {
    let (mut first, mut second) = (Taps::new(painter, 0, line, reads, columns.start), None);
    if reads.next_share != 0 {
        painter.select(1, reads.level + 1);
        second = Some(Taps::new(painter, 1, line, reads, columns.start));
    }
    let reading = painter.reading(reads.filter);
    let tallies =
        painter.brush.coarse && reads.filter == Filter::Linear && !painter.brush.has_border();
    let mut x = columns.start;
    while x < columns.end {
        let (end, solid) = painter.stretch(x, columns.end);
        let levels = [Some(&mut first), second.as_mut()];
        let end = if tallies && solid {
            let end = end.min(x + TALLIES as i32);
            paint_coarse(painter, levels, reads, reading, x..end);
            end
        } else {
            let end = end.min(x + BATCH as i32);
            paint_fine(painter, levels, reads, reading, x..end, solid);
            end
        };
        x = end;
    }
}

#[inline(never)]
fn paint_fine(
    painter: &mut Painter<'_, '_>,
    levels: [Option<&mut Taps>; 2],
    reads: &Reads,
    reading: Reading,
    columns: Range<i32>,
    solid: bool,
) {
    let mut sums: [Pixel; BATCH] = [[0; 4]; BATCH];
    let count = columns.len();
    for (slot, taps) in levels.into_iter().enumerate() {
        let Some(taps) = taps else { break };
        let share = if slot == 0 {
            256 - reads.next_share
        } else {
            reads.next_share
        };
        // The weights of all reads sum to exactly 2^12, so a flat image stays flat.
        let weight_before =
            |tap: u32| (tap * share * PER_TAP[(reads.taps as usize - 1) % 16]) >> 12;
        taps.each(reads.taps, |walk, tap| {
            let weight = weight_before(tap + 1) - weight_before(tap);
            for (sum, pixel) in sums
                .iter_mut()
                .zip(painter.read_batch_to_mix(slot, walk, reading, count))
            {
                sum[0] += (pixel[0] >> 12) * weight;
                sum[1] += (pixel[1] >> 12) * weight;
                sum[2] += (pixel[2] >> 12) * weight;
                sum[3] += (pixel[3] >> 4) * weight;
            }
        });
    }
    for (pixel, [red, green, blue, alpha]) in painter.scratch.iter_mut().zip(&sums).take(count) {
        *pixel = [*red, *green, *blue, alpha >> 8];
    }
    let weighted = painter.brush.weighing.mixes_weighted();
    painter.finish_batch(columns, solid, weighted);
}

#[inline(never)]
fn paint_coarse(
    painter: &mut Painter<'_, '_>,
    levels: [Option<&mut Taps>; 2],
    reads: &Reads,
    reading: Reading,
    columns: Range<i32>,
) {
    let mut tallies: [[Tally; TALLIES]; 2] = [[[0; 2]; TALLIES]; 2];
    let count = columns.len().min(TALLIES);
    for ((slot, taps), tallies) in levels.into_iter().enumerate().zip(&mut tallies) {
        let Some(taps) = taps else { break };
        let tallies = &mut tallies[..count];
        taps.each(reads.taps, |walk, _| match painter.brush.tally_kernel {
            Some(kernel) => {
                kernel.run(
                    &painter.sources[slot],
                    reading,
                    walk,
                    bytemuck::must_cast_slice_mut(tallies),
                    count as u32,
                );
            }
            None => painter.tally(slot, walk, reading, tallies),
        });
    }
    let weight = PER_TAP[(reads.taps as usize - 1) % 16] >> 1;
    let next_weight = (weight * reads.next_share) >> 8;
    let weights = [weight - next_weight, next_weight];
    let big_endian = painter.brush.target.id() == FormatId::Rgb565Be;
    let out = painter.target.pixels(painter.y, columns).as_chunks_mut().0;
    for ((out, first), next) in out.iter_mut().zip(&tallies[0]).zip(&tallies[1]) {
        let value = coarse_resolve([*first, *next], weights);
        *out = if big_endian {
            Rgb565::<true>::bytes(value)
        } else {
            Rgb565::<false>::bytes(value)
        };
    }
}
