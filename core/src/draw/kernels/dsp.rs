//! Kernels for Cortex-M cores with the DSP extension. Each gives the bits of its twin in
//! [`portable`](super::portable), and has the contract of [`Paint`](super::Paint).

use core::arch::naked_asm;

use super::Feed;
use super::assembly::{fine_asm, load_fields};
use super::portable::{Linked, Quads};
use crate::draw::walk::Path;
use crate::dsp::allow_dsp;

/// Saves registers, then loads `r0` u, `r1` v, `r2` and `r3` their steps, `r4` texels, `r5` stride,
/// `r6` out, `r7` pixels, `r8` share, `r9` alphas and `r10` their stride.
#[rustfmt::skip]
macro_rules! enter {
    () => {
        concat!(
            allow_dsp!(),
            "
            push {{r4-r11, lr}}
            mov r6, r2
            mov r7, r3
            ldm r1, {{r4, r5, r8-r10}}
            ldm r0, {{r0-r3}}
            "
        )
    };
}

/// Where `shared` is set, both byte orders of the target run the body of `low_first`, for an
/// instruction or two a pixel and half the flash. `.endif` must follow the body.
#[rustfmt::skip]
macro_rules! share_orders {
    () => {
        concat!(
            allow_dsp!(),
            "
            .if {shared} & {to_big}
            usub8 r12, r12, r12         @ sets the flags that `sel` reads
            b {low_first} + 8
            .else
            .if {shared}
            mov.w r12, #0
            uadd8 r12, r12, r12         @ clears them
            .endif
        "
        )
    };
}

/// Turns a pixel of the target into its value, or back.
#[rustfmt::skip]
macro_rules! in_order {
    ($pixel:literal, $spare:literal) => {
        concat!("
            .if {shared}
            rev16 ", $spare, ", ", $pixel, "
            sel ", $pixel, ", ", $spare, ", ", $pixel, "
            .elseif {to_big}
            rev16 ", $pixel, ", ", $pixel, "
            .endif
        ")
    };
}

#[unsafe(naked)]
pub(super) unsafe extern "C" fn nearest<const SWAP: bool>(
    _: &Path,
    _: &Feed,
    _: *mut u8,
    _: usize,
) {
    macro_rules! pixel {
        () => {
            "
            smlatb r12, r1, r5, r4
            lsr lr, r0, #16
            ldrh r12, [r12, lr, lsl #1]
            add r0, r2
            add r1, r3
            .if {swap}
            rev16 r12, r12
            .endif
            strh r12, [r6], #2
            "
        };
    }
    naked_asm!(
        enter!(),
        "subs r7, #8",
        "blo 3f",
        "2:",
        ".rept 8",
        pixel!(),
        ".endr",
        "subs r7, #8",
        "bhs 2b",
        "3:",
        "adds r7, #8",
        "beq 5f",
        "4:",
        pixel!(),
        "subs r7, #1",
        "bne 4b",
        "5:",
        "pop {{r4-r11, pc}}",
        swap = const SWAP as u8,
    )
}

/// A whole coarse kernel. `$finish` gets the sums of red, green and blue in `r2`, `r3` and `r10`,
/// with ten bits of fraction and rubbish above bit 15, and must move `r6` on. The share and
/// `(256 − share) << 10` are at `sp + 12`.
#[rustfmt::skip]
macro_rules! coarse_loop {
    ($out_shift:literal, $rounds:literal, $($finish:expr),*) => {
        concat!(
            enter!(),
            "
            add r7, r6, r7, lsl #", $out_shift, "
            .if !", $rounds, "
            rsb r9, r8, #256
            lsl r9, r9, #10
            .endif
            push {{r2, r3, r7-r9}}
            mov r7, #0x001f001f
            mov r8, #0x003f003f
            mov r9, #0x20000            @ the top half doubles a column
            .if ", $rounds, "
            orr r9, r9, #512
            .endif
        2:  smlatb r12, r1, r5, r4
            smlatt r12, r0, r9, r12
            ldr r10, [r12]              @ the upper pair of texels
            ldr r11, [r12, r5]          @ the lower pair
            .if {from_big}
            rev16 r10, r10
            rev16 r11, r11
            .endif
            ubfx r2, r0, #11, #5
            ubfx lr, r1, #11, #5
            rsb r2, r2, r2, lsl #16
            adds r2, #32                @ 32 - x, then x
            mul lr, r2, lr              @ the lower pair's weights
            rsb r12, lr, r2, lsl #5     @ the upper pair's
            and r2, r7, r10, lsr #11
            smlad r2, r2, r12, r9
            and r3, r8, r10, lsr #5
            smlad r3, r3, r12, r9
            and r10, r7
            smlad r10, r10, r12, r9
            and r12, r7, r11, lsr #11
            smlad r2, r12, lr, r2
            and r12, r8, r11, lsr #5
            smlad r3, r12, lr, r3
            and r11, r7
            smlad r10, r11, lr, r10
            ",
            $($finish,)*
            "
            ldm sp, {{r2, r3, r10}}
            add r0, r2
            add r1, r3
            cmp r6, r10
            bne 2b
            add sp, #20
            pop {{r4-r11, pc}}
            "
        )
    };
}

#[unsafe(naked)]
pub(super) unsafe extern "C" fn coarse<const FROM_BIG: bool, const TO_BIG: bool>(
    _: &Path,
    _: &Feed,
    _: *mut u8,
    _: usize,
) {
    naked_asm!(
        coarse_loop!(1, 1, "
            ubfx r10, r10, #10, #5
            and r3, r3, #0xfc00
            and r2, r2, #0x7c00
            orr r10, r10, r3, lsr #5
            orr r10, r10, r2, lsl #1
            .if {to_big}
            rev16 r10, r10
            .endif
            strh r10, [r6], #2
        "),
        from_big = const FROM_BIG as u8,
        to_big = const TO_BIG as u8,
    )
}

#[unsafe(naked)]
pub(super) unsafe extern "C" fn fade<const FROM_BIG: bool, const TO_BIG: bool>(
    _: &Path,
    _: &Feed,
    _: *mut u8,
    _: usize,
) {
    naked_asm!(
        share_orders!(),
        coarse_loop!(1, 0, "
            ldrd r11, r12, [sp, #12]
            uxth r3, r3
            mla r3, r3, r11, r9         @ that is also the rounding
            smlabb r2, r2, r11, r9
            smlabb r10, r10, r11, r9
            ldrh r11, [r6]
            ",
            in_order!("r11", "lr"),
            "
            lsr lr, r11, #11
            mla r2, lr, r12, r2
            ubfx lr, r11, #5, #6
            mla r3, lr, r12, r3
            and lr, r11, #31
            mla r10, lr, r12, r10
            lsr r10, r10, #18
            lsrs r3, r3, #18
            lsrs r2, r2, #18
            orr r10, r10, r3, lsl #5
            orr r10, r10, r2, lsl #11
            ",
            in_order!("r10", "lr"),
            "
            strh r10, [r6], #2
        "),
        ".endif",
        shared = const 1,
        low_first = sym fade::<FROM_BIG, false>,
        from_big = const FROM_BIG as u8,
        to_big = const TO_BIG as u8,
    )
}

#[unsafe(naked)]
pub(super) unsafe extern "C" fn tally<const FROM_BIG: bool>(
    _: &Path,
    _: &Feed,
    _: *mut u8,
    _: usize,
) {
    naked_asm!(
        coarse_loop!(3, 0, "
            ldrd r11, r12, [r6]
            ubfx r10, r10, #4, #12
            ubfx r2, r2, #4, #12
            ubfx r3, r3, #4, #12
            add r11, r10
            add r11, r11, r2, lsl #16
            add r12, r3
            strd r11, r12, [r6], #8
        "),
        from_big = const FROM_BIG as u8,
    )
}

/// Sums one channel of the four texels into `$sum`, by the weights in `r8` to `r11`. `r12` and `lr`
/// point to the two rows of 4-byte texels, or hold the two pairs of RGB565 ones. `r5` points to
/// the light of each value. `$sum` may be `r8`.
#[rustfmt::skip]
macro_rules! sum_channel {
    ($sum:literal, $byte:literal, $shift:literal, $bits:literal) => {
        concat!(
            sum_channel!(@ "r12", 0, $byte, $shift, $bits), "mul ", $sum, ", r3, r8",
            sum_channel!(@ "r12", 1, $byte, $shift, $bits), "mla ", $sum, ", r3, r9, ", $sum,
            sum_channel!(@ "lr", 0, $byte, $shift, $bits), "mla ", $sum, ", r3, r10, ", $sum,
            sum_channel!(@ "lr", 1, $byte, $shift, $bits), "mla ", $sum, ", r3, r11, ", $sum,
        )
    };
    (@ $row:literal, $column:literal, $byte:literal, $shift:literal, $bits:literal) => {
        concat!("
            .if {packed}
            ubfx r3, ", $row, ", #16 * ", $column, " + ", $shift, ", #", $bits, "
            .else
            ldrb r3, [", $row, ", #4 * ", $column, " + ", $byte, "]
            .endif
            .if {srgb} | {packed}
            ldrh r3, [r5, r3, lsl #1]
            .endif
        ")
    };
}

#[unsafe(naked)]
pub(super) unsafe extern "C" fn fine<Q: Quads, S: Linked, const OVER: bool, const TO_BIG: bool>(
    _: &Path,
    _: &Feed,
    _: *mut u8,
    _: usize,
) {
    fine_asm!([
        share_orders!(),
        enter!(),
        "
        add r7, r6, r7, lsl #1
        push {{r2-r5, r7, r9, r10}}
    2:  smlatb r12, r1, r5, r4
        lsrs r2, r0, #16
        .if {packed}
        add r12, r12, r2, lsl #1
        ldr lr, [r12, r5]
        ldr r12, [r12]
        .if {from_big}
        rev16 r12, r12
        rev16 lr, lr
        .endif
        .else
        add r12, r12, r2, lsl #2
        add lr, r12, r5
        .endif

        ubfx r2, r0, #8, #8
        ubfx r3, r1, #8, #8
        .if {over}
        mul r11, r2, r3
        rsb r4, r2, #256
        .else                           @ an alpha of 255 goes into the fractions
        rsb r3, r3, r3, lsl #8
        mul r11, r2, r3
        rsb r2, r2, r2, lsl #8
        rsb r4, r2, #0xff00
        .endif
        rsb r9, r11, r2, lsl #8
        rsb r10, r11, r3, lsl #8
        rsb r8, r10, r4, lsl #8
        .if {over}
        .if {packed}
        ldrd r4, r5, [sp, #20]          @ the alpha plane
        smlatb r4, r1, r5, r4
        add r4, r4, r0, lsr #16
        add r5, r4
        ldrb r2, [r4]
        ldrb r3, [r4, #1]
        ldrb r4, [r5]
        ldrb r5, [r5, #1]
        .else
        ldrb r2, [r12, #3]
        ldrb r3, [r12, #7]
        ldrb r4, [lr, #3]
        ldrb r5, [lr, #7]
        .endif
        mul r8, r2, r8
        mul r9, r3, r9
        mul r10, r4, r10
        mul r11, r5, r11
        .endif
        .if {srgb}
        .irp weight, r8, r9, r10, r11
        lsr \\weight, \\weight, #8
        .endr
        .endif
        .if {packed}
        ",
        load_fields!("r5"),
        "
        .elseif {srgb}
        ldr r5, ={tables} + {light}
        .endif
        .if {over}
        add r7, r8, r9
        add r7, r10
        adds r7, r7, r11
        beq 4f                          @ clear
        .endif
        ",
        sum_channel!("r2", "{red}", 11, 5),
        sum_channel!("r4", "2 - {red}", 0, 5),
        "
        .if {packed}
        adds r5, #64
        .endif
        ",
        sum_channel!("r8", "1", 5, 6),
        "
        .if {over}
        .if {srgb}
        rsb r7, r7, #0xff00
        cmp r7, #3
        bls 3f                          @ opaque
        .else
        rsbs r7, r7, #0xff0000
        beq 3f
        .endif
        ldrh r9, [r6]
        ",
        in_order!("r9", "r3"),
        "
        ",
        load_fields!("r5"),
        "
        lsr r3, r9, #11
        ldrh r3, [r5, r3, lsl #1]
        mla r2, r3, r7, r2
        and r3, r9, #31
        ldrh r3, [r5, r3, lsl #1]
        mla r4, r3, r7, r4
        ubfx r3, r9, #5, #6
        adds r5, #64
        ldrh r3, [r5, r3, lsl #1]
        mla r8, r3, r7, r8
        .endif
    3:  ldrd r3, r7, 7f                 @ the scales of both sizes of field, and the rounding
        .if {srgb}
        .if {over}
        ldr r5, ={tables}
        .set .Lto_bytes, {byte}
        .elseif {packed}
        .set .Lto_bytes, {byte} - {field_light} - 64
        .else
        .set .Lto_bytes, {byte} - {light}
        .endif
        .irp sum, r2, r4, r8
        add \\sum, r5, \\sum, lsr #20
        ldrb \\sum, [\\sum, #.Lto_bytes]
        .endr
        smlabb r2, r2, r3, r7
        smlabb r4, r4, r3, r7
        smlabt r8, r8, r3, r7
        and r2, r2, #0xf800
        orr r2, r2, r4, lsr #11
        lsr r8, r8, #11
        .else
        .irp sum, r2, r4, r8
        lsr \\sum, \\sum, #16
        .endr
        smlawb r2, r2, r3, r7
        smlawb r4, r4, r3, r7
        smlawt r8, r8, r3, r7
        and r2, r2, #0x1f00
        lsrs r4, r4, #8
        orr r2, r4, r2, lsl #3
        lsr r8, r8, #8
        .endif
        orr r2, r2, r8, lsl #5
        ",
        in_order!("r2", "r3"),
        "
        strh r2, [r6], #2
    6:  ldm sp, {{r2-r5, r7}}
        add r0, r2
        add r1, r3
        cmp r6, r7
        bne 2b
        add sp, #28
        pop {{r4-r11, pc}}
    4:  adds r6, #2
        b 6b
        .balign 4
        .if {srgb}
    7:  .word 249 | 2 * 253 << 16, 1024
        .else
    7:  .word {to_5_bits} | {to_6_bits} << 16, 128
        .endif
        .ltorg
        .endif
        "
        ],
        // The commonest sprites, `Linear` BGRA, are worth a body for each order.
        shared = const !(matches!(Q::ID, crate::FormatId::Bgra8) && matches!(S::NAME, crate::ColorSpace::Linear)) as u8,
        low_first = sym fine::<Q, S, OVER, false>,
    )
}
