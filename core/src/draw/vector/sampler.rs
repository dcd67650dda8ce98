//! The second stage: one read for each pixel, from its place to its premultiplied colour.

use fearless_simd::prelude::*;

use super::fetch::{Planes, Quads, fetch};
use super::filter;
use super::passes::Pixels;
use super::places::Places;
use super::wrap::{is_beyond, limit, mask, reads_border};
use crate::draw::pixel::types::{Pixel, Place, Run, Weighting};
use crate::draw::raster::source::Source;
use crate::format::FormatId;
use crate::rolled::each;
use crate::sampler::{Filter, Wrap};
use crate::simd::room::Filling;
use crate::simd::texels::Packing;
use crate::simd::{counting, inlined, lanes, splat, vectorized};

/// One of the reads that each pixel of a piece takes.
pub(super) struct Tap {
    /// From the pixel's place.
    pub shift: Place,
    /// Out of [`ALL_READS`](crate::draw::pixel::passes::ALL_READS), unless it is the only read.
    pub weight: Option<u32>,
    /// How many pixels the piece has, and its screen row.
    pub count: usize,
    pub y: i32,
    /// Whether the next faces of a cube take the border's place.
    pub has_seams: bool,
}

/// How far down the screen texels are prefetched.
const ROWS_AHEAD: i32 = 16;

/// Adds a tap's share to each of `pixels`, or makes them if there are none yet.
#[inline(always)]
pub(super) fn sample<S: Simd>(
    simd: S,
    source: &mut Source<'_>,
    tap: &Tap,
    places: &[Places<S>],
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
                tap,
                places,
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
        _ if source.sampling.is_coarse => {
            by!(true, |quads, at| filter::coarse(simd, quads, at, weighting))
        }
        _ if is_mask && weighting == Weighting::ByAlpha => {
            by!(true, |quads, at| filter::mask::<S>(quads, at))
        }
        (_, None) => by!(true, |quads, at| filter::linear(simd, quads, at, weighting)),
        _ => by!(true, |quads, at| filter::srgb(simd, quads, at, weighting)),
    }
}

#[inline(never)]
fn sample_by<S: Simd, const BILINEAR: bool>(
    simd: S,
    source: &mut Source<'_>,
    tap: &Tap,
    places: &[Places<S>],
    pixels: &mut Filling<'_, Pixels<S>>,
    formula: impl Fn(Quads<S>, Places<S>) -> Pixels<S>,
) {
    vectorized!(simd, {
        let (mut sums, mut spare, axes) = (core::mem::take(pixels), [[0; 8]; 2], source.axes);
        let planes = Planes::new(source, &mut spare);
        let (table, stride, packing) = (planes.pixels, planes.stride, Packing::new(planes.format));
        let has_border = axes[0].wrap == Wrap::Border || axes[1].wrap == Wrap::Border;
        let masks = each!(axis in [0, 1] => mask(&axes[axis]));
        // Texels that are words are read in this loop, whose arithmetic hides the wait for them.
        let limits =
            each!(axis in [0, 1] => if packing.bytes == 4 { limit(&axes[axis]) } else { 0 });
        let offset = |[x, y]: [i32; 2]| {
            (y as u32)
                .wrapping_mul(stride)
                .wrapping_add((x as u32) << 2)
        };
        let first = offset(each!(axis in [0, 1] => axes[axis].window.first.into()));
        // A turned image crosses the rows of its texture, which no CPU foresees. Two lanes of a
        // vector are enough to prefetch for, if they take turns.
        let ahead = offset(
            source
                .patch
                .down
                .map(|step| step.wrapping_mul(ROWS_AHEAD) >> 16),
        );
        let turn = (tap.y as usize).wrapping_mul(3) % (lanes::<S>() / 2);

        let in_place = inlined!(|[u, v]: Places<S>| {
            if !(u.simd_lt(limits[0]) & v.simd_lt(limits[1])).all_true() {
                return None;
            }
            let offsets = (v >> 16) * stride + (u >> 16 << 2) + first;
            if ahead != 0 {
                table.prefetch(offsets[turn].wrapping_add(ahead));
                table.prefetch(offsets[turn + lanes::<S>() / 2].wrapping_add(ahead));
            }
            let stored = match BILINEAR {
                true => table.quads(simd, &offsets, 4, stride)?,
                false => [table.words(simd, offsets); 4],
            };
            Some(each!(corner in [0, 1, 2, 3] => packing.reorder(simd, stored[corner])))
        });
        for (index, places) in places.iter().enumerate() {
            let at = each!(axis in [0, 1] => (places[axis] + tap.shift[axis] as u32) & masks[axis]);
            let (quads, wrapped, may_read_border) = match in_place(at) {
                Some(quads) => (quads, at, false),
                None => {
                    let mut wrapped = at;
                    (
                        fetch(simd, source, &planes, &mut wrapped),
                        wrapped,
                        has_border,
                    )
                }
            };
            let mut read = formula(quads, wrapped);
            if may_read_border {
                let mut mended = read;
                let count = tap.count - index * lanes::<S>();
                read_border(simd, source, tap.has_seams, count, at, &mut mended);
                read = mended;
            }
            if let Some(weight) = tap.weight {
                read = each!(channel in [0, 1, 2, 3] => (read[channel] >> 14) * weight);
            }
            match sums.so_far().get_mut(index) {
                Some(sum) => *sum = each!(channel in [0, 1, 2, 3] => sum[channel] + read[channel]),
                None => sums.push(read),
            }
        }
        *pixels = sums;
    });
}

/// Has the scalar sampler read again each of the first `count` lanes that reaches a border.
#[inline(never)]
fn read_border<S: Simd>(
    simd: S,
    source: &mut Source<'_>,
    has_seams: bool,
    count: usize,
    [u, v]: Places<S>,
    pixels: &mut Pixels<S>,
) {
    vectorized!(simd, {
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
                &source.sampling.sinks[source.filter as usize],
                Pixel::default(),
            );
            // SAFETY: the sink is the source's sampler, and there is room for its one pixel.
            unsafe { source.read(sink, &run, pixel.as_mut_ptr().cast()) };
            // All that read nothing but the border's colour are alike.
            let alike = match is_beyond.test(first) && !has_seams {
                true => is_beyond,
                false => lane.simd_eq(first as u32),
            };
            *pixels = each!(channel in [0, 1, 2, 3] => alike.select(splat(simd, pixel[channel]), pixels[channel]));
            left &= !alike;
        }
    });
}
