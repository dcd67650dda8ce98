//! The scenes, and what they share.

pub mod floor;
pub mod mirror;
pub mod television;
pub mod watch;
pub mod wooden_crate;
pub mod wrap;

mod ball;

use core::f32::consts::TAU;

use texlet::{
    Angle, ColorSpace, Error, Filter, Format, MipFilter, Sampler, Sprite, TargetFormat, Texture,
    Wrap,
};

use crate::command::{Pass, Shape};
use crate::pictures::ROD;
use crate::{FRAMES_PER_SECOND, Settings};

/// `crate` needs the most.
pub const MEMORY_BYTES: usize = wooden_crate::MEMORY_BYTES;

/// The format of off-screen passes.
const OFF_SCREEN: TargetFormat = TargetFormat::RGB565;

/// For what is much smaller on screen than its texture, at little more than bilinear's cost.
const NEAREST_LEVEL: Sampler =
    clamped(Sampler::DEFAULT.with_filters(Filter::Linear, Filter::Linear, MipFilter::Nearest));

/// The frame that a scene is asked for.
pub struct Cue {
    pub settings: Settings,
    pub number: u32,
    /// The frame on screen, if it had the same settings. Memory is then as that frame left it.
    pub last: Option<u32>,
}

impl Cue {
    /// Rises from 0 to 1 in so many seconds, again and again, with no drift.
    fn cycle(&self, seconds: u32) -> f32 {
        let frames = seconds * FRAMES_PER_SECOND;
        (self.number % frames) as f32 / frames as f32
    }

    /// Radians of a turn that takes so many seconds.
    fn turn(&self, seconds: u32) -> f32 {
        self.cycle(seconds) * TAU
    }

    /// Swings from 0 to 1, −1 and back in so many seconds.
    fn swing(&self, seconds: u32) -> f32 {
        libm::sinf(self.turn(seconds))
    }
}

const fn clamped(sampler: Sampler) -> Sampler {
    sampler.with_wrap(Wrap::Clamp, Wrap::Clamp)
}

/// What an off-screen pass left in `pixels`.
fn rendered([width, height]: [u32; 2], pixels: &[u8]) -> Result<Texture<'_>, Error> {
    Ok(Texture::new(Format::RGB565, width, height, pixels)?.with_color_space(ColorSpace::Linear))
}

/// A thin metal rod. Being a sprite, it has smooth edges.
fn rod(pass: &mut Pass<'_>, from: [f32; 2], to: [f32; 2], width: f32) {
    let [x, y] = [to[0] - from[0], to[1] - from[1]];
    let size = [ROD.width() as f32, ROD.height() as f32];
    let sprite = Sprite {
        position: from,
        pivot: [size[0] / 2.0, 0.0],
        angle: Angle::from_radians(libm::atan2f(-x, y)),
        scale: [width / size[0], libm::sqrtf(x * x + y * y) / size[1]],
        ..Sprite::DEFAULT
    };
    pass.draw(&ROD, pass.paint(Sampler::BILINEAR), Shape::Sprite(sprite));
}

/// Covers the hard outline of a box with rods. `quads` are its visible sides.
fn trim(pass: &mut Pass<'_>, quads: &[[[f32; 2]; 4]], width: f32) {
    let edges = || {
        quads
            .iter()
            .flat_map(|quad| (0..4).map(|i| [quad[i], quad[(i + 1) % 4]]))
    };
    let near = |a: [f32; 2], b: [f32; 2]| (a[0] - b[0]).abs() < 0.01 && (a[1] - b[1]).abs() < 0.01;
    for (index, [from, to]) in edges().enumerate() {
        // Two sides that share an edge run along it in opposite directions.
        if !edges()
            .take(index)
            .any(|[start, end]| near(start, to) && near(end, from))
        {
            rod(pass, from, to, width);
        }
    }
}
