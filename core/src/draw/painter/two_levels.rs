//! Painting with one read on each of two levels, a straight run at a time. In perspective their
//! shares change about as often as the runs do, so nothing is gained by listing runs.

use core::slice;

use super::Painter;
use crate::draw::pixel::types::Run;
use crate::draw::raster::sampling::Sink;
use crate::draw::raster::source::Source;
use crate::draw::raster::taps::Taps;
use crate::draw::raster::walk::Walk;
use crate::rolled::{each, keep_rolled, opaque};

impl Painter<'_> {
    /// As [`paint_walks`](Self::paint_walks), for one tap on each of two stored levels.
    #[inline(always)]
    pub unsafe fn paint_two_levels(
        &mut self,
        taps: &Taps,
        walks: &mut [impl Walk; 2],
        mut x: i32,
        end: i32,
    ) {
        while x < end {
            let this = opaque(&mut *self);
            let (piece_end, is_fused) = this.next_piece(x, end);
            // Mixing in the room takes half of it for each read.
            let room = this.reader.capacity >> u32::from(!is_fused);
            let mut count = room.min((piece_end - x) as u32);
            for walk in &mut *walks {
                keep_rolled();
                if walk.run().count == 0 {
                    walk.turn();
                }
                count = count.min(walk.run().count);
            }
            let (target, pixels) = (this.canvas.pixel(x, this.y), this.reader.pixels);
            // SAFETY: the caller's promises, and the piece fits each output. Only a pipeline that
            // has the steps for mixing measures a footprint.
            unsafe {
                let sampler = this.sampler;
                this.turn_to_next_level(taps, target);
                read_part(
                    this.reader.source(0),
                    sampler,
                    walks[0].run(),
                    count,
                    pixels.cast(),
                );
                let spare = pixels.add(room as usize);
                let (sink, out) = match this.fused {
                    Some(fused) if is_fused => (fused, target),
                    _ => (sampler, spare.cast()),
                };
                read_part(this.reader.source(1), sink, walks[1].run(), count, out);
                if !is_fused {
                    let add_read = this.plan.general.unwrap_unchecked().minifying.add_read;
                    add_read(
                        taps,
                        1,
                        pixels,
                        slice::from_raw_parts(spare, count as usize),
                    );
                    this.blend(x, x + count as i32);
                }
            }
            x += count as i32;
        }
    }
}

/// Reads the next `count` pixels of a run, and takes them off it. The caller promises what
/// [`Source::read`] asks.
#[inline(always)]
unsafe fn read_part(source: &mut Source<'_>, sink: &Sink, run: &mut Run, count: u32, out: *mut u8) {
    source.bring_near(run);
    let part = &Run {
        at: each!(axis in [0, 1] => run.at[axis] & source.axes[axis].mask),
        step: run.step,
        count,
    };
    run.skip(count);
    // SAFETY: the caller's promises.
    unsafe { source.read(sink, part, out) };
}
