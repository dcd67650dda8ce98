//! Building a mip chain.

pub(crate) mod reduce;
mod rows;

use crate::error::Error;
use crate::format::texel::{encode, encode_alphas};
use crate::format::{Format, Quad, check_payload, check_size, full_chain_levels, level_size};
use crate::level::Level;
use crate::rolled::keep_rolled;
use crate::sampler::Filter;
use crate::texture::{Texture, packed_level, split};
use reduce::Reducer;
use rows::{can_halve_rows, halve_rows};

/// Texels made at a time.
const BATCH: usize = 16;

impl Format {
    /// The length of a whole chain's levels after the first: what [`Texture::build_mips`] fills.
    ///
    /// # Errors
    /// [`Error::ZeroSize`] or [`Error::TooLarge`].
    #[inline(never)]
    pub const fn mips_bytes(self, width: u32, height: u32) -> Result<usize, Error> {
        attempt!(check_size(width, height));
        Ok(self.levels_bytes(width, height, 1..full_chain_levels(width, height)))
    }
}

impl<'a> Texture<'a> {
    /// The length that [`build_mips`](Self::build_mips) needs.
    #[inline(never)]
    pub const fn mips_bytes(&self) -> usize {
        let (width, height) = (self.width(), self.height());
        self.format()
            .levels_bytes(width, height, 1..full_chain_levels(width, height))
    }

    /// Builds the levels after the first into `out`, and returns this texture with them.
    ///
    /// Each texel is the mean of the area that it covers in the level before, in linear light and
    /// weighted as the alpha mode says, so set the colour space and the alpha mode first. It uses
    /// no floats.
    ///
    /// ```
    /// use texlet::{Format, Texture};
    ///
    /// const MIPS: usize = match Format::L8.mips_bytes(2, 2) {
    ///     Ok(bytes) => bytes,
    ///     Err(_) => panic!("no texture has that size"),
    /// };
    /// let mut mips = [0; MIPS];
    /// let checker = Texture::new(Format::L8, 2, 2, &[0, 255, 255, 0])?.build_mips(&mut mips)?;
    /// assert_eq!(checker.fetch(0, 0, 1)?, [188, 188, 188, 255]); // Half the light, in sRGB.
    /// # Ok::<(), texlet::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::NotWritable`] for blocks and palettes; [`Error::BufferTooShort`].
    pub fn build_mips(&self, out: &'a mut [u8]) -> Result<Self, Error> {
        if !self.format().is_writable() {
            return Err(Error::NotWritable);
        }
        check_payload(self.mips_bytes(), out.len(), false)?;
        let mut texture = *self;
        texture.build_checked_mips(out);
        Ok(texture)
    }

    /// As [`build_mips`](Self::build_mips), for a format and a buffer that have been checked.
    #[inline(never)]
    pub(crate) fn build_checked_mips(&mut self, out: &'a mut [u8]) {
        let (format, levels) = (
            self.format(),
            full_chain_levels(self.width(), self.height()),
        );
        let reducer = Reducer::new(self);
        let (mut source, mut rest) = (*self.base(), &mut *out);
        for _ in 1..levels {
            let size = [level_size(source.width, 1), level_size(source.height, 1)];
            let length = format.level_bytes(size[0], size[1]);
            let bytes = rest.split_off_mut(..length).unwrap_or_default();
            if (source.width | source.height).is_multiple_of(2) && can_halve_rows(self) {
                shrink_by_rows(&source, &reducer, bytes);
            } else {
                shrink(&source, &reducer, size, bytes);
            }
            source = packed_level(format, size, &[], bytes).0;
        }
        self.set_mips(split(out, self.mips_bytes()).0, levels);
    }
}

/// Fills the packed level that follows `source`, whose sides are even.
#[inline(never)]
fn shrink_by_rows(source: &Level<'_>, reducer: &Reducer, mut out: &mut [u8]) {
    let row = |y: usize| {
        source
            .bytes()
            .get(y * source.stride()..)
            .unwrap_or_default()
    };
    let (row_bytes, mut y) = (source.format.row_bytes(source.width / 2), 0);
    while let Some(out) = out.split_off_mut(..row_bytes) {
        let reducers = reducer.for_row(y as u32 / 2);
        halve_rows(source.format.id(), &reducers, [row(y), row(y + 1)], out);
        y += 2;
    }
}

/// Fills the packed level of `width` by `height` that follows `source`.
#[inline(never)]
fn shrink(source: &Level<'_>, reducer: &Reducer, [width, height]: [u32; 2], out: &mut [u8]) {
    let mut writer = PackedWriter::new(source.format, [width, height], out);
    let halves = |side: u32| side.is_multiple_of(2) || side == 1;
    let mut batch = [[0; 4]; BATCH];
    for y in 0..height {
        let reducers = &reducer.for_row(y);
        for x in (0..width).step_by(BATCH) {
            let texels = &mut batch[..BATCH.min((width - x) as usize)];
            if halves(source.width) && halves(source.height) {
                halve(source, reducers, x, y, texels);
            } else {
                average_areas(source, reducers, x, y, texels);
            }
            writer.write(texels);
        }
    }
}

/// Fills a packed level of a writable format, a run of texels at a time.
pub(crate) struct PackedWriter<'a> {
    format: Format,
    colors: &'a mut [u8],
    /// The alpha plane, if there is one.
    alphas: &'a mut [u8],
}

impl<'a> PackedWriter<'a> {
    /// `level` must be exactly the level's bytes.
    pub fn new(format: Format, [width, height]: [u32; 2], level: &'a mut [u8]) -> Self {
        let color_bytes = format.row_bytes(width) * height as usize;
        let (colors, alphas) = level.split_at_mut_checked(color_bytes).unwrap_or_default();
        Self {
            format,
            colors,
            alphas,
        }
    }

    #[inline(never)]
    pub fn write(&mut self, texels: &[[u8; 4]]) {
        let bytes = self
            .colors
            .split_off_mut(..self.format.row_bytes(texels.len() as u32));
        encode(self.format.id(), texels, bytes.unwrap_or_default());
        if let Some(bytes) = self.alphas.split_off_mut(..texels.len()) {
            encode_alphas(texels, bytes);
        }
    }
}

/// Makes texels from (`x`, `y`) rightwards, each from 2×2. A side of 1 is read twice.
#[inline(never)]
fn halve(source: &Level<'_>, reducers: &[Reducer; 2], x: u32, y: u32, out: &mut [[u8; 4]]) {
    let mut quads = [Quad::default(); BATCH];
    let quads = &mut quads[..out.len().min(BATCH)];
    let (right, down) = (u32::from(source.width > 1), u32::from(source.height > 1));
    for (x, quad) in (x..).zip(&mut *quads) {
        keep_rolled();
        *quad = [2 * x, 2 * x + right, 2 * y, 2 * y + down];
    }
    source.gather(quads, Filter::Linear);
    for (x, (texel, quad)) in (x..).zip(out.iter_mut().zip(quads)) {
        *texel = reducers[x as usize % 2].of_four(quad).to_le_bytes();
    }
}

/// Makes texels from (`x`, `y`) rightwards, each from up to 3×3.
#[inline(never)]
fn average_areas(source: &Level<'_>, reducers: &[Reducer; 2], x: u32, y: u32, out: &mut [[u8; 4]]) {
    let down = shares(y, source.height);
    let mut quads = [[0; 4]; 9];
    let (mut area, mut weights) = ([0; 9], [0; 9]);
    for (x, texel) in (x..).zip(out) {
        let (across, mut count) = (shares(x, source.width), 0);
        for (row, &down) in (2 * y..).zip(&down).take_while(|(_, share)| **share != 0) {
            for (column, &across) in (2 * x..).zip(&across).take_while(|(_, share)| **share != 0) {
                if count < area.len() {
                    (quads[count][0], quads[count][2]) = (column, row);
                    weights[count] = across * down;
                    count += 1;
                }
            }
        }
        source.gather(&mut quads[..count.min(9)], Filter::Nearest);
        for (texel, quad) in area.iter_mut().zip(&quads) {
            keep_rolled();
            *texel = quad[0];
        }
        *texel = reducers[x as usize % 2]
            .of_weighted(&area[..count.min(9)], &weights)
            .to_le_bytes();
    }
}

/// How much of each texel from `2 * index` on, along a side of `size`, the next level's covers.
#[inline(never)]
fn shares(index: u32, size: u32) -> [u32; 3] {
    match size {
        1 => [1, 0, 0],
        _ if size.is_multiple_of(2) => [1, 1, 0],
        _ => [size / 2 - index, size / 2, index + 1],
    }
}

#[cfg(test)]
mod tests {
    use crate::*;

    #[test]
    fn odd_sides_are_weighted_by_area() {
        for (width, height) in [(5, 1), (1, 5)] {
            let mut mips = [0; 3];
            let line = Texture::new(Format::L8, width, height, &[0, 0, 255, 255, 255]).unwrap();
            let line = line.with_color_space(ColorSpace::Linear);
            assert_eq!(line.build_mips(&mut mips).unwrap().levels(), 3);
            assert_eq!(mips, [51, 255, 153]);
        }
    }

    #[test]
    fn padded_planes_give_the_chain_of_packed_ones() {
        let bytes: [u8; 2048] = core::array::from_fn(|at| (at * at / 7) as u8);
        for &format in Format::ALL.iter().filter(|format| format.is_writable()) {
            let padded = Texture::from_planes(&Planes {
                format,
                width: 38,
                height: 6,
                pixels: &bytes[1..],
                stride: 161,
                extra: &bytes[1000..],
                extra_stride: 41,
            })
            .unwrap();
            let (mut rgba, mut payload) = ([0; 38 * 6 * 4], [0; 38 * 6 * 4]);
            padded.decode(0, &mut rgba).unwrap();
            format.encode(&rgba, &mut payload).unwrap();
            let packed = Texture::new(format, 38, 6, &payload).unwrap();
            let (mut first, mut second) = ([1; 400], [2; 400]);
            padded.build_mips(&mut first).unwrap();
            packed.build_mips(&mut second).unwrap();
            let length = padded.mips_bytes();
            assert_eq!(first[..length], second[..length], "{format:?}");
            assert!(first[length..].iter().all(|&byte| byte == 1));
        }
    }

    #[test]
    fn a_refused_chain_writes_nothing() {
        let mut out = [7; 4];
        let (needed, given) = (5, 4);
        for (format, length, error) in [
            (Format::L8, 16, Error::BufferTooShort { needed, given }),
            (Format::BC1, 8, Error::NotWritable),
            (Format::I4, 72, Error::NotWritable),
        ] {
            let texture = Texture::new(format, 4, 4, &[0; 72][..length]).unwrap();
            assert_eq!(texture.build_mips(&mut out).err(), Some(error));
        }
        assert_eq!(out, [7; 4]);
    }
}
