//! KTX 1 files. The `ktx` crate reads neither their keys nor their padding, and panics on damage.

use std::borrow::Cow;

use super::formats::Stored;
use super::gl_formats::GlFormat;
use super::levels::{append, check_layout, upright};
use crate::asset::{Asset, Shape};
use crate::error::{Error, Result, check_size};
use crate::read::source::Source;

pub(super) const MAGIC: &[u8] = b"\xabKTX 11\xbb\r\n\x1a\n";

/// Rows, images and keys are padded to a multiple of this.
const ALIGNMENT: usize = 4;

/// The unread part of a file.
struct Fields<'a> {
    rest: &'a [u8],
    big_endian: bool,
}

impl<'a> Fields<'a> {
    fn word(&mut self) -> Result<u32> {
        let (&word, rest) = self.rest.split_first_chunk().ok_or_else(Error::cut_short)?;
        self.rest = rest;
        Ok(if self.big_endian {
            u32::from_be_bytes(word)
        } else {
            u32::from_le_bytes(word)
        })
    }

    /// Takes `length` bytes and their padding, which the end of the file may lack.
    fn bytes(&mut self, length: usize) -> Option<&'a [u8]> {
        let bytes = self.rest.get(..length)?;
        self.rest = self
            .rest
            .get(length.next_multiple_of(ALIGNMENT)..)
            .unwrap_or_default();
        Some(bytes)
    }

    /// Takes a length, and that many bytes.
    fn counted(&mut self) -> Result<&'a [u8]> {
        let length = self.word()?;
        self.bytes(length as usize).ok_or_else(Error::cut_short)
    }
}

pub(super) fn read(bytes: &[u8]) -> Result<Source> {
    let mut file = Fields {
        rest: &bytes[MAGIC.len()..],
        big_endian: false,
    };
    file.big_endian = match file.word()? {
        0x0403_0201 => false,
        0x0102_0304 => true,
        _ => return Err(Error::Damaged("it states no byte order".into())),
    };
    let mut header = [0; 11];
    for word in &mut header {
        *word = file.word()?;
    }
    let [
        data_type,
        type_size,
        channels,
        internal,
        _,
        width,
        height,
        depth,
        layers,
        faces,
        levels,
    ] = header;
    let height = height.max(1);
    check_size(width, height)?;
    check_layout(layers, depth, faces)?;
    let gl = GlFormat {
        data_type,
        channels,
        internal,
    };
    let stored = gl.stored()?;
    let shape = Shape {
        format: stored.format(),
        levels: levels.max(1),
        color_space: gl.color_space(),
        ..Shape::image(width, height)
    };
    shape.payload_bytes()?;
    let swapped_bytes = match type_size {
        2 | 4 if file.big_endian && !gl.is_compressed() => type_size as usize,
        _ => 1,
    };

    let mut pairs = Fields {
        rest: file.counted()?,
        ..file
    };
    let orientation = std::iter::from_fn(|| pairs.counted().ok())
        .find_map(|pair| pair.strip_prefix(b"KTXorientation\0"));

    let mut payloads = vec![Vec::new(); faces as usize];
    for level in 0..shape.levels {
        let size = shape.level_size(level);
        let rows = if gl.is_compressed() {
            1
        } else {
            size.1 as usize
        };
        let row = stored.image_bytes(size) / rows;
        // The length is of one face, or of all in an array. Some writers leave rows unpadded.
        let stated = file.word()? as usize;
        let fits = |pitch: &usize| [1, faces as usize].contains(&(stated / rows / pitch));
        let pitch = [row.next_multiple_of(ALIGNMENT), row]
            .into_iter()
            .find(|pitch| fits(pitch) && stated.is_multiple_of(rows * pitch));
        let Some(pitch) = pitch else {
            return Err(if file.rest.len() < row * rows {
                Error::Truncated(width, height)
            } else {
                Error::Damaged(format!(
                    "the length of level {level} does not match its size"
                ))
            });
        };
        for payload in &mut payloads {
            let image = file
                .bytes(pitch * rows)
                .ok_or(Error::Truncated(width, height))?;
            let mut image = if pitch == row {
                Cow::Borrowed(image)
            } else {
                image
                    .chunks(pitch)
                    .flat_map(|padded| &padded[..row])
                    .copied()
                    .collect()
            };
            if swapped_bytes > 1 {
                image
                    .to_mut()
                    .chunks_mut(swapped_bytes)
                    .for_each(<[u8]>::reverse);
            }
            append(payload, &image, stored, shape, level)?;
        }
    }
    Ok(Source {
        asset: upright(
            Asset::new(shape, payloads)?,
            orientation.unwrap_or_default(),
        )?,
        container: "ktx",
        decoded_from: match stored {
            Stored::Native(_) => None,
            Stored::Foreign(foreign) => Some(foreign.name()),
        },
    })
}
