//! A prepared draw, and rendering it into any strip.

use core::fmt;
use core::ops::Range;

use super::brush::Brush;
use super::depth::{DepthBuffer, DepthTest};
use super::general::ROOM;
use super::mapping::{Mapping, PaintSpan};
use super::outline::{Outline, Spans};
use super::painter::Painter;
use super::plane::Plane;
use super::reader::room;
use super::target::Target;
use crate::error::Error;
use crate::rect::Rect;
use crate::texture::Texture;

/// A way to render an area of a draw, which may decline.
pub(crate) type Render = fn(&Draw<'_>, &mut Target<'_>, &Rect) -> bool;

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
    pub(crate) brush: Brush<'a>,
    pub(crate) outline: Outline,
    pub(crate) mapping: Mapping,
    pub(crate) paint_span: PaintSpan,
    /// The shape's own way to render, which is tried first.
    pub(crate) shortcut: Option<Render>,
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
        &self.brush.texture
    }

    /// Draws whatever part of the shape lies within the target and its clip.
    ///
    /// # Errors
    /// [`Error::TargetMismatch`].
    #[inline(never)]
    pub fn render(&self, target: &mut Target<'_>) -> Result<(), Error> {
        let mut area = target.writable_as(self.brush.target, self.bounds())?;
        #[cfg(any(thumb1, arm_v8m))]
        let width = super::bands::band_width(self, area.height);
        #[cfg(not(any(thumb1, arm_v8m)))]
        let width = u32::MAX;
        loop {
            let rest = area.width.saturating_sub(width);
            area.width -= rest;
            self.render_area(target, &area);
            if rest == 0 {
                return Ok(());
            }
            (area.x, area.width) = (area.x + width as i32, rest);
        }
    }

    /// `area` lies within the bounds and may be written.
    #[inline(always)]
    fn render_area(&self, target: &mut Target<'_>, area: &Rect) {
        let mut does = |render: Render| render(self, target, area);
        let tiles = self.brush.stages.tiles;
        if !(area.is_empty() || self.shortcut.is_some_and(&mut does) || tiles.is_some_and(does)) {
            self.render_rows(&self.outline, target, area, &mut |painter, span| {
                (self.paint_span)(&self.mapping, painter, span)
            });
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
        let area = target.writable_as(self.brush.target, self.bounds())?;
        let inverse_w = self.inverse_w.as_ref().ok_or(Error::NoDepth)?;
        depth.check_size(target.area())?;
        if !area.is_empty() {
            let writes_by_alpha = depth.writes() && self.brush.may_be_clear();
            let mut test = DepthTest::new(depth, target.area(), inverse_w, self.origin);
            self.render_rows(&self.outline, target, &area, &mut |painter, span| {
                test.each_visible(painter.y, span, !writes_by_alpha, |visible| {
                    (self.paint_span)(&self.mapping, painter, visible)
                });
            });
            if writes_by_alpha {
                self.write_depth_by_alpha(&area, &mut test)?;
            }
        }
        Ok(())
    }

    /// Writes the depth of each visible pixel whose alpha is not 0. It finds the alphas by drawing
    /// again, a few pixels at a time, into a target that keeps them.
    #[inline(never)]
    fn write_depth_by_alpha(&self, area: &Rect, test: &mut DepthTest<'_, '_>) -> Result<(), Error> {
        const RUN: usize = 16;
        let brush = self.brush.keeping_alpha();
        for y in area.rows() {
            for x in area.columns().step_by(RUN) {
                let run = Rect::new(x, y, RUN as u32, 1).intersection(*area);
                let mut pixels = [[0; 4]; RUN];
                let mut target =
                    Target::new(brush.target, run.width, 1, pixels.as_flattened_mut())?;
                target.set_origin(x, y)?;
                self.render_rows_with(
                    &brush,
                    &self.outline,
                    &mut target,
                    &run,
                    &mut |painter, span| (self.paint_span)(&self.mapping, painter, span),
                );
                for (x, _) in (x..).zip(&pixels).filter(|(_, pixel)| pixel[3] != 0) {
                    test.each_visible(y, x..x + 1, true, drop);
                }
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
            self.brush.target,
            Rect::from_ranges(columns, y..y.saturating_add(1)),
        )?;
        self.render_rows(&Outline::NOTHING, target, &area, &mut |painter, span| {
            (self.paint_span)(&self.mapping, painter, span)
        });
        Ok(())
    }

    /// Calls `paint` with each span of `outline` within the area.
    #[inline(always)]
    pub(crate) fn render_rows(
        &self,
        outline: &Outline,
        target: &mut Target<'_>,
        area: &Rect,
        paint: &mut dyn FnMut(&mut Painter<'_, '_>, Range<i32>),
    ) {
        self.render_rows_with(&self.brush, outline, target, area, paint);
    }

    #[inline(never)]
    fn render_rows_with(
        &self,
        brush: &Brush<'_>,
        outline: &Outline,
        target: &mut Target<'_>,
        area: &Rect,
        paint: &mut dyn FnMut(&mut Painter<'_, '_>, Range<i32>),
    ) {
        let mut room = room::<ROOM>();
        let mut scratch = room.as_mut_slice();
        let mut spans = Spans::new(outline, area, &mut scratch);
        Painter::new(brush, &self.outline, target, scratch).paint_rows(
            &mut spans,
            area.rows(),
            paint,
        );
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
