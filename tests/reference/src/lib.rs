//! A slow, plain f64 model of the rules in `docs/sampling.md`, and a checker for their tolerance.
//!
//! It shares no arithmetic with the core, so agreement between the two is evidence for both.
//! It trusts its input and panics on a malformed one.
//!
//! ```
//! use texlet_reference::*;
//!
//! let mut texture = Texture::from_payload(Format::L8, 2, 1, 1, &[0, 255]);
//! texture.color_space = ColorSpace::Linear;
//! let sampler = Sampler { wrap: [Wrap::Clamp; 2], ..Sampler::BILINEAR };
//! let stretch = Shape::Affine([0.25, 0.0, 0.0, 0.0, 1.0, 0.0]);
//! let draw = Draw::new(&texture, Paint { sampler, ..Paint::DEFAULT }, stretch);
//!
//! let before = Frame::new(Format::L8, 4, 1, &[0; 4]);
//! let after = Frame::new(Format::L8, 4, 1, &[0, 64, 191, 255]);
//! assert!(draw.check(&before, &after).is_ok());
//! assert!(psnr(&draw.exact(&before), &after.values()) > 60.0);
//!
//! let too_dark = Frame::new(Format::L8, 4, 1, &[0, 60, 191, 255]);
//! assert!(draw.check(&before, &too_dark).is_err());
//! ```

mod area;
mod blocks;
mod census;
mod chain;
mod clip;
mod color;
mod cube;
#[cfg(feature = "describe")]
mod describe;
mod draw;
mod footprint;
mod format;
mod frame;
mod paint;
mod region;
mod sample;
mod shape;
mod table;
#[cfg(test)]
mod tests;
mod texture;
mod tolerance;
mod variation;

pub use census::Census;
pub use clip::RoundedClip;
pub use color::{AlphaMode, ColorSpace};
pub use cube::{Cube, CubeLayout, face_axes, place_on_cube};
pub use draw::Draw;
pub use footprint::{Ellipse, Footprint};
pub use format::Format;
pub use frame::{Frame, channel_psnr, mean_signed_error, psnr};
pub use paint::{Blend, Paint};
pub use sample::{Filter, MipFilter, Origin, Sampler, Wrap};
pub use shape::{MatrixSprite, Shape, Sprite, Vertex, View, window_depth};
pub use table::Table;
pub use texture::{Image, Texture, uv_matrix};
pub use tolerance::Mismatch;
