//! Halving two rows straight into one, for the formats that are most often drawn to.

use super::reduce::Reducer;
use crate::color::ColorSpace;
use crate::format::texel::Rgb565;
use crate::format::{FormatId, Texel};
use crate::rolled::{each, keep_rolled};
use crate::texture::Texture;

/// Fills a row from the two, twice as long, that it covers. The bytes are [`Reducer::of_four`]'s.
pub(super) type HalveRows = fn(&Reducer, [&[u8]; 2], &mut [u8]);

/// The loop for a texture's format and colour space, if it has one.
pub(super) fn halve_rows(texture: &Texture<'_>) -> Option<HalveRows> {
    match (texture.format().id(), texture.color_space()) {
        (FormatId::Rgba8 | FormatId::Bgra8 | FormatId::Bgrx8, _) => Some(halve_words),
        (FormatId::Rgb565, ColorSpace::Linear) => Some(halve_565::<false>),
        (FormatId::Rgb565Be, ColorSpace::Linear) => Some(halve_565::<true>),
        _ => None,
    }
}

#[inline(always)]
fn each_square<const N: usize>(
    rows: [&[u8]; 2],
    out: &mut [u8],
    mean: impl Fn([[u8; N]; 4]) -> [u8; N],
) {
    let [top, bottom] = rows.map(|row| row.as_chunks::<N>().0.as_chunks::<2>().0);
    for ((texel, top), bottom) in out.as_chunks_mut().0.iter_mut().zip(top).zip(bottom) {
        *texel = mean([top[0], top[1], bottom[0], bottom[1]]);
        keep_rolled();
    }
}

/// Colour channels are all treated alike, so their order does not matter.
fn halve_words(reducer: &Reducer, rows: [&[u8]; 2], out: &mut [u8]) {
    each_square(rows, out, |texels| {
        reducer
            .of_four(&each!(i in [0, 1, 2, 3] => Texel::from_le_bytes(texels[i])))
            .to_le_bytes()
    });
}

fn halve_565<const BIG_ENDIAN: bool>(_: &Reducer, rows: [&[u8]; 2], out: &mut [u8]) {
    each_square(rows, out, |texels| {
        let values = each!(i in [0, 1, 2, 3] => Rgb565::<BIG_ENDIAN>::value(texels[i]));
        Rgb565::<BIG_ENDIAN>::bytes(mean_565(values))
    });
}

/// The value nearest to the mean of four that have been widened, with all channels in one word.
#[inline(always)]
fn mean_565(values: [u32; 4]) -> u32 {
    const FIELDS: u32 = 0x07e0_f81f;
    const ONES: u32 = 0x0020_0801;
    // The bits that widening repeats. They are too small to do more than break a tie.
    let tops = |fields: u32| (fields >> 2) & 0x3807 | (fields >> 4) & 0x0060_0000;
    let [a, b, c, d] = each!(i in [0, 1, 2, 3] => (values[i] | values[i] << 16) & FIELDS);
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
                    mean_565(values),
                    narrow_565(split_bytes(want)),
                    "{fields:?}"
                );
            }
        }
    }
}
