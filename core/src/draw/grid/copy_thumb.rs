//! The inner loops of [`copy`](super::copy) in Thumb assembly. Rust has no way to ask for `ldm` and
//! `stm`, or for indexed loads.

use core::arch::naked_asm;

use super::types::{Burst, Gather};
use crate::draw::pixel::types::hot_loop;

macro_rules! burst {
    ($name:literal, $swaps:literal, $is_aligned:literal) => {
        hot_loop!($name, #[unsafe(naked)] fn(_: *const u8, _: *mut u8, _: *mut u8) {
            naked_asm!("
                    push {{r4-r6, lr}}
                1:
                .rept 2
                .if {is_aligned}
                    ldm r0!, {{r3-r6}}
                .else
                    ldr r4, [r0, #4]
                    ldr r5, [r0, #8]
                    ldr r6, [r0, #12]
                    ldr r3, [r0], #16
                .endif
                .if {swaps}
                    rev16 r3, r3
                    rev16 r4, r4
                    rev16 r5, r5
                    rev16 r6, r6
                .endif
                    stm r1!, {{r3-r6}}
                .endr
                    cmp r1, r2
                    bne 1b
                    pop {{r4-r6, pc}}
                ",
                swaps = const $swaps,
                is_aligned = const $is_aligned,
            )
        })
    };
}

/// Without a swap of bytes and with one, from texels that are aligned for words.
pub(super) const BURSTS: [Burst; 2] = [burst!("copy", 0, 1), burst!("copy_swapped", 1, 1)];

/// The same from any address.
#[cfg(arm_dsp)]
pub(super) const UNALIGNED_BURSTS: Option<[Burst; 2]> = Some([
    burst!("copy_unaligned", 0, 0),
    burst!("copy_unaligned_swapped", 1, 0),
]);
#[cfg(thumb1)]
pub(super) const UNALIGNED_BURSTS: Option<[Burst; 2]> = None;

#[cfg(arm_dsp)]
macro_rules! store_pair {
    () => {
        "
        orr r7, r7, r12, lsl #16
        .if {swaps}
        rev16 r7, r7
        .endif
        str r7, [r1], #4
        "
    };
}

#[cfg(arm_dsp)]
macro_rules! gather {
    ($name:literal, $swaps:literal) => {
        hot_loop!($name, #[unsafe(naked)] fn(_: *const u8, _: *mut u8, _: *mut u8, _: isize) {
            naked_asm!(concat!("
                    push {{r4-r7, lr}}
                    add r4, r3, r3, lsl #1
                    add r5, r3, r3, lsl #2
                    rsb r6, r3, r3, lsl #3
                1:
                    ldrh r7, [r0]
                    ldrh r12, [r0, r3]
                    ", store_pair!(), "
                    ldrh r7, [r0, r3, lsl #1]
                    ldrh r12, [r0, r4]
                    ", store_pair!(), "
                    ldrh r7, [r0, r3, lsl #2]
                    ldrh r12, [r0, r5]
                    ", store_pair!(), "
                    ldrh r7, [r0, r4, lsl #1]
                    ldrh r12, [r0, r6]
                    ", store_pair!(), "
                    add r0, r0, r3, lsl #3
                    cmp r1, r2
                    bne 1b
                    pop {{r4-r7, pc}}
                "),
                swaps = const $swaps,
            )
        })
    };
}

#[cfg(thumb1)]
macro_rules! gather {
    ($name:literal, $swaps:literal) => {
        hot_loop!($name, #[unsafe(naked)] fn(_: *const u8, _: *mut u8, _: *mut u8, _: isize) {
            naked_asm!("
                    push {{r4-r7, lr}}
                    lsls r4, r3, #1
                    adds r5, r4, r3
                    lsls r6, r3, #2
                1:
                .irp at, 0, 2, 4, 6, 8, 10, 12, 14
                .if \\at % 8 == 0
                    ldrh r7, [r0]
                .elseif \\at % 8 == 2
                    ldrh r7, [r0, r3]
                .elseif \\at % 8 == 4
                    ldrh r7, [r0, r4]
                .else
                    ldrh r7, [r0, r5]
                    adds r0, r0, r6
                .endif
                .if {swaps}
                    rev16 r7, r7
                .endif
                    strh r7, [r1, #\\at]
                .endr
                    adds r1, #16
                    cmp r1, r2
                    bne 1b
                    pop {{r4-r7, pc}}
                ",
                swaps = const $swaps,
            )
        })
    };
}

pub(super) const GATHERS: [Gather; 2] = [gather!("gather", 0), gather!("gather_swapped", 1)];
