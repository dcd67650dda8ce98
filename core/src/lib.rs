//! A GPU's texture unit for microcontrollers.
#![no_std]

#[macro_use]
mod error;

mod angle;
mod build;
mod color;
mod cube;
mod dds;
mod draw;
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
    Blend, DepthBuffer, Draw, Paint, Pipeline, Skybox, Sprite, Target, TargetFormat, Vertex, View,
};
pub use error::Error;
pub use format::{Format, FormatId, MAX_SIZE, full_chain_levels};
#[cfg(feature = "embedded-graphics")]
pub use graphics::{Picture, RawFormat};
pub use level::Level;
pub use material::{Material, MaterialSample, Mix};
pub use rect::Rect;
pub use sample::footprint::Footprint;
pub use sampled::SampledTexture;
pub use sampler::{Filter, MAX_ANISOTROPY, MipFilter, Origin, Sampler, Wrap};
pub use stated_color_space::StatedColorSpace;
pub use store::{CubeId, CubeStore, TextureId, TextureStore};
pub use texture::{Planes, Texture};
pub use transform::UvTransform;
