//! Macros that compile code once for each instruction set.

/// Evaluates `$body` with `$simd` as the token of a `Unit`, and perhaps a constant as its lanes.
macro_rules! with_unit {
    ($unit:expr, $simd:ident $(, $lanes:ident)? => $body:expr) => {
        match $unit {
            #[cfg(target_arch = "x86_64")]
            Unit::Avx512($simd) => { $(const $lanes: u32 = 16;)? $body }
            #[cfg(target_arch = "x86_64")]
            Unit::Avx2($simd) => { $(const $lanes: u32 = 8;)? $body }
            #[cfg(target_arch = "x86_64")]
            Unit::Sse4($simd) => { $(const $lanes: u32 = 4;)? $body }
            #[cfg(target_arch = "aarch64")]
            Unit::Neon($simd) => { $(const $lanes: u32 = 4;)? $body }
        }
    };
}

/// A closure that is always inlined.
macro_rules! inlined {
    ($($closure:tt)*) => {
        core::convert::identity(#[inline(always)] $($closure)*)
    };
}

/// Runs a block with leave to use a token's instructions.
macro_rules! vectorized {
    ($simd:ident, $body:block) => {
        $simd.vectorize(
            #[inline(always)]
            move || $body,
        )
    };
}

pub(crate) use {inlined, vectorized, with_unit};
