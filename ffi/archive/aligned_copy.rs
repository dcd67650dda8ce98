//! The copies that the compiler calls on Arm. newlib's make unaligned accesses, even between aligned
//! buffers, so a `strict-align` archive has these. Sealing makes them private.
#![allow(unsafe_code)]

use core::mem::MaybeUninit;

/// # Safety
/// Both pointers are aligned for `T`, and address `count` items that do not overlap.
#[inline(always)]
unsafe fn copy<T>(to: *mut u8, from: *const u8, count: usize) {
    let (to, from) = (to.cast::<MaybeUninit<T>>(), from.cast::<MaybeUninit<T>>());
    for at in 0..count {
        // SAFETY: the item is one of the caller's. A plain write would turn the loop into a call
        // of these functions.
        unsafe { to.add(at).write_volatile(from.add(at).read()) };
    }
}

#[unsafe(no_mangle)]
unsafe extern "aapcs" fn __aeabi_memcpy(to: *mut u8, from: *const u8, count: usize) {
    let are_aligned = (to.addr() | from.addr()).is_multiple_of(4);
    let in_words = if are_aligned { count & !3 } else { 0 };
    // SAFETY: the caller gives `count` bytes at each pointer, and words move only if both are aligned.
    unsafe {
        copy::<u32>(to, from, in_words / 4);
        copy::<u8>(to.add(in_words), from.add(in_words), count - in_words);
    }
}

#[unsafe(no_mangle)]
unsafe extern "aapcs" fn __aeabi_memcpy4(to: *mut u8, from: *const u8, count: usize) {
    // SAFETY: the contract is the same, with aligned pointers.
    unsafe { __aeabi_memcpy(to, from, count) }
}

#[unsafe(no_mangle)]
unsafe extern "aapcs" fn __aeabi_memcpy8(to: *mut u8, from: *const u8, count: usize) {
    // SAFETY: the contract is the same, with aligned pointers.
    unsafe { __aeabi_memcpy(to, from, count) }
}
