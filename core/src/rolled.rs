//! Keeping loops small.

/// Keeps the loop that calls it from being unrolled, for an instruction or two a pass. On Cortex-M
/// the compiler otherwise makes four or more copies of most loops, for little gain.
#[inline(always)]
pub(crate) const fn keep_rolled() {
    if cfg!(target_os = "none") {
        core::hint::black_box(());
    }
}

/// Hides a slice's length, so that a loop over a few items is not written out in full.
#[inline(always)]
pub(crate) const fn rolled<T>(items: &[T]) -> &[T] {
    if cfg!(target_os = "none") {
        core::hint::black_box(items)
    } else {
        items
    }
}
