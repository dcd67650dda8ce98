//! The last stage: tint, opacity, coverage and blending, and writing the target.

use core::ops::Range;

use fearless_simd::prelude::*;

use super::fetch::Quads;
use super::filter::linear_bytes;
use super::formula::{
    Colors, Pixels, bytes, composite, dither_565, each, fade, lights_of, luma, mix_565, narrow_565,
    rgb8, rgb565, scale_alpha, scale_colors, unweigh, weigh, widen_565,
};
use super::pixels::Codec;
use crate::draw::brush::{Brush, is_white};
use crate::draw::formula::{FULL_ALPHA, WHOLE};
use crate::draw::general::filter::Weighing;
use crate::draw::general::store::thresholds;
use crate::draw::outline::Outline;
use crate::draw::paint::Blend;
use crate::draw::painter::Painter;
use crate::draw::reads::Reads;
use crate::format::texel::OPAQUE;
use crate::sampler::Filter;
use crate::simd::{Flags, Words, apart, counting, inlined, lanes, repeating, splat};

/// Whether solid pixels take the place of the target's.
#[inline(always)]
fn writes(brush: &Brush<'_>) -> bool {
    brush.blend == Blend::Replace || (brush.weighing == Weighing::Opaque && brush.opacity == WHOLE)
}

/// Whether lone reads go to the target as bytes, with no need of their light.
#[inline(always)]
pub(super) fn is_plain_write(
    painter: &Painter<'_, '_>,
    filter: Filter,
    columns: &Range<i32>,
) -> bool {
    let (brush, bytes) = (
        painter.reader.brush,
        painter.reader.brush.target.pixel_bytes(),
    );
    let needs_no_light = match filter {
        Filter::Nearest => brush.weighing != Weighing::Premultiplied && bytes > 1,
        Filter::Linear => !brush.weighing.mixes_weighted() && brush.srgb.is_none() && bytes > 2,
    };
    needs_no_light
        && writes(brush)
        && (brush.opacity == WHOLE && is_white(brush.tint) && !brush.dither)
        && (painter.solid.start <= columns.start && columns.end <= painter.solid.end)
}

/// Filters and stores a batch that [is plain](is_plain_write).
#[inline(always)]
pub(super) fn write_plainly<S: Simd>(
    simd: S,
    painter: &mut Painter<'_, '_>,
    filter: Filter,
    quads: &[Quads<S>],
    columns: Range<i32>,
) {
    let (brush, out) = (
        painter.reader.brush,
        painter.target.pixels(painter.y, columns),
    );
    apart(
        simd,
        #[inline(always)]
        move || {
            let (codec, mut out) = (Codec::new(simd, brush.target), out);
            let filled = if brush.weighing == Weighing::Opaque {
                OPAQUE
            } else {
                codec.filled
            };
            for quads in quads {
                let rgba = quads.texels[0];
                let words = match filter {
                    Filter::Linear => linear_bytes(simd, quads) | filled,
                    Filter::Nearest if codec.bytes > 2 => rgba | filled,
                    Filter::Nearest => narrow_565(simd, bytes(simd, rgba)),
                };
                codec.store(words, codec.next(&mut out));
            }
        },
    );
}

/// The pixels of a vector that lie on a soft edge.
#[derive(Clone, Copy)]
struct Rim<S: Simd> {
    lanes: Flags<S>,
    /// Out of `WHOLE`.
    coverage: Words<S>,
}

impl<S: Simd> Rim<S> {
    #[inline(always)]
    fn new(simd: S, outline: &Outline, y: i32, solid: &Range<i32>, columns: Range<i32>) -> Self {
        let start = solid.start.max(columns.start).min(columns.end);
        let end = solid.end.min(columns.end).max(start);
        let mut coverage = splat(simd, WHOLE);
        for edge in [columns.start..start, end..columns.end] {
            if !edge.is_empty() {
                let mut coverages = outline.coverages(edge.start, y);
                for x in edge {
                    let lane = counting(simd).simd_eq((x - columns.start) as u32);
                    coverage = lane.select(splat(simd, coverages.next()), coverage);
                }
            }
        }
        let from_start = counting(simd) - (start - columns.start) as u32;
        Self {
            lanes: from_start.simd_ge((end - start) as u32),
            coverage,
        }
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
#[inline(always)]
pub(super) fn finish<S: Simd>(
    simd: S,
    painter: &mut Painter<'_, '_>,
    reads: &Reads,
    pixels: &[Pixels<S>],
    columns: Range<i32>,
) {
    match painter.reader.brush.srgb {
        Some(_) => finish_in::<S, true>(simd, painter, reads, pixels, columns),
        None => finish_in::<S, false>(simd, painter, reads, pixels, columns),
    }
}

#[inline(always)]
fn finish_in<S: Simd, const SRGB: bool>(
    simd: S,
    painter: &mut Painter<'_, '_>,
    reads: &Reads,
    batch: &[Pixels<S>],
    columns: Range<i32>,
) {
    apart(
        simd,
        #[inline(always)]
        move || {
            let (brush, y, solid) = (painter.reader.brush, painter.y, painter.solid.clone());
            let mut dither = None;
            if brush.dither {
                let [a, b, c, d] = thresholds(columns.start, y).to_le_bytes();
                dither = Some(repeating(simd, [a.into(), b.into(), c.into(), d.into()]));
            }
            let finisher = Finisher::<S, SRGB> {
                simd,
                codec: Codec::new(simd, brush.target),
                weighted: match reads.filter {
                    Filter::Nearest if reads.is_single() => {
                        brush.weighing == Weighing::Premultiplied
                    }
                    _ => brush.weighing.mixes_weighted(),
                },
                opaque: brush.weighing == Weighing::Opaque,
                replaces: brush.blend == Blend::Replace,
                opacity: brush.opacity,
                thresholds: dither,
            };
            let mut tint = None;
            if !is_white(brush.tint) {
                tint = Some(tint_factors::<S, SRGB>(simd, brush.tint));
            }
            let (alpha_shift, writes) = (if reads.is_single() { 0 } else { 8 }, writes(brush));
            let (mut x, mut rest) = (columns.start, painter.target.pixels(y, columns.clone()));
            for &[red, green, blue, alpha] in batch {
                let mut pixels = [red, green, blue, alpha >> alpha_shift];
                if let Some(factors) = tint {
                    pixels = scale_colors::<S>(pixels, factors);
                }
                let (out, end) = (
                    finisher.codec.next(&mut rest),
                    columns.end.min(x + lanes::<S>() as i32),
                );
                let (mut rim, mut mixed) = (None, None);
                if x < solid.start || end > solid.end {
                    rim = Some(Rim::new(simd, painter.outline, y, &solid, x..end));
                    if brush.mixes_edges() {
                        mixed = rim.take();
                    }
                }
                x = end;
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
        },
    );
}
