//! Which upright form suits an area, if any does.

use super::area::Area;
use super::on_grid;
use super::parts::Parts;
use super::scaled::{by_sampler, is_worth_separating, separably};
use super::view::View;
use crate::draw::grid::copy::Movers;
use crate::draw::pixel::compose::COARSE_GAINS;
use crate::draw::pixel::types::Weighting;
use crate::draw::raster::affine::Affine;
use crate::draw::raster::sampling::Sampling;
use crate::draw::separable::table::{self, Formulas};
use crate::rect::Rect;
use crate::sampler::{Filter, Wrap};

/// The upright forms, as a pipeline names them.
pub(crate) struct Upright {
    /// [`suits`] and [`next_unpainted`], by pointer so that other pipelines leave them out.
    pub suits: fn(&Sampling<'_>, &Affine) -> bool,
    pub next_unpainted: unsafe fn(&Self, &mut Parts, &mut Area<'_>) -> Option<Rect>,
    movers: Movers,
    formulas: Option<&'static Formulas>,
    /// Whether the loop over rows has vectors, which leave only the fused blits worth taking.
    has_vectors: bool,
}

impl Upright {
    pub const TUNED: Self = Self {
        suits,
        next_unpainted,
        movers: Movers::TUNED,
        formulas: table::TUNED,
        has_vectors: cfg!(host_simd),
    };

    pub const PORTABLE: Self = Self {
        suits,
        next_unpainted,
        movers: Movers::PORTABLE,
        formulas: table::PORTABLE,
        has_vectors: false,
    };
}

/// Whether any form might suit a draw that has no passes.
fn suits(sampling: &Sampling<'_>, affine: &Affine) -> bool {
    affine.is_axial()
        && affine.taps.count == 1
        && affine.regions[affine.taps.levels() - 1].halvings == 0
        && !matches!(
            sampling.sampler.wrap(),
            [Wrap::Border, _] | [_, Wrap::Border]
        )
}

/// Paints the parts that a form suits, up to one that is left for the loop over rows. It fills in
/// the area's pixels, its rim and whether it is plain.
///
/// # Safety
/// The draw [`suits`], and the parts are in memory. The area's output is screen pixel (0, 0).
unsafe fn next_unpainted(
    upright: &Upright,
    parts: &mut Parts,
    area: &mut Area<'_>,
) -> Option<Rect> {
    let origin = area.out;
    parts.next_unpainted(
        area.affine,
        area.outline,
        area.mask,
        #[inline(always)]
        |pixels, rim| {
            let laying = &mut area.laying;
            let full = if laying.is_coarse {
                &COARSE_GAINS
            } else {
                area.blenders.gains
            };
            // Tint and opacity only lower a gain.
            let sum = |&[red, green, blue, _]: &[u32; 4]| red + green + blue;
            laying.is_plain = sum(&laying.ink.gains) == sum(full)
                && laying.hides
                && laying.factors.is_none()
                && !laying.dithers;
            (area.pixels, area.out, area.rim) = (pixels, origin, rim);
            area.out = area.pixel(pixels.x as u32, pixels.y as u32);
            (origin.addr() | area.stride) & usize::from(area.blenders.misalignment) == 0
            // SAFETY: the caller's promises, and the pixels are aligned and covered as the rim says.
            && unsafe { paint(area, upright) }
        },
    )
}

/// Paints an area if a form suits it, and says whether one did.
#[inline(always)]
unsafe fn paint(area: &Area<'_>, upright: &Upright) -> bool {
    let (laying, taps) = (&area.laying, &area.affine.taps);
    let mut first = View::new(area, 0);
    // SAFETY: the area's promises, and each form is given only the draws that it asks for.
    unsafe {
        // Only fused loops on the grid have the coarse formula.
        let has_formula = !laying.is_coarse
            || area.sampling.weighting == Weighting::Opaque
            || area.sampling.samplers.fused_blit.is_some();
        let is_fused = || area.sampling.samplers.fused_blit.is_some() || area.plain_565().is_some();
        if has_formula
            && (!upright.has_vectors || is_fused())
            && taps.is_single()
            && first.is_aligned(area)
            && first.snap_to_grid(taps.filter)
        {
            on_grid::paint(area, &first, &upright.movers);
            return true;
        }
        if upright.has_vectors || !first.only_scales(area) {
            return false;
        }
        let is_srgb = laying.ink.srgb.is_some();
        if let Some(is_big_endian) = area.opaque_565()
            && laying.is_565()
            && let Some(formulas) = upright.formulas
            && taps.is_single()
            && taps.filter == Filter::Linear
            && (is_srgb || laying.is_coarse)
            && is_worth_separating(area, &first)
        {
            let orders = [is_big_endian, laying.ink.is_big_endian];
            separably(area, &first, &formulas[usize::from(is_srgb)], orders);
            return true;
        }
        !area.has_fused && by_sampler(area, &first)
    }
}
