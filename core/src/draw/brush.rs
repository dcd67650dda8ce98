//! A texture and a paint, with their stages and kernels chosen.

use super::formula::{FULL_ALPHA, Linear, Space, Srgb, WHOLE, byte_factor};
use super::general::filter::{Filters, Weighing};
use super::kernels::{Job, Kernel};
use super::minify::Minify;
use super::paint::{Blend, Paint};
use super::pipeline::Stages;
use super::target_format::TargetFormat;
use super::walk::{Axis, Source, Window};
use crate::color::{AlphaMode, ColorSpace};
use crate::error::Error;
use crate::format::FormatId;
use crate::sampler::{Filter, MipFilter, Sampler, Wrap};
use crate::texture::Texture;

#[derive(Clone, Copy)]
pub(crate) struct Brush<'a> {
    pub texture: Texture<'a>,
    pub sampler: Sampler,
    pub target: TargetFormat,
    pub blend: Blend,
    pub dither: bool,
    pub weighing: Weighing,
    /// Whether whole pixels take the coarse formula.
    pub coarse: bool,
    /// Out of `WHOLE`.
    pub opacity: u32,
    /// Each out of `WHOLE`.
    pub tint: Option<[u32; 3]>,
    /// `None` for `Linear`.
    pub srgb: Option<&'static (Srgb, Filters<Srgb>)>,
    /// `None` if a footprint could change nothing.
    pub minify: Option<&'static Minify>,
    pub nearest_kernel: Option<&'static Kernel>,
    /// For blocks, it reads their decoded texels.
    pub bilinear_kernel: Option<&'static Kernel>,
    pub tally_kernel: Option<&'static Kernel>,
    pub stages: &'static Stages,
    /// For a region of an atlas, its texels on the first level read and on the next.
    pub windows: Option<[[Window; 2]; 2]>,
}

impl<'a> Brush<'a> {
    pub fn new(texture: &Texture<'a>, paint: &Paint, sampler: &Sampler) -> Result<Self, Error> {
        let stages = paint.pipeline.stages();
        let srgb = stage(stages.srgb, texture.color_space() == ColorSpace::Srgb)?;
        let has_levels = texture.levels() > 1 && sampler.mip_filter() != MipFilter::None;
        let minifies =
            has_levels || sampler.anisotropy() > 1 || sampler.mag_filter() != sampler.min_filter();
        let weighing = weighing(texture, sampler);
        let plain = paint.opacity == 255
            && paint.tint == [255; 3]
            && !(paint.dither && is_565(paint.target.id()));
        let coarse =
            plain && srgb.is_none() && is_565(texture.format().id()) && is_565(paint.target.id());

        // A kernel never reads the border, so only the texture's own alpha matters to it.
        let job = match weighing {
            _ if coarse => Some(Job::Coarse),
            _ if !texture.format().has_alpha() => Some(Job::Opaque(texture.color_space())),
            Weighing::Opaque => Some(Job::Opaque(texture.color_space())),
            Weighing::Coverage if paint.blend == Blend::Over => {
                Some(Job::Over(texture.color_space()))
            }
            _ => None,
        };
        let source = if texture.format().is_compressed() {
            FormatId::Rgba8
        } else {
            texture.format().id()
        };
        let kernel = |job: Option<Job>| {
            Kernel::find(
                stages.kernels,
                job.filter(|_| plain)?,
                source,
                paint.target.id(),
            )
        };
        let filters = [sampler.mag_filter(), sampler.min_filter()];
        let reads = |filter: Filter| filters[0] == filter || filters[1] == filter;
        Ok(Self {
            texture: *texture,
            sampler: *sampler,
            target: paint.target,
            blend: paint.blend,
            dither: paint.dither,
            weighing,
            coarse,
            opacity: byte_factor(paint.opacity.into()),
            tint: match srgb {
                _ if paint.tint == [255; 3] => None,
                Some(&(tables, _)) => Some(tint_factors(tables, paint.tint)),
                None => Some(tint_factors(Linear, paint.tint)),
            },
            srgb,
            minify: stage(stages.minify, minifies)?,
            nearest_kernel: kernel(reads(Filter::Nearest).then_some(Job::Nearest)),
            bilinear_kernel: kernel(job.filter(|_| reads(Filter::Linear))),
            tally_kernel: kernel((coarse && minifies).then_some(Job::Tally)),
            stages,
            windows: None,
        })
    }

    /// Level `index`, which is the first that a pixel reads if `slot` is 0 and the next if 1.
    #[inline(never)]
    pub fn source(&self, index: u32, slot: usize) -> Source<'a> {
        let level = self.texture.level_or_last(index);
        let axis = |axis: usize, size: u32| {
            let whole = Window {
                first: 0,
                count: size as u16,
            };
            let window = self
                .windows
                .map_or(whole, |windows| windows[slot % 2][axis]);
            Axis::new(self.sampler.wrap()[axis], size, window)
        };
        Source {
            axes: [axis(0, level.width), axis(1, level.height)],
            level,
            index,
        }
    }

    pub fn has_border(&self) -> bool {
        has_border(&self.sampler)
    }
}

fn stage<T>(linked: Option<T>, needed: bool) -> Result<Option<T>, Error> {
    if needed {
        linked.ok_or(Error::PipelineTooSmall).map(Some)
    } else {
        Ok(None)
    }
}

fn is_565(id: FormatId) -> bool {
    matches!(id, FormatId::Rgb565 | FormatId::Rgb565Be)
}

fn has_border(sampler: &Sampler) -> bool {
    matches!(sampler.wrap(), [Wrap::Border, _] | [_, Wrap::Border])
}

fn weighing(texture: &Texture<'_>, sampler: &Sampler) -> Weighing {
    let translucent =
        texture.format().has_alpha() || (has_border(sampler) && sampler.border()[3] != 255);
    match texture.alpha_mode() {
        AlphaMode::Coverage if translucent => Weighing::Coverage,
        AlphaMode::Premultiplied if translucent => Weighing::Premultiplied,
        AlphaMode::Separate if translucent => Weighing::Separate,
        _ => Weighing::Opaque,
    }
}

fn tint_factors<S: Space>(space: S, tint: [u8; 3]) -> [u32; 3] {
    let factor = |byte: u8| {
        let share = space.light(byte.into()) << (16 - S::WEIGHT_SHIFT);
        if share == FULL_ALPHA {
            WHOLE
        } else {
            (share * 257) >> 16
        }
    };
    [factor(tint[0]), factor(tint[1]), factor(tint[2])]
}
