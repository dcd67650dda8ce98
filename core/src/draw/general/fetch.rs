//! The first two stages together: from a walk to each pixel's texels.
#![allow(unsafe_code)]

use super::Batch;
use super::address::{Mix, address, address_chords, reaches_border, replace_outside, unwrapped};
use crate::draw::reader::{Beyond, Reader};
use crate::draw::source::Source;
use crate::draw::walk::{Reading, Walk};
use crate::format::{Gather, Quad, Texel, close_blocks};
use crate::sampler::Filter;

impl Reader<'_> {
    /// Leaves each pixel's texels and fractions in a batch.
    #[inline(never)]
    pub fn gather(
        &mut self,
        slot: usize,
        walk: &mut Walk,
        reading: &Reading,
        batch: &mut Batch<'_>,
    ) {
        let source = &self.sources[slot % 2];
        let Batch {
            count,
            quads,
            mixes,
            opened,
        } = batch;
        let quads = quads.get_mut(..*count).unwrap_or_default();
        if source.storage.pixels.is_empty() || mixes.len() < quads.len() {
            return;
        }
        let count = quads.len() as u32;
        let reaches_border = if cfg!(arm_dsp) && walk.straight(count) == count {
            address(source, walk, reading, quads, mixes)
        } else {
            address_chords(source, walk, reading, quads, mixes)
        };
        let (reader, all_four) = (
            self.brush.texture.format().reader(),
            reading.filter == Filter::Linear,
        );
        // SAFETY: a source that has bytes is a level of the brush's texture, and each quad has been
        // given indices within its windows.
        unsafe {
            if let Some(beyond) = self.beyond.filter(|_| reaches_border) {
                return gather_across_seams(
                    source,
                    reader.gather,
                    beyond,
                    reading.filter,
                    quads,
                    mixes,
                );
            }
            if let (Some(read), Some(opened)) = (reader.read_blocks, opened) {
                let level = source.storage.pixels.as_ptr();
                if core::mem::replace(&mut self.opened, level) != level {
                    close_blocks(opened);
                }
                read(&source.storage, quads, all_four, opened);
            } else {
                (reader.gather)(&source.storage, quads, all_four);
            }
        }
        if reaches_border {
            let border = Texel::from_le_bytes(self.brush.sampler.border());
            for (quad, mix) in quads.iter_mut().zip(&**mixes) {
                replace_outside(quad, *mix, border);
            }
        }
    }
}

/// The caller makes the promise of [`Gather`].
#[inline(never)]
unsafe fn gather_across_seams(
    source: &Source<'_>,
    gather: Gather,
    beyond: Beyond<'_>,
    filter: Filter,
    quads: &mut [Quad],
    mixes: &[Mix],
) {
    for (quad, mix) in quads.iter_mut().zip(mixes) {
        if reaches_border(mix) {
            *quad = beyond(source.index.into(), unwrapped(quad, *mix), filter);
        } else {
            // SAFETY: the caller's promise.
            unsafe {
                gather(
                    &source.storage,
                    core::slice::from_mut(quad),
                    filter == Filter::Linear,
                )
            };
        }
    }
}
