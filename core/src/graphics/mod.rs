//! embedded-graphics: draws on any `DrawTarget`, a [`Target`](crate::Target) as one, and raw
//! images as textures.

mod angle;
mod bands;
#[cfg(feature = "tinybmp")]
mod bmp;
mod colors;
mod picture;
mod raw;
mod target;

pub use picture::Picture;
pub use raw::RawFormat;

use embedded_graphics_core::prelude::{Point, Size};
use embedded_graphics_core::primitives::Rectangle;

use crate::rect::Rect;

impl From<Rect> for Rectangle {
    fn from(rect: Rect) -> Self {
        Self::new(
            Point::new(rect.x, rect.y),
            Size::new(rect.width, rect.height),
        )
    }
}

impl From<Rectangle> for Rect {
    fn from(Rectangle { top_left, size }: Rectangle) -> Self {
        Self::new(top_left.x, top_left.y, size.width, size.height)
    }
}
