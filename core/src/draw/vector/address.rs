//! The first stage: from places to the columns and rows that they read.

use fearless_simd::prelude::*;

use super::view::View;
use crate::draw::source::Axis;
use crate::draw::walk::Reading;
use crate::sampler::Wrap;
use crate::simd::room::{Filling, Room};
use crate::simd::{Flags, Parts, Words, inlined, splat, vectorized};

/// Where each pixel reads: the bits of its [`Texels`](crate::draw::source::Texels) on both axes.
pub(super) type Places<S> = [Words<S>; 2];

#[derive(Clone, Copy)]
pub(super) struct Address<S: Simd> {
    /// Of each pixel's first texel, in bytes.
    pub offsets: Words<S>,
    /// Across and down, from 0 to 256.
    pub fractions: [Words<S>; 2],
}

pub(super) struct Addresses<'a, S: Simd> {
    pub addresses: &'a mut [Address<S>],
    /// A bit for each vector that reads a border or across a seam, whose address is of no use.
    pub awkward: u64,
}

/// One axis of a level.
#[derive(Clone, Copy)]
pub(super) struct Side {
    wrap: Wrap,
    /// Added to each index.
    pub first: u32,
    count: u32,
    /// The texels of a period.
    length: u32,
    /// The bits of a place that count: all, unless its period is a power of two.
    mask: u32,
    /// How far past a place it reads: one texel or none.
    margin: u32,
    /// Places that sum to this, either side of a mirror's far edge, read alike.
    reflection: u32,
}

/// The two texels that each place reads on one axis.
pub(super) struct Pair<S: Simd> {
    /// They count from the window's first.
    pub indices: [Words<S>; 2],
    pub is_border: [Flags<S>; 2],
    pub fraction: Words<S>,
}

impl<S: Simd> Pair<S> {
    /// Where it reads nothing but the border.
    #[inline(always)]
    pub fn is_beyond(&self) -> Flags<S> {
        self.is_border[0] & self.is_border[1]
    }
}

impl Side {
    #[inline(always)]
    pub fn new(axis: &Axis, reading: &Reading) -> Self {
        // Repeating one texel is holding it.
        let wrap = if axis.repeats() && axis.size() == 1 {
            Wrap::Clamp
        } else {
            axis.wrap
        };
        let length = axis.size() << u32::from(wrap == Wrap::Mirror);
        let is_masked = matches!(wrap, Wrap::Repeat | Wrap::Mirror) && length.is_power_of_two();
        Self {
            wrap,
            first: axis.first(),
            count: axis.count(),
            length,
            mask: if is_masked { (length << 16) - 1 } else { !0 },
            margin: reading.margin >> 16,
            reflection: (length << 16).wrapping_add_signed(reading.reflection.to_bits()),
        }
    }

    /// The places from zero up to this one read no texel past the last.
    #[inline(always)]
    fn interior(&self) -> u32 {
        (self.count - self.margin) << 16
    }

    /// Moves places to the copy of the level at zero, reflected if they were in a mirror's.
    #[inline(always)]
    fn settle<S: Simd>(&self, simd: S, places: Words<S>) -> Words<S> {
        let mut places = places & self.mask;
        if self.mask == !0 && matches!(self.wrap, Wrap::Repeat | Wrap::Mirror) {
            // Half a texel is far more than floats lose.
            let texel: S::f32s = (places.cast_signed() >> 16).to_float();
            let periods = ((texel + 0.5) * (1.0 / self.length as f32)).to_int::<S::i32s>()
                + (places.cast_signed() >> 31);
            places -= (periods.cast_unsigned() << 16).times_halves(splat(simd, self.length << 16));
        }
        if self.wrap != Wrap::Mirror {
            return places;
        }
        let is_reflected = places.simd_ge(self.count << 16);
        is_reflected.select(splat(simd, self.reflection) - places, places)
    }

    /// Each place's first texel and its fraction, and whether the next texel is the other that
    /// it reads. Past the last texel but one, a held place gives the next all the weight.
    #[inline(always)]
    fn adjacent<S: Simd>(&self, simd: S, places: Words<S>) -> (Words<S>, Words<S>, Flags<S>) {
        let places = self.settle(simd, places);
        if matches!(self.wrap, Wrap::Repeat | Wrap::Border) || self.interior() == 0 {
            return (
                places >> 16,
                places >> 8 & 255,
                places.simd_lt(self.interior()),
            );
        }
        let held = places
            .cast_signed()
            .max(0)
            .cast_unsigned()
            .min((self.count - 1) << 16);
        let index = (held >> 16).min(self.count - 1 - self.margin);
        (
            index,
            (held >> 8) - (index << 8),
            Flags::<S>::splat(simd, true),
        )
    }

    #[inline(always)]
    pub fn pair<S: Simd>(&self, simd: S, places: Words<S>) -> Pair<S> {
        let places = self.settle(simd, places);
        let (index, last) = ((places.cast_signed() >> 16), self.count as i32 - 1);
        let held = inlined!(|index: S::i32s| index.min(last).max(0).cast_unsigned());
        let (first, mut second) = (held(index), held(index + 1));
        let mut is_border = [Flags::<S>::splat(simd, false); 2];
        if self.wrap == Wrap::Repeat {
            second = index.simd_eq(last).select(splat(simd, 0), second);
        }
        let mut is_flat = first.simd_eq(second);
        if self.wrap == Wrap::Border {
            let index = index.cast_unsigned();
            is_border = [index.simd_ge(self.count), (index + 1).simd_ge(self.count)];
            is_flat = is_border[0] & is_border[1];
        }
        Pair {
            indices: [first, second],
            is_border,
            fraction: is_flat.select(splat(simd, 0), places >> 8 & 255),
        }
    }

    /// The least and the greatest index that places can read on one axis.
    #[inline(always)]
    pub fn extent<S: Simd>(&self, simd: S, places: &[Places<S>], axis: usize) -> [u32; 2] {
        let mut least = S::i32s::splat(simd, i32::MAX);
        let mut most = S::i32s::splat(simd, i32::MIN);
        for places in places {
            let settled = self.settle(simd, places[axis]).cast_signed();
            (least, most) = (least.min(settled), most.max(settled));
        }
        let (least, most) = (least.reduce_min() >> 16, (most.reduce_max() >> 16) + 1);
        let last = self.count as i32 - 1;
        let wraps = self.wrap == Wrap::Repeat && most > last;
        let least = if wraps { 0 } else { least.min(last - 1).max(0) };
        [
            least as u32 + self.first,
            most.max(1).min(last) as u32 + self.first,
        ]
    }
}

#[inline(never)]
pub(super) fn address<'a, S: Simd>(
    simd: S,
    view: &View<'_>,
    places: &[Places<S>],
    room: &'a mut Room<Address<S>>,
) -> Addresses<'a, S> {
    vectorized!(simd, {
        let ([across, down], mut addresses, mut awkward) = (view.sides, Filling::new(room), 0);
        let (texel_bytes, stride) = (view.texel_bytes, view.planes.stride);
        let start =
            (across.first.wrapping_mul(texel_bytes)).wrapping_add(down.first.wrapping_mul(stride));
        for (index, &[x, y]) in places.iter().enumerate() {
            let (x, y) = (x & across.mask, y & down.mask);
            let (mut column, mut row, mut fractions) =
                (x >> 16, y >> 16, [x >> 8 & 255, y >> 8 & 255]);
            if !(x.simd_lt(across.interior()) & y.simd_lt(down.interior())).all_true() {
                let (x, y) = (across.adjacent(simd, x), down.adjacent(simd, y));
                (column, row, fractions) = (x.0, y.0, [x.1, y.1]);
                awkward |= u64::from(!(x.2 & y.2).all_true()) << index;
            }
            let offsets = row * stride + column.dot_halves(splat(simd, texel_bytes)) + start;
            addresses.push(Address { offsets, fractions });
        }
        Addresses {
            addresses: addresses.filled(),
            awkward,
        }
    })
}
