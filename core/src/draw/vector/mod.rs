//! Draws on a host's vector unit, a pixel to a lane, with the general path's bits.
//!
//! Lines, footprints and chords come from the scalar code. Their pixels wait in a [`Queue`] until
//! there is a [`batch`] of them, which goes through stages that each know one thing: [`address`]
//! the wrap modes, [`fetch`] the format, [`filter`] the colour space and the alpha mode, and
//! [`finish`] the paint and the target.

mod address;
mod batch;
mod border;
mod decode;
mod fetch;
mod filter;
mod finish;
mod formula;
mod pixels;
mod plain;
mod queue;
mod texels;
mod view;

pub(super) use queue::Queue;

use super::brush::{Brush, Kernels};
use super::general::filter::Weighing;
use super::mapping::Mapping;
use super::pipeline::{GENERAL, Stages};
use super::prepared::Draw;
use super::source::{Source, Texels};
use super::target::Target;
use crate::rect::Rect;
use crate::sampler::Filter;
use crate::simd::Unit;
use crate::simd::memory::Table;

/// What is left to the scalar code of a draw that a unit takes.
static STAGES: Stages = Stages {
    tiles: Some(render_in_bands),
    ..GENERAL
};

impl Brush<'_> {
    /// Gives the draw to the widest unit that the pipeline allows, unless a kernel is as fast.
    pub(super) fn with_vectors(mut self) -> Self {
        let storage = &self.texture.base().storage;
        let fits = storage.pixels.len().max(storage.extra.len()) <= Table::MOST_BYTES;
        let has_kernel = self.kernel(self.sampler.mag_filter()).is_some() && self.minify.is_none();
        let only_copies = has_kernel && self.sampler.mag_filter() == Filter::Nearest;
        // The coarse formula's two levels and its taps are left to the kernels too.
        if fits && !only_copies && !(self.coarse && self.minify.is_some()) {
            let unit = Unit::up_to(self.stages.vector_bits);
            let blends_light = self.srgb.is_some() && self.weighing == Weighing::Coverage;
            let too_few_lanes = if blends_light { 8 } else { 4 };
            self.vectors = unit.filter(|unit| !has_kernel || unit.lanes() > too_few_lanes);
        }
        if self.vectors.is_some() {
            (self.stages, self.kernels) = (&STAGES, Kernels::default());
        }
        self
    }
}

/// The widths of bands: twice this if a row of pixels crosses few rows of texels, whose pages must
/// fit the TLB. The blocks under a batch must be few.
const BAND: u32 = 128;
const BLOCK_BAND: u32 = 64;
/// How far down a band texels are prefetched.
const ROWS_AHEAD: i32 = 16;

/// Renders a turned image in upright bands, so that a batch reads a patch of it and not a streak.
fn render_in_bands(draw: &Draw<'_>, target: &mut Target<'_>, area: &Rect) -> bool {
    let Mapping::Affine(affine) = &draw.mapping else {
        return false;
    };
    let mut source = Source::NONE;
    draw.brush.select(&mut source, affine.reads.level, 0);
    let [[_, descent], down] = affine.texel_steps(&source);
    let is_under = |parts: u32| descent.unsigned_abs() < Texels::ONE.unsigned_abs() / parts;
    let (width, ahead) = match draw.brush.texture.format().is_compressed() {
        true => (BLOCK_BAND, None),
        false => (
            BAND << u32::from(is_under(2)),
            Some(down.map(|step| step.wrapping_mul_int(ROWS_AHEAD))),
        ),
    };
    if area.width <= width || is_under(16) {
        return false;
    }
    for x in area.columns().step_by(width as usize) {
        let band = area.intersection(Rect { x, width, ..*area });
        draw.render_rows(&draw.outline, target, &band, &mut |painter, span| {
            painter.queue.ahead = ahead;
            affine.paint(painter, span);
        });
    }
    true
}

#[cfg(test)]
mod tests {
    use crate::simd::Unit;
    use crate::{Draw, Format, Paint, Pipeline, TargetFormat, Texture};

    /// Every path gives the same bytes, so no picture shows which one a draw took.
    #[test]
    fn a_pipeline_takes_the_widest_vectors_that_it_allows() {
        let texture = Texture::new(Format::RGBA8, 2, 2, &[9; 16]).unwrap();
        for (pipeline, bits) in [
            (Pipeline::ALL, 512),
            (Pipeline::SIMD_256, 256),
            (Pipeline::SIMD_128, 128),
            (Pipeline::GENERAL, 0),
        ] {
            let paint = Paint::with_pipeline(TargetFormat::RGBA8, pipeline);
            let draw = Draw::affine(&texture, &paint, [0.1, 0.0, 0.0, 0.0, 0.1, 0.0]).unwrap();
            assert_eq!(
                draw.brush.vectors.map(Unit::lanes),
                Unit::up_to(bits).map(Unit::lanes),
                "{bits}"
            );
        }
    }
}
