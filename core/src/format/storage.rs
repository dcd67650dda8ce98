//! A level's bytes, and the kinds of function that decode them.

/// An RGBA8 texel, red in the low byte.
pub(crate) type Texel = u32;

/// One pixel's work in a gather: it goes in as the indices `[x0, x1, y0, y1]` and comes out as
/// the texels at (x0, y0), (x1, y0), (x0, y1) and (x1, y1). A nearest gather gives only the first.
pub(crate) type Quad = [u32; 4];

/// The bytes of one level.
#[derive(Clone, Copy)]
pub(crate) struct Storage<'a> {
    pub pixels: &'a [u8],
    /// Bytes from a row of texels, or of blocks, to the next.
    pub stride: usize,
    /// The palette or the alpha plane.
    pub extra: &'a [u8],
    pub extra_stride: usize,
}

impl<'a> Storage<'a> {
    /// The bytes of `count` blocks, from block `column` of block row `row`.
    #[inline(always)]
    pub fn blocks(&self, block_bytes: usize, column: usize, row: usize, count: usize) -> &'a [u8] {
        let start = row * self.stride + column * block_bytes;
        self.pixels
            .get(start..start + count * block_bytes)
            .unwrap_or_default()
    }
}

/// Decodes a row of blocks, side by side, into four rows that start so many texels apart.
pub(crate) type DecodeBlocks = fn(&[u8], &mut [Texel], usize);

/// Fills each [`Quad`]: all four of its texels if the flag is set, and otherwise the first. The
/// caller promises that the storage holds a texel of the format at each pair of indices read.
pub(crate) type Gather = unsafe fn(&Storage<'_>, &mut [Quad], bool);

/// How a format is decoded to RGBA8.
pub(super) trait Decoding {
    const GATHER: Gather;
    const DECODE_BLOCKS: Option<DecodeBlocks> = None;
}
