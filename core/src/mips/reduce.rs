//! The mean of some texels, as a texel, in integers alone.

use crate::color::{AlphaMode, ColorSpace, SRGB, srgb_to_light, table};
use crate::format::texel::OPAQUE;
use crate::format::{FormatId, Quad, Texel};
use crate::rolled::{each, keep_rolled};
use crate::texture::Texture;

/// A `Linear` byte's light is this many bits up. Four lights, each times an alpha, fit a `u32`.
const LIGHT_SHIFT: u32 = 14;

/// The light of `halves` halves of an sRGB byte.
const fn exact_light(halves: usize) -> u32 {
    (srgb_to_light(halves as f64 / 510.0) * (255 << LIGHT_SHIFT) as f64 + 0.5) as u32
}

/// A first guess at the light half way from one sRGB byte to another.
#[inline(always)]
const fn rough_light(from: usize, to: usize) -> u32 {
    (SRGB.light[from] as u32 + SRGB.light[to] as u32) << (LIGHT_SHIFT - 9)
}

/// What the guess lacks at each byte, then at each half that follows one. A table of the lights
/// themselves would be four times as large.
static LIGHT_ERRORS: [[i8; 256]; 2] = [
    table!(|byte| exact_light(2 * byte).wrapping_sub(rough_light(byte, byte)) as i8),
    table!(
        |byte| exact_light(2 * byte + 1).wrapping_sub(rough_light(byte, (byte + 1) % 256)) as i8
    ),
];

/// The [`exact_light`] of an sRGB byte.
#[inline(always)]
fn byte_light(byte: usize) -> u32 {
    rough_light(byte, byte).wrapping_add_signed(LIGHT_ERRORS[0][byte].into())
}

/// The sRGB byte nearest to a light that is first raised by `lift` 64ths of a step.
#[inline(always)]
fn nearest_byte(light: u32, lift: i32) -> usize {
    // The table's step whose middle lies just below holds this byte or the one before.
    let step = (light * 255).saturating_sub(1 << 17) >> 18;
    let below = usize::from(SRGB.byte[step as usize % SRGB.byte.len()]).min(254);
    // With no lift, these two terms are the `rough_light`.
    let threshold = i32::from(SRGB.light[below]) * (32 + lift)
        + i32::from(SRGB.light[below + 1]) * (32 - lift)
        + i32::from(LIGHT_ERRORS[1][below]);
    below + usize::from(light as i32 >= threshold)
}

/// How a texture's texels are averaged and rounded.
#[derive(Clone, Copy)]
pub(crate) struct Reducer {
    srgb: bool,
    weigh_by_alpha: bool,
    /// Set in every texel that is read.
    forced: Texel,
    rgb565: bool,
    /// −1 if ties go down, and otherwise they go up. The sRGB curve puts a tie a little above half
    /// way, so there a mean is moved by this many 64ths of a step.
    lift: i32,
}

impl Reducer {
    #[inline(never)]
    pub fn new(texture: &Texture<'_>) -> Self {
        use FormatId::*;
        let mode = match texture.format().has_alpha() {
            true => texture.alpha_mode(),
            false => AlphaMode::Ignored,
        };
        Self {
            srgb: texture.color_space() == ColorSpace::Srgb,
            weigh_by_alpha: mode == AlphaMode::Coverage,
            forced: if mode == AlphaMode::Ignored {
                OPAQUE
            } else {
                0
            },
            rgb565: matches!(texture.format().id(), Rgb565 | Rgb565Be | Rgb565A8),
            lift: 0,
        }
    }

    /// The reducers for the even and the odd columns of row `y`. Ties go up and down in a
    /// checkerboard: a quarter of all means are ties, so one way alone would shift each level.
    pub fn for_row(&self, y: u32) -> [Self; 2] {
        let lift = if y.is_multiple_of(2) { 1 } else { -1 };
        [
            Self { lift, ..*self },
            Self {
                lift: -lift,
                ..*self
            },
        ]
    }

    /// 1 if ties go down, and otherwise 0.
    #[inline(always)]
    pub fn ties_down(&self) -> u32 {
        self.lift as u32 >> 31
    }

    /// As [`new`](Self::new), but rounding to whole bytes whatever the format.
    pub fn to_bytes(texture: &Texture<'_>) -> Self {
        Self {
            rgb565: false,
            ..Self::new(texture)
        }
    }

    /// To whole bytes, weighing by alpha even in a format that has none, as its border may.
    pub fn by_alpha(color_space: ColorSpace) -> Self {
        Self {
            srgb: color_space == ColorSpace::Srgb,
            weigh_by_alpha: true,
            forced: 0,
            rgb565: false,
            lift: 0,
        }
    }

    /// Some bytes as linear light.
    #[inline(always)]
    fn lights(&self, bytes: [u8; 4]) -> [u32; 4] {
        match self.srgb {
            true => each!(i in [0, 1, 2, 3] => byte_light(bytes[i].into())),
            false => each!(i in [0, 1, 2, 3] => u32::from(bytes[i]) << LIGHT_SHIFT),
        }
    }

    /// The byte nearest to a light that a channel can hold, at its place in a texel.
    #[inline(always)]
    fn nearest(&self, channel: usize, light: u32) -> u32 {
        let mut byte = match self.srgb {
            true => nearest_byte(light, self.lift) as u32,
            false => (light + (1 << (LIGHT_SHIFT - 1)) - self.ties_down()) >> LIGHT_SHIFT,
        };
        if self.rgb565 {
            byte = self.nearest_field(light, byte, 5 + channel as u32 % 2);
        }
        byte << (8 * channel)
    }

    /// The widened field of `bits` bits whose light is nearest to a light, given its nearest byte.
    #[inline(never)]
    fn nearest_field(&self, light: u32, byte: u32, bits: u32) -> u32 {
        let widen = |field: u32| (field * ((1 << bits) + 1)) >> (2 * bits - 8);
        // This field and the next lie either side, or so nearly that one of them is still the nearest.
        let field = (byte * ((1 << bits) - 1)) >> 8;
        let (below, above) = (widen(field), widen(field + 1));
        let threshold = if self.srgb {
            let [low, high] =
                each!(i in [0, 1] => byte_light([below, above][i] as usize % 256) as i32);
            // The curve bends more over a field's wider step.
            let lift = 3 * self.lift;
            ((low * (32 + lift) + high * (32 - lift)) >> 6) as u32
        } else {
            ((below + above) << (LIGHT_SHIFT - 1)) + self.ties_down()
        };
        if light < threshold { below } else { above }
    }

    /// What [`of_weighted`](Self::of_weighted) gives for four equal weights, in 32 bits.
    #[inline(never)]
    pub fn of_four(&self, quad: &Quad) -> Texel {
        // Alternate channels are summed side by side.
        const LANES: u32 = 0x00ff_00ff;
        let sum = |[a, b, c, d]: Quad| (a & LANES) + (b & LANES) + (c & LANES) + (d & LANES);
        let rounded = |sum: u32| ((sum + (0x0002_0002 >> self.ties_down())) >> 2) & LANES;
        let green_alpha = sum(each!(i in [0, 1, 2, 3] => quad[i] >> 8));
        let mut texel = rounded(green_alpha) << 8 | self.forced;

        let [a, b, c, d] = *quad;
        let (mut weights, mut total) = ([1, 1, 1, 1], 4);
        if self.weigh_by_alpha && green_alpha >> 16 == 0 {
            return 0;
        } else if self.weigh_by_alpha && ((a ^ b) | (a ^ c) | (a ^ d)) >> 24 != 0 {
            (weights, total) = (each!(i in [0, 1, 2, 3] => quad[i] >> 24), green_alpha >> 16);
        } else if !self.srgb && !self.rgb565 {
            return texel | rounded(sum(*quad));
        }
        texel &= OPAQUE;
        let bytes = each!(i in [0, 1, 2, 3] => quad[i].to_le_bytes());
        let bytes_of = |channel: usize| each!(i in [0, 1, 2, 3] => bytes[i][channel]);
        for channel in 0..3 {
            keep_rolled();
            let bytes = bytes_of(channel);
            // Summing within each arm keeps the four lights out of memory.
            let sum = if self.srgb {
                let [a, b, c, d] =
                    each!(i in [0, 1, 2, 3] => byte_light(bytes[i].into()) * weights[i]);
                a + b + c + d
            } else {
                let [a, b, c, d] = each!(i in [0, 1, 2, 3] => u32::from(bytes[i]) * weights[i]);
                (a + b + c + d) << LIGHT_SHIFT
            };
            // Most texels so need no division, which some cores lack.
            let light = if total == 4 { sum / 4 } else { sum / total };
            texel |= self.nearest(channel, light);
        }
        texel
    }

    /// The mean of texels by weights that come to 1 to 2^28.
    #[inline(never)]
    pub fn of_weighted(&self, texels: &[Texel], weights: &[u32]) -> Texel {
        self.of_weighted_inline(texels, weights)
    }

    /// The same, inlined, to save stack in a draw's deepest calls.
    #[inline(always)]
    pub fn of_weighted_inline(&self, texels: &[Texel], weights: &[u32]) -> Texel {
        let (mut color, mut color_total, mut alpha, mut total) = ([0_u64; 3], 0, 0, 0);
        for (&texel, &weight) in texels.iter().zip(weights) {
            keep_rolled();
            let covered = u64::from(weight) * u64::from((texel | self.forced) >> 24);
            let color_weight = match self.weigh_by_alpha {
                true => covered,
                false => weight.into(),
            };
            let lights = self.lights(texel.to_le_bytes());
            color = each!(i in [0, 1, 2] => color[i] + color_weight * u64::from(lights[i]));
            (color_total, alpha) = (color_total + color_weight, alpha + covered);
            total += weight;
        }
        let mut texel = match self.forced {
            OPAQUE => OPAQUE,
            _ => {
                long_quotient(
                    alpha + u64::from((total - self.ties_down()) / 2),
                    total.into(),
                ) << 24
            }
        };
        for (channel, &sum) in color.iter().enumerate() {
            keep_rolled();
            texel |= self.nearest(channel, long_quotient(sum, color_total));
        }
        texel
    }
}

/// `sum / total`, which must be under 2^22; 0 if `total` is. A 64-bit division would link far more code.
#[inline(never)]
fn long_quotient(mut sum: u64, total: u64) -> u32 {
    let mut quotient = 0;
    // Each pass divides the top 32 bits, never overshoots, and settles ten bits or more.
    while total != 0 && sum >= total {
        let shift = (u32::BITS - ((sum >> 32) as u32).leading_zeros()) % 32;
        let divisor = (((total - 1) >> shift) as u32).saturating_add(1);
        let part = ((sum >> shift) as u32 / divisor).max(1);
        (sum, quotient) = (sum - total * u64::from(part), quotient + part);
    }
    quotient
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn four_texels_reduce_as_any_number_do() {
        let mut seed = 1_u32;
        for case in 0..60_000 {
            let reducer = Reducer {
                srgb: case % 2 == 0,
                rgb565: case % 4 < 2,
                weigh_by_alpha: case % 3 == 0,
                forced: if case % 3 == 1 { OPAQUE } else { 0 },
                lift: [1, -1][case % 7 % 2],
            };
            let quad = [(); 4].map(|()| {
                seed = seed.wrapping_mul(0x2c92_77b5).wrapping_add(0xac56_4b05);
                let texel = seed ^ seed >> 15;
                [texel, texel | OPAQUE, texel >> 8, texel >> 7, !0][case % 5]
            });
            let general = reducer.of_weighted(&quad, &[1 << 26; 4]);
            assert_eq!(reducer.of_four(&quad), general, "{quad:x?}");
        }
    }

    #[test]
    fn the_small_tables_hold_the_exact_curve() {
        for byte in 0..=255_usize {
            assert_eq!(byte_light(byte), exact_light(2 * byte));
            let last = (exact_light(2 * byte + 1) - 1).min(exact_light(510));
            for light in exact_light((2 * byte).saturating_sub(1))..=last {
                assert_eq!(nearest_byte(light, 0), byte, "{light}");
            }
        }
    }

    #[test]
    fn long_quotients_are_exact() {
        for total in (0..=36).flat_map(|bits| [1 << bits, (1 << bits) + 1, (2 << bits) - 1]) {
            for want in [0, 1, 2, 255, 1025, 77_777, (1 << 22) - 1] {
                for rest in [0, total / 2, total - 1] {
                    assert_eq!(long_quotient(u64::from(want) * total + rest, total), want);
                }
            }
        }
        assert_eq!(long_quotient(0, 0), 0);
    }

    #[test]
    fn narrow_fields_round_once() {
        let reducer = Reducer::new(&Texture::BLANK.with_color_space(ColorSpace::Linear));
        for (halves, bits) in (0..=510).flat_map(|halves| [(halves, 5), (halves, 6)]) {
            let all = (0..1_u32 << bits).map(|field| field << (8 - bits) | field >> (2 * bits - 8));
            let nearest = all.min_by_key(|byte| (4 * byte).abs_diff(2 * halves + 1));
            let field =
                reducer.nearest_field(halves << (LIGHT_SHIFT - 1), halves.div_ceil(2), bits);
            assert_eq!(Some(field), nearest, "{halves} {bits}");
        }
    }
}
