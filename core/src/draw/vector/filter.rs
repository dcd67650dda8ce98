//! The formulas of [`pixel::filter`](crate::draw::pixel::filter), for a vector of pixels.
//!
//! Two texels of a row share a word, so that one multiply weighs and adds both. That multiply is
//! signed, so values of sixteen bits have [`MIDDLE`] taken off first.

use fearless_simd::prelude::*;

use super::fetch::Quads;
use super::passes::Pixels;
use super::places::Places;
use crate::draw::pixel::filter::{COARSE_BITS, FINE_BITS};
use crate::draw::pixel::types::{FULL_ALPHA, Weighting};
use crate::rolled::each;
use crate::simd::{Parts, Words, lights, splat};

/// 2^15 in each half.
const MIDDLE: u32 = 0x8000_8000;

/// A value for each corner of a quad: the upper row's as halves, then the lower row's.
type Corners<S> = [Words<S>; 2];

#[inline(always)]
fn dot<S: Simd>(values: Corners<S>, weights: Corners<S>) -> Words<S> {
    values[0].dot_halves(weights[0]) + values[1].dot_halves(weights[1])
}

/// The same for values of sixteen bits, and weights that sum to 2^14.
#[inline(always)]
fn wide_dot<S: Simd>([upper, lower]: Corners<S>, weights: Corners<S>) -> Words<S> {
    dot::<S>([upper ^ MIDDLE, lower ^ MIDDLE], weights) + (1 << 29)
}

/// Each channel's bytes.
#[inline(always)]
fn channels<S: Simd>([a, b, c, d]: Quads<S>) -> [Corners<S>; 4] {
    let low = [
        a.low_halves(b).even_and_odd(),
        c.low_halves(d).even_and_odd(),
    ];
    let high = [
        a.high_halves(b).even_and_odd(),
        c.high_halves(d).even_and_odd(),
    ];
    each!(channel in [0, 1, 2, 3] => {
        let [upper, lower] = if channel < 2 { low } else { high };
        [upper[channel % 2], lower[channel % 2]]
    })
}

#[inline(always)]
fn fractions<S: Simd>(places: Words<S>, bits: u32) -> Words<S> {
    ((places & 0xffff) + 1) >> (16 - bits)
}

/// The weights of the left and the right column as halves, out of `2^bits`.
#[inline(always)]
fn across<S: Simd>([u, _]: Places<S>, bits: u32) -> Words<S> {
    let x = fractions::<S>(u, bits);
    (x << 16) - x + (1 << bits)
}

/// That of the lower row, in both halves.
#[inline(always)]
fn below<S: Simd>([_, v]: Places<S>, bits: u32) -> Words<S> {
    let y = fractions::<S>(v, bits);
    y | y << 16
}

/// Bilinear weights, which sum to `2^(2 * bits)`.
#[inline(always)]
fn weights<S: Simd>(places: Places<S>, bits: u32) -> Corners<S> {
    let across = across::<S>(places, bits);
    let lower = across.times_halves(below::<S>(places, bits));
    [(across << bits) - lower, lower]
}

/// The top half of each weight times its alpha and a factor.
#[inline(always)]
fn weighted<S: Simd>(weights: Corners<S>, alphas: Corners<S>, factor: u32) -> Corners<S> {
    each!(row in [0, 1] => {
        let left = weights[row].dot_halves(alphas[row] & 0xffff);
        let right = weights[row].dot_halves(alphas[row] & 0xffff_0000);
        (left * factor).high_halves(right * factor)
    })
}

/// A bilinear read in `Linear`, of each channel by itself.
#[inline(always)]
pub(super) fn linear<S: Simd>(
    simd: S,
    quads: Quads<S>,
    places: Places<S>,
    weighting: Weighting,
) -> Pixels<S> {
    let (across, below) = (
        across::<S>(places, FINE_BITS),
        below::<S>(places, FINE_BITS),
    );
    let above = splat(simd, 0x1_0001 << FINE_BITS) - below;
    // Each column is mixed first, two channels to a multiply.
    let [left, right] = each!(column in [0, 1] => {
        let (upper, lower) = (quads[column].even_and_odd(), quads[column + 2].even_and_odd());
        each!(pair in [0, 1] => upper[pair].times_halves(above) + lower[pair].times_halves(below))
    });
    let for_color = (across << 8) - across;
    [
        left[0].low_halves(right[0]).dot_halves(for_color),
        left[1].low_halves(right[1]).dot_halves(for_color),
        left[0].high_halves(right[0]).dot_halves(for_color),
        match weighting {
            Weighting::Opaque => splat(simd, FULL_ALPHA),
            _ => left[1].high_halves(right[1]).dot_halves(across) << 8,
        },
    ]
}

/// The same, with each texel's colour weighted by its alpha.
#[inline(always)]
pub(super) fn linear_by_alpha<S: Simd>(quads: Quads<S>, places: Places<S>) -> Pixels<S> {
    let (channels, weights) = (channels::<S>(quads), weights::<S>(places, FINE_BITS));
    let [red, green, blue] = each!(channel in [0, 1, 2] => {
        wide_dot::<S>(each!(row in [0, 1] => channels[channel][row].times_halves(channels[3][row])), weights)
    });
    [red, green, blue, dot::<S>(channels[3], weights) << 8]
}

/// A bilinear read in `Srgb`.
#[inline(always)]
pub(super) fn srgb<S: Simd>(
    simd: S,
    [a, b, c, d]: Quads<S>,
    places: Places<S>,
    weighting: Weighting,
) -> Pixels<S> {
    let weights = weights::<S>(places, FINE_BITS);
    let [upper_blue, upper_alpha] = a.high_halves(b).even_and_odd();
    let [lower_blue, lower_alpha] = c.high_halves(d).even_and_odd();
    let alphas = [upper_alpha, lower_alpha];
    let alpha = match weighting {
        Weighting::Opaque => splat(simd, FULL_ALPHA),
        _ => dot::<S>(alphas, weights) << 8,
    };
    if weighting == Weighting::ByAlpha && alpha.simd_eq(0).all_true() {
        return [alpha; 4];
    }
    let [upper_red, upper_green] = lights::decode::<S, true>(simd, a.low_halves(b));
    let [lower_red, lower_green] = lights::decode::<S, true>(simd, c.low_halves(d));
    let blues = lights::decode::<S, true>(simd, upper_blue | lower_blue << 8);
    let lights = [[upper_red, lower_red], [upper_green, lower_green], blues];
    let is_opaque = alpha.simd_eq(FULL_ALPHA);
    let [red, green, blue] = if weighting != Weighting::ByAlpha || is_opaque.all_true() {
        each!(channel in [0, 1, 2] => wide_dot::<S>(lights[channel], weights))
    } else {
        let weighted = weighted::<S>(weights, alphas, 1028);
        let weights =
            each!(row in [0, 1] => is_opaque.select(weights[row], weighted[row]) ^ MIDDLE);
        // weight · light is what the signed multiply gives, plus 2^15 · (signed light + weight).
        let minus_middle = [splat(simd, MIDDLE); 2];
        let of_weights = dot::<S>(weights, minus_middle);
        each!(channel in [0, 1, 2] => {
            let lights = each!(row in [0, 1] => lights[channel][row] ^ MIDDLE);
            let sum = dot::<S>(lights, weights) - dot::<S>(lights, minus_middle) - of_weights;
            is_opaque.select(sum, sum >> 2)
        })
    };
    [red, green, blue, alpha]
}

/// A bilinear read of white texels by their alpha, in either space.
#[inline(always)]
pub(super) fn mask<S: Simd>(quads: Quads<S>, places: Places<S>) -> Pixels<S> {
    let total = dot::<S>(channels::<S>(quads)[3], weights::<S>(places, FINE_BITS));
    let color = (total << 8) - total;
    [color, color, color, total << 8]
}

/// A coarse bilinear read, of texels that were widened from RGB565.
#[inline(always)]
pub(super) fn coarse<S: Simd>(
    simd: S,
    quads: Quads<S>,
    places: Places<S>,
    weighting: Weighting,
) -> Pixels<S> {
    let weights = weights::<S>(places, COARSE_BITS);
    let channels = channels::<S>(each!(corner in [0, 1, 2, 3] => quads[corner] & 0xfff8_fcf8));
    let (mut alpha, mut weights_by_alpha) =
        (splat(simd, FULL_ALPHA), [weights[0] << 4, weights[1] << 4]);
    if weighting == Weighting::ByAlpha {
        alpha = dot::<S>(channels[3], weights) << 12;
        let (is_opaque, weighted) = (
            alpha.simd_eq(FULL_ALPHA),
            weighted::<S>(weights, channels[3], 4112),
        );
        weights_by_alpha =
            each!(row in [0, 1] => is_opaque.select(weights_by_alpha[row], weighted[row]));
    }
    // Each field is still at the top of its byte.
    let [red, green, blue] = each!(channel in [0, 1, 2] => dot::<S>(channels[channel], weights_by_alpha) << [7, 8, 7][channel]);
    [red, green, blue, alpha]
}

/// One texel, with the bits of a bilinear read at its centre.
#[inline(always)]
pub(super) fn nearest<S: Simd, const SRGB: bool>(
    simd: S,
    texels: Words<S>,
    weighting: Weighting,
    is_mask: bool,
) -> Pixels<S> {
    let full = splat(simd, 255);
    let alpha = if weighting == Weighting::Opaque {
        full
    } else {
        texels >> 24
    };
    let by = if weighting == Weighting::ByAlpha {
        alpha
    } else {
        full
    };
    let [red, green, blue] = if SRGB && !is_mask {
        let weight = by.simd_eq(255).select(splat(simd, 1 << 16), by << 8 | by);
        let lights = lights::of_colors::<S, true>(simd, texels);
        each!(channel in [0, 1, 2] => (lights[channel] * weight) >> 2)
    } else {
        let bytes = lights::of_colors::<S, false>(simd, texels);
        each!(channel in [0, 1, 2] => bytes[channel].times_halves(by) << 14)
    };
    [red, green, blue, alpha << 22]
}
