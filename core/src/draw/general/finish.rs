//! The fourth stage: tint, opacity and coverage, and handing pixels to the target's store.

use core::ops::Range;

use super::batch;
use super::filter::Weighing;
use super::store::{Meeting, Style, thresholds};
use crate::draw::brush::{Brush, is_white};
use crate::draw::coverage::Coverages;
use crate::draw::formula::{
    FULL_ALPHA, Lights, Linear, Pixel, WHOLE, scale_alpha, scale_color, unweigh, weigh,
};
use crate::draw::paint::Blend;
use crate::draw::painter::Painter;
use crate::rolled::each;

impl Painter<'_, '_> {
    /// Stores the pixels in the scratch, of which there are at most a batch.
    #[inline(never)]
    pub fn finish_batch(&mut self, columns: Range<i32>, solid: bool, weighted: bool) {
        let brush = self.reader.brush;
        let (pixels, spare) = batch(self.reader.scratch, columns.len());
        let writer = brush.target.writer();
        let mut style = Style {
            meeting: brush.meeting(weighted),
            reordered: writer.reordered,
            padding: writer.padding,
            thresholds: if brush.dither {
                thresholds(columns.start, self.y)
            } else {
                0
            },
            shares: &[],
        };
        if !solid || !brush.is_plain || (weighted && style.meeting == Meeting::Write) {
            let mut coverages = (!solid).then(|| self.outline.coverages(columns.start, self.y));
            let shares = bytemuck::try_cast_slice_mut(spare).unwrap_or_default();
            style.meeting = adjust(brush, pixels, weighted, coverages.as_mut(), shares);
            if !solid && brush.blend == Blend::Replace && brush.target.has_alpha() {
                style.shares = shares;
            }
        }
        let rgb565_stores = brush.stages.general.map(|general| &general.rgb565_stores);
        let Some(stores) = writer.stores.or(rgb565_stores) else {
            return;
        };
        let out = self.target.pixels(self.y, columns);
        match brush.srgb {
            Some(srgb) => (stores.srgb)(srgb.tables, pixels, out, &style),
            None => (stores.linear)(Linear, pixels, out, &style),
        }
    }
}

impl Brush<'_> {
    /// How pixels that the shape covers wholly meet the target's, at full opacity.
    #[inline(always)]
    fn meeting(&self, weighted: bool) -> Meeting {
        match self.weighing {
            _ if self.blend == Blend::Replace => Meeting::Write,
            Weighing::Opaque => Meeting::Write,
            Weighing::Premultiplied => Meeting::SaturateOver,
            _ if weighted => Meeting::Over,
            _ => Meeting::WeighThenOver,
        }
    }
}

/// Applies tint, opacity and any coverages, which it also leaves in `shares`. Returns how the
/// pixels then meet the target's.
#[inline(never)]
fn adjust(
    brush: &Brush<'_>,
    pixels: &mut [Pixel],
    weighted: bool,
    coverages: Option<&mut Coverages>,
    shares: &mut [u32],
) -> Meeting {
    if !is_white(brush.tint) {
        let light = |byte: u8| match brush.srgb {
            Some(srgb) => srgb.tables.light(byte.into()) << 8,
            None => u32::from(byte) << 16,
        };
        tint(
            pixels,
            each!(channel in [0, 1, 2] => light(brush.tint[channel])),
        );
    }

    let (opaque, opacity) = (brush.weighing == Weighing::Opaque, brush.opacity);
    let replaces = brush.blend == Blend::Replace;
    // Such a target takes the straight colour, whatever its alpha.
    let drops_alpha = replaces && !brush.target.has_alpha();
    let writes = coverages.is_none() && (replaces || (opaque && opacity == WHOLE));
    if weighted && (writes || drops_alpha) {
        pixels.iter_mut().for_each(unweigh);
    }
    if writes {
        if opacity != WHOLE {
            pixels
                .iter_mut()
                .for_each(|pixel| pixel[3] = scale_alpha(pixel[3], opacity));
        }
        return Meeting::Write;
    }
    if drops_alpha {
        pixels.iter_mut().for_each(|pixel| pixel[3] = FULL_ALPHA);
    } else if !weighted && !opaque {
        pixels.iter_mut().for_each(|pixel| *pixel = weigh(*pixel));
    }
    if opacity != WHOLE {
        pixels.iter_mut().for_each(|pixel| fade(pixel, opacity));
    }
    if let Some(coverages) = coverages {
        for (pixel, share) in pixels.iter_mut().zip(shares) {
            *share = coverages.next();
            fade(pixel, *share);
        }
    }
    if brush.weighing == Weighing::Premultiplied {
        Meeting::SaturateOver
    } else {
        Meeting::Over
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
