//! What the upright forms are given.

use crate::draw::blend::Blenders;
use crate::draw::grid::types::Laying;
use crate::draw::pixel::compose::thresholds;
use crate::draw::pixel::passes;
use crate::draw::pixel::types::{BlendLoop, Ink, Pixel, Weighting};
use crate::draw::raster::affine::Affine;
use crate::draw::raster::mask::Mask;
use crate::draw::raster::sampling::Sampling;
use crate::format::id::FormatId;
use crate::rect::Rect;

/// Pixels of one tile that a draw covers wholly. Whoever makes one promises that they are in memory,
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
}

impl Area<'_> {
    /// The address of a pixel, counted from the first.
    #[inline(always)]
    pub fn pixel(&self, x: u32, y: u32) -> *mut u8 {
        self.out
            .wrapping_add((y as i32 as usize).wrapping_mul(self.stride))
            .wrapping_add((x as i32 as usize).wrapping_mul(self.pixel_bytes))
    }

    /// For a plain draw from opaque RGB565 into RGB565, whether a texel's high byte comes first.
    #[inline(never)]
    pub fn plain_565(&self) -> Option<bool> {
        let is_big_endian = match self.sampling.texture.format().id() {
            FormatId::Rgb565 | FormatId::Rgb565A8 => false,
            FormatId::Rgb565Be => true,
            _ => return None,
        };
        let is_opaque = self.sampling.weighting == Weighting::Opaque;
        (is_opaque && self.laying.is_plain && self.laying.is_565()).then_some(is_big_endian)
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
