//! Affine draws whose axes are the screen's. Where such a draw covers pixels wholly, there are
//! cheaper ways to the same bits: [`on_grid`] if no texels are mixed, and else [`scaled`].
#![allow(unsafe_code)]

mod area;
pub(crate) mod choice;
mod on_grid;
mod parts;
pub(crate) mod render;
mod scaled;
mod view;
