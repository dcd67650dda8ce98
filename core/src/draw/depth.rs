//! The caller's depth buffer, and testing spans against it.

use core::fmt;
use core::ops::Range;

use super::painter::Depth;
use super::pixel::passes::scaled;
use super::pixel::types::Pixel;
use super::raster::plane::{FixedPlane, Plane};
use crate::error::Error;
use crate::format::{check_payload, check_size};
use crate::real::Real;
use crate::rect::Rect;

/// One 16-bit depth for each pixel of a [`Target`](super::Target), wherever that target lies.
///
/// It holds window-space depth, as a GPU does: `(1/near − 1/w) / (1/near − 1/far)`, from 0 at
/// the near plane to 65535 at the far one.
///
/// ```
/// use texlet::DepthBuffer;
///
/// let mut values = [0; 240 * 16];
/// let mut depth = DepthBuffer::new(240, 16, &mut values, 0.1, 100.0)?;
/// depth.clear();
/// assert_eq!(depth.values()[0], DepthBuffer::FAR);
/// # Ok::<(), texlet::Error>(())
/// ```
pub struct DepthBuffer<'a> {
    values: &'a mut [u16],
    width: u32,
    height: u32,
    inverse_near: Real,
    /// From `1/near − 1/w` to a depth.
    scale: Real,
    writes: bool,
}

impl<'a> DepthBuffer<'a> {
    /// The depth of the far plane, and of a cleared buffer.
    pub const FAR: u16 = u16::MAX;

    /// A buffer with no padding, which draws both test and write. It is not cleared.
    ///
    /// # Errors
    /// [`Error::ZeroSize`], [`Error::TooLarge`], [`Error::DepthPlanes`], or
    /// [`Error::BufferTooShort`], which counts values.
    pub fn new(
        width: u32,
        height: u32,
        values: &'a mut [u16],
        near: f32,
        far: f32,
    ) -> Result<Self, Error> {
        check_size(width, height)?;
        let count = width as usize * height as usize;
        check_payload(count, values.len(), false)?;
        let [near, far] = Real::from_f32s(&[near, far]).map_err(|_| Error::DepthPlanes)?;
        if !(near.is_positive() && (far - near).is_positive()) {
            return Err(Error::DepthPlanes);
        }
        Ok(Self {
            values: values.get_mut(..count).unwrap_or_default(),
            width,
            height,
            inverse_near: near.recip(),
            scale: Real::from_int(Self::FAR.into()) * near * far * (far - near).recip(),
            writes: true,
        })
    }

    /// Sets every depth to [`FAR`](Self::FAR).
    pub fn clear(&mut self) {
        self.values.fill(Self::FAR);
    }

    /// Says whether draws write their depth, or only test it.
    pub const fn set_write(&mut self, writes: bool) {
        self.writes = writes;
    }

    /// Its width in pixels.
    pub const fn width(&self) -> u32 {
        self.width
    }

    /// Its height in pixels.
    pub const fn height(&self) -> u32 {
        self.height
    }

    /// Its depths, top row first.
    pub const fn values(&self) -> &[u16] {
        self.values
    }

    pub(crate) fn check_size(&self, area: Rect) -> Result<(), Error> {
        if (self.width, self.height) == (area.width, area.height) {
            Ok(())
        } else {
            Err(Error::DepthMismatch)
        }
    }
}

pub(crate) struct DepthTest<'t, 'a> {
    buffer: &'t mut DepthBuffer<'a>,
    area: Rect,
    /// In 32.32, plus a half so that its whole part is rounded.
    depth: FixedPlane,
    /// Whether depths wait for their pixels' alphas before they are written.
    waits: bool,
}

impl<'t, 'a> DepthTest<'t, 'a> {
    #[inline(never)]
    pub fn new(
        buffer: &'t mut DepthBuffer<'a>,
        area: Rect,
        inverse_w: &Plane,
        origin: [i32; 2],
        may_be_clear: bool,
    ) -> Self {
        let mut depth = &(-*inverse_w + &Plane::level(buffer.inverse_near)) * buffer.scale;
        depth.constant = depth.constant + Real::HALF;
        // Far before the near plane, a depth would wrap round into the buffer's range.
        if depth.constant.log2_floor() > 29 && depth.is_level() {
            depth.constant = -Real::ONE;
        }
        Self {
            waits: may_be_clear && buffer.writes,
            buffer,
            area,
            depth: depth.on_grid(origin, 32),
        }
    }

    /// Each of some pixels' own depth, beside the one that is stored.
    #[inline(always)]
    fn depths(&mut self, y: i32, columns: Range<i32>) -> impl Iterator<Item = (u32, &mut u16)> {
        let first = (y - self.area.y) as usize * self.area.width as usize
            + (columns.start - self.area.x) as usize;
        let (mut depth, per_x) = (self.depth.at(columns.start, y), self.depth.per_x);
        let stored = self.buffer.values.get_mut(first..first + columns.len());
        stored.unwrap_or_default().iter_mut().map(move |stored| {
            // Before the near plane it is negative, which counts as huge here.
            let whole = (depth >> 32) as u32;
            depth = depth.wrapping_add(per_x);
            (whole, stored)
        })
    }
}

impl Depth for DepthTest<'_, '_> {
    fn first_visible(&mut self, y: i32, columns: Range<i32>) -> Range<i32> {
        let writes = self.buffer.writes && !self.waits;
        let mut visible = columns.start..columns.start;
        for (depth, stored) in self.depths(y, columns) {
            if depth <= u32::from(*stored) {
                if writes {
                    *stored = depth as u16;
                }
            } else if visible.is_empty() {
                visible.start += 1;
            } else {
                break;
            }
            visible.end += 1;
        }
        visible
    }

    fn waits_for_alpha(&self) -> bool {
        self.waits
    }

    fn write(&mut self, x: i32, y: i32, pixels: &[Pixel], opacity: u32) {
        for ((depth, stored), pixel) in self.depths(y, x..x + pixels.len() as i32).zip(pixels) {
            // Less than half a step rounds to the byte 0.
            if scaled(pixel[3], opacity) >= 1 << 21 {
                *stored = depth as u16;
            }
        }
    }
}

impl fmt::Debug for DepthBuffer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DepthBuffer({}x{})", self.width, self.height)
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for DepthBuffer<'_> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "DepthBuffer({}x{})", self.width, self.height);
    }
}
