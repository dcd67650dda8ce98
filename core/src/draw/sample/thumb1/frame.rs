//! The loops over runs and their places, which samplers and fused loops share.
//!
//! | Register | Holds |
//! |---|---|
//! | `r7`, `lr` | the output, and where this run's ends |
//! | `r8`, `r9` | the place |
//! | `r10`, `r11` | its step |
//! | `r12` | the texels |
//!
//! Labels 20 to 29 are the frame's.

/// A [`SampleLoop`](crate::draw::pixel::types::SampleLoop) in assembly. Its text may name the
/// frame's stack slots, and the operands that follow it.
macro_rules! sample_loop {
    ($name:expr, [$($text:expr),* $(,)?], $($operands:tt)*) => {{
        use $crate::draw::pixel::types::{FULL_ALPHA, hot_loop};
        // SAFETY: the text keeps to the C calling convention, and reads and writes only what the
        // contract of a `SampleLoop` promises.
        hot_loop!($name, #[unsafe(naked)] fn(_: &Texels, _: *const Run, _: *const Run, _: *mut u8) {
            core::arch::naked_asm!(
                $($text,)*
                ".ltorg",
                "@ {table} {stride} {extra} {extra_stride} {weighting} {runs} {end} {full_alpha}",
                table = const 0,
                stride = const 4,
                extra = const 8,
                extra_stride = const 12,
                weighting = const 16,
                runs = const 20,
                end = const 24,
                full_alpha = const FULL_ALPHA,
                $($operands)*
            )
        })
    }};
}
pub(crate) use sample_loop;

/// Saves registers and fills the stack slots, leaving the first run in `r5`.
///
/// `$setup` may change the slots first: `r2` is the table, `r4` the extra, `r5` its stride and `r6`
/// the weighting. `r0` points to the rest of the `Texels`.
#[rustfmt::skip]
macro_rules! enter {
    ($($setup:expr),*) => {
        concat!("
            push {{r4-r7, lr}}
            mov r4, r8
            mov r5, r9
            mov r6, r10
            mov r7, r11
            push {{r1, r2, r4-r7}}
            movs r7, r3
            ldm r0!, {{r2-r5}}
            mov r12, r2
            ldm r0!, {{r2, r6}}
            ", $($setup,)* "
            push {{r2-r6}}
            movs r5, r1
        ")
    };
}
pub(crate) use enter;

/// Runs `$pixel` for each place from the run in `r5` on, and returns. `$pixel` takes the place in
/// `r0` and `r1`, may use `r0` to `r6`, and moves `r7` on by 2^`$size_log` bytes.
///
/// `$aside` is code that `$pixel` branches back to. `$is_long` says that `$pixel` is more than a
/// conditional branch can span.
#[rustfmt::skip]
macro_rules! each_place {
    ($size_log:literal, $is_long:literal, [$($aside:expr),*], [$($pixel:expr),* $(,)?]) => {
        concat!("
            b 24f
            ", $($aside,)* "
        21: ", step_place!(), "
        22: ", $($pixel,)* "
            cmp r7, lr
            .if ", $is_long, "
            beq 23f
            b 21b
            .else
            bne 21b
            .endif
        23: ldr r5, [sp, #{runs}]
            ldr r0, [sp, #{end}]
            cmp r5, r0
            beq 25f
        24: ldm r5!, {{r0-r4}}
            str r5, [sp, #{runs}]
            mov r8, r0
            mov r9, r1
            mov r10, r2
            mov r11, r3
            lsls r4, r4, #", $size_log, "
            adds r4, r4, r7
            mov lr, r4
            b 22b
        25: add sp, #{end} + 4
            pop {{r4-r7}}
            mov r8, r4
            mov r9, r5
            mov r10, r6
            mov r11, r7
            pop {{r4-r7, pc}}
        ")
    };
}
pub(crate) use each_place;

/// Ends a pixel in the code aside.
macro_rules! next_place {
    () => {
        "
        cmp r7, lr
        bne 21f
        b 23f
        "
    };
}
pub(crate) use next_place;

/// Takes the place back to `r0` and `r1`.
macro_rules! reload_place {
    () => {
        "
        mov r0, r8
        mov r1, r9
        "
    };
}
pub(crate) use reload_place;

/// Moves to the next place, and gives it in `r0` and `r1`.
macro_rules! step_place {
    () => {
        concat!("add r8, r10\n", "add r9, r11", reload_place!())
    };
}
pub(crate) use step_place;
