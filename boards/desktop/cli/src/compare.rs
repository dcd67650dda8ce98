//! `texlet compare`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_7X13};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::{Drawable, Point, RgbColor};
use embedded_graphics::text::{Baseline, Text};
use texlet::{Draw, Format, Paint, Rect, Sampler, Sprite, Target, TargetFormat, Texture};
use texlet_assets::{Mips, Options, Prepared, Report, check_output};

use crate::frame::Frame;
use crate::progress::Bar;
use crate::values::{self, Meaning};

const EXAMPLES: &str = "Examples:
  texlet compare dial.png formats.png --quality 35
  texlet compare sky.jpg formats.png --format rgb565,bc1 --dither";

const FOR_OPAQUE: [Format; 6] = [
    Format::RGBA8,
    Format::RGB565,
    Format::I8,
    Format::L8,
    Format::I4,
    Format::BC1,
];
const FOR_ALPHA: [Format; 8] = [
    Format::RGBA8,
    Format::RGB565A8,
    Format::I8,
    Format::BC3,
    Format::BC2,
    Format::A8,
    Format::I4,
    Format::BC1A,
];

/// A small picture is magnified to about this, and a large one is cropped to twice it.
const TILE: u32 = 256;
const GAP: u32 = 8;
const LABEL_HEIGHT: u32 = 32;
/// Room for the longest label.
const LABEL_WIDTH: u32 = 200;

/// Draws an image in several formats side by side, with their bytes and PSNR, and recommends one
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Compare {
    /// An image, DDS, KTX or LVGL file
    image: PathBuf,
    /// The sheet to write
    #[arg(value_name = "OUT.png")]
    output: PathBuf,
    /// The formats to show; by default, those that suit the image
    #[arg(long, value_name = "F,F", value_delimiter = ',', value_parser = values::format(), ignore_case = true)]
    format: Vec<Format>,
    /// The PSNR that the recommended format must reach
    #[arg(long, value_name = "DB", default_value = "40", value_parser = values::finite)]
    quality: f32,
    /// Counts level 0 alone
    #[arg(long)]
    no_mips: bool,
    /// Diffuses the rounding error of RGB565, palette and block formats
    #[arg(long)]
    dither: bool,
    #[command(flatten)]
    meaning: Meaning,
}

impl Compare {
    pub fn run(self) -> Result<()> {
        check_output(&[&self.image], &self.output)?;
        let mips = if self.no_mips {
            Mips::None
        } else {
            Mips::Build
        };
        let options = Options {
            mips,
            dither: self.dither,
            ..self.meaning.options()
        };
        let prepared = Prepared::new(&[&self.image], &options)?;
        let source = prepared.source();
        let formats: &[Format] = match (&self.format[..], source.is_opaque()) {
            ([], true) => &FOR_OPAQUE,
            ([], false) => &FOR_ALPHA,
            (chosen, _) => chosen,
        };
        let mut sheet = Sheet::new(&source.texture(), formats.len() as u32)?;
        let (mut lines, mut trials) = (String::new(), Vec::new());
        for (index, &format) in (0..).zip(formats) {
            let bar = Bar::new(format.name());
            let progress = &|done, total| bar.advance(done, total);
            let (asset, report) = prepared.encode(&Options {
                format: Some(format),
                progress,
                ..options
            })?;
            sheet.add(index, &asset.texture(), &report)?;
            lines += &format!("{report}\n");
            trials.push((format, report));
        }
        lines += &recommendation(&trials, self.quality);
        sheet.frame.save(&self.output)?;
        Ok(io::stdout().write_all(lines.as_bytes())?)
    }
}

/// A line that names the smallest format to reach `quality` with none of the picture left out.
fn recommendation(trials: &[(Format, Report)], quality: f32) -> String {
    let whole = trials
        .iter()
        .filter(|(_, report)| !report.alpha_dropped && !report.color_dropped);
    let better_first = |a: &Report, b: &Report| b.psnr.total_cmp(&a.psnr);
    let smallest = whole
        .clone()
        .filter(|(_, report)| report.psnr >= f64::from(quality))
        .min_by(|(_, a), (_, b)| a.flash_bytes.cmp(&b.flash_bytes).then(better_first(a, b)));
    match (smallest, whole.min_by(|(_, a), (_, b)| better_first(a, b))) {
        (Some((format, _)), _) => {
            format!(
                "recommended: {}, the smallest that reaches {quality} dB\n",
                format.name()
            )
        }
        (None, Some((format, _))) => {
            format!(
                "recommended: {}, the best of these, though none reaches {quality} dB\n",
                format.name()
            )
        }
        (None, None) => "recommended: none of these, since each drops colour or alpha\n".into(),
    }
}

/// A grid of labelled tiles.
struct Sheet {
    frame: Frame,
    columns: u32,
    zoom: u32,
    tile: [u32; 2],
    /// From one tile to the next.
    pitch: [u32; 2],
}

impl Sheet {
    fn new(texture: &Texture, tiles: u32) -> Result<Self> {
        let size = [texture.width(), texture.height()];
        // Texels are never resampled, which would hide what the formats do to them.
        let zoom = (TILE / size[0].max(size[1])).max(1);
        let tile = size.map(|side| (side * zoom).min(2 * TILE));
        let pitch = [tile[0].max(LABEL_WIDTH) + GAP, tile[1] + LABEL_HEIGHT + GAP];
        let columns = if tiles <= 3 {
            tiles
        } else {
            tiles.div_ceil(2).min(4)
        };
        let size = [
            columns * pitch[0] + GAP,
            tiles.div_ceil(columns) * pitch[1] + GAP,
        ];
        let frame = Frame::draw(TargetFormat::RGB8, size, None, |strip| {
            strip.clear([32, 32, 36, 255]);
            Ok(())
        })?;
        Ok(Self {
            frame,
            columns,
            zoom,
            tile,
            pitch,
        })
    }

    fn add(&mut self, index: u32, texture: &Texture, report: &Report) -> Result<()> {
        let x = (GAP + index % self.columns * self.pitch[0]) as i32;
        let y = (GAP + index / self.columns * self.pitch[1]) as i32;
        let Frame {
            format,
            size,
            bytes,
        } = &mut self.frame;
        let mut target = Target::new(*format, size[0], size[1], bytes)?;

        let quality = if report.color_dropped {
            "alpha alone".into()
        } else if report.psnr.is_finite() {
            format!("{:.1} dB", report.psnr)
        } else {
            "lossless".into()
        };
        let (name, saving) = (texture.format().name(), 100.0 * report.saving);
        let label = format!(
            "{name}, {quality}\n{} bytes, saves {saving:.0}%",
            report.flash_bytes
        );
        let style = MonoTextStyle::new(&FONT_7X13, Rgb888::WHITE);
        Text::with_baseline(&label, Point::new(x, y + 2), style, Baseline::Top)
            .draw(&mut target)?;

        let (y, [width, height]) = (y + LABEL_HEIGHT as i32, self.tile);
        target.set_clip(Rect {
            x,
            y,
            width,
            height,
        });
        let paint = Paint {
            sampler: Sampler::NEAREST,
            ..Paint::new(*format)
        };
        let checks = Texture::new(Format::L8, 2, 2, &[112, 144, 144, 112])?;
        Draw::affine(
            &checks,
            &paint,
            [1.0 / 16.0, 0.0, 0.0, 0.0, 1.0 / 16.0, 0.0],
        )?
        .render(&mut target)?;
        let cropped = |side: u32, shown: u32| ((side - shown / self.zoom) / 2) as f32;
        let sprite = Sprite {
            position: [x as f32, y as f32],
            pivot: [
                cropped(texture.width(), width),
                cropped(texture.height(), height),
            ],
            scale: [self.zoom as f32; 2],
            ..Sprite::DEFAULT
        };
        Ok(Draw::sprite(texture, &paint, &sprite)?.render(&mut target)?)
    }
}
