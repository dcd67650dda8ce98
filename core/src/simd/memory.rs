//! Loads, stores and gathers. Unless it is marked unsafe, none reaches outside its slice.
//!
//! Gathers load lane by lane. The CPU's own take twice as long on the many Intel parts whose
//! microcode guards them, and NEON has none.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
use core::arch::x86_64::*;

#[cfg(target_arch = "x86_64")]
use fearless_simd::Level;
use fearless_simd::prelude::*;

use super::{FIRST_BYTES, Parts, Words, inlined, lanes, repeating, splat};
use crate::rolled::unrolled;

/// The same bits as another type of the same size. Any bits must be a value of it.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
unsafe fn cast<A, B>(value: A) -> B {
    // SAFETY: the caller's promise.
    unsafe { core::mem::transmute_copy(&value) }
}

/// The first bytes as a vector, with zeros for any that are missing.
#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, bytes: &[u8]) -> Words<S> {
    if let Some(whole) = bytes.get(..S::u8s::LEN) {
        return S::u8s::from_slice(simd, whole).bitcast();
    }
    // A masked load would wait for any store to the rest of its vector.
    if bytes.len() == S::u8s::LEN / 2 {
        let mut vector = S::u8s::splat(simd, 0);
        vector.as_mut_slice()[..S::u8s::LEN / 2].copy_from_slice(bytes);
        return vector.bitcast();
    }
    #[cfg(target_arch = "x86_64")]
    if let Level::Avx512(_) = simd.level() {
        // SAFETY: the token proves AVX-512, and the mask has a bit for each byte of the slice.
        return unsafe {
            cast(_mm512_maskz_loadu_epi8(
                (1 << bytes.len()) - 1,
                bytes.as_ptr().cast(),
            ))
        };
    }
    let mut vector = S::u8s::splat(simd, 0);
    copy_short(bytes, vector.as_mut_slice());
    vector.bitcast()
}

/// Writes as many of a vector's bytes as there is room for.
#[inline(always)]
pub(crate) fn store<S: Simd>(simd: S, words: Words<S>, out: &mut [u8]) {
    let bytes: S::u8s = words.bitcast();
    if let Some(whole) = out.get_mut(..S::u8s::LEN) {
        return bytes.store_slice(whole);
    }
    if out.len() == S::u8s::LEN / 2 {
        return out.copy_from_slice(&bytes.as_slice()[..S::u8s::LEN / 2]);
    }
    #[cfg(target_arch = "x86_64")]
    if let Level::Avx512(_) = simd.level() {
        // SAFETY: the token proves AVX-512, and the mask has a bit for each byte of the slice.
        return unsafe {
            _mm512_mask_storeu_epi8(out.as_mut_ptr().cast(), (1 << out.len()) - 1, cast(bytes));
        };
    }
    let _ = simd;
    copy_short(bytes.as_slice(), out);
}

/// A pair of words for each lane, from rows of `BYTES` that lie a stride apart.
#[inline(always)]
pub(crate) fn rows_of_pairs<S: Simd, const BYTES: usize>(
    simd: S,
    bytes: &[u8],
    stride: usize,
) -> Option<[Words<S>; 2]> {
    let half = inlined!(|half: usize| {
        let mut vector = S::u8s::splat(simd, 0);
        for (row, to) in vector
            .as_mut_slice()
            .as_chunks_mut::<BYTES>()
            .0
            .iter_mut()
            .enumerate()
        {
            let row = half * (S::u8s::LEN / BYTES) + row;
            *to = *bytes.get(row.checked_mul(stride)?..)?.first_chunk()?;
        }
        Some(vector.bitcast::<Words<S>>())
    });
    Some(half(0)?.deinterleave(half(1)?).into())
}

/// The lane that each index names. An index past the last lane gives any value.
#[inline(always)]
pub(crate) fn permuted<S: Simd>(simd: S, words: Words<S>, indices: Words<S>) -> Words<S> {
    // SAFETY: only AVX-512's token has sixteen lanes, and only AVX2's has eight.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        match lanes::<S>() {
            16 => return cast(_mm512_permutexvar_epi32(cast(indices), cast(words))),
            8 => return cast(_mm256_permutevar8x32_epi32(cast(words), cast(indices))),
            _ => {}
        }
    }
    words.shuffled((indices << 2).shuffled(repeating(simd, FIRST_BYTES)) + 0x0302_0100)
}

/// Starts to bring in the cache line that lies `offset` from the bytes, wherever that is.
#[inline(always)]
pub(crate) fn prefetch(bytes: &[u8], offset: usize) {
    let address = bytes.as_ptr().wrapping_add(offset);
    // SAFETY: a prefetch changes nothing and faults at no address.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        _mm_prefetch::<_MM_HINT_T1>(address.cast());
        #[cfg(target_arch = "aarch64")]
        core::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
}

/// Copies as much as the shorter slice has, up to 32 bytes, as two pieces that may overlap.
#[inline(always)]
fn copy_short(from: &[u8], to: &mut [u8]) {
    #[inline(always)]
    fn ends<const N: usize>(from: &[u8], to: &mut [u8]) -> Option<()> {
        *to.first_chunk_mut::<N>()? = *from.first_chunk()?;
        // `last_chunk` can leave panic code behind.
        let last = from.len() - N;
        *to.get_mut(last..)?.first_chunk_mut::<N>()? = *from.get(last..)?.first_chunk()?;
        Some(())
    }
    let length = from.len().min(to.len());
    let (from, to) = (&from[..length], &mut to[..length]);
    match length {
        16.. => ends::<16>(from, to),
        8.. => ends::<8>(from, to),
        4.. => ends::<4>(from, to),
        2.. => ends::<2>(from, to),
        _ => ends::<1>(from, to),
    };
}

/// Bytes to gather from: at least eight, and fewer than 2^31.
#[derive(Clone, Copy)]
pub(crate) struct Table<'a>(&'a [u8]);

impl<'a> Table<'a> {
    pub const MOST_BYTES: usize = i32::MAX as usize;

    /// Too few bytes are copied to `spare`, and too many are cut short.
    #[inline(always)]
    pub fn padded(bytes: &'a [u8], spare: &'a mut [u8; 8]) -> Self {
        if bytes.len() >= spare.len() {
            return Self(&bytes[..bytes.len().min(Self::MOST_BYTES)]);
        }
        copy_short(bytes, spare);
        Self(spare)
    }

    /// The last offset from which so many bytes can be read.
    #[inline(always)]
    pub const fn last(self, bytes: u32) -> u32 {
        self.0.len() as u32 - bytes
    }

    #[inline(always)]
    pub fn prefetch(self, offset: u32) {
        prefetch(self.0, offset as usize);
    }

    /// The four bytes at each offset, or the last four if those run over the end.
    #[inline(always)]
    pub fn words<S: Simd>(self, simd: S, offsets: Words<S>) -> Words<S> {
        let held = offsets.min(self.last(4));
        let offsets = in_memory(&held);
        // SAFETY: each offset has four bytes after it.
        let word = inlined!(|lane: usize| unsafe { self.read(offsets[lane] as usize) });
        Words::<S>::from_fn(simd, word)
    }

    /// As [`words`](Self::words), but one that runs over the end has zeros there.
    #[inline(always)]
    pub fn bytes<S: Simd>(self, simd: S, offsets: Words<S>) -> Words<S> {
        let (words, last) = (self.words(simd, offsets), splat(simd, self.last(4)));
        if offsets.simd_gt(last).any_true() {
            words >> (((offsets - offsets.min(last)) << 3) & 31)
        } else {
            words
        }
    }

    /// The two words at each offset, or the last two if those run over the end.
    #[inline(always)]
    pub fn pairs<S: Simd>(self, simd: S, offsets: Words<S>) -> [Words<S>; 2] {
        let held = offsets.min(self.last(8));
        let offsets = in_memory(&held);
        let half = inlined!(|first: usize| -> Words<S> {
            // SAFETY: each offset has eight bytes after it.
            let pair = inlined!(|lane: usize| unsafe { self.read(offsets[first + lane] as usize) });
            S::u64s::from_fn(simd, pair).bitcast()
        });
        half(0).deinterleave(half(lanes::<S>() / 2)).into()
    }

    /// The words at each offset and `step` after it, then the same a stride further on; `None` if
    /// there are not eight bytes for each row. `step` is from one to four.
    #[inline(always)]
    pub fn quads<S: Simd>(
        self,
        simd: S,
        offsets: &Words<S>,
        step: u32,
        stride: u32,
    ) -> Option<[Words<S>; 4]> {
        if (*offsets)
            .simd_gt(self.last(8).checked_sub(stride)?)
            .any_true()
        {
            return None;
        }
        // SAFETY: that has just been checked.
        Some(unsafe { self.quads_unchecked(simd, offsets, step, stride) })
    }

    /// As [`quads`](Self::quads), with no check.
    ///
    /// # Safety
    /// Eight bytes follow each offset, even a stride later.
    #[inline(always)]
    pub unsafe fn quads_unchecked<S: Simd>(
        self,
        simd: S,
        offsets: &Words<S>,
        step: u32,
        stride: u32,
    ) -> [Words<S>; 4] {
        if lanes::<S>() == 16
            && let Some(quads) = self.quads_in_one_row(simd, offsets, step, stride)
        {
            return quads;
        }
        // SAFETY: the caller's promise.
        let rest = unsafe { self.0.get_unchecked(stride as usize..) };
        // Hidden, or the stride is added to every offset.
        let below = Self(in_memory::<&[u8]>(&rest));
        let half = inlined!(|first: usize| -> [Words<S>; 2] {
            let (mut upper, mut lower) = (S::u64s::splat(simd, 0), S::u64s::splat(simd, 0));
            unrolled!(lane in [0, 1, 2, 3, 4, 5, 6, 7], {
                if lane < S::u64s::LEN {
                    // SAFETY: it is a reference. Volatile reads keep their order, so that each pair
                    // is put away before the next is loaded.
                    let offset = unsafe { core::ptr::read_volatile(&offsets[first + lane]) } as usize;
                    // SAFETY: eight bytes follow each offset, even a stride later.
                    (upper[lane], lower[lane]) =
                        unsafe { (self.read(offset), below.read(offset)) };
                }
            });
            [upper.bitcast(), lower.bitcast()]
        });
        #[cfg(target_arch = "x86_64")]
        let half = inlined!(|first: usize| -> [Words<S>; 2] {
            if lanes::<S>() < 16 {
                return half(first);
            }
            // SAFETY: only AVX-512's token has sixteen lanes, of which eight follow the first. Eight
            // bytes follow each offset, even a stride later.
            unsafe {
                cast(merged_pairs(
                    self.0,
                    below.0,
                    offsets.as_slice()[first..].as_ptr(),
                ))
            }
        });
        let (first, second) = (half(0), half(lanes::<S>() / 2));
        let row = inlined!(|row: usize| match first[row].deinterleave(second[row]) {
            (low, high) if step == 4 => (low, high),
            (low, high) => (low, low >> (8 * step) | high << (32 - 8 * step)),
        });
        let ((a, b), (c, d)) = (row(0), row(1));
        [a, b, c, d]
    }

    /// The same by shuffles, if two vectors of each row hold them all. Upright scaling and level
    /// floors read so.
    #[inline(always)]
    fn quads_in_one_row<S: Simd>(
        self,
        simd: S,
        offsets: &Words<S>,
        step: u32,
        stride: u32,
    ) -> Option<[Words<S>; 4]> {
        let (first, last) = (in_memory(offsets)[0], in_memory(offsets)[lanes::<S>() - 1]);
        let (width, start) = (S::u8s::LEN, first.min(last));
        let (within, most) = (*offsets - start, 2 * width as u32 - 8);
        if first.abs_diff(last) > most || within.simd_gt(most).any_true() {
            return None;
        }
        let order = within.shuffled(repeating(simd, FIRST_BYTES)) + 0x0302_0100;
        let row = inlined!(|start: usize| {
            let bytes = self.0.get(start..start + 2 * width)?;
            let (low, high) = (load(simd, bytes), load(simd, &bytes[width..]));
            let pick = inlined!(|order: Words<S>| low.concat_swizzle_dyn(high, order.to_bytes()));
            Some((pick(order), pick(order + step * 0x0101_0101)))
        });
        let ((a, b), (c, d)) = (row(start as usize)?, row(start as usize + stride as usize)?);
        Some([a, b, c, d])
    }

    /// The table must have a `T`, of which any bits are a value, at the offset.
    #[inline(always)]
    unsafe fn read<T>(self, offset: usize) -> T {
        // SAFETY: the caller's promise.
        unsafe { self.0.as_ptr().add(offset).cast::<T>().read_unaligned() }
    }
}

/// The eight bytes at each of eight offsets, in two rows. A masked broadcast loads and inserts at
/// once, but the compiler would make it two instructions again.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512f")]
#[inline]
unsafe fn merged_pairs(upper: &[u8], lower: &[u8], offsets: *const u32) -> [__m512i; 2] {
    let (mut from_upper, mut from_lower);
    macro_rules! merge {
        ($($lane:literal $mask:ident),*) => {
            core::arch::asm!(
                "mov {offset:e}, [{offsets}]",
                "vpbroadcastq {from_upper}, qword ptr [{upper} + {offset}]",
                "vpbroadcastq {from_lower}, qword ptr [{lower} + {offset}]",
                $(
                    concat!("mov {offset:e}, [{offsets} + 4 * ", $lane, "]"),
                    concat!("vpbroadcastq {from_upper} {{{", stringify!($mask), "}}}, qword ptr [{upper} + {offset}]"),
                    concat!("vpbroadcastq {from_lower} {{{", stringify!($mask), "}}}, qword ptr [{lower} + {offset}]"),
                )*
                $($mask = in(kreg) 1_u16 << $lane,)*
                offsets = in(reg) offsets,
                upper = in(reg) upper.as_ptr(),
                lower = in(reg) lower.as_ptr(),
                offset = out(reg) _,
                from_upper = out(zmm_reg) from_upper,
                from_lower = out(zmm_reg) from_lower,
                options(pure, readonly, nostack, preserves_flags),
            )
        };
    }
    // SAFETY: the caller promises that the offsets and the bytes at them are there.
    unsafe { merge!(1 a, 2 b, 3 c, 4 d, 5 e, 6 f, 7 g) };
    [from_upper, from_lower]
}

/// The same reference, which must now be read from memory. Loading a vector's lanes from there is
/// quicker than moving each from its register.
#[inline(always)]
pub(crate) fn in_memory<T>(value: &T) -> &T {
    let mut pointer = core::ptr::from_ref(value);
    // SAFETY: there is no instruction, so the pointer stays as it is.
    unsafe {
        core::arch::asm!("/* {0} */", inout(reg) pointer, options(pure, readonly, nostack, preserves_flags));
        &*pointer
    }
}

/// 0, 1, 2 and so on.
#[inline(always)]
pub(crate) fn counting<S: Simd>(simd: S) -> Words<S> {
    static NUMBERS: [u32; 16] = crate::color::table!(|lane| lane as u32);
    load(simd, bytemuck::must_cast_slice(&NUMBERS))
}
