//! Kernels for Cortex-M cores with the DSP extension. Each gives the bits of its twin in
//! [`portable`], to which it leaves a stride too long for a 16-bit multiply.

use core::arch::naked_asm;

use super::{Run, portable};

/// The Armv8-M targets do not tell the assembler of the extension.
#[cfg(arm_v8m)]
macro_rules! allow_dsp {
    () => {
        ".cpu cortex-m33"
    };
}

#[cfg(not(arm_v8m))]
macro_rules! allow_dsp {
    () => {
        ""
    };
}

/// Saves registers, then loads the run: `r0` u, `r1` v, `r2` and `r3` their steps, `r4` texels,
/// `r5` stride, `r6` out, `r7` pixels.
macro_rules! enter {
    () => {
        concat!(
            allow_dsp!(),
            "
        ldr r1, [r0, #20]
        lsrs r1, r1, #15
        beq 1f
        b {twin}
    1:  push {{r4-r11, lr}}
        ldm r0, {{r0-r7}}
        "
        )
    };
}

#[unsafe(naked)]
pub(super) unsafe extern "C" fn nearest<const SWAP: bool>(run: &Run) {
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
        twin = sym portable::nearest::<SWAP>,
    )
}

/// A whole coarse kernel. `$finish` gets the sums of red, green and blue in `r2`, `r3` and `r10`,
/// with ten bits of fraction and rubbish above bit 15, and must move `r6` on.
macro_rules! coarse_loop {
    ($out_shift:literal, $rounding:literal, $finish:literal) => {
        concat!(
            enter!(),
            "
            add r7, r6, r7, lsl #",
            $out_shift,
            "
            push {{r2, r3, r7}}
            mov r7, #0x001f001f
            mov r8, #0x003f003f
            movw r9, #",
            $rounding,
            "
            movt r9, #2                 @ the top half doubles a column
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
            $finish,
            "
            ldm sp, {{r2, r3, r10}}
            add r0, r2
            add r1, r3
            cmp r6, r10
            bne 2b
            pop {{r1-r11, pc}}
            "
        )
    };
}

#[unsafe(naked)]
pub(super) unsafe extern "C" fn coarse<const FROM_BIG: bool, const TO_BIG: bool>(run: &Run) {
    naked_asm!(
        coarse_loop!(1, 512, "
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
        twin = sym portable::coarse::<FROM_BIG, TO_BIG>,
    )
}

#[unsafe(naked)]
pub(super) unsafe extern "C" fn tally<const FROM_BIG: bool>(run: &Run) {
    naked_asm!(
        coarse_loop!(3, 0, "
            ldrd r11, r12, [r6]
            ubfx r10, r10, #4, #12
            pkhbt r10, r10, r2, lsl #12
            ubfx r3, r3, #4, #12
            bic r10, r10, #0xf0000000
            add r11, r10
            add r12, r3
            strd r11, r12, [r6], #8
        "),
        from_big = const FROM_BIG as u8,
        twin = sym portable::tally::<FROM_BIG>,
    )
}
