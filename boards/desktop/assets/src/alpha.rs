//! What transparency does to colour: premultiplying, flattening and masks.

use std::array;
use std::borrow::Cow;

use texlet::{AlphaMode, ColorSpace, Format};

use crate::asset::{Asset, Rgba};

/// The channels of a grey can differ by this much after a JPEG or RGB565 has held it.
const GREY_SPREAD: u8 = 8;

pub(crate) fn opacity(texel: Rgba) -> f32 {
    f32::from(texel[3]) / 255.0
}

/// A straight texel with its colour multiplied by its alpha.
pub(crate) fn premultiplied(texel: Rgba, space: ColorSpace) -> Rgba {
    scaled(texel, space, opacity(texel))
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

fn scaled([red, green, blue, alpha]: Rgba, space: ColorSpace, factor: f32) -> Rgba {
    let [red, green, blue] =
        [red, green, blue].map(|byte| space.encode(space.decode(byte) * factor));
    [red, green, blue, alpha]
}

/// Every level as it looks when drawn over `background`.
pub(crate) fn flattened(asset: &Asset, background: [u8; 3]) -> Asset {
    let space = asset.shape.color_space;
    let is_premultiplied = asset.shape.alpha_mode == AlphaMode::Premultiplied;
    let light: [f32; 256] = array::from_fn(|byte| space.decode(byte as u8));
    asset.mapped(asset.shape.levels, |texel| {
        let [red, green, blue] = array::from_fn(|channel| match texel[3] {
            255 => texel[channel],
            0 if !is_premultiplied => background[channel],
            _ => {
                let [own, behind] =
                    [texel[channel], background[channel]].map(|byte| light[usize::from(byte)]);
                let weight = if is_premultiplied {
                    1.0
                } else {
                    opacity(texel)
                };
                space.encode(own * weight + behind * (1.0 - opacity(texel)))
            }
        });
        [red, green, blue, 255]
    })
}

/// The mask that an opaque grey picture stands for in `A8`: white, with the grey as its alpha.
pub(crate) fn mask(asset: &Asset, format: Format) -> Option<Asset> {
    let is_grey = |&[red, green, blue, _]: &Rgba| {
        red.max(green).max(blue) - red.min(green).min(blue) <= GREY_SPREAD
    };
    let becomes_a8 = format == Format::A8 && asset.shape.format != format;
    if !becomes_a8 || !asset.is_opaque() || !asset.all_texels(is_grey) {
        return None;
    }
    // The lower levels hold the mean of light, which is not the mean of alpha.
    let mut mask = asset.mapped(1, |[_, grey, ..]| [255, 255, 255, grey]);
    if mask.shape.alpha_mode != AlphaMode::Separate {
        mask.shape.alpha_mode = AlphaMode::Coverage;
    }
    Some(mask)
}

/// Whether `format` would show colour that the asset's alpha hides.
pub(crate) fn needs_flattening(asset: &Asset, format: Format) -> bool {
    !format.has_alpha() && asset.shape.alpha_mode != AlphaMode::Separate && !asset.is_opaque()
}

/// The picture that `format` is to hold.
pub(crate) fn fitted_to(asset: &Asset, format: Format) -> Cow<'_, Asset> {
    // The clear texels of DXT1 are black without their alpha, so its blocks can be kept.
    let keeps_blocks = (asset.shape.format, format) == (Format::BC1A, Format::BC1);
    if needs_flattening(asset, format) && !keeps_blocks {
        return Cow::Owned(flattened(asset, [0; 3]));
    }
    mask(asset, format).map_or(Cow::Borrowed(asset), Cow::Owned)
}
