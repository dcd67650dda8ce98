//! Builders: textures made in the caller's buffer.

mod checkerboard;
mod copy;
mod data;
mod plan;
mod rendered;

pub use checkerboard::Checkerboard;
pub use plan::Mips;
