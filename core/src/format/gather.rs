//! Reading texels by their indices, as RGBA8, from the formats that have no blocks.
#![allow(unsafe_code)]

use super::storage::{Decoding, Gather, Quad, Storage, Texel};
use super::texel::{
    Bytes, FULL, Indexed, OPAQUE, Rgb565, Rgb565A8, swap_red_and_blue, widen_565_pair,
};

/// A layout whose texels are each stored alone. The caller promises that the storage holds those
/// that it asks for.
trait Single {
    unsafe fn texel(storage: &Storage<'_>, x: u32, y: u32) -> Texel;

    /// Two texels of a row.
    #[inline(always)]
    unsafe fn pair(storage: &Storage<'_>, [left, right]: [u32; 2], y: u32) -> [Texel; 2] {
        // SAFETY: the caller's promise.
        unsafe {
            [
                Self::texel(storage, left, y),
                Self::texel(storage, right, y),
            ]
        }
    }

    /// All four texels of each quad.
    #[inline(always)]
    unsafe fn quads(storage: &Storage<'_>, quads: &mut [Quad]) {
        for quad in quads {
            let [left, right, upper, lower] = *quad;
            // SAFETY: the caller's promise.
            unsafe {
                [quad[0], quad[1]] = Self::pair(storage, [left, right], upper);
                [quad[2], quad[3]] = Self::pair(storage, [left, right], lower);
            }
        }
    }
}

impl<T: Single> Decoding for T {
    const GATHER: Gather = gather::<T>;
}

unsafe fn gather<T: Single>(storage: &Storage<'_>, quads: &mut [Quad], all_four: bool) {
    let storage = &{ *storage };
    // SAFETY: the caller's promise.
    unsafe {
        if all_four {
            return T::quads(storage, quads);
        }
        for quad in quads {
            quad[0] = T::texel(storage, quad[0], quad[2]);
        }
    }
}

/// The `N` bytes of item `x` in row `y`, which the caller knows to lie within `bytes`.
#[inline(always)]
unsafe fn item<const N: usize>(bytes: &[u8], stride: usize, x: u32, y: u32) -> &[u8; N] {
    let start = y as usize * stride + x as usize * N;
    debug_assert!(start + N <= bytes.len());
    // SAFETY: the caller's promise.
    unsafe { &*bytes.as_ptr().add(start).cast() }
}

impl<const N: usize, const R: usize, const G: usize, const B: usize, const A: usize> Single
    for Bytes<N, R, G, B, A>
{
    #[inline(always)]
    unsafe fn texel(storage: &Storage<'_>, x: u32, y: u32) -> Texel {
        // SAFETY: the caller's promise.
        let bytes = unsafe { item(storage.pixels, storage.stride, x, y) };
        match bytes.first_chunk() {
            // The compiler would load these byte by byte.
            Some(&word) if R == 2 => {
                swap_red_and_blue(Texel::from_le_bytes(word)) | if A == FULL { OPAQUE } else { 0 }
            }
            _ => Texel::from_le_bytes(Self::unpack(bytes)),
        }
    }
}

impl<const BIG_ENDIAN: bool> Rgb565<BIG_ENDIAN> {
    /// Two texels of a row that the storage holds, with the alphas in the halves of `alphas`.
    #[inline(always)]
    unsafe fn with_alphas(storage: &Storage<'_>, xs: [u32; 2], y: u32, alphas: u32) -> [Texel; 2] {
        // SAFETY: the caller's promise.
        let value = |x: u32| Self::value(*unsafe { item(storage.pixels, storage.stride, x, y) });
        widen_565_pair(value(xs[0]) | value(xs[1]) << 16, alphas).texels()
    }
}

impl<const BIG_ENDIAN: bool> Single for Rgb565<BIG_ENDIAN> {
    #[inline(always)]
    unsafe fn texel(storage: &Storage<'_>, x: u32, y: u32) -> Texel {
        // SAFETY: the caller's promise.
        unsafe { Self::pair(storage, [x, x], y)[0] }
    }

    #[inline(always)]
    unsafe fn pair(storage: &Storage<'_>, xs: [u32; 2], y: u32) -> [Texel; 2] {
        // SAFETY: the caller's promise.
        unsafe { Self::with_alphas(storage, xs, y, 0x00ff_00ff) }
    }
}

impl Single for Rgb565A8 {
    #[inline(always)]
    unsafe fn texel(storage: &Storage<'_>, x: u32, y: u32) -> Texel {
        // SAFETY: the caller's promise.
        unsafe { Self::pair(storage, [x, x], y)[0] }
    }

    #[inline(always)]
    unsafe fn pair(storage: &Storage<'_>, xs: [u32; 2], y: u32) -> [Texel; 2] {
        // SAFETY: the caller's promise, and the alpha plane is the colour plane's size.
        unsafe {
            let alpha = |x: u32| u32::from(item::<1>(storage.extra, storage.extra_stride, x, y)[0]);
            Rgb565::<false>::with_alphas(storage, xs, y, alpha(xs[0]) | alpha(xs[1]) << 16)
        }
    }
}

impl<const BITS: u32> Single for Indexed<BITS> {
    #[inline(always)]
    unsafe fn texel(storage: &Storage<'_>, x: u32, y: u32) -> Texel {
        // SAFETY: the caller's promise.
        let [byte] = *unsafe { item(storage.pixels, storage.stride, x / (8 / BITS), y) };
        let index = (u32::from(byte) >> (!x % (8 / BITS) * BITS)) % (1 << BITS);
        // SAFETY: a palette has an entry for every index.
        swap_red_and_blue(Texel::from_le_bytes(*unsafe {
            item(storage.extra, 0, index, 0)
        }))
    }
}
