//! The taps that stand for one pixel, from its screen derivatives.

use crate::error::Error;
use crate::level_rule::EllipseLods;
use crate::rolled::each;
use crate::sampler::{Lod, MAX_ANISOTROPY, Sampler};
use crate::texture::Texture;

/// A row of reads along the long axis of the area that a pixel covers.
///
/// Tap `i` of `n` is a read at `uv + (i − (n − 1) / 2) · step`. The step is in the units of the
/// `uv` that is passed with it, so the texture's transform and the sampler's origin apply to both.
///
/// ```
/// use texlet::{Format, Sampler, Texture};
///
/// let texture = Texture::new(Format::L8, 16, 16, &[0; 256])?;
/// let sampler = Sampler::DEFAULT.with_anisotropy(16)?;
/// // A pixel that covers 1×4 texels.
/// let footprint = texture.footprint(&sampler, [1.0 / 16.0, 0.0], [0.0, 4.0 / 16.0]);
/// assert_eq!((footprint.taps(), footprint.level()), (4, 0.0));
/// assert_eq!(footprint.step(), [0.0, 1.0 / 16.0]);
/// # Ok::<(), texlet::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Footprint {
    taps: u32,
    level: f32,
    step: [f32; 2],
}

impl Footprint {
    /// A footprint made by hand. The sampler's bias is not added to its level.
    ///
    /// # Errors
    /// [`Error::Taps`] outside 1 to 16; [`Error::NotFinite`].
    pub const fn new(taps: u32, level: f32, step: [f32; 2]) -> Result<Self, Error> {
        if taps == 0 || taps > MAX_ANISOTROPY {
            Err(Error::Taps)
        } else if level.is_finite() && step[0].is_finite() && step[1].is_finite() {
            Ok(Self { taps, level, step })
        } else {
            Err(Error::NotFinite)
        }
    }

    /// How many reads it takes.
    pub const fn taps(&self) -> u32 {
        self.taps
    }

    /// The level of each read, bias included, before the sampler's range and the chain limit it.
    pub const fn level(&self) -> f32 {
        self.level
    }

    /// From one read to the next.
    pub const fn step(&self) -> [f32; 2] {
        self.step
    }
}

/// −log2(1 − 2^−16).
const NOISE: Lod = Lod::from_bits(369);

const LOD_ONE: f32 = Lod::ONE.to_bits() as f32;

/// A level in fixed point. NaN is 0, and a level above 0 stays so, since it chooses the filter.
#[inline]
pub(crate) fn lod_of(level: f32) -> Lod {
    let bits = (level * LOD_ONE) as i32;
    Lod::from_bits(if bits == 0 {
        (level > 0.0).into()
    } else {
        bits
    })
}

/// NaN as 0, and an infinity as the largest number of its sign.
#[inline(never)]
pub(crate) const fn finite(value: f32) -> f32 {
    const INFINITY: u32 = f32::INFINITY.to_bits();
    match value.to_bits() & !(1 << 31) {
        ..INFINITY => value,
        INFINITY => f32::from_bits(value.to_bits() - 1),
        _ => 0.0,
    }
}

/// The screen derivatives in level-0 texels, scaled so that their squares stay in range.
struct Jacobian {
    columns: [[f32; 2]; 2],
    /// log2 of what they were divided by.
    exponent: i32,
}

impl Jacobian {
    fn new(texture: &Texture<'_>, ddx: [f32; 2], ddy: [f32; 2]) -> Self {
        let [a, b, _, c, d, _] = texture.uv_matrix();
        let (width, height) = (texture.width() as f32, texture.height() as f32);
        let mut columns = [ddx, ddy];
        let mut largest = 1;
        for column in &mut columns {
            let [u, v] = *column;
            *column = [
                finite((a * u + b * v) * width),
                finite((c * u + d * v) * height),
            ];
            for entry in column {
                largest = largest.max((entry.to_bits() >> 23) as u8);
            }
        }
        let scale = f32::from_bits(u32::from(255 - largest) << 23);
        Self {
            columns: each!(i in [0, 1] => [columns[i][0] * scale, columns[i][1] * scale]),
            exponent: i32::from(largest) - 128,
        }
    }

    /// The level of a length, from its scaled square.
    #[inline(never)]
    fn lod(&self, square: f32, bias: Lod) -> Lod {
        let whole = Lod::from_bits(self.exponent << Lod::FRAC_NBITS).saturating_add(bias);
        let limit = Lod::const_from_int(127);
        lod_of(libm::log2f(square) * 0.5)
            .saturating_add(whole)
            .max(-limit)
            .min(limit)
    }
}

/// Correctly rounded either way, but the instruction spares half a kilobyte.
#[inline(always)]
fn square_root(value: f32) -> f32 {
    cfg_select! {
        all(target_arch = "arm", target_abi = "eabihf") => {
            let mut bits = value.to_bits();
            #[allow(unsafe_code)]
            // SAFETY: this ABI promises an FPU, and only the two named registers change.
            unsafe {
                core::arch::asm!(
                    "vmov s0, {0}",
                    "vsqrt.f32 s0, s0",
                    "vmov {0}, s0",
                    inout(reg) bits,
                    out("s0") _,
                    options(pure, nomem, nostack),
                );
            }
            f32::from_bits(bits)
        }
        _ => libm::sqrtf(value),
    }
}

/// 2^`lod`, for a sampler's bias.
fn power_of_two(lod: Lod) -> f32 {
    // The series of e^x, as `libm::exp2f` would link double-precision arithmetic.
    let x = lod.frac().to_bits() as f32 * (core::f32::consts::LN_2 / LOD_ONE);
    let fraction = match lod.frac().to_bits() {
        0 => 1.0,
        _ => (1..10_u8).rfold(1.0, |sum, term| 1.0 + sum * x / f32::from(term)),
    };
    fraction * f32::from_bits(((lod.to_bits() >> Lod::FRAC_NBITS) + 127).cast_unsigned() << 23)
}

impl Texture<'_> {
    /// The taps and the level for a pixel whose coordinates change by `ddx` towards its right
    /// neighbour and by `ddy` towards the one below. A derivative that is NaN counts as 0.
    pub fn footprint(&self, sampler: &Sampler, ddx: [f32; 2], ddy: [f32; 2]) -> Footprint {
        self.measure(sampler, ddx, ddy, true)
    }

    /// As [`footprint`](Self::footprint), but a lone tap has a step only if `always_step`.
    pub(super) fn measure(
        &self,
        sampler: &Sampler,
        ddx: [f32; 2],
        ddy: [f32; 2],
        always_step: bool,
    ) -> Footprint {
        let (ddx, bias) = (each!(i in [0, 1] => finite(ddx[i])), sampler.lod_bias());
        let ddy = each!(i in [0, 1] => finite(ddy[i]));
        let jacobian = Jacobian::new(self, ddx, ddy);
        let [[a, c], [b, d]] = jacobian.columns;
        let (across, down) = (a * a + c * c, b * b + d * d);
        let longer = if across > down { across } else { down };
        let mut footprint = Footprint {
            taps: 1,
            level: 0.0,
            step: [0.0; 2],
        };
        if longer == 0.0 {
            return footprint;
        }
        let mut lod = jacobian.lod(longer, bias);
        if always_step || sampler.anisotropy() > 1 {
            // The squares of the axes are the eigenvalues of JᵀJ. Only sums of like sign
            // are taken, so thin and round ellipses both keep their precision.
            let (excess, skew) = ((across - down) * 0.5, a * b + c * d);
            let spread = square_root(excess * excess + skew * skew);
            let major = (across + down) * 0.5 + spread;
            let determinant = a * d - b * c;
            let lods = EllipseLods {
                major: jacobian.lod(major, bias),
                minor: jacobian.lod(determinant * determinant / major, bias),
                longer: lod,
            };
            (footprint.taps, lod) = lods.taps_and_level(sampler.anisotropy(), NOISE);

            // The direction on screen that the major axis is the image of.
            let [x, y] = match excess {
                _ if spread < 1e-12 => [1.0, 0.0],
                0.0.. => [excess + spread, skew],
                _ => [skew, spread - excess],
            };
            let length = square_root(x * x + y * y);
            let (x, y) = (x / length, y / length);
            let scale = power_of_two(bias) / footprint.taps as f32;
            footprint.step = each!(i in [0, 1] => finite((ddx[i] * x + ddy[i] * y) * scale));
        }
        footprint.level = lod.to_bits() as f32 / LOD_ONE;
        footprint
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Format;

    fn in_texels(sampler: Sampler, ddx: [f32; 2], ddy: [f32; 2]) -> Footprint {
        let texel = Texture::new(Format::L8, 1, 1, &[0]).unwrap();
        texel.footprint(&sampler, ddx, ddy)
    }

    fn anisotropic(anisotropy: u32) -> Sampler {
        Sampler::DEFAULT.with_anisotropy(anisotropy).unwrap()
    }

    #[test]
    fn taps_and_levels_follow_the_principal_axes() {
        let half = core::f32::consts::FRAC_1_SQRT_2;
        for (ddx, ddy, anisotropy, taps, level) in [
            ([1.0, 0.0], [0.0, 4.0], 1, 1, 2.0),
            ([1.0, 0.0], [0.0, 8.0], 2, 2, 2.0),
            ([16.0 * half, half], [-16.0 * half, half], 16, 16, 0.0),
            ([16.0, 0.0], [0.0, 16.0], 16, 1, 4.0),
            ([16.001, 0.0], [0.0, 16.0], 16, 2, 4.0),
            ([64.0, 0.0], [0.0, 1.0], 16, 16, 2.0),
            ([64.0, 0.0], [0.0, 0.0], 16, 16, 2.0),
            ([0.0, 0.0], [f32::NAN, 0.0], 16, 1, 0.0),
            ([libm::exp2f(100.0), 0.0], [0.0, 1e-30], 16, 16, 96.0),
            ([libm::exp2f(-100.0), 0.0], [0.0, 0.0], 16, 1, -100.0),
        ] {
            let footprint = in_texels(anisotropic(anisotropy), ddx, ddy);
            assert_eq!(footprint.taps, taps, "{ddx:?} {ddy:?}");
            assert!((footprint.level - level).abs() < 1e-5, "{footprint:?}");
        }
    }

    #[test]
    fn a_turned_and_biased_ellipse_keeps_its_taps() {
        let sampler = anisotropic(16).with_bias(-1.5).unwrap();
        let (major, minor) = (libm::exp2f(4.5), libm::exp2f(2.5));
        for (screen, texture) in (0..50).flat_map(|a| (0..50).map(move |b| (a, b))) {
            let (sine, cosine) = libm::sincosf(texture as f32 * 0.13);
            let turned = |x: f32, y: f32| [x * cosine - y * sine, x * sine + y * cosine];
            let (s, c) = libm::sincosf(screen as f32 * 0.13);
            let (ddx, ddy) = (turned(major * c, minor * s), turned(-major * s, minor * c));
            let Footprint { taps, level, step } = in_texels(sampler, ddx, ddy);
            assert!(taps == 4 && (level - 1.0).abs() < 1e-5);
            assert!(((step[0] * cosine + step[1] * sine).abs() - 2.0).abs() < 1e-5);
            assert!((step[1] * cosine - step[0] * sine).abs() < 1e-5);
        }
    }

    #[test]
    fn any_derivatives_give_a_valid_footprint() {
        let extremes = [0.0, 1e-45, -1.0, 3e38, f32::NEG_INFINITY, f32::NAN];
        for (code, bias) in (0..6_usize.pow(4)).flat_map(|code| [(code, -63.0), (code, 63.0)]) {
            let [a, b, c, d] = [1, 6, 36, 216].map(|digit| extremes[code / digit % 6]);
            let got = in_texels(anisotropic(16).with_bias(bias).unwrap(), [a, b], [c, d]);
            assert_eq!(Footprint::new(got.taps, got.level, got.step), Ok(got));
        }
        assert_eq!(Footprint::new(17, 0.0, [0.0; 2]), Err(Error::Taps));
        assert_eq!(Footprint::new(1, f32::NAN, [0.0; 2]), Err(Error::NotFinite));
    }
}
