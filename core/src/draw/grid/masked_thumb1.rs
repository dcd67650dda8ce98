//! The blend of [`masked`](super::masked) that tinted text takes, for the Cortex-M0+ and M23. It has
//! the bits of the Rust function that it stands for.

/// `linear_white_over`. Each field joins those before it in `r2`, and is rounded by the carry.
macro_rules! linear_white_over {
    ($is_big_endian:literal) => {
        $crate::draw::pixel::types::hot_loop!(
            concat!("A8_over_", stringify!($is_big_endian)),
            #[unsafe(naked)]
            fn(_: &Laying<'_>, _: u32, _: *const u8, _: *mut u8) {
                core::arch::naked_asm!(r"
                        push {{r4-r7, lr}}
                        uxtb r1, r1
                        ldr r2, [r0, #{gains} + 12]
                        muls r2, r1, r2
                        ldr r4, =65535
                        subs r4, r4, r2
                        lsls r4, r4, #6
                        movs r2, #255
                        muls r1, r2, r1
                        lsrs r1, r1, #2
                        ldrh r5, [r3]
                    .if {big_endian}
                        rev16 r5, r5
                    .endif
                        movs r2, #0
                    .irp field, 0, 1, 2
                    .if \field == 0
                        lsrs r7, r5, #11
                    .else
                        lsls r2, r2, #7 - \field
                        lsls r7, r5, #15 + 6 * \field
                        lsrs r7, r7, #25 + \field
                    .endif
                        muls r7, r4, r7
                        ldr r6, [r0, #{gains} + 4 * \field]
                        muls r6, r1, r6
                        adds r6, r6, r7
                        lsrs r6, r6, #22
                        adcs r2, r6
                    .endr
                    .if {big_endian}
                        rev16 r2, r2
                    .endif
                        strh r2, [r3]
                        pop {{r4-r7, pc}}
                        .ltorg
                    ",
                    big_endian = const $is_big_endian as u8,
                    gains = const core::mem::offset_of!(Laying<'static>, ink.gains),
                )
            }
        )
    };
}
pub(super) use linear_white_over;
