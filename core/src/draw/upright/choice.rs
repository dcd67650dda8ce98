//! Which upright form suits an area, if any does.

use super::area::Area;
use super::on_grid;
use super::scaled::{by_sampler, is_worth_separating, separably};
use super::view::View;
use crate::draw::grid::copy::Movers;
use crate::draw::separable::table::{self, Formulas};
use crate::sampler::Filter;

/// The upright forms, as a pipeline names them.
pub(crate) struct Upright {
    /// Paints an area if a form suits it, and says whether one did.
    pub paint: unsafe fn(&Area<'_>, &Self) -> bool,
    movers: Movers,
    formulas: Formulas,
    scales: bool,
}

impl Upright {
    pub const TUNED: Self = Self {
        paint,
        movers: Movers::TUNED,
        formulas: table::TUNED,
        // A host's vectors scale faster in the loop over rows.
        scales: !cfg!(host_simd),
    };

    pub const PORTABLE: Self = Self {
        paint,
        movers: Movers::PORTABLE,
        formulas: table::PORTABLE,
        scales: true,
    };
}

unsafe fn paint(area: &Area<'_>, upright: &Upright) -> bool {
    let (laying, taps) = (&area.laying, &area.affine.taps);
    let mut first = View::new(area, 0);
    // SAFETY: the area's promises, and each form is given only the draws that it asks for.
    unsafe {
        if taps.is_single() && first.is_aligned(area) && first.snap_to_grid(taps.filter) {
            on_grid::paint(area, &first, &upright.movers);
            return true;
        }
        if !(upright.scales && first.only_scales(area)) {
            return false;
        }
        if let Some(is_big_endian) = area.plain_565() {
            let is_srgb = laying.ink.srgb.is_some();
            // The plan's own fused loops do better with the rest.
            let suits = taps.is_single()
                && taps.filter == Filter::Linear
                && (is_srgb || laying.is_coarse)
                && is_worth_separating(area, &first);
            if suits {
                let orders = [is_big_endian, laying.ink.is_big_endian];
                separably(
                    area,
                    &first,
                    &upright.formulas[usize::from(is_srgb)],
                    orders,
                );
            }
            return suits;
        }
        let next = (!taps.is_single()).then(|| View::new(area, 1));
        let suits = next.as_ref().is_none_or(|next| next.only_scales(area));
        if suits {
            by_sampler(area, &first, next.as_ref());
        }
        suits
    }
}
