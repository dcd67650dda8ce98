//! Everything about a draw but its texture and its shape.

use super::pipeline::Pipeline;
use super::target_format::TargetFormat;
use crate::sampler::Sampler;

/// How a drawn pixel meets the one that is there.
///
/// ```
/// use texlet::{Blend, Paint, TargetFormat};
///
/// # use texlet::{Draw, Format, Sprite, Target, Texture};
/// let texture = Texture::new(Format::RGB8, 1, 1, &[255, 0, 0])?;
/// let over_cyan = |blend| {
///     let (paint, mut pixel) = (Paint::new(TargetFormat::RGB8).with_blend(blend), [0, 255, 255]);
///     let draw = Draw::sprite(&texture, &paint, &Sprite::DEFAULT)?;
///     draw.render(&mut Target::new(TargetFormat::RGB8, 1, 1, &mut pixel)?).map(|()| pixel)
/// };
/// assert_eq!(over_cyan(Blend::Over)?, [255, 0, 0]);
/// assert_eq!(over_cyan(Blend::Add)?, [255, 255, 255]);
/// assert_eq!(over_cyan(Blend::Multiply)?, [0, 0, 0]);
/// # Ok::<(), texlet::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Blend {
    /// It is laid over it, by its alpha.
    #[default]
    Over,
    /// It takes its place. A target without alpha gets the straight colour.
    Replace,
    /// Its light is added to it, by its alpha: for glows.
    Add,
    /// It darkens it as a coloured glass would, by its alpha: for shadows.
    Multiply,
}

/// How a [`Draw`](super::Draw) reads its texture and writes its target.
///
/// ```
/// use texlet::{Paint, Sampler, TargetFormat};
///
/// const FADED: Paint = Paint::new(TargetFormat::RGB565)
///     .with_sampler(Sampler::BILINEAR)
///     .with_opacity(128);
/// assert_eq!(FADED.tint, [255; 3]);
/// ```
///
/// A later version may add fields, so start from [`new`](Self::new).
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Paint {
    /// The format of the targets that the draw will be rendered into.
    pub target: TargetFormat,
    /// Which code is linked. It never changes a pixel.
    pub pipeline: Pipeline,
    /// How the texture is read.
    pub sampler: Sampler,
    /// How the result meets the target.
    pub blend: Blend,
    /// Scales alpha; 255 leaves it.
    pub opacity: u8,
    /// Scales red, green and blue; 255 leaves each. It is in the texture's colour space.
    pub tint: [u8; 3],
    /// Whether an RGB565 target gets an ordered dither, fixed to the screen.
    pub dither: bool,
    /// A colour to mix towards before the tint, and then the amount: 0 for none, 255 for all.
    pub recolor: [u8; 4],
    /// Unless it is 0, a pixel with less alpha is left out, and any other is made opaque.
    pub alpha_cutoff: u8,
}

impl Paint {
    /// The default sampler, blended over, with every fused loop linked.
    pub const fn new(target: TargetFormat) -> Self {
        Self::with_pipeline(target, Pipeline::ALL)
    }

    /// As [`new`](Self::new), but linking only what `pipeline` names.
    pub const fn with_pipeline(target: TargetFormat, pipeline: Pipeline) -> Self {
        Self {
            target,
            pipeline,
            sampler: Sampler::DEFAULT,
            blend: Blend::Over,
            opacity: 255,
            tint: [255; 3],
            dither: false,
            recolor: [0; 4],
            alpha_cutoff: 0,
        }
    }

    /// Sets how the texture is read.
    #[must_use]
    pub const fn with_sampler(self, sampler: Sampler) -> Self {
        Self { sampler, ..self }
    }

    /// Sets how the result meets the target.
    #[must_use]
    pub const fn with_blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    /// Scales alpha, out of 255.
    #[must_use]
    pub const fn with_opacity(self, opacity: u8) -> Self {
        Self { opacity, ..self }
    }

    /// Scales red, green and blue, each out of 255.
    #[must_use]
    pub const fn with_tint(self, tint: [u8; 3]) -> Self {
        Self { tint, ..self }
    }

    /// Says whether an RGB565 target gets an ordered dither.
    #[must_use]
    pub const fn with_dither(self, dither: bool) -> Self {
        Self { dither, ..self }
    }

    /// Mixes each pixel's colour towards another, by an amount out of 255. Alpha stays.
    ///
    /// ```
    /// # use texlet::{ColorSpace, Draw, Format, Paint, Sprite, Target, TargetFormat, Texture};
    /// let blue = Texture::new(Format::RGB8, 1, 1, &[0, 0, 200])?.with_color_space(ColorSpace::Linear);
    /// let paint = Paint::new(TargetFormat::RGB8).with_recolor([100, 0, 0], 51);
    /// let mut pixel = [0; 3];
    /// let draw = Draw::sprite(&blue, &paint, &Sprite::DEFAULT)?;
    /// draw.render(&mut Target::new(TargetFormat::RGB8, 1, 1, &mut pixel)?)?;
    /// assert_eq!(pixel, [20, 0, 160]);
    /// # Ok::<(), texlet::Error>(())
    /// ```
    #[must_use]
    pub const fn with_recolor(self, [red, green, blue]: [u8; 3], amount: u8) -> Self {
        Self {
            recolor: [red, green, blue, amount],
            ..self
        }
    }

    /// Leaves out each pixel whose filtered alpha is under `least`, and makes the others opaque.
    /// Cut-outs such as leaves can then be drawn under a depth test in any order.
    /// [`Blend::Replace`] acts as [`Blend::Over`], so that the holes stay.
    ///
    /// ```
    /// # use texlet::{Draw, Format, Paint, Sprite, Target, TargetFormat, Texture};
    /// let mask = Texture::new(Format::A8, 2, 1, &[127, 128])?;
    /// let paint = Paint::new(TargetFormat::L8).with_alpha_cutoff(128);
    /// let mut pixels = [9; 2];
    /// let draw = Draw::sprite(&mask, &paint, &Sprite::DEFAULT)?;
    /// draw.render(&mut Target::new(TargetFormat::L8, 2, 1, &mut pixels)?)?;
    /// assert_eq!(pixels, [9, 255]);
    /// # Ok::<(), texlet::Error>(())
    /// ```
    #[must_use]
    pub const fn with_alpha_cutoff(self, least: u8) -> Self {
        Self {
            alpha_cutoff: least,
            ..self
        }
    }

    /// Whether it needs one of the [effects](super::pixel::effects).
    #[inline(always)]
    pub(crate) const fn has_effects(&self) -> bool {
        self.recolor[3] | self.alpha_cutoff != 0
            || matches!(self.blend, Blend::Add | Blend::Multiply)
    }

    #[inline(always)]
    pub(crate) const fn replaces(&self) -> bool {
        matches!(self.blend, Blend::Replace) && self.alpha_cutoff == 0
    }
}
