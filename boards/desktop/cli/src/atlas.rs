//! `texlet atlas`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use texlet::Rect;
use texlet_assets::{Options, Packing};

use crate::progress::Bar;
use crate::storing::Storing;

const EXAMPLES: &str = "Examples:
  texlet atlas icons/*.png icons.c --format bc3
  texlet atlas digits/*.png digits.rs --format a8 --no-mips --no-gutters
  texlet atlas icons/*.png preview.png --level 2";

/// Packs images into one texture, and names their regions
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Atlas {
    /// The images; each region is named after its file
    #[arg(value_name = "IN", required = true)]
    inputs: Vec<PathBuf>,
    /// Ends in .c (which gets a .h), .rs, .dds, .png or .bin (for LVGL)
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// How many levels to store; by default 3, or more for large images. Each doubles the padding
    #[arg(
        long,
        value_name = "N",
        conflicts_with = "no_mips",
        allow_hyphen_values = true
    )]
    levels: Option<u32>,
    /// Leaves no gutter around each image, which is enough for sprites
    #[arg(long)]
    no_gutters: bool,
    #[command(flatten)]
    storing: Storing,
}

impl Atlas {
    pub fn run(self) -> Result<()> {
        let bar = Bar::new("encoding");
        let options = Options {
            progress: &|done, total| bar.advance(done, total),
            ..self.storing.options()
        };
        let packing = Packing {
            levels: self.levels,
            gutters: !self.no_gutters,
        };
        let atlas = texlet_assets::atlas(&self.inputs, &self.output, &packing, &options)?;
        drop(bar);
        let mut out = io::stdout().lock();
        for (
            name,
            Rect {
                x,
                y,
                width,
                height,
            },
        ) in atlas.regions
        {
            writeln!(out, "{name} {x} {y} {width} {height}")?;
        }
        Ok(writeln!(out, "{}", atlas.report)?)
    }
}
