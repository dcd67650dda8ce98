//! Nearest texels with alpha, laid over RGB565. Most are clear or opaque, and need no arithmetic.

use crate::draw::pixel::compose::{FIELD_GAINS, linear_over_565, srgb_over_565};
use crate::draw::pixel::filter::{Texel, nearest};
use crate::draw::pixel::types::{Ink, Run, SampleLoop, Texels, Weighting};
use crate::draw::sample::layout::{Layout, in_order, load_halfword, store_halfword};
use crate::draw::sample::portable::{each_place, in_rust};
use crate::format::id::FormatId;
use crate::format::texel::{Bgra8, Rgb565A8, Rgba8};

macro_rules! of_any {
    ($name:expr, $layout:ident, $to_big:literal) => {
        in_rust!($name, over::<$layout, $to_big>)
    };
}

#[cfg(not(arm_dsp))]
use of_any as of_words;

/// As [`over`], for four bytes with alpha last. It narrows red and blue in one multiply.
#[cfg(arm_dsp)]
#[rustfmt::skip]
macro_rules! of_words {
    ($name:expr, $layout:ident, $to_big:literal) => {
        crate::draw::sample::dsp::frame::sample_loop!($name, [crate::dsp::allow_dsp!(), "
                push {{r4-r11, lr}}
                push {{r0-r2}}
                ldrd r6, r7, [r0]
                mov r8, #249
                mov r9, #2 * 253
                mov r10, #0x04000400
                mov lr, r1
                mov r2, r3
            1:  ldm lr!, {{r0, r1, r4, r5, r11}}
                str lr, [sp, #4]
                add r3, r2, r11, lsl #1
            2:  smlatb r11, r1, r7, r6
                lsr r12, r0, #16
                ldr r11, [r11, r12, lsl #2]
                cmp r11, #0xff000000
                blo 5f
                uxtb16 r12, r11
                mla r12, r12, r8, r10
                ubfx r11, r11, #8, #8
                mla r11, r11, r9, r10
                lsr r11, r11, #11
                .if {red_first}
                lsr lr, r12, #27
                and r12, r12, #0xf800
                orr lr, r12
                .else
                ubfx lr, r12, #11, #5
                lsr r12, r12, #27
                orr lr, lr, r12, lsl #11
                .endif
                bfi lr, r11, #5, #6
                .if {to_big}
                rev16 lr, lr
                .endif
                strh lr, [r2], #2
            3:  add r0, r4
                add r1, r5
                cmp r2, r3
                bne 2b
                ldrd lr, r3, [sp, #4]
                cmp lr, r3
                bne 1b
                add sp, #12
                pop {{r4-r11, pc}}
            5:  adds r2, #2
                lsrs r11, r11, #24
                beq 3b
                push {{r0-r3}}
                subs r3, r2, #2
                asrs r2, r1, #16
                mov r1, r12
                ldr r0, [sp, #16]
                bl {blend}
                pop {{r0-r3}}
                b 3b
            "],
            red_first = const matches!(stringify!($layout).as_bytes(), [b'R', ..]) as u8,
            to_big = const $to_big as u8,
            blend = sym blend_at::<$layout, $to_big>,
        )
    };
}

/// A format's loops, for a target with its low byte first and with its high byte first. A host's
/// vectors do better.
pub(crate) const fn of(source: FormatId) -> Option<[SampleLoop; 2]> {
    macro_rules! both_orders {
        ($kind:ident, $layout:ident) => {
            Some([
                $kind!(
                    concat!("fused_", stringify!($layout), "_nearest_RGB565"),
                    $layout,
                    false
                ),
                $kind!(
                    concat!("fused_", stringify!($layout), "_nearest_RGB565_BE"),
                    $layout,
                    true
                ),
            ])
        };
    }
    match source {
        _ if cfg!(host_simd) => None,
        FormatId::Rgba8 => both_orders!(of_words, Rgba8),
        FormatId::Bgra8 => both_orders!(of_words, Bgra8),
        FormatId::Rgb565A8 => both_orders!(of_any, Rgb565A8),
        _ => None,
    }
}

/// It has the contract of a [`SampleLoop`]. Alpha weighs the texels' colour.
#[inline(always)]
unsafe fn over<L: Layout, const TO_BIG: bool>(
    texels: &Texels,
    runs: *const Run,
    end: *const Run,
    out: *mut u8,
) {
    let own = &{ *texels };
    // SAFETY: the contract is the caller's.
    unsafe {
        each_place::<u16>(
            runs,
            end,
            out,
            #[inline(always)]
            |[u, v], out| {
                let texel = L::texel(own, u >> 16, v >> 16, 0);
                match texel.alpha() {
                    255 => store_halfword(out.cast(), in_order(texel.narrowed(), TO_BIG)),
                    0 => {}
                    _ => blend(texels, texel, out.cast(), TO_BIG),
                }
            },
        );
    }
}

/// The caller promises a pixel of the target.
#[cold]
#[inline(never)]
unsafe fn blend(texels: &Texels, texel: impl Texel, out: *mut u8, is_big_endian: bool) {
    let pixel = &nearest(texels.srgb, texel, Weighting::ByAlpha);
    let ink = &Ink {
        gains: FIELD_GAINS,
        srgb: None,
        thresholds: 0,
        is_big_endian,
    };
    // SAFETY: the caller's promise.
    unsafe {
        let under = in_order(load_halfword(out), is_big_endian);
        let value = match texels.srgb {
            Some(srgb) => srgb_over_565(srgb, pixel, || under),
            None => linear_over_565(ink, pixel, || under),
        };
        store_halfword(out, in_order(value, is_big_endian));
    }
}

/// As [`blend`], for a texel that is there.
#[cfg(arm_dsp)]
unsafe extern "C" fn blend_at<L: Layout, const TO_BIG: bool>(
    texels: &Texels,
    x: i32,
    y: i32,
    out: *mut u8,
) {
    // SAFETY: the caller's promises.
    unsafe { blend(texels, L::texel(texels, x, y, 0), out, TO_BIG) }
}
