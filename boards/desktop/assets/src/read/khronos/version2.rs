//! KTX2 files.

use ktx2::{ColorModel, ColorPrimaries, Reader, TransferFunction};
use texlet::{AlphaMode, ColorSpace, Format};

use super::Source;
use super::foreign::Foreign;
use super::supercompression::inflate;
use crate::asset::{Asset, Shape};
use crate::edit::texels_mut;
use crate::error::{Error, Result, check_size};
use crate::flip::{Flip, flip};

enum Stored {
    Native(Format),
    Foreign(Foreign),
}

pub(super) fn read(bytes: &[u8], named: Option<ColorSpace>) -> Result<Source> {
    let reader = Reader::new(bytes).map_err(|error| match error {
        ktx2::ParseError::UnexpectedEnd => Error::Damaged("it is truncated".into()),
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
    if header.layer_count > 1 {
        return Err(Error::Unsupported(format!(
            "a texture array ({} layers)",
            header.layer_count
        )));
    }
    if header.pixel_depth > 1 {
        return Err(Error::Unsupported("a volume (3D) texture".into()));
    }
    if !matches!(header.face_count, 1 | 6) {
        return Err(Error::Damaged(format!(
            "it has {} faces",
            header.face_count
        )));
    }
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
    let shape = Shape {
        format: match stored {
            Stored::Native(format) => format,
            Stored::Foreign(foreign) => foreign.decoded_format(),
        },
        width,
        height,
        levels: header.level_count.max(1),
        color_space: named.map_or_else(|| color_space(&reader, vulkan), Ok)?,
        alpha_mode: if premultiplied {
            AlphaMode::Premultiplied
        } else {
            AlphaMode::Coverage
        },
    };
    shape.payload_bytes()?;

    let mut faces = vec![Vec::new(); header.face_count as usize];
    for (level, data) in (0..).zip(reader.levels()) {
        let range = shape.level_range(level)?;
        let face_bytes = match stored {
            Stored::Native(_) => range.len(),
            Stored::Foreign(foreign) => foreign.level_bytes(shape.level_size(level)),
        };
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
            match stored {
                Stored::Native(_) => payload.extend_from_slice(bytes),
                Stored::Foreign(foreign) => {
                    payload.resize(range.end, 0);
                    foreign.decode(bytes, shape, level, payload)?;
                }
            }
        }
    }

    let mut asset = swizzled(Asset::new(shape, faces)?, value("KTXswizzle"))?;
    for (letter, direction) in [(b'l', Flip::LeftRight), (b'u', Flip::TopBottom)] {
        if value("KTXorientation").contains(&letter) {
            asset = flip(asset, direction)?;
        }
    }
    let decoded_from = matches!(stored, Stored::Foreign(_)).then(|| format!("{vulkan:?}"));
    Ok(Source {
        asset,
        container: "ktx2",
        decoded_from,
    })
}

fn color_space(reader: &Reader<&[u8]>, format: ktx2::Format) -> Result<ColorSpace> {
    if let Some(primaries) = reader
        .color_primaries()
        .filter(|&known| known != ColorPrimaries::BT709)
    {
        return Err(Error::ColorSpace(format!("the primaries {primaries:?}")));
    }
    match reader.transfer_function() {
        Some(TransferFunction::SRGB) => Ok(ColorSpace::Srgb),
        None if format!("{format:?}").contains("SRGB") => Ok(ColorSpace::Srgb),
        Some(TransferFunction::Linear) | None => Ok(ColorSpace::Linear),
        Some(other) => Err(Error::ColorSpace(format!(
            "the transfer function {other:?}"
        ))),
    }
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
    for texel in texels_mut(&mut asset) {
        let choices = [texel[0], texel[1], texel[2], texel[3], 0, 255];
        *texel = [red, green, blue, alpha].map(|pick| choices[pick]);
    }
    Ok(asset)
}

fn stored(format: ktx2::Format) -> Option<Stored> {
    use dds::Format as Dds;
    use ktx2::Format as Vk;
    let library = |format| Stored::Foreign(Foreign::Library(format));
    let masked = |bytes, masks| Stored::Foreign(Foreign::Masked { bytes, masks });
    Some(match format {
        Vk::R8G8B8A8_UNORM
        | Vk::R8G8B8A8_SRGB
        | Vk::A8B8G8R8_UNORM_PACK32
        | Vk::A8B8G8R8_SRGB_PACK32 => Stored::Native(Format::RGBA8),
        Vk::B8G8R8A8_UNORM | Vk::B8G8R8A8_SRGB => Stored::Native(Format::BGRA8),
        Vk::R8G8B8_UNORM | Vk::R8G8B8_SRGB => Stored::Native(Format::RGB8),
        Vk::B8G8R8_UNORM | Vk::B8G8R8_SRGB => Stored::Native(Format::BGR8),
        Vk::R8G8_UNORM | Vk::R8G8_SRGB => Stored::Native(Format::RG8),
        Vk::R8_UNORM | Vk::R8_SRGB => Stored::Native(Format::R8),
        Vk::R5G6B5_UNORM_PACK16 => Stored::Native(Format::RGB565),
        Vk::BC1_RGB_UNORM_BLOCK | Vk::BC1_RGB_SRGB_BLOCK => Stored::Native(Format::BC1),
        Vk::BC1_RGBA_UNORM_BLOCK | Vk::BC1_RGBA_SRGB_BLOCK => Stored::Native(Format::BC1A),
        Vk::BC2_UNORM_BLOCK | Vk::BC2_SRGB_BLOCK => Stored::Native(Format::BC2),
        Vk::BC3_UNORM_BLOCK | Vk::BC3_SRGB_BLOCK => Stored::Native(Format::BC3),
        Vk::B5G6R5_UNORM_PACK16 => masked(2, [0x1f, 0x7e0, 0xf800, 0]),
        Vk::R4G4B4A4_UNORM_PACK16 => masked(2, [0xf000, 0xf00, 0xf0, 0xf]),
        Vk::B4G4R4A4_UNORM_PACK16 => masked(2, [0xf0, 0xf00, 0xf000, 0xf]),
        Vk::R5G5B5A1_UNORM_PACK16 => masked(2, [0xf800, 0x7c0, 0x3e, 1]),
        Vk::B5G5R5A1_UNORM_PACK16 => masked(2, [0x3e, 0x7c0, 0xf800, 1]),
        Vk::A4R4G4B4_UNORM_PACK16 => masked(2, [0xf00, 0xf0, 0xf, 0xf000]),
        Vk::A4B4G4R4_UNORM_PACK16 => masked(2, [0xf, 0xf0, 0xf00, 0xf000]),
        Vk::A1R5G5B5_UNORM_PACK16 => library(Dds::B5G5R5A1_UNORM),
        Vk::A2R10G10B10_UNORM_PACK32 => masked(4, [0x3ff << 20, 0x3ff << 10, 0x3ff, 3 << 30]),
        Vk::A2B10G10R10_UNORM_PACK32 => library(Dds::R10G10B10A2_UNORM),
        Vk::R8_SNORM => library(Dds::R8_SNORM),
        Vk::R8G8_SNORM => library(Dds::R8G8_SNORM),
        Vk::R8G8B8A8_SNORM => library(Dds::R8G8B8A8_SNORM),
        Vk::R16_UNORM => library(Dds::R16_UNORM),
        Vk::R16_SNORM => library(Dds::R16_SNORM),
        Vk::R16_SFLOAT => library(Dds::R16_FLOAT),
        Vk::R16G16_UNORM => library(Dds::R16G16_UNORM),
        Vk::R16G16_SNORM => library(Dds::R16G16_SNORM),
        Vk::R16G16_SFLOAT => library(Dds::R16G16_FLOAT),
        Vk::R16G16B16_UNORM => masked(6, [0xffff, 0xffff << 16, 0xffff << 32, 0]),
        Vk::R16G16B16A16_UNORM => library(Dds::R16G16B16A16_UNORM),
        Vk::R16G16B16A16_SNORM => library(Dds::R16G16B16A16_SNORM),
        Vk::R16G16B16A16_SFLOAT => library(Dds::R16G16B16A16_FLOAT),
        Vk::R32_SFLOAT => library(Dds::R32_FLOAT),
        Vk::R32G32_SFLOAT => library(Dds::R32G32_FLOAT),
        Vk::R32G32B32_SFLOAT => library(Dds::R32G32B32_FLOAT),
        Vk::R32G32B32A32_SFLOAT => library(Dds::R32G32B32A32_FLOAT),
        Vk::B10G11R11_UFLOAT_PACK32 => library(Dds::R11G11B10_FLOAT),
        Vk::E5B9G9R9_UFLOAT_PACK32 => library(Dds::R9G9B9E5_SHAREDEXP),
        Vk::BC4_UNORM_BLOCK => library(Dds::BC4_UNORM),
        Vk::BC4_SNORM_BLOCK => library(Dds::BC4_SNORM),
        Vk::BC5_UNORM_BLOCK => library(Dds::BC5_UNORM),
        Vk::BC5_SNORM_BLOCK => library(Dds::BC5_SNORM),
        Vk::BC6H_UFLOAT_BLOCK => library(Dds::BC6H_UF16),
        Vk::BC6H_SFLOAT_BLOCK => library(Dds::BC6H_SF16),
        Vk::BC7_UNORM_BLOCK | Vk::BC7_SRGB_BLOCK => library(Dds::BC7_UNORM),
        _ => {
            // Both APIs list ASTC's fourteen block sizes in one order: Vulkan with two codes to
            // each, DXGI with four.
            let size = format
                .value()
                .checked_sub(Vk::ASTC_4x4_UNORM_BLOCK.value())?
                / 2;
            let dxgi = u32::from(dds::header::DxgiFormat::ASTC_4X4_UNORM)
                + 4 * (size < 14).then_some(size)?;
            library(Dds::from_dxgi(dxgi.try_into().ok()?)?)
        }
    })
}
