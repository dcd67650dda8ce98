//! The general path, which takes every combination. Its stages meet in a small buffer, so its
//! code grows as formats plus targets: address, gather, filter, then scale and store.

pub(crate) mod address;
pub(crate) mod filter;
mod finish;
pub(crate) mod store;

use super::formula::Linear;
use super::reader::Reader;
use super::walk::{Reading, Walk};
use crate::format::{Quad, Texel};
use crate::sampler::Filter;
use address::{Mix, address};
use filter::{Filters, Weighing};

/// The most pixels that go through the stages at once.
pub(crate) const BATCH: usize = 16;
/// Room for a [`Quad`] and a [`Mix`] for each of them.
pub(crate) const SCRATCH_QUADS: usize = BATCH + BATCH / 4;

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
        reading: Reading,
        count: usize,
    ) -> bool {
        self.gather(slot, walk, reading, count);
        let (quads, mixes) = batch(self.scratch, count);
        let weighing = self.brush.weighing;
        match self.brush.srgb {
            Some((tables, filters)) => filters.run(*tables, reading.filter, weighing, quads, mixes),
            None => const { &Filters::NEW }.run(Linear, reading.filter, weighing, quads, mixes),
        }
        match reading.filter {
            Filter::Nearest => weighing == Weighing::Premultiplied,
            Filter::Linear => weighing.mixes_weighted(),
        }
    }

    /// Leaves each pixel's texels and fractions in the scratch.
    #[inline(never)]
    pub fn gather(&mut self, slot: usize, walk: &mut Walk, reading: Reading, count: usize) {
        let source = &self.sources[slot % 2];
        let (quads, mixes) = batch(self.scratch, count);
        let reaches_border = address(source, walk, quads, mixes);
        let (gather, all_four) = (
            source.level.format.reader().gather,
            reading.filter == Filter::Linear,
        );
        if let Some(beyond) = self.beyond.filter(|_| reaches_border) {
            for (quad, mix) in quads.iter_mut().zip(mixes) {
                if address::reaches_border(mix) {
                    *quad = beyond(source.index, address::unwrapped(quad, *mix), reading.filter);
                } else {
                    gather(&source.level.storage, core::slice::from_mut(quad), all_four);
                }
            }
            return;
        }
        gather(&source.level.storage, quads, all_four);
        if reaches_border {
            let border = Texel::from_le_bytes(self.brush.sampler.border());
            for (quad, mix) in quads.iter_mut().zip(mixes) {
                address::replace_outside(quad, *mix, border);
            }
        }
    }
}
