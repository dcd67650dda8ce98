//! Generated shapes.

use crate::{Canvas, Dice};
use std::array::from_fn;
use texlet::{Angle, Draw, Error, Paint, Rect, Sprite, Texture, Vertex};
use texlet_reference as model;

/// The arguments of one of [`Draw`]'s constructors.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "named after the constructors")]
pub enum Figure {
    Affine([f32; 6]),
    Perspective([f32; 9]),
    /// The number is the angle in degrees, and overrides the sprite's own.
    Sprite(Sprite, f32),
    Quad([[f32; 2]; 4]),
    Triangle([Vertex; 3]),
}

/// Makes a figure for a canvas and a texture's size.
pub type Roll = fn(&mut Dice, &Canvas, [u32; 2]) -> Figure;

fn degrees(dice: &mut Dice) -> f32 {
    let any = dice.signed(360.0);
    dice.pick(&[
        0.0,
        90.0,
        180.0,
        -90.0,
        45.0,
        any,
        any,
        any,
        any,
        any / 100.0,
    ])
}

fn scales(dice: &mut Dice) -> [f32; 2] {
    let (any, whole) = (dice.factor(4.0), (dice.around_zero(3) as f32).exp2());
    let first = dice.pick(&[1.0, whole, any, any]);
    [
        first,
        first
            * dice.rarely(2, 1.0, |dice| {
                dice.factor(4.0) * dice.pick(&[1.0, 1.0, -1.0])
            }),
    ]
}

/// A coordinate on an axis of `size` texels. Many lie on, or a hair from, the places where the
/// set of texels that a read takes stops being inside the image.
fn coordinate(dice: &mut Dice, size: u32) -> f64 {
    let half_texel = 0.5 / f64::from(size);
    let hair = dice.rarely(2, 0.0, |dice| {
        f64::from(dice.pick(&[1.0f32, -1.0])) * 0.5f64.powi(dice.between(4, 18) as i32)
    });
    let edge =
        dice.pick(&[0.0, half_texel, 1.0 - half_texel, 1.0, -half_texel, 2.0]) + hair * half_texel;
    let (within, beyond, far) = (0.5 + dice.signed(0.5), dice.signed(3.0), dice.signed(200.0));
    dice.pick(&[
        0.5,
        edge,
        edge,
        edge,
        within.into(),
        within.into(),
        beyond.into(),
        far.into(),
    ])
}

/// Rows for u·w, v·w and w, turned and scaled about one pixel centre, with w rising by `tilt`.
fn mapping(dice: &mut Dice, canvas: &Canvas, size: [u32; 2], tilt: [f64; 2]) -> [f32; 9] {
    let Rect {
        x,
        y,
        width,
        height,
    } = canvas.area;
    let [x, y] = [(x, width), (y, height)].map(|(start, side)| {
        let any = dice.between(0, side - 1);
        f64::from(start) + f64::from(dice.pick(&[0, side - 1, any])) + 0.5
    });
    let (sin, cos) = f64::from(degrees(dice)).to_radians().sin_cos();
    let [sin, cos] = [sin, cos].map(|part| if part.abs() < 1e-9 { 0.0 } else { part });
    let scale = scales(dice);
    let through = |[dx, dy]: [f64; 2], value: f64| [dx, dy, value - dx * x - dy * y];
    let [u, v] = [0, 1].map(|axis| {
        let at = coordinate(dice, size[axis]);
        let slope = [[cos, sin], [-sin, cos]][axis]
            .map(|part| part * f64::from(scale[axis]) / f64::from(size[axis]));
        through(from_fn(|i| slope[i] + at * tilt[i]), at)
    });
    let rows = [u, v, through(tilt, 1.0)];
    from_fn(|i| rows[i / 3][i % 3] as f32)
}

impl Figure {
    /// One maker for each kind.
    pub const ROLLS: [Roll; 5] = [
        Self::affine,
        Self::sprite,
        Self::perspective,
        Self::triangle,
        Self::quad,
    ];

    /// Any affine fill.
    pub fn affine(dice: &mut Dice, canvas: &Canvas, size: [u32; 2]) -> Self {
        let matrix = mapping(dice, canvas, size, [0.0; 2]);
        Self::Affine(from_fn(|i| matrix[i]))
    }

    /// Any perspective fill; in some the horizon is in view.
    pub fn perspective(dice: &mut Dice, canvas: &Canvas, size: [u32; 2]) -> Self {
        let steepness = dice.pick(&[0.003, 0.02, 0.2]);
        let [across, down] = [(); 2].map(|()| f64::from(dice.signed(steepness)));
        let tilt = dice.pick(&[[0.0, down], [across, down], [across, down], [across, 0.0]]);
        let scale = dice.rarely(3, 1.0, |dice| dice.factor(30.0));
        Self::Perspective(mapping(dice, canvas, size, tilt).map(|entry| entry * scale))
    }

    /// Any sprite that is likely to touch the canvas.
    pub fn sprite(dice: &mut Dice, canvas: &Canvas, size: [u32; 2]) -> Self {
        let region = dice.rarely(3, None, |dice| {
            let [width, height] = size.map(|side| dice.between(1, side));
            Some(Rect::new(
                dice.between(0, size[0] - width) as i32,
                dice.between(0, size[1] - height) as i32,
                width,
                height,
            ))
        });
        let pivot = region
            .map_or(size, |region| [region.width, region.height])
            .map(|side| {
                let any = 0.5 + dice.signed(0.6);
                side as f32 * dice.pick(&[0.0, 0.5, 1.0, any])
            });
        let flip = [(); 2].map(|()| dice.one_in(4));
        let sprite = Sprite {
            position: canvas.point(dice, 1.0),
            pivot,
            scale: scales(dice),
            flip,
            region,
            ..Sprite::DEFAULT
        };
        Self::Sprite(sprite, degrees(dice))
    }

    /// Any triangle; some reach to the camera's plane, or past it.
    pub fn triangle(dice: &mut Dice, canvas: &Canvas, size: [u32; 2]) -> Self {
        let (beyond, depth, texels) = (
            dice.pick(&[3.0, 20.0, 300.0]),
            dice.pick(&[0.0, 1.0, 4.0]),
            20.0 * dice.factor(4.0),
        );
        let (middle, distance) = (
            size.map(|side| coordinate(dice, side) as f32),
            dice.factor(6.0),
        );
        let mut vertices = from_fn(|_| Vertex {
            position: canvas.point(dice, beyond),
            w: distance * dice.factor(depth),
            uv: from_fn(|axis| middle[axis] + dice.signed(texels) / size[axis] as f32),
        });
        let (center, first) = (canvas.point(dice, 0.0), dice.between(0, 2) as usize);
        for moved in 0..dice.pick(&[0, 0, 0, 0, 1, 1, 2]) {
            // Moving a corner along the view takes it away from the screen's centre as w shrinks.
            let nearer = dice.signed(18.0).abs().exp2() * dice.pick(&[1.0, -1.0]);
            let Vertex { position, w, .. } = &mut vertices[(first + moved) % 3];
            *position = from_fn(|axis| center[axis] + (position[axis] - center[axis]) * nearer);
            *w /= nearer;
        }
        Self::Triangle(vertices)
    }

    /// Any convex quad.
    pub fn quad(dice: &mut Dice, canvas: &Canvas, _: [u32; 2]) -> Self {
        let (center, radii) = (
            canvas.point(dice, 0.0),
            [(); 2].map(|()| 16.0 * dice.factor(2.0)),
        );
        let (start, sense, grid) = (
            degrees(dice),
            dice.pick(&[1.0, -1.0]),
            dice.pick(&[2.0, 16.0, 65536.0]),
        );
        let unevenness = dice.pick(&[0.0, 25.0, 25.0]);
        // Points in order round an ellipse are convex.
        Self::Quad(from_fn(|corner| {
            let (sin, cos) = (start + sense * 90.0 * corner as f32 + dice.signed(unevenness))
                .to_radians()
                .sin_cos();
            from_fn(|axis| center[axis] + ([cos, sin][axis] * radii[axis] * grid).round() / grid)
        }))
    }

    /// Any figure, with some or all of its numbers replaced by any f32 at all.
    pub fn wild(dice: &mut Dice, canvas: &Canvas, size: [u32; 2]) -> Self {
        let mut figure = dice.pick(&Self::ROLLS)(dice, canvas, size);
        let rarity = dice.pick(&[6, 3, 1]);
        for number in figure.numbers() {
            *number = dice.rarely(rarity, *number, Dice::wild);
        }
        figure
    }

    /// Every number in it.
    pub fn numbers(&mut self) -> Vec<&mut f32> {
        match self {
            Self::Affine(matrix) => matrix.iter_mut().collect(),
            Self::Perspective(matrix) => matrix.iter_mut().collect(),
            Self::Quad(corners) => corners.iter_mut().flatten().collect(),
            Self::Sprite(
                Sprite {
                    position,
                    pivot,
                    scale,
                    ..
                },
                degrees,
            ) => [position, pivot, scale]
                .into_iter()
                .flatten()
                .chain([degrees])
                .collect(),
            Self::Triangle(vertices) => vertices
                .iter_mut()
                .flat_map(|Vertex { position, w, uv }| position.iter_mut().chain(uv).chain([w]))
                .collect(),
        }
    }

    /// Prepares it in the core.
    pub fn prepare<'a>(&self, texture: &Texture<'a>, paint: &Paint) -> Result<Draw<'a>, Error> {
        match *self {
            Self::Affine(matrix) => Draw::affine(texture, paint, matrix),
            Self::Perspective(matrix) => Draw::perspective(texture, paint, matrix),
            Self::Sprite(sprite, degrees) => Draw::sprite(
                texture,
                paint,
                &Sprite {
                    angle: Angle::from_degrees(degrees),
                    ..sprite
                },
            ),
            Self::Quad(corners) => Draw::quad(texture, paint, corners),
            Self::Triangle(vertices) => Draw::triangle(texture, paint, &vertices),
        }
    }

    /// The same shape for the model.
    pub fn model(&self) -> model::Shape {
        let wide = |pair: [f32; 2]| pair.map(f64::from);
        match *self {
            Self::Affine(matrix) => model::Shape::Affine(matrix.map(f64::from)),
            Self::Perspective(matrix) => model::Shape::Perspective(matrix.map(f64::from)),
            Self::Quad(corners) => model::Shape::Quad(corners.map(wide)),
            Self::Triangle(vertices) => model::Shape::Triangle(vertices.map(|v| model::Vertex {
                position: wide(v.position),
                w: v.w.into(),
                uv: wide(v.uv),
            })),
            Self::Sprite(sprite, degrees) => model::Shape::Sprite(model::Sprite {
                position: wide(sprite.position),
                pivot: wide(sprite.pivot),
                angle: f64::from(degrees).to_radians(),
                scale: wide(sprite.scale),
                flip: sprite.flip,
                region: sprite.region.map(|r| {
                    [
                        r.x as usize,
                        r.y as usize,
                        r.width as usize,
                        r.height as usize,
                    ]
                }),
            }),
        }
    }
}
