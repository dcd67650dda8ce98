//! The bilinear filters for the DSP extension.

use core::arch::naked_asm;
use core::mem::offset_of;

use super::super::address::Mix;
use crate::color::{ColorSpace, SrgbTables};
use crate::draw::formula::Space;
use crate::dsp::allow_dsp;
use crate::format::Quad;

#[inline(always)]
pub(in super::super) fn bilinear<S: Space, const BY_ALPHA: bool, const HAS_ALPHA: bool>(
    space: S,
    quads: &mut [Quad],
    mixes: &[Mix],
) {
    let count = quads.len().min(mixes.len());
    if count > 0 {
        // SAFETY: there are `count` quads and mixes, and the tables are those of the space.
        unsafe {
            run::<S, BY_ALPHA, HAS_ALPHA>(quads.as_mut_ptr(), mixes.as_ptr(), count, space.tables())
        };
    }
}

/// Filters one quad or more, in place.
#[unsafe(naked)]
unsafe extern "C" fn run<S: Space, const BY_ALPHA: bool, const HAS_ALPHA: bool>(
    quads: *mut Quad,
    mixes: *const Mix,
    count: usize,
    tables: Option<&SrgbTables>,
) {
    naked_asm!(
        allow_dsp!(),
        r"
        push {{r4-r11, lr}}
        adds r1, #1                     @ to the fractions
        .if {srgb}
        adds r3, #{light}
        .endif
        .if !{has_alpha}
        mov r12, #255 << 16
        .endif
    2:  ldrb r6, [r1, #2]
        ldrb r5, [r1], #4
        .if {has_alpha}
        mul r11, r5, r6
        rsb r4, r5, #256
        .else                           @ an alpha of 255 goes into the fractions
        rsb r6, r6, r6, lsl #8
        mul r11, r5, r6
        rsb r5, r5, r5, lsl #8
        rsb r4, r5, #0xff00
        .endif
        rsb r9, r11, r5, lsl #8
        rsb r10, r11, r6, lsl #8
        rsb r8, r10, r4, lsl #8

        .if {has_alpha}
        ldrb r4, [r0, #3]
        ldrb r5, [r0, #7]
        ldrb r6, [r0, #11]
        ldrb r7, [r0, #15]
        .if {by_alpha}
        mul r8, r4, r8
        mul r9, r5, r9
        mul r10, r6, r10
        mul r11, r7, r11
        .else
        mul r12, r4, r8
        mla r12, r5, r9, r12
        mla r12, r6, r10, r12
        mla r12, r7, r11, r12
        .irp weight, r8, r9, r10, r11
        rsb \weight, \weight, \weight, lsl #8
        .endr
        .endif
        .endif
        .if {srgb}
        .irp weight, r8, r9, r10, r11
        lsr \weight, \weight, #8
        .endr
        .endif
        .if {by_alpha}
        add r12, r8, r9
        add r12, r10
        add r12, r11
        .if {srgb}
        add r4, r12, #3
        cmp r4, #0xff00
        it hs
        movhs r12, #0xff00              @ opaque
        lsl r12, r12, #8
        .endif
        .endif

        .irp channel, 5, 6, 7           @ the register of its sum
        .irp texel, 8, 9, 10, 11        @ and that of its weight
        ldrb r4, [r0, #4 * (\texel - 8) + \channel - 5]
        .if {srgb}
        ldrh r4, [r3, r4, lsl #1]
        .endif
        .if \texel == 8
        mul r\channel, r4, r8
        .else
        mla r\channel, r4, r\texel, r\channel
        .endif
        .endr
        .endr
        stm r0!, {{r5-r7, r12}}
        subs r2, #1
        bne 2b
        pop {{r4-r11, pc}}
        ",
        srgb = const matches!(S::NAME, ColorSpace::Srgb) as u8,
        by_alpha = const BY_ALPHA as u8,
        has_alpha = const HAS_ALPHA as u8,
        light = const offset_of!(SrgbTables, light),
    )
}
