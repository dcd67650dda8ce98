//! DDS files that the core views in place.

use std::io::Write;

use dds::header::{
    self, Dx9Header, Dx9PixelFormat, Dx10Header, DxgiFormat, FourCC, Header, MaskPixelFormat,
    PixelFormatFlags, RgbBitCount,
};
use texlet::{AlphaMode, ColorSpace, Format, FormatId};

use crate::asset::{Asset, Shape, has_black_holes};
use crate::error::{Error, Result};

/// Opens the reserved words when they state the colour space and alpha mode, as neither header
/// can for some formats.
const TAG: u32 = u32::from_le_bytes(*b"TXLT");

pub(super) fn check_format(format: Format) -> Result<()> {
    if old_format(format).is_some() || dxgi_format(format).is_some() {
        return Ok(());
    }
    Err(Error::Request(format!(
        "DDS cannot hold {}; write .c or .rs instead",
        format.name()
    )))
}

pub(super) fn write(asset: &Asset, mut out: &mut dyn Write) -> Result<()> {
    let Shape {
        format,
        width,
        height,
        levels,
        color_space,
        mut alpha_mode,
    } = asset.shape;
    // DDS has no opaque DXT1, so only this keeps such texels black.
    if has_black_holes(asset) {
        alpha_mode = AlphaMode::Ignored;
    }
    let alpha = match alpha_mode {
        // It is read as straight, and D3DX loads no file that states any other.
        AlphaMode::Coverage => header::AlphaMode::Unknown,
        AlphaMode::Premultiplied => header::AlphaMode::Premultiplied,
        AlphaMode::Ignored => header::AlphaMode::Opaque,
        AlphaMode::Separate => header::AlphaMode::Custom,
    };
    let is_cube = asset.is_cube();
    let is_srgb = color_space == ColorSpace::Srgb;
    let old = old_format(format).map(|format| {
        let new = if is_cube {
            Dx9Header::new_cube_map
        } else {
            Dx9Header::new_image
        };
        Header::from(new(width, height, format))
    });
    let dx10 = dxgi_format(format).map(|format| {
        let new = if is_cube {
            Dx10Header::new_cube_map
        } else {
            Dx10Header::new_image
        };
        let format = if is_srgb { format.to_srgb() } else { format };
        Header::from(new(width, height, format).with_alpha_mode(alpha))
    });
    // More tools read the old header, so it comes first.
    let (header, needs_tag) = match (old, dx10) {
        (Some(old), _) if is_srgb && alpha_mode == AlphaMode::Coverage => (old, false),
        (_, Some(dx10)) if dx10.is_srgb() == is_srgb => (dx10, false),
        (Some(header), _) | (_, Some(header)) => (header, true),
        (None, None) => return check_format(format),
    };
    let mut raw = header.with_mipmap_count(levels).to_raw();
    if is_cube {
        raw.caps |= header::Caps::COMPLEX;
    }
    if needs_tag {
        raw.reserved1[..3].copy_from_slice(&[TAG, u32::from(!is_srgb), alpha.into()]);
    }
    out.write_all(&Header::MAGIC)?;
    raw.write(&mut out)?;
    Ok(asset
        .faces
        .iter()
        .try_for_each(|payload| out.write_all(payload))?)
}

fn old_format(format: Format) -> Option<Dx9PixelFormat> {
    use PixelFormatFlags as Flags;
    let (flags, [r_bit_mask, g_bit_mask, b_bit_mask, a_bit_mask]) = match format.id() {
        FormatId::Bc1 | FormatId::Bc1a => return Some(FourCC::DXT1.into()),
        FormatId::Bc2 => return Some(FourCC::DXT3.into()),
        FormatId::Bc3 => return Some(FourCC::DXT5.into()),
        FormatId::Rgba8 => (Flags::RGBA, [0xff, 0xff << 8, 0xff << 16, 0xff << 24]),
        FormatId::Bgra8 => (Flags::RGBA, [0xff << 16, 0xff << 8, 0xff, 0xff << 24]),
        FormatId::Rgb8 => (Flags::RGB, [0xff, 0xff << 8, 0xff << 16, 0]),
        FormatId::Bgr8 | FormatId::Bgrx8 => (Flags::RGB, [0xff << 16, 0xff << 8, 0xff, 0]),
        FormatId::Rgb565 => (Flags::RGB, [0xf800, 0x7e0, 0x1f, 0]),
        FormatId::L8 => (Flags::LUMINANCE, [0xff, 0, 0, 0]),
        FormatId::A8 => (Flags::ALPHA, [0, 0, 0, 0xff]),
        _ => return None,
    };
    let rgb_bit_count = RgbBitCount::try_from(8 * format.row_bytes(1) as u32).ok()?;
    Some(
        MaskPixelFormat {
            flags,
            rgb_bit_count,
            r_bit_mask,
            g_bit_mask,
            b_bit_mask,
            a_bit_mask,
        }
        .into(),
    )
}

fn dxgi_format(format: Format) -> Option<DxgiFormat> {
    Some(match format.id() {
        FormatId::Rgba8 => DxgiFormat::R8G8B8A8_UNORM,
        FormatId::Bgra8 => DxgiFormat::B8G8R8A8_UNORM,
        FormatId::Bgrx8 => DxgiFormat::B8G8R8X8_UNORM,
        FormatId::Rg8 => DxgiFormat::R8G8_UNORM,
        FormatId::R8 => DxgiFormat::R8_UNORM,
        FormatId::A8 => DxgiFormat::A8_UNORM,
        FormatId::Rgb565 => DxgiFormat::B5G6R5_UNORM,
        FormatId::Bc1 | FormatId::Bc1a => DxgiFormat::BC1_UNORM,
        FormatId::Bc2 => DxgiFormat::BC2_UNORM,
        FormatId::Bc3 => DxgiFormat::BC3_UNORM,
        _ => return None,
    })
}
