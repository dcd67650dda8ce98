//! Draws as a `Drawable`.

use core::slice;

use embedded_graphics_core::pixelcolor::Rgb888;
use embedded_graphics_core::prelude::{Dimensions, DrawTarget, Drawable, PixelColor, RgbColor};
use embedded_graphics_core::primitives::Rectangle;

use super::bands::Bands;
use super::colors::{Colors, color};
use crate::draw::Draw;
use crate::error::Error;
use crate::rect::Rect;

/// One or more [`Draw`]s that embedded-graphics can put on any `DrawTarget`, through
/// `fill_contiguous`.
///
/// A `DrawTarget` cannot be read, so nothing can be blended with what it holds. A picture is
/// either blended [`over`](Self::over) a colour, perhaps in [`layers`](Self::layers), or is a
/// [`cutout`](Self::cutout) with hard edges.
///
/// It needs no buffer from the caller, but adds up to 768 bytes to the stack that a draw takes.
///
/// ```
/// use embedded_graphics_core::{pixelcolor::Rgb565, prelude::*};
/// use texlet::{Angle, Draw, Paint, Picture, Sprite, TargetFormat, Texture};
///
/// fn needle<D: DrawTarget<Color = Rgb565>>(display: &mut D, texture: &Texture, degrees: f32) {
///     let angle = Angle::from_degrees(degrees);
///     let sprite = Sprite::at([120.0, 120.0]).with_angle(angle);
///     if let Ok(draw) = Draw::sprite(texture, &Paint::new(TargetFormat::RGB565), &sprite) {
///         let _ = Picture::over(&draw, Rgb565::BLACK).draw(display);
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Picture<'a, C> {
    layers: Layers<'a>,
    background: Option<C>,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
enum Layers<'a> {
    One(&'a Draw<'a>),
    Many(&'a [&'a Draw<'a>]),
}

impl<'a, C> Picture<'a, C> {
    /// Fills the draw's bounds in one call, with smooth edges over `background`. It is fastest
    /// when the draw was prepared for RGB565.
    pub const fn over(draw: &'a Draw<'a>, background: C) -> Self {
        Self {
            layers: Layers::One(draw),
            background: Some(background),
        }
    }

    /// As [`over`](Self::over), for draws that lie one on another, the lowest first. It fills the
    /// smallest rectangle that holds them all, within the display's bounding box: to redraw only what
    /// has changed, draw it on a `clipped` display.
    ///
    /// ```
    /// use embedded_graphics::{mock_display::MockDisplay, pixelcolor::Rgb565, prelude::*};
    /// use texlet::{Draw, Paint, Picture, Sprite, TargetFormat, Texture};
    ///
    /// let white = Paint::new(TargetFormat::RGB565);
    /// let red = white.with_tint([255, 0, 0]);
    /// let sized = |scale| Sprite::DEFAULT.with_scale(scale);
    /// let dial = Draw::sprite(&Texture::BLANK, &white, &sized([3.0, 2.0]))?;
    /// let hand = Draw::sprite(&Texture::BLANK, &red, &sized([1.0, 3.0]))?;
    ///
    /// let mut display = MockDisplay::new();
    /// let Ok(()) = Picture::layers(&[&dial, &hand], Rgb565::BLUE)?.draw(&mut display);
    /// display.assert_pattern(&["RWW", "RWW", "RBB"]);
    /// # Ok::<(), texlet::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::TargetMismatch`] unless the draws were all prepared for one format.
    pub fn layers(draws: &'a [&'a Draw<'a>], background: C) -> Result<Self, Error> {
        if (draws.array_windows()).any(|[lower, upper]| lower.plan.target != upper.plan.target) {
            return Err(Error::TargetMismatch);
        }
        Ok(Self {
            layers: Layers::Many(draws),
            background: Some(background),
        })
    }

    /// Writes each run of pixels that are at least half opaque, and leaves the rest alone.
    ///
    /// # Errors
    /// [`Error::TargetMismatch`] unless the draw was prepared for a format with alpha.
    pub const fn cutout(draw: &'a Draw<'a>) -> Result<Self, Error> {
        if draw.plan.target.has_alpha() {
            Ok(Self {
                layers: Layers::One(draw),
                background: None,
            })
        } else {
            Err(Error::TargetMismatch)
        }
    }

    fn draws(&self) -> &[&'a Draw<'a>] {
        match &self.layers {
            Layers::One(draw) => slice::from_ref(draw),
            Layers::Many(draws) => draws,
        }
    }
}

impl<C> Dimensions for Picture<'_, C> {
    fn bounding_box(&self) -> Rectangle {
        let bounds = self.draws().iter().map(|draw| draw.bounds());
        bounds.fold(Rect::EMPTY, Rect::union).into()
    }
}

impl<C: PixelColor + From<Rgb888> + Into<Rgb888>> Drawable for Picture<'_, C> {
    type Color = C;
    type Output = ();

    fn draw<D: DrawTarget<Color = C>>(&self, display: &mut D) -> Result<(), D::Error> {
        let area = Rect::from(self.bounding_box()).intersection(display.bounding_box().into());
        let (draws @ [lowest, ..], false) = (self.draws(), area.is_empty()) else {
            return Ok(());
        };
        let under = (self.background.map(Into::<Rgb888>::into))
            .map_or([0; 4], |color| [color.r(), color.g(), color.b(), u8::MAX]);
        let bands = &mut Bands::new(draws, lowest.plan.target, under, area);
        match self.background {
            Some(_) => display.fill_contiguous(&area.into(), Colors::new(bands)),
            None => fill_runs(display, bands),
        }
    }
}

/// Writes the runs of pixels that are at least half opaque, from bands that have alpha.
fn fill_runs<D: DrawTarget<Color: From<Rgb888>>>(
    display: &mut D,
    bands: &mut Bands<'_>,
) -> Result<(), D::Error> {
    loop {
        let band = bands.render_next();
        if band.is_empty() {
            return Ok(());
        }
        let (format, bytes, width) = (bands.format.id(), bands.bytes(), band.width as usize);
        let shows = |index: usize| bytes.get(4 * index + 3).is_some_and(|&alpha| alpha >= 128);
        for (y, first) in band.rows().zip((0..).map(|row| row * width)) {
            let (mut start, end) = (first, first + width);
            while let Some(shown) = (start..end).find(|&index| shows(index)) {
                start = (shown..end).find(|&index| !shows(index)).unwrap_or(end);
                let x = band.x + (shown - first) as i32;
                let place = Rect::new(x, y, (start - shown) as u32, 1);
                let colors = (shown..start).map(|index| color(format, bytes, index));
                display.fill_contiguous(&place.into(), colors)?;
            }
        }
    }
}
