//! One level, as an area reads it.

use core::ptr;

use super::area::Area;
use crate::draw::pixel::types::{TEXEL, Texels};
use crate::draw::raster::affine::Lattice;
use crate::draw::raster::wrap::{Axis, Reach};
use crate::draw::sample::samplers::MOST_STRIDE;
use crate::rolled::keep_rolled;
use crate::sampler::Filter;

pub(super) struct View {
    /// The whole level, whatever the axes' windows.
    pub texels: Texels,
    /// At the area's first pixel.
    pub lattice: Lattice,
    pub axes: [Axis; 2],
}

/// A bilinear read that is nearer than this to a texel's centre gives the next texels no weight,
/// even where it is mirrored.
const CENTRED: i32 = 255;

impl View {
    /// The area's first level, or its second.
    #[inline(never)]
    pub fn new(area: &Area<'_>, slot: usize) -> Self {
        let (sampling, affine) = (area.sampling, area.affine);
        let (region, later) = (&affine.regions[slot % 2], &mut None);
        let level = match region.stored_level {
            0 => sampling.texture.base(),
            index => later.insert(sampling.texture.level_or_last(index.into())),
        };
        let (storage, wrap) = (&level.storage, sampling.sampler.wrap());
        let reach = sampling.reach(affine.taps.filter);
        let axes = [
            Axis::new(wrap[0], level.width, region.windows[0], reach),
            Axis::new(wrap[1], level.height, region.windows[1], reach),
        ];
        let mut lattice = Lattice::ZERO;
        affine.set_steps(&axes, &mut lattice);
        affine.go_to(&axes, &mut lattice, area.pixels.x, area.pixels.y);
        Self {
            texels: Texels {
                texels: storage.pixels.as_ptr(),
                stride: storage.stride,
                extra: storage.extra.as_ptr(),
                extra_stride: storage.extra_stride,
                srgb: sampling.srgb,
                weighting: sampling.weighting,
                earlier: ptr::null(),
                share: 0,
                gains: ptr::null(),
            },
            lattice,
            axes,
        }
    }

    #[inline(always)]
    pub fn is_aligned(&self, area: &Area<'_>) -> bool {
        let misalignment = usize::from(area.sampling.samplers.misalignment);
        (self.texels.texels.addr() | self.texels.stride) & misalignment == 0
    }

    /// If each pixel shows one texel, the next to its neighbour's, makes it a view for nearest reads
    /// and says so.
    #[inline(always)]
    pub fn snap_to_grid(&mut self, filter: Filter) -> bool {
        let Lattice { at, across, down } = &mut self.lattice;
        let (along, askew) = match across[0] {
            0 => ([across[1], down[0]], down[1]),
            _ => ([across[0], down[1]], across[1] | down[0]),
        };
        if askew != 0 || along[0].abs() != TEXEL || along[1].abs() != TEXEL {
            return false;
        }
        if filter == Filter::Nearest {
            return true;
        }
        let offset = i32::from(self.axes[0].reach.offset);
        let is_centred = |place: i32| (((place - offset) & 0xffff) - TEXEL / 2).abs() < CENTRED;
        if !(is_centred(at[0]) && is_centred(at[1])) {
            return false;
        }
        for (axis, at) in self.axes.iter_mut().zip(at) {
            keep_rolled();
            *at += i32::from(Reach::NEAREST.offset) - offset;
            *axis = Axis::new(axis.wrap, axis.size(), axis.window, Reach::NEAREST);
        }
        true
    }

    /// Whether the area is not turned, and a sampler can read it in place with nothing but clamping.
    #[inline(never)]
    pub fn only_scales(&self, area: &Area<'_>) -> bool {
        let Lattice { at, across, down } = &self.lattice;
        let only_clamps = |axis: usize, step: i32, count: u32| {
            self.axes[axis].only_clamps(at[axis], at[axis] + step * (count as i32 - 1))
        };
        across[1] | down[0] == 0
            && area.sampling.samplers.patching.is_none()
            && self.is_aligned(area)
            && self.texels.stride | self.texels.extra_stride <= MOST_STRIDE
            && self.axes[0].limit | self.axes[1].limit >= 0
            && only_clamps(0, across[0], area.pixels.width)
            && only_clamps(1, down[1], area.pixels.height)
    }

    /// For such an area, where a column or a row reads the whole level.
    #[inline(always)]
    pub fn place(&self, axis: usize, pixel: u32) -> i32 {
        let step = [self.lattice.across[0], self.lattice.down[1]][axis];
        let place = self.lattice.at[axis] + step * pixel as i32;
        place.max(0).min(self.axes[axis].limit) + (i32::from(self.axes[axis].window.first) << 16)
    }
}
