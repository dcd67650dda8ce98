//! Decoding whole blocks.

use super::Texel;
use super::block::Block;

/// Decodes blocks side by side into four rows of `out` that start `stride` texels apart.
/// Texels are stored little-endian, so that `out` holds RGBA8 bytes.
pub(super) fn decode_blocks<const N: usize, B: Block<N>>(
    blocks: &[u8],
    out: &mut [Texel],
    stride: usize,
) {
    let blocks = blocks.as_chunks::<N>().0;
    let Some(rows) = four_rows(out, stride, blocks.len()) else {
        return;
    };
    let [row0, row1, row2, row3] = rows;
    for ((((block, out0), out1), out2), out3) in
        blocks.iter().zip(row0).zip(row1).zip(row2).zip(row3)
    {
        let (colors, alphas) = (B::colors(block), B::alphas(block));
        let row = |y: usize| {
            let texel = |x: usize| B::pick(&colors, &alphas, B::row(block, y), x).to_le();
            [texel(0), texel(1), texel(2), texel(3)]
        };
        *out0 = row(0);
        *out1 = row(1);
        *out2 = row(2);
        *out3 = row(3);
    }
}

#[inline(always)]
fn four_rows(out: &mut [Texel], stride: usize, blocks: usize) -> Option<[&mut [[Texel; 4]]; 4]> {
    let (row0, rest) = out.split_at_mut_checked(stride)?;
    let (row1, rest) = rest.split_at_mut_checked(stride)?;
    let (row2, row3) = rest.split_at_mut_checked(stride)?;
    Some([
        row0.as_chunks_mut().0.get_mut(..blocks)?,
        row1.as_chunks_mut().0.get_mut(..blocks)?,
        row2.as_chunks_mut().0.get_mut(..blocks)?,
        row3.as_chunks_mut().0.get_mut(..blocks)?,
    ])
}
