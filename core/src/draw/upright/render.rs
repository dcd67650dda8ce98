//! Shares an upright draw's pixels between its own forms and the loop over rows.

use super::area::Area;
use crate::draw::grid::types::Laying;
use crate::draw::painter::Job;
use crate::draw::pixel::compose::COARSE_GAINS;
use crate::draw::pixel::types::WHOLE;
use crate::draw::plan::{Plan, has_border};
use crate::draw::raster::affine::Affine;
use crate::draw::raster::outline::Outline;
use crate::draw::raster::soft_edges::SOLID;
use crate::draw::render::{self, Mapping, Render, Spans};
use crate::rect::Rect;
use crate::rolled::keep_rolled;

/// How to render a sprite or an affine fill.
#[inline(always)]
pub(crate) fn choose<S: Spans>(plan: &Plan<'_>, mapping: &Mapping) -> Render {
    match mapping {
        Mapping::Affine(affine) if suits(plan, affine) => by_tiles::<S>,
        _ => render::affine::<S>,
    }
}

#[inline(never)]
fn suits(plan: &Plan<'_>, affine: &Affine) -> bool {
    plan.upright.is_some()
        && affine.is_axial()
        && affine.taps.count == 1
        && affine.regions[usize::from(affine.taps.next_share != 0)].halvings == 0
        && matches!(plan.passes, [None, None])
        && !plan.replaces
        && !has_border(&plan.sampling.sampler)
}

fn by_tiles<S: Spans>(mapping: &Mapping, job: &mut Job<'_>) {
    share_out(mapping, job, render::affine::<S>);
}

#[inline(never)]
fn share_out(mapping: &Mapping, job: &mut Job<'_>, by_rows: Render) {
    let Mapping::Affine(affine) = mapping else {
        return;
    };
    let (columns, rows) = (job.area.columns(), job.area.rows());
    let [mut x, mut y] = [columns.start, rows.start];
    while y < rows.end {
        let right = affine.tile_end(0, x).min(columns.end);
        let bottom = affine.tile_end(1, y).min(rows.end);
        let mut done = [x, y, right, bottom];
        if !paint_solid(affine, job, &mut done) {
            done = [x, bottom, right, bottom];
        }
        // What is left lies above that, beside it and below it.
        let mut side = 0;
        while side < 4 && done[0] + done[1] + right + bottom != x + y + done[2] + done[3] {
            keep_rolled();
            let [left, top, right, bottom] = match side {
                0 => [x, y, right, done[1]],
                1 => [x, done[1], done[0], done[3]],
                2 => [done[2], done[1], right, done[3]],
                _ => [x, done[3], right, bottom],
            };
            if left < right && top < bottom {
                job.area = Rect::new(left, top, (right - left) as u32, (bottom - top) as u32);
                by_rows(mapping, job);
            }
            side += 1;
        }
        (x, y) = if right < columns.end {
            (right, y)
        } else {
            (columns.start, bottom)
        };
    }
}

/// Takes a row or a column from each side of a rectangle that a soft edge crosses. It is `None` if
/// what is left is not wholly covered.
#[inline(always)]
fn solid(outline: &Outline, sides: &mut [i32; 4]) -> Option<Rect> {
    let mut edges = outline.edges();
    let mut has_shrunk = false;
    loop {
        keep_rolled();
        let [left, top, right, bottom] = *sides;
        if left >= right || top >= bottom {
            return None;
        }
        let [edge, rest @ ..] = edges else {
            return Some(Rect::new(
                left,
                top,
                (right - left) as u32,
                (bottom - top) as u32,
            ));
        };
        let x = if edge.per_x < 0 { right - 1 } else { left };
        let y = if edge.per_y < 0 { bottom - 1 } else { top };
        if edge.at(x, y) >= i64::from(SOLID) {
            (edges, has_shrunk) = (rest, false);
        } else if core::mem::replace(&mut has_shrunk, true) {
            return None;
        } else {
            let is_level = edge.per_y.abs() > edge.per_x.abs();
            match (if is_level { edge.per_y } else { edge.per_x }) > 0 {
                true => sides[usize::from(is_level)] += 1,
                false => sides[2 + usize::from(is_level)] -= 1,
            }
        }
    }
}

/// Paints the wholly covered pixels of a rectangle within a tile, and makes `sides` theirs.
#[inline(never)]
fn paint_solid(affine: &Affine, job: &Job<'_>, sides: &mut [i32; 4]) -> bool {
    let (plan, canvas) = (job.plan, &job.canvas);
    let (Some(upright), Some(pixels)) = (plan.upright, solid(job.outline, sides)) else {
        return false;
    };
    let (out, stride) = (canvas.pixel(pixels.x, pixels.y), canvas.stride);
    let is_coarse = plan.sampling.is_coarse;
    let plain = if is_coarse {
        &COARSE_GAINS
    } else {
        plan.blenders.gains
    };
    let gains = &plan.ink.gains;
    // Tint and opacity only lower a gain.
    let is_full = gains[0] + gains[1] + gains[2] == plain[0] + plain[1] + plain[2];
    let hides = plan.opacity == WHOLE;
    let area = Area {
        laying: Laying {
            ink: plan.ink,
            factors: plan.factors,
            target: plan.target.id(),
            is_plain: is_full && hides && plan.factors.is_none() && !plan.dithers,
            hides,
            dithers: plan.dithers,
            is_coarse,
        },
        pixels,
        out,
        stride,
        pixel_bytes: plan.target.pixel_bytes(),
        blend: plan.blend,
        store: plan.blenders.store,
        sampling: &plan.sampling,
        affine,
    };
    (out.addr() | stride) & usize::from(plan.blenders.misalignment) == 0
        // SAFETY: the pixels lie in the job's area and are aligned, and the draw suits.
        && unsafe { (upright.paint)(&area, upright) }
}
