//! Passes over a buffer of pixels, between a sampler and a blender.

#[cfg(all(arm_dsp, not(arm_helium)))]
pub(crate) use super::dsp::{add, mix};
#[cfg(arm_helium)]
pub(crate) use super::helium::{add, mix};
#[cfg(thumb1)]
pub(crate) use super::thumb1::{add, mix, scale};
use super::types::{FULL_ALPHA, FULL_COLOR, Pixel, WHOLE};
use crate::real::{leading_zeros, reciprocal};
use crate::rolled::{each, keep_rolled, unrolled};

/// What the weights of a pixel's reads sum to.
pub(crate) const ALL_READS: u32 = 1 << 14;

/// A byte as a factor out of [`WHOLE`].
#[inline(always)]
pub(crate) const fn byte_factor(byte: u32) -> u32 {
    byte * 257 + (byte >> 7)
}

/// A channel times a factor out of [`WHOLE`].
#[inline(always)]
pub(crate) const fn scaled(channel: u32, factor: u32) -> u32 {
    ((channel >> 14) * factor) >> 2
}

/// Multiplies each channel by its own factor.
#[cfg(not(thumb1))]
#[inline(never)]
pub(crate) fn scale(pixels: &mut [Pixel], &factors: &[u32; 4]) {
    for pixel in pixels {
        keep_rolled();
        if pixel[3] != 0 || pixel[0] | pixel[1] | pixel[2] != 0 {
            unrolled!(channel in [0, 1, 2, 3], { pixel[channel] = scaled(pixel[channel], factors[channel]) });
        }
    }
}

/// Makes each of `sums` so much of itself and so much of a read, both out of [`ALL_READS`].
#[cfg(not(any(thumb1, arm_dsp)))]
#[inline(never)]
pub(crate) fn mix(sums: &mut [Pixel], reads: &[Pixel], [kept, weight]: [u32; 2]) {
    for (sum, read) in sums.iter_mut().zip(reads) {
        keep_rolled();
        unrolled!(channel in [0, 1, 2, 3], {
            sum[channel] = (sum[channel] >> 14) * kept + (read[channel] >> 14) * weight;
        });
    }
}

/// Adds so much of a read, out of [`ALL_READS`], to each of `sums`.
#[cfg(not(any(thumb1, arm_dsp)))]
#[inline(never)]
pub(crate) fn add(sums: &mut [Pixel], reads: &[Pixel], weight: u32) {
    for (sum, read) in sums.iter_mut().zip(reads) {
        keep_rolled();
        unrolled!(channel in [0, 1, 2, 3], { sum[channel] += (read[channel] >> 14) * weight });
    }
}

/// Takes straight pixels to premultiplied ones.
pub(crate) fn premultiply(pixels: &mut [Pixel]) {
    for pixel in pixels {
        keep_rolled();
        let alpha = pixel[3];
        if alpha != FULL_ALPHA {
            let factor = (alpha + (alpha >> 8) + (1 << 13)) >> 14;
            unrolled!(channel in [0, 1, 2], { pixel[channel] = scaled(pixel[channel], factor) });
        }
    }
}

/// Takes premultiplied pixels to straight ones, with no division.
pub(crate) fn unpremultiply(pixels: &mut [Pixel]) {
    for [red, green, blue, alpha] in pixels {
        keep_rolled();
        if *alpha == FULL_ALPHA {
            continue;
        }
        let shift = leading_zeros(*alpha | 1);
        let inverse = reciprocal(((*alpha | 1) << shift) >> 16);
        let most = *alpha - (*alpha >> 8);
        let straight = |color: u32| {
            let ratio = (((color.min(most) << shift) >> 16) * inverse + (1 << 7)) >> 8;
            (ratio * 255).min(FULL_COLOR)
        };
        (*red, *green, *blue) = (straight(*red), straight(*green), straight(*blue));
    }
}

/// Makes straight pixels opaque.
pub(crate) fn drop_alpha(pixels: &mut [Pixel]) {
    for pixel in pixels {
        keep_rolled();
        pixel[3] = FULL_ALPHA;
    }
}

/// `share` out of [`WHOLE`] of one pixel, and the rest of another.
#[inline(always)]
pub(crate) fn between(pixel: &Pixel, other: &Pixel, share: u32) -> Pixel {
    each!(channel in [0, 1, 2, 3] => scaled(pixel[channel], share) + scaled(other[channel], WHOLE - share))
}
