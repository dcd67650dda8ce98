//! The arithmetic of one pixel. The general path and the portable kernels both call it, and
//! assembly kernels repeat it bit for bit.
//!
//! The *fine* formula has 8-bit fractions and keeps 32 bits a channel. The *coarse* one, for
//! `Linear` RGB565 into RGB565, has 5-bit fractions and never widens a channel.

mod coarse;

pub(crate) use coarse::{Tally, coarse_add, coarse_fade, coarse_read, coarse_resolve, unwiden_565};

use crate::color::{ColorSpace, FULL_LIGHT, SrgbTables};
use crate::format::texel::{join_565, narrow_565, split_565};
use crate::real::{leading_zeros, reciprocal};

/// Red, green and blue out of [`FULL_COLOR`], then alpha out of [`FULL_ALPHA`]. A pixel is
/// *weighted* if its colour includes its alpha, and *straight* if not.
pub(crate) type Pixel = [u32; 4];

pub(crate) const FULL_ALPHA: u32 = 255 << 16;
pub(crate) const FULL_COLOR: u32 = 255 * FULL_ALPHA;
/// One, for a factor that scales a pixel.
pub(crate) const WHOLE: u32 = 1 << 16;

pub(crate) const FINE_BITS: u32 = 8;
pub(crate) const COARSE_BITS: u32 = 5;

/// The four texels of a bilinear read, row by row, as RGBA bytes.
pub(crate) type Texels = [[u8; 4]; 4];

/// What filters need of a colour space. A `weight` times a `light` is a colour out of
/// [`FULL_COLOR`].
pub(crate) trait Lights: Copy {
    /// How many low bits an alpha gives up to become a weight.
    const WEIGHT_SHIFT: u32;

    fn light(self, byte: u32) -> u32;
}

/// A colour space.
pub(crate) trait Space: Lights {
    const NAME: ColorSpace;

    #[cfg(arm_dsp)]
    fn tables(self) -> Option<&'static SrgbTables>;

    /// The byte nearest to a colour.
    fn byte(self, color: u32) -> u32;

    /// A colour in halves of a byte, for a value that is yet to be rounded.
    fn halves(self, color: u32) -> u32;

    /// The RGB565 value nearest to a colour.
    fn rgb565(self, color: [u32; 3]) -> u32;

    /// `share` out of [`WHOLE`] of one RGB565 value, and the rest of another.
    fn mix_565(self, value: u32, other: u32, share: u32) -> u32;
}

#[derive(Clone, Copy)]
pub(crate) struct Linear;

impl Linear {
    /// 31 and 63 times 2^24 / 255².
    pub const TO_5_BITS: u32 = 7998;
    pub const TO_6_BITS: u32 = 16255;
}

impl Lights for Linear {
    const WEIGHT_SHIFT: u32 = 0;

    #[inline(always)]
    fn light(self, byte: u32) -> u32 {
        byte
    }
}

impl Space for Linear {
    const NAME: ColorSpace = ColorSpace::Linear;

    #[cfg(arm_dsp)]
    fn tables(self) -> Option<&'static SrgbTables> {
        None
    }

    #[inline(always)]
    fn mix_565(self, value: u32, other: u32, share: u32) -> u32 {
        let (value, other) = (split_565(value), split_565(other));
        let field = |index: usize| {
            (value[index] * share + other[index] * (WHOLE - share) + WHOLE / 2) >> 16
        };
        join_565([field(0), field(1), field(2)])
    }

    #[inline(always)]
    fn byte(self, color: u32) -> u32 {
        (((color >> 16) + 128) * 257) >> 16
    }

    #[inline(always)]
    fn halves(self, color: u32) -> u32 {
        (((color >> 16) + 64) * 257) >> 15
    }

    #[inline(always)]
    fn rgb565(self, [red, green, blue]: [u32; 3]) -> u32 {
        let field = |color: u32, scale: u32| ((color >> 16) * scale + (1 << 23)) >> 24;
        join_565([
            field(red, Self::TO_5_BITS),
            field(green, Self::TO_6_BITS),
            field(blue, Self::TO_5_BITS),
        ])
    }
}

/// The tables come by reference so that only a pipeline that names them links them.
pub(crate) type Srgb = &'static SrgbTables;

impl Lights for Srgb {
    const WEIGHT_SHIFT: u32 = 8;

    #[inline(always)]
    fn light(self, byte: u32) -> u32 {
        self.light[byte as usize % 256].into()
    }
}

impl Space for Srgb {
    const NAME: ColorSpace = ColorSpace::Srgb;

    #[cfg(arm_dsp)]
    fn tables(self) -> Option<&'static SrgbTables> {
        Some(self)
    }

    #[inline(always)]
    fn mix_565(self, value: u32, other: u32, share: u32) -> u32 {
        let (value, other, weight) = (
            split_565(value % WHOLE),
            split_565(other % WHOLE),
            share - (share >> 8),
        );
        let color = |index: usize, table: u32| {
            let light = |field: u32| u32::from(self.field_light[(table + field) as usize]);
            light(value[index]) * weight + light(other[index]) * (FULL_LIGHT - weight)
        };
        self.rgb565([color(0, 0), color(1, 32), color(2, 0)])
    }

    #[inline(always)]
    fn byte(self, color: u32) -> u32 {
        self.byte[color as usize >> 20].into()
    }

    #[inline(always)]
    fn halves(self, color: u32) -> u32 {
        let (byte, light) = (self.byte(color), (color >> 16) + (color >> 24));
        let (own, below) = (self.light(byte), byte.max(1) - 1);
        let quarter = (self.light(below + 1) - self.light(below)) / 4;
        2 * byte + u32::from(light > own + quarter) - u32::from(light + quarter < own)
    }

    #[inline(always)]
    fn rgb565(self, [red, green, blue]: [u32; 3]) -> u32 {
        narrow_565([self.byte(red), self.byte(green), self.byte(blue)])
    }
}

/// The weights of four texels, which sum to `2^(2 * bits)`.
#[inline(always)]
fn bilinear_weights([x, y]: [u32; 2], bits: u32) -> [u32; 4] {
    let (one, both) = (1 << bits, x * y);
    let (right, below) = ((x << bits) - both, (y << bits) - both);
    [((one - x) << bits) - below, right, below, both]
}

#[inline(always)]
fn dot(weights: &[u32; 4], value: impl Fn(usize) -> u32) -> u32 {
    weights[0] * value(0) + weights[1] * value(1) + weights[2] * value(2) + weights[3] * value(3)
}

#[inline(always)]
fn mix_colors<S: Lights>(space: S, texels: &Texels, weights: &[u32; 4], alpha: u32) -> Pixel {
    let channel = |channel: usize| dot(weights, |texel| space.light(texels[texel][channel].into()));
    [channel(0), channel(1), channel(2), alpha]
}

/// A bilinear read that weights each texel by its alpha. The pixel is weighted.
#[inline(always)]
pub(crate) fn filter_by_alpha<S: Space>(space: S, texels: &Texels, fractions: [u32; 2]) -> Pixel {
    let shares = bilinear_weights(fractions, FINE_BITS);
    let weight = |texel: usize| (shares[texel] * u32::from(texels[texel][3])) >> S::WEIGHT_SHIFT;
    let weights = [weight(0), weight(1), weight(2), weight(3)];
    let total = dot(&weights, |_| 1);
    // Shifted weights of opaque texels fall up to three short, and must still be opaque.
    let opaque = S::WEIGHT_SHIFT > 0 && total >= FULL_LIGHT - 3;
    mix_colors(
        space,
        texels,
        &weights,
        if opaque {
            FULL_ALPHA
        } else {
            total << S::WEIGHT_SHIFT
        },
    )
}

/// A bilinear read of each channel by itself; alpha is full unless `with_alpha`. For opaque
/// texels it gives the bits of [`filter_by_alpha`].
#[inline(always)]
pub(crate) fn filter_channels<S: Lights>(
    space: S,
    texels: &Texels,
    fractions: [u32; 2],
    with_alpha: bool,
) -> Pixel {
    let shares = bilinear_weights(fractions, FINE_BITS);
    let weight = |texel: usize| (shares[texel] * 255) >> S::WEIGHT_SHIFT;
    let alpha = if with_alpha {
        dot(&shares, |texel| texels[texel][3].into())
    } else {
        FULL_ALPHA
    };
    mix_colors(
        space,
        texels,
        &[weight(0), weight(1), weight(2), weight(3)],
        alpha,
    )
}

/// One texel, as it is stored.
#[inline(always)]
pub(crate) fn lone_texel<S: Space>(space: S, [red, green, blue, alpha]: [u8; 4]) -> Pixel {
    let color = |byte: u8| space.light(byte.into()) * (FULL_ALPHA >> S::WEIGHT_SHIFT);
    [
        color(red),
        color(green),
        color(blue),
        u32::from(alpha) << 16,
    ]
}

/// Lays a weighted pixel on colour bytes that show through by `through`, out of [`FULL_ALPHA`].
/// Only premultiplied colour, which can outshine its alpha, needs `SATURATE`.
#[inline(always)]
pub(crate) fn composite<S: Space, const SATURATE: bool>(
    space: S,
    pixel: &Pixel,
    under: [u32; 3],
    through: u32,
) -> [u32; 3] {
    let channel = |channel: usize| {
        let behind = (through >> S::WEIGHT_SHIFT) * space.light(under[channel]);
        behind
            + if SATURATE {
                pixel[channel].min(FULL_COLOR - behind)
            } else {
                pixel[channel]
            }
    };
    [channel(0), channel(1), channel(2)]
}

/// A byte as a factor out of [`WHOLE`].
#[inline(always)]
pub(crate) const fn byte_factor(byte: u32) -> u32 {
    byte * 257 + (byte >> 7)
}

#[inline(always)]
pub(crate) const fn scale_color(color: u32, factor: u32) -> u32 {
    (color >> 16) * factor
}

#[inline(always)]
pub(crate) const fn scale_alpha(alpha: u32, factor: u32) -> u32 {
    ((alpha >> 8) * factor) >> 8
}

#[inline(always)]
pub(crate) const fn alpha_byte(alpha: u32) -> u32 {
    (alpha + (1 << 15)) >> 16
}

/// Makes a straight pixel weighted.
#[inline(always)]
pub(crate) fn weigh([red, green, blue, alpha]: Pixel) -> Pixel {
    let factor = ((alpha * 257) >> 16) + (alpha >> 23);
    [
        scale_color(red, factor),
        scale_color(green, factor),
        scale_color(blue, factor),
        alpha,
    ]
}

/// Makes a weighted pixel straight, with no division.
#[inline(always)]
pub(crate) fn unweigh(pixel: &mut Pixel) {
    #[inline(never)]
    fn translucent(pixel: &mut Pixel) {
        let [colors @ .., alpha] = pixel;
        let shift = leading_zeros(*alpha | 1) - 8;
        let inverse = reciprocal(((*alpha | 1) << shift) >> 8);
        for color in colors {
            let ratio = (((*color).min(*alpha * 255) << shift) >> 16) * inverse;
            *color = (ratio >> 6).min(FULL_ALPHA) * 255;
        }
    }
    if pixel[3] != FULL_ALPHA {
        translucent(pixel);
    }
}

/// Three bytes in RGB565, rounded up where they pass a threshold from 0 to 15. A widened value
/// comes back as itself, and a 4×4 tile's mean is within one of the byte.
#[inline(always)]
pub(crate) fn dither_565([red, green, blue]: [u32; 3], threshold: u32) -> u32 {
    let five = |byte: u32| (byte - (byte >> 5) + (threshold >> 1)) >> 3;
    join_565([
        five(red),
        (green - (green >> 6) + (threshold >> 2)) >> 2,
        five(blue),
    ])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lone_byte_narrows_alike_by_every_route() {
        for byte in 0..=255 {
            let [red, green, blue, _] = lone_texel(Linear, [byte; 4]);
            assert_eq!(
                Linear.rgb565([red, green, blue]),
                narrow_565([byte.into(); 3]),
                "{byte}"
            );
        }
    }
}
