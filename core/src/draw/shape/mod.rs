//! The ways to prepare a [`Draw`]: each shape makes an outline and a mapping.

mod area_sprite;
mod corner;
mod cull;
mod fill;
mod hard_sprite;
mod matrix_sprite;
mod mesh;
mod mesh_walk;
mod placed;
mod prepare;
mod quad;
mod region;
mod remap;
mod skybox;
mod small_triangle;
mod sprite;
mod triangle;
mod vertex;

pub use cull::Cull;
pub use mesh::Mesh;
pub use region::RegionLevel;
pub use remap::{Remap, RemapTable};
pub use skybox::{Skybox, View};
pub use sprite::Sprite;
pub use vertex::Vertex;
