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

/// The filters of one colour space.
pub(crate) struct Filters<S> {
    /// It takes bits to set in each texel.
    nearest: fn(S, &mut [Quad], u32),
    by_alpha: fn(S, &mut [Quad], &[Mix]),
    /// It is told whether alpha is one of the channels.
    channels: fn(S, &mut [Quad], &[Mix], bool),
}

impl<S: Space> Filters<S> {
    pub const NEW: Self = Self {
        nearest: |space, quads, forced| {
            for quad in quads {
                *quad = lone_texel(space, (quad[0] | forced).to_le_bytes());
            }
        },
        by_alpha: |space, quads, mixes| {
            each(quads, mixes, |texels, mix| {
                filter_by_alpha(space, texels, mix)
            })
        },
        channels: |space, quads, mixes, with_alpha| {
            each(quads, mixes, |texels, mix| {
                filter_channels(space, texels, mix, with_alpha)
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
        let opaque = weighing == Weighing::Opaque;
        match filter {
            Filter::Nearest => (self.nearest)(space, quads, if opaque { OPAQUE } else { 0 }),
            Filter::Linear if weighing == Weighing::Coverage => {
                (self.by_alpha)(space, quads, mixes)
            }
            Filter::Linear => (self.channels)(space, quads, mixes, !opaque),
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
