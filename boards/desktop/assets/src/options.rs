//! What a conversion is asked to do.

use texlet::{AlphaMode, ColorSpace, CubeFace, CubeLayout, Format};

/// Is told of work as it is done, from any thread: the texels just encoded, and how many there
/// are in all.
///
/// ```
/// use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
/// use texlet_assets::{Format, Options, Progress, load};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("dial.png");
/// # image::RgbaImage::from_pixel(16, 8, [255, 0, 0, 255].into()).save(&path)?;
/// let done = AtomicU64::new(0);
/// let progress: Progress = &|texels, _total| _ = done.fetch_add(texels, Relaxed);
/// load(&[path], &Options { format: Some(Format::BC1), progress, ..Options::default() })?;
/// assert_eq!(done.into_inner(), 128 + 32 + 8 + 2 + 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type Progress<'a> = &'a (dyn Fn(u64, u64) + Sync);

/// Which levels a texture gets.
///
/// ```
/// use texlet_assets::{Mips, Options, load};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("dial.png");
/// # image::RgbaImage::from_pixel(16, 8, [255, 0, 0, 255].into()).save(&path)?;
/// let asset = load(&[path], &Options { mips: Mips::None, ..Options::default() })?;
/// assert_eq!(asset.texture().levels(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mips {
    /// The levels that the file stores or, if it stores only one, a chain down to 1×1.
    #[default]
    Build,
    /// A chain for an image; just the stored levels for a DDS or KTX file.
    BuildForImages,
    /// Level 0 alone.
    None,
}

/// A new size. Where one side is left out, it keeps the picture's shape.
///
/// ```
/// use texlet_assets::{Options, Resize, load};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("dial.png");
/// # image::RgbaImage::from_pixel(16, 8, [255, 0, 0, 255].into()).save(&path)?;
/// // The picture is 16×8.
/// let asset = load(&[path], &Options { resize: Some(Resize::Width(6)), ..Options::default() })?;
/// assert_eq!(asset.texture().height(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Resize {
    /// This width and height.
    Exact(u32, u32),
    /// This width.
    Width(u32),
    /// This height.
    Height(u32),
}

/// How an LVGL image file is compressed. LVGL unpacks such a file into RAM before it draws it.
///
/// ```
/// use texlet_assets::{Compression, Options, convert};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("dial.png");
/// # image::RgbaImage::from_pixel(16, 8, [255, 0, 0, 255].into()).save(&path)?;
/// let options = Options { compression: Compression::Rle, ..Options::default() };
/// convert(&[&path], path.with_extension("bin"), &options)?;
/// assert!(std::fs::read(path.with_extension("bin"))?.len() < 40);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Compression {
    /// None.
    #[default]
    None,
    /// LVGL's run-length coding.
    Rle,
    /// LZ4.
    Lz4,
}

/// The settings of a conversion. The default keeps every texel and adds a chain. A minor release
/// may add fields, so build it with `..`.
///
/// ```
/// use texlet_assets::{Format, Options, load};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("dial.png");
/// # image::RgbaImage::from_pixel(16, 8, [255, 0, 0, 255].into()).save(&path)?;
/// let options = Options { format: Some(Format::RGB565), dither: true, ..Options::default() };
/// assert_eq!(load(&[path], &options)?.texture().format(), Format::RGB565);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// The format to store. By default a texture file keeps its own and an image gets `RGBA8`.
    pub format: Option<Format>,
    /// The levels to store.
    pub mips: Mips,
    /// Overrides the file's colour space. `Linear` marks an image as data, whose profile and gamma
    /// are ignored. `Srgb` also accepts a profile that cannot be interpreted.
    pub color_space: Option<ColorSpace>,
    /// Overrides what the file's alpha means.
    pub alpha_mode: Option<AlphaMode>,
    /// Texels of just this colour become transparent.
    pub color_key: Option<[u8; 3]>,
    /// Resizes the picture, in linear light and weighted by alpha.
    pub resize: Option<Resize>,
    /// Flattens transparency onto this colour, in linear light. Without it, a format that has no
    /// alpha flattens onto black.
    pub background: Option<[u8; 3]>,
    /// Multiplies straight colour by alpha, in linear light.
    pub premultiply: bool,
    /// Diffuses the rounding error of RGB565, palette and block formats.
    pub dither: bool,
    /// How six inputs are laid out. The result is always `SeenFromOutside`, as in a DDS file.
    pub cube_layout: CubeLayout,
    /// The level that a PNG shows.
    pub level: u32,
    /// The face that a PNG shows.
    pub face: CubeFace,
    /// The name in generated C or Rust. By default it comes from the output's file name.
    pub name: Option<&'a str>,
    /// How an LVGL file is compressed.
    pub compression: Compression,
    /// An LVGL file's rows are padded to a multiple of this many bytes, a power of two.
    pub stride_align: u32,
    /// Follows the encoding.
    pub progress: Progress<'a>,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self {
            format: None,
            mips: Mips::Build,
            color_space: None,
            alpha_mode: None,
            color_key: None,
            resize: None,
            background: None,
            premultiply: false,
            dither: false,
            cube_layout: CubeLayout::SeenFromInside,
            level: 0,
            face: CubeFace::PositiveX,
            name: None,
            compression: Compression::None,
            stride_align: 1,
            progress: &|_, _| (),
        }
    }
}
