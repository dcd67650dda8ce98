//! Formats that store each texel by itself.

use super::id::FormatId;
use super::storage::Texel;
use crate::color::{luma, narrow_5, narrow_6, widen_5, widen_6};
use crate::rolled::keep_rolled;

pub(crate) const OPAQUE: Texel = 0xff << 24;

/// Turns blue, green, red, alpha into red, green, blue, alpha, and back.
#[inline(always)]
pub(crate) const fn swap_red_and_blue(texel: Texel) -> Texel {
    texel.swap_bytes().rotate_right(8)
}

/// In place of a byte's index: the channel is not stored, and reads as 0.
pub(crate) const ZERO: usize = 8;
/// In place of a byte's index: the channel is not stored, and reads as 255.
pub(crate) const FULL: usize = 9;

/// `N` bytes a texel, with the index of each channel among them.
pub(crate) struct Bytes<
    const N: usize,
    const R: usize,
    const G: usize,
    const B: usize,
    const A: usize,
>;

pub(crate) type Rgba8 = Bytes<4, 0, 1, 2, 3>;
pub(crate) type Bgra8 = Bytes<4, 2, 1, 0, 3>;
pub(crate) type Bgrx8 = Bytes<4, 2, 1, 0, FULL>;
pub(crate) type Rgb8 = Bytes<3, 0, 1, 2, FULL>;
pub(crate) type Bgr8 = Bytes<3, 2, 1, 0, FULL>;
pub(crate) type Rg8 = Bytes<2, 0, 1, ZERO, FULL>;
pub(crate) type R8 = Bytes<1, 0, ZERO, ZERO, FULL>;
pub(crate) type A8 = Bytes<1, FULL, FULL, FULL, 0>;
pub(crate) type L8 = Bytes<1, 0, 0, 0, FULL>;

impl<const N: usize, const R: usize, const G: usize, const B: usize, const A: usize>
    Bytes<N, R, G, B, A>
{
    #[inline(always)]
    pub fn unpack(bytes: &[u8; N]) -> [u8; 4] {
        let channel = |index: usize| match bytes.get(index) {
            Some(&byte) => byte,
            None if index == FULL => 0xff,
            None => 0,
        };
        [channel(R), channel(G), channel(B), channel(A)]
    }
}

/// The three fields of an RGB565 value, red first.
#[inline(always)]
pub(crate) const fn split_565(value: u32) -> [u32; 3] {
    [value >> 11, (value >> 5) & 63, value & 31]
}

#[inline(always)]
pub(crate) const fn join_565([red, green, blue]: [u32; 3]) -> u32 {
    red << 11 | green << 5 | blue
}

/// The channels of an RGB565 value, widened to bytes by repeating their top bits.
#[inline(always)]
pub(crate) const fn widen_565(value: u32) -> [u32; 3] {
    let [red, green, blue] = split_565(value);
    [widen_5(red), widen_6(green), widen_5(blue)]
}

/// The bytes of two texels, a word for each channel, with the first texel's in the low half.
pub(super) struct ChannelPairs(pub [u32; 4]);

impl ChannelPairs {
    #[inline(always)]
    pub const fn texels(&self) -> [Texel; 2] {
        let [red, green, blue, alpha] = self.0;
        let (low, high) = (red | green << 8, blue | alpha << 8);
        [low & 0xffff | high << 16, low >> 16 | high & 0xffff_0000]
    }
}

/// Widens the RGB565 values in both halves of a word at once.
#[inline(always)]
pub(super) const fn widen_565_pair(values: u32, alphas: u32) -> ChannelPairs {
    let (fives, bytes) = (0x001f_001f, 0x00ff_00ff);
    ChannelPairs([
        widen_5((values >> 11) & fives) & bytes,
        widen_6((values >> 5) & 0x003f_003f) & bytes,
        widen_5(values & fives) & bytes,
        alphas,
    ])
}

/// The RGB565 value nearest to three bytes.
#[inline(always)]
pub(crate) const fn narrow_565([red, green, blue]: [u32; 3]) -> u32 {
    join_565([narrow_5(red), narrow_6(green), narrow_5(blue)])
}

/// Three bytes as a texel with no alpha.
#[inline(always)]
pub(crate) const fn join_bytes([red, green, blue]: [u32; 3]) -> Texel {
    red | green << 8 | blue << 16
}

/// A texel's red, green and blue.
#[inline(always)]
pub(crate) const fn split_bytes(texel: Texel) -> [u32; 3] {
    [texel & 0xff, (texel >> 8) & 0xff, (texel >> 16) & 0xff]
}

pub(crate) struct Rgb565<const BIG_ENDIAN: bool>;

impl<const BIG_ENDIAN: bool> Rgb565<BIG_ENDIAN> {
    #[inline(always)]
    pub fn value(bytes: [u8; 2]) -> u32 {
        u32::from(if BIG_ENDIAN {
            u16::from_be_bytes(bytes)
        } else {
            u16::from_le_bytes(bytes)
        })
    }

    #[inline(always)]
    pub fn bytes(value: u32) -> [u8; 2] {
        if BIG_ENDIAN {
            (value as u16).to_be_bytes()
        } else {
            (value as u16).to_le_bytes()
        }
    }

    #[inline(always)]
    pub fn pack(rgba: [u8; 4]) -> [u8; 2] {
        Self::bytes(narrow_565(split_bytes(Texel::from_le_bytes(rgba))))
    }
}

pub(crate) struct Rgb565A8;

pub(crate) struct Indexed<const BITS: u32>;

/// Writes texels in a format that has no blocks or palette. It leaves out any alpha plane.
#[inline(never)]
pub(crate) fn encode(id: FormatId, texels: &[[u8; 4]], mut out: &mut [u8]) {
    use FormatId::*;
    let size = id.unit().bytes.into();
    if matches!(id, Rgb565 | Rgb565Be | Rgb565A8) {
        for (bytes, &rgba) in out.as_chunks_mut().0.iter_mut().zip(texels) {
            keep_rolled();
            let [low, high] = self::Rgb565::<false>::pack(rgba);
            *bytes = if id == Rgb565Be {
                [high, low]
            } else {
                [low, high]
            };
        }
        return;
    }
    for &rgba in texels {
        let texel = Texel::from_le_bytes(rgba);
        let mut stored = match id {
            Bgra8 | Bgr8 => swap_red_and_blue(texel),
            Bgrx8 => swap_red_and_blue(texel) | OPAQUE,
            L8 => luma(split_bytes(texel)),
            A8 => texel >> 24,
            _ => texel,
        };
        for byte in out.split_off_mut(..size).unwrap_or_default() {
            keep_rolled();
            (*byte, stored) = (stored as u8, stored >> 8);
        }
    }
}

/// Writes the alpha plane of texels, as far as `out` reaches.
#[inline]
pub(crate) fn encode_alphas(texels: &[[u8; 4]], out: &mut [u8]) {
    for (byte, &[.., alpha]) in out.iter_mut().zip(texels) {
        keep_rolled();
        *byte = alpha;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn narrowing_picks_the_nearest_widened_value() {
        for byte in 0..=255_u32 {
            let narrowed = widen_565(narrow_565([byte; 3]));
            for other in (0..64).map(|field| widen_565(join_565([field / 2, field, field / 2]))) {
                for (narrowed, other) in narrowed.into_iter().zip(other) {
                    assert!(narrowed.abs_diff(byte) <= other.abs_diff(byte), "{byte}");
                }
            }
        }
    }
}
