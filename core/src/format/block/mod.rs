//! The DXT formats.

pub(crate) mod codes;
pub(crate) mod rows;

use super::storage::{DecodeBlocks, Decoding, Gather, Quad, Storage, Texel};
use super::texel::OPAQUE;
use crate::rolled::{keep_rolled, unrolled};
pub(crate) use codes::{Bc2, Bc3};
use codes::{Block, Dxt1};
use rows::decode_blocks;

pub(crate) struct Bc1<const TRANSPARENT: bool>;

macro_rules! block_decodings {
    ($($layout:ty: $bytes:literal, $block:ty, $black:expr;)*) => {$(
        impl Decoding for $layout {
            const DECODE_BLOCKS: Option<DecodeBlocks> =
                Some(|blocks, out, stride| decode_blocks::<$bytes, $block>(blocks, out, stride, $black));

            const GATHER: Gather =
                |storage, quads, all_four| gather::<$bytes, $block>(storage, quads, all_four, $black);
        }
    )*};
}

block_decodings! {
    Bc1<false>: 8, Dxt1, OPAQUE;
    Bc1<true>: 8, Dxt1, 0;
    Bc2: 16, Bc2, 0;
    Bc3: 16, Bc3, 0;
}

/// Reads texels in place. A block's palettes are worked out once for as long as it is read, so a quad's
/// lower row is read from the right, where its upper one ended.
#[inline(never)]
fn gather<const N: usize, B: Block<N>>(
    storage: &Storage<'_>,
    quads: &mut [Quad],
    all_four: bool,
    black: Texel,
) {
    let (mut open, mut colors, mut alphas) = (usize::MAX, [black; 4], [black; 4]);
    for quad in quads {
        let (indices, mut corner) = (*quad, 0);
        let shares_blocks = all_four && indices[0] ^ indices[1] < 4;
        loop {
            keep_rolled();
            let (x, y) = (
                indices[corner % 2] as usize,
                indices[2 + corner / 2 % 2] as usize,
            );
            let start = y / 4 * storage.stride + x / 4 * N;
            let Some(block) = storage.pixels.get(start..).and_then(<[u8]>::first_chunk) else {
                return;
            };
            if core::mem::replace(&mut open, start) != start {
                B::colors(block, black, &mut colors);
                alphas = B::alphas(block);
            }
            // `color_row` would shift a word, which pays only when all four rows are read.
            let (codes, alpha_codes) = (block[N - 4 + y % 4].into(), B::alpha_row(block, y % 4));
            unrolled!(step in [0, 1], {
                if step == 0 || shares_blocks {
                    corner ^= step;
                    let x = indices[corner % 2] as usize % 4;
                    let alpha = B::alpha(&alphas, alpha_codes, x);
                    quad[corner % 4] = B::color(&colors, codes, x) | Texel::from(alpha) << 24;
                }
            });
            if !all_four || corner == 2 {
                break;
            }
            // From 0 to 1, to 3, to 2.
            corner = 0x2031 >> (4 * corner) & 3;
        }
    }
}
