//! Loops that scale one axis at a time, with the bits of a bilinear read.
//!
//! From opaque RGB565 into RGB565, a row of texels is filtered across once, and then serves every
//! row of pixels beside it. Wider texels have no room for that, and are filtered down first.
#![allow(unsafe_code)]

#[cfg(all(arm_dsp, not(arm_helium)))]
pub(crate) mod columnwise;
#[cfg(all(arm_dsp, not(arm_helium)))]
mod dsp;
mod portable;
pub(crate) mod table;
#[cfg(thumb1)]
mod thumb1;
pub(crate) mod types;
