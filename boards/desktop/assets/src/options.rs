//! What a conversion is asked to do.

use texlet::{AlphaMode, ColorSpace, CubeLayout, Format};

/// Is told of work as it is done, from any thread: the texels just encoded, and how many there
/// are in all.
pub type Progress<'a> = &'a (dyn Fn(u64, u64) + Sync);

/// Which levels a texture gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mips {
    /// The levels that the file stores or, if it stores only one, a chain down to 1×1.
    #[default]
    Build,
    /// A chain for an image; just the stored levels for a DDS or KTX2 file.
    BuildForImages,
    /// Level 0 alone.
    None,
}

/// A new size. Where one side is left out, it keeps the picture's shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resize {
    /// This width and height.
    Exact(u32, u32),
    /// This width.
    Width(u32),
    /// This height.
    Height(u32),
}

/// The settings of a conversion. The default keeps every texel and adds a chain.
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
    /// Multiplies straight colour by alpha, in linear light.
    pub premultiply: bool,
    /// Diffuses the rounding error of RGB565, palette and block formats.
    pub dither: bool,
    /// How six inputs are laid out. The result is always `SeenFromOutside`, as in a DDS file.
    pub cube_layout: CubeLayout,
    /// The level that a PNG shows.
    pub level: u32,
    /// The face that a PNG shows: 0 to 5 for +X −X +Y −Y +Z −Z.
    pub face: usize,
    /// The name in generated C or Rust. By default it comes from the output's file name.
    pub name: Option<&'a str>,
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
            premultiply: false,
            dither: false,
            cube_layout: CubeLayout::SeenFromInside,
            level: 0,
            face: 0,
            name: None,
            progress: &|_, _| (),
        }
    }
}
