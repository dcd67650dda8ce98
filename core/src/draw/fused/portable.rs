//! The fused loops in Rust. Each has the contract of a
//! [`SampleLoop`](crate::draw::pixel::types::SampleLoop), and writes opaque RGB565.

use crate::draw::pixel::compose::srgb_565;
use crate::draw::pixel::filter::{bilinear, coarse_sums};
use crate::draw::pixel::space::{Space, Srgb};
use crate::draw::pixel::types::{Pixel, Place, Run, Texels, Weighting};
use crate::draw::sample::layout::{Layout, in_order, store_halfword};
use crate::draw::sample::portable::each_place;
use crate::format::texel::{Rgb565, join_565};
use crate::rolled::each;

/// Stores the value that `read` gives for each place and output address.
#[inline(always)]
unsafe fn store_each<const TO_BIG: bool>(
    runs: *const Run,
    end: *const Run,
    out: *mut u8,
    read: impl Fn(Place, usize) -> u16,
) {
    // SAFETY: the contract is the caller's.
    unsafe {
        each_place::<u16>(
            runs,
            end,
            out,
            #[inline(always)]
            |place, out| {
                store_halfword(out.cast(), in_order(read(place, out.addr()), TO_BIG));
            },
        );
    }
}

#[inline(always)]
pub(super) unsafe extern "C" fn nearest<const FROM_BIG: bool, const TO_BIG: bool>(
    texels: &Texels,
    runs: *const Run,
    end: *const Run,
    out: *mut u8,
) {
    let texels = &{ *texels };
    // SAFETY: the contract is the caller's.
    unsafe {
        store_each::<TO_BIG>(
            runs,
            end,
            out,
            #[inline(always)]
            |[u, v], _| Rgb565::<FROM_BIG>::texel(texels, u >> 16, v >> 16, 0).value,
        );
    }
}

#[inline(always)]
pub(super) unsafe extern "C" fn coarse<const FROM_BIG: bool, const TO_BIG: bool>(
    texels: &Texels,
    runs: *const Run,
    end: *const Run,
    out: *mut u8,
) {
    let texels = &{ *texels };
    // SAFETY: the contract is the caller's.
    unsafe {
        store_each::<TO_BIG>(
            runs,
            end,
            out,
            #[inline(always)]
            |place, _| {
                let sums = coarse_sums(&Rgb565::<FROM_BIG>::quad(texels, place), place);
                join_565(each!(channel in [0, 1, 2] => (sums[channel] + (1 << 9)) >> 10)) as u16
            },
        );
    }
}

/// A coarse read of a second level, mixed with the first's pixel.
#[inline(always)]
pub(super) unsafe extern "C" fn coarse_mixed<const FROM_BIG: bool, const TO_BIG: bool>(
    texels: &Texels,
    runs: *const Run,
    end: *const Run,
    out: *mut u8,
) {
    let texels = &{ *texels };
    // SAFETY: the contract is the caller's, who has also set `earlier` for this output.
    unsafe {
        store_each::<TO_BIG>(
            runs,
            end,
            out,
            #[inline(always)]
            |place, address| {
                let sums = coarse_sums(&Rgb565::<FROM_BIG>::quad(texels, place), place);
                let earlier: &Pixel = &*texels.earlier.wrapping_byte_add(address.wrapping_mul(8));
                join_565(each!(channel in [0, 1, 2] => {
                    (sums[channel] * texels.share + (earlier[channel] >> 14) * (256 - texels.share) + (1 << 17)) >> 18
                })) as u16
            },
        );
    }
}

#[inline(always)]
pub(super) unsafe extern "C" fn srgb<const FROM_BIG: bool, const TO_BIG: bool>(
    texels: &Texels,
    runs: *const Run,
    end: *const Run,
    out: *mut u8,
) {
    let texels = &{ *texels };
    // SAFETY: the contract is the caller's, and this loop is chosen only for `Srgb`.
    unsafe {
        let srgb = Srgb::with(texels.srgb);
        store_each::<TO_BIG>(
            runs,
            end,
            out,
            #[inline(always)]
            |place, _| {
                let quad = Rgb565::<FROM_BIG>::quad(texels, place);
                let [red, green, blue, _] = bilinear(srgb, &quad, place, &Weighting::Opaque);
                srgb_565(srgb, [red, green, blue])
            },
        );
    }
}

/// A fused loop in Rust. Each instruction set has a macro `tuned!` with the same arguments:
/// given its Rust twin's name and both byte orders.
#[allow(
    unused_macros,
    reason = "an instruction set may have assembly for every loop"
)]
macro_rules! twin {
    ($name:expr, $twin:ident, $from_big:literal, $to_big:literal) => {
        $crate::draw::sample::portable::in_rust!($name, $twin::<$from_big, $to_big>)
    };
}

#[allow(unused_imports, reason = "as above")]
pub(super) use twin;
