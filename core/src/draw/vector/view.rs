//! A level as one batch reads it: its own texels, or a decoded patch of its blocks.

use core::mem::MaybeUninit;

use fearless_simd::prelude::*;

use super::address::{Places, Side};
use super::texels::Planes;
use crate::draw::source::{Source, Texels};
use crate::draw::walk::Reading;
use crate::format::{Format, FormatId, Texel};
use crate::sampler::Filter;
use crate::simd::blocks::decode_patch;
use crate::simd::memory::Table;
use crate::simd::{Words, lanes, vectorized};

/// The most texels in a patch, and the most for each pixel at which it saves time.
const PATCH_TEXELS: usize = 4096;
const TEXELS_A_PIXEL: usize = 16;

/// Room for a patch.
pub(super) type Patch = [MaybeUninit<[Texel; 4]>; PATCH_TEXELS / 4];

#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub format: FormatId,
    pub filter: Filter,
    pub planes: Planes<'a>,
    pub sides: [Side; 2],
    /// From a texel to the next, if they lie side by side.
    pub texel_bytes: u32,
    /// How many bytes on from its texels to prefetch, and for which lane of each half of a vector.
    ahead: Option<(u32, usize)>,
}

impl<'a> View<'a> {
    /// The last argument is room for planes that are too short to gather from.
    #[inline(always)]
    pub fn new<S: Simd>(
        simd: S,
        format: Format,
        source: &Source<'a>,
        reading: &Reading,
        places: &[Places<S>],
        patch: &'a mut Patch,
        [pixels, extra]: &'a mut [[u8; 8]; 2],
    ) -> Self {
        let (mut format, mut storage) = (format, source.storage);
        let mut sides = [
            Side::new(&source.axes[0], reading),
            Side::new(&source.axes[1], reading),
        ];
        if format.is_compressed() {
            let [columns, rows] = extents(simd, &sides, places)
                .map(|[least, most]| least as usize / 4..most as usize / 4 + 1);
            let stride = (4 * columns.len()).next_multiple_of(lanes::<S>());
            if stride * 4 * rows.len()
                <= PATCH_TEXELS.min(TEXELS_A_PIXEL * lanes::<S>() * places.len())
            {
                sides[0].first = sides[0].first.wrapping_sub(4 * columns.start as u32);
                sides[1].first = sides[1].first.wrapping_sub(4 * rows.start as u32);
                storage.pixels = decode_patch(simd, format.id(), &storage, columns, rows, patch);
                (format, storage.stride) = (Format::RGBA8, 4 * stride);
            }
        }
        Self {
            format: format.id(),
            filter: reading.filter,
            planes: Planes {
                pixels: Table::padded(storage.pixels, pixels),
                stride: storage.stride as u32,
                extra: Table::padded(storage.extra, extra),
                extra_stride: storage.extra_stride as u32,
            },
            sides,
            texel_bytes: format.row_bytes(1) as u32,
            ahead: None,
        }
    }

    /// Has it prefetch what lies `step` from each place. A turned image crosses the rows of its
    /// texture, which no CPU foresees. Two lanes of a vector are enough if they take turns.
    #[inline(always)]
    pub fn look_ahead<S: Simd>(&mut self, [across, down]: [Texels; 2], turn: usize) {
        let bytes = |step: Texels, each: u32| ((step.to_bits() >> 16) as u32).wrapping_mul(each);
        let bytes = bytes(across, self.texel_bytes).wrapping_add(bytes(down, self.planes.stride));
        self.ahead = Some((bytes, turn.wrapping_mul(3) % (lanes::<S>() / 2)));
    }

    #[inline(always)]
    pub fn prefetch<S: Simd>(&self, offsets: &Words<S>) {
        if let Some((bytes, lane)) = self.ahead {
            for lane in [lane, lane + lanes::<S>() / 2] {
                self.planes
                    .pixels
                    .prefetch(offsets[lane % lanes::<S>()].wrapping_add(bytes));
            }
        }
    }

    /// Whether each texel is a word.
    #[inline(always)]
    pub fn has_words(&self) -> bool {
        matches!(
            self.format,
            FormatId::Rgba8 | FormatId::Bgra8 | FormatId::Bgrx8
        )
    }
}

#[inline(never)]
fn extents<S: Simd>(simd: S, [across, down]: &[Side; 2], places: &[Places<S>]) -> [[u32; 2]; 2] {
    vectorized!(simd, {
        [across.extent(simd, places, 0), down.extent(simd, places, 1)]
    })
}
