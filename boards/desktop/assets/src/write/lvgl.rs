//! LVGL 9's image files, which hold one level.

use std::path::Path;

use texlet::{AlphaMode, ColorSpace, Format};

use super::draft::Draft;
use crate::alpha::{premultiplied, straight};
use crate::asset::{Asset, Shape};
use crate::error::{Error, Result};
use crate::lvgl::header::{COMPRESSED, Header, PREMULTIPLIED, PREMULTIPLIED_ARGB8888};
use crate::lvgl::{FORMATS, color_format, compression};
use crate::options::Options;

pub(super) fn check_options(options: &Options) -> Result<()> {
    if !options.stride_align.is_power_of_two() {
        return Err(Error::Request(
            "the stride's alignment must be a power of two".into(),
        ));
    }
    options
        .format
        .map_or(Ok(()), |format| code(format, AlphaMode::Coverage).map(drop))
}

fn code(format: Format, alpha_mode: AlphaMode) -> Result<u8> {
    let (_, code) = color_format(format, alpha_mode).ok_or_else(|| {
        let names = FORMATS.map(|known| known.0.name()).join(", ");
        Error::Request(format!(
            "an LVGL file cannot hold {}; choose from {names}",
            format.name()
        ))
    })?;
    Ok(code)
}

pub(super) fn draft(path: &Path, asset: &Asset, options: &Options) -> Result<Draft> {
    let file = file(asset, options).map_err(|error| error.in_file(path))?;
    Draft::new(path, |out| Ok(out.write_all(&file)?))
}

fn file(asset: &Asset, options: &Options) -> Result<Vec<u8>> {
    let Shape {
        format,
        width,
        height,
        color_space,
        alpha_mode,
        ..
    } = asset.shape;
    if asset.is_cube() {
        return Err(Error::Request("an LVGL file cannot hold a cube".into()));
    }
    let row = format.row_bytes(width);
    let stride = row.next_multiple_of(options.stride_align as usize);
    let mut header = Header {
        color_format: code(format, alpha_mode)?,
        flags: 0,
        width: width as u16,
        height: height as u16,
        stride: stride.try_into().map_err(|_| {
            Error::Request(format!("a row takes {stride} bytes, but LVGL allows 65535"))
        })?,
    };

    let (palette, planes) = asset.faces[0].split_at(format.palette_bytes());
    let (rows, alphas) = planes.split_at(row * height as usize);
    let mut data = palette.to_vec();
    append_padded(&mut data, rows, row, stride);
    if format == Format::RGB565A8 && alpha_mode != AlphaMode::Ignored {
        append_padded(&mut data, alphas, width as usize, stride / 2);
    }
    match alpha_mode {
        AlphaMode::Premultiplied if format == Format::BGRA8 => {
            (header.color_format, header.flags) = (PREMULTIPLIED_ARGB8888, PREMULTIPLIED);
            // LVGL premultiplies encoded bytes, where texlet premultiplies light.
            for texel in data.as_chunks_mut().0 {
                *texel = premultiplied(
                    straight(*texel, color_space, alpha_mode),
                    ColorSpace::Linear,
                );
            }
        }
        AlphaMode::Premultiplied if format.has_alpha() && format != Format::A8 => {
            return Err(Error::Request(
                "LVGL draws premultiplied colour only from bgra8".into(),
            ));
        }
        _ => {}
    }
    if let Some(packed) = compression::compress(&data, options.compression, format.row_bytes(1)) {
        header.flags |= COMPRESSED;
        data = packed;
    }
    data.splice(..0, header.to_bytes().into_iter().flatten());
    Ok(data)
}

fn append_padded(data: &mut Vec<u8>, plane: &[u8], row: usize, stride: usize) {
    for row in plane.chunks(row) {
        data.extend_from_slice(row);
        data.resize(data.len() + stride - row.len(), 0);
    }
}
