//! Where a sprite of any kind lies on the screen.

use std::array::from_fn;

use texlet::{Rect, Sprite, Texture, UvTransform};

/// An image, or a region of one, on the screen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Parallelogram {
    /// Rows that take a point (x, y, 1) of it, in texels, to the screen.
    matrix: [[f64; 3]; 2],
    /// In texels.
    size: [f64; 2],
    flip: [bool; 2],
    pub region: Option<Rect>,
}

impl Parallelogram {
    pub fn of_sprite(texture: &Texture<'_>, sprite: &Sprite) -> Result<Self, texlet::Error> {
        let turn = UvTransform {
            rotation: sprite.angle,
            ..UvTransform::IDENTITY
        };
        let [cos, sin, ..] = turn.matrix()?.map(f64::from);
        let [position, [x, y], [across, down]] =
            [sprite.position, sprite.pivot, sprite.scale].map(|pair| pair.map(f64::from));
        let row = |a: f64, b: f64, at: f64| [a, b, at - a * x - b * y];
        let matrix = [
            row(cos * across, -sin * down, position[0]),
            row(sin * across, cos * down, position[1]),
        ];
        Ok(Self::new(texture, matrix, sprite.flip, sprite.region))
    }

    pub fn of_matrix(texture: &Texture<'_>, matrix: [f32; 6], region: Option<Rect>) -> Self {
        Self::new(
            texture,
            bytemuck::cast(matrix.map(f64::from)),
            [false; 2],
            region,
        )
    }

    fn new(
        texture: &Texture<'_>,
        matrix: [[f64; 3]; 2],
        flip: [bool; 2],
        region: Option<Rect>,
    ) -> Self {
        let whole = [texture.width(), texture.height()];
        let size = region.map_or(whole, |region| [region.width, region.height]);
        Self {
            matrix,
            size: size.map(f64::from),
            flip,
            region,
        }
    }

    /// In order round it.
    pub fn corners(&self) -> [[f64; 2]; 4] {
        let [width, height] = self.size;
        [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]]
            .map(|[x, y]| self.matrix.map(|[a, b, c]| a * x + b * y + c))
    }

    /// The factors for x, y and 1 that give a screen point's u and v, from 0 to 1 across it.
    pub fn coordinates(&self) -> [[f64; 3]; 2] {
        let [[a, b, c], [d, e, f]] = self.matrix;
        from_fn(|axis| {
            let [per_x, per_y] = [[e, -b], [-d, a]][axis];
            let length = (a * e - b * d) * self.size[axis];
            match [per_x, per_y, -per_x * c - per_y * f].map(|part| part / length) {
                [per_x, per_y, constant] if self.flip[axis] => [-per_x, -per_y, 1.0 - constant],
                plane => plane,
            }
        })
    }

    /// The most texels that one pixel's box touches, if it is upright or turned by quarters.
    pub fn texels_under_a_pixel(&self) -> f64 {
        let [[a, b, _], [d, e, _]] = self.matrix;
        let along = |scale: f64, size: f64| (scale.recip().ceil() + 1.0).min(size);
        along(a.hypot(d), self.size[0]) * along(b.hypot(e), self.size[1])
    }
}
