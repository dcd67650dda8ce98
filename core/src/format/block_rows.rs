//! The kernel that decodes whole blocks.
#![allow(unsafe_code)]

use super::Texel;
use super::block::{Block, unrolled};

/// Decodes blocks side by side into four rows of `out` that start `stride` texels apart.
/// Texels are stored little-endian, so that `out` holds RGBA8 bytes.
pub(super) fn decode_blocks<const N: usize, B: Block<N>>(
    blocks: &[u8],
    out: &mut [Texel],
    stride: usize,
) {
    let blocks = blocks.as_chunks::<N>().0;
    if blocks.len() > stride / 4 || out.len() / 4 < stride {
        return;
    }
    let mut corner = out.as_mut_ptr();
    for block in blocks {
        // SAFETY: `out` has four rows of `stride` texels, and each has four texels for each block.
        let row = |y: usize| unsafe { &mut *corner.add(y * stride).cast::<[Texel; 4]>() };
        // Colour and alpha are two passes, since together they need too many registers.
        let colors = B::colors(block);
        unrolled!(y in [0, 1, 2, 3], {
            let (out, codes) = (row(y), B::color_row(block, y));
            unrolled!(x in [0, 1, 2, 3], { out[x] = B::color(&colors, codes, x).to_le() });
        });
        if N > 8 {
            let alphas = B::alphas(block);
            unrolled!(y in [0, 1, 2, 3], {
                let out: &mut [[u8; 4]; 4] = bytemuck::must_cast_mut(row(y));
                let codes = B::alpha_row(block, y);
                unrolled!(x in [0, 1, 2, 3], { out[x][3] = B::alpha(&alphas, codes, x) });
            });
        }
        corner = corner.wrapping_add(4);
    }
}
