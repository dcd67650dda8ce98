//! TIFF. `image` lacks its palettes, its grey with alpha, most of its depths and its
//! premultiplied alpha, so the samples that the `tiff` crate unpacks are interpreted here.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageBuffer, Rgba};
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::{PhotometricInterpretation as Model, Tag};
use tiff::{ColorType, TiffError};

use super::picture::Picture;
use crate::error::{Error, Result, check_size};

const ASSOCIATED_ALPHA: u16 = 1;
const STRAIGHT_ALPHA: u16 = 2;

pub(super) fn decode(mut bytes: Vec<u8>) -> Result<Picture> {
    let mut decoder = Decoder::new(Cursor::new(&bytes))?;
    let (width, height) = decoder.dimensions()?;
    check_size(width, height)?;
    let model = Model::from_u16(decoder.get_tag_unsigned(Tag::PhotometricInterpretation)?);
    let mut list = |tag| {
        decoder
            .find_tag_unsigned_vec::<u16>(tag)
            .map(Option::unwrap_or_default)
    };
    let (palette, extra) = (list(Tag::ColorMap)?, list(Tag::ExtraSamples)?);
    let orientation = list(Tag::Orientation)?
        .first()
        .and_then(|&code| Orientation::from_exif(code as u8));
    let icc = decoder.get_tag_u8_vec(Tag::IccProfile).ok();
    let stored =
        [Tag::StripByteCounts, Tag::TileByteCounts].map(|tag| decoder.get_tag_u64_vec(tag));
    let stored = stored
        .into_iter()
        .flatten()
        .flatten()
        .fold(0, u64::saturating_add);
    let is_raw = decoder
        .find_tag_unsigned(Tag::Compression)?
        .unwrap_or(1_u16)
        == 1;
    if stored > bytes.len() as u64
        || is_raw && u64::from(width) * u64::from(height) > 8 * bytes.len() as u64
    {
        return Err(Error::Truncated(width, height));
    }
    if let (Some(Model::RGBPalette), Some(directory)) = (model, decoder.ifd_pointer()) {
        relabel_as_grey(&mut bytes, directory.0 as usize);
    }

    let samples = Samples::read(&bytes)?;
    let colors = match model {
        Some(Model::RGB | Model::YCbCr) => 3,
        Some(Model::CMYK) => 4,
        _ => 1,
    };
    let has_alpha = samples.channels > colors
        && matches!(
            extra.first(),
            None | Some(&(ASSOCIATED_ALPHA | STRAIGHT_ALPHA))
        );
    let entries = palette.len() / 3;
    if model == Some(Model::RGBPalette) && (samples.bits > 16 || entries != 1 << samples.bits) {
        return Err(Error::Damaged(
            "its palette does not match its depth".into(),
        ));
    }
    let texel = |x: u32, y: u32| {
        let at = |channel| samples.fraction(x as usize, y as usize, channel);
        let color = match model {
            Some(Model::RGB) => [0, 1, 2].map(at),
            Some(Model::CMYK) => [0, 1, 2].map(|ink| (1.0 - at(ink)) * (1.0 - at(3))),
            Some(Model::YCbCr) => {
                let [luma, blue, red] = [at(0), at(1) - 128.0 / 255.0, at(2) - 128.0 / 255.0];
                [
                    luma + 1.402 * red,
                    luma - 0.344_136 * blue - 0.714_136 * red,
                    luma + 1.772 * blue,
                ]
            }
            Some(Model::RGBPalette) => {
                let index = (at(0) * (entries - 1) as f32).round() as usize;
                let entry = |channel| palette.get(channel * entries + index).copied().unwrap_or(0);
                [0, 1, 2].map(|channel| f32::from(entry(channel)) / 65535.0)
            }
            _ => [at(0); 3],
        };
        let alpha = if has_alpha { at(colors) } else { 1.0 };
        let associated = extra.first() == Some(&ASSOCIATED_ALPHA) && alpha > 0.0;
        let [red, green, blue] = color.map(|part| if associated { part / alpha } else { part });
        [red, green, blue, alpha]
    };
    let pixels: DynamicImage = if samples.bits > 8 {
        ImageBuffer::from_fn(width, height, |x, y| {
            Rgba(texel(x, y).map(|part| (part * 65535.0 + 0.5) as u16))
        })
        .into()
    } else {
        ImageBuffer::from_fn(width, height, |x, y| {
            Rgba(texel(x, y).map(|part| (part * 255.0 + 0.5) as u8))
        })
        .into()
    };
    let is_grey = matches!(model, Some(Model::BlackIsZero | Model::WhiteIsZero));
    let pixels = match (is_grey, samples.bits > 8) {
        (true, true) => pixels.into_luma_alpha16().into(),
        (true, false) => pixels.into_luma_alpha8().into(),
        (false, _) => pixels,
    };
    Ok(Picture {
        pixels,
        orientation: orientation.unwrap_or(Orientation::NoTransforms),
        icc,
    })
}

/// The `tiff` crate refuses palette images, but unpacks their indices if they are called greys.
fn relabel_as_grey(bytes: &mut [u8], directory: usize) {
    let big_endian = bytes.starts_with(b"MM");
    let short = |value: u16| {
        if big_endian {
            value.to_be_bytes()
        } else {
            value.to_le_bytes()
        }
    };
    let is_big_tiff = bytes[2..4] == short(43);
    let (count, entry, value) = if is_big_tiff { (8, 20, 12) } else { (2, 12, 8) };
    let entries = bytes.get_mut(directory + count..).unwrap_or_default();
    let tag = short(Tag::PhotometricInterpretation.to_u16());
    if let Some(entry) = entries
        .chunks_exact_mut(entry)
        .find(|entry| entry.starts_with(&tag))
    {
        entry[value..value + 2].copy_from_slice(&short(Model::BlackIsZero.to_u16()));
    }
}

/// Decompressed samples, interleaved or in planes.
struct Samples {
    data: DecodingResult,
    bits: usize,
    channels: usize,
    /// Samples from one to the next across, down and through the channels.
    steps: [usize; 3],
}

impl Samples {
    fn read(bytes: &[u8]) -> Result<Self> {
        let mut limits = Limits::default();
        limits.decoding_buffer_size = 8 * (texlet::MAX_SIZE as usize).pow(2);
        limits.intermediate_buffer_size = bytes.len();
        let mut decoder = Decoder::new(Cursor::new(bytes))?.with_limits(limits);
        let color = decoder.colortype()?;
        let (bits, channels) = (
            usize::from(color.bit_depth()),
            usize::from(color.num_samples()),
        );
        if !bits.is_power_of_two() || matches!(color, ColorType::Lab(_)) {
            return Err(Error::Unsupported(format!(
                "the TIFF colour type {color:?}"
            )));
        }
        let mut data = DecodingResult::U8(Vec::new());
        let layout = decoder.read_image_to_buffer(&mut data)?;
        use DecodingResult::{F16, F32, F64, U8, U16, U32};
        if !matches!(data, U8(_) | U16(_) | U32(_) | F16(_) | F32(_) | F64(_)) {
            return Err(Error::Unsupported(
                "TIFF with signed or 64-bit integers".into(),
            ));
        }
        let samples =
            |bytes: Option<std::num::NonZeroUsize>| bytes.map_or(0, |bytes| bytes.get() * 8 / bits);
        let steps = if layout.planes > 1 {
            [1, samples(layout.row_stride), samples(layout.plane_stride)]
        } else {
            [channels, samples(layout.row_stride), 1]
        };
        Ok(Self {
            data,
            bits,
            channels,
            steps,
        })
    }

    /// A sample from 0 to 1.
    fn fraction(&self, x: usize, y: usize, channel: usize) -> f32 {
        let at = x * self.steps[0] + y * self.steps[1] + channel * self.steps[2];
        let sample = match &self.data {
            DecodingResult::U8(data) => data.get(at * self.bits / 8).map(|&byte| {
                let mask = u8::MAX >> (8 - self.bits);
                f32::from(byte >> (8 - self.bits - at * self.bits % 8) & mask) / f32::from(mask)
            }),
            DecodingResult::U16(data) => data.get(at).map(|&sample| f32::from(sample) / 65535.0),
            DecodingResult::U32(data) => {
                data.get(at).map(|&sample| sample as f32 / u32::MAX as f32)
            }
            DecodingResult::F16(data) => data.get(at).map(|sample| sample.to_f32()),
            DecodingResult::F32(data) => data.get(at).copied(),
            DecodingResult::F64(data) => data.get(at).map(|&sample| sample as f32),
            _ => None,
        };
        sample.unwrap_or(0.0)
    }
}

impl From<TiffError> for Error {
    fn from(error: TiffError) -> Self {
        match error {
            TiffError::UnsupportedError(feature) => {
                Self::Unsupported(format!("this TIFF ({feature})"))
            }
            TiffError::IoError(error) => {
                Self::Damaged(format!("it is truncated or corrupt: {error}"))
            }
            other => Self::damaged(other),
        }
    }
}
