//! The fields of a DDS header, and what they say about texels.

use crate::color::{AlphaMode, ColorSpace};
use crate::error::Error;
use crate::format::{Format, check_payload};
use crate::rolled::keep_rolled;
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
const TAG: u32 = four_cc(b"TXLT");

const DX10: u32 = four_cc(b"DX10");
/// With a digit from 1 to 5 in its top byte.
const DXT: u32 = four_cc(b"DXT\0");

const fn four_cc(name: &[u8; 4]) -> u32 {
    u32::from_le_bytes(*name)
}

/// In [`DXGI`]: the format has no such code.
const NONE: u8 = u8::MAX;

/// Each format's DXGI codes: `TYPELESS`, `UNORM` and `UNORM_SRGB`.
const DXGI: &[(Format, [u8; 3])] = &[
    (Format::RGBA8, [27, 28, 29]),
    (Format::RG8, [48, 49, NONE]),
    (Format::R8, [60, 61, NONE]),
    (Format::A8, [NONE, 65, NONE]),
    (Format::BC1A, [70, 71, 72]),
    (Format::BC2, [73, 74, 75]),
    (Format::BC3, [76, 77, 78]),
    (Format::RGB565, [NONE, 85, NONE]),
    (Format::BGRA8, [90, 87, 91]),
    (Format::BGRX8, [92, 88, 93]),
];

/// Direct3D 9's numbers for formats, which some tools write in place of a FourCC.
const fn numbered(code: u32) -> Result<Encoding, Error> {
    let format = match code {
        20 => Format::BGR8,
        21 => Format::BGRA8,
        22 => Format::BGRX8,
        23 => Format::RGB565,
        28 => Format::A8,
        32 => Format::RGBA8,
        33 => return Ok((Format::RGBA8, SRGB, AlphaMode::Ignored)),
        50 => Format::L8,
        _ => return Err(Error::DdsFormat),
    };
    Ok((format, SRGB, AlphaMode::Coverage))
}

const SRGB: StatedColorSpace = StatedColorSpace::Known(ColorSpace::Srgb);
const LINEAR: StatedColorSpace = StatedColorSpace::Known(ColorSpace::Linear);

/// How texels are stored and what they mean.
pub(super) type Encoding = (Format, StatedColorSpace, AlphaMode);

/// How many words the usual header has, and how many with a DX10 header.
const WORDS: usize = 32;
const DX10_WORDS: usize = 37;

/// The header's words, and 0 for any that it lacks. Its own size fields are ignored, as writers
/// get them wrong.
pub(super) struct Header([u32; DX10_WORDS]);

impl Header {
    pub const EMPTY: Self = Self([0; DX10_WORDS]);

    /// Fills an empty header from a file, and returns the data that follows it.
    #[inline(never)]
    pub const fn read<'a>(&mut self, file: &'a [u8]) -> Result<&'a [u8], Error> {
        let (mut rest, mut index, mut words) = (file, 0, WORDS);
        while index < words
            && let Some((word, after)) = rest.split_first_chunk()
        {
            (self.0[index], rest, index) = (u32::from_le_bytes(*word), after, index + 1);
            if index == Field::TexelBits as usize + 1 && matches!(self.four_cc(), Some(DX10)) {
                words = DX10_WORDS;
            }
        }
        if self.get(Field::Magic) != four_cc(b"DDS ") {
            return Err(Error::NotDds);
        }
        attempt!(check_payload(4 * words, file.len(), false));
        Ok(rest)
    }

    pub const fn get(&self, field: Field) -> u32 {
        self.0[field as usize]
    }

    /// The code that names the format, unless the flags say that masks describe it.
    const fn four_cc(&self) -> Option<u32> {
        const FOUR_CC: u32 = 0x4;
        let (flags, code) = (self.get(Field::PixelFlags), self.get(Field::FourCc));
        if flags & FOUR_CC != 0 || (code != 0 && (flags == 0 || self.get(Field::TexelBits) == 0)) {
            Some(code)
        } else {
            None
        }
    }

    pub const fn encoding(&self) -> Result<Encoding, Error> {
        let (format, mut color_space, mut alpha_mode) = attempt!(match self.four_cc() {
            None => self.masked_encoding(),
            Some(DX10) => self.dxgi_encoding(),
            Some(code) if code << 8 != DXT << 8 => numbered(code),
            Some(code) => match (code >> 24) as u8 {
                b'1' => Ok((Format::BC1A, SRGB, AlphaMode::Coverage)),
                b'3' => Ok((Format::BC2, SRGB, AlphaMode::Coverage)),
                b'5' => Ok((Format::BC3, SRGB, AlphaMode::Coverage)),
                b'2' | b'4' => Err(Error::DdsPremultiplied),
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

    const fn dxgi_encoding(&self) -> Result<Encoding, Error> {
        let code = self.get(Field::DxgiFormat);
        let alpha_mode = alpha_mode_of(self.get(Field::Misc2) & 7);
        let mut rest = DXGI;
        while code < NONE as u32
            && let [(format, [typeless, unorm, srgb]), others @ ..] = rest
        {
            keep_rolled();
            rest = others;
            let color_space = match code as u8 {
                code if code == *unorm => LINEAR,
                // A typeless format states no colour space, like an old header.
                code if code == *srgb || code == *typeless => SRGB,
                _ => continue,
            };
            return Ok((*format, color_space, alpha_mode));
        }
        Err(Error::DdsFormat)
    }

    const fn masked_encoding(&self) -> Result<Encoding, Error> {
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
            // Pillow's masks for grey lie outside its 8 bits, and other tools give none.
            (8, [red, _, _], 0) if flags & LUMINANCE != 0 && red & 0xff == 0 => Format::L8,
            _ => return Err(Error::DdsFormat),
        };
        Ok((format, SRGB, alpha_mode))
    }
}

/// The alpha mode of a `DDS_ALPHA_MODE`.
#[inline(never)]
const fn alpha_mode_of(code: u32) -> AlphaMode {
    match code {
        2 => AlphaMode::Premultiplied,
        3 => AlphaMode::Ignored,
        4 => AlphaMode::Separate,
        _ => AlphaMode::Coverage,
    }
}
