//! What the readers and writers of LVGL 9's images share.

#[cfg(feature = "lvgl")]
pub(crate) mod compression;
#[cfg(feature = "lvgl")]
pub(crate) mod header;

use texlet::{AlphaMode, Format};

/// The first byte of an image's header.
pub(crate) const MAGIC: u8 = 0x19;

/// The formats that both libraries have, with LVGL's name and number for each.
pub(crate) const FORMATS: [(Format, &str, u8); 10] = [
    (Format::BGRA8, "ARGB8888", 0x10),
    (Format::BGRX8, "XRGB8888", 0x11),
    (Format::BGR8, "RGB888", 0x0f),
    (Format::RGB565A8, "RGB565A8", 0x14),
    (Format::RGB565, "RGB565", 0x12),
    (Format::RGB565_BE, "RGB565_SWAPPED", 0x1b),
    (Format::L8, "L8", 0x06),
    (Format::A8, "A8", 0x0e),
    (Format::I8, "I8", 0x0a),
    (Format::I4, "I4", 0x09),
];

/// The name and number of the colour format that shows LVGL these bytes, if it has one.
pub(crate) fn color_format(format: Format, alpha_mode: AlphaMode) -> Option<(&'static str, u8)> {
    let format = match alpha_mode {
        AlphaMode::Ignored if format == Format::BGRA8 => Format::BGRX8,
        AlphaMode::Ignored if format == Format::RGB565A8 => Format::RGB565,
        _ => format,
    };
    let known = FORMATS.iter().find(|known| known.0 == format);
    known.map(|&(_, name, code)| (name, code))
}
