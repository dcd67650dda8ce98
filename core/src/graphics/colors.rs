//! A band's pixels as a display's colours.
#![allow(unsafe_code)]

use core::marker::PhantomData;
use core::mem::transmute_copy;

use embedded_graphics_core::pixelcolor::raw::RawU16;
use embedded_graphics_core::pixelcolor::{Rgb565, Rgb888};

use super::bands::{BAND_BYTES, Bands};
use crate::format::FormatId;
use crate::format::texel::{self, widen_565};

/// The pixels of an area, row by row.
pub(super) struct Colors<'b, 'a, C> {
    /// Kept behind a reference, so that the other fields can stay in registers.
    bands: &'b mut Bands<'a>,
    /// The next pixel of the band, and how many it has.
    index: usize,
    count: usize,
    /// The same count if they are `RGB565`, and otherwise 0, so that an `RGB565` pixel takes one test.
    quick: usize,
    color: PhantomData<C>,
}

impl<'b, 'a, C> Colors<'b, 'a, C> {
    #[inline(always)]
    pub fn new(bands: &'b mut Bands<'a>) -> Self {
        Self {
            bands,
            index: 0,
            count: 0,
            quick: 0,
            color: PhantomData,
        }
    }
}

impl<C: From<Rgb888>> Iterator for Colors<'_, '_, C> {
    type Item = C;

    #[inline(always)]
    fn next(&mut self) -> Option<C> {
        if self.index < self.quick {
            // SAFETY: a band holds all its pixels.
            let pixel = unsafe { self.bands.bytes().as_chunks().0.get_unchecked(self.index) };
            self.index += 1;
            return Some(from_565(texel::Rgb565::<false>::value(*pixel)));
        }
        core::hint::cold_path();
        let format = self.bands.format.id();
        if self.index == self.count {
            let band = self.bands.render_next();
            if band.is_empty() {
                return None;
            }
            (self.index, self.count) = (0, (band.width * band.height) as usize);
            self.quick = if format == FormatId::Rgb565 {
                self.count
            } else {
                0
            };
        }
        self.index += 1;
        Some(color(format, self.bands.bytes(), self.index - 1))
    }
}

/// One pixel of a band in a target's format.
#[inline(always)]
pub(super) fn color<C: From<Rgb888>>(format: FormatId, band: &[u8; BAND_BYTES], index: usize) -> C {
    let [red, green, blue, _] = match format {
        FormatId::Rgb565 => return from_565(texel::Rgb565::<false>::value(*item(band, index))),
        FormatId::Rgb565Be => return from_565(texel::Rgb565::<true>::value(*item(band, index))),
        FormatId::Rgb8 => texel::Rgb8::unpack(item(band, index)),
        FormatId::Bgr8 => texel::Bgr8::unpack(item(band, index)),
        FormatId::Rgba8 => texel::Rgba8::unpack(item(band, index)),
        FormatId::L8 => texel::L8::unpack(item(band, index)),
        _ => texel::Bgrx8::unpack(item(band, index)),
    };
    Rgb888::new(red, green, blue).into()
}

#[inline(always)]
fn item<const N: usize>(band: &[u8; BAND_BYTES], index: usize) -> &[u8; N] {
    band.as_chunks().0.get(index).unwrap_or(&[0; N])
}

#[inline(always)]
fn from_565<C: From<Rgb888>>(value: u32) -> C {
    // Converting through `Rgb888` gives the same colour, but costs more than drawing the pixel.
    if size_of::<C>() == size_of::<Rgb565>() && typeid::of::<C>() == typeid::of::<Rgb565>() {
        // SAFETY: `C` is `Rgb565`, which has no lifetimes for the comparison to have missed.
        return unsafe { transmute_copy(&Rgb565::from(RawU16::new(value as u16))) };
    }
    let [red, green, blue] = widen_565(value);
    Rgb888::new(red as u8, green as u8, blue as u8).into()
}
