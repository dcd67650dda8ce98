//! The pictures of the everyday draws: shapes with clear and opaque areas, as a screen's are.

use texlet_reference::{Format, Image};

use crate::picture;

/// The outline that a picture's alpha has. Its colours are the same grainy ramps in each.
#[derive(Clone, Copy, Debug)]
pub enum Art {
    /// A ring round a bar.
    Glyph,
    /// Slanted strokes.
    Text,
    Needle,
    Disc,
    /// Opaque all over.
    Photo,
}

impl Art {
    pub fn named(name: &str) -> Self {
        match name {
            "glyph" => Self::Glyph,
            "text" => Self::Text,
            "needle" => Self::Needle,
            "disc" => Self::Disc,
            "photo" => Self::Photo,
            _ => panic!("no art is called {name}"),
        }
    }

    pub fn image(self, size: [usize; 2]) -> Image {
        Image::from_fn(size[0], size[1], |x, y| self.texel(size, x, y))
    }

    /// The payload of an opaque palette or DXT1 picture. Its indices are noise, which no encoder
    /// would choose, so that no run of like texels flatters a figure.
    pub fn indexed(self, size: [usize; 2], format: Format) -> Option<Vec<u8>> {
        let texel = |x, y| self.texel(size, x, y);
        let image = || self.image(size).texels.into_iter();
        let entry = |index| {
            let [red, green, blue, alpha] = texel(index, index * 5 % 256);
            [blue, green, red, alpha]
        };
        let palette = (0..format.palette_bytes() / 4).flat_map(entry);
        let across = size[0].div_ceil(4);
        let block = |index: usize| {
            let [x, y] = [index % across * 4, index / across * 4];
            let [first, last] = [0, 3].map(|step| picture::rgb565(&texel(x + step, y + step)));
            let ends = u32::from(first.max(last)) | u32::from(first.min(last)) << 16;
            [ends, scrambled(index)].map(u32::to_le_bytes)
        };
        Some(match format {
            Format::I8 => palette.chain(image().map(|texel| texel[2])).collect(),
            Format::I4 => {
                let pairs = (0..format.level_bytes(size[0], size[1])).map(scrambled);
                palette
                    .chain(pairs.map(|noise| (noise >> 24) as u8))
                    .collect()
            }
            Format::Bc1 | Format::Bc1a => {
                let blocks = 0..across * size[1].div_ceil(4);
                blocks.flat_map(block).flatten().collect()
            }
            _ => return None,
        })
    }

    fn texel(self, size: [usize; 2], x: usize, y: usize) -> [u8; 4] {
        let noise = scrambled(7919 * x + 104_729 * y) as usize;
        let grainy = |ramp: usize, shift: u32| (ramp + (noise >> shift & 31)) as u8;
        let inside = self.depth(
            size.map(|side| side as f32),
            [x, y].map(|at| at as f32 + 0.5),
        );
        let alpha = (255.0 * (inside + 0.5).clamp(0.0, 1.0)) as u8;
        [
            grainy(x + y, 13),
            grainy(2 * y, 20),
            grainy(3 * x, 27),
            alpha,
        ]
    }

    /// How many texels inside the outline a point lies.
    fn depth(self, [width, height]: [f32; 2], [x, y]: [f32; 2]) -> f32 {
        let [across, down] = [x - width / 2.0, y - height / 2.0].map(f32::abs);
        let radius = (across * across + down * down).sqrt();
        match self {
            Self::Glyph => {
                let ring = width / 12.0 - (radius - 0.38 * width).abs();
                ring.max((width / 14.0 - across).min(width / 4.0 - down))
            }
            Self::Text => {
                let stroke = 1.1 - ((x + y / 4.0) % 5.5 - 2.75).abs();
                stroke.min(0.36 * height - down)
            }
            Self::Needle => {
                let half_width = (height / 2.0 - 1.0) * (1.0 - 0.8 * x / width);
                (half_width - down).min(width / 2.0 - 1.0 - across)
            }
            Self::Disc => width / 2.0 - 1.0 - radius,
            Self::Photo => 1.0,
        }
    }
}

/// Knuth's multiplicative hash.
fn scrambled(number: usize) -> u32 {
    (number as u32).wrapping_mul(2_654_435_761)
}
