//! Checkerboards.

use super::plan::{Mips, Plan};
use crate::color::{AlphaMode, ColorSpace};
use crate::error::Error;
use crate::format::Format;
use crate::mips::PackedWriter;
use crate::rolled::keep_rolled;
use crate::sampled::SampledTexture;
use crate::sampler::Sampler;

/// A square of squares in two colours.
///
/// ```
/// use texlet::Checkerboard;
///
/// const BOARD: Checkerboard = Checkerboard::new(8, 2, [[255; 4], [0, 0, 0, 255]]);
/// let mut bytes = [0; match BOARD.bytes() { Ok(bytes) => bytes, Err(_) => panic!() }];
/// let board = BOARD.build(&mut bytes)?;
/// assert_eq!(board.sample([0.25, 0.25]), [1.0; 4]);
/// assert_eq!(board.texture.fetch(0, 0, 3)?, [188, 188, 188, 255]);
/// # Ok::<(), texlet::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Checkerboard {
    /// Texels along a side.
    pub size: u32,
    /// Squares along a side. It must divide `size`.
    pub squares: u32,
    /// RGBA bytes. The top-left square has the first.
    pub colors: [[u8; 4]; 2],
    /// Any format but blocks and palettes.
    pub format: Format,
    /// What the colours' bytes mean.
    pub color_space: ColorSpace,
    /// Which levels to make.
    pub mips: Mips,
}

impl Checkerboard {
    /// A board in sRGB RGBA8, with a chain.
    pub const fn new(size: u32, squares: u32, colors: [[u8; 4]; 2]) -> Self {
        Self {
            size,
            squares,
            colors,
            format: Format::RGBA8,
            color_space: ColorSpace::Srgb,
            mips: Mips::Full,
        }
    }

    /// The length that [`build`](Self::build) needs.
    ///
    /// # Errors
    /// [`Error::ZeroSize`], [`Error::TooLarge`] or [`Error::Squares`].
    pub const fn bytes(&self) -> Result<usize, Error> {
        let bytes = attempt!(self.mips.payload_bytes(self.format, self.size, self.size));
        if self.size.is_multiple_of(self.squares) {
            Ok(bytes)
        } else {
            Err(Error::Squares)
        }
    }

    /// Builds it in `out`. Its sampler is [`Sampler::DEFAULT`], which repeats.
    ///
    /// # Errors
    /// As [`bytes`](Self::bytes); [`Error::NotWritable`]; [`Error::BufferTooShort`].
    pub fn build<'a>(&self, out: &'a mut [u8]) -> Result<SampledTexture<'a>, Error> {
        self.bytes()?;
        let plan = Plan {
            mips: self.mips,
            color_space: self.color_space,
            sampler: &Sampler::DEFAULT,
            ..Plan::data(self.format, [self.size; 2], AlphaMode::Coverage)
        };
        let mut writer = PackedWriter::new(self.format, plan.size, plan.base(out)?);
        let side = (self.size / self.squares.max(1)).max(1);
        for y in 0..self.size {
            for column in 0..self.squares {
                let run = [self.colors[(y / side + column) as usize % 2]; 8];
                let mut left = side as usize;
                while left > 0 {
                    keep_rolled();
                    let count = left.min(run.len());
                    writer.write(&run[..count]);
                    left -= count;
                }
            }
        }
        Ok(plan.finish(out))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const COLORS: [[u8; 4]; 2] = [[255, 0, 0, 10], [0, 255, 255, 200]];

    #[test]
    fn squares_alternate_in_both_planes() {
        let mut bytes = [0; 51 * 51 * 4];
        let board = Checkerboard {
            format: Format::RGB565A8,
            ..Checkerboard::new(51, 3, COLORS)
        };
        let texture = board.build(&mut bytes).unwrap().texture;
        assert_eq!(texture.levels(), 6);
        for (x, y) in (0..51).flat_map(|x| (0..51).map(move |y| (x, y))) {
            assert_eq!(
                texture.fetch(x, y, 0),
                Ok(COLORS[(x / 17 + y / 17) as usize % 2])
            );
        }
    }

    #[test]
    fn the_count_must_divide_the_size() {
        for squares in [0, 3, 16] {
            let board = Checkerboard::new(8, squares, COLORS);
            assert_eq!(board.build(&mut [0; 400]).err(), Some(Error::Squares));
        }
        assert_eq!(
            Checkerboard::new(0, 0, COLORS).bytes(),
            Err(Error::ZeroSize)
        );
    }
}
