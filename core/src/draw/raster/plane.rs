//! Linear functions of a place on the screen, for setting up draws.

use core::ops::{Add, Mul, Neg};

use crate::real::Real;

/// `per_x · x + per_y · y + constant`, with x and y counted from a draw's origin.
#[derive(Clone, Copy)]
pub(crate) struct Plane {
    pub per_x: Real,
    pub per_y: Real,
    pub constant: Real,
}

impl Plane {
    pub const fn new([per_x, per_y, constant]: [Real; 3]) -> Self {
        Self {
            per_x,
            per_y,
            constant,
        }
    }

    pub const fn level(constant: Real) -> Self {
        Self::new([Real::ZERO, Real::ZERO, constant])
    }

    pub const fn is_level(&self) -> bool {
        self.per_x.is_zero() && self.per_y.is_zero()
    }

    /// The plane on the grid of pixel centres, in units of `2^-fraction_bits` and modulo 2^64.
    #[inline(never)]
    pub fn on_grid(&self, origin: [i32; 2], fraction_bits: i32) -> FixedPlane {
        let (per_x, per_y) = (
            self.per_x.wrapping_bits(fraction_bits),
            self.per_y.wrapping_bits(fraction_bits),
        );
        let half = |slope: Real| slope.wrapping_bits(fraction_bits - 1);
        let at_origin = self
            .constant
            .wrapping_bits(fraction_bits)
            .wrapping_add(half(self.per_x))
            .wrapping_add(half(self.per_y));
        let constant = FixedPlane {
            per_x,
            per_y,
            constant: at_origin,
        }
        .at(-origin[0], -origin[1]);
        FixedPlane {
            per_x,
            per_y,
            constant,
        }
    }
}

impl Add<&Plane> for Plane {
    type Output = Self;

    #[inline(never)]
    fn add(self, other: &Self) -> Self {
        Self::new([
            self.per_x + other.per_x,
            self.per_y + other.per_y,
            self.constant + other.constant,
        ])
    }
}

impl Neg for Plane {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new([-self.per_x, -self.per_y, -self.constant])
    }
}

impl Mul<Real> for &Plane {
    type Output = Plane;

    #[inline(never)]
    fn mul(self, factor: Real) -> Plane {
        Plane::new([
            self.per_x * factor,
            self.per_y * factor,
            self.constant * factor,
        ])
    }
}

/// A plane in fixed point: a function of a screen pixel's column and row. Being exact, it has the same value at
/// a pixel however that pixel is reached.
#[derive(Clone, Copy, Default)]
pub(crate) struct FixedPlane {
    pub per_x: i64,
    pub per_y: i64,
    pub constant: i64,
}

impl FixedPlane {
    #[inline(never)]
    pub fn negated_if(self, negate: bool) -> Self {
        if negate {
            Self {
                per_x: -self.per_x,
                per_y: -self.per_y,
                constant: -self.constant,
            }
        } else {
            self
        }
    }

    /// For a column and a row of less than 2^16 either way.
    #[inline(never)]
    pub fn at(&self, x: i32, y: i32) -> i64 {
        self.constant
            .wrapping_add(times(self.per_x, x))
            .wrapping_add(times(self.per_y, y))
    }
}

impl Add for FixedPlane {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            per_x: self.per_x + other.per_x,
            per_y: self.per_y + other.per_y,
            constant: self.constant + other.constant,
        }
    }
}

/// The product, modulo 2^64, by a factor of less than 2^16 either way.
#[inline(always)]
fn times(value: i64, factor: i32) -> i64 {
    if cfg!(thumb1) {
        times_in_pieces(value, factor)
    } else {
        value.wrapping_mul(factor.into())
    }
}

/// The whole product by a factor of at most 2^15 either way.
#[inline(always)]
pub(crate) fn widening_times(value: i32, factor: i32) -> i64 {
    if cfg!(thumb1) {
        (i64::from((value >> 16) * factor) << 16) + i64::from((value & 0xffff) * factor)
    } else {
        i64::from(value) * i64::from(factor)
    }
}

/// For a core with no long multiply.
#[inline(never)]
fn times_in_pieces(value: i64, factor: i32) -> i64 {
    let (value, factor) = (
        if factor < 0 {
            value.wrapping_neg()
        } else {
            value
        },
        factor.unsigned_abs(),
    );
    let low = (value as u32 & 0xffff) * factor;
    let middle = (value as u32 >> 16) * factor + (low >> 16);
    let high = ((value >> 32) as u32)
        .wrapping_mul(factor)
        .wrapping_add(middle >> 16);
    i64::from(high) << 32 | i64::from(middle << 16 | low & 0xffff)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn multiplying_in_pieces_is_exact() {
        for value in [
            0,
            -1,
            i64::MIN,
            i64::MAX,
            0x1234_5678_9abc_def1,
            -0xffff_ffff,
        ] {
            for factor in [0, 1, -1, 777, 65535, -65535] {
                assert_eq!(
                    times_in_pieces(value, factor),
                    value.wrapping_mul(factor.into())
                );
            }
        }
    }
}
