//! Generated tables of coordinates.

use crate::{Canvas, Dice};
use texlet::Rect;

/// The recipe for a remap's table: mostly a bent sheet over the image and a little past it, and
/// sometimes points that are scattered far and wide.
#[derive(Clone, Copy, Debug)]
pub struct Sheet {
    /// The pixels that it is for.
    pub area: Rect,
    /// Pixels from one point to the next.
    pub spacing: u32,
    reach: f64,
    scatter: f64,
    terms: [[f64; 3]; 2],
    seed: u8,
}

impl Sheet {
    /// One that covers most of a canvas.
    pub fn roll(dice: &mut Dice, canvas: &Canvas) -> Self {
        let area = canvas.area;
        let [x, y] =
            [area.x, area.y].map(|first| first + dice.rarely(2, 0, |dice| dice.around_zero(9)));
        let [width, height] = [area.width, area.height].map(|side| side + dice.between(0, 9));
        Self {
            area: Rect::new(x, y, width, height),
            spacing: dice.pick(&[1, 1, 1, 1, 2, 4, 8, 16, 32, 64]),
            reach: dice.pick(&[0.3, 0.3, 0.6, 2.0, 40.0]),
            scatter: dice.rarely(4, 0.0, |dice| dice.pick(&[0.01, 1.0, 30000.0])),
            terms: [(); 2].map(|()| [(); 3].map(|()| f64::from(dice.signed(1.0)))),
            seed: dice.byte(),
        }
    }

    /// Gives u and v for each point in turn, from its place in pixels within the area.
    pub fn coordinates(self) -> impl FnMut([f64; 2]) -> [f64; 2] {
        let size = [self.area.width, self.area.height].map(f64::from);
        let mut rng = fastrand::Rng::with_seed(self.seed.into());
        move |center| {
            let [x, y] = [0, 1].map(|axis| 2.0 * center[axis] / size[axis] - 1.0);
            self.terms.map(|[a, b, c]| {
                0.5 + self.reach * (a * x + b * y + c * x * y)
                    + self.scatter * (2.0 * rng.f64() - 1.0)
            })
        }
    }
}
