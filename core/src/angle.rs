//! Angles, and their sines in integers.

use crate::error::Error;
use crate::real::{POINT, Real, mul_q29};
use crate::rolled::keep_rolled;

const ONE: i32 = 1 << POINT;

/// An angle, made from degrees or radians.
///
/// ```
/// use texlet::Angle;
///
/// assert_eq!(Angle::from_degrees(-90.0), Angle::from_degrees(270.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Angle {
    /// In 2^-32 of a turn.
    turn: u32,
    /// The call that uses the angle reports this error, so that making an angle cannot fail.
    not_finite: bool,
}

impl Angle {
    /// No turn.
    pub const ZERO: Self = Self {
        turn: 0,
        not_finite: false,
    };

    /// An angle of so many degrees.
    pub const fn from_degrees(degrees: f32) -> Self {
        Self::from_units(degrees, 3_054_198_967, 40)
    }

    /// An angle of so many radians.
    pub const fn from_radians(radians: f32) -> Self {
        Self::from_units(radians, 2_734_261_102, 34)
    }

    /// One unit is `turns / 2^turn_bits` of a turn.
    const fn from_units(units: f32, turns: i64, turn_bits: i32) -> Self {
        let Ok(units) = Real::from_f32(units) else {
            return Self {
                turn: 0,
                not_finite: true,
            };
        };
        let point = POINT - units.log2_floor();
        let product = units.saturating_bits(point) as i64 * turns;
        Self {
            // Rounded to 2^-28, which hides the error of `turns` and so keeps right angles exact.
            turn: match point + turn_bits - 28 {
                excess @ 1..63 => ((((product >> (excess - 1)) + 1) >> 1) as u32) << 4,
                _ => 0,
            },
            not_finite: false,
        }
    }

    /// The sine and the cosine, exact at quarter turns.
    pub(crate) fn sin_cos(self) -> Result<(Real, Real), Error> {
        const QUARTER_PI: i32 = 421_657_428;
        if self.not_finite {
            return Err(Error::NotFinite);
        }
        let quadrant = self.turn.wrapping_add(1 << 29) >> 30;
        let x = mul_q29(self.turn.wrapping_sub(quadrant << 30) as i32, QUARTER_PI);
        let square = mul_q29(x, x);
        let series = |ratios| series(square, ratios);
        let sine = mul_q29(
            x,
            series(&[ONE / 110, ONE / 72, ONE / 42, ONE / 20, ONE / 6]),
        );
        let cosine = series(&[ONE / 90, ONE / 56, ONE / 30, ONE / 12, ONE / 2]);
        let (sine, cosine) = match quadrant {
            0 => (sine, cosine),
            1 => (cosine, -sine),
            2 => (-sine, -cosine),
            _ => (-cosine, sine),
        };
        Ok((Real::new(sine, -POINT), Real::new(cosine, -POINT)))
    }
}

/// A Taylor series, given the ratio of each term to the one before, last term first.
#[inline(never)]
fn series(square: i32, ratios: &[i32; 5]) -> i32 {
    ratios.iter().fold(ONE, |sum, ratio| {
        keep_rolled();
        ONE - mul_q29(mul_q29(square, *ratio), sum)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sin_cos(angle: Angle) -> (f64, f64) {
        let (sine, cosine) = angle.sin_cos().unwrap();
        let value = |real: Real| real.wrapping_bits(40) as f64 / (1_u64 << 40) as f64;
        (value(sine), value(cosine))
    }

    #[test]
    fn sines_match_libm() {
        for step in -3000..3000 {
            let units = step as f32 * 0.0137;
            for (angle, radians) in [
                (Angle::from_radians(units), f64::from(units)),
                (
                    Angle::from_degrees(units * 32.0),
                    f64::from(units * 32.0).to_radians(),
                ),
            ] {
                let (sine, cosine) = sin_cos(angle);
                assert!((sine - libm::sin(radians)).abs() < 3e-8, "{radians}");
                assert!((cosine - libm::cos(radians)).abs() < 3e-8, "{radians}");
            }
        }
    }

    #[test]
    fn quarter_turns_are_exact() {
        assert_eq!(sin_cos(Angle::from_degrees(0.0)), (0.0, 1.0));
        assert_eq!(sin_cos(Angle::from_degrees(90.0)), (1.0, 0.0));
        assert_eq!(sin_cos(Angle::from_degrees(-180.0)), (0.0, -1.0));
        assert_eq!(sin_cos(Angle::from_degrees(270.0)), (-1.0, 0.0));
    }
}
