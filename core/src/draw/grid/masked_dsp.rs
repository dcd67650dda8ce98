//! The commonest blends of [`masked`](super::masked), for the DSP extension. Each has the bits of
//! the Rust function that it stands for.

/// Defines a blend from the assembly that leaves red, green and blue in `r4` to `r6`, with so many
/// bits of fraction. That finds the target's value in `r12`.
macro_rules! over {
    ($name:literal, $is_big_endian:literal, $fraction_bits:literal, $text:expr $(, $($operands:tt)*)?) => {
        $crate::draw::pixel::types::hot_loop!(
            concat!($name, "_", stringify!($is_big_endian)),
            #[unsafe(naked)]
            fn(_: &Laying<'_>, _: u32, _: *const u8, _: *mut u8) {
                core::arch::naked_asm!(concat!($crate::dsp::allow_dsp!(), "
                        push {{r4-r7, lr}}
                        ldrh r12, [r3]
                    .if {big_endian}
                        rev16 r12, r12
                    .endif
                    ", $text, "
                        lsrs r4, #{fraction_bits}
                        lsrs r5, #{fraction_bits}
                        lsrs r6, #{fraction_bits}
                        orr r6, r6, r4, lsl #11
                        orr r6, r6, r5, lsl #5
                    .if {big_endian}
                        rev16 r6, r6
                    .endif
                        strh r6, [r3]
                        pop {{r4-r7, pc}}
                    "),
                    big_endian = const $is_big_endian as u8,
                    fraction_bits = const $fraction_bits,
                    $($($operands)*)?
                )
            }
        )
    };
}
pub(super) use over;

/// `coarse_over` for a plain draw, whose gains are then shifts. The texel is not opaque.
macro_rules! plain_coarse_over {
    ($is_big_endian:literal) => {
        super::masked_dsp::over!(
            "RGB565A8_over",
            $is_big_endian,
            8,
            "
            ldrh r2, [r2]
            add r0, r1, r1, lsl #8
            lsrs r0, #2
            lsls r0, #10
            rsb r1, r1, #255
            add r1, r1, r1, lsl #8
            lsls r1, #8
            movs r7, #128
            lsrs r4, r2, #11
            ubfx r5, r2, #5, #6
            and r6, r2, #31
            smlawb r4, r0, r4, r7
            smlawb r5, r0, r5, r7
            smlawb r6, r0, r6, r7
            ubfx r2, r12, #11, #5
            smlawb r4, r1, r2, r4
            ubfx r2, r12, #5, #6
            smlawb r5, r1, r2, r5
            and r2, r12, #31
            smlawb r6, r1, r2, r6
        "
        )
    };
}
pub(super) use plain_coarse_over;

/// `linear_white_over`.
macro_rules! linear_white_over {
    ($is_big_endian:literal) => {
        super::masked_dsp::over!("A8_over", $is_big_endian, 22, "
            ldrd r4, r5, [r0, #{gains}]
            ldrd r6, r7, [r0, #{gains} + 8]
            movw r0, #65535
            mls r7, r7, r1, r0
            lsls r7, #6
            rsb r1, r1, r1, lsl #8
            lsrs r1, #2
            mov r0, #1 << 21
            mla r4, r4, r1, r0
            mla r5, r5, r1, r0
            mla r6, r6, r1, r0
            ubfx r2, r12, #11, #5
            mla r4, r2, r7, r4
            ubfx r2, r12, #5, #6
            mla r5, r2, r7, r5
            and r2, r12, #31
            mla r6, r2, r7, r6
        ", gains = const core::mem::offset_of!(Laying<'static>, ink.gains))
    };
}
pub(super) use linear_white_over;
