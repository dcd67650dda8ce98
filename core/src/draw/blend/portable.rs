//! The blenders in Rust. Each has the contract of a
//! [`BlendLoop`](crate::draw::pixel::types::BlendLoop).

use crate::color::luma_of_halves;
use crate::draw::pixel::compose::{
    alone, byte, dither_565, halves, is_clear, linear_over_565, over_translucent, srgb_over_565,
    through, with_under,
};
use crate::draw::pixel::space::Space;
use crate::draw::pixel::types::{Ink, Pixel};
use crate::draw::sample::layout::{in_order, load_halfword, store_halfword};
use crate::format::texel::widen_565;
use crate::rolled::{each, keep_rolled};

/// What a target's fourth byte is.
pub(super) const NONE: u8 = 0;
pub(super) const PADDING: u8 = 1;
pub(super) const ALPHA: u8 = 2;

/// Calls `lay` with each pixel that is not clear, and the `N` bytes under it. The caller promises
/// that there are `count` of both.
#[inline(always)]
unsafe fn each_visible<const N: usize>(
    mut pixels: *const Pixel,
    out: *mut u8,
    count: u32,
    mut lay: impl FnMut(&Pixel, &mut [u8; N]),
) {
    let (end, mut out) = (pixels.wrapping_add(count as usize), out.cast::<[u8; N]>());
    loop {
        keep_rolled();
        // SAFETY: the caller's promise.
        let (pixel, under) = unsafe { (&*pixels, &mut *out) };
        if !is_clear(pixel) {
            lay(pixel, under);
        }
        (pixels, out) = (pixels.wrapping_add(1), out.wrapping_add(1));
        if pixels == end {
            return;
        }
    }
}

/// A pixel's channels over three opaque bytes, which are read only if they show.
#[inline(always)]
fn over_bytes(
    space: impl Space,
    ink: &Ink,
    pixel: &Pixel,
    under: impl FnOnce() -> [u32; 3],
) -> [u32; 3] {
    let channels = each!(channel in [0, 1, 2] => alone(space, ink, pixel, channel));
    let through = through(space, ink, pixel[3]);
    if through == 0 {
        return channels;
    }
    let under = under();
    each!(channel in [0, 1, 2] => with_under(space, channels[channel], under[channel], through))
}

#[inline(always)]
pub(super) unsafe extern "C" fn rgb565<S: Space, const BIG_ENDIAN: bool>(
    ink: &Ink,
    pixels: *const Pixel,
    out: *mut u8,
    count: u32,
) {
    // SAFETY: the contract is the caller's, and a loop is chosen by its ink's colour space.
    unsafe {
        let space = S::with(ink.srgb);
        each_visible::<2>(
            pixels,
            out,
            count,
            #[inline(always)]
            |pixel, out| {
                let under = || in_order(load_halfword(out.as_ptr()), BIG_ENDIAN);
                let value = match space.tables() {
                    Some(srgb) => srgb_over_565(srgb, pixel, under),
                    None => linear_over_565(ink, pixel, under),
                };
                store_halfword(out.as_mut_ptr(), in_order(value, BIG_ENDIAN));
            },
        );
    }
}

/// It works in bytes, whose steps are even, and serves both byte orders.
#[inline(always)]
pub(super) unsafe extern "C" fn dithered<S: Space>(
    ink: &Ink,
    pixels: *const Pixel,
    out: *mut u8,
    count: u32,
) {
    let first = out.addr();
    // SAFETY: the contract is the caller's, and a loop is chosen by its ink's colour space.
    unsafe {
        let space = S::with(ink.srgb);
        each_visible::<2>(
            pixels,
            out,
            count,
            #[inline(always)]
            |pixel, out| {
                let under =
                    || widen_565(in_order(load_halfword(out.as_ptr()), ink.is_big_endian).into());
                let channels = over_bytes(space, ink, pixel, under);
                let threshold = ink
                    .thresholds
                    .rotate_right((out.as_ptr().addr() - first) as u32 * 4)
                    & 15;
                let value = dither_565(
                    each!(channel in [0, 1, 2] => byte(space, channels[channel])),
                    threshold,
                );
                store_halfword(out.as_mut_ptr(), in_order(value, ink.is_big_endian));
            },
        );
    }
}

/// Lays one pixel over four bytes whose alpha is not full, with red at index `RED`. The caller
/// promises that the ink is for this colour space.
#[inline(never)]
pub(super) unsafe extern "C" fn on_translucent<S: Space, const RED: usize>(
    ink: &Ink,
    pixel: &Pixel,
    out: &mut [u8; 4],
) {
    // SAFETY: the caller's promise.
    let space = unsafe { S::with(ink.srgb) };
    let channels = each!(channel in [0, 1, 2] => alone(space, ink, pixel, channel));
    let under = each!(channel in [0, 1, 2, 3] => out[[RED, 1, 2 - RED, 3][channel]].into());
    if let Some([red, green, blue, alpha]) =
        over_translucent(space, channels, through(space, ink, pixel[3]), under)
    {
        [out[RED], out[1], out[2 - RED], out[3]] =
            [red as u8, green as u8, blue as u8, alpha as u8];
    }
}

/// For `N` bytes with red at index `RED`, and blue at the other end of the first three.
#[inline(always)]
pub(super) unsafe extern "C" fn bytes<
    S: Space,
    const N: usize,
    const RED: usize,
    const FOURTH: u8,
>(
    ink: &Ink,
    pixels: *const Pixel,
    out: *mut u8,
    count: u32,
) {
    // SAFETY: the contract is the caller's, and a loop is chosen by its ink's colour space.
    unsafe {
        let space = S::with(ink.srgb);
        each_visible::<N>(
            pixels,
            out,
            count,
            #[inline(always)]
            |pixel, out| {
                let is_opaque = || through(space, ink, pixel[3]) == 0;
                if let Some(out @ [.., 0..=254]) = out.first_chunk_mut::<4>()
                    && FOURTH == ALPHA
                    && !is_opaque()
                {
                    return on_translucent::<S, RED>(ink, pixel, out);
                }
                let under = || [out[RED].into(), out[1].into(), out[2 - RED].into()];
                let channels = over_bytes(space, ink, pixel, under);
                [out[RED], out[1], out[2 - RED]] =
                    each!(channel in [0, 1, 2] => byte(space, channels[channel]) as u8);
                if FOURTH != NONE {
                    out[N - 1] = 255;
                }
            },
        );
    }
}

#[inline(always)]
pub(super) unsafe extern "C" fn luma<S: Space>(
    ink: &Ink,
    pixels: *const Pixel,
    out: *mut u8,
    count: u32,
) {
    // SAFETY: the contract is the caller's, and a loop is chosen by its ink's colour space.
    unsafe {
        let space = S::with(ink.srgb);
        each_visible::<1>(
            pixels,
            out,
            count,
            #[inline(always)]
            |pixel, [grey]| {
                let channels = over_bytes(space, ink, pixel, || [(*grey).into(); 3]);
                // Luma of rounded bytes would round twice, which can cost more than a step.
                *grey =
                    luma_of_halves(each!(channel in [0, 1, 2] => halves(space, channels[channel])))
                        as u8;
            },
        );
    }
}

/// A blender in Rust. Each instruction set has a macro `tuned!` with the same arguments:
/// given the target as its assembly knows it and the Rust twin.
#[allow(
    unused_macros,
    reason = "an instruction set may have assembly for every loop"
)]
macro_rules! twin {
    ($name:expr, $space:ident, [$($target:tt)*], $twin:expr) => {
        $crate::draw::pixel::types::hot_loop!($name, fn(ink: &Ink, pixels: *const Pixel, out: *mut u8, count: u32) {
            // SAFETY: the contract is the caller's.
            unsafe { $twin(ink, pixels, out, count) }
        })
    };
}

#[allow(unused_imports, reason = "as above")]
pub(super) use twin;
