//! A target as a `DrawTarget`.

use core::convert::Infallible;

use embedded_graphics_core::pixelcolor::Rgb888;
use embedded_graphics_core::prelude::{Dimensions, DrawTarget, Pixel, Point, RgbColor};
use embedded_graphics_core::primitives::Rectangle;

use crate::draw::Target;
use crate::rect::Rect;

impl Dimensions for Target<'_> {
    fn bounding_box(&self) -> Rectangle {
        self.area().into()
    }
}

/// Text and shapes land in screen coordinates, within the clip, and are opaque. Any format takes
/// `Rgb888`; `DrawTargetExt::color_converted` takes other colours.
///
/// ```
/// use embedded_graphics_core::{pixelcolor::Rgb888, prelude::*};
/// use texlet::{ColorSpace, Target, TargetFormat};
///
/// let mut bytes = [0; 2 * 8 * 8];
/// let mut target = Target::new(TargetFormat::RGB565, 8, 8, &mut bytes)?;
/// let Ok(()) = Pixel(Point::new(2, 5), Rgb888::RED).draw(&mut target);
/// let texture = target.as_texture(ColorSpace::Srgb).texture;
/// assert_eq!(texture.fetch(2, 5, 0)?, [255, 0, 0, 255]);
/// # Ok::<(), texlet::Error>(())
/// ```
impl DrawTarget for Target<'_> {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<Rgb888>>,
    {
        let writable = self.area().intersection(self.clip());
        let (columns, rows) = (writable.columns(), writable.rows());
        // Text and outlines repeat one colour, which is then encoded once.
        let (mut last, mut encoded) = (None, [0; 4]);
        for Pixel(Point { x, y }, color) in pixels {
            if columns.contains(&x) && rows.contains(&y) {
                let place = Rect::new(x, y, 1, 1);
                if self.mask_for(&place).is_some() {
                    self.fill(place, opaque(color));
                    continue;
                }
                if last.replace(color) != Some(color)
                    && let Ok(mut pixel) = Target::new(self.format(), 1, 1, &mut encoded)
                {
                    pixel.clear(opaque(color));
                }
                let pixel = self.pixels(y, x..x + 1).iter_mut();
                pixel.zip(&encoded).for_each(|(out, byte)| *out = *byte);
            }
        }
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, color: Rgb888) -> Result<(), Infallible> {
        self.fill((*area).into(), opaque(color));
        Ok(())
    }
}

fn opaque(color: Rgb888) -> [u8; 4] {
    [color.r(), color.g(), color.b(), u8::MAX]
}
