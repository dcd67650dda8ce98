//! Recolouring, the alpha cut-off, and blends other than over. Each changes sampled pixels so that the
//! ordinary blender then gives the result.
#![allow(unsafe_code)]

use core::slice::from_mut;

use super::passes::unpremultiply;
use super::space::{Either, Space};
use super::types::{FULL_ALPHA, FULL_COLOR, Pixel};
use crate::format::id::FormatId;
use crate::rolled::{each, keep_rolled, unrolled};

/// One, for a factor here. A channel that has dropped as many bits takes it with no further shift.
const ONE: u32 = 1 << 14;

/// A blend that reads the target before the blender does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Backdrop {
    Unread,
    /// Only for a target with alpha. On any other, light with no alpha is added as it is.
    Added,
    Multiplied,
}

#[derive(Clone, Copy)]
pub(crate) struct Effects {
    /// If it `mixes`, each channel becomes `kept` of itself and `added` of alpha, out of [`ONE`].
    kept: [u16; 4],
    added: [u16; 3],
    pub mixes: bool,
    pub backdrop: Backdrop,
    /// The least alpha that is drawn, as a byte; 0 for no cut-off.
    pub cutoff: u8,
    /// Whether samplers give premultiplied pixels.
    pub is_premultiplied: bool,
}

/// The steps, by pointer so that the smallest pipelines leave them out.
pub(crate) struct Steps {
    pub set_mix: fn(&mut Effects, [u8; 4], &[u32; 4], Either, bool),
    pub cut_off: fn(&Effects, &mut [Pixel]),
    pub mix: fn(&Effects, &mut [Pixel], bool),
    pub meet_backdrop: unsafe fn(Backdrop, &mut [Pixel], &Under),
}

pub(crate) const STEPS: Steps = Steps {
    set_mix,
    cut_off,
    mix,
    meet_backdrop,
};

impl Effects {
    #[inline(always)]
    pub const fn new(mixes: bool, backdrop: Backdrop, cutoff: u8, is_premultiplied: bool) -> Self {
        Self {
            kept: [1; 4],
            added: [1; 3],
            mixes,
            backdrop,
            cutoff,
            is_premultiplied,
        }
    }
}

/// Folds a recolour into one multiply with the factors of tint and opacity, which are out of 2^16.
fn set_mix(
    effects: &mut Effects,
    recolor: [u8; 4],
    factors: &[u32; 4],
    srgb: Either,
    is_coarse: bool,
) {
    let amount = (u32::from(recolor[3]) * 16448 + 128) >> 8;
    effects.kept[3] = ((factors[3] + 2) >> 2) as u16;
    for channel in 0..3 {
        keep_rolled();
        // What full alpha is multiplied by to give the colour, in 2^-16 of a step of `light`.
        let per_light = match (srgb, is_coarse) {
            (Some(_), _) => 16448,
            (None, false) => 16448 * 255,
            (None, true) => [31, 63, 31][channel] * 66051,
        };
        let color = (srgb.light(recolor[channel].into()) * per_light) >> 14;
        let times_factor = |share: u32| (share * factors[channel] + (1 << 15)) >> 16;
        effects.kept[channel] = times_factor(ONE - amount) as u16;
        effects.added[channel] = ((times_factor(amount) * color + (1 << 15)) >> 16) as u16;
    }
}

/// Makes each sampled pixel clear or opaque.
fn cut_off(effects: &Effects, pixels: &mut [Pixel]) {
    let least = (u32::from(effects.cutoff) << 22) - (1 << 21);
    for pixel in pixels {
        keep_rolled();
        if pixel[3] < least {
            unrolled!(channel in [0, 1, 2, 3], { pixel[channel] = 0 });
        } else if pixel[3] != FULL_ALPHA {
            if effects.is_premultiplied {
                unpremultiply(from_mut(pixel));
            }
            pixel[3] = FULL_ALPHA;
        }
    }
}

/// Recolours, tints and fades.
fn mix(effects: &Effects, pixels: &mut [Pixel], are_straight: bool) {
    #[cfg(all(arm_dsp, not(arm_helium)))]
    if !are_straight {
        return super::dsp::recolor(pixels, &effects.kept, &effects.added);
    }
    let kept = each!(channel in [0, 1, 2, 3] => u32::from(effects.kept[channel]));
    let added = each!(channel in [0, 1, 2] => u32::from(effects.added[channel]));
    for pixel in pixels {
        keep_rolled();
        let alpha = pixel[3] >> 14;
        let share = if are_straight {
            FULL_ALPHA >> 14
        } else {
            alpha
        };
        if share | pixel[3] != 0 || pixel[0] | pixel[1] | pixel[2] != 0 {
            unrolled!(channel in [0, 1, 2], {
                pixel[channel] = (pixel[channel] >> 14) * kept[channel] + share * added[channel];
            });
            pixel[3] = alpha * kept[3];
        }
    }
}

/// A row of the target's pixels.
pub(crate) struct Under {
    pub first: *const u8,
    pub pixel_bytes: usize,
    pub format: FormatId,
    pub srgb: Either,
}

/// Makes premultiplied pixels such that laying them over the target adds or multiplies.
///
/// # Safety
/// The target has as many pixels.
unsafe fn meet_backdrop(backdrop: Backdrop, pixels: &mut [Pixel], under: &Under) {
    use FormatId::*;
    let Under {
        first: mut stored,
        pixel_bytes,
        format,
        srgb,
    } = *under;
    // From a light, or from a byte, to a factor.
    let per_light = if srgb.is_some() { 16513 } else { 16513 * 255 };
    let factor = |light: u32| (light * per_light + (1 << 15)) >> 16;
    // SAFETY: the caller's promise, and each offset lies within a pixel.
    let byte = |stored: *const u8, offset: usize| u32::from(unsafe { *stored.add(offset) });
    if pixel_bytes == 2 {
        let high = usize::from(format == Rgb565);
        for pixel in pixels {
            keep_rolled();
            if pixel[0] | pixel[1] | pixel[2] != 0 {
                let value = (byte(stored, high) << 8 | byte(stored, high ^ 1)) as u16;
                unrolled!(channel in [0, 1, 2], {
                    pixel[channel] = (pixel[channel] >> 14) * factor(srgb.field_light(value, channel));
                });
            }
            stored = stored.wrapping_add(2);
        }
        return;
    }
    let offsets = match format {
        L8 => [0; 3],
        Rgb8 | Rgba8 => [0, 1, 2],
        _ => [2, 1, 0],
    };
    let has_alpha = matches!(format, Rgba8 | Bgra8);
    for pixel in pixels {
        keep_rolled();
        if pixel[3] != 0 || pixel[0] | pixel[1] | pixel[2] != 0 {
            let alpha = if has_alpha { byte(stored, 3) } else { 255 };
            let mut shown =
                each!(channel in [0, 1, 2] => factor(srgb.light(byte(stored, offsets[channel]))));
            if backdrop == Backdrop::Added {
                let both = ((pixel[3] >> 14) * alpha * 257) >> 16;
                let both = both - (both >> 8);
                unrolled!(channel in [0, 1, 2], {
                    pixel[channel] = (pixel[channel] + shown[channel] * both).min(FULL_COLOR);
                });
            } else {
                if alpha != 255 {
                    shown = each!(channel in [0, 1, 2] => ONE - (((ONE - shown[channel]) * alpha * 257) >> 16));
                }
                unrolled!(channel in [0, 1, 2], { pixel[channel] = (pixel[channel] >> 14) * shown[channel] });
            }
        }
        stored = stored.wrapping_add(pixel_bytes);
    }
}
