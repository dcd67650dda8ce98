//! Pipelines, and how a draw's pixels are made and stored.

use core::ptr;

use texlet::{Blend, Paint, Pipeline};

use crate::args::{choose, flag, required};
use crate::opaque::get;
use crate::sampler::{texlet_sampler, texlet_sampler_default};
use crate::status::Outcome;
use crate::target::{target_format, texlet_target_format};

/// The drawing code that gets linked. Every pipeline that accepts a draw gives the same bytes:
/// they differ in speed and size. Pass the address of a constant.
pub struct texlet_pipeline(Pipeline);

/// Everything: the fastest and the largest.
#[unsafe(no_mangle)]
pub static texlet_pipeline_all: texlet_pipeline = texlet_pipeline(Pipeline::ALL);
/// As `texlet_pipeline_all`, for `TEXLET_COLOR_LINEAR` textures only.
#[unsafe(no_mangle)]
pub static texlet_pipeline_linear: texlet_pipeline = texlet_pipeline(Pipeline::LINEAR);
/// Only nearest reads of linear RGB565 into RGB565: one level, and no border, tint, opacity,
/// dither, recolour, cut-off, add or multiply.
#[unsafe(no_mangle)]
pub static texlet_pipeline_rgb565_nearest: texlet_pipeline =
    texlet_pipeline(Pipeline::RGB565_NEAREST);
/// As `texlet_pipeline_rgb565_nearest`, for bilinear reads.
#[unsafe(no_mangle)]
pub static texlet_pipeline_rgb565_bilinear: texlet_pipeline =
    texlet_pipeline(Pipeline::RGB565_BILINEAR);
/// Any draw, without the faster loops for copies, upright images and common formats: smaller.
#[unsafe(no_mangle)]
pub static texlet_pipeline_general: texlet_pipeline = texlet_pipeline(Pipeline::GENERAL);

/// How a drawn pixel is combined with the one in the target.
#[repr(u32)]
pub enum texlet_blend {
    /// It covers the target's pixel in proportion to its alpha. The default.
    TEXLET_BLEND_OVER = 0,
    /// It replaces the target's pixel.
    TEXLET_BLEND_REPLACE = 1,
    /// Its colour, times its alpha, is added to the target's: for glows.
    TEXLET_BLEND_ADD = 2,
    /// It multiplies the target's colour, as coloured glass would: for shadows.
    TEXLET_BLEND_MULTIPLY = 3,
}
const BLENDS: [Blend; 4] = [Blend::Over, Blend::Replace, Blend::Add, Blend::Multiply];

/// How a draw's pixels are made and stored. Start from `texlet_paint_default`.
#[repr(C)]
pub struct texlet_paint {
    /// The format of the targets that the draw will be rendered to.
    pub target: *const texlet_target_format,
    /// The drawing code to use.
    pub pipeline: *const texlet_pipeline,
    /// How the texture is read. Preparing a draw copies it.
    pub sampler: *const texlet_sampler,
    /// A `texlet_blend`.
    pub blend: u32,
    /// Scales alpha: from 0, invisible, to 255.
    pub opacity: u8,
    /// Scales red, green and blue: 255 leaves a channel as it is.
    pub tint: [u8; 3],
    /// A flag: ordered dither, fixed to the screen, on RGB565 targets.
    pub dither: u32,
    /// A colour to mix towards before the tint, and then the amount: 0 for none, 255 for all.
    pub recolor: [u8; 4],
    /// Unless it is 0, a pixel with less alpha is left out, and any other is made opaque.
    /// `TEXLET_BLEND_REPLACE` then acts as `TEXLET_BLEND_OVER`.
    pub alpha_cutoff: u8,
}

pub(crate) unsafe fn paint(paint: Option<&texlet_paint>) -> Outcome<Paint> {
    let paint = required(paint)?;
    // SAFETY: the crate's contract.
    let (target, pipeline, sampler) = unsafe {
        (
            paint.target.as_ref(),
            paint.pipeline.as_ref(),
            paint.sampler.as_ref(),
        )
    };
    Ok(Paint {
        target: target_format(target)?,
        pipeline: required(pipeline)?.0,
        sampler: *get(sampler)?,
        blend: choose(paint.blend, BLENDS)?,
        opacity: paint.opacity,
        tint: paint.tint,
        dither: flag(paint.dither)?,
        recolor: paint.recolor,
        alpha_cutoff: paint.alpha_cutoff,
    })
}

/// Opaque, untinted and undithered, blended over, with `texlet_sampler_default` and
/// `texlet_pipeline_all`.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_paint_default(target: *const texlet_target_format) -> texlet_paint {
    texlet_paint_with_pipeline(target, ptr::from_ref(&texlet_pipeline_all))
}

/// As `texlet_paint_default`, but it links no pipeline other than the given one.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_paint_with_pipeline(
    target: *const texlet_target_format,
    pipeline: *const texlet_pipeline,
) -> texlet_paint {
    texlet_paint {
        target,
        pipeline,
        sampler: &texlet_sampler_default,
        blend: texlet_blend::TEXLET_BLEND_OVER as u32,
        opacity: u8::MAX,
        tint: [u8::MAX; 3],
        dither: 0,
        recolor: [0; 4],
        alpha_cutoff: 0,
    }
}
