//! A GPU's texture unit for microcontrollers.
#![no_std]
#![allow(dead_code)]

#[macro_use]
mod error;

mod angle;
mod color;
mod format;
mod level;
mod level_rule;
mod real;
mod rect;
mod sampler;
mod texture;
mod transform;

pub use angle::Angle;
pub use color::{AlphaMode, ColorSpace};
pub use error::Error;
pub use format::{Format, FormatId, MAX_SIZE, full_chain_levels};
pub use level::Level;
pub use rect::Rect;
pub use sampler::{Filter, MAX_ANISOTROPY, MipFilter, Origin, Sampler, Wrap};
pub use texture::{Planes, Texture};
pub use transform::UvTransform;
