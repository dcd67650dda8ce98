//! A texture: a checked view of bytes that someone else owns.

use core::fmt;

use crate::color::{AlphaMode, ColorSpace};
use crate::error::Error;
use crate::format::{Format, Storage, check_payload, check_rows, check_size, level_size};
use crate::level::Level;
use crate::rolled::each;
use crate::transform::{IDENTITY_MATRIX, UPSIDE_DOWN_MATRIX, UvTransform};

/// An image and its mip levels, borrowed from flash or RAM.
///
/// It is checked once, when it is made, and that can happen while compiling. It starts as
/// [`ColorSpace::Srgb`] with [`AlphaMode::Coverage`].
///
/// ```
/// use texlet::{Format, Texture};
///
/// const FLAG: Texture = match Texture::new(Format::RGB565, 2, 1, &[0x00, 0xf8, 0x1f, 0x00]) {
///     Ok(texture) => texture,
///     Err(_) => panic!("the bytes do not match the size"),
/// };
/// assert_eq!(FLAG.fetch(1, 0, 0), Ok([0, 0, 255, 255]));
/// ```
#[derive(Clone, Copy)]
pub struct Texture<'a> {
    base: Level<'a>,
    /// The levels after the first, packed.
    mips: &'a [u8],
    uv_matrix: [f32; 6],
    levels: u8,
    color_space: ColorSpace,
    alpha_mode: AlphaMode,
    /// Any of [`BLANK`] and [`TRANSFORMED`], so that a read asks once.
    marks: u8,
}

const BLANK: u8 = 1;
const TRANSFORMED: u8 = 2;

/// Where the parts of an image lie, for one with padded rows or with its planes apart.
///
/// ```
/// use texlet::{Format, Planes, Texture};
///
/// // The right half of a picture that is four texels wide.
/// let picture = [1, 2, 3, 4, 5, 6, 7, 8];
/// let half = Texture::from_planes(&Planes {
///     format: Format::R8,
///     width: 2,
///     height: 2,
///     pixels: &picture[2..],
///     stride: 4,
///     extra: &[],
///     extra_stride: 0,
/// })?;
/// assert_eq!(half.fetch(0, 1, 0)?[0], 7);
/// # Ok::<(), texlet::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Planes<'a> {
    /// How texels are stored.
    pub format: Format,
    /// In texels.
    pub width: u32,
    /// In texels.
    pub height: u32,
    /// The texels, indices or blocks, top row first. The last row needs no padding.
    pub pixels: &'a [u8],
    /// Bytes from one row of texels, or of blocks, to the next.
    pub stride: usize,
    /// The whole palette, or the alpha plane. Other formats ignore it.
    pub extra: &'a [u8],
    /// Bytes from one row of the alpha plane to the next.
    pub extra_stride: usize,
}

/// The first `length` bytes and the rest; all and nothing if there are too few.
pub(crate) const fn split(bytes: &[u8], length: usize) -> (&[u8], &[u8]) {
    match bytes.split_at_checked(length) {
        Some(parts) => parts,
        None => (bytes, &[]),
    }
}

/// Takes a packed level off the front of `bytes`, which must hold it.
#[inline(never)]
pub(crate) const fn packed_level<'a>(
    format: Format,
    size: [u32; 2],
    palette: &'a [u8],
    bytes: &'a [u8],
) -> (Level<'a>, &'a [u8]) {
    packed_level_inline(format, size, palette, bytes)
}

/// The same, inlined, to save stack in a draw's deepest calls.
#[inline(always)]
const fn packed_level_inline<'a>(
    format: Format,
    [width, height]: [u32; 2],
    palette: &'a [u8],
    bytes: &'a [u8],
) -> (Level<'a>, &'a [u8]) {
    let (stride, extra_stride) = (format.row_bytes(width), format.alpha_row_bytes(width));
    let (pixels, rest) = split(bytes, stride * format.rows(height));
    let (alpha, rest) = split(rest, extra_stride * height as usize);
    let extra = if extra_stride == 0 { palette } else { alpha };
    let storage = Storage {
        pixels,
        stride,
        extra,
        extra_stride,
    };
    (
        Level {
            storage,
            format,
            width,
            height,
        },
        rest,
    )
}

impl<'a> Texture<'a> {
    /// A texture of one level, from its [payload](Format).
    ///
    /// # Errors
    /// As [`from_levels`](Self::from_levels).
    pub const fn new(
        format: Format,
        width: u32,
        height: u32,
        payload: &'a [u8],
    ) -> Result<Self, Error> {
        Self::from_levels(format, width, height, 1, payload)
    }

    /// A texture of `levels` levels, from its [payload](Format).
    ///
    /// # Errors
    /// As [`Format::payload_bytes`]; [`Error::BufferTooShort`]; and [`Error::PayloadLength`] for
    /// blocks of any length but that of their grid.
    pub const fn from_levels(
        format: Format,
        width: u32,
        height: u32,
        levels: u32,
        payload: &'a [u8],
    ) -> Result<Self, Error> {
        let needed = attempt!(format.payload_bytes(width, height, levels));
        attempt!(check_payload(needed, payload.len(), format.is_compressed()));
        Ok(Self::packed(
            format,
            [width, height],
            levels,
            split(payload, needed).0,
        ))
    }

    /// For a size and a count of levels that have been checked, and a payload of just their length.
    #[inline(never)]
    pub(crate) const fn packed(
        format: Format,
        size: [u32; 2],
        levels: u32,
        payload: &'a [u8],
    ) -> Self {
        let (palette, rest) = split(payload, format.palette_bytes());
        let (base, mips) = packed_level(format, size, palette, rest);
        Self {
            mips,
            levels: levels as u8,
            ..Self::from_level(base)
        }
    }

    /// A texture of one level, from planes with strides.
    ///
    /// # Errors
    /// [`Error::ZeroSize`], [`Error::TooLarge`], [`Error::Stride`] or [`Error::BufferTooShort`].
    pub const fn from_planes(planes: &Planes<'a>) -> Result<Self, Error> {
        let Planes {
            format,
            width,
            height,
            pixels,
            stride,
            mut extra,
            mut extra_stride,
        } = *planes;
        attempt!(check_size(width, height));
        attempt!(check_rows(
            format.row_bytes(width),
            format.rows(height),
            stride,
            pixels.len()
        ));
        let alpha_row_bytes = format.alpha_row_bytes(width);
        if alpha_row_bytes == 0 {
            attempt!(check_payload(format.palette_bytes(), extra.len(), false));
            (extra, extra_stride) = (split(extra, format.palette_bytes()).0, 0);
        } else {
            attempt!(check_rows(
                alpha_row_bytes,
                height as usize,
                extra_stride,
                extra.len()
            ));
        }
        let storage = Storage {
            pixels,
            stride,
            extra,
            extra_stride,
        };
        Ok(Self::from_level(Level {
            storage,
            format,
            width,
            height,
        }))
    }

    pub(crate) const fn from_level(base: Level<'a>) -> Self {
        Self {
            base,
            mips: &[],
            uv_matrix: IDENTITY_MATRIX,
            levels: 1,
            color_space: ColorSpace::Srgb,
            alpha_mode: AlphaMode::Coverage,
            marks: 0,
        }
    }

    /// Stands for no texture. It reads opaque white everywhere, border or not.
    ///
    /// ```
    /// use texlet::{Sampler, Texture};
    ///
    /// assert!(Texture::BLANK.is_blank());
    /// assert_eq!(Texture::BLANK.sample(&Sampler::DEFAULT, [0.3, 7.0]), [1.0; 4]);
    /// ```
    pub const BLANK: Self = Self {
        marks: BLANK,
        ..Self::packed(Format::L8, [1, 1], 1, &[255])
    };

    /// Whether it is [`BLANK`](Self::BLANK), and not just white.
    pub const fn is_blank(&self) -> bool {
        self.marks & BLANK != 0
    }

    /// Replaces the levels after the first with those packed in `mips`. `levels` counts level 0
    /// too. They share its palette.
    ///
    /// # Errors
    /// As [`from_levels`](Self::from_levels).
    pub const fn with_mips(mut self, mips: &'a [u8], levels: u32) -> Result<Self, Error> {
        let Level {
            format,
            width,
            height,
            ..
        } = self.base;
        attempt!(format.payload_bytes(width, height, levels));
        let needed = format.levels_bytes(width, height, 1..levels);
        attempt!(check_payload(needed, mips.len(), format.is_compressed()));
        self.set_mips(split(mips, needed).0, levels);
        Ok(self)
    }

    /// `mips` must hold just the levels after the first.
    pub(crate) const fn set_mips(&mut self, mips: &'a [u8], levels: u32) {
        (self.mips, self.levels) = (mips, levels as u8);
    }

    /// Says how the colour bytes are to be read. It changes no texel.
    #[must_use]
    pub const fn with_color_space(mut self, color_space: ColorSpace) -> Self {
        self.color_space = color_space;
        self
    }

    /// Says what alpha means. It changes no texel, so levels built under another mode stay so.
    #[must_use]
    pub const fn with_alpha_mode(mut self, alpha_mode: AlphaMode) -> Self {
        self.alpha_mode = alpha_mode;
        self
    }

    /// Sets the transform that every read and draw applies to its coordinates.
    ///
    /// # Errors
    /// [`Error::NotFinite`].
    pub fn with_transform(self, transform: &UvTransform) -> Result<Self, Error> {
        Ok(self.with_uv_matrix(transform.matrix()?))
    }

    /// Gives a texture of one level padded rows, all of which `pixels` must hold.
    pub(crate) const fn set_rows(&mut self, pixels: &'a [u8], stride: usize) {
        (self.base.storage.pixels, self.base.storage.stride) = (pixels, stride);
    }

    /// Leaves out every level from `levels` on, which is at least one.
    pub(crate) fn with_only_levels(mut self, levels: u32) -> Self {
        self.levels = self.levels.min(levels as u8);
        self
    }

    /// The matrix must be finite.
    pub(crate) const fn with_uv_matrix(mut self, uv_matrix: [f32; 6]) -> Self {
        self.uv_matrix = uv_matrix;
        self.marks &= !TRANSFORMED;
        if !self.has_matrix(&IDENTITY_MATRIX) {
            self.marks |= TRANSFORMED;
        }
        self
    }

    /// The width of level 0.
    pub const fn width(&self) -> u32 {
        self.base.width
    }

    /// The height of level 0.
    pub const fn height(&self) -> u32 {
        self.base.height
    }

    /// How many levels it has: at least one.
    pub const fn levels(&self) -> u32 {
        self.levels as u32
    }

    /// How its texels are stored.
    pub const fn format(&self) -> Format {
        self.base.format
    }

    /// How its colour bytes are read.
    pub const fn color_space(&self) -> ColorSpace {
        self.color_space
    }

    /// What its alpha means.
    pub const fn alpha_mode(&self) -> AlphaMode {
        self.alpha_mode
    }

    /// The [matrix](UvTransform::matrix) of its transform.
    pub const fn uv_matrix(&self) -> [f32; 6] {
        self.uv_matrix
    }

    /// All the memory that it borrows: level 0, its palette or alpha plane, and the later levels.
    pub const fn buffers(&self) -> [&'a [u8]; 3] {
        [self.base.bytes(), self.base.extra(), self.mips]
    }

    /// Whether it is not blank, and has no transform.
    pub(crate) const fn is_plain(&self) -> bool {
        self.marks == 0
    }

    /// Whether its matrix changes anything.
    pub(crate) const fn has_transform(&self) -> bool {
        self.marks & TRANSFORMED != 0
    }

    /// Whether its matrix turns v into 1 − v, unless it does something else.
    pub(crate) fn is_upside_down(&self) -> Option<bool> {
        let is_so = self.has_matrix(&UPSIDE_DOWN_MATRIX);
        (is_so || !self.has_transform()).then_some(is_so)
    }

    /// No floats are compared.
    #[inline(always)]
    const fn has_matrix(&self, matrix: &[f32; 6]) -> bool {
        let differences = each!(index in [0, 1, 2, 3, 4, 5] => self.uv_matrix[index].to_bits() ^ matrix[index].to_bits());
        let [a, b, c, d, e, f] = differences;
        a | b | c | d | e | f == 0
    }

    pub(crate) fn has_transform_of(&self, other: &Texture<'_>) -> bool {
        self.uv_matrix == other.uv_matrix
    }

    pub(crate) const fn base(&self) -> &Level<'a> {
        &self.base
    }

    /// One of its levels.
    pub const fn level(&self, index: u32) -> Option<Level<'a>> {
        if index < self.levels() {
            Some(self.level_or_last(index))
        } else {
            None
        }
    }

    #[inline(never)]
    pub(crate) const fn level_or_last(&self, index: u32) -> Level<'a> {
        let Level {
            format,
            width,
            height,
            storage,
        } = self.base;
        let index = if index < self.levels() {
            index
        } else {
            self.levels() - 1
        };
        if index == 0 {
            return self.base;
        }
        let offset = format.levels_bytes(width, height, 1..index);
        let size = [level_size(width, index), level_size(height, index)];
        packed_level_inline(format, size, storage.extra, split(self.mips, offset).1).0
    }

    /// The stored texel at (`x`, `y`) of a level, as RGBA bytes: no wrapping, filter or curve.
    ///
    /// # Errors
    /// [`Error::NoSuchLevel`] or [`Error::NoSuchTexel`].
    pub fn fetch(&self, x: u32, y: u32, level: u32) -> Result<[u8; 4], Error> {
        self.check_level(level)?;
        let level = self.level_or_last(level);
        if x >= level.width || y >= level.height {
            return Err(Error::NoSuchTexel);
        }
        Ok(level.texel(x, y).to_le_bytes())
    }

    /// Writes a whole level to `out` as packed RGBA8. Blocks decode fastest to a buffer that is
    /// aligned to four bytes.
    ///
    /// # Errors
    /// [`Error::NoSuchLevel`], or [`Error::BufferTooShort`] under [`Level::decoded_bytes`].
    pub fn decode(&self, level: u32, out: &mut [u8]) -> Result<(), Error> {
        self.check_level(level)?;
        self.level_or_last(level).decode(out)
    }

    fn check_level(&self, level: u32) -> Result<(), Error> {
        if level < self.levels() {
            Ok(())
        } else {
            Err(Error::NoSuchLevel)
        }
    }
}

impl fmt::Debug for Texture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            base,
            levels,
            color_space,
            alpha_mode,
            ..
        } = self;
        write!(
            f,
            "Texture({base:?}, {levels} levels, {color_space:?}, {alpha_mode:?})"
        )
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Texture<'_> {
    fn format(&self, f: defmt::Formatter<'_>) {
        let Self {
            base,
            levels,
            color_space,
            alpha_mode,
            ..
        } = self;
        defmt::write!(
            f,
            "Texture({}, {} levels, {}, {})",
            base,
            levels,
            color_space,
            alpha_mode
        );
    }
}
