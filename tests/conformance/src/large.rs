//! Cases larger than the model can judge quickly, for tests that only compare bytes.

use crate::{Canvas, Dice, Figure, Picture, Scene};
use texlet::{MAX_SIZE, Rect};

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
    /// A scene of any sort that this crate makes, and often a large one.
    pub fn of_any_sort(dice: &mut Dice) -> Self {
        let is_variant = dice.one_in(6);
        let figure = dice.pick(if is_variant {
            &Figure::VARIANTS
        } else {
            &Figure::ROLLS
        });
        let scene = match dice.between(if is_variant { 6 } else { 0 }, 15) {
            0..3 => Self::on_the_grid(dice),
            3..5 => Self::scaled(dice),
            5 => Self::shrunk_cell(dice),
            6..8 => Self::any(dice, figure),
            _ => {
                let sort = dice.pick(&[Self::near_a_kernel, Self::near_a_kernel, Self::roll]);
                let mut scene = sort(dice, figure);
                scene.picture = scene.picture.enlarged(dice);
                scene.canvas = scene.canvas.enlarged(dice);
                scene.figure = figure(dice, &scene.canvas, scene.picture.size);
                scene
            }
        };
        // Most are left plain, since the tuned loops take no others.
        match is_variant || dice.one_in(5) {
            true => scene.and_extras(dice),
            false => scene,
        }
    }
}
