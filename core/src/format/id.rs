//! Formats as plain values.

/// A [`Format`](crate::Format) as a plain value to match on. Naming one links no code.
///
/// ```
/// use texlet::{FormatId, Texture};
///
/// assert!(matches!(Texture::BLANK.format().id(), FormatId::L8 | FormatId::A8));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum FormatId {
    /// [`Format::RGBA8`](crate::Format::RGBA8).
    Rgba8,
    /// [`Format::BGRA8`](crate::Format::BGRA8).
    Bgra8,
    /// [`Format::BGRX8`](crate::Format::BGRX8).
    Bgrx8,
    /// [`Format::RGB8`](crate::Format::RGB8).
    Rgb8,
    /// [`Format::BGR8`](crate::Format::BGR8).
    Bgr8,
    /// [`Format::RG8`](crate::Format::RG8).
    Rg8,
    /// [`Format::R8`](crate::Format::R8).
    R8,
    /// [`Format::L8`](crate::Format::L8).
    L8,
    /// [`Format::A8`](crate::Format::A8).
    A8,
    /// [`Format::RGB565`](crate::Format::RGB565).
    Rgb565,
    /// [`Format::RGB565_BE`](crate::Format::RGB565_BE).
    Rgb565Be,
    /// [`Format::RGB565A8`](crate::Format::RGB565A8).
    Rgb565A8,
    /// [`Format::I4`](crate::Format::I4).
    I4,
    /// [`Format::I8`](crate::Format::I8).
    I8,
    /// [`Format::BC1`](crate::Format::BC1).
    Bc1,
    /// [`Format::BC1A`](crate::Format::BC1A).
    Bc1a,
    /// [`Format::BC2`](crate::Format::BC2).
    Bc2,
    /// [`Format::BC3`](crate::Format::BC3).
    Bc3,
}

/// The smallest piece of a row: a texel, a byte of two indices, or a block.
#[derive(Clone, Copy)]
pub(crate) struct Unit {
    pub width_log2: u8,
    pub bytes: u8,
}

impl Unit {
    /// log2 of its width and its height. Only a block is more than a row high.
    #[inline(always)]
    pub const fn size_log2(self) -> [u8; 2] {
        [self.width_log2 % 4, self.width_log2 & 2]
    }
}

impl FormatId {
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Rgba8 => "rgba8",
            Self::Bgra8 => "bgra8",
            Self::Bgrx8 => "bgrx8",
            Self::Rgb8 => "rgb8",
            Self::Bgr8 => "bgr8",
            Self::Rg8 => "rg8",
            Self::R8 => "r8",
            Self::L8 => "l8",
            Self::A8 => "a8",
            Self::Rgb565 => "rgb565",
            Self::Rgb565Be => "rgb565-be",
            Self::Rgb565A8 => "rgb565a8",
            Self::I4 => "i4",
            Self::I8 => "i8",
            Self::Bc1 => "bc1",
            Self::Bc1a => "bc1a",
            Self::Bc2 => "bc2",
            Self::Bc3 => "bc3",
        }
    }

    pub(super) const fn unit(self) -> Unit {
        use FormatId::*;
        let (width_log2, bytes) = match self {
            Rgba8 | Bgra8 | Bgrx8 => (0, 4),
            Rgb8 | Bgr8 => (0, 3),
            Rg8 | Rgb565 | Rgb565Be | Rgb565A8 => (0, 2),
            R8 | L8 | A8 | I8 => (0, 1),
            I4 => (1, 1),
            Bc1 | Bc1a => (2, 8),
            Bc2 | Bc3 => (2, 16),
        };
        Unit { width_log2, bytes }
    }
}
