//! texlet's C interface: a thin layer over the `texlet` crate. `cargo xtask header` turns these
//! files, doc comments included, into `include/texlet.h`, so they speak to C programmers.
//!
//! # Safety
//! Every `unsafe` function here has the one contract that `ffi/prologue.h.in` states: a pointer is
//! null or addresses as many elements as its size or its declaration says, and a buffer stays
//! valid, and is not written by others, while calls use a value that was made from it.
#![no_std]
#![deny(missing_docs)]
#![allow(unsafe_code, clippy::missing_safety_doc)]
#![allow(non_camel_case_types, non_upper_case_globals)]

#[macro_use]
mod opaque;
mod args;

// The header follows this order.
pub mod status;

pub mod format;

pub mod texture;

pub mod sampler;

pub mod geometry;

pub mod read;

pub mod target;

pub mod paint;

pub mod sprite;

pub mod draw;

pub mod mesh;

pub mod remap;

pub mod builders;

pub mod cube;

pub mod dds;

pub mod store;

pub mod material;
