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
pub(crate) use bilinear;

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
pub(crate) use coarse_sums;

/// Packs coarse sums that have been rounded into `r3`.
macro_rules! pack_coarse {
    () => {
        "
        ubfx r3, r3, #10, #5
        and lr, lr, #0xfc00
        and r5, r5, #0x7c00
        orr r3, r3, lr, lsr #5
        orr r3, r3, r5, lsl #1
        "
    };
}
pub(crate) use pack_coarse;

macro_rules! masks {
    () => {
        "
        mov r9, #0x001f001f
        mov r10, #0x003f003f
        "
    };
}
pub(crate) use masks;

/// The low half of `r8` rounds, and its top half leaves rubbish above each sum.
#[rustfmt::skip]
macro_rules! coarse {
    () => {
        concat!(enter!("2 << 16 | 512"), masks!(), bilinear!(5, "r5", pairs!("r11", "r12"), coarse_sums!(), pack_coarse!()))
    };
}
pub(crate) use coarse;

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
pub(crate) use coarse_mixed;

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
pub(crate) use srgb;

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
pub(crate) use nearest;

/// Lays sums in 2^-22 of a step, in `r4` to `r6`, over the target's pixel, which shows through by
/// `r9`. It uses `r3` and `r10`.
#[rustfmt::skip]
macro_rules! over {
    () => {
        concat!(add_fields!("r9", "r10", "r3"), store_fields!())
    };
}
pub(crate) use over;

#[rustfmt::skip]
macro_rules! coarse_over {
    () => {
        concat!(enter!("2 << 16 | 1"), start_run!(1), "
        2:  ldrd r9, r10, [sp, #24]
            ", packed_alphas!("r9", "r10"), "
            beq 4f
            ", pairs!("r11", "r12"), fractions!("r0", "r1", 5), "
            cmn r10, #1
            bne 5f
        3:  ", masks!(), "
            mov r8, #512
            ", coarse_sums!(), pack_coarse!(), "
            .if {to_big}
            rev16 r3, r3
            .endif
            strh r3, [r2], #2
            ", next_pixel!("r8", "2b"), "
            b 9f
        5:  ", paired_weights!(5, 4), weigh_pairs!("50f"), "
        50: ", weighted_fields!(), "
            lsls r6, r6, #1
            mov r12, #1 << 14
            mov r11, #1 << 21
            smlatb r4, r5, r12, r11
            smlatb r5, r6, r12, r11
            smlatb r6, r9, r12, r11
            lsr r9, lr, #16
            rsb r9, r9, #16320
            add r9, r9, r9, lsl #8
            ", over!(), next_pixel!("r8", "2b"), "
            b 9f
        4:  ", skip_pixel!(), next_run!())
    };
}
pub(crate) use coarse_over;

/// Leaves the target's pixel as it is, and goes on.
macro_rules! skip_pixel {
    () => {
        "
        adds r2, #2
        add r0, r3
        add r1, r4
        cmp r2, r5
        bne 2b
        "
    };
}
pub(crate) use skip_pixel;

/// The gains take the place of the alpha plane on the stack, in halves as a blender has them.
#[rustfmt::skip]
macro_rules! mask {
    () => {
        concat!(enter!("1"), "
            ldr r3, [r0, #{gains}]
            ldm r3, {{r3-r5, r9}}
            orr r3, r3, r4, lsl #16
            sub r5, r5, r9, lsl #16
            strd r3, r5, [sp, #24]
            ldr r11, =16320 * 257
            ", start_run!(1), "
            mov lr, #1 << 21
        2:  ", packed_alphas!("r6", "r7"), "
            beq 4f
            ", mask_alpha!(), "
            ldrd r10, r12, [sp, #24]
            smlatb r4, r3, r10, lr
            smlatt r5, r3, r10, lr
            smlatb r6, r3, r12, lr
            smlatt r9, r9, r12, r11
            ", over!(), next_pixel!("r6", "2b"), "
            b 9f
        4:  ", skip_pixel!(), next_run!())
    };
}
pub(crate) use mask;

#[rustfmt::skip]
macro_rules! srgb_mask {
    () => {
        concat!(enter!("1"), "
            ldr r3, [r0, #{gains}]
            str r3, [sp, #28]
            ", start_run!(1), "
        2:  ", packed_alphas!("r6", "r7"), "
            beq 4f
            ", mask_alpha!(), "
            ldrd r4, r8, [sp, #28]
            ldm r4, {{r4-r7}}
            lsrs r3, r3, #14
            .irp channel, r4, r5, r6
            muls \\channel, r3, \\channel
            lsrs \\channel, \\channel, #2
            .endr
            lsr r9, r9, #14
            mul r7, r7, r9
            lsrs r7, r7, #2
            rsb r7, r7, #255 << 22
            add r12, r8, #64
            add r9, r8, #{byte}
            add r10, r8, #{narrowed}
            add r11, r10, #256
            ", add_field_lights!("r3"), store_fields!(), next_pixel!("r8", "2b"), "
            b 9f
        4:  ", skip_pixel!(), next_run!())
    };
}
pub(crate) use srgb_mask;

/// Opaque indices into RGB565, as a patch of DXT1 has them.
#[rustfmt::skip]
macro_rules! indices {
    () => {
        concat!(enter!("1"), start_run!(1), "2:", opaque_bytes!(), "
            ldr r3, =7999 | 16255 << 16
            mov r9, #1 << 21
            smlatb r4, r7, r3, r9
            smlatt r5, r8, r3, r9
            smlatb r6, r10, r3, r9
            ", store_fields!(), next_pixel!("r8", "2b"), next_run!())
    };
}
pub(crate) use indices;

/// BGRX8 into BGRX8.
#[rustfmt::skip]
macro_rules! words {
    () => {
        concat!(enter!("4 << 16 | 1"), start_run!(2), "2:", opaque_bytes!(), "
            movw r3, #16448
            mov r9, #1 << 19
            smlatb r4, r7, r3, r9
            smlatb r5, r8, r3, r9
            smlatb r6, r10, r3, r9
            lsrs r4, r4, #20
            lsrs r5, r5, #20
            orr r5, r5, r4, lsl #8
            lsrs r6, r6, #20
            orr r6, r6, r5, lsl #8
            orr r6, r6, #0xff000000
            str r6, [r2], #4
            ", next_pixel!("r8", "2b"), next_run!())
    };
}
pub(crate) use words;

macro_rules! opaque_bytes {
    () => {
        concat!(
            locate!(1),
            pair_up!(),
            fractions!("r0", "r1", 7),
            paired_weights!(7),
            sum_pairs!()
        )
    };
}
pub(crate) use opaque_bytes;

/// As `twin!` of the Rust loops.
#[rustfmt::skip]
macro_rules! tuned {
    ($name:expr, $twin:ident, $from_big:literal, $to_big:literal) => {{
        #[allow(unused_imports, reason = "each loop takes only some")]
        use $crate::draw::{blend::dsp::{add_field_lights, add_fields, store_fields}, fused::dsp::*, sample::dsp::{filter::*, frame::*}};
        sample_loop!($name, [$twin!(), "@ {size} {lookup} {earlier} {byte} {narrowed} {gains} {srgb} {from_big} {to_big} {red} {alpha}"],
            srgb = const matches!(stringify!($twin).as_bytes(), [b's', ..]) as u8,
            gains = const core::mem::offset_of!(Texels, gains),
            from_big = const $from_big as u8,
            to_big = const $to_big as u8,
            size = const match stringify!($twin).as_bytes() { b"indices" => 1, b"words" => 4, _ => 2 },
            red = const 2,
            alpha = const 0,
            lookup = const 1,
            earlier = const core::mem::offset_of!(Texels, earlier),
            byte = const core::mem::offset_of!($crate::color::SrgbTables, byte),
            narrowed = const core::mem::offset_of!($crate::color::SrgbTables, narrowed),
        )
    }};
}
pub(crate) use tuned;
