//! The general path, which takes every combination. Its stages meet in a small buffer, so its
//! code grows as formats plus targets: address, gather, filter, then scale and store.

pub(crate) mod address;
pub(crate) mod filter;
mod finish;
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
use crate::format::{Quad, Texel};
use crate::sampler::Filter;
use address::{Mix, address};
use filter::{Filters, Weighing};

/// The most pixels that go through the stages at once.
pub(crate) const BATCH: usize = 16;
/// Room for a [`Quad`] and a [`Mix`] for each of them.
pub(crate) const SCRATCH_QUADS: usize = BATCH + BATCH / 4;

/// The ways into the general path, which a pipeline of kernels alone leaves out. The first two
/// take a batch from the start of their pixels, or only those on a border if a kernel waits for
/// the rest.
pub(crate) struct General {
    /// It is told whether the pixels are solid, and returns where it stopped.
    pub fine: fn(&mut Painter<'_, '_>, &mut Walk, &Reading, Range<i32>, bool) -> i32,
    /// It is told the slot of the level, and returns how many bytes it took.
    pub coarse: fn(&mut Reader<'_>, usize, &mut Walk, Pass, &mut [u8]) -> usize,
    /// Paints all its columns.
    pub soft_edges: fn(&mut Painter<'_, '_>, &Affine, Range<i32>),
}

impl General {
    pub const NEW: Self = Self {
        fine: fine_batch,
        coarse: coarse_batch,
        soft_edges: paint_soft_edges,
    };
}

pub(crate) fn fine_batch(
    painter: &mut Painter<'_, '_>,
    walk: &mut Walk,
    reading: &Reading,
    columns: Range<i32>,
    solid: bool,
) -> i32 {
    let (reader, brush) = (&painter.reader, painter.reader.brush);
    let mut count = columns.len().min(BATCH) as u32;
    if solid && brush.has_border && reader.beyond.is_none() {
        let beyond = walk.pixels_beyond_border(&reader.sources[0], reading, columns.len() as u32);
        if beyond > 0
            && fill_with_border(
                painter,
                walk,
                reading,
                columns.start..columns.start + beyond as i32,
            )
        {
            return columns.start + beyond as i32;
        }
    }
    let reader = &mut painter.reader;
    if solid && brush.kernel(reading.filter).is_some() {
        count = walk.pixels_on_border(&reader.sources[0], reading, count);
    }
    let (weighted, end) = (
        reader.read_batch(0, walk, reading, count as usize),
        columns.start + count as i32,
    );
    painter.finish_batch(columns.start..end, solid, weighted);
    end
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
    let alpha = if brush.weighing == Weighing::Opaque {
        255
    } else {
        brush.sampler.border()[3]
    };
    let is_clear =
        brush.blend == Blend::Over && alpha == 0 && brush.weighing != Weighing::Premultiplied;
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
    #[inline(always)]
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

    #[inline(never)]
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

    /// Leaves each pixel's texels and fractions in the scratch.
    #[inline(never)]
    pub fn gather(&mut self, slot: usize, walk: &mut Walk, reading: &Reading, count: usize) {
        let source = &self.sources[slot % 2];
        let (quads, mixes) = batch(self.scratch, count);
        let reaches_border = address(source, walk, quads, mixes);
        let (gather, all_four) = (
            self.brush.texture.format().reader().gather,
            reading.filter == Filter::Linear,
        );
        if let Some(beyond) = self.beyond.filter(|_| reaches_border) {
            for (quad, mix) in quads.iter_mut().zip(mixes) {
                if address::reaches_border(mix) {
                    *quad = beyond(
                        source.index.into(),
                        address::unwrapped(quad, *mix),
                        reading.filter,
                    );
                } else {
                    gather(&source.storage, core::slice::from_mut(quad), all_four);
                }
            }
            return;
        }
        gather(&source.storage, quads, all_four);
        if reaches_border {
            let border = Texel::from_le_bytes(self.brush.sampler.border());
            for (quad, mix) in quads.iter_mut().zip(mixes) {
                address::replace_outside(quad, *mix, border);
            }
        }
    }
}
