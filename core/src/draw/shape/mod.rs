//! The ways to prepare a [`Draw`]: each shape makes an outline and a mapping.

mod fill;
mod mesh;
mod polygon;
mod prepare;
mod region;
mod remap;
mod skybox;
mod small_triangle;
mod sprite;
mod vertex;

pub use mesh::{Cull, Mesh};
pub use region::RegionLevel;
pub use remap::{Remap, RemapTable};
pub use skybox::{Skybox, View};
pub use sprite::Sprite;
pub use vertex::Vertex;
