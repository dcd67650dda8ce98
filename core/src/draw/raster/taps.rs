//! Which reads a pixel takes: its footprint, measured in integers.

use super::wrap::{Axis, MAX_TAP_STEP};
use crate::draw::pixel::types::Place;
use crate::level::Level;
use crate::level_rule::EllipseLods;
use crate::real::{Real, leading_zeros};
use crate::sampler::{Filter, Lod, Sampler};

/// The levels and the taps that a pixel taps.
#[derive(Clone, Copy)]
pub(crate) struct Taps {
    pub filter: Filter,
    pub level: u32,
    /// The next level's share, out of 256.
    pub next_share: u32,
    /// How many there are on each level.
    pub count: u32,
    /// From a tap to the next, in level-0 texels: these times `2^tap_exponent`.
    tap_step: [i32; 2],
    tap_exponent: i32,
}

/// [`measure`], by pointer so that a pipeline without mip levels leaves it out.
pub(crate) type Measure = fn(&Sampler, &Jacobian, u32) -> Taps;

impl Taps {
    /// One read of level 0.
    pub const fn single(filter: Filter) -> Self {
        Self {
            filter,
            level: 0,
            next_share: 0,
            count: 1,
            tap_step: [0; 2],
            tap_exponent: 0,
        }
    }

    /// How many levels are read.
    #[inline(always)]
    pub fn levels(&self) -> usize {
        1 + usize::from(self.next_share != 0)
    }

    pub const fn is_single(&self) -> bool {
        self.count == 1 && self.next_share == 0
    }

    /// Sets its filter, its level and the next one's share for `lod`, in a chain of `levels`.
    #[inline(never)]
    pub fn choose_level(&mut self, sampler: &Sampler, lod: Lod, levels: u32) {
        let choice = sampler.choose_level(lod, levels);
        // A share too small to see is not worth a second read.
        let (step, share) = match choice.next_share.to_bits() as u32 >> (Lod::FRAC_NBITS - 8) {
            ..8 => (0, 0),
            249.. => (1, 0),
            share => (0, share),
        };
        (self.filter, self.level, self.next_share) = (choice.filter, choice.level + step, share);
    }

    /// A number that other taps share if they are one tap on the same levels with the same filter.
    #[inline(always)]
    pub fn kind(&self) -> u32 {
        (self.count << 8)
            + (self.level << 2)
            + (u32::from(self.next_share != 0) << 1)
            + self.filter as u32
    }

    /// From a tap to the next on a level, given level 0.
    #[inline(never)]
    pub fn tap_step(&self, [across, down]: &[Axis; 2], base: &Level<'_>) -> Place {
        #[inline(never)]
        fn scaled(step: i32, exponent: i32, size: u32, base: u32) -> i32 {
            let mut step = Real::new(step * size as i32, exponent);
            step = if base.is_power_of_two() {
                step.scaled(-(base.trailing_zeros() as i32))
            } else {
                step * Real::from_int(base as i32).recip()
            };
            step.saturating_bits(16)
                .clamp(-MAX_TAP_STEP << 16, MAX_TAP_STEP << 16)
        }
        [
            scaled(
                self.tap_step[0],
                self.tap_exponent,
                across.size(),
                base.width,
            ),
            scaled(
                self.tap_step[1],
                self.tap_exponent,
                down.size(),
                base.height,
            ),
        ]
    }
}

/// Derivatives in level-0 texels, `[[du/dx, dv/dx], [du/dy, dv/dy]] · 2^exponent`.
#[derive(Clone, Copy)]
pub(crate) struct Jacobian {
    pub columns: [[i32; 2]; 2],
    pub exponent: i32,
}

/// The most bits in an entry of a [`Jacobian`] that is to be squared.
pub(crate) const ENTRY_BITS: i32 = 14;

impl Jacobian {
    #[inline(always)]
    pub fn new(columns: &[[Real; 2]; 2]) -> Self {
        let exponent = largest_log2(columns.as_flattened()) + 1 - ENTRY_BITS;
        Self {
            columns: fixed_columns(columns, exponent),
            exponent,
        }
    }
}

pub(crate) fn largest_log2(values: &[Real]) -> i32 {
    values
        .iter()
        .fold(Real::ZERO.log2_floor(), |largest, value| {
            largest.max(value.log2_floor())
        })
}

/// The entries in units of `2^exponent`.
#[inline(never)]
pub(crate) fn fixed_columns(columns: &[[Real; 2]; 2], exponent: i32) -> [[i32; 2]; 2] {
    let mut fixed = [[0; 2]; 2];
    for (fixed, real) in fixed
        .as_flattened_mut()
        .iter_mut()
        .zip(columns.as_flattened())
    {
        *fixed = real.saturating_bits(-exponent);
    }
    fixed
}

/// A ratio of axes gains a tap only once it passes a whole number by this much.
const NOISE: Lod = Lod::from_bits(1 << (Lod::FRAC_NBITS - 8));

/// Applies the footprint rule, in a chain of `levels`. Only logarithms are taken: no root and no
/// division.
pub(crate) fn measure(sampler: &Sampler, jacobian: &Jacobian, levels: u32) -> Taps {
    let [[a, c], [b, d]] = jacobian.columns;
    // Far beyond any chain either way, and near enough that no sum overflows.
    let exponent = jacobian.exponent.clamp(-48, 32);
    let scale = Lod::from_bits(exponent << Lod::FRAC_NBITS) + sampler.lod_bias();
    let longer_squared = (a * a + c * c).max(b * b + d * d);
    let mut lod = if longer_squared == 0 {
        Lod::ZERO
    } else {
        (log2(longer_squared) >> 1_u32) + scale
    };
    let mut taps = Taps::single(Filter::Linear);

    if sampler.anisotropy() > 1 && longer_squared != 0 {
        // The ellipse is the matrix times its transpose: a circle plus or minus a skew.
        let (along_u, along_v) = (a * a + b * b, c * c + d * d);
        let (stretch, shear) = ((along_u - along_v) >> 1, a * c + b * d);
        let skew = exp2(log2_hypot(stretch, shear));
        let major = log2((along_u + along_v) / 2 + skew) >> 1_u32;
        let minor = log2((a * d - b * c).abs()) - major;
        let lods = EllipseLods {
            major: major + scale,
            minor: minor + scale,
            longer: lod,
        };
        (taps.count, lod) = lods.taps_and_level(sampler.anisotropy(), NOISE);
        if taps.count > 1 {
            let axis = if stretch >= 0 {
                [skew + stretch, shear]
            } else {
                [shear, skew - stretch]
            };
            let (axis, _) = narrowed(axis);
            let length = major + scale - log2(taps.count as i32) - log2_hypot(axis[0], axis[1]);
            let factor = exp2(length.frac() + Lod::from_bits(14 << Lod::FRAC_NBITS));
            taps.tap_step = [(axis[0] * factor) >> 15, (axis[1] * factor) >> 15];
            taps.tap_exponent = (length.to_bits() >> Lod::FRAC_NBITS) + 1;
        }
    }

    taps.choose_level(sampler, lod, levels);
    taps
}

/// Both values shifted down to at most [`ENTRY_BITS`] bits, and the shift.
fn narrowed([x, y]: [i32; 2]) -> ([i32; 2], i32) {
    let shift = (32 - ENTRY_BITS - leading_zeros((x.abs() | y.abs() | 1) as u32) as i32).max(0);
    ([x >> shift, y >> shift], shift)
}

fn log2_hypot(x: i32, y: i32) -> Lod {
    let ([x, y], shift) = narrowed([x, y]);
    (log2(x * x + y * y) >> 1_u32) + Lod::from_bits(shift << Lod::FRAC_NBITS)
}

/// Within 0.0003, and exact at powers of two. Zero counts as one.
#[inline(never)]
pub(crate) fn log2(value: i32) -> Lod {
    let zeros = leading_zeros(value as u32 | 1);
    let x = (((value as u32) << zeros) >> 16) as i32 & 0x7fff;
    let arch = (x * (32768 - x)) >> 15;
    let height = 14356 - ((x * (7756 - ((x * 2631) >> 15))) >> 15);
    Lod::from_bits(((31 - zeros as i32) << Lod::FRAC_NBITS) + (x << 9) + ((arch * height) >> 6))
}

/// Within 0.03%, for powers from 0 up to 31.
pub(crate) fn exp2(power: Lod) -> i32 {
    let x = power.frac().to_bits() >> 9;
    let arch = (x * (32768 - x)) >> 15;
    let mantissa = ((32768 + x) << 15) - arch * (9965 + ((x * 2559) >> 15));
    mantissa >> (30 - (power.to_bits() >> Lod::FRAC_NBITS)).clamp(0, 31)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn logarithms_and_powers_are_as_close_as_they_say() {
        for value in (1 << 20..1 << 22).step_by(997) {
            let exact = libm::log2(f64::from(value));
            assert!(
                (log2(value).to_num::<f64>() - exact).abs() < 3e-4,
                "{value}"
            );
            let ratio = f64::from(exp2(Lod::from_num(exact))) / f64::from(value);
            assert!((ratio - 1.0).abs() < 3e-4, "{value}");
        }
    }
}
