//! Resizing with a Catmull-Rom filter that does not ring.
//!
//! In linear light the filter's undershoot beside a bright edge is deep enough to turn grey black.
//! So each result is held within the range of the texels under the filter's central lobe.

use std::array;

use texlet::{AlphaMode, ColorSpace};

use crate::alpha::opacity;
use crate::asset::{Asset, Rgba, Shape};
use crate::error::{Error, Result, check_size};
use crate::options::Resize;

/// Resizes one level of RGBA8.
pub(crate) fn resized(asset: Asset, size: Resize) -> Result<Asset> {
    let from = asset.shape;
    let in_proportion = |side: u32, new: u32, old: u32| {
        ((f64::from(side) * f64::from(new) / f64::from(old)).round() as u32).max(1)
    };
    let (width, height) = match size {
        Resize::Exact(width, height) => (width, height),
        Resize::Width(width) => (width, in_proportion(from.height, width, from.width)),
        Resize::Height(height) => (in_proportion(from.width, height, from.height), height),
    };
    check_size(width, height)?;
    if (width, height) == (from.width, from.height) {
        return Ok(asset);
    }
    let shape = Shape {
        width,
        height,
        ..from
    };
    let light = Light {
        space: from.color_space,
        decoded: array::from_fn(|byte| from.color_space.decode(byte as u8)),
        weighted: from.alpha_mode == AlphaMode::Coverage,
    };
    let [w0, h0, w1, h1] = [from.width, from.height, width, height].map(|side| side as usize);
    let failed = |error| match error {
        resize::Error::OutOfMemory => Error::OutOfMemory,
        other => Error::Request(format!("cannot resize: {other}")),
    };
    let mut resizer = resize::new(w0, h0, w1, h1, light, resize::Type::Catrom).map_err(failed)?;
    let faces = asset.faces.iter().map(|payload| {
        let mut out = vec![[0; 4]; shape.level_texels(0)];
        resizer
            .resize(payload.as_chunks().0, &mut out)
            .map_err(failed)?;
        Ok(out.into_flattened())
    });
    Asset::new(shape, faces.collect::<Result<_>>()?)
}

/// Has the resizer sum linear light, weighted by alpha if the alpha mode says so.
struct Light {
    space: ColorSpace,
    decoded: [f32; 256],
    weighted: bool,
}

#[derive(Clone, Copy)]
struct Sum {
    light: [f32; 4],
    /// Each channel's least and greatest byte under the central lobe.
    least: Rgba,
    most: Rgba,
}

impl Sum {
    #[inline]
    fn widen(&mut self, least: Rgba, most: Rgba) {
        for channel in 0..4 {
            self.least[channel] = self.least[channel].min(least[channel]);
            self.most[channel] = self.most[channel].max(most[channel]);
        }
    }
}

impl resize::PixelFormat for Light {
    type InputPixel = Rgba;
    type OutputPixel = Rgba;
    type Accumulator = Sum;

    fn new() -> Sum {
        Sum {
            light: [0.0; 4],
            least: [255; 4],
            most: [0; 4],
        }
    }

    #[inline]
    fn add(&self, sum: &mut Sum, texel: Rgba, weight: f32) {
        if weight > 0.0 {
            if self.weighted && texel[3] == 0 {
                sum.least[3] = 0;
            } else {
                sum.widen(texel, texel);
            }
        }
        let alpha = opacity(texel) * weight;
        let weight = if self.weighted { alpha } else { weight };
        for (light, byte) in sum.light[..3].iter_mut().zip(texel) {
            *light += self.decoded[usize::from(byte)] * weight;
        }
        sum.light[3] += alpha;
    }

    #[inline]
    fn add_acc(sum: &mut Sum, part: Sum, weight: f32) {
        if weight > 0.0 {
            sum.widen(part.least, part.most);
        }
        sum.light = array::from_fn(|channel| sum.light[channel] + part.light[channel] * weight);
    }

    fn into_pixel(&self, Sum { light, least, most }: Sum) -> Rgba {
        let held = |byte: u8, channel: usize| byte.max(least[channel]).min(most[channel]);
        let alpha = held(ColorSpace::Linear.encode(light[3]), 3);
        let factor = match (self.weighted, alpha) {
            (false, _) => 1.0,
            (true, 0) => return [0; 4],
            (true, _) => light[3].recip(),
        };
        let [red, green, blue] =
            array::from_fn(|channel| held(self.space.encode(light[channel] * factor), channel));
        [red, green, blue, alpha]
    }
}
