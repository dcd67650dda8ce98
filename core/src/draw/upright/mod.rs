//! Affine draws whose axes are the screen's. Where such a draw covers pixels wholly, there are
//! cheaper ways to the same bits: [`on_grid`] if no texels are mixed, and else [`scaled`].
#![allow(unsafe_code)]

mod area;
#[cfg(all(arm_dsp, not(arm_helium)))]
mod by_columns;
pub(crate) mod choice;
mod on_grid;
mod parts;
pub(crate) mod render;
mod runs;
mod scaled;
mod view;
