//! Turns image, DDS and KTX2 files into texlet textures, on the host.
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
#![deny(missing_docs)]

mod asset;
mod convert;
mod edit;
mod encode;
mod error;
mod flip;
mod options;
mod quality;
mod read;
mod write;

pub use asset::Asset;
pub use convert::{Prepared, convert, load};
pub use error::Error;
pub use options::{Mips, Options, Progress, Resize};
pub use quality::Report;
pub use read::Source;
pub use texlet::{AlphaMode, ColorSpace, CubeFace, CubeLayout, Format};
pub use write::{check_output, write_png};
