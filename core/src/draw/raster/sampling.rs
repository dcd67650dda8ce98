//! How a draw reads its texture, once its loops have been chosen.

use super::plane::Plane;
use super::taps::Measure;
use super::wrap::Reach;
use crate::color::SrgbTables;
use crate::draw::pixel::filter::{COARSE_BITS, FINE_BITS};
use crate::draw::pixel::types::{Pixel, SampleLoop, Weighting};
use crate::draw::sample::Samplers;
use crate::real::Real;
use crate::sampler::{Filter, Origin, Sampler};
use crate::texture::Texture;

/// A sampler or a fused loop, with the size of the pixels that it writes.
#[derive(Clone, Copy)]
pub(crate) struct Sink {
    pub run: SampleLoop,
    pub pixel_bytes: usize,
}

impl Sink {
    pub const fn sampler(run: SampleLoop) -> Self {
        Self {
            run,
            pixel_bytes: size_of::<Pixel>(),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Sampling<'a> {
    pub texture: Texture<'a>,
    /// With the wrap modes that the shape uses.
    pub sampler: Sampler,
    pub samplers: &'static Samplers,
    /// The sampler for each [`Filter`].
    pub sinks: [Sink; 2],
    /// RGBA8's samplers, for texels that must be decoded before they are filtered.
    pub decoded: Option<&'static Samplers>,
    /// `None` for `Linear`.
    pub srgb: Option<&'static SrgbTables>,
    /// `None` if a footprint could change nothing.
    pub measure: Option<Measure>,
    pub weighting: Weighting,
    /// Whether it takes the coarse formula. Every read is then bilinear.
    pub is_coarse: bool,
}

impl Sampling<'_> {
    #[inline(always)]
    pub fn reach(&self, filter: Filter) -> Reach {
        match filter {
            Filter::Nearest => Reach::NEAREST,
            Filter::Linear if self.is_coarse => Reach::bilinear(COARSE_BITS),
            Filter::Linear => Reach::bilinear(FINE_BITS),
        }
    }

    /// A derivative in level-0 texels.
    #[inline(never)]
    pub fn in_texels(&self, [du, dv]: [Real; 2]) -> [Real; 2] {
        [
            du * Real::from_int(self.texture.width() as i32),
            dv * Real::from_int(self.texture.height() as i32),
        ]
    }

    /// Takes u·w and v·w through the texture's transform and the sampler's origin.
    pub fn transform(&self, [u, v]: &mut [Plane; 2], w: &Plane) {
        if self.texture.has_transform() {
            let [a, b, c, d, e, f] = self.texture.uv_matrix();
            (*u, *v) = (
                combination([u, v, w], &[a, b, c]),
                combination([u, v, w], &[d, e, f]),
            );
        }
        if self.sampler.origin() == Origin::BottomLeft {
            *v = combination([u, v, w], &[0.0, -1.0, 1.0]);
        }
    }
}

/// The sum of planes, each times a finite factor.
#[inline(never)]
fn combination(planes: [&Plane; 3], factors: &[f32; 3]) -> Plane {
    let add = |sum: Plane, (plane, factor): (&Plane, &f32)| {
        sum + &(plane * Real::from_f32(*factor).unwrap_or(Real::ZERO))
    };
    planes
        .into_iter()
        .zip(factors)
        .fold(Plane::level(Real::ZERO), add)
}
