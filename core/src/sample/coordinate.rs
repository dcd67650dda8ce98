//! Coordinates in fixed point. A product in `f32` would lose a thousandth of a texel on the
//! largest texture, and whole texels a few thousand repeats from the origin.

use fixed::types::I27F37;

use crate::sampler::{Filter, Wrap};

/// A u or a v. Sums wrap, which only huge coordinates notice.
pub(crate) type Coordinate = I27F37;

const POINT: u32 = Coordinate::FRAC_NBITS;
const LIMIT: i64 = 1 << (24 + POINT);

/// A float as `mantissa · 2^exponent`. NaN is 0, and infinity is merely huge.
#[inline(always)]
fn split(value: f32) -> (i32, i32) {
    let bits = value.to_bits();
    let (fraction, biased) = ((bits & 0x7f_ffff) as i32, (bits >> 23) as u8);
    let magnitude = match biased {
        0 => fraction << 1,
        0xff if fraction != 0 => 0,
        _ => fraction | 1 << 23,
    };
    let sign = bits as i32 >> 31;
    ((magnitude ^ sign) - sign, i32::from(biased) - 150)
}

/// The floor of `mantissa · 2^exponent`, clamped to ±2^24: from there on every `f32` is even, so
/// all wrap alike.
#[inline(never)]
fn held(mantissa: i64, exponent: i32) -> Coordinate {
    let shift = exponent + POINT as i32;
    Coordinate::from_bits(if shift < 0 {
        mantissa >> (-shift).min(63)
    } else if mantissa.abs() > LIMIT >> shift.min(63) {
        mantissa.signum() * LIMIT
    } else {
        mantissa << shift.min(63)
    })
}

/// The floor of `value`, [clamped](held).
#[inline(never)]
pub(crate) fn coordinate(value: f32) -> Coordinate {
    match shifted::<31>(value.abs()) {
        Some(size) if value.is_sign_negative() => -size,
        Some(size) => size,
        None => product(value, 1.0),
    }
}

/// The same, if `value` is from 2^-14 up to 1.
#[inline(always)]
pub(crate) fn on_image(value: f32) -> Option<Coordinate> {
    shifted::<14>(value)
}

/// A value from 2^-14 up to so many powers of two more, whose mantissa one short shift places.
#[inline(always)]
fn shifted<const POWERS: u32>(value: f32) -> Option<Coordinate> {
    let bits = value.to_bits();
    let (shift, mantissa) = (
        (bits >> 23).wrapping_sub(150 - POINT),
        bits & 0x7f_ffff | 1 << 23,
    );
    if shift >= POWERS {
        return None;
    }
    let (high, low) = (mantissa >> 1 >> (31 - shift), mantissa << shift);
    Some(Coordinate::from_bits(
        i64::from(high) << 32 | i64::from(low),
    ))
}

/// As [`coordinate`], for the exact `a · b`.
#[inline(never)]
pub(crate) fn product(a: f32, b: f32) -> Coordinate {
    let (b, exponent) = split(b);
    scaled(a, b, exponent)
}

/// As [`coordinate`], for the exact `factor · mantissa · 2^exponent`.
#[inline(always)]
pub(crate) fn scaled(factor: f32, mantissa: i32, exponent: i32) -> Coordinate {
    let (factor, more) = split(factor);
    held(i64::from(factor) * i64::from(mantissa), exponent + more)
}

/// A coordinate that reads the same texels, and whose indices [`Wrap::texel`] can take.
#[inline(always)]
pub(crate) fn reduce(coordinate: Coordinate, wrap: Wrap) -> Coordinate {
    let (whole, fraction) = (coordinate.to_bits() >> POINT, coordinate.frac());
    let whole = match wrap {
        Wrap::Repeat => 0,
        Wrap::Mirror => -(whole as i32 & 1),
        Wrap::Clamp | Wrap::Border => (whole as i32).clamp(-2, 2),
    };
    Coordinate::from_bits(i64::from(whole) << POINT | fraction.to_bits())
}

/// The two texels of one axis that a read takes.
#[derive(Clone, Copy)]
pub(crate) struct Pair {
    /// The index of the first, not yet wrapped.
    pub first: i32,
    /// The second's weight, out of 2^32.
    pub fraction: u32,
}

impl Pair {
    /// For a [reduced](reduce) coordinate, on an axis of `size` texels.
    #[inline(always)]
    pub fn new(coordinate: Coordinate, size: u32, filter: Filter) -> Self {
        let texels = coordinate.to_bits() * i64::from(size);
        let (place, kept) = match filter {
            Filter::Nearest => (texels, 0),
            Filter::Linear => (texels - (1 << (POINT - 1)), u32::MAX),
        };
        Self {
            first: (place >> POINT) as i32,
            fraction: (place >> (POINT - 32)) as u32 & kept,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn products_are_exact_floors() {
        let values = [0.0, 1.0, -1.0, 0.1, -1000.3, 1e-44, -1e-20, 4097.5, 3e38];
        for (a, b) in values.into_iter().flat_map(|a| values.map(|b| (a, b))) {
            let exact = (f64::from(a) * f64::from(b)).clamp(-16_777_216.0, 16_777_216.0);
            let want = libm::floor(exact * libm::exp2(POINT.into()));
            assert_eq!(product(a, b).to_bits(), want as i64, "{a} * {b}");
            assert_eq!(coordinate(a), product(a, 1.0));
        }
        assert_eq!(product(f32::NAN, 1.0), 0);
        assert_eq!(product(f32::INFINITY, 0.0), 0);
        assert_eq!(product(f32::NEG_INFINITY, 1.0), -(1 << 24));
    }
}
