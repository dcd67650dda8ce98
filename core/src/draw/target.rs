//! The caller's pixels.

use core::fmt;
use core::ops::Range;

use super::raster::mask::Mask;
use super::raster::rounded::Rounded;
use super::target_format::TargetFormat;
use crate::error::Error;
use crate::format::texel::encode;
use crate::format::{check_rows, check_size};
use crate::rect::{Rect, overlap};

/// Every pixel that a target may hold.
pub(crate) const SCREEN: Rect = Rect::new(-32768, -32768, 65536, 65536);

/// A buffer to draw into: a whole frame, or a strip placed somewhere on the screen.
///
/// Shapes and clips are in screen coordinates, so one prepared [`Draw`](super::Draw) serves
/// every strip. Drawing is fastest when the buffer and its stride are aligned to a pixel.
///
/// ```
/// use texlet::{Rect, Target, TargetFormat};
///
/// let mut bytes = [0; 240 * 16 * 2];
/// let mut strip = Target::new(TargetFormat::RGB565_BE, 240, 16, &mut bytes)?.at(0, 32)?;
/// assert_eq!(strip.area(), Rect::new(0, 32, 240, 16));
/// strip.clear([255, 0, 0, 255]);
/// assert_eq!(bytes[..2], [0xf8, 0x00]);
/// # Ok::<(), texlet::Error>(())
/// ```
pub struct Target<'a> {
    bytes: &'a mut [u8],
    stride: usize,
    format: TargetFormat,
    area: Rect,
    clip: Rect,
    pub(super) rounded: Option<(&'static Rounding, Rounded)>,
}

/// The code for a rounded clip, by pointer so that firmware which sets none leaves it out.
pub(super) struct Rounding {
    pub mask_for: for<'r> fn(&'r Rounded, &Rect) -> Option<&'r dyn Mask>,
    pub fill: fn(&mut Target<'_>, &Rounded, Rect, [u8; 4]),
}

impl<'a> Target<'a> {
    /// A target with no padding, at the screen's origin.
    ///
    /// # Errors
    /// As [`with_stride`](Self::with_stride).
    pub const fn new(
        format: TargetFormat,
        width: u32,
        height: u32,
        bytes: &'a mut [u8],
    ) -> Result<Self, Error> {
        let stride = (width as usize).saturating_mul(format.pixel_bytes());
        Self::with_stride(format, width, height, stride, bytes)
    }

    /// A target whose rows start `stride` bytes apart. Padding is never touched.
    ///
    /// # Errors
    /// [`Error::ZeroSize`], [`Error::TooLarge`], [`Error::Stride`] or [`Error::BufferTooShort`].
    pub const fn with_stride(
        format: TargetFormat,
        width: u32,
        height: u32,
        stride: usize,
        bytes: &'a mut [u8],
    ) -> Result<Self, Error> {
        attempt!(check_size(width, height));
        attempt!(check_rows(
            width as usize * format.pixel_bytes(),
            height as usize,
            stride,
            bytes.len()
        ));
        Ok(Self {
            bytes,
            stride,
            format,
            area: Rect::new(0, 0, width, height),
            clip: SCREEN,
            rounded: None,
        })
    }

    /// Puts the buffer's first pixel at (`x`, `y`) on the screen.
    ///
    /// # Errors
    /// [`Error::ScreenRange`].
    pub fn at(mut self, x: i32, y: i32) -> Result<Self, Error> {
        self.set_origin(x, y)?;
        Ok(self)
    }

    /// As [`at`](Self::at), in place: for moving a strip down the screen.
    ///
    /// # Errors
    /// [`Error::ScreenRange`].
    pub fn set_origin(&mut self, x: i32, y: i32) -> Result<(), Error> {
        let area = Rect { x, y, ..self.area };
        if area.intersection(SCREEN) != area {
            return Err(Error::ScreenRange);
        }
        self.area = area;
        Ok(())
    }

    /// Keeps later draws and clears within `clip`, in screen coordinates.
    pub const fn set_clip(&mut self, clip: Rect) {
        self.clip = clip;
    }

    /// The clip. Until one is set, it holds the whole screen.
    pub const fn clip(&self) -> Rect {
        self.clip
    }

    /// Where the buffer lies on the screen.
    pub const fn area(&self) -> Rect {
        self.area
    }

    /// How its pixels are stored.
    pub const fn format(&self) -> TargetFormat {
        self.format
    }

    /// Bytes from one row to the next.
    pub const fn stride(&self) -> usize {
        self.stride
    }

    /// The buffer.
    pub const fn bytes(&self) -> &[u8] {
        self.bytes
    }

    /// The buffer, to write in.
    pub const fn bytes_mut(&mut self) -> &mut [u8] {
        self.bytes
    }

    /// Sets every pixel within the clip to an RGBA colour.
    pub fn clear(&mut self, color: [u8; 4]) {
        self.fill(self.area, color);
    }

    /// Sets every pixel within both `rect` and the clip to an RGBA colour.
    pub fn fill(&mut self, rect: Rect, color: [u8; 4]) {
        let rect = self.writable(rect);
        match self.rounded {
            Some((rounding, rounded)) => (rounding.fill)(self, &rounded, rect, color),
            None => self.fill_writable(rect, color),
        }
    }

    /// The mask that a draw must apply within an area, which is not empty.
    #[inline(always)]
    pub(crate) fn mask_for(&self, area: &Rect) -> Option<&dyn Mask> {
        let (rounding, rounded) = self.rounded.as_ref()?;
        (rounding.mask_for)(rounded, area)
    }

    /// Sets every pixel of a rectangle that may be written.
    pub(super) fn fill_writable(&mut self, rect: Rect, color: [u8; 4]) {
        let mut pixel = [0; 4];
        encode(self.format.id(), &[color], &mut pixel);
        let pixel_bytes = self.format.pixel_bytes();
        for y in rect.rows() {
            let row = self.pixels(y, rect.columns());
            row.iter_mut()
                .zip(pixel)
                .take(pixel_bytes)
                .for_each(|(out, byte)| *out = byte);
            repeat_first_pixel(row, pixel_bytes);
        }
    }

    /// The part of `rect` that a draw prepared for `format` may write.
    pub(crate) fn writable_as(&self, format: TargetFormat, rect: Rect) -> Result<Rect, Error> {
        if format == self.format {
            Ok(self.writable(rect))
        } else {
            Err(Error::TargetMismatch)
        }
    }

    #[inline(never)]
    pub(super) fn writable(&self, rect: Rect) -> Rect {
        // The area lies on the screen, so its ends need no saturating.
        let Rect {
            x,
            y,
            width,
            height,
        } = self.area;
        Rect::from_ranges(
            overlap(
                overlap(x..x + width as i32, self.clip.columns()),
                rect.columns(),
            ),
            overlap(overlap(y..y + height as i32, self.clip.rows()), rect.rows()),
        )
    }

    /// The bytes from the first pixel of a rectangle within [`area`](Self::area) to its last.
    #[inline(always)]
    pub(crate) fn block(&mut self, rows: Range<i32>, columns: Range<i32>) -> &mut [u8] {
        let offset = |x: i32, y: i32| {
            (y - self.area.y) as usize * self.stride
                + (x - self.area.x) as usize * self.format.pixel_bytes()
        };
        let range = offset(columns.start, rows.start)..offset(columns.end, rows.end - 1);
        self.bytes.get_mut(range).unwrap_or_default()
    }

    /// The bytes of some pixels that lie within [`area`](Self::area).
    #[inline(always)]
    pub(crate) fn pixels(&mut self, y: i32, columns: Range<i32>) -> &mut [u8] {
        self.block(y..y + 1, columns)
    }
}

/// Copies a row's first pixel along it, in aligned words once twelve bytes of them hold a whole
/// number of pixels of any size.
#[inline(never)]
fn repeat_first_pixel(row: &mut [u8], pixel_bytes: usize) {
    let copy_back = |row: &mut [u8], bytes: Range<usize>| {
        for index in bytes {
            if let (Some(byte), Some(out)) = (
                row.get(index.wrapping_sub(pixel_bytes)).copied(),
                row.get_mut(index),
            ) {
                *out = byte;
            }
        }
    };
    let seed = (row.as_ptr().addr().wrapping_neg() % 4 + 12).min(row.len());
    copy_back(row, pixel_bytes..seed);
    let mut end = seed;
    if let Some(([first], rest)) = bytemuck::pod_align_to_mut::<u8, u32>(row)
        .1
        .as_chunks_mut::<3>()
        .0
        .split_first_chunk_mut()
    {
        let [a, b, c] = *first;
        end += size_of_val(rest);
        for out in rest {
            (out[0], out[1], out[2]) = (a, b, c);
        }
    }
    copy_back(row, end..row.len());
}

impl fmt::Debug for Target<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Target({:?}, {:?})", self.format, self.area)
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Target<'_> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Target({}, {})", self.format, self.area);
    }
}
