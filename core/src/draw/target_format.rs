//! The formats that can be drawn into.

use core::fmt;

use super::store::Stores;
use crate::error::Error;
use crate::format::{Format, FormatId, check_size};

/// The code that writes a format. Naming a [`TargetFormat`] links this and no other.
pub(crate) struct Writer {
    id: FormatId,
    pub pixel_bytes: u8,
    /// Whether the high byte of RGB565 comes first, or else blue does.
    pub reordered: bool,
    /// 255 if it has a byte that holds no channel.
    pub padding: u8,
    /// The general path has those of RGB565.
    pub stores: Option<&'static Stores>,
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
pub struct TargetFormat(&'static Writer);

macro_rules! target_formats {
    ($($(#[$doc:meta])* $constant:ident, $id:ident, $bytes:literal, $stores:expr, $reordered:literal;)*) => {
        impl TargetFormat {
            $($(#[$doc])* pub const $constant: Self = {
                static WRITER: Writer = Writer {
                    id: FormatId::$id,
                    pixel_bytes: $bytes,
                    reordered: $reordered,
                    padding: if matches!(FormatId::$id, FormatId::Bgrx8) { 255 } else { 0 },
                    stores: $stores,
                };
                Self(&WRITER)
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
    RGB565, Rgb565, 2, None, false;
    /// RGB565 with the high byte first, as SPI panels take it.
    RGB565_BE, Rgb565Be, 2, None, true;
    /// The bytes red, green, blue.
    RGB8, Rgb8, 3, Some(&Stores::THREE_BYTES), false;
    /// The bytes blue, green, red.
    BGR8, Bgr8, 3, Some(&Stores::THREE_BYTES), true;
    /// The bytes red, green, blue and straight alpha.
    RGBA8, Rgba8, 4, Some(&Stores::FOUR_BYTES), false;
    /// The bytes blue, green, red and straight alpha.
    BGRA8, Bgra8, 4, Some(&Stores::FOUR_BYTES), true;
    /// The bytes blue, green, red and an unused one, which is written as 255.
    BGRX8, Bgrx8, 4, Some(&Stores::FOUR_BYTES), true;
    /// One byte of Rec. 709 luma.
    L8, L8, 1, Some(&Stores::LUMA), false;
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

    pub(crate) const fn writer(self) -> &'static Writer {
        self.0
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
