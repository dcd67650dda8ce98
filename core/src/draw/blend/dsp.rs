//! The blenders for Cortex-M cores with the DSP extension. Each gives the bits of its Rust twin.
//!
//! `r1` is the next pixel, `r2` the output and `r3` the end of the pixels. A pixel is in `r4` to
//! `r7`. In `Linear`, `r8` and `r9` are the gains in halves, with alpha's negated, `r12` is the rounding
//! and `lr` is what shows through a clear pixel. In `Srgb`, `r8` is the lights of a stored channel, `r9`
//! the bytes of a light and, for RGB565, `r10` and `r11` the fields of a byte and `r12` green's lights.

/// Sets the registers for a target of `size` bytes, which is RGB565 if that is 2.
#[rustfmt::skip]
macro_rules! enter {
    () => {
        concat!($crate::dsp::allow_dsp!(), "
            push {{r0, r4-r11, lr}}
            add r3, r1, r3, lsl #4
            .if {srgb}
            ldr r8, [r0, #16]
            add r9, r8, #{byte}
            .if {size} == 2 && !{dithers}
            add r10, r8, #{narrowed}
            add r11, r10, #256
            .endif
            .if {size} == 2
            add r12, r8, #64
            .else
            add r8, r8, #{byte_light}
            .endif
            .else
            ldm r0, {{r8-r11}}
            orr r8, r8, r9, lsl #16
            sub r9, r10, r11, lsl #16
            .if {size} == 2 && !{dithers}
            mov r12, #1 << 21
            ldr lr, =16320 * 257
            .else
            mov r12, #1 << 19
            ldr lr, =16320 * 8224
            .endif
            .endif
        ")
    };
}
pub(crate) use enter;

/// Loads a pixel and leaves for label 5 if the target shows through it, by `r7`, or for label 60 if
/// it has no alpha. It is label 2.
#[rustfmt::skip]
macro_rules! load_pixel {
    () => {
        concat!("2: ldm r1!, {{r4-r7}}", $crate::draw::blend::dsp::weigh_pixel!())
    };
}
pub(crate) use load_pixel;

/// The same for a pixel that has been loaded.
#[rustfmt::skip]
macro_rules! weigh_pixel {
    () => {
        "
        cbz r7, 60f
    20:
        .if {srgb}
        rsbs r7, r7, #255 << 22
        bne 5f
        .else
        smlatb r4, r4, r8, r12
        smlatt r5, r5, r8, r12
        smlatb r6, r6, r9, r12
        smlatt r7, r7, r9, lr
        cbnz r7, 5f
        .endif
        "
    };
}
pub(crate) use weigh_pixel;

/// Ends the loop. Label 60 skips a pixel with no alpha, unless it adds light.
#[rustfmt::skip]
macro_rules! leave {
    () => {
        "
        cmp r1, r3
        bne 2b
        pop {{r0, r4-r11, pc}}
    60: orr r0, r4, r5
        orrs r0, r6
        bne 20b
        adds r2, #{size}
        cmp r1, r3
        bne 2b
        pop {{r0, r4-r11, pc}}
        "
    };
}
pub(crate) use leave;

/// Takes the channels to bytes.
#[rustfmt::skip]
macro_rules! to_bytes {
    () => {
        "
        .irp channel, r4, r5, r6
        .if {srgb}
        usat \\channel, #12, \\channel, asr #18
        ldrb \\channel, [r9, \\channel]
        .else
        usat \\channel, #8, \\channel, asr #20
        .endif
        .endr
        "
    };
}
pub(crate) use to_bytes;

/// Stores the channels as RGB565.
#[rustfmt::skip]
macro_rules! store_fields {
    () => {
        concat!("
            .if {srgb}
            ", $crate::draw::blend::dsp::to_bytes!(), "
            ldrb r4, [r10, r4]
            ldrb r5, [r11, r5]
            ldrb r6, [r10, r6]
            .else
            usat r4, #5, r4, asr #22
            usat r5, #6, r5, asr #22
            usat r6, #5, r6, asr #22
            .endif
            orr r6, r6, r5, lsl #5
            orr r6, r6, r4, lsl #11
            .if {to_big}
            rev16 r6, r6
            .endif
            strh r6, [r2], #2
        ")
    };
}
pub(crate) use store_fields;

/// Adds the target's RGB565 pixel, which shows `$through`, to `Linear` channels.
#[rustfmt::skip]
macro_rules! add_fields {
    ($through:literal, $under:literal, $spare:literal) => {
        concat!("
            ldrh ", $under, ", [r2]
            .if {to_big}
            rev16 ", $under, ", ", $under, "
            .endif
            lsr ", $spare, ", ", $under, ", #11
            mla r4, ", $spare, ", ", $through, ", r4
            ubfx ", $spare, ", ", $under, ", #5, #6
            mla r5, ", $spare, ", ", $through, ", r5
            and ", $spare, ", ", $under, ", #31
            mla r6, ", $spare, ", ", $through, ", r6
        ")
    };
}
pub(crate) use add_fields;

/// The same for `Srgb` channels, given what the pixel's alpha lacks in `r7`. It uses `lr`.
#[rustfmt::skip]
macro_rules! add_field_lights {
    ($spare:literal) => {
        concat!("
            add r7, r7, r7, lsr #8
            lsrs r7, r7, #16
            ldrh lr, [r2]
            .if {to_big}
            rev16 lr, lr
            .endif
            ",
            add_field_lights!("r4", "r8", 11, 5, $spare),
            add_field_lights!("r5", "r12", 5, 6, $spare),
            add_field_lights!("r6", "r8", 0, 5, $spare),
        )
    };
    ($channel:literal, $table:literal, $shift:literal, $bits:literal, $spare:literal) => {
        concat!("
            ubfx ", $spare, ", lr, #", $shift, ", #", $bits, "
            ldrh ", $spare, ", [", $table, ", ", $spare, ", lsl #1]
            mla ", $channel, ", ", $spare, ", r7, ", $channel, "
        ")
    };
}
pub(crate) use add_field_lights;

#[rustfmt::skip]
macro_rules! fields {
    () => {
        concat!(load_pixel!(), store_fields!(), leave!(), "
        5:
            .if {srgb}
            ", add_field_lights!("r0"), "
            .else
            ", add_fields!("r7", "r10", "r0"), "
            .endif
            ", store_fields!(), "
            cmp r1, r3
            bne 2b
            pop {{r0, r4-r11, pc}}
        ")
    };
}
pub(crate) use fields;

/// Takes `r7` to how much of a byte shows through.
#[rustfmt::skip]
macro_rules! through_bytes {
    () => {
        "
        .if {srgb}
        add r7, r7, r7, lsr #8
        add r7, r7, #1 << 13
        lsrs r7, r7, #14
        .else
        lsrs r7, r7, #7
        .endif
        "
    };
}
pub(crate) use through_bytes;

/// Adds the stored value in `r0`, whose lights are in `$table`, to a channel.
#[rustfmt::skip]
macro_rules! add_under {
    ($channel:literal, $table:literal) => {
        concat!("
            .if {srgb}
            ldrh r0, [", $table, ", r0, lsl #1]
            muls r0, r7, r0
            add ", $channel, ", ", $channel, ", r0, lsr #2
            .else
            mla ", $channel, ", r0, r7, ", $channel, "
            .endif
        ")
    };
}
pub(crate) use add_under;

#[rustfmt::skip]
macro_rules! bytes {
    () => {
        concat!(load_pixel!(), "3:", to_bytes!(), "
            strb r5, [r2, #1]
            .if {size} == 4
            .if {red}
            orr r4, r4, #0xff00
            strh r4, [r2, #2]
            .else
            orr r6, r6, #0xff00
            strh r6, [r2, #2]
            .endif
            .elseif {red}
            strb r4, [r2, #2]
            .else
            strb r6, [r2, #2]
            .endif
            .if {red}
            strb r6, [r2], #{size}
            .else
            strb r4, [r2], #{size}
            .endif
        4:  ", leave!(), "
        5:  ", through_bytes!(), "
            .if {alpha}
            beq 3b
            ldrb r0, [r2, #3]
            cmp r0, #255
            bne 7f
            .endif
            ldrb r0, [r2, #{red}]
            ", add_under!("r4", "r8"), "
            ldrb r0, [r2, #1]
            ", add_under!("r5", "r8"), "
            ldrb r0, [r2, #2 - {red}]
            ", add_under!("r6", "r8"), "
            b 3b
            .if {alpha}
        7:  ldr r0, [sp]
            push {{r1-r4, r12, lr}}
            subs r1, #16
            bl {translucent}
            pop {{r1-r4, r12, lr}}
            adds r2, #4
            b 4b
            .endif
        ")
    };
}
pub(crate) use bytes;

/// It serves both byte orders, and takes the ink from the stack.
#[rustfmt::skip]
macro_rules! dithered {
    () => {
        concat!("
            ldrd r4, r5, [r0, #20]
            lsls r0, r2, #2
            rsbs r0, r0, #0
            rors r4, r0                 @ so that an address says how far to turn them
            uxtb r5, r5                 @ whether the high byte comes first
            push {{r4, r5}}
        2:  ldm r1!, {{r4-r7}}
            cbnz r7, 20f
            orr r0, r4, r5
            orrs r0, r6
            bne 20f
            adds r2, #2
            b 4f
        20:
            .if {srgb}
            rsbs r7, r7, #255 << 22
            beq 3f
            .else
            smlatb r4, r4, r8, r12
            smlatt r5, r5, r8, r12
            smlatb r6, r6, r9, r12
            smlatt r7, r7, r9, lr
            cbz r7, 3f
            .endif
            ", through_bytes!(), "
            ldr r0, [sp, #4]
            cbnz r0, 21f
            ", dithered!(@ 0), "
            b 3f
        21: ", dithered!(@ 1), "
        3:  ", to_bytes!(), "
            ldr r0, [sp]
            lsls r7, r2, #2
            rors r0, r7
            and r0, r0, #15
            sub r4, r4, r4, lsr #5
            add r4, r4, r0, lsr #1
            sub r5, r5, r5, lsr #6
            add r5, r5, r0, lsr #2
            sub r6, r6, r6, lsr #5
            add r6, r6, r0, lsr #1
            lsrs r6, r6, #3
            and r5, r5, #0xfc
            and r4, r4, #0xf8
            orr r6, r6, r5, lsl #3
            orr r6, r6, r4, lsl #8
            ldr r0, [sp, #4]
            cbz r0, 31f
            rev16 r6, r6
        31: strh r6, [r2], #2
        4:  cmp r1, r3
            bne 2b
            add sp, #8
            pop {{r0, r4-r11, pc}}
        ")
    };
    (@ $to_big:literal) => {
        concat!(
            dithered!(@ "r4", "r8", 11, 5, $to_big),
            dithered!(@ "r5", "r12", 5, 6, $to_big),
            dithered!(@ "r6", "r8", 0, 5, $to_big),
        )
    };
    (@ $channel:literal, $table:literal, $shift:literal, $bits:literal, $to_big:literal) => {
        concat!("
            ldrh r0, [r2]
            .if ", $to_big, "
            rev16 r0, r0
            .endif
            ubfx r0, r0, #", $shift, ", #", $bits, "
            .if !{srgb}
            add r0, r0, r0, lsl #", $bits, "
            lsrs r0, r0, #2 * ", $bits, " - 8
            .endif
            ", add_under!($channel, $table),
        )
    };
}
pub(crate) use dithered;

#[rustfmt::skip]
macro_rules! blend_loop {
    ($name:expr, $space:ident, $body:ident, $size:literal, $red:literal, $alpha:literal, $to_big:literal, $dithers:literal) => {{
        #[allow(unused_imports, reason = "each form takes only some")]
        use $crate::draw::blend::dsp::{add_field_lights, add_fields, add_under, enter, leave, load_pixel, store_fields, through_bytes, to_bytes, $body};
        use $crate::color::SrgbTables;
        $crate::draw::pixel::types::hot_loop!(
            $name,
            #[unsafe(naked)]
            fn(_: &Ink, _: *const Pixel, _: *mut u8, _: u32) {
                core::arch::naked_asm!(
                    enter!(),
                    $body!(),
                    ".ltorg",
                    "@ {red} {alpha} {to_big} {translucent}",
                    srgb = const $crate::draw::blend::dsp::blend_loop!(@ is_srgb $space),
                    size = const $size,
                    red = const $red,
                    alpha = const $alpha,
                    to_big = const $to_big,
                    dithers = const $dithers,
                    byte = const core::mem::offset_of!(SrgbTables, byte),
                    byte_light = const core::mem::offset_of!(SrgbTables, byte_light),
                    narrowed = const core::mem::offset_of!(SrgbTables, narrowed),
                    translucent = sym $crate::draw::blend::portable::on_translucent::<$crate::draw::blend::dsp::blend_loop!(@ space $space), $red>,
                )
            }
        )
    }};
    (@ is_srgb linear) => { 0 };
    (@ is_srgb srgb) => { 1 };
    (@ space linear) => { Linear };
    (@ space srgb) => { Srgb };
}
pub(crate) use blend_loop;

/// As `twin!` of the Rust blenders.
#[rustfmt::skip]
macro_rules! tuned {
    ($name:expr, $space:ident, [fields $to_big:literal], $twin:expr) => {
        $crate::draw::blend::dsp::blend_loop!($name, $space, fields, 2, 0, 0, $to_big, 0)
    };
    ($name:expr, $space:ident, [bytes $size:literal, $red:literal, $alpha:literal], $twin:expr) => {
        $crate::draw::blend::dsp::blend_loop!($name, $space, bytes, $size, $red, $alpha, 0, 0)
    };
    ($name:expr, $space:ident, [dithered], $twin:expr) => {
        $crate::draw::blend::dsp::blend_loop!($name, $space, dithered, 2, 0, 0, 0, 1)
    };
    ($name:expr, $space:ident, [], $twin:expr) => {
        $crate::draw::blend::portable::twin!($name, $space, [], $twin)
    };
}
pub(crate) use tuned;
