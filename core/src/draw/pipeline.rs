//! Named sets of code, so that firmware links only what it draws with.

use core::fmt;
use core::ops::Range;

use super::coarse::Pass;
use super::formula::{Space, Srgb};
use super::general::filter::Filters;
use super::general::{coarse_batch, fine_batch};
use super::kernels::{Kernel, table};
use super::mapping::Affine;
use super::minify::Minify;
use super::painter::Painter;
use super::prepared::Render;
use super::reader::Reader;
use super::soft_edges::paint_soft_edges;
use super::store::Stores;
use super::walk::{Reading, Walk};
use crate::color::SRGB;

pub(crate) struct SrgbStages {
    pub tables: Srgb,
    pub filters: Filters<Srgb>,
    pub mix_565: fn(Srgb, u32, u32, u32) -> u32,
}

/// The ways into the general path, which a pipeline of kernels alone leaves out. The first two
/// take some pixels from the start of theirs: only those on a border if a kernel waits for
/// the rest.
pub(crate) struct General {
    /// It returns where it stopped.
    pub fine: fn(&mut Painter<'_, '_>, &mut Walk, &Reading, Range<i32>) -> i32,
    /// It is told the slot of the level, and returns how many bytes it took.
    pub coarse: fn(&mut Reader<'_>, usize, &mut Walk, Pass, &mut [u8]) -> usize,
    /// Paints all its columns.
    pub soft_edges: fn(&mut Painter<'_, '_>, &Affine, Range<i32>),
    /// They are here and not in their target formats, so that kernels alone do not link them.
    pub rgb565_stores: Stores,
}

impl General {
    pub const NEW: Self = Self {
        fine: fine_batch,
        coarse: coarse_batch,
        soft_edges: paint_soft_edges,
        rgb565_stores: Stores::RGB565,
    };
}

pub(crate) struct Stages {
    /// Fused loops, tried before the general path.
    pub kernels: &'static [&'static [Kernel]],
    pub general: Option<&'static General>,
    pub srgb: Option<&'static SrgbStages>,
    pub minify: Option<&'static Minify>,
    /// Draws blocks by decoding what lies under a tile of the target.
    pub tiles: Option<Render>,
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
/// const SMALL: Paint = Paint {
///     sampler: Sampler::BILINEAR,
///     ..Paint::with_pipeline(TargetFormat::RGB565, Pipeline::RGB565_BILINEAR)
/// };
/// ```
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Pipeline(&'static Stages);

static SRGB_STAGES: SrgbStages = SrgbStages {
    tables: &SRGB,
    filters: Filters::NEW,
    mix_565: Srgb::mix_565,
};

const LEAST: Stages = Stages {
    kernels: &[],
    general: None,
    srgb: None,
    minify: None,
    tiles: None,
    #[cfg(host_simd)]
    vector_bits: 0,
};

pub(super) const GENERAL: Stages = Stages {
    general: Some(&General::NEW),
    srgb: Some(&SRGB_STAGES),
    minify: Some(&Minify::NEW),
    ..LEAST
};

const ALL: Stages = Stages {
    kernels: &table::Tuned::ALL,
    tiles: Some(table::TILES),
    #[cfg(host_simd)]
    vector_bits: u16::MAX,
    ..GENERAL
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
    LINEAR = Stages { kernels: &table::Tuned::LINEAR, srgb: None, ..ALL };
    /// Only nearest reads of `Linear` RGB565 into RGB565: one level, and no border, tint, opacity
    /// or dither.
    RGB565_NEAREST = Stages { kernels: &[table::Tuned::NEAREST], ..LEAST };
    /// As [`RGB565_NEAREST`](Self::RGB565_NEAREST), for bilinear reads.
    RGB565_BILINEAR = Stages { kernels: &[table::Tuned::COARSE], ..LEAST };
    /// Any draw, with no kernels: smaller, and several times slower where there is one.
    GENERAL = GENERAL;
    /// As [`ALL`](Self::ALL), with each assembly kernel's Rust twin in its place, and none of a
    /// host's vectors.
    PORTABLE = Stages { kernels: &table::Portable::ALL, tiles: Some(table::TILES), ..GENERAL };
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
