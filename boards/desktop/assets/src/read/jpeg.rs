//! JPEG pixels. `image` fills a cut-off or corrupt scan with grey and reports nothing, so its
//! decoder is called directly.

use image::{DynamicImage, GrayImage, RgbImage};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::error::{Error, Result};

pub(super) fn decode(
    bytes: &[u8],
    width: u32,
    height: u32,
    has_color: bool,
) -> Result<DynamicImage> {
    let channels = if has_color {
        ColorSpace::RGB
    } else {
        ColorSpace::Luma
    };
    let options = DecoderOptions::default().jpeg_set_out_colorspace(channels);
    // Cameras pad their headers, so only the scans are read strictly.
    let mut decoder =
        JpegDecoder::new_with_options(ZCursor::new(bytes), options.set_strict_mode(false));
    decoder.decode_headers().map_err(Error::damaged)?;
    decoder.set_options(options.set_strict_mode(true));
    let pixels = decoder
        .decode()
        .map_err(|error| Error::Damaged(format!("its pixels are truncated or corrupt: {error}")))?;
    let image = if has_color {
        RgbImage::from_raw(width, height, pixels).map(DynamicImage::from)
    } else {
        GrayImage::from_raw(width, height, pixels).map(DynamicImage::from)
    };
    image.ok_or(Error::Truncated(width, height))
}
