//! Which fused loops there are. A draw that matches no row takes a sampler and a blender.
//!
//! Each serves only an opaque draw with no tint, dither or border.

#[cfg(all(arm_dsp, not(arm_helium)))]
use super::dsp::tuned;
#[cfg(arm_helium)]
use super::helium::tuned;
#[cfg(not(any(arm_dsp, thumb1)))]
use super::portable::twin as tuned;
use super::portable::{coarse, coarse_mixed, nearest, srgb};
#[cfg(thumb1)]
use super::thumb1::tuned;
use crate::draw::pixel::types::{Run, SampleLoop, Texels};
use crate::format::id::FormatId;

/// What a fused loop reads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Read {
    Nearest,
    /// Bilinear, in `Linear`.
    Linear,
    /// The same on a second level, mixed with pixels from the first.
    LinearMixed,
    /// Bilinear, in `Srgb`.
    Srgb,
}

pub(crate) struct Fused {
    pub read: Read,
    pub source: FormatId,
    pub target: FormatId,
    pub run: SampleLoop,
}

/// A row for each byte order of an RGB565 source and of an RGB565 target.
macro_rules! each_order {
    ($kind:ident, $read:ident, $twin:ident) => {
        &[
            each_order!(@ $kind, $read, $twin, Rgb565, false, Rgb565, false),
            each_order!(@ $kind, $read, $twin, Rgb565, false, Rgb565Be, true),
            each_order!(@ $kind, $read, $twin, Rgb565Be, true, Rgb565, false),
            each_order!(@ $kind, $read, $twin, Rgb565Be, true, Rgb565Be, true),
        ]
    };
    (@ $kind:ident, $read:ident, $twin:ident, $source:ident, $from_big:literal, $target:ident, $to_big:literal) => {
        Fused {
            read: Read::$read,
            source: FormatId::$source,
            target: FormatId::$target,
            run: each_order!(
                @ $kind concat!(stringify!($twin), "_", stringify!($source), "_", stringify!($target)),
                $twin, $from_big, $to_big
            ),
        }
    };
    (@ tuned $name:expr, $twin:ident, $from_big:literal, $to_big:literal) => {
        tuned!($name, $twin, $from_big, $to_big)
    };
    (@ portable $name:expr, $twin:ident, $from_big:literal, $to_big:literal) => {
        $twin::<$from_big, $to_big>
    };
}

pub(crate) static NEAREST: &[Fused] = each_order!(tuned, Nearest, nearest);
pub(crate) static LINEAR: &[Fused] = each_order!(tuned, Linear, coarse);
pub(crate) static LINEAR_MIXED: &[Fused] = each_order!(tuned, LinearMixed, coarse_mixed);
pub(crate) static SRGB: &[Fused] = each_order!(tuned, Srgb, srgb);

/// The Rust twins of them all.
pub(crate) static PORTABLE: [&[Fused]; 4] = [
    each_order!(portable, Nearest, nearest),
    each_order!(portable, Linear, coarse),
    each_order!(portable, LinearMixed, coarse_mixed),
    each_order!(portable, Srgb, srgb),
];
