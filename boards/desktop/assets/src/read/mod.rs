//! Reads a file of any kind, told apart by its content.

mod dds;
mod foreign;
mod image;
mod jpeg;
mod ktx2;
mod profile;
mod supercompression;
mod tiff;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use texlet::ColorSpace;

use crate::asset::Asset;
use crate::error::{Error, Result};

/// A file as it was read: an image as one level of RGBA8, a texture with what it stores.
///
/// ```
/// use texlet_assets::Source;
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("dial.png");
/// # image::RgbaImage::from_pixel(16, 8, [255, 0, 0, 255].into()).save(&path)?;
/// let source = Source::open(path, None)?;
/// assert_eq!((source.container, source.asset.texture().levels()), ("png", 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct Source {
    /// The content, in its own format if texlet has it and otherwise decoded.
    pub asset: Asset,
    /// The kind of file: `png`, `jpeg`, `bmp`, `gif`, `tiff`, `tga`, `webp`, `dds` or `ktx2`.
    pub container: &'static str,
    /// The name of the stored format, if it was a texture format that texlet lacks.
    pub decoded_from: Option<String>,
}

/// Enough of a file's start to tell its kind.
const SIGNATURE_BYTES: u64 = 32;

enum Kind {
    Dds,
    Ktx2,
    Image(::image::ImageFormat),
}

impl Kind {
    fn of(bytes: &[u8]) -> Result<Self> {
        if bytes.starts_with(b"DDS ") {
            Ok(Self::Dds)
        } else if bytes.starts_with(&::ktx2::MAGIC) {
            Ok(Self::Ktx2)
        } else if bytes.starts_with(b"\xABKTX 11") {
            Err(Error::Unsupported("KTX version 1".into()))
        } else {
            image::kind(bytes).map(Self::Image)
        }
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
            Kind::of(&bytes)?;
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
        let read = move || match Kind::of(&bytes)? {
            Kind::Dds => dds::read(bytes, color_space),
            Kind::Ktx2 => ktx2::read(&bytes, color_space),
            Kind::Image(format) => image::read(bytes, format, color_space),
        };
        // Some damage makes the decoding libraries panic.
        let mut source = std::panic::catch_unwind(read)
            .map_err(|_| Error::Damaged("its decoder gave up on it".into()))??;
        if let Some(color_space) = color_space {
            source.asset.shape.color_space = color_space;
        }
        Ok(source)
    }

    /// Whether the file is a picture, as opposed to a texture with levels of its own choosing.
    pub(crate) fn is_image(&self) -> bool {
        !matches!(self.container, "dds" | "ktx2")
    }
}
