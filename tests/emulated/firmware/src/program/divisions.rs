//! Counts calls of the division helpers, which a Cortex-M0+ has in place of an instruction.

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

static CALLS: AtomicU32 = AtomicU32::new(0);

// `build.rs` has the linker send each helper's calls here. Every register but r12 passes through.
#[cfg(armv6m)]
core::arch::global_asm!(
    concat!(".irp helper, ", env!("DIVISION_HELPERS")),
    r"
    .thumb_func
    .global __wrap_\helper
    __wrap_\helper:
        push {{r0, r1}}
        ldr r0, ={calls}
        ldr r1, [r0]
        adds r1, #1
        str r1, [r0]
        ldr r0, =__real_\helper
        mov r12, r0
        pop {{r0, r1}}
        bx r12
    .ltorg
    .endr",
    calls = sym CALLS,
);

/// The result of `call`, and how many times it called a division helper.
pub fn count<T>(call: impl FnOnce() -> T) -> (T, u32) {
    let before = CALLS.load(Relaxed);
    (call(), CALLS.load(Relaxed).wrapping_sub(before))
}
