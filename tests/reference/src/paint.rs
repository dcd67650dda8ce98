//! From a filtered colour and a target's pixel to the result.

use crate::color::{ColorSpace, Mean};
use crate::format::Format;
use crate::sample::Sampler;
use std::array::from_fn;

/// How a result meets what the target holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blend {
    /// Laid over it by alpha.
    Over,
    /// Written in its place.
    Replace,
    /// Added to it.
    Add,
    /// Multiplied by it.
    Multiply,
}

/// Everything about a draw but its texture and shape.
#[derive(Clone, Copy, Debug)]
pub struct Paint {
    /// How the texture is read.
    pub sampler: Sampler,
    /// How the result meets the target.
    pub blend: Blend,
    /// Scales alpha.
    pub opacity: u8,
    /// Scales colour; in the texture's own encoding.
    pub tint: [u8; 3],
    /// A colour to mix towards before the tint, and the amount.
    pub recolor: [u8; 4],
    /// The least alpha that is drawn; 0 for no cut-off.
    pub alpha_cutoff: u8,
}

impl Paint {
    /// Trilinear, blended over, opaque and untinted.
    pub const DEFAULT: Self = Self {
        sampler: Sampler::TRILINEAR,
        blend: Blend::Over,
        opacity: 255,
        tint: [255; 3],
        recolor: [0; 4],
        alpha_cutoff: 0,
    };

    /// Whether it takes the target's place, which it does not under a cut-off.
    pub(crate) fn replaces(&self) -> bool {
        self.blend == Blend::Replace && self.alpha_cutoff == 0
    }

    /// Whether a colour is drawn at full strength, whatever its alpha.
    pub(crate) fn drops_alpha(&self, target: Format) -> bool {
        self.alpha_cutoff != 0
            || (self.replaces() && !matches!(target, Format::Rgba8 | Format::Bgra8))
    }

    /// The straight light and the alpha that a mean leaves in a pixel.
    pub(crate) fn lay(
        &self,
        space: ColorSpace,
        mean: &Mean,
        coverage: f64,
        target: Format,
        before: [u8; 4],
    ) -> [f64; 4] {
        let [r, g, b, alpha] = mean.straight();
        let (color, alpha) = if self.drops_alpha(target) {
            ([r, g, b], 1.0)
        } else {
            (mean.weighted(), alpha)
        };
        let strength = match self.replaces() && self.drops_alpha(target) {
            true => coverage,
            false => coverage * f64::from(self.opacity) / 255.0,
        };
        let remaining = 1.0
            - if self.replaces() {
                coverage
            } else {
                alpha * strength
            };
        let (under_alpha, amount) = (
            f64::from(before[3]) / 255.0,
            f64::from(self.recolor[3]) / 255.0,
        );
        let total = alpha * strength + remaining * under_alpha;
        if total == 0.0 {
            return [0.0; 4];
        }
        let [r, g, b] = from_fn(|c| {
            let recolored =
                color[c] * (1.0 - amount) + space.decode(self.recolor[c]) * alpha * amount;
            let source = recolored * space.decode(self.tint[c]) * strength;
            let under = space.decode(before[c]) * under_alpha;
            let light = match self.blend {
                Blend::Over | Blend::Replace => source + under * remaining,
                Blend::Add => source + under,
                Blend::Multiply => source * (under + 1.0 - under_alpha) + under * remaining,
            };
            light / total
        });
        [r, g, b, total]
    }
}
