//! The fourth stage: tint, opacity and coverage, and handing pixels to the target's store.

use super::address::Mix;
use super::filter::Weighing;
use crate::draw::brush::{Brush, is_white};
use crate::draw::formula::{
    FULL_ALPHA, Lights, Linear, Pixel, WHOLE, scale_alpha, scale_color, unweigh, weigh,
};
use crate::draw::paint::Blend;
use crate::draw::painter::Painter;
use crate::draw::store::{Meeting, Style, thresholds};
use crate::rolled::each;

impl Painter<'_, '_> {
    /// Stores a batch of pixels from column `x` on. There is a `spare` word for each.
    #[inline(never)]
    pub fn finish_batch(
        &mut self,
        mut rest: &mut [Pixel],
        spare: &mut [Mix],
        mut x: i32,
        weighted: bool,
    ) {
        let (brush, writer) = (self.reader.brush, self.reader.brush.target.writer());
        let rgb565_stores = brush.stages.general.map(|general| &general.rgb565_stores);
        let Some(stores) = writer.stores.or(rgb565_stores) else {
            return;
        };
        let meeting = brush.meeting(weighted);
        let is_plain = brush.is_plain && !(weighted && meeting == Meeting::Write);
        while !rest.is_empty() {
            let (end, solid) = self.stretch(x, x + rest.len() as i32);
            let Some(pixels) = rest.split_off_mut(..(end - x) as usize) else {
                return;
            };
            let mut style = Style {
                meeting,
                reordered: writer.reordered,
                padding: writer.padding,
                thresholds: if brush.dither {
                    thresholds(x, self.y)
                } else {
                    0
                },
                shares: &[],
            };
            if !(solid && is_plain) {
                let edge = (!solid).then_some((x, &mut *spare));
                self.adjust(pixels, weighted, edge, &mut style);
            }
            let out = self.target.pixels(self.y, x..end);
            match brush.srgb {
                Some(srgb) => (stores.srgb)(srgb.tables, pixels, out, &style),
                None => (stores.linear)(Linear, pixels, out, &style),
            }
            x = end;
        }
    }

    /// Applies tint and opacity, and says how the pixels then meet the target's. At an `edge`, given
    /// as its first column and room for a word a pixel, it applies their coverage too.
    #[inline(never)]
    fn adjust<'s>(
        &self,
        pixels: &mut [Pixel],
        weighted: bool,
        edge: Option<(i32, &'s mut [Mix])>,
        style: &mut Style<'s>,
    ) {
        let brush = self.reader.brush;
        if !is_white(brush.tint) {
            tint(brush, pixels);
        }
        let (opaque, opacity) = (brush.weighing == Weighing::Opaque, brush.opacity);
        let replaces = brush.blend == Blend::Replace;
        // Such a target takes the straight colour, whatever its alpha.
        let drops_alpha = replaces && !brush.target.has_alpha();
        let writes = edge.is_none() && (replaces || (opaque && opacity == WHOLE));
        if weighted && (writes || drops_alpha) {
            pixels.iter_mut().for_each(unweigh);
        }
        if writes {
            if opacity != WHOLE {
                pixels
                    .iter_mut()
                    .for_each(|pixel| pixel[3] = scale_alpha(pixel[3], opacity));
            }
            return;
        }
        let saturates = brush.weighing == Weighing::Premultiplied;
        style.meeting = if saturates {
            Meeting::SaturateOver
        } else {
            Meeting::Over
        };
        if drops_alpha {
            pixels.iter_mut().for_each(|pixel| pixel[3] = FULL_ALPHA);
        } else if !weighted && !opaque {
            weigh_all(pixels);
        }
        if opacity != WHOLE {
            pixels.iter_mut().for_each(|pixel| fade(pixel, opacity));
        }
        if let Some((x, room)) = edge {
            let mut coverages = self.outline.coverages(x, self.y);
            let shares: &mut [u32] = bytemuck::try_cast_slice_mut(room).unwrap_or_default();
            for (pixel, share) in pixels.iter_mut().zip(shares.iter_mut()) {
                *share = coverages.next();
                fade(pixel, *share);
            }
            if replaces && !drops_alpha {
                style.shares = shares;
            }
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

#[inline(never)]
pub(crate) fn weigh_all(pixels: &mut [Pixel]) {
    pixels.iter_mut().for_each(|pixel| *pixel = weigh(*pixel));
}

/// Scales each colour by the light of the brush's tint.
#[inline(never)]
fn tint(brush: &Brush<'_>, pixels: &mut [Pixel]) {
    let light = |byte: u8| match brush.srgb {
        Some(srgb) => srgb.tables.light(byte.into()) << 8,
        None => u32::from(byte) << 16,
    };
    let factor = |light: u32| ((light * 257) >> 16) + (light >> 23);
    let [red, green, blue] = each!(channel in [0, 1, 2] => factor(light(brush.tint[channel])));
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
