//! The fourth stage: tint, opacity and coverage, and handing pixels to the target's store.

use core::ops::Range;

use super::filter::Weighing;
use super::store::{Meeting, Storing, thresholds};
use super::{BATCH, batch};
use crate::draw::formula::{
    FULL_ALPHA, Linear, Pixel, WHOLE, scale_alpha, scale_color, unweigh, weigh,
};
use crate::draw::paint::Blend;
use crate::draw::painter::Painter;

impl Painter<'_, '_> {
    /// Stores the pixels in the scratch, of which there are at most [`BATCH`].
    #[inline(never)]
    pub fn finish_batch(&mut self, columns: Range<i32>, solid: bool, weighted: bool) {
        let brush = self.reader.brush;
        let (pixels, spare) = batch(self.reader.scratch, columns.len().min(BATCH));
        if let Some(tint) = &brush.tint {
            for pixel in pixels.iter_mut() {
                for (color, factor) in pixel.iter_mut().zip(tint) {
                    *color = scale_color(*color, *factor);
                }
            }
        }

        let opaque = brush.weighing == Weighing::Opaque;
        let replaces = brush.blend == Blend::Replace;
        // Such a target takes the straight colour, whatever its alpha.
        let drops_alpha = replaces && !brush.target.has_alpha();
        let opacity = brush.opacity;
        let writes = solid && (replaces || (opaque && opacity == WHOLE));
        if weighted && (writes || drops_alpha) {
            pixels.iter_mut().for_each(unweigh);
        }
        let mut meeting = Meeting::Over;
        if writes {
            meeting = Meeting::Write;
            if opacity != WHOLE {
                pixels
                    .iter_mut()
                    .for_each(|pixel| pixel[3] = scale_alpha(pixel[3], opacity));
            }
        } else {
            if drops_alpha {
                pixels.iter_mut().for_each(|pixel| pixel[3] = FULL_ALPHA);
            } else if !weighted && !opaque {
                pixels.iter_mut().for_each(|pixel| *pixel = weigh(*pixel));
            }
            if opacity != WHOLE {
                pixels.iter_mut().for_each(|pixel| fade(pixel, opacity));
            }
            if !solid {
                let coverages = self.outline.coverages(columns.start, self.y);
                for ((pixel, spare), coverage) in
                    pixels.iter_mut().zip(spare.iter_mut()).zip(coverages)
                {
                    fade(pixel, coverage);
                    *spare = coverage.to_ne_bytes();
                }
                if replaces {
                    meeting = Meeting::Mix(spare);
                }
            }
        }

        let storing = Storing {
            meeting,
            thresholds: brush.dither.then(|| thresholds(columns.start, self.y)),
        };
        let (writer, out) = (brush.target.writer(), self.target.pixels(self.y, columns));
        match brush.srgb {
            Some(&(tables, _)) => (writer.srgb)(tables, pixels, out, &storing),
            None => (writer.linear)(Linear, pixels, out, &storing),
        }
    }
}

/// Scales a weighted pixel.
#[inline(always)]
fn fade(pixel: &mut Pixel, factor: u32) {
    let [red, green, blue, alpha] = *pixel;
    *pixel = [
        scale_color(red, factor),
        scale_color(green, factor),
        scale_color(blue, factor),
        scale_alpha(alpha, factor),
    ];
}
