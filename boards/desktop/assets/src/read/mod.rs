//! Reads a file of any kind, told apart by its content.

mod dds;
mod dds_masks;
mod foreign;
mod image;
#[cfg(feature = "jpeg")]
mod jpeg;
#[cfg(feature = "ktx")]
mod khronos;
#[cfg(feature = "lvgl")]
mod lvgl;
mod picture;
mod profile;
mod source;
#[cfg(feature = "tiff")]
mod tiff;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use texlet::ColorSpace;

use crate::error::{Error, Result};
pub use source::Source;

/// Enough of a file's start to tell its kind.
const SIGNATURE_BYTES: u64 = 32;

/// Reads a whole file, whose colour space the caller may have named.
type Reader = fn(Vec<u8>, Option<ColorSpace>) -> Result<Source>;

fn reader_for(start: &[u8]) -> Result<Reader> {
    match start {
        [b'D', b'D', b'S', b' ', ..] => Ok(dds::read),
        [0xab, b'K', b'T', b'X', ..] => cfg_select! {
            feature = "ktx" => Ok(khronos::read),
            _ => Err(Error::FeatureOff("ktx")),
        },
        // The second byte is a colour format. In a TGA it is 0 or 1.
        [crate::lvgl::MAGIC, 2..0x40, ..] => cfg_select! {
            feature = "lvgl" => Ok(|bytes, _| lvgl::read(&bytes)),
            _ => Err(Error::FeatureOff("lvgl")),
        },
        _ => image::kind(start).and(Ok(image::read)),
    }
}

impl Source {
    /// Reads a file. `color_space` is as in [`Options`](crate::Options).
    ///
    /// # Errors
    /// If the file cannot be read, is damaged or too large, or needs a feature that texlet lacks.
    pub fn open(path: impl AsRef<Path>, color_space: Option<ColorSpace>) -> Result<Self> {
        let read = || {
            let (mut file, mut bytes) = (File::open(&path)?, Vec::new());
            file.by_ref()
                .take(SIGNATURE_BYTES)
                .read_to_end(&mut bytes)?;
            reader_for(&bytes)?;
            file.read_to_end(&mut bytes)?;
            Self::from_bytes(bytes, color_space)
        };
        read().map_err(|error| error.in_file(path.as_ref()))
    }

    /// Reads the content of a file.
    ///
    /// # Errors
    /// As for [`Self::open`].
    pub fn from_bytes(bytes: Vec<u8>, color_space: Option<ColorSpace>) -> Result<Self> {
        let read = move || reader_for(&bytes)?(bytes, color_space);
        // Some damage makes the decoding libraries panic.
        let mut source = std::panic::catch_unwind(read)
            .map_err(|_| Error::Damaged("its decoder gave up on it".into()))??;
        if let Some(color_space) = color_space {
            source.asset.shape.color_space = color_space;
        }
        Ok(source)
    }
}
