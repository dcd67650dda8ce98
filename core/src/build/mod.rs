//! Builders: textures made in the caller's buffer.

mod checkerboard;
mod copy;
mod data;
mod rendered;

use crate::error::Error;
use crate::format::{Format, check_payload, full_chain_levels};
use crate::texture::Texture;
pub use checkerboard::Checkerboard;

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

/// A checked buffer whose level 0 is yet to be filled.
struct Canvas<'a> {
    base: &'a mut [u8],
    /// Empty if no chain is wanted.
    mips: &'a mut [u8],
    format: Format,
    size: [u32; 2],
}

impl<'a> Canvas<'a> {
    #[inline(never)]
    fn new(format: Format, size: [u32; 2], mips: Mips, out: &'a mut [u8]) -> Result<Self, Error> {
        if !format.is_writable() {
            return Err(Error::NotWritable);
        }
        let needed = mips.payload_bytes(format, size[0], size[1])?;
        check_payload(needed, out.len(), false)?;
        let payload = out.get_mut(..needed).unwrap_or_default();
        let (base, mips) = payload
            .split_at_mut_checked(format.level_bytes(size[0], size[1]))
            .unwrap_or_default();
        Ok(Self {
            base,
            mips,
            format,
            size,
        })
    }

    /// Level 0 alone, to be read as `like` is.
    fn finish_level(self, like: &Texture<'_>) -> Result<Texture<'a>, Error> {
        Ok(
            Texture::new(self.format, self.size[0], self.size[1], self.base)?
                .with_color_space(like.color_space())
                .with_alpha_mode(like.alpha_mode())
                .with_uv_matrix(like.uv_matrix()),
        )
    }

    /// As [`finish_level`](Self::finish_level), with the chain if one is wanted.
    #[inline(never)]
    fn finish(mut self, like: &Texture<'_>) -> Result<Texture<'a>, Error> {
        let mips = core::mem::take(&mut self.mips);
        let texture = self.finish_level(like)?;
        if mips.is_empty() {
            return Ok(texture);
        }
        texture.build_mips(mips)
    }
}
