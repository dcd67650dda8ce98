//! DDS files, viewed in place.

mod header;

use crate::color::{AlphaMode, ColorSpace};
use crate::cube::{Cube, CubeLayout};
use crate::error::Error;
use crate::format::{Format, check_payload, full_chain_levels};
use crate::rolled::each;
use crate::stated_color_space::StatedColorSpace;
use crate::texture::{Texture, split};
use header::{Field, Header};

/// A checked DDS file, for when it may hold a texture or a cube, or needs its colour space named.
/// Otherwise [`Texture::from_dds`] is enough. Parsing one links every format that DDS can hold.
///
/// ```
/// use texlet::{Dds, Format};
///
/// # let mut file = [0; 136];
/// # file[..4].copy_from_slice(b"DDS ");
/// # (file[12], file[16], file[80]) = (4, 4, 4);
/// # file[84..88].copy_from_slice(b"DXT1");
/// let dds = Dds::parse(&file)?;
/// assert!(!dds.is_cube());
/// let texture = dds.texture()?;
/// assert_eq!((texture.format(), texture.width()), (Format::BC1A, 4));
/// # Ok::<(), texlet::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Dds<'a> {
    format: Format,
    size: [u32; 2],
    levels: u32,
    /// Set if rows are padded, which only a lone level's may be.
    stride: Option<usize>,
    color_space: StatedColorSpace,
    alpha_mode: AlphaMode,
    /// The payloads of the faces, each `face_bytes` long.
    data: &'a [u8],
    face_bytes: usize,
    is_cube: bool,
}

impl<'a> Dds<'a> {
    /// Checks a whole file. Wrong size fields, flags and array sizes are forgiven, and so is a
    /// wrong count of levels if the file is exactly as long as one level or a whole chain.
    ///
    /// # Errors
    /// [`Error::NotDds`], [`Error::DdsFormat`], [`Error::DdsPremultiplied`], [`Error::DdsLayout`],
    /// [`Error::ZeroSize`], [`Error::TooLarge`], or [`Error::BufferTooShort`] if it is cut off.
    pub const fn parse(file: &'a [u8]) -> Result<Self, Error> {
        let mut header = Header::EMPTY;
        let data = attempt!(header.read(file));
        let (format, color_space, alpha_mode) = attempt!(header.encoding());
        let (width, height) = (header.get(Field::Width), header.get(Field::Height));
        let is_cube = attempt!(is_cube(&header));
        let faces = if is_cube { 6 } else { 1 };

        let full = full_chain_levels(width, height);
        let stated = match header.get(Field::Levels) {
            0 => 1,
            count if count > full => full,
            count => count,
        };
        // The stated count comes first, and again last for a file with bytes to spare.
        let mut guesses: &[u32] = &[stated, 1, full, stated];
        let (mut levels, mut face_bytes, mut exact) = (0, 0, false);
        while !exact && let [guess, rest @ ..] = guesses {
            (levels, guesses) = (*guess, rest);
            face_bytes = attempt!(format.payload_bytes(width, height, levels));
            exact = face_bytes.saturating_mul(faces) == data.len();
        }
        let header_bytes = file.len() - data.len();
        let needed = face_bytes
            .saturating_mul(faces)
            .saturating_add(header_bytes);
        attempt!(check_payload(needed, file.len(), false));

        // Some writers give one cube an array size of 6, which counts its faces.
        let array_size = header.get(Field::ArraySize);
        if array_size > 1 && !(is_cube && array_size == 6 && exact) {
            return Err(Error::DdsLayout);
        }

        const HAS_PITCH: u32 = 0x8;
        let stride = header.get(Field::Pitch) as usize;
        let padded = !exact
            && !format.is_compressed()
            && header.get(Field::Flags) & HAS_PITCH != 0
            && stride > format.row_bytes(width)
            && stride.saturating_mul(height as usize) <= data.len();
        // No field gives the pitch of the other levels.
        if padded && (is_cube || levels > 1) {
            return Err(Error::DdsLayout);
        }
        Ok(Self {
            format,
            size: [width, height],
            levels,
            stride: if padded { Some(stride) } else { None },
            color_space,
            alpha_mode,
            data,
            face_bytes,
            is_cube,
        })
    }

    /// Whether it holds a cube rather than a texture.
    pub const fn is_cube(&self) -> bool {
        self.is_cube
    }

    /// The colour space that the header states. An old header or a `TYPELESS` format means sRGB.
    pub const fn color_space(&self) -> StatedColorSpace {
        self.color_space
    }

    /// Names the colour space, whatever the header states.
    #[must_use]
    pub const fn with_color_space(mut self, color_space: ColorSpace) -> Self {
        self.color_space = StatedColorSpace::Known(color_space);
        self
    }

    /// The texture that it holds.
    ///
    /// # Errors
    /// [`Error::DdsIsCube`] or [`Error::UnknownColorSpace`].
    pub const fn texture(&self) -> Result<Texture<'a>, Error> {
        if self.is_cube {
            return Err(Error::DdsIsCube);
        }
        Ok(self.face(0, attempt!(self.color_space.resolve(None))))
    }

    /// The cube that it holds, which is [`CubeLayout::SeenFromOutside`].
    ///
    /// # Errors
    /// [`Error::DdsNotCube`], [`Error::UnknownColorSpace`] or [`Error::FaceNotSquare`].
    #[inline(always)] // So that no second cube lies on the stack.
    pub const fn cube(&self) -> Result<Cube<'a>, Error> {
        if !self.is_cube {
            return Err(Error::DdsNotCube);
        }
        let space = attempt!(self.color_space.resolve(None));
        if self.size[0] != self.size[1] {
            return Err(Error::FaceNotSquare);
        }
        Ok(Cube::from_checked(
            each!(i in [0, 1, 2, 3, 4, 5] => self.face(i, space)),
            self.levels,
            CubeLayout::SeenFromOutside,
        ))
    }

    #[inline(never)]
    const fn face(&self, index: usize, color_space: ColorSpace) -> Texture<'a> {
        let payload = split(split(self.data, index * self.face_bytes).1, self.face_bytes).0;
        let mut face = Texture::packed(self.format, self.size, self.levels, payload);
        if let Some(stride) = self.stride {
            face.set_rows(self.data, stride);
        }
        face.with_color_space(color_space)
            .with_alpha_mode(self.alpha_mode)
    }
}

/// Whether a header describes a whole cube rather than a texture, if it describes either.
const fn is_cube(header: &Header) -> Result<bool, Error> {
    const CUBE: u32 = 0x200;
    const ALL_FACES: u32 = 0xfc00;
    const VOLUME: u32 = 0x20_0000;
    const DX10_CUBE: u32 = 0x4;
    const DX10_VOLUME: u32 = 4;

    let caps = header.get(Field::Caps2);
    let volume = caps & VOLUME != 0 || header.get(Field::Dimension) == DX10_VOLUME;
    if volume && header.get(Field::Depth) > 1 {
        Err(Error::DdsLayout)
    } else if header.get(Field::Misc) & DX10_CUBE != 0 {
        Ok(true)
    } else if caps & CUBE != 0 && !matches!(caps & ALL_FACES, 0 | ALL_FACES) {
        Err(Error::DdsLayout)
    } else {
        Ok(caps & CUBE != 0)
    }
}

impl<'a> Texture<'a> {
    /// Views a DDS file in place, with its levels, colour space and alpha mode.
    ///
    /// # Errors
    /// As [`Dds::parse`] and [`Dds::texture`].
    pub const fn from_dds(file: &'a [u8]) -> Result<Self, Error> {
        attempt!(Dds::parse(file)).texture()
    }
}

impl<'a> Cube<'a> {
    /// Views a DDS file of a cube in place.
    ///
    /// # Errors
    /// As [`Dds::parse`] and [`Dds::cube`].
    pub const fn from_dds(file: &'a [u8]) -> Result<Self, Error> {
        attempt!(Dds::parse(file)).cube()
    }
}

impl core::fmt::Debug for Dds<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(
            f,
            "Dds({:?} {:?}, cube: {})",
            self.size, self.format, self.is_cube
        )
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Dds<'_> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(
            f,
            "Dds({} {}, cube: {})",
            self.size,
            self.format,
            self.is_cube
        );
    }
}

#[cfg(test)]
mod tests {
    use super::{Field::*, *};

    const fn code(name: &[u8; 4]) -> u32 {
        u32::from_le_bytes(*name)
    }

    /// An 8×8 DXT1 file, but for `fields`. One level takes 32 bytes, and a chain 56.
    fn file(fields: &[(Field, u32)]) -> [u8; 2048] {
        let mut file = [0; 2048];
        let usual = [
            (Magic, code(b"DDS ")),
            (Width, 8),
            (Height, 8),
            (FourCc, code(b"DXT1")),
        ];
        for &(field, value) in usual.iter().chain(fields) {
            file.as_chunks_mut().0[field as usize] = value.to_le_bytes();
        }
        file
    }

    const DX10: (Field, u32) = (FourCc, code(b"DX10"));

    #[test]
    fn the_length_of_the_file_mends_the_count_of_levels() {
        for (stated, data, levels) in [
            (0, 32, 1),
            (1, 56, 4),
            (u32::MAX, 32, 1),
            (3, 56, 4),
            (2, 40, 2),
            (2, 300, 2),
        ] {
            let file = file(&[(Levels, stated)]);
            let texture = Texture::from_dds(&file[..128 + data]).unwrap();
            assert_eq!(texture.levels(), levels, "{stated} {data}");
        }
    }

    #[test]
    fn what_cannot_be_viewed_is_refused_by_name() {
        let (needed, given) = (184, 180);
        let bc1 = (DxgiFormat, 71);
        for (fields, error) in [
            (&[(Magic, 0)][..], Error::NotDds),
            (&[(Width, 0)], Error::ZeroSize),
            (&[(Height, u32::MAX)], Error::TooLarge),
            (&[(Levels, 4)], Error::BufferTooShort { needed, given }),
            (&[(FourCc, code(b"ATI2"))], Error::DdsFormat),
            (&[(FourCc, code(b"DXT4"))], Error::DdsPremultiplied),
            (&[(Caps2, 0x20_0000), (Depth, 2)], Error::DdsLayout),
            (&[(Caps2, 0x600)], Error::DdsLayout),
            (&[DX10, bc1, (ArraySize, 2)], Error::DdsLayout),
            (&[(FourCc, 26)], Error::DdsFormat),
            (
                &[(Tag, code(b"TXLT")), (TagColorSpace, 2)],
                Error::UnknownColorSpace,
            ),
        ] {
            assert_eq!(Texture::from_dds(&file(fields)[..given]).err(), Some(error));
        }
        let cube = file(&[(Caps2, 0xfe00)]);
        assert_eq!(Texture::from_dds(&cube).err(), Some(Error::DdsIsCube));
        assert_eq!(Cube::from_dds(&cube).map(|cube| cube.size()), Ok(8));
        assert_eq!(Cube::from_dds(&file(&[])).err(), Some(Error::DdsNotCube));
        assert!((0..320).all(|length| Dds::parse(&cube[..length]).is_err()));
    }

    #[test]
    fn headers_and_the_tag_state_the_encoding() {
        use {AlphaMode::*, ColorSpace::*};
        let tag = [(Tag, code(b"TXLT")), (TagColorSpace, 1), (TagAlphaMode, 4)];
        let bgra = [DX10, (DxgiFormat, 91), (Misc2, 2)];
        let pillow_grey = [
            (PixelFlags, 0x2_0000),
            (TexelBits, 8),
            (RedMask, 0xff << 24),
        ];
        for (fields, want) in [
            (&[][..], (Format::BC1A, Srgb, Coverage)),
            (&tag, (Format::BC1A, Linear, Separate)),
            (
                &[DX10, (DxgiFormat, 85)],
                (Format::RGB565, Linear, Coverage),
            ),
            (&bgra, (Format::BGRA8, Srgb, Premultiplied)),
            (&pillow_grey, (Format::L8, Srgb, Coverage)),
            (&[(FourCc, 23)], (Format::RGB565, Srgb, Coverage)),
            (&[(FourCc, 33)], (Format::RGBA8, Srgb, Ignored)),
            (&[DX10, (DxgiFormat, 76)], (Format::BC3, Srgb, Coverage)),
        ] {
            let file = file(fields);
            let got = Texture::from_dds(&file).unwrap();
            assert_eq!((got.format(), got.color_space(), got.alpha_mode()), want);
        }
    }

    #[test]
    fn padded_rows_are_read_by_their_pitch() {
        let grey = [(PixelFlags, 0x2_0000), (TexelBits, 8), (RedMask, 0xff)];
        let mut file = file(&[grey, [(Width, 3), (Flags, 8), (Pitch, 4)]].concat());
        file[128 + 4] = 9;
        let texture = Texture::from_dds(&file[..128 + 32]).unwrap();
        assert_eq!(texture.fetch(0, 1, 0), Ok([9, 9, 9, 255]));
    }
}
