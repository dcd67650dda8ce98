//! The plainest use of texlet: one image, turned and magnified into one frame.
#![no_std]

use texlet::{Angle, Draw, Error, Format, Paint, Sprite, Target, Texture};
use texlet_scenes::{FORMAT, SIZE};

const IMAGE: u32 = 128;

/// The size of the image's RGBA texels.
pub const IMAGE_BYTES: usize = (4 * IMAGE * IMAGE) as usize;
/// The size of a 240×240 RGB565 frame.
pub const FRAME_BYTES: usize = texlet_scenes::SCREEN_BYTES;
/// The frame of each demo scene that the firmware saves.
pub const SCENE_FRAME: u32 = 100;

/// Makes an image in `texels`, and draws it in `frame`.
pub fn draw_turned_image(
    texels: &mut [u8; IMAGE_BYTES],
    frame: &mut [u8; FRAME_BYTES],
) -> Result<(), Error> {
    for (index, texel) in (0..).zip(texels.as_chunks_mut().0) {
        *texel = rings(index % IMAGE, index / IMAGE);
    }
    let texture = Texture::new(Format::RGBA8, IMAGE, IMAGE, texels)?;
    let sprite = Sprite {
        position: [SIZE as f32 / 2.0; 2],
        pivot: [IMAGE as f32 / 2.0; 2],
        angle: Angle::from_degrees(30.0),
        scale: [1.5; 2],
        ..Sprite::DEFAULT
    };

    let mut target = Target::new(FORMAT, SIZE, SIZE, frame)?;
    target.clear([24, 32, 48, 255]);
    Draw::sprite(&texture, &Paint::new(FORMAT), &sprite)?.render(&mut target)
}

/// Rings that narrow outwards over a colour ramp, on tiles that are opaque and translucent by turns.
fn rings(x: u32, y: u32) -> [u8; 4] {
    let radius_squared = x.abs_diff(IMAGE / 2).pow(2) + y.abs_diff(IMAGE / 2).pow(2);
    let blue = if radius_squared & 256 == 0 { 255 } else { 40 };
    let alpha = if (x ^ y) & 16 == 0 { 255 } else { 144 };
    [2 * x as u8, 2 * y as u8, blue, alpha]
}
