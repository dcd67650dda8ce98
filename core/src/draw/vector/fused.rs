//! Every stage in one loop, for the commonest draw on a host: one bilinear `Linear` read of 32-bit
//! texels, whose bytes take the place of the target's.

use fearless_simd::prelude::*;

use super::address::Offsets;
use super::blender::{Row, hides_bytes};
use super::compose::straight;
use super::filter::linear;
use super::stored::Codec;
use super::words::WordReader;
use crate::draw::pixel::types::{Run, Weighting};
use crate::draw::plan::Plan;
use crate::draw::raster::source::Source;
use crate::draw::raster::wrap::{Course, Zone};
use crate::format::FormatId;
use crate::rolled::each;
use crate::sampler::Filter;
use crate::simd::{counting, lanes, vectorized};

/// Whether a plan's lone bilinear reads are such.
pub(super) fn suits(plan: &Plan<'_>) -> bool {
    use FormatId::*;
    let sampling = &plan.sampling;
    matches!(sampling.texture.format().id(), Rgba8 | Bgra8 | Bgrx8)
        && sampling.srgb.is_none()
        && !plan.has_passes()
        && sampling.weighting != Weighting::ByAlpha
        && (plan.replaces || hides_bytes(plan))
}

/// Paints as many whole vectors from the start of a run and of a row as are solid and do not wrap.
///
/// # Safety
/// The row's pixels may be written, and the plan [`suits`].
#[inline(always)]
pub(super) unsafe fn paint_start<S: Simd>(
    simd: S,
    plan: &Plan<'_>,
    source: &Source<'_>,
    run: &mut Run,
    row: &mut Row<'_>,
) {
    let solid = row.solid.end.min(row.columns.end) - row.columns.start;
    let mut count = run.count.min(solid.max(0) as u32);
    if source.filter != Filter::Linear
        || row.columns.start < row.solid.start
        || count < 4 * lanes::<S>() as u32
    {
        return;
    }
    let mut courses = each!(axis in [0, 1] => Course { at: run.at[axis], step: run.step[axis], is_reflected: false });
    if each!(axis in [0, 1] => source.axes[axis].cut(&mut courses[axis], &mut count))
        != [Zone::Inside; 2]
    {
        return;
    }
    let count = count as usize / lanes::<S>() * lanes::<S>();
    // SAFETY: the caller's promises, and the courses are inside for so many pixels.
    unsafe {
        let out = row.first_pixels(count, plan.target);
        paint_inside(simd, plan, source, &courses, row, out);
    }
    run.skip(count as u32);
    row.skip(count, plan.target);
}

/// The caller promises that the courses stay inside the source's window for all of `out`, which
/// fills whole vectors.
#[inline(never)]
unsafe fn paint_inside<S: Simd>(
    simd: S,
    plan: &Plan<'_>,
    source: &Source<'_>,
    courses: &[Course; 2],
    row: &Row<'_>,
    mut rest: &mut [u8],
) {
    vectorized!(simd, {
        let (mut spare, ink, weighting) = ([0; 8], &{ plan.ink }, plan.sampling.weighting);
        let (words, offsets) = (
            WordReader::new::<S>(source, row.y, &mut spare),
            Offsets::new(source),
        );
        let codec = Codec::new(simd, plan.target, row.stride);
        let steps = each!(axis in [0, 1] => courses[axis].step as u32);
        let mut places =
            each!(axis in [0, 1] => counting(simd) * steps[axis] + courses[axis].at as u32);
        // Offsets are found a vector early, so that the loads need not wait for them.
        let (mut found, mut turn) = ([offsets.of::<S>(places); 2], 0);
        while !rest.is_empty() {
            let next = each!(axis in [0, 1] => places[axis] + steps[axis].wrapping_mul(lanes::<S>() as u32));
            found[turn ^ 1] = offsets.of::<S>(next);
            // SAFETY: the caller's promise.
            let quads = unsafe { words.read::<S, true>(simd, &found[turn]) };
            let pixels = linear(simd, quads, places, weighting);
            codec.store(
                straight::<S, false>(simd, ink, &pixels),
                codec.next(&mut rest),
            );
            (places, turn) = (next, turn ^ 1);
        }
    });
}

#[cfg(test)]
mod tests {
    extern crate std;
    use std::vec::Vec;

    use crate::{
        AlphaMode, Blend, ColorSpace, Draw, Format, Paint, Pipeline, Sampler, Target, TargetFormat,
        Texture, Wrap,
    };

    /// Random draws are seldom both plain enough and wide enough to come this way.
    #[test]
    fn long_runs_have_the_general_bytes() {
        let noise = |index: u32| (index.wrapping_mul(index).wrapping_mul(0x9e37_79b9) >> 24) as u8;
        let bytes = Vec::from_iter((0..4 * 90 * 70).map(noise));
        for (format, target, alpha_mode, wrap) in [
            (
                Format::RGBA8,
                TargetFormat::BGRA8,
                AlphaMode::Separate,
                Wrap::Repeat,
            ),
            (
                Format::BGRA8,
                TargetFormat::RGB8,
                AlphaMode::Ignored,
                Wrap::Mirror,
            ),
            (
                Format::BGRX8,
                TargetFormat::BGRX8,
                AlphaMode::Coverage,
                Wrap::Clamp,
            ),
            (
                Format::BGRX8,
                TargetFormat::RGBA8,
                AlphaMode::Separate,
                Wrap::Border,
            ),
        ] {
            let texture = Texture::new(format, 90, 70, &bytes)
                .unwrap()
                .with_color_space(ColorSpace::Linear)
                .with_alpha_mode(alpha_mode);
            let drawn = |pipeline| {
                let paint = Paint {
                    sampler: Sampler::BILINEAR.with_wrap(wrap, wrap),
                    blend: Blend::Replace,
                    ..Paint::with_pipeline(target, pipeline)
                };
                let draw =
                    Draw::affine(&texture, &paint, [0.005, -0.003, -0.6, 0.002, 0.007, -0.3])
                        .unwrap();
                assert!(super::suits(&draw.plan), "{format:?} {target:?}");
                let mut out = std::vec![7; target.buffer_bytes(500, 40).unwrap()];
                draw.render(&mut Target::new(target, 500, 40, &mut out).unwrap())
                    .unwrap();
                out
            };
            for pipeline in [Pipeline::ALL, Pipeline::SIMD_256, Pipeline::SIMD_128] {
                assert!(
                    drawn(pipeline) == drawn(Pipeline::GENERAL),
                    "{format:?} {target:?}"
                );
            }
        }
    }
}
