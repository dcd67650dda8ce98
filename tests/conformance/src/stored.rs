//! A generated texture between guard pages, with the model's twin of it.

use crate::{Guarded, Picture};
use texlet::{AlphaMode, Format, Texture};
use texlet_reference as model;

/// A texture's bytes, each part between guard pages of its own.
pub struct Stored {
    picture: Picture,
    /// Level 0's rows, then the palette or alpha plane, then the later levels.
    parts: [Guarded; 3],
    /// The same texture, decoded from its payload without the core.
    pub model: model::Texture,
}

impl Picture {
    /// Its bytes, packed.
    pub fn payload(&self) -> Vec<u8> {
        let format = model::Format::from(self.format);
        let level = |k: u32| {
            let [width, height] = self.size.map(|side| (side as usize >> k).max(1));
            format.level_bytes(width, height)
        };
        let length = format.palette_bytes() + (0..self.levels).map(level).sum::<usize>();
        let mut payload = self.content.bytes(self.seed, length);
        // Colour brighter than its alpha is legal, but should not be the only kind tested.
        let four_bytes = [Format::RGBA8, Format::BGRA8].contains(&self.format);
        if self.alpha_mode == AlphaMode::Premultiplied && !self.seed.is_multiple_of(4) {
            let space = model::ColorSpace::from(self.color_space);
            let end = if four_bytes {
                length
            } else {
                format.palette_bytes()
            };
            for [color @ .., alpha] in payload[..end].as_chunks_mut::<4>().0 {
                *color = color
                    .map(|byte| space.encode(space.decode(byte) * f64::from(*alpha) / 255.0) as u8);
            }
        }
        payload
    }

    /// Lays out its own payload.
    pub fn store(&self) -> Stored {
        self.store_payload(&self.payload())
    }

    /// Lays out `payload` in place of its own.
    pub fn store_payload(&self, payload: &[u8]) -> Stored {
        let format = model::Format::from(self.format);
        let [width, height] = self.size.map(|side| side as usize);
        let mut model =
            model::Texture::from_payload(format, width, height, self.levels as usize, payload);
        (model.color_space, model.alpha_mode) = (self.color_space.into(), self.alpha_mode.into());
        // The transform is the f32 matrix that the texture reports, which has a test of its own.
        model.uv_matrix = self.dress(Texture::BLANK).uv_matrix().map(f64::from);

        let (palette, levels) = payload.split_at(format.palette_bytes());
        let (first, mips) = levels.split_at(format.level_bytes(width, height));
        let padded = |plane: &[u8], row| {
            plane
                .chunks(row)
                .collect::<Vec<_>>()
                .join(&vec![0xa5; self.padding][..])
        };
        let (pixels, extra) = match format {
            model::Format::Rgb565A8 => (
                &first[..2 * width * height],
                padded(&first[2 * width * height..], width),
            ),
            _ => (first, palette.to_vec()),
        };
        let pixels = padded(pixels, self.format.row_bytes(self.size[0]));
        let parts = [&pixels, &extra, mips].map(|part| Guarded::new(part, self.placement));
        Stored {
            picture: *self,
            parts,
            model,
        }
    }
}

impl Stored {
    /// The core's view of the bytes.
    pub fn texture(&self) -> Texture<'_> {
        let parts = self.parts.each_ref().map(|part| &part[..]);
        self.picture
            .view_parts(parts)
            .expect("a well-formed texture")
    }
}
