//! The last stage: blending pixels with a target's, and writing them in its format.

use crate::color::luma_of_halves;
use crate::draw::formula::{
    FULL_ALPHA, Pixel, Space, WHOLE, alpha_byte, byte_factor, composite, dither_565, scale_alpha,
    unweigh,
};
use crate::format::texel::{Bytes, Rgb565, widen_565};

pub(crate) type Store<S> = fn(S, &[Pixel], &mut [u8], &Storing<'_>);

/// How pixels meet the target's.
#[derive(Clone, Copy)]
pub(crate) enum Meeting<'a> {
    /// Straight pixels take their place.
    Write,
    /// Weighted pixels go over them.
    Over,
    /// Weighted pixels take the place of a share of each: these `u32`s, out of `WHOLE`.
    Mix(&'a [[u8; 4]]),
}

pub(crate) struct Storing<'a> {
    pub meeting: Meeting<'a>,
    /// The dither thresholds of the next four pixels, first lowest.
    pub thresholds: Option<u32>,
    /// Whether the target has the store's format in [the other order](Stored::reorder).
    pub reordered: bool,
}

/// The 4×4 Bayer matrix, from screen pixel (`x`, `y`) along its row.
pub(crate) fn thresholds(x: i32, y: i32) -> u32 {
    const ROWS: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    u32::from_le_bytes(ROWS[y as usize % 4]).rotate_right(x as u32 % 4 * 8)
}

/// A format of `N`-byte pixels that can be drawn into.
pub(crate) trait Stored<const N: usize> {
    const HAS_ALPHA: bool;

    /// Its colour and its alpha, as bytes.
    fn load(bytes: &[u8; N]) -> ([u32; 3], u32);

    fn encode<S: Space>(space: S, color: [u32; 3], alpha: u32, threshold: Option<u32>) -> [u8; N];

    /// Swaps the bytes of RGB565, and otherwise red and blue.
    #[inline(always)]
    fn reorder(bytes: &mut [u8; N]) {
        bytes.swap(0, (N - 1).min(2));
    }
}

#[inline(always)]
fn color_bytes<S: Space>(space: S, [red, green, blue]: [u32; 3]) -> [u32; 3] {
    [space.byte(red), space.byte(green), space.byte(blue)]
}

impl<const BIG_ENDIAN: bool> Stored<2> for Rgb565<BIG_ENDIAN> {
    const HAS_ALPHA: bool = false;

    #[inline(always)]
    fn load(bytes: &[u8; 2]) -> ([u32; 3], u32) {
        (widen_565(Self::value(*bytes)), 255)
    }

    #[inline(always)]
    fn encode<S: Space>(space: S, color: [u32; 3], _: u32, threshold: Option<u32>) -> [u8; 2] {
        Self::bytes(match threshold {
            Some(threshold) => dither_565(color_bytes(space, color), threshold),
            None => space.rgb565(color),
        })
    }
}

impl<const N: usize, const R: usize, const G: usize, const B: usize, const A: usize> Stored<N>
    for Bytes<N, R, G, B, A>
{
    const HAS_ALPHA: bool = A < N;

    #[inline(always)]
    fn load(bytes: &[u8; N]) -> ([u32; 3], u32) {
        let [red, green, blue, alpha] = Self::unpack(bytes);
        ([red.into(), green.into(), blue.into()], alpha.into())
    }

    #[inline(always)]
    fn encode<S: Space>(space: S, color: [u32; 3], alpha: u32, _: Option<u32>) -> [u8; N] {
        if N == 1 {
            // Luma of rounded bytes would round twice, which can cost more than a step.
            let halves = |channel: usize| space.halves(color[channel]);
            return [luma_of_halves([halves(0), halves(1), halves(2)]) as u8; N];
        }
        let [red, green, blue] = color_bytes(space, color);
        Self::pack([red as u8, green as u8, blue as u8, alpha_byte(alpha) as u8])
    }
}

pub(crate) fn store<const N: usize, T: Stored<N>, S: Space>(
    space: S,
    pixels: &[Pixel],
    out: &mut [u8],
    storing: &Storing<'_>,
) {
    let mut thresholds = storing.thresholds;
    for (index, (pixel, out)) in pixels.iter().zip(out.as_chunks_mut::<N>().0).enumerate() {
        let threshold = thresholds.map(|thresholds| thresholds & 15);
        thresholds = thresholds.map(|thresholds| thresholds.rotate_right(8));
        let [red, green, blue, alpha] = *pixel;
        let (mut color, mut alpha) = ([red, green, blue], alpha);
        let through = match storing.meeting {
            Meeting::Write => 0,
            Meeting::Mix(shares) if T::HAS_ALPHA => {
                (WHOLE
                    - shares
                        .get(index)
                        .map_or(0, |share| u32::from_ne_bytes(*share)))
                    * 255
            }
            _ => FULL_ALPHA - alpha,
        };
        if through == FULL_ALPHA && red | green | blue == 0 {
            continue;
        }
        let reordered = |mut bytes: [u8; N]| {
            if storing.reordered {
                T::reorder(&mut bytes);
            }
            bytes
        };
        if T::HAS_ALPHA && !matches!(storing.meeting, Meeting::Write) {
            let (under, under_alpha) = T::load(&reordered(*out));
            let through = if under_alpha == 255 {
                through
            } else {
                scale_alpha(through, byte_factor(under_alpha))
            };
            let [red, green, blue] = composite::<S, true>(space, pixel, under, through);
            let mut mixed = [red, green, blue, (alpha + through).min(FULL_ALPHA)];
            unweigh(&mut mixed);
            (color, alpha) = ([mixed[0], mixed[1], mixed[2]], mixed[3]);
        } else if through != 0 {
            color = composite::<S, true>(space, pixel, T::load(&reordered(*out)).0, through);
        }
        *out = reordered(T::encode(space, color, alpha, threshold));
    }
}
