//! Reading each format's texels, as RGBA8.

use fearless_simd::prelude::*;

use super::fetch::Texels;
use super::formula::widen_565;
use crate::format::FormatId;
use crate::format::texel::OPAQUE;
use crate::sampler::Filter;
use crate::simd::blocks::{Endpoints, black, ramp_alpha};
use crate::simd::memory::Table;
use crate::simd::{FIRST_BYTES, Parts, Words, inlined, repeating, splat};

/// The bytes of one level.
#[derive(Clone, Copy)]
pub(super) struct Planes<'a> {
    pub pixels: Table<'a>,
    pub stride: u32,
    pub extra: Table<'a>,
    pub extra_stride: u32,
}

/// A family of formats.
pub(super) trait Layout: Copy {
    fn new(format: FormatId) -> Self;

    /// The texel in each column and row, which lie within the level.
    fn texel<S: Simd>(&self, simd: S, planes: &Planes<'_>, x: Words<S>, y: Words<S>) -> Words<S>;

    /// What a filter reads from each offset on, if that is quicker than texel by texel.
    #[inline(always)]
    fn quad<S: Simd>(&self, _: S, _: &Planes<'_>, _: &Words<S>, _: Filter) -> Option<Texels<S>> {
        None
    }
}

/// Picks four bytes from each word, by the bytes of `order`.
#[inline(always)]
fn reordered<S: Simd>(simd: S, words: Words<S>, order: u32) -> Words<S> {
    words.shuffled(repeating(simd, FIRST_BYTES) + order)
}

const IN_ORDER: u32 = 0x0302_0100;
const SWAP_RED_AND_BLUE: u32 = 0x0300_0102;

/// Texels or indices of up to four bytes; always four if `WORDS`.
#[derive(Clone, Copy)]
pub(super) struct Packed<const WORDS: bool> {
    format: FormatId,
    bytes: u32,
    /// The stored byte that each channel comes from, or each half of an RGB565 value.
    order: u32,
    /// The channels that are not zero, and those that are 255.
    kept: u32,
    filled: u32,
}

impl<const WORDS: bool> Packed<WORDS> {
    /// From the bytes that start at each texel.
    #[inline(always)]
    pub fn unpack<S: Simd>(&self, simd: S, palette: Table<'_>, stored: Words<S>) -> Words<S> {
        use FormatId::*;
        let ordered = reordered(simd, stored, self.order);
        match self.format {
            _ if WORDS => ordered | self.filled,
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

impl<const WORDS: bool> Layout for Packed<WORDS> {
    #[inline(always)]
    fn new(format: FormatId) -> Self {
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

    #[inline(always)]
    fn texel<S: Simd>(&self, simd: S, planes: &Planes<'_>, x: Words<S>, y: Words<S>) -> Words<S> {
        let row = y * planes.stride;
        if WORDS {
            return self.unpack(
                simd,
                planes.extra,
                planes.pixels.words(simd, row + (x << 2)),
            );
        }
        let two_to_a_byte = self.format == FormatId::I4;
        let column = (x >> u32::from(two_to_a_byte)).times_halves(splat(simd, self.bytes));
        let mut stored = planes.pixels.bytes(simd, row + column);
        if two_to_a_byte {
            stored = (x & 1).simd_eq(0).select(stored >> 4, stored) & 15;
        }
        let mut texels = self.unpack(simd, planes.extra, stored);
        if self.format == FormatId::Rgb565A8 {
            texels |= planes.extra.bytes(simd, y * planes.extra_stride + x) << 24;
        }
        texels
    }

    #[inline(always)]
    fn quad<S: Simd>(
        &self,
        simd: S,
        planes: &Planes<'_>,
        offsets: &Words<S>,
        filter: Filter,
    ) -> Option<Texels<S>> {
        if !WORDS && matches!(self.format, FormatId::I4 | FormatId::Rgb565A8) {
            return None;
        }
        let unpack = inlined!(|stored: Words<S>| self.unpack(simd, planes.extra, stored));
        if filter == Filter::Nearest {
            return Some([unpack(planes.pixels.bytes(simd, *offsets)); 4]);
        }
        let stored @ [a, b, c, d] = planes.pixels.quads(
            simd,
            offsets,
            if WORDS { 4 } else { self.bytes },
            planes.stride,
        )?;
        if WORDS && self.format == FormatId::Rgba8 {
            return Some(stored);
        }
        Some([unpack(a), unpack(b), unpack(c), unpack(d)])
    }
}

#[derive(Clone, Copy)]
pub(super) struct Blocks(FormatId);

impl Layout for Blocks {
    #[inline(always)]
    fn new(format: FormatId) -> Self {
        Self(format)
    }

    #[inline(always)]
    fn texel<S: Simd>(&self, simd: S, planes: &Planes<'_>, x: Words<S>, y: Words<S>) -> Words<S> {
        let (row, index) = ((y >> 2) * planes.stride, (y & 3) << 2 | (x & 3));
        if matches!(self.0, FormatId::Bc1 | FormatId::Bc1a) {
            let [endpoints, codes] = planes.pixels.pairs(simd, row + (x >> 2 << 3));
            let codes = codes >> (index << 1) & 3;
            return Endpoints::new(simd, endpoints, true).texel(simd, codes, black(self.0));
        }
        let block = row + (x >> 2 << 4);
        let [endpoints, codes] = planes.pixels.pairs(simd, block + 8);
        let color = Endpoints::new(simd, endpoints, false).color(simd, codes >> (index << 1) & 3);
        let [first, second] = planes.pixels.pairs(simd, block);
        let (is_upper, index) = (index.simd_lt(8), index & 7);
        if self.0 == FormatId::Bc2 {
            let code = is_upper.select(first, second) >> (index << 2) << 28;
            return color | code | code >> 4;
        }
        let codes = is_upper.select(first >> 16 | second << 16, second >> 8);
        color | ramp_alpha(simd, first, codes >> (index + (index << 1)) & 7) << 24
    }
}
