//! `texlet info`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde_json::{Value, json};
use texlet::ColorSpace;
use texlet_assets::{Error, Source};

use crate::values::{ALPHA_MODES, COLOR_SPACES, name_of};

const EXAMPLES: &str = "Examples:
  texlet info sky.dds
  texlet info dial.png --json";

/// Describes an image, DDS, KTX or LVGL file
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Info {
    /// The file to describe
    file: PathBuf,
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
}

impl Info {
    pub fn run(self) -> Result<()> {
        let (source, is_known) = match Source::open(&self.file, None) {
            Err(error) if matches!(error.cause(), Error::ColorSpace(_)) => {
                (Source::open(&self.file, Some(ColorSpace::Linear))?, false)
            }
            source => (source?, true),
        };
        let (asset, texture) = (&source.asset, source.asset.texture());
        let color_space = if is_known {
            name_of(&COLOR_SPACES, &texture.color_space())
        } else {
            "unknown"
        };
        let facts = [
            ("container", json!(source.container)),
            ("width", json!(texture.width())),
            ("height", json!(texture.height())),
            ("format", json!(texture.format().name())),
            ("decoded_from", json!(source.decoded_from)),
            ("levels", json!(texture.levels())),
            ("faces", json!(asset.textures().len())),
            ("color_space", json!(color_space)),
            ("alpha", json!(name_of(&ALPHA_MODES, &texture.alpha_mode()))),
            ("opaque", json!(asset.is_opaque())),
            ("bytes", json!(asset.flash_bytes())),
        ];
        let mut out = io::stdout().lock();
        if self.json {
            return Ok(writeln!(out, "{}", Value::from_iter(facts))?);
        }
        for (name, value) in facts {
            match value {
                Value::Null => {}
                Value::String(text) => writeln!(out, "{name:<13}{text}")?,
                other => writeln!(out, "{name:<13}{other}")?,
            }
        }
        Ok(())
    }
}
