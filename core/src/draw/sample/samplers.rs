//! Each source format's samplers. A [`Format`](crate::Format) points to its own, so firmware links
//! only those of the formats that it names.

use core::mem::MaybeUninit;

#[cfg(all(arm_dsp, not(arm_helium)))]
use super::dsp::tuned;
#[cfg(arm_helium)]
use super::helium::tuned;
use super::layout::{Layout, Palette, QuadCopy, copy_quad};
use super::patch::Patching;
#[cfg(not(any(arm_dsp, thumb1)))]
use super::portable::twin as tuned;
use super::portable::{bilinear, coarse, in_rust, nearest};
#[cfg(thumb1)]
use super::thumb1::tuned;
use crate::draw::grid::decode::{decode, decoder};
use crate::draw::grid::types::{Decode, FusedBlit};
use crate::draw::grid::{blocks, copy, indexed, masked};
use crate::draw::pixel::space::{Linear, Srgb};
use crate::draw::pixel::types::{Run, SampleLoop, Texels};
#[cfg(all(arm_dsp, not(arm_helium)))]
use crate::draw::separable::columnwise::{self, Columnwise};
use crate::format::block::codes::{Bc2, Bc3};
use crate::format::id::FormatId;
use crate::format::storage::Quad;
use crate::format::texel::{self, FULL, OPAQUE, Rgb565, Rgb565A8};
use crate::sampler::Filter;

type CopyQuad = unsafe fn(&mut Texels, &Quad, &mut MaybeUninit<QuadCopy>);

#[derive(Clone, Copy)]
pub(crate) struct Samplers {
    pub nearest: SampleLoop,
    /// Bilinear, in each colour space.
    pub linear: SampleLoop,
    pub srgb: SampleLoop,
    /// Bilinear by the coarse formula, for the kinds of RGB565.
    pub coarse: Option<SampleLoop>,
    /// The address bits that texels and their stride must not have to be read in place.
    pub misalignment: u8,
    /// The bytes of a texel that the loops read; zero if two share a byte.
    pub texel_bytes: u8,
    /// As [`copy_quad`], unless texels are not whole bytes.
    pub copy_quad: Option<CopyQuad>,
    /// For blocks, how they become the texels that the loops read.
    pub patching: Option<&'static Patching>,
    /// For draws on the grid.
    pub decode: Decode,
    pub fused_blit: Option<FusedBlit>,
    /// Fused loops for nearest reads with alpha, for each byte order of an RGB565 target.
    pub nearest_over_565: Option<[SampleLoop; 2]>,
    /// For upright scaling, in place of `linear`.
    #[cfg(all(arm_dsp, not(arm_helium)))]
    pub columnwise: Option<&'static Columnwise>,
}

/// Assembly finds a row with a 16-bit multiply. Longer rows are not read in place.
pub(crate) const MOST_STRIDE: usize = if cfg!(arm_dsp) {
    i16::MAX as usize
} else {
    isize::MAX as usize
};

impl Samplers {
    #[inline(always)]
    pub fn choose(&self, filter: Filter, is_srgb: bool) -> SampleLoop {
        match filter {
            Filter::Nearest => self.nearest,
            Filter::Linear if is_srgb => self.srgb,
            Filter::Linear => self.linear,
        }
    }

    /// Whether the loops read a patch of indices.
    #[inline(always)]
    pub const fn has_palette(&self) -> bool {
        self.patching.is_some() && self.texel_bytes == 1
    }

    const fn portable<L: Layout>() -> Self {
        Self {
            nearest: nearest::<L>,
            linear: bilinear::<L, Linear>,
            srgb: bilinear::<L, Srgb>,
            coarse: None,
            misalignment: L::MISALIGNMENT,
            texel_bytes: L::BYTES as u8,
            copy_quad: if L::BYTES > 0 {
                Some(copy_quad::<L>)
            } else {
                None
            },
            patching: None,
            decode: decode::<L>,
            fused_blit: None,
            nearest_over_565: None,
            #[cfg(all(arm_dsp, not(arm_helium)))]
            columnwise: None,
        }
    }

    const fn of_patches(self, patching: &'static Patching) -> Self {
        Self {
            copy_quad: None,
            nearest_over_565: None,
            patching: Some(patching),
            ..self
        }
    }
}

/// RGB565's own are a pipeline's, so that the smallest leave them out.
const fn fused_blit(id: FormatId) -> Option<FusedBlit> {
    match id {
        FormatId::Rgb8 => Some(copy::same::<3, { FormatId::Rgb8 as u8 }>),
        FormatId::Bgr8 => Some(copy::same::<3, { FormatId::Bgr8 as u8 }>),
        FormatId::L8 => Some(copy::same::<1, { FormatId::L8 as u8 }>),
        FormatId::Rgb565A8 => Some(masked::rgb565a8),
        FormatId::A8 => Some(masked::a8),
        FormatId::I4 => Some(indexed::i4),
        FormatId::I8 => Some(indexed::i8),
        FormatId::Bc1 | FormatId::Bc1a => Some(blocks::bc1),
        _ => None,
    }
}

/// Each row is a format, its layout, that layout as assembly knows it, and whether it has the
/// coarse formula. Block formats then name the layout of their patches.
macro_rules! samplers {
    (
        $($constant:ident, $id:ident, $layout:ty, $tuned:tt $(, $coarse:ident)?;)*
        @blocks $($block_constant:ident, $block_id:ident, $patch:ident, $patch_layout:ty, $patching:expr;)*
    ) => {
        $(pub(crate) static $constant: Samplers = Samplers {
            nearest: in_rust!(concat!(stringify!($constant), "_nearest"), nearest::<$layout>),
            linear: tuned!(concat!(stringify!($constant), "_linear"), linear, $tuned, bilinear::<$layout, Linear>),
            srgb: tuned!(concat!(stringify!($constant), "_srgb"), srgb, $tuned, bilinear::<$layout, Srgb>),
            $($coarse: Some(tuned!(concat!(stringify!($constant), "_coarse"), coarse, $tuned, coarse::<_, $layout>)),)?
            decode: decoder!(stringify!($constant), $layout),
            fused_blit: fused_blit(FormatId::$id),
            nearest_over_565: crate::draw::fused::nearest::of(FormatId::$id),
            #[cfg(all(arm_dsp, not(arm_helium)))]
            columnwise: columnwise::of(FormatId::$id),
            ..Samplers::portable::<$layout>()
        };)*
        $(pub(crate) static $block_constant: Samplers = Samplers {
            fused_blit: fused_blit(FormatId::$block_id),
            ..$patch.of_patches(&$patching)
        };)*

        /// A format's samplers with no assembly. Calling this links them all.
        pub(crate) fn portable(id: FormatId) -> &'static Samplers {
            match id {
                $(FormatId::$id => const {
                    &Samplers {
                        $($coarse: Some(coarse::<_, $layout>),)?
                        ..Samplers::portable::<$layout>()
                    }
                },)*
                $(FormatId::$block_id => const {
                    &Samplers::portable::<$patch_layout>().of_patches(const { &$patching })
                },)*
            }
        }
    };
}

samplers! {
    RGBA8, Rgba8, texel::Rgba8, [bytes 4, 0, 1];
    BGRA8, Bgra8, texel::Bgra8, [bytes 4, 2, 1];
    BGRX8, Bgrx8, texel::Bgrx8, [bytes 4, 2, 0];
    RGB8, Rgb8, texel::Rgb8, [bytes 3, 0, 0];
    BGR8, Bgr8, texel::Bgr8, [bytes 3, 2, 0];
    RG8, Rg8, texel::Rg8, [];
    R8, R8, texel::R8, [];
    L8, L8, texel::L8, [];
    A8, A8, texel::A8, [mask];
    RGB565, Rgb565, Rgb565<false>, [fields 0, 0], coarse;
    RGB565_BE, Rgb565Be, Rgb565<true>, [fields 1, 0], coarse;
    RGB565A8, Rgb565A8, Rgb565A8, [fields 0, 1], coarse;
    I4, I4, Palette<4, 3>, [];
    I8, I8, Palette<8, 3>, [bytes 1, 2, 1];
    @blocks
    BC1, Bc1, OPAQUE_INDICES, Palette<8, FULL>, Patching::indexed::<OPAQUE>();
    BC1A, Bc1a, I8, Palette<8, 3>, Patching::indexed::<0>();
    BC2, Bc2, RGBA8, texel::Rgba8, Patching::rgba8::<Bc2>();
    BC3, Bc3, RGBA8, texel::Rgba8, Patching::rgba8::<Bc3>();
}

/// RGBA8's, for texels that have been decoded. It links none of the loops that those never reach.
pub(crate) static DECODED: Samplers = Samplers {
    nearest_over_565: None,
    #[cfg(all(arm_dsp, not(arm_helium)))]
    columnwise: None,
    ..RGBA8
};

static OPAQUE_INDICES: Samplers = Samplers {
    nearest: in_rust!("BC1_nearest", nearest::<Palette<8, FULL>>),
    linear: tuned!("BC1_linear", linear, [bytes 1, 2, 0], bilinear::<Palette<8, FULL>, Linear>),
    srgb: tuned!("BC1_srgb", srgb, [bytes 1, 2, 0], bilinear::<Palette<8, FULL>, Srgb>),
    decode: decoder!("BC1", Palette<8, FULL>),
    ..Samplers::portable::<Palette<8, FULL>>()
};
