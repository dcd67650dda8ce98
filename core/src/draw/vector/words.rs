//! Reading texels of four bytes that lie side by side. It is done in the loop that filters them,
//! whose arithmetic hides the wait for memory.

use fearless_simd::prelude::*;

use super::fetch::Quads;
use crate::draw::raster::source::Source;
use crate::format::FormatId;
use crate::rolled::each;
use crate::simd::memory::Table;
use crate::simd::texels::from_bgra;
use crate::simd::{Words, lanes};

/// How far down the screen texels are prefetched.
const ROWS_AHEAD: i32 = 16;

#[derive(Clone, Copy)]
pub(super) struct WordReader<'a> {
    format: FormatId,
    table: Table<'a>,
    stride: u32,
    /// How many bytes on from its texels to prefetch, and for which lane of each half of a vector.
    ahead: u32,
    lane: usize,
}

impl<'a> WordReader<'a> {
    /// For screen row `y`. `spare` is room for a level that is too short to gather from.
    #[inline(always)]
    pub fn new<'l: 'a, S: Simd>(source: &Source<'l>, y: i32, spare: &'a mut [u8; 8]) -> Self {
        let storage = source.level.storage;
        // A turned image crosses the rows of its texture, which no CPU foresees. Two lanes of a
        // vector are enough to prefetch for, if they take turns.
        let [right, down] = each!(axis in [0, 1] => (source.patch.down[axis].wrapping_mul(ROWS_AHEAD) >> 16) as u32);
        Self {
            format: source.level.format.id(),
            table: Table::padded(storage.pixels, spare),
            stride: storage.stride as u32,
            ahead: down
                .wrapping_mul(storage.stride as u32)
                .wrapping_add(right << 2),
            lane: (y as usize).wrapping_mul(3) % (lanes::<S>() / 2),
        }
    }

    /// # Safety
    /// If `BILINEAR`, the level has the 2×2 texels from each offset on.
    #[inline(always)]
    pub unsafe fn read<S: Simd, const BILINEAR: bool>(
        &self,
        simd: S,
        offsets: &Words<S>,
    ) -> Quads<S> {
        if self.ahead != 0 {
            self.table
                .prefetch(offsets[self.lane].wrapping_add(self.ahead));
            self.table
                .prefetch(offsets[self.lane + lanes::<S>() / 2].wrapping_add(self.ahead));
        }
        let stored = match BILINEAR {
            // SAFETY: the caller's promise.
            true => unsafe { self.table.quads_unchecked(simd, offsets, 4, self.stride) },
            false => [self.table.words(simd, *offsets); 4],
        };
        match self.format {
            FormatId::Rgba8 => stored,
            format => {
                each!(corner in [0, 1, 2, 3] => from_bgra(simd, stored[corner], format == FormatId::Bgrx8))
            }
        }
    }
}
