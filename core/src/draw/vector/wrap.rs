//! Wrapping, lane by lane. [`Axis::cut`] does it by cutting runs, but on a small level those are
//! shorter than a vector.

use fearless_simd::prelude::*;

use crate::draw::raster::wrap::Axis;
use crate::sampler::Wrap;
use crate::simd::{Flags, Parts, Words, splat};

/// Places below this one read only texels of the window.
#[inline(always)]
pub(super) fn limit(axis: &Axis) -> u32 {
    axis.limit.max(0) as u32
}

/// Places within a period of so many texels.
#[inline(always)]
fn remainder<S: Simd>(simd: S, places: Words<S>, period: u32) -> Words<S> {
    if period.is_power_of_two() {
        return places & ((period << 16) - 1);
    }
    // Half a texel is far more than floats lose.
    let texel: S::f32s = (places.cast_signed() >> 16).to_float();
    let periods =
        ((texel + 0.5) * (1.0 / period as f32)).to_int::<S::i32s>() + (places.cast_signed() >> 31);
    places - (periods.cast_unsigned() << 16).times_halves(splat(simd, period << 16))
}

/// Places on the window that read as these do. A border is held, as if by a clamp.
#[inline(always)]
pub(super) fn wrapped<S: Simd>(simd: S, axis: &Axis, mut places: Words<S>) -> Words<S> {
    let count = u32::from(axis.window.count);
    if axis.wrap == Wrap::Repeat {
        return remainder(simd, places, count);
    } else if axis.wrap == Wrap::Mirror {
        let offset = axis.reach.offset as u32;
        let within = remainder(simd, places - offset, 2 * count);
        places = within.min(splat(simd, (count << 17) - 1) - within) + offset;
    }
    places.cast_signed().max(0).cast_unsigned().min(limit(axis))
}

/// Where places read nothing but the border.
#[inline(always)]
pub(super) fn is_beyond<S: Simd>(simd: S, axis: &Axis, places: Words<S>) -> Flags<S> {
    let (margin, count) = (u32::from(axis.reach.margin), u32::from(axis.window.count));
    (places + (margin << 16)).simd_ge((count + margin) << 16)
        & Flags::<S>::splat(simd, axis.wrap == Wrap::Border)
}

/// Where they read any of it.
#[inline(always)]
pub(super) fn reads_border<S: Simd>(simd: S, axis: &Axis, places: Words<S>) -> Flags<S> {
    places.simd_ge((axis.limit + 1) as u32) & Flags::<S>::splat(simd, axis.wrap == Wrap::Border)
}
