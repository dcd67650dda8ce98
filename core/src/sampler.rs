//! How a texture is read: wrapping, filters and the choice of level.

use fixed::types::I8F24;

use crate::error::Error;
use crate::real::Real;

/// The most taps that a read may take along its footprint.
pub const MAX_ANISOTROPY: u32 = 16;

/// A mip level with a fraction: log2 of a length in texels.
pub(crate) type Lod = I8F24;

/// What lies beyond a texture's edge.
///
/// ```
/// use texlet::{Format, Sampler, Texture, Wrap};
///
/// let black_white = Texture::new(Format::L8, 2, 1, &[0, 255])?;
/// let beyond = |wrap| black_white.sample(&Sampler::NEAREST.with_wrap(wrap, wrap), [1.25, 0.5])[0];
/// assert_eq!([Wrap::Repeat, Wrap::Mirror, Wrap::Clamp].map(beyond), [0.0, 1.0, 1.0]);
/// # Ok::<(), texlet::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(u8)]
pub enum Wrap {
    /// The texture again.
    #[default]
    Repeat,
    /// The texture again, every other copy mirrored.
    Mirror,
    /// The edge texel.
    Clamp,
    /// The sampler's border colour.
    Border,
}

impl Wrap {
    /// The texel that `index` reads on an axis of `size` texels, or `None` for the border.
    ///
    /// So that no division is needed, the index must be within `-size..2 * size` under
    /// `Repeat` and within `-2 * size..2 * size` under `Mirror`.
    #[inline(always)]
    pub(crate) fn texel(self, index: i32, size: i32) -> Option<u32> {
        if (index as u32) < size as u32 {
            return Some(index as u32);
        }
        let texel = match self {
            Self::Repeat if index < 0 => index + size,
            Self::Repeat => index - size,
            Self::Mirror => {
                let folded = index.max(!index);
                folded.min(2 * size - 1 - folded)
            }
            Self::Clamp if index < 0 => 0,
            Self::Clamp => size - 1,
            Self::Border => return None,
        };
        Some(texel as u32)
    }
}

/// How one level is read.
///
/// ```
/// use texlet::{Filter, MipFilter, Sampler};
///
/// // Crisp when enlarged, smooth when shrunk.
/// let pixel_art = Sampler::DEFAULT.with_filters(Filter::Nearest, Filter::Linear, MipFilter::Linear);
/// assert_eq!(pixel_art.mag_filter(), Filter::Nearest);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(u8)]
pub enum Filter {
    /// The texel under the point.
    Nearest,
    /// The four texels around the point, by distance.
    #[default]
    Linear,
}

/// How levels are chosen.
///
/// ```
/// use texlet::{Filter, Format, MipFilter, Sampler, Texture};
///
/// let black_then_white = Texture::from_levels(Format::L8, 2, 1, 2, &[0, 0, 255])?;
/// let read = |mip| {
///     let sampler = Sampler::DEFAULT.with_filters(Filter::Linear, Filter::Linear, mip);
///     black_then_white.sample_level(&sampler, [0.5; 2], 0.75)[0]
/// };
/// assert_eq!([MipFilter::None, MipFilter::Nearest, MipFilter::Linear].map(read), [0.0, 1.0, 0.75]);
/// # Ok::<(), texlet::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(u8)]
pub enum MipFilter {
    /// Level 0 only.
    None,
    /// The nearest level.
    Nearest,
    /// The two nearest levels, blended.
    #[default]
    Linear,
}

/// Which corner of the image is (0, 0).
///
/// ```
/// use texlet::{Format, Origin, Sampler, Texture};
///
/// let black_over_white = Texture::new(Format::L8, 1, 2, &[0, 255])?;
/// let corner = |origin| black_over_white.sample(&Sampler::NEAREST.with_origin(origin), [0.1; 2])[0];
/// assert_eq!([Origin::TopLeft, Origin::BottomLeft].map(corner), [0.0, 1.0]);
/// # Ok::<(), texlet::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(u8)]
pub enum Origin {
    /// As in Direct3D and image files.
    #[default]
    TopLeft,
    /// As in OpenGL and three.js: reads at 1 − v.
    BottomLeft,
}

/// How to read a texture. It is a plain value, always valid, and any sampler reads any texture.
///
/// ```
/// use texlet::{Sampler, Wrap};
///
/// let floor = Sampler::DEFAULT.with_wrap(Wrap::Mirror, Wrap::Repeat).with_anisotropy(8)?;
/// assert_eq!(floor.anisotropy(), 8);
/// assert!(floor.with_anisotropy(17).is_err());
/// # Ok::<(), texlet::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Sampler {
    // C's `TEXLET_SAMPLER` spells out this layout, and the values of its enums.
    wrap: [Wrap; 2],
    border: [u8; 4],
    mag_filter: Filter,
    min_filter: Filter,
    mip_filter: MipFilter,
    origin: Origin,
    anisotropy: u8,
    // The bits of `Lod`s, which `defmt` cannot format.
    bias: i32,
    level_range: [i32; 2],
}

/// Far past any chain, and small enough that two such levels add without overflow.
const LOD_LIMIT: i32 = 63 << Lod::FRAC_NBITS;

/// By its bits, so that no float helper is linked.
const fn is_infinite(level: f32) -> bool {
    level.to_bits() << 1 == f32::INFINITY.to_bits() << 1
}

/// The bits of a level, clamped to ±63, or `None` for NaN.
#[inline(never)]
const fn lod_bits(level: f32) -> Option<i32> {
    const LIMIT: f32 = (LOD_LIMIT >> Lod::FRAC_NBITS) as f32;
    // Floats of one sign sort as their bit patterns do.
    let magnitude = level.abs().to_bits();
    let held = if magnitude > LIMIT.to_bits() && magnitude <= f32::INFINITY.to_bits() {
        LIMIT.copysign(level)
    } else {
        level
    };
    match Real::from_f32(held) {
        Ok(real) => Some(real.saturating_bits(Lod::FRAC_NBITS as i32)),
        Err(_) => None,
    }
}

impl Sampler {
    /// Trilinear and repeating, with anisotropy 1.
    pub const DEFAULT: Self = Self {
        wrap: [Wrap::Repeat; 2],
        border: [0; 4],
        mag_filter: Filter::Linear,
        min_filter: Filter::Linear,
        mip_filter: MipFilter::Linear,
        origin: Origin::TopLeft,
        anisotropy: 1,
        bias: 0,
        level_range: [0, LOD_LIMIT],
    };
    /// Another name for [`DEFAULT`](Self::DEFAULT).
    pub const TRILINEAR: Self = Self::DEFAULT;
    /// Bilinear reads of level 0.
    pub const BILINEAR: Self =
        Self::DEFAULT.with_filters(Filter::Linear, Filter::Linear, MipFilter::None);
    /// Single texels of level 0.
    pub const NEAREST: Self =
        Self::DEFAULT.with_filters(Filter::Nearest, Filter::Nearest, MipFilter::None);
    /// The default, but clamped: for pictures that do not tile.
    pub const CLAMPED: Self = Self::DEFAULT.with_wrap(Wrap::Clamp, Wrap::Clamp);
    /// Single texels of level 0, clamped: for tables of numbers.
    pub const DATA: Self = Self::NEAREST.with_wrap(Wrap::Clamp, Wrap::Clamp);

    /// Sets each axis's wrap mode.
    #[must_use]
    pub const fn with_wrap(mut self, u: Wrap, v: Wrap) -> Self {
        self.wrap = [u, v];
        self
    }

    /// Sets what [`Wrap::Border`] reads: an RGBA texel in the texture's own encoding.
    #[must_use]
    pub const fn with_border(mut self, border: [u8; 4]) -> Self {
        self.border = border;
        self
    }

    /// Sets the filters for magnifying, for minifying and between levels.
    #[must_use]
    pub const fn with_filters(mut self, mag: Filter, min: Filter, mip: MipFilter) -> Self {
        (self.mag_filter, self.min_filter, self.mip_filter) = (mag, min, mip);
        self
    }

    /// Sets which corner is (0, 0).
    #[must_use]
    pub const fn with_origin(mut self, origin: Origin) -> Self {
        self.origin = origin;
        self
    }

    /// Sets the most taps that a read may take along its footprint.
    ///
    /// # Errors
    /// [`Error::Anisotropy`] outside 1 to 16.
    pub const fn with_anisotropy(mut self, anisotropy: u32) -> Result<Self, Error> {
        if anisotropy == 0 || anisotropy > MAX_ANISOTROPY {
            return Err(Error::Anisotropy);
        }
        self.anisotropy = anisotropy as u8;
        Ok(self)
    }

    /// Scales derivatives by 2^`bias`, and adds it to an explicit level. It is clamped to ±63.
    ///
    /// # Errors
    /// [`Error::NotFinite`].
    pub const fn with_bias(mut self, bias: f32) -> Result<Self, Error> {
        let (false, Some(bits)) = (is_infinite(bias), lod_bits(bias)) else {
            return Err(Error::NotFinite);
        };
        self.bias = bits;
        Ok(self)
    }

    /// Sets the lowest and the highest level that may be read. Each is clamped to ±63.
    ///
    /// # Errors
    /// [`Error::LevelRange`] if they are out of order or NaN.
    pub const fn with_level_range(mut self, least: f32, greatest: f32) -> Result<Self, Error> {
        match (lod_bits(least), lod_bits(greatest)) {
            (Some(least), Some(greatest)) if least <= greatest => {
                self.level_range = [least, greatest];
                Ok(self)
            }
            _ => Err(Error::LevelRange),
        }
    }

    /// The wrap modes of u and v.
    pub const fn wrap(&self) -> [Wrap; 2] {
        self.wrap
    }

    /// The border colour.
    pub const fn border(&self) -> [u8; 4] {
        self.border
    }

    /// The filter for magnifying.
    pub const fn mag_filter(&self) -> Filter {
        self.mag_filter
    }

    /// The filter for shrinking.
    pub const fn min_filter(&self) -> Filter {
        self.min_filter
    }

    /// The filter between levels.
    pub const fn mip_filter(&self) -> MipFilter {
        self.mip_filter
    }

    /// Which corner is (0, 0).
    pub const fn origin(&self) -> Origin {
        self.origin
    }

    /// The most taps that a read may take.
    pub const fn anisotropy(&self) -> u32 {
        self.anisotropy as u32
    }

    /// The bias, in levels.
    pub fn bias(&self) -> f32 {
        self.lod_bias().to_num()
    }

    /// The lowest and the highest level.
    pub fn level_range(&self) -> [f32; 2] {
        self.lod_range().map(Lod::to_num)
    }

    pub(crate) const fn lod_bias(&self) -> Lod {
        Lod::from_bits(self.bias)
    }

    pub(crate) const fn lod_range(&self) -> [Lod; 2] {
        [
            Lod::from_bits(self.level_range[0]),
            Lod::from_bits(self.level_range[1]),
        ]
    }
}

impl Default for Sampler {
    fn default() -> Self {
        Self::DEFAULT
    }
}
