//! Raw images as textures.

use embedded_graphics_core::pixelcolor::raw::{BigEndian, LittleEndian};
use embedded_graphics_core::pixelcolor::{Bgr888, Gray8, Rgb565, Rgb888};

use crate::error::Error;
use crate::format::Format;
use crate::texture::Texture;

/// A colour of embedded-graphics whose raw data, in the byte order `BO`, is a [`Format`].
///
/// ```
/// use embedded_graphics_core::pixelcolor::{Rgb565, raw::BigEndian};
/// use texlet::{Format, RawFormat};
///
/// assert_eq!(<Rgb565 as RawFormat<BigEndian>>::FORMAT, Format::RGB565_BE);
/// ```
#[diagnostic::on_unimplemented(note = "texlet reads raw Rgb565, Rgb888, Bgr888 and Gray8")]
pub trait RawFormat<BO> {
    /// That format.
    const FORMAT: Format;
}

macro_rules! raw_formats {
    ($($color:ty: $big:ident, $little:ident;)*) => {$(
        impl RawFormat<BigEndian> for $color {
            const FORMAT: Format = Format::$big;
        }

        impl RawFormat<LittleEndian> for $color {
            const FORMAT: Format = Format::$little;
        }
    )*};
}

raw_formats! {
    Rgb565: RGB565_BE, RGB565;
    Rgb888: RGB8, BGR8;
    Bgr888: BGR8, RGB8;
    Gray8: L8, L8;
}

impl<'a> Texture<'a> {
    /// Borrows what `ImageRaw::<C, BO>::new` takes, or a `Framebuffer`'s `data()`, with no copy.
    /// It cannot take an `ImageRaw` itself, which gives no access to its bytes.
    ///
    /// ```
    /// use embedded_graphics_core::pixelcolor::{Rgb565, raw::BigEndian};
    /// use texlet::Texture;
    ///
    /// let texture = Texture::from_raw::<Rgb565, BigEndian>(&[0xf8, 0x00, 0x00, 0x1f], 1)?;
    /// assert_eq!(texture.fetch(0, 1, 0)?, [0, 0, 255, 255]);
    /// # Ok::<(), texlet::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`new`](Self::new). Data that ends within a row is [`Error::BufferTooShort`].
    pub const fn from_raw<C: RawFormat<BO>, BO>(data: &'a [u8], width: u32) -> Result<Self, Error> {
        let rows = data
            .len()
            .div_ceil(attempt!(C::FORMAT.payload_bytes(width, 1, 1)));
        if rows > u32::MAX as usize {
            return Err(Error::TooLarge);
        }
        Self::new(C::FORMAT, width, rows as u32, data)
    }
}
