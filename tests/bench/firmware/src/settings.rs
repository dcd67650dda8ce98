//! A job's numbers as texlet's values.

use texlet::{
    AlphaMode, Angle, Blend, ColorSpace, Error, Filter, Format, MipFilter, Paint, Sampler, Sprite,
    TargetFormat, Texture, Wrap,
};

use crate::Job;

const COLOR_SPACES: [ColorSpace; 2] = [ColorSpace::Srgb, ColorSpace::Linear];
const ALPHA_MODES: [AlphaMode; 4] = [
    AlphaMode::Coverage,
    AlphaMode::Premultiplied,
    AlphaMode::Separate,
    AlphaMode::Ignored,
];
const WRAPS: [Wrap; 4] = [Wrap::Repeat, Wrap::Mirror, Wrap::Clamp, Wrap::Border];
const BLENDS: [Blend; 4] = [Blend::Over, Blend::Replace, Blend::Add, Blend::Multiply];
const FILTERS: [Filter; 2] = [Filter::Nearest, Filter::Linear];
const MIP_FILTERS: [MipFilter; 3] = [MipFilter::None, MipFilter::Nearest, MipFilter::Linear];

pub fn texture<'a>(job: &Job, payload: &'a [u8]) -> Result<Texture<'a>, Error> {
    let format = Format::ALL[job.format as usize];
    Ok(
        Texture::from_levels(format, job.width, job.height, job.levels, payload)?
            .with_color_space(COLOR_SPACES[job.color_space as usize])
            .with_alpha_mode(ALPHA_MODES[job.alpha_mode as usize]),
    )
}

pub fn sampler(job: &Job) -> Result<Sampler, Error> {
    let (wrap, filter) = (WRAPS[job.wrap as usize], FILTERS[job.filter as usize]);
    Sampler::DEFAULT
        .with_wrap(wrap, wrap)
        .with_filters(filter, filter, MIP_FILTERS[job.mip_filter as usize])
        .with_anisotropy(job.anisotropy)
}

pub fn target_format(job: &Job) -> TargetFormat {
    let layout = Format::ALL[job.target_format as usize];
    let mut targets = TargetFormat::ALL.iter().copied();
    let target = targets.find(|target| target.texture_format() == layout);
    target.expect("the host names only formats that can be drawn to")
}

pub fn paint(job: &Job) -> Result<Paint, Error> {
    Ok(paint_with(job, target_format(job), sampler(job)?))
}

#[inline(always)]
pub fn paint_with(job: &Job, target: TargetFormat, sampler: Sampler) -> Paint {
    Paint {
        sampler,
        blend: BLENDS[job.blend as usize],
        opacity: job.opacity,
        tint: job.tint,
        dither: job.dither != 0,
        recolor: job.recolor,
        alpha_cutoff: job.alpha_cutoff as u8,
        ..Paint::new(target)
    }
}

pub fn sprite([x, y, pivot_x, pivot_y, degrees, scale]: [f32; 6]) -> Sprite {
    Sprite {
        position: [x, y],
        pivot: [pivot_x, pivot_y],
        angle: Angle::from_degrees(degrees),
        scale: [scale; 2],
        ..Sprite::DEFAULT
    }
}

pub fn shape<const N: usize>(job: &Job, start: usize) -> [f32; N] {
    core::array::from_fn(|index| job.shape[start + index])
}
