//! The RGB565 gathers for Cortex-M cores with the DSP extension. They give the bits of their twins.

use core::arch::naked_asm;

use crate::dsp::allow_dsp;
use crate::format::{Quad, Storage};

/// All four texels of each quad from RGB565, with an alpha plane if `ALPHAS`. The caller makes the
/// promise of [`Gather`](crate::format::Gather).
#[inline(always)]
pub(super) unsafe fn gather_565<const BIG_ENDIAN: bool, const ALPHAS: bool>(
    storage: &Storage<'_>,
    quads: &mut [Quad],
) {
    let planes = [
        storage.pixels.as_ptr().expose_provenance(),
        storage.stride,
        storage.extra.as_ptr().expose_provenance(),
        storage.extra_stride,
    ];
    if !quads.is_empty() {
        // SAFETY: the caller's promise, and there is a quad.
        unsafe { run_565::<BIG_ENDIAN, ALPHAS>(quads.as_mut_ptr(), quads.len(), &planes) };
    }
}

#[unsafe(naked)]
unsafe extern "C" fn run_565<const BIG_ENDIAN: bool, const ALPHAS: bool>(
    quads: *mut Quad,
    count: usize,
    planes: &[usize; 4],
) {
    naked_asm!(
        allow_dsp!(),
        r"
        push {{r4-r11, lr}}
        ldm r2, {{r8-r11}}
        mov r12, #0xf800f800
        mov lr, #0xfc00fc00
        .if !{alphas}
        mov r10, #0xff00ff00
        .endif
    2:  ldm r0, {{r2-r5}}
        .irp row, r4, r5
        .if {alphas}
        mla r6, \row, r11, r10
        ldrb r7, [r6, r2]
        ldrb r6, [r6, r3]
        orr r7, r7, r6, lsl #16
        .endif
        mla r6, \row, r9, r8
        ldrh r4, [r6, r2, lsl #1]
        ldrh r6, [r6, r3, lsl #1]
        orr r4, r4, r6, lsl #16         @ both texels widen at once, in the top of each half
        .if {big_endian}
        rev16 r4, r4
        .endif
        and r6, r12, r4, lsl #11
        orr r6, r6, r6, lsr #5
        .if {alphas}
        uxtb16 r6, r6, ror #8
        orr r7, r6, r7, lsl #8          @ blue and alpha
        .else
        uxtab16 r7, r10, r6, ror #8
        .endif
        and r6, lr, r4, lsl #5
        orr r6, r6, r6, lsr #6
        and r6, r6, #0xff00ff00
        and r4, r12
        orr r4, r4, r4, lsr #5
        uxtab16 r6, r6, r4, ror #8      @ red and green
        pkhbt r4, r6, r7, lsl #16
        pkhtb r7, r7, r6, asr #16
        stm r0!, {{r4, r7}}
        .endr
        subs r1, #1
        bne 2b
        pop {{r4-r11, pc}}
        ",
        big_endian = const BIG_ENDIAN as u8,
        alphas = const ALPHAS as u8,
    )
}
