//! How far a GPU's reads may be from the core's.

use std::env;

use texlet::ColorSpace;

use super::cases::Reads;
use crate::{Gpu, Way};

/// The environment variable, and its value, that make lavapipe filter in floats and not in bytes.
/// It must be set before the process opens a GPU.
pub const PRECISE_LAVAPIPE: (&str, &str) = ("GALLIVM_PERF", "no_aos_sampling");

/// Whether this is lavapipe, Mesa's Vulkan driver that runs on the CPU.
pub fn is_lavapipe(gpu: &Gpu) -> bool {
    gpu.device.adapter_info().driver == "llvmpipe"
}

/// How far the hardware way may be from `sample`. The exact way has 1 level of 255 on any GPU.
///
/// ```
/// use texlet_gpu::Gpu;
/// use texlet_gpu::parity::{Tolerance, is_lavapipe};
///
/// let gpu = Gpu::new()?;
/// assert!(Tolerance::of(&gpu) == Tolerance::Standard || is_lavapipe(&gpu));
/// # Ok::<(), texlet_gpu::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tolerance {
    /// 1 level, and 3 with DXT blocks.
    Lavapipe,
    /// What WebGPU and Direct3D let a GPU do.
    Standard,
}

impl Tolerance {
    /// The tighter one for lavapipe with [`PRECISE_LAVAPIPE`] set, and otherwise the standard one.
    pub fn of(gpu: &Gpu) -> Self {
        let (name, value) = PRECISE_LAVAPIPE;
        if is_lavapipe(gpu) && env::var(name).is_ok_and(|set| set.contains(value)) {
            Self::Lavapipe
        } else {
            Self::Standard
        }
    }

    /// In levels of 255. `blocks` is the colour space of any DXT that the GPU itself decodes.
    pub(super) fn limit(self, way: Way, blocks: Option<ColorSpace>) -> f32 {
        /// WebGPU's conformance tests allow this much.
        const FILTER: f32 = 7.0;
        /// Direct3D allows 1 level, and 3% of the distance between a block's endpoints.
        const BLOCK: f32 = 1.0 + 0.03 * 255.0;
        /// The steepest that the sRGB curve gets.
        const SRGB_SLOPE: f32 = 2.4 / 1.055;
        match (way, self, blocks) {
            (Way::Exact, ..) | (_, Self::Lavapipe, None) => 1.0,
            (_, Self::Lavapipe, Some(_)) => 3.0,
            (_, Self::Standard, None) => FILTER,
            (_, Self::Standard, Some(ColorSpace::Linear)) => FILTER + BLOCK,
            (_, Self::Standard, Some(ColorSpace::Srgb)) => FILTER + BLOCK * SRGB_SLOPE,
        }
    }

    /// How many texels and how many levels a read may move. Without any, rounding alone would fail
    /// a nearest read on the line between two texels.
    pub(super) fn slack(self, way: Way, reads: Reads) -> [f32; 2] {
        const ROUNDING: f32 = 1.0 / 16384.0;
        /// Direct3D keeps eight bits of each fraction.
        const EIGHT_BITS: f32 = 1.0 / 256.0;
        match (way, self, reads) {
            (Way::Exact, ..) | (_, Self::Lavapipe, Reads::Levels) => [ROUNDING; 2],
            // Its log2 is a straight line between powers of two, which is up to 0.043 short.
            (_, Self::Lavapipe, Reads::Derivatives) => [ROUNDING, 0.044],
            (_, Self::Standard, Reads::Levels) => [EIGHT_BITS; 2],
            // A GPU may measure a footprint by its major axis, or by its largest component.
            (_, Self::Standard, Reads::Derivatives) => [EIGHT_BITS, 0.5],
        }
    }
}
