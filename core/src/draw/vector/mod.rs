//! Paints spans on a host's vector unit, a pixel to a lane, with the scalar loops' bytes.
//!
//! Spans, taps, chords and coverage come from the scalar code. A piece of a span then goes through
//! three stages: [`places`] lays its chords across vectors, [`sampler`] reads them once for each
//! tap, and [`blender`] lays the result down.
#![allow(unsafe_code)]

mod blender;
mod blocks;
mod compose;
mod fetch;
mod filter;
mod passes;
mod places;
mod sampler;
mod stored;
mod wrap;

use core::slice;

use fearless_simd::prelude::*;

pub(super) use self::blender::Row;
use self::blender::blend;
use self::places::follow;
use self::sampler::{Tap, sample};
use super::plan::Plan;
use super::raster::minify::weight;
use super::raster::source::Source;
use super::raster::taps::Taps;
use super::raster::walk::Walk;
use crate::format::FormatId;
use crate::sampler::Filter;
use crate::simd::memory::Table;
use crate::simd::room::{Filling, room};
use crate::simd::{Unit, lanes, with_unit};
use crate::texture::Texture;

/// The most pixels in a piece. Each takes 24 bytes of stack.
const PIECE: u32 = 256;

/// The unit that paints a job.
#[derive(Clone, Copy)]
pub(super) struct Vectors {
    unit: Unit,
    /// Whether the next faces of a cube take the border's place.
    has_seams: bool,
}

impl Vectors {
    /// The widest unit that the pipeline allows, unless the draw is rare or a fused loop is as fast.
    pub fn new(plan: &Plan<'_>, texture: &Texture<'_>, has_seams: bool) -> Option<Self> {
        let (sampling, storage) = (&plan.sampling, &texture.base().storage);
        let unit = Unit::up_to(plan.vector_bits)?;
        let filter = sampling.sampler.mag_filter();
        let is_fused = plan.fused[filter as usize].is_some() && sampling.measure.is_none();
        let suits = storage.pixels.len().max(storage.extra.len()) <= Table::MOST_BYTES
            && plan.target.id() != FormatId::L8
            && !(is_fused && (filter == Filter::Nearest || unit.lanes() == 4));
        suits.then_some(Self { unit, has_seams })
    }

    /// Paints a row's columns with any taps, along a walk for each of their levels.
    ///
    /// # Safety
    /// The row's pixels may be written. The sources are the taps' levels, and neither is a made one.
    #[inline(always)]
    pub unsafe fn paint(
        self,
        plan: &Plan<'_>,
        sources: &mut [Source<'_>; 2],
        taps: &Taps,
        walks: &mut [&mut dyn Walk],
        row: &mut Row<'_>,
    ) {
        // SAFETY: the contract is the caller's.
        with_unit!(self.unit, simd, LANES => unsafe {
            paint::<_, { (PIECE / LANES) as usize }>(simd, plan, self.has_seams, sources, taps, walks, row)
        });
    }
}

#[inline(never)]
unsafe fn paint<S: Simd, const VECTORS: usize>(
    simd: S,
    plan: &Plan<'_>,
    has_seams: bool,
    sources: &mut [Source<'_>; 2],
    taps: &Taps,
    walks: &mut [&mut dyn Walk],
    row: &mut Row<'_>,
) {
    let (mut places, mut pixels) = (room::<_, VECTORS>(), room::<_, VECTORS>());
    let shares = [256 - taps.next_share, taps.next_share];
    while !row.columns.is_empty() {
        let count = row.columns.len().min(VECTORS * lanes::<S>());
        let mut pixels = Filling::new(&mut pixels);
        for ((source, walk), share) in sources.iter_mut().zip(&mut *walks).zip(shares) {
            if share == 0 {
                break;
            }
            let places = follow(simd, *walk, count as u32, &mut places);
            let step = match taps.count {
                1 => [0; 2],
                _ => taps.tap_step(&source.axes, plan.sampling.texture.base()),
            };
            for index in 0..taps.count {
                let shift =
                    |step: i32| step * index as i32 - ((step * (taps.count as i32 - 1)) >> 1);
                let tap = Tap {
                    shift: step.map(shift),
                    weight: (!taps.is_single()).then(|| weight(taps, share, index)),
                    count,
                    y: row.y,
                    has_seams,
                };
                sample(simd, source, &tap, places, &mut pixels);
            }
        }
        let bytes = count * plan.target.pixel_bytes();
        // SAFETY: the caller's promise, and these are the row's next pixels.
        let out = unsafe { slice::from_raw_parts_mut(row.out, bytes) };
        blend(simd, plan, row, pixels.filled(), out, count);
        row.out = row.out.wrapping_add(bytes);
        row.columns.start += count as i32;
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
                Vectors::new(&draw.plan, &texture, false).map(|vectors| vectors.unit.lanes()),
                Unit::up_to(bits).map(Unit::lanes),
                "{bits}"
            );
        }
    }
}
