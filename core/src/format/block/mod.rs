//! The DXT formats.

mod codes;
#[cfg(arm_dsp)]
mod dsp;
#[cfg(not(arm_dsp))]
mod reads;
mod rows;
mod slots;

use super::texel::OPAQUE;
use super::{DecodeBlocks, Gather, Layout, Quad, Storage, Texel};
pub(crate) use codes::{Bc2, Bc3};
use codes::{Block, Dxt1};
#[cfg(arm_dsp)]
use dsp::read_quads;
#[cfg(not(arm_dsp))]
use reads::read_quads;
use rows::decode_blocks;
use slots::Blocks;
pub(crate) use slots::{Opened, ReadBlocks, close_blocks};

pub(crate) struct Bc1<const TRANSPARENT: bool>;

macro_rules! block_layouts {
    ($($layout:ty: $bytes:literal, $block:ty, $black:expr;)*) => {$(
        impl Layout for $layout {
            const DECODE_BLOCKS: Option<DecodeBlocks> =
                Some(|blocks, out, stride| decode_blocks::<$bytes, $block>(blocks, out, stride, $black));

            const READ_BLOCKS: Option<ReadBlocks> = Some(<$layout>::READ);

            const GATHER: Gather =
                |storage, quads, all_four| gather_blocks(storage, quads, all_four, <$layout>::READ);
        }

        impl $layout {
            const READ: ReadBlocks = |storage, quads, all_four, opened| {
                read_blocks::<$bytes, $block>(storage, quads, all_four, opened, $black);
            };
        }
    )*};
}

block_layouts! {
    Bc1<false>: 8, Dxt1, OPAQUE;
    Bc1<true>: 8, Dxt1, 0;
    Bc2: 16, Bc2, 0;
    Bc3: 16, Bc3, 0;
}

/// Reads with nothing open beforehand.
#[inline(never)]
fn gather_blocks(storage: &Storage<'_>, quads: &mut [Quad], all_four: bool, read: ReadBlocks) {
    // All ones close a slot. They are hidden so that no `memset` is called.
    let mut opened = [[[core::hint::black_box(u32::MAX); 4]; 3]; 2];
    read(storage, quads, all_four, &mut opened);
}

#[inline(always)]
fn read_blocks<const N: usize, B: Block<N>>(
    storage: &Storage<'_>,
    quads: &mut [Quad],
    all_four: bool,
    opened: &mut Opened,
    black: Texel,
) {
    let blocks = Blocks {
        bytes: storage.pixels,
        stride: storage.stride,
        black,
        all_four,
    };
    read_quads::<N, B>(&blocks, quads, opened);
}
