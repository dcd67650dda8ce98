//! Everything about a draw but its texture and its shape.

use super::pipeline::Pipeline;
use super::target_format::TargetFormat;
use crate::sampler::Sampler;

/// How a drawn pixel meets the one that is there.
///
/// ```
/// use texlet::{Blend, Paint, TargetFormat};
///
/// let backdrop = Paint { blend: Blend::Replace, ..Paint::new(TargetFormat::RGB565) };
/// assert_ne!(backdrop.blend, Blend::default());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Blend {
    /// It is laid over it, by its alpha.
    #[default]
    Over,
    /// It takes its place. A target without alpha gets the straight colour.
    Replace,
}

/// How a [`Draw`](super::Draw) reads its texture and writes its target.
///
/// ```
/// use texlet::{Paint, Sampler, TargetFormat};
///
/// let plain = Paint::new(TargetFormat::RGB565);
/// let faded = Paint { sampler: Sampler::BILINEAR, opacity: 128, ..plain };
/// assert_eq!(faded.tint, [255; 3]);
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Paint {
    /// The format of the targets that the draw will be rendered into.
    pub target: TargetFormat,
    /// Which code is linked. It never changes a pixel.
    pub pipeline: Pipeline,
    /// How the texture is read.
    pub sampler: Sampler,
    /// How the result meets the target.
    pub blend: Blend,
    /// Scales alpha; 255 leaves it.
    pub opacity: u8,
    /// Scales red, green and blue; 255 leaves each. It is in the texture's colour space.
    pub tint: [u8; 3],
    /// Whether an RGB565 target gets an ordered dither, fixed to the screen.
    pub dither: bool,
}

impl Paint {
    /// The default sampler, blended over, with every fused loop linked.
    pub const fn new(target: TargetFormat) -> Self {
        Self::with_pipeline(target, Pipeline::ALL)
    }

    /// As [`new`](Self::new), but linking only what `pipeline` names.
    pub const fn with_pipeline(target: TargetFormat, pipeline: Pipeline) -> Self {
        Self {
            target,
            pipeline,
            sampler: Sampler::DEFAULT,
            blend: Blend::Over,
            opacity: 255,
            tint: [255; 3],
            dither: false,
        }
    }
}
