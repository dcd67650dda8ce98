//! Paints spans on a host's vector unit, a pixel to a lane, with the scalar loops' bytes.
//!
//! Spans, taps, chords and coverage come from the scalar code. A piece of a span then goes through
//! stages: [`places`] lays its chords across vectors, [`address`] wraps them for each tap,
//! [`sampler`] reads and filters texels, and [`blender`] lays the result down. Each is a loop of its
//! own, since a CPU overlaps short chains of instructions better than long ones. One kind of draw
//! has a [`fused`] loop instead.
#![allow(unsafe_code)]

mod address;
mod blender;
mod blocks;
mod compose;
mod fetch;
mod filter;
mod fused;
mod passes;
mod places;
mod queue;
mod sampler;
mod stored;
mod words;
mod wrap;

use fearless_simd::prelude::*;

use self::address::{Batch, address};
pub(super) use self::blender::Row;
use self::blender::blend;
use self::fetch::fetch;
use self::places::follow;
use self::queue::Queue;
use self::sampler::{Reads, Weight, sample};
use super::plan::Plan;
use super::raster::reader::Reader;
use super::raster::taps::Taps;
use super::raster::walk::Walk;
use crate::format::FormatId;
use crate::sampler::Filter;
use crate::simd::memory::Table;
use crate::simd::room::{Filling, room};
use crate::simd::{Unit, lanes, with_unit};
use crate::texture::Texture;

/// The most pixels in a piece. Each takes 60 bytes of stack.
const PIECE: u32 = 128;

/// The unit that paints a job.
pub(super) struct Vectors {
    unit: Unit,
    may_fuse: bool,
    pub queue: Queue,
}

impl Vectors {
    /// The widest unit that the pipeline allows, unless the draw is rare or scalar loops are as fast.
    pub fn new(plan: &Plan<'_>, texture: &Texture<'_>) -> Option<Self> {
        let (sampling, storage) = (&plan.sampling, &texture.base().storage);
        let unit = Unit::up_to(plan.vector_bits)?;
        let filter = sampling.sampler.mag_filter();
        let is_fused = plan.fused[filter as usize].is_some() && sampling.measure.is_none();
        let is_565 = plan.target.pixel_bytes() == 2;
        // Four lanes do not repay decoding these in vectors.
        let needs_lanes =
            is_fused || texture.format().is_compressed() || (is_565 && sampling.srgb.is_some());
        let suits = storage.pixels.len().max(storage.extra.len()) <= Table::MOST_BYTES
            && plan.target.id() != FormatId::L8
            && plan.effects.is_none()
            && !(is_fused && filter == Filter::Nearest)
            && !(needs_lanes && unit.lanes() == 4);
        suits.then(|| Self {
            unit,
            may_fuse: fused::suits(plan),
            queue: Queue::new(),
        })
    }

    /// Paints a row's columns with any taps, along a walk for each of their levels. It says
    /// whether it could: made levels are left to the scalar code.
    ///
    /// # Safety
    /// The row's pixels may be written. The reader's sources are the taps' levels, with their tap
    /// steps, and their axes are those levels' own.
    #[inline(always)]
    pub unsafe fn paint(
        &mut self,
        plan: &Plan<'_>,
        reader: &mut Reader<'_>,
        taps: &Taps,
        walks: &mut [impl Walk],
        row: &mut Row<'_>,
    ) -> bool {
        // SAFETY: the caller's promise.
        if unsafe { reader.source(usize::from(taps.next_share != 0)) }.halvings != 0 {
            return false;
        }
        // SAFETY: the contract is the caller's.
        with_unit!(self.unit, simd, LANES => unsafe {
            paint::<_, { (PIECE / LANES) as usize }>(simd, self, plan, reader, taps, walks, row)
        });
        true
    }
}

/// The contract is that of [`Vectors::paint`].
#[inline(never)]
unsafe fn paint<S: Simd, const VECTORS: usize>(
    simd: S,
    vectors: &mut Vectors,
    plan: &Plan<'_>,
    reader: &mut Reader<'_>,
    taps: &Taps,
    walks: &mut [impl Walk],
    row: &mut Row<'_>,
) {
    let (mut places, mut weights) = (room::<_, VECTORS>(), room::<_, VECTORS>());
    let (mut addresses, mut quads) = (room::<_, VECTORS>(), room::<_, VECTORS>());
    let mut pixels = room::<_, VECTORS>();
    let shares = [256 - taps.next_share, taps.next_share];
    loop {
        if vectors.may_fuse
            && taps.is_single()
            && let [walk, ..] = walks
        {
            // SAFETY: the caller's promises, and the plan suits.
            unsafe { fused::paint_start(simd, plan, reader.source(0), walk.run(), row) };
        }
        if row.columns.is_empty() {
            return;
        }
        let count = row.columns.len().min(VECTORS * lanes::<S>());
        let mut pixels = Filling::new(&mut pixels);
        let weights = (!vectors.queue.weights.is_empty())
            .then(|| follow(simd, &mut vectors.queue.weights, count as u32, &mut weights));
        for (slot, walk) in walks.iter_mut().enumerate().take(2) {
            if shares[slot] == 0 {
                break;
            }
            // SAFETY: the caller's promise.
            let source = unsafe { reader.source(slot) };
            let step = source.tap_step;
            let batch = &mut Batch {
                places: follow(simd, walk, count as u32, &mut places),
                taps: 0..0,
                first: step.map(|step| -((step * (taps.count as i32 - 1)) >> 1)),
                step,
            };
            // A short piece has room for several taps at once.
            let at_once =
                (VECTORS >> batch.places.len().next_power_of_two().trailing_zeros()) as u32;
            while batch.taps.end < taps.count {
                batch.taps = batch.taps.end..taps.count.min(batch.taps.end + at_once);
                let addresses = &address(simd, source, batch, &mut addresses);
                let reads = &Reads {
                    batch,
                    addresses,
                    fetched: fetch(simd, source, addresses, &mut quads),
                    weight: match weights {
                        Some(weights) => Weight::OfEachPixel(weights, slot),
                        None if taps.is_single() => Weight::Whole,
                        None => Weight::OfEachTap(taps, shares[slot]),
                    },
                    count,
                    y: row.y,
                };
                sample(simd, source, reads, &mut pixels);
            }
        }
        // SAFETY: the caller's promise, and these are the row's next pixels.
        let out = unsafe { row.first_pixels(count, plan.target) };
        blend(simd, plan, row, pixels.filled(), out, count);
        row.skip(count, plan.target);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Draw, Format, Paint, Pipeline, TargetFormat};

    /// Every path gives the same bytes, so no picture shows which one a draw took.
    #[test]
    fn a_pipeline_takes_the_widest_vectors_that_it_allows() {
        let texture = Texture::new(Format::RGBA8, 2, 2, &[9; 16]).unwrap();
        for (pipeline, bits) in [
            (Pipeline::ALL, 512),
            (Pipeline::SIMD_256, 256),
            (Pipeline::SIMD_128, 128),
            (Pipeline::GENERAL, 0),
            (Pipeline::PORTABLE, 0),
        ] {
            let paint = Paint::with_pipeline(TargetFormat::RGBA8, pipeline);
            let draw = Draw::affine(&texture, &paint, [0.1, 0.0, 0.0, 0.0, 0.1, 0.0]).unwrap();
            assert_eq!(
                Vectors::new(&draw.plan, &texture).map(|vectors| vectors.unit.lanes()),
                Unit::up_to(bits).map(Unit::lanes),
                "{bits}"
            );
        }
    }
}
