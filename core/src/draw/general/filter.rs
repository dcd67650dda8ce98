//! The third stage: from each pixel's texels to its colour, in place.

use super::address::Mix;
#[cfg(arm_dsp)]
use super::dsp::filter::bilinear;
use crate::draw::formula::{Space, Texels, lone_texel};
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

type Bilinear<S> = fn(S, &mut [Quad], &[Mix]);

/// The filters of one colour space.
pub(crate) struct Filters<S> {
    /// It takes bits to set in each texel.
    nearest: fn(S, &mut [Quad], u32),
    /// For each [`Weighing`].
    bilinear: [Bilinear<S>; 4],
}

impl<S: Space> Filters<S> {
    pub const NEW: Self = Self {
        nearest: |space, quads, forced| {
            for quad in quads {
                *quad = lone_texel(space, (quad[0] | forced).to_le_bytes());
            }
        },
        bilinear: [
            bilinear::<S, false, false>,
            bilinear::<S, true, true>,
            bilinear::<S, false, true>,
            bilinear::<S, false, true>,
        ],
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
        match filter {
            Filter::Nearest => (self.nearest)(
                space,
                quads,
                if weighing == Weighing::Opaque {
                    OPAQUE
                } else {
                    0
                },
            ),
            Filter::Linear => (self.bilinear[weighing as usize])(space, quads, mixes),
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

/// Alpha weighs the texels if `BY_ALPHA`, and is otherwise a channel if `HAS_ALPHA`.
#[cfg(not(arm_dsp))]
fn bilinear<S: Space, const BY_ALPHA: bool, const HAS_ALPHA: bool>(
    space: S,
    quads: &mut [Quad],
    mixes: &[Mix],
) {
    use super::address::fractions;
    use crate::draw::formula::{filter_by_alpha, filter_channels};
    for (quad, mix) in quads.iter_mut().zip(mixes) {
        *quad = if BY_ALPHA {
            filter_by_alpha(space, texels(quad), fractions(mix))
        } else {
            filter_channels(space, texels(quad), fractions(mix), HAS_ALPHA)
        };
    }
}
