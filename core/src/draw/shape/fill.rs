//! Fills of the whole target by a matrix.

use super::prepare::{Prepared, Room};
use crate::draw::paint::Paint;
use crate::draw::plan::Outside;
use crate::draw::prepared::Draw;
use crate::draw::raster::hard_edges::HardSpans;
use crate::draw::raster::plane::Plane;
use crate::draw::target::SCREEN;
use crate::draw::upright;
use crate::error::Error;
use crate::real::Real;
use crate::texture::Texture;

impl<'a> Draw<'a> {
    /// Fills the target. The row-major 2×3 `matrix` takes a pixel's centre, (x + ½, y + ½, 1),
    /// to its (u, v).
    ///
    /// # Errors
    /// [`Error::NotFinite`] or [`Error::PipelineTooSmall`].
    #[inline(always)]
    pub fn affine(texture: &Texture<'a>, paint: &Paint, matrix: [f32; 6]) -> Result<Self, Error> {
        Self::by_value(|room| Self::affine_in(room, texture, paint, &matrix))
    }

    /// As [`affine`](Self::affine), in place, for the C interface.
    #[doc(hidden)]
    #[inline(never)]
    pub fn affine_in<'r>(
        room: Room<'r, 'a>,
        texture: &Texture<'a>,
        paint: &Paint,
        matrix: &[f32; 6],
    ) -> Prepared<'r, 'a> {
        let [a, b, c, d, e, f] = Real::from_f32s(matrix)?;
        let draw = Self::prepare(room, texture, paint, Outside::Sampler)?;
        let mut coordinates = [Plane::new([a, b, c]), Plane::new([d, e, f])];
        draw.plan
            .sampling
            .transform(&mut coordinates, &Plane::level(Real::ONE));
        draw.outline.bounds = SCREEN;
        draw.map_affine(&coordinates, [0; 2], texture.levels());
        draw.render = upright::render::choose::<HardSpans>(&draw.plan, &draw.mapping);
        Ok(draw)
    }

    /// Fills the target in perspective. The row-major 3×3 `matrix` takes a pixel's centre,
    /// (x + ½, y + ½, 1), to its (u·w, v·w, w). Pixels where w is not positive are at or behind
    /// the horizon, and are left alone.
    ///
    /// # Errors
    /// [`Error::NotFinite`] or [`Error::PipelineTooSmall`].
    #[inline(always)]
    pub fn perspective(
        texture: &Texture<'a>,
        paint: &Paint,
        matrix: [f32; 9],
    ) -> Result<Self, Error> {
        Self::by_value(|room| Self::perspective_in(room, texture, paint, &matrix))
    }

    /// As [`perspective`](Self::perspective), in place, for the C interface.
    #[doc(hidden)]
    #[inline(never)]
    pub fn perspective_in<'r>(
        room: Room<'r, 'a>,
        texture: &Texture<'a>,
        paint: &Paint,
        matrix: &[f32; 9],
    ) -> Prepared<'r, 'a> {
        let [a, b, c, d, e, f, g, h, i] = Real::from_f32s(matrix)?;
        let draw = Self::prepare(room, texture, paint, Outside::Sampler)?;
        let (mut coordinates, w) = (
            [Plane::new([a, b, c]), Plane::new([d, e, f])],
            Plane::new([g, h, i]),
        );
        draw.plan.sampling.transform(&mut coordinates, &w);
        draw.outline.bounds = SCREEN;
        draw.map_projective(&coordinates, &w, [0; 2]);
        Ok(draw)
    }
}
