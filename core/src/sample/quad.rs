//! Finding and fetching the texels round a point of one level.
#![allow(unsafe_code)]

use core::slice;

use super::coordinate::{Coordinate, Pair, reduce};
use super::mean::Mean;
use crate::format::{Quad, Texel};
use crate::level::Level;
use crate::rolled::{each, keep_rolled};
use crate::sampler::{Filter, Sampler};

/// In place of an index: the border, and without this bit some texel.
const BORDER: u32 = 1 << 31;

impl Level<'_> {
    /// Fills `quad` with the texels round a point, of which a nearest read takes only the first.
    /// It returns how far right of that one and below it the point lies, out of 2^32.
    #[inline(always)]
    pub(super) fn quad_at(
        &self,
        sampler: &Sampler,
        filter: Filter,
        at: &[Coordinate; 2],
        quad: &mut Quad,
    ) -> [u32; 2] {
        let [mut u, mut v] = *at;
        if (u.to_bits() | v.to_bits()) >> Coordinate::FRAC_NBITS != 0 {
            [u, v] = each!(i in [0, 1] => reduce(at[i], sampler.wrap()[i]));
        }
        let x = Pair::new(u, self.width, filter);
        let y = Pair::new(v, self.height, filter);
        let (left, top) = (x.first as u32, y.first as u32);
        *quad = [left, left.wrapping_add(1), top, top.wrapping_add(1)];
        if left < self.width - 1 && top < self.height - 1 {
            let gather = self.format.descriptor().gather;
            // SAFETY: the storage holds every texel of the level, and each index lies within it.
            unsafe { gather(&self.storage, slice::from_mut(quad), filter == Filter::Linear) };
        } else {
            self.gather_wrapped(sampler, filter, quad);
        }
        [x.fraction, y.fraction]
    }

    /// Turns the indices of a [reduced](reduce) coordinate into texels.
    #[inline(never)]
    fn gather_wrapped(&self, sampler: &Sampler, filter: Filter, quad: &mut Quad) {
        let (sizes, mut wrapped) = ([self.width, self.height], *quad);
        for (place, (index, inside)) in wrapped.iter_mut().zip(quad.iter_mut()).enumerate() {
            keep_rolled();
            let (wrap, size) = (sampler.wrap()[place / 2 % 2], sizes[place / 2 % 2]);
            *index = wrap.texel(*index as i32, size as i32).unwrap_or(BORDER);
            *inside = *index & !BORDER;
        }
        self.gather_inline(slice::from_mut(quad), filter);
        let [left, right, top, bottom] = wrapped;
        if (left | right | top | bottom) & BORDER != 0 {
            let corners = [left | top, right | top, left | bottom, right | bottom];
            for (texel, corner) in quad.iter_mut().zip(corners) {
                if corner & BORDER != 0 {
                    *texel = u32::from_le_bytes(sampler.border());
                }
            }
        }
    }

    /// The texel under a point.
    #[inline(never)]
    pub(super) fn texel_at(&self, sampler: &Sampler, at: &[Coordinate; 2]) -> Texel {
        let mut quad = Quad::default();
        self.quad_at(sampler, Filter::Nearest, at, &mut quad);
        quad[0]
    }

    /// Gives the read at a point its share of a mean.
    #[inline(never)]
    pub(super) fn add_to(
        &self,
        mean: &mut Mean,
        sampler: &Sampler,
        filter: Filter,
        at: &[Coordinate; 2],
        share: u32,
    ) {
        let mut quad = Quad::default();
        let fractions = self.quad_at(sampler, filter, at, &mut quad);
        mean.add_quad(&quad, fractions, share);
    }
}
