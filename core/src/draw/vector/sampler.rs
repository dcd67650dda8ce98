//! The third stage: from each read's address to its share of a premultiplied pixel.

use fearless_simd::prelude::*;

use super::address::{Addresses, Batch};
use super::fetch::{Fetched, Quads};
use super::filter;
use super::passes::Pixels;
use super::places::Places;
use super::wrap::{is_beyond, reads_border};
use crate::draw::pixel::types::{Pixel, Run, Weighting};
use crate::draw::raster::minify::weight;
use crate::draw::raster::source::Source;
use crate::draw::raster::taps::Taps;
use crate::format::FormatId;
use crate::rolled::each;
use crate::sampler::{Filter, Wrap};
use crate::simd::memory::Table;
use crate::simd::room::Filling;
use crate::simd::texels::from_bgra;
use crate::simd::{Words, counting, inlined, lanes, splat, vectorized};

/// How much a read counts, out of [`ALL_READS`](crate::draw::pixel::passes::ALL_READS).
#[derive(Clone, Copy)]
pub(super) enum Weight<'w, S: Simd> {
    /// It is its pixel's only one.
    Whole,
    /// On a level that has this share out of 256.
    OfEachTap(&'w Taps, u32),
    /// For both levels, and which of them is read.
    OfEachPixel(&'w [[Words<S>; 2]], usize),
}

/// A batch that is ready to filter.
pub(super) struct Reads<'r, S: Simd> {
    pub batch: &'r Batch<'r, S>,
    pub addresses: &'r Addresses<'r, S>,
    pub fetched: Fetched<'r, S>,
    pub weight: Weight<'r, S>,
    /// How many pixels the piece has, and its screen row.
    pub count: usize,
    pub y: i32,
}

/// How far down the screen texels are prefetched.
const ROWS_AHEAD: i32 = 16;

/// Adds the reads to `pixels`. The first tap on the first level makes those.
#[inline(always)]
pub(super) fn sample<S: Simd>(
    simd: S,
    source: &mut Source<'_>,
    reads: &Reads<'_, S>,
    pixels: &mut Filling<'_, Pixels<S>>,
) {
    let (weighting, is_mask) = (
        source.texels.weighting,
        source.level.format.id() == FormatId::A8,
    );
    macro_rules! by {
        ($is_bilinear:literal, |$quads:ident, $places:pat_param| $formula:expr) => {
            sample_by::<S, $is_bilinear>(
                simd,
                source,
                reads,
                pixels,
                inlined!(move |$quads: Quads<S>, $places: Places<S>| $formula),
            )
        };
    }
    match (source.filter, source.texels.srgb) {
        (Filter::Nearest, None) => by!(false, |quads, _| filter::nearest::<S, false>(
            simd, quads[0], weighting, is_mask
        )),
        (Filter::Nearest, _) => by!(false, |quads, _| filter::nearest::<S, true>(
            simd, quads[0], weighting, is_mask
        )),
        _ if source.reading.sampling.is_coarse => {
            by!(true, |quads, at| filter::coarse(simd, quads, at, weighting))
        }
        _ if is_mask && weighting == Weighting::ByAlpha => {
            by!(true, |quads, at| filter::mask::<S>(quads, at))
        }
        (_, None) if weighting == Weighting::ByAlpha => {
            by!(true, |quads, at| filter::linear_by_alpha::<S>(quads, at))
        }
        (_, None) => by!(true, |quads, at| filter::linear(simd, quads, at, weighting)),
        _ => by!(true, |quads, at| filter::srgb(simd, quads, at, weighting)),
    }
}

#[inline(never)]
fn sample_by<S: Simd, const BILINEAR: bool>(
    simd: S,
    source: &mut Source<'_>,
    reads: &Reads<'_, S>,
    pixels: &mut Filling<'_, Pixels<S>>,
    formula: impl Fn(Quads<S>, Places<S>) -> Pixels<S>,
) {
    vectorized!(simd, {
        let Reads {
            batch, addresses, ..
        } = *reads;
        let (mut sums, mut spare) = (core::mem::take(pixels), [0; 8]);
        let (format, storage) = (source.level.format.id(), source.level.storage);
        let (table, stride) = (
            Table::padded(storage.pixels, &mut spare),
            storage.stride as u32,
        );
        let has_border = source.axes.iter().any(|axis| axis.wrap == Wrap::Border);
        let on_border = if has_border { addresses.wrapped } else { 0 };
        // A turned image crosses the rows of its texture, which no CPU foresees. Two lanes of a
        // vector are enough to prefetch for, if they take turns.
        let [right, down] = each!(axis in [0, 1] => (source.patch.down[axis].wrapping_mul(ROWS_AHEAD) >> 16) as u32);
        let ahead = down.wrapping_mul(stride).wrapping_add(right << 2);
        let turn = (reads.y as usize).wrapping_mul(3) % (lanes::<S>() / 2);

        // Words are read in this loop, whose arithmetic hides the wait for them.
        let words = inlined!(|offsets: &Words<S>| {
            if ahead != 0 {
                table.prefetch(offsets[turn].wrapping_add(ahead));
                table.prefetch(offsets[turn + lanes::<S>() / 2].wrapping_add(ahead));
            }
            let stored = match BILINEAR {
                // SAFETY: a read that is on no seam has its four texels in the source's window.
                true => unsafe { table.quads_unchecked(simd, offsets, 4, stride) },
                false => [table.words(simd, *offsets); 4],
            };
            match format {
                FormatId::Rgba8 => stored,
                _ => {
                    each!(corner in [0, 1, 2, 3] => from_bgra(simd, stored[corner], format == FormatId::Bgrx8))
                }
            }
        });
        let (mut fetched, mut tap, mut index) = (reads.fetched.quads.iter(), batch.taps.start, 0);
        for (bit, address) in addresses.reads.iter().enumerate() {
            let quads = match reads.fetched.reads >> bit & 1 {
                0 => words(&address.offsets),
                _ => match fetched.next() {
                    Some(quads) => *quads,
                    None => break,
                },
            };
            let mut read = formula(quads, address.places);
            if on_border >> bit & 1 != 0 {
                let mut mended = read;
                read_border(simd, source, reads, tap, index, &mut mended);
                read = mended;
            }
            let weights = match reads.weight {
                Weight::Whole => None,
                Weight::OfEachTap(taps, share) => Some(splat(simd, weight(taps, share, tap))),
                Weight::OfEachPixel(weights, slot) => weights.get(index).map(|both| both[slot % 2]),
            };
            if let Some(weights) = weights {
                read = each!(channel in [0, 1, 2, 3] => (read[channel] >> 14) * weights);
            }
            match sums.so_far().get_mut(index) {
                Some(sum) => *sum = each!(channel in [0, 1, 2, 3] => sum[channel] + read[channel]),
                None => sums.push(read),
            }
            index += 1;
            if index == batch.places.len() {
                (tap, index) = (tap + 1, 0);
            }
        }
        *pixels = sums;
    });
}

/// Has the scalar sampler read again each pixel of a vector whose tap reaches a border.
#[inline(never)]
fn read_border<S: Simd>(
    simd: S,
    source: &mut Source<'_>,
    reads: &Reads<'_, S>,
    tap: u32,
    index: usize,
    pixels: &mut Pixels<S>,
) {
    vectorized!(simd, {
        let Some(places) = reads.batch.places.get(index) else {
            return;
        };
        let ([u, v], count) = (
            reads.batch.moved(places, tap),
            reads.count - index * lanes::<S>(),
        );
        let ([across, down], lane) = (source.axes, counting(simd));
        let is_beyond = is_beyond(simd, &across, u) | is_beyond(simd, &down, v);
        let mut left = (reads_border(simd, &across, u) | reads_border(simd, &down, v))
            & lane.simd_lt(count as u32);
        while left.any_true() {
            let first = left.to_bitmask().trailing_zeros() as usize % lanes::<S>();
            let run = Run {
                at: [u[first] as i32, v[first] as i32],
                step: [0; 2],
                count: 1,
            };
            let (sink, mut pixel) = (
                &source.reading.sampling.sinks[source.filter as usize],
                Pixel::default(),
            );
            // SAFETY: the sink is the source's sampler, and there is room for its one pixel.
            unsafe { source.read(sink, &run, pixel.as_mut_ptr().cast()) };
            // All that read nothing but the border's colour are alike.
            let alike = match is_beyond.test(first) && source.reading.seams.is_none() {
                true => is_beyond,
                false => lane.simd_eq(first as u32),
            };
            *pixels = each!(channel in [0, 1, 2, 3] => alike.select(splat(simd, pixel[channel]), pixels[channel]));
            left &= !alike;
        }
    });
}
