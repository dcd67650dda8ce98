//! The loop of [`masked`](super::masked) that takes four alphas at a time, in Thumb assembly.
//!
//! `r4` is the next alpha, `r5` the next colour or else what a mask stores, `r6` the output and `r7`
//! its end. `r8` and `r9` are the rule's first two fields. Where words must be aligned, a run of
//! opaque colours takes label 6 if they are, and label 2 if not.

/// Defines a loop for a mask or for colours, which it may swap the bytes of.
macro_rules! in_fours {
    ($name:literal, $is_mask:literal, $swaps:literal) => {
        $crate::draw::pixel::types::hot_loop!(
            $name,
            #[unsafe(naked)]
            fn(_: &Rule<'_>, _: *const u8, _: *const u8, _: *mut u8) {
                core::arch::naked_asm!("
                    .if {any_address}
                        push {{r3-r9, lr}}
                        ldrd r8, r9, [r0]
                    .else
                        push {{r3-r7, lr}}
                        mov r4, r8
                        mov r5, r9
                        push {{r4, r5}}
                        ldr r4, [r0]
                        mov r8, r4
                        ldr r4, [r0, #4]
                        mov r9, r4
                    .endif
                        movs r4, r1
                    .if {is_mask}
                        ldr r5, [r0, #12]
                    .else
                        movs r5, r2
                    .endif
                        movs r6, r3
                        ldr r7, [r0, #8]
                        adds r7, r7, r6
                    1:
                    .if {any_address}
                        ldr r0, [r4], #4
                    .else
                        ldm r4!, {{r0}}
                    .endif
                        adds r1, r0, #1
                        bne 3f
                    .if {any_address} && {is_mask}
                        str r5, [r6, #4]
                        str r5, [r6], #8
                    .elseif {any_address}
                        ldr r1, [r5, #4]
                        ldr r0, [r5], #8
                    .if {swaps}
                        rev16 r0, r0
                        rev16 r1, r1
                    .endif
                        str r1, [r6, #4]
                        str r0, [r6], #8
                    .elseif {is_mask}
                    .irp at, 0, 2, 4, 6
                        strh r5, [r6, #\\at]
                    .endr
                        adds r6, #8
                    .endif
                    .if {any_address} || {is_mask}
                        cmp r6, r7
                        bne 1b
                        b 9f
                    .else
                        movs r1, r5
                        orrs r1, r6
                        lsls r1, #30
                        beq 6f
                    2:
                    .irp at, 0, 2, 4, 6
                        ldrh r0, [r5, #\\at]
                    .if {swaps}
                        rev16 r0, r0
                    .endif
                        strh r0, [r6, #\\at]
                    .endr
                        adds r5, #8
                        adds r6, #8
                        cmp r6, r7
                        beq 9f
                        ldm r4!, {{r0}}
                        adds r1, r0, #1
                        beq 2b
                        b 3f
                    6:  ldm r5!, {{r0, r1}}
                    .if {swaps}
                        rev16 r0, r0
                        rev16 r1, r1
                    .endif
                        stm r6!, {{r0, r1}}
                        cmp r6, r7
                        beq 9f
                        ldm r4!, {{r0}}
                        adds r1, r0, #1
                        beq 6b
                    .endif

                    3:  cmp r0, #0
                        beq 8f
                        subs r4, #4
                    .irp pixel, 0, 1, 2, 3
                        ldrb r1, [r4, #\\pixel]
                    .if {any_address}
                        cbz r1, 5f
                    .else
                        cmp r1, #0
                        beq 5f
                    .endif
                        cmp r1, #255
                        beq 4f
                        mov r0, r8
                    .if !{is_mask}
                        adds r2, r5, #2 * \\pixel
                    .endif
                        adds r3, r6, #2 * \\pixel
                        blx r9
                        b 5f
                    4:
                    .if {is_mask}
                        strh r5, [r6, #2 * \\pixel]
                    .else
                        ldrh r0, [r5, #2 * \\pixel]
                    .if {swaps}
                        rev16 r0, r0
                    .endif
                        strh r0, [r6, #2 * \\pixel]
                    .endif
                    5:
                    .endr
                        adds r4, #4
                    8:
                    .if !{is_mask}
                        adds r5, #8
                    .endif
                        adds r6, #8
                        cmp r6, r7
                        bne 1b
                    9:
                    .if {any_address}
                        pop {{r3-r9, pc}}
                    .else
                        pop {{r4, r5}}
                        mov r8, r4
                        mov r9, r5
                        pop {{r3-r7, pc}}
                    .endif
                    ",
                    is_mask = const $is_mask as u8,
                    swaps = const $swaps as u8,
                    any_address = const cfg!(arm_dsp) as u8,
                )
            }
        )
    };
}
pub(super) use in_fours;
