//! Loops that scale opaque RGB565 into RGB565 one axis at a time, with a fused loop's bits. A row
//! of texels is filtered across once, and then serves every row of pixels beside it.
#![allow(unsafe_code)]

#[cfg(arm_dsp)]
mod dsp;
mod portable;
pub(crate) mod table;
#[cfg(thumb1)]
mod thumb1;
pub(crate) mod types;
