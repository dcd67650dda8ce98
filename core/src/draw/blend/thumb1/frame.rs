//! The loop over a blender's pixels, and what each colour space keeps at hand.
//!
//! `r6` points to the pixels, `r7` to the target's and `r12` past those. A pixel is loaded to `r0`
//! to `r3`. Label 20 starts a pixel, and 22 returns.

/// A [`BlendLoop`](crate::draw::pixel::types::BlendLoop) in assembly, for a target of `{bytes}` a
/// pixel. Its text may name the stack slots, the tables' offsets and the operands that follow it.
macro_rules! blend_loop {
    ($name:expr, [$($text:expr),* $(,)?], $($operands:tt)*) => {{
        use core::mem::offset_of;
        use $crate::color::SrgbTables;
        use $crate::draw::pixel::types::{FULL_ALPHA, Ink, Pixel, hot_loop};
        // SAFETY: the text keeps to the C calling convention, and reads and writes only what the
        // contract of a `BlendLoop` promises.
        hot_loop!($name, #[unsafe(naked)] fn(_: &Ink, _: *const Pixel, _: *mut u8, _: u32) {
            core::arch::naked_asm!(
                "push {{r4-r7, lr}}",
                "movs r6, r1",
                "movs r7, r2",
                "movs r4, #{bytes}",
                "muls r3, r4, r3",
                "adds r3, r3, r7",
                "mov r12, r3",
                $($text,)*
                ".ltorg",
                "@ {gains} {lights} {to_byte} {to_five} {to_six} {spare} {full_alpha}",
                "@ {ink_srgb} {byte_light} {byte} {narrowed}",
                gains = const 0,
                lights = const 0,
                to_byte = const 4,
                to_five = const 8,
                to_six = const 12,
                spare = const 16,
                full_alpha = const FULL_ALPHA,
                ink_srgb = const offset_of!(Ink, srgb),
                byte_light = const offset_of!(SrgbTables, byte_light),
                byte = const offset_of!(SrgbTables, byte),
                narrowed = const offset_of!(SrgbTables, narrowed),
                $($operands)*
            )
        })
    }};
}
pub(crate) use blend_loop;

/// Returns.
macro_rules! leave {
    () => {
        "
        add sp, #{spare} + 4
        pop {{r4-r7, pc}}
        "
    };
}
pub(crate) use leave;

/// Moves on to the next pixel, or returns.
#[rustfmt::skip]
macro_rules! next_pixel {
    () => {
        concat!("
            adds r7, #{bytes}
            cmp r7, r12
            bne 20b
            ", leave!()
        )
    };
}
pub(crate) use next_pixel;

/// For a pixel with no alpha: skips it unless it has colour, which goes back to `$lay`. Uses `r4`.
#[rustfmt::skip]
macro_rules! skip_if_black {
    ($lay:literal) => {
        concat!("
            adds r4, r0, r1
            orrs r4, r2
            bne ", $lay, "
            ", next_pixel!()
        )
    };
}
pub(crate) use skip_if_black;

/// Fills the slots from the ink in `r0`, and the spare one from `r5`. The gains are made sixteen
/// times larger, so that a sum which outshines its target sets a flag.
macro_rules! keep_gains {
    () => {
        r"
        ldm r0!, {{r1-r4}}
        .irp gain, r1, r2, r3, r4
        lsls \gain, \gain, #4
        .endr
        push {{r1-r5}}
        "
    };
}
pub(crate) use keep_gains;

/// Multiplies the colour in `r0` to `r2` by its gains, and adds the half step in `lr`. Uses `r4`.
macro_rules! apply_gains {
    () => {
        r"
        .irp channel, 0, 1, 2
        lsrs r\channel, r\channel, #16
        ldr r4, [sp, #{gains} + 4 * \channel]
        muls r\channel, r4, r\channel
        add r\channel, lr
        .endr
        "
    };
}
pub(crate) use apply_gains;

/// Takes the top half of alpha in `r3` to what it leaves of `{opaque}`, and sets the flags by that.
/// Uses `r4`.
macro_rules! linear_through {
    () => {
        "
        ldr r4, [sp, #{gains} + 12]
        muls r3, r4, r3
        ldr r4, ={opaque} << 4
        subs r3, r4, r3
        "
    };
}
pub(crate) use linear_through;

/// Loads the colour's gains to `r3` to `r5` and the top half of full alpha to `lr`, and steps back
/// to the pixel just loaded. So a stretch of opaque pixels needs no other constant.
macro_rules! start_opaque_stretch {
    () => {
        "
        ldr r3, [sp, #{gains}]
        ldr r4, [sp, #{gains} + 4]
        ldr r5, [sp, #{gains} + 8]
        ldr r2, ={full_alpha} >> 16
        mov lr, r2
        subs r6, #16
        "
    };
}
pub(crate) use start_opaque_stretch;

/// Moves on within that stretch: back to `$again` with the alpha in `r2`, or on if it has ended.
#[rustfmt::skip]
macro_rules! next_if_opaque {
    ($again:literal) => {
        concat!("
            adds r6, #16
            adds r7, #{bytes}
            cmp r7, r12
            beq 22f
            ldrh r2, [r6, #14]
            cmp r2, lr
            beq ", $again, "
        ")
    };
}
pub(crate) use next_if_opaque;

/// Takes alpha in `r3` to what it leaves, out of 2^30, given full alpha in `lr`. Uses `r4`.
macro_rules! srgb_through {
    () => {
        "
        mov r4, lr
        subs r3, r4, r3
        lsrs r4, r3, #8
        adds r3, r3, r4
        "
    };
}
pub(crate) use srgb_through;

/// Holds the lights in `r0` to `r2` below 2^30, and goes to `$then`. Uses `r4`.
#[rustfmt::skip]
macro_rules! clamp_lights {
    ($then:literal) => {
        concat!("
            movs r4, r0
            orrs r4, r1
            orrs r4, r2
            lsrs r4, r4, #30
            beq ", $then, r"
            ldr r4, =(1 << 30) - 1
            .irp light, r0, r1, r2
            cmp \light, r4
            bls 29f
            movs \light, r4
        29:
            .endr
            b ", $then, "
        ")
    };
}
pub(crate) use clamp_lights;

/// Takes the lights in `r0` to `r2` to the nearest bytes. Uses `r4`.
macro_rules! srgb_bytes {
    () => {
        r"
        ldr r4, [sp, #{to_byte}]
        .irp light, r0, r1, r2
        lsrs \light, \light, #18
        ldrb \light, [r4, \light]
        .endr
        "
    };
}
pub(crate) use srgb_bytes;
