//! A weighted mean of texels, in linear light.

use super::coordinate::Pair;
use crate::color::{AlphaMode, ColorSpace, SRGB_LIGHT};
use crate::format::Texel;
use crate::rolled::each;
use crate::texture::Texture;

/// The texels that a read has taken so far. Their weights need not come to one.
pub(crate) struct Mean {
    color_space: ColorSpace,
    alpha_mode: AlphaMode,
    /// `Linear` colour stays out of 255 until the end.
    color: [f32; 3],
    /// Alpha, out of 255, times weight, for texels that are not opaque.
    alpha: f32,
    /// Their weight.
    translucent: f32,
    /// The weight of the others, which so cost less and keep a mean exactly opaque.
    opaque: f32,
}

impl Mean {
    pub fn new(texture: &Texture<'_>) -> Self {
        Self {
            color_space: texture.color_space(),
            alpha_mode: texture.alpha_mode(),
            color: [0.0; 3],
            alpha: 0.0,
            translucent: 0.0,
            opaque: 0.0,
        }
    }

    /// One texel by itself, which keeps its colour even if it is clear.
    #[inline(never)]
    pub fn of_one(&self, texel: Texel) -> [f32; 4] {
        let [red, green, blue, alpha] = texel.to_le_bytes();
        let light = |byte| self.color_space.decode(byte);
        let color = [light(red), light(green), light(blue)];
        let fraction = match self.alpha_mode {
            AlphaMode::Ignored => 1.0,
            _ => ColorSpace::Linear.decode(alpha),
        };
        let [red, green, blue] = match self.alpha_mode {
            AlphaMode::Premultiplied if alpha != 0 => each!(i in [0, 1, 2] => color[i] / fraction),
            _ => color,
        };
        [red, green, blue, fraction]
    }

    /// Adds the texels of a [`Quad`](crate::format::Quad).
    #[inline]
    pub fn add_quad(&mut self, texels: &[Texel; 4], weights: &[f32; 4]) {
        for (&texel, &weight) in texels.iter().zip(weights) {
            self.add(texel, weight);
        }
    }

    #[inline(never)]
    fn add(&mut self, texel: Texel, mut weight: f32) {
        let [color @ .., alpha] = texel.to_le_bytes();
        if alpha == 255 || self.alpha_mode == AlphaMode::Ignored {
            self.opaque += weight;
        } else {
            let covered = weight * f32::from(alpha);
            self.alpha += covered;
            self.translucent += weight;
            if self.alpha_mode == AlphaMode::Coverage {
                weight = covered * (1.0 / 255.0);
            }
        }
        let light = match self.color_space {
            ColorSpace::Srgb => each!(i in [0, 1, 2] => SRGB_LIGHT[usize::from(color[i])]),
            ColorSpace::Linear => each!(i in [0, 1, 2] => f32::from(color[i])),
        };
        self.color = each!(i in [0, 1, 2] => self.color[i] + light[i] * weight);
    }

    /// Linear light with straight alpha.
    #[inline(never)]
    pub fn straight(&self) -> [f32; 4] {
        let (mut whole, mut alpha) = (self.opaque, 1.0);
        if self.translucent != 0.0 {
            let (covered, total) = (whole + self.alpha / 255.0, whole + self.translucent);
            alpha = covered / total;
            whole = match self.alpha_mode {
                AlphaMode::Separate => total,
                _ => covered,
            };
            if whole == 0.0 {
                return [0.0; 4];
            }
        }
        if self.color_space == ColorSpace::Linear {
            whole *= 255.0;
        }
        let [red, green, blue] = each!(i in [0, 1, 2] => self.color[i] / whole);
        [red, green, blue, alpha]
    }
}

/// The weights of a quad's texels, which come to `total`.
#[inline]
pub(crate) fn quad_weights(x: &Pair, y: &Pair, total: f32) -> [f32; 4] {
    let ([left, right], [top, bottom]) = (x.weights, each!(i in [0, 1] => y.weights[i] * total));
    [left * top, right * top, left * bottom, right * bottom]
}
