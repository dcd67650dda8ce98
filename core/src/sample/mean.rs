//! A weighted mean of texels, in linear light.

use super::coordinate::Pair;
use crate::color::{AlphaMode, ColorSpace, SRGB_LIGHT};
use crate::format::Texel;
use crate::texture::Texture;

/// The texels that a read has taken so far. Their weights need not come to one.
pub(crate) struct Mean {
    color_space: ColorSpace,
    alpha_mode: AlphaMode,
    /// `Linear` colour, and alpha, stay out of 255 until the end.
    color: [f32; 3],
    alpha: f32,
    weight: f32,
}

impl Mean {
    pub fn new(texture: &Texture<'_>) -> Self {
        Self {
            color_space: texture.color_space(),
            alpha_mode: texture.alpha_mode(),
            color: [0.0; 3],
            alpha: 0.0,
            weight: 0.0,
        }
    }

    /// One texel by itself, which keeps its colour even if it is clear.
    #[inline]
    pub fn of_one(mut self, texel: Texel) -> [f32; 4] {
        if self.alpha_mode == AlphaMode::Coverage
            || (self.alpha_mode == AlphaMode::Premultiplied && texel >> 24 == 0)
        {
            self.alpha_mode = AlphaMode::Separate;
        }
        self.add(texel, 1.0);
        self.straight()
    }

    #[inline]
    pub fn add(&mut self, texel: Texel, weight: f32) {
        let [color @ .., alpha] = texel.to_le_bytes();
        let covered = weight * f32::from(alpha);
        let color_weight = match self.alpha_mode {
            AlphaMode::Coverage => covered,
            _ => weight,
        };
        let light = match self.color_space {
            ColorSpace::Srgb => color.map(|byte| SRGB_LIGHT[usize::from(byte)]),
            ColorSpace::Linear => color.map(f32::from),
        };
        for (sum, light) in self.color.iter_mut().zip(light) {
            *sum += light * color_weight;
        }
        self.alpha += covered;
        self.weight += weight * 255.0;
    }

    /// Adds the texels of a [`Quad`](crate::format::Quad), by their distance.
    #[inline(never)]
    pub fn add_quad(&mut self, texels: &[Texel; 4], weights: &[f32; 4]) {
        for (&texel, &weight) in texels.iter().zip(weights) {
            self.add(texel, weight);
        }
    }

    /// Linear light with straight alpha.
    #[inline(never)]
    pub fn straight(&self) -> [f32; 4] {
        let (whole, alpha) = match self.alpha_mode {
            AlphaMode::Coverage => (self.alpha * 255.0, self.alpha),
            AlphaMode::Premultiplied => (self.alpha, self.alpha),
            AlphaMode::Separate => (self.weight, self.alpha),
            AlphaMode::Ignored => (self.weight, self.weight),
        };
        if whole == 0.0 {
            return [0.0; 4];
        }
        let whole = match self.color_space {
            ColorSpace::Srgb => whole / 255.0,
            ColorSpace::Linear => whole,
        };
        let [red, green, blue] = self.color.map(|sum| sum / whole);
        [red, green, blue, alpha / self.weight]
    }
}

/// The weights of a quad's texels, which come to `total`.
#[inline]
pub(crate) fn quad_weights(x: &Pair, y: &Pair, total: f32) -> [f32; 4] {
    let ([left, right], [top, bottom]) = (x.weights, y.weights.map(|weight| weight * total));
    [left * top, right * top, left * bottom, right * bottom]
}
