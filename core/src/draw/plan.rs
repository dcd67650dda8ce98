//! The one place that chooses loops. The choice of formula depends on the draw alone, and every
//! loop for a formula gives the same bits.

use super::blend::Blenders;
use super::fused::table::{Fused, Read};
use super::paint::{Blend, Paint};
use super::pipeline::{General, Pass};
use super::pixel::compose::COARSE_GAINS;
use super::pixel::effects::{Backdrop, Effects};
use super::pixel::passes::byte_factor;
use super::pixel::space::Space;
use super::pixel::types::{BlendLoop, Ink, WHOLE, Weighting};
use super::raster::sampling::{Sampling, Sink};
use super::target_format::TargetFormat;
use super::upright::choice::Upright;
use crate::color::{AlphaMode, ColorSpace};
use crate::error::Error;
use crate::format::FormatId;
use crate::rolled::{each, keep_rolled, opaque};
use crate::sampler::{Filter, MipFilter, Sampler, Wrap};
use crate::texture::Texture;

/// What a draw reads past the texture's edge.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outside {
    /// Whatever the sampler's wrap modes say.
    Sampler,
    Clamp,
    /// The next faces of a cube.
    Neighbours,
}

/// A texture and a paint, with their loops chosen.
#[derive(Clone, Copy)]
pub(crate) struct Plan<'a> {
    pub sampling: Sampling<'a>,
    pub target: TargetFormat,
    pub general: Option<&'static General>,
    pub upright: Option<&'static Upright>,
    /// For one read of each [`Filter`], and then for the second of two levels.
    pub fused: [Option<Sink>; 3],
    /// What is done to sampled pixels, in order, to make them what the blender takes.
    pub passes: [Option<Pass>; 2],
    /// Tint and opacity out of `WHOLE`, unless the ink has them or they change nothing.
    pub factors: Option<[u32; 4]>,
    /// With any, every pixel goes through a sampler, a scalar pass and the blender.
    pub effects: Option<Effects>,
    pub blenders: &'static Blenders,
    pub blend: BlendLoop,
    pub ink: Ink,
    /// Out of `WHOLE`.
    pub opacity: u32,
    pub dithers: bool,
    /// Whether straight pixels replace those of a target with alpha.
    pub replaces: bool,
    /// Whether a pixel that reads one texel skips premultiplying and the pass that undoes it, so
    /// that even a clear one keeps its colour.
    pub keeps_lone_texels: bool,
    /// Whether some pixel's alpha could be 0.
    pub may_be_clear: bool,
    /// The widest of a host's vectors that may be used.
    #[cfg(host_simd)]
    pub vector_bits: u16,
}

impl<'a> Plan<'a> {
    /// Refuses a pipeline that lacks something that the draw needs.
    #[inline(never)]
    pub fn check(texture: &Texture<'_>, paint: &Paint, outside: Outside) -> Result<(), Error> {
        let stages = paint.pipeline.stages();
        let is_least = || {
            is_565(texture.format().id())
                && is_565(paint.target.id())
                && paint.sampler.mag_filter() == stages.only
                && !minifies(texture, &paint.sampler)
                && !has_border(&sampler(texture, paint, outside))
                && is_white(paint.tint)
                && (paint.opacity == 255 || paint.blend == Blend::Replace)
                && !(paint.dither || paint.has_effects())
        };
        let has_space = texture.color_space() == ColorSpace::Linear || stages.srgb.is_some();
        match has_space && (stages.general.is_some() || is_least()) {
            true => Ok(()),
            false => Err(Error::PipelineTooSmall),
        }
    }

    /// It must be [completed](Self::complete), which is a step of its own so that it is not copied.
    #[inline(always)]
    pub fn new(texture: &Texture<'a>, paint: &Paint, outside: Outside) -> Self {
        let (format, target, stages) = (texture.format(), paint.target, paint.pipeline.stages());
        let (sampler, general) = (sampler(texture, paint, outside), stages.general);
        let srgb = stages
            .srgb
            .filter(|_| texture.color_space() == ColorSpace::Srgb);
        let dithers = paint.dither && is_565(target.id());
        let (samplers, decoded, blenders) = match (stages.twins, general) {
            (Some(twins), _) => (
                (twins.samplers)(format.id()),
                Some((twins.samplers)(FormatId::Rgba8)),
                (twins.blenders)((!dithers).then_some(target.id())),
            ),
            (_, Some(general)) if dithers => (
                format.descriptor().samplers,
                Some(general.decoded),
                general.dithered,
            ),
            _ => (
                format.descriptor().samplers,
                general.map(|general| general.decoded),
                target.blenders(),
            ),
        };

        let has_color_border = outside == Outside::Sampler && has_border(&sampler);
        let is_translucent = texture.alpha_mode() != AlphaMode::Ignored
            && (format.has_alpha() || (has_color_border && sampler.border()[3] != 255));
        let drops_alpha = paint.replaces() && !target.has_alpha();
        let opacity = if drops_alpha { 255 } else { paint.opacity };
        // An opaque pixel replaces what it is laid over.
        let replaces = paint.replaces() && (is_translucent || opacity != 255);
        let minifies = minifies(texture, &sampler);

        let (weighting, is_premultiplied) = match texture.alpha_mode() {
            _ if !is_translucent => (Weighting::Opaque, !replaces),
            AlphaMode::Coverage => (Weighting::ByAlpha, true),
            mode => (Weighting::Independent, mode == AlphaMode::Premultiplied),
        };
        let cutoff = if is_translucent {
            paint.alpha_cutoff
        } else {
            0
        };
        // A cut-off leaves no pixel that premultiplying would change.
        let passes = general
            .filter(|_| cutoff == 0)
            .map_or([None; 2], |general| match (replaces, is_premultiplied) {
                (false, true) => [None; 2],
                (false, false) => [Some(general.premultiply), None],
                (true, _) => [
                    is_premultiplied.then_some(general.unpremultiply),
                    drops_alpha.then_some(general.drop_alpha),
                ],
            });

        // A border's colour need not be one that RGB565 has.
        let suits_coarse = srgb.is_none()
            && is_565(target.id())
            && !(dithers || has_color_border)
            && passes[0].is_none()
            && cutoff == 0
            && weighting != Weighting::Independent
            && matches!(
                (sampler.mag_filter(), sampler.min_filter()),
                (Filter::Linear, Filter::Linear)
            );
        let coarse = samplers.coarse.filter(|_| suits_coarse);
        let bilinear = coarse.unwrap_or(samplers.choose(Filter::Linear, srgb.is_some()));

        let gains = if coarse.is_some() {
            &COARSE_GAINS
        } else {
            blenders.gains
        };

        Self {
            sampling: Sampling {
                texture: *texture,
                sampler: paint.sampler,
                samplers,
                sinks: [Sink::sampler(samplers.nearest), Sink::sampler(bilinear)],
                decoded,
                srgb,
                measure: general.filter(|_| minifies).map(|general| general.measure),
                weighting,
                is_coarse: coarse.is_some(),
            },
            target,
            general,
            upright: stages.upright,
            fused: [None; 3],
            passes,
            factors: None,
            effects: paint.has_effects().then(|| {
                let backdrop = match paint.blend {
                    Blend::Multiply => Backdrop::Multiplied,
                    Blend::Add if target.has_alpha() => Backdrop::Added,
                    _ => Backdrop::Unread,
                };
                let mixes = paint.recolor[3] != 0 || backdrop == Backdrop::Added;
                Effects::new(mixes, backdrop, cutoff, is_premultiplied)
            }),
            blenders,
            blend: if srgb.is_some() {
                blenders.srgb
            } else {
                blenders.linear
            },
            ink: Ink {
                gains: each!(channel in [0, 1, 2, 3] => gains[channel]),
                srgb,
                thresholds: 0,
                is_big_endian: target.id() == FormatId::Rgb565Be,
            },
            // Folding it in drops its lowest bit, and depth must see the alpha that is drawn.
            opacity: byte_factor(opacity.into()) & !1,
            dithers,
            replaces: replaces && !drops_alpha,
            keeps_lone_texels: replaces && weighting == Weighting::ByAlpha,
            may_be_clear: !drops_alpha && (is_translucent || opacity == 0),
            #[cfg(host_simd)]
            vector_bits: stages.vector_bits,
        }
    }

    /// Takes the same paint and `outside` as [`new`](Self::new) did.
    #[inline(always)]
    pub fn complete(&mut self, paint: &Paint, outside: Outside) {
        // A sampler that changed on its way here would be copied by `memcpy`, at odd addresses.
        let Sampling {
            texture, sampler, ..
        } = opaque(&mut self.sampling);
        fit_sampler(sampler, texture, outside);
        let has_color_border = outside == Outside::Sampler && has_border(sampler);
        let (stages, format) = (paint.pipeline.stages(), self.sampling.texture.format());
        let is_plain = self.opacity == WHOLE && is_white(paint.tint);
        let has_effects = self.effects.is_some();
        let replaces =
            paint.replaces() && (self.replaces || self.sampling.weighting != Weighting::Opaque);
        if !is_plain || has_effects {
            self.fold_in(paint);
        }
        if stages.fuses && !(replaces || self.dithers || has_color_border || has_effects) {
            let loops = stages.twins.map_or(format.descriptor().fused, |twins| {
                (twins.fused)(format.id())
            });
            self.choose_fused(loops, is_plain, outside);
        }
    }

    /// Whether sampled pixels need more than factors and coverage before a blender lays them over.
    #[inline(always)]
    pub fn is_indirect(&self) -> bool {
        self.passes[0].is_some()
            || self.passes[1].is_some()
            || self.effects.is_some()
            || self.replaces
    }

    /// Whether anything but coverage comes between the sampler and the blender.
    #[cfg(host_simd)]
    #[inline(always)]
    pub fn has_passes(&self) -> bool {
        self.passes[0].is_some() || self.passes[1].is_some() || self.factors.is_some()
    }

    /// Gives tint and opacity to the blender, whose multiplies they share in `Linear`, or else to a
    /// pass: the one that recolours, if there is one.
    #[inline(never)]
    fn fold_in(&mut self, paint: &Paint) {
        let (srgb, tint) = (self.sampling.srgb, paint.tint);
        let mixing = self.effects.as_mut().filter(|effects| effects.mixes);
        let is_in_gains = srgb.is_none() && !self.replaces && mixing.is_none();
        // Light with no alpha hides nothing, and so is added.
        let only_adds = paint.blend == Blend::Add && !self.target.has_alpha();
        let [red, green, blue] = each!(channel in [0, 1, 2] => match srgb {
            // From 255² to 2^16.
            Some(srgb) => {
                let light = srgb.light(tint[channel].into());
                light + ((light * 515 + (1 << 15)) >> 16)
            }
            None => byte_factor(tint[channel].into()),
        });
        let mut factors = [red, green, blue, if only_adds { 0 } else { WHOLE }];
        let times = |value: u32, factor: u32| (value * (factor >> 1) + (1 << 14)) >> 15;
        for (channel, (factor, gain)) in factors.iter_mut().zip(&mut self.ink.gains).enumerate() {
            keep_rolled();
            // Straight colour does not fade with its alpha.
            if channel == 3 || !self.replaces {
                *factor = times(*factor, self.opacity);
            }
            if is_in_gains {
                *gain = times(*gain, *factor);
            }
        }
        if let (Some(effects), Some(general)) = (mixing, self.general) {
            (general.effects.set_mix)(
                effects,
                paint.recolor,
                &factors,
                srgb,
                self.sampling.is_coarse,
            );
        } else if !is_in_gains && factors[0] & factors[1] & factors[2] & factors[3] != WHOLE {
            self.factors = Some(factors);
        }
    }

    #[inline(never)]
    fn choose_fused(&mut self, loops: &[Fused], is_plain: bool, outside: Outside) {
        let Sampling {
            is_coarse, srgb, ..
        } = self.sampling;
        // Texels from across a cube's seam are decoded, which only the coarse formula undoes.
        let has_no_seams = outside != Outside::Neighbours;
        let is_weighted = self.sampling.weighting == Weighting::ByAlpha;
        if let Some(orders) = &self.sampling.samplers.nearest_over_565
            && is_plain
            && is_weighted
            && is_565(self.target.id())
        {
            self.fused[0] = Some(Sink {
                run: orders[usize::from(self.ink.is_big_endian)],
                pixel_bytes: 2,
            });
        }
        for fused in loops {
            keep_rolled();
            if fused.target != self.target.id() {
                continue;
            }
            let (slot, suits) = match fused.read {
                Read::Nearest => (0, is_plain),
                Read::Linear => (1, is_plain && is_coarse),
                Read::LinearMixed => (2, is_plain && is_coarse),
                Read::Srgb => (1, is_plain && srgb.is_some() && has_no_seams),
                #[cfg(arm_helium)]
                Read::WordsOver => (1, is_plain && is_weighted && srgb.is_none() && has_no_seams),
                #[cfg(arm_helium)]
                Read::SrgbWordsOver => {
                    (1, is_plain && is_weighted && srgb.is_some() && has_no_seams)
                }
                #[cfg(arm_dsp)]
                Read::LinearOver => (1, is_plain && is_coarse && is_weighted),
                #[cfg(arm_dsp)]
                Read::Bytes => (1, is_plain && srgb.is_none() && has_no_seams),
                #[cfg(arm_helium)]
                Read::SrgbBytes => (1, is_plain && srgb.is_some() && has_no_seams),
                #[cfg(all(arm_dsp, not(arm_helium)))]
                Read::Mask => (1, srgb.is_none() && is_weighted && has_no_seams),
                #[cfg(all(arm_dsp, not(arm_helium)))]
                Read::SrgbMask => (1, self.factors.is_some() && is_weighted && has_no_seams),
            };
            if !suits {
                continue;
            }
            self.fused[slot] = Some(Sink {
                run: fused.run,
                pixel_bytes: self.target.pixel_bytes(),
            });
        }
    }
}

/// The paint's sampler, with the wrap modes that a shape uses.
#[inline(always)]
fn sampler(texture: &Texture<'_>, paint: &Paint, outside: Outside) -> Sampler {
    let mut sampler = paint.sampler;
    fit_sampler(&mut sampler, texture, outside);
    sampler
}

#[inline(always)]
fn fit_sampler(sampler: &mut Sampler, texture: &Texture<'_>, outside: Outside) {
    match outside {
        Outside::Sampler => {}
        Outside::Clamp => *sampler = sampler.with_wrap(Wrap::Clamp, Wrap::Clamp),
        Outside::Neighbours => *sampler = sampler.with_wrap(Wrap::Border, Wrap::Border),
    }
    if texture.is_blank() {
        *sampler = sampler.with_border([255; 4]);
    }
}

fn has_border(sampler: &Sampler) -> bool {
    matches!(sampler.wrap(), [Wrap::Border, _] | [_, Wrap::Border])
}

/// Whether a footprint could change what is read.
#[inline(always)]
fn minifies(texture: &Texture<'_>, sampler: &Sampler) -> bool {
    let has_levels = texture.levels() > 1 && sampler.mip_filter() != MipFilter::None;
    has_levels || sampler.anisotropy() > 1 || sampler.mag_filter() != sampler.min_filter()
}

fn is_565(id: FormatId) -> bool {
    matches!(id, FormatId::Rgb565 | FormatId::Rgb565Be)
}

const fn is_white([red, green, blue]: [u8; 3]) -> bool {
    red & green & blue == 255
}
