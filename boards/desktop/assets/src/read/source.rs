//! What every reader returns.

use crate::asset::Asset;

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
    /// The kind of file: `png`, `jpeg`, `bmp`, `gif`, `tiff`, `tga`, `webp`, `dds`, `ktx`,
    /// `ktx2` or `lvgl`.
    pub container: &'static str,
    /// The name of the stored format, if it was a texture format that texlet lacks.
    pub decoded_from: Option<String>,
}

impl Source {
    /// Whether the file is a picture, as opposed to a texture with levels of its own choosing.
    pub(crate) fn is_image(&self) -> bool {
        !matches!(self.container, "dds" | "ktx" | "ktx2")
    }
}
