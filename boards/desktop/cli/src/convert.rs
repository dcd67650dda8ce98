//! `texlet convert`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use texlet::{CubeFace, CubeLayout};
use texlet_assets::Options;

use crate::progress::Bar;
use crate::storing::Storing;
use crate::values::{self, one_of};

const EXAMPLES: &str = "Examples:
  texlet convert dial.png dial.c --format bc1
  texlet convert hand.png hand.rs --format rgb565a8 --no-mips
  texlet convert photo.jpg photo.dds --resize 240x --format rgb565 --dither
  texlet convert logo.png logo.bin --format rgb565 --background 255,255,255 --compress lz4
  texlet convert photo.dds level2.png --level 2
  texlet convert px.png nx.png py.png ny.png pz.png nz.png sky.dds --format bc1";

const LAYOUTS: [(&str, CubeLayout); 2] = [
    ("inside", CubeLayout::SeenFromInside),
    ("outside", CubeLayout::SeenFromOutside),
];

/// Converts an image, DDS, KTX or LVGL file to DDS, C, Rust, LVGL or a PNG preview
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Convert {
    /// One file, or six for a cube in the order +X -X +Y -Y +Z -Z
    #[arg(value_name = "IN", required = true)]
    inputs: Vec<PathBuf>,
    /// Ends in .dds, .png, .bin (for LVGL), .c (which gets a .h) or .rs
    #[arg(value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    storing: Storing,
    /// The face of a cube that a PNG shows
    #[arg(long, default_value = "px", value_parser = values::face(), ignore_case = true)]
    face: CubeFace,
    /// Whether six inputs show a cube from its centre, or from outside as DDS and GPUs do
    #[arg(long, default_value = "inside", value_parser = one_of(LAYOUTS), ignore_case = true)]
    layout: CubeLayout,
}

impl Convert {
    pub fn run(self) -> Result<()> {
        let bar = Bar::new("encoding");
        let options = Options {
            cube_layout: self.layout,
            face: self.face,
            progress: &|done, total| bar.advance(done, total),
            ..self.storing.options()
        };
        let report = texlet_assets::convert(&self.inputs, &self.output, &options)?;
        drop(bar);
        Ok(writeln!(io::stdout(), "{report}")?)
    }
}
