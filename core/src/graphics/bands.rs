//! Rendering an area a few hundred pixels at a time, with no frame buffer.

use crate::draw::{Draw, TAKEN_BY_PICTURE, Target, TargetFormat};
use crate::error::Error;
use crate::rect::Rect;

/// Each call to render costs as much as forty pixels, so a band holds a whole row of 240 in RGB565.
pub(super) const BAND_BYTES: usize = 480;

/// Loops store whole pixels, and words.
#[repr(align(4))]
struct Aligned([u8; BAND_BYTES]);

/// The pieces of an area in the order of its pixels: whole rows if any fit, or else parts of one.
pub(super) struct Bands<'a> {
    band: Aligned,
    layers: &'a [&'a Draw<'a>],
    pub format: TargetFormat,
    background: [u8; 4],
    area: Rect,
    /// Where the next starts, and the size of all but the last.
    next: Rect,
}

impl<'a> Bands<'a> {
    /// The layers were prepared for `format`. The area lies on the screen and is not empty.
    #[inline(always)]
    pub fn new(
        layers: &'a [&'a Draw<'a>],
        format: TargetFormat,
        background: [u8; 4],
        area: Rect,
    ) -> Self {
        let pixels = BAND_BYTES.checked_div(format.pixel_bytes()).unwrap_or(1) as u32;
        Self {
            band: Aligned([0; _]),
            layers,
            format,
            background,
            area,
            next: Rect {
                width: pixels,
                height: pixels.checked_div(area.width).unwrap_or(0).max(1),
                ..area
            },
        }
    }

    /// The last band's pixels, with no padding. The bytes after them mean nothing.
    #[inline(always)]
    pub fn bytes(&self) -> &[u8; BAND_BYTES] {
        &self.band.0
    }

    /// Renders the next band and says where it lies. After the last, that is empty.
    #[inline(never)]
    pub fn render_next(&mut self) -> Rect {
        let band = self.next.intersection(self.area);
        self.next.x += self.next.width as i32;
        if self.next.x >= self.area.columns().end {
            (self.next.x, self.next.y) = (self.area.x, self.next.y + band.height as i32);
        }
        match self.render(band) {
            Ok(()) => band,
            Err(_) => Rect::EMPTY,
        }
    }

    /// It refuses only an empty band.
    #[inline(always)]
    fn render(&mut self, band: Rect) -> Result<(), Error> {
        let target = &mut Target::new(self.format, band.width, band.height, &mut self.band.0)?;
        target.set_origin(band.x, band.y)?;
        target.clear(self.background);
        for draw in self.layers {
            let area = band.intersection(draw.bounds());
            // DXT and two-level draws are several times slower if their stack buffer is cut down.
            let sampling = &draw.plan.sampling;
            let can_spare = sampling.measure.is_none() && sampling.samplers.patching.is_none();
            let taken = if can_spare { TAKEN_BY_PICTURE } else { 0 };
            draw.render_area(&draw.outline, target, &area, None, taken);
        }
        Ok(())
    }
}
