//! One level of a texture, and decoding it whole.

use core::fmt;

use crate::error::Error;
use crate::format::{DecodeBlocks, Format, Quad, Storage, Texel, check_payload, level_size};
use crate::rolled::keep_rolled;
use crate::sampler::Filter;

/// The width and the height of a level, from those of level 0: halved, rounded down, and at least 1.
///
/// ```
/// assert_eq!(texlet::mip_size(240, 7, 3), [30, 1]);
/// assert_eq!(texlet::mip_size(240, 7, 99), [1, 1]);
/// ```
pub const fn mip_size(width: u32, height: u32, level: u32) -> [u32; 2] {
    match level {
        ..u32::BITS => [level_size(width, level), level_size(height, level)],
        _ => [1, 1],
    }
}

/// One level of a [`Texture`](crate::Texture).
///
/// ```
/// use texlet::{Format, Texture};
///
/// let chain = Texture::from_levels(Format::L8, 2, 2, 2, &[10, 20, 30, 40, 25])?;
/// let last = chain.level(1).expect("it has two levels");
/// assert_eq!((last.width(), last.height(), last.bytes()), (1, 1, &[25][..]));
/// # Ok::<(), texlet::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Level<'a> {
    /// Holds every texel of `width` by `height`. Kernels rely on that.
    pub(crate) storage: Storage<'a>,
    pub(crate) format: Format,
    pub(crate) width: u32,
    pub(crate) height: u32,
}

impl<'a> Level<'a> {
    /// Its width in texels.
    pub const fn width(&self) -> u32 {
        self.width
    }

    /// Its height in texels.
    pub const fn height(&self) -> u32 {
        self.height
    }

    /// Its texels, indices or blocks, top row first.
    pub const fn bytes(&self) -> &'a [u8] {
        self.storage.pixels
    }

    /// Bytes from one row of texels, or of blocks, to the next.
    pub const fn stride(&self) -> usize {
        self.storage.stride
    }

    /// Its palette or its alpha plane; empty if the format has neither.
    pub const fn extra(&self) -> &'a [u8] {
        self.storage.extra
    }

    /// Bytes from one row of the alpha plane to the next.
    pub const fn extra_stride(&self) -> usize {
        self.storage.extra_stride
    }

    /// The length that [`Texture::decode`](crate::Texture::decode) needs for it.
    pub const fn decoded_bytes(&self) -> usize {
        self.width as usize * self.height as usize * 4
    }

    /// Fills each [`Quad`]: only its first texel, if the filter takes no more. Indices outside
    /// the level read its edge.
    #[inline(never)]
    pub(crate) fn gather(&self, quads: &mut [Quad], filter: Filter) {
        self.gather_inline(quads, filter);
    }

    /// As [`gather`](Self::gather), inlined, to save stack in a draw's deepest calls.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub(crate) fn gather_inline(&self, quads: &mut [Quad], filter: Filter) {
        let (column, row) = (self.width - 1, self.height - 1);
        for quad in quads.iter_mut() {
            let [left, right, upper, lower] = *quad;
            *quad = [
                left.min(column),
                right.min(column),
                upper.min(row),
                lower.min(row),
            ];
        }
        // SAFETY: the storage holds every texel of the level, and each index now lies within it.
        unsafe {
            (self.format.descriptor().gather)(&self.storage, quads, filter == Filter::Linear)
        };
    }

    /// As [`gather`](Self::gather), for one quad.
    #[inline]
    pub(crate) fn gather_one(&self, mut quad: Quad, filter: Filter) -> Quad {
        self.gather(core::slice::from_mut(&mut quad), filter);
        quad
    }

    #[inline]
    pub(crate) fn texel(&self, x: u32, y: u32) -> Texel {
        self.gather_one([x, x, y, y], Filter::Nearest)[0]
    }

    #[inline(never)]
    pub(crate) fn decode(&self, out: &mut [u8]) -> Result<(), Error> {
        check_payload(self.decoded_bytes(), out.len(), false)?;
        let mut out = out.get_mut(..self.decoded_bytes()).unwrap_or_default();
        let row_bytes = self.width as usize * 4;
        let decode_blocks = self.format.descriptor().decode_blocks;
        let band_bytes = if decode_blocks.is_some() {
            4 * row_bytes
        } else {
            row_bytes
        };
        for row in 0..self.format.rows(self.height) {
            let Some(band) = out.split_off_mut(..band_bytes.min(out.len())) else {
                break;
            };
            if let Some(decode_blocks) = decode_blocks {
                self.decode_block_row(decode_blocks, row, band);
            } else {
                self.decode_row(row as u32, band.as_chunks_mut().0);
            }
        }
        Ok(())
    }

    fn decode_row(&self, y: u32, mut out: &mut [[u8; 4]]) {
        #[cfg(host_simd)]
        if crate::simd::texels::decode(self.format.id(), &self.storage, y, out.as_flattened_mut()) {
            return;
        }
        let (mut quads, mut x) = ([Quad::default(); 16], 0);
        while !out.is_empty() {
            let count = out.len().min(quads.len());
            for quad in &mut quads[..count] {
                keep_rolled();
                (quad[0], quad[2], x) = (x, y, x + 1);
            }
            self.gather(&mut quads[..count], Filter::Nearest);
            for (texel, quad) in out.iter_mut().zip(&quads) {
                keep_rolled();
                *texel = quad[0].to_le_bytes();
            }
            out = &mut out[count..];
        }
    }

    /// Fills `band`: four rows of texels, or fewer at the bottom.
    fn decode_block_row(&self, decode_blocks: DecodeBlocks, row: usize, band: &mut [u8]) {
        let width = self.width as usize;
        let (block_bytes, mut whole) = (self.format.row_bytes(4), 0);
        #[cfg(host_simd)]
        {
            let blocks = self.storage.blocks(block_bytes, 0, row, width.div_ceil(4));
            if crate::simd::blocks::decode(self.format.id(), blocks, band, 4 * width) {
                return;
            }
        }
        if let Ok(texels) = bytemuck::try_cast_slice_mut::<u8, Texel>(band)
            && texels.len() == 4 * width
        {
            whole = width / 4;
            decode_blocks(
                self.storage.blocks(block_bytes, 0, row, whole),
                texels,
                width,
            );
        }
        // Blocks that hang over an edge, and all those of an unaligned buffer, are decoded on the stack.
        const BATCH: usize = 4;
        for column in (whole..width.div_ceil(4)).step_by(BATCH) {
            let texels = (width - column * 4).min(BATCH * 4);
            let mut decoded = [[0; BATCH * 4]; 4];
            decode_blocks(
                self.storage
                    .blocks(block_bytes, column, row, texels.div_ceil(4)),
                decoded.as_flattened_mut(),
                BATCH * 4,
            );
            for (y, decoded) in decoded.iter().enumerate() {
                let out = band
                    .as_chunks_mut()
                    .0
                    .iter_mut()
                    .skip(y * width + column * 4);
                for (out, texel) in out.zip(decoded).take(texels) {
                    *out = texel.to_ne_bytes();
                }
            }
        }
    }
}

impl fmt::Debug for Level<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{} {:?}", self.width, self.height, self.format)
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Level<'_> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "{}x{} {}", self.width, self.height, self.format);
    }
}
