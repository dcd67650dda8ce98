//! OpenGL's descriptions of texels, which KTX 1 uses, in terms of Vulkan's.

use ktx2::Format as Vk;
use texlet::{ColorSpace, Format};

use super::formats::{self, Stored};
use crate::error::{Error, Result};
use crate::read::foreign::Foreign;

const BYTE: u32 = 0x1400;
const UNSIGNED_BYTE: u32 = 0x1401;
const SHORT: u32 = 0x1402;
const UNSIGNED_SHORT: u32 = 0x1403;
const FLOAT: u32 = 0x1406;
const HALF_FLOAT: u32 = 0x140b;
const HALF_FLOAT_OES: u32 = 0x8d61;
const PACKED_4444: u32 = 0x8033;
const PACKED_5551: u32 = 0x8034;
const PACKED_8888: u32 = 0x8035;
const PACKED_565: u32 = 0x8363;
const PACKED_565_REV: u32 = 0x8364;
const PACKED_4444_REV: u32 = 0x8365;
const PACKED_1555_REV: u32 = 0x8366;
const PACKED_8888_REV: u32 = 0x8367;
const PACKED_2_10_10_10_REV: u32 = 0x8368;
const PACKED_10F_11F_11F_REV: u32 = 0x8c3b;
const PACKED_5999_REV: u32 = 0x8c3e;

const RED: u32 = 0x1903;
const ALPHA: u32 = 0x1906;
const RGB: u32 = 0x1907;
const RGBA: u32 = 0x1908;
const LUMINANCE: u32 = 0x1909;
const LUMINANCE_ALPHA: u32 = 0x190a;
const BGR: u32 = 0x80e0;
const BGRA: u32 = 0x80e1;
const RG: u32 = 0x8227;
const SRGB: u32 = 0x8c40;
const SRGB_ALPHA: u32 = 0x8c42;

/// The header's `glType`, `glFormat` and `glInternalFormat`.
#[derive(Clone, Copy)]
pub(super) struct GlFormat {
    pub data_type: u32,
    pub channels: u32,
    pub internal: u32,
}

impl GlFormat {
    pub fn is_compressed(self) -> bool {
        self.data_type == 0
    }

    pub fn stored(self) -> Result<Stored> {
        let stored = if self.is_compressed() {
            compressed(self.internal).and_then(formats::stored)
        } else {
            self.without_vulkan_name()
                .or_else(|| formats::stored(self.uncompressed()?))
        };
        stored.ok_or_else(|| {
            Error::Unsupported(match self.internal {
                0x8d64 | 0x9270..=0x9279 => "the format ETC1, ETC2 or EAC".into(),
                0x8c00..=0x8c03 | 0x8a54..=0x8a57 | 0x9137 | 0x9138 => "the format PVRTC".into(),
                other => format!(
                    "the OpenGL format {other:#06x} of type {:#06x}",
                    self.data_type
                ),
            })
        })
    }

    /// As the internal format states it. One without a size states none, like an old DDS header.
    pub fn color_space(self) -> ColorSpace {
        let is_srgb = matches!(
            self.internal,
            SRGB..=0x8c4f | 0x8e8d | 0x8fbd | 0x8fbe | 0x93d0..=0x93dd
        );
        let is_unsized = matches!(self.internal, 1..=4 | ALPHA..=LUMINANCE_ALPHA | BGR | BGRA);
        let is_data = matches!(
            self.data_type,
            BYTE | SHORT | FLOAT | HALF_FLOAT | HALF_FLOAT_OES
        );
        if is_srgb || is_unsized && !is_data {
            ColorSpace::Srgb
        } else {
            ColorSpace::Linear
        }
    }

    fn without_vulkan_name(self) -> Option<Stored> {
        let (bytes, masks) = match (self.channels, self.data_type) {
            (LUMINANCE, UNSIGNED_BYTE) => return Some(Stored::Native(Format::L8)),
            (ALPHA, UNSIGNED_BYTE) => return Some(Stored::Native(Format::A8)),
            (LUMINANCE, UNSIGNED_SHORT) => (2, [0xffff, 0xffff, 0xffff, 0]),
            (LUMINANCE_ALPHA, UNSIGNED_BYTE) => (2, [0xff, 0xff, 0xff, 0xff00]),
            (LUMINANCE_ALPHA, UNSIGNED_SHORT) => (4, [0xffff, 0xffff, 0xffff, 0xffff_0000]),
            (RGBA, PACKED_8888) => (4, [0xff00_0000, 0xff_0000, 0xff00, 0xff]),
            (BGRA, PACKED_8888) => (4, [0xff00, 0xff_0000, 0xff00_0000, 0xff]),
            (RGBA, PACKED_1555_REV) => (2, [0x1f, 0x3e0, 0x7c00, 0x8000]),
            _ => return None,
        };
        Some(Stored::Foreign(Foreign::Masked { bytes, masks }))
    }

    fn uncompressed(self) -> Option<Vk> {
        Some(match (self.channels, self.data_type) {
            (RED, UNSIGNED_BYTE) => Vk::R8_UNORM,
            (RG, UNSIGNED_BYTE) => Vk::R8G8_UNORM,
            (RGB | SRGB, UNSIGNED_BYTE) => Vk::R8G8B8_UNORM,
            (BGR, UNSIGNED_BYTE) => Vk::B8G8R8_UNORM,
            (RGBA | SRGB_ALPHA, UNSIGNED_BYTE | PACKED_8888_REV) => Vk::R8G8B8A8_UNORM,
            (BGRA, UNSIGNED_BYTE | PACKED_8888_REV) => Vk::B8G8R8A8_UNORM,
            (RED, BYTE) => Vk::R8_SNORM,
            (RG, BYTE) => Vk::R8G8_SNORM,
            (RGBA, BYTE) => Vk::R8G8B8A8_SNORM,
            (RED, UNSIGNED_SHORT) => Vk::R16_UNORM,
            (RG, UNSIGNED_SHORT) => Vk::R16G16_UNORM,
            (RGB, UNSIGNED_SHORT) => Vk::R16G16B16_UNORM,
            (RGBA, UNSIGNED_SHORT) => Vk::R16G16B16A16_UNORM,
            (RED, SHORT) => Vk::R16_SNORM,
            (RG, SHORT) => Vk::R16G16_SNORM,
            (RGBA, SHORT) => Vk::R16G16B16A16_SNORM,
            (RED, HALF_FLOAT | HALF_FLOAT_OES) => Vk::R16_SFLOAT,
            (RG, HALF_FLOAT | HALF_FLOAT_OES) => Vk::R16G16_SFLOAT,
            (RGBA, HALF_FLOAT | HALF_FLOAT_OES) => Vk::R16G16B16A16_SFLOAT,
            (RED, FLOAT) => Vk::R32_SFLOAT,
            (RG, FLOAT) => Vk::R32G32_SFLOAT,
            (RGB, FLOAT) => Vk::R32G32B32_SFLOAT,
            (RGBA, FLOAT) => Vk::R32G32B32A32_SFLOAT,
            (RGB, PACKED_565) | (BGR, PACKED_565_REV) => Vk::R5G6B5_UNORM_PACK16,
            (RGB, PACKED_565_REV) | (BGR, PACKED_565) => Vk::B5G6R5_UNORM_PACK16,
            (RGBA, PACKED_4444) => Vk::R4G4B4A4_UNORM_PACK16,
            (BGRA, PACKED_4444) => Vk::B4G4R4A4_UNORM_PACK16,
            (RGBA, PACKED_4444_REV) => Vk::A4B4G4R4_UNORM_PACK16,
            (BGRA, PACKED_4444_REV) => Vk::A4R4G4B4_UNORM_PACK16,
            (RGBA, PACKED_5551) => Vk::R5G5B5A1_UNORM_PACK16,
            (BGRA, PACKED_5551) => Vk::B5G5R5A1_UNORM_PACK16,
            (BGRA, PACKED_1555_REV) => Vk::A1R5G5B5_UNORM_PACK16,
            (RGBA, PACKED_2_10_10_10_REV) => Vk::A2B10G10R10_UNORM_PACK32,
            (BGRA, PACKED_2_10_10_10_REV) => Vk::A2R10G10B10_UNORM_PACK32,
            (RGB, PACKED_10F_11F_11F_REV) => Vk::B10G11R11_UFLOAT_PACK32,
            (RGB, PACKED_5999_REV) => Vk::E5B9G9R9_UFLOAT_PACK32,
            _ => return None,
        })
    }
}

/// The blocks of an internal format, whether or not it is an sRGB one.
fn compressed(internal: u32) -> Option<Vk> {
    Some(match internal {
        0x83f0 | 0x8c4c => Vk::BC1_RGB_UNORM_BLOCK,
        0x83f1 | 0x8c4d => Vk::BC1_RGBA_UNORM_BLOCK,
        0x83f2 | 0x8c4e => Vk::BC2_UNORM_BLOCK,
        0x83f3 | 0x8c4f => Vk::BC3_UNORM_BLOCK,
        0x8dbb => Vk::BC4_UNORM_BLOCK,
        0x8dbc => Vk::BC4_SNORM_BLOCK,
        0x8dbd => Vk::BC5_UNORM_BLOCK,
        0x8dbe => Vk::BC5_SNORM_BLOCK,
        0x8e8c | 0x8e8d => Vk::BC7_UNORM_BLOCK,
        0x8e8e => Vk::BC6H_SFLOAT_BLOCK,
        0x8e8f => Vk::BC6H_UFLOAT_BLOCK,
        // Both APIs list ASTC's block sizes in one order, Vulkan with two codes to each.
        0x93b0..=0x93bd | 0x93d0..=0x93dd => {
            Vk::new(Vk::ASTC_4x4_UNORM_BLOCK.value() + 2 * (internal & 0xf))?
        }
        _ => return None,
    })
}
