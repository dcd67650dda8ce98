//! Reading texels from blocks in place.

use super::block::Block;
use super::texel::item;
use super::{Quad, Storage, Texel};
use crate::rolled::keep_rolled;

/// A block with its palettes worked out.
struct Opened<'a, const N: usize, B: Block<N>> {
    /// Its column and row in the grid of blocks, packed.
    place: u32,
    bytes: &'a [u8; N],
    colors: [Texel; 4],
    alphas: B::Alphas,
}

impl<'a, const N: usize, B: Block<N>> Opened<'a, N, B> {
    #[inline(always)]
    fn none() -> Self {
        Self {
            place: u32::MAX,
            bytes: const { &[0; N] },
            colors: [0; 4],
            alphas: Default::default(),
        }
    }

    /// Makes it the block that holds a texel.
    #[inline(always)]
    fn go_to(&mut self, storage: &Storage<'a>, x: u32, y: u32, black: Texel) -> &Self {
        let place = (x / 4) | ((y / 4) << 16);
        if self.place != place {
            self.open(storage, place, black);
        }
        self
    }

    #[inline(never)]
    fn open(&mut self, storage: &Storage<'a>, place: u32, black: Texel) {
        self.place = place;
        self.bytes = item(storage.pixels, storage.stride, place & 0xffff, place >> 16);
        B::colors(self.bytes, black, &mut self.colors);
        self.alphas = B::alphas(self.bytes);
    }

    /// Two texels of one of its rows.
    #[inline(always)]
    fn texels(&self, [left, right]: [u32; 2], y: u32) -> [Texel; 2] {
        let (colors, alphas) = (
            B::color_row(self.bytes, y as usize % 4),
            B::alpha_row(self.bytes, y as usize % 4),
        );
        let texel = |x: usize| {
            B::color(&self.colors, colors, x) | Texel::from(B::alpha(&self.alphas, alphas, x)) << 24
        };
        [texel(left as usize % 4), texel(right as usize % 4)]
    }
}

#[inline(never)]
pub(super) fn gather_blocks<const N: usize, B: Block<N>>(
    storage: &Storage<'_>,
    quads: &mut [Quad],
    all_four: bool,
    black: Texel,
) {
    // Blocks that touch have different places here, so a quad never evicts its own.
    let mut opened: [Opened<'_, N, B>; 4] = [
        Opened::none(),
        Opened::none(),
        Opened::none(),
        Opened::none(),
    ];
    for quad in quads {
        let [left, right, upper, lower] = *quad;
        for (row, y) in quad.as_chunks_mut::<2>().0.iter_mut().zip([upper, lower]) {
            keep_rolled();
            let slot = |x: u32| (x / 4 % 2 + y / 4 % 2 * 2) as usize;
            *row = opened[slot(left)]
                .go_to(storage, left, y, black)
                .texels([left, right], y);
            if !all_four {
                break;
            }
            if left / 4 != right / 4 {
                row[1] = opened[slot(right)]
                    .go_to(storage, right, y, black)
                    .texels([right; 2], y)[0];
            }
        }
    }
}
