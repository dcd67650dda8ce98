//! Affine draws whose axes are the screen's. Where such a draw covers pixels wholly, there are
//! cheaper ways to the same bits: [`on_grid`] if no texels are mixed, and else by scaling.
#![allow(unsafe_code)]

mod area;
pub(crate) mod choice;
mod on_grid;
pub(crate) mod render;
