//! Each target format's blenders. A [`TargetFormat`](crate::TargetFormat) points to its own, so
//! firmware links only those of the targets that it names.

#[cfg(all(arm_dsp, not(arm_helium)))]
use super::dsp::tuned;
#[cfg(arm_helium)]
use super::helium::tuned;
#[cfg(not(any(arm_dsp, thumb1)))]
use super::portable::twin as tuned;
use super::portable::{ALPHA, NONE, PADDING, bytes, dithered, luma, rgb565};
use super::replace;
#[cfg(thumb1)]
use super::thumb1::tuned;
use crate::draw::grid::store;
use crate::draw::grid::types::Store;
use crate::draw::pixel::compose::{BYTE_GAINS, FIELD_GAINS};
use crate::draw::pixel::space::{Linear, Srgb};
use crate::draw::pixel::types::{BlendLoop, Ink, Pixel};
use crate::draw::sample::layout::NEEDS_ALIGNMENT;
use crate::format::id::FormatId;

#[derive(Clone, Copy)]
pub(crate) struct Blenders {
    pub linear: BlendLoop,
    pub srgb: BlendLoop,
    /// The gains that `linear` takes for no tint and full opacity.
    pub gains: &'static [u32; 4],
    /// The address bits that the loops' output must not have.
    pub misalignment: u8,
    /// For a target with alpha.
    pub replace: Option<&'static Replace>,
    /// For draws on the grid that are not dithered.
    pub store: Store,
}

/// The functions of [`replace`], and where the target keeps red.
pub(crate) struct Replace {
    pub write: fn(&Ink, &[Pixel], &mut [[u8; 4]], usize),
    pub cover: fn(&Ink, &mut Pixel, [u8; 4], usize, u32),
    pub red: usize,
}

const FIELDS: Blenders = Blenders {
    linear: rgb565::<Linear, false>,
    srgb: rgb565::<Srgb, false>,
    gains: &FIELD_GAINS,
    misalignment: NEEDS_ALIGNMENT as u8,
    replace: None,
    store: store::RGB565,
};

const BYTES: Blenders = Blenders {
    gains: &BYTE_GAINS,
    misalignment: 0,
    ..FIELDS
};

const fn with_alpha<const RED: usize>() -> Blenders {
    Blenders {
        replace: Some(
            const {
                &Replace {
                    write: replace::write,
                    cover: replace::cover,
                    red: RED,
                }
            },
        ),
        store: if RED == 0 { store::RGBX8 } else { store::BGRX8 },
        ..BYTES
    }
}

/// Each row is a target, its Rust loop with that loop's constants, the target as assembly knows
/// it, and the rest of its table.
macro_rules! blenders {
    ($($constant:ident, $id:pat, $twin:ident[$($argument:tt),*], $tuned:tt, $rest:expr;)*) => {
        $(pub(crate) static $constant: Blenders = Blenders {
            linear: tuned!(concat!("over_", stringify!($constant), "_linear"), linear, $tuned, $twin::<Linear, $($argument),*>),
            srgb: tuned!(concat!("over_", stringify!($constant), "_srgb"), srgb, $tuned, $twin::<Srgb, $($argument),*>),
            ..$rest
        };)*

        /// A target's blenders with no assembly, or the dithering ones for `None`. Calling this
        /// links them all.
        pub(crate) fn portable(id: Option<FormatId>) -> &'static Blenders {
            match id {
                $($id => const {
                    &Blenders {
                        linear: $twin::<Linear, $($argument),*>,
                        srgb: $twin::<Srgb, $($argument),*>,
                        ..$rest
                    }
                },)*
            }
        }
    };
}

blenders! {
    RGB565, Some(FormatId::Rgb565), rgb565[false], [fields 0], FIELDS;
    RGB565_BE, Some(FormatId::Rgb565Be), rgb565[true], [fields 1], Blenders { store: store::RGB565_BE, ..FIELDS };
    RGB8, Some(FormatId::Rgb8), bytes[3, 0, NONE], [bytes 3, 0, 0], Blenders { store: store::RGB8, ..BYTES };
    BGR8, Some(FormatId::Bgr8), bytes[3, 2, NONE], [bytes 3, 2, 0], Blenders { store: store::BGR8, ..BYTES };
    RGBA8, Some(FormatId::Rgba8), bytes[4, 0, ALPHA], [bytes 4, 0, 1], with_alpha::<0>();
    BGRA8, Some(FormatId::Bgra8), bytes[4, 2, ALPHA], [bytes 4, 2, 1], with_alpha::<2>();
    BGRX8, Some(FormatId::Bgrx8), bytes[4, 2, PADDING], [bytes 4, 2, 0], Blenders { store: store::BGRX8, ..BYTES };
    L8, Some(_), luma[], [], Blenders { store: store::L8, ..BYTES };
    DITHERED, None, dithered[], [dithered], Blenders { gains: &BYTE_GAINS, ..FIELDS };
}
