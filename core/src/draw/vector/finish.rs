//! The last stage: tint, opacity, coverage and blending, and writing the target.

use core::ops::Range;

use fearless_simd::prelude::*;

use super::formula::{
    Colors, Pixels, bytes, composite, dither_565, each, fade, lights_of, luma, mix_565, rgb8,
    rgb565, scale_alpha, scale_colors, unweigh, weigh, widen_565,
};
use super::pixels::Codec;
use super::queue::Row;
use crate::draw::brush::{Brush, is_white};
use crate::draw::coverage::{Band, SPARE_BITS};
use crate::draw::formula::{FULL_ALPHA, WHOLE};
use crate::draw::general::filter::Weighing;
use crate::draw::outline::Outline;
use crate::draw::paint::Blend;
use crate::draw::reads::Reads;
use crate::draw::store::thresholds;
use crate::draw::target::Target;
use crate::format::texel::OPAQUE;
use crate::sampler::Filter;
use crate::simd::{Flags, Words, counting, inlined, lanes, repeating, splat, vectorized};

/// Whether solid pixels take the place of the target's.
#[inline(always)]
pub(super) fn writes(brush: &Brush<'_>) -> bool {
    brush.blend == Blend::Replace || (brush.weighing == Weighing::Opaque && brush.opacity == WHOLE)
}

/// The pixels of a vector that lie on a soft edge.
#[derive(Clone, Copy)]
pub(super) struct Rim<S: Simd> {
    pub lanes: Flags<S>,
    /// Out of `WHOLE`.
    pub coverage: Words<S>,
}

impl<S: Simd> Rim<S> {
    /// For the first vector of `columns`; `None` if it is solid.
    #[inline(always)]
    pub fn new(
        simd: S,
        outline: &Outline,
        y: i32,
        solid: &Range<i32>,
        columns: Range<i32>,
    ) -> Option<Self> {
        const ALL: u32 = u16::MAX as u32;
        let (x, end) = (
            columns.start,
            columns.end.min(columns.start + lanes::<S>() as i32),
        );
        if solid.start <= x && end <= solid.end {
            return None;
        }
        let lane = counting(simd).cast_signed();
        let within =
            inlined!(|depth: S::i32s| (depth >> SPARE_BITS as u32).max(0).cast_unsigned().min(ALL));
        let share = inlined!(|band: &Band| {
            let depth = lane * band.per_x + band.depth;
            within(depth) + within(-depth + band.width) - (ALL - 1)
        });
        let [first, second] = &outline.coverages(x, y).0;
        let lanes = (lane + x).simd_lt(solid.start) | (lane + x).simd_ge(solid.end);
        let coverage = (share(first) * (share(second) >> 1)) >> 15;
        Some(Self { lanes, coverage })
    }
}

/// How a draw's pixels meet its target's.
struct Finisher<S: Simd, const SRGB: bool> {
    simd: S,
    codec: Codec<S>,
    /// Whether the pixels that it is given are.
    weighted: bool,
    opaque: bool,
    replaces: bool,
    opacity: u32,
    thresholds: Option<Words<S>>,
}

impl<S: Simd, const SRGB: bool> Finisher<S, SRGB> {
    #[inline(always)]
    fn has_alpha(&self) -> bool {
        self.codec.filled == 0
    }

    /// Straight pixels as the codec's lanes.
    #[inline(always)]
    fn encode(&self, [red, green, blue, alpha]: Pixels<S>) -> Words<S> {
        let (simd, colors) = (self.simd, [red, green, blue]);
        match (self.codec.bytes, self.thresholds) {
            (1, _) => luma::<S, SRGB>(simd, colors),
            (2, None) => rgb565::<S, SRGB>(simd, colors),
            (_, thresholds) => {
                let rgb = rgb8::<S, SRGB>(simd, colors);
                if let Some(thresholds) = thresholds {
                    return dither_565::<S>(bytes(simd, rgb), thresholds);
                }
                rgb | ((alpha + (1 << 15)) << 8 & OPAQUE) | self.codec.filled
            }
        }
    }

    /// The pixels that take the place of the target's, from straight ones.
    #[inline(always)]
    fn written(&self, mut pixels: Pixels<S>) -> Pixels<S> {
        if self.opacity != WHOLE {
            pixels[3] = scale_alpha::<S>(pixels[3], splat(self.simd, self.opacity));
        }
        pixels
    }

    /// Weighted pixels, scaled by the opacity and the coverage.
    #[inline(always)]
    fn faded(&self, mut pixels: Pixels<S>, rim: Option<Rim<S>>) -> Pixels<S> {
        if self.opacity != WHOLE {
            pixels = fade::<S>(pixels, splat(self.simd, self.opacity));
        }
        match rim {
            Some(rim) => select::<S>(rim.lanes, fade::<S>(pixels, rim.coverage), pixels),
            None => pixels,
        }
    }

    /// The straight pixels that weighted ones and the target's make together, and which of the
    /// target's stay as they are.
    #[inline(always)]
    fn blend(
        &self,
        pixels: Pixels<S>,
        before: Words<S>,
        rim: Option<Rim<S>>,
    ) -> (Pixels<S>, Flags<S>) {
        let (simd, [red, green, blue, alpha]) = (self.simd, pixels);
        let mut through = match rim {
            Some(rim) if self.replaces && self.has_alpha() => {
                (splat(simd, WHOLE) - rim.coverage) * 255
            }
            _ => splat(simd, FULL_ALPHA) - alpha,
        };
        let stays = through.simd_eq(FULL_ALPHA) & (red | green | blue).simd_eq(0);
        if stays.all_true() || alpha.simd_eq(FULL_ALPHA).all_true() && rim.is_none() {
            return (pixels, stays);
        }
        let under = if self.codec.bytes == 2 {
            widen_565::<S>(before)
        } else {
            before
        };
        let is_opaque = (under | self.codec.filled).simd_ge(OPAQUE);
        if !is_opaque.all_true() {
            let under_alpha = under >> 24;
            let factor = under_alpha * 257 + (under_alpha >> 7);
            through = is_opaque.select(through, scale_alpha::<S>(through, factor));
        }
        let [red, green, blue] = composite::<S, SRGB>(simd, pixels, under, through);
        (
            unweigh(simd, [red, green, blue, (alpha + through).min(FULL_ALPHA)]),
            stays,
        )
    }

    /// What the target's pixels become, or `None` if they all stay.
    #[inline(always)]
    fn meet(
        &self,
        pixels: Pixels<S>,
        writes: bool,
        rim: Option<Rim<S>>,
        out: &[u8],
    ) -> Option<Words<S>> {
        let simd = self.simd;
        let mut straight = pixels;
        if writes && self.weighted {
            straight = unweigh(simd, pixels);
        }
        let (mut after, mut stays) = (self.written(straight), Flags::<S>::splat(simd, false));
        let mut before = splat(simd, 0);
        if !writes || rim.is_some() {
            let weighted = if self.replaces && !self.has_alpha() {
                [
                    straight[0],
                    straight[1],
                    straight[2],
                    splat(simd, FULL_ALPHA),
                ]
            } else if self.weighted || self.opaque {
                pixels
            } else {
                weigh::<S>(pixels)
            };
            before = self.codec.load(out);
            let blended = self.blend(self.faded(weighted, rim), before, rim);
            (after, stays) = match rim {
                Some(rim) if writes => (
                    select::<S>(rim.lanes, blended.0, after),
                    rim.lanes & blended.1,
                ),
                _ => blended,
            };
            if stays.all_true() {
                return None;
            }
        }
        Some(stays.select(before, self.encode(after)))
    }
}

#[inline(always)]
fn select<S: Simd>(flags: Flags<S>, set: Pixels<S>, clear: Pixels<S>) -> Pixels<S> {
    let [red, green, blue] = each(inlined!(|at: usize| flags.select(set[at], clear[at])));
    [red, green, blue, flags.select(set[3], clear[3])]
}

/// What a tint scales each colour by.
#[inline(always)]
fn tint_factors<S: Simd, const SRGB: bool>(simd: S, [red, green, blue]: [u8; 3]) -> Colors<S> {
    let lights = lights_of::<S, SRGB>(simd, splat(simd, u32::from_le_bytes([red, green, blue, 0])));
    each(inlined!(|at: usize| {
        let light = lights[at] << if SRGB { 8 } else { 16 };
        ((light * 257) >> 16) + (light >> 23)
    }))
}

/// Stores a batch of filtered pixels.
#[inline(never)]
pub(super) fn finish<S: Simd, const SRGB: bool>(
    simd: S,
    brush: &Brush<'_>,
    reads: &Reads,
    batch: &[Pixels<S>],
    rows: &[Row],
    target: &mut Target<'_>,
    outline: &Outline,
) {
    vectorized!(simd, {
        let mut finisher = Finisher::<S, SRGB> {
            simd,
            codec: Codec::new(simd, target, rows.len()),
            weighted: match reads.filter {
                Filter::Nearest if reads.is_single() => brush.weighing == Weighing::Premultiplied,
                _ => brush.weighing.mixes_weighted(),
            },
            opaque: brush.weighing == Weighing::Opaque,
            replaces: brush.blend == Blend::Replace,
            opacity: brush.opacity,
            thresholds: None,
        };
        let mut tint = None;
        if !is_white(brush.tint) {
            tint = Some(tint_factors::<S, SRGB>(simd, brush.tint));
        }
        let (alpha_shift, writes) = (if reads.is_single() { 0 } else { 8 }, writes(brush));
        let (mut batch, mixes_edges) = (batch.iter(), brush.mixes_edges());
        for Row { y, columns, solid } in rows.iter().cloned() {
            if brush.dither {
                let [a, b, c, d] = thresholds(columns.start, y).to_le_bytes();
                finisher.thresholds =
                    Some(repeating(simd, [a.into(), b.into(), c.into(), d.into()]));
            }
            let (mut x, mut rest) = (columns.start, target.pixels(y, columns.clone()));
            while x < columns.end
                && let Some(&[red, green, blue, alpha]) = batch.next()
            {
                let mut pixels = [red, green, blue, alpha >> alpha_shift];
                if let Some(factors) = tint {
                    pixels = scale_colors::<S>(pixels, factors);
                }
                let out = finisher.codec.next(&mut rest);
                let mut rim = Rim::new(simd, outline, y, &solid, x..columns.end);
                let mixed = if mixes_edges { rim.take() } else { None };
                x += lanes::<S>() as i32;
                let Some(mut after) = finisher.meet(pixels, writes, rim, out) else {
                    continue;
                };
                if let Some(rim) = mixed {
                    let mixed =
                        mix_565::<S, SRGB>(simd, after, finisher.codec.load(out), rim.coverage);
                    after = rim.lanes.select(mixed, after);
                }
                finisher.codec.store(after, out);
            }
        }
    });
}
