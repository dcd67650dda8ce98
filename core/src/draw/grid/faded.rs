//! Opaque `Linear` RGB565 texels over RGB565, with a tint or an opacity.

use super::types::Blit;
use crate::draw::pixel::types::Ink;
#[cfg(any(arm_dsp, thumb1))]
use crate::draw::pixel::{
    compose::{FIELD_GAINS, FULL_TOP_ALPHA},
    types::hot_loop,
};
#[cfg(not(any(arm_dsp, thumb1)))]
use crate::{
    draw::pixel::{compose::linear_565, filter::coarse_lone},
    draw::sample::layout::{in_order, load_halfword, store_halfword},
    rolled::keep_rolled,
};

/// Lays down opaque texels, at least one, that lie a step apart, up to the output's end.
///
/// # Safety
/// They and their pixels are there. The ink is for coarse pixels.
#[cfg_attr(
    shared_sections,
    unsafe(link_section = ".text.texlet_draw_kernels.faded_blit")
)]
#[cfg(not(any(arm_dsp, thumb1)))]
#[inline(never)]
pub(super) unsafe fn run(
    ink: &Ink,
    mut color: *const u8,
    step: isize,
    [mut out, end]: [*mut u8; 2],
    from_big: bool,
) {
    let ink = &{ *ink };
    let to_big = ink.is_big_endian;
    loop {
        keep_rolled();
        // SAFETY: the caller's promises.
        unsafe {
            let pixel = &coarse_lone(in_order(load_halfword(color), from_big), 255);
            let value = linear_565::<false>(ink, pixel, || in_order(load_halfword(out), to_big));
            store_halfword(out, in_order(value, to_big));
        }
        (color, out) = (color.wrapping_offset(step), out.wrapping_add(2));
        if out == end {
            return;
        }
    }
}

/// `r4` to `r9` are what the loop is given.
#[cfg(arm_dsp)]
macro_rules! faded_loop {
    () => {
        "
        push {{r4-r11, lr}}
        ldm r0, {{r4-r9}}
    1:  ldrh r0, [r1]
        ldrh r10, [r2]
        add r1, r8
    .if {from_big}
        rev16 r0, r0
    .endif
    .if {to_big}
        rev16 r10, r10
    .endif
        lsr r11, r0, #11
        ubfx r12, r0, #5, #6
        and r0, r0, #31
        mla r11, r11, r4, r9
        mla r12, r12, r5, r9
        mla r0, r0, r6, r9
        lsr lr, r10, #11
        mla r11, lr, r7, r11
        ubfx lr, r10, #5, #6
        mla r12, lr, r7, r12
        and lr, r10, #31
        mla r0, lr, r7, r0
        lsr r11, r11, #22
        lsr r12, r12, #22
        orr r12, r12, r11, lsl #6
        lsl r12, r12, #5
        orr r0, r12, r0, lsr #22
    .if {to_big}
        rev16 r0, r0
    .endif
        strh r0, [r2], #2
        cmp r2, r3
        bne 1b
        pop {{r4-r11, pc}}
        "
    };
}

/// `r8` is the next texel, `r9` the step, `r12` the rounding and `lr` the end.
#[cfg(thumb1)]
macro_rules! faded_loop {
    () => {
        "
        push {{r4-r7, lr}}
        mov r4, r8
        mov r5, r9
        push {{r4, r5}}
        mov r8, r1
        mov lr, r3
        ldr r3, [r0, #16]
        mov r9, r3
        ldr r3, [r0, #20]
        mov r12, r3
        ldr r3, [r0, #12]
    1:  mov r4, r8
        add r8, r9
        ldrh r4, [r4]
        ldrh r5, [r2]
    .if {from_big}
        rev16 r4, r4
    .endif
    .if {to_big}
        rev16 r5, r5
    .endif
        lsrs r1, r4, #11
        ldr r7, [r0]
        muls r1, r7
        lsrs r7, r5, #11
        muls r7, r3
        adds r1, r7
        add r1, r12
        lsrs r1, #22
    .irp channel, 1, 2
        lsls r6, r4, #15 + 6 * \\channel
        lsrs r6, #25 + \\channel
        ldr r7, [r0, #4 * \\channel]
        muls r6, r7
        lsls r7, r5, #15 + 6 * \\channel
        lsrs r7, #25 + \\channel
        muls r7, r3
        adds r6, r7
        add r6, r12
        lsrs r6, #22
        lsls r1, #7 - \\channel
        orrs r1, r6
    .endr
    .if {to_big}
        rev16 r1, r1
    .endif
        strh r1, [r2]
        adds r2, #2
        cmp r2, lr
        bne 1b
        pop {{r4, r5}}
        mov r8, r4
        mov r9, r5
        pop {{r4-r7, pc}}
        "
    };
}

/// The same in assembly, with the same bits.
#[cfg(any(arm_dsp, thumb1))]
#[inline(never)]
pub(super) unsafe fn run(
    ink: &Ink,
    color: *const u8,
    step: isize,
    [out, end]: [*mut u8; 2],
    from_big: bool,
) {
    /// It takes the gains of red, green and blue, what shows through, the step and the rounding.
    type Loop = unsafe extern "C" fn(&[u32; 6], *const u8, *mut u8, *mut u8);
    macro_rules! with_orders {
        ($from_big:literal, $to_big:literal) => {
            hot_loop!(concat!("faded_blit_", $from_big, $to_big), #[unsafe(naked)] fn(_: &[u32; 6], _: *const u8, _: *mut u8, _: *mut u8) {
                core::arch::naked_asm!(faded_loop!(),
                    from_big = const $from_big,
                    to_big = const $to_big,
                )
            })
        };
    }
    static LOOPS: [[Loop; 2]; 2] = [
        [with_orders!(0, 0), with_orders!(0, 1)],
        [with_orders!(1, 0), with_orders!(1, 1)],
    ];
    let [red, green, blue, alpha] = ink.gains;
    let through = FULL_TOP_ALPHA * (FIELD_GAINS[3] - alpha);
    let given = &[
        red << 8,
        green << 8,
        blue << 8,
        through,
        step as u32,
        1 << 21,
    ];
    // SAFETY: the contract is the caller's.
    unsafe { LOOPS[usize::from(from_big)][usize::from(ink.is_big_endian)](given, color, out, end) }
}

/// Does a blit whose texels are all opaque, and whose laying is coarse.
#[inline(always)]
pub(crate) unsafe fn opaque(blit: &Blit<'_>, is_big_endian: bool) {
    let colors = blit.walk(blit.texels.texels, blit.texels.stride, 2);
    blit.each_row(&colors, |first, out| {
        let end = out.wrapping_add(2 * blit.size[0] as usize);
        // SAFETY: the blit's promises, and this is one of its rows.
        unsafe {
            run(
                &blit.laying.ink,
                first,
                colors.across,
                [out, end],
                is_big_endian,
            )
        };
    });
}
