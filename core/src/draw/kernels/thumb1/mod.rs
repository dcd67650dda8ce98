//! Kernels for the Cortex-M0+ and M23, where eight registers are too few for the compiler. Each
//! has the contract of [`Paint`](super::Paint) and gives the bits of its twin in
//! [`portable`](super::portable), to which it leaves halfwords at odd addresses.

/// Saves the low registers and loads `r4` texels, `r5` stride and `r6` share. If the output, or
/// texels that are `$halfwords`, lie at odd addresses, it runs the twin instead.
#[rustfmt::skip]
macro_rules! enter {
    ($halfwords:literal) => {
        concat!("
            push {{r4-r7, lr}}
            mov r7, r1
            ldm r7!, {{r4-r6}}
            movs r7, r2
            .if ", $halfwords, "
            orrs r7, r4
            orrs r7, r5
            .endif
            lsrs r7, r7, #1
            bcc 1f
            push {{r3}}                 @ a call wants the stack aligned to eight
            bl {twin}
            pop {{r3-r7, pc}}
        1:
        ")
    };
}

/// Saves the high registers, and loads `r8` u, `r9` v, and `r10` and `r11` their steps.
macro_rules! load_path_high {
    () => {
        "
        mov r12, r0
        mov lr, r2
        mov r0, r8
        mov r1, r9
        mov r2, r10
        mov r7, r11
        push {{r0-r2, r7}}
        mov r0, r12
        ldm r0, {{r0-r2, r7}}
        mov r8, r0
        mov r9, r1
        mov r10, r2
        mov r11, r7
        mov r2, lr
        "
    };
}

macro_rules! leave_high {
    () => {
        "
        pop {{r4-r7}}
        mov r8, r4
        mov r9, r5
        mov r10, r6
        mov r11, r7
        pop {{r4-r7, pc}}
        .ltorg
        "
    };
}

/// Rounds fields with so many bits of fraction, in `r2`, `r0` and `r6`, into RGB565 in `r2`.
#[rustfmt::skip]
macro_rules! pack {
    ($fraction:literal, $green_fraction:literal) => {
        concat!("
            movs r1, #0
            lsrs r2, r2, #", $fraction, " @ the carry rounds
            adcs r2, r1
            lsls r2, r2, #6
            lsrs r0, r0, #", $green_fraction, "
            adcs r2, r0
            lsls r2, r2, #5
            lsrs r6, r6, #", $fraction, "
            adcs r2, r6
            .if {to_big}
            rev16 r2, r2
            .endif
        ")
    };
}

// After the macros, which they use.
mod fine;
mod rgb565;

pub(super) use fine::fine;
pub(super) use rgb565::{coarse, fade, nearest, tally};
