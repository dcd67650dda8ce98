//! Changes to the picture itself: colour key, resizing, flattening and premultiplying.

use texlet::AlphaMode;

use crate::alpha::{flattened, premultiplied};
use crate::asset::Asset;
use crate::error::{Error, Result};
use crate::options::Options;
use crate::resize::resized;

/// Applies the edits that `options` asks for. An edited asset is RGBA8, and any edit but
/// flattening leaves only level 0.
pub(crate) fn apply(mut asset: Asset, options: &Options) -> Result<Asset> {
    if let Some(alpha_mode) = options.alpha_mode {
        // The lower levels were weighted by an alpha that no longer counts.
        if alpha_mode == AlphaMode::Ignored && asset.shape.levels > 1 && !asset.is_opaque() {
            asset.truncate(1)?;
        }
        asset.shape.alpha_mode = alpha_mode;
    }
    let premultiply = options.premultiply && asset.shape.alpha_mode != AlphaMode::Premultiplied;
    if asset.shape.alpha_mode == AlphaMode::Ignored && (premultiply || options.color_key.is_some())
    {
        return Err(Error::Request(
            "a colour key or premultiplying needs alpha, but it is ignored; pass `--alpha coverage`".into(),
        ));
    }
    if options.color_key.is_some() || options.resize.is_some() || premultiply {
        asset = asset.decoded(1)?;
    }
    if let Some(key) = options.color_key {
        asset
            .texels_mut()
            .filter(|texel| texel[..3] == key)
            .for_each(|texel| *texel = [0; 4]);
    }
    if let Some(size) = options.resize {
        asset = resized(asset, size)?;
    }
    if let Some(background) = options.background
        && !asset.is_opaque()
    {
        asset = flattened(&asset, background);
    }
    if premultiply {
        let space = asset.shape.color_space;
        asset
            .texels_mut()
            .for_each(|texel| *texel = premultiplied(*texel, space));
        asset.shape.alpha_mode = AlphaMode::Premultiplied;
    }
    Ok(asset)
}
