//! The general path, which takes every combination. Its stages meet in a small buffer, so its
//! code grows as formats plus targets: address, gather, filter, then scale and store.

mod address;
pub(crate) mod filter;
mod finish;
pub(crate) mod store;

use super::formula::{Linear, Pixel, Tally, coarse_add, weigh};
use super::painter::Painter;
use super::walk::{Reading, Walk};
use crate::format::{Quad, Texel};
use crate::sampler::Filter;
use address::{Mix, address};
use core::ops::Range;
use filter::{Filters, Weighing};

/// The most pixels that go through the stages at once.
pub(crate) const BATCH: usize = 16;
/// Room for a [`Quad`] and a [`Mix`] for each of them.
pub(crate) const SCRATCH_QUADS: usize = BATCH + BATCH / 4;

/// The first `count` quads and mixes of a painter's scratch.
#[inline(always)]
fn batch(scratch: &mut [Quad], count: usize) -> (&mut [Quad], &mut [Mix]) {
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

impl Painter<'_, '_> {
    /// Paints at most [`BATCH`] pixels of one read each.
    #[inline(never)]
    pub fn paint_batch(
        &mut self,
        walk: &mut Walk,
        reading: Reading,
        columns: Range<i32>,
        solid: bool,
    ) {
        let coarse = solid && self.brush.coarse;
        let weighted = self.read_batch(0, walk, reading, columns.len(), coarse);
        self.finish_batch(columns, solid, weighted);
    }

    /// Reads at most [`BATCH`] pixels, in the form that reads are mixed in.
    pub fn read_batch_to_mix(
        &mut self,
        slot: usize,
        walk: &mut Walk,
        reading: Reading,
        count: usize,
    ) -> &[Pixel] {
        let weighted = self.read_batch(slot, walk, reading, count, false);
        let pixels = batch(self.scratch, count).0;
        if self.brush.weighing.mixes_weighted() && !weighted {
            pixels.iter_mut().for_each(|pixel| *pixel = weigh(*pixel));
        }
        pixels
    }

    /// Adds a coarse read to each tally.
    pub fn tally(&mut self, slot: usize, walk: &mut Walk, reading: Reading, tallies: &mut [Tally]) {
        for tallies in tallies.chunks_mut(BATCH) {
            self.gather(slot, walk, reading, tallies.len());
            let (quads, mixes) = batch(self.scratch, tallies.len());
            for ((tally, quad), mix) in tallies.iter_mut().zip(quads).zip(mixes) {
                let (rows, fractions) = filter::coarse_input(quad, *mix);
                *tally = coarse_add(*tally, rows, fractions);
            }
        }
    }

    /// Leaves filtered pixels in the scratch, and says whether they are weighted.
    #[inline(always)]
    fn read_batch(
        &mut self,
        slot: usize,
        walk: &mut Walk,
        reading: Reading,
        count: usize,
        coarse: bool,
    ) -> bool {
        self.gather(slot, walk, reading, count);
        let (quads, mixes) = batch(self.scratch, count);
        let weighing = self.brush.weighing;
        match self.brush.srgb {
            Some((tables, filters)) => filters.run(*tables, reading.filter, weighing, quads, mixes),
            None if coarse && reading.filter == Filter::Linear => {
                filter::coarse(weighing, quads, mixes)
            }
            None => Filters::NEW.run(Linear, reading.filter, weighing, quads, mixes),
        }
        match reading.filter {
            Filter::Nearest => weighing == Weighing::Premultiplied,
            Filter::Linear => weighing.mixes_weighted(),
        }
    }

    /// Leaves each pixel's texels and fractions in the scratch.
    #[inline(never)]
    fn gather(&mut self, slot: usize, walk: &mut Walk, reading: Reading, count: usize) {
        let source = &self.sources[slot % 2];
        let (quads, mixes) = batch(self.scratch, count);
        let replay = self.beyond.map(|beyond| (beyond, *walk));
        let reaches_border = address(source, walk, quads, mixes);
        (source.level.format.reader().gather)(
            &source.level.storage,
            quads,
            reading.filter == Filter::Linear,
        );
        if !reaches_border {
            return;
        }
        if let Some((beyond, mut replay)) = replay {
            for (quad, mix) in quads.iter_mut().zip(mixes) {
                if address::reaches_border(mix) {
                    *quad = beyond(
                        source.index,
                        replay.at.map(|place| place.to_bits() >> 16),
                        reading.filter,
                    );
                }
                replay.advance(1);
            }
        } else {
            let border = Texel::from_le_bytes(self.brush.sampler.border());
            for (quad, mix) in quads.iter_mut().zip(mixes) {
                address::replace_outside(quad, *mix, border);
            }
        }
    }
}
