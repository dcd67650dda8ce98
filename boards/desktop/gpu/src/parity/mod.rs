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
mod tolerance;
mod trial;

use texlet::Format;

use crate::{Error, Gpu, Way};
use cases::{CUBE, Case, PLAIN, Reads};
pub use floor::Floor;
pub use picture::Picture;
pub use tolerance::{PRECISE_LAVAPIPE, Tolerance, is_lavapipe};
use trial::{Fault, Trial};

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
