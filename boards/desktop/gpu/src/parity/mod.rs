//! Compares a GPU's reads with the core's `sample`. This is what `texlet parity` runs.
//!
//! ```no_run
//! use texlet_gpu::Gpu;
//! use texlet_gpu::parity::{Tolerance, sweep};
//!
//! let gpu = Gpu::new()?;
//! for row in sweep(&gpu, Tolerance::of(&gpu))? {
//!     assert!(row.passes(), "{} is off by {} with {}", row.feature, row.error, row.case);
//! }
//! # Ok::<(), texlet_gpu::Error>(())
//! ```

mod cases;
mod floor;
mod picture;
mod trial;

use std::env;

use texlet::{ColorSpace, Format};

use crate::{Error, Gpu, Way};
use cases::{CUBE, Case, PLAIN, Reads};
pub use floor::Floor;
pub use picture::Picture;
use trial::Trial;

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
    fn limit(self, way: Way, blocks: Option<ColorSpace>) -> f32 {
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
    fn slack(self, way: Way, reads: Reads) -> [f32; 2] {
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

/// How one feature fared in one way.
///
/// ```
/// use texlet_gpu::Gpu;
/// use texlet_gpu::parity::{Tolerance, faults};
///
/// for row in faults(&Gpu::new()?, Tolerance::Standard)? {
///     assert!(row.error > row.limit, "{} went unnoticed", row.feature);
/// }
/// # Ok::<(), texlet_gpu::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Row {
    /// Its name, such as `wraps`.
    pub feature: &'static str,
    /// The way that was read.
    pub way: Way,
    /// How many cases were compared. The hardware way leaves out those that it refuses, and
    /// anisotropic footprints, which are the driver's own: see [`Floor`].
    pub cases: usize,
    /// The error of the case that is nearest its limit, or furthest past it, in levels of 255.
    pub error: f32,
    /// That case's limit.
    pub limit: f32,
    /// That case, in words.
    pub case: String,
    /// That case on the CPU, on the GPU, and their difference, in which white is the limit.
    pub picture: Picture,
}

impl Row {
    /// Whether every case is within its limit.
    pub fn passes(&self) -> bool {
        self.error <= self.limit
    }

    fn worst_of(feature: &'static str, way: Way, trials: &[(&Case, Trial)]) -> Option<Self> {
        let share = |(_, trial): &&(&Case, Trial)| trial.error / trial.limit;
        let (case, trial) = trials.iter().max_by(|a, b| share(a).total_cmp(&share(b)))?;
        Some(Self {
            feature,
            way,
            cases: trials.len(),
            error: trial.error,
            limit: trial.limit,
            case: case.to_string(),
            picture: trial.picture(case.color_space),
        })
    }
}

/// Reads every feature in both ways.
///
/// # Errors
/// [`Error::Device`]. A read that is wrong is no error, but a row that does not pass.
pub fn sweep(gpu: &Gpu, tolerance: Tolerance) -> Result<Vec<Row>, Error> {
    let mut rows = Vec::new();
    for (feature, cases) in cases::features()? {
        for way in Way::ALL {
            let mut trials = Vec::new();
            for case in &cases {
                let is_anisotropic =
                    case.reads == Reads::Derivatives && case.sampler.anisotropy() > 1;
                if way == Way::Hardware && is_anisotropic {
                    continue;
                }
                match Trial::run(gpu, way, case, tolerance, None) {
                    Err(Error::Unsupported(_)) => {}
                    trial => trials.push((case, trial?)),
                }
            }
            rows.extend(Row::worst_of(feature, way, &trials));
        }
    }
    Ok(rows)
}

/// A mistake that is made on purpose, to show that the sweep notices it.
#[derive(Clone, Copy, Debug)]
enum Fault {
    HalfTexelShift,
    SkippedSrgbDecode,
    MirroredCubeFace,
}

/// Runs a case of the sweep with each of three mistakes in what the GPU is given: a half-texel
/// shift, a skipped sRGB decode and a mirrored cube face. None of these rows should pass.
///
/// # Errors
/// [`Error::Device`].
pub fn faults(gpu: &Gpu, tolerance: Tolerance) -> Result<Vec<Row>, Error> {
    let opaque = Case {
        format: Format::RGB8,
        ..PLAIN
    };
    let mut rows = Vec::new();
    for (name, fault, case) in [
        ("half-texel-shift", Fault::HalfTexelShift, PLAIN),
        ("skipped-srgb", Fault::SkippedSrgbDecode, opaque),
        ("mirrored-face", Fault::MirroredCubeFace, CUBE),
    ] {
        for way in Way::ALL {
            let trial = Trial::run(gpu, way, &case, tolerance, Some(fault))?;
            rows.extend(Row::worst_of(name, way, &[(&case, trial)]));
        }
    }
    Ok(rows)
}
