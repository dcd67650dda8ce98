//! The fused loops for Cortex-M cores with the DSP extension, joined from the samplers'
//! [frame](crate::draw::sample::dsp::frame) and [filter](crate::draw::sample::dsp::filter). Each
//! gives the bits of its Rust twin.

/// A bilinear loop that loads the `$pairs`, takes fractions of so many `$bits` to `r3` and `r4`,
/// and has `$rest` put an RGB565 value in `r3`. `$last` is as for `next_pixel!`.
///
/// The places are kept one ahead, which rounds them. A run that starts where that carries into the
/// next texel may be on the last one, so it goes a pixel at a time, by label 8.
#[rustfmt::skip]
macro_rules! bilinear {
    ($bits:literal, $last:literal, $pairs:expr, $($rest:expr),*) => {
        concat!(start_run!(1), "
            str r5, [sp, #40]
            adds r0, #1
            adds r1, #1
            lsls r3, r0, #16
            it ne
            lslsne r3, r1, #16
            beq 8f
        2:  ", $pairs, "
            ubfx r3, r0, #16 - ", $bits, ", #", $bits, "
            ubfx r4, r1, #16 - ", $bits, ", #", $bits, "
        3:  ", $($rest,)* "
            .if {to_big}
            rev16 r3, r3
            .endif
            strh r3, [r2], #2
            ", next_pixel!($last, "2b"), "
            ldr r5, [sp, #40]
            cmp r2, r5
            bne 8f
            ", next_run!(), "
        8:  adds r5, r2, #2
            str r5, [sp, #8]
            subs r0, #1
            subs r1, #1
            ", $pairs, "
            uxth r3, r0
            uxth r4, r1
            .irp register, r0, r1, r3, r4
            adds \\register, #1
            .endr
            lsrs r3, r3, #16 - ", $bits, "
            lsrs r4, r4, #16 - ", $bits, "
            b 3b
        ")
    };
}
pub(super) use bilinear;

/// The coarse sums of red, green and blue in `r5`, `lr` and `r3`, each plus `r8`.
#[rustfmt::skip]
macro_rules! coarse_sums {
    () => {
        concat!(paired_weights!(5), "
            and r5, r9, r11, lsr #11
            smlad r5, r5, r3, r8
            and lr, r10, r11, lsr #5
            smlad lr, lr, r3, r8
            and r11, r9
            smlad r3, r11, r3, r8
            and r11, r9, r12, lsr #11
            smlad r5, r11, r4, r5
            and r11, r10, r12, lsr #5
            smlad lr, r11, r4, lr
            and r12, r9
            smlad r3, r12, r4, r3
        ")
    };
}
pub(super) use coarse_sums;

macro_rules! masks {
    () => {
        "
        mov r9, #0x001f001f
        mov r10, #0x003f003f
        "
    };
}
pub(super) use masks;

/// The low half of `r8` rounds, and its top half leaves rubbish above each sum.
#[rustfmt::skip]
macro_rules! coarse {
    () => {
        concat!(enter!("2 << 16 | 512"), masks!(), bilinear!(5, "r5", pairs!("r11", "r12"), coarse_sums!(), "
            ubfx r3, r3, #10, #5
            and lr, lr, #0xfc00
            and r5, r5, #0x7c00
            orr r3, r3, lr, lsr #5
            orr r3, r3, r5, lsl #1
        "))
    };
}
pub(super) use coarse;

/// Here `r8` rounds the mix, and is only rubbish above each sum.
#[rustfmt::skip]
macro_rules! coarse_mixed {
    () => {
        concat!(enter!("2 << 16"), masks!(), "
            ldrd r3, r4, [r0, #{earlier}]
            rsb r5, r4, #256
            strd r3, r4, [sp, #24]
            str r5, [sp, #32]
            ", bilinear!(5, "r5", pairs!("r11", "r12"), coarse_sums!(), "
            ldrd r4, r11, [sp, #24]
            smlabb r5, r5, r11, r8
            smlabb r3, r3, r11, r8
            uxth lr, lr
            mla lr, lr, r11, r8
            add r4, r4, r2, lsl #3
            ldm r4, {{r4, r6, r11}}
            ldr r12, [sp, #32]
            lsrs r4, r4, #14
            mla r5, r4, r12, r5
            lsrs r6, r6, #14
            mla lr, r6, r12, lr
            lsr r11, r11, #14
            mla r3, r11, r12, r3
            lsrs r3, r3, #18
            lsr lr, lr, #18
            lsrs r5, r5, #18
            orr r3, r3, lr, lsl #5
            orr r3, r3, r5, lsl #11
            ldr r6, [sp, #12]
        "))
    };
}
pub(super) use coarse_mixed;

#[rustfmt::skip]
macro_rules! srgb {
    () => {
        concat!(enter!("2 << 16"), "
            mov r10, r11
            add r12, r10, #64
            add r3, r10, #{byte}
            add r4, r10, #{narrowed}
            strd r3, r4, [sp, #24]
            ", bilinear!(7, "r8", pairs!("r9", "r11"), weights!(0),
            sum_channel!("lr", "0", 11, 5, "r10"),
            sum_channel!("r8", "0", 5, 6, "r12"),
            sum_channel!("r3", "0", 0, 5, "r10"), "
            ldrd r4, r5, [sp, #24]
            .irp sum, lr, r8, r3
            lsr \\sum, \\sum, #18
            ldrb \\sum, [r4, \\sum]
            .endr
            ldrb lr, [r5, lr]
            ldrb r3, [r5, r3]
            add r5, r8
            ldrb r8, [r5, #256]
            orr r3, r3, r8, lsl #5
            orr r3, r3, lr, lsl #11
        "))
    };
}
pub(super) use srgb;

#[rustfmt::skip]
macro_rules! nearest {
    () => {
        concat!($crate::dsp::allow_dsp!(), "
            push {{r4-r10, lr}}
            ldrd r8, r9, [r0]
            mov r10, r2
            mov lr, r1
        1:  ldm lr!, {{r0, r1, r4-r6}}
            subs r6, #8
            blo 3f
        2:  .rept 8
            ", nearest!(@), "
            .endr
            subs r6, #8
            bhs 2b
        3:  adds r6, #8
            beq 5f
        4:  ", nearest!(@), "
            subs r6, #1
            bne 4b
        5:  cmp lr, r10
            bne 1b
            pop {{r4-r10, pc}}
        ")
    };
    (@) => {
        "
        smlatb r7, r1, r9, r8
        lsrs r2, r0, #16
        ldrh r7, [r7, r2, lsl #1]
        add r0, r4
        add r1, r5
        .if {from_big} != {to_big}
        rev16 r7, r7
        .endif
        strh r7, [r3], #2
        "
    };
}
pub(super) use nearest;

/// As `twin!` of the Rust loops.
#[rustfmt::skip]
macro_rules! tuned {
    ($name:expr, $twin:ident, $from_big:literal, $to_big:literal) => {{
        #[allow(unused_imports, reason = "each loop takes only some")]
        use $crate::draw::{fused::dsp::{bilinear, coarse_sums, masks, $twin}, sample::dsp::{filter::*, frame::*}};
        sample_loop!($name, [$twin!(), "@ {size} {lookup} {earlier} {byte} {narrowed}"],
            from_big = const $from_big as u8,
            to_big = const $to_big as u8,
            size = const 2,
            lookup = const 1,
            earlier = const core::mem::offset_of!(Texels, earlier),
            byte = const core::mem::offset_of!($crate::color::SrgbTables, byte),
            narrowed = const core::mem::offset_of!($crate::color::SrgbTables, narrowed),
        )
    }};
}
pub(super) use tuned;
