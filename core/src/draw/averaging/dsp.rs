//! The sums of pairs of columns for Thumb-2, with the bits of their Rust twin.

use core::arch::asm;
use core::ops::Range;

use crate::draw::pixel::types::Pixel;
use crate::draw::raster::boxes::Side;

/// Loads the pair at `r1`, and multiplies each field by `$weight`: into `r4` to `r6`, or onto them.
#[rustfmt::skip]
macro_rules! weigh {
    ($operation:literal, $weight:literal, $red:literal, $green:literal, $blue:literal) => {
        concat!("
            ldr r12, [r1]
            .if {big_endian}
            rev16 r12, r12
            .endif
            and lr, r0, r12, lsr #11
            ", $operation, " r4, lr, ", $weight, $red, "
            and lr, r7, r12, lsr #5
            ", $operation, " r5, lr, ", $weight, $green, "
            and lr, r0, r12
            ", $operation, " r6, lr, ", $weight, $blue, "
        ")
    };
}

/// # Safety
/// The side has two texels or more. There is at least one pair, and each is there and has room.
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
            "push {{r4-r7}}",
            "add r11, r1, r4",
            "mov r0, #0x1f001f",
            "mov r7, #0x3f003f",
            "2:",
            weigh!("mul", "r8", "", "", ""),
            "add r1, r2",
            "cmp r1, r11",
            "beq 4f",
            "3:",
            weigh!("mla", "r9", ", r4", ", r5", ", r6"),
            "add r1, r2",
            "cmp r1, r11",
            "bne 3b",
            "4:",
            weigh!("mla", "r10", ", r4", ", r5", ", r6"),
            "uxth r1, r4",
            "uxth r12, r5",
            "uxth lr, r6",
            "stm r3, {{r1, r12, lr}}",
            "adds r3, #32",
            "lsrs r4, #16",
            "lsrs r5, #16",
            "lsrs r6, #16",
            "strd r4, r5, [r3, #-16]",
            "str r6, [r3, #-8]",
            "ldm sp, {{r4, r5}}",
            "add r11, #4",
            "sub r1, r11, r4",
            "cmp r3, r5",
            "blo 2b",
            "pop {{r4-r7}}",
            big_endian = const BIG_ENDIAN as u8,
            out("r0") _,
            inout("r1") top => _,
            in("r2") stride,
            inout("r3") sums.start => _,
            in("r4") side.more as usize * stride,
            in("r5") sums.end,
            in("r8") side.weights[0],
            in("r9") side.weights[1],
            in("r10") side.weights[2],
            out("r11") _, out("r12") _, out("lr") _,
        );
    }
}
