//! What one call to render is given.

use crate::draw::pixel::types::Pixel;
use crate::draw::plan::Plan;
use crate::draw::raster::mask::Mask;
use crate::draw::raster::outline::Outline;
use crate::draw::raster::reading::Reading;
use crate::draw::target::Target;
use crate::rect::Rect;
use core::marker::PhantomData;
use core::ops::Range;

/// A depth test. It is a trait so that only a draw that has one links it.
pub(crate) trait Depth {
    /// The first stretch of some columns that passes; empty, and at their end, if none does.
    fn first_visible(&mut self, y: i32, columns: Range<i32>) -> Range<i32>;

    /// Whether depths are left for [`write`](Self::write).
    fn waits_for_alpha(&self) -> bool;

    /// Writes the depths of the pixels from (`x`, `y`) on that are not clear at this opacity.
    fn write(&mut self, x: i32, y: i32, pixels: &[Pixel], opacity: u32);
}

/// One call to render.
pub(crate) struct Job<'j> {
    pub plan: &'j Plan<'j>,
    pub outline: &'j Outline,
    pub reading: Reading<'j>,
    pub depth: Option<&'j mut dyn Depth>,
    pub mask: Option<&'j dyn Mask>,
    /// The pixels that may be written. It is not empty.
    pub area: Rect,
    pub canvas: Canvas<'j>,
    /// The pixels of [room](crate::draw::room) that it gives up to frames above it: a mesh's, or the one
    /// that cuts a call into parts.
    pub room_taken: u8,
}

/// Where a job's pixels lie in memory.
#[derive(Clone, Copy)]
pub(crate) struct Canvas<'c> {
    /// Where screen pixel (0, 0) is, or would be.
    pub(super) origin: *mut u8,
    pub stride: usize,
    pixel_bytes: usize,
    bytes: PhantomData<&'c mut [u8]>,
}

impl Canvas<'_> {
    #[inline(always)]
    pub fn pixel(&self, x: i32, y: i32) -> *mut u8 {
        self.origin
            .wrapping_add((y as usize).wrapping_mul(self.stride))
            .wrapping_add((x as usize).wrapping_mul(self.pixel_bytes))
    }
}

impl<'j> Job<'j> {
    /// The target has the plan's format, and holds the area.
    #[inline(always)]
    pub fn new(
        plan: &'j Plan<'j>,
        outline: &'j Outline,
        target: &'j mut Target<'_>,
        area: &Rect,
    ) -> Self {
        let first = target.bytes_mut().as_mut_ptr();
        // This call comes first, or the job would be made beside it and then copied.
        let mask = target.mask_for(area);
        let (Rect { x, y, .. }, stride) = (target.area(), target.stride());
        let mut canvas = Canvas {
            origin: first,
            stride,
            pixel_bytes: plan.target.pixel_bytes(),
            bytes: PhantomData,
        };
        canvas.origin = canvas.pixel(-x, -y);
        Self {
            plan,
            outline,
            reading: Reading {
                sampling: &plan.sampling,
                texture: &plan.sampling.texture,
                seams: None,
            },
            depth: None,
            mask,
            area: *area,
            canvas,
            room_taken: 0,
        }
    }
}
