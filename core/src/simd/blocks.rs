//! DXT blocks, one to a lane.

use fearless_simd::prelude::*;

use super::memory::{load, store};
use super::{
    FIRST_BYTES, Flags, Parts, Unit, Words, inlined, lanes, repeating, splat, vectorized, with_unit,
};
use crate::format::texel::OPAQUE;
use crate::format::{FormatId, Texel};
use crate::rolled::unrolled;

/// One, for the share of a second endpoint: just over 2^14, which rounds every blend exactly.
const WHOLE: u32 = 6 * SIXTH;
const SIXTH: u32 = 2731;

/// Each pair of bytes in halves, blended by the second's share out of [`WHOLE`].
#[inline(always)]
fn blend<S: Simd>(pair: Words<S>, share: Words<S>) -> Words<S> {
    (pair.dot_halves((share << 16) - share + WHOLE) + (1 << 13)) >> 14
}

/// Both colours of each block: each channel as a pair of bytes in halves.
#[derive(Clone, Copy)]
pub(crate) struct Endpoints<S: Simd> {
    channels: [Words<S>; 3],
    /// Whether the block has three colours and black.
    pub has_black: Flags<S>,
}

impl<S: Simd> Endpoints<S> {
    #[inline(always)]
    pub fn new(simd: S, word: Words<S>, is_dxt1: bool) -> Self {
        let halves: S::u16s = word.bitcast();
        Self {
            channels: [
                (((halves >> 11) * 33) >> 2).bitcast(),
                (((halves >> 5 & 63) * 65) >> 4).bitcast(),
                (((halves & 31) * 33) >> 2).bitcast(),
            ],
            has_black: (word << 16).simd_le(word) & Flags::<S>::splat(simd, is_dxt1),
        }
    }

    /// The colour of each code, with no alpha. A code for black gives any.
    #[inline(always)]
    pub fn color(&self, simd: S, codes: Words<S>) -> Words<S> {
        let sixths = self
            .has_black
            .select(splat(simd, 0x360), splat(simd, 0x4260));
        let share = (sixths >> (codes << 2) & 15).times_halves(splat(simd, SIXTH));
        let [red, green, blue] = self.channels;
        blend::<S>(red, share) | blend::<S>(green, share) << 8 | blend::<S>(blue, share) << 16
    }

    /// The same for DXT1, with alpha.
    #[inline(always)]
    pub fn texel(&self, simd: S, codes: Words<S>, black: Texel) -> Words<S> {
        (self.has_black & codes.simd_eq(3))
            .select(splat(simd, black), self.color(simd, codes) | OPAQUE)
    }

    /// The same for all four codes.
    #[inline(always)]
    pub fn palette(&self, simd: S, black: Texel) -> [Words<S>; 4] {
        let [red, green, blue] = self.channels;
        let (low, high) = (red | green << 8, blue | 0xff00_ff00);
        [
            low.low_halves(high),
            low.high_halves(high),
            self.texel(simd, splat(simd, 2), black),
            self.texel(simd, splat(simd, 3), black),
        ]
    }
}

/// The alpha of each DXT5 code, from the word that starts its block.
#[inline(always)]
pub(crate) fn ramp_alpha<S: Simd>(simd: S, word: Words<S>, codes: Words<S>) -> Words<S> {
    let (first, second) = (word & 255, word >> 8 & 255);
    let has_eight = first.simd_gt(second);
    let step = has_eight.select(splat(simd, WHOLE.div_ceil(7)), splat(simd, WHOLE / 5));
    let share = codes
        .simd_lt(2)
        .select(codes << 14, (codes - 1).times_halves(step));
    (has_eight | codes.simd_lt(6)).select(
        blend::<S>(first | second << 16, share),
        (codes & 1).times_halves(splat(simd, 255)),
    )
}

/// What DXT1's black is.
pub(crate) const fn black(format: FormatId) -> Texel {
    if matches!(format, FormatId::Bc1) {
        OPAQUE
    } else {
        0
    }
}

/// Decodes a row of blocks into `band`: up to four rows of `row_bytes`, which may end within a
/// block. Says whether the CPU could.
pub(crate) fn decode(format: FormatId, blocks: &[u8], band: &mut [u8], row_bytes: usize) -> bool {
    Unit::up_to(u16::MAX)
        .map(|unit| decode_on(unit, format, blocks, band, row_bytes))
        .is_some()
}

fn decode_on(unit: Unit, format: FormatId, blocks: &[u8], band: &mut [u8], row_bytes: usize) {
    with_unit!(unit, simd => decode_band(simd, format, blocks, band, row_bytes));
}

const fn block_bytes(format: FormatId) -> usize {
    if matches!(format, FormatId::Bc1 | FormatId::Bc1a) {
        8
    } else {
        16
    }
}

#[inline(never)]
fn decode_band<S: Simd>(
    simd: S,
    format: FormatId,
    blocks: &[u8],
    band: &mut [u8],
    row_bytes: usize,
) {
    vectorized!(simd, {
        match block_bytes(format) {
            8 => decode_blocks::<S, 8>(simd, format, blocks, band, row_bytes),
            _ => decode_blocks::<S, 16>(simd, format, blocks, band, row_bytes),
        }
    });
}

/// Four vectors with a block to a lane, as four with a block to every four lanes.
#[inline(always)]
fn by_block<S: Simd>([a, b, c, d]: [Words<S>; 4]) -> [Words<S>; 4] {
    let ((ac_low, ac_high), (bd_low, bd_high)) = (a.interleave(c), b.interleave(d));
    let (low, high) = (ac_low.interleave(bd_low), ac_high.interleave(bd_high));
    [low.0, low.1, high.0, high.1]
}

#[inline(always)]
fn decode_blocks<S: Simd, const BYTES: usize>(
    simd: S,
    format: FormatId,
    blocks: &[u8],
    band: &mut [u8],
    row_bytes: usize,
) {
    let vector_bytes = 4 * lanes::<S>();
    for index in 0..row_bytes.div_ceil(4 * vector_bytes) {
        let blocks = blocks
            .get(index * BYTES * lanes::<S>()..)
            .unwrap_or_default();
        let part = inlined!(|at: usize| {
            load(simd, blocks.get(at * vector_bytes..).unwrap_or_default())
        });
        let (even, odd) = part(0).deinterleave(part(1));
        let (mut endpoints, mut codes, mut alphas) = (even, odd, [even; 4]);
        if BYTES == 16 {
            let (more_even, more_odd) = part(2).deinterleave(part(3));
            let (first, second);
            (first, endpoints) = even.deinterleave(more_even);
            (second, codes) = odd.deinterleave(more_odd);
            alphas = by_block::<S>(alpha_words(simd, format, first, second));
        }
        let endpoints = Endpoints::new(simd, endpoints, BYTES == 8);
        let color = inlined!(|code: u32| match BYTES {
            8 => endpoints.texel(simd, splat(simd, code), black(format)),
            _ => endpoints.color(simd, splat(simd, code)),
        });
        let palettes = by_block::<S>([color(0), color(1), color(2), color(3)]);
        let codes = by_block::<S>([codes; 4]);
        for y in 0..4 {
            let row = band.get_mut(y * row_bytes..(y + 1) * row_bytes);
            let Some(mut out) = row.and_then(|row| row.get_mut(4 * index * vector_bytes..)) else {
                break;
            };
            unrolled!(quarter in [0, 1, 2, 3], {
                if out.is_empty() {
                    continue;
                }
                let picked = (codes[quarter] >> (8 * y as u32))
                    .times_halves(repeating(simd, [256, 64, 16, 4]));
                // A code's two bits go to every byte of its lane, and name a colour's four bytes.
                let picked = (picked >> 6 & 12).shuffled(repeating(simd, FIRST_BYTES));
                let mut texels = palettes[quarter].shuffled(picked | 0x0302_0100);
                if BYTES == 16 {
                    texels |= alpha_row(simd, format, alphas[quarter], y as u32) << 24;
                }
                store(simd, texels, out);
                out = out.get_mut(vector_bytes..).unwrap_or_default();
            });
            let _ = out;
        }
    }
}

/// A block's eight alphas if it has a ramp, then the codes of its upper and its lower rows.
#[inline(always)]
fn alpha_words<S: Simd>(
    simd: S,
    format: FormatId,
    first: Words<S>,
    second: Words<S>,
) -> [Words<S>; 4] {
    if format == FormatId::Bc2 {
        return [first, second, first, second];
    }
    let alpha = inlined!(|code: u32| ramp_alpha(simd, first, splat(simd, code)) << (code % 4 * 8));
    [
        (first & 0xffff) | alpha(2) | alpha(3),
        alpha(4) | alpha(5) | alpha(6) | alpha(7),
        first >> 16 | second << 16,
        second >> 8,
    ]
}

/// Each texel's alpha in its low byte, from a block's [`alpha_words`].
#[inline(always)]
fn alpha_row<S: Simd>(simd: S, format: FormatId, words: Words<S>, y: u32) -> Words<S> {
    let codes = words.shuffled(splat(simd, 0x0b0a_0908 + y / 2 * 0x0404_0404));
    if format == FormatId::Bc2 {
        let codes = (codes >> (y % 2 * 16)).times_halves(repeating(simd, [4096, 256, 16, 1])) >> 12;
        return codes | codes << 4;
    }
    let codes = (codes >> (y % 2 * 12)).times_halves(repeating(simd, [8192, 1024, 128, 16]));
    words.shuffled(codes >> 13)
}

#[cfg(test)]
mod tests {
    extern crate std;
    use std::vec::Vec;

    use super::*;
    use crate::{Format, Texture};

    #[test]
    fn every_unit_decodes_what_is_fetched() {
        // Every pair of alpha endpoints, in rows that end within a vector and within a block.
        let (width, height) = (1027, 1023);
        let noise = |index: usize| (index as u64).pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
        for format in [Format::BC1, Format::BC1A, Format::BC2, Format::BC3] {
            let byte = |index: usize| match index % 16 {
                0 | 1 if format == Format::BC3 => (index >> 4 >> (index % 16 * 8)) as u8,
                _ => noise(index) as u8,
            };
            let bytes = Vec::from_iter((0..format.level_bytes(width, height)).map(byte));
            let texture = Texture::new(format, width, height, &bytes).unwrap();
            let fetch = |index| texture.fetch(index % width, index / width, 0).unwrap();
            let expected = Vec::from_iter((0..width * height).flat_map(fetch));
            for unit in [128, 256, 512].into_iter().filter_map(Unit::up_to) {
                let (mut decoded, row_bytes) = (std::vec![0; expected.len()], width as usize * 4);
                let rows = bytes.chunks(format.row_bytes(width));
                for (blocks, band) in rows.zip(decoded.chunks_mut(4 * row_bytes)) {
                    decode_on(unit, format.id(), blocks, band, row_bytes);
                }
                assert!(decoded == expected, "{format:?}");
            }
        }
    }
}
