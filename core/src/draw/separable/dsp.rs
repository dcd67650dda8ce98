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
        .if {to_big}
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
            ", super::dsp::weigh_rows!(), "
            and r4, r12, r4, lsr #10
            and r5, lr, r5, lsr #10
            and r6, r12, r6, lsr #10
            orr r6, r6, r4, lsl #11
            orr r6, r6, r5, lsl #5
        .if {to_big}
            rev16 r6, r6
        .endif
            str r6, [r3], #4
            cmp r3, r0
            bne 1b
            pop {{r4-r11, pc}}
        "))
    };
    // The stack holds the weights, what undoes that rounding and a mask; and then the gains of red
    // and green, that of blue, the blender's rounding and what shows through.
    (coarse_down_over, $is_big_endian:literal) => {
        super::types::in_assembly!("coarse_down_over", $is_big_endian, (*const u32, *const u32, *mut u8), concat!($crate::dsp::allow_dsp!(), "
            push {{r4-r11, lr}}
            ldr r8, [r0, #16]
            add r8, #{gains}
            ldm r8, {{r8-r11}}
            orr r8, r8, r9, lsl #16
            mov r9, r10
            mov r10, #1 << 21
            mov r4, #16320
            rsb r11, r11, #256
            mla r11, r11, r4, r4
            ldm r0, {{r4-r6}}
            add r0, r3, r6, lsl #1
            mov r6, #0x02000200
            negs r6, r6
            mvn r7, #0xc000c000
            push {{r4-r11}}
            mov r12, r2
            mov r2, r3
            mov r3, r12
        1:  ldm sp, {{r10-r12, lr}}
            ldm r1!, {{r4-r6}}
            ldm r3!, {{r7-r9}}
            mla r4, r4, r10, r12
            mla r7, r7, r11, r4
            mla r5, r5, r10, r12
            mla r8, r8, r11, r5
            mla r6, r6, r10, r12
            mla r9, r9, r11, r6
        .irp sums, r7, r8, r9
            and \\sums, lr, \\sums, lsr #2
        .endr
            ldrd r12, lr, [sp, #24]
        .irp half, b, t
            ldrd r10, r11, [sp, #16]
            smla\\half\\()b r4, r7, r10, r12
            smla\\half\\()t r5, r8, r10, r12
            smla\\half\\()b r6, r9, r11, r12
        ", $crate::draw::blend::dsp::add_fields!("lr", "r10", "r11"), $crate::draw::blend::dsp::store_fields!(), "
        .endr
            cmp r2, r0
            bne 1b
            add sp, #32
            pop {{r4-r11, pc}}
        "),
        srgb = const 0,
        gains = const core::mem::offset_of!($crate::draw::grid::types::Laying<'static>, ink.gains))
    };
    // The stack holds the end, the factors and the weights; and then what shows through and the
    // tables, as a blender has them.
    (srgb_down_over, $is_big_endian:literal) => {
        super::types::in_assembly!("srgb_down_over", $is_big_endian, (*const u32, *const u32, *mut u8), concat!($crate::dsp::allow_dsp!(), "
            push {{r4-r11, lr}}
            ldrd r8, r4, [r0, #12]
            ldr r4, [r4, #{factors}]
            ldm r4, {{r4-r7}}
            mov r9, #255 << 6
            rsb r7, r7, #1 << 16
            mul r7, r7, r9
            add r7, r7, r7, lsr #8
            lsrs r7, #16
            addw r9, r8, #{byte}
            addw r10, r8, #{narrowed}
            add r11, r10, #256
            add r12, r8, #64
            push {{r7-r12}}
            ldm r0, {{r7-r9}}
            add r0, r3, r9, lsl #1
            push {{r0, r4-r8}}
            mov r12, r2
            mov r2, r3
            mov r3, r12
        1:  ldm r1!, {{r4-r6}}
            ldm r3!, {{r7-r9}}
            ldrd r10, r11, [sp, #16]
            ", super::dsp::weigh_rows!(), "
            ldm sp, {{r0, r7-r9}}
            lsrs r4, #14
            lsrs r5, #14
            lsrs r6, #14
            mul r4, r4, r7
            mul r5, r5, r8
            mul r6, r6, r9
            lsrs r4, #2
            lsrs r5, #2
            lsrs r6, #2
            add r7, sp, #24
            ldm r7, {{r7-r12}}
            ldrh lr, [r2]
        .if {to_big}
            rev16 lr, lr
        .endif
        ",
        $crate::draw::blend::dsp::add_field_lights!("r4", "r8", 11, 5, "r0"),
        $crate::draw::blend::dsp::add_field_lights!("r5", "r12", 5, 6, "r0"),
        $crate::draw::blend::dsp::add_field_lights!("r6", "r8", 0, 5, "r0"),
        $crate::draw::blend::dsp::store_fields!(), "
            ldr r0, [sp]
            cmp r2, r0
            bne 1b
            add sp, #48
            pop {{r4-r11, pc}}
        "),
        srgb = const 1,
        factors = const core::mem::offset_of!($crate::draw::grid::types::Laying<'static>, factors),
        byte = const core::mem::offset_of!($crate::color::SrgbTables, byte),
        narrowed = const core::mem::offset_of!($crate::color::SrgbTables, narrowed))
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
        .if {to_big}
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
            ", super::dsp::weigh_rows!(), "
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
        .if {to_big}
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

/// Filters the upper sums in `r4` to `r6` with the lower ones in `r7` to `r9`, by `r10` and `r11`.
macro_rules! weigh_rows {
    () => {
        "
        mul r4, r4, r10
        mla r4, r7, r11, r4
        mul r5, r5, r10
        mla r5, r8, r11, r5
        mul r6, r6, r10
        mla r6, r9, r11, r6
        "
    };
}
pub(super) use weigh_rows;
