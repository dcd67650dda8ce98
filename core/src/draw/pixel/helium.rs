//! The passes that sum a pixel's reads, for Cortex-M cores with Helium. A pixel is one vector.
//! Each gives the bits of its namesake in `passes`.
#![allow(unsafe_code)]

use core::arch::naked_asm;

use super::types::Pixel;

pub(crate) fn mix(sums: &mut [Pixel], reads: &[Pixel], weights: [u32; 2]) {
    #[unsafe(naked)]
    unsafe extern "C" fn mix(_: *mut Pixel, _: *const Pixel, _: usize, _: &[u32; 2]) {
        naked_asm!(
            "
            .cpu cortex-m55
            push {{r7, lr}}
            ldrd r3, r12, [r3]
            wls lr, r2, 3f
        2:  vldrw.u32 q0, [r0]
            vshr.u32 q0, q0, #14
            vmul.i32 q0, q0, r3
            vldrw.u32 q1, [r1], #16
            vshr.u32 q1, q1, #14
            vmla.u32 q0, q1, r12
            vstrw.32 q0, [r0], #16
            le lr, 2b
        3:  pop {{r7, pc}}
            "
        )
    }
    let count = sums.len().min(reads.len());
    // SAFETY: both slices have so many pixels, whose words are aligned.
    unsafe { mix(sums.as_mut_ptr(), reads.as_ptr(), count, &weights) }
}

pub(crate) fn add(sums: &mut [Pixel], reads: &[Pixel], weight: u32) {
    #[unsafe(naked)]
    unsafe extern "C" fn add(_: *mut Pixel, _: *const Pixel, _: usize, _: u32) {
        naked_asm!(
            "
            .cpu cortex-m55
            push {{r7, lr}}
            wls lr, r2, 3f
        2:  vldrw.u32 q1, [r1], #16
            vshr.u32 q1, q1, #14
            vldrw.u32 q0, [r0]
            vmla.u32 q0, q1, r3
            vstrw.32 q0, [r0], #16
            le lr, 2b
        3:  pop {{r7, pc}}
            "
        )
    }
    let count = sums.len().min(reads.len());
    // SAFETY: both slices have so many pixels, whose words are aligned.
    unsafe { add(sums.as_mut_ptr(), reads.as_ptr(), count, weight) }
}
