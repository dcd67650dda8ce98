//! Fused loops for the Cortex-M0+ and M23, joined from the pieces of their samplers and blenders.
//! Each gives the bits of its twin in [`portable`](super::portable).

/// Copies the texel at the place in `r0` and `r1` to `$offset` past `r7`, and steps by `r12` and
/// `lr`. `r4` is the texels and `r5` their stride in halfwords. Uses `r2` and `r3`.
#[rustfmt::skip]
macro_rules! copy_nearest {
    ($offset:literal) => {
        concat!("
            asrs r2, r1, #16
            muls r2, r5, r2
            asrs r3, r0, #16
            adds r2, r2, r3
            adds r2, r2, r2
            ldrh r2, [r4, r2]
            add r0, r12
            add r1, lr
            .if {swaps}
            rev16 r2, r2
            .endif
            strh r2, [r7, #", $offset, "]
        ")
    };
}
pub(super) use copy_nearest;

/// The nearest texel needs so few registers that it has a lighter frame of its own.
#[rustfmt::skip]
macro_rules! nearest_loop {
    ($name:expr, $from_big:literal, $to_big:literal) => {
        sample_loop!(
            $name,
            [
                "
                push {{r1, r2, r4-r7, lr}}
                ldm r0!, {{r4, r5}}
                lsrs r5, r5, #1
                movs r7, r3
                movs r3, r1
            20: ldm r3!, {{r0-r2, r6}}
                mov r12, r2
                mov lr, r6
                ldm r3!, {{r6}}
                str r3, [sp]
                subs r6, #8
                blo 22f
            21: .irp offset, 0, 2, 4, 6, 8, 10, 12, 14
                ",
                copy_nearest!(r"\offset"),
                "
                .endr
                adds r7, #16
                subs r6, #8
                bhs 21b
            22: adds r6, #8
                beq 24f
            23: ",
                copy_nearest!(0),
                "
                adds r7, #2
                subs r6, #1
                bne 23b
            24: ldr r3, [sp]
                ldr r2, [sp, #4]
                cmp r3, r2
                bne 20b
                pop {{r1, r2, r4-r7, pc}}
                ",
            ],
            swaps = const ($from_big != $to_big) as u8,
        )
    };
}
pub(super) use nearest_loop;

/// A bilinear loop, whose `$pixel` takes the place in `r0` and `r1` to an RGB565 value in `r0`.
#[rustfmt::skip]
macro_rules! bilinear_loop {
    (
        $name:expr, $from_big:literal, $to_big:literal, $is_long:literal,
        [$($setup:expr),*], [$($pixel:expr),* $(,)?], $($operands:tt)*
    ) => {
        sample_loop!(
            $name,
            [
                enter!($($setup),*),
                each_place!(1, $is_long, [], [$($pixel,)* store_565!(), "adds r7, #2"]),
            ],
            bytes = const 2,
            palette = const 0,
            from_big = const $from_big as u8,
            to_big = const $to_big as u8,
            $($operands)*
        )
    };
}
pub(super) use bilinear_loop;

#[rustfmt::skip]
macro_rules! coarse_loop {
    ($name:expr, $from_big:literal, $to_big:literal) => {
        bilinear_loop!($name, $from_big, $to_big, 0, [], [
            coarse_sums!(),
            // In five bits `r6` is minus one, so this adds the carry.
            round_565!(26, "sbcs r0, r6"),
        ],)
    };
}
pub(super) use coarse_loop;

/// The slots that RGB565 has no use for hold the earlier pixels and both levels' shares.
#[rustfmt::skip]
macro_rules! coarse_mixed_loop {
    ($name:expr, $from_big:literal, $to_big:literal) => {
        bilinear_loop!($name, $from_big, $to_big, 0, [
            "
            ldm r0!, {{r4, r5}}
            ldr r6, =256
            subs r6, r6, r5
            "
        ], [
            coarse_sums!(),
            r"
            lsls r3, r7, #3
            ldr r4, [sp, #{earlier}]
            adds r3, r3, r4
            ldm r3, {{r3-r5}}
            ldr r6, [sp, #{earlier_share}]
            .irp channel, r3, r4, r5
            lsrs \channel, \channel, #14
            muls \channel, r6, \channel
            .endr
            ldr r6, [sp, #{share}]
            .irp sum, r0, r1, r2
            lsrs \sum, \sum, #16
            muls \sum, r6, \sum
            .endr
            adds r0, r0, r3
            adds r1, r1, r4
            adds r2, r2, r5
            movs r3, #0
            ",
            round_565!(18, "adcs r0, r3"),
        ],
            earlier = const 8,
            share = const 12,
            earlier_share = const 16,
        )
    };
}
pub(super) use coarse_mixed_loop;

/// The same slots hold the tables that take light to RGB565.
#[rustfmt::skip]
macro_rules! srgb_loop {
    ($name:expr, $from_big:literal, $to_big:literal) => {
        bilinear_loop!($name, $from_big, $to_big, 1,
            [find_565_tables!("r2" => "r4", "r5", "r6")],
            [find_quad!(), weights!(7, 1), sum_quad!(), srgb_565!()],
            srgb = const 1,
            has_table = const 1,
            red = const 0,
            to_byte = const 8,
            to_five = const 12,
            to_six = const 16,
            byte = const core::mem::offset_of!($crate::color::SrgbTables, byte),
            narrowed = const core::mem::offset_of!($crate::color::SrgbTables, narrowed),
        )
    };
}
pub(super) use srgb_loop;

/// As [`twin!`](super::portable::twin), in assembly.
macro_rules! tuned {
    ($name:expr, nearest, $($order:literal),*) => {
        tuned!(@ nearest_loop!($name, $($order),*))
    };
    ($name:expr, coarse, $($order:literal),*) => {
        tuned!(@ coarse_loop!($name, $($order),*))
    };
    ($name:expr, coarse_mixed, $($order:literal),*) => {
        tuned!(@ coarse_mixed_loop!($name, $($order),*))
    };
    ($name:expr, srgb, $($order:literal),*) => {
        tuned!(@ srgb_loop!($name, $($order),*))
    };
    (@ $fused:expr) => {{
        #[allow(unused_imports, reason = "no loop needs them all")]
        use $crate::draw::{
            blend::thumb1::{frame::srgb_bytes, rgb565::*},
            fused::thumb1::*,
            sample::thumb1::{coarse::*, fine::*, frame::*, quad::*},
        };
        $fused
    }};
}
pub(super) use tuned;
