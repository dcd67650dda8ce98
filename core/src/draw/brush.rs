//! A texture and a paint, with their stages and kernels chosen.

use super::coarse::Pass;
use super::feed::takes_strides;
use super::formula::{WHOLE, byte_factor};
use super::general::filter::Weighing;
use super::kernels::{Job, Kernel};
use super::minify::Minify;
use super::paint::{Blend, Paint};
use super::pipeline::{SrgbStages, Stages};
use super::source::{Source, Window};
use super::target_format::TargetFormat;
use super::walk::Reading;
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

/// The kernels that suit a draw. For blocks, they read the decoded texels.
#[derive(Clone, Copy, Default)]
pub(crate) struct Kernels {
    pub nearest: Option<&'static Kernel>,
    pub bilinear: Option<&'static Kernel>,
    pub fade: Option<&'static Kernel>,
    pub tally: Option<&'static Kernel>,
}

impl Kernels {
    #[inline(always)]
    pub fn for_filter(&self, filter: Filter) -> Option<&'static Kernel> {
        match filter {
            Filter::Nearest => self.nearest,
            Filter::Linear => self.bilinear,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Brush<'a> {
    pub texture: Texture<'a>,
    pub sampler: Sampler,
    pub target: TargetFormat,
    pub blend: Blend,
    pub weighing: Weighing,
    /// Only ever for an RGB565 target.
    pub dither: bool,
    /// Whether bilinear reads take the coarse formula.
    pub coarse: bool,
    pub has_border: bool,
    /// Whether it has no tint and is fully opaque.
    pub is_plain: bool,
    pub tint: [u8; 3],
    /// Out of `WHOLE`.
    pub opacity: u32,
    /// `None` for `Linear`.
    pub srgb: Option<&'static SrgbStages>,
    /// `None` if a footprint could change nothing.
    pub minify: Option<&'static Minify>,
    pub kernels: Kernels,
    pub stages: &'static Stages,
    /// What paints every pixel in place of the kernels and the general path.
    #[cfg(host_simd)]
    pub vectors: Option<crate::simd::Unit>,
    /// A draw's texels on the first level that it reads and on the next. Only a region of an
    /// atlas has fewer than all.
    pub windows: [[Window; 2]; 2],
}

impl<'a> Brush<'a> {
    #[inline(always)]
    pub fn new(texture: &Texture<'a>, paint: &Paint, outside: Outside) -> Self {
        let mut sampler = match outside {
            Outside::Sampler => paint.sampler,
            Outside::Clamp => paint.sampler.with_wrap(Wrap::Clamp, Wrap::Clamp),
            Outside::Neighbours => paint.sampler.with_wrap(Wrap::Border, Wrap::Border),
        };
        if texture.is_blank() {
            sampler = sampler.with_border([255; 4]);
        }
        let (format, stages, to_565) = (
            texture.format(),
            paint.pipeline.stages(),
            is_565(paint.target.id()),
        );
        let has_border = matches!(sampler.wrap(), [Wrap::Border, _] | [_, Wrap::Border]);
        let has_color_border = has_border && outside == Outside::Sampler;
        let translucent = format.has_alpha() || (has_color_border && sampler.border()[3] != 255);
        let is_srgb = texture.color_space() == ColorSpace::Srgb;
        let plain = is_white(paint.tint) && !(paint.dither && to_565);
        let drops_alpha = paint.blend == Blend::Replace && !paint.target.has_alpha();
        let opacity = if drops_alpha {
            WHOLE
        } else {
            byte_factor(paint.opacity.into())
        };
        // A border's colour need not be one that RGB565 has.
        let coarse = plain && !has_color_border && !is_srgb && is_565(format.id()) && to_565;
        let weighing = match texture.alpha_mode() {
            AlphaMode::Coverage if translucent => Weighing::Coverage,
            AlphaMode::Premultiplied if translucent => Weighing::Premultiplied,
            AlphaMode::Separate if translucent => Weighing::Separate,
            _ => Weighing::Opaque,
        };
        let mut brush = Self {
            texture: *texture,
            sampler,
            target: paint.target,
            blend: paint.blend,
            weighing,
            dither: paint.dither && to_565,
            coarse,
            has_border,
            is_plain: is_white(paint.tint) && opacity == WHOLE,
            tint: paint.tint,
            opacity,
            srgb: stages.srgb.filter(|_| is_srgb),
            minify: stages.minify.filter(|_| minifies(texture, &paint.sampler)),
            kernels: Kernels::default(),
            stages,
            #[cfg(host_simd)]
            vectors: None,
            windows: [[Window {
                first: 0,
                count: u16::MAX,
            }; 2]; 2],
        };
        brush.choose_kernels();
        #[cfg(host_simd)]
        let brush = brush.with_vectors();
        brush
    }

    #[inline(never)]
    fn choose_kernels(&mut self) {
        let (format, space) = (self.texture.format(), self.texture.color_space());
        let source = match format.is_compressed() {
            true => FormatId::Rgba8,
            false if takes_strides(&self.texture.base().storage) => format.id(),
            false => return,
        };
        if self.dither || !is_white(self.tint) {
            return;
        }
        let (tables, target) = (self.stages.kernels, self.target.id());
        let find = |job: Job| Kernel::find(tables, job, source, target);
        if self.coarse {
            (self.kernels.fade, self.kernels.tally) = (find(Job::Fade), find(Job::Tally));
        }
        if self.opacity != WHOLE {
            return;
        }
        // A kernel never reads the border, so only the texture's own alpha matters to it.
        let is_opaque = self.weighing == Weighing::Opaque || !format.has_alpha();
        // No target of a kernel has alpha.
        let drops_alpha = self.blend == Blend::Replace;
        let is_nearest = self.sampler.mag_filter() == Filter::Nearest
            || self.sampler.min_filter() == Filter::Nearest;
        if is_nearest && (is_opaque || (drops_alpha && self.weighing != Weighing::Premultiplied)) {
            self.kernels.nearest = find(Job::Nearest);
        }
        self.kernels.bilinear = find(match self.weighing {
            _ if self.coarse => Job::Coarse,
            _ if is_opaque => Job::Opaque(space),
            Weighing::Coverage if !drops_alpha => Job::Over(space),
            _ => return,
        });
    }

    /// Refuses a pipeline that lacks something that the draw needs.
    #[inline(never)]
    pub fn check(&self) -> Result<(), Error> {
        let lacks_srgb = self.texture.color_space() == ColorSpace::Srgb && self.srgb.is_none();
        let lacks_minify = minifies(&self.texture, &self.sampler) && self.minify.is_none();
        let kernel_does_all = self.kernel(self.sampler.mag_filter()).is_some() && !self.has_border;
        if lacks_srgb || lacks_minify || (self.stages.general.is_none() && !kernel_does_all) {
            return Err(Error::PipelineTooSmall);
        }
        Ok(())
    }

    /// Whether some pixel's alpha could be 0.
    pub fn may_be_clear(&self) -> bool {
        let drops_alpha = self.blend == Blend::Replace && !self.target.has_alpha();
        !drops_alpha && (self.weighing != Weighing::Opaque || self.opacity == 0)
    }

    /// The same reads, written with their own alpha into RGBA8 by the general path.
    pub fn keeping_alpha(&self) -> Self {
        Self {
            target: TargetFormat::RGBA8,
            blend: Blend::Replace,
            dither: false,
            coarse: false,
            kernels: Kernels::default(),
            #[cfg(host_simd)]
            vectors: None,
            ..*self
        }
    }

    /// The kernel for a lone read in place.
    #[inline(always)]
    pub fn kernel(&self, filter: Filter) -> Option<&'static Kernel> {
        self.kernels
            .for_filter(filter)
            .filter(|_| !self.texture.format().is_compressed())
    }

    /// The same at any opacity. It lays by the [share](Self::share) in its feed.
    #[inline(never)]
    pub fn lone_kernel(&self, filter: Filter) -> Option<&'static Kernel> {
        match filter {
            Filter::Linear if self.coarse => Pass::Lay(self.share()).kernel(self),
            _ => self.kernel(filter),
        }
    }

    #[inline(always)]
    pub fn reading(&self, filter: Filter) -> &'static Reading {
        match filter {
            Filter::Nearest => Reading::NEAREST,
            Filter::Linear if self.coarse => Reading::COARSE,
            Filter::Linear => Reading::FINE,
        }
    }

    /// The opacity out of 256, for the coarse formula.
    #[inline(always)]
    pub fn share(&self) -> u32 {
        self.opacity / (WHOLE / 256)
    }

    /// Whether a soft edge's pixels are painted whole, and then mixed with what was there. That
    /// rounds twice, which only RGB565 has room for, and lets kernels paint them. Premultiplied
    /// colour may saturate when painted whole, so it must be scaled first.
    #[inline(always)]
    pub fn mixes_edges(&self) -> bool {
        // Not by `weighing`, so that opaque blocks and their RGBA8 copy give the same bytes.
        let may_saturate = self.texture.alpha_mode() == AlphaMode::Premultiplied
            && !is_565(self.texture.format().id());
        is_565(self.target.id()) && !self.dither && !may_saturate
    }

    /// Makes `source` level `index`: the first that a pixel reads if `slot` is 0, the next if 1.
    #[inline(always)]
    pub fn select(&self, source: &mut Source<'a>, index: u32, slot: usize) {
        self.select_from(&self.texture, source, index, slot);
    }

    /// The same from a texture that differs from its own only in its storage.
    #[inline(never)]
    pub fn select_from(
        &self,
        texture: &Texture<'a>,
        source: &mut Source<'a>,
        index: u32,
        slot: usize,
    ) {
        let level = match self.minify {
            Some(minify) if index > 0 => &(minify.level)(texture, index),
            _ => texture.base(),
        };
        source.set(level, index, self.sampler.wrap(), &self.windows[slot % 2]);
    }
}

/// Whether a footprint could change what is read.
#[inline(never)]
fn minifies(texture: &Texture<'_>, sampler: &Sampler) -> bool {
    let has_levels = texture.levels() > 1 && sampler.mip_filter() != MipFilter::None;
    has_levels || sampler.anisotropy() > 1 || sampler.mag_filter() != sampler.min_filter()
}

fn is_565(id: FormatId) -> bool {
    matches!(id, FormatId::Rgb565 | FormatId::Rgb565Be)
}

pub(crate) const fn is_white([red, green, blue]: [u8; 3]) -> bool {
    red & green & blue == 255
}
