//! The ways to prepare a [`Draw`]: each shape makes an outline and a mapping.

mod fill;
mod polygon;
mod prepare;
mod region;
mod skybox;
mod sprite;

pub use polygon::Vertex;
pub use region::RegionLevel;
pub use skybox::{Skybox, View};
pub use sprite::Sprite;
