//! Each source format's fused loops. A [`Format`](crate::Format) points to its own, and a draw that
//! suits none takes a sampler and a blender. None dithers or reads a border.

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

/// The draws that a fused loop serves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Read {
    /// Opaque, untinted and nearest.
    Nearest,
    /// The same, bilinear in `Linear`.
    Linear,
    /// The same on a second level, mixed with pixels from the first.
    LinearMixed,
    /// Opaque, untinted and bilinear in `Srgb`.
    Srgb,
    /// Untinted and bilinear in `Linear`, with alpha that weighs colour.
    #[cfg(arm_dsp)]
    LinearOver,
    /// The same from four bytes, with Helium.
    #[cfg(arm_helium)]
    WordsOver,
    /// As that, in `Srgb`.
    #[cfg(arm_helium)]
    SrgbWordsOver,
    /// Opaque, untinted and bilinear in `Linear`, from bytes.
    #[cfg(arm_dsp)]
    Bytes,
    /// As that in `Srgb`, with Helium.
    #[cfg(arm_helium)]
    SrgbBytes,
    /// A bilinear mask with any tint in `Linear`.
    #[cfg(all(arm_dsp, not(arm_helium)))]
    Mask,
    /// The same in `Srgb`, if it has a tint or an opacity.
    #[cfg(all(arm_dsp, not(arm_helium)))]
    SrgbMask,
}

pub(crate) struct Fused {
    pub read: Read,
    pub target: FormatId,
    pub run: SampleLoop,
}

/// Two rows for each loop: one for each byte order of an RGB565 target.
macro_rules! rows {
    ($kind:ident, $source:literal, $from_big:literal, $($read:ident: $twin:ident),*) => {
        &[$(
            Fused {
                read: Read::$read,
                target: FormatId::Rgb565,
                run: rows!(@ $kind concat!($source, "_", stringify!($twin), "_RGB565"), $twin, $from_big, false),
            },
            Fused {
                read: Read::$read,
                target: FormatId::Rgb565Be,
                run: rows!(@ $kind concat!($source, "_", stringify!($twin), "_RGB565_BE"), $twin, $from_big, true),
            },
        )*]
    };
    (@ tuned $name:expr, $twin:ident, $from_big:literal, $to_big:literal) => {
        tuned!($name, $twin, $from_big, $to_big)
    };
    (@ portable $name:expr, $twin:ident, $from_big:literal, $to_big:literal) => {
        $twin::<$from_big, $to_big>
    };
}

macro_rules! rgb565_rows {
    ($kind:ident, $source:literal, $from_big:literal) => {
        rows!($kind, $source, $from_big, Nearest: nearest, Linear: coarse, LinearMixed: coarse_mixed, Srgb: srgb)
    };
}

/// A format's loops for this CPU. The ones for translucent texels have no twins but the sampler and
/// the blender that they stand for.
pub(crate) const fn of(source: FormatId) -> &'static [Fused] {
    match source {
        FormatId::Rgb565 => const { rgb565_rows!(tuned, "fused_RGB565", false) },
        FormatId::Rgb565Be => const { rgb565_rows!(tuned, "fused_RGB565_BE", true) },
        #[cfg(arm_helium)]
        FormatId::Bgra8 => {
            const {
                rows!(tuned, "fused_BGRA8", false, WordsOver: words_over, SrgbWordsOver: srgb_words_over)
            }
        }
        #[cfg(arm_dsp)]
        FormatId::Rgb565A8 => {
            const { rows!(tuned, "fused_RGB565A8", false, LinearOver: coarse_over) }
        }
        #[cfg(all(arm_dsp, not(arm_helium)))]
        FormatId::A8 => const { rows!(tuned, "fused_A8", false, Mask: mask, SrgbMask: srgb_mask) },
        #[cfg(arm_helium)]
        FormatId::Bc1 => {
            const { rows!(tuned, "fused_BC1", false, Bytes: indices, SrgbBytes: srgb_indices) }
        }
        #[cfg(all(arm_dsp, not(arm_helium)))]
        FormatId::Bc1 => const { rows!(tuned, "fused_BC1", false, Bytes: indices) },
        #[cfg(all(arm_dsp, not(arm_helium)))]
        FormatId::Bgrx8 => {
            const {
                &[Fused {
                    read: Read::Bytes,
                    target: FormatId::Bgrx8,
                    run: tuned!("fused_BGRX8", words, false, false),
                }]
            }
        }
        _ => &[],
    }
}

/// A format's loops with no assembly. Calling this links them all.
pub(crate) fn portable(source: FormatId) -> &'static [Fused] {
    match source {
        FormatId::Rgb565 => const { rgb565_rows!(portable, "", false) },
        FormatId::Rgb565Be => const { rgb565_rows!(portable, "", true) },
        _ => &[],
    }
}
