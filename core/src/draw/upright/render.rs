//! Shares an upright draw's pixels between its own forms and the loop over rows.

use super::area::{Area, NO_RIM};
use super::parts::Parts;
use crate::draw::grid::types::Laying;
use crate::draw::painter::Job;
use crate::draw::pixel::types::WHOLE;
use crate::draw::plan::Plan;
use crate::draw::render::{self, Mapping, Render, Spans};
use crate::draw::room::TAKEN_BY_PARTS;
use crate::rect::Rect;

/// How to render a sprite or an affine fill.
#[inline(always)]
pub(crate) fn choose<S: Spans>(plan: &Plan<'_>, mapping: &Mapping) -> Render {
    match (mapping, plan.upright) {
        (Mapping::Affine(affine), Some(upright))
            if !plan.is_indirect() && (upright.suits)(&plan.sampling, affine) =>
        {
            in_parts::<S>
        }
        _ => render::affine::<S>,
    }
}

fn in_parts<S: Spans>(mapping: &Mapping, job: &mut Job<'_>) {
    let (mut parts, taken) = (
        Parts::new(&job.area, S::ARE_SOFT),
        job.room_taken + TAKEN_BY_PARTS,
    );
    while let Some(part) = next_unpainted(&mut parts, mapping, job) {
        (job.area, job.room_taken) = (part, taken);
        render::affine::<S>(mapping, job);
    }
}

/// It has a frame of its own, which the loop over rows does not lie under.
#[inline(never)]
fn next_unpainted(parts: &mut Parts, mapping: &Mapping, job: &Job<'_>) -> Option<Rect> {
    let (plan, Mapping::Affine(affine)) = (job.plan, mapping) else {
        return None;
    };
    let (upright, origin) = (plan.upright?, job.canvas.pixel(0, 0));
    let mut area = Area {
        laying: Laying {
            ink: plan.ink,
            factors: plan.factors.as_ref(),
            target: plan.target.id(),
            is_plain: false,
            hides: plan.opacity == WHOLE,
            dithers: plan.dithers,
            is_coarse: plan.sampling.is_coarse,
        },
        pixels: Rect::EMPTY,
        out: origin,
        stride: job.canvas.stride,
        pixel_bytes: plan.target.pixel_bytes(),
        has_fused: plan.fused[if affine.taps.next_share == 0 {
            affine.taps.filter as usize
        } else {
            2
        }]
        .is_some(),
        blend: plan.blend,
        blenders: plan.blenders,
        sampling: &plan.sampling,
        affine,
        mask: job.mask,
        outline: job.outline,
        rim: NO_RIM,
    };
    // SAFETY: the parts are of the job's area, and `choose` has found that the draw suits.
    unsafe { (upright.next_unpainted)(upright, parts, &mut area) }
}
