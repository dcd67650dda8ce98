//! Stack for vectors, which would take as long to clear as to fill.
#![allow(unsafe_code)]

use core::mem::MaybeUninit;

pub(crate) type Room<T> = [MaybeUninit<T>];

#[inline(always)]
pub(crate) const fn room<T, const N: usize>() -> [MaybeUninit<T>; N] {
    [const { MaybeUninit::uninit() }; N]
}

/// Fills room from its start. Unlike a `heapless::Vec`, it keeps its length in a register.
pub(crate) struct Filling<'a, T> {
    room: &'a mut Room<T>,
    length: usize,
}

impl<T: Copy> Default for Filling<'_, T> {
    #[inline(always)]
    fn default() -> Self {
        Self::new(&mut [])
    }
}

impl<'a, T: Copy> Filling<'a, T> {
    #[inline(always)]
    pub fn new(room: &'a mut Room<T>) -> Self {
        Self { room, length: 0 }
    }

    /// Drops the value if there is no room for it.
    #[inline(always)]
    pub fn push(&mut self, value: T) {
        if let Some(slot) = self.room.get_mut(self.length) {
            slot.write(value);
            self.length += 1;
        }
    }

    #[inline(always)]
    pub fn so_far(&mut self) -> &mut [T] {
        Filling {
            room: &mut *self.room,
            length: self.length,
        }
        .filled()
    }

    #[inline(always)]
    pub fn filled(self) -> &'a mut [T] {
        // SAFETY: each of the first `length` slots has been written.
        unsafe { core::slice::from_raw_parts_mut(self.room.as_mut_ptr().cast(), self.length) }
    }
}
