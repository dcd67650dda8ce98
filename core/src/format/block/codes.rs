//! The DXT formats: what a block's bytes mean.

use crate::format::storage::Texel;
use crate::format::texel::{OPAQUE, join_bytes, widen_565_pair};

/// Loading several rows of codes at once pays only on a core that allows unaligned loads.
const BY_BYTES: bool = cfg!(any(thumb1, target_arch = "riscv32"));

/// A format of `N`-byte blocks. The last eight bytes are two colours and sixteen 2-bit codes.
pub(crate) trait Block<const N: usize> {
    /// The colours that the codes stand for, with alpha only if the block has no other.
    /// Only DXT1 has a use for `black`.
    #[inline(always)]
    fn colors(block: &[u8; N], black: Texel, colors: &mut [Texel; 4]) {
        color_palette::<false>(word_at(block, N - 8), (N == 8).then_some(black), colors);
    }

    /// The eight alphas that its codes stand for, in every other byte, if it has alpha codes.
    #[inline(always)]
    fn alphas(_: &[u8; N]) -> [u32; 4] {
        [0; 4]
    }

    /// The alpha codes of one of the block's rows, first texel lowest.
    fn alpha_row(block: &[u8; N], y: usize) -> u32;

    /// The alpha of a texel of that row; zero if the format keeps alpha with the colour.
    fn alpha(alphas: &[u32; 4], row: u32, x: usize) -> u8;

    /// The colour codes of one of the block's rows, first texel lowest.
    #[cfg(not(thumb1))]
    #[inline(always)]
    fn color_row(block: &[u8; N], y: usize) -> u32 {
        if BY_BYTES {
            block[N - 4 + y].into()
        } else {
            word_at(block, N - 4) >> (8 * y)
        }
    }

    /// The colour of a texel of that row.
    #[inline(always)]
    fn color(colors: &[Texel; 4], row: u32, x: usize) -> Texel {
        colors[(row as usize >> (2 * x)) % 4]
    }
}

/// The colours of two endpoints. If there is a `black`, they are opaque, and endpoints in rising
/// order mean those two, their midpoint and that black.
#[inline(always)]
pub(crate) fn color_palette<const BLUE_FIRST: bool>(
    endpoints: u32,
    black: Option<Texel>,
    colors: &mut [Texel; 4],
) {
    let alpha = if black.is_some() { OPAQUE } else { 0 };
    let mut pairs = widen_565_pair(endpoints, alpha >> 8 | alpha >> 24);
    if BLUE_FIRST {
        pairs.0.swap(0, 2);
    }
    let ([red, green, blue, _], [color0, color1]) = (pairs.0, pairs.texels());
    (colors[0], colors[1]) = (color0, color1);
    if let Some(black) = black
        && endpoints << 16 <= endpoints
    {
        colors[2] = (color0 | color1) - (((color0 ^ color1) & 0x00fe_fefe) >> 1);
        colors[3] = black;
        return;
    }
    // The top half of the product is 2a + b. 683 / 2048 divides so small a sum by three exactly.
    let third = |both: u32| ((both.wrapping_mul(0x2_0001) as i32 >> 16) * 683 + 683) as u32 >> 11;
    let sum = color0.wrapping_add(color1);
    colors[2] = join_bytes([third(red), third(green), third(blue)]) | alpha;
    // The two blends round in opposite directions, so they sum to the endpoints' sum.
    colors[3] = sum.wrapping_sub(colors[2]);
}

/// The little-endian word that starts at a byte of a block.
#[inline(always)]
pub(crate) fn word_at<const N: usize>(block: &[u8; N], at: usize) -> u32 {
    block
        .get(at..)
        .and_then(<[u8]>::first_chunk)
        .map_or(0, |bytes| u32::from_le_bytes(*bytes))
}

/// Both kinds of DXT1 share their code.
pub(crate) struct Dxt1;

impl Block<8> for Dxt1 {
    fn alpha_row(_: &[u8; 8], _: usize) -> u32 {
        0
    }

    fn alpha(_: &[u32; 4], _: u32, _: usize) -> u8 {
        0
    }
}

pub(crate) struct Bc2;

impl Block<16> for Bc2 {
    #[inline(always)]
    fn alpha_row(block: &[u8; 16], y: usize) -> u32 {
        u16::from_le_bytes([block[2 * y], block[2 * y + 1]]).into()
    }

    #[inline(always)]
    fn alpha(_: &[u32; 4], row: u32, x: usize) -> u8 {
        ((row >> (4 * x)) & 15) as u8 * 17
    }
}

pub(crate) struct Bc3;

impl Block<16> for Bc3 {
    #[inline(always)]
    fn alphas(block: &[u8; 16]) -> [u32; 4] {
        let (first, second) = (u32::from(block[0]), u32::from(block[1]));
        // Each blend is the last plus a step. None lies within 1/14 of a tie, so 8.8 is enough.
        let reciprocal = if first > second { 65536 / 7 } else { 65536 / 5 };
        let step = (((second as i32 - first as i32) * reciprocal) >> 8) as u32;
        let two_steps = step.wrapping_mul(0x2_0002);
        let codes_2_3 = ((first << 8 | 0x80) * 0x1_0001)
            .wrapping_add(two_steps)
            .wrapping_sub(step);
        let codes_4_5 = codes_2_3.wrapping_add(two_steps);
        let codes_6_7 = if first > second {
            codes_4_5.wrapping_add(two_steps)
        } else {
            OPAQUE
        };
        [
            (first | second << 16).to_le(),
            (codes_2_3 >> 8).to_le(),
            (codes_4_5 >> 8).to_le(),
            (codes_6_7 >> 8).to_le(),
        ]
    }

    #[inline(always)]
    fn alpha_row(block: &[u8; 16], y: usize) -> u32 {
        if !BY_BYTES {
            return word_at(block, 2 + y / 2 * 3) >> (y % 2 * 12);
        }
        let at = 2 + y * 3 / 2;
        u32::from(u16::from_le_bytes([block[at], block[at + 1]])) >> (y % 2 * 4)
    }

    #[inline(always)]
    fn alpha(alphas: &[u32; 4], row: u32, x: usize) -> u8 {
        bytemuck::must_cast_ref::<_, [[u8; 2]; 8]>(alphas)[(row as usize >> (3 * x)) % 8][0]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_alpha_ramp_rounds_to_nearest() {
        for (a, b) in (0..=255_u32).flat_map(|a| (0..=255_u32).map(move |b| (a, b))) {
            let mut block = [0; 16];
            (block[0], block[1]) = (a as u8, b as u8);
            let steps = if a > b { 7 } else { 5 };
            for step in 1..steps {
                let blend = ((steps - step) * a + step * b + steps / 2) / steps;
                assert_eq!(
                    u32::from(Bc3::alpha(&Bc3::alphas(&block), step + 1, 0)),
                    blend
                );
            }
        }
    }
}
