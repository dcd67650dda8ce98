//! Blocks that are kept open while they are read in place.

use super::codes::{Block, word_at};
use crate::format::{Quad, Storage, Texel};

/// A block with its palettes worked out: its four colours; then its first eight bytes, its colour
/// codes and its [`CORNER`]; then its alphas.
pub(crate) type Slot = [Quad; 3];
/// Where a slot has the column and the row of its block's first texel, packed.
pub(super) const CORNER: [usize; 2] = [1, 3];

/// The last blocks read from one level. Slots alternate like the squares of a chessboard, so those
/// on both sides of an edge stay open.
pub(crate) type Opened = [Slot; 2];

/// As a [`Gather`](crate::format::Gather), for blocks, and with no promise needed.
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
    pub bytes: &'s [u8],
    pub stride: usize,
    pub black: Texel,
    pub all_four: bool,
}

impl Blocks<'_> {
    #[cfg_attr(arm_dsp, inline(always))]
    #[cfg_attr(not(arm_dsp), inline(never))]
    pub fn open<const N: usize, B: Block<N>>(&self, corner: u32, slot: &mut Slot) {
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
