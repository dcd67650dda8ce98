//! Where each pixel reads: mappings cut a span into lines across the texture.

mod affine;
mod arcs;
mod footprints;
mod perspective;

use core::ops::Range;

pub(crate) use affine::{Affine, Descent};
pub(crate) use arcs::Arcs;
pub(crate) use perspective::Perspective;

use super::brush::Brush;
use super::painter::Painter;
use super::plane::Plane;
use super::walk::line::{MAX_LINE_LOG, MAX_TRAVEL_LOG};
use crate::real::Real;
use crate::sampler::Origin;

#[derive(Clone, Copy)]
pub(crate) enum Mapping {
    Nothing,
    Affine(Affine),
    /// Onto an atlas region, past the last level on whose texels it lies.
    MadeLevels {
        affine: Affine,
        last_aligned: u32,
    },
    Perspective(Perspective),
}

/// Paints some columns of the painter's row. A draw holds the one for its own kind of mapping,
/// so that the other is not linked.
pub(crate) type PaintSpan = fn(&Mapping, &mut Painter<'_, '_>, Range<i32>);

impl Mapping {
    pub const PAINT_AFFINE: PaintSpan = |mapping, painter, columns| {
        if let Self::Affine(affine) = mapping {
            affine.paint(painter, columns);
        }
    };

    pub const PAINT_SPRITE: PaintSpan = |mapping, painter, columns| {
        let brush = painter.reader.brush;
        match (mapping, brush.stages.general) {
            #[cfg(host_simd)]
            _ if brush.vectors.is_some() => Self::PAINT_AFFINE(mapping, painter, columns),
            (Self::Affine(affine), Some(general)) if brush.mixes_edges() => {
                (general.soft_edges)(painter, affine, columns);
            }
            _ => Self::PAINT_AFFINE(mapping, painter, columns),
        }
    };

    pub const PAINT_PERSPECTIVE: PaintSpan = |mapping, painter, columns| {
        if let Self::Perspective(perspective) = mapping {
            perspective.paint(painter, columns);
        }
    };
}

/// Takes u·w and v·w through the texture's transform and the sampler's origin.
pub(crate) fn apply_transform(brush: &Brush<'_>, [u, v]: &mut [Plane; 2], w: &Plane) {
    if brush.texture.has_transform() {
        let [a, b, c, d, e, f] = brush.texture.uv_matrix();
        (*u, *v) = (
            combination([u, v, w], &[a, b, c]),
            combination([u, v, w], &[d, e, f]),
        );
    }
    if brush.sampler.origin() == Origin::BottomLeft {
        *v = combination([u, v, w], &[0.0, -1.0, 1.0]);
    }
}

/// The sum of planes, each times a finite factor.
#[inline(never)]
fn combination(planes: [&Plane; 3], factors: &[f32; 3]) -> Plane {
    let add = |sum: Plane, (plane, factor): (&Plane, &f32)| {
        sum + &(plane * Real::from_f32(*factor).unwrap_or(Real::ZERO))
    };
    planes
        .into_iter()
        .zip(factors)
        .fold(Plane::level(Real::ZERO), add)
}

/// A derivative in level-0 texels.
#[inline(never)]
fn in_texels(brush: &Brush<'_>, [du, dv]: [Real; 2]) -> [Real; 2] {
    [
        du * Real::from_int(brush.texture.width() as i32),
        dv * Real::from_int(brush.texture.height() as i32),
    ]
}

/// log2 of the longest line with a slope of less than `2^slope_log` texels.
fn longest_line_log(slope_log: i32) -> u32 {
    (MAX_TRAVEL_LOG - slope_log).clamp(0, MAX_LINE_LOG as i32) as u32
}
