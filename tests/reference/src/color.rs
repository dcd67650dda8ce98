//! Transfer curves, and how texels are averaged in each alpha mode.

use std::array::from_fn;
use std::sync::LazyLock;

/// What a texture's colour bytes mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColorSpace {
    /// Encoded with the sRGB curve.
    Srgb,
    /// Used as stored.
    Linear,
}

/// What a texture's alpha means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AlphaMode {
    /// Straight alpha that weights every blend.
    Coverage,
    /// The decoded colour already includes alpha.
    Premultiplied,
    /// A fourth independent channel.
    Separate,
    /// Taken as 255.
    Ignored,
}

static SRGB_LIGHT: LazyLock<[f64; 256]> = LazyLock::new(|| {
    from_fn(|byte| match byte as f64 / 255.0 {
        low if low <= 0.04045 => low / 12.92,
        high => ((high + 0.055) / 1.055).powf(2.4),
    })
});

impl ColorSpace {
    /// The light, 0 to 1, that a colour byte stands for.
    pub fn decode(self, byte: u8) -> f64 {
        match self {
            Self::Srgb => SRGB_LIGHT[usize::from(byte)],
            Self::Linear => f64::from(byte) / 255.0,
        }
    }

    /// The unrounded byte, 0 to 255, that stands for `light`.
    pub fn encode(self, light: f64) -> f64 {
        let light = light.clamp(0.0, 1.0);
        255.0
            * match self {
                Self::Linear => light,
                Self::Srgb if light <= 0.003_130_8 => light * 12.92,
                Self::Srgb => 1.055 * light.powf(1.0 / 2.4) - 0.055,
            }
    }
}

/// A running weighted mean of texels.
#[derive(Clone, Copy)]
pub(crate) struct Mean {
    space: ColorSpace,
    mode: AlphaMode,
    /// Colour and alpha. The colour includes alpha unless the mode is `Separate`.
    sum: [f64; 4],
    count: u32,
    last_color: [f64; 3],
}

impl Mean {
    pub fn new(space: ColorSpace, mode: AlphaMode) -> Self {
        Self {
            space,
            mode,
            sum: [0.0; 4],
            count: 0,
            last_color: [0.0; 3],
        }
    }

    /// Adds a texel. The weights of all texels must come to 1.
    pub fn add(&mut self, texel: [u8; 4], weight: f64) {
        let alpha = match self.mode {
            AlphaMode::Ignored => 1.0,
            _ => f64::from(texel[3]) / 255.0,
        };
        let color_weight = match self.mode {
            AlphaMode::Coverage => weight * alpha,
            _ => weight,
        };
        self.last_color = from_fn(|c| self.space.decode(texel[c]));
        for (sum, light) in self.sum.iter_mut().zip(self.last_color) {
            *sum += light * color_weight;
        }
        self.sum[3] += alpha * weight;
        self.count += 1;
    }

    /// Linear light with straight alpha.
    pub fn straight(&self) -> [f64; 4] {
        let [r, g, b, alpha] = self.sum;
        match self.mode {
            AlphaMode::Separate | AlphaMode::Ignored => self.sum,
            _ if alpha > 0.0 => [r / alpha, g / alpha, b / alpha, alpha],
            _ if self.count == 1 => {
                let [r, g, b] = self.last_color;
                [r, g, b, 0.0]
            }
            _ => [0.0; 4],
        }
    }

    /// Linear light times alpha. Premultiplied colour may outshine its alpha, and then adds light.
    pub fn weighted(&self) -> [f64; 3] {
        let [r, g, b, alpha] = self.sum;
        match self.mode {
            AlphaMode::Separate => [r * alpha, g * alpha, b * alpha],
            _ => [r, g, b],
        }
    }

    /// The unrounded bytes of a texel that holds this mean, in the same mode.
    pub fn as_texel(&self) -> [f64; 4] {
        let [r, g, b, alpha] = match self.mode {
            AlphaMode::Premultiplied => self.sum,
            _ => self.straight(),
        };
        let [r, g, b] = [r, g, b].map(|light| self.space.encode(light));
        [r, g, b, alpha * 255.0]
    }
}
