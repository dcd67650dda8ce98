//! Sprites: an image placed, turned and scaled.

use super::placed::{Placed, Shadow, checked_region};
use super::prepare::{Prepared, Room};
use crate::angle::Angle;
use crate::draw::paint::Paint;
use crate::draw::plan::Outside;
use crate::draw::prepared::Draw;
use crate::error::Error;
use crate::real::Real;
use crate::rect::Rect;
use crate::rolled::{each, keep_rolled};
use crate::texture::Texture;

/// Where an image goes on the screen. It is scaled and then turned, both about its pivot.
///
/// ```
/// use texlet::{Angle, Format, Rect, Sprite, Texture};
///
/// let image = Texture::new(Format::L8, 100, 40, &[0; 4000])?;
/// let upside_down = Sprite::at([120.0, 120.0])
///     .with_pivot([50.0, 20.0])
///     .with_angle(Angle::from_degrees(180.0));
/// assert_eq!(upside_down.bounds(&image)?, Rect::new(70, 100, 100, 40));
/// # Ok::<(), texlet::Error>(())
/// ```
///
/// A later version may add fields, so start from [`at`](Self::at) or [`DEFAULT`](Self::DEFAULT).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Sprite {
    /// Where the pivot lands on the screen. The first pixel spans (0, 0) to (1, 1).
    pub position: [f32; 2],
    /// In texels from the top-left corner of the image, or of the region.
    pub pivot: [f32; 2],
    /// Clockwise.
    pub angle: Angle,
    /// Pixels to a texel, along the image's own axes. A negative one mirrors about the pivot.
    pub scale: [f32; 2],
    /// Mirrors the picture within its rectangle: left to right, then top to bottom.
    pub flip: [bool; 2],
    /// The part of an atlas to draw. No texel outside it is read, at any level.
    pub region: Option<Rect>,
}

impl Sprite {
    /// The whole image, unturned and unscaled, with its corner at the screen's.
    pub const DEFAULT: Self = Self {
        position: [0.0; 2],
        pivot: [0.0; 2],
        angle: Angle::ZERO,
        scale: [1.0; 2],
        flip: [false; 2],
        region: None,
    };

    /// As [`DEFAULT`](Self::DEFAULT), with its pivot, the top-left corner, at `position`.
    pub const fn at(position: [f32; 2]) -> Self {
        Self {
            position,
            ..Self::DEFAULT
        }
    }

    /// Sets where the pivot lands on the screen.
    #[must_use]
    pub const fn with_position(self, position: [f32; 2]) -> Self {
        Self { position, ..self }
    }

    /// Sets the point that it turns and scales about, in texels.
    #[must_use]
    pub const fn with_pivot(self, pivot: [f32; 2]) -> Self {
        Self { pivot, ..self }
    }

    /// Turns it clockwise.
    #[must_use]
    pub const fn with_angle(self, angle: Angle) -> Self {
        Self { angle, ..self }
    }

    /// Sets the pixels to a texel along each of its own axes.
    #[must_use]
    pub const fn with_scale(self, scale: [f32; 2]) -> Self {
        Self { scale, ..self }
    }

    /// Mirrors the picture within its rectangle: left to right, and top to bottom.
    #[must_use]
    pub const fn with_flip(self, flip: [bool; 2]) -> Self {
        Self { flip, ..self }
    }

    /// Draws only a part of an atlas.
    #[must_use]
    pub const fn with_region(self, region: Rect) -> Self {
        Self {
            region: Some(region),
            ..self
        }
    }

    /// The least rectangle that holds every pixel that drawing it can change.
    ///
    /// # Errors
    /// [`Error::NotFinite`] or [`Error::Region`].
    pub fn bounds(&self, texture: &Texture<'_>) -> Result<Rect, Error> {
        Ok(self.place(texture)?.bounds)
    }

    /// For x and y: the position, the pivot and the scale.
    #[inline(always)]
    fn numbers(&self) -> Result<[[Real; 2]; 3], Error> {
        let ([x, y], [pivot_x, pivot_y], [scale_x, scale_y]) =
            (self.position, self.pivot, self.scale);
        let reals = Real::from_f32s(&[x, y, pivot_x, pivot_y, scale_x, scale_y])?;
        Ok(each!(pair in [0, 1, 2] => [reals[2 * pair], reals[2 * pair + 1]]))
    }

    #[inline(never)]
    pub(super) fn place(&self, texture: &Texture<'_>) -> Result<Placed, Error> {
        let [position, pivot, scale] = &self.numbers()?;
        let (sine, cosine) = self.angle.sin_cos()?;
        let region = checked_region(texture, self.region)?;
        let mut placed = Placed {
            region: self.region,
            center: [sine; 2],
            normals: [[cosine, sine], [-sine, cosine]],
            size: [sine; 2],
            bounds: Rect::EMPTY,
        };
        // Along each of the screen's axes: from the pivot to the centre, and across the sprite.
        let mut shadows = [[Real::ZERO; 2]; 2];
        for axis in 0..2 {
            keep_rolled();
            let texels = Real::from_int([region.width, region.height][axis] as i32);
            let (length, to_center) = (
                texels * scale[axis],
                (texels.scaled(-1) - pivot[axis]) * scale[axis],
            );
            placed.size[axis] = length.negated_if(self.flip[axis]);
            // A pixel is touched if its centre is within half a pixel of the rectangle.
            let touched = length.abs() + Real::ONE;
            for ([offset, reach], share) in shadows.iter_mut().zip(&placed.normals[axis]) {
                keep_rolled();
                (*offset, *reach) = (*offset + to_center * *share, *reach + touched * share.abs());
            }
        }
        let [columns, rows] = each!(axis in [0, 1] => Shadow::new(position[axis], &shadows[axis]));
        placed.center = [columns.center, rows.center];
        if !placed.size[0].is_zero() && !placed.size[1].is_zero() {
            placed.bounds = Rect::from_ranges(columns.pixels, rows.pixels);
        }
        Ok(placed)
    }

    /// Where a point of the image lands, given in texels. Only its way from the pivot counts, so tiles
    /// that differ in their pivots agree on the corners that they share.
    #[inline(never)]
    pub(super) fn corner(&self, placed: &Placed, texels: [u32; 2]) -> [Real; 2] {
        let [mut point, pivot, scale] = self.numbers().unwrap_or([[Real::ZERO; 2]; 3]);
        for axis in 0..2 {
            keep_rolled();
            let along = (Real::from_int(texels[axis] as i32) - pivot[axis]) * scale[axis];
            point = each!(part in [0, 1] => point[part] + along * placed.normals[axis][part]);
        }
        point
    }
}

impl Default for Sprite {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl<'a> Draw<'a> {
    /// Draws the image once, with edges that fade by how much of a pixel they cover. It clamps to
    /// the image or the region, whatever the sampler's wrap modes.
    ///
    /// # Errors
    /// [`Error::NotFinite`], [`Error::Region`] or [`Error::PipelineTooSmall`].
    #[inline(always)]
    pub fn sprite(texture: &Texture<'a>, paint: &Paint, sprite: &Sprite) -> Result<Self, Error> {
        Self::by_value(|room| Self::sprite_in(room, texture, paint, sprite))
    }

    /// As [`sprite`](Self::sprite), in place, for the C interface.
    #[doc(hidden)]
    #[inline(never)]
    pub fn sprite_in<'r>(
        room: Room<'r, 'a>,
        texture: &Texture<'a>,
        paint: &Paint,
        sprite: &Sprite,
    ) -> Prepared<'r, 'a> {
        let placed = sprite.place(texture);
        let placed = placed.as_ref().map_err(|error| *error)?;
        let draw = Self::prepare(room, texture, paint, Outside::Clamp)?;
        draw.shape_sprite(placed);
        Ok(draw)
    }

    /// As [`sprite`](Self::sprite), with hard edges by the top-left rule: for the tiles of a map.
    /// Tiles that differ only in their pivots meet with no gap, and share no pixel.
    ///
    /// ```
    /// # use texlet::{Angle, Draw, Format, Paint, Sprite, Target, TargetFormat, Texture};
    /// let tile = Texture::new(Format::L8, 4, 4, &[200; 16])?;
    /// let map = Sprite::at([2.0, 2.0]).with_angle(Angle::from_degrees(20.0)).with_scale([1.3; 2]);
    /// let mut pixels = [0; 16];
    /// let mut target = Target::new(TargetFormat::L8, 4, 4, &mut pixels)?;
    /// for pivot in [[0.0, 0.0], [4.0, 0.0], [0.0, 4.0], [4.0, 4.0]] {
    ///     Draw::hard_sprite(&tile, &Paint::new(TargetFormat::L8), &map.with_pivot(pivot))?
    ///         .render(&mut target)?;
    /// }
    /// assert_eq!(pixels, [200; 16]);
    /// # Ok::<(), texlet::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`sprite`](Self::sprite).
    #[inline(always)]
    pub fn hard_sprite(
        texture: &Texture<'a>,
        paint: &Paint,
        sprite: &Sprite,
    ) -> Result<Self, Error> {
        Self::by_value(|room| Self::hard_sprite_in(room, texture, paint, sprite))
    }

    /// As [`hard_sprite`](Self::hard_sprite), in place, for the C interface.
    #[doc(hidden)]
    #[inline(never)]
    pub fn hard_sprite_in<'r>(
        room: Room<'r, 'a>,
        texture: &Texture<'a>,
        paint: &Paint,
        sprite: &Sprite,
    ) -> Prepared<'r, 'a> {
        let placed = &sprite.place(texture)?;
        let draw = Self::prepare(room, texture, paint, Outside::Clamp)?;
        draw.shape_hard_sprite(placed, &|texels| sprite.corner(placed, texels));
        Ok(draw)
    }
}
