//! What the constructors share.
#![allow(unsafe_code)]

use core::mem::MaybeUninit;

use crate::draw::paint::Paint;
use crate::draw::perspective_render;
use crate::draw::plan::{Outside, Plan};
use crate::draw::prepared::{Draw, Triangle};
use crate::draw::raster::affine::Affine;
use crate::draw::raster::hard_edges::HardSpans;
use crate::draw::raster::outline::Outline;
use crate::draw::raster::perspective::Perspective;
use crate::draw::raster::plane::Plane;
use crate::draw::render::{self, Mapping};
use crate::error::Error;
use crate::rect::Rect;
use crate::texture::Texture;

/// Where a draw is prepared. It is too large to be worth moving.
pub(super) type Room<'r, 'a> = &'r mut MaybeUninit<Draw<'a>>;
pub(super) type Prepared<'r, 'a> = Result<&'r mut Draw<'a>, Error>;

impl<'a> Draw<'a> {
    /// The draw that one of the constructors makes in place.
    #[inline(always)]
    pub(super) fn by_value(
        prepare: impl for<'r> FnOnce(Room<'r, 'a>) -> Prepared<'r, 'a>,
    ) -> Result<Self, Error> {
        prepare(&mut MaybeUninit::uninit()).copied()
    }

    /// Makes a draw of nothing, for a shape to fill in. A refusal leaves the room as it was.
    #[inline(always)]
    pub(super) fn prepare<'r>(
        room: Room<'r, 'a>,
        texture: &Texture<'a>,
        paint: &Paint,
        outside: Outside,
    ) -> Prepared<'r, 'a> {
        Plan::check(texture, paint, outside)?;
        Ok(Self::empty(room, texture, paint, outside))
    }

    #[inline(never)]
    fn empty<'r>(
        room: Room<'r, 'a>,
        texture: &Texture<'a>,
        paint: &Paint,
        outside: Outside,
    ) -> &'r mut Self {
        let draw = room.as_mut_ptr();
        // SAFETY: each field is written, through a pointer to room for a draw. Made whole, it would
        // be made on the stack and copied.
        let draw = unsafe {
            (&raw mut (*draw).plan).write(Plan::new(texture, paint, outside));
            Outline::init(&mut *(&raw mut (*draw).outline).cast());
            (&raw mut (*draw).mapping).write(Mapping::Nothing);
            (&raw mut (*draw).render).write(|_, _| {});
            (&raw mut (*draw).triangle).write(Triangle::None);
            room.assume_init_mut()
        };
        // Fails to compile if there is a field that has not been written.
        let Self {
            plan,
            outline: _,
            mapping: _,
            render: _,
            triangle: _,
        } = draw;
        plan.complete(paint, outside);
        draw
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
            self.render = perspective_render::perspective;
        } else if w.constant.is_positive() {
            let ([u, v], scale) = (coordinates, w.constant.recip());
            self.map_affine(&[u * scale, v * scale], origin, self.texture().levels());
            self.render = render::affine::<HardSpans>;
        } else {
            self.outline.bounds = Rect::EMPTY;
        }
    }
}
