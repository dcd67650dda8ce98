//! JPEG pixels. `image` fills a cut-off or corrupt scan with grey and reports nothing, so its
//! decoder is called directly.

use image::{DynamicImage, GrayImage, RgbImage};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::error::{Error, Result};

const PROGRESSIVE_FRAME: u8 = 0xc2;
const END: u8 = 0xd9;
const SCAN: u8 = 0xda;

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
    let pixels = if segments(bytes).any(|(marker, _)| marker == END) {
        scans(bytes, channels, true)?
    } else {
        without_end_marker(bytes, channels)?
    };
    let image = if has_color {
        RgbImage::from_raw(width, height, pixels).map(DynamicImage::from)
    } else {
        GrayImage::from_raw(width, height, pixels).map(DynamicImage::from)
    };
    image.ok_or(Error::Truncated(width, height))
}

fn scans(bytes: &[u8], channels: ColorSpace, strict: bool) -> Result<Vec<u8>> {
    let options = DecoderOptions::default().jpeg_set_out_colorspace(channels);
    // Cameras pad their headers, so only the scans are read strictly.
    let mut decoder =
        JpegDecoder::new_with_options(ZCursor::new(bytes), options.set_strict_mode(false));
    decoder.decode_headers().map_err(Error::damaged)?;
    decoder.set_options(options.set_strict_mode(strict));
    decoder
        .decode()
        .map_err(|error| Error::Damaged(format!("its pixels are truncated or corrupt: {error}")))
}

/// Some cameras leave out the end marker. A file that lacks more than that is refused.
fn without_end_marker(bytes: &[u8], channels: ColorSpace) -> Result<Vec<u8>> {
    // The file may stop halfway through the marker.
    let bytes = bytes.strip_suffix(&[0xff]).unwrap_or(bytes);
    let ended = |filler: &[u8]| [bytes, filler, &[0xff, END]].concat();
    let pixels = scans(&ended(&[]), channels, true)?;
    // The decoder notices a short baseline scan, but pads a progressive one with zeros. If other
    // padding gives the same pixels, it has read none.
    if let Some((_, frame)) = segments(bytes).find(|&(marker, _)| marker == PROGRESSIVE_FRAME) {
        let components = usize::from(frame.get(5).copied().unwrap_or(0));
        if finished_coefficients(bytes) < 64 * components
            || scans(&ended(&[0xa5; 64]), channels, false).ok().as_ref() != Some(&pixels)
        {
            return Err(Error::cut_short());
        }
    }
    Ok(pixels)
}

/// How many of a block's coefficients, over all components, some scan gives the last bit of.
fn finished_coefficients(bytes: &[u8]) -> usize {
    let finished = |segment: (u8, &[u8])| match segment {
        (SCAN, &[components, .., first, last, bits]) if bits & 0xf == 0 => {
            usize::from(components) * (first..=last).len()
        }
        _ => 0,
    };
    segments(bytes).map(finished).sum()
}

/// Each marker with its content, stepping over coded data and so over any thumbnail.
fn segments(mut rest: &[u8]) -> impl Iterator<Item = (u8, &[u8])> {
    std::iter::from_fn(move || {
        let is_marker = |pair: &[u8]| matches!(pair, [0xff, 0xc0..=0xcf | END..=0xfe]);
        let at = rest.windows(2).position(is_marker)?;
        let marker = rest[at + 1];
        rest = &rest[at + 2..];
        if marker == END {
            return Some((END, &[][..]));
        }
        let length = u16::from_be_bytes(*rest.first_chunk()?);
        let content = rest.get(2..usize::from(length.max(2)))?;
        rest = &rest[2 + content.len()..];
        Some((marker, content))
    })
}
