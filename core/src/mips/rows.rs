//! Halving two rows straight into one, for the formats that are most often drawn to.

use super::reduce::Reducer;
use crate::color::ColorSpace;
use crate::format::{FormatId, Texel};
use crate::rolled::{each, keep_rolled};
use crate::texture::Texture;

/// Whether [`halve_rows`] takes a texture's format and colour space.
pub(super) fn can_halve_rows(texture: &Texture<'_>) -> bool {
    match texture.format().id() {
        FormatId::Rgba8 | FormatId::Bgra8 | FormatId::Bgrx8 => true,
        FormatId::Rgb565 | FormatId::Rgb565Be => texture.color_space() == ColorSpace::Linear,
        _ => false,
    }
}

/// Fills a row from the two, twice as long, that it covers. The bytes are [`Reducer::of_four`]'s,
/// with `reducers` taking turns.
#[inline(never)]
pub(super) fn halve_rows(id: FormatId, reducers: &[Reducer; 2], rows: [&[u8]; 2], out: &mut [u8]) {
    match id {
        FormatId::Rgb565 => halve_565::<false>(&reducers[0], rows, out),
        FormatId::Rgb565Be => halve_565::<true>(&reducers[0], rows, out),
        _ => {
            let [mut reducer, mut next] = reducers.each_ref();
            // Colour channels are all treated alike, so their order does not matter.
            each_square(rows, out, |top, bottom| {
                let (top, bottom) = (u64::from_le_bytes(top), u64::from_le_bytes(bottom));
                let quad =
                    each!(i in [0, 1, 2, 3] => ([top, bottom][i / 2] >> (i % 2 * 32)) as Texel);
                let texel = reducer.of_four(&quad);
                core::mem::swap(&mut reducer, &mut next);
                texel.to_le_bytes()
            });
        }
    }
}

#[inline(never)]
fn halve_565<const BIG_ENDIAN: bool>(first: &Reducer, rows: [&[u8]; 2], out: &mut [u8]) {
    let mut half = half_565(first);
    each_square(rows, out, |top, bottom| {
        // Swapping bytes also swaps the two values of a pair, which a mean does not notice.
        let read = if BIG_ENDIAN {
            u32::from_be_bytes
        } else {
            u32::from_le_bytes
        };
        let mean = mean_565([read(top), read(bottom)], half) as u16;
        half = 31 * ONES - half;
        if BIG_ENDIAN {
            mean.to_be_bytes()
        } else {
            mean.to_le_bytes()
        }
    });
}

/// Makes each texel of `out` from a pair of the top row and a pair of the bottom one.
#[inline(always)]
fn each_square<const PAIR: usize, const N: usize>(
    rows: [&[u8]; 2],
    out: &mut [u8],
    mut mean: impl FnMut([u8; PAIR], [u8; PAIR]) -> [u8; N],
) {
    let [top, bottom] = each!(i in [0, 1] => rows[i].as_chunks().0);
    for ((texel, top), bottom) in out.as_chunks_mut().0.iter_mut().zip(top).zip(bottom) {
        *texel = mean(*top, *bottom);
        keep_rolled();
    }
}

/// One in each field of an RGB565 value whose green has moved to the upper half of the word.
const ONES: u32 = 0x0020_0801;

/// What [`mean_565`] adds before it truncates: half a step in 32nds, or just under.
#[inline(always)]
fn half_565(reducer: &Reducer) -> u32 {
    (16 - reducer.ties_down()) * ONES
}

/// The value nearest to the mean of two pairs, once widened, with all channels in one word.
#[inline(always)]
fn mean_565(pairs: [u32; 2], half: u32) -> u32 {
    const FIELDS: u32 = 0x07e0_f81f;
    // The bits that widening repeats. They are too small to do more than break a tie.
    let tops = |fields: u32| (fields >> 2) & 0x3807 | (fields >> 4) & 0x0060_0000;
    // Each word has one value's red and blue, and the other's green.
    let [a, b] = each!(i in [0, 1] => pairs[i] & FIELDS);
    let [c, d] = each!(i in [0, 1] => pairs[i].rotate_left(16) & FIELDS);
    let (sum, repeated) = (a + b + c + d, tops(a) + tops(b) + tops(c) + tops(d));
    let below = (sum >> 2) & FIELDS;
    let midpoint = 2 * (tops(below) + tops(below + ONES));
    let nearest = ((8 * sum + half + repeated - midpoint) >> 5) & FIELDS;
    (nearest | nearest >> 16) & 0xffff
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Format;
    use crate::format::texel::{OPAQUE, join_565, join_bytes, narrow_565, split_bytes, widen_565};

    #[test]
    fn every_four_rgb565_fields_round_as_their_bytes_do() {
        let texture = Texture::new(Format::RGB565, 1, 1, &[0; 2]).unwrap();
        let reducers = Reducer::new(&texture.with_color_space(ColorSpace::Linear)).for_row(0);
        for code in 0..1_u32 << 24 {
            let fields = [0, 6, 12, 18].map(|shift| (code >> shift) % 64);
            for reducer in reducers.iter().filter(|_| fields.is_sorted()) {
                let values = fields.map(|field| join_565([field / 2, field, field % 32]));
                let want =
                    reducer.of_four(&values.map(|value| join_bytes(widen_565(value)) | OPAQUE));
                assert_eq!(
                    mean_565(
                        [0, 2].map(|i| values[i] | values[i + 1] << 16),
                        half_565(reducer)
                    ),
                    narrow_565(split_bytes(want)),
                    "{fields:?}"
                );
            }
        }
    }
}
