//! The last stage: blending pixels with a target's, and writing them in its format.

#[cfg(arm_dsp)]
mod dsp;

use crate::color::luma_of_halves;
use crate::draw::formula::{
    FULL_ALPHA, Linear, Pixel, Space, Srgb, WHOLE, alpha_byte, byte_factor, composite, dither_565,
    scale_alpha, unweigh, weigh,
};
use crate::format::texel::{Rgb565, widen_565};

/// A target's store for each colour space.
pub(crate) struct Stores {
    pub linear: fn(Linear, &[Pixel], &mut [u8], &Style<'_>),
    pub srgb: fn(Srgb, &[Pixel], &mut [u8], &Style<'_>),
}

impl Stores {
    pub const RGB565: Self = Self::of::<2, Fields>();
    pub const THREE_BYTES: Self = Self::of::<3, Channels>();
    pub const FOUR_BYTES: Self = Self::of::<4, Channels>();
    pub const LUMA: Self = Self::of::<1, Luma>();

    const fn of<const N: usize, T: Stored<N>>() -> Self {
        Self {
            linear: store::<N, T, Linear>,
            srgb: store::<N, T, Srgb>,
        }
    }
}

/// How pixels meet the target's.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Meeting {
    /// Straight pixels take their place.
    Write,
    /// Weighted pixels go over them.
    Over,
    /// Straight pixels go over them.
    WeighThenOver,
    /// Weighted pixels go over them, with colour that can outshine its alpha.
    SaturateOver,
}

#[derive(Clone, Copy)]
pub(crate) struct Style<'a> {
    pub meeting: Meeting,
    /// Whether the high byte of RGB565 comes first, or else blue does.
    pub reordered: bool,
    /// 255 if a fourth byte is not alpha.
    pub padding: u8,
    /// The dither thresholds of the next four pixels, first lowest; zero for no dither.
    pub thresholds: u32,
    /// If there are any, each pixel takes the place of so much, out of `WHOLE`, of one that has
    /// alpha, and does not go over it.
    pub shares: &'a [u32],
}

/// The 4×4 Bayer matrix, from screen pixel (`x`, `y`) along its row.
pub(crate) fn thresholds(x: i32, y: i32) -> u32 {
    const ROWS: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    u32::from_le_bytes(ROWS[y as usize % 4]).rotate_right(x as u32 % 4 * 8)
}

/// A family of formats with `N`-byte pixels.
trait Stored<const N: usize> {
    /// A pixel with its colour in the order in which it is loaded and written.
    #[inline(always)]
    fn in_order(pixel: &Pixel, _: Style<'_>) -> Pixel {
        *pixel
    }

    /// Its colour, as bytes.
    fn load(bytes: &[u8; N], style: Style<'_>) -> [u32; 3];

    /// Writes all but a fourth byte.
    fn write<S: Space>(space: S, color: [u32; 3], bytes: &mut [u8; N], style: Style<'_>);
}

struct Fields;

impl Stored<2> for Fields {
    #[inline(always)]
    fn load(bytes: &[u8; 2], style: Style<'_>) -> [u32; 3] {
        widen_565(Self::swapped(Rgb565::<false>::value(*bytes), style) % (1 << 16))
    }

    #[inline(always)]
    fn write<S: Space>(space: S, color: [u32; 3], bytes: &mut [u8; 2], style: Style<'_>) {
        let value = match style.thresholds {
            0 => space.rgb565(color),
            thresholds => dither_565(color_bytes(space, color), thresholds & 15),
        };
        *bytes = Rgb565::<false>::bytes(Self::swapped(value, style));
    }
}

impl Fields {
    /// Swaps the bytes if the style says so, with no branch. It leaves rubbish above them.
    #[inline(always)]
    fn swapped(value: u32, style: Style<'_>) -> u32 {
        (value | value << 16) >> (8 * u32::from(style.reordered))
    }
}

struct Channels;

impl<const N: usize> Stored<N> for Channels {
    #[inline(always)]
    fn in_order(pixel: &Pixel, style: Style<'_>) -> Pixel {
        let first = 2 * usize::from(style.reordered);
        [pixel[first], pixel[1], pixel[2 - first], pixel[3]]
    }

    #[inline(always)]
    fn load(bytes: &[u8; N], _: Style<'_>) -> [u32; 3] {
        [bytes[0].into(), bytes[1].into(), bytes[2].into()]
    }

    #[inline(always)]
    fn write<S: Space>(space: S, color: [u32; 3], bytes: &mut [u8; N], _: Style<'_>) {
        let [first, green, third] = color_bytes(space, color);
        [bytes[0], bytes[1], bytes[2]] = [first as u8, green as u8, third as u8];
    }
}

struct Luma;

impl Stored<1> for Luma {
    #[inline(always)]
    fn load(&[grey]: &[u8; 1], _: Style<'_>) -> [u32; 3] {
        [grey.into(); 3]
    }

    #[inline(always)]
    fn write<S: Space>(space: S, color: [u32; 3], bytes: &mut [u8; 1], _: Style<'_>) {
        // Luma of rounded bytes would round twice, which can cost more than a step.
        let halves = |channel: usize| space.halves(color[channel]);
        *bytes = [luma_of_halves([halves(0), halves(1), halves(2)]) as u8];
    }
}

#[inline(always)]
fn color_bytes<S: Space>(space: S, [red, green, blue]: [u32; 3]) -> [u32; 3] {
    [space.byte(red), space.byte(green), space.byte(blue)]
}

fn store<const N: usize, T: Stored<N>, S: Space>(
    space: S,
    pixels: &[Pixel],
    out: &mut [u8],
    style: &Style<'_>,
) {
    #[cfg(arm_dsp)]
    let store_on_opaque = dsp::store_on_opaque::<N, S>;
    #[cfg(not(arm_dsp))]
    let store_on_opaque = store_on_opaque::<N, T, S>;
    // Going by the pixels' count, three-byte ones take no division.
    let out = out
        .get_mut(..pixels.len() * N)
        .unwrap_or_default()
        .as_chunks_mut::<N>()
        .0;
    let stored = if N < 4 || style.shares.is_empty() {
        store_on_opaque(space, pixels, out, style)
    } else {
        0
    };
    if N == 4
        && let (Some(pixels @ [_, ..]), Some(out)) = (pixels.get(stored..), out.get_mut(stored..))
    {
        store_on_any::<N, T, S>(space, pixels, out, style);
    }
}

/// Stores pixels until one must go over a pixel that is not opaque, and returns how many.
#[cfg(not(arm_dsp))]
#[inline(always)]
fn store_on_opaque<const N: usize, T: Stored<N>, S: Space>(
    space: S,
    pixels: &[Pixel],
    out: &mut [[u8; N]],
    style: &Style<'_>,
) -> usize {
    let mut style = *style;
    for (index, (pixel, out)) in pixels.iter().zip(out).enumerate() {
        let (mut pixel, own_style) = (T::in_order(pixel, style), style);
        style.thresholds = style.thresholds.rotate_right(8);
        let mut color = [pixel[0], pixel[1], pixel[2]];
        if style.meeting == Meeting::Write {
            if let Some(alpha) = out.get_mut(3) {
                *alpha = alpha_byte(pixel[3]) as u8 | style.padding;
            }
        } else {
            if style.meeting == Meeting::WeighThenOver {
                pixel = weigh(pixel);
            }
            if pixel[3] == 0 && pixel[0] | pixel[1] | pixel[2] == 0 {
                continue;
            }
            if let Some(alpha @ 0..=254) = out.get_mut(3) {
                if style.padding == 0 {
                    return index;
                }
                *alpha = 255;
            }
            let (under, through) = (T::load(out, style), FULL_ALPHA - pixel[3]);
            color = if style.meeting == Meeting::SaturateOver {
                composite::<S, true>(space, &pixel, under, through)
            } else {
                composite::<S, false>(space, &pixel, under, through)
            };
        }
        T::write(space, color, out, own_style);
    }
    pixels.len()
}

/// Blends pixels with those of a target that has alpha.
#[inline(never)]
fn store_on_any<const N: usize, T: Stored<N>, S: Space>(
    space: S,
    pixels: &[Pixel],
    out: &mut [[u8; N]],
    style: &Style<'_>,
) {
    let mut shares = style.shares.iter();
    for (pixel, out) in pixels.iter().zip(out) {
        let mut pixel = T::in_order(pixel, *style);
        if style.meeting == Meeting::WeighThenOver {
            pixel = weigh(pixel);
        }
        let share = shares.next();
        let through = share.map_or(FULL_ALPHA - pixel[3], |share| (WHOLE - share) * 255);
        if through == FULL_ALPHA && pixel[0] | pixel[1] | pixel[2] == 0 {
            continue;
        }
        let through = match out[N - 1] {
            255 => through,
            under_alpha => scale_alpha(through, byte_factor(under_alpha.into())),
        };
        let [first, green, third] =
            composite::<S, true>(space, &pixel, T::load(out, *style), through);
        let mut mixed = [first, green, third, (pixel[3] + through).min(FULL_ALPHA)];
        unweigh(&mut mixed);
        T::write(space, [mixed[0], mixed[1], mixed[2]], out, *style);
        out[N - 1] = alpha_byte(mixed[3]) as u8;
    }
}
