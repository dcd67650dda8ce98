//! The one error type.

use core::fmt;

/// `?` for a `const fn`.
macro_rules! attempt {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err(error),
        }
    };
}

/// Why a call was refused. A call that fails leaves every output untouched.
///
/// ```
/// use texlet::{Error, Format, Texture};
///
/// let refusal = Texture::new(Format::RGB565, 2, 2, &[0; 6]).unwrap_err();
/// assert_eq!(refusal, Error::BufferTooShort { needed: 8, given: 6 });
/// assert_eq!(refusal.to_string(), "the buffer holds 6 but needs 8");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[repr(u32)]
pub enum Error {
    /// A width or height is zero.
    ZeroSize = 1, // Leaves 0 for `Ok`, which takes the least code to test.
    /// A width or height is over [`MAX_SIZE`](crate::MAX_SIZE), or a size overflows `usize`.
    TooLarge,
    /// A buffer is shorter than its contents need.
    BufferTooShort {
        /// The shortest length that would do.
        needed: usize,
        /// The buffer's length.
        given: usize,
    },
    /// A payload is not exactly as long as its size and format make it.
    PayloadLength {
        /// The right length.
        expected: usize,
        /// The payload's length.
        given: usize,
    },
    /// A stride is shorter than a row.
    Stride {
        /// Bytes in a row.
        needed: usize,
        /// The stride.
        given: usize,
    },
    /// The count of levels is zero, or more than a chain down to 1×1 has.
    LevelCount,
    /// The texture has no such level.
    NoSuchLevel,
    /// The texel lies outside its level.
    NoSuchTexel,
    /// Anisotropy is not within 1 to 16.
    Anisotropy,
    /// The lowest level is above the highest, or one is not a number.
    LevelRange,
    /// A matrix, shape, angle or bias holds an infinity or a NaN.
    NotFinite,
    /// The format stores blocks or palette indices, which this call cannot write.
    NotWritable,
    /// A region does not lie inside its texture.
    Region,
    /// A target reaches past ±32768 on the screen.
    ScreenRange,
    /// The draw was prepared for another format than the target's.
    TargetMismatch,
    /// The paint's pipeline lacks code that this draw needs. Name a larger pipeline.
    PipelineTooSmall,
    /// The depth planes are not finite with 0 < near < far.
    DepthPlanes,
    /// The depth buffer and the target differ in size.
    DepthMismatch,
    /// The draw is not a triangle, so it cannot be depth tested.
    NoDepth,
    /// A footprint has no taps, or more than 16.
    Taps,
    /// A file's colour space is unknown, and the caller has not named one.
    UnknownColorSpace,
    /// The bytes do not start as a DDS file does.
    NotDds,
    /// A DDS file holds a format that texlet lacks.
    DdsFormat,
    /// A DDS file is premultiplied on encoded bytes, as DXT2 and DXT4 are.
    DdsPremultiplied,
    /// A DDS file holds a volume, an array, part of a cube, or several images with padded rows.
    DdsLayout,
    /// A DDS file holds a cube, where a texture was asked for.
    DdsIsCube,
    /// A DDS file holds a single texture, where a cube was asked for.
    DdsNotCube,
    /// A cube's face is not square.
    FaceNotSquare,
    /// A cube's faces differ in size.
    FaceSizes,
    /// A cube's faces differ in format.
    FaceFormats,
    /// A cube's faces differ in colour space or alpha mode.
    FaceEncodings,
    /// A checkerboard's count of squares does not divide its size.
    Squares,
    /// A data texture does not have 1 to 4 channels.
    Channels,
    /// The store has no room for another.
    StoreFull,
    /// The store holds no texture with that id.
    NoSuchTexture,
    /// The store holds no cube with that id.
    NoSuchCube,
    /// The id is the special one that means "no cube".
    NoCube,
    /// The id is the marker for the environment, which must be resolved first.
    UnresolvedEnvironment,
    /// An emissive map does not ignore alpha.
    EmissiveMap,
    /// An alpha map is not `Linear` with alpha ignored.
    AlphaMap,
    /// A material's maps have different UV transforms.
    MapTransforms,
    /// A mesh's count of indices is not a multiple of three.
    IndexCount,
    /// A mesh has an index past its last vertex.
    NoSuchVertex,
    /// A quad's sides cross, so its corners are not in order around it.
    QuadCrossed,
    /// The area filter was given a turn that is not by quarters, or a UV transform.
    NotUpright,
    /// A table of coordinates does not have exactly as many points as its area and spacing make it.
    TableLength {
        /// The right count.
        expected: usize,
        /// The table's count.
        given: usize,
    },
    /// A table's spacing is not a power of two from 1 to 64.
    TableSpacing,
    /// A BMP file holds a format that texlet cannot read in place.
    BmpFormat,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match *self {
            Self::BufferTooShort { needed, given } => {
                return write!(f, "the buffer holds {given} but needs {needed}");
            }
            Self::PayloadLength { expected, given } => {
                return write!(f, "the payload's length is {given} but must be {expected}");
            }
            Self::Stride { needed, given } => {
                return write!(f, "the stride is {given} bytes but a row takes {needed}");
            }
            Self::TableLength { expected, given } => {
                return write!(f, "the table has {given} points but must have {expected}");
            }
            Self::TableSpacing => "a table's spacing must be a power of two from 1 to 64",
            Self::BmpFormat => "the BMP file is not RGB565 or of 24 or 32 bits; convert it",
            Self::ZeroSize => "a width or height is zero",
            Self::TooLarge => "a width or height is over 16384, or the size cannot be addressed",
            Self::LevelCount => "the count of levels is zero or more than the size allows",
            Self::NoSuchLevel => "the texture has no such level",
            Self::NoSuchTexel => "the texel lies outside its level",
            Self::Anisotropy => "anisotropy must be from 1 to 16",
            Self::LevelRange => "the least level must be a number no greater than the greatest",
            Self::NotFinite => "a number is infinite or NaN",
            Self::NotWritable => "block and palette formats cannot be written; decode first",
            Self::Region => "the region does not lie inside the texture",
            Self::ScreenRange => "the target reaches past ±32768 on the screen",
            Self::TargetMismatch => "the draw was prepared for another target format",
            Self::PipelineTooSmall => "the pipeline leaves out code that this draw needs",
            Self::DepthPlanes => "the depth planes must be finite, with 0 < near < far",
            Self::DepthMismatch => "the depth buffer and the target differ in size",
            Self::NoDepth => "only a triangle has depth",
            Self::Taps => "a footprint must have from 1 to 16 taps",
            Self::UnknownColorSpace => "the colour space could not be interpreted; name one",
            Self::NotDds => "not a DDS file",
            Self::DdsFormat => "the DDS file's format cannot be read in place; convert it",
            Self::DdsPremultiplied => {
                "the DDS file is premultiplied on sRGB bytes, as in DXT2 and DXT4; convert it"
            }
            Self::DdsLayout => {
                "the DDS file holds a volume, an array, part of a cube or padded levels"
            }
            Self::DdsIsCube => "the DDS file holds a cube, not a single texture",
            Self::DdsNotCube => "the DDS file holds a single texture, not a cube",
            Self::FaceNotSquare => "a cube's faces must be square",
            Self::FaceSizes => "the cube's faces differ in size",
            Self::FaceFormats => "the cube's faces differ in format",
            Self::FaceEncodings => "the cube's faces differ in colour space or alpha mode",
            Self::Squares => "the count of squares must divide the size",
            Self::Channels => "a data texture must have from 1 to 4 channels",
            Self::StoreFull => "the store is full",
            Self::NoSuchTexture => "the store holds no texture with that id",
            Self::NoSuchCube => "the store holds no cube with that id",
            Self::NoCube => "the id is that of no cube",
            Self::UnresolvedEnvironment => "the id marks the environment; resolve it first",
            Self::EmissiveMap => "an emissive map must ignore alpha",
            Self::AlphaMap => "an alpha map must be linear and ignore alpha",
            Self::MapTransforms => "the material's maps have different UV transforms",
            Self::IndexCount => "a mesh must have three indices for each triangle",
            Self::NoSuchVertex => "the mesh has no vertex with that index",
            Self::QuadCrossed => "the quad's sides cross; give its corners in order round it",
            Self::NotUpright => "the area filter takes only quarter turns, and no UV transform",
        })
    }
}

impl core::error::Error for Error {}
