//! Khronos's texture files: KTX 1 and KTX2.

mod formats;
mod gl_formats;
mod levels;
mod supercompression;
mod version1;
mod version2;

use texlet::ColorSpace;

use super::source::Source;
use crate::error::Result;

pub(super) fn read(bytes: Vec<u8>, named: Option<ColorSpace>) -> Result<Source> {
    if bytes.starts_with(version1::MAGIC) {
        version1::read(&bytes)
    } else {
        version2::read(&bytes, named)
    }
}
