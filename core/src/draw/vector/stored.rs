//! A target's pixels, one to a lane: RGBA8 or an RGB565 value.

use fearless_simd::prelude::*;

use crate::color::table;
use crate::draw::target_format::TargetFormat;
use crate::format::FormatId;
use crate::format::texel::OPAQUE;
use crate::simd::memory::{load, prefetch, store};
use crate::simd::{Parts, Words, lanes};

/// How far down the screen the target is prefetched.
const ROWS_AHEAD: usize = 2;

/// The shuffles from a format's bytes to lanes, and back.
struct Orders {
    spread: [u8; 64],
    pack: [u8; 64],
}

/// From the stored byte that each byte of a lane has. The stored ones come first.
const fn orders(bytes: usize, stored: [usize; 4]) -> Orders {
    Orders {
        spread: table!(|at| (at / 4 * bytes + stored[at % 4]) as u8),
        // Every order is its own inverse.
        pack: table!(|at| ((at / bytes * 4 + stored[at % bytes]) % 64) as u8),
    }
}

#[derive(Clone, Copy)]
pub(super) struct Codec<S: Simd> {
    simd: S,
    pub bytes: usize,
    /// The bits to set in RGBA8 that has no alpha.
    pub filled: u32,
    /// From a pixel to the one to prefetch, in bytes.
    ahead: usize,
    spread: Words<S>,
    pack: Words<S>,
}

impl<S: Simd> Codec<S> {
    #[inline(always)]
    pub fn new(simd: S, format: TargetFormat, stride: usize) -> Self {
        let orders = match format.id() {
            FormatId::Rgba8 => &const { orders(4, [0, 1, 2, 3]) },
            FormatId::Bgra8 | FormatId::Bgrx8 => &const { orders(4, [2, 1, 0, 3]) },
            FormatId::Rgb8 => &const { orders(3, [0, 1, 2, 0]) },
            FormatId::Bgr8 => &const { orders(3, [2, 1, 0, 0]) },
            FormatId::Rgb565 => &const { orders(2, [0, 1, 0, 0]) },
            _ => &const { orders(2, [1, 0, 0, 0]) },
        };
        Self {
            simd,
            ahead: stride.wrapping_mul(ROWS_AHEAD),
            bytes: format.pixel_bytes(),
            filled: if format.has_alpha() { 0 } else { OPAQUE },
            spread: load(simd, &orders.spread),
            pack: load(simd, &orders.pack),
        }
    }

    /// Takes a vector's pixels off the front of `out`, or all that are left.
    #[inline(always)]
    pub fn next<'o>(&self, out: &mut &'o mut [u8]) -> &'o mut [u8] {
        prefetch(out, self.ahead);
        let length = out.len().min(self.bytes * lanes::<S>());
        out.split_off_mut(..length).unwrap_or_default()
    }

    #[inline(always)]
    fn reorder(&self, words: Words<S>, order: Words<S>) -> Words<S> {
        // Only on AVX2 does it cost more to cross the whole vector.
        if lanes::<S>() == 8 && self.bytes == 4 {
            words.shuffled(order & 0x0f0f_0f0f)
        } else {
            words.swizzle_dyn(order.to_bytes())
        }
    }

    /// Bytes of a lane that the format lacks repeat its first.
    #[inline(always)]
    pub fn load(&self, pixels: &[u8]) -> Words<S> {
        self.reorder(load(self.simd, pixels), self.spread)
    }

    #[inline(always)]
    pub fn store(&self, words: Words<S>, pixels: &mut [u8]) {
        store(self.simd, self.reorder(words, self.pack), pixels);
    }
}
