//! Decoding whole rows of texels that lie side by side.

use fearless_simd::prelude::*;

use super::texels::{Layout, Packed};
use crate::format::FormatId;
use crate::level::Level;
use crate::simd::memory::{Table, load, store};
use crate::simd::{Unit, counting, lanes, vectorized, with_unit};

impl Level<'_> {
    /// Writes row `y` as RGBA8, and says whether the format and the CPU let it.
    pub(crate) fn decode_row_in_vectors(&self, y: u32, out: &mut [u8]) -> bool {
        let has_whole_bytes = !matches!(self.format.id(), FormatId::I4 | FormatId::Rgb565A8);
        Unit::up_to(u16::MAX)
            .filter(|_| has_whole_bytes)
            .map(|unit| with_unit!(unit, simd => decode_row(simd, self, y, out)))
            .is_some()
    }
}

fn decode_row<S: Simd>(simd: S, level: &Level<'_>, y: u32, out: &mut [u8]) {
    vectorized!(simd, {
        let (layout, bytes) = (
            Packed::<false>::new(level.format.id()),
            level.format.row_bytes(1),
        );
        let (storage, mut spare) = (&level.storage, [0; 8]);
        let palette = Table::padded(storage.extra, &mut spare);
        let spread = (counting(simd) * (bytes as u32 * 0x0101_0101) + 0x0302_0100).to_bytes();
        let mut stored = storage
            .pixels
            .get(y as usize * storage.stride..)
            .unwrap_or_default();
        for out in out.chunks_mut(4 * lanes::<S>()) {
            let words = load(simd, stored).swizzle_dyn(spread);
            store(simd, layout.unpack(simd, palette, words), out);
            stored = stored.get(bytes * lanes::<S>()..).unwrap_or_default();
        }
    });
}
