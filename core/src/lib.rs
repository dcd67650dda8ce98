//! A GPU's texture unit for microcontrollers: it fetches, filters, decodes and draws textures in
//! buffers that the caller owns. There is no heap, no initialisation and no panic, and every call
//! is safe from an interrupt or a second core.
//!
//! | To | Start at |
//! |---|---|
//! | view an image in flash or RAM | [`Texture`], [`Format`], [`Dds`] |
//! | rotate, scale or tilt it into a frame or a strip | [`Draw`], [`Sprite`], [`Paint`], [`Target`] |
//! | read it at one point, exactly | [`Texture::sample`], [`Sampler`] |
//! | correct a lens, or bend an image by a table | [`Remap`] |
//! | read by direction, or draw a sky | [`Cube`], [`Skybox`] |
//! | link less | [`Pipeline`] |
//!
//! The features `defmt` and `embedded-graphics` add those crates' traits, and `tinybmp` takes that
//! crate's images. `dsp` adds kernels for a Cortex-M33 with the DSP extension, and `helium` for a
//! Cortex-M55 or M85 with Helium.
//!
//! A minor release may add variants to the `#[non_exhaustive]` enums, and fields to [`Paint`],
//! [`Sprite`], [`UvTransform`] and [`Checkerboard`]. Build those with their `with_`
//! methods or with `..`, as their examples do.
#![no_std]
#![deny(missing_docs)]

#[macro_use]
mod error;

mod angle;
mod build;
mod color;
mod cube;
mod dds;
mod draw;
#[cfg(arm_dsp)]
mod dsp;
mod format;
#[cfg(feature = "embedded-graphics")]
mod graphics;
mod level;
mod level_rule;
mod material;
mod mips;
mod real;
mod rect;
mod rolled;
mod sample;
mod sampled;
mod sampler;
#[cfg(host_simd)]
mod simd;
mod stated_color_space;
mod store;
mod texture;
mod transform;

pub use angle::Angle;
pub use build::{Checkerboard, Mips};
pub use color::{AlphaMode, ColorSpace};
pub use cube::{Cube, CubeEdges, CubeFace, CubeLayout};
pub use dds::Dds;
pub use draw::{
    Blend, Cull, DepthBuffer, Draw, Mesh, Paint, Pipeline, RegionLevel, Remap, RemapTable, Skybox,
    Sprite, Target, TargetFormat, Vertex, View,
};
pub use error::Error;
pub use format::{Format, FormatId, MAX_SIZE, full_chain_levels};
#[cfg(feature = "embedded-graphics")]
pub use graphics::{Picture, RawFormat};
pub use level::{Level, mip_size};
pub use material::{Material, MaterialSample, Mix};
pub use rect::Rect;
pub use sample::footprint::Footprint;
pub use sampled::SampledTexture;
pub use sampler::{Filter, MAX_ANISOTROPY, MipFilter, Origin, Sampler, Wrap};
pub use stated_color_space::StatedColorSpace;
pub use store::{CubeId, CubeStore, TextureId, TextureStore};
pub use texture::{Planes, Texture};
pub use transform::UvTransform;
