//! The twins of [`bytes`](crate::draw::blend::portable::bytes) and
//! [`dithered`](crate::draw::blend::portable::dithered), which both blend in bytes. A target of two
//! bytes a pixel is the dithered one.

/// Gives `r5` what the spare slot is to hold, from the ink in `r0`. Uses `r1`.
///
/// To dither, that is the thresholds, turned so that the target's address turns them back, with the
/// top bit set for big-endian. Otherwise it is the ink, for the twin.
macro_rules! choose_spare {
    () => {
        "
        .if {bytes} == 2
        ldr r5, [r0, #{ink_thresholds}]
        lsls r1, r7, #2
        negs r1, r1
        rors r5, r1
        ldrb r1, [r0, #{ink_is_big_endian}]
        lsls r1, r1, #31
        orrs r5, r1
        .elseif {alpha}
        movs r5, r0
        .endif
        "
    };
}
pub(crate) use choose_spare;

/// Takes the RGB565 value in `$value` to or from the target's byte order. Uses `r4`.
#[rustfmt::skip]
macro_rules! in_order {
    ($value:literal) => {
        concat!("
            ldr r4, [sp, #{spare}]
            cmp r4, #0
            bge 40f
            rev16 ", $value, ", ", $value, "
        40:
        ")
    };
}
pub(crate) use in_order;

/// Readies `r5` for [`under_light!`], and to dither `r6` too, which it pushes. Uses `r4`.
#[rustfmt::skip]
macro_rules! open_under {
    () => {
        concat!("
            .if {bytes} == 2
            ldrh r5, [r7]
            ", in_order!("r5"), "
            push {{r6}}
            .if {srgb}
            ldr r6, [sp, #{lights} + 4]
            .else
            ldr r6, ={widened}
            .endif
            .elseif {srgb}
            ldr r5, [sp, #{lights}]
            .endif
        ")
    };
}
pub(crate) use open_under;

/// Gives `r4` the light of one of the target's channels.
#[rustfmt::skip]
macro_rules! under_light {
    ($channel:literal) => {
        concat!("
            .if {bytes} == 2
            ", field_light!("r4", "r5", $channel), "
            .else
            ldrb r4, [r7, #{red} + ", $channel, " * (1 - {red})]
            .if {srgb}
            lsls r4, r4, #1
            ldrh r4, [r5, r4]
            .endif
            .endif
        ")
    };
}
pub(crate) use under_light;

/// Adds the target's channels, times `r3`, to those in `r0` to `r2`. Uses `r4` and `r5`.
#[rustfmt::skip]
macro_rules! add_under {
    () => {
        concat!(open_under!(), add_under!(0, "r0"), add_under!(1, "r1"), add_under!(2, "r2"), "
            .if {bytes} == 2
            pop {{r6}}
            .endif
        ")
    };
    ($channel:literal, $sum:literal) => {
        concat!(under_light!($channel), "
            muls r4, r3, r4
            .if {srgb}
            lsrs r4, r4, #2
            add ", $sum, ", r4
            .else
            adds ", $sum, ", r4
            bcc 41f
            ldr ", $sum, ", =255 << 24
        41:
            .endif
        ")
    };
}
pub(crate) use add_under;

/// Stores the bytes in `r0` to `r2` as the target's pixel. Uses `r3` and `r4`.
#[rustfmt::skip]
macro_rules! store_bytes {
    () => {
        concat!(r"
            .if {bytes} == 2
            ldr r3, [sp, #{spare}]
            lsls r4, r7, #2
            rors r3, r4
            lsls r3, r3, #28
            lsrs r3, r3, #29            @ half the threshold
            .irp five, r0, r2
            lsrs r4, \five, #5
            subs \five, \five, r4
            adds \five, \five, r3
            lsrs \five, \five, #3
            .endr
            lsrs r3, r3, #1
            lsrs r4, r1, #6
            subs r1, r1, r4
            adds r1, r1, r3
            lsrs r1, r1, #2
            ", join_565!(), in_order!("r0"), "
            strh r0, [r7]
            .else
            strb r0, [r7, #{red}]
            strb r1, [r7, #1]
            strb r2, [r7, #2 - {red}]
            .if {bytes} == 4
            movs r3, #255
            strb r3, [r7, #3]
            .endif
            .endif
        ")
    };
}
pub(crate) use store_bytes;

/// Goes to [`call_twin!`] if the target's pixel is translucent. Uses `r4`.
macro_rules! expect_opaque_target {
    () => {
        "
        .if {alpha}
        ldrb r4, [r7, #3]
        cmp r4, #255
        bne 42f
        .endif
        "
    };
}
pub(crate) use expect_opaque_target;

/// Has the twin lay down the pixel just loaded, and moves on.
#[rustfmt::skip]
macro_rules! call_twin {
    () => {
        concat!("
            .if {alpha}
        42: mov r4, r12
            mov r5, lr
            ldr r0, [sp, #{spare}]
            movs r1, r6
            subs r1, #16
            movs r2, r7
            movs r3, #1
            bl {twin}
            mov r12, r4
            mov lr, r5
            ", next_pixel!(), "
            .endif
        ")
    };
}
pub(crate) use call_twin;

/// The text of a blender for `Linear`. Its sums have 24 bits of fraction.
#[rustfmt::skip]
macro_rules! over_linear_bytes {
    () => {
        concat!(choose_spare!(), keep_gains!(), "
        30: ldr r0, =1 << 23
            mov lr, r0
        20: ldm r6!, {{r0-r3}}
            cmp r3, #0
            bne 31f
            ", skip_if_black!("31f"), "
        31: lsrs r3, r3, #16
            .if {bytes} == 2
            ", apply_gains!(), "
            .endif
            ", linear_through!(), "
            lsrs r3, r3, #11
            beq 32f
            lsls r3, r3, #4
            ", expect_opaque_target!(), "
            .if {bytes} > 2
            ", apply_gains!(), "
            .endif
            ", add_under!(), "
            .if {bytes} == 2
        32:
            .endif
            lsrs r0, r0, #24
            lsrs r1, r1, #24
            lsrs r2, r2, #24
            ", store_bytes!(), next_pixel!(), call_twin!(), "

            .if {bytes} > 2
        32: ", start_opaque_stretch!(), r"
            movs r1, #255
        33:
            .irp channel, 0, 1, 2
            ldrh r0, [r6, #4 * \channel + 2]
            .if \channel == 0
            muls r0, r3, r0
            .elseif \channel == 1
            muls r0, r4, r0
            .else
            muls r0, r5, r0
            .endif
            lsrs r0, r0, #24
            sbcs r0, r1                 @ in the low byte, this adds the carry
            strb r0, [r7, #{red} + \channel * (1 - {red})]
            .endr
            .if {bytes} == 4
            strb r1, [r7, #3]
            .endif
            ", next_if_opaque!("33b"), "
            b 30b
        22: ", leave!(), "
            .endif
        ")
    };
}
pub(crate) use over_linear_bytes;

/// The text of a blender for `Srgb`.
#[rustfmt::skip]
macro_rules! over_srgb_bytes {
    () => {
        concat!(choose_spare!(), "
            ldr r1, [r0, #{ink_srgb}]
            ldr r2, ={byte}
            adds r2, r2, r1
            .if {bytes} > 2
            adds r1, #{byte_light}
            .endif
            push {{r1-r5}}
            ldr r0, ={full_alpha}
            mov lr, r0
        20: ldm r6!, {{r0-r3}}
            cmp r3, lr
            bne 31f
        30: ", srgb_bytes!(), store_bytes!(), next_pixel!(), "
        31: cmp r3, #0
            bne 32f
            ", skip_if_black!("32f"), "
        32: ", srgb_through!(), "
            lsrs r3, r3, #13
            adds r3, #1
            lsrs r3, r3, #1
            .if {alpha}
            beq 30b
            .endif
            ", expect_opaque_target!(), add_under!(), clamp_lights!("30b"), call_twin!()
        )
    };
}
pub(crate) use over_srgb_bytes;

/// A whole blender, with one of those texts.
macro_rules! bytes_blender {
    ($name:expr, $text:ident, $srgb:literal, [$bytes:literal, $red:literal, $alpha:literal], $twin:expr) => {
        blend_loop!(
            $name,
            [$text!(), "@ {opaque}"],
            srgb = const $srgb,
            bytes = const $bytes,
            red = const $red,
            alpha = const $alpha,
            opaque = const {
                use $crate::draw::pixel::compose::{BYTE_GAINS, FULL_TOP_ALPHA};
                FULL_TOP_ALPHA * BYTE_GAINS[3]
            },
            ink_thresholds = const core::mem::offset_of!(Ink, thresholds),
            ink_is_big_endian = const core::mem::offset_of!(Ink, is_big_endian),
            widened = sym $crate::color::WIDENED,
            twin = sym $twin,
        )
    };
}
pub(crate) use bytes_blender;
