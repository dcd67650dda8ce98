//! Formats that store each texel by itself, as RGBA8 with a texel to a lane.

use fearless_simd::prelude::*;

use super::memory::{Table, load, store};
use super::{FIRST_BYTES, Parts, Unit, Words, counting, lanes, repeating, vectorized, with_unit};
use crate::format::texel::OPAQUE;
use crate::format::{FormatId, Storage};

const IN_ORDER: u32 = 0x0302_0100;
const SWAP_RED_AND_BLUE: u32 = 0x0300_0102;

/// Picks four bytes from each word, by the bytes of `order`.
#[inline(always)]
fn reordered<S: Simd>(simd: S, words: Words<S>, order: u32) -> Words<S> {
    words.shuffled(repeating(simd, FIRST_BYTES) + order)
}

/// BGRA8 as RGBA8.
#[inline(always)]
pub(crate) fn from_bgra<S: Simd>(simd: S, stored: Words<S>, is_opaque: bool) -> Words<S> {
    reordered(simd, stored, SWAP_RED_AND_BLUE) | if is_opaque { OPAQUE } else { 0 }
}

/// The RGB565 value in each low half as RGBA8, with no alpha.
#[inline(always)]
pub(crate) fn widen_565<S: Simd>(values: Words<S>) -> Words<S> {
    let red_and_blue = (values >> 8 & 0xf8) | (values << 19 & 0x00f8_0000);
    let green = values << 5 & 0xfc00;
    red_and_blue | green | (red_and_blue >> 5 & 0x0007_0007) | (green >> 6 & 0x0300)
}

/// How a format packs a texel, or an index, into up to four bytes.
#[derive(Clone, Copy)]
pub(crate) struct Packing {
    format: FormatId,
    pub bytes: u32,
    /// The stored byte that each channel comes from, or each half of an RGB565 value.
    order: u32,
    /// The channels that are not zero, and those that are 255.
    kept: u32,
    filled: u32,
}

impl Packing {
    #[inline(always)]
    pub fn new(format: FormatId) -> Self {
        use FormatId::*;
        let (bytes, order, kept, filled) = match format {
            Rgba8 => (4, IN_ORDER, !0, 0),
            Bgra8 => (4, SWAP_RED_AND_BLUE, !0, 0),
            Bgrx8 => (4, SWAP_RED_AND_BLUE, !0, OPAQUE),
            Rgb8 => (3, 0x0002_0100, !0, OPAQUE),
            Bgr8 => (3, 0x0000_0102, !0, OPAQUE),
            Rg8 | Rgb565 => (2, 0x0100, 0xffff, OPAQUE),
            Rgb565Be => (2, 0x0001, 0xffff, OPAQUE),
            Rgb565A8 => (2, 0x0100, 0xffff, 0),
            R8 => (1, 0, 0xff, OPAQUE),
            A8 => (1, 0, !0, !OPAQUE),
            _ => (1, 0, !0, OPAQUE),
        };
        Self {
            format,
            bytes,
            order,
            kept,
            filled,
        }
    }

    /// From the bytes that start at each texel.
    #[inline(always)]
    pub fn unpack<S: Simd>(&self, simd: S, palette: Table<'_>, stored: Words<S>) -> Words<S> {
        use FormatId::*;
        let ordered = reordered(simd, stored, self.order);
        match self.format {
            Rgb565 | Rgb565Be | Rgb565A8 => widen_565::<S>(ordered) | self.filled,
            I4 | I8 => reordered(
                simd,
                palette.words(simd, (stored & 255) << 2),
                SWAP_RED_AND_BLUE,
            ),
            _ => (ordered & self.kept) | self.filled,
        }
    }
}

/// Writes row `y` as RGBA8, and says whether the format and the CPU let it.
pub(crate) fn decode(format: FormatId, storage: &Storage<'_>, y: u32, out: &mut [u8]) -> bool {
    Unit::up_to(u16::MAX)
        .filter(|_| !matches!(format, FormatId::I4 | FormatId::Rgb565A8))
        .map(|unit| with_unit!(unit, simd => decode_row(simd, format, storage, y, out)))
        .is_some()
}

fn decode_row<S: Simd>(simd: S, format: FormatId, storage: &Storage<'_>, y: u32, out: &mut [u8]) {
    vectorized!(simd, {
        let (packing, mut spare) = (Packing::new(format), [0; 8]);
        let palette = Table::padded(storage.extra, &mut spare);
        let spread = (counting(simd) * (packing.bytes * 0x0101_0101) + IN_ORDER).to_bytes();
        let mut stored = storage
            .pixels
            .get(y as usize * storage.stride..)
            .unwrap_or_default();
        for out in out.chunks_mut(4 * lanes::<S>()) {
            let words = load(simd, stored).swizzle_dyn(spread);
            store(simd, packing.unpack(simd, palette, words), out);
            stored = stored
                .get(packing.bytes as usize * lanes::<S>()..)
                .unwrap_or_default();
        }
    });
}
