//! The loop over runs, which samplers and fused loops share.
//!
//! `r4` is the texels, `r5` their stride, `r6` the output and `r10` the run. The stack holds:
//!
//! | Offset | |
//! |---|---|
//! | 0, 16, 32 | three vectors, for the loop's own use |
//! | 48 | the `Texels`' address |
//! | 52 | the end of the runs |
//! | 56 | the end of this run's output |

/// Leaves for label 8 if the first run has fewer than `$least` pixels, and is the only one or is
/// followed by one of at most two, as a table's runs are. Otherwise it saves the core registers,
/// loads `r4` and `r5`, and leaves for label 7 unless gathers can read the texels and the output is
/// aligned. It keeps `r0` to `r3`, and puts any palette in `r9`.
#[rustfmt::skip]
macro_rules! check {
    ($least:literal) => {
        concat!("
            .cpu cortex-m55
            ldr r12, [r1, #16]
            cmp r12, #", $least, "
            bhs 10f
            add r12, r1, #20
            cmp r12, r2
            beq 8f
            ldr r12, [r1, #36]
            cmp r12, #2
            bls 8f
        10: push {{r4-r11, lr}}
            ldrd r4, r5, [r0]
            .if {size} == 1
            ldr r9, [r0, #8]
            lsls r7, r9, #30
            bne 7f
            .elseif {size} > 1
            orr r7, r4, r5
            .if {size} == 2 && {out_log} == 1
            orrs r7, r3
            .endif
            lsls r7, r7, #32 - {size} / 2
            bne 7f
            .endif
            .if {size} != 2 && {out_log} == 1
            lsls r7, r3, #31
            bne 7f
            .endif
        ")
    };
}
pub(crate) use check;

/// Follows `check!`: saves the vectors, fills the stack and sets `r6` and `r10`. It keeps `r0`.
macro_rules! enter {
    () => {
        "
        vpush {{d8-d15}}
        push {{r0, r2, r3}}
        sub sp, #48
        mov r6, r3
        mov r10, r1
        "
    };
}
pub(crate) use enter;

/// Notes where the output of a run of `lr` pixels ends. It uses `r7`.
macro_rules! note_end {
    () => {
        "
        add r7, r6, lr, lsl #{out_log}
        str r7, [sp, #56]
        "
    };
}
pub(crate) use note_end;

/// Goes on to the next run, at label 1, or returns.
macro_rules! next_run {
    () => {
        "
        ldrd r7, r6, [sp, #52]
        add r10, #20
        cmp r10, r7
        bne 1b
        add sp, #60
        vpop {{d8-d15}}
        pop {{r4-r11, pc}}
        "
    };
}
pub(crate) use next_run;

/// A naked [`SampleLoop`](crate::draw::pixel::types::SampleLoop) whose labels 7 and 8 go on to
/// `SCALAR`, a static in scope with a loop that takes anything.
///
/// Its assembly may test `size`, the bytes of a texel, which is 1 for indices, 2 for RGB565 and 0
/// for a mask; `red` and `blue`, their bytes; `from_big`; `srgb`; `coarse`; and `out_log`, log2 of
/// the bytes of an output pixel.
macro_rules! vector_loop {
    (
        $name:expr, [$($part:expr),* $(,)?],
        [$size:expr, $red:expr, $from_big:expr], $filter:ident, $out_log:literal,
        $($operands:tt)*
    ) => {
        $crate::draw::sample::dsp::frame::sample_loop!(
            concat!($name, "_helium"),
            [
                $($part,)*
                "
            7:  pop {{r4-r11, lr}}
            8:  ldr r12, ={scalar}
                ldr pc, [r12]
                .ltorg
                @ {red} {blue} {from_big} {srgb} {coarse} {byte_light}
                ",
            ],
            scalar = sym SCALAR,
            size = const $size,
            red = const $red,
            blue = const 2 - $red,
            from_big = const $from_big as u8,
            srgb = const vector_loop!(@ $filter).0,
            coarse = const vector_loop!(@ $filter).1,
            out_log = const $out_log,
            byte_light = const core::mem::offset_of!($crate::color::SrgbTables, byte_light),
            $($operands)*
        )
    };
    (@ linear) => { (0, 0) };
    (@ srgb) => { (1, 0) };
    (@ coarse) => { (0, 1) };
}
pub(crate) use vector_loop;
