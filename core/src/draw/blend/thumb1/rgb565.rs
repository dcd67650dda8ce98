//! The twins of [`rgb565`](crate::draw::blend::portable::rgb565).

/// Joins the fields in `r0` to `r2`, in `r0`.
macro_rules! join_565 {
    () => {
        "
        lsls r0, r0, #6
        orrs r0, r1
        lsls r0, r0, #5
        orrs r0, r2
        "
    };
}
pub(crate) use join_565;

/// The same for fields with so many bits of fraction, each rounded by the carry that it shifts out.
/// `$add_carry` adds that to `r0`, of which only five bits matter.
#[rustfmt::skip]
macro_rules! round_565 {
    ($fraction:literal, $add_carry:literal) => {
        concat!("
            lsrs r0, r0, #", $fraction, "
            ", $add_carry, "
            lsls r0, r0, #6
            lsrs r1, r1, #", $fraction, "
            adcs r0, r1
            lsls r0, r0, #5
            lsrs r2, r2, #", $fraction, "
            adcs r0, r2
        ")
    };
}
pub(crate) use round_565;

/// Gives the addresses of the tables that [`srgb_565!`] reads, from the `SrgbTables` at `$tables`.
#[rustfmt::skip]
macro_rules! find_565_tables {
    ($tables:literal => $to_byte:literal, $to_five:literal, $to_six:literal) => {
        concat!("
            ldr ", $to_byte, ", ={byte}
            add ", $to_byte, ", ", $tables, "
            ldr ", $to_five, ", ={narrowed}
            add ", $to_five, ", ", $tables, "
            ldr ", $to_six, ", ={narrowed} + 256
            add ", $to_six, ", ", $tables, "
        ")
    };
}
pub(crate) use find_565_tables;

/// Takes the lights in `r0` to `r2` to the nearest RGB565 value, in `r0`. Uses `r4`.
#[rustfmt::skip]
macro_rules! srgb_565 {
    () => {
        concat!(srgb_bytes!(), "
            ldr r4, [sp, #{to_five}]
            ldrb r0, [r4, r0]
            ldrb r2, [r4, r2]
            ldr r4, [sp, #{to_six}]
            ldrb r1, [r4, r1]
            ", join_565!()
        )
    };
}
pub(crate) use srgb_565;

/// Gives `r5` the value at `r7`.
macro_rules! load_565 {
    () => {
        "
        ldrh r5, [r7]
        .if {to_big}
        rev16 r5, r5
        .endif
        "
    };
}
pub(crate) use load_565;

/// Stores the value in `r0` at `r7`.
macro_rules! store_565 {
    () => {
        "
        .if {to_big}
        rev16 r0, r0
        .endif
        strh r0, [r7]
        "
    };
}
pub(crate) use store_565;

/// A whole blender for `Linear`. Its sums have 26 bits of fraction.
#[rustfmt::skip]
macro_rules! linear_565_blender {
    ($name:expr, $to_big:literal) => {
        blend_loop!(
            $name,
            [
                keep_gains!(),
                "
            30: ldr r0, =1 << 25
                mov lr, r0
            20: ldm r6!, {{r0-r3}}
            31: lsrs r3, r3, #16
                beq 34f
            32: ",
                linear_through!(),
                "beq 35f",
                apply_gains!(),
                load_565!(),
                "
                lsrs r4, r5, #11
                muls r4, r3, r4
                adds r0, r0, r4
                bpl 33f
                ldr r0, =31 << 26
            33: lsls r4, r5, #21
                lsrs r4, r4, #26
                muls r4, r3, r4
                adds r1, r1, r4
                bcc 33f
                ldr r1, =63 << 26
            33: lsls r4, r5, #27
                lsrs r4, r4, #27
                muls r4, r3, r4
                adds r2, r2, r4
                bpl 33f
                ldr r2, =31 << 26
            33: lsrs r0, r0, #26
                lsrs r1, r1, #26
                lsrs r2, r2, #26
                ",
                join_565!(),
                store_565!(),
                next_pixel!(),
                "34:",
                skip_if_black!("32b"),

                // Opaque coarse pixels with no tint only need rounding.
                "
            35: ldr r4, [sp, #{gains}]
                lsrs r4, r4, #18
                beq 37f
                ldr r4, [sp, #{gains} + 4]
                ldr r5, [sp, #{gains} + 8]
                ands r4, r5
                lsrs r4, r4, #18
                beq 37f
                ldr r4, ={full_alpha}
            36: ",
                round_565!(24, "adcs r0, r3"),
                store_565!(),
                "
                adds r7, #2
                cmp r7, r12
                beq 22f
                ldm r6!, {{r0-r3}}
                cmp r3, r4
                beq 36b
                b 31b
            37: ",
                start_opaque_stretch!(),
                "
            38: ldrh r0, [r6, #2]
                muls r0, r3, r0
                lsrs r0, r0, #26
                adcs r0, r2             @ the low bits of full alpha are zero
                lsls r0, r0, #6
                ldrh r1, [r6, #6]
                muls r1, r4, r1
                lsrs r1, r1, #26
                adcs r0, r1
                lsls r0, r0, #5
                ldrh r1, [r6, #10]
                muls r1, r5, r1
                lsrs r1, r1, #26
                adcs r0, r1
                ",
                store_565!(),
                next_if_opaque!("38b"),
                "b 30b",
                "22:",
                leave!(),
            ],
            bytes = const 2,
            to_big = const $to_big,
            opaque = const {
                use $crate::draw::pixel::compose::{FIELD_GAINS, FULL_TOP_ALPHA};
                FULL_TOP_ALPHA * FIELD_GAINS[3]
            },
        )
    };
}
pub(crate) use linear_565_blender;

/// A whole blender for `Srgb`.
#[rustfmt::skip]
macro_rules! srgb_565_blender {
    ($name:expr, $to_big:literal) => {
        blend_loop!(
            $name,
            [
                "ldr r1, [r0, #{ink_srgb}]",
                find_565_tables!("r1" => "r2", "r3", "r4"),
                "
                push {{r1-r5}}
                ldr r0, ={full_alpha}
                mov lr, r0
            20: ldm r6!, {{r0-r3}}
                cmp r3, lr
                bne 31f
            30: ",
                srgb_565!(),
                store_565!(),
                next_pixel!(),
                "
            31: cmp r3, #0
                bne 32f
                ",
                skip_if_black!("32f"),
                "32:",
                srgb_through!(),
                "lsrs r3, r3, #16",
                load_565!(),
                "
                str r6, [sp, #{spare}]
                ldr r6, [sp, #{lights}]
                ",
                field_light!("r4", "r5", 0),
                "muls r4, r3, r4",
                "adds r0, r0, r4",
                field_light!("r4", "r5", 1),
                "muls r4, r3, r4",
                "adds r1, r1, r4",
                field_light!("r4", "r5", 2),
                "muls r4, r3, r4",
                "adds r2, r2, r4",
                "ldr r6, [sp, #{spare}]",
                clamp_lights!("30b"),
            ],
            bytes = const 2,
            to_big = const $to_big,
        )
    };
}
pub(crate) use srgb_565_blender;
