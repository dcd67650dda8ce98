//! What the upright forms are given.

use crate::draw::blend::Blenders;
use crate::draw::grid::types::Laying;
use crate::draw::pixel::compose::thresholds;
use crate::draw::pixel::passes;
use crate::draw::pixel::types::{BlendLoop, Ink, Pixel, WHOLE, Weighting};
use crate::draw::raster::affine::Affine;
use crate::draw::raster::mask::Mask;
use crate::draw::raster::outline::Outline;
use crate::draw::raster::sampling::Sampling;
use crate::format::id::FormatId;
use crate::rect::Rect;
use crate::rolled::{keep_rolled, unrolled};

/// Whether a soft edge crosses the outermost pixels on the left, top, right and bottom.
pub(crate) type Rim = [bool; 4];
pub(crate) const NO_RIM: Rim = [false; 4];

/// Pixels of one tile that a draw covers wholly, but for any rim. Whoever makes one promises that they are in memory,
/// aligned for the blender, and that the draw needs no pass but its factors.
pub(crate) struct Area<'a> {
    pub laying: Laying<'a>,
    /// It is not empty.
    pub pixels: Rect,
    /// The first of them.
    pub out: *mut u8,
    pub stride: usize,
    pub pixel_bytes: usize,
    /// Whether the loop over rows has a fused loop for these taps.
    pub has_fused: bool,
    pub blend: BlendLoop,
    pub blenders: &'static Blenders,
    pub sampling: &'a Sampling<'a>,
    pub affine: &'a Affine,
    /// The draw's, which covers these pixels wholly.
    pub mask: Option<&'a dyn Mask>,
    pub outline: &'a Outline,
    /// Only an area that has two levels may have one.
    pub rim: Rim,
}

impl Area<'_> {
    /// The address of a pixel, counted from the first.
    #[inline(always)]
    pub fn pixel(&self, x: u32, y: u32) -> *mut u8 {
        self.out
            .wrapping_add((y as i32 as usize).wrapping_mul(self.stride))
            .wrapping_add((x as i32 as usize).wrapping_mul(self.pixel_bytes))
    }

    /// For a draw from opaque RGB565, whether a texel's high byte comes first.
    #[inline(never)]
    pub fn opaque_565(&self) -> Option<bool> {
        let is_big_endian = match self.sampling.texture.format().id() {
            FormatId::Rgb565 | FormatId::Rgb565A8 => false,
            FormatId::Rgb565Be => true,
            _ => return None,
        };
        (self.sampling.weighting == Weighting::Opaque).then_some(is_big_endian)
    }

    /// The same, if the draw is plain and into RGB565.
    #[inline(always)]
    pub fn plain_565(&self) -> Option<bool> {
        self.opaque_565()
            .filter(|_| self.laying.is_plain && self.laying.is_565())
    }

    /// Scales those of some pixels that lie on the rim by their coverage.
    #[inline(never)]
    fn cover_rim(&self, pixels: &mut [Pixel], x: u32, y: u32) {
        let ([left, top, right, bottom], Rect { width, height, .. }) = (self.rim, self.pixels);
        let is_whole_row = (top && y == 0) || (bottom && y == height - 1);
        let (last, mut index) = (pixels.len().wrapping_sub(1), 0);
        while let Some(pixel) = pixels.get_mut(index) {
            keep_rolled();
            let column = x + index as u32;
            if is_whole_row || (left && column == 0) || (right && column == width - 1) {
                let coverage = self
                    .outline
                    .coverage(self.pixels.x + column as i32, self.pixels.y + y as i32);
                if coverage != WHOLE {
                    unrolled!(channel in [0, 1, 2, 3], { pixel[channel] = passes::scaled(pixel[channel], coverage) });
                }
            }
            index = if is_whole_row {
                index + 1
            } else {
                last.max(index + 1)
            };
        }
    }

    /// Lays sampled pixels down from one on.
    ///
    /// # Safety
    /// There is at least one, and they lie in the area.
    #[inline(never)]
    pub unsafe fn lay(&self, pixels: &mut [Pixel], x: u32, y: u32) {
        if let Some(factors) = self.laying.factors {
            passes::scale(pixels, factors);
        }
        if self.rim != NO_RIM {
            self.cover_rim(pixels, x, y);
        }
        // SAFETY: the caller's promise, and the loop is the one for the target and the ink.
        unsafe {
            if self.laying.dithers {
                return self.dither(pixels, x, y);
            }
            (self.blend)(
                &self.laying.ink,
                pixels.as_ptr(),
                self.pixel(x, y),
                pixels.len() as u32,
            );
        }
    }

    /// It has a frame of its own, so that deeper blenders do not lie under its ink.
    #[inline(never)]
    unsafe fn dither(&self, pixels: &[Pixel], x: u32, y: u32) {
        let ink = Ink {
            thresholds: thresholds(self.pixels.x + x as i32, self.pixels.y + y as i32),
            ..self.laying.ink
        };
        // SAFETY: as for `lay`.
        unsafe { (self.blend)(&ink, pixels.as_ptr(), self.pixel(x, y), pixels.len() as u32) };
    }
}
