//! Reading blocks in place on Cortex-M cores with the DSP extension, with the bits of its twin.
#![allow(unsafe_code)]

use core::arch::naked_asm;
use core::mem::offset_of;

use super::codes::Block;
use super::slots::{Blocks, Opened, Slot};
use crate::dsp::allow_dsp;
use crate::format::Quad;

#[inline(always)]
pub(super) fn read_quads<const N: usize, B: Block<N>>(
    blocks: &Blocks<'_>,
    quads: &mut [Quad],
    opened: &mut Opened,
) {
    // The count shares a register, and no caller has a batch of more.
    if let Some(last @ 0..=0xffff) = quads.len().checked_sub(1) {
        let last_and_words = (last << 16) | (size_of::<Slot>() / 4);
        // SAFETY: there are that many quads, and all else that it reads lies in the slots.
        unsafe { run_blocks::<N, B>(quads.as_mut_ptr(), last_and_words, opened, blocks) };
    }
}

extern "C" fn open<const N: usize, B: Block<N>>(blocks: &Blocks<'_>, corner: u32, slot: &mut Slot) {
    blocks.open::<N, B>(corner, slot);
}

/// Opens the block of the texel whose column and row are packed in `r3`. Then `r8` is its slot, and
/// `r9` and `r10` are the colour and alpha codes from that texel on.
#[rustfmt::skip]
macro_rules! go_to_texel {
    ($opener:literal, $opened:literal) => {
        concat!("
            eor r8, r3, r3, lsr #16
            and r8, r8, #4
            smlabb r8, r8, r1, r2
            ldrd r9, r10, [r8, #24]     @ the colour codes and the corner
            eor r10, r3
            bics r10, r10, #0x00030003
            bne ", $opener, "f
        ", $opened, ":
            and r3, r3, #0x00030003
            orr r3, r3, r3, lsr #14     @ its number, in the low byte
            lsr r9, r9, r3
            lsr r9, r9, r3
            .if {alpha_bits}
            uxtb r3, r3
            .if {alpha_bits} == 3
            add r3, r3, r3, lsl #1
            .else
            lsls r3, #2
            .endif
            add r10, r8, r3, lsr #3
            ldr r10, [r10, #24 - 2 * {alpha_bits}]
            and r3, r3, #7
            lsr r10, r10, r3
            .endif
        ")
    };
}

/// Reads texels into registers, each so far on in the block from the one gone to.
#[rustfmt::skip]
macro_rules! read_texels {
    ($($texel:literal = $onward:literal),*) => {
        concat!(
            $("
            ubfx r3, r9, #2 * ", $onward, ", #2
            ldr ", $texel, ", [r8, r3, lsl #2]
            ",)*
            "
            .if {alpha_bits} == 3
            add r8, r8, #32
            .endif
            .if {alpha_bits}
            ",
            $("
            ubfx r3, r10, #{alpha_bits} * ", $onward, ", #{alpha_bits}
            .if {alpha_bits} == 3
            ldrb r3, [r8, r3, lsl #1]
            .else
            orr r3, r3, r3, lsl #4
            .endif
            orr ", $texel, ", ", $texel, ", r3, lsl #24
            ",)*
            ".endif\n"
        )
    };
}

/// `r4` to `r7` are a quad's texels, and `r11` and `r12` its first and last indices, packed.
#[unsafe(naked)]
unsafe extern "C" fn run_blocks<const N: usize, B: Block<N>>(
    quads: *mut Quad,
    last_and_words: usize,
    opened: &mut Opened,
    blocks: &Blocks<'_>,
) {
    naked_asm!(
        allow_dsp!(),
        "
        push {{r1-r11, lr}}
        mvn r11, #0
    2:  ldm r0, {{r3, r8-r10}}
        orr r3, r3, r9, lsl #16
        orr r8, r8, r10, lsl #16
        cmp r3, r11
        bne 4f
        cmp r8, r12
        beq 3f                          @ as the last quad, which magnifying makes common
    4:  mov r11, r3
        mov r12, r8
        ",
        go_to_texel!(20, 21),
        read_texels!("r4" = 0, "r5" = 1, "r6" = 4, "r7" = 5),
        "
        add r3, r11, #0x00010001
        eor r8, r3, r12
        eor r3, r11
        and r3, r3, #0x00040004
        orrs r3, r3, r8                 @ each half is zero if that axis's texels adjoin
        bne 5f
    3:  stm r0!, {{r4-r7}}
        subs r1, r1, #1 << 16
        bhs 2b
        pop {{r1-r11, pc}}

    5:  ldr r8, [sp, #8]
        ldrb r8, [r8, #{all_four}]
        cmp r8, #0
        beq 3b
        lsrs r8, r3, #16
        beq 6f
        str r3, [sp]
        pkhtb r3, r12, r11
        bl 9f
        ",
        read_texels!("r6" = 0, "r7" = 1),
        "
        ldr r3, [sp]
        lsls r3, #16
        beq 3b
        mov r3, r12
        bl 9f
        ",
        read_texels!("r7" = 0),
        "
        pkhbt r3, r12, r11
        bl 9f
        ",
        read_texels!("r5" = 0),
        "
        b 3b
    6:  pkhbt r3, r12, r11
        bl 9f
        ",
        read_texels!("r5" = 0, "r7" = 4),
        "
        b 3b

    9:",
        go_to_texel!(22, 23),
        r"
        bx lr

        .irp opener, 20, 22
    \opener:
        push {{r0-r3, r12, lr}}
        ldr r0, [sp, #24 + 8]
        bic r1, r3, #0x00030003
        mov r2, r8
        bl {open}
        pop {{r0-r3, r12, lr}}
        ldr r9, [r8, #24]
        .if \opener == 20
        b 21b
        .else
        b 23b
        .endif
        .endr
        ",
        all_four = const offset_of!(Blocks<'static>, all_four),
        alpha_bits = const B::ALPHA_BITS,
        open = sym open::<N, B>,
    )
}
