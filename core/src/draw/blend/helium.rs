//! The blenders for Cortex-M cores with Helium, four pixels at a time. Each gives the bits of its
//! Rust twin, and leaves to its [DSP sibling](super::dsp) what is unaligned or too short.
//!
//! Pixels are in `q0` to `q3`, the stored red, green and blue in `q4` to `q6`, and `r6` is the
//! output. Bytes go singly, at the offsets in `q7` from `r6`, `r5`, `r7` and `r8`.
//!
//! In `Linear`, `r0` to `r3` are the gains, with alpha's negated, and `r9` is what shows through a
//! clear pixel. In `Srgb`, `r0` is the lights of a stored channel and `r1` green's, `r2` the bytes
//! of a light, `r3` what scales the rest of alpha, and `r9` full alpha.
//!
//! The pieces test these constants: `srgb`; `to_size`, the target's bytes, which is 2 for RGB565;
//! and `to_big`. `$dropped` is how many low bits alpha comes without.

/// Sets the registers for `Srgb`, from the tables at `r0`.
#[rustfmt::skip]
macro_rules! prepare_srgb {
    ($dropped:literal) => {
        concat!("
            add r2, r0, #{byte}
            mov r9, #255 << (22 - ", $dropped, ")
            .if {to_size} == 2
            add r1, r0, #64
            ldr r3, =257 << (7 + ", $dropped, ")
            .else
            add r0, r0, #{byte_light}
            ldr r3, =257 << (9 + ", $dropped, ")
            .endif
        ")
    };
}
pub(crate) use prepare_srgb;

/// Takes `q3` from alpha to how much of the target shows through. It uses `q4`.
#[rustfmt::skip]
macro_rules! through {
    ($dropped:literal) => {
        concat!("
            .if {srgb}
            vdup.32 q4, r9
            vsub.i32 q3, q4, q3
            .if {to_size} == 2
            vqdmulh.s32 q3, q3, r3
            .else
            vqrdmulh.s32 q3, q3, r3
            .endif
            .else
            vshr.u32 q3, q3, #16 - ", $dropped, "
            vmul.i32 q3, q3, r3
            vadd.i32 q3, q3, r9
            .if {to_size} != 2
            vshr.u32 q3, q3, #7
            .endif
            .endif
        ")
    };
}
pub(crate) use through;

/// Gives the stored channels for the colour in `q0` to `q2`. In `Linear`, that is added to what
/// `q4` to `q6` hold if `$multiply` is `vmla`. For RGB565 it uses `r7`.
#[rustfmt::skip]
macro_rules! to_stored {
    ($multiply:literal) => {
        concat!(
            to_stored!(@ $multiply, "q4", "q0", "r0"),
            to_stored!(@ $multiply, "q5", "q1", "r1"),
            to_stored!(@ $multiply, "q6", "q2", "r2"),
            "
            .if {srgb} && {to_size} == 2
            mov r7, #249 << 20          @ as `narrow_5` and `narrow_6`
            vqrdmulh.s32 q4, q4, r7
            vqrdmulh.s32 q6, q6, r7
            mov r7, #253 << 21
            vqrdmulh.s32 q5, q5, r7
            .endif
            ",
        )
    };
    (@ $multiply:literal, $stored:literal, $channel:literal, $gain:literal) => {
        concat!("
            .if {srgb}
            vshr.u32 ", $channel, ", ", $channel, ", #18
            vldrb.u32 ", $stored, ", [r2, ", $channel, "]
            .else
            vshr.u32 ", $channel, ", ", $channel, ", #16
            ", $multiply, ".u32 ", $stored, ", ", $channel, ", ", $gain, "
            .if {to_size} == 2
            vrshr.u32 ", $stored, ", ", $stored, ", #22
            .else
            vrshr.u32 ", $stored, ", ", $stored, ", #20
            .endif
            .endif
        ")
    };
}
pub(crate) use to_stored;

/// As `to_stored!`, over the target, which shows through by `q3`. Premultiplied colour may
/// outshine its alpha, and then `$saturates` is needed. For RGB565 it uses `q7`.
#[rustfmt::skip]
macro_rules! over {
    ($saturates:literal) => {
        concat!("
            .if {to_size} == 2
            vldrh.u32 q6, [r6]
            .if {to_big}
            vrev16.8 q6, q6
            .endif
            vshr.u32 q4, q6, #11
            vshl.i16 q5, q6, #5
            vshr.u32 q5, q5, #10
            vmov.i32 q7, #31
            vand q6, q6, q7
            ",
            over!(@ "q0", "q4", "q7", "r0"),
            over!(@ "q1", "q5", "q7", "r1"),
            over!(@ "q2", "q6", "q7", "r0"),
            "
            .else
            vldrb.u32 q4, [r6, q7]
            ", over!(@ "q0", "q4", "q5", "r0"), "
            vldrb.u32 q5, [r5, q7]
            ", over!(@ "q1", "q5", "q6", "r0"), "
            vldrb.u32 q6, [r7, q7]
            ", over!(@ "q2", "q6", "q5", "r0"), "
            .endif
            .if ", $saturates, " && {srgb}
            vmvn.i32 q3, #0xc0000000
            .irp channel, q0, q1, q2
            vmin.u32 \\channel, \\channel, q3
            .endr
            .endif
            ", to_stored!("vmla"), "
            .if ", $saturates, " && !{srgb}
            .if {to_size} == 2
            vmin.u32 q4, q4, q7
            vmin.u32 q6, q6, q7
            vmov.i32 q7, #63
            vmin.u32 q5, q5, q7
            .else
            vmov.i32 q3, #255
            .irp stored, q4, q5, q6
            vmin.u32 \\stored, \\stored, q3
            .endr
            .endif
            .endif
        ")
    };
    (@ $channel:literal, $under:literal, $spare:literal, $table:literal) => {
        concat!("
            .if {srgb}
            vldrh.u32 ", $spare, ", [", $table, ", ", $under, ", uxtw #1]
            vmul.i32 ", $spare, ", ", $spare, ", q3
            .if {to_size} != 2
            vshr.u32 ", $spare, ", ", $spare, ", #2
            .endif
            vadd.i32 ", $channel, ", ", $channel, ", ", $spare, "
            .else
            vmul.i32 ", $under, ", ", $under, ", q3
            .endif
        ")
    };
}
pub(crate) use over;

/// Stores `q4` to `q6` as RGB565, and moves `r6` on. A clear pixel stores what was there.
macro_rules! store_fields {
    () => {
        "
        vsli.32 q6, q5, #5
        vsli.32 q6, q4, #11
        .if {to_big}
        vrev16.8 q6, q6
        .endif
        vstrh.32 q6, [r6], #8
        "
    };
}
pub(crate) use store_fields;

/// Stores `q4` to `q6`, and ends the loop and the blender. Bytes are stored only in the
/// predicate's lanes, and `r11` moves their offsets on.
#[rustfmt::skip]
macro_rules! store_and_leave {
    () => {
        concat!("
            .if {to_size} == 2
            ", store_fields!(), "
            .else
            .if {to_size} == 4
            vmov.i32 q3, #255
            vpstttt
            vstrbt.32 q3, [r8, q7]
            .else
            vpsttt
            .endif
            vstrbt.32 q4, [r6, q7]
            vstrbt.32 q5, [r5, q7]
            vstrbt.32 q6, [r7, q7]
            vadd.i32 q7, q7, r11
            .endif
            letp lr, 2b
            vpop {{d8-d15}}
            pop {{r0, r4-r11, pc}}
        ")
    };
}
pub(super) use store_and_leave;

/// A whole blender. `r12` is half the next pixel's address, since `vidup` steps by 8 at most.
#[rustfmt::skip]
macro_rules! blender {
    () => {
        concat!("
            .cpu cortex-m55
            cmp r3, #3
            blo 8f
            .if {to_size} == 2
            tst r2, #1
            bne 8f
            .endif
            push {{r0, r4-r11, lr}}
            vpush {{d8-d15}}
            lsr r12, r1, #1
            mov lr, r3
            adds r6, r2, #{red}
            .if {to_size} != 2
            adds r5, r2, #1
            adds r7, r2, #2 - {red}
            add r8, r2, #3
            movs r4, #0
            vidup.u32 q7, r4, #1
            movs r4, #{to_size}
            vmul.i32 q7, q7, r4
            mov r11, #4 * {to_size}
            .endif
            .if {srgb}
            ldr r0, [r0, #16]
            ", prepare_srgb!(0), "
            .else
            ldm r0, {{r0-r3}}
            negs r3, r3
            ldr r9, ={clear}
            .endif
            dlstp.32 lr, lr

        2:  vidup.u32 q4, r12, #8
            vadd.i32 q4, q4, q4
            vldrw.u32 q0, [q4]
            vldrw.u32 q1, [q4, #4]
            vldrw.u32 q2, [q4, #8]
            vldrw.u32 q3, [q4, #12]
            .if {to_size} != 2
            vorr q4, q0, q1
            vorr q4, q4, q2
            vorr q4, q4, q3
            vcmp.i32 ne, q4, zr
            .endif
            ", through!(0), "
            vaddv.u32 r4, q3
            cbnz r4, 5f
            ", to_stored!("vmul"), store_and_leave!(), "
        5:
            .if {alpha}
            vldrb.u32 q4, [r8, q7]
            vmov.i32 q5, #255
            veor q4, q4, q5
            vmin.u32 q4, q4, q3
            vpst
            vaddvt.u32 r4, q4
            cmp r4, #0
            bne 6f
            .endif
            ", over!(1), store_and_leave!(), "

            .if {alpha}
        6:  lctp                        @ a translucent target shows, which takes a division
            vmov r2, s28
            add r2, r5
            subs r2, #1
            lsl r1, r12, #1
            subs r1, #4 * 16
            mov r3, lr
            vpop {{d8-d15}}
            pop {{r0, r4-r11, lr}}
            .endif
        8:  ldr r12, ={scalar}
            ldr pc, [r12]
            .ltorg
        ")
    };
}
pub(super) use blender;

/// As `twin!` of the Rust blenders.
#[rustfmt::skip]
macro_rules! tuned {
    ($name:expr, $space:ident, [$($target:tt)*], $twin:expr) => {
        tuned!(@ $name, $crate::draw::blend::dsp::tuned!($name, $space, [$($target)*], $twin), $space, $($target)*)
    };
    (@ $name:expr, $scalar:expr, $space:ident, $(dithered)?) => { $scalar };
    (@ $name:expr, $scalar:expr, $space:ident, fields $to_big:literal) => {
        tuned!(@ $name, $scalar, $space, [2, 0, 0, $to_big], FIELD_GAINS)
    };
    (@ $name:expr, $scalar:expr, $space:ident, bytes $size:literal, $red:literal, $alpha:literal) => {
        tuned!(@ $name, $scalar, $space, [$size, $red, $alpha, 0], BYTE_GAINS)
    };
    (@ $name:expr, $scalar:expr, $space:ident, [$size:literal, $red:literal, $alpha:literal, $to_big:literal], $gains:ident) => {{
        use $crate::color::SrgbTables;
        use $crate::draw::blend::helium::{blender, over, prepare_srgb, store_and_leave, store_fields, through, to_stored};
        static SCALAR: BlendLoop = $scalar;
        $crate::draw::pixel::types::hot_loop!(
            concat!($name, "_helium"),
            #[unsafe(naked)]
            fn(_: &Ink, _: *const Pixel, _: *mut u8, _: u32) {
                core::arch::naked_asm!(
                    blender!(),
                    scalar = sym SCALAR,
                    srgb = const $crate::draw::blend::dsp::blend_loop!(@ is_srgb $space),
                    to_size = const $size,
                    red = const $red,
                    alpha = const $alpha,
                    to_big = const $to_big,
                    clear = const $crate::draw::pixel::compose::FULL_TOP_ALPHA * $gains[3],
                    byte = const core::mem::offset_of!(SrgbTables, byte),
                    byte_light = const core::mem::offset_of!(SrgbTables, byte_light),
                )
            }
        )
    }};
}
pub(super) use tuned;
