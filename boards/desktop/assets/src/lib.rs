//! Turns image, DDS, KTX and LVGL files into texlet textures, on the host.
//!
//! This is the library behind `texlet convert`. In a `build.rs`:
//!
//! ```no_run
//! use std::{env, path::Path};
//! use texlet_assets::{Format, Options, convert};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let output = Path::new(&env::var("OUT_DIR")?).join("dial.rs");
//! let options = Options { format: Some(Format::BC1), ..Options::default() };
//! convert(&["art/dial.png"], output, &options)?;
//! println!("cargo::rerun-if-changed=art/dial.png");
//! # Ok(())
//! # }
//! ```
//!
//! The firmware then has `include!(concat!(env!("OUT_DIR"), "/dial.rs"));` and draws `DIAL`.
//!
//! PNG and DDS files are always read. The features `bmp`, `gif`, `jpeg`, `ktx`, `lvgl`, `tga`,
//! `tiff` and `webp` add the other kinds, and `atlas` the packer. All are on by default.
#![deny(missing_docs)]

mod alpha;
mod asset;
#[cfg(feature = "atlas")]
mod atlas;
mod convert;
mod edit;
mod encode;
mod error;
mod flip;
mod inputs;
mod lvgl;
mod options;
mod quality;
mod read;
mod resize;
mod write;

pub use asset::Asset;
#[cfg(feature = "atlas")]
pub use atlas::{Atlas, Packing, atlas};
pub use convert::{Prepared, convert, load};
pub use error::Error;
pub use options::{Compression, Mips, Options, Progress, Resize};
pub use quality::Report;
pub use read::Source;
pub use texlet::{AlphaMode, ColorSpace, CubeFace, CubeLayout, Format};
pub use write::{check_output, stop_writing, write_png};
