//! KTX2 files.

use image::RgbaImage;
use ktx2::{ColorModel, ColorPrimaries, Reader, TransferFunction};
use texlet::{AlphaMode, ColorSpace};

use super::formats::{Stored, stored};
use super::levels::{append, check_layout, upright};
use super::supercompression::inflate;
use crate::asset::{Asset, Shape};
use crate::error::{Error, Result, check_size};
use crate::read::profile::{Conversion, Profile};
use crate::read::source::Source;

pub(super) fn read(bytes: &[u8], named: Option<ColorSpace>) -> Result<Source> {
    let reader = Reader::new(bytes).map_err(|error| match error {
        ktx2::ParseError::UnexpectedEnd => Error::cut_short(),
        other => Error::damaged(other),
    })?;
    let header = reader.header();
    let (width, height) = (header.pixel_width, header.pixel_height.max(1));
    check_size(width, height)?;
    let value = |name| {
        reader
            .key_value_data()
            .find(|(key, _)| *key == name)
            .map_or(&[][..], |pair| pair.1)
    };
    if !value("KTXcubemapIncomplete").is_empty() {
        return Err(Error::Unsupported("a cube with missing faces".into()));
    }
    check_layout(header.layer_count, header.pixel_depth, header.face_count)?;
    let Some(vulkan) = header.format else {
        return Err(Error::Unsupported(match reader.color_model() {
            Some(ColorModel::ETC1S | ColorModel::UASTC) => {
                "Basis Universal (ETC1S or UASTC)".into()
            }
            _ => "a format that Vulkan has no name for".into(),
        }));
    };
    let stored =
        stored(vulkan).ok_or_else(|| Error::Unsupported(format!("the format {vulkan:?}")))?;
    let premultiplied = reader.is_alpha_premultiplied() == Some(true);
    let (color_space, profile) = colors(&reader, vulkan);
    let conversion = Conversion::choose(profile, named, false, true)?;
    let shape = Shape {
        format: stored.format(),
        width,
        height,
        levels: header.level_count.max(1),
        color_space,
        alpha_mode: if premultiplied {
            AlphaMode::Premultiplied
        } else {
            AlphaMode::Coverage
        },
    };
    shape.payload_bytes()?;

    let mut faces = vec![Vec::new(); header.face_count as usize];
    for (level, data) in (0..).zip(reader.levels()) {
        let face_bytes = stored.image_bytes(shape.level_size(level));
        let length = face_bytes * faces.len();
        let data = inflate(data.data, header.supercompression_scheme, length)?;
        if data.len() < length {
            return Err(Error::Truncated(width, height));
        } else if data.len() > length {
            return Err(Error::Damaged(format!(
                "level {level} is too long for its size"
            )));
        }
        for (payload, bytes) in faces.iter_mut().zip(data.chunks(face_bytes)) {
            append(payload, bytes, stored, shape, level)?;
        }
    }

    let asset = swizzled(Asset::new(shape, faces)?, value("KTXswizzle"))?;
    let mut asset = upright(asset, value("KTXorientation"))?;
    if let Some(conversion) = conversion {
        asset = converted(asset, &conversion)?;
    }
    let decoded_from = matches!(stored, Stored::Foreign(_)).then(|| format!("{vulkan:?}"));
    Ok(Source {
        asset,
        container: "ktx2",
        decoded_from,
    })
}

/// The colour space of the bytes, and the profile that they must be converted from, if any.
fn colors(
    reader: &Reader<&[u8]>,
    format: ktx2::Format,
) -> (ColorSpace, std::result::Result<Profile, String>) {
    let transfer = match reader.transfer_function() {
        Some(transfer) => transfer,
        None if format!("{format:?}").contains("SRGB") => TransferFunction::SRGB,
        None => TransferFunction::Linear,
    };
    let primaries = reader.color_primaries().unwrap_or(ColorPrimaries::BT709);
    let space = match transfer {
        TransferFunction::Linear => ColorSpace::Linear,
        _ => ColorSpace::Srgb,
    };
    (space, profile(primaries, transfer))
}

fn profile(
    primaries: ColorPrimaries,
    transfer: TransferFunction,
) -> std::result::Result<Profile, String> {
    let transfer_function = match transfer {
        TransferFunction::ITU => 1,
        TransferFunction::Linear => 8,
        TransferFunction::SRGB => 13,
        other => return Err(format!("the transfer function {other:?}")),
    };
    let color_primaries = match primaries {
        ColorPrimaries::BT709 if transfer != TransferFunction::ITU => return Profile::of_icc(None),
        ColorPrimaries::BT709 => 1,
        ColorPrimaries::BT601EBU => 5,
        ColorPrimaries::BT601SMPTE => 6,
        ColorPrimaries::BT2020 => 9,
        ColorPrimaries::DISPLAYP3 => 12,
        other => return Err(format!("the primaries {other:?}")),
    };
    Profile::of_code_points(png::CodingIndependentCodePoints {
        color_primaries,
        transfer_function,
        matrix_coefficients: 0,
        is_video_full_range_image: true,
    })
}

/// Every level as sRGB.
fn converted(asset: Asset, conversion: &Conversion) -> Result<Asset> {
    let levels = asset.shape.levels;
    let mut asset = asset.decoded(levels)?;
    for payload in &mut asset.faces {
        let texels = (payload.len() / 4) as u32;
        let row = RgbaImage::from_raw(texels, 1, std::mem::take(payload)).expect("whole texels");
        *payload = conversion.apply(row.into());
    }
    asset.shape.color_space = ColorSpace::Srgb;
    Ok(asset)
}

fn swizzled(asset: Asset, swizzle: &[u8]) -> Result<Asset> {
    let Some(swizzle) = swizzle
        .first_chunk::<4>()
        .filter(|&swizzle| swizzle != b"rgba")
    else {
        return Ok(asset);
    };
    let picks = swizzle.map(|letter| b"rgba01".iter().position(|&known| known == letter));
    let [Some(red), Some(green), Some(blue), Some(alpha)] = picks else {
        return Err(Error::Damaged("its swizzle names no channel".into()));
    };
    let levels = asset.shape.levels;
    let mut asset = asset.decoded(levels)?;
    for texel in asset.texels_mut() {
        let choices = [texel[0], texel[1], texel[2], texel[3], 0, 255];
        *texel = [red, green, blue, alpha].map(|pick| choices[pick]);
    }
    Ok(asset)
}
