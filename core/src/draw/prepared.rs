//! A prepared draw, and rendering it into any strip.

use core::fmt;
use core::ops::Range;

use super::depth::{DepthBuffer, DepthTest};
use super::painter::{Depth, Job};
use super::plan::Plan;
use super::raster::outline::Outline;
use super::raster::plane::Plane;
use super::render::{Mapping, Render};
use super::target::Target;
use crate::error::Error;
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
/// let sprite = Sprite {
///     position: [120.0, 120.0],
///     pivot: [2.0, 100.0],
///     angle: Angle::from_degrees(30.0),
///     ..Sprite::DEFAULT
/// };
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
    /// Where a polygon's planes count from.
    pub(crate) origin: [i32; 2],
    /// For a triangle, 1/w from the origin.
    pub(crate) inverse_w: Option<Plane>,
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
        self.render_area(&self.outline, target, area, None);
        Ok(())
    }

    /// `area` may be written.
    #[inline(always)]
    fn render_area(
        &self,
        outline: &Outline,
        target: &mut Target<'_>,
        area: Rect,
        depth: Option<&mut dyn Depth>,
    ) {
        if !area.is_empty() {
            let depth = depth.map(|depth| depth as &mut dyn Depth);
            (self.render)(
                &self.mapping,
                &mut Job {
                    depth,
                    ..Job::new(&self.plan, outline, target, area)
                },
            );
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
        let inverse_w = self.inverse_w.as_ref().ok_or(Error::NoDepth)?;
        depth.check_size(target.area())?;
        if !area.is_empty() {
            let mut test = DepthTest::new(
                depth,
                target.area(),
                inverse_w,
                self.origin,
                self.plan.may_be_clear,
            );
            // Hidden from the optimiser, which would call it directly and so link it into every draw.
            self.render_area(
                &self.outline,
                target,
                area,
                Some(core::hint::black_box::<&mut dyn Depth>(&mut test)),
            );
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
        self.render_area(&Outline::NOTHING, target, area, None);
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
