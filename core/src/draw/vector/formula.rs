//! The arithmetic of [`crate::draw::formula`], for a vector of pixels.

use fearless_simd::prelude::*;

use crate::color::FULL_LIGHT;
use crate::draw::formula::{FULL_ALPHA, FULL_COLOR, Linear, WHOLE};
use crate::simd::{Parts, Words, inlined, lights, splat};

/// Red, green, blue and alpha, each as in a [`Pixel`](crate::draw::formula::Pixel).
pub(super) type Pixels<S> = [Words<S>; 4];

/// Red, green and blue.
pub(super) type Colors<S> = [Words<S>; 3];

/// `[T; 3]::map`, which is not sure to be inlined.
#[inline(always)]
pub(super) fn each<T>(value: impl Fn(usize) -> T) -> [T; 3] {
    [value(0), value(1), value(2)]
}

/// The lights of each RGBA8 value's colour.
#[inline(always)]
pub(super) fn lights_of<S: Simd, const SRGB: bool>(simd: S, rgba: Words<S>) -> Colors<S> {
    let [red_blue, green_alpha] = match SRGB {
        true => lights::decode::<S, false>(simd, rgba),
        false => rgba.even_and_odd(),
    };
    [red_blue & 0xffff, green_alpha & 0xffff, red_blue >> 16]
}

/// The weight of an alpha.
#[inline(always)]
pub(super) const fn weight_shift(srgb: bool) -> u32 {
    if srgb { 8 } else { 0 }
}

#[inline(always)]
pub(super) fn scale_color<S: Simd>(color: Words<S>, factor: Words<S>) -> Words<S> {
    (color >> 16) * factor
}

#[inline(always)]
pub(super) fn scale_alpha<S: Simd>(alpha: Words<S>, factor: Words<S>) -> Words<S> {
    ((alpha >> 8) * factor) >> 8
}

/// Scales the colours and keeps the alpha.
#[inline(always)]
pub(super) fn scale_colors<S: Simd>(pixels: Pixels<S>, factors: Colors<S>) -> Pixels<S> {
    let [red, green, blue] = each(inlined!(|at: usize| scale_color::<S>(
        pixels[at],
        factors[at]
    )));
    [red, green, blue, pixels[3]]
}

/// Scales weighted pixels.
#[inline(always)]
pub(super) fn fade<S: Simd>(pixels: Pixels<S>, factor: Words<S>) -> Pixels<S> {
    let [red, green, blue, alpha] = scale_colors::<S>(pixels, [factor; 3]);
    [red, green, blue, scale_alpha::<S>(alpha, factor)]
}

/// Makes straight pixels weighted.
#[inline(always)]
pub(super) fn weigh<S: Simd>(pixels: Pixels<S>) -> Pixels<S> {
    let alpha = pixels[3];
    scale_colors::<S>(pixels, [((alpha * 257) >> 16) + (alpha >> 23); 3])
}

/// Makes weighted pixels straight.
#[inline(always)]
pub(super) fn unweigh<S: Simd>(simd: S, pixels: Pixels<S>) -> Pixels<S> {
    let alpha = pixels[3];
    let is_opaque = alpha.simd_eq(FULL_ALPHA);
    if is_opaque.all_true() {
        return pixels;
    }
    // A float holds an alpha exactly, with its highest bit moved to bit 23.
    let float = (alpha | 1).cast_signed().to_float::<S::f32s>().to_bits();
    let shift = splat(simd, 127 + 23) - (float >> 23);
    let value = (float >> 8 & 0x7fff) | 0x8000;
    let newton = inlined!(|guess: Words<S>| {
        (guess * ((splat(simd, 1 << 31) - value * guess) >> 14) + (1 << 15)) >> 16
    });
    let inverse = newton(newton(splat(simd, 46_261) - ((value * 30_840) >> 16)));
    let [red, green, blue] = each(inlined!(|at: usize| {
        let ratio = ((pixels[at].min(alpha * 255) << shift) >> 16) * inverse;
        is_opaque.select(pixels[at], (ratio >> 6).min(FULL_ALPHA) * 255)
    }));
    [red, green, blue, alpha]
}

/// Lays weighted pixels on RGBA8 colours that show through by `through`, out of `FULL_ALPHA`.
#[inline(always)]
pub(super) fn composite<S: Simd, const SRGB: bool>(
    simd: S,
    pixels: Pixels<S>,
    under: Words<S>,
    through: Words<S>,
) -> Colors<S> {
    let under = lights_of::<S, SRGB>(simd, under);
    each(inlined!(|at: usize| {
        let behind = (through >> weight_shift(SRGB)) * under[at];
        behind + pixels[at].min(splat(simd, FULL_COLOR) - behind)
    }))
}

/// The RGBA8 values nearest to colours, with no alpha.
#[inline(always)]
pub(super) fn rgb8<S: Simd, const SRGB: bool>(simd: S, colors: Colors<S>) -> Words<S> {
    if SRGB {
        return lights::encode(simd, colors);
    }
    // The high byte of each half is its nearest byte.
    let round = inlined!(|halves: Words<S>| {
        let halves = halves.bitcast::<S::u16s>() + 128;
        (halves + (halves >> 8)).bitcast::<Words<S>>()
    });
    let [red, green, blue] = colors;
    round(red.high_halves(blue)).even_and_odd()[1] | (round(green >> 16) & 0xff00)
}

/// The bytes of each RGBA8 value's colour.
#[inline(always)]
pub(super) fn bytes<S: Simd>(simd: S, rgba: Words<S>) -> Colors<S> {
    lights_of::<S, false>(simd, rgba)
}

/// Rec. 709 luma, from colours in halves of a byte.
#[inline(always)]
pub(super) fn luma<S: Simd, const SRGB: bool>(simd: S, colors: Colors<S>) -> Words<S> {
    let bytes = if SRGB {
        bytes(simd, lights::encode(simd, colors))
    } else {
        colors
    };
    let [red, green, blue] = each(inlined!(|at: usize| {
        let color = colors[at];
        if !SRGB {
            return (((color >> 16) + 64) * 257) >> 15;
        }
        let (byte, light) = (bytes[at], (color >> 16) + (color >> 24));
        let above = byte.max(1);
        let [own, above, below] = lights_of::<S, true>(simd, byte | above << 8 | (above - 1) << 16);
        let quarter = (above - below) >> 2;
        let halves = light
            .simd_gt(own + quarter)
            .select((byte << 1) + 1, byte << 1);
        (light + quarter).simd_lt(own).select(halves - 1, halves)
    }));
    (red * 13_933 + green * 46_871 + blue * 4_732 + (1 << 16)) >> 17
}

#[inline(always)]
pub(super) fn join_565<S: Simd>([red, green, blue]: Colors<S>) -> Words<S> {
    red << 11 | green << 5 | blue
}

/// The fields of the low half of each word.
#[inline(always)]
pub(super) fn split_565<S: Simd>(value: Words<S>) -> Colors<S> {
    [value >> 11 & 31, value >> 5 & 63, value & 31]
}

/// The low half of each word as RGBA8 with no alpha.
#[inline(always)]
pub(super) fn widen_565<S: Simd>(value: Words<S>) -> Words<S> {
    let red_blue = (value >> 8 & 0xf8) | (value << 19 & 0xf8_0000);
    let green = value << 5 & 0xfc00;
    red_blue | (red_blue >> 5 & 0x07_0007) | green | (green >> 6 & 0x0300)
}

/// The RGB565 values nearest to bytes.
#[inline(always)]
pub(super) fn narrow_565<S: Simd>(simd: S, [red, green, blue]: Colors<S>) -> Words<S> {
    let five = inlined!(|byte: Words<S>| (byte.times_halves(splat(simd, 249)) + 1024) >> 11);
    let six = (green.times_halves(splat(simd, 253)) + 512) >> 10;
    join_565::<S>([five(red), six, five(blue)])
}

/// The RGB565 values nearest to colours.
#[inline(always)]
pub(super) fn rgb565<S: Simd, const SRGB: bool>(simd: S, colors: Colors<S>) -> Words<S> {
    if SRGB {
        return narrow_565(simd, bytes(simd, lights::encode(simd, colors)));
    }
    let scales = [Linear::TO_5_BITS, Linear::TO_6_BITS, Linear::TO_5_BITS];
    join_565::<S>(each(inlined!(|at: usize| {
        ((colors[at] >> 16) * scales[at] + (1 << 23)) >> 24
    })))
}

/// Bytes in RGB565, rounded up where they pass thresholds from 0 to 15.
#[inline(always)]
pub(super) fn dither_565<S: Simd>([red, green, blue]: Colors<S>, thresholds: Words<S>) -> Words<S> {
    let five = inlined!(|byte: Words<S>| (byte - (byte >> 5) + (thresholds >> 1)) >> 3);
    let six = (green - (green >> 6) + (thresholds >> 2)) >> 2;
    join_565::<S>([five(red), six, five(blue)])
}

/// `share` out of `WHOLE` of some RGB565 values, and the rest of others.
#[inline(always)]
pub(super) fn mix_565<S: Simd, const SRGB: bool>(
    simd: S,
    values: Words<S>,
    others: Words<S>,
    share: Words<S>,
) -> Words<S> {
    let split = inlined!(|values: Words<S>| match SRGB {
        true => lights_of::<S, true>(simd, widen_565::<S>(values)),
        false => split_565::<S>(values),
    });
    let (values, others) = (split(values), split(others));
    let (weight, whole) = match SRGB {
        true => (share - (share >> 8), FULL_LIGHT),
        false => (share, WHOLE),
    };
    let sums = each(inlined!(|at: usize| {
        values[at] * weight + others[at] * (splat(simd, whole) - weight)
    }));
    match SRGB {
        true => rgb565::<S, true>(simd, sums),
        false => join_565::<S>(each(inlined!(|at: usize| (sums[at] + WHOLE / 2) >> 16))),
    }
}
