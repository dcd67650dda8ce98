//! DXT1 blocks to a patch of indices and its palette, four blocks at a time.

use core::arch::naked_asm;

/// Some rows of blocks, and where they go. Assembly loads the fields in this order.
#[repr(C)]
pub(crate) struct Indexing {
    pub blocks: *const u8,
    pub stride: usize,
    pub indices: *mut u32,
    pub columns: usize,
    pub palette: *mut [u32; 4],
    /// The fourth colour of a block that has three.
    pub black: u32,
    /// From 1 to 64: whole rows.
    pub count: usize,
}

/// Gives the bytes of the Rust loop in `patch`.
///
/// # Safety
/// The blocks are there, and they and their stride are aligned to words. The indices and the
/// palette each have room for four words a block.
#[cfg_attr(
    target_os = "none",
    unsafe(link_section = ".text.texlet_draw_kernels.index_blocks_helium")
)]
#[unsafe(naked)]
pub(crate) unsafe extern "C" fn index_blocks(_: &Indexing) {
    naked_asm!(
        r"
        .cpu cortex-m55
        push {{r4-r11, lr}}
        vpush {{d8-d15}}
        ldm r0, {{r0-r5, lr}}
        movw r6, #0xffff
        udiv r6, r6, r3
        adds r6, #1                     @ 2^16 / columns, rounded up
        sub r1, r1, r3, lsl #3          @ from a row's end to the next row's start
        lsls r3, r3, #2
        add r9, r3, r3, lsl #1          @ the same, for indices
        movw r10, #0x1001
        mov r11, #0x04040404
        mov r12, #0
        dlstp.32 lr, lr

    2:  vidup.u32 q0, r12, #1           @ the blocks' numbers
        vmul.i32 q1, q0, r6
        vshr.u32 q1, q1, #16            @ and their rows
        vshl.i32 q2, q0, #3
        vmla.u32 q2, q1, r1
        vshl.i32 q5, q0, #2
        vmla.u32 q5, q1, r9
        vmul.i32 q6, q0, r11
        vmov.i8 q7, #3
        .irp row, 0, 1, 2, 3
        adds r7, r0, #4 + \row
        vldrb.u32 q3, [r7, q2]
        vmul.i32 q3, q3, r10            @ the products' bits do not overlap
        vshl.i32 q4, q3, #6
        vorr q3, q3, q4
        vand q3, q3, q7
        vadd.i32 q3, q3, q6
        vstrw.32 q3, [r2, q5]
        .if \row < 3
        vadd.i32 q5, q5, r3
        .endif
        .endr

        vldrw.u32 q1, [r0, q2]          @ both endpoints
        vshl.i32 q2, q1, #16
        vcmp.u32 cs, q1, q2             @ the blocks that have three colours
        vshl.i16 q2, q1, #5
        vshl.i16 q3, q1, #11
        vsri.16 q1, q1, #5
        vsri.16 q2, q2, #6
        vsri.16 q3, q3, #5
        movs r7, #1
        movw r8, #683 << 4              @ divides so small a sum by three exactly
        .macro texlet_thirds ends, thirds
        vshr.u16 \ends, \ends, #8
        vrev32.16 \thirds, \ends
        vadd.i16 \thirds, \thirds, \ends
        vadd.i16 \thirds, \thirds, \ends
        vadd.i16 \thirds, \thirds, r7
        vqdmulh.s16 \thirds, \thirds, r8
        .endm
        texlet_thirds q1, q4
        texlet_thirds q2, q5
        texlet_thirds q3, q6
        .purgem texlet_thirds

        vsli.16 q3, q2, #8              @ blue and green
        vorr.i16 q1, #0xff00            @ red and alpha
        vmov q2, q3
        vsli.32 q2, q1, #16             @ the first colour
        vsri.32 q1, q3, #16             @ the second
        vsli.16 q6, q5, #8
        vorr.i16 q4, #0xff00
        vmov q5, q6
        vsli.32 q5, q4, #16             @ the third
        vsri.32 q4, q6, #16             @ the fourth
        vpstt
        vrhaddt.u8 q5, q1, q2
        vdupt.32 q4, r5
        vshl.i32 q0, q0, #4
        vadd.i32 q0, q0, r4
        vstrw.32 q2, [q0]
        vstrw.32 q1, [q0, #4]
        vstrw.32 q5, [q0, #8]
        vstrw.32 q4, [q0, #12]
        letp lr, 2b
        vpop {{d8-d15}}
        pop {{r4-r11, pc}}
        "
    )
}
