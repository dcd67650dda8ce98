//! Upright sprites that are shrunk by the area filter.

use super::placed::Placed;
use super::prepare::{Prepared, Room};
use super::sprite::Sprite;
use crate::draw::averaging;
use crate::draw::paint::Paint;
use crate::draw::plan::Outside;
use crate::draw::prepared::Draw;
use crate::draw::raster::boxes::Boxes;
use crate::draw::raster::plane::Plane;
use crate::draw::render::Mapping;
use crate::error::Error;
use crate::real::Real;
use crate::rect::Rect;
use crate::sampler::Sampler;
use crate::texture::Texture;

/// A sine or a cosine under 2^this is rounding, as in a right angle that was given in radians.
const SLIGHT_LOG: i32 = -20;

impl<'a> Draw<'a> {
    /// As [`sprite`](Self::sprite), with each pixel the mean of all the texels of level 0 under it: for
    /// shrinking a camera's frame, or any image that has no mip chain. It needs no buffer, and its
    /// cost goes by the texels. Of the sampler, only the origin counts.
    ///
    /// ```
    /// # use texlet::{ColorSpace, Draw, Format, Paint, Sprite, Target, TargetFormat, Texture};
    /// let stripes = Texture::new(Format::L8, 6, 3, [[255, 0, 0, 0, 255, 255]; 3].as_flattened())?
    ///     .with_color_space(ColorSpace::Linear);
    /// let third = Sprite::DEFAULT.with_scale([1.0 / 3.0; 2]);
    /// let draw = Draw::area_sprite(&stripes, &Paint::new(TargetFormat::L8), &third)?;
    /// let mut pixels = [0; 2];
    /// draw.render(&mut Target::new(TargetFormat::L8, 2, 1, &mut pixels)?)?;
    /// assert_eq!(pixels, [85, 170]);
    /// # Ok::<(), texlet::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::NotUpright`], or as [`sprite`](Self::sprite).
    #[inline(always)]
    pub fn area_sprite(
        texture: &Texture<'a>,
        paint: &Paint,
        sprite: &Sprite,
    ) -> Result<Self, Error> {
        Self::by_value(|room| Self::area_sprite_in(room, texture, paint, sprite))
    }

    /// As [`area_sprite`](Self::area_sprite), in place, for the C interface.
    #[doc(hidden)]
    #[inline(never)]
    pub fn area_sprite_in<'r>(
        room: Room<'r, 'a>,
        texture: &Texture<'a>,
        paint: &Paint,
        sprite: &Sprite,
    ) -> Prepared<'r, 'a> {
        let placed = &sprite.place(texture)?;
        let [cosine, sine] = placed.normals[0];
        if cosine.log2_floor().min(sine.log2_floor()) >= SLIGHT_LOG || texture.has_transform() {
            return Err(Error::NotUpright);
        }
        let paint = &paint.with_sampler(Sampler::NEAREST.with_origin(paint.sampler.origin()));
        let draw = Self::prepare(room, texture, paint, Outside::Clamp)?;
        if !placed.bounds.is_empty() {
            draw.shape_boxes(placed, cosine.log2_floor() < SLIGHT_LOG);
        }
        Ok(draw)
    }

    #[inline(never)]
    fn shape_boxes(&mut self, placed: &Placed, is_turned: bool) {
        self.outline.bounds = placed.bounds;
        let (sampling, coordinates) = (
            &self.plan.sampling,
            &mut placed.coordinates(Some(&mut self.outline)),
        );
        sampling.transform(coordinates, &Plane::level(Real::ONE));
        let whole = Rect::new(0, 0, sampling.texture.width(), sampling.texture.height());
        self.mapping = Mapping::Boxes(Boxes::new(
            coordinates,
            placed.origin(),
            placed.region.unwrap_or(whole),
            is_turned,
        ));
        self.render = averaging::render;
    }
}
