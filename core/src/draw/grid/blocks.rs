//! The fused loop from DXT1 into RGB565. It goes through the blocks in the order that they
//! are stored, whichever way they are turned, and makes each one's colours in the target's format.

use super::types::Blit;
use crate::color::{narrow_6_pair, widen_6};
use crate::draw::pixel::types::Weighting;
use crate::draw::sample::layout::{NEEDS_ALIGNMENT, store_halfword};
use crate::format::block::codes::color_palette;
use crate::format::texel::{narrow_565, split_bytes};
use crate::rolled::{each, keep_rolled, kept, unrolled};

/// The colours at ⅓ and ⅔ between two endpoints, in the low half and the high one.
#[inline(always)]
fn thirds(endpoints: u32) -> u32 {
    // Five bits need no widening: a third of a step is more than that could move them.
    let five = |both: u32| {
        let both = both & 0x1f_001f;
        ((2 * both + both.rotate_right(16)) * 171 + 171 * 0x1_0001) >> 9 & 0x1f_001f
    };
    let greens = widen_6(endpoints >> 5 & 0x3f_003f) & 0xff_00ff;
    let sums = 2 * greens + greens.rotate_right(16);
    let third = |sum: u32| (sum * 683 + 683) >> 11;
    let six = narrow_6_pair(third(sums & 0xffff) | third(sums >> 16) << 16);
    five(endpoints >> 11) << 11 | six << 5 | five(endpoints)
}

/// The midpoint of two endpoints, and then black.
#[inline(never)]
extern "C" fn midpoint(endpoints: u32) -> u32 {
    // A flat block is common, and needs no widening.
    if endpoints == endpoints.rotate_right(16) {
        return endpoints >> 16;
    }
    let mut colors = [0; 4];
    color_palette::<false>(endpoints, Some(0), &mut colors);
    narrow_565(split_bytes(colors[2]))
}

/// A block's colours, two to a word with the first in the low half.
#[inline(always)]
fn colors(endpoints: u32) -> [u32; 2] {
    match endpoints << 16 > endpoints {
        true => [endpoints, thirds(endpoints)],
        false => [endpoints, midpoint(endpoints)],
    }
}

/// One of a block's two words, which the caller promises is there and aligned if need be.
#[inline(always)]
unsafe fn word(block: *const u8, index: usize) -> u32 {
    let word = block.cast::<u32>().wrapping_add(index);
    // SAFETY: the caller's promise.
    u32::from_le(unsafe {
        match NEEDS_ALIGNMENT {
            true => word.read(),
            false => word.read_unaligned(),
        }
    })
}

/// The low bit of each of a block's codes that stands for black. The caller promises as for [`word`].
#[inline(always)]
unsafe fn blacks(block: *const u8) -> u32 {
    // SAFETY: the caller's promise.
    let (endpoints, codes) = unsafe { (word(block, 0), word(block, 1)) };
    match endpoints << 16 > endpoints {
        true => 0,
        false => codes & codes >> 1 & 0x5555_5555,
    }
}

/// A block's colours as the target stores them.
#[repr(C, align(4))]
struct Palette([u16; 4]);

impl Palette {
    /// The caller promises that the block is there.
    #[inline(always)]
    unsafe fn load(&mut self, block: *const u8, swaps: bool) {
        // SAFETY: the caller's promise.
        let mut pairs = colors(unsafe { word(block, 0) });
        if swaps {
            pairs = each!(pair in [0, 1] => pairs[pair].swap_bytes().rotate_right(16));
        }
        self.0 = each!(code in [0, 1, 2, 3] => (pairs[code / 2] >> (code % 2 * 16)) as u16);
    }

    #[inline(always)]
    fn color(&self, codes: u8, x: usize) -> u16 {
        self.0[usize::from(codes) >> (2 * x) & 3]
    }
}

/// Where texels go: the bytes from one's pixel to the next column's, and to the next row's.
/// Assembly relies on the order of the fields.
#[repr(C)]
struct Scatter {
    steps: [isize; 2],
    swaps: bool,
    /// Whether the black of a block with a midpoint is clear.
    has_holes: bool,
}

/// Writes some rows, at least one, of whole blocks that lie side by side. `out` is the first
/// texel's pixel. If `UPRIGHT`, the rows are all four and a row's pixels lie side by side too.
#[inline(never)]
#[cfg_attr(
    target_os = "none",
    unsafe(link_section = ".text.texlet_draw_kernels.BC1_blit")
)]
unsafe fn whole<const UPRIGHT: bool>(
    scatter: &Scatter,
    [mut block, end]: [*const u8; 2],
    rows: &[usize; 2],
    mut out: *mut u8,
) {
    let (across, down) = (if UPRIGHT { 2 } else { scatter.steps[0] }, scatter.steps[1]);
    let mut palette = Palette([0; 4]);
    while block != end {
        keep_rolled();
        // SAFETY: the caller promises that the blocks and their pixels are there.
        unsafe {
            palette.load(block, scatter.swaps);
            let mut row = out;
            let mut write = |y: usize| {
                let codes = block.add(4 + y).read();
                unrolled!(x in [0, 1, 2, 3], {
                    store_halfword(row.offset(x as isize * across), palette.color(codes, x));
                });
                row = kept(row.wrapping_offset(down));
            };
            if UPRIGHT {
                unrolled!(y in [0, 1, 2, 3], { write(y) });
            } else {
                for y in rows[0]..rows[1] {
                    keep_rolled();
                    write(y);
                }
            }
        }
        (block, out) = (block.wrapping_add(8), out.wrapping_offset(4 * across));
    }
}

/// The same for some columns of one block, which may have holes.
#[inline(never)]
unsafe fn part(
    scatter: &Scatter,
    block: *const u8,
    [columns, rows]: &[[usize; 2]; 2],
    mut out: *mut u8,
) {
    let mut palette = Palette([0; 4]);
    // SAFETY: the caller promises that the block and these pixels are there.
    unsafe {
        let holes = if scatter.has_holes { blacks(block) } else { 0 };
        if holes == 0x5555_5555 {
            return;
        }
        palette.load(block, scatter.swaps);
        for x in columns[0]..columns[1] {
            let mut pixel = out;
            for y in rows[0]..rows[1] {
                keep_rolled();
                if holes >> (8 * y + 2 * x) & 1 == 0 {
                    store_halfword(pixel, palette.color(block.add(4 + y).read(), x));
                }
                pixel = pixel.wrapping_offset(scatter.steps[1]);
            }
            out = out.wrapping_offset(scatter.steps[0]);
        }
    }
}

/// BC1's and BC1A's [`FusedBlit`](super::types::FusedBlit). The blit's texels are its blocks.
pub(crate) unsafe fn bc1(blit: &Blit<'_>) -> bool {
    let (laying, texels) = (blit.laying, &blit.texels);
    // Each step is a unit along an axis, so the way back from texels to pixels is the transpose.
    let steps = each!(axis in [0, 1] => {
        blit.across[axis] as isize * 2 + blit.down[axis] as isize * blit.out_stride as isize
    });
    let is_aligned = !NEEDS_ALIGNMENT || (texels.texels.addr() | texels.stride) % 4 == 0;
    if !(laying.is_plain && laying.is_565() && is_aligned && steps[0] != 0 && steps[1] != 0) {
        return false;
    }
    let scatter = &Scatter {
        steps,
        swaps: laying.ink.is_big_endian,
        has_holes: texels.weighting != Weighting::Opaque,
    };
    let last = blit.texel(blit.size[0] - 1, blit.size[1] - 1);
    let [[left, right], [mut y, bottom]] = each!(axis in [0, 1] => {
        [blit.first[axis].min(last[axis]) as usize, blit.first[axis].max(last[axis]) as usize + 1]
    });
    while y < bottom {
        let (rows, mut x) = ([y % 4, (bottom - y / 4 * 4).min(4)], left);
        while x < right {
            keep_rolled();
            let block = texels
                .texels
                .wrapping_add(y / 4 * texels.stride + x / 4 * 8);
            let out = blit.out.wrapping_offset(
                (x as isize - blit.first[0] as isize) * steps[0]
                    + (y as isize - blit.first[1] as isize) * steps[1],
            );
            let mut count = if x % 4 == 0 { (right - x) / 4 } else { 0 };
            if scatter.has_holes {
                // SAFETY: each of these blocks holds some of the blit's texels.
                count = (0..count)
                    .take_while(|index| unsafe { blacks(block.add(8 * index)) } == 0)
                    .count();
            }
            let blocks = [block, block.wrapping_add(8 * count)];
            // SAFETY: the blit's promises, and each of these texels is one of its pixels.
            unsafe {
                if count == 0 {
                    part(
                        scatter,
                        block,
                        &[[x % 4, (right - x / 4 * 4).min(4)], rows],
                        out,
                    );
                } else if steps[0] == 2 && rows[1] - rows[0] == 4 {
                    #[cfg(arm_dsp)]
                    super::blocks_dsp::upright_blocks!(midpoint)(
                        scatter, blocks[0], blocks[1], out,
                    );
                    #[cfg(not(arm_dsp))]
                    whole::<true>(scatter, blocks, &rows, out);
                } else {
                    whole::<false>(scatter, blocks, &rows, out);
                }
            }
            x = (x / 4 + count.max(1)) * 4;
        }
        y = y / 4 * 4 + 4;
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::texel::join_565;

    #[test]
    fn colours_are_the_nearest_to_the_decoded_ones() {
        for (a, b) in (0..64).flat_map(|a| (0..64).map(move |b| (a, b))) {
            let color = |field: u32| join_565([field / 2, field, field % 32]);
            let (endpoints, mut decoded) = (color(a) | color(b) << 16, [0; 4]);
            color_palette::<false>(endpoints, Some(0), &mut decoded);
            let [a, b, c, d] = decoded.map(|texel| narrow_565(split_bytes(texel)));
            assert_eq!(colors(endpoints), [a | b << 16, c | d << 16]);
        }
    }
}
