//! The formats that can be drawn into.

use core::fmt;

use super::blend::{Blenders, blenders};
use crate::error::Error;
use crate::format::{Format, FormatId, check_size};

/// A format and the code that writes it. Naming a [`TargetFormat`] links this and no other.
struct Descriptor {
    id: FormatId,
    pixel_bytes: u8,
    blenders: &'static Blenders,
}

/// How a [`Target`](super::Target)'s pixels are stored. Firmware links only those that it names.
///
/// ```
/// use texlet::TargetFormat;
///
/// const STRIP_BYTES: usize = match TargetFormat::RGB565_BE.buffer_bytes(240, 16) {
///     Ok(bytes) => bytes,
///     Err(_) => panic!("not a size that texlet draws"),
/// };
/// assert_eq!(STRIP_BYTES, 7680);
/// ```
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct TargetFormat(&'static Descriptor);

macro_rules! target_formats {
    ($($(#[$doc:meta])* $constant:ident, $id:ident, $bytes:literal;)*) => {
        impl TargetFormat {
            $($(#[$doc])* pub const $constant: Self = {
                static DESCRIPTOR: Descriptor = Descriptor {
                    id: FormatId::$id,
                    pixel_bytes: $bytes,
                    blenders: &blenders::$constant,
                };
                Self(&DESCRIPTOR)
            };)*

            /// Every target format. Naming this links them all.
            pub const ALL: &'static [Self] = &[$(Self::$constant),*];

            /// The texture format that reads such pixels. Calling this links all eight.
            pub const fn texture_format(self) -> Format {
                match self.id() {
                    $(FormatId::$id => Format::$constant,)*
                    _ => Format::RGBA8,
                }
            }
        }
    };
}

target_formats! {
    /// Sixteen bits, red highest, low byte first.
    RGB565, Rgb565, 2;
    /// RGB565 with the high byte first, as SPI panels take it.
    RGB565_BE, Rgb565Be, 2;
    /// The bytes red, green, blue.
    RGB8, Rgb8, 3;
    /// The bytes blue, green, red.
    BGR8, Bgr8, 3;
    /// The bytes red, green, blue and straight alpha.
    RGBA8, Rgba8, 4;
    /// The bytes blue, green, red and straight alpha.
    BGRA8, Bgra8, 4;
    /// The bytes blue, green, red and an unused one, which is written as 255.
    BGRX8, Bgrx8, 4;
    /// One byte of Rec. 709 luma.
    L8, L8, 1;
}

impl TargetFormat {
    /// The format as a value to match on.
    pub const fn id(self) -> FormatId {
        self.0.id
    }

    /// The name that the `texlet` command gives it.
    pub const fn name(self) -> &'static str {
        self.id().name()
    }

    /// The length of one pixel.
    pub const fn pixel_bytes(self) -> usize {
        self.0.pixel_bytes as usize
    }

    /// The length of a buffer with no padding.
    ///
    /// # Errors
    /// [`Error::ZeroSize`] or [`Error::TooLarge`].
    pub const fn buffer_bytes(self, width: u32, height: u32) -> Result<usize, Error> {
        attempt!(check_size(width, height));
        Ok(width as usize * height as usize * self.pixel_bytes())
    }

    pub(crate) const fn has_alpha(self) -> bool {
        matches!(self.id(), FormatId::Rgba8 | FormatId::Bgra8)
    }

    pub(crate) const fn blenders(self) -> &'static Blenders {
        self.0.blenders
    }
}

impl PartialEq for TargetFormat {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl Eq for TargetFormat {}

impl fmt::Debug for TargetFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.id().fmt(f)
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for TargetFormat {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::Format::format(&self.id(), f);
    }
}
