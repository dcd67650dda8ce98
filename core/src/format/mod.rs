//! Texel formats: their sizes, and the code that reads each.

pub(crate) mod block;
mod gather;
pub(crate) mod id;
pub(crate) mod storage;
pub(crate) mod texel;

use core::fmt;
use core::ops::Range;

use crate::draw::fused::table::{self, Fused};
use crate::draw::sample::{Samplers, samplers};
use crate::error::Error;
use crate::rolled::keep_rolled;
use block::{Bc1, Bc2, Bc3};
pub use id::FormatId;
use id::Unit;
use storage::Decoding;
pub(crate) use storage::{DecodeBlocks, Gather, Quad, Storage, Texel};
use texel::{Indexed, Rgb565, Rgb565A8};

/// The greatest width or height of a texture or a target.
pub const MAX_SIZE: u32 = 16384;

/// A format and the code that reads it. Naming a [`Format`] links this and no other.
#[derive(Clone, Copy)]
pub(crate) struct Descriptor {
    id: FormatId,
    unit: Unit,
    pub gather: Gather,
    pub decode_blocks: Option<DecodeBlocks>,
    pub samplers: &'static Samplers,
    pub fused: &'static [Fused],
}

/// How texels are stored. Firmware links only the formats that it names.
///
/// A *payload* is a texture's bytes with no padding: the palette if there is one, then each level.
///
/// ```
/// use texlet::Format;
///
/// assert_eq!(Format::RGB565.payload_bytes(240, 240, 1), Ok(115_200));
/// assert_eq!(Format::BC1.payload_bytes(240, 240, 1), Ok(28_800));
/// ```
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Format(&'static Descriptor);

macro_rules! formats {
    ($($(#[$doc:meta])* $constant:ident, $id:ident, $layout:ty;)*) => {
        impl Format {
            $($(#[$doc])* pub const $constant: Self = {
                static DESCRIPTOR: Descriptor = Descriptor {
                    id: FormatId::$id,
                    unit: FormatId::$id.unit(),
                    gather: <$layout>::GATHER,
                    decode_blocks: <$layout>::DECODE_BLOCKS,
                    samplers: &samplers::$constant,
                    fused: table::of(FormatId::$id),
                };
                Self(&DESCRIPTOR)
            };)*

            /// Every format. Naming this links them all.
            pub const ALL: &'static [Self] = &[$(Self::$constant),*];

            /// The name that the `texlet` command gives it.
            pub const fn name(self) -> &'static str {
                self.id().name()
            }
        }
    };
}

formats! {
    /// The bytes red, green, blue, alpha.
    RGBA8, Rgba8, texel::Rgba8;
    /// The bytes blue, green, red, alpha: LVGL's `ARGB8888`.
    BGRA8, Bgra8, texel::Bgra8;
    /// The bytes blue, green, red and an unused one: LVGL's `XRGB8888`.
    BGRX8, Bgrx8, texel::Bgrx8;
    /// The bytes red, green, blue.
    RGB8, Rgb8, texel::Rgb8;
    /// The bytes blue, green, red: LVGL's `RGB888`.
    BGR8, Bgr8, texel::Bgr8;
    /// The bytes red, green.
    RG8, Rg8, texel::Rg8;
    /// One byte of red.
    R8, R8, texel::R8;
    /// One byte of grey.
    L8, L8, texel::L8;
    /// White, with one byte of alpha.
    A8, A8, texel::A8;
    /// Sixteen bits, red highest, low byte first.
    RGB565, Rgb565, Rgb565<false>;
    /// RGB565 with the high byte first, as SPI panels take it.
    RGB565_BE, Rgb565Be, Rgb565<true>;
    /// A plane of RGB565, then a plane of alpha bytes.
    RGB565A8, Rgb565A8, Rgb565A8;
    /// Indices into 16 colours of blue, green, red, alpha. A byte's high half comes first.
    I4, I4, Indexed<4>;
    /// Indices into 256 colours of blue, green, red, alpha.
    I8, I8, Indexed<8>;
    /// DXT1, opaque: 8 bytes for 4×4 texels.
    BC1, Bc1, Bc1<false>;
    /// DXT1 with transparent texels.
    BC1A, Bc1a, Bc1<true>;
    /// DXT3: 16 bytes for 4×4 texels, with four bits of alpha each.
    BC2, Bc2, Bc2;
    /// DXT5: 16 bytes for 4×4 texels, with interpolated alpha.
    BC3, Bc3, Bc3;
}

impl Format {
    /// The format as a value to match on.
    pub const fn id(self) -> FormatId {
        self.0.id
    }

    pub(crate) const fn descriptor(self) -> &'static Descriptor {
        self.0
    }

    pub(crate) const fn unit(self) -> Unit {
        self.0.unit
    }

    /// Whether a texel can be less than opaque.
    pub const fn has_alpha(self) -> bool {
        use FormatId::*;
        matches!(
            self.id(),
            Rgba8 | Bgra8 | A8 | Rgb565A8 | I4 | I8 | Bc1a | Bc2 | Bc3
        )
    }

    /// Whether it stores blocks of 4×4 texels.
    pub const fn is_compressed(self) -> bool {
        self.0.decode_blocks.is_some()
    }

    /// Whether it stores each texel's colour by itself, so that a chain can be built in it.
    pub const fn is_writable(self) -> bool {
        use FormatId::*;
        !matches!(self.id(), I4 | I8 | Bc1 | Bc1a | Bc2 | Bc3)
    }

    /// The length of its palette; zero if it has none.
    pub const fn palette_bytes(self) -> usize {
        match self.id() {
            FormatId::I4 => 16 * 4,
            FormatId::I8 => 256 * 4,
            _ => 0,
        }
    }

    /// The length of a row of texels, or of blocks, without any alpha plane.
    #[inline(never)]
    pub const fn row_bytes(self, width: u32) -> usize {
        let Unit { width_log2, bytes } = self.0.unit;
        // Saturating by hand, since `saturating_mul` is a long multiply on a Cortex-M0+.
        let units = width.div_ceil(1 << width_log2);
        (if units > u32::MAX / 16 {
            u32::MAX
        } else {
            units * bytes as u32
        }) as usize
    }

    /// How many rows of texels, or of blocks, a level of a checked height has.
    pub(crate) const fn rows(self, height: u32) -> usize {
        (if self.is_compressed() {
            (height + 3) >> 2
        } else {
            height
        }) as usize
    }

    /// The length of a row of the alpha plane; zero if there is none.
    pub(crate) const fn alpha_row_bytes(self, width: u32) -> usize {
        if matches!(self.id(), FormatId::Rgb565A8) {
            width as usize
        } else {
            0
        }
    }

    /// The length of one packed level of a size that has been checked.
    #[inline(never)]
    pub(crate) const fn level_bytes(self, width: u32, height: u32) -> usize {
        (self.row_bytes(width) + self.alpha_row_bytes(width)) * self.rows(height)
    }

    /// The length of some levels, packed, from the size of level 0, which has been checked.
    #[inline(never)]
    pub(crate) const fn levels_bytes(self, width: u32, height: u32, levels: Range<u32>) -> usize {
        let (mut bytes, mut level) = (0, levels.start);
        while level < levels.end {
            keep_rolled();
            bytes += self.level_bytes(level_size(width, level), level_size(height, level));
            level += 1;
        }
        bytes
    }

    /// The length of a payload with `levels` levels.
    ///
    /// # Errors
    /// [`Error::ZeroSize`], [`Error::TooLarge`] or [`Error::LevelCount`].
    #[inline(never)]
    pub const fn payload_bytes(self, width: u32, height: u32, levels: u32) -> Result<usize, Error> {
        attempt!(check_size(width, height));
        if levels == 0 || levels > full_chain_levels(width, height) {
            return Err(Error::LevelCount);
        }
        Ok(self.palette_bytes() + self.levels_bytes(width, height, 0..levels))
    }

    /// Writes RGBA8 texels in this format, rounding to nearest. `out` needs the length of a
    /// one-level payload; for `RGB565A8` the alpha plane follows the last texel's colour.
    ///
    /// # Errors
    /// [`Error::NotWritable`] for blocks and palettes; [`Error::PayloadLength`] if `rgba` ends
    /// within a texel; [`Error::BufferTooShort`].
    pub fn encode(self, rgba: &[u8], out: &mut [u8]) -> Result<(), Error> {
        if !self.is_writable() {
            return Err(Error::NotWritable);
        }
        let (texels, _) = rgba.as_chunks::<4>();
        check_payload(size_of_val(texels), rgba.len(), true)?;
        check_payload(texels.len() * self.level_bytes(1, 1), out.len(), false)?;
        texel::encode(self.id(), texels, out);
        if self.id() == FormatId::Rgb565A8 {
            texel::encode_alphas(texels, out.get_mut(texels.len() * 2..).unwrap_or_default());
        }
        Ok(())
    }
}

impl PartialEq for Format {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl Eq for Format {}

impl fmt::Debug for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.id().fmt(f)
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Format {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::Format::format(&self.id(), f);
    }
}

/// How many levels a chain down to 1×1 has.
pub const fn full_chain_levels(width: u32, height: u32) -> u32 {
    u32::BITS - (width | height | 1).leading_zeros()
}

/// The width or height of a level, from that of level 0.
pub(crate) const fn level_size(size: u32, level: u32) -> u32 {
    if size >> level == 0 { 1 } else { size >> level }
}

pub(crate) const fn check_size(width: u32, height: u32) -> Result<(), Error> {
    const { assert!(MAX_SIZE.is_power_of_two()) };
    if width.wrapping_sub(1) | height.wrapping_sub(1) < MAX_SIZE {
        Ok(())
    } else if width == 0 || height == 0 {
        Err(Error::ZeroSize)
    } else {
        Err(Error::TooLarge)
    }
}

/// Checks that `given` is at least `needed`, or just that if `exact`.
pub(crate) const fn check_payload(needed: usize, given: usize, exact: bool) -> Result<(), Error> {
    if exact && given != needed {
        Err(Error::PayloadLength {
            expected: needed,
            given,
        })
    } else if given < needed {
        Err(Error::BufferTooShort { needed, given })
    } else {
        Ok(())
    }
}

/// Checks that `given` bytes hold at least one row. The last needs no padding.
pub(crate) const fn check_rows(
    row_bytes: usize,
    rows: usize,
    stride: usize,
    given: usize,
) -> Result<(), Error> {
    if stride < row_bytes {
        return Err(Error::Stride {
            needed: row_bytes,
            given: stride,
        });
    }
    match stride.checked_mul(rows - 1) {
        Some(last_row) if last_row <= isize::MAX as usize && stride <= isize::MAX as usize => {
            check_payload(last_row + row_bytes, given, false)
        }
        _ => Err(Error::TooLarge),
    }
}
