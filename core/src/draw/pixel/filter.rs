//! From texels to a premultiplied pixel. Assembly repeats these formulas bit for bit.
//!
//! A texel whose weight is zero changes nothing, not even by rounding. So a pixel does not depend
//! on which of the quads that hold its place was read.

use super::space::{Linear, Space};
use super::types::{FULL_ALPHA, Pixel, Place, Weighting};
use crate::format::texel::narrow_565;
use crate::rolled::each;

/// The bits of a bilinear read's fractions. Two weights then fit a 32-bit register.
pub(crate) const FINE_BITS: u32 = 7;
/// The same for the coarse formula, whose sums fit half a register.
pub(crate) const COARSE_BITS: u32 = 5;

/// A texel, which is decoded only as far as a formula needs.
pub(crate) trait Texel: Copy {
    /// Whether alpha can be less than 255.
    const HAS_ALPHA: bool;
    /// Whether the colour is always white.
    const IS_MASK: bool = false;

    fn alpha(self) -> u32;

    /// As [`Space::light`], for red, green or blue.
    fn light(self, space: impl Space, channel: usize) -> u32;

    /// Zero only if the colour is black.
    fn color_bits(self) -> u32;

    /// The RGB565 value nearest to its colour.
    #[inline(always)]
    fn narrowed(self) -> u16 {
        narrow_565(each!(channel in [0, 1, 2] => self.light(Linear, channel))) as u16
    }
}

/// How far a place is towards the next column and the next row, from 0 to `2^bits`. The last place
/// before a texel counts as that texel, so that a clamped read needs none past the edge.
#[inline(always)]
pub(crate) fn fractions(place: Place, bits: u32) -> [u32; 2] {
    each!(axis in [0, 1] => ((place[axis] as u32 & 0xffff) + 1) >> (16 - bits))
}

/// The weights of four texels, row by row, which sum to `scale · 2^(2 * bits)`.
#[inline(always)]
fn weights([x, y]: [u32; 2], bits: u32, scale: u32) -> [u32; 4] {
    let lower = y * scale;
    let upper = (scale << bits) - lower;
    let (upper_right, lower_right) = (upper * x, lower * x);
    [
        (upper << bits) - upper_right,
        upper_right,
        (lower << bits) - lower_right,
        lower_right,
    ]
}

/// The sum of four weights, each times its value. A closure would be left as a call when optimising
/// for size.
macro_rules! dot {
    ($weights:expr, |$texel:ident| $value:expr) => {{
        let [a, b, c, d] = each!($texel in [0, 1, 2, 3] => $weights[$texel] * $value);
        a + b + c + d
    }};
}

/// What the alphas of a quad leave to do.
enum Alphas {
    Clear,
    Opaque,
    Mixed([u32; 4]),
}

#[inline(always)]
fn alphas<T: Texel>(quad: &[T; 4], weighting: &Weighting) -> Alphas {
    if !T::HAS_ALPHA {
        return Alphas::Opaque;
    }
    let [a, b, c, d] = each!(texel in [0, 1, 2, 3] => quad[texel].alpha());
    if a & b & c & d == 255 {
        return Alphas::Opaque;
    }
    // Premultiplied colour with no alpha still adds light.
    let is_black = || {
        quad[0].color_bits() | quad[1].color_bits() | quad[2].color_bits() | quad[3].color_bits()
            == 0
    };
    match weighting {
        Weighting::ByAlpha if a | b | c | d == 0 => Alphas::Clear,
        Weighting::Independent if a | b | c | d == 0 && is_black() => Alphas::Clear,
        Weighting::Opaque => Alphas::Opaque,
        _ => Alphas::Mixed([a, b, c, d]),
    }
}

/// A bilinear read.
#[inline(always)]
pub(crate) fn bilinear<T: Texel>(
    space: impl Space,
    quad: &[T; 4],
    place: Place,
    weighting: &Weighting,
) -> Pixel {
    let (fractions, is_srgb) = (fractions(place, FINE_BITS), space.tables().is_some());
    // A `Linear` byte is 255 times smaller than a light, so its weights make up for that.
    let scale = if is_srgb { 1 } else { 255 };
    let (weights, alpha, shift) = match alphas(quad, weighting) {
        Alphas::Clear => return [0; 4],
        Alphas::Opaque => (weights(fractions, FINE_BITS, scale), FULL_ALPHA, 0),
        Alphas::Mixed(alphas) => {
            let shares = weights(fractions, FINE_BITS, 1);
            let weighted = each!(texel in [0, 1, 2, 3] => shares[texel] * alphas[texel]);
            let total = dot!(weighted, |texel| 1);
            if *weighting == Weighting::Independent {
                (weights(fractions, FINE_BITS, scale), total << 8, 0)
            } else if T::IS_MASK {
                return [total * 255, total * 255, total * 255, total << 8];
            } else if !is_srgb || total << 8 == FULL_ALPHA {
                (if is_srgb { shares } else { weighted }, total << 8, 0)
            } else {
                // A weight and a light have 16 bits each.
                let narrowed = each!(texel in [0, 1, 2, 3] => (weighted[texel] * 1028) >> 16);
                (narrowed, total << 8, 2)
            }
        }
    };
    let [red, green, blue] = each!(channel in [0, 1, 2] => dot!(weights, |texel| quad[texel].light(space, channel)) >> shift);
    [red, green, blue, alpha]
}

/// One texel, with the bits of a bilinear read at its centre.
#[inline(always)]
pub(crate) fn nearest<T: Texel>(space: impl Space, texel: T, weighting: Weighting) -> Pixel {
    let alpha = if weighting == Weighting::Opaque {
        255
    } else {
        texel.alpha()
    };
    let by = if weighting == Weighting::ByAlpha {
        alpha
    } else {
        255
    };
    if T::IS_MASK {
        return [
            (by * 255) << 14,
            (by * 255) << 14,
            (by * 255) << 14,
            alpha << 22,
        ];
    }
    let weight = match space.tables() {
        Some(_) => by * 257 + u32::from(by == 255),
        None => by << 16,
    };
    let [red, green, blue] =
        each!(channel in [0, 1, 2] => (texel.light(space, channel) * weight) >> 2);
    [red, green, blue, alpha << 22]
}

/// A texel of RGB565, with its alpha if `ALPHA`.
#[derive(Clone, Copy)]
pub(crate) struct Fields<const ALPHA: bool> {
    pub value: u16,
    pub alpha: u8,
}

impl<const ALPHA: bool> Texel for Fields<ALPHA> {
    const HAS_ALPHA: bool = ALPHA;

    #[inline(always)]
    fn alpha(self) -> u32 {
        self.alpha.into()
    }

    #[inline(always)]
    fn light(self, space: impl Space, channel: usize) -> u32 {
        space.field_light(self.value, channel)
    }

    #[inline(always)]
    fn color_bits(self) -> u32 {
        self.value.into()
    }

    #[inline(always)]
    fn narrowed(self) -> u16 {
        self.value
    }
}

/// The lowest bit and the mask of red, green and blue in RGB565.
const FIELDS: [(u32, u32); 3] = [(11, 31), (5, 63), (0, 31)];

/// The coarse bilinear sums of opaque texels, with ten bits of fraction.
#[inline(always)]
pub(crate) fn coarse_sums<const ALPHA: bool>(quad: &[Fields<ALPHA>; 4], place: Place) -> [u32; 3] {
    let [x, y] = fractions(place, COARSE_BITS);
    // A pair times a pair of weights in the other order has their dot product in its top half.
    let across = x | (32 - x) << 16;
    let lower = across * y;
    let upper = (across << 5) - lower;
    let rows = each!(row in [0, 1] => u32::from(quad[2 * row].value) | u32::from(quad[2 * row + 1].value) << 16);
    each!(channel in [0, 1, 2] => {
        let (shift, mask) = FIELDS[channel];
        let row = |row: u32, weights: u32| (row >> shift & (mask * 0x1_0001)).wrapping_mul(weights);
        row(rows[0], upper).wrapping_add(row(rows[1], lower)) >> 16
    })
}

/// A coarse bilinear read, which never widens a channel. Alpha is not [`Weighting::Independent`].
#[inline(always)]
pub(crate) fn coarse<const ALPHA: bool>(
    quad: &[Fields<ALPHA>; 4],
    place: Place,
    weighting: &Weighting,
) -> Pixel {
    match alphas(quad, weighting) {
        Alphas::Clear => return [0; 4],
        Alphas::Opaque => {}
        Alphas::Mixed(alphas) => {
            let shares = weights(fractions(place, COARSE_BITS), COARSE_BITS, 1);
            let weighted = each!(texel in [0, 1, 2, 3] => shares[texel] * alphas[texel]);
            let alpha = dot!(weighted, |texel| 1) << 12;
            if alpha != FULL_ALPHA {
                // Out of 2^14, so that two fit a register.
                let weights = each!(texel in [0, 1, 2, 3] => (weighted[texel] * 4112) >> 16);
                let [red, green, blue] = each!(channel in [0, 1, 2] => {
                    let (shift, mask) = FIELDS[channel];
                    dot!(weights, |texel| u32::from(quad[texel].value) >> shift & mask) << 10
                });
                return [red, green, blue, alpha];
            }
        }
    }
    let [red, green, blue] = coarse_sums(quad, place);
    [red << 14, green << 14, blue << 14, FULL_ALPHA]
}

/// One texel, with the bits of a coarse read at its centre.
#[inline(always)]
pub(crate) fn coarse_lone(value: u16, alpha: u32) -> Pixel {
    let weight = if alpha == 255 {
        1 << 24
    } else {
        (alpha * 4112) >> 6 << 10
    };
    let [red, green, blue] = each!(channel in [0, 1, 2] => {
        let (shift, mask) = FIELDS[channel];
        (u32::from(value) >> shift & mask) * weight
    });
    [red, green, blue, alpha << 22]
}
