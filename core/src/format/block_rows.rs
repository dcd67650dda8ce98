//! The kernel that decodes whole blocks.
#![allow(unsafe_code)]

use super::Texel;
use super::block::Block;
use crate::rolled::unrolled;

/// Decodes blocks side by side into four rows of `out` that start `stride` texels apart.
/// Texels are stored little-endian, so that `out` holds RGBA8 bytes.
pub(super) fn decode_blocks<const N: usize, B: Block<N>>(
    blocks: &[u8],
    out: &mut [Texel],
    stride: usize,
) {
    let blocks = blocks.as_chunks::<N>().0;
    if blocks.len() > stride / 4 || out.len() / 4 < stride {
        return;
    }
    let mut corner = out.as_mut_ptr();
    for block in blocks {
        // Colour and alpha are two passes, since together they need too many registers.
        let (colors, mut row) = (B::colors(block), corner);
        unrolled!(y in [0, 1, 2, 3], {
            // SAFETY: `out` has four rows of `stride` texels, with four texels for each block.
            let (out, codes) = (unsafe { &mut *row.cast::<[Texel; 4]>() }, B::color_row(block, y));
            unrolled!(x in [0, 1, 2, 3], { out[x] = B::color(&colors, codes, x).to_le() });
            if y < 3 {
                row = kept(row.wrapping_add(stride));
            }
        });
        if N > 8 {
            let alphas = B::alphas(block);
            unrolled!(y in [3, 2, 1, 0], {
                            if y < 3 {
            row = kept(row.wrapping_sub(stride));
            }
                            // SAFETY: the same rows, from the last back.
                            let (out, codes) = (unsafe { &mut *row.cast::<[[u8; 4]; 4]>() }, B::alpha_row(block, y));
                            unrolled!(x in [0, 1, 2, 3], { out[x][3] = B::alpha(&alphas, codes, x) });
                        });
        }
        corner = corner.wrapping_add(4);
    }
}

/// Keeps the compiler from giving each row a pointer of its own, which Cortex-M has no room for.
#[inline(always)]
fn kept(pointer: *mut Texel) -> *mut Texel {
    #[cfg(target_arch = "arm")]
    {
        let mut pointer = pointer;
        // SAFETY: there is no instruction, so the pointer stays as it is.
        unsafe {
            core::arch::asm!("/* {0} */", inout(reg) pointer, options(pure, readonly, nostack, preserves_flags))
        };
        pointer
    }
    #[cfg(not(target_arch = "arm"))]
    pointer
}
