//! The first two stages together: from a walk to each pixel's texels.
#![allow(unsafe_code)]

use super::Batch;
use super::address::{address, address_chords, replace_outside, unwrapped};
use crate::draw::reader::Reader;
use crate::draw::walk::{Reading, Walk};
use crate::format::{Opened, Quad, Texel, close_blocks};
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
        let read = core::convert::identity(
            #[inline(always)]
            |quads: &mut [Quad], opened: &mut Option<&mut Opened>, open_level: &mut *const u8| {
                if let (Some(read), Some(opened)) = (reader.read_blocks, opened) {
                    let level = source.storage.pixels.as_ptr();
                    if core::mem::replace(open_level, level) != level {
                        close_blocks(opened);
                    }
                    read(&source.storage, quads, all_four, opened);
                } else {
                    // SAFETY: a source that has bytes is a level of a texture in the brush's format, and
                    // each quad has been given indices within its windows.
                    unsafe { (reader.gather)(&source.storage, quads, all_four) };
                }
            },
        );
        if let Some(beyond) = self.beyond.filter(|_| reaches_border) {
            for (quad, mix) in quads.iter_mut().zip(&**mixes) {
                if super::address::reaches_border(mix) {
                    let (level, first) = (source.index.into(), unwrapped(quad, *mix));
                    beyond.whole_quad(level, first, reading.filter, quad, opened.as_deref_mut());
                    self.opened = core::ptr::null();
                } else {
                    read(core::slice::from_mut(quad), opened, &mut self.opened);
                }
            }
            return;
        }
        read(quads, opened, &mut self.opened);
        if reaches_border {
            let border = Texel::from_le_bytes(self.brush.sampler.border());
            for (quad, mix) in quads.iter_mut().zip(&**mixes) {
                replace_outside(quad, *mix, border);
            }
        }
    }
}
