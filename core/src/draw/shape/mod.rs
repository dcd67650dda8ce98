//! The ways to prepare a [`Draw`]: each shape makes an outline and a mapping.

mod fill;
mod polygon;
mod region;
mod skybox;
mod sprite;

pub use polygon::Vertex;
pub use region::RegionLevel;
pub use skybox::{Skybox, View};
pub use sprite::Sprite;

use super::brush::{Brush, Outside};
use super::mapping::{Affine, Mapping, Perspective};
use super::outline::Outline;
use super::paint::Paint;
use super::plane::Plane;
use super::prepared::Draw;
use crate::error::Error;
use crate::rect::Rect;
use crate::texture::Texture;

impl<'a> Draw<'a> {
    /// Makes a draw of nothing, and has `shape` fill it in.
    #[inline(always)]
    fn prepare(
        texture: &Texture<'a>,
        paint: &Paint,
        outside: Outside,
        shape: impl FnOnce(&mut Self),
    ) -> Result<Self, Error> {
        let mut draw = Self::empty(texture, paint, outside);
        draw.brush.check()?;
        shape(&mut draw);
        Ok(draw)
    }

    #[inline(never)]
    fn empty(texture: &Texture<'a>, paint: &Paint, outside: Outside) -> Self {
        Self {
            brush: Brush::new(texture, paint, outside),
            outline: Outline::NOTHING,
            mapping: Mapping::Nothing,
            paint_span: Mapping::PAINT_AFFINE,
            shortcut: None,
            origin: [0; 2],
            inverse_w: None,
        }
    }

    /// Maps pixels to `coordinates` on the stored image, reading only its first `levels`.
    #[inline(never)]
    fn map_affine(&mut self, coordinates: &[Plane; 2], origin: [i32; 2], levels: u32) {
        self.mapping = Mapping::Affine(Affine::new(
            &self.brush,
            coordinates,
            origin,
            self.outline.bounds,
            levels,
        ));
    }

    /// Maps pixels to `coordinates / w` on the stored image, where `w` is positive.
    #[inline(never)]
    fn map_projective(&mut self, coordinates: &[Plane; 2], w: &Plane, origin: [i32; 2]) {
        if !w.is_level() {
            self.mapping =
                Mapping::Perspective(Perspective::new(&self.brush, coordinates, w, origin));
            self.paint_span = Mapping::PAINT_PERSPECTIVE;
        } else if w.constant.is_positive() {
            let ([u, v], scale) = (coordinates, w.constant.recip());
            self.map_affine(&[u * scale, v * scale], origin, self.brush.texture.levels());
        } else {
            self.outline.bounds = Rect::EMPTY;
        }
    }
}
