//! What the loops on the grid take.

use crate::draw::pixel::types::{Ink, Texels};
use crate::format::id::FormatId;
use crate::rolled::keep_rolled;

/// A texel's column and row, or a step from one texel to another.
pub(crate) type Index = [i32; 2];

/// How a draw's pixels are laid down.
pub(crate) struct Laying<'l> {
    pub ink: Ink,
    /// Tint and opacity, unless the ink has them or they change nothing.
    pub factors: Option<&'l [u32; 4]>,
    pub target: FormatId,
    /// Whether an opaque pixel is stored as it is: with no tint, opacity or dither.
    pub is_plain: bool,
    /// Whether the opacity is full.
    pub hides: bool,
    pub dithers: bool,
    pub is_coarse: bool,
}

impl Laying<'_> {
    /// Whether the target is RGB565, in either byte order, and is not dithered.
    #[inline(always)]
    pub fn is_565(&self) -> bool {
        matches!(self.target, FormatId::Rgb565 | FormatId::Rgb565Be) && !self.dithers
    }
}

/// A rectangle of the target, and the texels that it shows. Whoever makes one promises that both
/// are in memory, aligned as the format's samplers and the target's blenders ask.
#[derive(Clone, Copy)]
pub(crate) struct Blit<'b> {
    pub out: *mut u8,
    pub out_stride: usize,
    /// Neither is zero.
    pub size: [u32; 2],
    /// The texel of the first pixel, and the steps to the next column's and to the next row's.
    /// Each step is at most one texel, and they are not along the same axis.
    pub first: Index,
    pub across: Index,
    pub down: Index,
    pub texels: Texels,
    pub laying: &'b Laying<'b>,
}

/// A blit's way through one plane of texels, in bytes.
pub(crate) struct Walk {
    pub first: *const u8,
    pub across: isize,
    pub down: isize,
}

impl Blit<'_> {
    /// The texel that a pixel shows.
    #[inline(always)]
    pub fn texel(&self, x: u32, y: u32) -> Index {
        let (x, y) = (x as i32, y as i32);
        [
            self.first[0] + self.across[0] * x + self.down[0] * y,
            self.first[1] + self.across[1] * x + self.down[1] * y,
        ]
    }

    #[inline(always)]
    pub fn walk(&self, plane: *const u8, stride: usize, texel_bytes: usize) -> Walk {
        let bytes =
            |[x, y]: Index| x as isize * texel_bytes as isize + y as isize * stride as isize;
        Walk {
            first: plane.wrapping_offset(bytes(self.first)),
            across: bytes(self.across),
            down: bytes(self.down),
        }
    }

    /// Calls `row` with the first texel of each row, and the row's own pixels.
    #[inline(always)]
    pub fn each_row(&self, walk: &Walk, mut row: impl FnMut(*const u8, *mut u8)) {
        let (mut from, mut out, stride) = (walk.first, self.out, self.out_stride);
        for _ in 0..self.size[1] {
            keep_rolled();
            row(from, out);
            (from, out) = (from.wrapping_offset(walk.down), out.wrapping_add(stride));
        }
    }
}

/// Decodes texels from one on, at least one and a step apart, to RGBA8 with red in the low byte.
/// The caller promises that they are there, and that the output has room.
pub(crate) type Decode = unsafe extern "C" fn(&Texels, &[Index; 2], *mut u32, u32);

/// Stores decoded texels as a target's pixels, up to the first that is not opaque, and says how
/// many it stored. The caller promises that both pointers have so many, aligned as for a blender.
pub(crate) type Store = unsafe extern "C" fn(*const u32, *mut u8, u32) -> u32;

/// Does a whole blit from one format, if it suits, and says whether it did.
pub(crate) type FusedBlit = unsafe fn(&Blit<'_>) -> bool;

/// Copies bytes that lie side by side, to an output that is aligned for words and up to its end:
/// [`BURST_BYTES`] at a time, and at least once.
pub(super) type Burst = unsafe extern "C" fn(*const u8, *mut u8, *mut u8);
pub(super) const BURST_BYTES: usize = 32;

/// Copies halfwords that lie a step apart, up to the output's end: [`GATHER_BYTES`] at a time, and
/// at least once.
pub(super) type Gather = unsafe extern "C" fn(*const u8, *mut u8, *mut u8, isize);
pub(super) const GATHER_BYTES: usize = 16;
