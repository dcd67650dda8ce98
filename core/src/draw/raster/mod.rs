//! Geometry: the spans of a shape, where their pixels read, and taking those reads to a sampler.

pub(crate) mod affine;
mod arc;
pub(crate) mod arcs;
#[cfg(any(thumb1, arm_v8m))]
pub(crate) mod bands;
pub(crate) mod boxes;
pub(crate) mod curve;
mod footprints;
mod gathered;
pub(crate) mod hard_edges;
pub(crate) mod line;
pub(crate) mod made_levels;
pub(crate) mod mask;
pub(crate) mod minify;
pub(crate) mod outline;
pub(crate) mod patches;
pub(crate) mod perspective;
pub(crate) mod plane;
mod quad;
pub(crate) mod quad_edges;
pub(crate) mod reader;
pub(crate) mod reading;
pub(crate) mod rounded;
pub(crate) mod sampling;
pub(crate) mod small_triangle;
pub(crate) mod soft_edges;
pub(crate) mod source;
pub(crate) mod table;
pub(crate) mod taps;
mod tiling;
pub(crate) mod walk;
pub(crate) mod wrap;
