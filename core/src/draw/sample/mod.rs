//! Samplers: for each source format, loops from runs of places to premultiplied pixels.
#![allow(unsafe_code)]

#[cfg(arm_dsp)]
pub(crate) mod dsp;
#[cfg(arm_helium)]
pub(crate) mod helium;
pub(crate) mod layout;
pub(crate) mod patch;
pub(crate) mod portable;
pub(crate) mod samplers;
#[cfg(thumb1)]
pub(crate) mod thumb1;

pub(crate) use samplers::Samplers;
