//! Saying which loops to unroll, whether the build favours speed or size.

/// Keeps the loop that calls it from being unrolled, for an instruction or two a pass. On Cortex-M
/// the compiler otherwise makes four or more copies of most loops, for little gain.
#[inline(always)]
pub(crate) const fn keep_rolled() {
    if cfg!(target_os = "none") {
        core::hint::black_box(());
    }
}

/// An array with an entry for each index, written out. A build that favours size would leave
/// `array::map` as a loop through memory, bounds checks included.
macro_rules! each {
    ($index:ident in [$($value:literal),*] => $entry:expr) => {
        [$({
            let $index: usize = $value;
            $entry
        }),*]
    };
}
pub(crate) use each;

/// A loop that stays unrolled when optimising for size.
macro_rules! unrolled {
    ($index:ident in [$($value:literal),*], $body:block) => {
        $({
            let $index: usize = $value;
            $body
        })*
    };
}
pub(crate) use unrolled;

/// Keeps the compiler from giving each row a pointer of its own, which Cortex-M has no room for.
#[inline(always)]
#[allow(unsafe_code)]
pub(crate) fn kept<T>(pointer: *mut T) -> *mut T {
    #[cfg(target_arch = "arm")]
    {
        let mut pointer = pointer;
        // SAFETY: there is no instruction, so the pointer stays as it is.
        unsafe {
            core::arch::asm!("/* {0} */", inout(reg) pointer, options(pure, readonly, nostack, preserves_flags))
        };
        pointer
    }
    #[cfg(not(target_arch = "arm"))]
    pointer
}

/// The same reference, which the compiler then knows nothing of. In a loop, that stops it from
/// working out the addresses of fields beforehand and keeping each on the stack.
#[inline(always)]
pub(crate) const fn opaque<T>(reference: T) -> T {
    if cfg!(target_os = "none") {
        core::hint::black_box(reference)
    } else {
        reference
    }
}
