//! The formulas of [`pixel::compose`](crate::draw::pixel::compose), for a vector of pixels.

use fearless_simd::prelude::*;

use super::passes::Pixels;
use crate::draw::pixel::compose::{BYTE_GAINS, FIELD_GAINS, FULL_TOP_ALPHA, MOST_LIGHT};
use crate::draw::pixel::types::{FULL_ALPHA, Ink};
use crate::format::texel::OPAQUE;
use crate::rolled::each;
use crate::simd::texels::widen_565;
use crate::simd::{Parts, Words, lights, splat};

/// Red, green and blue.
type Colors<S> = [Words<S>; 3];

/// The top half of a channel, times its gain.
#[inline(always)]
fn gained<S: Simd>(simd: S, ink: &Ink, pixels: &Pixels<S>, channel: usize) -> Words<S> {
    pixels[channel].dot_halves(splat(simd, ink.gains[channel] << 16))
}

#[inline(always)]
fn join_565<S: Simd>([red, green, blue]: Colors<S>) -> Words<S> {
    red << 11 | green << 5 | blue
}

/// `Linear` pixels over RGB565 values.
#[inline(always)]
pub(super) fn linear_over_565<S: Simd>(
    simd: S,
    ink: &Ink,
    pixels: &Pixels<S>,
    under: Words<S>,
) -> Words<S> {
    let through = splat(simd, FULL_TOP_ALPHA * FIELD_GAINS[3]) - gained(simd, ink, pixels, 3);
    let mut sums = each!(channel in [0, 1, 2] => gained(simd, ink, pixels, channel) + (1 << 21));
    if !through.simd_eq(0).all_true() {
        let under = [under >> 11 & 31, under >> 5 & 63, under & 31];
        sums = each!(channel in [0, 1, 2] => {
            (sums[channel] + under[channel] * through).min(([32, 64, 32][channel] << 22) - 1)
        });
    }
    join_565::<S>(each!(channel in [0, 1, 2] => sums[channel] >> 22))
}

/// The same in `Srgb`.
#[inline(always)]
pub(super) fn srgb_over_565<S: Simd>(simd: S, pixels: &Pixels<S>, under: Words<S>) -> Words<S> {
    let mut colors = [pixels[0], pixels[1], pixels[2]];
    if !pixels[3].simd_eq(FULL_ALPHA).all_true() {
        let rest = splat(simd, FULL_ALPHA) - pixels[3];
        let through = (rest + (rest >> 8)) >> 16;
        let under = lights::of_colors::<S, true>(simd, widen_565::<S>(under));
        colors = each!(channel in [0, 1, 2] => (colors[channel] + under[channel] * through).min(MOST_LIGHT));
    }
    // Red and blue are narrowed together.
    let [red_and_blue, green] = lights::encode(simd, colors).even_and_odd();
    let fives =
        (red_and_blue.times_halves(splat(simd, 249 * 0x1_0001)) + 1024 * 0x1_0001) & 0xf800_f800;
    let six = (green.times_halves(splat(simd, 253)) + 512) >> 5 & 0x07e0;
    (fives & 0xffff) | six | fives >> 27
}

/// The colour of pixels by itself: in 2^-20 of a byte in `Linear`, and as light in `Srgb`.
#[inline(always)]
fn alone<S: Simd, const SRGB: bool>(simd: S, ink: &Ink, pixels: &Pixels<S>) -> Colors<S> {
    each!(channel in [0, 1, 2] => if SRGB { pixels[channel] } else { gained(simd, ink, pixels, channel) })
}

/// Adds the colour of RGBA8 values that show through.
#[inline(always)]
fn with_under<S: Simd, const SRGB: bool>(
    simd: S,
    colors: Colors<S>,
    under: Words<S>,
    through: Words<S>,
) -> Colors<S> {
    let under = lights::of_colors::<S, SRGB>(simd, under);
    each!(channel in [0, 1, 2] => match SRGB {
        true => (colors[channel] + ((under[channel] * through) >> 2)).min(MOST_LIGHT),
        false => (colors[channel] + under[channel] * through).min(255 << 20),
    })
}

/// The RGBA8 values nearest to colours, with no alpha.
#[inline(always)]
fn bytes<S: Simd, const SRGB: bool>(simd: S, colors: Colors<S>) -> Words<S> {
    if SRGB {
        return lights::encode(simd, colors);
    }
    let [red, green, blue] = each!(channel in [0, 1, 2] => colors[channel] + (1 << 19));
    red >> 20 | (green >> 12 & 0xff00) | (blue >> 4 & 0x00ff_0000)
}

/// Straight pixels as RGBA8.
#[inline(always)]
pub(super) fn straight<S: Simd, const SRGB: bool>(
    simd: S,
    ink: &Ink,
    pixels: &Pixels<S>,
) -> Words<S> {
    bytes::<S, SRGB>(simd, alone::<S, SRGB>(simd, ink, pixels))
        | ((pixels[3] + (1 << 21)) << 2 & OPAQUE)
}

/// Pixels over straight RGBA8 values.
#[inline(always)]
pub(super) fn over_bytes<S: Simd, const SRGB: bool>(
    simd: S,
    ink: &Ink,
    pixels: &Pixels<S>,
    under: Words<S>,
) -> Words<S> {
    let through = if SRGB {
        let rest = splat(simd, FULL_ALPHA) - pixels[3];
        (rest + (rest >> 8) + (1 << 13)) >> 14
    } else {
        (splat(simd, FULL_TOP_ALPHA * BYTE_GAINS[3]) - gained(simd, ink, pixels, 3)) >> 7
    };
    let (alone, hides) = (alone::<S, SRGB>(simd, ink, pixels), through.simd_eq(0));
    let colors = match hides.all_true() {
        true => alone,
        false => with_under::<S, SRGB>(simd, alone, under, through),
    };
    let (opaque, is_opaque) = (
        bytes::<S, SRGB>(simd, colors) | OPAQUE,
        hides | under.simd_ge(OPAQUE),
    );
    match is_opaque.all_true() {
        true => opaque,
        false => is_opaque.select(
            opaque,
            over_translucent::<S, SRGB>(simd, alone, through, under),
        ),
    }
}

#[inline(always)]
fn over_translucent<S: Simd, const SRGB: bool>(
    simd: S,
    colors: Colors<S>,
    through: Words<S>,
    under: Words<S>,
) -> Words<S> {
    let through = if SRGB { through } else { through >> 4 };
    let shown = (through * (under >> 24).times_halves(splat(simd, 257))) >> 16;
    let alpha = ((shown - through + (1 << 16)) * 255 + (1 << 15)) >> 16;
    // The dividend has 24 bits, so no quotient rounds up to a whole number.
    let divisor = alpha.max(1).cast_signed().to_float::<S::f32s>();
    let per_alpha = (S::f32s::splat(simd, (255 << 16) as f32) / divisor)
        .to_int::<S::i32s>()
        .cast_unsigned();
    let color = if SRGB {
        let lights = with_under::<S, true>(simd, colors, under, shown);
        lights::encode(
            simd,
            each!(channel in [0, 1, 2] => ((lights[channel] >> 14).min(alpha * 255) * per_alpha) >> 2),
        )
    } else {
        let under = lights::of_colors::<S, false>(simd, under);
        let [red, green, blue] = each!(channel in [0, 1, 2] => {
            let color = ((colors[channel] >> 4) + under[channel] * shown) >> 8;
            (color.min(alpha << 8) * per_alpha + (1 << 23)) >> 24
        });
        red | green << 8 | blue << 16
    };
    alpha.simd_eq(0).select(under, color | alpha << 24)
}

/// RGBA8 values in RGB565, rounded up where they pass a threshold from 0 to 15.
#[inline(always)]
pub(super) fn dither_565<S: Simd>(simd: S, rgba: Words<S>, thresholds: Words<S>) -> Words<S> {
    let bytes = lights::of_colors::<S, false>(simd, rgba);
    join_565::<S>(each!(channel in [0, 1, 2] => {
        let bits = [5, 6, 5][channel];
        (bytes[channel] - (bytes[channel] >> bits) + (thresholds >> (bits - 4))) >> (8 - bits)
    }))
}
