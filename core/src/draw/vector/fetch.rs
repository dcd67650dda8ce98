//! Reading the texels round each place, as RGBA8.

use fearless_simd::prelude::*;

use super::blocks::block_quads;
use super::places::Places;
use super::wrap::wrapped;
use crate::draw::raster::source::Source;
use crate::format::FormatId;
use crate::rolled::each;
use crate::sampler::Filter;
use crate::simd::memory::Table;
use crate::simd::texels::Packing;
use crate::simd::{Parts, Words, inlined, splat, vectorized};

/// Each pixel's texels, row by row. A nearest read has only the first.
pub(super) type Quads<S> = [Words<S>; 4];

/// The bytes of one level.
#[derive(Clone, Copy)]
pub(super) struct Planes<'a> {
    pub format: FormatId,
    pub pixels: Table<'a>,
    pub stride: u32,
    extra: Table<'a>,
    extra_stride: u32,
}

impl<'a> Planes<'a> {
    /// The last argument is room for planes that are too short to gather from.
    #[inline(always)]
    pub fn new<'l: 'a>(source: &Source<'l>, [pixels, extra]: &'a mut [[u8; 8]; 2]) -> Self {
        let storage = &source.level.storage;
        Self {
            format: source.level.format.id(),
            pixels: Table::padded(storage.pixels, pixels),
            stride: storage.stride as u32,
            extra: Table::padded(storage.extra, extra),
            extra_stride: storage.extra_stride as u32,
        }
    }

    /// The texel in each column and row.
    #[inline(always)]
    fn texels<S: Simd>(&self, simd: S, x: Words<S>, y: Words<S>) -> Words<S> {
        let (packing, two_to_a_byte) = (Packing::new(self.format), self.format == FormatId::I4);
        let column = (x >> u32::from(two_to_a_byte)).dot_halves(splat(simd, packing.bytes));
        let mut stored = self.pixels.bytes(simd, y * self.stride + column);
        if two_to_a_byte {
            stored = (x & 1).simd_eq(0).select(stored >> 4, stored) & 15;
        }
        let mut texels = packing.unpack(simd, self.extra, stored);
        if self.format == FormatId::Rgb565A8 {
            texels |= self.extra.bytes(simd, y * self.extra_stride + x) << 24;
        }
        texels
    }

    /// The 2×2 texels from each column and row on, if that is quicker than one by one.
    #[inline(always)]
    fn quads<S: Simd>(&self, simd: S, x: Words<S>, y: Words<S>) -> Option<Quads<S>> {
        if self.format == FormatId::I4 {
            return None;
        }
        let packing = Packing::new(self.format);
        let offsets = y * self.stride + x.dot_halves(splat(simd, packing.bytes));
        let stored = self
            .pixels
            .quads(simd, &offsets, packing.bytes, self.stride)?;
        let quads =
            each!(corner in [0, 1, 2, 3] => packing.unpack(simd, self.extra, stored[corner]));
        if self.format != FormatId::Rgb565A8 {
            return Some(quads);
        }
        let offsets = y * self.extra_stride + x;
        let alphas = self.extra.quads(simd, &offsets, 1, self.extra_stride)?;
        Some(each!(corner in [0, 1, 2, 3] => quads[corner] | alphas[corner] << 24))
    }
}

/// Reads any places of any format, and leaves them wrapped.
#[inline(never)]
pub(super) fn fetch<S: Simd>(
    simd: S,
    source: &Source<'_>,
    planes: &Planes<'_>,
    places: &mut Places<S>,
) -> Quads<S> {
    vectorized!(simd, {
        *places = each!(axis in [0, 1] => wrapped(simd, &source.axes[axis], places[axis]));
        // Only a repeat, or a window of one texel, goes on from its last texel.
        let pair = inlined!(|axis: usize| {
            let (window, index) = (source.axes[axis].window, places[axis] >> 16);
            let is_last = index.simd_eq(u32::from(window.count) - 1);
            let next = is_last.select(splat(simd, 0), index + 1);
            let first = u32::from(window.first);
            ([index + first, next + first], is_last)
        });
        let ((x, is_last_column), (y, is_last_row)) = (pair(0), pair(1));
        let corners = if source.filter == Filter::Linear {
            4
        } else {
            1
        };
        if source.level.format.is_compressed() {
            return block_quads(
                simd,
                planes.format,
                planes.pixels,
                planes.stride,
                [x, y],
                corners,
            );
        }
        if corners == 4
            && !(is_last_column | is_last_row).any_true()
            && let Some(quads) = planes.quads(simd, x[0], y[0])
        {
            return quads;
        }
        let mut quads = [splat(simd, 0); 4];
        for (corner, texels) in quads.iter_mut().enumerate().take(corners) {
            *texels = planes.texels(simd, x[corner % 2], y[corner / 2]);
        }
        quads
    })
}
