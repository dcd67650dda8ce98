//! The nearest and coarse kernels.

use core::arch::naked_asm;

use crate::draw::kernels::{Feed, portable};
use crate::draw::walk::Path;

#[unsafe(naked)]
pub(in super::super) unsafe extern "C" fn nearest<const SWAP: bool>(
    _: &Path,
    _: &Feed,
    _: *mut u8,
    _: usize,
) {
    macro_rules! pixel {
        () => {
            "
            lsrs r2, r1, #16
            muls r2, r5, r2
            lsrs r3, r0, #16
            adds r2, r2, r3
            adds r2, r2, r2
            ldrh r2, [r4, r2]
            add r0, r12
            add r1, lr
            .if {swap}
            rev16 r2, r2
            .endif
            "
        };
    }
    naked_asm!(
        enter!(1),
        "movs r6, r2",
        "movs r7, r3",
        "ldm r0, {{r0-r3}}",
        "mov r12, r2",
        "mov lr, r3",
        "lsrs r5, r5, #1",
        "subs r7, #8",
        "blo 3f",
        "2:",
        ".irp offset, 0, 2, 4, 6, 8, 10, 12, 14",
        pixel!(),
        r"strh r2, [r6, #\offset]",
        ".endr",
        "adds r6, #16",
        "subs r7, #8",
        "bhs 2b",
        "3:",
        "adds r7, #8",
        "beq 5f",
        "4:",
        pixel!(),
        "strh r2, [r6]",
        "adds r6, #2",
        "subs r7, #1",
        "bne 4b",
        "5:",
        "pop {{r4-r7, pc}}",
        swap = const SWAP as u8,
        twin = sym portable::nearest::<SWAP>,
    )
}

/// A whole coarse kernel. `$finish` gets the sums of red, green and blue in the top halves of `r2`,
/// `r0` and `r6`, may use `r1` and `r3` to `r5`, and must move `r7` on. The share is at `sp + 12`
/// and `(256 − share) << 10` at `sp + 4`.
#[rustfmt::skip]
macro_rules! coarse_loop {
    ($out_shift:literal, $($finish:expr),*) => {
        concat!(
            enter!(1),
            load_path_high!(),
            "
            movs r7, r2
            lsls r3, r3, #", $out_shift, "
            add lr, r3                  @ the end
            mov r12, r4
            ldr r1, =256 << 10
            lsls r0, r6, #10
            subs r1, r1, r0
            ldr r0, =0x003f003f
            push {{r0, r1, r5, r6}}
        2:  mov r0, r8
            mov r1, r9
            add r8, r10
            add r9, r11
            ldr r5, [sp, #8]
            lsrs r4, r1, #16
            muls r4, r5, r4
            lsrs r2, r0, #16
            adds r2, r2, r2
            add r2, r12
            adds r4, r4, r2
            ldrh r2, [r4]
            ldrh r3, [r4, #2]
            lsls r3, r3, #16
            orrs r2, r3                 @ the upper pair of texels
            adds r4, r4, r5
            ldrh r3, [r4]
            ldrh r4, [r4, #2]
            lsls r4, r4, #16
            orrs r3, r4                 @ the lower pair
            .if {from_big}
            rev16 r2, r2
            rev16 r3, r3
            .endif
            uxth r0, r0
            lsrs r0, r0, #11
            movs r4, #32
            subs r4, r4, r0
            lsls r4, r4, #16
            orrs r4, r0                 @ x, then 32 - x
            uxth r5, r1
            lsrs r5, r5, #11
            muls r5, r4, r5             @ the lower pair's weights
            lsls r4, r4, #5
            subs r4, r4, r5             @ the upper pair's
            ldr r6, [sp]
            lsrs r0, r2, #5
            ands r0, r6
            muls r0, r4, r0
            lsrs r1, r3, #5
            ands r1, r6
            muls r1, r5, r1
            adds r0, r0, r1             @ green
            ldr r6, =0x001f001f
            movs r1, r2
            ands r1, r6
            muls r1, r4, r1
            lsrs r2, r2, #11
            ands r2, r6
            muls r2, r4, r2
            lsrs r4, r3, #11
            ands r4, r6
            muls r4, r5, r4
            adds r2, r2, r4             @ red
            ands r6, r3
            muls r6, r5, r6
            adds r6, r6, r1             @ blue
            ",
            $($finish,)*
            "
            cmp r7, lr
            bne 2b
            add sp, #16
            ",
            leave_high!(),
        )
    };
}

#[unsafe(naked)]
pub(in super::super) unsafe extern "C" fn coarse<const FROM_BIG: bool, const TO_BIG: bool>(
    _: &Path,
    _: &Feed,
    _: *mut u8,
    _: usize,
) {
    naked_asm!(
        coarse_loop!(1, pack!(26, 26), "strh r2, [r7]\n adds r7, #2"),
        from_big = const FROM_BIG as u8,
        to_big = const TO_BIG as u8,
        twin = sym portable::coarse::<FROM_BIG, TO_BIG>,
    )
}

#[unsafe(naked)]
pub(in super::super) unsafe extern "C" fn fade<const FROM_BIG: bool, const TO_BIG: bool>(
    _: &Path,
    _: &Feed,
    _: *mut u8,
    _: usize,
) {
    naked_asm!(
        coarse_loop!(1, "
            ldr r4, [sp, #12]
            .irp sum, r2, r0, r6
            lsrs \\sum, \\sum, #16
            muls \\sum, r4, \\sum
            .endr
            ldr r4, [sp, #4]
            ldrh r3, [r7]
            .if {to_big}
            rev16 r3, r3
            .endif
            lsrs r1, r3, #11
            muls r1, r4, r1
            adds r2, r2, r1
            lsls r1, r3, #21
            lsrs r1, r1, #26
            muls r1, r4, r1
            adds r0, r0, r1
            lsls r1, r3, #27
            lsrs r1, r1, #27
            muls r1, r4, r1
            adds r6, r6, r1
        ", pack!(18, 18), "strh r2, [r7]\n adds r7, #2"),
        from_big = const FROM_BIG as u8,
        to_big = const TO_BIG as u8,
        twin = sym portable::fade::<FROM_BIG, TO_BIG>,
    )
}

#[unsafe(naked)]
pub(in super::super) unsafe extern "C" fn tally<const FROM_BIG: bool>(
    _: &Path,
    _: &Feed,
    _: *mut u8,
    _: usize,
) {
    naked_asm!(
        coarse_loop!(3, "
            ldr r1, [r7]
            ldr r3, [r7, #4]
            lsrs r2, r2, #20
            lsls r2, r2, #16
            lsrs r6, r6, #20
            lsrs r0, r0, #20
            adds r1, r1, r2
            adds r1, r1, r6
            adds r3, r3, r0
            stm r7!, {{r1, r3}}
        "),
        from_big = const FROM_BIG as u8,
        twin = sym portable::tally::<FROM_BIG>,
    )
}
