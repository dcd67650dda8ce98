//! The first two stages together: from a walk to each pixel's texels.
#![allow(unsafe_code)]

use super::address::{Mix, address, reaches_border, replace_outside, unwrapped};
use super::batch;
use crate::draw::reader::{Beyond, Reader};
use crate::draw::source::Source;
use crate::draw::walk::{Reading, Walk};
use crate::format::{Gather, Quad, Texel};
use crate::sampler::Filter;

impl Reader<'_> {
    /// Leaves each pixel's texels and fractions in the scratch.
    #[inline(never)]
    pub fn gather(&mut self, slot: usize, walk: &mut Walk, reading: &Reading, count: usize) {
        let source = &self.sources[slot % 2];
        if source.storage.pixels.is_empty() {
            return;
        }
        let (quads, mixes) = batch(self.scratch, count);
        let (mut done, mut reaches_border) = (0, false);
        while let (Some(quads @ [_, ..]), Some(mixes)) =
            (quads.get_mut(done..), mixes.get_mut(done..))
        {
            let pixels = (walk.straight(quads.len() as u32) as usize).min(quads.len());
            reaches_border |= address(source, &mut walk.path, reading, &mut quads[..pixels], mixes);
            walk.advance(pixels as u32);
            done += pixels;
        }
        let gather = self.brush.texture.format().reader().gather;
        // SAFETY: a source that has bytes is a level of the brush's texture, and each quad has been
        // given indices within its windows.
        unsafe {
            if let Some(beyond) = self.beyond.filter(|_| reaches_border) {
                return gather_across_seams(source, gather, beyond, reading.filter, quads, mixes);
            }
            gather(&source.storage, quads, reading.filter == Filter::Linear);
        }
        if reaches_border {
            let border = Texel::from_le_bytes(self.brush.sampler.border());
            for (quad, mix) in quads.iter_mut().zip(mixes) {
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
