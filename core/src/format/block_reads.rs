//! Reading texels from blocks in place.

use super::block::Block;
#[cfg(arm_dsp)]
use super::dsp::read_quads;
use super::{Quad, Storage, Texel};

/// A block with its palettes worked out. Assembly relies on the colours' coming first.
#[repr(C)]
pub(super) struct Slot<'s, const N: usize, B: Block<N>> {
    colors: [Texel; 4],
    /// The column and the row of its first texel, packed.
    pub corner: u32,
    pub block: &'s [u8; N],
    pub alphas: B::Alphas,
}

/// The last few blocks read. Blocks that touch have different slots, so those under a path stay
/// open. Assembly relies on the slots' coming first.
#[repr(C)]
pub(super) struct Opened<'s, const N: usize, B: Block<N>> {
    slots: [Slot<'s, N, B>; 4],
    storage: &'s Storage<'s>,
    black: Texel,
}

#[inline(always)]
fn slot_of(corner: u32) -> usize {
    (corner >> 2 & 1 | corner >> 17 & 2) as usize
}

impl<const N: usize, B: Block<N>> Opened<'_, N, B> {
    #[cfg_attr(arm_dsp, inline(always))]
    #[cfg_attr(not(arm_dsp), inline(never))]
    pub fn open(&mut self, corner: u32) {
        let start =
            (corner >> 18) as usize * self.storage.stride + usize::from(corner as u16) * (N / 4);
        if let Some(block) = self
            .storage
            .pixels
            .get(start..)
            .and_then(<[u8]>::first_chunk)
        {
            let slot = &mut self.slots[slot_of(corner)];
            (slot.corner, slot.block) = (corner, block);
            B::colors(block, self.black, &mut slot.colors);
            slot.alphas = B::alphas(block);
        }
    }

    /// The texels from (`x`, `y`) on, by how far on they are in their block. It gives some texel
    /// for those past the block's edge.
    #[cfg(not(arm_dsp))]
    #[inline(always)]
    fn from(&mut self, x: u32, y: u32) -> impl Fn(usize) -> Texel {
        let corner = (x | y << 16) & 0xfffc_fffc;
        if self.slots[slot_of(corner)].corner != corner {
            self.open(corner);
        }
        let slot = &self.slots[slot_of(corner)];
        let (colors, alphas) = codes_from::<N, B>(slot.block, (x % 4 + y % 4 * 4) as usize);
        move |onward| {
            B::color(&slot.colors, colors, onward)
                | Texel::from(B::alpha(&slot.alphas, alphas, onward)) << 24
        }
    }
}

#[inline(never)]
pub(super) fn gather_blocks<const N: usize, B: Block<N>>(
    storage: &Storage<'_>,
    quads: &mut [Quad],
    all_four: bool,
    black: Texel,
) {
    // The zero is hidden so that no `memset` is called.
    let zero = core::hint::black_box(0);
    let empty = || Slot {
        colors: [zero; 4],
        corner: u32::MAX,
        block: const { &[0; N] },
        alphas: Default::default(),
    };
    let slots = [empty(), empty(), empty(), empty()];
    read_quads(
        &mut Opened::<N, B> {
            slots,
            storage,
            black,
        },
        quads,
        all_four,
    );
}

/// The colour codes and the alpha codes of six texels or all the rest, from one on.
#[cfg(not(arm_dsp))]
#[inline(always)]
fn codes_from<const N: usize, B: Block<N>>(block: &[u8; N], texel: usize) -> (u32, u32) {
    use super::block::word_at;
    let bit = B::ALPHA_CODES[0] + B::ALPHA_CODES[1] * texel;
    (
        word_at(block, N - 4) >> (2 * texel),
        word_at(block, bit / 8) >> (bit % 8),
    )
}

#[cfg(not(arm_dsp))]
#[inline(always)]
fn read_quads<const N: usize, B: Block<N>>(
    opened: &mut Opened<'_, N, B>,
    quads: &mut [Quad],
    all_four: bool,
) {
    let adjoins = |first: u32, second: u32| second == first + 1 && !second.is_multiple_of(4);
    for quad in quads {
        let [left, right, upper, lower] = *quad;
        {
            let texel = opened.from(left, upper);
            quad[0] = texel(0);
            if !all_four {
                continue;
            }
            [quad[1], quad[2], quad[3]] = [texel(1), texel(4), texel(5)];
        }
        if !adjoins(upper, lower) {
            let texel = opened.from(left, lower);
            [quad[2], quad[3]] = [texel(0), texel(1)];
        }
        if !adjoins(left, right) {
            {
                let texel = opened.from(right, upper);
                [quad[1], quad[3]] = [texel(0), texel(4)];
            }
            if !adjoins(upper, lower) {
                quad[3] = opened.from(right, lower)(0);
            }
        }
    }
}
