//! Drawing: many pixels, in integers. Each layer uses only those before it.
//!
//! | Layer | Holds |
//! |---|---|
//! | [`pixel`] | the formulas, and the plain types that loops exchange |
//! | [`sample`] | for each source format, loops from places to premultiplied pixels |
//! | [`blend`] | for each target format, loops that lay those down |
//! | [`fused`] | a few loops that do both |
//! | [`grid`] | loops for pixels that each show one texel |
//! | [`separable`] | loops that scale one axis at a time |
//! | [`raster`] | spans, the places that they read, wrapping and footprints |
//! | [`plan`] | the choice of loops |
//! | `vector` | on a host, samplers and blenders with a pixel to a lane |
//! | [`painter`], [`render`] | the loops over one span's pixels, and over rows |
//! | [`upright`] | cheaper forms for draws that are not turned, or only by quarters |
//! | [`small_render`] | a short way over the rows of a small triangle |
//! | [`averaging`] | the area filter |
//! | [`shape`] | the public constructors |

mod averaging;
mod blend;
mod depth;
pub(crate) mod fused;
mod grid;
mod paint;
mod painter;
mod perspective_render;
mod pipeline;
mod pixel;
mod plan;
mod prepared;
pub(crate) mod raster;
mod render;
mod room;
mod rounded_clip;
pub(crate) mod sample;
mod separable;
mod shape;
mod small_render;
mod target;
mod target_format;
mod upright;
#[cfg(host_simd)]
mod vector;

pub use depth::DepthBuffer;
pub use paint::{Blend, Paint};
pub use pipeline::Pipeline;
pub use prepared::Draw;
#[cfg(feature = "embedded-graphics")]
pub(crate) use room::TAKEN_BY_PICTURE;
pub use shape::{Cull, Mesh, RegionLevel, Remap, RemapTable, Skybox, Sprite, Vertex, View};
pub use target::Target;
pub use target_format::TargetFormat;
