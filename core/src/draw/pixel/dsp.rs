//! The passes that run over whole rows, for Cortex-M cores with the DSP extension. Each gives the
//! bits of its twin in `passes`.
#![allow(unsafe_code)]

use core::arch::asm;

use super::types::Pixel;
use crate::rolled::each;

/// Runs `$body` with each of `$sums` in `r2` to `r5`, and stores what it leaves there. `r1` is the
/// pointer `$reads`, and `r8` and `r9` are the `$weights`; `r10` to `r12` and `lr` are free.
macro_rules! each_sum {
    ($sums:expr, $reads:expr, $weights:expr, $($body:literal),*) => {{
        let count = $sums.len().min($reads.len());
        if count > 0 {
            // SAFETY: both slices have so many pixels, and nothing else is touched.
            unsafe {
                asm!(
                    "push {{r6}}",
                    "add r6, r0, r2, lsl #4",
                    "2: ldm r0, {{r2-r5}}",
                    "ldm r1!, {{r10-r12, lr}}",
                    $($body,)*
                    "stm r0!, {{r2-r5}}",
                    "cmp r0, r6",
                    "bne 2b",
                    "pop {{r6}}",
                    inout("r0") $sums.as_mut_ptr() => _,
                    inout("r1") $reads.as_ptr() => _,
                    inout("r2") count => _,
                    in("r8") $weights[0],
                    in("r9") $weights[1],
                    out("r3") _, out("r4") _, out("r5") _,
                    out("r10") _, out("r11") _, out("r12") _, out("lr") _,
                );
            }
        }
    }};
}

#[cfg_attr(
    target_os = "none",
    unsafe(link_section = ".text.texlet_draw_kernels.mix")
)]
#[inline(never)]
pub(crate) fn mix(sums: &mut [Pixel], reads: &[Pixel], weights: [u32; 2]) {
    each_sum!(
        sums,
        reads,
        weights,
        r".irp channel, r2, r3, r4, r5, r10, r11, r12, lr",
        r"lsr \channel, \channel, #14",
        ".endr",
        r".irp sum, r2, r3, r4, r5",
        r"mul \sum, \sum, r8",
        ".endr",
        "mla r2, r10, r9, r2",
        "mla r3, r11, r9, r3",
        "mla r4, r12, r9, r4",
        "mla r5, lr, r9, r5"
    );
}

#[cfg_attr(
    target_os = "none",
    unsafe(link_section = ".text.texlet_draw_kernels.add")
)]
#[inline(never)]
pub(crate) fn add(sums: &mut [Pixel], reads: &[Pixel], weight: u32) {
    each_sum!(
        sums,
        reads,
        [weight; 2],
        r".irp channel, r10, r11, r12, lr",
        r"lsr \channel, \channel, #14",
        ".endr",
        "mla r2, r10, r9, r2",
        "mla r3, r11, r9, r3",
        "mla r4, r12, r9, r4",
        "mla r5, lr, r9, r5"
    );
}

/// Makes each channel of premultiplied pixels so much of itself and so much of alpha, out of 2^14.
#[inline(always)]
pub(crate) fn recolor(pixels: &mut [Pixel], kept: &[u16; 4], added: &[u16; 3]) {
    let factors = each!(channel in [0, 1, 2] => u32::from(kept[channel]));
    let range = pixels.as_mut_ptr_range();
    if range.is_empty() {
        return;
    }
    // SAFETY: only the pixels are touched, and the registers that cannot be named are saved.
    unsafe {
        asm!(
            "push {{r6, r7}}",
            "mov r6, r2",
            "mov r7, r3",
            "2: ldm r0, {{r2-r5}}",
            "lsrs r5, r5, #14",
            "lsrs r2, r2, #14",
            "lsrs r3, r3, #14",
            "lsrs r4, r4, #14",
            "mul r2, r2, r8",
            "mla r2, r5, r11, r2",
            "mul r3, r3, r9",
            "mla r3, r5, r12, r3",
            "mul r4, r4, r10",
            "mla r4, r5, r6, r4",
            "mul r5, r5, r7",
            "stm r0!, {{r2-r5}}",
            "cmp r0, r1",
            "bne 2b",
            "pop {{r6, r7}}",
            inout("r0") range.start => _,
            in("r1") range.end,
            inout("r2") u32::from(added[2]) => _,
            inout("r3") u32::from(kept[3]) => _,
            in("r8") factors[0], in("r9") factors[1], in("r10") factors[2],
            in("r11") u32::from(added[0]), in("r12") u32::from(added[1]),
            out("r4") _, out("r5") _,
        );
    }
}
