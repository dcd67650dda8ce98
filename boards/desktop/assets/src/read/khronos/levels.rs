//! What the two versions of KTX share: levels made of faces, and their orientation.

use super::formats::Stored;
use crate::asset::{Asset, Shape};
use crate::error::{Error, Result};
use crate::flip::{Flip, flip};

/// Refuses all but a texture or a cube.
pub(super) fn check_layout(layers: u32, depth: u32, faces: u32) -> Result<()> {
    if layers > 1 {
        Err(Error::Unsupported(format!(
            "a texture array ({layers} layers)"
        )))
    } else if depth > 1 {
        Err(Error::Unsupported("a volume (3D) texture".into()))
    } else if !matches!(faces, 1 | 6) {
        Err(Error::Damaged(format!("it has {faces} faces")))
    } else {
        Ok(())
    }
}

/// Adds the next level to a face's payload.
pub(super) fn append(
    payload: &mut Vec<u8>,
    image: &[u8],
    stored: Stored,
    shape: Shape,
    level: u32,
) -> Result<()> {
    match stored {
        Stored::Native(_) => payload.extend_from_slice(image),
        Stored::Foreign(foreign) => {
            payload.resize(shape.level_range(level)?.end, 0);
            foreign.decode(image, shape, level, payload)?;
        }
    }
    Ok(())
}

/// Applies a `KTXorientation`: `ru` in KTX2, or `S=r,T=u` in KTX 1.
pub(super) fn upright(mut asset: Asset, orientation: &[u8]) -> Result<Asset> {
    for (letter, direction) in [(b'l', Flip::LeftRight), (b'u', Flip::TopBottom)] {
        if orientation.contains(&letter) {
            asset = flip(asset, direction)?;
        }
    }
    Ok(asset)
}
