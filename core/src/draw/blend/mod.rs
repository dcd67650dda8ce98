//! Blenders: for each target format, loops that lay premultiplied pixels over its own.
#![allow(unsafe_code)]

pub(crate) mod blenders;
#[cfg(arm_dsp)]
pub(crate) mod dsp;
#[cfg(arm_helium)]
pub(crate) mod helium;
mod portable;
mod replace;
#[cfg(thumb1)]
pub(crate) mod thumb1;

pub(crate) use blenders::Blenders;
