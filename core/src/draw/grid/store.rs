//! The store of each target. Each has the contract of a [`Store`].

use super::types::Store;
use crate::color::luma;
use crate::draw::pixel::types::hot_loop;
use crate::draw::sample::layout::{in_order, store_halfword};
use crate::format::texel::{OPAQUE, narrow_565, split_bytes};
use crate::rolled::keep_rolled;

#[inline(always)]
unsafe fn each_opaque<const N: usize>(
    texels: *const u32,
    out: *mut u8,
    count: u32,
    store: impl Fn([u32; 3], &mut [u8; N]),
) -> u32 {
    let (mut next, mut out) = (texels, out.cast::<[u8; N]>());
    let end = texels.wrapping_add(count as usize);
    // SAFETY: the contract is the caller's.
    unsafe {
        while next != end && *next >= OPAQUE {
            keep_rolled();
            store(split_bytes(*next), &mut *out);
            (next, out) = (next.add(1), out.add(1));
        }
        next.offset_from(texels) as u32
    }
}

#[inline(always)]
unsafe fn rgb565<const BIG_ENDIAN: bool>(texels: *const u32, out: *mut u8, count: u32) -> u32 {
    // SAFETY: the contract is the caller's.
    unsafe {
        each_opaque::<2>(texels, out, count, |color, out| {
            let value = in_order(narrow_565(color) as u16, BIG_ENDIAN);
            store_halfword(out.as_mut_ptr(), value);
        })
    }
}

/// For `N` bytes with red at index `RED`. Any fourth is 255.
#[inline(always)]
unsafe fn bytes<const N: usize, const RED: usize>(
    texels: *const u32,
    out: *mut u8,
    count: u32,
) -> u32 {
    // SAFETY: the contract is the caller's.
    unsafe {
        each_opaque::<N>(texels, out, count, |[red, green, blue], out| {
            if N == 4 {
                out[N - 1] = 255;
            }
            [out[RED], out[1], out[2 - RED]] = [red as u8, green as u8, blue as u8];
        })
    }
}

#[inline(always)]
unsafe fn grey(texels: *const u32, out: *mut u8, count: u32) -> u32 {
    // SAFETY: the contract is the caller's.
    unsafe { each_opaque::<1>(texels, out, count, |color, [out]| *out = luma(color) as u8) }
}

macro_rules! stores {
    ($($constant:ident = $function:expr;)*) => {$(
        pub(crate) const $constant: Store = hot_loop!(
            concat!("store_", stringify!($constant)),
            fn(texels: *const u32, out: *mut u8, count: u32) -> u32 {
                // SAFETY: the contract is the caller's.
                unsafe { $function(texels, out, count) }
            }
        );
    )*};
}

stores! {
    RGB565 = rgb565::<false>;
    RGB565_BE = rgb565::<true>;
    RGB8 = bytes::<3, 0>;
    BGR8 = bytes::<3, 2>;
    RGBX8 = bytes::<4, 0>;
    BGRX8 = bytes::<4, 2>;
    L8 = grey;
}
