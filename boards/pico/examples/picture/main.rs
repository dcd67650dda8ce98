//! Turns a picture in the middle of the panel. docs/rust.md shows how to put your own here.
#![no_std]
#![no_main]

use core::convert::Infallible;

use texlet::{Angle, Draw, Error, Paint, Sprite};
use texlet_pico::{Board, Panel, entry};

// Defines `PICTURE`, a texture in flash.
include!("picture.rs");

const BACKGROUND: [u8; 4] = [16, 32, 48, 255];

#[entry]
fn main() -> ! {
    let Err(error) = turn(Board::take().panel);
    panic!("{error}");
}

fn turn(mut panel: Panel) -> Result<Infallible, Error> {
    let paint = Paint::new(Panel::FORMAT);
    let mut degrees = 0.0;
    loop {
        let sprite = Sprite::at([120.0, 120.0])
            .with_pivot([PICTURE.width(), PICTURE.height()].map(|side| side as f32 / 2.0))
            .with_angle(Angle::from_degrees(degrees));
        let draw = Draw::sprite(&PICTURE, &paint, &sprite)?;
        panel.show(|strip| {
            strip.clear(BACKGROUND);
            draw.render(strip)
        })?;
        degrees = (degrees + 3.0) % 360.0;
    }
}
