//! The one status enum.

use core::ffi::c_char;
use core::num::NonZeroI32;

use texlet::Error;

/// What a call reports. A call that fails leaves every output untouched.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum texlet_status {
    /// Success.
    TEXLET_OK = 0,
    /// A pointer is null. Only a buffer of size 0 may be, unless the call says otherwise.
    TEXLET_ERROR_NULL_POINTER = 1,
    /// A struct with private contents has not been through a successful `_init` call.
    TEXLET_ERROR_UNINITIALIZED = 2,
    /// An integer is none of its enum's values, or a flag is neither 0 nor 1.
    TEXLET_ERROR_UNKNOWN_MODE = 3,
    /// A buffer to be written overlaps another that the call uses.
    TEXLET_ERROR_OVERLAP = 4,
    /// An error that has no value of its own in this version of the header.
    TEXLET_ERROR_OTHER = 5,
    /// A width or height is zero.
    TEXLET_ERROR_ZERO_SIZE = 6,
    /// A width or height is over `TEXLET_MAX_SIZE`, or a size cannot be addressed.
    TEXLET_ERROR_TOO_LARGE = 7,
    /// A buffer is shorter than its contents need.
    TEXLET_ERROR_BUFFER_TOO_SHORT = 8,
    /// A payload is not exactly as long as its size and format make it.
    TEXLET_ERROR_PAYLOAD_LENGTH = 9,
    /// A stride is shorter than a row.
    TEXLET_ERROR_STRIDE = 10,
    /// The count of levels is zero, or more than a chain down to 1x1 has.
    TEXLET_ERROR_LEVEL_COUNT = 11,
    /// The texture has no such level.
    TEXLET_ERROR_NO_SUCH_LEVEL = 12,
    /// The texel lies outside its level.
    TEXLET_ERROR_NO_SUCH_TEXEL = 13,
    /// Anisotropy is not within 1 to 16.
    TEXLET_ERROR_ANISOTROPY = 14,
    /// The lowest level is above the highest, or one is NaN.
    TEXLET_ERROR_LEVEL_RANGE = 15,
    /// A matrix, shape, angle or other number is infinite or NaN.
    TEXLET_ERROR_NOT_FINITE = 16,
    /// The format stores blocks or palette indices, which this call cannot write.
    TEXLET_ERROR_NOT_WRITABLE = 17,
    /// A region does not lie inside its texture.
    TEXLET_ERROR_REGION = 18,
    /// A target reaches more than 32768 pixels from the screen's origin.
    TEXLET_ERROR_SCREEN_RANGE = 19,
    /// The draw was prepared for another format than the target's.
    TEXLET_ERROR_TARGET_MISMATCH = 20,
    /// The paint's pipeline lacks code that this draw needs. Name a larger pipeline.
    TEXLET_ERROR_PIPELINE_TOO_SMALL = 21,
    /// The depth planes are not finite with 0 < near < far.
    TEXLET_ERROR_DEPTH_PLANES = 22,
    /// The depth buffer and the target differ in size.
    TEXLET_ERROR_DEPTH_MISMATCH = 23,
    /// The draw is not a triangle, so it cannot be depth tested.
    TEXLET_ERROR_NO_DEPTH = 24,
    /// A footprint has no taps, or more than 16.
    TEXLET_ERROR_TAPS = 25,
    /// A file's colour space is unknown, and the caller has not named one.
    TEXLET_ERROR_UNKNOWN_COLOR_SPACE = 26,
    /// The bytes do not start as a DDS file does.
    TEXLET_ERROR_NOT_DDS = 27,
    /// A DDS file holds a format that texlet lacks.
    TEXLET_ERROR_DDS_FORMAT = 28,
    /// A DDS file is premultiplied on encoded bytes, as DXT2 and DXT4 are.
    TEXLET_ERROR_DDS_PREMULTIPLIED = 29,
    /// A DDS file holds a volume, an array, part of a cube, or several images with padded rows.
    TEXLET_ERROR_DDS_LAYOUT = 30,
    /// A DDS file holds a cube, where a texture was asked for.
    TEXLET_ERROR_DDS_IS_CUBE = 31,
    /// A DDS file holds a single texture, where a cube was asked for.
    TEXLET_ERROR_DDS_NOT_CUBE = 32,
    /// A cube's face is not square.
    TEXLET_ERROR_FACE_NOT_SQUARE = 33,
    /// A cube's faces differ in size.
    TEXLET_ERROR_FACE_SIZES = 34,
    /// A cube's faces differ in format.
    TEXLET_ERROR_FACE_FORMATS = 35,
    /// A cube's faces differ in colour space or alpha mode.
    TEXLET_ERROR_FACE_ENCODINGS = 36,
    /// A checkerboard's count of squares does not divide its size.
    TEXLET_ERROR_SQUARES = 37,
    /// A data texture does not have 1 to 4 channels.
    TEXLET_ERROR_CHANNELS = 38,
    /// The store has no room for another.
    TEXLET_ERROR_STORE_FULL = 39,
    /// The store holds no texture with that id.
    TEXLET_ERROR_NO_SUCH_TEXTURE = 40,
    /// The store holds no cube with that id.
    TEXLET_ERROR_NO_SUCH_CUBE = 41,
    /// The id is the special one that means "no cube".
    TEXLET_ERROR_NO_CUBE = 42,
    /// The id is the marker for the environment, which must be resolved first.
    TEXLET_ERROR_UNRESOLVED_ENVIRONMENT = 43,
    /// An emissive map does not ignore alpha.
    TEXLET_ERROR_EMISSIVE_MAP = 44,
    /// An alpha map is not linear with alpha ignored.
    TEXLET_ERROR_ALPHA_MAP = 45,
    /// A material's maps have different UV transforms.
    TEXLET_ERROR_MAP_TRANSFORMS = 46,
    /// A mesh's count of indices is not a multiple of three.
    TEXLET_ERROR_INDEX_COUNT = 47,
    /// A mesh has an index past its last vertex.
    TEXLET_ERROR_NO_SUCH_VERTEX = 48,
    /// A quad's sides cross, so its corners are not in order around it.
    TEXLET_ERROR_QUAD_CROSSED = 49,
    /// The area filter was given a turn that is not by quarters, or a UV transform.
    TEXLET_ERROR_NOT_UPRIGHT = 50,
    /// A table of coordinates does not have exactly as many points as its area and spacing make it.
    TEXLET_ERROR_TABLE_LENGTH = 51,
    /// A table's spacing is not a power of two from 1 to 64.
    TEXLET_ERROR_TABLE_SPACING = 52,
}
use texlet_status::*;

/// Any status but `TEXLET_OK`, so that an [`Outcome`] is a status as it stands.
#[derive(Clone, Copy)]
pub(crate) struct Refusal(NonZeroI32);

impl Refusal {
    pub const NULL_POINTER: Self = Self::new(TEXLET_ERROR_NULL_POINTER);
    pub const UNINITIALIZED: Self = Self::new(TEXLET_ERROR_UNINITIALIZED);
    pub const UNKNOWN_MODE: Self = Self::new(TEXLET_ERROR_UNKNOWN_MODE);
    pub const OVERLAP: Self = Self::new(TEXLET_ERROR_OVERLAP);

    #[inline(always)]
    const fn new(status: texlet_status) -> Self {
        match NonZeroI32::new(status as i32) {
            Some(code) => Self(code),
            None => Self(NonZeroI32::new(TEXLET_ERROR_OTHER as i32).unwrap()),
        }
    }
}

pub(crate) type Outcome<T = ()> = Result<T, Refusal>;

/// Runs the body of a C call.
#[inline(always)]
pub(crate) fn run(body: impl FnOnce() -> Outcome) -> texlet_status {
    let code = body().err().map_or(0, |refusal| refusal.0.get());
    // SAFETY: 0 is `TEXLET_OK`, and a refusal is only ever made from a status.
    unsafe { core::mem::transmute::<i32, texlet_status>(code) }
}

/// Each status, in order, with the core's error that it stands for, if any.
macro_rules! statuses {
    ($($status:ident $(= $error:ident)?,)*) => {
        impl From<Error> for Refusal {
            #[inline(always)]
            fn from(error: Error) -> Self {
                Self::new(match error {
                    $($(Error::$error { .. } => $status,)?)*
                    _ => TEXLET_ERROR_OTHER,
                })
            }
        }

        const IDENTIFIERS: &[&str] = &[$(stringify!($status),)* "TEXLET_UNKNOWN_STATUS"];

        /// How many statuses there are. Fails to compile if the list misses or misplaces one.
        const COUNT: u32 = {
            let (_, mut count): (fn(texlet_status), _) = (|($($status)|*)| (), 0);
            $(assert!($status as u32 == count); count += 1;)*
            count
        };
    };
}

statuses! {
    TEXLET_OK,
    TEXLET_ERROR_NULL_POINTER,
    TEXLET_ERROR_UNINITIALIZED,
    TEXLET_ERROR_UNKNOWN_MODE,
    TEXLET_ERROR_OVERLAP,
    TEXLET_ERROR_OTHER,
    TEXLET_ERROR_ZERO_SIZE = ZeroSize,
    TEXLET_ERROR_TOO_LARGE = TooLarge,
    TEXLET_ERROR_BUFFER_TOO_SHORT = BufferTooShort,
    TEXLET_ERROR_PAYLOAD_LENGTH = PayloadLength,
    TEXLET_ERROR_STRIDE = Stride,
    TEXLET_ERROR_LEVEL_COUNT = LevelCount,
    TEXLET_ERROR_NO_SUCH_LEVEL = NoSuchLevel,
    TEXLET_ERROR_NO_SUCH_TEXEL = NoSuchTexel,
    TEXLET_ERROR_ANISOTROPY = Anisotropy,
    TEXLET_ERROR_LEVEL_RANGE = LevelRange,
    TEXLET_ERROR_NOT_FINITE = NotFinite,
    TEXLET_ERROR_NOT_WRITABLE = NotWritable,
    TEXLET_ERROR_REGION = Region,
    TEXLET_ERROR_SCREEN_RANGE = ScreenRange,
    TEXLET_ERROR_TARGET_MISMATCH = TargetMismatch,
    TEXLET_ERROR_PIPELINE_TOO_SMALL = PipelineTooSmall,
    TEXLET_ERROR_DEPTH_PLANES = DepthPlanes,
    TEXLET_ERROR_DEPTH_MISMATCH = DepthMismatch,
    TEXLET_ERROR_NO_DEPTH = NoDepth,
    TEXLET_ERROR_TAPS = Taps,
    TEXLET_ERROR_UNKNOWN_COLOR_SPACE = UnknownColorSpace,
    TEXLET_ERROR_NOT_DDS = NotDds,
    TEXLET_ERROR_DDS_FORMAT = DdsFormat,
    TEXLET_ERROR_DDS_PREMULTIPLIED = DdsPremultiplied,
    TEXLET_ERROR_DDS_LAYOUT = DdsLayout,
    TEXLET_ERROR_DDS_IS_CUBE = DdsIsCube,
    TEXLET_ERROR_DDS_NOT_CUBE = DdsNotCube,
    TEXLET_ERROR_FACE_NOT_SQUARE = FaceNotSquare,
    TEXLET_ERROR_FACE_SIZES = FaceSizes,
    TEXLET_ERROR_FACE_FORMATS = FaceFormats,
    TEXLET_ERROR_FACE_ENCODINGS = FaceEncodings,
    TEXLET_ERROR_SQUARES = Squares,
    TEXLET_ERROR_CHANNELS = Channels,
    TEXLET_ERROR_STORE_FULL = StoreFull,
    TEXLET_ERROR_NO_SUCH_TEXTURE = NoSuchTexture,
    TEXLET_ERROR_NO_SUCH_CUBE = NoSuchCube,
    TEXLET_ERROR_NO_CUBE = NoCube,
    TEXLET_ERROR_UNRESOLVED_ENVIRONMENT = UnresolvedEnvironment,
    TEXLET_ERROR_EMISSIVE_MAP = EmissiveMap,
    TEXLET_ERROR_ALPHA_MAP = AlphaMap,
    TEXLET_ERROR_MAP_TRANSFORMS = MapTransforms,
    TEXLET_ERROR_INDEX_COUNT = IndexCount,
    TEXLET_ERROR_NO_SUCH_VERTEX = NoSuchVertex,
    TEXLET_ERROR_QUAD_CROSSED = QuadCrossed,
    TEXLET_ERROR_NOT_UPRIGHT = NotUpright,
    TEXLET_ERROR_TABLE_LENGTH = TableLength,
    TEXLET_ERROR_TABLE_SPACING = TableSpacing,
}

/// Writes each status's name and a zero byte, as far as they fit, and counts the bytes.
const fn write_names(out: &mut [u8]) -> usize {
    let (mut length, mut index) = (0, 0);
    while index < IDENTIFIERS.len() {
        let mut name = match IDENTIFIERS[index].as_bytes().split_at("TEXLET_".len()).1 {
            [b'E', b'R', b'R', b'O', b'R', b'_', name @ ..] | name => name,
        };
        while let [letter, rest @ ..] = name {
            if length < out.len() {
                out[length] = *letter;
            }
            (name, length) = (rest, length + 1);
        }
        (length, index) = (length + 1, index + 1);
    }
    length
}

/// Whole identifiers, and pointers to them, would take twice the flash.
static NAMES: [u8; write_names(&mut [])] = {
    let mut names = [0; _];
    write_names(&mut names);
    names
};

/// The name of a status without its prefix, such as "OK" or "ZERO_SIZE". Any integer gives a
/// constant string.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_status_name(status: i32) -> *const c_char {
    let mut names = NAMES.iter();
    for _ in 0..status.cast_unsigned().min(COUNT) {
        names.find(|&&byte| byte == 0);
    }
    names.as_slice().as_ptr().cast()
}
