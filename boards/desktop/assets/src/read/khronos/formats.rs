//! Vulkan's formats, by which both versions of KTX are read.

use texlet::Format;

use crate::read::foreign::Foreign;

#[derive(Clone, Copy)]
pub(super) enum Stored {
    Native(Format),
    Foreign(Foreign),
}

impl Stored {
    /// The format that it is loaded as.
    pub fn format(self) -> Format {
        match self {
            Self::Native(format) => format,
            Self::Foreign(foreign) => foreign.decoded_format(),
        }
    }

    /// The length of an image whose rows have no padding.
    pub fn image_bytes(self, (width, height): (u32, u32)) -> usize {
        match self {
            Self::Native(format) => format.payload_bytes(width, height, 1).unwrap_or(usize::MAX),
            Self::Foreign(foreign) => foreign.level_bytes((width, height)),
        }
    }
}

pub(super) fn stored(format: ktx2::Format) -> Option<Stored> {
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
