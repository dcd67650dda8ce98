//! The third stage: from each pixel's texels to its colour.
//!
//! Two texels of a row share a word, so that one multiply weighs and adds both. That multiply is
//! signed, so values of sixteen bits have [`MIDDLE`] taken off first.

use fearless_simd::prelude::*;

use super::batch::Taps;
use super::fetch::{Quads, Texels};
use super::formula::{Pixels, each, join_565, lights_of, split_565, weigh, weight_shift};
use crate::color::FULL_LIGHT;
use crate::draw::formula::{COARSE_BITS, FINE_BITS, FULL_ALPHA};
use crate::draw::general::filter::Weighing;
use crate::format::texel::OPAQUE;
use crate::sampler::Filter;
use crate::simd::room::Filling;
use crate::simd::{Parts, Words, inlined, lights, splat, vectorized};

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
    fn new(simd: S, texels: Texels<S>, fractions: [Words<S>; 2]) -> Self {
        let ([a, b, c, d], [x, down]) = (texels, fractions);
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
pub(super) fn linear_bytes<S: Simd>(
    simd: S,
    texels: Texels<S>,
    fractions: [Words<S>; 2],
) -> Words<S> {
    /// Scaling by 255 and rounding that to a byte comes to this.
    const COLOR_ROUNDING: u32 = (127 << 16) / 255;
    let reads = Bilinear::new(simd, texels, fractions);
    let [red, green, blue] = each(inlined!(|at: usize| reads.channel(at, COLOR_ROUNDING)));
    let even = red.high_halves(blue);
    even | green.high_halves(reads.channel(3, 1 << 15)) << 8
}

/// Coarse reads, laid over RGB565 values by `share` out of 256.
#[inline(always)]
pub(super) fn coarse<S: Simd>(
    simd: S,
    [a, b, c, d]: Texels<S>,
    [x, y]: [Words<S>; 2],
    under: Words<S>,
    share: u32,
) -> Words<S> {
    const DROPPED: u32 = FINE_BITS - COARSE_BITS;
    let texels = [a & 0xf8_fcf8, b & 0xf8_fcf8, c & 0xf8_fcf8, d & 0xf8_fcf8];
    let reads = Bilinear::new(
        simd,
        texels,
        [x >> DROPPED << DROPPED, y >> DROPPED << DROPPED],
    );
    let under = split_565::<S>(under);
    join_565::<S>(each(inlined!(|at: usize| {
        // Fields with ten bits of fraction.
        let read = reads.channel(at, 0) >> [9, 8, 9][at];
        match share {
            256 => (read + (1 << 9)) >> 10,
            _ => (read * share + under[at] * ((256 - share) << 10) + (1 << 17)) >> 18,
        }
    })))
}

#[inline(always)]
fn linear<S: Simd>(
    simd: S,
    texels: Texels<S>,
    fractions: [Words<S>; 2],
    weighing: Weighing,
) -> Pixels<S> {
    let reads = Bilinear::new(simd, texels, fractions);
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
fn srgb<S: Simd>(
    simd: S,
    texels: Texels<S>,
    fractions: [Words<S>; 2],
    weighing: Weighing,
) -> Pixels<S> {
    let ([a, b, c, d], [x, y]) = (texels, fractions);
    let both = x.dot_halves(y);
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
    let [upper_red, upper_green] = lights::decode::<S, true>(simd, a.low_halves(b));
    let [lower_red, lower_green] = lights::decode::<S, true>(simd, c.low_halves(d));
    let blues = (a.high_halves(b) & 0x00ff_00ff) | (c.high_halves(d) << 8 & 0xff00_ff00);
    let [upper_blue, lower_blue] = lights::decode::<S, true>(simd, blues);
    let full = splat(simd, FULL_ALPHA);
    [
        color(upper_red, lower_red),
        color(upper_green, lower_green),
        color(upper_blue, lower_blue),
        match weighing {
            Weighing::Opaque => full,
            Weighing::Coverage => total.simd_ge(FULL_LIGHT - 3).select(full, total << 8),
            _ => Bilinear::new(simd, texels, fractions).channel(3, 0),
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

/// Filters each vector into `pixels`. If there are taps, it adds that tap's share to them, and
/// their alpha has eight more bits.
#[inline(never)]
pub(super) fn filter<S: Simd, const SRGB: bool>(
    simd: S,
    weighing: Weighing,
    filter: Filter,
    quads: &Quads<'_, S>,
    tap: u32,
    taps: &[Taps<S>],
    pixels: &mut Filling<'_, Pixels<S>>,
) {
    vectorized!(simd, {
        let mut sums = core::mem::take(pixels);
        let by_alpha = weighing == Weighing::Coverage;
        for (index, (&texels, address)) in quads.texels.iter().zip(&*quads.addresses).enumerate() {
            let [a, b, c, d] = texels;
            let mut read = match filter {
                Filter::Nearest => nearest::<S, SRGB>(simd, a, weighing),
                _ if by_alpha && (a | b | c | d).simd_lt(1 << 24).all_true() => [splat(simd, 0); 4],
                _ if SRGB => srgb(simd, texels, address.fractions, weighing),
                _ => linear(simd, texels, address.fractions, weighing),
            };
            if let Some(&[.., count, each_tap]) = taps.get(index) {
                if by_alpha && filter == Filter::Nearest {
                    read = weigh::<S>(read);
                }
                let before = each_tap * tap;
                let weight = ((before + each_tap) >> 12) - (before >> 12);
                let weight = count.simd_gt(tap).select(weight, splat(simd, 0));
                let [red, green, blue] = each(inlined!(|at: usize| (read[at] >> 12) * weight));
                read = [red, green, blue, (read[3] >> 4) * weight];
            }
            if let Some(sum) = sums.so_far().get_mut(index) {
                *sum = [
                    sum[0] + read[0],
                    sum[1] + read[1],
                    sum[2] + read[2],
                    sum[3] + read[3],
                ];
            } else {
                sums.push(read);
            }
        }
        *pixels = sums;
    });
}
