//! The plainest use of texlet: one image, turned and magnified into one frame.

use texlet::{Angle, Draw, Error, Format, Paint, Sprite, Target, TargetFormat, Texture};

use crate::Memory;

const IMAGE: u32 = 128;
const FRAME: u32 = 240;

/// Draws a 240×240 RGB565 frame.
pub fn draw<'a>(memory: &'a mut Memory) -> Result<&'a [u8], Error> {
    let texels = &mut memory.source[..Format::RGBA8.payload_bytes(IMAGE, IMAGE, 1)?];
    for (index, texel) in (0..).zip(texels.as_chunks_mut().0) {
        *texel = rings(index % IMAGE, index / IMAGE);
    }
    let texture = Texture::new(Format::RGBA8, IMAGE, IMAGE, texels)?;
    let sprite = Sprite {
        position: [FRAME as f32 / 2.0; 2],
        pivot: [IMAGE as f32 / 2.0; 2],
        angle: Angle::from_degrees(30.0),
        scale: [1.5; 2],
        ..Sprite::DEFAULT
    };

    let frame = &mut memory.output[..(2 * FRAME * FRAME) as usize];
    let mut target = Target::new(TargetFormat::RGB565, FRAME, FRAME, frame)?;
    target.clear([24, 32, 48, 255]);
    Draw::sprite(&texture, &Paint::new(TargetFormat::RGB565), &sprite)?.render(&mut target)?;
    Ok(frame)
}

/// Rings that narrow outwards over a colour ramp, on tiles that are opaque and translucent by turns.
fn rings(x: u32, y: u32) -> [u8; 4] {
    let radius_squared = x.abs_diff(IMAGE / 2).pow(2) + y.abs_diff(IMAGE / 2).pow(2);
    let blue = if radius_squared & 256 == 0 { 255 } else { 40 };
    let alpha = if (x ^ y) & 16 == 0 { 255 } else { 144 };
    [2 * x as u8, 2 * y as u8, blue, alpha]
}
