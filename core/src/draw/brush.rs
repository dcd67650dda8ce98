//! A texture and a paint, with their stages and kernels chosen.

use super::formula::{FULL_ALPHA, Linear, Space, Srgb, WHOLE, byte_factor};
use super::general::filter::{Filters, Weighing};
use super::kernels::{Job, Kernel, takes_stride};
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

/// What a draw reads past the texture's edge.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outside {
    /// Whatever the sampler's wrap modes say.
    Sampler,
    Clamp,
    /// The next faces of a cube.
    Neighbours,
}

/// The kernels that suit a draw.
#[derive(Clone, Copy, Default)]
pub(crate) struct Kernels {
    pub nearest: Option<&'static Kernel>,
    pub bilinear: Option<&'static Kernel>,
    pub fade: Option<&'static Kernel>,
    pub tally: Option<&'static Kernel>,
    /// For blocks: a bilinear one for their decoded texels.
    pub decoded: Option<&'static Kernel>,
}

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
    pub kernels: Kernels,
    pub stages: &'static Stages,
    /// For a region of an atlas, its texels on the first level read and on the next.
    pub windows: Option<[[Window; 2]; 2]>,
}

impl<'a> Brush<'a> {
    /// Refuses a pipeline that lacks a stage.
    #[inline(never)]
    pub fn check(texture: &Texture<'_>, paint: &Paint) -> Result<(), Error> {
        let stages = paint.pipeline.stages();
        let lacks_srgb = texture.color_space() == ColorSpace::Srgb && stages.srgb.is_none();
        let lacks_minify = minifies(texture, &paint.sampler) && stages.minify.is_none();
        if lacks_srgb || lacks_minify {
            Err(Error::PipelineTooSmall)
        } else {
            Ok(())
        }
    }

    /// For a paint that has been [checked](Self::check).
    #[inline(never)]
    pub fn new(texture: &Texture<'a>, paint: &Paint, outside: Outside) -> Self {
        let stages = paint.pipeline.stages();
        let mut sampler = match outside {
            Outside::Sampler => paint.sampler,
            Outside::Clamp => paint.sampler.with_wrap(Wrap::Clamp, Wrap::Clamp),
            Outside::Neighbours => paint.sampler.with_wrap(Wrap::Border, Wrap::Border),
        };
        if texture.is_blank() {
            sampler = sampler.with_border([255; 4]);
        }
        let has_border = outside == Outside::Sampler
            && matches!(sampler.wrap(), [Wrap::Border, _] | [_, Wrap::Border]);
        let translucent =
            texture.format().has_alpha() || (has_border && sampler.border()[3] != 255);
        let srgb = stages
            .srgb
            .filter(|_| texture.color_space() == ColorSpace::Srgb);
        let plain = paint.tint == [255; 3] && !(paint.dither && is_565(paint.target.id()));
        let drops_alpha = paint.blend == Blend::Replace && !paint.target.has_alpha();
        let mut brush = Self {
            texture: *texture,
            sampler,
            target: paint.target,
            blend: paint.blend,
            dither: paint.dither,
            weighing: match texture.alpha_mode() {
                AlphaMode::Coverage if translucent => Weighing::Coverage,
                AlphaMode::Premultiplied if translucent => Weighing::Premultiplied,
                AlphaMode::Separate if translucent => Weighing::Separate,
                _ => Weighing::Opaque,
            },
            // A border's colour need not be one that RGB565 has.
            coarse: plain
                && !has_border
                && srgb.is_none()
                && is_565(texture.format().id())
                && is_565(paint.target.id()),
            opacity: if drops_alpha {
                WHOLE
            } else {
                byte_factor(paint.opacity.into())
            },
            tint: match srgb {
                _ if paint.tint == [255; 3] => None,
                Some(&(tables, _)) => Some(tint_factors(tables, paint.tint)),
                None => Some(tint_factors(Linear, paint.tint)),
            },
            srgb,
            minify: stages.minify.filter(|_| minifies(texture, &sampler)),
            kernels: Kernels::default(),
            stages,
            windows: None,
        };
        if plain {
            brush.choose_kernels();
        }
        brush
    }

    #[inline(always)]
    fn choose_kernels(&mut self) {
        let (format, space) = (self.texture.format(), self.texture.color_space());
        let find = |job: Job, source: FormatId| {
            Kernel::find(self.stages.kernels, job, source, self.target.id())
        };
        // A kernel never reads the border, so only the texture's own alpha matters to it.
        let job = match self.weighing {
            _ if self.opacity != WHOLE => None,
            _ if self.coarse => Some(Job::Coarse),
            weighing if weighing == Weighing::Opaque || !format.has_alpha() => {
                Some(Job::Opaque(space))
            }
            Weighing::Coverage if self.blend == Blend::Over => Some(Job::Over(space)),
            _ => None,
        };
        if format.is_compressed() {
            self.kernels.decoded = job.and_then(|job| find(job, FormatId::Rgba8));
        } else if takes_stride(self.texture.base().stride()) {
            let has_nearest =
                [self.sampler.mag_filter(), self.sampler.min_filter()].contains(&Filter::Nearest);
            let find = |job: Job, wanted: bool| if wanted { find(job, format.id()) } else { None };
            self.kernels = Kernels {
                nearest: find(Job::Nearest, has_nearest && self.opacity == WHOLE),
                bilinear: job.and_then(|job| find(job, true)),
                fade: find(
                    Job::Fade,
                    self.coarse && (self.minify.is_some() || self.opacity != WHOLE),
                ),
                tally: find(Job::Tally, self.coarse && self.sampler.anisotropy() > 1),
                decoded: None,
            };
        }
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
}

/// Whether a footprint could change what is read.
fn minifies(texture: &Texture<'_>, sampler: &Sampler) -> bool {
    let has_levels = texture.levels() > 1 && sampler.mip_filter() != MipFilter::None;
    has_levels || sampler.anisotropy() > 1 || sampler.mag_filter() != sampler.min_filter()
}

fn is_565(id: FormatId) -> bool {
    matches!(id, FormatId::Rgb565 | FormatId::Rgb565Be)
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
