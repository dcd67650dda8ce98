//! Reading texels from blocks in place.

use super::block::Block;
use super::{Quad, Storage, Texel};

/// A block with its palettes worked out: its four colours; then its first eight bytes, its colour
/// codes and its [`CORNER`]; then its alphas.
pub(crate) type Slot = [Quad; 3];
/// Where a slot has the column and the row of its block's first texel, packed.
pub(super) const CORNER: [usize; 2] = [1, 3];

/// The last blocks read from one level. Slots alternate like the squares of a chessboard, so those
/// on both sides of an edge stay open.
pub(crate) type Opened = [Slot; 2];

/// As a [`Gather`](super::Gather), for blocks, and with no promise needed.
pub(crate) type ReadBlocks = fn(&Storage<'_>, &mut [Quad], bool, &mut Opened);

/// Empties the slots, for another level.
#[inline(always)]
pub(crate) fn close_blocks(opened: &mut Opened) {
    for slot in opened {
        slot[CORNER[0]][CORNER[1]] = u32::MAX;
    }
}

/// What is being read.
pub(super) struct Blocks<'s> {
    bytes: &'s [u8],
    stride: usize,
    black: Texel,
    pub all_four: bool,
}

impl Blocks<'_> {
    #[cfg_attr(arm_dsp, inline(always))]
    #[cfg_attr(not(arm_dsp), inline(never))]
    pub fn open<const N: usize, B: Block<N>>(&self, corner: u32, slot: &mut Slot) {
        use super::block::word_at;
        let start = (corner >> 18) as usize * self.stride + usize::from(corner as u16) * (N / 4);
        let Some(block) = self.bytes.get(start..).and_then(<[u8]>::first_chunk) else {
            return;
        };
        let [colors, codes, alphas] = slot;
        B::colors(block, self.black, colors);
        (codes[2], codes[CORNER[1]]) = (word_at(block, N - 4), corner);
        if B::ALPHA_BITS > 0 {
            (codes[0], codes[1]) = (word_at(block, 0).to_le(), word_at(block, 4).to_le());
        }
        if B::ALPHA_BITS == 3 {
            *alphas = B::alphas(block);
        }
    }
}

/// Reads with nothing open beforehand.
#[inline(never)]
pub(super) fn gather_blocks(
    storage: &Storage<'_>,
    quads: &mut [Quad],
    all_four: bool,
    read: ReadBlocks,
) {
    // All ones close a slot. They are hidden so that no `memset` is called.
    let mut opened = [[[core::hint::black_box(u32::MAX); 4]; 3]; 2];
    read(storage, quads, all_four, &mut opened);
}

#[inline(always)]
pub(super) fn read_blocks<const N: usize, B: Block<N>>(
    storage: &Storage<'_>,
    quads: &mut [Quad],
    all_four: bool,
    opened: &mut Opened,
    black: Texel,
) {
    #[cfg(arm_dsp)]
    use super::dsp::read_quads;
    let blocks = Blocks {
        bytes: storage.pixels,
        stride: storage.stride,
        black,
        all_four,
    };
    read_quads::<N, B>(&blocks, quads, opened);
}

#[cfg(not(arm_dsp))]
#[inline(never)]
fn read_quads<const N: usize, B: Block<N>>(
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
#[cfg(not(arm_dsp))]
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
    let alpha_codes =
        super::block::word_at::<16>(bytemuck::must_cast_ref(codes), bit / 8) >> (bit % 8);
    let color_codes = codes[2] >> (2 * texel);
    move |onward| {
        B::color(colors, color_codes, onward)
            | Texel::from(B::alpha(alphas, alpha_codes, onward)) << 24
    }
}
