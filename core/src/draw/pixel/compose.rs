//! From a premultiplied pixel and a stored one to the stored result. Assembly repeats these
//! formulas bit for bit.

use super::space::{Space, Srgb};
use super::types::{FULL_ALPHA, Ink, Pixel};
use crate::color::table;
use crate::format::texel::{join_565, split_565};
use crate::rolled::each;

/// A pixel's alpha is multiplied by its gain once it has dropped its low half.
pub(crate) const FULL_TOP_ALPHA: u32 = FULL_ALPHA >> 16;

/// What [`Ink::gains`] are, with no tint or opacity, for a `Linear` blender that works in:
///
/// 2^-22 of a step of RGB565;
pub(crate) const FIELD_GAINS: [u32; 4] = [7999, 16255, 7999, 257];
/// the same, from coarse pixels;
pub(crate) const COARSE_GAINS: [u32; 4] = [1 << 14, 1 << 14, 1 << 14, 257];
/// 2^-20 of a byte.
pub(crate) const BYTE_GAINS: [u32; 4] = [16448, 16448, 16448, 8224];

/// Whether laying a pixel down would change nothing.
#[inline(always)]
pub(crate) fn is_clear(&[red, green, blue, alpha]: &Pixel) -> bool {
    alpha == 0 && red | green | blue == 0
}

/// A `Linear` pixel over an RGB565 value, which is read only if it shows.
#[inline(always)]
pub(crate) fn linear_over_565(ink: &Ink, pixel: &Pixel, under: impl FnOnce() -> u16) -> u16 {
    linear_565::<true>(ink, pixel, under)
}

/// The same. Unless it `MAY_OUTSHINE` its alpha, the pixel's colour is weighted by that, so that no
/// sum needs holding back.
#[inline(always)]
pub(crate) fn linear_565<const MAY_OUTSHINE: bool>(
    ink: &Ink,
    pixel: &Pixel,
    under: impl FnOnce() -> u16,
) -> u16 {
    let through = FULL_TOP_ALPHA * FIELD_GAINS[3] - (pixel[3] >> 16) * ink.gains[3];
    let mut sums =
        each!(channel in [0, 1, 2] => (pixel[channel] >> 16) * ink.gains[channel] + (1 << 21));
    if !MAY_OUTSHINE || through != 0 {
        let under = split_565(under().into());
        sums = each!(channel in [0, 1, 2] => {
            let sum = sums[channel] + under[channel] * through;
            if MAY_OUTSHINE { sum.min(([32, 64, 32][channel] << 22) - 1) } else { sum }
        });
    }
    join_565(each!(channel in [0, 1, 2] => sums[channel] >> 22)) as u16
}

/// The same in `Srgb`.
#[inline(always)]
pub(crate) fn srgb_over_565(srgb: Srgb, pixel: &Pixel, under: impl FnOnce() -> u16) -> u16 {
    let mut lights = [pixel[0], pixel[1], pixel[2]];
    if pixel[3] != FULL_ALPHA {
        let (rest, under) = (FULL_ALPHA - pixel[3], under());
        let through = (rest + (rest >> 8)) >> 16;
        lights = each!(channel in [0, 1, 2] => {
            (lights[channel] + srgb.field_light(under, channel) * through).min(MOST_LIGHT)
        });
    }
    srgb_565(srgb, lights)
}

/// The greatest light that [`srgb_byte`] takes: a little over full.
pub(crate) const MOST_LIGHT: u32 = (1 << 30) - 1;

/// The byte nearest to a light.
#[inline(always)]
fn srgb_byte(srgb: Srgb, light: u32) -> u32 {
    srgb.byte[(light >> 18) as usize % 4096].into()
}

/// The RGB565 value nearest to three lights.
#[inline(always)]
pub(crate) fn srgb_565(srgb: Srgb, lights: [u32; 3]) -> u16 {
    join_565(each!(channel in [0, 1, 2] => {
        srgb.narrowed[channel % 2][srgb_byte(srgb, lights[channel]) as usize].into()
    })) as u16
}

/// How much of a target with a byte to each channel shows through a pixel: out of 2^20 in
/// `Linear`, and of 2^16 in `Srgb`.
#[inline(always)]
pub(crate) fn through(space: impl Space, ink: &Ink, alpha: u32) -> u32 {
    if space.tables().is_some() {
        let rest = FULL_ALPHA - alpha;
        (rest + (rest >> 8) + (1 << 13)) >> 14
    } else {
        (FULL_TOP_ALPHA * BYTE_GAINS[3] - (alpha >> 16) * ink.gains[3]) >> 7
    }
}

/// One channel of a pixel by itself: in 2^-20 of a byte in `Linear`, and as light in `Srgb`.
#[inline(always)]
pub(crate) fn alone(space: impl Space, ink: &Ink, pixel: &Pixel, channel: usize) -> u32 {
    match space.tables() {
        Some(_) => pixel[channel],
        None => (pixel[channel] >> 16) * ink.gains[channel],
    }
}

/// Adds a byte that shows [`through`] to a channel.
#[inline(always)]
pub(crate) fn with_under(space: impl Space, channel: u32, under: u32, through: u32) -> u32 {
    match space.tables() {
        Some(srgb) => (channel + ((srgb.light(under) * through) >> 2)).min(MOST_LIGHT),
        None => (channel + under * through).min(255 << 20),
    }
}

/// The byte nearest to a channel.
#[inline(always)]
pub(crate) fn byte(space: impl Space, channel: u32) -> u32 {
    match space.tables() {
        Some(srgb) => srgb_byte(srgb, channel),
        None => (channel + (1 << 19)) >> 20,
    }
}

/// A channel in halves of a byte, for a value that is yet to be rounded.
#[inline(always)]
pub(crate) fn halves(space: impl Space, channel: u32) -> u32 {
    let Some(srgb) = space.tables() else {
        return (channel + (1 << 18)) >> 19;
    };
    let (byte, light) = (srgb_byte(srgb, channel), channel >> 14);
    let (own, below) = (srgb.light(byte), byte.max(1) - 1);
    let quarter = (srgb.light(below + 1) - srgb.light(below)) / 4;
    // Premultiplied colour may add up to more than white.
    (2 * byte + u32::from(light > own + quarter) - u32::from(light + quarter < own)).min(510)
}

/// Channels from [`alone`] over straight bytes that are not opaque, as straight bytes. It is `None`
/// if the result is clear.
#[inline(always)]
pub(crate) fn over_translucent(
    space: impl Space,
    channels: [u32; 3],
    through: u32,
    under: [u32; 4],
) -> Option<[u32; 4]> {
    /// Dividing by the alpha that is stored keeps colour times alpha right.
    static PER_ALPHA: [u32; 256] =
        table!(|alpha| (255 << 16) / (alpha + (alpha == 0) as usize) as u32);
    let is_srgb = space.tables().is_some();
    let through = if is_srgb { through } else { through >> 4 };
    let shown = (through * (under[3] * 257)) >> 16;
    let alpha = (((1 << 16) - through + shown) * 255 + (1 << 15)) >> 16;
    let per_alpha = PER_ALPHA[alpha as usize % 256];
    let [red, green, blue] = each!(channel in [0, 1, 2] => if is_srgb {
        let light = with_under(space, channels[channel], under[channel], shown) >> 14;
        byte(space, (light.min(alpha * 255) * per_alpha) >> 2)
    } else {
        let color = ((channels[channel] >> 4) + under[channel] * shown) >> 8;
        (color.min(alpha << 8) * per_alpha + (1 << 23)) >> 24
    });
    (alpha != 0).then_some([red, green, blue, alpha])
}

/// The 4×4 Bayer matrix, from screen pixel (`x`, `y`) along its row.
#[inline(always)]
pub(crate) fn thresholds(x: i32, y: i32) -> u32 {
    const ROWS: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    u32::from_le_bytes(ROWS[y as usize % 4]).rotate_right(x as u32 % 4 * 8)
}

/// Three bytes in RGB565, rounded up where they pass a threshold from 0 to 15. A widened value
/// comes back as itself, and a 4×4 tile's mean is within one of the byte.
#[inline(always)]
pub(crate) fn dither_565([red, green, blue]: [u32; 3], threshold: u32) -> u16 {
    let five = |byte: u32| (byte - (byte >> 5) + (threshold >> 1)) >> 3;
    join_565([
        five(red),
        (green - (green >> 6) + (threshold >> 2)) >> 2,
        five(blue),
    ]) as u16
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::color::SRGB;
    use crate::draw::pixel::space::Linear;
    use crate::format::texel::narrow_565;

    /// Vector loops rely on this, and so test for no clear pixel.
    #[test]
    fn a_clear_pixel_gives_back_any_rgb565_value() {
        let ink = Ink {
            gains: FIELD_GAINS,
            srgb: None,
            thresholds: 0,
            is_big_endian: false,
        };
        for field in 0..64 {
            let under = join_565([field / 2, field, field / 2]) as u16;
            assert_eq!(linear_over_565(&ink, &[0; 4], || under), under);
            assert_eq!(srgb_over_565(&SRGB, &[0; 4], || under), under);
        }
    }

    #[test]
    fn a_lone_byte_arrives_as_the_nearest_stored_value() {
        let ink = |gains| Ink {
            gains,
            srgb: None,
            thresholds: 0,
            is_big_endian: false,
        };
        for stored in 0..=255 {
            let grey = |color: u32| [color << 14, color << 14, color << 14, FULL_ALPHA];
            let (linear, light) = (grey(stored * 255), grey((&SRGB).light(stored)));
            let narrowed = narrow_565([stored; 3]) as u16;
            assert_eq!(linear_over_565(&ink(FIELD_GAINS), &linear, || 0), narrowed);
            assert_eq!(srgb_over_565(&SRGB, &light, || 0), narrowed);
            let channel = alone(Linear, &ink(BYTE_GAINS), &linear, 0);
            assert_eq!([byte(Linear, channel), byte(&SRGB, light[0])], [stored; 2]);
            assert_eq!(
                [halves(Linear, channel), halves(&SRGB, light[0])],
                [2 * stored; 2]
            );
        }
    }
}
