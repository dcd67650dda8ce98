//! A draw as a `Drawable`.

use core::ops::Range;

use embedded_graphics_core::pixelcolor::Rgb888;
use embedded_graphics_core::prelude::{Dimensions, DrawTarget, Drawable, PixelColor, RgbColor};
use embedded_graphics_core::primitives::Rectangle;

use crate::draw::{Draw, Target};
use crate::error::Error;
use crate::rect::Rect;
use crate::texture::Texture;

/// The pixels of room that a draw gives up to a picture's own stack.
const ROOM_TAKEN: u8 = 40;
/// Pixels rendered at a time, on the stack.
const RUN: usize = 64;
const CLEAR: [u8; 4] = [0; 4];

/// A [`Draw`] that embedded-graphics can put on any `DrawTarget`, through `fill_contiguous`.
///
/// A `DrawTarget` cannot be read, so nothing can be blended with what it holds. A picture is
/// either blended [`over`](Self::over) a colour, or is a [`cutout`](Self::cutout) with hard edges.
///
/// ```
/// use embedded_graphics_core::{pixelcolor::Rgb565, prelude::*};
/// use texlet::{Angle, Draw, Paint, Picture, Sprite, TargetFormat, Texture};
///
/// fn needle<D: DrawTarget<Color = Rgb565>>(display: &mut D, texture: &Texture, degrees: f32) {
///     let angle = Angle::from_degrees(degrees);
///     let sprite = Sprite { position: [120.0, 120.0], angle, ..Sprite::DEFAULT };
///     if let Ok(draw) = Draw::sprite(texture, &Paint::new(TargetFormat::RGB565), &sprite) {
///         let _ = Picture::over(&draw, Rgb565::BLACK).draw(display);
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Picture<'a, C> {
    draw: &'a Draw<'a>,
    background: Option<C>,
}

impl<'a, C> Picture<'a, C> {
    /// Fills the draw's bounds in one call, with smooth edges over `background`. It is fastest
    /// when the draw was prepared for RGB565.
    pub const fn over(draw: &'a Draw<'a>, background: C) -> Self {
        Self {
            draw,
            background: Some(background),
        }
    }

    /// Writes each run of pixels that are at least half opaque, and leaves the rest alone.
    ///
    /// # Errors
    /// [`Error::TargetMismatch`] unless the draw was prepared for a format with alpha.
    pub const fn cutout(draw: &'a Draw<'a>) -> Result<Self, Error> {
        if draw.plan.target.texture_format().has_alpha() {
            Ok(Self {
                draw,
                background: None,
            })
        } else {
            Err(Error::TargetMismatch)
        }
    }

    /// The RGBA of at most [`RUN`] pixels of a row.
    fn render(&self, y: i32, columns: Range<i32>, background: [u8; 4]) -> [[u8; 4]; RUN] {
        let (mut words, mut colors) = ([0_u32; RUN], [CLEAR; RUN]);
        let mut render = || -> Result<(), Error> {
            let (format, width) = (self.draw.plan.target, columns.len() as u32);
            let bytes = bytemuck::must_cast_slice_mut(&mut words);
            let mut target = Target::new(format, width, 1, bytes)?.at(columns.start, y)?;
            target.clear(background);
            let area = target.area();
            self.draw
                .render_area(&self.draw.outline, &mut target, area, None, ROOM_TAKEN);
            decode(&target, &mut colors)
        };
        // It cannot fail: the run lies within the draw's bounds and has the draw's format.
        let _ = render();
        colors
    }
}

/// It has a frame of its own, which the draw does not lie under.
#[inline(never)]
fn decode(row: &Target<'_>, colors: &mut [[u8; 4]; RUN]) -> Result<(), Error> {
    Texture::new(
        row.format().texture_format(),
        row.area().width,
        1,
        row.bytes(),
    )?
    .decode(0, colors.as_flattened_mut())
}

impl<C> Dimensions for Picture<'_, C> {
    fn bounding_box(&self) -> Rectangle {
        self.draw.bounds().into()
    }
}

impl<C: PixelColor + From<Rgb888> + Into<Rgb888>> Drawable for Picture<'_, C> {
    type Color = C;
    type Output = ();

    fn draw<D: DrawTarget<Color = C>>(&self, display: &mut D) -> Result<(), D::Error> {
        let area = self
            .draw
            .bounds()
            .intersection(display.bounding_box().into());
        let end = area.columns().end;
        let mut runs = area.rows().flat_map(|y| {
            let starts = area.columns().step_by(RUN);
            starts.map(move |x| (y, x..end.min(x + RUN as i32)))
        });
        let color = |[r, g, b, _]: [u8; 4]| C::from(Rgb888::new(r, g, b));
        match self.background.map(Into::<Rgb888>::into) {
            _ if area.is_empty() => Ok(()),
            Some(under) => {
                let under = [under.r(), under.g(), under.b(), u8::MAX];
                let colors = runs.flat_map(|(y, columns)| {
                    let count = columns.len();
                    self.render(y, columns, under).into_iter().take(count)
                });
                display.fill_contiguous(&area.into(), colors.map(color))
            }
            None => runs.try_for_each(|(y, columns)| {
                let shows = |pixel: &[u8; 4]| pixel[3] >= 128;
                let mut x = columns.start;
                for run in self
                    .render(y, columns, CLEAR)
                    .chunk_by(|a, b| shows(a) == shows(b))
                {
                    if run.first().is_some_and(shows) {
                        let place = Rect::new(x, y, run.len() as u32, 1);
                        display.fill_contiguous(&place.into(), run.iter().copied().map(color))?;
                    }
                    x += run.len() as i32;
                }
                Ok(())
            }),
        }
    }
}
