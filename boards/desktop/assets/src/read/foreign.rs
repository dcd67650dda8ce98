//! Texture formats that texlet lacks, decoded as they are read.

use dds::{Channels, ColorFormat, ImageViewMut, PixelInfo, Size};
use texlet::Format;

use crate::asset::{Rgba, Shape};
use crate::error::{Error, Result};

#[derive(Clone, Copy, Debug)]
pub(super) enum Foreign {
    Library(dds::Format),
    /// Little-endian words of up to six `bytes`, with a mask for each of red, green, blue and alpha.
    Masked {
        bytes: usize,
        masks: [u64; 4],
    },
}

impl Foreign {
    pub fn name(self) -> String {
        match self {
            Self::Library(format) => format!("{format:?}"),
            Self::Masked { masks, .. } => format!("masks {masks:x?}"),
        }
    }

    /// The format that it decodes to. A lone channel is red, as on a GPU.
    pub fn decoded_format(self) -> Format {
        match self {
            Self::Library(format) if format.channels() == Channels::Grayscale => Format::R8,
            _ => Format::RGBA8,
        }
    }

    pub fn level_bytes(self, (width, height): (u32, u32)) -> usize {
        match self {
            Self::Library(format) => {
                let bytes = PixelInfo::from(format).surface_bytes(Size::new(width, height));
                bytes.map_or(usize::MAX, |bytes| bytes as usize)
            }
            Self::Masked { bytes, .. } => width as usize * height as usize * bytes,
        }
    }

    /// Decodes a level from the front of `bytes` into its place in `payload`.
    pub fn decode(
        self,
        mut bytes: &[u8],
        shape: Shape,
        level: u32,
        payload: &mut [u8],
    ) -> Result<()> {
        let out = &mut payload[shape.level_range(level)?];
        match self {
            Self::Library(format) => {
                let (width, height) = shape.level_size(level);
                let color = if shape.format == Format::R8 {
                    ColorFormat::GRAYSCALE_U8
                } else {
                    ColorFormat::RGBA_U8
                };
                let view =
                    ImageViewMut::new(out, Size::new(width, height), color).expect("a whole level");
                dds::decode(&mut bytes, view, format, &dds::DecodeOptions::default())
                    .map_err(Error::damaged)
            }
            Self::Masked {
                bytes: length,
                masks,
            } => {
                for (out, word) in out
                    .as_chunks_mut()
                    .0
                    .iter_mut()
                    .zip(bytes.chunks_exact(length))
                {
                    *out = unmask(word, masks);
                }
                Ok(())
            }
        }
    }
}

fn unmask(word: &[u8], masks: [u64; 4]) -> Rgba {
    let word = word
        .iter()
        .rev()
        .fold(0, |word, &byte| word << 8 | u64::from(byte));
    let missing = [0, 0, 0, 255];
    std::array::from_fn(|channel| {
        let mask = masks[channel];
        let scaled = (word & mask) * 255 + mask / 2;
        scaled
            .checked_div(mask)
            .map_or(missing[channel], |byte| byte as u8)
    })
}
