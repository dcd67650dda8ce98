//! The fast path: many pixels, in integers.
//!
//! A [`shape`] gives spans and a [`mapping`] cuts them into lines across the texture. The
//! [`painter`] walks each line with one of the fused [`kernels`] if it has one, and with the
//! [`general`] stages otherwise. Both do the arithmetic in [`formula`].

#[cfg(any(thumb1, arm_v8m))]
mod bands;
mod brush;
mod coarse;
mod coverage;
mod depth;
mod feed;
mod formula;
mod general;
mod kernels;
mod made_levels;
mod mapping;
mod minify;
mod outline;
mod paint;
mod painter;
mod pipeline;
mod plane;
mod prepared;
mod reader;
mod reads;
mod shape;
mod soft_edges;
mod source;
mod store;
mod target;
mod target_format;
#[cfg(host_simd)]
mod vector;
mod walk;

pub use depth::DepthBuffer;
pub use paint::{Blend, Paint};
pub use pipeline::Pipeline;
pub use prepared::Draw;
pub use shape::{RegionLevel, Skybox, Sprite, Vertex, View};
pub use target::Target;
pub use target_format::TargetFormat;
