//! Kinds of fault that users of other libraries have reported, each over every format and path
//! that could show it.

mod blending;
mod placement;
mod storage;

use crate::{centered, draw, each_paint, placed, sweep};
use texlet::{
    AlphaMode, Blend, ColorSpace, Filter, Format, MipFilter, Paint, Rect, Sampler, Sprite,
    TargetFormat, Texture, Wrap,
};
use texlet_conformance::properties::drawing::{cuts_change_nothing, holds, same_pixels};
use texlet_conformance::{Background, Canvas, Content, Figure, Picture, Placement, Scene, require};
use texlet_reference::{self as model, Image};

const SPACES: [ColorSpace; 2] = [ColorSpace::Linear, ColorSpace::Srgb];
const BLACK: [u8; 4] = [0, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];

/// `image` as a payload.
fn encode(format: Format, image: &Image) -> Vec<u8> {
    let [width, height] = image.size.map(|side| side as u32);
    let mut payload = vec![0; format.payload_bytes(width, height, 1).unwrap()];
    format
        .encode(image.texels.as_flattened(), &mut payload)
        .unwrap();
    payload
}

/// Calls `with` on `image` in `format`, with a chain.
pub fn with_chain<T>(
    format: Format,
    space: ColorSpace,
    image: &Image,
    with: impl FnOnce(&Texture) -> T,
) -> T {
    let payload = encode(format, image);
    let texture = Texture::new(format, image.size[0] as u32, image.size[1] as u32, &payload)
        .unwrap()
        .with_color_space(space);
    with(
        &texture
            .build_mips(&mut vec![0; texture.mips_bytes()])
            .unwrap(),
    )
}

fn anisotropic() -> Sampler {
    Sampler::DEFAULT.with_anisotropy(8).unwrap()
}
