//! `texlet warp`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use texlet::{Angle, Blend, Draw, Format, Paint, Sprite, TargetFormat, Texture};
use texlet_assets::{Options, check_output};

use crate::backend::{self, Backend};
use crate::frame::Frame;
use crate::progress::Bar;
use crate::values::{self, Sampling, one_of};

const EXAMPLES: &str = "Examples:
  texlet warp dial.png out.png --size 240x240 --rotate 30 --scale 1.5 --target rgb565
  texlet warp hand.png out.png --size 240x240 --rotate -45 --format bc3 --background 0,0,64,255
  texlet warp brick.png floor.png --size 240x240 --matrix 1,0,-120,0,0,240,0,1,8 --anisotropy 8";

const BLENDS: [(&str, Blend); 2] = [("replace", Blend::Replace), ("over", Blend::Over)];

/// Draws a texture with the code that firmware runs, and saves what the panel would show
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Warp {
    /// An image, DDS or KTX2 file
    file: PathBuf,
    /// The picture to write
    #[arg(value_name = "OUT.png")]
    output: PathBuf,
    /// The size of the picture
    #[arg(long, value_name = "WxH", value_parser = values::size, allow_hyphen_values = true)]
    size: [u32; 2],
    /// Fills the picture: the row-major matrix takes (x+0.5, y+0.5, 1) to (u*w, v*w, w)
    #[arg(long, value_name = "a,b,c,d,e,f,g,h,i", value_parser = values::matrix, allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["rotate", "scale"])]
    matrix: Option<[f32; 9]>,
    /// Without a matrix the texture is a sprite, centre on centre; this turns it clockwise
    #[arg(long, value_name = "DEG", default_value = "0", value_parser = values::finite, allow_hyphen_values = true)]
    rotate: f32,
    /// Magnifies the sprite
    #[arg(long, value_name = "S", default_value = "1", value_parser = values::finite, allow_hyphen_values = true)]
    scale: f32,
    /// Stores the texture in this format first
    #[arg(long, value_name = "F", value_parser = values::format(), ignore_case = true)]
    format: Option<Format>,
    /// The panel's format
    #[arg(long, value_name = "F", default_value = "rgba8", value_parser = values::target_format(), ignore_case = true)]
    target: TargetFormat,
    /// By default a matrix replaces the background and a sprite goes over it
    #[arg(long, value_parser = one_of(BLENDS), ignore_case = true)]
    blend: Option<Blend>,
    /// What the picture starts as
    #[arg(long, value_name = "R,G,B,A", default_value = "0,0,0,0", value_parser = values::bytes::<4>)]
    #[arg(allow_hyphen_values = true)]
    background: [u8; 4],
    /// Draws in strips of this many rows, which changes no pixel
    #[arg(long, value_name = "ROWS", value_parser = clap::value_parser!(u32).range(1..), allow_hyphen_values = true)]
    strip: Option<u32>,
    /// Dithers into an RGB565 target
    #[arg(long)]
    dither: bool,
    /// The face of a cube to draw
    #[arg(long, default_value = "px", value_parser = values::face(), ignore_case = true)]
    face: texlet::CubeFace,
    #[command(flatten)]
    choice: backend::Choice,
    #[command(flatten)]
    sampling: Sampling,
}

impl Warp {
    pub fn run(self) -> Result<()> {
        check_output(&[&self.file], &self.output)?;
        let paint = self.paint()?;
        let asset = {
            let bar = Bar::new("encoding");
            let progress = &|done, total| bar.advance(done, total);
            texlet_assets::load(
                &[&self.file],
                &Options {
                    progress,
                    ..self.sampling.options(self.format)
                },
            )?
        };
        let texture = asset.face(self.face)?;
        match self.choice.backend {
            Backend::Cpu => self.draw_on_cpu(&texture, &paint),
            #[cfg(feature = "gpu")]
            Backend::Gpu(way) => self.draw_on_gpu(way, &texture, &paint),
        }?
        .save(&self.output)
    }

    fn paint(&self) -> Result<Paint> {
        let usual_blend = if self.matrix.is_some() {
            Blend::Replace
        } else {
            Blend::Over
        };
        Ok(Paint {
            sampler: self.sampling.sampler()?,
            blend: self.blend.unwrap_or(usual_blend),
            dither: self.dither,
            ..Paint::new(self.target)
        })
    }

    fn sprite(&self, texture: &Texture) -> Sprite {
        let center = |size: [u32; 2]| size.map(|side| side as f32 / 2.0);
        Sprite {
            position: center(self.size),
            pivot: center([texture.width(), texture.height()]),
            angle: Angle::from_degrees(self.rotate),
            scale: [self.scale; 2],
            ..Sprite::DEFAULT
        }
    }

    fn draw_on_cpu(&self, texture: &Texture, paint: &Paint) -> Result<Frame> {
        let draw = match self.matrix {
            Some([a, b, c, d, e, f, 0.0, 0.0, 1.0]) => {
                Draw::affine(texture, paint, [a, b, c, d, e, f])
            }
            Some(matrix) => Draw::perspective(texture, paint, matrix),
            None => Draw::sprite(texture, paint, &self.sprite(texture)),
        }?;
        Frame::draw(self.target, self.size, self.strip, |strip| {
            strip.clear(self.background);
            Ok(draw.render(strip)?)
        })
    }

    #[cfg(feature = "gpu")]
    fn draw_on_gpu(&self, way: texlet_gpu::Way, texture: &Texture, paint: &Paint) -> Result<Frame> {
        let mut painter = texlet_gpu::Painter::new(&backend::open()?, way);
        match self.matrix {
            Some(matrix) => painter.perspective(texture, paint, matrix),
            None => painter.sprite(texture, paint, &self.sprite(texture)),
        }?;
        backend::note_gaps(painter.gaps());
        Frame::draw(self.target, self.size, self.strip, |strip| {
            strip.clear(self.background);
            Ok(painter.render(strip)?)
        })
    }
}
