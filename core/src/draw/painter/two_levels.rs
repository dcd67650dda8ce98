//! Painting with one read on each of two levels, a straight run at a time. In perspective their
//! shares change about as often as the runs do, so nothing is gained by listing runs.

use core::slice;

use super::Painter;
use crate::draw::pixel::types::Run;
use crate::draw::raster::sampling::Sink;
use crate::draw::raster::source::Source;
use crate::draw::raster::taps::Taps;
use crate::draw::raster::walk::Walk;
use crate::rolled::{opaque, unrolled};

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
            let (piece_end, is_fused) = self.next_piece(x, end);
            // Mixing in the room takes half of it for each read.
            let room = self.reader.capacity >> u32::from(!is_fused);
            while x < piece_end {
                let this = opaque(&mut *self);
                let mut count = room.min((piece_end - x) as u32);
                unrolled!(slot in [0, 1], {
                    if walks[slot].run().count == 0 {
                        walks[slot].turn();
                    }
                    count = count.min(walks[slot].run().count);
                });
                let (pixels, [first, second]) = (this.reader.pixels, &mut *walks);
                // SAFETY: the caller's promises, and the pixels fit each output. Only a pipeline
                // that has the steps for mixing measures a footprint.
                unsafe {
                    let (mut sink, mut out) = (this.sampler, pixels.add(room as usize).cast());
                    read_part(
                        this.reader.source(0),
                        sink,
                        first.run(),
                        count,
                        pixels.cast(),
                    );
                    if is_fused {
                        (sink, out) = (this.fused.unwrap_unchecked(), this.canvas.pixel(x, this.y));
                        this.turn_to_next_level(taps, out);
                    }
                    read_part(this.reader.source(1), sink, second.run(), count, out);
                    if !is_fused {
                        let add_read = this.plan.general.unwrap_unchecked().minifying.add_read;
                        add_read(
                            taps,
                            1,
                            pixels,
                            slice::from_raw_parts(out.cast(), count as usize),
                        );
                        this.blend(x, x + count as i32);
                    }
                }
                x += count as i32;
            }
        }
    }
}

/// Reads the next `count` pixels of a run, and takes them off it. The caller promises what
/// [`Source::read`] asks.
#[inline(always)]
unsafe fn read_part(source: &mut Source<'_>, sink: &Sink, run: &mut Run, count: u32, out: *mut u8) {
    source.bring_near(run);
    let part = &Run {
        at: source.masked(run.at),
        step: run.step,
        count,
    };
    run.skip(count);
    // SAFETY: the caller's promises.
    unsafe { source.read(sink, part, out) };
}
