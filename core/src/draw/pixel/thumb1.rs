//! Passes for the Cortex-M0+ and M23. Each gives the bits of its namesake in `passes`.
#![allow(unsafe_code)]

use core::arch::naked_asm;

use super::types::Pixel;

pub(crate) fn scale(pixels: &mut [Pixel], factors: &[u32; 4]) {
    let pixels = pixels.as_mut_ptr_range();
    // SAFETY: the pointers are a slice's ends.
    unsafe { scale_each(pixels.start, pixels.end, factors) }
}

#[inline(always)]
pub(crate) fn mix(sums: &mut [Pixel], reads: &[Pixel], weights: [u32; 2]) {
    let (first, count) = (sums.as_mut_ptr(), sums.len().min(reads.len()));
    // SAFETY: both slices have so many pixels.
    unsafe { mix_each(first, first.add(count), reads.as_ptr(), &weights) }
}

#[inline(always)]
pub(crate) fn add(sums: &mut [Pixel], reads: &[Pixel], weight: u32) {
    let (first, count) = (sums.as_mut_ptr(), sums.len().min(reads.len()));
    // SAFETY: both slices have so many pixels.
    unsafe { add_each(first, first.add(count), reads.as_ptr(), weight) }
}

/// The caller promises that the pixels up to `end`, which may be none, are there.
#[unsafe(naked)]
unsafe extern "C" fn scale_each(pixels: *mut Pixel, end: *mut Pixel, factors: &[u32; 4]) {
    naked_asm!(
        r"
        push {{r4-r7, lr}}
        b 4f
    2:  ldm r0!, {{r4-r7}}
        movs r3, r7
        bne 3f
        adds r3, r4, r5
        orrs r3, r6
        beq 4f
    3:
        .irp channel, 4, 5, 6, 7
        ldr r3, [r2, #4 * (\channel - 4)]
        lsrs r\channel, r\channel, #14
        muls r\channel, r3, r\channel
        lsrs r\channel, r\channel, #2
        .endr
        subs r0, #16
        stm r0!, {{r4-r7}}
    4:  cmp r0, r1
        bne 2b
        pop {{r4-r7, pc}}
        "
    )
}

/// The caller promises the same of the sums, and as many reads.
#[unsafe(naked)]
unsafe extern "C" fn mix_each(
    sums: *mut Pixel,
    end: *mut Pixel,
    reads: *const Pixel,
    weights: &[u32; 2],
) {
    naked_asm!(
        r"
        push {{r4-r7, lr}}
        mov r12, r1
        ldm r3, {{r1, r3}}
        b 3f
    2:
        .rept 2
        ldr r4, [r0]
        ldr r5, [r0, #4]
        ldm r2!, {{r6, r7}}
        .irp channel, r4, r5, r6, r7
        lsrs \channel, \channel, #14
        .endr
        muls r4, r1, r4
        muls r5, r1, r5
        muls r6, r3, r6
        muls r7, r3, r7
        adds r4, r4, r6
        adds r5, r5, r7
        stm r0!, {{r4, r5}}
        .endr
    3:  cmp r0, r12
        bne 2b
        pop {{r4-r7, pc}}
        "
    )
}

/// The caller promises the same as for [`mix_each`].
#[unsafe(naked)]
unsafe extern "C" fn add_each(sums: *mut Pixel, end: *mut Pixel, reads: *const Pixel, weight: u32) {
    naked_asm!(
        r"
        push {{r4-r7, lr}}
        mov r12, r1
        b 3f
    2:  ldm r2!, {{r4-r7}}
        .irp channel, 4, 5, 6, 7
        lsrs r\channel, r\channel, #14
        muls r\channel, r3, r\channel
        ldr r1, [r0, #4 * (\channel - 4)]
        adds r\channel, r\channel, r1
        .endr
        stm r0!, {{r4-r7}}
    3:  cmp r0, r12
        bne 2b
        pop {{r4-r7, pc}}
        "
    )
}
