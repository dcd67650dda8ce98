//! Changes to the picture itself: colour key, resizing and premultiplying.

use std::array;

use texlet::{AlphaMode, ColorSpace};

use crate::asset::{Asset, Rgba, Shape};
use crate::error::{Error, Result, check_size};
use crate::options::{Options, Resize};

/// Applies the edits that `options` asks for. Any edit leaves level 0 alone, as RGBA8.
pub(crate) fn apply(asset: Asset, options: &Options) -> Result<Asset> {
    let premultiply = options.premultiply && asset.shape.alpha_mode != AlphaMode::Premultiplied;
    if options.color_key.is_none() && options.resize.is_none() && !premultiply {
        return Ok(asset);
    }
    if asset.shape.alpha_mode == AlphaMode::Ignored && (premultiply || options.color_key.is_some())
    {
        return Err(Error::Request(
            "a colour key or premultiplying needs alpha, but it is ignored; pass `--alpha coverage`".into(),
        ));
    }
    let mut asset = asset.decoded(1)?;
    if let Some(key) = options.color_key {
        texels_mut(&mut asset)
            .filter(|texel| texel[..3] == key)
            .for_each(|texel| *texel = [0; 4]);
    }
    if let Some(size) = options.resize {
        asset = resized(asset, size)?;
    }
    if premultiply {
        let space = asset.shape.color_space;
        texels_mut(&mut asset).for_each(|texel| *texel = scaled(*texel, space, opacity(*texel)));
        asset.shape.alpha_mode = AlphaMode::Premultiplied;
    }
    Ok(asset)
}

/// The texels of an RGBA8 asset.
pub(crate) fn texels_mut(asset: &mut Asset) -> impl Iterator<Item = &mut Rgba> {
    asset
        .faces
        .iter_mut()
        .flat_map(|payload| payload.as_chunks_mut().0)
}

/// A stored texel as a PNG would hold it: with straight alpha that counts.
pub(crate) fn straight(texel: Rgba, space: ColorSpace, alpha_mode: AlphaMode) -> Rgba {
    match (alpha_mode, texel) {
        (AlphaMode::Ignored, [red, green, blue, _]) => [red, green, blue, 255],
        (AlphaMode::Premultiplied, [.., 0]) => [0; 4],
        (AlphaMode::Premultiplied, _) => scaled(texel, space, opacity(texel).recip()),
        _ => texel,
    }
}

fn opacity(texel: Rgba) -> f32 {
    f32::from(texel[3]) / 255.0
}

fn scaled([red, green, blue, alpha]: Rgba, space: ColorSpace, factor: f32) -> Rgba {
    let [red, green, blue] =
        [red, green, blue].map(|byte| space.encode(space.decode(byte) * factor));
    [red, green, blue, alpha]
}

fn resized(asset: Asset, size: Resize) -> Result<Asset> {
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
    let failed = |error: resize::Error| Error::Request(format!("cannot resize: {error}"));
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

impl resize::PixelFormat for Light {
    type InputPixel = Rgba;
    type OutputPixel = Rgba;
    type Accumulator = [f32; 4];

    fn new() -> [f32; 4] {
        [0.0; 4]
    }

    #[inline]
    fn add(&self, sum: &mut [f32; 4], texel: Rgba, weight: f32) {
        let alpha = opacity(texel) * weight;
        let weight = if self.weighted { alpha } else { weight };
        for channel in 0..3 {
            sum[channel] += self.decoded[usize::from(texel[channel])] * weight;
        }
        sum[3] += alpha;
    }

    #[inline]
    fn add_acc(sum: &mut [f32; 4], part: [f32; 4], weight: f32) {
        *sum = array::from_fn(|channel| sum[channel] + part[channel] * weight);
    }

    fn into_pixel(&self, [red, green, blue, alpha]: [f32; 4]) -> Rgba {
        let alpha_byte = ColorSpace::Linear.encode(alpha);
        let factor = match (self.weighted, alpha_byte) {
            (false, _) => 1.0,
            (true, 0) => 0.0,
            (true, _) => alpha.recip(),
        };
        let [red, green, blue] = [red, green, blue].map(|light| self.space.encode(light * factor));
        [red, green, blue, alpha_byte]
    }
}
