//! Sprites that a matrix places.

use super::placed::{Placed, checked_region};
use super::prepare::{Prepared, Room};
use crate::draw::paint::Paint;
use crate::draw::plan::Outside;
use crate::draw::prepared::Draw;
use crate::error::Error;
use crate::real::Real;
use crate::rect::Rect;
use crate::rolled::each;
use crate::texture::Texture;

#[inline(never)]
fn place(
    texture: &Texture<'_>,
    &(matrix, region): &(&[f32; 6], Option<Rect>),
) -> Result<Placed, Error> {
    let [a, b, c, d, e, f] = Real::from_f32s(matrix)?;
    let texels = checked_region(texture, region)?;
    let [width, height] =
        each!(axis in [0, 1] => Real::from_int([texels.width, texels.height][axis] as i32));
    let mut placed = Placed::spanned(
        &[c, f],
        &[[a * width, d * width], [b * height, e * height]],
        region,
    );
    // Rounding the sides may hide that they are parallel.
    if (a * e - b * d).is_zero() {
        placed.bounds = Rect::EMPTY;
    }
    Ok(placed)
}

/// Where a finite matrix takes a point.
fn landing(matrix: &[f32; 6], [x, y]: [u32; 2]) -> [Real; 2] {
    let matrix = Real::from_f32s(matrix).unwrap_or([Real::ZERO; 6]);
    let (x, y) = (Real::from_int(x as i32), Real::from_int(y as i32));
    each!(row in [0, 3] => matrix[row] * x + matrix[row + 1] * y + matrix[row + 2])
}

impl<'a> Draw<'a> {
    /// As [`sprite`](Self::sprite), placed by a row-major 2×3 `matrix`. That takes (x, y, 1), in texels
    /// from the top-left corner of the image or the `region`, to the screen. A singular matrix draws
    /// nothing.
    ///
    /// ```
    /// # use texlet::{Draw, Format, Paint, Rect, TargetFormat, Texture};
    /// let letter = Texture::new(Format::A8, 8, 16, &[255; 128])?;
    /// let slanted = [1.0, -0.25, 104.0, 0.0, 1.0, 50.0];
    /// let draw = Draw::matrix_sprite(&letter, &Paint::new(TargetFormat::RGB565), slanted, None)?;
    /// assert_eq!(draw.bounds(), Rect::new(99, 50, 14, 16));
    /// # Ok::<(), texlet::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::NotFinite`], [`Error::Region`] or [`Error::PipelineTooSmall`].
    #[inline(always)]
    pub fn matrix_sprite(
        texture: &Texture<'a>,
        paint: &Paint,
        matrix: [f32; 6],
        region: Option<Rect>,
    ) -> Result<Self, Error> {
        Self::by_value(|room| Self::matrix_sprite_in(room, texture, paint, &(&matrix, region)))
    }

    /// As [`matrix_sprite`](Self::matrix_sprite), in place, for the C interface.
    #[doc(hidden)]
    #[inline(never)]
    pub fn matrix_sprite_in<'r>(
        room: Room<'r, 'a>,
        texture: &Texture<'a>,
        paint: &Paint,
        shape: &(&[f32; 6], Option<Rect>),
    ) -> Prepared<'r, 'a> {
        let placed = &place(texture, shape)?;
        let draw = Self::prepare(room, texture, paint, Outside::Clamp)?;
        draw.shape_sprite(placed);
        Ok(draw)
    }

    /// As [`matrix_sprite`](Self::matrix_sprite), with hard edges by the top-left rule.
    ///
    /// # Errors
    /// [`Error::NotFinite`], [`Error::Region`] or [`Error::PipelineTooSmall`].
    #[inline(always)]
    pub fn hard_matrix_sprite(
        texture: &Texture<'a>,
        paint: &Paint,
        matrix: [f32; 6],
        region: Option<Rect>,
    ) -> Result<Self, Error> {
        Self::by_value(|room| Self::hard_matrix_sprite_in(room, texture, paint, &(&matrix, region)))
    }

    /// As [`hard_matrix_sprite`](Self::hard_matrix_sprite), in place, for the C interface.
    #[doc(hidden)]
    #[inline(never)]
    pub fn hard_matrix_sprite_in<'r>(
        room: Room<'r, 'a>,
        texture: &Texture<'a>,
        paint: &Paint,
        shape: &(&[f32; 6], Option<Rect>),
    ) -> Prepared<'r, 'a> {
        let placed = &place(texture, shape)?;
        let draw = Self::prepare(room, texture, paint, Outside::Clamp)?;
        draw.shape_hard_sprite(placed, &|texels| landing(shape.0, texels));
        Ok(draw)
    }
}
