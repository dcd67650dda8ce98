//! Draws on a host's vector unit, a pixel to a lane, with the general path's bits.
//!
//! Lines, footprints and chords come from the scalar code. A batch of vectors then goes through
//! stages that each know one thing: [`fetch`] the format and the wrap modes, [`filter`] the colour
//! space and the alpha mode, and [`finish`] the paint and the target.

mod fetch;
mod filter;
mod finish;
mod formula;
mod pixels;
mod texels;

use core::ops::Range;

use fearless_simd::prelude::*;

use super::brush::{Brush, Kernels};
use super::line::Line;
use super::minify::tap_weight;
use super::painter::Painter;
use super::pipeline::Pipeline;
use super::reads::Reads;
use super::source::Texels;
use super::walk::{Path, Walk};
use crate::sampler::Filter;
use crate::simd::memory::Table;
use crate::simd::{Unit, Words, apart, counting, inlined, lanes, splat, with_unit};

/// The most vectors that go through the stages at once.
const VECTORS: usize = 16;

/// What one stage hands to the next.
type Batch<T> = heapless::Vec<T, VECTORS>;

/// Where each pixel reads: the bits of its [`Texels`] on both axes.
type Places<S> = [Words<S>; 2];

impl Brush<'_> {
    /// Gives the draw to the widest unit that the pipeline allows, unless a kernel is as fast.
    pub(super) fn with_vectors(mut self) -> Self {
        let storage = &self.texture.base().storage;
        let only_copies = self.kernel(Filter::Nearest).is_some()
            && self.sampler.mag_filter() == self.sampler.min_filter()
            && self.minify.is_none();
        let fits = storage.pixels.len().max(storage.extra.len()) <= Table::MOST_BYTES;
        if fits && !self.coarse && !only_copies {
            self.vectors = Unit::up_to(self.stages.vector_bits);
        }
        if self.vectors.is_some() {
            (self.stages, self.kernels) = (Pipeline::GENERAL.stages(), Kernels::default());
        }
        self
    }
}

/// Paints some of a line's columns.
#[inline(always)]
pub(super) fn paint(
    unit: Unit,
    painter: &mut Painter<'_, '_>,
    line: &Line,
    reads: &Reads,
    columns: Range<i32>,
) {
    with_unit!(unit, simd => apart(simd, #[inline(always)] move || {
        let mut x = columns.start;
        while x < columns.end {
            let end = columns.end.min(x + batch_pixels(simd));
            paint_batch(simd, painter, line, reads, x..end);
            x = end;
        }
    }));
}

const fn batch_pixels<S: Simd>(_: S) -> i32 {
    (VECTORS * lanes::<S>()) as i32
}

#[inline(always)]
fn paint_batch<S: Simd>(
    simd: S,
    painter: &mut Painter<'_, '_>,
    line: &Line,
    reads: &Reads,
    columns: Range<i32>,
) {
    let brush = painter.reader.brush;
    let is_plain = reads.is_single() && finish::is_plain_write(painter, reads.filter, &columns);
    let (mut places, mut quads, mut pixels) = (Batch::new(), Batch::new(), Batch::new());
    for (slot, share) in [256 - reads.next_share, reads.next_share]
        .into_iter()
        .enumerate()
    {
        if share == 0 {
            break;
        }
        let beyond = painter.reader.beyond;
        let source = painter.reader.select(slot, reads.level + slot as u32);
        let reading = brush.reading(reads.filter);
        let mut walk = Walk::along(Path::new(line, source, reading, columns.start));
        walk.bend(line, source, columns.start);
        follow(simd, &mut walk, columns.len() as u32, &mut places);
        let step = match reads.taps {
            1 => [Texels::ZERO; 2],
            _ => reads.tap_step(&source.axes, brush.texture.base()),
        };
        let level = fetch::Level {
            brush,
            source,
            reading,
            beyond,
        };
        for tap in 0..reads.taps {
            let offset = |step: Texels| step * tap as i32 - ((step * (reads.taps as i32 - 1)) >> 1);
            level.fetch(
                simd,
                &places,
                [offset(step[0]), offset(step[1])],
                &mut quads,
            );
            if is_plain {
                return finish::write_plainly(simd, painter, reads.filter, &quads, columns);
            }
            let weight = (!reads.is_single()).then(|| tap_weight(reads, share, tap));
            filter::filter(simd, brush, reads.filter, &quads, weight, &mut pixels);
        }
    }
    finish::finish(simd, painter, reads, &pixels, columns);
}

/// The places of a walk's next pixels. Lanes after the last go straight on.
#[inline(always)]
fn follow<S: Simd>(simd: S, walk: &mut Walk, pixels: u32, places: &mut Batch<Places<S>>) {
    let (width, lane) = (lanes::<S>() as u32, counting(simd));
    let bits = |texels: Texels| texels.to_bits() as u32;
    let (mut done, mut last) = (0, [lane; 2]);
    places.clear();
    while done < pixels {
        let (count, taken) = (walk.straight(pixels - done), done % width);
        let Path { at, step } = walk.path;
        let along = inlined!(|axis: usize| (lane - taken) * bits(step[axis]) + bits(at[axis]));
        let is_earlier = lane.simd_lt(splat(simd, taken));
        let mut next = [along(0), along(1)];
        last = [
            is_earlier.select(last[0], next[0]),
            is_earlier.select(last[1], next[1]),
        ];
        for _ in 0..(taken + count) / width {
            let _ = places.push(last);
            next[0] += bits(step[0]).wrapping_mul(width);
            next[1] += bits(step[1]).wrapping_mul(width);
            last = next;
        }
        walk.advance(count);
        done += count;
    }
    if !done.is_multiple_of(width) {
        let _ = places.push(last);
    }
}
