//! Finding and fetching the texels around a point of one level.
#![allow(unsafe_code)]

use core::slice;

use super::coordinate::{Coordinate, Pair, reduce};
use super::mean::{Corners, Mean};
use crate::color::WIDENED;
use crate::format::texel::split_565;
use crate::format::{FormatId, Quad, Storage, Texel};
use crate::level::Level;
use crate::rolled::{each, keep_rolled};
use crate::sampler::{Filter, Sampler};

/// Set in an index that reads the border. With this bit cleared, it is still a valid index.
const BORDER: u32 = 1 << 31;

/// A point that any level can be read at.
pub(super) struct Point<'s> {
    /// It has been [reduced](reduce).
    at: [Coordinate; 2],
    sampler: &'s Sampler,
}

impl<'s> Point<'s> {
    #[inline(always)]
    pub fn new(sampler: &'s Sampler, mut at: [Coordinate; 2]) -> Self {
        if (at[0].to_bits() | at[1].to_bits()) >> Coordinate::FRAC_NBITS != 0 {
            at = each!(i in [0, 1] => reduce(at[i], sampler.wrap()[i]));
        }
        Self { at, sampler }
    }

    /// For coordinates from 0 up to 1, which need no reducing.
    #[inline(always)]
    pub fn on_image(sampler: &'s Sampler, at: [Coordinate; 2]) -> Self {
        Self { at, sampler }
    }
}

impl Level<'_> {
    /// Fills `quad` with the texels around a point, of which a nearest read takes only the first.
    /// It returns how far right of that one and below it the point lies, out of 2^32.
    #[inline(always)]
    pub(super) fn quad_at(&self, point: &Point<'_>, filter: Filter, quad: &mut Quad) -> [u32; 2] {
        let [x, y] = self.pairs(point, filter);
        self.gather_at([x.first, y.first], point.sampler, filter, quad);
        [x.fraction, y.fraction]
    }

    #[inline(always)]
    fn pairs(&self, point: &Point<'_>, filter: Filter) -> [Pair; 2] {
        each!(axis in [0, 1] => Pair::new(point.at[axis], [self.width, self.height][axis], filter))
    }

    /// Whether it has a texel, and those right of it and below it.
    #[inline(always)]
    fn holds_quad(&self, [left, top]: [i32; 2]) -> bool {
        (left as u32) < self.width - 1 && (top as u32) < self.height - 1
    }

    #[inline(always)]
    fn gather_at(&self, first: [i32; 2], sampler: &Sampler, filter: Filter, quad: &mut Quad) {
        *quad = each!(i in [0, 1, 2, 3] => (first[i / 2] + i as i32 % 2) as u32);
        if self.holds_quad(first) {
            let gather = self.format.descriptor().gather;
            // SAFETY: the storage holds every texel of the level, and each index lies within it.
            unsafe {
                gather(
                    &self.storage,
                    slice::from_mut(quad),
                    filter == Filter::Linear,
                )
            };
        } else {
            self.gather_wrapped(sampler, filter, quad);
        }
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
    pub(super) fn texel_at(&self, point: &Point<'_>) -> Texel {
        let mut quad = Quad::default();
        self.quad_at(point, Filter::Nearest, &mut quad);
        quad[0]
    }

    /// Adds the read at a point to a mean, weighted by its share.
    #[inline(always)]
    pub(super) fn add_to(&self, mean: &mut Mean, point: &Point<'_>, filter: Filter, share: u32) {
        match filter {
            Filter::Nearest => self.add_nearest(mean, point, share),
            Filter::Linear => self.add_bilinear(mean, point, share),
        }
    }

    #[inline(never)]
    fn add_nearest(&self, mean: &mut Mean, point: &Point<'_>, share: u32) {
        mean.add_quad(&[self.texel_at(point); 4], [0; 2], share);
    }

    #[inline(never)]
    fn add_bilinear(&self, mean: &mut Mean, point: &Point<'_>, share: u32) {
        let [x, y] = self.pairs(point, Filter::Linear);
        let (first, fractions, id) = (
            [x.first, y.first],
            [x.fraction, y.fraction],
            self.format.id(),
        );
        if matches!(id, FormatId::Rgb565 | FormatId::Rgb565Be) && self.holds_quad(first) {
            let Storage { pixels, stride, .. } = self.storage;
            let start = y.first as usize * stride + x.first as usize * 2;
            let rows = each!(row in [0, 1] => {
                // SAFETY: the storage holds both texels of both rows.
                let bytes = unsafe { pixels.as_ptr().add(start + row * stride).cast::<[u8; 4]>().read() };
                match id {
                    FormatId::Rgb565 => u32::from_le_bytes(bytes),
                    _ => u32::from_be_bytes(bytes).rotate_left(16),
                }
            });
            return mean.add_quad(&Packed565(rows), fractions, share);
        }
        let mut quad = Quad::default();
        self.gather_at(first, point.sampler, Filter::Linear, &mut quad);
        mean.add_quad(&quad, fractions, share);
    }
}

/// Two rows of two RGB565 texels. Making RGBA8 of them first would add a fifth to a read.
struct Packed565([u32; 2]);

impl Corners for Packed565 {
    #[inline(always)]
    fn byte(&self, texel: usize, channel: usize) -> u32 {
        let value = self.0[texel / 2] >> (texel % 2 * 16) & 0xffff;
        match channel {
            0..3 => (WIDENED[split_565(value)[channel] as usize + 32 * (channel % 2)] as u8).into(),
            _ => 255,
        }
    }
}
