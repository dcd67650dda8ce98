//! Links `texlet-ffi` into one object. It is a crate apart because a library that other crates
//! use can have neither a panic handler nor link-time optimisation.
#![cfg_attr(panic = "abort", no_std)]

#[cfg(all(feature = "strict-align", target_arch = "arm"))]
mod aligned_copy;

use texlet_ffi as _;

/// Nothing calls this, and CI proves it: an archive that needs `abort` fails the `c-seal` check.
#[cfg(panic = "abort")]
#[panic_handler]
#[allow(unsafe_code)]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    unsafe extern "C" {
        safe fn abort() -> !;
    }
    abort()
}
