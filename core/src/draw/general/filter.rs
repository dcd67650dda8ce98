//! The third stage: from each pixel's texels to its colour, in place.

use super::address::{Mix, fractions, reaches_border};
use crate::draw::formula::{
    COARSE_BITS, FINE_BITS, Linear, Pixel, Space, Texels, coarse_read, filter_by_alpha,
    filter_channels, lone_texel, pixel_of_565, unwiden_565,
};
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
fn texels(quad: &mut Quad) -> &Texels {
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

/// What the coarse formula takes, from texels that were RGB565.
#[inline(always)]
pub(super) fn coarse_input(quad: &mut Quad, mix: Mix) -> ([u32; 2], [u32; 2]) {
    let texels = texels(quad);
    let row = |left: usize| unwiden_565(texels[left]) | unwiden_565(texels[left + 1]) << 16;
    (
        [row(0), row(2)],
        fractions(&mix).map(|fraction| fraction >> (FINE_BITS - COARSE_BITS)),
    )
}

/// The coarse formula, but for pixels that read the border, whose colour need not be RGB565.
#[inline(never)]
pub(super) fn coarse(weighing: Weighing, quads: &mut [Quad], mixes: &[Mix]) {
    for (quad, mix) in quads.iter_mut().zip(mixes) {
        if reaches_border(mix) {
            Filters::NEW.run(
                Linear,
                Filter::Linear,
                weighing,
                core::slice::from_mut(quad),
                core::slice::from_ref(mix),
            );
        } else {
            let (rows, fractions) = coarse_input(quad, *mix);
            *quad = pixel_of_565(coarse_read(rows, fractions));
        }
    }
}
