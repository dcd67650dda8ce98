//! A sprite through embedded-graphics, into a display that costs next to nothing.

use core::convert::Infallible;

use embedded_graphics_core::pixelcolor::Rgb565;
use embedded_graphics_core::prelude::*;
use embedded_graphics_core::primitives::Rectangle;
use texlet::{Draw, Error, Picture};

use crate::entry::job_restart_count;
use crate::settings::{paint, shape, sprite, texture};
use crate::{Buffers, Job};

/// A display that hands on each pixel, and must be filled whole.
struct Display<F> {
    size: Size,
    take: F,
}

impl<F> OriginDimensions for Display<F> {
    fn size(&self) -> Size {
        self.size
    }
}

impl<F: FnMut(u16)> DrawTarget for Display<F> {
    type Color = Rgb565;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<Rgb565>>,
    {
        let colors = pixels.into_iter().map(|Pixel(_, color)| color);
        self.fill_contiguous(&self.bounding_box(), colors)
    }

    fn fill_contiguous<I>(&mut self, _: &Rectangle, colors: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Rgb565>,
    {
        for color in colors {
            (self.take)(color.into_storage());
        }
        Ok(())
    }
}

/// Draws once into the frame, for the host to check. The draw that counts must have the same sum.
#[inline(never)]
pub fn draw(job: &Job, buffers: Buffers) -> Result<(), Error> {
    let mut frame = buffers.output.as_chunks_mut().0.iter_mut();
    let (mut expected, mut sum) = (0_u32, 0_u32);
    show(job, buffers.source, |pixel| {
        *frame
            .next()
            .expect("no more pixels come than the frame has") = pixel.to_le_bytes();
        expected = expected.wrapping_add(pixel.into());
    })?;
    job_restart_count();
    show(job, buffers.source, |pixel| {
        sum = sum.wrapping_add(pixel.into());
    })?;
    assert!(sum == expected);
    Ok(())
}

#[inline(always)]
fn show(job: &Job, source: &[u8], take: impl FnMut(u16)) -> Result<(), Error> {
    let (texture, paint) = (texture(job, source)?, paint(job)?);
    let draw = Draw::sprite(&texture, &paint, &sprite(shape(job, 0)))?;
    let size = Size::new(job.target_width, job.target_height);
    put(&draw, &mut Display { size, take });
    Ok(())
}

/// It has a frame of its own, so that the picture's band counts as the library's stack.
#[inline(never)]
fn put(draw: &Draw, display: &mut Display<impl FnMut(u16)>) {
    let Ok(()) = Picture::over(draw, Rgb565::BLACK).draw(display);
}
