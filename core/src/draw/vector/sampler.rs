//! The third stage: from each read's address to its share of a premultiplied pixel.

use fearless_simd::prelude::*;

use super::address::{Addresses, Batch};
use super::fetch::{Fetched, Quads};
use super::filter;
use super::passes::Pixels;
use super::places::Places;
use super::words::WordReader;
use super::wrap::{is_beyond, reads_border};
use crate::draw::pixel::types::{Pixel, Run, Weighting};
use crate::draw::raster::minify::weight;
use crate::draw::raster::source::Source;
use crate::draw::raster::taps::Taps;
use crate::format::FormatId;
use crate::rolled::each;
use crate::sampler::{Filter, Wrap};
use crate::simd::room::Filling;
use crate::simd::{Flags, Words, counting, inlined, lanes, splat, vectorized};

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

impl<S: Simd> Reads<'_, S> {
    /// A bit for each read that may reach a border.
    #[inline(always)]
    fn on_border(&self, source: &Source<'_>) -> u32 {
        match source.axes.iter().any(|axis| axis.wrap == Wrap::Border) {
            true => self.addresses.wrapped,
            false => 0,
        }
    }

    /// Where a tap of one of the piece's vectors reads, and which of its pixels reach a border.
    #[inline(always)]
    fn border_lanes(
        &self,
        simd: S,
        source: &Source<'_>,
        tap: u32,
        index: usize,
    ) -> (Places<S>, Flags<S>) {
        let places = self
            .batch
            .places
            .get(index)
            .copied()
            .unwrap_or([splat(simd, 0); 2]);
        let [u, v] = self.batch.moved(&places, tap);
        let is_pixel = counting(simd).simd_lt((self.count - index * lanes::<S>()) as u32);
        (
            [u, v],
            is_pixel
                & (reads_border(simd, &source.axes[0], u) | reads_border(simd, &source.axes[1], v)),
        )
    }

    /// What a read of that tap and vector adds to its pixels.
    #[inline(always)]
    fn weighed(&self, simd: S, read: Pixels<S>, tap: u32, index: usize) -> Pixels<S> {
        let weights = match self.weight {
            Weight::Whole => None,
            Weight::OfEachTap(taps, share) => Some(splat(simd, weight(taps, share, tap))),
            Weight::OfEachPixel(weights, slot) => weights.get(index).map(|both| both[slot % 2]),
        };
        match weights {
            Some(weights) => each!(channel in [0, 1, 2, 3] => (read[channel] >> 14) * weights),
            None => read,
        }
    }
}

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
    if reads.on_border(source) != 0 {
        add_border(simd, source, reads, pixels.so_far());
    }
}

/// Lanes that reach a border are left for [`add_border`].
#[inline(never)]
fn sample_by<S: Simd, const BILINEAR: bool>(
    simd: S,
    source: &Source<'_>,
    reads: &Reads<'_, S>,
    pixels: &mut Filling<'_, Pixels<S>>,
    formula: impl Fn(Quads<S>, Places<S>) -> Pixels<S>,
) {
    vectorized!(simd, {
        let Reads {
            batch, addresses, ..
        } = *reads;
        let (mut sums, mut spare) = (core::mem::take(pixels), [0; 8]);
        let words = WordReader::new::<S>(source, reads.y, &mut spare);
        let on_border = reads.on_border(source);
        let (mut fetched, mut tap, mut index) = (reads.fetched.quads.iter(), batch.taps.start, 0);
        for (bit, address) in addresses.reads.iter().enumerate() {
            let quads = match reads.fetched.reads >> bit & 1 {
                // SAFETY: a read that is on no seam has its four texels in the source's window.
                0 => unsafe { words.read::<S, BILINEAR>(simd, &address.offsets) },
                _ => match fetched.next() {
                    Some(quads) => *quads,
                    None => break,
                },
            };
            let mut read = formula(quads, address.places);
            if on_border >> bit & 1 != 0 {
                let is_left = reads.border_lanes(simd, source, tap, index).1;
                read =
                    each!(channel in [0, 1, 2, 3] => is_left.select(splat(simd, 0), read[channel]));
            }
            read = reads.weighed(simd, read, tap, index);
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

/// Adds the reads that reach a border or a cube's seam, which the scalar sampler makes.
#[inline(never)]
fn add_border<S: Simd>(
    simd: S,
    source: &mut Source<'_>,
    reads: &Reads<'_, S>,
    sums: &mut [Pixels<S>],
) {
    vectorized!(simd, {
        let sink = &source.reading.sampling.sinks[source.filter as usize];
        for tap in reads.batch.taps.clone() {
            for (index, sum) in sums.iter_mut().enumerate() {
                let ([u, v], mut left) = reads.border_lanes(simd, source, tap, index);
                let is_beyond = left
                    & (is_beyond(simd, &source.axes[0], u) | is_beyond(simd, &source.axes[1], v));
                let mut read = [splat(simd, 0); 4];
                while left.any_true() {
                    let lane = left.to_bitmask().trailing_zeros() as usize % lanes::<S>();
                    let run = Run {
                        at: [u[lane] as i32, v[lane] as i32],
                        step: [0; 2],
                        count: 1,
                    };
                    let mut pixel = Pixel::default();
                    // SAFETY: the sink is the source's sampler, and there is room for its one pixel.
                    unsafe { source.read(sink, &run, pixel.as_mut_ptr().cast()) };
                    // All that read nothing but the border's colour are alike.
                    let alike = match is_beyond.test(lane) && source.reading.seams.is_none() {
                        true => is_beyond,
                        false => counting(simd).simd_eq(lane as u32),
                    };
                    read = each!(channel in [0, 1, 2, 3] => alike.select(splat(simd, pixel[channel]), read[channel]));
                    left &= !alike;
                }
                read = reads.weighed(simd, read, tap, index);
                *sum = each!(channel in [0, 1, 2, 3] => sum[channel] + read[channel]);
            }
        }
    });
}
