//! Coordinates in fixed point. A product in `f32` would lose a thousandth of a texel on the
//! largest texture, and whole texels a few thousand repeats from the origin.

use fixed::types::I27F37;

use crate::rolled::each;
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

/// The floor of `value`, held within ±2^24: from there on every `f32` is even, so all wrap alike.
#[inline(never)]
pub(crate) fn coordinate(value: f32) -> Coordinate {
    let (mantissa, exponent) = split(value);
    // With the mantissa at the limit's place, no shift to the left is left to do.
    Coordinate::from_bits(match exponent {
        ..=0 => (i64::from(mantissa) << POINT) >> (-exponent).min(63),
        _ => i64::from(mantissa.signum()) * LIMIT,
    })
}

/// As [`coordinate`], for the exact `a · b`.
#[inline(never)]
pub(crate) fn product(a: f32, b: f32) -> Coordinate {
    let ((a, a_exponent), (b, b_exponent)) = (split(a), split(b));
    let mantissa = i64::from(a) * i64::from(b);
    let shift = 15 - (a_exponent + b_exponent + POINT as i32);
    Coordinate::from_bits(if shift < 0 {
        mantissa.signum() * LIMIT
    } else {
        ((mantissa << 15) >> shift.min(63)).clamp(-LIMIT, LIMIT)
    })
}

/// A coordinate that reads the same texels, and whose indices [`Wrap::texel`] can take.
#[inline]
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
    pub weights: [f32; 2],
}

impl Pair {
    /// For a [reduced](reduce) coordinate, on an axis of `size` texels.
    #[inline(never)]
    pub fn new(coordinate: Coordinate, size: u32, filter: Filter) -> Self {
        let texels = coordinate.to_bits() * i64::from(size);
        if filter == Filter::Nearest {
            return Self {
                first: (texels >> POINT) as i32,
                weights: [1.0, 0.0],
            };
        }
        // Each weight is converted by itself: beside a clear texel, a tiny one decides the colour.
        const WHOLE: u32 = 1 << 31;
        let centered = texels - (1 << (POINT - 1));
        let fraction = (centered >> (POINT - 31)) as u32 % WHOLE;
        let parts = [WHOLE - fraction, fraction];
        Self {
            first: (centered >> POINT) as i32,
            weights: each!(i in [0, 1] => parts[i] as f32 / WHOLE as f32),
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
