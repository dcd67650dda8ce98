//! The separable loops for Thumb-1.

#[rustfmt::skip]
macro_rules! tuned {
    // A pair of texels times a pair of weights in the other order has their sum in its top half.
    (coarse_across, $is_big_endian:literal) => {
        super::types::in_assembly!("coarse_across", $is_big_endian, (*const u8, *const Column, *mut u32), "
            push {{r4-r7, lr}}
            ldr r0, [r0, #8]
            lsls r0, #3
            adds r0, r2
            mov lr, r0
            mov r12, r1
            ldr r0, =0x001f001f
            ldr r1, =0x003f003f
        1:
        .irp at, 0, 2
            ldm r2!, {{r4, r5}}
            add r4, r12
            ldrh r6, [r4]
            ldrh r4, [r4, #2]
            lsls r6, #16
            orrs r4, r6
        .if {to_big}
            rev16 r4, r4
        .endif
            lsrs r6, r4, #11
            ands r6, r0
            muls r6, r5
            lsrs r6, #16
            strh r6, [r3, #\\at]
            lsrs r6, r4, #5
            ands r6, r1
            muls r6, r5
            lsrs r6, #16
            strh r6, [r3, #4 + \\at]
            ands r4, r0
            muls r4, r5
            lsrs r4, #16
            strh r4, [r3, #8 + \\at]
        .endr
            adds r3, #12
            cmp r2, lr
            bne 1b
            pop {{r4-r7, pc}}
            .ltorg
        ")
    };
    // Every sum has six bits above its fraction, so one mask serves all three.
    (coarse_down, $is_big_endian:literal) => {
        super::types::in_assembly!("coarse_down", $is_big_endian, (*const u32, *const u32, *mut u8), "
            push {{r4-r7, lr}}
            mov r4, r8
            push {{r4}}
            ldm r0, {{r0, r4, r5}}
            lsls r5, #1
            adds r5, r3
            mov lr, r5
            ldr r5, =0x02000200
            mov r12, r5
            ldr r5, =0xfc00fc00
            mov r8, r5
        1:  ldm r1!, {{r5, r6}}
            ldm r2!, {{r7}}
            muls r5, r0
            muls r7, r4
            adds r5, r7
            add r5, r12
            ldm r2!, {{r7}}
            muls r6, r0
            muls r7, r4
            adds r6, r7
            add r6, r12
            mov r7, r8
            ands r5, r7
            ands r6, r7
            lsls r5, #1
            lsrs r6, #5
            orrs r5, r6
            ldm r1!, {{r6}}
            ldm r2!, {{r7}}
            muls r6, r0
            muls r7, r4
            adds r6, r7
            add r6, r12
            mov r7, r8
            ands r6, r7
            lsrs r6, #10
            orrs r5, r6
        .if {to_big}
            rev16 r5, r5
        .endif
            strh r5, [r3]
            lsrs r5, #16
            strh r5, [r3, #2]
            adds r3, #4
            cmp r3, lr
            bne 1b
            pop {{r4}}
            mov r8, r4
            pop {{r4-r7, pc}}
            .ltorg
        ")
    };
    // Each sum is the left light times 128, plus the right weight times the lights' difference.
    (srgb_across, $is_big_endian:literal) => {
        super::types::in_assembly!("srgb_across", $is_big_endian, (*const u8, *const Column, *mut u32), "
            push {{r4-r7, lr}}
            ldr r4, [r0, #8]
            lsls r4, #3
            adds r4, r2
            mov lr, r4
            mov r12, r1
            ldr r0, [r0, #12]
        1:  ldm r2!, {{r4, r5}}
            lsrs r5, #16
            add r4, r12
            ldrh r1, [r4]
            ldrh r4, [r4, #2]
        .if {to_big}
            rev16 r1, r1
            rev16 r4, r4
        .endif
        .irp channel, 0, 1, 2
        .if \\channel == 0
            lsrs r6, r1, #11
            lsrs r7, r4, #11
            lsls r6, #1
            lsls r7, #1
        .elseif \\channel == 1
            lsls r6, r1, #21
            lsls r7, r4, #21
            lsrs r6, #26
            lsrs r7, #26
            lsls r6, #1
            lsls r7, #1
            adds r6, #64
            adds r7, #64
        .else
            lsls r6, r1, #27
            lsls r7, r4, #27
            lsrs r6, #26
            lsrs r7, #26
        .endif
            ldrh r6, [r0, r6]
            ldrh r7, [r0, r7]
            subs r7, r6
            muls r7, r5
            lsls r6, #7
            adds r6, r7
            stm r3!, {{r6}}
        .endr
            cmp r2, lr
            bne 1b
            pop {{r4-r7, pc}}
        ")
    };
    (srgb_down, $is_big_endian:literal) => {
        super::types::in_assembly!("srgb_down", $is_big_endian, (*const u32, *const u32, *mut u8), "
            push {{r4-r7, lr}}
            mov r4, r8
            mov r5, r9
            push {{r4, r5}}
            ldm r0, {{r0, r4-r6}}
            lsls r5, #1
            adds r5, r3
            mov lr, r5
            ldr r5, ={byte}
            adds r5, r6
            mov r12, r5
            ldr r5, ={narrowed}
            adds r5, r6
            mov r8, r5
            adds r5, #255
            adds r5, #1
            mov r9, r5
        1:
        .irp channel, 0, 1, 2
            ldm r1!, {{r6}}
            ldm r2!, {{r7}}
            muls r6, r0
            muls r7, r4
            adds r6, r7
            lsrs r6, #18
            add r6, r12
            ldrb r6, [r6]
        .if \\channel == 0
            add r6, r8
            ldrb r5, [r6]
            lsls r5, #6
        .elseif \\channel == 1
            add r6, r9
            ldrb r6, [r6]
            orrs r5, r6
            lsls r5, #5
        .else
            add r6, r8
            ldrb r6, [r6]
            orrs r5, r6
        .endif
        .endr
        .if {to_big}
            rev16 r5, r5
        .endif
            strh r5, [r3]
            adds r3, #2
            cmp r3, lr
            bne 1b
            pop {{r4, r5}}
            mov r8, r4
            mov r9, r5
            pop {{r4-r7, pc}}
            .ltorg
        ",
        byte = const core::mem::offset_of!($crate::color::SrgbTables, byte),
        narrowed = const core::mem::offset_of!($crate::color::SrgbTables, narrowed))
    };
    // `r0` is the lower row's weight and `r3` what shows through. The stack holds the gains.
    (coarse_down_over, $is_big_endian:literal) => {
        super::types::in_assembly!("coarse_down_over", $is_big_endian, (*const u32, *const u32, *mut u8), concat!(super::thumb1::enter_over!(), "
            adds r4, #{gains}
            ldm r4, {{r4-r7}}
            push {{r4-r6}}
            ldr r3, =257
            subs r3, r7
            ldr r4, =16320
            muls r3, r4
            ldr r4, =1 << 21
            mov r12, r4
        1:
        .irp at, 0, 2
            ", super::thumb1::load_under!(), "
        .irp channel, 0, 1, 2
            ldrh r6, [r1, #4 * \\channel + \\at]
            ldrh r7, [r2, #4 * \\channel + \\at]
            subs r7, r6
            muls r7, r0
            lsls r6, #5
            adds r6, r7
            lsrs r6, #2
            ldr r7, [sp, #4 * \\channel]
            muls r6, r7
            ", super::thumb1::field_under!(), "
            muls r7, r3
            adds r6, r7
            add r6, r12
        .if \\channel == 0
            lsrs r5, r6, #22
        .else
            lsrs r6, #22
            lsls r5, #7 - \\channel
            orrs r5, r6
        .endif
        .endr
            ", super::thumb1::store_over!(), "
        .endr
            adds r1, #12
            adds r2, #12
            cmp r4, lr
            beq 2f
            b 1b
        2:  add sp, #12
            pop {{r4}}
            mov r8, r4
            pop {{r4-r7, pc}}
            .ltorg
        "),
        gains = const core::mem::offset_of!($crate::draw::grid::types::Laying<'static>, ink.gains))
    };
    // As that, with the lights of a field in `r12`. The stack holds the factors, the bytes of a light
    // and the fields of a byte. Opaque texels give no more than full light.
    (srgb_down_over, $is_big_endian:literal) => {
        super::types::in_assembly!("srgb_down_over", $is_big_endian, (*const u32, *const u32, *mut u8), concat!(super::thumb1::enter_over!(), "
            mov r12, r7
            ldr r5, ={byte}
            adds r5, r7
            ldr r6, ={narrowed}
            adds r6, r7
            ldr r7, =256
            adds r7, r6
            push {{r5-r7}}
            ldr r4, [r4, #{factors}]
            ldm r4, {{r4-r7}}
            push {{r4-r6}}
            ldr r3, =1 << 16
            subs r3, r7
            ldr r4, =255 << 6
            muls r3, r4
            lsrs r4, r3, #8
            adds r3, r4
            lsrs r3, #16
        1:  ", super::thumb1::load_under!(), "
        .irp channel, 0, 1, 2
            ldm r1!, {{r6}}
            ldm r2!, {{r7}}
            subs r7, r6
            muls r7, r0
            lsls r6, #7
            adds r6, r7
            lsrs r6, #14
            ldr r7, [sp, #4 * \\channel]
            muls r6, r7
            lsrs r6, #2
            ", super::thumb1::field_under!(), "
            lsls r7, #1
        .if \\channel == 1
            adds r7, #64
        .endif
            add r7, r12
            ldrh r7, [r7]
            muls r7, r3
            adds r6, r7
            lsrs r6, #18
            ldr r7, [sp, #12]
            ldrb r6, [r7, r6]
            ldr r7, [sp, #16 + 4 * (\\channel & 1)]
        .if \\channel == 0
            ldrb r5, [r7, r6]
        .else
            ldrb r6, [r7, r6]
            lsls r5, #7 - \\channel
            orrs r5, r6
        .endif
        .endr
            ", super::thumb1::store_over!(), "
            cmp r4, lr
            bne 1b
            add sp, #24
            pop {{r4}}
            mov r8, r4
            pop {{r4-r7, pc}}
            .ltorg
        "),
        factors = const core::mem::offset_of!($crate::draw::grid::types::Laying<'static>, factors),
        byte = const core::mem::offset_of!($crate::color::SrgbTables, byte),
        narrowed = const core::mem::offset_of!($crate::color::SrgbTables, narrowed))
    };
}
pub(super) use tuned;

/// Starts a loop that blends. It sets `r0` to the lower row's weight, `r4` to the laying, `r7` to any
/// tables, `r8` to the output and `lr` to its end.
macro_rules! enter_over {
    () => {
        "
        push {{r4-r7, lr}}
        mov r4, r8
        push {{r4}}
        mov r8, r3
        ldr r4, [r0, #8]
        lsls r4, #1
        adds r4, r3
        mov lr, r4
        ldr r7, [r0, #12]
        ldr r4, [r0, #16]
        ldr r0, [r0, #4]
        "
    };
}
pub(super) use enter_over;

/// Loads the target's pixel to `r4`.
macro_rules! load_under {
    () => {
        "
        mov r4, r8
        ldrh r4, [r4]
    .if {to_big}
        rev16 r4, r4
    .endif
        "
    };
}
pub(super) use load_under;

/// Takes that pixel's field for `channel` to `r7`.
macro_rules! field_under {
    () => {
        "
    .if \\channel == 0
        lsrs r7, r4, #11
    .else
        lsls r7, r4, #15 + 6 * \\channel
        lsrs r7, #25 + \\channel
    .endif
        "
    };
}
pub(super) use field_under;

/// Stores `r5` and steps on, with the output in `r4` too.
macro_rules! store_over {
    () => {
        "
    .if {to_big}
        rev16 r5, r5
    .endif
        mov r4, r8
        strh r5, [r4]
        adds r4, #2
        mov r8, r4
        "
    };
}
pub(super) use store_over;
