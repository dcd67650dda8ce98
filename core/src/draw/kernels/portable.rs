//! Kernels in plain Rust. They are the twins of the assembly ones, and the only ones on other CPUs.
//!
//! Every function here has the contract of [`Kernel::paint`](super::Kernel).

use super::Run;
use crate::color::SRGB;
use crate::draw::formula::{
    COARSE_BITS, FINE_BITS, FULL_ALPHA, Linear, Space, Srgb, Tally, Texels, coarse_add,
    coarse_read, composite, filter_by_alpha, filter_channels,
};
use crate::draw::general::store::Stored;
use crate::format::texel::{Bytes, Rgb565, Rgb565A8, widen_565};

/// A colour space that needs nothing from its caller.
pub(super) trait Linked: Space {
    const SPACE: Self;
}

impl Linked for Linear {
    const SPACE: Self = Self;
}

impl Linked for Srgb {
    const SPACE: Self = &SRGB;
}

/// Calls `paint` with each pixel's place and its `N` bytes of output.
#[inline(always)]
unsafe fn each_pixel<const N: usize>(run: &Run, mut paint: impl FnMut([u32; 2], &mut [u8; N])) {
    let [mut u, mut v] = run.at;
    // SAFETY: `out` has `N` bytes for each pixel.
    for out in unsafe { core::slice::from_raw_parts_mut(run.out.cast(), run.pixels) } {
        paint([u, v], out);
        (u, v) = (
            u.wrapping_add_signed(run.step[0]),
            v.wrapping_add_signed(run.step[1]),
        );
    }
}

/// The `COLUMNS` items of `N` bytes from a place on, `down` rows below it.
#[inline(always)]
unsafe fn items<'a, const N: usize, const COLUMNS: usize>(
    bytes: *const u8,
    stride: usize,
    [u, v]: [u32; 2],
    down: usize,
) -> &'a [[u8; N]; COLUMNS] {
    // SAFETY: the caller knows that those items can be read.
    unsafe {
        &*bytes
            .add((v >> 16) as usize * stride + (u >> 16) as usize * N)
            .add(down * stride)
            .cast()
    }
}

#[inline(always)]
fn fractions([u, v]: [u32; 2], bits: u32) -> [u32; 2] {
    [(u << 16) >> (32 - bits), (v << 16) >> (32 - bits)]
}

/// A format that the fine kernels read.
pub(super) trait Quads {
    const TEXEL_BYTES: u8;

    /// The 2×2 texels from a place of the run on.
    unsafe fn quad(run: &Run, place: [u32; 2]) -> Texels;
}

#[inline(always)]
unsafe fn quad_of<const N: usize>(
    bytes: *const u8,
    stride: usize,
    place: [u32; 2],
    unpack: impl Fn(&[u8; N]) -> [u8; 4],
) -> Texels {
    // SAFETY: a bilinear run may read right of each place and below it.
    let (upper, lower) = unsafe {
        (
            items::<N, 2>(bytes, stride, place, 0),
            items::<N, 2>(bytes, stride, place, 1),
        )
    };
    [
        unpack(&upper[0]),
        unpack(&upper[1]),
        unpack(&lower[0]),
        unpack(&lower[1]),
    ]
}

impl<const N: usize, const R: usize, const G: usize, const B: usize, const A: usize> Quads
    for Bytes<N, R, G, B, A>
{
    const TEXEL_BYTES: u8 = N as u8;

    #[inline(always)]
    unsafe fn quad(run: &Run, place: [u32; 2]) -> Texels {
        // SAFETY: the place is one of the run's.
        unsafe { quad_of(run.texels, run.stride, place, Self::unpack) }
    }
}

impl<const BIG_ENDIAN: bool> Quads for Rgb565<BIG_ENDIAN> {
    const TEXEL_BYTES: u8 = 2;

    #[inline(always)]
    unsafe fn quad(run: &Run, place: [u32; 2]) -> Texels {
        let unpack = |bytes: &[u8; 2]| {
            let [red, green, blue] = widen_565(Self::value(*bytes));
            [red as u8, green as u8, blue as u8, 255]
        };
        // SAFETY: the place is one of the run's.
        unsafe { quad_of(run.texels, run.stride, place, unpack) }
    }
}

impl Quads for Rgb565A8 {
    const TEXEL_BYTES: u8 = 2;

    #[inline(always)]
    unsafe fn quad(run: &Run, place: [u32; 2]) -> Texels {
        // SAFETY: the place is one of the run's, and the alpha plane is the colour plane's size.
        let (mut texels, alphas) = unsafe {
            (
                Rgb565::<false>::quad(run, place),
                quad_of(run.alphas, run.alpha_stride, place, |&[alpha]| [alpha; 4]),
            )
        };
        for (texel, alpha) in texels.iter_mut().zip(alphas) {
            texel[3] = alpha[3];
        }
        texels
    }
}

pub(super) unsafe extern "C" fn nearest<const SWAP: bool>(run: &Run) {
    let Run { texels, stride, .. } = *run;
    // SAFETY: the contract is the caller's.
    unsafe {
        each_pixel(run, |place, out| {
            let [texel] = *items::<2, 1>(texels, stride, place, 0);
            *out = Rgb565::<SWAP>::bytes(Rgb565::<false>::value(texel));
        });
    }
}

#[inline(always)]
unsafe fn coarse_rows<const BIG_ENDIAN: bool>(run: &Run, place: [u32; 2]) -> [u32; 2] {
    let row = |down: usize| {
        // SAFETY: a bilinear run may read right of each place and below it.
        let [left, right] = *unsafe { items(run.texels, run.stride, place, down) };
        Rgb565::<BIG_ENDIAN>::value(left) | Rgb565::<BIG_ENDIAN>::value(right) << 16
    };
    [row(0), row(1)]
}

pub(super) unsafe extern "C" fn coarse<const FROM_BIG: bool, const TO_BIG: bool>(run: &Run) {
    let run = &{ *run };
    // SAFETY: the contract is the caller's.
    unsafe {
        each_pixel(run, |place, out| {
            let value = coarse_read(
                coarse_rows::<FROM_BIG>(run, place),
                fractions(place, COARSE_BITS),
            );
            *out = Rgb565::<TO_BIG>::bytes(value);
        });
    }
}

pub(super) unsafe extern "C" fn tally<const FROM_BIG: bool>(run: &Run) {
    let run = &{ *run };
    // SAFETY: the contract is the caller's.
    unsafe {
        each_pixel(run, |place, out: &mut [u8; size_of::<Tally>()]| {
            let tally = coarse_add(
                bytemuck::must_cast(*out),
                coarse_rows::<FROM_BIG>(run, place),
                fractions(place, COARSE_BITS),
            );
            *out = bytemuck::must_cast(tally);
        });
    }
}

pub(super) unsafe extern "C" fn opaque<Q: Quads, S: Linked, const N: usize, T: Stored<N>>(
    run: &Run,
) {
    let run = &{ *run };
    // SAFETY: the contract is the caller's.
    unsafe {
        each_pixel(run, |place, out| {
            let [red, green, blue, alpha] = filter_channels::<S, false>(
                S::SPACE,
                &Q::quad(run, place),
                fractions(place, FINE_BITS),
            );
            *out = T::encode(S::SPACE, [red, green, blue], alpha, None);
        });
    }
}

/// The target must have no alpha.
pub(super) unsafe extern "C" fn over<Q: Quads, S: Linked, const N: usize, T: Stored<N>>(run: &Run) {
    let run = &{ *run };
    // SAFETY: the contract is the caller's.
    unsafe {
        each_pixel(run, |place, out| {
            let pixel =
                filter_by_alpha(S::SPACE, &Q::quad(run, place), fractions(place, FINE_BITS));
            if pixel[3] != 0 {
                let color =
                    composite::<S, false>(S::SPACE, &pixel, T::load(out).0, FULL_ALPHA - pixel[3]);
                *out = T::encode(S::SPACE, color, FULL_ALPHA, None);
            }
        });
    }
}
