//! Reading the texels round each place as RGBA8, for all but words that lie side by side.

use fearless_simd::prelude::*;

use super::address::{Address, Addresses};
use super::blocks::{block_quads, dxt1_quads};
use crate::draw::raster::source::Source;
use crate::format::FormatId;
use crate::rolled::each;
use crate::sampler::Filter;
use crate::simd::memory::Table;
use crate::simd::room::{Filling, Room};
use crate::simd::texels::Packing;
use crate::simd::{Parts, Words, splat, vectorized};

/// Each pixel's texels, row by row. A nearest read has only the first.
pub(super) type Quads<S> = [Words<S>; 4];

/// The bytes of one level.
#[derive(Clone, Copy)]
struct Planes<'a> {
    format: FormatId,
    packing: Packing,
    pixels: Table<'a>,
    stride: u32,
    extra: Table<'a>,
    extra_stride: u32,
}

impl<'a> Planes<'a> {
    /// The last argument is room for planes that are too short to gather from.
    #[inline(always)]
    fn new<'l: 'a>(source: &Source<'l>, [pixels, extra]: &'a mut [[u8; 8]; 2]) -> Self {
        let storage = &source.level.storage;
        Self {
            format: source.level.format.id(),
            packing: Packing::new(source.level.format.id()),
            pixels: Table::padded(storage.pixels, pixels),
            stride: storage.stride as u32,
            extra: Table::padded(storage.extra, extra),
            extra_stride: storage.extra_stride as u32,
        }
    }

    /// The texel in each column and row.
    #[inline(always)]
    fn texels<S: Simd>(&self, simd: S, x: Words<S>, y: Words<S>) -> Words<S> {
        let (packing, two_to_a_byte) = (self.packing, self.format == FormatId::I4);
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
        let packing = self.packing;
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

/// The texels of some of a batch's reads, and a bit for each read that is among them.
pub(super) struct Fetched<'a, S: Simd> {
    pub quads: &'a [Quads<S>],
    pub reads: u32,
}

/// Reads the texels that the sampler cannot read by itself.
#[inline(always)]
pub(super) fn fetch<'a, S: Simd>(
    simd: S,
    source: &Source<'_>,
    addresses: &Addresses<'_, S>,
    room: &'a mut Room<Quads<S>>,
) -> Fetched<'a, S> {
    use FormatId::*;
    let (quads, reads) = match source.level.format.id() {
        Rgba8 | Bgra8 | Bgrx8 if addresses.on_seam == 0 => (&[][..], 0),
        Rgba8 | Bgra8 | Bgrx8 => (
            fetch_packed(simd, source, addresses, addresses.on_seam, room),
            addresses.on_seam,
        ),
        Bc1 | Bc1a | Bc2 | Bc3 => (fetch_blocks(simd, source, addresses, room), !0),
        _ => (fetch_packed(simd, source, addresses, !0, room), !0),
    };
    Fetched { quads, reads }
}

/// The two columns and the two rows that each place reads.
#[inline(always)]
fn indices<S: Simd>(simd: S, source: &Source<'_>, address: &Address<S>) -> [[Words<S>; 2]; 2] {
    each!(axis in [0, 1] => {
        let (window, index) = (source.axes[axis].window, address.places[axis] >> 16);
        // Only a repeat, or a window of one texel, goes on from its last texel.
        let next = index.simd_eq(u32::from(window.count) - 1).select(splat(simd, 0), index + 1);
        [index + u32::from(window.first), next + u32::from(window.first)]
    })
}

/// How many of a quad's texels are read.
#[inline(always)]
fn corners(source: &Source<'_>) -> usize {
    if source.filter == Filter::Linear {
        4
    } else {
        1
    }
}

#[inline(never)]
fn fetch_packed<'a, S: Simd>(
    simd: S,
    source: &Source<'_>,
    addresses: &Addresses<'_, S>,
    mut wanted: u32,
    room: &'a mut Room<Quads<S>>,
) -> &'a [Quads<S>] {
    vectorized!(simd, {
        let (mut fetched, mut spare) = (Filling::new(room), [[0; 8]; 2]);
        let planes = Planes::new(source, &mut spare);
        while wanted != 0
            && let index = wanted.trailing_zeros()
            && let Some(address) = addresses.reads.get(index as usize)
        {
            wanted &= wanted - 1;
            let [x, y] = indices(simd, source, address);
            if source.filter == Filter::Linear
                && addresses.on_seam >> index & 1 == 0
                && let Some(quads) = planes.quads(simd, x[0], y[0])
            {
                fetched.push(quads);
                continue;
            }
            let mut quads = [splat(simd, 0); 4];
            for (corner, texels) in quads.iter_mut().enumerate().take(corners(source)) {
                *texels = planes.texels(simd, x[corner % 2], y[corner / 2]);
            }
            fetched.push(quads);
        }
        &*fetched.filled()
    })
}

#[inline(never)]
fn fetch_blocks<'a, S: Simd>(
    simd: S,
    source: &Source<'_>,
    addresses: &Addresses<'_, S>,
    room: &'a mut Room<Quads<S>>,
) -> &'a [Quads<S>] {
    vectorized!(simd, {
        let (mut fetched, mut spare) = (Filling::new(room), [0; 8]);
        let (format, storage) = (source.level.format.id(), &source.level.storage);
        let (table, stride) = (
            Table::padded(storage.pixels, &mut spare),
            storage.stride as u32,
        );
        let is_bilinear_dxt1 =
            matches!(format, FormatId::Bc1 | FormatId::Bc1a) && source.filter == Filter::Linear;
        let first = each!(axis in [0, 1] => u32::from(source.axes[axis].window.first));
        for (index, address) in addresses.reads.iter().enumerate() {
            if is_bilinear_dxt1
                && addresses.on_seam >> index & 1 == 0
                && let Some(quads) = dxt1_quads(simd, format, storage, first, &address.places)
            {
                fetched.push(quads);
            } else {
                let indices = indices(simd, source, address);
                fetched.push(block_quads(
                    simd,
                    format,
                    table,
                    stride,
                    indices,
                    corners(source),
                ));
            }
        }
        &*fetched.filled()
    })
}
