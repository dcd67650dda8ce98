//! The old DDS header's two ways to describe uncompressed texels: bit masks, and Direct3D 9's
//! numbers in place of a FourCC.

use dds::header::{Dx9PixelFormat, MaskPixelFormat, PixelFormatFlags as Flags};

use super::foreign::Foreign;
use crate::error::{Error, Result};

/// How the texels are stored, unless that is left for the `dds` crate to say.
pub(super) fn foreign(format: &Dx9PixelFormat) -> Result<Option<Foreign>> {
    match format {
        Dx9PixelFormat::FourCC(code) => Ok(numbered(code.0)),
        Dx9PixelFormat::Mask(mask) => {
            let is_color = mask
                .flags
                .intersects(Flags::RGB | Flags::LUMINANCE | Flags::ALPHA);
            is_color.then(|| masked(mask)).transpose()
        }
    }
}

fn masked(mask: &MaskPixelFormat) -> Result<Foreign> {
    let has_alpha = mask.flags.intersects(Flags::ALPHAPIXELS | Flags::ALPHA);
    let is_grey = mask.flags.contains(Flags::LUMINANCE);
    let [mut red, green, blue] = [mask.r_bit_mask, mask.g_bit_mask, mask.b_bit_mask].map(u64::from);
    let mut alpha = if has_alpha { mask.a_bit_mask.into() } else { 0 };
    // Some writers of grey with alpha count the bits of the grey alone.
    let bits = match u32::from(mask.rgb_bit_count) {
        8 if is_grey && alpha == 0xff00 => 16,
        bits => bits,
    };
    let texel = (1 << bits) - 1;
    // Pillow's masks for grey, and for its alpha, lie outside the texel. Grey comes first.
    if is_grey {
        if alpha != 0 && alpha & texel == 0 {
            alpha = texel & !0xff;
        }
        if red & texel == 0 {
            red = texel & !alpha;
        }
    } else if !mask.flags.contains(Flags::RGB) && alpha & texel == 0 {
        alpha = texel;
    }
    let masks = if is_grey {
        [red, red, red, alpha]
    } else {
        [red, green, blue, alpha]
    };
    if masks.iter().all(|mask| mask & texel == 0) {
        return Err(Error::Damaged(format!(
            "its masks select none of a texel's {bits} bits"
        )));
    }
    Ok(Foreign::Masked {
        bytes: bits as usize / 8,
        masks: masks.map(|mask| mask & texel),
    })
}

/// The members of `D3DFORMAT` that the `dds` crate does not know by number.
fn numbered(code: u32) -> Option<Foreign> {
    let (bytes, masks) = match code {
        20 => (3, [0xff_0000, 0xff00, 0xff, 0]),
        21 => (4, [0xff_0000, 0xff00, 0xff, 0xff00_0000]),
        22 => (4, [0xff_0000, 0xff00, 0xff, 0]),
        23 => (2, [0xf800, 0x7e0, 0x1f, 0]),
        24 => (2, [0x7c00, 0x3e0, 0x1f, 0]),
        25 => (2, [0x7c00, 0x3e0, 0x1f, 0x8000]),
        26 => (2, [0xf00, 0xf0, 0xf, 0xf000]),
        27 => (1, [0xe0, 0x1c, 0x3, 0]),
        28 => (1, [0, 0, 0, 0xff]),
        29 => (2, [0xe0, 0x1c, 0x3, 0xff00]),
        30 => (2, [0xf00, 0xf0, 0xf, 0]),
        31 => (4, [0x3ff, 0x3ff << 10, 0x3ff << 20, 3 << 30]),
        32 => (4, [0xff, 0xff00, 0xff_0000, 0xff00_0000]),
        33 => (4, [0xff, 0xff00, 0xff_0000, 0]),
        34 => (4, [0xffff, 0xffff_0000, 0, 0]),
        35 => (4, [0x3ff << 20, 0x3ff << 10, 0x3ff, 3 << 30]),
        50 => (1, [0xff, 0xff, 0xff, 0]),
        51 => (2, [0xff, 0xff, 0xff, 0xff00]),
        52 => (1, [0xf, 0xf, 0xf, 0xf0]),
        81 => (2, [0xffff, 0xffff, 0xffff, 0]),
        60 => return Some(Foreign::Library(dds::Format::R8G8_SNORM)),
        63 => return Some(Foreign::Library(dds::Format::R8G8B8A8_SNORM)),
        64 => return Some(Foreign::Library(dds::Format::R16G16_SNORM)),
        _ => return None,
    };
    Some(Foreign::Masked { bytes, masks })
}
