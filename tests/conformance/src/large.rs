//! Cases larger than the model can judge quickly, for tests that only compare bytes.

use crate::{Canvas, Content, Dice, Figure, Picture, Roll, Scene};
use texlet::{AlphaMode, ColorSpace, Format, MAX_SIZE, Paint, Rect, Sampler, TargetFormat};

impl Picture {
    /// The same with sides of up to 256, and rarely with the longest side or a stride on either
    /// side of what a halfword holds.
    pub fn enlarged(mut self, dice: &mut Dice) -> Self {
        let (most, is_power_of_two) = (dice.rarely(20, 64, |_| 256), dice.one_in(2));
        self.size = [(); 2].map(|()| match is_power_of_two {
            true => most >> dice.pick(&[0, 0, 0, 1, 1, 2, 3, 5, 6]),
            false => dice.between(1, most),
        });
        if dice.one_in(32) {
            let (long, short) = (MAX_SIZE - dice.between(0, 1), dice.between(2, 3));
            let (width, stride) = (self.size[0], dice.pick(&[32764, 32767, 32768, 65536]));
            (self.size, self.padding) = dice.pick(&[
                ([long, short], 0),
                ([short, long], 0),
                ([width, short], stride - self.format.row_bytes(width)),
            ]);
        }
        let chain = texlet::full_chain_levels(self.size[0], self.size[1]);
        let some = dice.between(1, chain);
        self.levels = dice.pick(&[1, some, chain, chain]);
        self.content = dice.rarely(3, self.content, |_| Content::Patches);
        self
    }
}

impl Canvas {
    /// The same with up to 2048 pixels, or rarely with the longest row.
    pub fn enlarged(self, dice: &mut Dice) -> Self {
        let widest = dice.pick(&[48, 80, 80, 320]);
        let width = dice.between(1, widest);
        let usual = [width, dice.between(1, (2048 / width).min(24))];
        let [width, height] = dice.rarely(200, usual, |_| [MAX_SIZE, 1]);
        let within_reach = |start: i32, side: u32| start.min(32768 - side as i32);
        let (x, y) = (
            within_reach(self.area.x, width),
            within_reach(self.area.y, height),
        );
        let area = Rect::new(x, y, width, height);
        Self { area, ..self }
    }
}

impl Scene {
    /// A scene of any sort that this crate makes, and most often a large one.
    pub fn of_any_sort(dice: &mut Dice) -> Self {
        if dice.one_in(30) {
            return Self::camera_frame(dice);
        }
        if dice.one_in(8) {
            let figure = dice.pick(&Figure::VARIANTS);
            let scene = dice.pick(&[Self::any, Self::large])(dice, figure);
            return scene.and_extras(dice);
        }
        let figure = dice.pick(&Figure::ROLLS);
        let scene = match dice.between(0, 15) {
            0..2 => Self::on_the_grid(dice),
            2 => Self::scaled(dice),
            3 => Self::shrunk_cell(dice),
            4 => Self::any(dice, figure),
            5 => Self::large(dice, Figure::zoom),
            6..8 => Self::large(dice, Figure::copy),
            _ => Self::large(dice, figure),
        };
        // The tuned loops take few of the draws that have extras.
        dice.rarely(6, scene, |dice| scene.and_extras(dice))
    }

    /// An area sprite from `Linear` RGB565 to the same, which has loops of its own.
    fn camera_frame(dice: &mut Dice) -> Self {
        let format = dice.pick(&[Format::RGB565, Format::RGB565_BE]);
        let target = dice.pick(&[TargetFormat::RGB565, TargetFormat::RGB565_BE]);
        let picture = Picture {
            color_space: ColorSpace::Linear,
            transform: None,
            ..Picture::roll_in(dice, format).enlarged(dice)
        };
        let canvas = Canvas::roll(dice, target).enlarged(dice);
        Self {
            picture,
            paint: dice.paint(target),
            figure: Figure::area_sprite(dice, &canvas, picture.size),
            canvas,
        }
    }

    fn large(dice: &mut Dice, figure: Roll) -> Self {
        let mut scene = Self::any(dice, figure);
        if !dice.one_in(3) {
            scene.tune(dice);
        }
        scene.picture = scene.picture.enlarged(dice);
        scene.canvas = scene.canvas.enlarged(dice);
        scene.figure = figure(dice, &scene.canvas, scene.picture.size);
        scene
    }

    /// Meets all the conditions of some fused loop. There is one for each pair of byte orders,
    /// filter and colour space, so freer choices would reach each too seldom.
    fn tune(&mut self, dice: &mut Dice) {
        use {Format as F, TargetFormat as T};
        let plain = dice.pick(&[F::RGB565, F::RGB565_BE]);
        let masked = dice.pick(&[F::RGB565A8, F::A8]);
        let words = dice.pick(&[F::RGBA8, F::BGRA8]);
        let other = dice.pick(&[F::BGRX8, F::BC1, F::BC1, F::I8]);
        let format = dice.pick(&[plain, plain, masked, words, other]);
        let target = match format == F::BGRX8 {
            true => T::BGRX8,
            false => dice.pick(&[T::RGB565, T::RGB565_BE]),
        };
        self.picture = Picture {
            format,
            color_space: dice.rarely(3, ColorSpace::Linear, |_| ColorSpace::Srgb),
            alpha_mode: AlphaMode::Coverage,
            transform: None,
            padding: 0,
            ..self.picture
        };
        self.canvas.format = target;
        self.canvas.padding &= !3;
        let ([across, down], any) = (self.paint.sampler.wrap(), self.paint);
        let (bilinear, trilinear) = (Sampler::BILINEAR, Sampler::TRILINEAR);
        let sampler = dice.pick(&[
            Sampler::NEAREST,
            Sampler::NEAREST,
            bilinear,
            trilinear,
            trilinear,
            trilinear,
        ]);
        self.paint = Paint::new(target).with_sampler(sampler.with_wrap(across, down));
        self.paint.blend = dice.rarely(3, self.paint.blend, |_| any.blend);
        // A mask's loops are for any colour, and a faded copy has loops of its own.
        if dice.one_in(if format == F::A8 { 2 } else { 7 }) {
            let [tint @ .., opacity] = dice.bytes::<4>();
            (self.paint.tint, self.paint.opacity) = (tint, dice.pick(&[255, opacity]));
        }
    }
}
