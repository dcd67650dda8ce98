//! The kernel that decodes whole blocks.
#![allow(unsafe_code)]

use super::codes::Block;
use crate::format::storage::Texel;
use crate::rolled::{kept, unrolled};

/// Decodes blocks side by side into four rows of `out` that start `stride` texels apart.
/// Texels are stored little-endian, so that `out` holds RGBA8 bytes.
#[inline(never)]
pub(crate) fn decode_blocks<const N: usize, B: Block<N>>(
    blocks: &[u8],
    out: &mut [Texel],
    stride: usize,
    black: Texel,
) {
    let blocks = blocks.as_chunks::<N>().0;
    if blocks.len() > stride / 4 || out.len() / 4 < stride {
        return;
    }
    let (mut corner, mut colors) = (out.as_mut_ptr(), [0; 4]);
    for block in blocks {
        B::colors(block, black, &mut colors);
        // Colour and alpha are two passes, since together they need too many registers.
        // SAFETY: `out` has four rows of `stride` texels, with four texels for each block.
        let mut row = unsafe { write_colors::<N, B>(block, &colors, corner, stride) };
        if N > 8 {
            let alphas = B::alphas(block);
            unrolled!(y in [3, 2, 1, 0], {
                if y < 3 {
                    row = kept(row.wrapping_sub(stride));
                }
                // SAFETY: the same rows, from the last back.
                let out = unsafe { &mut *row.cast::<[[u8; 4]; 4]>() };
                let codes = B::alpha_row(block, y);
                unrolled!(x in [0, 1, 2, 3], { out[x][3] = B::alpha(&alphas, codes, x) });
            });
        }
        corner = corner.wrapping_add(4);
        // For Armv8-M the compiler would index blocks and rows by one counter, and spill the bases.
        if cfg!(arm_v8m) && N > 8 {
            corner = kept(corner);
        }
    }
}

/// Writes a block's colours to four rows from `row` on, which have room, and returns the last.
#[cfg(not(thumb1))]
#[inline(always)]
unsafe fn write_colors<const N: usize, B: Block<N>>(
    block: &[u8; N],
    colors: &[Texel; 4],
    mut row: *mut Texel,
    stride: usize,
) -> *mut Texel {
    unrolled!(y in [0, 1, 2, 3], {
        // SAFETY: the caller's promise.
        let (out, codes) = (unsafe { &mut *row.cast::<[Texel; 4]>() }, B::color_row(block, y));
        unrolled!(x in [0, 1, 2, 3], { out[x] = B::color(colors, codes, x).to_le() });
        if y < 3 {
            row = kept(row.wrapping_add(stride));
        }
    });
    row
}

/// The same, where the compiler loads all four texels first and then runs out of registers.
#[cfg(thumb1)]
#[inline(always)]
unsafe fn write_colors<const N: usize, B: Block<N>>(
    block: &[u8; N],
    colors: &[Texel; 4],
    mut row: *mut Texel,
    stride: usize,
) -> *mut Texel {
    // SAFETY: it reads the block's last four bytes and the four colours, and writes four texels
    // to each row.
    unsafe {
        core::arch::asm!(
            "mov r12, {codes}",
            "movs {mask}, #12",
            ".irp y, 0, 1, 2, 3",
            r".if \y",
            "add {row}, r12",
            ".endif",
            r"ldrb {codes}, [{block}, #{first_codes} + \y]",
            "lsls {texel}, {codes}, #30",
            "lsrs {texel}, {texel}, #28",
            "ldr {texel}, [{colors}, {texel}]",
            "str {texel}, [{row}]",
            "lsrs {texel}, {codes}, #6",
            "lsls {texel}, {texel}, #2",
            "ldr {texel}, [{colors}, {texel}]",
            "str {texel}, [{row}, #12]",
            "lsrs {texel}, {codes}, #2",
            "ands {texel}, {mask}",
            "ldr {texel}, [{colors}, {texel}]",
            "str {texel}, [{row}, #8]",
            "ands {codes}, {mask}",
            "ldr {texel}, [{colors}, {codes}]",
            "str {texel}, [{row}, #4]",
            ".endr",
            row = inout(reg) row,
            block = in(reg) block,
            colors = in(reg) colors,
            mask = out(reg) _,
            codes = inout(reg) stride * size_of::<Texel>() => _,
            texel = out(reg) _,
            first_codes = const N - 4,
            out("r12") _,
            options(nostack),
        );
    }
    row
}
