//! The samplers in Rust. Each has the contract of a
//! [`SampleLoop`](crate::draw::pixel::types::SampleLoop).

use super::layout::Layout;
use crate::draw::pixel::filter::{self, Fields};
use crate::draw::pixel::space::Space;
use crate::draw::pixel::types::{Pixel, Place, Run, Texels};
use crate::rolled::keep_rolled;

/// Calls `write` with each pixel's place and its output, which are `T`s side by side. The caller
/// promises that the runs are there.
#[inline(always)]
pub(crate) unsafe fn each_place<T>(
    mut runs: *const Run,
    end: *const Run,
    out: *mut u8,
    mut write: impl FnMut(Place, *mut T),
) {
    let mut out = out.cast::<T>();
    loop {
        // SAFETY: the caller's promise.
        let mut run = unsafe { runs.read() };
        let last = out.wrapping_add(run.count as usize);
        loop {
            keep_rolled();
            write(run.at, out);
            (run.at, out) = (run.after(1), out.wrapping_add(1));
            if out == last {
                break;
            }
        }
        runs = runs.wrapping_add(1);
        if runs == end {
            return;
        }
    }
}

/// One loop serves both colour spaces, since a lone texel takes few tests.
#[inline(always)]
pub(crate) unsafe extern "C" fn nearest<L: Layout>(
    texels: &Texels,
    runs: *const Run,
    end: *const Run,
    out: *mut u8,
) {
    // SAFETY: the contract is the caller's.
    unsafe {
        each_place::<Pixel>(
            runs,
            end,
            out,
            #[inline(always)]
            |[u, v], out| {
                *out = filter::nearest(
                    texels.srgb,
                    L::texel(texels, u >> 16, v >> 16, 0),
                    texels.weighting,
                );
            },
        );
    }
}

#[inline(always)]
pub(crate) unsafe extern "C" fn bilinear<L: Layout, S: Space>(
    texels: &Texels,
    runs: *const Run,
    end: *const Run,
    out: *mut u8,
) {
    // SAFETY: the contract is the caller's, and a loop is chosen by its texels' colour space.
    unsafe {
        let space = S::with(texels.srgb);
        each_place::<Pixel>(
            runs,
            end,
            out,
            #[inline(always)]
            |place, out| {
                *out = filter::bilinear(space, &L::quad(texels, place), place, &texels.weighting);
            },
        );
    }
}

#[inline(always)]
pub(crate) unsafe extern "C" fn coarse<const ALPHA: bool, L: Layout<Texel = Fields<ALPHA>>>(
    texels: &Texels,
    runs: *const Run,
    end: *const Run,
    out: *mut u8,
) {
    // SAFETY: the contract is the caller's.
    unsafe {
        each_place::<Pixel>(
            runs,
            end,
            out,
            #[inline(always)]
            |place, out| {
                *out = filter::coarse(&L::quad(texels, place), place, &texels.weighting);
            },
        );
    }
}

/// One of these loops, or a fused one, in a section of its own.
macro_rules! in_rust {
    ($name:expr, $function:expr) => {
        $crate::draw::pixel::types::hot_loop!(
            $name,
            fn(texels: &Texels, runs: *const Run, end: *const Run, out: *mut u8) {
                // SAFETY: the contract is the caller's.
                unsafe { $function(texels, runs, end, out) }
            }
        )
    };
}
pub(crate) use in_rust;

/// A sampler in Rust. Each instruction set has a macro `tuned!` with the same arguments:
/// given the layout as its assembly knows it and the Rust twin.
#[allow(
    unused_macros,
    reason = "an instruction set may have assembly for every loop"
)]
macro_rules! twin {
    ($name:expr, $filter:ident, [$($layout:tt)*], $twin:expr) => {
        $crate::draw::sample::portable::in_rust!($name, $twin)
    };
}

#[allow(unused_imports, reason = "as above")]
pub(super) use twin;
