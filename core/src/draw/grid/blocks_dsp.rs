//! The loop of [`blocks`](super::blocks) for whole blocks that are not turned, for the DSP extension.
//!
//! `r4` is the next block and `r5` their end. `r6` is the output and `r7` its stride. The block's
//! colours are at the top of the stack, and then whether to swap their bytes.

/// Defines the loop, given the function for the colours of a block whose endpoints do not fall.
macro_rules! upright_blocks {
    ($colors:path) => {
        $crate::draw::pixel::types::hot_loop!(
            "BC1_blit_upright",
            #[unsafe(naked)]
            fn(_: &Scatter, _: *const u8, _: *const u8, _: *mut u8) {
                core::arch::naked_asm!(concat!($crate::dsp::allow_dsp!(), "
                        push {{r1-r11, lr}}
                        mov r4, r1
                        mov r5, r2
                        mov r6, r3
                        ldr r7, [r0, #4]
                        ldrb r0, [r0, #8]
                        str r0, [sp, #8]
                        mov r8, #0x001f001f
                        mov r9, #171
                        movw r10, #683
                        mov r11, #253
                    1:  ldr r0, [r4], #8
                        cmp r0, r0, lsl #16
                        bhs 4f
                        and r1, r0, r8
                        add r2, r1, r1, ror #16
                        add r1, r2
                        add r1, #0x00010001
                        mul r1, r1, r9
                        and r1, r8, r1, lsr #9
                        and r2, r8, r0, lsr #11
                        add r3, r2, r2, ror #16
                        add r2, r3
                        add r2, #0x00010001
                        mul r2, r2, r9
                        and r2, r8, r2, lsr #9
                        orr r1, r1, r2, lsl #11
                        lsrs r2, r0, #5
                        and r2, #0x003f003f
                        add r2, r2, r2, lsl #6
                        lsrs r2, #4
                        uxtb16 r2, r2
                        add r3, r2, r2, ror #16
                        add r2, r3
                        smlabb r3, r2, r10, r10
                        smlatb r2, r2, r10, r10
                        lsls r2, #5
                        pkhtb r2, r2, r3, asr #11
                        mul r2, r2, r11
                        add r2, #0x02000200
                        and r2, #0xfc00fc00
                        orr r1, r1, r2, lsr #5
                    2:  ldr r2, [sp, #8]
                        cbz r2, 3f
                        rev16 r0, r0
                        rev16 r1, r1
                    3:  strd r0, r1, [sp]
                        ldr r0, [r4, #-4]
                        mov r1, r6
                    .irp y, 0, 1, 2, 3
                    .irp x, 0, 1, 2, 3
                        ubfx r2, r0, #8 * \\y + 2 * \\x, #2
                        ldrh r2, [sp, r2, lsl #1]
                        strh r2, [r1, #2 * \\x]
                    .endr
                    .if \\y < 3
                        add r1, r7
                    .endif
                    .endr
                        adds r6, #8
                        cmp r4, r5
                        bne 1b
                        pop {{r1-r11, pc}}
                    4:  bl {colors}
                        mov r1, r0
                        ldr r0, [r4, #-8]
                        b 2b
                    "),
                    colors = sym $colors,
                )
            }
        )
    };
}
pub(super) use upright_blocks;
