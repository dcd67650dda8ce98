//! What every builder decides before it writes a texel.

use crate::color::{AlphaMode, ColorSpace};
use crate::error::Error;
use crate::format::{Format, check_payload, full_chain_levels};
use crate::sampled::SampledTexture;
use crate::sampler::Sampler;
use crate::texture::Texture;
use crate::transform::IDENTITY_MATRIX;

/// Which levels a builder makes.
///
/// ```
/// use texlet::{Format, Mips};
///
/// assert_eq!(Mips::None.payload_bytes(Format::RGB565, 4, 4), Ok(32));
/// assert_eq!(Mips::Full.payload_bytes(Format::RGB565, 4, 4), Ok(32 + 8 + 2));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Mips {
    /// A chain down to 1×1.
    #[default]
    Full,
    /// Level 0 only.
    None,
}

impl Mips {
    /// The length of a payload with these levels: the buffer that a builder needs.
    ///
    /// # Errors
    /// [`Error::ZeroSize`] or [`Error::TooLarge`].
    pub const fn payload_bytes(
        self,
        format: Format,
        width: u32,
        height: u32,
    ) -> Result<usize, Error> {
        let levels = match self {
            Self::Full => full_chain_levels(width, height),
            Self::None => 1,
        };
        format.payload_bytes(width, height, levels)
    }
}

/// The texture that a builder makes. The builder fills the bytes that [`base`](Self::base) gives,
/// and then calls [`finish`](Self::finish).
pub(super) struct Plan {
    pub format: Format,
    pub size: [u32; 2],
    pub mips: Mips,
    pub color_space: ColorSpace,
    pub alpha_mode: AlphaMode,
    pub uv_matrix: [f32; 6],
    pub sampler: &'static Sampler,
}

impl Plan {
    /// For a table of numbers.
    pub const fn data(format: Format, size: [u32; 2], alpha_mode: AlphaMode) -> Self {
        Self {
            format,
            size,
            mips: Mips::None,
            color_space: ColorSpace::Linear,
            alpha_mode,
            uv_matrix: IDENTITY_MATRIX,
            sampler: &Sampler::DATA,
        }
    }

    /// Checks the plan and the buffer, and gives the bytes of level 0.
    #[inline(never)]
    pub fn base<'a>(&self, out: &'a mut [u8]) -> Result<&'a mut [u8], Error> {
        if !self.format.is_writable() {
            return Err(Error::NotWritable);
        }
        let needed = self
            .mips
            .payload_bytes(self.format, self.size[0], self.size[1])?;
        check_payload(needed, out.len(), false)?;
        Ok(self.split(out).0)
    }

    /// Level 0, and what follows it.
    fn split<'a>(&self, out: &'a mut [u8]) -> (&'a mut [u8], &'a mut [u8]) {
        let length = self.format.level_bytes(self.size[0], self.size[1]);
        out.split_at_mut_checked(length).unwrap_or_default()
    }

    /// Level 0 alone. Unlike [`finish`](Self::finish), it links no code for chains.
    #[inline(never)]
    pub fn finish_base<'a>(&self, base: &'a [u8]) -> SampledTexture<'a> {
        Texture::packed(self.format, self.size, 1, base)
            .with_color_space(self.color_space)
            .with_alpha_mode(self.alpha_mode)
            .with_uv_matrix(self.uv_matrix)
            .with_sampler(*self.sampler)
    }

    /// The texture in a buffer that has passed [`base`](Self::base), with any chain.
    #[inline(never)]
    pub fn finish<'a>(&self, out: &'a mut [u8]) -> SampledTexture<'a> {
        let (base, mips) = self.split(out);
        let mut built = self.finish_base(base);
        if self.mips == Mips::Full {
            built.texture.build_checked_mips(mips);
        }
        built
    }
}
