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

/// Fills a row from the two, twice as long, that it covers. The bytes are [`Reducer::of_four`]'s.
#[inline(never)]
pub(super) fn halve_rows(id: FormatId, reducer: &Reducer, rows: [&[u8]; 2], out: &mut [u8]) {
    if matches!(id, FormatId::Rgb565 | FormatId::Rgb565Be) {
        each_square(rows, out, |top, bottom| {
            let (top, bottom) = (u32::from_le_bytes(top), u32::from_le_bytes(bottom));
            // Swapping bytes also swaps the two values of a pair, which a mean does not notice.
            let big_endian = id == FormatId::Rgb565Be;
            let mean = mean_565(match big_endian {
                true => [top.swap_bytes(), bottom.swap_bytes()],
                false => [top, bottom],
            }) as u16;
            if big_endian {
                mean.to_be_bytes()
            } else {
                mean.to_le_bytes()
            }
        });
    } else {
        // Colour channels are all treated alike, so their order does not matter.
        each_square(rows, out, |top, bottom| {
            let (top, bottom) = (u64::from_le_bytes(top), u64::from_le_bytes(bottom));
            let quad = each!(i in [0, 1, 2, 3] => ([top, bottom][i / 2] >> (i % 2 * 32)) as Texel);
            reducer.of_four(&quad).to_le_bytes()
        });
    }
}

/// Makes each texel of `out` from a pair of the top row and a pair of the bottom one.
#[inline(always)]
fn each_square<const PAIR: usize, const N: usize>(
    rows: [&[u8]; 2],
    out: &mut [u8],
    mean: impl Fn([u8; PAIR], [u8; PAIR]) -> [u8; N],
) {
    let [top, bottom] = each!(i in [0, 1] => rows[i].as_chunks().0);
    for ((texel, top), bottom) in out.as_chunks_mut().0.iter_mut().zip(top).zip(bottom) {
        *texel = mean(*top, *bottom);
        keep_rolled();
    }
}

/// The value nearest to the mean of two pairs, once widened, with all channels in one word.
#[inline(always)]
fn mean_565(pairs: [u32; 2]) -> u32 {
    const FIELDS: u32 = 0x07e0_f81f;
    const ONES: u32 = 0x0020_0801;
    // The bits that widening repeats. They are too small to do more than break a tie.
    let tops = |fields: u32| (fields >> 2) & 0x3807 | (fields >> 4) & 0x0060_0000;
    // Each word has one value's red and blue, and the other's green.
    let [a, b] = each!(i in [0, 1] => pairs[i] & FIELDS);
    let [c, d] = each!(i in [0, 1] => pairs[i].rotate_left(16) & FIELDS);
    let (sum, repeated) = (a + b + c + d, tops(a) + tops(b) + tops(c) + tops(d));
    let below = (sum >> 2) & FIELDS;
    let midpoint = 2 * (tops(below) + tops(below + ONES));
    let nearest = ((8 * sum + 16 * ONES + repeated - midpoint) >> 5) & FIELDS;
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
        let reducer = Reducer::new(&texture.with_color_space(ColorSpace::Linear));
        for code in 0..1_u32 << 24 {
            let fields = [0, 6, 12, 18].map(|shift| (code >> shift) % 64);
            if fields.is_sorted() {
                let values = fields.map(|field| join_565([field / 2, field, field % 32]));
                let want =
                    reducer.of_four(&values.map(|value| join_bytes(widen_565(value)) | OPAQUE));
                assert_eq!(
                    mean_565([0, 2].map(|i| values[i] | values[i + 1] << 16)),
                    narrow_565(split_bytes(want)),
                    "{fields:?}"
                );
            }
        }
    }
}
