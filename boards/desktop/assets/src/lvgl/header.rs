//! `lv_image_header_t`, which opens an image file.

use super::MAGIC;
use crate::error::{Error, Result};

pub(crate) const PREMULTIPLIED: u16 = 0x1;
pub(crate) const COMPRESSED: u16 = 0x8;

/// The colour format `ARGB8888_PREMULTIPLIED`.
pub(crate) const PREMULTIPLIED_ARGB8888: u8 = 0x1a;

const BYTES: usize = 12;

pub(crate) struct Header {
    pub color_format: u8,
    pub flags: u16,
    pub width: u16,
    pub height: u16,
    /// The bytes from one row to the next. In a plane of alpha it is half of this.
    pub stride: u16,
}

impl Header {
    /// The header, and the bytes that follow it.
    pub fn read(file: &[u8]) -> Result<(Self, &[u8])> {
        let (header, rest) = file
            .split_first_chunk::<BYTES>()
            .ok_or_else(Error::cut_short)?;
        let field = |at: usize| u16::from_le_bytes([header[at], header[at + 1]]);
        let header = Self {
            color_format: header[1],
            flags: field(2),
            width: field(4),
            height: field(6),
            stride: field(8),
        };
        Ok((header, rest))
    }

    pub fn to_bytes(&self) -> [[u8; 2]; BYTES / 2] {
        let first = u16::from_le_bytes([MAGIC, self.color_format]);
        [first, self.flags, self.width, self.height, self.stride, 0].map(u16::to_le_bytes)
    }
}
