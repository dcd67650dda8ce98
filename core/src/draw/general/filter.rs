//! The third stage: from each pixel's texels to its colour, in place.

use super::address::{Mix, fractions};
use crate::draw::formula::{Pixel, Space, Texels, filter_by_alpha, filter_channels, lone_texel};
use crate::format::Quad;
use crate::format::texel::OPAQUE;
use crate::sampler::Filter;

/// An alpha mode, or `Opaque` if nothing that a draw can read has alpha.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Weighing {
    Opaque,
    Coverage,
    Premultiplied,
    Separate,
}

impl Weighing {
    /// Whether a blend of texels is a weighted pixel.
    pub const fn mixes_weighted(self) -> bool {
        matches!(self, Self::Coverage | Self::Premultiplied)
    }
}

type Stage<S> = fn(S, &mut [Quad], &[Mix]);

/// The filters of one colour space.
pub(crate) struct Filters<S> {
    /// It takes bits to set in each texel.
    nearest: fn(S, &mut [Quad], u32),
    opaque: Stage<S>,
    by_alpha: Stage<S>,
    channels: Stage<S>,
}

impl<S: Space> Filters<S> {
    pub const NEW: Self = Self {
        nearest: |space, quads, forced| {
            for quad in quads {
                *quad = lone_texel(space, (quad[0] | forced).to_le_bytes());
            }
        },
        opaque: |space, quads, mixes| {
            each(quads, mixes, |texels, mix| {
                filter_channels::<S, false>(space, texels, mix)
            })
        },
        by_alpha: |space, quads, mixes| {
            each(quads, mixes, |texels, mix| {
                filter_by_alpha(space, texels, mix)
            })
        },
        channels: |space, quads, mixes| {
            each(quads, mixes, |texels, mix| {
                filter_channels::<S, true>(space, texels, mix)
            })
        },
    };

    #[inline(always)]
    pub(super) fn run(
        &self,
        space: S,
        filter: Filter,
        weighing: Weighing,
        quads: &mut [Quad],
        mixes: &[Mix],
    ) {
        match (filter, weighing) {
            (Filter::Nearest, Weighing::Opaque) => (self.nearest)(space, quads, OPAQUE),
            (Filter::Nearest, _) => (self.nearest)(space, quads, 0),
            (Filter::Linear, Weighing::Opaque) => (self.opaque)(space, quads, mixes),
            (Filter::Linear, Weighing::Coverage) => (self.by_alpha)(space, quads, mixes),
            (Filter::Linear, _) => (self.channels)(space, quads, mixes),
        }
    }
}

/// A quad's texels as bytes in memory, from where a core with few registers loads them best.
#[inline(always)]
pub(crate) fn texels(quad: &mut Quad) -> &Texels {
    if cfg!(target_endian = "big") {
        *quad = quad.map(u32::swap_bytes);
    }
    bytemuck::must_cast_ref(quad)
}

#[inline(always)]
fn each(quads: &mut [Quad], mixes: &[Mix], filter: impl Fn(&Texels, [u32; 2]) -> Pixel) {
    for (quad, mix) in quads.iter_mut().zip(mixes) {
        *quad = filter(texels(quad), fractions(mix));
    }
}
