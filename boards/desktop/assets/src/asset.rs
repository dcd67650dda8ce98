//! A texture or a cube that owns its bytes.

use std::borrow::Cow;
use std::ops::Range;

use texlet::{AlphaMode, ColorSpace, Cube, CubeFace, CubeLayout, Format, Rect, Texture};

use crate::error::{Error, Result};

/// Red, green, blue, alpha.
pub(crate) type Rgba = [u8; 4];

/// Everything about an asset but its bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub format: Format,
    pub width: u32,
    pub height: u32,
    pub levels: u32,
    pub color_space: ColorSpace,
    pub alpha_mode: AlphaMode,
}

impl Shape {
    /// One level of sRGB with straight alpha.
    pub fn image(width: u32, height: u32) -> Self {
        Self {
            format: Format::RGBA8,
            width,
            height,
            levels: 1,
            color_space: ColorSpace::Srgb,
            alpha_mode: AlphaMode::Coverage,
        }
    }

    pub fn of(texture: &Texture) -> Self {
        Self {
            format: texture.format(),
            width: texture.width(),
            height: texture.height(),
            levels: texture.levels(),
            color_space: texture.color_space(),
            alpha_mode: texture.alpha_mode(),
        }
    }

    pub fn level_size(self, level: u32) -> (u32, u32) {
        texlet::mip_size(self.width, self.height, level).into()
    }

    pub fn level_texels(self, level: u32) -> usize {
        let (width, height) = self.level_size(level);
        width as usize * height as usize
    }

    pub fn payload_bytes(self) -> Result<usize> {
        Ok(self
            .format
            .payload_bytes(self.width, self.height, self.levels)?)
    }

    /// Where a level lies in a payload.
    pub fn level_range(self, level: u32) -> Result<Range<usize>> {
        let end_of = |levels| Self { levels, ..self }.payload_bytes();
        let start = if level == 0 {
            self.format.palette_bytes()
        } else {
            end_of(level)?
        };
        Ok(start..end_of(level + 1)?)
    }

    pub fn view(self, payload: &[u8]) -> Result<Texture<'_>> {
        let texture =
            Texture::from_levels(self.format, self.width, self.height, self.levels, payload)?;
        Ok(texture
            .with_color_space(self.color_space)
            .with_alpha_mode(self.alpha_mode))
    }
}

/// A texture, or the six faces of a cube seen from outside, with the bytes that flash would hold.
///
/// ```
/// use texlet_assets::{Options, load};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("dial.png");
/// # image::RgbaImage::from_pixel(16, 8, [255, 0, 0, 255].into()).save(&path)?;
/// let asset = load(&[path], &Options::default())?;
/// assert_eq!((asset.texture().width(), asset.texture().levels()), (16, 5));
/// assert!(asset.cube().is_none() && asset.is_opaque());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Asset {
    pub(crate) shape: Shape,
    /// One payload, or six.
    pub(crate) faces: Vec<Vec<u8>>,
}

impl Asset {
    pub(crate) fn new(shape: Shape, faces: Vec<Vec<u8>>) -> Result<Self> {
        for payload in &faces {
            shape.view(payload)?;
        }
        if faces.len() == 6 && shape.width != shape.height {
            let Shape { width, height, .. } = shape;
            return Err(Error::Request(format!(
                "a cube's faces must be square, not {width}×{height}"
            )));
        }
        Ok(Self { shape, faces })
    }

    /// The texture, or a cube's +X face.
    pub fn texture(&self) -> Texture<'_> {
        self.view(&self.faces[0])
    }

    /// The texture, or each face in the order +X −X +Y −Y +Z −Z.
    pub fn textures(&self) -> impl ExactSizeIterator<Item = Texture<'_>> {
        self.faces.iter().map(|payload| self.view(payload))
    }

    /// One of [`Self::textures`].
    ///
    /// # Errors
    /// If there is no such face.
    pub fn face(&self, face: CubeFace) -> Result<Texture<'_>> {
        let missing = || Error::Request("there is no such face: only a cube has six".into());
        self.textures().nth(face as usize).ok_or_else(missing)
    }

    pub(crate) fn is_cube(&self) -> bool {
        self.faces.len() == 6
    }

    /// The cube, if this is one.
    pub fn cube(&self) -> Option<Cube<'_>> {
        let faces = self.textures().collect::<Vec<_>>().try_into().ok()?;
        Some(
            Cube::new(&faces, CubeLayout::SeenFromOutside).expect("the faces share a square shape"),
        )
    }

    /// The length of every payload together.
    pub fn flash_bytes(&self) -> usize {
        self.faces.iter().map(Vec::len).sum()
    }

    /// Whether no texel of level 0 lets anything show through.
    pub fn is_opaque(&self) -> bool {
        self.shape.alpha_mode == AlphaMode::Ignored
            || self.textures().all(|texture| stores_opaque(&texture, 0))
    }

    /// Such as "64x64 bc1, 7 levels".
    pub(crate) fn description(&self) -> String {
        let Shape {
            width,
            height,
            levels,
            ..
        } = self.shape;
        let cube = if self.is_cube() { " cube" } else { "" };
        let plural = if levels == 1 { "" } else { "s" };
        format!(
            "{width}x{height} {}{cube}, {levels} level{plural}",
            self.shape.format.name()
        )
    }

    fn view<'a>(&self, payload: &'a [u8]) -> Texture<'a> {
        self.shape
            .view(payload)
            .expect("each payload was checked when the asset was made")
    }

    /// Drops any level past the first `levels`.
    pub(crate) fn truncate(&mut self, levels: u32) -> Result<()> {
        self.shape.levels = self.shape.levels.min(levels);
        let length = self.shape.payload_bytes()?;
        self.faces
            .iter_mut()
            .for_each(|payload| payload.truncate(length));
        Ok(())
    }

    /// The first `levels` levels as RGBA8.
    pub(crate) fn decoded(mut self, levels: u32) -> Result<Self> {
        if self.shape.format == Format::RGBA8 {
            self.truncate(levels)?;
            return Ok(self);
        }
        Ok(self.mapped(levels, |texel| texel))
    }

    /// A copy of the first `levels` levels as RGBA8, with each texel changed.
    pub(crate) fn mapped(&self, levels: u32, change: impl Fn(Rgba) -> Rgba) -> Self {
        let shape = Shape {
            format: Format::RGBA8,
            levels,
            ..self.shape
        };
        let face = |texture| {
            let mut out = Vec::with_capacity((0..levels).map(|at| shape.level_texels(at)).sum());
            for level in 0..levels {
                out.extend(texels(&texture, level).iter().map(|&texel| change(texel)));
            }
            out.into_flattened()
        };
        let faces = self.textures().map(face).collect();
        Self { shape, faces }
    }

    /// Whether every texel of level 0 passes a test.
    pub(crate) fn all_texels(&self, test: impl Fn(&Rgba) -> bool) -> bool {
        self.textures()
            .all(|texture| texels(&texture, 0).iter().all(&test))
    }

    /// The texels of an RGBA8 asset.
    pub(crate) fn texels_mut(&mut self) -> impl Iterator<Item = &mut Rgba> {
        self.faces
            .iter_mut()
            .flat_map(|payload| payload.as_chunks_mut().0)
    }
}

/// Where an image lies in an atlas.
#[cfg_attr(not(feature = "atlas"), allow(dead_code))]
pub(crate) struct Region {
    /// Fit to be part of an identifier.
    pub name: String,
    pub rect: Rect,
}

/// The texels of a level that the texture has, borrowed if they are RGBA8 already.
pub(crate) fn texels<'a>(texture: &Texture<'a>, index: u32) -> Cow<'a, [Rgba]> {
    let level = texture.level(index).expect("the caller checked the level");
    let count = level.width() as usize * level.height() as usize;
    if texture.format() == Format::RGBA8 && level.bytes().len() == count * 4 {
        return Cow::Borrowed(level.bytes().as_chunks().0);
    }
    let mut decoded = vec![[0; 4]; count];
    let as_stored = texture.with_alpha_mode(AlphaMode::Separate);
    as_stored
        .decode(index, decoded.as_flattened_mut())
        .expect("the buffer fits the level");
    Cow::Owned(decoded)
}

pub(crate) fn stores_opaque(texture: &Texture, level: u32) -> bool {
    !texture.format().has_alpha() || texels(texture, level).iter().all(|texel| texel[3] == 255)
}

/// Whether DXT1 blocks use the code that is black in `bc1` and transparent in `bc1a`.
pub(crate) fn has_black_holes(asset: &Asset) -> bool {
    let shape = Shape {
        format: Format::BC1A,
        ..asset.shape
    };
    asset.shape.format == Format::BC1
        && asset
            .faces
            .iter()
            .flat_map(|payload| shape.view(payload))
            .any(|texture| (0..shape.levels).any(|level| !stores_opaque(&texture, level)))
}
