//! Whole generated draws.

use crate::figure::Roll;
use crate::{Canvas, Dice, Figure, Picture};
use texlet::{AlphaMode, Blend, Format, Paint, Rect, Sampler, TargetFormat, Wrap};

/// A texture, a paint, a shape and a target.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "the types say it all")]
pub struct Scene {
    pub picture: Picture,
    pub paint: Paint,
    pub figure: Figure,
    pub canvas: Canvas,
}

impl Dice<'_> {
    /// Any cell of an atlas, of at least `least` texels a side, or of a whole side that is shorter.
    pub fn cell(&mut self, atlas: [u32; 2], least: u32) -> Rect {
        let [(x, width), (y, height)] = atlas.map(|side| {
            // A cell on a coarser grid lies on whole texels of the first few levels.
            let grid = self.pick(&[1, 1, 2, 4]);
            let count = (self.between(least.min(side), side) / grid * grid).max(1);
            (self.between(0, side - count) / grid * grid, count)
        });
        Rect::new(x as i32, y as i32, width, height)
    }

    /// The paint with one effect or more: a recolour, a cut-off, or a blend that adds or multiplies.
    pub fn effects(&mut self, paint: Paint) -> Paint {
        let (chosen, [red, green, blue, any]) =
            (self.pick(&[1, 2, 4, 1, 2, 4, 3, 5, 6, 7]), self.bytes());
        let mut paint = paint;
        if chosen & 1 != 0 {
            paint.blend = self.pick(&[Blend::Add, Blend::Multiply]);
        }
        if chosen & 2 != 0 {
            paint.recolor = [red, green, blue, self.pick(&[any, any, 255])];
        }
        if chosen & 4 != 0 {
            paint.alpha_cutoff = self.pick(&[128, any, any, 1, 255]);
        }
        paint
    }

    /// Any paint for `target`.
    pub fn paint(&mut self, target: TargetFormat) -> Paint {
        Paint {
            sampler: self.sampler(),
            blend: self.pick(&[Blend::Over, Blend::Replace]),
            opacity: self.rarely(4, 255, Self::byte),
            tint: self.rarely(5, [255; 3], Self::bytes),
            dither: self.one_in(6),
            ..Paint::new(target)
        }
    }
}

impl Scene {
    /// Either of the two sorts below.
    pub fn any(dice: &mut Dice, figure: Roll) -> Self {
        dice.pick(&[Self::near_a_kernel, Self::roll])(dice, figure)
    }

    /// A draw of a figure that `figure` makes, with every setting chosen freely.
    pub fn roll(dice: &mut Dice, figure: Roll) -> Self {
        let (picture, target) = (Picture::roll(dice), dice.pick(TargetFormat::ALL));
        let (paint, canvas) = (dice.paint(target), Canvas::roll(dice, target));
        Self {
            picture,
            paint,
            figure: figure(dice, &canvas, picture.size),
            canvas,
        }
    }

    /// As [`any`](Self::any), and perhaps with effects or a rounded clip.
    pub fn with_extras(dice: &mut Dice, figure: Roll) -> Self {
        Self::any(dice, figure).and_extras(dice)
    }

    /// The same scene, perhaps with effects or a rounded clip.
    pub(crate) fn and_extras(mut self, dice: &mut Dice) -> Self {
        if dice.one_in(2) {
            self.paint = dice.effects(self.paint);
        }
        if dice.one_in(3) {
            self.canvas.round(dice);
        }
        if matches!(self.figure, Figure::AreaSprite(..)) {
            self.picture.transform = None;
        }
        self
    }

    /// A scene whose sprite shrinks a cell of a texture that has a chain.
    pub fn shrunk_cell(dice: &mut Dice) -> Self {
        let mut scene = Self::any(dice, Figure::sprite);
        let (size, Figure::Sprite(sprite, _)) = (scene.picture.size, &mut scene.figure) else {
            unreachable!()
        };
        scene.picture.levels = size[0].max(size[1]).ilog2() + 1;
        let cell = dice.cell(size, 1);
        sprite.region = Some(cell);
        sprite.pivot = [cell.width, cell.height].map(|side| side as f32 / 2.0);
        sprite.scale = [0.2 * dice.factor(2.3); 2];
        sprite.scale[1] *= dice.rarely(3, 1.0, |dice| dice.factor(2.0));
        scene
    }

    /// A draw of the plain sort that kernels take, or one that misses being so by a single setting.
    pub fn near_a_kernel(dice: &mut Dice, figure: Roll) -> Self {
        use {Format as F, TargetFormat as T};
        let format = dice.pick(&[
            F::RGB565,
            F::RGB565,
            F::RGB565,
            F::RGB565_BE,
            F::BGRA8,
            F::BGRA8,
            F::RGBA8,
            F::RGBA8,
            F::RGB565A8,
            F::BC1,
            F::BC1,
            F::BC3,
        ]);
        let target = dice.pick(&[
            T::RGB565,
            T::RGB565,
            T::RGB565,
            T::RGB565_BE,
            T::RGBA8,
            T::BGRA8,
        ]);
        let (any_picture, any_paint) = (Picture::roll_in(dice, format), dice.paint(target));
        let large = [(); 2].map(|()| 1 << dice.between(3, 6));
        let mut picture = Picture {
            alpha_mode: AlphaMode::Coverage,
            transform: None,
            padding: 0,
            ..any_picture
        };
        if !dice.one_in(3) {
            picture.size = large;
            picture.levels = dice.pick(&[1, large[0].max(large[1]).ilog2() + 1]);
        }
        let anisotropic = Sampler::TRILINEAR
            .with_anisotropy(8)
            .expect("a valid anisotropy");
        let preset = dice.pick(&[
            Sampler::NEAREST,
            Sampler::BILINEAR,
            Sampler::BILINEAR,
            Sampler::TRILINEAR,
            anisotropic,
        ]);
        let wrap = dice.pick(&[Wrap::Repeat, Wrap::Clamp]);
        let mut paint = Paint {
            sampler: preset.with_wrap(wrap, wrap),
            blend: any_paint.blend,
            ..Paint::new(target)
        };
        match dice.between(0, 15) {
            9 => paint.opacity = dice.pick(&[254, 128, 1, 0]),
            10 => paint.tint[dice.between(0, 2) as usize] = dice.pick(&[254, 0]),
            11 => paint.dither = true,
            12 => paint.sampler = any_paint.sampler,
            13 => {
                picture.alpha_mode = dice.pick(&[
                    AlphaMode::Premultiplied,
                    AlphaMode::Separate,
                    AlphaMode::Ignored,
                ])
            }
            14 => picture.padding = dice.between(1, 8) as usize,
            15 => picture.transform = any_picture.transform,
            _ => {}
        }
        let canvas = Canvas::roll(dice, target);
        Self {
            picture,
            paint,
            figure: figure(dice, &canvas, picture.size),
            canvas,
        }
    }
}
