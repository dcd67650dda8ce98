//! The area filter. For a row of pixels, [`columns`] sums each column of texels under it once, and each
//! pixel then sums the columns under it.
#![allow(unsafe_code)]

mod columns;
#[cfg(arm_dsp)]
mod dsp;
mod rows;
#[cfg(thumb1)]
mod thumb1;

pub(crate) use rows::render;
