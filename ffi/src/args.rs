//! Checks the pointers, buffers and integers that arrive from C.

use core::ffi::c_void;
use core::hint::select_unpredictable;
use core::mem::MaybeUninit;
use core::ptr::{self, NonNull};
use core::slice;

use texlet::{Error, Texture};

use crate::status::{Outcome, Refusal};

/// What a pointer that may not be null points to.
#[inline(always)]
pub(crate) fn required<T>(pointer: Option<T>) -> Outcome<T> {
    pointer.ok_or(Refusal::NULL_POINTER)
}

/// What a result holds, where it lies. `?` on a large value would copy it, piece by piece.
#[inline(always)]
pub(crate) fn borrow<T, E: Copy + Into<Refusal>>(result: &Result<T, E>) -> Outcome<&T> {
    result.as_ref().map_err(|&error| error.into())
}

/// Writes an output.
#[inline(always)]
pub(crate) fn put<T>(out: Option<&mut MaybeUninit<T>>, value: T) -> Outcome {
    required(out)?.write(value);
    Ok(())
}

/// An array parameter.
#[inline(always)]
pub(crate) unsafe fn array_ref<'a, T, const N: usize>(first: *const T) -> Outcome<&'a [T; N]> {
    // SAFETY: the crate's contract.
    required(unsafe { first.cast::<[T; N]>().as_ref() })
}

/// A copy of an array parameter.
#[inline(always)]
pub(crate) unsafe fn array<T: Copy, const N: usize>(first: *const T) -> Outcome<[T; N]> {
    // SAFETY: the crate's contract.
    unsafe { array_ref(first) }.copied()
}

/// Fills an array parameter.
#[inline(always)]
pub(crate) unsafe fn put_array<T, const N: usize>(first: *mut T, values: [T; N]) -> Outcome {
    // SAFETY: the crate's contract.
    put(unsafe { first.cast::<MaybeUninit<_>>().as_mut() }, values)
}

/// The choice that an integer from C stands for.
#[inline(always)]
pub(crate) fn choose<T: Copy, const N: usize>(value: u32, choices: [T; N]) -> Outcome<T> {
    // Spelled out, so that the compiler sees an integer that needs no table.
    const { assert!(N <= 6) };
    let choice = match value {
        0 => choices.first(),
        1 => choices.get(1),
        2 => choices.get(2),
        3 => choices.get(3),
        4 => choices.get(4),
        5 => choices.get(5),
        _ => None,
    };
    choice.copied().ok_or(Refusal::UNKNOWN_MODE)
}

/// A flag from C.
#[inline(always)]
pub(crate) fn flag(value: u32) -> Outcome<bool> {
    choose(value, [false, true])
}

/// Addresses in memory, which unlike slices may overlap whatever they like.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    start: usize,
    end: usize,
}

impl Extent {
    #[inline(always)]
    pub fn of<T>(elements: *const [T]) -> Self {
        let start = elements.addr();
        let end = start.wrapping_add(elements.len() * size_of::<T>());
        Self { start, end }
    }

    #[inline(always)]
    fn overlaps(self, other: Self) -> bool {
        // The first or second comparison shows that most pairs do not overlap.
        other.start < self.end
            && self.start < other.end
            && other.start < other.end
            && self.start < self.end
    }

    /// Refuses memory that is to be both read and written.
    #[inline(never)]
    pub fn apart_from(self, other: Self) -> Outcome {
        if self.overlaps(other) {
            return Err(Refusal::OVERLAP);
        }
        Ok(())
    }

    #[inline(never)]
    pub fn apart_from_texture(self, texture: &Texture<'_>) -> Outcome {
        let [base, extra, mips] = texture.buffers();
        if self.overlaps(Self::of(base))
            || self.overlaps(Self::of(extra))
            || self.overlaps(Self::of(mips))
        {
            return Err(Refusal::OVERLAP);
        }
        Ok(())
    }
}

/// A buffer as a raw slice. It may be null only if it is empty.
#[inline(always)]
fn buffer<T>(first: *const T, count: usize) -> Outcome<*mut [T]> {
    if count > isize::MAX as usize / size_of::<T>() {
        return Err(Error::TooLarge.into());
    }
    let first = required(NonNull::new(select_unpredictable(
        count == 0,
        ptr::dangling_mut(),
        first.cast_mut(),
    )))?;
    Ok(ptr::slice_from_raw_parts_mut(first.as_ptr(), count))
}

/// A buffer to read.
#[inline(always)]
pub(crate) unsafe fn elements<'a, T>(first: *const T, count: usize) -> Outcome<&'a [T]> {
    let buffer = buffer(first, count)?;
    // SAFETY: the crate's contract, and `buffer` has ruled out null and absurd sizes.
    Ok(unsafe { slice::from_raw_parts(buffer.cast(), count) })
}

/// A buffer to write, once `check` has found that it overlaps nothing that the call reads.
#[inline(always)]
pub(crate) unsafe fn elements_mut<'a, T>(
    first: *mut T,
    count: usize,
    check: impl FnOnce(Extent) -> Outcome,
) -> Outcome<&'a mut [T]> {
    let buffer = buffer(first, count)?;
    check(Extent::of(buffer))?;
    // SAFETY: as for `elements`, and nothing else in this call refers to it.
    Ok(unsafe { &mut *buffer })
}

/// Bytes to read.
#[inline(always)]
pub(crate) unsafe fn bytes<'a>(first: *const c_void, size: usize) -> Outcome<&'a [u8]> {
    // SAFETY: the crate's contract.
    unsafe { elements(first.cast(), size) }
}

/// Bytes to write while `source` is read.
#[inline(always)]
pub(crate) unsafe fn bytes_from<'a>(
    source: &Texture<'_>,
    first: *mut c_void,
    size: usize,
) -> Outcome<&'a mut [u8]> {
    // SAFETY: the crate's contract.
    unsafe { elements_mut(first.cast(), size, |out| out.apart_from_texture(source)) }
}
