//! What the scenes share.

use core::f32::consts::TAU;

use texlet::{ColorSpace, Error, Format, Sampler, TargetFormat, Texture, Wrap};

use crate::geometry::Side;
use crate::pictures::{WOOD, WOOD_DARK, WOOD_DIM};
use crate::{FRAMES_PER_SECOND, Settings};

/// The format of off-screen passes.
pub const OFF_SCREEN: TargetFormat = TargetFormat::RGB565;

pub const SMOOTH: Sampler = clamped(Sampler::BILINEAR);

/// A level of the picture on a small crate. Each pair of its sides has its own shade.
pub fn small_wood(side: &Side, index: u32) -> Texture<'static> {
    match side.index / 2 {
        0 => level(&WOOD_DARK, index),
        1 => level(&WOOD, index + 1),
        _ => level(&WOOD_DIM, index),
    }
}

/// The frame that a scene is asked for.
pub struct Cue {
    pub settings: Settings,
    pub number: u32,
    /// The frame on screen, if it had the same settings. Memory is then as that frame left it.
    pub last: Option<u32>,
}

impl Cue {
    /// Rises from 0 to 1 in so many seconds, again and again, with no drift.
    pub fn cycle(&self, seconds: u32) -> f32 {
        let frames = seconds * FRAMES_PER_SECOND;
        (self.number % frames) as f32 / frames as f32
    }

    /// Radians of a turn that takes so many seconds.
    pub fn turn(&self, seconds: u32) -> f32 {
        self.cycle(seconds) * TAU
    }

    /// Swings from 0 to 1, −1 and back in so many seconds.
    pub fn swing(&self, seconds: u32) -> f32 {
        libm::sinf(self.turn(seconds))
    }
}

pub const fn clamped(sampler: Sampler) -> Sampler {
    sampler.with_wrap(Wrap::Clamp, Wrap::Clamp)
}

/// What an off-screen pass left in `pixels`.
pub fn rendered([width, height]: [u32; 2], pixels: &[u8]) -> Result<Texture<'_>, Error> {
    Ok(Texture::new(Format::RGB565, width, height, pixels)?.with_color_space(ColorSpace::Linear))
}

/// One level as a texture of its own. Where the size on screen is known, that spares a draw in
/// perspective from measuring footprints.
pub const fn level(texture: &Texture<'static>, index: u32) -> Texture<'static> {
    let level = texture.level(index).expect("the picture has a chain");
    match Texture::new(
        texture.format(),
        level.width(),
        level.height(),
        level.bytes(),
    ) {
        Ok(alone) => alone.with_color_space(texture.color_space()),
        Err(_) => panic!("a level is a whole payload"),
    }
}
