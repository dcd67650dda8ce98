//! Several textures read at one coordinate.

use crate::color::{AlphaMode, ColorSpace};
use crate::error::Error;
use crate::sampled::SampledTexture;
use crate::texture::Texture;

/// A surface's colour, emissive and alpha maps. [`SampledTexture::BLANK`] stands for a map that it
/// lacks: it reads white, and multiplying by white changes nothing.
///
/// ```
/// use texlet::{AlphaMode, ColorSpace, Format, Material, SampledTexture, Sampler, Texture};
///
/// let red = Texture::new(Format::R8, 1, 1, &[255])?.with_sampler(Sampler::DEFAULT);
/// let veil = Texture::new(Format::L8, 1, 1, &[51])?
///     .with_color_space(ColorSpace::Linear)
///     .with_alpha_mode(AlphaMode::Ignored)
///     .with_sampler(Sampler::DEFAULT);
/// let surface = Material::new(&red, &SampledTexture::BLANK, &veil)?.sample([0.5, 0.5]);
/// assert_eq!((surface.color, surface.alpha), ([1.0, 0.0, 0.0, 1.0], 0.2));
/// # Ok::<(), texlet::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Material<'a> {
    color: SampledTexture<'a>,
    emissive: SampledTexture<'a>,
    alpha: SampledTexture<'a>,
}

/// What a [`Material`]'s maps hold at one coordinate.
///
/// ```
/// use texlet::{Material, MaterialSample, SampledTexture};
///
/// let blank = &SampledTexture::BLANK;
/// let MaterialSample { color, alpha, .. } = Material::new(blank, blank, blank)?.sample([0.5; 2]);
/// assert_eq!(color[3] * alpha, 1.0);
/// # Ok::<(), texlet::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct MaterialSample {
    /// The colour map: linear light, and its own straight alpha.
    pub color: [f32; 4],
    /// The emissive map, in linear light.
    pub emissive: [f32; 3],
    /// The alpha map's green channel. The surface's opacity is this times the colour's alpha.
    pub alpha: f32,
}

impl<'a> Material<'a> {
    /// Checks its maps. Blank ones pass every check.
    ///
    /// # Errors
    /// [`Error::EmissiveMap`] unless that map ignores alpha; [`Error::AlphaMap`] unless that one
    /// is `Linear` and ignores alpha; [`Error::MapTransforms`] if their transforms differ.
    pub fn new(
        color: &SampledTexture<'a>,
        emissive: &SampledTexture<'a>,
        alpha: &SampledTexture<'a>,
    ) -> Result<Self, Error> {
        let ignores_alpha = |map: &Texture<'_>| map.alpha_mode() == AlphaMode::Ignored;
        let is_data = |map| ignores_alpha(map) && map.color_space() == ColorSpace::Linear;
        if !emissive.texture.is_blank() && !ignores_alpha(&emissive.texture) {
            return Err(Error::EmissiveMap);
        }
        if !alpha.texture.is_blank() && !is_data(&alpha.texture) {
            return Err(Error::AlphaMap);
        }
        if clash(color, emissive) || clash(color, alpha) || clash(emissive, alpha) {
            return Err(Error::MapTransforms);
        }
        Ok(Self {
            color: *color,
            emissive: *emissive,
            alpha: *alpha,
        })
    }

    /// Reads each map as [`SampledTexture::sample`] does.
    pub fn sample(&self, uv: [f32; 2]) -> MaterialSample {
        self.read(uv, None)
    }

    /// Reads each map as [`SampledTexture::sample_grad`] does.
    pub fn sample_grad(&self, uv: [f32; 2], ddx: [f32; 2], ddy: [f32; 2]) -> MaterialSample {
        self.read(uv, Some(&[ddx, ddy]))
    }

    #[inline(never)]
    fn read(&self, uv: [f32; 2], derivatives: Derivatives<'_>) -> MaterialSample {
        let read = |map| read(map, &uv, derivatives);
        let [emissive @ .., _] = read(&self.emissive);
        MaterialSample {
            color: read(&self.color),
            emissive,
            alpha: read(&self.alpha)[1],
        }
    }
}

/// The derivatives towards the pixel on the right and the one below, if the read has any.
type Derivatives<'a> = Option<&'a [[f32; 2]; 2]>;

#[inline(never)]
fn read(map: &SampledTexture<'_>, uv: &[f32; 2], derivatives: Derivatives<'_>) -> [f32; 4] {
    match derivatives {
        Some(&[ddx, ddy]) => map.sample_grad(*uv, ddx, ddy),
        None => map.sample(*uv),
    }
}

/// Whether two maps are both present and have different transforms.
#[inline(never)]
fn clash(first: &SampledTexture<'_>, second: &SampledTexture<'_>) -> bool {
    let (first, second) = (&first.texture, &second.texture);
    !first.is_blank() && !second.is_blank() && !first.has_transform_of(second)
}

/// Two textures, each with its own sampler, blended by a factor in linear light.
///
/// The blend is weighted by alpha, so hidden colour never shows, unless either has `Separate` alpha.
///
/// ```
/// use texlet::{Format, Mix, SampledTexture, Sampler, Texture};
///
/// let black = Texture::new(Format::L8, 1, 1, &[0])?.with_sampler(Sampler::NEAREST);
/// let dawn = Mix::new(&black, &SampledTexture::BLANK, 0.25)?;
/// assert_eq!(dawn.sample([0.5, 0.5]), [0.25, 0.25, 0.25, 1.0]);
/// # Ok::<(), texlet::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Mix<'a> {
    first: SampledTexture<'a>,
    second: SampledTexture<'a>,
    factor: f32,
}

impl<'a> Mix<'a> {
    /// `factor` is clamped to 0, all `first`, and 1, all `second`.
    ///
    /// # Errors
    /// [`Error::NotFinite`].
    pub const fn new(
        first: &SampledTexture<'a>,
        second: &SampledTexture<'a>,
        factor: f32,
    ) -> Result<Self, Error> {
        if !factor.is_finite() {
            return Err(Error::NotFinite);
        }
        Ok(Self {
            first: *first,
            second: *second,
            factor,
        })
    }

    /// Reads each texture as [`SampledTexture::sample`] does, and blends them.
    pub fn sample(&self, uv: [f32; 2]) -> [f32; 4] {
        self.blend(uv, None)
    }

    /// Reads each texture as [`SampledTexture::sample_grad`] does, and blends them.
    pub fn sample_grad(&self, uv: [f32; 2], ddx: [f32; 2], ddy: [f32; 2]) -> [f32; 4] {
        self.blend(uv, Some(&[ddx, ddy]))
    }

    #[inline(never)]
    fn blend(&self, uv: [f32; 2], derivatives: Derivatives<'_>) -> [f32; 4] {
        let (first, second) = (
            read(&self.first, &uv, derivatives),
            read(&self.second, &uv, derivatives),
        );
        let mut share = match self.factor {
            ..=0.0 => return first,
            1.0.. => return second,
            factor => factor,
        };
        let lerp = |channel: usize, share: f32| {
            first[channel] + (second[channel] - first[channel]) * share
        };
        let alpha = lerp(3, share);
        let modes = [
            self.first.texture.alpha_mode(),
            self.second.texture.alpha_mode(),
        ];
        if !modes.contains(&AlphaMode::Separate) {
            if alpha <= 0.0 {
                return [0.0; 4];
            }
            share *= second[3] / (first[3] * (1.0 - share) + second[3] * share);
        }
        [lerp(0, share), lerp(1, share), lerp(2, share), alpha]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Format, Sampler, UvTransform};

    fn flat(texel: &[u8; 4]) -> Texture<'_> {
        Texture::new(Format::RGBA8, 1, 1, texel).unwrap()
    }

    #[test]
    fn unfit_maps_are_refused() {
        let (plain, blank) = (flat(&[255; 4]), Texture::BLANK);
        let opaque = plain.with_alpha_mode(AlphaMode::Ignored);
        let data = opaque.with_color_space(ColorSpace::Linear);
        let tiled = UvTransform {
            repeat: [2.0; 2],
            ..UvTransform::IDENTITY
        };
        let tiled = data.with_transform(&tiled).unwrap();
        for (maps, want) in [
            ([plain, opaque, data], None),
            ([blank, tiled, tiled], None),
            ([plain, plain, data], Some(Error::EmissiveMap)),
            ([plain, blank, opaque], Some(Error::AlphaMap)),
            (
                [plain, blank, plain.with_color_space(ColorSpace::Linear)],
                Some(Error::AlphaMap),
            ),
            ([plain, blank, tiled], Some(Error::MapTransforms)),
        ] {
            let [color, emissive, alpha] = maps.map(|map| map.with_sampler(Sampler::DEFAULT));
            assert_eq!(Material::new(&color, &emissive, &alpha).err(), want);
        }
    }

    #[test]
    fn a_mix_hides_clear_colour_unless_alpha_is_separate() {
        for (mode, want) in [
            (AlphaMode::Coverage, [1.0, 0.0, 0.0, 0.5]),
            (AlphaMode::Separate, [0.5, 0.5, 0.0, 0.5]),
        ] {
            let [red, clear] = [&[255, 0, 0, 255], &[0, 255, 0, 0]].map(|texel| {
                flat(texel)
                    .with_alpha_mode(mode)
                    .with_sampler(Sampler::NEAREST)
            });
            let mix = |factor| Mix::new(&red, &clear, factor).map(|mix| mix.sample([0.0; 2]));
            assert_eq!(mix(0.5), Ok(want));
            assert_eq!(mix(-3.0), Ok([1.0, 0.0, 0.0, 1.0]));
            assert_eq!(mix(f32::NAN), Err(Error::NotFinite));
        }
    }
}
