//! Floating point in integers, for setting up draws.
//!
//! Set-up needs the range of floats, but the CPU's own would link kilobytes of helpers on a
//! Cortex-M0+, and some SDKs swap in helpers that round differently. `Real` gives the same
//! bits everywhere, has six more of them than `f32`, and can neither overflow nor be NaN.

use core::ops::{Add, Mul, Neg, Sub};

use crate::color::table;
use crate::error::Error;

/// `mantissa · 2^exponent`, where the mantissa is zero or has a magnitude in `2^29..2^30`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Real {
    mantissa: i32,
    exponent: i32,
}

/// The bit that is a mantissa's highest.
pub(crate) const POINT: i32 = 29;

impl Real {
    /// Its exponent is below every other, so sums and comparisons need no special case.
    pub const ZERO: Self = Self {
        mantissa: 0,
        exponent: -(1 << 20),
    };
    pub const HALF: Self = Self::new(1, -1);
    pub const ONE: Self = Self::new(1, 0);

    /// `value · 2^exponent`, for any value but `i32::MIN`.
    pub const fn new(value: i32, exponent: i32) -> Self {
        if value == 0 {
            return Self::ZERO;
        }
        let zeros = leading_zeros(value.unsigned_abs());
        Self {
            mantissa: (value << (zeros - 1)) >> 1,
            exponent: exponent + 2 - zeros as i32,
        }
    }

    #[inline(never)]
    pub const fn from_int(value: i32) -> Self {
        Self::new(value, 0)
    }

    #[inline(never)]
    pub const fn from_f32(value: f32) -> Result<Self, Error> {
        let bits = value.to_bits();
        let fraction = (bits & 0x7f_ffff) as i32;
        let (magnitude, exponent) = match (bits >> 23) & 0xff {
            0xff => return Err(Error::NotFinite),
            0 => (fraction, -149),
            biased => (fraction | 1 << 23, biased as i32 - 150),
        };
        let signed = if bits >> 31 == 0 {
            magnitude
        } else {
            -magnitude
        };
        Ok(Self::new(signed, exponent))
    }

    /// Converts values as far as they are finite, and says whether all are.
    #[inline(never)]
    pub fn convert(values: &[f32], reals: &mut [Self]) -> bool {
        reals.iter_mut().zip(values).all(|(real, value)| {
            Self::from_f32(*value)
                .map(|converted| *real = converted)
                .is_ok()
        })
    }

    #[inline(always)]
    pub fn from_f32s<const N: usize>(values: &[f32; N]) -> Result<[Self; N], Error> {
        let mut reals = [Self::ZERO; N];
        if Self::convert(values, &mut reals) {
            Ok(reals)
        } else {
            Err(Error::NotFinite)
        }
    }

    /// The nearest `f32`; zero below its normal range.
    pub fn to_f32(self) -> Result<f32, Error> {
        let biased = self.log2_floor() + 127;
        if biased <= 0 {
            return Ok(0.0);
        }
        // The hidden bit, and a carry out of the rounding, each add one to the exponent.
        let rounded = (self.mantissa.unsigned_abs() + (1 << 5)) >> 6;
        let bits = ((biased.min(255) as u32 - 1) << 23) + rounded;
        if bits >> 23 >= 0xff {
            return Err(Error::NotFinite);
        }
        Ok(f32::from_bits(bits | (self.mantissa as u32 & 1 << 31)))
    }

    /// The floor of `self · 2^fraction_bits`, modulo 2^64.
    #[inline(never)]
    pub const fn wrapping_bits(self, fraction_bits: i32) -> i64 {
        let shift = self.exponent + fraction_bits;
        // Spelled out in words, since a 64-bit shift is a library call on a Cortex-M0+.
        let (high, low) = match shift {
            ..=0 => return shift_down(self.mantissa, -shift) as i64,
            1..32 => (self.mantissa >> (32 - shift), self.mantissa << shift),
            32..64 => (self.mantissa << (shift - 32), 0),
            64.. => (0, 0),
        };
        (high as i64) << 32 | low as u32 as i64
    }

    /// The floor of `self · 2^fraction_bits`, clamped to ±(2^31 − 1).
    #[inline]
    pub const fn saturating_bits(self, fraction_bits: i32) -> i32 {
        match self.exponent + fraction_bits {
            shift @ ..=0 => shift_down(self.mantissa, -shift),
            1 => self.mantissa << 1,
            _ => self.mantissa.signum() * i32::MAX,
        }
    }

    /// `self · 2^power`.
    pub const fn scaled(self, power: i32) -> Self {
        Self {
            mantissa: self.mantissa,
            exponent: self.exponent + power,
        }
    }

    /// The floor of log2 of the magnitude; hugely negative for zero.
    pub const fn log2_floor(self) -> i32 {
        self.exponent + POINT
    }

    /// The mantissa and the exponent.
    pub const fn parts(self) -> (i32, i32) {
        (self.mantissa, self.exponent)
    }

    pub const fn is_zero(self) -> bool {
        self.mantissa == 0
    }

    pub const fn is_negative(self) -> bool {
        self.mantissa < 0
    }

    pub const fn is_positive(self) -> bool {
        self.mantissa > 0
    }

    pub const fn abs(self) -> Self {
        Self {
            mantissa: self.mantissa.abs(),
            exponent: self.exponent,
        }
    }

    /// `self`, negated if `negate`.
    pub fn negated_if(self, negate: bool) -> Self {
        if negate { -self } else { self }
    }

    /// `self · factor + addend`.
    #[inline(always)]
    pub fn mul_add(self, factor: Self, addend: Self) -> Self {
        if self.is_zero() {
            addend
        } else {
            self * factor + addend
        }
    }

    /// `1 / self` to 28 bits, with no division; zero for zero.
    #[inline(never)]
    pub fn recip(self) -> Self {
        if self.is_zero() {
            return self;
        }
        let refined = fine_reciprocal(self.mantissa.unsigned_abs());
        Self {
            mantissa: refined.clamp(1 << POINT, (2 << POINT) - 1),
            exponent: -59 - self.exponent,
        }
        .negated_if(self.is_negative())
    }

    /// The length of a vector.
    #[inline(never)]
    pub fn hypot(&[x, y]: &[Self; 2]) -> Self {
        let square = x * x + y * y;
        let even = (square.mantissa as u32) << (square.exponent & 1);
        let guess = Self::from_int(even.isqrt() as i32).scaled(square.exponent >> 1);
        // One step of Heron's method doubles its 15 bits.
        (guess + square * guess.recip()).scaled(-1)
    }
}

/// For a value that is not zero.
#[inline(always)]
pub(crate) const fn leading_zeros(value: u32) -> u32 {
    if cfg!(thumb1) {
        leading_zeros_by_table(value)
    } else {
        value.leading_zeros()
    }
}

/// For a value that is not zero.
#[inline(always)]
pub(crate) const fn trailing_zeros(value: i32) -> u32 {
    if cfg!(thumb1) {
        31 - leading_zeros((value & value.wrapping_neg()) as u32)
    } else {
        value.trailing_zeros()
    }
}

/// For a core with no instruction for it. The compiler's routine takes twice as long.
#[inline(never)]
const fn leading_zeros_by_table(value: u32) -> u32 {
    static OF_BYTE: [u8; 256] = table!(|byte| (byte as u8).leading_zeros() as u8);
    let (half, zeros) = if value >> 16 == 0 {
        (value, 16)
    } else {
        (value >> 16, 0)
    };
    let (byte, zeros) = if half >> 8 == 0 {
        (half, zeros + 8)
    } else {
        (half >> 8, zeros)
    };
    zeros + OF_BYTE[byte as usize % 256] as u32
}

/// `value >> shift` for any shift that is not negative.
#[inline(always)]
const fn shift_down(value: i32, shift: i32) -> i32 {
    value >> if shift < 31 { shift } else { 31 }
}

/// `2^30 / value` within one, for a value in `2^15..2^16`: a line, then two Newton steps.
#[inline(always)]
pub(crate) fn reciprocal(value: u32) -> u32 {
    let line = 46_261 - ((value * 30_840) >> 16);
    let newton = |guess: u32| (guess * (((1 << 31) - value * guess) >> 14) + (1 << 15)) >> 16;
    newton(newton(line))
}

/// `2^59 / value` to 28 bits, for a value in `2^29..2^30`.
#[inline(always)]
pub(crate) fn fine_reciprocal(value: u32) -> i32 {
    let guess = reciprocal(value >> 14) as i32;
    // The product is so near 2^44 that its low word is the whole difference.
    let excess = (value as i32).wrapping_mul(guess);
    (guess << 15) - (((excess >> 15) * guess) >> 14)
}

/// The floor of `a · b / 2^29`, for magnitudes of at most 2^30 that are not both 2^30.
#[inline(always)]
pub(crate) const fn mul_q29(a: i32, b: i32) -> i32 {
    if cfg!(thumb1) {
        mul_q29_in_halves(a, b)
    } else {
        ((a as i64 * b as i64) >> POINT) as i32
    }
}

/// For a core with no long multiply.
#[inline(always)]
const fn mul_q29_in_halves(a: i32, b: i32) -> i32 {
    let (a_high, a_low, b_high, b_low) = (a >> 15, a & 0x7fff, b >> 15, b & 0x7fff);
    let middle = a_high * b_low + a_low * b_high + ((a_low * b_low) >> 15);
    ((a_high * b_high) << 1).wrapping_add(middle >> 14)
}

impl Neg for Real {
    type Output = Self;

    fn neg(self) -> Self {
        Self {
            mantissa: -self.mantissa,
            exponent: self.exponent,
        }
    }
}

impl Add for Real {
    type Output = Self;

    #[inline(never)]
    fn add(self, other: Self) -> Self {
        if self.exponent >= other.exponent {
            self.add_smaller(other)
        } else {
            other.add_smaller(self)
        }
    }
}

impl Real {
    #[inline(always)]
    fn add_smaller(self, small: Self) -> Self {
        let gap = self.exponent - small.exponent;
        if gap > POINT {
            return self;
        }
        let sum = self.mantissa + (small.mantissa >> gap);
        // Most sums move the top bit by at most one, which is far cheaper than counting zeros on
        // a core that has no instruction for it.
        let (mantissa, excess) = match sum.unsigned_abs() >> (POINT - 1) {
            4.. if cfg!(thumb1) => (sum >> 1, 1),
            2.. if cfg!(thumb1) => (sum, 0),
            1 if cfg!(thumb1) => (sum << 1, -1),
            _ => return Self::new(sum, self.exponent),
        };
        Self {
            mantissa,
            exponent: self.exponent + excess,
        }
    }
}

impl Sub for Real {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Real {
    type Output = Self;

    #[inline(never)]
    fn mul(self, other: Self) -> Self {
        let product = mul_q29(self.mantissa, other.mantissa);
        if product == 0 {
            return Self::ZERO;
        }
        let carry = (product.unsigned_abs() >> (POINT + 1)) as i32;
        Self {
            mantissa: product >> carry,
            exponent: self.exponent + other.exponent + POINT + carry,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(real: Real) -> f64 {
        f64::from(real.mantissa) * libm::exp2(f64::from(real.exponent))
    }

    fn samples() -> impl Iterator<Item = Real> + Clone {
        let scattered = (1..300_i32).map(|i| Real::new(i.wrapping_mul(0x3779_b97f), i % 41 - 50));
        let limits = [1, -1, (1 << 30) - 1, 1 - (1 << 30)].map(Real::from_int);
        scattered.chain(limits)
    }

    #[test]
    fn arithmetic_keeps_28_bits() {
        let close = |got: Real, want: f64, scale: f64| (value(got) - want).abs() <= scale * 4e-9;
        for (a, b) in samples().flat_map(|a| samples().map(move |b| (a, b))) {
            let (x, y) = (value(a), value(b));
            assert!(close(a * b, x * y, (x * y).abs()), "{x} * {y}");
            assert!(close(a + b, x + y, x.abs() + y.abs()), "{x} + {y}");
            assert_eq!(
                mul_q29_in_halves(a.mantissa, b.mantissa),
                mul_q29(a.mantissa, b.mantissa)
            );
        }
    }

    #[test]
    fn reciprocals_are_close_for_every_leading_bits() {
        for mantissa in (1 << 29..1 << 30).step_by(4093) {
            let real = Real::from_int(mantissa);
            let error = value(real.recip()) * value(real) - 1.0;
            assert!(error.abs() < 1e-8, "{mantissa}: {error}");
        }
    }

    #[test]
    fn the_table_counts_leading_zeros() {
        for value in (0..32).flat_map(|bit| [1 << bit, u32::MAX >> bit]) {
            assert_eq!(leading_zeros_by_table(value), value.leading_zeros());
        }
    }

    #[test]
    fn floats_survive_the_round_trip() {
        for float in [0.0, 1.0, -0.1, 3e38, -2e-38, 16_777_215.0] {
            assert_eq!(Real::from_f32(float).and_then(Real::to_f32), Ok(float));
        }
        assert_eq!(Real::from_f32(f32::NAN), Err(Error::NotFinite));
        assert_eq!(Real::new(1, 128).to_f32(), Err(Error::NotFinite));
    }

    #[test]
    fn fixed_point_is_the_floor() {
        for (real, bits) in samples().flat_map(|real| (0..70).map(move |bits| (real, bits))) {
            let want = libm::floor(value(real.scaled(bits))) as i128;
            assert_eq!(real.wrapping_bits(bits), want as i64);
            let limit = i128::from(i32::MAX);
            assert_eq!(real.saturating_bits(bits), want.clamp(-limit, limit) as i32);
        }
    }
}
