//! `store_on_opaque` for the DSP extension.
#![allow(unsafe_code)]

use core::arch::naked_asm;
use core::mem::offset_of;

use super::{Meeting, Style};
use crate::color::{ColorSpace, SrgbTables, WIDENED};
use crate::draw::formula::{Linear, Pixel, Space};
use crate::dsp::allow_dsp;

const _: () = assert!(
    Meeting::Write as u8 == 0 && Meeting::Over as u8 == 1 && Meeting::WeighThenOver as u8 == 2,
    "the branch table lists the meetings in this order, then the one that saturates"
);

#[inline(always)]
pub(super) fn store_on_opaque<const N: usize, S: Space>(
    space: S,
    pixels: &[Pixel],
    out: &mut [[u8; N]],
    style: &Style,
) -> usize {
    let count = pixels.len().min(out.len());
    if count == 0 {
        return 0;
    }
    let out = out.as_mut_ptr().cast();
    // SAFETY: there are `count` pixels in and out, and the tables are those of the space.
    count - unsafe { run::<N, S>(pixels.as_ptr(), out, count, style, space.tables()) }
}

/// Turns a `Linear` or sRGB colour into its byte. `Linear` needs 128 in `r12`.
#[rustfmt::skip]
macro_rules! to_byte {
    () => {
        r"
        .if {srgb}
        add \color, r9, \color, lsr #20
        ldrb \color, [\color, #{byte}]
        .else
        add \color, r12, \color, lsr #16
        add \color, \color, \color, lsl #8
        usat \color, #8, \color, asr #16
        .endif
        "
    };
}

/// Adds what shows through by `r7` of the target's pixel to the colour in `r4` to `r6`.
#[rustfmt::skip]
macro_rules! composite {
    ($saturates:literal) => {
        concat!(r"
        .if {bytes} == 4
        ldrb lr, [r1, #3]
        cmp lr, #255
        beq 4f
        cbz r3, 7f                      @ it has alpha, and is left to the caller
        strb r3, [r1, #3]
    4:
        .endif
        rsb r7, r7, #255 << 16
        .if {srgb}
        lsrs r7, #8
        .endif
        .if {bytes} == 1
        ldrb lr, [r1]
        .if {srgb}
        add lr, r9, lr, lsl #1
        ldrh lr, [lr, #{light}]
        .endif
        mul r7, lr, r7
        .if ", $saturates, r"
        ldr lr, =255 * 255 << 16
        sub lr, r7
        .endif
        .elseif {bytes} == 2
        ldrh lr, [r1]
        rev16 r10, lr
        sel lr, r10, lr
        .endif

        .irp color, 4, 5, 6
        .if {bytes} == 1
        .if ", $saturates, r"
        cmp r\color, lr
        it hi
        movhi r\color, lr
        .endif
        add r\color, r7
        .else
        .if {bytes} == 2 && \color == 5
        ubfx r10, lr, #5, #6
        add r10, r9, r10, lsl #1
        ldrh r10, [r10, #64]
        .elseif {bytes} == 2
        ubfx r10, lr, #11 * (6 - \color) / 2, #5
        ldrh r10, [r9, r10, lsl #1]
        .else
        .if \color == 4
        ldrb r10, [r1, r11]
        .elseif \color == 5
        ldrb r10, [r1, #1]
        .else
        eor r10, r11, #2
        ldrb r10, [r1, r10]
        .endif
        .if {srgb}
        add r10, r9, r10, lsl #1
        ldrh r10, [r10, #{light}]
        .endif
        .endif
        .if ", $saturates, r"
        mul r10, r10, r7
        adds r\color, r\color, r10
        it cs
        mvncs r\color, #0
        .else
        mla r\color, r10, r7, r\color
        .endif
        .endif
        .endr
        ")
    };
}

/// Stores one pixel or more, and returns how many it left.
///
/// `r3` is the dither thresholds or the padding, `r8` the meeting, and `r9` the tables. For three
/// and four bytes `r11` is where red goes; for RGB565 it is the scales of both sizes of field.
#[unsafe(naked)]
unsafe extern "C" fn run<const N: usize, S: Space>(
    pixels: *const Pixel,
    out: *mut u8,
    count: usize,
    style: &Style,
    tables: Option<&SrgbTables>,
) -> usize {
    naked_asm!(
        allow_dsp!(),
        r"
        push {{r4-r11, lr}}
        ldrb r8, [r3, #{meeting}]
        .if {srgb}
        ldr r9, [sp, #36]
        .endif
        .if {bytes} == 1
        movw r3, #13933
        movw r11, #46871
        movw r12, #4732
        .elseif {bytes} == 2
        ldrb r4, [r3, #{reordered}]
        negs r4, r4
        uadd8 r4, r4, r4                @ sets the flags that `sel` reads, or clears them
        ldr r3, [r3, #{thresholds}]
        .if {srgb}
        ldr r11, =249 | 2 * 253 << 16
        mov r12, #1024
        .else
        ldr r9, ={widened}
        ldr r11, ={to_5_bits} | {to_6_bits} << 16
        mov r12, #128
        .endif
        .else
        ldrb r11, [r3, #{reordered}]
        add r11, r11
        ldrb r3, [r3, #{padding}]
        mov r12, #128
        .endif

    2:  ldm r0!, {{r4-r7}}
        tbb [pc, r8]
    3:  .if {bytes} == 4
        .byte (20f - 3b) / 2
        .else
        .byte (24f - 3b) / 2
        .endif
        .byte (21f - 3b) / 2, (22f - 3b) / 2, (23f - 3b) / 2

    23: cbnz r7, 5f
    8:  orr lr, r4, r5                  @ with no alpha and no colour, it changes nothing
        orrs lr, lr, r6
        beq 30f
    5:",
        composite!(1),
        r"
        b 24f
    7:  mov r0, r2
        pop {{r4-r11, pc}}

        .if {bytes} == 4
    20: add r7, r7, #1 << 15
        orr r7, r3, r7, lsr #16
        strb r7, [r1, #3]
        b 24f
        .endif

    22: add lr, r7, r7, lsl #8
        lsr lr, lr, #16
        add lr, lr, r7, lsr #23
        .irp color, r4, r5, r6
        lsrs \color, #16
        mul \color, lr, \color
        .endr
    21: cmp r7, #0
        beq 8b",
        composite!(0),
        r"
    24:
        .if {bytes} == 1
        .if !{srgb}
        movs r7, #64
        .endif
        .irp color, r4, r5, r6          @ to halves of a byte
        .if {srgb}
        add r7, r9, \color, lsr #20
        ldrb r7, [r7, #{byte}]
        lsr lr, \color, #16
        add \color, lr, \color, lsr #24
        add r10, r9, r7, lsl #1
        ldrh lr, [r10, #{light}]
        sub \color, lr                  @ how far it is from its byte's light
        ldrh r10, [r10, #{light} - 2]
        cbnz r7, 4f
        ldrh lr, [r9, #{light} + 2]
        mov r10, r7
    4:  sub lr, r10                     @ a byte's worth of light
        rsb r10, \color, lr, lsr #2
        add lr, \color, lr, lsr #2
        add r7, r7
        add r7, r7, r10, lsr #31
        sub \color, r7, lr, lsr #31
        .else
        add \color, r7, \color, lsr #16
        add \color, \color, \color, lsl #8
        lsrs \color, #15
        .endif
        .endr
        mul r4, r3, r4
        mla r4, r5, r11, r4
        mla r4, r6, r12, r4
        add r4, r4, #1 << 16
        lsrs r4, #17
        strb r4, [r1]

        .elseif {bytes} == 2
        cbnz r3, 25f
        .if {srgb}
        .irp color, r4, r5, r6
        ",
        to_byte!(),
        r"
        .endr
        smlabb r4, r4, r11, r12
        smlabt r5, r5, r11, r12
        smlabb r6, r6, r11, r12
        and r4, r4, #0xf800
        lsrs r5, #11
        orr r4, r4, r6, lsr #11
        .else
        .irp color, r4, r5, r6
        lsrs \color, #16
        .endr
        smlawb r4, r4, r11, r12
        smlawt r5, r5, r11, r12
        smlawb r6, r6, r11, r12
        lsrs r4, #8
        lsrs r5, #8
        lsrs r6, #8
        orr r4, r6, r4, lsl #11
        .endif
    26: orr r4, r4, r5, lsl #5
        rev16 r5, r4
        sel r4, r5, r4
        strh r4, [r1]

        .else
        .irp color, r4, r5, r6
        ",
        to_byte!(),
        r"
        .endr
        eor r10, r11, #2
        strb r4, [r1, r11]
        strb r5, [r1, #1]
        strb r6, [r1, r10]
        .endif

    6:  adds r1, #{bytes}
        subs r2, #1
        bne 2b
    7:  mov r0, r2
        pop {{r4-r11, pc}}

        .if {bytes} == 2
    25: .irp color, r4, r5, r6
        ",
        to_byte!(),
        r"
        .endr
        ubfx r7, r3, #1, #3
        sub r4, r4, r4, lsr #5
        sub r5, r5, r5, lsr #6
        sub r6, r6, r6, lsr #5
        add r4, r7
        add r5, r5, r7, lsr #1
        add r6, r7
        lsrs r4, #3
        lsrs r5, #2
        lsrs r6, #3
        orr r4, r6, r4, lsl #11
        ror r3, r3, #8
        b 26b
    30: ror r3, r3, #8
        .else
    30:
        .endif
        b 6b
        .ltorg
        ",
        bytes = const N,
        srgb = const matches!(S::NAME, ColorSpace::Srgb) as u8,
        meeting = const offset_of!(Style, meeting),
        thresholds = const offset_of!(Style, thresholds),
        reordered = const offset_of!(Style, reordered),
        padding = const offset_of!(Style, padding),
        light = const offset_of!(SrgbTables, light),
        byte = const offset_of!(SrgbTables, byte),
        widened = sym WIDENED,
        to_5_bits = const Linear::TO_5_BITS,
        to_6_bits = const Linear::TO_6_BITS,
    )
}
