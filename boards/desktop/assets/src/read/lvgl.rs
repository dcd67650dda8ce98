//! LVGL 9's image files: a header, any palette, the rows, and any plane of alpha.

use std::borrow::Cow;

use texlet::{AlphaMode, ColorSpace, Format};

use super::foreign::Foreign;
use super::source::Source;
use crate::alpha::straight;
use crate::asset::{Asset, Shape};
use crate::error::{Error, Result, check_size};
use crate::lvgl::header::{COMPRESSED, Header, PREMULTIPLIED, PREMULTIPLIED_ARGB8888};
use crate::lvgl::{FORMATS, compression};

/// How texels are stored, and so what they are loaded as.
#[derive(Clone, Copy)]
enum Stored {
    Native(Format),
    /// Indices of one or two bits, loaded as `I4`.
    Indices(usize),
    /// Alphas of one, two or four bits, loaded as `A8`.
    Alphas(usize),
    Masked(Foreign),
}

impl Stored {
    /// With LVGL's name for it, unless texlet has the format.
    fn of(code: u8) -> Result<(Self, Option<&'static str>)> {
        if let Some(&(format, ..)) = FORMATS.iter().find(|known| known.2 == code) {
            return Ok((Self::Native(format), None));
        }
        let masked = |bytes, masks| Self::Masked(Foreign::Masked { bytes, masks });
        let absent = |name: &str| Err(Error::Unsupported(format!("LVGL's colour format {name}")));
        let (stored, name) = match code {
            0x07 => (Self::Indices(1), "I1"),
            0x08 => (Self::Indices(2), "I2"),
            0x0b => (Self::Alphas(1), "A1"),
            0x0c => (Self::Alphas(2), "A2"),
            0x0d => (Self::Alphas(4), "A4"),
            0x13 => (masked(3, [0xf800, 0x7e0, 0x1f, 0xff_0000]), "ARGB8565"),
            0x15 => (masked(2, [0xff, 0xff, 0xff, 0xff00]), "AL88"),
            0x16 => (masked(2, [0x7c00, 0x3e0, 0x1f, 0x8000]), "ARGB1555"),
            0x17 => (masked(2, [0xf00, 0xf0, 0xf, 0xf000]), "ARGB4444"),
            0x18 => (masked(1, [0x30, 0xc, 0x3, 0xc0]), "ARGB2222"),
            PREMULTIPLIED_ARGB8888 => (Self::Native(Format::BGRA8), "ARGB8888_PREMULTIPLIED"),
            0x02 => return absent("RAW_ALPHA"),
            0x20..=0x27 => return absent("YUV"),
            0x30..=0x35 => return absent("NEMA_TSC"),
            _ => return absent(&format!("{code:#04x}")),
        };
        Ok((stored, Some(name)))
    }

    fn row_bytes(self, width: u32) -> usize {
        match self {
            Self::Native(format) => format.row_bytes(width),
            Self::Indices(bits) | Self::Alphas(bits) => (width as usize * bits).div_ceil(8),
            Self::Masked(foreign) => foreign.level_bytes((width, 1)),
        }
    }

    fn palette_bytes(self) -> usize {
        match self {
            Self::Native(format) => format.palette_bytes(),
            Self::Indices(bits) => 4 << bits,
            _ => 0,
        }
    }

    fn format(self) -> Format {
        match self {
            Self::Native(format) => format,
            Self::Indices(_) => Format::I4,
            Self::Alphas(_) => Format::A8,
            Self::Masked(foreign) => foreign.decoded_format(),
        }
    }

    /// Adds a row, without its padding, to a payload.
    fn append(self, payload: &mut Vec<u8>, row: &[u8], width: u32) -> Result<()> {
        // The leftmost texel has the top bits of a byte.
        let field = |x: usize, bits: usize| row[x * bits / 8] << (x * bits % 8) >> (8 - bits);
        let columns = 0..width as usize;
        match self {
            Self::Native(_) => payload.extend_from_slice(row),
            Self::Indices(bits) => {
                payload.extend(
                    columns
                        .step_by(2)
                        .map(|x| field(x, bits) << 4 | field(x + 1, bits)),
                );
            }
            Self::Alphas(bits) => {
                payload.extend(columns.map(|x| field(x, bits) * (255 / ((1 << bits) - 1))));
            }
            Self::Masked(foreign) => {
                let start = payload.len();
                payload.resize(start + self.format().row_bytes(width), 0);
                foreign.decode(row, Shape::image(width, 1), 0, &mut payload[start..])?;
            }
        }
        Ok(())
    }
}

pub(super) fn read(bytes: &[u8]) -> Result<Source> {
    let (header, data) = Header::read(bytes)?;
    let (stored, foreign_name) = Stored::of(header.color_format)?;
    let (width, height) = (header.width.into(), header.height.into());
    check_size(width, height)?;
    let row = stored.row_bytes(width);
    let stride = match usize::from(header.stride) {
        0 => row,
        stride if stride >= row => stride,
        stride => {
            return Err(Error::Damaged(format!(
                "its stride is {stride} bytes, but a row takes {row}"
            )));
        }
    };
    let format = stored.format();
    let alpha_stride = if format == Format::RGB565A8 {
        stride / 2
    } else {
        0
    };
    let length = stored.palette_bytes() + (stride + alpha_stride) * height as usize;
    let data = match header.flags & COMPRESSED {
        0 => Cow::Borrowed(data),
        _ => Cow::Owned(compression::decompress(data, length, stored.row_bytes(1))?),
    };
    let data = data.get(..length).ok_or(Error::Truncated(width, height))?;
    let (palette, planes) = data.split_at(stored.palette_bytes());
    let (rows, alphas) = planes.split_at(stride * height as usize);

    let shape = Shape {
        format,
        ..Shape::image(width, height)
    };
    let mut payload = Vec::with_capacity(shape.payload_bytes()?);
    payload.extend_from_slice(palette);
    payload.resize(format.palette_bytes(), 0);
    for padded in rows.chunks(stride) {
        stored.append(&mut payload, &padded[..row], width)?;
    }
    for padded in alphas.chunks(alpha_stride.max(1)) {
        payload.extend_from_slice(&padded[..width as usize]);
    }

    let mut asset = Asset::new(shape, vec![payload])?;
    let is_premultiplied =
        header.flags & PREMULTIPLIED != 0 || header.color_format == PREMULTIPLIED_ARGB8888;
    if is_premultiplied && format.has_alpha() && format != Format::A8 {
        // LVGL premultiplies encoded bytes, where texlet premultiplies light, so it is undone.
        let undo = |texel| straight(texel, ColorSpace::Linear, AlphaMode::Premultiplied);
        asset = asset.mapped(1, undo);
    }
    Ok(Source {
        asset,
        container: "lvgl",
        decoded_from: foreign_name.map(str::to_owned),
    })
}
