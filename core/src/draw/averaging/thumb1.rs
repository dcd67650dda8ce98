//! The sums of pairs of columns for Thumb-1, with the bits of their Rust twin.

use core::arch::asm;
use core::ops::Range;

use crate::draw::pixel::types::Pixel;
use crate::draw::raster::boxes::Side;

/// Multiplies the pair at `r1` by `r3`, and moves or adds that to `r8` to `r10`: red, green, and the
/// whole word, from which blue is found later.
#[rustfmt::skip]
macro_rules! weigh {
    ($operation:literal) => {
        concat!("
            ldrh r4, [r1]
            ldrh r5, [r1, #2]
            lsls r5, #16
            orrs r4, r5
            .if {big_endian}
            rev16 r4, r4
            .endif
            lsrs r5, r4, #11
            ands r5, r6
            muls r5, r3
            ", $operation, " r8, r5
            lsrs r5, r4, #5
            ands r5, r7
            muls r5, r3
            ", $operation, " r9, r5
            muls r4, r3
            ", $operation, " r10, r4
        ")
    };
}

/// # Safety
/// The side has two texels or more. There is at least one pair, and each is there, is aligned to a
/// texel and has room.
#[inline(always)]
pub(super) unsafe fn sum_pairs<const BIG_ENDIAN: bool>(
    side: &Side,
    top: *const u8,
    stride: usize,
    sums: Range<*mut Pixel>,
) {
    // SAFETY: the caller's promises. The registers that cannot be named are saved.
    unsafe {
        asm!(
            "push {{r4-r7}}
            mov r12, r4
            mov lr, r5
            mov r4, r8
            mov r5, r9
            mov r6, r10
            push {{r4-r6}}
            ldm r3!, {{r4-r6}}
            mov r7, r12
            push {{r4-r7}}
            add r12, r1
            movs r6, #31
            lsls r4, r6, #16
            orrs r6, r4
            lsls r7, r6, #1
            orrs r7, r6
        2:  ldr r3, [sp]",
            weigh!("mov"),
            "adds r1, r2
            cmp r1, r12
            beq 4f
            ldr r3, [sp, #4]
        3:",
            weigh!("add"),
            "adds r1, r2
            cmp r1, r12
            bne 3b
        4:  ldr r3, [sp, #8]",
            weigh!("add"),
            "mov r3, r8
            mov r4, r9
            mov r5, r10
            lsls r1, r3, #11
            subs r5, r1
            lsls r1, r4, #5
            subs r5, r1
            .irp channel, 3, 4, 5
            uxth r1, r\\channel
            str r1, [r0, #4 * (\\channel - 3)]
            lsrs r\\channel, #16
            .endr
            adds r0, #16
            stm r0!, {{r3-r5}}
            adds r0, #4
            mov r1, r12
            adds r1, #4
            mov r12, r1
            ldr r3, [sp, #12]
            subs r1, r3
            cmp r0, lr
            blo 2b
            add sp, #16
            pop {{r4-r6}}
            mov r8, r4
            mov r9, r5
            mov r10, r6
            pop {{r4-r7}}",
            big_endian = const BIG_ENDIAN as u8,
            inout("r0") sums.start => _,
            inout("r1") top => _,
            in("r2") stride,
            inout("r3") &side.weights => _,
            in("r4") side.more as usize * stride,
            in("r5") sums.end,
            out("r12") _, out("lr") _,
        );
    }
}
