//! Kernels in plain Rust. They are the twins of the assembly ones, and the only ones on other CPUs.
//!
//! Every function here has the contract of [`Paint`](super::Paint).

#[cfg(not(target_arch = "riscv32"))]
use self::along as each_pixel;
use super::Feed;
#[cfg(target_arch = "riscv32")]
use super::rv32::{each_pixel, fine_by_fields};
use crate::color::SRGB;
use crate::draw::formula::{
    COARSE_BITS, FINE_BITS, FULL_ALPHA, Linear, Space, Srgb, Tally, Texels, coarse_add,
    coarse_fade, coarse_read, composite, filter_by_alpha, filter_channels,
};
use crate::draw::walk::Path;
use crate::format::FormatId;
use crate::format::texel::{Bytes, Rgb565, Rgb565A8, narrow_565, widen_565};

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

/// Calls `paint` with each pixel's place and its `N` bytes of output. Only RV32 looks at the feed.
#[inline(always)]
pub(super) unsafe fn along<const N: usize>(
    path: &Path,
    _: &Feed,
    out: *mut u8,
    pixels: usize,
    mut paint: impl FnMut([u32; 2], &mut [u8; N]),
) {
    let Path {
        at: [mut u, mut v],
        step,
    } = *path;
    // SAFETY: `out` has `N` bytes for each pixel.
    for out in unsafe { core::slice::from_raw_parts_mut(out.cast(), pixels) } {
        paint([u.to_bits() as u32, v.to_bits() as u32], out);
        (u, v) = (u + step[0], v + step[1]);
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
pub(super) fn fractions([u, v]: [u32; 2], bits: u32) -> [u32; 2] {
    [(u << 16) >> (32 - bits), (v << 16) >> (32 - bits)]
}

/// A format that the fine kernels read.
pub(super) trait Quads {
    const ID: FormatId;
    /// Two or four.
    const TEXEL_BYTES: u8;

    /// The 2×2 texels from a place of the path on.
    unsafe fn quad(feed: &Feed, place: [u32; 2]) -> Texels;
}

#[inline(always)]
pub(super) unsafe fn quad_of<const N: usize>(
    bytes: *const u8,
    stride: usize,
    place: [u32; 2],
    unpack: impl Fn(&[u8; N]) -> [u8; 4],
) -> Texels {
    // SAFETY: a bilinear kernel may read right of each place and below it.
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

impl<const R: usize, const B: usize> Quads for Bytes<4, R, 1, B, 3> {
    const ID: FormatId = if R == 0 {
        FormatId::Rgba8
    } else {
        FormatId::Bgra8
    };
    const TEXEL_BYTES: u8 = 4;

    #[inline(always)]
    unsafe fn quad(feed: &Feed, place: [u32; 2]) -> Texels {
        // SAFETY: the place is one of the path's.
        unsafe { quad_of(feed.texels, feed.stride, place, Self::unpack) }
    }
}

impl<const BIG_ENDIAN: bool> Quads for Rgb565<BIG_ENDIAN> {
    const ID: FormatId = if BIG_ENDIAN {
        FormatId::Rgb565Be
    } else {
        FormatId::Rgb565
    };
    const TEXEL_BYTES: u8 = 2;

    #[inline(always)]
    unsafe fn quad(feed: &Feed, place: [u32; 2]) -> Texels {
        let unpack = |bytes: &[u8; 2]| {
            let [red, green, blue] = widen_565(Self::value(*bytes));
            [red as u8, green as u8, blue as u8, 255]
        };
        // SAFETY: the place is one of the path's.
        unsafe { quad_of(feed.texels, feed.stride, place, unpack) }
    }
}

impl Quads for Rgb565A8 {
    const ID: FormatId = FormatId::Rgb565A8;
    const TEXEL_BYTES: u8 = 2;

    #[inline(always)]
    unsafe fn quad(feed: &Feed, place: [u32; 2]) -> Texels {
        // SAFETY: the place is one of the path's, and the alpha plane is the colour plane's size.
        let (mut texels, alphas) = unsafe {
            (
                Rgb565::<false>::quad(feed, place),
                quad_of(feed.alphas, feed.alpha_stride, place, |&[alpha]| [alpha; 4]),
            )
        };
        for (texel, alpha) in texels.iter_mut().zip(alphas) {
            texel[3] = alpha[3];
        }
        texels
    }
}

pub(super) unsafe extern "C" fn nearest<const SWAP: bool>(
    path: &Path,
    feed: &Feed,
    out: *mut u8,
    pixels: usize,
) {
    let Feed { texels, stride, .. } = *feed;
    // SAFETY: the contract is the caller's.
    unsafe {
        each_pixel(
            path,
            feed,
            out,
            pixels,
            #[cfg_attr(target_arch = "riscv32", inline(always))]
            |place, out| {
                let [texel] = *items::<2, 1>(texels, stride, place, 0);
                *out = Rgb565::<SWAP>::bytes(Rgb565::<false>::value(texel));
            },
        );
    }
}

/// The nearest RGBA8 texel's colour, in either colour space.
pub(super) unsafe extern "C" fn narrow<const TO_BIG: bool>(
    path: &Path,
    feed: &Feed,
    out: *mut u8,
    pixels: usize,
) {
    let Feed { texels, stride, .. } = *feed;
    // SAFETY: the contract is the caller's.
    unsafe {
        each_pixel(
            path,
            feed,
            out,
            pixels,
            #[cfg_attr(target_arch = "riscv32", inline(always))]
            |place, out| {
                let [[red, green, blue, _]] = *items(texels, stride, place, 0);
                *out = Rgb565::<TO_BIG>::bytes(narrow_565([red.into(), green.into(), blue.into()]));
            },
        );
    }
}

#[inline(always)]
unsafe fn coarse_rows<const BIG_ENDIAN: bool>(feed: &Feed, place: [u32; 2]) -> [u32; 2] {
    let row = |down: usize| {
        // SAFETY: a bilinear kernel may read right of each place and below it.
        let [left, right] = *unsafe { items(feed.texels, feed.stride, place, down) };
        Rgb565::<BIG_ENDIAN>::value(left) | Rgb565::<BIG_ENDIAN>::value(right) << 16
    };
    [row(0), row(1)]
}

pub(super) unsafe extern "C" fn coarse<const FROM_BIG: bool, const TO_BIG: bool>(
    path: &Path,
    feed: &Feed,
    out: *mut u8,
    pixels: usize,
) {
    let feed = &{ *feed };
    // SAFETY: the contract is the caller's.
    unsafe {
        each_pixel(
            path,
            feed,
            out,
            pixels,
            #[cfg_attr(target_arch = "riscv32", inline(always))]
            |place, out| {
                let value = coarse_read(
                    coarse_rows::<FROM_BIG>(feed, place),
                    fractions(place, COARSE_BITS),
                );
                *out = Rgb565::<TO_BIG>::bytes(value);
            },
        );
    }
}

pub(super) unsafe extern "C" fn fade<const FROM_BIG: bool, const TO_BIG: bool>(
    path: &Path,
    feed: &Feed,
    out: *mut u8,
    pixels: usize,
) {
    let feed = &{ *feed };
    // SAFETY: the contract is the caller's.
    unsafe {
        each_pixel(
            path,
            feed,
            out,
            pixels,
            #[cfg_attr(target_arch = "riscv32", inline(always))]
            |place, out| {
                let (rows, under) = (
                    coarse_rows::<FROM_BIG>(feed, place),
                    Rgb565::<TO_BIG>::value(*out),
                );
                *out = Rgb565::<TO_BIG>::bytes(coarse_fade(
                    rows,
                    fractions(place, COARSE_BITS),
                    under,
                    feed.share,
                ));
            },
        );
    }
}

pub(super) unsafe extern "C" fn tally<const FROM_BIG: bool>(
    path: &Path,
    feed: &Feed,
    out: *mut u8,
    pixels: usize,
) {
    let feed = &{ *feed };
    // SAFETY: the contract is the caller's.
    unsafe {
        each_pixel(
            path,
            feed,
            out,
            pixels,
            #[cfg_attr(target_arch = "riscv32", inline(always))]
            |place, out: &mut [u8; size_of::<Tally>()]| {
                let tally = coarse_add(
                    bytemuck::must_cast(*out),
                    coarse_rows::<FROM_BIG>(feed, place),
                    fractions(place, COARSE_BITS),
                );
                *out = bytemuck::must_cast(tally);
            },
        );
    }
}

/// A fine bilinear read: weighted by alpha and laid over the target if `OVER`, and opaque if not.
pub(super) unsafe extern "C" fn fine<Q: Quads, S: Linked, const OVER: bool, const TO_BIG: bool>(
    path: &Path,
    feed: &Feed,
    out: *mut u8,
    pixels: usize,
) {
    #[cfg(target_arch = "riscv32")]
    if const { !OVER && Q::TEXEL_BYTES == 2 && matches!(S::NAME, crate::ColorSpace::Srgb) } {
        // SAFETY: the contract is the caller's.
        return unsafe { fine_by_fields::<Q, TO_BIG>(path, feed, out, pixels) };
    }
    let feed = &{ *feed };
    // SAFETY: the contract is the caller's.
    unsafe {
        each_pixel(
            path,
            feed,
            out,
            pixels,
            #[cfg_attr(target_arch = "riscv32", inline(always))]
            |place, out| {
                let (texels, fractions) = (&Q::quad(feed, place), fractions(place, FINE_BITS));
                let color = if OVER {
                    let pixel = filter_by_alpha(S::SPACE, texels, fractions);
                    if pixel[3] == 0 {
                        return;
                    }
                    composite::<S, false>(
                        S::SPACE,
                        &pixel,
                        widen_565(Rgb565::<TO_BIG>::value(*out)),
                        FULL_ALPHA - pixel[3],
                    )
                } else {
                    let [red, green, blue, _] = filter_channels(S::SPACE, texels, fractions, false);
                    [red, green, blue]
                };
                *out = Rgb565::<TO_BIG>::bytes(S::SPACE.rgb565(color));
            },
        );
    }
}
