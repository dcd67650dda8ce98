//! The second stage: from each pixel's texels to its colour.
//!
//! Two texels of a row share a word, so that one multiply weighs and adds both. That multiply is
//! signed, so values of sixteen bits have [`MIDDLE`] taken off first.

use fearless_simd::prelude::*;

use super::Batch;
use super::fetch::Quads;
use super::formula::{Pixels, each, lights_of, weigh, weight_shift};
use crate::color::FULL_LIGHT;
use crate::draw::brush::Brush;
use crate::draw::formula::FULL_ALPHA;
use crate::draw::general::filter::Weighing;
use crate::format::texel::OPAQUE;
use crate::sampler::Filter;
use crate::simd::{Parts, Words, apart, inlined, lights, splat};

/// 2^15 in each half.
const MIDDLE: u32 = 0x8000_8000;

/// Each channel's left and right byte, as halves.
#[inline(always)]
fn channel_pairs<S: Simd>(left: Words<S>, right: Words<S>) -> [Words<S>; 4] {
    let [red, green] = left.low_halves(right).even_and_odd();
    let [blue, alpha] = left.high_halves(right).even_and_odd();
    [red, green, blue, alpha]
}

/// A vector of bilinear reads.
struct Bilinear<S: Simd> {
    simd: S,
    upper: [Words<S>; 4],
    lower: [Words<S>; 4],
    /// The left and the right texel's weights out of 256, as halves.
    across: Words<S>,
    down: Words<S>,
}

impl<S: Simd> Bilinear<S> {
    #[inline(always)]
    fn new(simd: S, quads: &Quads<S>) -> Self {
        let ([a, b, c, d], [x, down]) = (quads.texels, quads.fractions);
        Self {
            simd,
            upper: channel_pairs::<S>(a, b),
            lower: channel_pairs::<S>(c, d),
            across: (x << 16) - x + 256,
            down,
        }
    }

    /// A channel's bytes, by weights that sum to 2^16, plus `rounding`.
    #[inline(always)]
    fn channel(&self, at: usize, rounding: u32) -> Words<S> {
        let below = self.down | self.down << 16;
        let above = splat(self.simd, 0x0100_0100) - below;
        let columns = self.upper[at].times_halves(above) + self.lower[at].times_halves(below);
        (columns ^ MIDDLE).dot_halves(self.across) + ((1 << 23) + rounding)
    }

    /// The same, with each byte times its alpha.
    #[inline(always)]
    fn channel_by_alpha(&self, at: usize) -> Words<S> {
        let row = inlined!(|row: &[Words<S>; 4]| {
            (row[at].times_halves(row[3]) ^ MIDDLE).dot_halves(self.across)
        });
        let (upper, lower) = (row(&self.upper), row(&self.lower));
        (upper << 8) + (lower - upper) * self.down + (1 << 31)
    }
}

/// `Linear` reads of each channel by itself, rounded to RGBA8.
#[inline(always)]
pub(super) fn linear_bytes<S: Simd>(simd: S, quads: &Quads<S>) -> Words<S> {
    /// Scaling by 255 and rounding that to a byte comes to this.
    const COLOR_ROUNDING: u32 = (127 << 16) / 255;
    let reads = Bilinear::new(simd, quads);
    let [red, green, blue] = each(inlined!(|at: usize| reads.channel(at, COLOR_ROUNDING)));
    let even = red.high_halves(blue);
    even | green.high_halves(reads.channel(3, 1 << 15)) << 8
}

#[inline(always)]
fn linear<S: Simd>(simd: S, quads: &Quads<S>, weighing: Weighing) -> Pixels<S> {
    let reads = Bilinear::new(simd, quads);
    let [red, green, blue] = match weighing {
        Weighing::Coverage => each(inlined!(|at: usize| reads.channel_by_alpha(at))),
        _ => each(inlined!(|at: usize| reads.channel(at, 0) * 255)),
    };
    match weighing {
        Weighing::Opaque => [red, green, blue, splat(simd, FULL_ALPHA)],
        _ => [red, green, blue, reads.channel(3, 0)],
    }
}

#[inline(always)]
fn srgb<S: Simd>(simd: S, quads: &Quads<S>, weighing: Weighing) -> Pixels<S> {
    let ([a, b, c, d], [x, y]) = (quads.texels, quads.fractions);
    let both = x.times_halves(y);
    let (right, below) = ((x << 8) - both, (y << 8) - both);
    let first = splat(simd, 1 << 16) - (x << 8) - below;
    let weights = match weighing {
        Weighing::Coverage => [
            first * (a >> 24),
            right * (b >> 24),
            below * (c >> 24),
            both * (d >> 24),
        ],
        _ => [first * 255, right * 255, below * 255, both * 255],
    };
    let weights = [
        weights[0] >> 8,
        weights[1] >> 8,
        weights[2] >> 8,
        weights[3] >> 8,
    ];
    let total = weights[0] + weights[1] + weights[2] + weights[3];
    let (upper_weights, lower_weights) = (
        (weights[0] | weights[1] << 16) ^ MIDDLE,
        (weights[2] | weights[3] << 16) ^ MIDDLE,
    );
    // weight · light is what the signed multiply gives, plus 2^15 · (signed light + weight).
    let color = inlined!(|upper: Words<S>, lower: Words<S>| {
        let (upper, lower, middle) = (upper ^ MIDDLE, lower ^ MIDDLE, splat(simd, MIDDLE));
        (total << 15) + upper.dot_halves(upper_weights) + lower.dot_halves(lower_weights)
            - upper.dot_halves(middle)
            - lower.dot_halves(middle)
    });
    let [upper_red, upper_green] = lights::decode(simd, a.low_halves(b));
    let [lower_red, lower_green] = lights::decode(simd, c.low_halves(d));
    let blues = (a.high_halves(b) & 0x00ff_00ff) | (c.high_halves(d) << 8 & 0xff00_ff00);
    let [upper_blue, lower_blue] = lights::decode(simd, blues);
    let full = splat(simd, FULL_ALPHA);
    [
        color(upper_red, lower_red),
        color(upper_green, lower_green),
        color(upper_blue, lower_blue),
        match weighing {
            Weighing::Opaque => full,
            Weighing::Coverage => total.simd_ge(FULL_LIGHT - 3).select(full, total << 8),
            _ => Bilinear::new(simd, quads).channel(3, 0),
        },
    ]
}

#[inline(always)]
fn nearest<S: Simd, const SRGB: bool>(simd: S, texels: Words<S>, weighing: Weighing) -> Pixels<S> {
    let lights = lights_of::<S, SRGB>(simd, texels);
    let [red, green, blue] = each(inlined!(
        |at: usize| lights[at] * (FULL_ALPHA >> weight_shift(SRGB))
    ));
    let forced = if weighing == Weighing::Opaque {
        OPAQUE
    } else {
        0
    };
    [red, green, blue, (texels | forced) >> 24 << 16]
}

/// Filters each vector. With a weight out of 2^12, it adds that much of them to `pixels`, whose
/// alpha then has eight more bits.
#[inline(always)]
pub(super) fn filter<S: Simd>(
    simd: S,
    brush: &Brush<'_>,
    filter: Filter,
    quads: &[Quads<S>],
    weight: Option<u32>,
    pixels: &mut Batch<Pixels<S>>,
) {
    match brush.srgb {
        Some(_) => filter_in::<S, true>(simd, brush.weighing, filter, quads, weight, pixels),
        None => filter_in::<S, false>(simd, brush.weighing, filter, quads, weight, pixels),
    }
}

#[inline(always)]
fn filter_in<S: Simd, const SRGB: bool>(
    simd: S,
    weighing: Weighing,
    filter: Filter,
    quads: &[Quads<S>],
    weight: Option<u32>,
    pixels: &mut Batch<Pixels<S>>,
) {
    apart(
        simd,
        #[inline(always)]
        move || {
            for (index, quads) in quads.iter().enumerate() {
                let [a, b, c, d] = quads.texels;
                let mut read = match filter {
                    Filter::Nearest if weight.is_some() && weighing == Weighing::Coverage => {
                        weigh::<S>(nearest::<S, SRGB>(simd, a, weighing))
                    }
                    Filter::Nearest => nearest::<S, SRGB>(simd, a, weighing),
                    _ if weighing == Weighing::Coverage
                        && (a | b | c | d).simd_lt(1 << 24).all_true() =>
                    {
                        [splat(simd, 0); 4]
                    }
                    _ if SRGB => srgb(simd, quads, weighing),
                    _ => linear(simd, quads, weighing),
                };
                if let Some(weight) = weight {
                    let [red, green, blue] = each(inlined!(|at: usize| (read[at] >> 12) * weight));
                    read = [red, green, blue, (read[3] >> 4) * weight];
                }
                if let Some(sum) = pixels.get_mut(index) {
                    *sum = [
                        sum[0] + read[0],
                        sum[1] + read[1],
                        sum[2] + read[2],
                        sum[3] + read[3],
                    ];
                } else {
                    let _ = pixels.push(read);
                }
            }
        },
    );
}
