//! The general path, which takes every combination. Its stages meet in a small buffer, so its
//! code grows as formats plus targets: address, gather, filter, then scale and store.

pub(crate) mod address;
#[cfg(arm_dsp)]
mod dsp;
mod fetch;
pub(crate) mod filter;
mod finish;
#[cfg(not(arm_dsp))]
mod indices;
pub(crate) mod store;

use core::ops::Range;

use super::coarse::{Pass, coarse_batch};
use super::formula::{Linear, WHOLE};
use super::mapping::Affine;
use super::paint::Blend;
use super::painter::Painter;
use super::reader::Reader;
use super::soft_edges::paint_soft_edges;
use super::target::repeat_first_pixel;
use super::walk::{Reading, Walk};
use crate::format::Quad;
use crate::sampler::Filter;
use address::Mix;
use filter::{Filters, Weighing};
use store::Stores;

/// The most pixels that go through the stages at once.
pub(crate) const BATCH: usize = 16;
/// Room for a [`Quad`] and a [`Mix`] for each of them.
pub(crate) const SCRATCH_QUADS: usize = BATCH + BATCH / 4;

/// The ways into the general path, which a pipeline of kernels alone leaves out. The first two
/// take some pixels from the start of theirs: only those on a border if a kernel waits for
/// the rest.
pub(crate) struct General {
    /// It is told whether the pixels are solid, and returns where it stopped.
    pub fine: fn(&mut Painter<'_, '_>, &mut Walk, &Reading, Range<i32>, bool) -> i32,
    /// It is told the slot of the level, and returns how many bytes it took.
    pub coarse: fn(&mut Reader<'_>, usize, &mut Walk, Pass, &mut [u8]) -> usize,
    /// Paints all its columns.
    pub soft_edges: fn(&mut Painter<'_, '_>, &Affine, Range<i32>),
    /// They are here and not in their target formats, so that kernels alone do not link them.
    pub rgb565_stores: Stores,
}

impl General {
    pub const NEW: Self = Self {
        fine: fine_batch,
        coarse: coarse_batch,
        soft_edges: paint_soft_edges,
        rgb565_stores: Stores::RGB565,
    };
}

pub(crate) fn fine_batch(
    painter: &mut Painter<'_, '_>,
    walk: &mut Walk,
    reading: &Reading,
    columns: Range<i32>,
    solid: bool,
) -> i32 {
    let (brush, Range { start: mut x, end }) = (painter.reader.brush, columns);
    let kernel_waits = solid && brush.kernel(reading.filter).is_some();
    loop {
        let (source, mut count) = (&painter.reader.sources[0], (end - x).min(BATCH as i32));
        if solid && brush.has_border && painter.reader.beyond.is_none() {
            let beyond = walk.pixels_beyond_border(source, reading, (end - x) as u32) as i32;
            if beyond > 0 && fill_with_border(painter, walk, reading, x..x + beyond) {
                return x + beyond;
            }
        }
        if kernel_waits {
            count = walk.pixels_on_border(&painter.reader.sources[0], reading, count as u32) as i32;
        }
        let weighted = painter.reader.read_batch(0, walk, reading, count as usize);
        painter.finish_batch(x..x + count, solid, weighted);
        x += count;
        if kernel_waits || x == end {
            return x;
        }
    }
}

/// Paints pixels that read only the border colour, if it leaves them all alone or all alike.
#[inline(never)]
fn fill_with_border(
    painter: &mut Painter<'_, '_>,
    walk: &mut Walk,
    reading: &Reading,
    columns: Range<i32>,
) -> bool {
    let (brush, mut count) = (painter.reader.brush, columns.len() as u32);
    let border = u32::from_le_bytes(brush.sampler.border());
    let alpha = if brush.weighing == Weighing::Opaque {
        255
    } else {
        border >> 24
    };
    let glows = brush.weighing == Weighing::Premultiplied && border != 0;
    let is_clear = brush.blend == Blend::Over && alpha == 0 && !glows;
    if !is_clear {
        if brush.dither
            || !(brush.blend == Blend::Replace || (alpha == 255 && brush.opacity == WHOLE))
        {
            return false;
        }
        let weighted = painter.reader.read_batch(0, walk, reading, 1);
        painter.finish_batch(columns.start..columns.start + 1, true, weighted);
        repeat_first_pixel(
            painter.target.pixels(painter.y, columns),
            brush.target.pixel_bytes(),
        );
        count -= 1;
    }
    walk.advance(count);
    true
}

/// The first `count` quads and mixes of a reader's scratch.
#[inline(always)]
pub(crate) fn batch(scratch: &mut [Quad], count: usize) -> (&mut [Quad], &mut [Mix]) {
    let Some(scratch) = scratch.first_chunk_mut::<SCRATCH_QUADS>() else {
        return Default::default();
    };
    let (quads, mixes) = scratch.split_at_mut(BATCH);
    let count = count.min(BATCH);
    (
        &mut quads[..count],
        &mut bytemuck::must_cast_slice_mut(mixes)[..count],
    )
}

impl Reader<'_> {
    /// Leaves at most [`BATCH`] filtered pixels in the scratch, and says whether they are weighted.
    #[inline(never)]
    pub fn read_batch(
        &mut self,
        slot: usize,
        walk: &mut Walk,
        reading: &Reading,
        count: usize,
    ) -> bool {
        self.gather(slot, walk, reading, count);
        self.filter(reading, count)
    }

    #[inline(always)]
    fn filter(&mut self, reading: &Reading, count: usize) -> bool {
        let (quads, mixes) = batch(self.scratch, count);
        let weighing = self.brush.weighing;
        match self.brush.srgb {
            Some(srgb) => srgb
                .filters
                .run(srgb.tables, reading.filter, weighing, quads, mixes),
            None => const { &Filters::NEW }.run(Linear, reading.filter, weighing, quads, mixes),
        }
        match reading.filter {
            Filter::Nearest => weighing == Weighing::Premultiplied,
            Filter::Linear => weighing.mixes_weighted(),
        }
    }
}
