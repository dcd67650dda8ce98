//! `texlet warp`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use clap::builder::TypedValueParser;
use texlet::{Angle, Blend, Draw, Format, Paint, Sampler, Sprite, TargetFormat, Texture};
use texlet_assets::{Options, check_output};

use crate::backend::{self, Backend};
use crate::frame::Frame;
use crate::progress::Bar;
use crate::values::{self, FILTERS, Sampling, one_of};

const EXAMPLES: &str = "Examples:
  texlet warp dial.png out.png --size 240x240 --rotate 30 --scale 1.5 --target rgb565
  texlet warp hand.png out.png --size 240x240 --rotate -45 --format bc3 --background 0,0,64,255
  texlet warp brick.png floor.png --size 240x240 --matrix 1,0,-120,0,0,240,0,1,8 --anisotropy 8
  texlet warp cover.png card.png --size 240x240 --corners 60,20,200,60,200,180,60,220 --edges smooth
  texlet warp photo.png small.png --size 160x120 --scale 0.25 --filter area";

const BLENDS: [(&str, Blend); 4] = [
    ("replace", Blend::Replace),
    ("over", Blend::Over),
    ("add", Blend::Add),
    ("multiply", Blend::Multiply),
];
const EDGES: [(&str, Edges); 2] = [("smooth", Edges::Smooth), ("hard", Edges::Hard)];

#[derive(Clone, Copy, PartialEq)]
enum Edges {
    Smooth,
    Hard,
}

#[derive(Clone, Copy)]
enum Filter {
    Preset(Sampler),
    Area,
}

impl Filter {
    fn parser() -> impl TypedValueParser<Value = Self> {
        let presets = FILTERS.map(|(name, sampler)| (name, Self::Preset(sampler)));
        one_of(presets.into_iter().chain([("area", Self::Area)]))
    }

    /// The area filter reads level 0, and ignores a sampler's filters.
    fn preset(self) -> Sampler {
        match self {
            Self::Preset(sampler) => sampler,
            Self::Area => Sampler::NEAREST,
        }
    }
}

/// What the options ask to have drawn.
enum Shape {
    Fill([f32; 9]),
    Sprite(Sprite),
    HardSprite(Sprite),
    AreaSprite(Sprite),
    Quad([[f32; 2]; 4]),
    SmoothQuad([[f32; 2]; 4]),
}

fn corners(text: &str) -> Result<[[f32; 2]; 4], String> {
    let [x0, y0, x1, y1, x2, y2, x3, y3] = values::numbers(text)?;
    Ok([[x0, y0], [x1, y1], [x2, y2], [x3, y3]])
}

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
    #[arg(long, value_name = "a,b,c,d,e,f,g,h,i", value_parser = values::numbers::<9>, allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["corners", "rotate", "scale", "edges"])]
    matrix: Option<[f32; 9]>,
    /// Draws it in perspective: where its top-left, top-right, bottom-right and bottom-left corners land
    #[arg(long, value_name = "x0,y0,x1,y1,x2,y2,x3,y3", value_parser = corners, allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["rotate", "scale"])]
    corners: Option<[[f32; 2]; 4]>,
    /// With no matrix or corners the texture is a sprite, centre on centre; this turns it clockwise
    #[arg(long, value_name = "DEG", default_value = "0", value_parser = values::finite, allow_hyphen_values = true)]
    rotate: f32,
    /// Magnifies the sprite
    #[arg(long, value_name = "S", default_value = "1", value_parser = values::finite, allow_hyphen_values = true)]
    scale: f32,
    /// By default a sprite's are smooth, and those of --corners are hard
    #[arg(long, value_parser = one_of(EDGES), ignore_case = true)]
    edges: Option<Edges>,
    /// Stores the texture in this format first
    #[arg(long, value_name = "F", value_parser = values::format(), ignore_case = true)]
    format: Option<Format>,
    /// The panel's format
    #[arg(long, value_name = "F", default_value = "rgba8", value_parser = values::target_format(), ignore_case = true)]
    target: TargetFormat,
    /// By default a matrix replaces the background and any other shape goes over it
    #[arg(long, value_parser = one_of(BLENDS), ignore_case = true)]
    blend: Option<Blend>,
    /// Scales alpha, from 0 to 255
    #[arg(long, value_name = "N", default_value = "255", value_parser = values::byte, allow_hyphen_values = true)]
    opacity: u8,
    /// Multiplies the colour
    #[arg(long, value_name = "R,G,B", default_value = "255,255,255", value_parser = values::bytes::<3>)]
    #[arg(allow_hyphen_values = true)]
    tint: [u8; 3],
    /// Mixes the colour towards another, by an amount from 0 to 255
    #[arg(long, value_name = "R,G,B,AMOUNT", default_value = "0,0,0,0", value_parser = values::bytes::<4>)]
    #[arg(allow_hyphen_values = true)]
    recolor: [u8; 4],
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
    /// All but `trilinear` read level 0 only; `area` averages every texel under a pixel of an upright sprite
    #[arg(long, default_value = "trilinear", value_parser = Filter::parser(), ignore_case = true, help_heading = "Sampler")]
    filter: Filter,
    #[command(flatten)]
    sampling: Sampling,
}

impl Warp {
    pub fn run(self) -> Result<()> {
        self.check_filter()?;
        check_output(&[&self.file], &self.output)?;
        let paint = self.paint()?;
        let asset = {
            let bar = Bar::new("encoding");
            let progress = &|done, total| bar.advance(done, total);
            texlet_assets::load(
                &[&self.file],
                &Options {
                    progress,
                    ..self.sampling.options(self.filter.preset(), self.format)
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
            sampler: self.sampling.sampler(self.filter.preset())?,
            blend: self.blend.unwrap_or(usual_blend),
            opacity: self.opacity,
            tint: self.tint,
            recolor: self.recolor,
            dither: self.dither,
            ..Paint::new(self.target)
        })
    }

    /// Refuses what the area filter cannot do, in the words of the command line.
    fn check_filter(&self) -> Result<()> {
        let conflict = match self.filter {
            Filter::Area if self.corners.is_some() => "--corners",
            Filter::Area if self.matrix.is_some() => "--matrix",
            Filter::Area if self.edges == Some(Edges::Hard) => "--edges hard",
            Filter::Area if self.rotate % 90.0 != 0.0 => &format!("--rotate {}", self.rotate),
            _ => return Ok(()),
        };
        bail!(
            "--filter area cannot be used with {conflict}: it draws only a sprite with smooth edges \
             that is upright or turned by quarters"
        )
    }

    fn shape(&self, texture: &Texture) -> Shape {
        let center = |size: [u32; 2]| size.map(|side| side as f32 / 2.0);
        let sprite = Sprite::at(center(self.size))
            .with_pivot(center([texture.width(), texture.height()]))
            .with_angle(Angle::from_degrees(self.rotate))
            .with_scale([self.scale; 2]);
        match (self.matrix, self.corners, self.edges, self.filter) {
            (Some(matrix), ..) => Shape::Fill(matrix),
            (_, Some(corners), Some(Edges::Smooth), _) => Shape::SmoothQuad(corners),
            (_, Some(corners), ..) => Shape::Quad(corners),
            (.., Filter::Area) => Shape::AreaSprite(sprite),
            (.., Some(Edges::Hard), _) => Shape::HardSprite(sprite),
            _ => Shape::Sprite(sprite),
        }
    }

    fn draw_on_cpu(&self, texture: &Texture, paint: &Paint) -> Result<Frame> {
        let draw = match self.shape(texture) {
            Shape::Fill([a, b, c, d, e, f, 0.0, 0.0, 1.0]) => {
                Draw::affine(texture, paint, [a, b, c, d, e, f])
            }
            Shape::Fill(matrix) => Draw::perspective(texture, paint, matrix),
            Shape::Sprite(sprite) => Draw::sprite(texture, paint, &sprite),
            Shape::HardSprite(sprite) => Draw::hard_sprite(texture, paint, &sprite),
            Shape::AreaSprite(sprite) => Draw::area_sprite(texture, paint, &sprite),
            Shape::Quad(corners) => Draw::quad(texture, paint, corners),
            Shape::SmoothQuad(corners) => Draw::smooth_quad(texture, paint, corners),
        }?;
        Frame::draw(self.target, self.size, self.strip, |strip| {
            strip.clear(self.background);
            Ok(draw.render(strip)?)
        })
    }

    #[cfg(feature = "gpu")]
    fn draw_on_gpu(&self, way: texlet_gpu::Way, texture: &Texture, paint: &Paint) -> Result<Frame> {
        let mut painter = texlet_gpu::Painter::new(&backend::open()?, way);
        match self.shape(texture) {
            Shape::Fill(matrix) => painter.perspective(texture, paint, matrix),
            Shape::Sprite(sprite) => painter.sprite(texture, paint, &sprite),
            Shape::HardSprite(sprite) => painter.hard_sprite(texture, paint, &sprite),
            Shape::AreaSprite(sprite) => painter.area_sprite(texture, paint, &sprite),
            Shape::Quad(corners) => painter.quad(texture, paint, corners),
            Shape::SmoothQuad(corners) => painter.smooth_quad(texture, paint, corners),
        }?;
        backend::note_gaps(painter.gaps());
        Frame::draw(self.target, self.size, self.strip, |strip| {
            strip.clear(self.background);
            Ok(painter.render(strip)?)
        })
    }
}
