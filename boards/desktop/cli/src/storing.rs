//! The options that `convert` and `atlas` share: how a picture is edited and stored.

use clap::Args;
use texlet::Format;
use texlet_assets::{Compression, Mips, Options, Resize};

use crate::values::{self, Meaning, one_of};

const COMPRESSIONS: [(&str, Compression); 3] = [
    ("none", Compression::None),
    ("rle", Compression::Rle),
    ("lz4", Compression::Lz4),
];

#[derive(Args)]
pub struct Storing {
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
    /// Flattens transparency onto this colour; a format without alpha otherwise uses black
    #[arg(long, value_name = "R,G,B", value_parser = values::bytes::<3>, allow_hyphen_values = true)]
    background: Option<[u8; 3]>,
    /// The name in generated C or Rust; by default it comes from OUT
    #[arg(long)]
    name: Option<String>,
    /// Compresses an LVGL .bin file
    #[arg(long, value_name = "METHOD", default_value = "none", value_parser = one_of(COMPRESSIONS), ignore_case = true)]
    compress: Compression,
    /// Pads an LVGL .bin file's rows to a multiple of this, as LV_DRAW_BUF_STRIDE_ALIGN does
    #[arg(
        long,
        value_name = "BYTES",
        default_value_t = 1,
        allow_hyphen_values = true
    )]
    stride_align: u32,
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

impl Storing {
    pub fn options(&self) -> Options<'_> {
        Options {
            format: self.format,
            mips: if self.no_mips {
                Mips::None
            } else {
                Mips::Build
            },
            color_key: self.color_key,
            resize: self.resize,
            background: self.background,
            premultiply: self.premultiply,
            dither: self.dither,
            level: self.level,
            name: self.name.as_deref(),
            compression: self.compress,
            stride_align: self.stride_align,
            ..self.meaning.options()
        }
    }
}
