//! The loop over runs and their pixels, which samplers and fused loops share.
//!
//! `r0` and `r1` are the place and `r2` is the output. At the start of each pixel, `r6` is the
//! texels, `r7` their stride and `r8` a constant. The stack holds:
//!
//! | Offset | |
//! |---|---|
//! | 0, 4, 8 | the run's steps, and the end of its output |
//! | 12, 16, 20 | `r6` to `r8` |
//! | 24, 28, 32, 36 | the rest of the `Texels`, up to `weighting` |
//! | 40 | the `Texels`' address, until a loop has another use for it |
//! | 44, 48 | the next run, and the end of the runs |

/// Saves registers and fills the stack. It leaves `extra` and the fields after it in `r9` to `r12`.
#[rustfmt::skip]
macro_rules! enter {
    ($constant:literal) => {
        concat!($crate::dsp::allow_dsp!(), "
            push {{r0-r2, r4-r11, lr}}
            ldm r0, {{r6, r7, r9-r12}}
            ldr r8, =", $constant, "
            push {{r3-r12}}
            mov lr, r1
            mov r2, r3
        ")
    };
}
pub(crate) use enter;

/// Starts the run at `lr`, whose pixels take `2^$shift` bytes each. It is label 1.
#[rustfmt::skip]
macro_rules! start_run {
    ($shift:literal) => {
        concat!("
        1:  ldm lr!, {{r0, r1, r3-r5}}
            str lr, [sp, #44]
            add r5, r2, r5, lsl #", $shift, "
            stm sp, {{r3-r5}}
        ")
    };
}
pub(crate) use start_run;

/// Reloads `r3` up to `$last`, steps the place, and goes back to `$label` unless the run has ended.
#[rustfmt::skip]
macro_rules! next_pixel {
    ($last:literal, $label:literal) => {
        concat!("
            ldm sp, {{r3-", $last, "}}
            add r0, r3
            add r1, r4
            cmp r2, r5
            bne ", $label, "
        ")
    };
}
pub(crate) use next_pixel;

/// Goes on to the next run, or returns. It is label 9.
macro_rules! next_run {
    () => {
        "
    9:  ldrd lr, r3, [sp, #44]
        cmp lr, r3
        bne 1b
        add sp, #52
        pop {{r4-r11, pc}}
        .ltorg
        "
    };
}
pub(crate) use next_run;

/// A naked [`SampleLoop`](crate::draw::pixel::types::SampleLoop) in a section of its own. Its
/// assembly may test the constants, and must mention them all.
macro_rules! sample_loop {
    ($name:expr, [$($part:expr),* $(,)?], $($operands:tt)*) => {
        $crate::draw::pixel::types::hot_loop!(
            $name,
            #[unsafe(naked)]
            fn(_: &Texels, _: *const Run, _: *const Run, _: *mut u8) {
                core::arch::naked_asm!($($part,)* $($operands)*)
            }
        )
    };
}
pub(crate) use sample_loop;
