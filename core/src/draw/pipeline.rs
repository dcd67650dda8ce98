//! Named sets of code, so that firmware links only what it draws with.

use core::fmt;

use super::blend::{Blenders, blenders};
use super::fused::table::{self, Fused};
use super::pixel::types::Pixel;
use super::pixel::{effects, passes};
use super::raster::minify::Minifying;
use super::raster::taps::{self, Measure};
use super::sample::{Samplers, samplers};
use super::upright::choice::Upright;
use crate::color::{SRGB, SrgbTables};
use crate::format::FormatId;
use crate::sampler::Filter;

/// A pass over a buffer of pixels.
pub(crate) type Pass = fn(&mut [Pixel]);

/// The code that every pipeline but the smallest has.
pub(crate) struct General {
    pub measure: Measure,
    pub minifying: Minifying,
    pub decoded: &'static Samplers,
    pub dithered: &'static Blenders,
    pub premultiply: Pass,
    pub unpremultiply: Pass,
    pub drop_alpha: Pass,
    pub scale: fn(&mut [Pixel], &[u32; 4]),
    pub effects: effects::Steps,
}

/// Finds the Rust twins of a format's loops.
pub(crate) struct Twins {
    pub samplers: fn(FormatId) -> &'static Samplers,
    pub fused: fn(FormatId) -> &'static [Fused],
    pub blenders: fn(Option<FormatId>) -> &'static Blenders,
}

pub(crate) struct Stages {
    /// Whether a format's fused loops are used.
    pub fuses: bool,
    pub general: Option<&'static General>,
    /// With no `general`, the one filter that is accepted.
    pub only: Filter,
    pub srgb: Option<&'static SrgbTables>,
    /// If there are any, they take the place of each format's own loops.
    pub twins: Option<&'static Twins>,
    pub upright: Option<&'static Upright>,
    /// The widest of a host's vectors that may be used.
    #[cfg(host_simd)]
    pub vector_bits: u16,
}

/// Which of the drawing code is linked. Every pipeline that accepts a draw gives the same bytes.
///
/// The smaller ones refuse a draw that needs what they leave out, with
/// [`Error::PipelineTooSmall`](crate::Error::PipelineTooSmall).
///
/// ```
/// use texlet::{Paint, Pipeline, Sampler, TargetFormat};
///
/// const SMALL: Paint = Paint::with_pipeline(TargetFormat::RGB565, Pipeline::RGB565_BILINEAR)
///     .with_sampler(Sampler::BILINEAR);
/// ```
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Pipeline(&'static Stages);

const LEAST: Stages = Stages {
    fuses: true,
    general: None,
    only: Filter::Linear,
    srgb: None,
    twins: None,
    upright: None,
    #[cfg(host_simd)]
    vector_bits: 0,
};

const GENERAL: Stages = Stages {
    general: Some(&General {
        measure: taps::measure,
        minifying: Minifying::STEPS,
        decoded: &samplers::DECODED,
        dithered: &blenders::DITHERED,
        premultiply: passes::premultiply,
        unpremultiply: passes::unpremultiply,
        drop_alpha: passes::drop_alpha,
        scale: passes::scale,
        effects: effects::STEPS,
    }),
    srgb: Some(&SRGB),
    fuses: false,
    ..LEAST
};

const ALL: Stages = Stages {
    fuses: true,
    upright: Some(&Upright::TUNED),
    #[cfg(host_simd)]
    vector_bits: u16::MAX,
    ..GENERAL
};

const TWINS: Twins = Twins {
    samplers: samplers::portable,
    fused: table::portable,
    blenders: blenders::portable,
};

macro_rules! pipelines {
    ($($(#[$doc:meta])* $constant:ident = $stages:expr;)*) => {
        impl Pipeline {
            $($(#[$doc])* pub const $constant: Self = {
                static STAGES: Stages = $stages;
                Self(&STAGES)
            };)*
        }
    };
}

pipelines! {
    /// Everything: the fastest way to make any draw.
    ALL = ALL;
    /// As [`ALL`](Self::ALL), for `Linear` textures only.
    LINEAR = Stages { srgb: None, ..ALL };
    /// Only nearest reads of `Linear` RGB565 into RGB565: one level, and no border, tint, opacity,
    /// dither, recolour, cut-off, add or multiply.
    RGB565_NEAREST = Stages { only: Filter::Nearest, ..LEAST };
    /// As [`RGB565_NEAREST`](Self::RGB565_NEAREST), for bilinear reads.
    RGB565_BILINEAR = LEAST;
    /// Any draw, with no fused loops, no upright forms and none of a host's vectors: smaller and
    /// slower.
    GENERAL = GENERAL;
    /// As [`ALL`](Self::ALL), with each assembly loop's Rust twin in its place, and none of a
    /// host's vectors. It links the twins of every format.
    PORTABLE = Stages { twins: Some(&TWINS), upright: Some(&Upright::PORTABLE), #[cfg(host_simd)] vector_bits: 0, ..ALL };
    /// As [`ALL`](Self::ALL), with a host's vectors no wider than AVX2's.
    SIMD_256 = Stages { #[cfg(host_simd)] vector_bits: 256, ..ALL };
    /// As [`ALL`](Self::ALL), with a host's vectors no wider than SSE's or NEON's.
    SIMD_128 = Stages { #[cfg(host_simd)] vector_bits: 128, ..ALL };
}

impl Pipeline {
    pub(crate) const fn stages(self) -> &'static Stages {
        self.0
    }
}

impl fmt::Debug for Pipeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pipeline").finish_non_exhaustive()
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Pipeline {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Pipeline {{ .. }}");
    }
}
