//! Reading texels from blocks in place.

use super::codes::{Block, word_at};
use super::slots::{Blocks, CORNER, Opened};
use crate::format::{Quad, Texel};

#[inline(never)]
pub(super) fn read_quads<const N: usize, B: Block<N>>(
    blocks: &Blocks<'_>,
    quads: &mut [Quad],
    opened: &mut Opened,
) {
    let adjoins = |first: u32, second: u32| second == first + 1 && !second.is_multiple_of(4);
    for quad in quads {
        let [left, right, upper, lower] = *quad;
        {
            let texel = texels_from::<N, B>(blocks, opened, left, upper);
            quad[0] = texel(0);
            if !blocks.all_four {
                continue;
            }
            [quad[1], quad[2], quad[3]] = [texel(1), texel(4), texel(5)];
        }
        if !adjoins(upper, lower) {
            let texel = texels_from::<N, B>(blocks, opened, left, lower);
            [quad[2], quad[3]] = [texel(0), texel(1)];
        }
        if !adjoins(left, right) {
            {
                let texel = texels_from::<N, B>(blocks, opened, right, upper);
                [quad[1], quad[3]] = [texel(0), texel(4)];
            }
            if !adjoins(upper, lower) {
                quad[3] = texels_from::<N, B>(blocks, opened, right, lower)(0);
            }
        }
    }
}

/// The texels from (`x`, `y`) on, by how far on they are in their block: at most five. It gives
/// some texel for those past the block's edge.
#[inline(always)]
fn texels_from<const N: usize, B: Block<N>>(
    blocks: &Blocks<'_>,
    opened: &mut Opened,
    x: u32,
    y: u32,
) -> impl Fn(usize) -> Texel {
    let corner = (x | y << 16) & 0xfffc_fffc;
    let slot = &mut opened[((x ^ y) >> 2) as usize % 2];
    if slot[CORNER[0]][CORNER[1]] != corner {
        blocks.open::<N, B>(corner, slot);
    }
    let ([colors, codes, alphas], texel) = (&*slot, (x % 4 + y % 4 * 4) as usize);
    let bit = 64 - B::ALPHA_BITS * (16 - texel);
    let alpha_codes = word_at::<16>(bytemuck::must_cast_ref(codes), bit / 8) >> (bit % 8);
    let color_codes = codes[2] >> (2 * texel);
    move |onward| {
        B::color(colors, color_codes, onward)
            | Texel::from(B::alpha(alphas, alpha_codes, onward)) << 24
    }
}
