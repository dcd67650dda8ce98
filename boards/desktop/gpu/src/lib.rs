//! texlet's textures, samplers and draws on a GPU, through [`wgpu`].
//!
//! A texture is read in one of two [ways](Way): by texlet's own rules in WGSL, or by the GPU's
//! sampler. A [`Painter`] draws with either:
//!
//! ```
//! use texlet::{ColorSpace, Format, Paint, Sampler, Target, TargetFormat, Texture, Wrap};
//! use texlet_gpu::{Gpu, Painter, Way};
//!
//! let ramp = Texture::new(Format::L8, 2, 1, &[0, 255])?.with_color_space(ColorSpace::Linear);
//! let sampler = Sampler::BILINEAR.with_wrap(Wrap::Clamp, Wrap::Clamp);
//! let paint = Paint::new(TargetFormat::L8).with_sampler(sampler);
//!
//! let mut painter = Painter::new(&Gpu::new()?, Way::Exact);
//! painter.affine(&ramp, &paint, [0.25, 0.0, 0.0, 0.0, 1.0, 0.0])?;
//! let mut pixels = [0; 4];
//! painter.render(&mut Target::new(TargetFormat::L8, 4, 1, &mut pixels)?)?;
//! assert_eq!(pixels, [0, 64, 191, 255]);
//! # Ok::<(), texlet_gpu::Error>(())
//! ```
//!
//! For a shader of your own, [`Gpu::upload`] a texture, [`Gpu::bind`] it with a sampler, and put
//! [`wgsl`] in front of your source. [`Gpu::sample`] answers single reads, and [`parity`] compares
//! them with the core's.
#![deny(missing_docs)]

mod binding;
mod error;
mod gpu;
mod job;
mod paint;
pub mod parity;
mod read;
mod sampler;
#[cfg(feature = "scenes")]
mod scenes;
mod shader;
mod upload;

pub use binding::Binding;
pub use error::{Error, Gap};
pub use gpu::Gpu;
pub use paint::{Depth, Painter};
pub use read::Read;
#[cfg(feature = "scenes")]
pub use scenes::SceneRenderer;
pub use shader::{Kind, Way, wgsl};
pub use upload::{GpuTexture, Source};
pub use wgpu;
