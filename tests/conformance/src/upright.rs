//! Generated draws whose axes are the screen's, which have forms of their own.

use crate::{Canvas, Dice, Figure, Picture, Scene};
use texlet::{AlphaMode, Blend, Format, Paint, Sampler, Sprite, TargetFormat};

/// Mostly nothing, and else about as far as a form or its formula can stray.
fn hair(dice: &mut Dice) -> f32 {
    dice.rarely(5, 0.0, |dice| {
        let size = dice.pick(&[1.0, 2.0, 250.0, 254.0, 255.0, 256.0, 257.0, 1024.0, 32768.0]);
        dice.pick(&[size, -size]) / 65536.0
    })
}

/// A sprite or a fill that is turned by quarters and flipped, at `scale` pixels to a texel.
fn figure(dice: &mut Dice, scene: &Scene, scale: [f32; 2], quarters: u32) -> Figure {
    let (size, area) = (scene.picture.size, scene.canvas.area);
    let scale = scale.map(|scale| scale * dice.rarely(4, 1.0, |_| -1.0) + hair(dice) / 64.0);
    let position = [(area.x, area.width), (area.y, area.height)]
        .map(|(start, side)| (start + dice.between(0, side) as i32) as f32 + hair(dice));
    if dice.one_in(3) {
        let [u, v] = [0, 1].map(|axis| {
            let (along, mut row) = ((axis + quarters as usize) % 2, [0.0; 3]);
            row[along] = 1.0 / (scale[axis] * size[axis] as f32);
            row[2] = dice.around_zero(2) as f32 - row[along] * position[along];
            row
        });
        return Figure::Affine([u[0], u[1], u[2], v[0], v[1], v[2]]);
    }
    let region = dice.rarely(3, None, |dice| Some(dice.cell(size, 1)));
    let shown = region.map_or(size, |region| [region.width, region.height]);
    let sprite = Sprite {
        position,
        pivot: shown.map(|side| dice.between(0, side) as f32),
        scale,
        flip: [(); 2].map(|()| dice.one_in(4)),
        region,
        ..Sprite::DEFAULT
    };
    Figure::Sprite(sprite, 90.0 * quarters as f32 + hair(dice) / 8.0)
}

/// Any format and target, with the fused loops' pairs and plain paints the most common.
fn scene(dice: &mut Dice) -> Scene {
    let mut scene = Scene::any(dice, Figure::sprite);
    if !dice.one_in(3) {
        use TargetFormat as T;
        let any = dice.pick(T::ALL);
        let target = dice.pick(&[T::RGB565, T::RGB565_BE, any]);
        let (any, own) = (dice.pick(Format::ALL), target.texture_format());
        let fused = dice.pick(&[
            Format::RGB565A8,
            Format::A8,
            Format::I4,
            Format::I8,
            Format::BC1,
            Format::BC1A,
        ]);
        let format = dice.pick(&[any, own, fused]);
        scene.picture = Picture::roll_in(dice, format);
        scene.picture.transform = None;
        if !dice.one_in(3) {
            scene.picture.size = [(); 2].map(|()| 4 * dice.between(4, 24));
            scene.picture.levels = dice.pick(&[1, 1, 4]);
            scene.picture.alpha_mode = dice.rarely(3, AlphaMode::Coverage, |dice| {
                dice.pick(&[AlphaMode::Ignored, AlphaMode::Premultiplied])
            });
        }
        let any = dice.paint(target);
        scene.paint = Paint {
            sampler: dice.pick(&[Sampler::DEFAULT, Sampler::BILINEAR, any.sampler]),
            blend: Blend::Over,
            ..any
        };
        scene.canvas = Canvas::roll(dice, target);
        // Wide enough for the loops that take many pixels at a time.
        let (area, more) = (&mut scene.canvas.area, dice.pick(&[0, 40, 70]));
        (area.x, area.width) = (area.x.min(31900), area.width + more);
    }
    scene
}

impl Figure {
    /// A sprite whose texels lie on pixels as they are stored.
    pub fn copy(dice: &mut Dice, canvas: &Canvas, size: [u32; 2]) -> Self {
        let region = dice.rarely(5, None, |dice| Some(dice.cell(size, 1)));
        let shown = region.map_or(size, |region| [region.width, region.height]);
        let sprite = Sprite {
            position: canvas.point(dice, 0.0).map(libm::roundf),
            pivot: shown.map(|side| dice.between(0, side) as f32),
            region,
            ..Sprite::DEFAULT
        };
        Self::Sprite(sprite, 0.0)
    }

    /// The same, scaled; most are magnified.
    pub fn zoom(dice: &mut Dice, canvas: &Canvas, size: [u32; 2]) -> Self {
        let Self::Sprite(sprite, _) = Self::copy(dice, canvas, size) else {
            unreachable!()
        };
        Self::Sprite(sprite.with_scale([1.5 * dice.factor(1.5); 2]), 0.0)
    }
}

impl Scene {
    /// A draw that shows about one texel in each pixel, turned only by quarters.
    pub fn on_the_grid(dice: &mut Dice) -> Self {
        let mut scene = scene(dice);
        // A second level at half the size is on the grid too.
        let scale = dice.rarely(10, 1.0, |_| 0.5);
        let quarters = dice.pick(&[0, 0, 1, 2, 3]);
        scene.figure = figure(dice, &scene, [scale; 2], quarters);
        scene
    }

    /// A draw that scales, and turns only by quarters.
    pub fn scaled(dice: &mut Dice) -> Self {
        let mut scene = scene(dice);
        let across = dice.factor(2.0);
        let down = dice.rarely(3, across, |dice| dice.factor(2.0));
        let quarters = dice.pick(&[0, 0, 0, 0, 1, 2]);
        scene.figure = figure(dice, &scene, [across, down], quarters);
        scene
    }
}
