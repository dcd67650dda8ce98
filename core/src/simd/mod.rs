//! A host's vector unit: finding it, and what `fearless_simd` lacks for reading textures.
//!
//! Code that takes a `Simd` token is compiled once for each instruction set. It must be inlined
//! all the way into [`vectorized`], or its vector operations become calls.

pub(crate) mod blocks;
mod detect;
mod dispatch;
pub(crate) mod lights;
pub(crate) mod memory;
pub(crate) mod room;
pub(crate) mod texels;
mod words;

pub(crate) use detect::Unit;
pub(crate) use dispatch::{inlined, vectorized, with_unit};
pub(crate) use memory::counting;
pub(crate) use words::{FIRST_BYTES, Flags, Parts, Words, lanes, repeating, splat};
