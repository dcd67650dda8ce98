//! The general path, which takes every combination. Its stages meet in a small buffer, so its
//! code grows as formats plus targets: address, gather, filter, then scale and store.

pub(crate) mod address;
mod batch;
mod coarse;
#[cfg(arm_dsp)]
mod dsp;
mod fetch;
pub(crate) mod filter;
mod finish;
#[cfg(not(arm_dsp))]
mod indices;

use core::ops::Range;

use super::brush::Brush;
use super::formula::{Linear, WHOLE};
use super::paint::Blend;
use super::painter::Painter;
use super::reader::Reader;
use super::target::repeat_first_pixel;
use super::walk::{Reading, Walk};
use crate::sampler::Filter;
pub(crate) use batch::{Batch, ROOM};
pub(crate) use coarse::coarse_batch;
use filter::{Filters, Weighing};
pub(crate) use finish::weigh_all;

pub(crate) fn fine_batch(
    painter: &mut Painter<'_, '_>,
    walk: &mut Walk,
    reading: &Reading,
    columns: Range<i32>,
) -> i32 {
    let (brush, Range { start: mut x, end }) = (painter.reader.brush, columns);
    let kernel_waits = painter.solid.contains(&x) && brush.kernel(reading.filter).is_some();
    // Only a sprite has soft edges, and it has no border.
    let skips_border = brush.has_border && painter.reader.beyond.is_none();
    let room = core::mem::take(&mut painter.reader.scratch);
    let mut batch = Batch::default();
    batch.fill(brush, room, false);
    while x < end {
        let (source, mut count, mut repeats) = (&painter.reader.sources[0], (end - x) as u32, 0);
        if skips_border {
            repeats = walk.pixels_beyond_border(source, reading, count);
        }
        let border = if repeats > 0 {
            brush.border_effect()
        } else {
            Effect::Varies
        };
        match border {
            Effect::Nothing => count = 0,
            Effect::Flat => count = 1,
            Effect::Varies if kernel_waits => count = walk.pixels_on_border(source, reading, count),
            Effect::Varies => {}
        }
        let start = x;
        batch.count = batch.quads.len().min(count as usize);
        if count > 0 {
            let weighted = painter.reader.read_batch(0, walk, reading, &mut batch);
            let (pixels, spare) = batch.pixels();
            painter.finish_batch(pixels, spare, x, weighted);
            x += batch.count as i32;
        }
        if border != Effect::Varies {
            x = start + repeats as i32;
            walk.advance(repeats - count);
        }
        if border == Effect::Flat {
            repeat_first_pixel(
                painter.target.pixels(painter.y, start..x),
                brush.target.pixel_bytes(),
            );
        }
        if kernel_waits {
            break;
        }
    }
    painter.reader.scratch = room;
    x
}

/// What reading only the border colour does to a row of pixels.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effect {
    Nothing,
    /// It leaves them all alike.
    Flat,
    Varies,
}

impl Brush<'_> {
    #[inline(never)]
    pub(super) fn border_effect(&self) -> Effect {
        let border = u32::from_le_bytes(self.sampler.border());
        let alpha = if self.weighing == Weighing::Opaque {
            255
        } else {
            border >> 24
        };
        let glows = self.weighing == Weighing::Premultiplied && border != 0;
        if self.blend == Blend::Over && alpha == 0 && !glows {
            Effect::Nothing
        } else if !self.dither
            && (self.blend == Blend::Replace || (alpha == 255 && self.opacity == WHOLE))
        {
            Effect::Flat
        } else {
            Effect::Varies
        }
    }
}

impl Reader<'_> {
    /// Fills a batch with filtered pixels, and says whether they are weighted.
    #[inline(always)]
    pub fn read_batch(
        &mut self,
        slot: usize,
        walk: &mut Walk,
        reading: &Reading,
        batch: &mut Batch<'_>,
    ) -> bool {
        self.gather(slot, walk, reading, batch);
        filter(self.brush, reading.filter, batch)
    }
}

#[inline(never)]
fn filter(brush: &Brush<'_>, filter: Filter, batch: &mut Batch<'_>) -> bool {
    let (weighing, (quads, mixes)) = (brush.weighing, batch.pixels());
    match brush.srgb {
        Some(srgb) => srgb
            .filters
            .run(srgb.tables, filter, weighing, quads, mixes),
        None => const { &Filters::NEW }.run(Linear, filter, weighing, quads, mixes),
    }
    match filter {
        Filter::Nearest => weighing == Weighing::Premultiplied,
        Filter::Linear => weighing.mixes_weighted(),
    }
}
