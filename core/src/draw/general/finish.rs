//! The fourth stage: tint, opacity and coverage, and handing pixels to the target's store.

use core::ops::Range;

use super::filter::Weighing;
use super::store::{Meeting, Storing, thresholds};
use super::{BATCH, batch};
use crate::draw::brush::is_white;
use crate::draw::formula::{
    FULL_ALPHA, Lights, Linear, Pixel, WHOLE, scale_alpha, scale_color, unweigh, weigh,
};
use crate::draw::paint::Blend;
use crate::draw::painter::Painter;

impl Painter<'_, '_> {
    /// Stores the pixels in the scratch, of which there are at most [`BATCH`].
    #[inline(never)]
    pub fn finish_batch(&mut self, columns: Range<i32>, solid: bool, weighted: bool) {
        let brush = self.reader.brush;
        let (pixels, spare) = batch(self.reader.scratch, columns.len().min(BATCH));
        if !is_white(brush.tint) {
            match brush.srgb {
                Some(srgb) => tint(
                    pixels,
                    brush.tint.map(|byte| srgb.tables.light(byte.into()) << 8),
                ),
                None => tint(pixels, brush.tint.map(|byte| u32::from(byte) << 16)),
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
                let mut coverages = self.outline.coverages(columns.start, self.y);
                for (pixel, spare) in pixels.iter_mut().zip(spare.iter_mut()) {
                    let coverage = coverages.next();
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
            reordered: brush.target.writer().reordered,
        };
        let (writer, out) = (brush.target.writer(), self.target.pixels(self.y, columns));
        match brush.srgb {
            Some(srgb) => (writer.srgb)(srgb.tables, pixels, out, &storing),
            None => (writer.linear)(Linear, pixels, out, &storing),
        }
    }
}

/// Scales each colour by a light out of `FULL_ALPHA`.
#[inline(never)]
fn tint(pixels: &mut [Pixel], lights: [u32; 3]) {
    let factor = |light: u32| ((light * 257) >> 16) + (light >> 23);
    let [red, green, blue] = [factor(lights[0]), factor(lights[1]), factor(lights[2])];
    for pixel in pixels {
        *pixel = [
            scale_color(pixel[0], red),
            scale_color(pixel[1], green),
            scale_color(pixel[2], blue),
            pixel[3],
        ];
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
