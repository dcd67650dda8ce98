//! Which upright form suits an area, if any does.

use core::ptr;

use super::area::Area;
use super::on_grid;
use crate::draw::grid::copy::Movers;
use crate::draw::pixel::types::{TEXEL, Texels};
use crate::draw::raster::affine::Lattice;
use crate::draw::raster::wrap::{Axis, Reach};
use crate::rolled::each;
use crate::sampler::Filter;

/// The upright forms, as a pipeline names them.
pub(crate) struct Upright {
    /// Paints an area if a form suits it, and says whether one did.
    pub paint: unsafe fn(&Area<'_>, &Self) -> bool,
    movers: Movers,
}

impl Upright {
    pub const TUNED: Self = Self {
        paint,
        movers: Movers::TUNED,
    };

    pub const PORTABLE: Self = Self {
        paint,
        movers: Movers::PORTABLE,
    };
}

/// A bilinear read that is nearer than this to a texel's centre gives the next texels no weight,
/// even where it is mirrored.
const CENTRED: i32 = 255;

/// Whether each pixel of a lattice for nearest reads shows one texel, the next to its neighbour's.
#[inline(always)]
fn is_on_grid(Lattice { at, across, down }: &Lattice, filter: Filter) -> bool {
    let is_centred = |place: i32| {
        ((place & 0xffff) - TEXEL / 2 - i32::from(Reach::NEAREST.offset)).abs() < CENTRED
    };
    let (along, askew) = match across[0] {
        0 => ([across[1], down[0]], down[1]),
        _ => ([across[0], down[1]], across[1] | down[0]),
    };
    askew == 0
        && along[0].abs() == TEXEL
        && along[1].abs() == TEXEL
        && (filter == Filter::Nearest || (is_centred(at[0]) && is_centred(at[1])))
}

unsafe fn paint(area: &Area<'_>, upright: &Upright) -> bool {
    let (sampling, affine) = (area.sampling, area.affine);
    let region = &affine.regions[0];
    let level = match region.stored_level {
        0 => *sampling.texture.base(),
        index => sampling.texture.level_or_last(index.into()),
    };
    let (storage, wrap) = (&level.storage, sampling.sampler.wrap());
    let texels = Texels {
        texels: storage.pixels.as_ptr(),
        stride: storage.stride,
        extra: storage.extra.as_ptr(),
        extra_stride: storage.extra_stride,
        srgb: sampling.srgb,
        weighting: sampling.weighting,
        earlier: ptr::null(),
        share: 0,
    };
    if (texels.texels.addr() | texels.stride) & usize::from(sampling.samplers.misalignment) != 0 {
        return false;
    }
    let size = [level.width, level.height];
    let axes = each!(axis in [0, 1] => Axis::new(wrap[axis], size[axis], region.windows[axis], Reach::NEAREST));
    let mut lattice = Lattice {
        at: [0; 2],
        across: [0; 2],
        down: [0; 2],
    };
    affine.set_steps(&axes, &mut lattice);
    affine.go_to(&axes, &mut lattice, area.pixels.x, area.pixels.y);
    if !(affine.taps.is_single() && is_on_grid(&lattice, affine.taps.filter)) {
        return false;
    }
    // SAFETY: the area's promises, and the texels are aligned.
    unsafe { on_grid::paint(area, storage, &texels, (&axes, &lattice), &upright.movers) };
    true
}
