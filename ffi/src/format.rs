//! Texel formats, each a symbol of its own so that the linker drops those that go unnamed.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use texlet::Format;

use crate::args::{self, Extent, put, required};
use crate::status::{Outcome, run, texlet_status};

/// The greatest width or height of a texture or a target.
pub const TEXLET_MAX_SIZE: u32 = 16384;
const _: () = assert!(TEXLET_MAX_SIZE == texlet::MAX_SIZE);

/// How texels are stored. Pass the address of a constant, as in `&texlet_format_rgb565`:
/// firmware links only the formats that it names.
pub struct texlet_format(Format);

#[inline(always)]
pub(crate) fn format(format: Option<&texlet_format>) -> Outcome<Format> {
    Ok(required(format)?.0)
}

/// The bytes red, green, blue, alpha.
#[unsafe(no_mangle)]
pub static texlet_format_rgba8: texlet_format = texlet_format(Format::RGBA8);
/// The bytes blue, green, red, alpha: LVGL's `ARGB8888`.
#[unsafe(no_mangle)]
pub static texlet_format_bgra8: texlet_format = texlet_format(Format::BGRA8);
/// The bytes blue, green, red and an unused one: LVGL's `XRGB8888`.
#[unsafe(no_mangle)]
pub static texlet_format_bgrx8: texlet_format = texlet_format(Format::BGRX8);
/// The bytes red, green, blue.
#[unsafe(no_mangle)]
pub static texlet_format_rgb8: texlet_format = texlet_format(Format::RGB8);
/// The bytes blue, green, red: LVGL's `RGB888`.
#[unsafe(no_mangle)]
pub static texlet_format_bgr8: texlet_format = texlet_format(Format::BGR8);
/// The bytes red, green.
#[unsafe(no_mangle)]
pub static texlet_format_rg8: texlet_format = texlet_format(Format::RG8);
/// One byte of red.
#[unsafe(no_mangle)]
pub static texlet_format_r8: texlet_format = texlet_format(Format::R8);
/// One byte of grey.
#[unsafe(no_mangle)]
pub static texlet_format_l8: texlet_format = texlet_format(Format::L8);
/// White, with one byte of alpha.
#[unsafe(no_mangle)]
pub static texlet_format_a8: texlet_format = texlet_format(Format::A8);
/// Sixteen bits, red highest, low byte first.
#[unsafe(no_mangle)]
pub static texlet_format_rgb565: texlet_format = texlet_format(Format::RGB565);
/// RGB565 with the high byte first, as SPI panels take it.
#[unsafe(no_mangle)]
pub static texlet_format_rgb565_be: texlet_format = texlet_format(Format::RGB565_BE);
/// A plane of RGB565, then a plane of alpha bytes.
#[unsafe(no_mangle)]
pub static texlet_format_rgb565a8: texlet_format = texlet_format(Format::RGB565A8);
/// Indices into 16 colours of blue, green, red, alpha. A byte's high half comes first.
#[unsafe(no_mangle)]
pub static texlet_format_i4: texlet_format = texlet_format(Format::I4);
/// Indices into 256 colours of blue, green, red, alpha.
#[unsafe(no_mangle)]
pub static texlet_format_i8: texlet_format = texlet_format(Format::I8);
/// DXT1, opaque: 8 bytes for 4x4 texels.
#[unsafe(no_mangle)]
pub static texlet_format_bc1: texlet_format = texlet_format(Format::BC1);
/// DXT1 with transparent texels.
#[unsafe(no_mangle)]
pub static texlet_format_bc1a: texlet_format = texlet_format(Format::BC1A);
/// DXT3: 16 bytes for 4x4 texels, with four bits of alpha each.
#[unsafe(no_mangle)]
pub static texlet_format_bc2: texlet_format = texlet_format(Format::BC2);
/// DXT5: 16 bytes for 4x4 texels, with interpolated alpha.
#[unsafe(no_mangle)]
pub static texlet_format_bc3: texlet_format = texlet_format(Format::BC3);

/// The constant that stands for `format`.
pub(crate) fn constant(format: Format) -> Option<&'static texlet_format> {
    static ALL: [&texlet_format; Format::ALL.len()] = [
        &texlet_format_rgba8,
        &texlet_format_bgra8,
        &texlet_format_bgrx8,
        &texlet_format_rgb8,
        &texlet_format_bgr8,
        &texlet_format_rg8,
        &texlet_format_r8,
        &texlet_format_l8,
        &texlet_format_a8,
        &texlet_format_rgb565,
        &texlet_format_rgb565_be,
        &texlet_format_rgb565a8,
        &texlet_format_i4,
        &texlet_format_i8,
        &texlet_format_bc1,
        &texlet_format_bc1a,
        &texlet_format_bc2,
        &texlet_format_bc3,
    ];
    ALL.iter().copied().find(|constant| constant.0 == format)
}

/// How many levels a chain down to 1x1 has.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_full_chain_levels(width: u32, height: u32) -> u32 {
    texlet::full_chain_levels(width, height)
}

/// The size in bytes of a payload: the palette if the format has one, then each level, with no
/// padding. An RGB565A8 level is its colour plane, then its alpha plane.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_format_payload_bytes(
    format: Option<&texlet_format>,
    width: u32,
    height: u32,
    levels: u32,
    bytes_out: Option<&mut MaybeUninit<usize>>,
) -> texlet_status {
    run(|| {
        let bytes = self::format(format)?.payload_bytes(width, height, levels)?;
        put(bytes_out, bytes)
    })
}

/// Writes RGBA8 texels in a format without blocks or a palette, rounding to nearest. `out` needs
/// the size of a one-level payload.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_format_encode(
    format: Option<&texlet_format>,
    rgba: *const c_void,
    rgba_size: usize,
    out: *mut c_void,
    out_size: usize,
) -> texlet_status {
    // SAFETY: the crate's contract.
    run(|| unsafe {
        let rgba = args::bytes(rgba, rgba_size)?;
        let out = args::elements_mut(out.cast(), out_size, |out| out.apart_from(Extent::of(rgba)))?;
        Ok(self::format(format)?.encode(rgba, out)?)
    })
}
