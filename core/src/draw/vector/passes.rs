//! The formulas of [`pixel::passes`](crate::draw::pixel::passes), for a vector of pixels.

use fearless_simd::prelude::*;

use crate::draw::pixel::types::{FULL_ALPHA, FULL_COLOR};
use crate::rolled::each;
use crate::simd::{Words, inlined, splat};

/// Red, green, blue and alpha, each as in a [`Pixel`](crate::draw::pixel::types::Pixel).
pub(super) type Pixels<S> = [Words<S>; 4];

/// A channel times a factor out of [`WHOLE`](crate::draw::pixel::types::WHOLE).
#[inline(always)]
pub(super) fn scaled<S: Simd>(channel: Words<S>, factor: Words<S>) -> Words<S> {
    ((channel >> 14) * factor) >> 2
}

/// Takes straight pixels to premultiplied ones.
#[inline(always)]
pub(super) fn premultiply<S: Simd>(pixels: Pixels<S>) -> Pixels<S> {
    let alpha = pixels[3];
    let (is_opaque, factor) = (
        alpha.simd_eq(FULL_ALPHA),
        (alpha + (alpha >> 8) + (1 << 13)) >> 14,
    );
    let [red, green, blue] = each!(channel in [0, 1, 2] => is_opaque.select(pixels[channel], scaled::<S>(pixels[channel], factor)));
    [red, green, blue, alpha]
}

/// Takes premultiplied pixels to straight ones.
#[inline(always)]
pub(super) fn unpremultiply<S: Simd>(simd: S, pixels: Pixels<S>) -> Pixels<S> {
    let alpha = pixels[3];
    let is_opaque = alpha.simd_eq(FULL_ALPHA);
    if is_opaque.all_true() {
        return pixels;
    }
    // A float's exponent finds the highest bit. The next is cleared so that it cannot round up.
    let odd = alpha | 1;
    let float = (odd & !(odd >> 1)).cast_signed().to_float::<S::f32s>();
    let shift = splat(simd, 127 + 31) - (float.to_bits() >> 23);
    let value = (odd << shift) >> 16;
    let newton = inlined!(|guess: Words<S>| {
        (guess * ((splat(simd, 1 << 31) - value * guess) >> 14) + (1 << 15)) >> 16
    });
    let inverse = newton(newton(splat(simd, 46_261) - ((value * 30_840) >> 16)));
    let most = alpha - (alpha >> 8);
    let [red, green, blue] = each!(channel in [0, 1, 2] => {
        let ratio = (((pixels[channel].min(most) << shift) >> 16) * inverse + (1 << 7)) >> 8;
        is_opaque.select(pixels[channel], (ratio * 255).min(FULL_COLOR))
    });
    [red, green, blue, alpha]
}
