//! The separable loops for the DSP extension. The coarse pair rounds while it filters across, where
//! that is free: 16 in each sum is 512 once the rows are weighted.

#[rustfmt::skip]
macro_rules! tuned {
    (coarse_across, $is_big_endian:literal) => {
        super::types::in_assembly!("coarse_across", $is_big_endian, (*const u8, *const Column, *mut u32), concat!($crate::dsp::allow_dsp!(), "
            push {{r4-r11, lr}}
            ldr r0, [r0, #8]
            add r0, r2, r0, lsl #3
            mov r11, #0x001f001f
            mov r12, #0x003f003f
            movs lr, #16
        1:  ldm r2!, {{r7-r10}}
            ldr r7, [r1, r7]
            ldr r9, [r1, r9]
        .if {big_endian}
            rev16 r7, r7
            rev16 r9, r9
        .endif
            and r4, r11, r7, lsr #11
            and r5, r11, r9, lsr #11
            smlad r4, r4, r8, lr
            smlad r5, r5, r10, lr
            pkhbt r4, r4, r5, lsl #16
            and r5, r12, r7, lsr #5
            and r6, r12, r9, lsr #5
            smlad r5, r5, r8, lr
            smlad r6, r6, r10, lr
            pkhbt r5, r5, r6, lsl #16
            and r7, r11
            and r9, r11
            smlad r7, r7, r8, lr
            smlad r9, r9, r10, lr
            pkhbt r6, r7, r9, lsl #16
            stm r3!, {{r4-r6}}
            cmp r2, r0
            bne 1b
            pop {{r4-r11, pc}}
        "))
    };
    (coarse_down, $is_big_endian:literal) => {
        super::types::in_assembly!("coarse_down", $is_big_endian, (*const u32, *const u32, *mut u8), concat!($crate::dsp::allow_dsp!(), "
            push {{r4-r11, lr}}
            ldm r0, {{r10-r12}}
            add r0, r3, r12, lsl #1
            mov r12, #0x001f001f
            mov lr, #0x003f003f
        1:  ldm r1!, {{r4-r6}}
            ldm r2!, {{r7-r9}}
            mul r4, r4, r10
            mla r4, r7, r11, r4
            mul r5, r5, r10
            mla r5, r8, r11, r5
            mul r6, r6, r10
            mla r6, r9, r11, r6
            and r4, r12, r4, lsr #10
            and r5, lr, r5, lsr #10
            and r6, r12, r6, lsr #10
            orr r6, r6, r4, lsl #11
            orr r6, r6, r5, lsl #5
        .if {big_endian}
            rev16 r6, r6
        .endif
            str r6, [r3], #4
            cmp r3, r0
            bne 1b
            pop {{r4-r11, pc}}
        "))
    };
    (srgb_across, $is_big_endian:literal) => {
        super::types::in_assembly!("srgb_across", $is_big_endian, (*const u8, *const Column, *mut u32), concat!($crate::dsp::allow_dsp!(), "
            push {{r4-r11, lr}}
            ldrd r0, r11, [r0, #8]
            add r0, r2, r0, lsl #3
            add r12, r11, #64
        1:
        .rept 2
            ldm r2!, {{r7, r8}}
            ldr r7, [r1, r7]
        .if {big_endian}
            rev16 r7, r7
        .endif
            lsr r9, r8, #16
            uxth r8, r8
            ubfx r4, r7, #11, #5
            lsr r10, r7, #27
            ldrh r4, [r11, r4, lsl #1]
            ldrh r10, [r11, r10, lsl #1]
            mul r4, r4, r8
            mla r4, r10, r9, r4
            ubfx r5, r7, #5, #6
            ubfx r10, r7, #21, #6
            ldrh r5, [r12, r5, lsl #1]
            ldrh r10, [r12, r10, lsl #1]
            mul r5, r5, r8
            mla r5, r10, r9, r5
            and r6, r7, #31
            ubfx r10, r7, #16, #5
            ldrh r6, [r11, r6, lsl #1]
            ldrh r10, [r11, r10, lsl #1]
            mul r6, r6, r8
            mla r6, r10, r9, r6
            stm r3!, {{r4-r6}}
        .endr
            cmp r2, r0
            bne 1b
            pop {{r4-r11, pc}}
        "))
    };
    (srgb_down, $is_big_endian:literal) => {
        super::types::in_assembly!("srgb_down", $is_big_endian, (*const u32, *const u32, *mut u8), concat!($crate::dsp::allow_dsp!(), "
            push {{r4-r11, lr}}
            ldm r0, {{r10-r12, lr}}
            add r0, r3, r12, lsl #1
            addw r12, lr, #{byte}
            addw lr, lr, #{narrowed}
        1:
        .rept 2
            ldm r1!, {{r4-r6}}
            ldm r2!, {{r7-r9}}
            mul r4, r4, r10
            mla r4, r7, r11, r4
            mul r5, r5, r10
            mla r5, r8, r11, r5
            mul r6, r6, r10
            mla r6, r9, r11, r6
            lsrs r4, #18
            lsrs r5, #18
            lsrs r6, #18
            ldrb r4, [r12, r4]
            ldrb r5, [r12, r5]
            ldrb r6, [r12, r6]
            add r5, lr
            ldrb r4, [lr, r4]
            ldrb r5, [r5, #256]
            ldrb r6, [lr, r6]
            orr r6, r6, r4, lsl #11
            orr r6, r6, r5, lsl #5
        .if {big_endian}
            rev16 r6, r6
        .endif
            strh r6, [r3], #2
        .endr
            cmp r3, r0
            bne 1b
            pop {{r4-r11, pc}}
        "),
        byte = const core::mem::offset_of!($crate::color::SrgbTables, byte),
        narrowed = const core::mem::offset_of!($crate::color::SrgbTables, narrowed))
    };
}
pub(super) use tuned;
