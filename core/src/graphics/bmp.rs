//! tinybmp's images as textures.

use tinybmp::{Bpp, ChannelMasks, RawBmp, RowOrder};

use crate::error::Error;
use crate::format::{Format, check_size};
use crate::texture::{Planes, Texture};
use crate::transform::UPSIDE_DOWN_MATRIX;

impl<'a> Texture<'a> {
    /// Borrows the rows of a BMP file in RGB565, or of 24 or 32 bits, with no copy. For a `Bmp`,
    /// pass its `as_raw()`.
    ///
    /// Most files store their bottom row first. Such a texture gets a UV transform that turns it the
    /// right way up for every read and draw. So a quad of it wraps as its sampler says, and
    /// [`fetch`](Self::fetch) and a sprite's region count rows from the bottom.
    ///
    /// ```
    /// use texlet::{Sampler, Texture};
    ///
    /// # let mut file = [0; 62];
    /// # for (at, byte) in [(0, b'B'), (1, b'M'), (2, 62), (10, 54), (14, 40), (18, 1), (22, 2), (26, 1), (28, 24), (54, 255), (60, 255)] {
    /// #     file[at] = byte;
    /// # }
    /// let red_over_blue = tinybmp::RawBmp::from_slice(&file).expect("a BMP file");
    /// let texture = Texture::from_bmp(&red_over_blue)?;
    /// assert_eq!(texture.sample(&Sampler::NEAREST, [0.5, 0.25]), [1.0, 0.0, 0.0, 1.0]);
    /// # Ok::<(), texlet::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::BmpFormat`] for a palette or RGB555; otherwise as
    /// [`from_planes`](Self::from_planes).
    pub const fn from_bmp(bmp: &RawBmp<'a>) -> Result<Self, Error> {
        let header = bmp.header();
        let (width, height) = (header.image_size.width, header.image_size.height);
        let format = match (header.bpp, header.channel_masks) {
            (Bpp::Bits16, Some(ChannelMasks::RGB565)) => Format::RGB565,
            (Bpp::Bits24, _) => Format::BGR8,
            (Bpp::Bits32, _) => Format::BGRX8,
            _ => return Err(Error::BmpFormat),
        };
        attempt!(check_size(width, height));
        let texture = attempt!(Self::from_planes(&Planes {
            format,
            width,
            height,
            pixels: bmp.image_data(),
            stride: format.row_bytes(width).next_multiple_of(4),
            extra: &[],
            extra_stride: 0,
        }));
        Ok(match header.row_order {
            RowOrder::TopDown => texture,
            _ => texture.with_uv_matrix(UPSIDE_DOWN_MATRIX),
        })
    }
}
