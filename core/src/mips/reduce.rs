//! The mean of some texels, as a texel, in integers alone.

use core::ops::{Add, Div, Mul};

use crate::color::{AlphaMode, ColorSpace, SRGB, srgb_to_light};
use crate::format::texel::{OPAQUE, join_bytes, split_bytes};
use crate::format::{FormatId, Quad, Texel};
use crate::rolled::{each, keep_rolled};
use crate::texture::Texture;

/// A `Linear` byte's light is this many bits up. Four lights, each times an alpha, fit a `u32`.
const LIGHT_SHIFT: u32 = 14;

/// The light of every half of an sRGB byte, and past 255 more than any light.
static HALF_LIGHT: [u32; 512] = {
    let (mut table, mut half) = ([u32::MAX; 512], 0);
    while half <= 510 {
        let light = srgb_to_light(half as f64 / 510.0);
        table[half] = (light * (255 << LIGHT_SHIFT) as f64 + 0.5) as u32;
        half += 1;
    }
    table
};

/// How a texture's texels are averaged and rounded.
#[derive(Clone, Copy)]
pub(crate) struct Reducer {
    srgb: bool,
    weigh_by_alpha: bool,
    /// Set in every texel that is read.
    forced: Texel,
    rgb565: bool,
}

impl Reducer {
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
        }
    }

    /// As [`new`](Self::new), but rounding to whole bytes whatever the format.
    pub fn to_bytes(texture: &Texture<'_>) -> Self {
        Self {
            rgb565: false,
            ..Self::new(texture)
        }
    }

    #[inline(always)]
    fn lights(&self, texel: Texel) -> [u32; 3] {
        let bytes = split_bytes(texel);
        match self.srgb {
            true => each!(i in [0, 1, 2] => HALF_LIGHT[2 * bytes[i] as usize]),
            false => each!(i in [0, 1, 2] => bytes[i] << LIGHT_SHIFT),
        }
    }

    /// The floor of twice the byte that encodes `light`. Every rounding that follows falls on a
    /// half, so none is done twice.
    #[inline(always)]
    fn halves(&self, light: u32) -> u32 {
        if !self.srgb {
            return light >> (LIGHT_SHIFT - 1);
        }
        // The table's guess is at most a byte away.
        let step = ((light >> (LIGHT_SHIFT - 8)) * 255) >> 12;
        let mut halves = 2 * usize::from(SRGB.byte[step as usize % SRGB.byte.len()]);
        while light >= HALF_LIGHT[(halves + 1) % 512] {
            halves += 1;
        }
        while light < HALF_LIGHT[halves % 512] {
            halves -= 1;
        }
        halves as u32
    }

    /// The colour nearest to a light that the format can hold, with no alpha.
    #[inline(never)]
    fn texel(&self, red: u32, green: u32, blue: u32) -> Texel {
        let (red, green, blue) = (self.halves(red), self.halves(green), self.halves(blue));
        join_bytes(if self.rgb565 {
            [widened(red, 5), widened(green, 6), widened(blue, 5)]
        } else {
            [(red + 1) >> 1, (green + 1) >> 1, (blue + 1) >> 1]
        })
    }

    /// The mean of texels by their weights, which must not all be zero. A light times all the
    /// weights and an alpha must fit `Sum`.
    #[inline(always)]
    fn weighted<Sum>(&self, texels: impl Iterator<Item = (Texel, u32)>) -> Texel
    where
        Sum: Copy + From<u32> + TryInto<u32>,
        Sum: Add<Output = Sum> + Mul<Output = Sum> + Div<Output = Sum> + PartialEq,
    {
        let zero = Sum::from(0);
        let (mut color, mut color_total, mut alpha, mut total) = ([zero; 3], zero, zero, 0);
        for (texel, weight) in texels {
            keep_rolled();
            let covered = Sum::from(weight) * ((texel | self.forced) >> 24).into();
            let color_weight = match self.weigh_by_alpha {
                true => covered,
                false => weight.into(),
            };
            let lights = self.lights(texel);
            color = each!(i in [0, 1, 2] => color[i] + color_weight * lights[i].into());
            (color_total, alpha) = (color_total + color_weight, alpha + covered);
            total += weight;
        }
        let quotient = |sum: Sum, total: Sum| match total == zero {
            true => 0,
            false => (sum / total).try_into().unwrap_or(0),
        };
        let alpha = match self.forced {
            OPAQUE => 255,
            _ => quotient(alpha + (total / 2).into(), total.into()),
        };
        let [red, green, blue] = each!(i in [0, 1, 2] => quotient(color[i], color_total));
        self.texel(red, green, blue) | alpha << 24
    }

    /// What [`weighted`](Self::weighted) gives for four equal weights, mostly with no division.
    #[inline(never)]
    pub fn of_four(&self, quad: &Quad) -> Texel {
        let [a, b, c, d] = *quad;
        if self.weigh_by_alpha && ((a ^ b) | (a ^ c) | (a ^ d)) >> 24 != 0 {
            return self.of_few(quad);
        }
        if self.weigh_by_alpha && a >> 24 == 0 {
            return 0;
        }
        // Alternate channels are summed side by side.
        const LANES: u32 = 0x00ff_00ff;
        let sum = |[a, b, c, d]: Quad| (a & LANES) + (b & LANES) + (c & LANES) + (d & LANES);
        let (red_blue, green_alpha) = (sum(*quad), sum(each!(i in [0, 1, 2, 3] => quad[i] >> 8)));
        let rounded = |sum: u32| ((sum + 0x0002_0002) >> 2) & LANES;
        if !self.srgb && !self.rgb565 {
            return rounded(red_blue) | rounded(green_alpha) << 8 | self.forced;
        }
        let [red, green, blue] = if self.srgb {
            let [a, b, c, d] = each!(i in [0, 1, 2, 3] => self.lights(quad[i]));
            each!(i in [0, 1, 2] => (a[i] + b[i] + c[i] + d[i]) / 4)
        } else {
            let sums = [red_blue & 0xffff, green_alpha & 0xffff, red_blue >> 16];
            each!(i in [0, 1, 2] => sums[i] << (LIGHT_SHIFT - 2))
        };
        self.texel(red, green, blue) | (rounded(green_alpha) << 8) & OPAQUE | self.forced
    }

    /// The mean of texels by weights that come to 1 to 2^28.
    #[inline(never)]
    pub fn of_weighted(&self, texels: &[Texel], weights: &[u32]) -> Texel {
        self.weighted::<u64>(texels.iter().copied().zip(weights.iter().copied()))
    }

    /// The mean of one to four texels.
    #[inline(never)]
    pub fn of_few(&self, texels: &[Texel]) -> Texel {
        self.weighted::<u32>(texels.iter().map(|&texel| (texel, 1)))
    }
}

/// The widened field of `bits` bits that is nearest to half of `halves`.
#[inline(always)]
fn widened(halves: u32, bits: u32) -> u32 {
    let widen = |field: u32| (field * ((1 << bits) + 1)) >> (2 * bits - 8);
    // This field and the next lie either side, or so nearly that one of them is still the nearest.
    let field = (halves * ((1 << bits) - 1)) >> 9;
    let (below, above) = (widen(field), widen(field + 1));
    if halves < below + above { below } else { above }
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
    fn narrow_fields_round_once() {
        for (halves, bits) in (0..=510).flat_map(|halves| [(halves, 5), (halves, 6)]) {
            let all = (0..1_u32 << bits).map(|field| field << (8 - bits) | field >> (2 * bits - 8));
            let nearest = all.min_by_key(|byte| (4 * byte).abs_diff(2 * halves + 1));
            assert_eq!(Some(widened(halves, bits)), nearest, "{halves} {bits}");
        }
    }
}
