//! Reading each format's texels, as RGBA8.

use fearless_simd::prelude::*;

use super::formula::widen_565;
use crate::format::texel::OPAQUE;
use crate::format::{Format, FormatId};
use crate::simd::blocks::{Endpoints, black, ramp_alpha};
use crate::simd::memory::Table;
use crate::simd::{FIRST_BYTES, Parts, Words, inlined, repeating, splat};

/// The bytes of one level.
pub(super) struct Planes<'a> {
    pub pixels: Table<'a>,
    pub stride: u32,
    pub extra: Table<'a>,
    pub extra_stride: u32,
}

/// A family of formats. Columns and rows lie within the level.
pub(super) trait Layout {
    fn new(format: Format) -> Self;

    fn texel<S: Simd>(&self, simd: S, planes: &Planes<'_>, x: Words<S>, y: Words<S>) -> Words<S>;

    /// The two by two texels from each place on, if that is quicker than reading them singly.
    #[inline(always)]
    fn quad<S: Simd>(
        &self,
        _: S,
        _: &Planes<'_>,
        _: Words<S>,
        _: Words<S>,
    ) -> Option<[Words<S>; 4]> {
        None
    }
}

/// Picks four bytes from each word, by the bytes of `order`.
#[inline(always)]
fn reordered<S: Simd>(simd: S, words: Words<S>, order: u32) -> Words<S> {
    words.shuffled(repeating(simd, FIRST_BYTES) + order)
}

const SWAP_RED_AND_BLUE: u32 = 0x0300_0102;

/// Texels of one to four bytes; always four if `WORDS`.
pub(super) struct Packed<const WORDS: bool> {
    bytes: u32,
    /// The stored byte that each channel comes from, or each half of an RGB565 value.
    order: u32,
    /// The channels that are not zero, and those that are 255.
    kept: u32,
    filled: u32,
    is_565: bool,
    has_plane: bool,
}

impl<const WORDS: bool> Packed<WORDS> {
    #[inline(always)]
    fn unpack<S: Simd>(&self, simd: S, stored: Words<S>) -> Words<S> {
        let ordered = reordered(simd, stored, self.order);
        match WORDS {
            true => ordered | self.filled,
            false if self.is_565 => widen_565::<S>(ordered) | self.filled,
            false => (ordered & self.kept) | self.filled,
        }
    }

    #[inline(always)]
    fn offsets<S: Simd>(&self, simd: S, stride: u32, x: Words<S>, y: Words<S>) -> Words<S> {
        y * stride
            + if WORDS {
                x << 2
            } else {
                x.times_halves(splat(simd, self.bytes))
            }
    }
}

impl<const WORDS: bool> Layout for Packed<WORDS> {
    #[inline(always)]
    fn new(format: Format) -> Self {
        use FormatId::*;
        let (bytes, order, kept, filled) = match format.id() {
            Rgba8 => (4, 0x0302_0100, !0, 0),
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
            bytes,
            order,
            kept,
            filled,
            is_565: matches!(format.id(), Rgb565 | Rgb565Be | Rgb565A8),
            has_plane: !WORDS && format.id() == Rgb565A8,
        }
    }

    #[inline(always)]
    fn texel<S: Simd>(&self, simd: S, planes: &Planes<'_>, x: Words<S>, y: Words<S>) -> Words<S> {
        let offsets = self.offsets(simd, planes.stride, x, y);
        if WORDS {
            return self.unpack(simd, planes.pixels.words(simd, offsets));
        }
        let mut texels = self.unpack(simd, planes.pixels.bytes(simd, offsets));
        if self.has_plane {
            texels |= planes.extra.bytes(simd, y * planes.extra_stride + x) << 24;
        }
        texels
    }

    #[inline(always)]
    fn quad<S: Simd>(
        &self,
        simd: S,
        planes: &Planes<'_>,
        x: Words<S>,
        y: Words<S>,
    ) -> Option<[Words<S>; 4]> {
        let (offsets, step) = (
            self.offsets(simd, planes.stride, x, y),
            if WORDS { 4 } else { self.bytes },
        );
        let stored = planes.pixels.quads(simd, offsets, step, planes.stride)?;
        let unpack = inlined!(|corner: usize| self.unpack(simd, stored[corner]));
        let [a, b, c, d] = [unpack(0), unpack(1), unpack(2), unpack(3)];
        if !self.has_plane {
            return Some([a, b, c, d]);
        }
        let offsets = y * planes.extra_stride + x;
        let upper = planes.extra.bytes(simd, offsets);
        let lower = planes.extra.bytes(simd, offsets + planes.extra_stride);
        Some([
            a | upper << 24,
            b | upper >> 8 << 24,
            c | lower << 24,
            d | lower >> 8 << 24,
        ])
    }
}

pub(super) struct Indexed {
    two_to_a_byte: bool,
}

impl Layout for Indexed {
    #[inline(always)]
    fn new(format: Format) -> Self {
        Self {
            two_to_a_byte: format.id() == FormatId::I4,
        }
    }

    #[inline(always)]
    fn texel<S: Simd>(&self, simd: S, planes: &Planes<'_>, x: Words<S>, y: Words<S>) -> Words<S> {
        let column = x >> u32::from(self.two_to_a_byte);
        let mut index = planes.pixels.bytes(simd, y * planes.stride + column) & 255;
        if self.two_to_a_byte {
            index = (x & 1).simd_eq(0).select(index >> 4, index & 15);
        }
        reordered(
            simd,
            planes.extra.words(simd, index << 2),
            SWAP_RED_AND_BLUE,
        )
    }
}

pub(super) struct Blocks(FormatId);

impl Layout for Blocks {
    #[inline(always)]
    fn new(format: Format) -> Self {
        Self(format.id())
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
