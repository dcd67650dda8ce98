//! How texels are laid out in bytes.

use crate::blocks;
use crate::texture::Image;

/// A texel or pixel layout. Names give the order of the bytes in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Format {
    Rgba8,
    Bgra8,
    Bgrx8,
    Rgb8,
    Bgr8,
    Rg8,
    R8,
    L8,
    A8,
    Rgb565,
    Rgb565Be,
    Rgb565A8,
    I4,
    I8,
    Bc1,
    Bc1a,
    Bc2,
    Bc3,
}

/// Widens a channel of `bits` bits to a byte by repeating its top bits.
pub(crate) fn widen(code: u32, bits: u32) -> u8 {
    (code << (8 - bits) | code >> (2 * bits - 8)) as u8
}

pub(crate) fn rgb565(word: u16) -> [u8; 4] {
    let word = u32::from(word);
    [
        widen(word >> 11, 5),
        widen(word >> 5 & 63, 6),
        widen(word & 31, 5),
        255,
    ]
}

impl Format {
    /// The format that the command line calls `name`.
    pub fn from_name(name: &str) -> Self {
        match name {
            "rgba8" => Self::Rgba8,
            "bgra8" => Self::Bgra8,
            "bgrx8" => Self::Bgrx8,
            "rgb8" => Self::Rgb8,
            "bgr8" => Self::Bgr8,
            "rg8" => Self::Rg8,
            "r8" => Self::R8,
            "l8" => Self::L8,
            "a8" => Self::A8,
            "rgb565" => Self::Rgb565,
            "rgb565-be" => Self::Rgb565Be,
            "rgb565a8" => Self::Rgb565A8,
            "i4" => Self::I4,
            "i8" => Self::I8,
            "bc1" => Self::Bc1,
            "bc1a" => Self::Bc1a,
            "bc2" => Self::Bc2,
            "bc3" => Self::Bc3,
            _ => panic!("the model has no format called {name}"),
        }
    }

    /// The size of the palette that opens a payload.
    pub fn palette_bytes(self) -> usize {
        match self {
            Self::I4 => 16 * 4,
            Self::I8 => 256 * 4,
            _ => 0,
        }
    }

    /// The size of one packed level.
    pub fn level_bytes(self, width: usize, height: usize) -> usize {
        let blocks = width.div_ceil(4) * height.div_ceil(4);
        match self {
            Self::Rgba8 | Self::Bgra8 | Self::Bgrx8 => 4 * width * height,
            Self::Rgb8 | Self::Bgr8 | Self::Rgb565A8 => 3 * width * height,
            Self::Rg8 | Self::Rgb565 | Self::Rgb565Be => 2 * width * height,
            Self::R8 | Self::L8 | Self::A8 | Self::I8 => width * height,
            Self::I4 => width.div_ceil(2) * height,
            Self::Bc1 | Self::Bc1a => 8 * blocks,
            Self::Bc2 | Self::Bc3 => 16 * blocks,
        }
    }

    /// Decodes one packed level.
    pub fn decode(self, width: usize, height: usize, palette: &[u8], level: &[u8]) -> Image {
        assert_eq!(level.len(), self.level_bytes(width, height));
        let entry = |index: u8| Self::Bgra8.direct(&palette[4 * usize::from(index)..]);
        Image::from_fn(width, height, |x, y| {
            let index = y * width + x;
            match self {
                Self::I4 => {
                    let pair = level[y * width.div_ceil(2) + x / 2];
                    entry(if x % 2 == 0 { pair >> 4 } else { pair & 15 })
                }
                Self::I8 => entry(level[index]),
                Self::Rgb565A8 => {
                    let [r, g, b, _] = Self::Rgb565.direct(&level[2 * index..]);
                    [r, g, b, level[2 * width * height + index]]
                }
                Self::Bc1 | Self::Bc1a | Self::Bc2 | Self::Bc3 => {
                    let block = y / 4 * width.div_ceil(4) + x / 4;
                    let bytes = &level[block * self.level_bytes(4, 4)..];
                    blocks::texel(self, bytes, y % 4 * 4 + x % 4)
                }
                _ => self.direct(&level[index * self.level_bytes(1, 1)..]),
            }
        })
    }

    fn direct(self, t: &[u8]) -> [u8; 4] {
        match self {
            Self::Rgba8 => [t[0], t[1], t[2], t[3]],
            Self::Bgra8 => [t[2], t[1], t[0], t[3]],
            Self::Rgb8 => [t[0], t[1], t[2], 255],
            Self::Bgr8 | Self::Bgrx8 => [t[2], t[1], t[0], 255],
            Self::Rg8 => [t[0], t[1], 0, 255],
            Self::R8 => [t[0], 0, 0, 255],
            Self::L8 => [t[0], t[0], t[0], 255],
            Self::A8 => [255, 255, 255, t[0]],
            Self::Rgb565 => rgb565(u16::from_le_bytes([t[0], t[1]])),
            Self::Rgb565Be => rgb565(u16::from_be_bytes([t[0], t[1]])),
            _ => unreachable!("{self:?} keeps no texel in one place"),
        }
    }

    /// The bits that red, green, blue and alpha are stored with.
    pub fn channel_bits(self) -> [u32; 4] {
        match self {
            Self::Rgb565 | Self::Rgb565Be | Self::Rgb565A8 => [5, 6, 5, 8],
            _ => [8; 4],
        }
    }

    /// Unrounded bytes counted in this format's own steps, so that stored values are whole numbers.
    pub fn in_steps(self, bytes: [f64; 4]) -> [f64; 4] {
        let bits = self.channel_bits();
        std::array::from_fn(|c| {
            if bits[c] == 8 {
                return bytes[c];
            }
            let byte_of = |code: u32| f64::from(widen(code, bits[c]));
            let top = (1 << bits[c]) - 1;
            let above = (1..top)
                .find(|&code| byte_of(code) > bytes[c])
                .unwrap_or(top);
            let (low, high) = (byte_of(above - 1), byte_of(above));
            f64::from(above - 1) + (bytes[c] - low) / (high - low)
        })
    }

    /// The texel nearest to unrounded `bytes` that this format's channel depths can hold.
    pub fn round(self, bytes: [f64; 4]) -> [u8; 4] {
        let (steps, bits) = (self.in_steps(bytes), self.channel_bits());
        std::array::from_fn(|c| widen(steps[c].round() as u32, bits[c]))
    }
}
