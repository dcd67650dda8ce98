//! The fields of a DDS header, and what they say about texels.

use crate::color::{AlphaMode, ColorSpace};
use crate::error::Error;
use crate::format::{Format, check_payload};
use crate::stated_color_space::StatedColorSpace;

/// A field, by its index among the file's 32-bit words.
#[derive(Clone, Copy)]
pub(super) enum Field {
    Magic = 0,
    Flags = 2,
    Height = 3,
    Width = 4,
    Pitch = 5,
    Depth = 6,
    Levels = 7,
    /// The first reserved word. [`TAG`] there says that the next two override the header.
    Tag = 8,
    TagColorSpace = 9,
    TagAlphaMode = 10,
    PixelFlags = 20,
    FourCc = 21,
    TexelBits = 22,
    RedMask = 23,
    GreenMask = 24,
    BlueMask = 25,
    AlphaMask = 26,
    Caps2 = 28,
    // The rest are only in a DX10 header.
    DxgiFormat = 32,
    Dimension = 33,
    Misc = 34,
    ArraySize = 35,
    Misc2 = 36,
}

/// Marks a colour space and an alpha mode that neither kind of header can state for its format.
const TAG: u32 = u32::from_le_bytes(*b"TXLT");

const SRGB: StatedColorSpace = StatedColorSpace::Known(ColorSpace::Srgb);
const LINEAR: StatedColorSpace = StatedColorSpace::Known(ColorSpace::Linear);

/// How texels are stored and what they mean.
pub(super) type Encoding = (Format, StatedColorSpace, AlphaMode);

/// The header's bytes. Its own size fields are ignored, as writers get them wrong.
#[derive(Clone, Copy)]
pub(super) struct Header<'a>(&'a [u8]);

impl<'a> Header<'a> {
    /// Splits a file into its header and its data.
    pub const fn split(file: &'a [u8]) -> Result<(Self, &'a [u8]), Error> {
        if Self(file).get(Field::Magic) != u32::from_le_bytes(*b"DDS ") {
            return Err(Error::NotDds);
        }
        let length = if Self(file).is_dx10() { 148 } else { 128 };
        attempt!(check_payload(length, file.len(), false));
        let (header, data) = crate::texture::split(file, length);
        Ok((Self(header), data))
    }

    /// A field, or 0 if the header ends before it.
    #[inline(never)]
    pub const fn get(self, field: Field) -> u32 {
        let (_, rest) = crate::texture::split(self.0, 4 * field as usize);
        match rest.first_chunk() {
            Some(bytes) => u32::from_le_bytes(*bytes),
            None => 0,
        }
    }

    /// The code that names the format, unless the flags say that masks describe it.
    const fn four_cc(self) -> Option<[u8; 4]> {
        const FOUR_CC: u32 = 0x4;
        let (flags, code) = (self.get(Field::PixelFlags), self.get(Field::FourCc));
        if flags & FOUR_CC != 0 || (code != 0 && (flags == 0 || self.get(Field::TexelBits) == 0)) {
            Some(code.to_le_bytes())
        } else {
            None
        }
    }

    const fn is_dx10(self) -> bool {
        matches!(self.four_cc(), Some([b'D', b'X', b'1', b'0']))
    }

    pub const fn encoding(self) -> Result<Encoding, Error> {
        let (format, mut color_space, mut alpha_mode) = attempt!(match self.four_cc() {
            None => self.masked_encoding(),
            Some(code) => match &code {
                b"DX10" => self.dxgi_encoding(),
                b"DXT1" => Ok((Format::BC1A, SRGB, AlphaMode::Coverage)),
                b"DXT3" => Ok((Format::BC2, SRGB, AlphaMode::Coverage)),
                b"DXT5" => Ok((Format::BC3, SRGB, AlphaMode::Coverage)),
                b"DXT2" | b"DXT4" => Err(Error::DdsPremultiplied),
                _ => Err(Error::DdsFormat),
            },
        });
        if self.get(Field::Tag) == TAG {
            alpha_mode = alpha_mode_of(self.get(Field::TagAlphaMode));
            color_space = match self.get(Field::TagColorSpace) {
                0 => SRGB,
                1 => LINEAR,
                _ => StatedColorSpace::Uninterpreted,
            };
        }
        Ok((format, color_space, alpha_mode))
    }

    const fn dxgi_encoding(self) -> Result<Encoding, Error> {
        let code = self.get(Field::DxgiFormat);
        let format = match code {
            27..=29 => Format::RGBA8,
            48 | 49 => Format::RG8,
            60 | 61 => Format::R8,
            65 => Format::A8,
            70..=72 => Format::BC1A,
            73..=75 => Format::BC2,
            76..=78 => Format::BC3,
            85 => Format::RGB565,
            87 | 90 | 91 => Format::BGRA8,
            88 | 92 | 93 => Format::BGRX8,
            _ => return Err(Error::DdsFormat),
        };
        let color_space = match code {
            29 | 72 | 75 | 78 | 91 | 93 => SRGB,
            // TYPELESS: the program that reads it chooses.
            27 | 48 | 60 | 70 | 73 | 76 | 90 | 92 => StatedColorSpace::Uninterpreted,
            _ => LINEAR,
        };
        let alpha_mode = alpha_mode_of(self.get(Field::Misc2) & 7);
        Ok((format, color_space, alpha_mode))
    }

    const fn masked_encoding(self) -> Result<Encoding, Error> {
        const ALPHA: u32 = 0x1 | 0x2;
        const PREMULTIPLIED: u32 = 0x8000;
        const LUMINANCE: u32 = 0x2_0000;
        // Palettes, whose entries are not in the order of `I8`'s; YUV; and signed bump maps.
        const FOREIGN: u32 = 0x8 | 0x20 | 0x200 | 0x4_0000 | 0x8_0000;

        let flags = self.get(Field::PixelFlags);
        let alpha = match flags & ALPHA {
            0 => 0,
            _ => self.get(Field::AlphaMask),
        };
        let color = [
            self.get(Field::RedMask),
            self.get(Field::GreenMask),
            self.get(Field::BlueMask),
        ];
        let mut alpha_mode = AlphaMode::Coverage;
        let format = match (self.get(Field::TexelBits), color, alpha) {
            _ if flags & FOREIGN != 0 => return Err(Error::DdsFormat),
            (_, _, 1..) if flags & PREMULTIPLIED != 0 => return Err(Error::DdsPremultiplied),
            (32, [0xff, 0xff00, 0xff_0000], 0xff00_0000) => Format::RGBA8,
            (32, [0xff, 0xff00, 0xff_0000], 0) => {
                alpha_mode = AlphaMode::Ignored;
                Format::RGBA8
            }
            (32, [0xff_0000, 0xff00, 0xff], 0xff00_0000) => Format::BGRA8,
            (32, [0xff_0000, 0xff00, 0xff], 0) => Format::BGRX8,
            (24, [0xff, 0xff00, 0xff_0000], _) => Format::RGB8,
            (24, [0xff_0000, 0xff00, 0xff], _) => Format::BGR8,
            (16, [0xf800, 0x7e0, 0x1f], 0) => Format::RGB565,
            (16, [0xff, 0xff00, 0], 0) => Format::RG8,
            (8, _, 0xff) => Format::A8,
            (8, [0xff, 0, 0], 0) if flags & LUMINANCE == 0 => Format::R8,
            (8, [0xff, _, _], 0) => Format::L8,
            _ => return Err(Error::DdsFormat),
        };
        Ok((format, SRGB, alpha_mode))
    }
}

/// The alpha mode of a `DDS_ALPHA_MODE`.
const fn alpha_mode_of(code: u32) -> AlphaMode {
    match code {
        2 => AlphaMode::Premultiplied,
        3 => AlphaMode::Ignored,
        4 => AlphaMode::Separate,
        _ => AlphaMode::Coverage,
    }
}
