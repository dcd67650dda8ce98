//! A prepared draw, and rendering it into any strip.

use core::fmt;
use core::ops::Range;

use super::depth::{DepthBuffer, DepthTest};
use super::painter::{Depth, Job};
use super::plan::Plan;
use super::raster::outline::Outline;
use super::raster::plane::Plane;
use super::raster::small_triangle::SmallTriangle;
use super::render::{Mapping, Render};
use super::small_render::{RenderSmall, SmallJob};
use super::target::Target;
use crate::error::Error;
use crate::real::Real;
use crate::rect::Rect;
use crate::texture::Texture;

/// A texture, a [`Paint`](super::Paint) and a shape, prepared once and then rendered into any
/// number of strips. The bytes do not depend on how the frame is cut up, or on the CPU.
///
/// A shape that is degenerate or off the screen draws nothing and succeeds.
///
/// ```
/// use texlet::{Angle, Draw, Format, Paint, Sprite, Target, TargetFormat, Texture};
///
/// let white = [255; 4 * 100];
/// let hand = Texture::new(Format::L8, 4, 100, &white)?;
/// let sprite = Sprite::at([120.0, 120.0])
///     .with_pivot([2.0, 100.0])
///     .with_angle(Angle::from_degrees(30.0));
/// let draw = Draw::sprite(&hand, &Paint::new(TargetFormat::RGB565), &sprite)?;
///
/// let mut bytes = [0; 240 * 16 * 2];
/// for y in (0..240).step_by(16) {
///     let mut strip = Target::new(TargetFormat::RGB565, 240, 16, &mut bytes)?.at(0, y)?;
///     strip.clear([0, 0, 0, 255]);
///     draw.render(&mut strip)?;
///     // Send `strip.bytes()` to the panel.
/// }
/// # Ok::<(), texlet::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Draw<'a> {
    pub(crate) plan: Plan<'a>,
    pub(crate) outline: Outline,
    pub(crate) mapping: Mapping,
    /// The one for its own mapping and kind of edge, so that no other is linked.
    pub(crate) render: Render,
    pub(crate) triangle: Triangle,
}

/// What only a triangle has.
#[derive(Clone, Copy)]
pub(crate) enum Triangle {
    None,
    /// 1/w counts from the origin.
    Any {
        inverse_w: Plane,
        origin: [i32; 2],
    },
    /// `render` is a pointer so that firmware with no triangles leaves it out.
    Small {
        shape: SmallTriangle,
        w: f32,
        render: RenderSmall,
    },
}

impl<'a> Draw<'a> {
    /// A rectangle on the screen that holds every pixel that rendering can change.
    pub const fn bounds(&self) -> Rect {
        self.outline.bounds
    }

    /// The texture that it reads.
    pub const fn texture(&self) -> &Texture<'a> {
        &self.plan.sampling.texture
    }

    /// Draws whatever part of the shape lies within the target and its clip.
    ///
    /// # Errors
    /// [`Error::TargetMismatch`].
    #[inline(never)]
    pub fn render(&self, target: &mut Target<'_>) -> Result<(), Error> {
        let area = target.writable_as(self.plan.target, self.bounds())?;
        if !area.is_empty() && !self.render_small(target, &area, None) {
            self.render_area(&self.outline, target, &area, None, 0);
        }
        Ok(())
    }

    /// Renders a small triangle by the short way, if it is one and that suits, and says whether it
    /// did. `area` lies within the bounds, may be written and is not empty.
    #[inline(always)]
    pub(crate) fn render_small(
        &self,
        target: &mut Target<'_>,
        area: &Rect,
        depth: Option<&mut dyn Depth>,
    ) -> bool {
        let Triangle::Small { shape, render, .. } = &self.triangle else {
            return false;
        };
        let job = SmallJob {
            shape,
            bounds: &self.outline.bounds,
            area,
        };
        render(&(&self.plan, job), target, depth)
    }

    /// The test of a triangle against a depth buffer that lies at `area` on the screen.
    #[inline(never)]
    pub(crate) fn depth_test<'t, 'b>(
        &self,
        buffer: &'t mut DepthBuffer<'b>,
        area: Rect,
    ) -> DepthTest<'t, 'b> {
        let (inverse_w, origin) = match self.triangle {
            Triangle::Any { inverse_w, origin } => (inverse_w, origin),
            Triangle::Small { w, .. } => (
                Plane::level(Real::from_f32(w).map_or(Real::ZERO, Real::recip)),
                [0; 2],
            ),
            Triangle::None => (Plane::level(Real::ZERO), [0; 2]),
        };
        DepthTest::new(buffer, area, &inverse_w, origin, self.plan.may_be_clear)
    }

    /// `area` may be written.
    #[inline(always)]
    pub(crate) fn render_area(
        &self,
        outline: &Outline,
        target: &mut Target<'_>,
        area: &Rect,
        depth: Option<&mut dyn Depth>,
        room_taken: u8,
    ) {
        if !area.is_empty() {
            let depth = depth.map(|depth| depth as &mut dyn Depth);
            let job = &mut Job::new(&self.plan, outline, target, area);
            (job.depth, job.room_taken) = (depth, room_taken);
            (self.render)(&self.mapping, job);
        }
    }

    /// As [`render`](Self::render), for only those pixels of a triangle that lie between the depth
    /// buffer's planes and are no farther than it says. A pixel whose alpha is 0 writes no depth,
    /// unless [`Replace`](super::Blend::Replace) draws it opaque into a target without alpha.
    ///
    /// # Errors
    /// [`Error::TargetMismatch`], [`Error::DepthMismatch`] or [`Error::NoDepth`].
    #[inline(never)]
    pub fn render_with_depth(
        &self,
        target: &mut Target<'_>,
        depth: &mut DepthBuffer<'_>,
    ) -> Result<(), Error> {
        let area = target.writable_as(self.plan.target, self.bounds())?;
        if matches!(self.triangle, Triangle::None) {
            return Err(Error::NoDepth);
        }
        depth.check_size(target.area())?;
        if !area.is_empty() {
            let test = &mut self.depth_test(depth, target.area());
            // Hidden from the optimiser, which would call it directly and so link it into every draw.
            let test = core::hint::black_box::<&mut dyn Depth>(test);
            if !self.render_small(target, &area, Some(test)) {
                self.render_area(&self.outline, target, &area, Some(test), 0);
            }
        }
        Ok(())
    }

    /// Draws some columns of screen row `y`, within the clip but whatever the shape's edges: for
    /// a rasteriser of your own. Pixels that [`render`](Self::render) covers wholly get its bytes.
    ///
    /// # Errors
    /// [`Error::TargetMismatch`].
    #[inline(never)]
    pub fn render_span(
        &self,
        target: &mut Target<'_>,
        y: i32,
        columns: Range<i32>,
    ) -> Result<(), Error> {
        let area = target.writable_as(
            self.plan.target,
            Rect::from_ranges(columns, y..y.saturating_add(1)),
        )?;
        self.render_area(&Outline::NOTHING, target, &area, None, 0);
        Ok(())
    }
}

impl fmt::Debug for Draw<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Draw({:?}, {:?})", self.texture(), self.bounds())
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Draw<'_> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Draw({}, {})", self.texture(), self.bounds());
    }
}
