//! A newcomer's firmware, which `cargo xtask test packages` builds outside the checkout.
#![no_std]
#![no_main]

use texlet::{Angle, Draw, Error, Format, Paint, Sprite, Target, TargetFormat, Texture};

/// Turns a red and a blue texel upside down.
fn draw(frame: &mut [u8]) -> Result<(), Error> {
    let image = Texture::new(Format::RGB8, 2, 1, &[255, 0, 0, 0, 0, 255])?;
    let sprite = Sprite {
        position: [2.0, 1.0],
        angle: Angle::from_degrees(180.0),
        ..Sprite::DEFAULT
    };
    let draw = Draw::sprite(&image, &Paint::new(TargetFormat::RGB565_BE), &sprite)?;
    draw.render(&mut Target::new(TargetFormat::RGB565_BE, 2, 1, frame)?)
}

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut frame = [0; 4];
    assert!(draw(&mut frame).is_ok() && frame == [0x00, 0x1f, 0xf8, 0x00]);
    semihosting::process::exit(0)
}
