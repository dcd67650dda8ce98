//! A weighted mean of texels, in linear light.
//!
//! Sums are integers, so a core with no FPU needs floats only for the result.

use crate::color::{AlphaMode, ColorSpace, SRGB_LIGHT, srgb_to_light, table};
use crate::format::texel::split_bytes;
use crate::format::{Quad, Texel};
use crate::rolled::{each, keep_rolled, unrolled};
use crate::sampler::Lod;

/// The sum of the shares of a read's quads. A level's fraction is already in these units.
pub(crate) const WHOLE_SHARE: u32 = Lod::ONE.to_bits() as u32;
/// How many more bits weights have wherever alpha may scale them.
const FINER: u32 = 7;
const WHOLE_WEIGHT: u32 = WHOLE_SHARE << FINER;
/// Below this alpha, even those weights are too coarse to divide by.
const FAINT: u32 = WHOLE_WEIGHT >> 10;

/// The light of each sRGB byte, out of 2^32.
static LIGHT: [u32; 256] =
    table!(|byte| (srgb_to_light(byte as f64 / 255.0) * (1_u64 << 32) as f64 + 0.5) as u32);

/// The four texels of a bilinear read, row by row.
pub(crate) trait Corners {
    /// Red, green, blue or alpha.
    fn byte(&self, texel: usize, channel: usize) -> u32;

    #[inline(always)]
    fn decoded(&self) -> Quad {
        each!(i in [0, 1, 2, 3] => Texel::from_le_bytes(each!(channel in [0, 1, 2, 3] => self.byte(i, channel) as u8)))
    }
}

impl Corners for Quad {
    /// Loading it takes no more than unpacking it would, and no register.
    #[inline(always)]
    fn byte(&self, texel: usize, channel: usize) -> u32 {
        let place = if cfg!(target_endian = "big") {
            3 - channel
        } else {
            channel
        };
        bytemuck::must_cast_ref::<_, [u8; 16]>(self)[4 * texel + place].into()
    }

    #[inline(always)]
    fn decoded(&self) -> Quad {
        *self
    }
}

/// The texels that a read has taken so far.
pub(crate) struct Mean {
    /// Out of 2^32 in `Srgb`, and out of 255 · 2^24 in `Linear`.
    color: [u32; 3],
    /// What alpha takes off [`WHOLE_WEIGHT`].
    clear: u32,
    /// The colour and the alpha of [faint](FAINT) quads, if there are any.
    faint: Option<[f32; 4]>,
    color_space: ColorSpace,
    alpha_mode: AlphaMode,
}

impl Mean {
    #[inline(always)]
    pub fn new(color_space: ColorSpace, alpha_mode: AlphaMode) -> Self {
        Self {
            color: [0; 3],
            clear: 0,
            faint: None,
            color_space,
            alpha_mode,
        }
    }

    /// One texel by itself, which keeps its colour even if it is clear.
    #[inline(never)]
    pub fn of_one(&self, texel: Texel) -> [f32; 4] {
        let alpha = match self.alpha_mode {
            AlphaMode::Ignored => 255,
            _ => texel >> 24,
        };
        let mut rgba = [to_float(raised(repeated(alpha))); 4];
        let is_divided = self.alpha_mode == AlphaMode::Premultiplied && alpha % 255 != 0;
        unrolled!(channel in [0, 1, 2], {
            let light = self.light(texel >> (8 * channel) & 0xff);
            rgba[channel] = if is_divided { light / rgba[3] } else { light };
        });
        rgba
    }

    #[inline(always)]
    fn light(&self, byte: u32) -> f32 {
        match self.color_space {
            ColorSpace::Srgb => SRGB_LIGHT[byte as usize % 256],
            ColorSpace::Linear => to_float(raised(repeated(byte))),
        }
    }

    /// Adds a quad that is read so many 2^-32 of a texel right of its first and below it.
    #[inline(always)]
    pub fn add_quad(&mut self, quad: &impl Corners, fractions: [u32; 2], share: u32) {
        // A small share may yet be all that shows, beside a level that is clear.
        if self.color_space == ColorSpace::Srgb || share < WHOLE_SHARE >> 6 || !self.is_opaque(quad)
        {
            return self.add_finely(quad, fractions[0], fractions[1], share);
        }
        let weights = weights(fractions, share);
        unrolled!(channel in [0, 1, 2], {
            unrolled!(i in [0, 1, 2, 3], {
                self.color[channel] += quad.byte(i, channel) * weights[i];
            });
        });
    }

    #[inline(always)]
    fn is_opaque(&self, quad: &impl Corners) -> bool {
        let [a, b, c, d] = each!(i in [0, 1, 2, 3] => quad.byte(i, 3));
        if a & b & c & d == 255 {
            return true;
        }
        core::hint::cold_path();
        self.alpha_mode == AlphaMode::Ignored
    }

    /// The same with finer weights, whose products need 64 bits.
    #[inline(never)]
    fn add_finely(&mut self, quad: &impl Corners, right: u32, down: u32, share: u32) {
        let share = share << FINER;
        let mut weights = weights([right, down], share);
        if !self.is_opaque(quad) {
            let shown = each!(i in [0, 1, 2, 3] => times(weights[i], repeated(quad.byte(i, 3))));
            let alpha = shown[0] + shown[1] + shown[2] + shown[3];
            if alpha < FAINT && self.alpha_mode != AlphaMode::Separate {
                self.clear += share;
                return self.add_faint(&quad.decoded(), [right, down], share);
            }
            self.clear += share - alpha;
            if self.alpha_mode == AlphaMode::Coverage {
                weights = shown;
            }
        }
        macro_rules! add {
            (|$byte:ident| $value:expr, $shift:expr) => {
                unrolled!(channel in [0, 1, 2], {
                    let [a, b, c, d] = each!(i in [0, 1, 2, 3] => {
                        let $byte = quad.byte(i, channel);
                        u64::from($value) * u64::from(weights[i])
                    });
                    self.color[channel] += ((a + b + c + d) >> $shift) as u32;
                })
            };
        }
        match self.color_space {
            ColorSpace::Srgb => {
                add!(|byte| LIGHT[byte as usize % 256], WHOLE_WEIGHT.ilog2());
            }
            ColorSpace::Linear => {
                add!(|byte| byte, FINER);
            }
        }
    }

    /// Beside clear texels, even a tiny weight decides the colour. Only floats have that range.
    #[inline(never)]
    fn add_faint(&mut self, quad: &Quad, fractions: [u32; 2], share: u32) {
        let is_premultiplied = self.alpha_mode == AlphaMode::Premultiplied;
        let least_shown = if is_premultiplied { 1 } else { 1 << 24 };
        if quad[0] | quad[1] | quad[2] | quad[3] < least_shown {
            return;
        }
        let mut sums = self.faint.unwrap_or_default();
        for (corner, &texel) in quad.iter().enumerate() {
            keep_rolled();
            if texel < least_shown {
                continue;
            }
            let part = |is_next: bool, fraction: u32| match is_next {
                true => to_float(fraction),
                false if fraction == 0 => 1.0,
                false => to_float(fraction.wrapping_neg()),
            };
            let weight = part(corner % 2 == 1, fractions[0]) * part(corner >= 2, fractions[1]);
            let weight = weight * share as f32 * (1.0 / WHOLE_WEIGHT as f32);
            let shown = weight * to_float(repeated(texel >> 24));
            for (sum, byte) in sums.iter_mut().zip(split_bytes(texel)) {
                keep_rolled();
                *sum += self.light(byte) * if is_premultiplied { weight } else { shown };
            }
            sums[3] += shown;
        }
        self.faint = Some(sums);
    }

    /// Linear light with straight alpha, once the shares have come to [`WHOLE_SHARE`].
    #[inline(always)]
    pub fn straight(&self) -> [f32; 4] {
        let mut light = self.color;
        if self.color_space == ColorSpace::Linear {
            light = each!(i in [0, 1, 2] => {
                // Times 256 / 255.
                let sum = light[i] + (light[i] >> 8);
                raised(sum + (sum >> 16))
            });
        }
        let [red, green, blue] = each!(i in [0, 1, 2] => to_float(light[i]));
        if self.clear == 0 {
            return [red, green, blue, 1.0];
        }
        let alpha = (WHOLE_WEIGHT - self.clear) as f32 * (1.0 / WHOLE_WEIGHT as f32);
        let mut sums = [red, green, blue, alpha];
        if self.alpha_mode == AlphaMode::Separate {
            return sums;
        }
        if let Some(faint) = &self.faint {
            sums = each!(i in [0, 1, 2, 3] => sums[i] + faint[i]);
        }
        if sums[3].to_bits() == 0 {
            return [0.0; 4];
        }
        let inverse = 1.0 / sums[3];
        [
            sums[0] * inverse,
            sums[1] * inverse,
            sums[2] * inverse,
            sums[3],
        ]
    }
}

/// Each weight is found by subtracting the other, so that they sum to exactly the share.
#[inline(always)]
fn weights([right, down]: [u32; 2], share: u32) -> [u32; 4] {
    let lower = times(share, down);
    let upper = share - lower;
    let (upper_right, lower_right) = (times(upper, right), times(lower, right));
    [
        upper - upper_right,
        upper_right,
        lower - lower_right,
        lower_right,
    ]
}

/// One of `count` shares that come to `total`.
#[inline(always)]
pub(crate) fn part_of(total: u32, count: u32, index: u32) -> u32 {
    let each = total.checked_div(count).unwrap_or(0);
    each + u32::from(index < total - each * count)
}

/// A byte out of 255, as a fraction of 2^32.
#[inline(always)]
const fn repeated(byte: u32) -> u32 {
    byte * 0x0101_0101
}

/// Makes up for the repeats of a byte that do not fit, so that it rounds as `byte / 255.0` does.
#[inline(always)]
const fn raised(fraction: u32) -> u32 {
    fraction.saturating_add((fraction != 0) as u32)
}

/// Times a fraction of 2^32.
#[inline(always)]
const fn times(value: u32, fraction: u32) -> u32 {
    ((value as u64 * fraction as u64) >> 32) as u32
}

/// A fraction of 2^32 as the nearest float.
#[inline(always)]
fn to_float(fraction: u32) -> f32 {
    if cfg!(all(target_os = "none", not(target_abi = "eabihf"))) {
        // Changing the exponent spares a multiply in software.
        f32::from_bits((fraction as f32).to_bits().saturating_sub(32 << 23))
    } else {
        fraction as f32 * (1.0 / (1_u64 << 32) as f32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::texel::OPAQUE;

    #[test]
    fn a_flat_quad_reads_as_its_byte_does() {
        for byte in 0..=255 {
            let mut mean = Mean::new(ColorSpace::Linear, AlphaMode::Coverage);
            let texel = repeated(byte) | OPAQUE;
            mean.add_quad(
                &[texel; 4] as &Quad,
                [0x1234_5678, 0xfedc_ba98],
                WHOLE_SHARE,
            );
            let light = ColorSpace::Linear.decode(byte as u8);
            assert_eq!(mean.straight(), [light, light, light, 1.0]);
            assert_eq!(mean.of_one(texel), mean.straight());
        }
    }

    #[test]
    fn the_faintest_texel_keeps_its_colour_beside_clear_ones() {
        for shift in 0..32 {
            let mut mean = Mean::new(ColorSpace::Linear, AlphaMode::Coverage);
            let quad: Quad = [0xff, 0xff, 0xff, 0x0100_3300];
            mean.add_quad(&quad, [u32::MAX >> shift; 2], WHOLE_SHARE);
            let [red, green, _, alpha] = mean.straight();
            assert!(red == 0.0 && (green - 0.2).abs() < 1e-6 && alpha > 0.0);
        }
    }
}
