//! `texlet convert`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use texlet::{CubeFace, CubeLayout, Format};
use texlet_assets::{Mips, Options, Resize};

use crate::progress::Bar;
use crate::values::{self, Meaning, one_of};

const EXAMPLES: &str = "Examples:
  texlet convert dial.png dial.c --format bc1
  texlet convert hand.png hand.rs --format rgb565a8 --no-mips
  texlet convert photo.jpg photo.dds --resize 240x --format rgb565 --dither
  texlet convert photo.dds level2.png --level 2
  texlet convert px.png nx.png py.png ny.png pz.png nz.png sky.dds --format bc1";

const LAYOUTS: [(&str, CubeLayout); 2] = [
    ("inside", CubeLayout::SeenFromInside),
    ("outside", CubeLayout::SeenFromOutside),
];

/// Converts an image, DDS or KTX2 file to DDS, C, Rust or a PNG preview
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Convert {
    /// One file, or six for a cube in the order +X -X +Y -Y +Z -Z
    #[arg(value_name = "IN", required = true)]
    inputs: Vec<PathBuf>,
    /// Ends in .dds, .png, .c (which gets a .h) or .rs
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// The format to store; by default a texture file keeps its own and an image gets rgba8
    #[arg(long, value_name = "F", value_parser = values::format(), ignore_case = true)]
    format: Option<Format>,
    /// Stores level 0 alone
    #[arg(long)]
    no_mips: bool,
    /// The level that a PNG shows
    #[arg(
        long,
        value_name = "N",
        default_value_t = 0,
        allow_hyphen_values = true
    )]
    level: u32,
    /// The face of a cube that a PNG shows
    #[arg(long, default_value = "px", value_parser = values::face(), ignore_case = true)]
    face: CubeFace,
    /// Resizes in linear light; leave a side out, as in 240x, to keep the shape
    #[arg(long, value_name = "WxH", value_parser = resize)]
    resize: Option<Resize>,
    /// Diffuses the rounding error of RGB565, palette and block formats
    #[arg(long)]
    dither: bool,
    /// Multiplies colour by alpha, in linear light
    #[arg(long)]
    premultiply: bool,
    /// Makes texels of just this colour transparent
    #[arg(long, value_name = "R,G,B", value_parser = values::bytes::<3>, allow_hyphen_values = true)]
    color_key: Option<[u8; 3]>,
    /// Whether six inputs show a cube from its centre, or from outside as DDS and GPUs do
    #[arg(long, default_value = "inside", value_parser = one_of(LAYOUTS), ignore_case = true)]
    layout: CubeLayout,
    /// The name in generated C or Rust; by default it comes from OUT
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    meaning: Meaning,
}

fn resize(text: &str) -> Result<Resize, String> {
    Ok(match values::sides(text)? {
        (width, "") => Resize::Width(values::side(width)?),
        ("", height) => Resize::Height(values::side(height)?),
        (width, height) => Resize::Exact(values::side(width)?, values::side(height)?),
    })
}

impl Convert {
    pub fn run(self) -> Result<()> {
        let bar = Bar::new("encoding");
        let options = Options {
            format: self.format,
            mips: if self.no_mips {
                Mips::None
            } else {
                Mips::Build
            },
            color_key: self.color_key,
            resize: self.resize,
            premultiply: self.premultiply,
            dither: self.dither,
            cube_layout: self.layout,
            level: self.level,
            face: self.face,
            name: self.name.as_deref(),
            progress: &|done, total| bar.advance(done, total),
            ..self.meaning.options()
        };
        let report = texlet_assets::convert(&self.inputs, &self.output, &options)?;
        drop(bar);
        Ok(writeln!(io::stdout(), "{report}")?)
    }
}
