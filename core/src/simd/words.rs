//! Vectors of words, and the arithmetic on their parts.

use fearless_simd::prelude::*;

/// A word for each of several pixels.
pub(crate) type Words<S> = <S as Simd>::u32s;
/// A flag for each of them.
pub(crate) type Flags<S> = <S as Simd>::mask32s;

/// How many pixels a vector holds.
#[inline(always)]
pub(crate) const fn lanes<S: Simd>() -> usize {
    Words::<S>::LEN
}

#[inline(always)]
pub(crate) fn splat<S: Simd>(simd: S, value: u32) -> Words<S> {
    Words::<S>::splat(simd, value)
}

/// Four words, over and over.
#[inline(always)]
pub(crate) fn repeating<S: Simd>(simd: S, words: [u32; 4]) -> Words<S> {
    Words::<S>::block_splat(fearless_simd::u32x4::load_array(simd, words))
}

/// The order that [fills](Parts::shuffled) each word with its first byte.
pub(crate) const FIRST_BYTES: [u32; 4] = [0, 0x0404_0404, 0x0808_0808, 0x0c0c_0c0c];

/// Words as pairs of halves or as bytes.
pub(crate) trait Parts<S: Simd>: Sized {
    /// The low halves of both, `self`'s lowest.
    fn low_halves(self, other: Self) -> Self;

    /// The same, for the high halves.
    fn high_halves(self, other: Self) -> Self;

    /// Bytes 0 and 2 as halves, then bytes 1 and 3.
    fn even_and_odd(self) -> [Self; 2];

    /// The low sixteen bits of each half times the other's.
    fn times_halves(self, other: Self) -> Self;

    /// The same products of signed halves, whole and added together.
    fn dot_halves(self, other: Self) -> Self;

    /// Each byte of `order` picks one of the sixteen bytes among which it lies.
    fn shuffled(self, order: Self) -> Self;
}

impl<S: Simd<u32s = W>, W: SimdInt<S, Element = u32, ByteVector = S::u8s>> Parts<S> for W {
    #[inline(always)]
    fn low_halves(self, other: Self) -> Self {
        (self & 0xffff) | other << 16
    }

    #[inline(always)]
    fn high_halves(self, other: Self) -> Self {
        self >> 16 | (other & 0xffff_0000)
    }

    #[inline(always)]
    fn even_and_odd(self) -> [Self; 2] {
        [
            self & 0x00ff_00ff,
            (self.bitcast::<S::u16s>() >> 8).bitcast(),
        ]
    }

    #[inline(always)]
    fn times_halves(self, other: Self) -> Self {
        (self.bitcast::<S::u16s>() * other.bitcast::<S::u16s>()).bitcast()
    }

    #[inline(always)]
    fn dot_halves(self, other: Self) -> Self {
        self.bitcast::<S::i16s>()
            .pairwise_dot_product(other.bitcast::<S::i16s>())
            .bitcast()
    }

    #[inline(always)]
    fn shuffled(self, order: Self) -> Self {
        self.swizzle_dyn_within_blocks(order.to_bytes())
    }
}
