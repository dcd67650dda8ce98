//! Patches: the blocks under a few pixels, decoded once to the stack, where samplers read them.

#[cfg(arm_helium)]
use super::helium::indices::{Indexing, index_blocks};
use crate::draw::pixel::types::Texels;
use crate::format::block::codes::{Block, color_palette, word_at};
use crate::format::block::rows::decode_blocks;
use crate::format::storage::{Storage, Texel};
use crate::rolled::{keep_rolled, unrolled};

/// Some blocks of a level.
#[derive(Clone, Copy)]
pub(crate) struct Blocks {
    /// The column and the row of the first.
    pub first: [u32; 2],
    pub size: [u32; 2],
}

/// How a block format is decoded to a patch.
pub(crate) struct Patching {
    /// log2 of the bytes that a block takes there.
    pub block_bytes_log: u32,
    /// Decodes at most [`MOST_BLOCKS`], which lie in the storage, to the room, which they fit. It
    /// makes `texels` the patch, with its first texel at place (0, 0).
    pub decode: unsafe fn(&Storage<'_>, &Blocks, *mut u32, &mut Texels),
}

/// So many have an index of one byte for each of their colours.
pub(crate) const MOST_BLOCKS: u32 = 64;

impl Patching {
    /// DXT1 becomes indices into a palette, which takes half the room of RGBA8 and less time.
    pub const fn indexed<const BLACK: Texel>() -> Self {
        Self {
            block_bytes_log: 5,
            // SAFETY: the caller's promise.
            decode: |storage, blocks, room, texels| unsafe {
                #[cfg(arm_helium)]
                if (storage.pixels.as_ptr().addr() | storage.stride).is_multiple_of(4) {
                    return index_by_four(storage, blocks, room, texels, BLACK);
                }
                index(storage, blocks, room, texels, BLACK)
            },
        }
    }

    /// The formats with alpha apart from colour become RGBA8.
    pub const fn rgba8<B: Block<16>>() -> Self {
        Self {
            block_bytes_log: 6,
            decode: expand::<B>,
        }
    }
}

/// Makes `texels` a patch of indices in the room, and says where its palette goes.
#[inline(always)]
fn lay_out_indices(blocks: &Blocks, room: *mut u32, texels: &mut Texels) -> *mut [Texel; 4] {
    let [columns, rows] = blocks.size.map(|size| size as usize);
    let palette = room.wrapping_add(4 * columns * rows);
    (texels.texels, texels.stride, texels.extra) = (room.cast(), 4 * columns, palette.cast());
    palette.cast()
}

/// As [`index`], for storage that the caller promises is aligned to words.
#[cfg(arm_helium)]
#[inline(always)]
unsafe fn index_by_four(
    storage: &Storage<'_>,
    blocks: &Blocks,
    room: *mut u32,
    texels: &mut Texels,
    black: Texel,
) {
    let [left, top] = blocks.first.map(|first| first as usize);
    let [columns, rows] = blocks.size.map(|size| size as usize);
    // SAFETY: the caller's promises: the blocks lie in the storage, and they fit the room.
    unsafe {
        index_blocks(&Indexing {
            blocks: storage.pixels.as_ptr().add(top * storage.stride + 8 * left),
            stride: storage.stride,
            indices: room,
            columns,
            palette: lay_out_indices(blocks, room, texels),
            black,
            count: columns * rows,
        });
    }
}

#[cfg_attr(
    target_os = "none",
    unsafe(link_section = ".text.texlet_draw_kernels.index_blocks")
)]
#[inline(never)]
unsafe fn index(
    storage: &Storage<'_>,
    blocks: &Blocks,
    room: *mut u32,
    texels: &mut Texels,
    black: Texel,
) {
    let [columns, rows] = blocks.size.map(|size| size as usize);
    let mut palette = lay_out_indices(blocks, room, texels);
    let mut bases = 0;
    for row in 0..rows {
        let mut corner = room.wrapping_add(4 * row * columns);
        let first = blocks.first.map(|first| first as usize);
        for block in storage
            .blocks(8, first[0], first[1] + row, columns)
            .as_chunks::<8>()
            .0
        {
            keep_rolled();
            // SAFETY: the room has four words of indices and four of colours for each block.
            unsafe {
                color_palette::<true>(word_at(block, 0), Some(black), &mut *palette);
                if cfg!(target_endian = "big") {
                    *palette = (*palette).map(u32::to_le);
                }
                unrolled!(y in [0, 1, 2, 3], {
                    // The products' bits do not overlap, so each code lands in a byte of its own.
                    let halves = u32::from(block[4 + y]) * 0x1001;
                    let codes = (halves | halves << 6) & 0x0303_0303;
                    *corner.add(y * columns) = (codes + bases).to_le();
                });
            }
            (corner, palette) = (corner.wrapping_add(1), palette.wrapping_add(1));
            bases = bases.wrapping_add(0x0404_0404);
        }
    }
}

unsafe fn expand<B: Block<16>>(
    storage: &Storage<'_>,
    blocks: &Blocks,
    room: *mut u32,
    texels: &mut Texels,
) {
    let ([left, top], [columns, rows]) = (blocks.first, blocks.size);
    let stride = 4 * columns as usize;
    (texels.texels, texels.stride) = (room.cast(), 4 * stride);
    for row in 0..rows as usize {
        // SAFETY: the room has sixteen words for each block, all of which are written before any
        // is read.
        let out =
            unsafe { core::slice::from_raw_parts_mut(room.add(4 * row * stride), 4 * stride) };
        let blocks = storage.blocks(16, left as usize, top as usize + row, columns as usize);
        decode_blocks::<16, B>(blocks, out, stride, 0);
    }
}
