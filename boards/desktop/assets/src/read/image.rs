//! Ordinary image files.

use std::io::{Cursor, ErrorKind};

use image::error::LimitErrorKind;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use texlet::ColorSpace;

use super::picture::Picture;
use super::profile::{Conversion, Profile};
use super::source::Source;
use crate::asset::{Asset, Shape};
use crate::error::{Error, Result, check_size};

/// The kind of image that a file starts like, if this build reads it.
pub(super) fn kind(bytes: &[u8]) -> Result<ImageFormat> {
    let format = guess(bytes)?;
    let is_on = match format {
        ImageFormat::Tiff => cfg!(feature = "tiff"),
        // Another crate may have turned on `image`'s own feature.
        ImageFormat::Jpeg => cfg!(feature = "jpeg"),
        _ => format.reading_enabled(),
    };
    is_on
        .then_some(format)
        .ok_or(Error::FeatureOff(name(format)))
}

fn name(format: ImageFormat) -> &'static str {
    match format {
        ImageFormat::Jpeg => "jpeg",
        other => other.extensions_str()[0],
    }
}

fn guess(bytes: &[u8]) -> Result<ImageFormat> {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, Tga, Tiff, WebP};
    match (image::guess_format(bytes), bytes) {
        (Ok(format @ (Png | Jpeg | Bmp | Gif | Tiff | WebP)), _) => Ok(format),
        (_, [b'I', b'I', 43, 0, ..] | [b'M', b'M', 0, 43, ..]) => Ok(Tiff),
        // TGA has no signature, but its kinds of colour map and image, and its depths, are few.
        (_, [_, 1, 1 | 9, ..] | [_, 0 | 1, 2 | 3 | 10 | 11, ..])
            if matches!(bytes.get(16), Some(1 | 8 | 15 | 16 | 24 | 32)) =>
        {
            Ok(Tga)
        }
        (Ok(other), _) => Err(Error::Unsupported(format!("the {other:?} file format"))),
        (Err(_), _) => Err(Error::UnknownKind),
    }
}

pub(super) fn read(bytes: Vec<u8>, named: Option<ColorSpace>) -> Result<Source> {
    let format = kind(&bytes)?;
    let (picture, png_profile) = match format {
        #[cfg(feature = "tiff")]
        ImageFormat::Tiff => (super::tiff::decode(bytes)?, None),
        ImageFormat::Png => (decode(&bytes, format)?, Some(Profile::of_png(&bytes))),
        _ => (decode(&bytes, format)?, None),
    };
    let Picture {
        mut pixels,
        orientation,
        icc,
    } = picture;
    pixels.apply_orientation(orientation);
    let shape = Shape::image(pixels.width(), pixels.height());

    let profile = png_profile.unwrap_or_else(|| Profile::of_icc(icc.as_deref()));
    let deep = pixels.color().bytes_per_pixel() > pixels.color().channel_count();
    let conversion = Conversion::choose(profile, named, deep, pixels.color().has_color())?;
    let payload = match conversion {
        Some(conversion) => conversion.apply(pixels),
        None => pixels.into_rgba8().into_raw(),
    };
    Ok(Source {
        asset: Asset::new(shape, vec![payload])?,
        container: name(format),
        decoded_from: None,
    })
}

fn decode(bytes: &[u8], format: ImageFormat) -> Result<Picture> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(8 * u64::from(texlet::MAX_SIZE).pow(2));
    reader.limits(limits);
    let mut decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    let bits = decoder.original_color_type().bits_per_pixel();
    if is_too_short(
        bytes,
        format,
        u64::from(width) * u64::from(height),
        bits.into(),
    ) {
        return Err(Error::Truncated(width, height));
    }
    let (orientation, icc) = (decoder.orientation()?, decoder.icc_profile()?);
    let pixels = match format {
        #[cfg(feature = "jpeg")]
        ImageFormat::Jpeg => {
            super::jpeg::decode(bytes, width, height, decoder.color_type().has_color())?
        }
        _ => DynamicImage::from_decoder(decoder)?,
    };
    Ok(Picture {
        pixels,
        orientation,
        icc,
    })
}

/// Whether no file of this length could hold so many pixels, however well they compress.
fn is_too_short(bytes: &[u8], format: ImageFormat, pixels: u64, bits: u64) -> bool {
    let length = bytes.len() as u64;
    let word = |at: usize| {
        let word = bytes.get(at..).and_then(<[u8]>::first_chunk);
        word.map_or(0, |&word| u64::from(u32::from_le_bytes(word)))
    };
    match format {
        // Deflate reaches 1032 to 1, and byte 24 gives the bits of each channel or index.
        ImageFormat::Png => pixels * u64::from(bytes[24]) / 8 > 1032 * length,
        // Each 8×8 block takes a bit at least.
        ImageFormat::Jpeg => pixels > 512 * length,
        // Byte 30 says 1 or 2 for run-length coding, which may leave out any pixel.
        ImageFormat::Bmp => !matches!(word(30), 1 | 2) && pixels > 8 * length,
        // A run is at most 128 pixels, and the third byte says whether there are runs.
        ImageFormat::Tga => pixels * bits.min(8) / 8 > length * if bytes[2] > 8 { 64 } else { 1 },
        // A code of twelve bits stands for at most 4096 pixels. A small first frame may lie on a
        // larger canvas.
        ImageFormat::Gif => pixels > 2731 * length + (1 << 22),
        ImageFormat::WebP => word(4) > length,
        _ => false,
    }
}

impl From<ImageError> for Error {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::Unsupported(error) => Self::Unsupported(match error.kind() {
                image::error::UnsupportedErrorKind::GenericFeature(feature) => {
                    format!("the {} feature \"{feature}\"", error.format_hint())
                }
                image::error::UnsupportedErrorKind::Color(color) => {
                    format!("the {} colour type {color:?}", error.format_hint())
                }
                _ => format!("the {} format", error.format_hint()),
            }),
            ImageError::Limits(limit) if limit.kind() == LimitErrorKind::InsufficientMemory => {
                Self::OutOfMemory
            }
            ImageError::IoError(error) if error.kind() == ErrorKind::OutOfMemory => {
                Self::OutOfMemory
            }
            ImageError::IoError(_) => Self::cut_short(),
            other => Self::damaged(other),
        }
    }
}
