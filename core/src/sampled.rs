//! A texture together with a sampler.

use crate::sampler::Sampler;
use crate::texture::Texture;

/// A texture and a sampler that suits it: what builders give, and what materials take.
///
/// ```
/// use texlet::SampledTexture;
///
/// assert_eq!(SampledTexture::BLANK.sample([0.3, 7.0]), [1.0; 4]);
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct SampledTexture<'a> {
    /// What is read.
    pub texture: Texture<'a>,
    /// How it is read.
    pub sampler: Sampler,
}

impl SampledTexture<'_> {
    /// The [blank texture](Texture::BLANK).
    pub const BLANK: Self = Texture::BLANK.with_sampler(Sampler::DEFAULT);

    /// As [`Texture::sample`].
    pub fn sample(&self, uv: [f32; 2]) -> [f32; 4] {
        self.texture.sample(&self.sampler, uv)
    }

    /// As [`Texture::sample_level`].
    pub fn sample_level(&self, uv: [f32; 2], level: f32) -> [f32; 4] {
        self.texture.sample_level(&self.sampler, uv, level)
    }

    /// As [`Texture::sample_grad`].
    pub fn sample_grad(&self, uv: [f32; 2], ddx: [f32; 2], ddy: [f32; 2]) -> [f32; 4] {
        self.texture.sample_grad(&self.sampler, uv, ddx, ddy)
    }
}

impl<'a> Texture<'a> {
    /// Pairs it with a sampler.
    pub const fn with_sampler(self, sampler: Sampler) -> SampledTexture<'a> {
        SampledTexture {
            texture: self,
            sampler,
        }
    }
}
