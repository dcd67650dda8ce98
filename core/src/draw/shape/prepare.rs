//! What the constructors share.

use crate::draw::paint::Paint;
use crate::draw::plan::{Outside, Plan};
use crate::draw::prepared::Draw;
use crate::draw::raster::affine::Affine;
use crate::draw::raster::hard_edges::HardSpans;
use crate::draw::raster::outline::Outline;
use crate::draw::raster::perspective::Perspective;
use crate::draw::raster::plane::Plane;
use crate::draw::render::{self, Mapping};
use crate::error::Error;
use crate::rect::Rect;
use crate::texture::Texture;

impl<'a> Draw<'a> {
    /// Makes a draw of nothing, and has `shape` fill it in.
    #[inline(always)]
    pub(super) fn prepare(
        texture: &Texture<'a>,
        paint: &Paint,
        outside: Outside,
        shape: impl FnOnce(&mut Self),
    ) -> Result<Self, Error> {
        Plan::check(texture, paint, outside)?;
        let mut draw = Self::empty(texture, paint, outside);
        shape(&mut draw);
        Ok(draw)
    }

    #[inline(never)]
    fn empty(texture: &Texture<'a>, paint: &Paint, outside: Outside) -> Self {
        Self {
            plan: Plan::new(texture, paint, outside),
            outline: Outline::NOTHING,
            mapping: Mapping::Nothing,
            render: |_, _| {},
            origin: [0; 2],
            inverse_w: None,
        }
    }

    /// Maps pixels to `coordinates` on the stored image, reading only its first `levels`.
    #[inline(never)]
    pub(super) fn map_affine(&mut self, coordinates: &[Plane; 2], origin: [i32; 2], levels: u32) {
        self.mapping = Mapping::Affine(Affine::new(
            &self.plan.sampling,
            coordinates,
            origin,
            self.outline.bounds,
            levels,
        ));
    }

    /// Maps pixels within hard edges to `coordinates / w` on the stored image, where `w` is positive.
    #[inline(never)]
    pub(super) fn map_projective(&mut self, coordinates: &[Plane; 2], w: &Plane, origin: [i32; 2]) {
        if !w.is_level() {
            self.mapping = Mapping::Perspective(Perspective::new(
                &self.plan.sampling,
                coordinates,
                w,
                origin,
            ));
            self.render = render::perspective;
        } else if w.constant.is_positive() {
            let ([u, v], scale) = (coordinates, w.constant.recip());
            self.map_affine(&[u * scale, v * scale], origin, self.texture().levels());
            self.render = render::affine::<HardSpans>;
        } else {
            self.outline.bounds = Rect::EMPTY;
        }
    }
}
