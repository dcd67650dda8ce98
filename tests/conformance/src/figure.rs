//! Generated shapes.

use crate::{Canvas, Dice};
use core::array::from_fn;
use libm::{exp2f, ldexp, roundf, sincos, sincosf};
use texlet::{Angle, Draw, Error, Paint, Rect, Sprite, Texture, Vertex};
#[cfg(feature = "host")]
use texlet_reference as model;

/// The arguments of one of [`Draw`]'s constructors.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "named after the constructors")]
pub enum Figure {
    Affine([f32; 6]),
    Perspective([f32; 9]),
    /// The number is the angle in degrees, and overrides the sprite's own.
    Sprite(Sprite, f32),
    HardSprite(Sprite, f32),
    AreaSprite(Sprite, f32),
    MatrixSprite([f32; 6], Option<Rect>),
    HardMatrixSprite([f32; 6], Option<Rect>),
    Quad([[f32; 2]; 4]),
    SmoothQuad([[f32; 2]; 4]),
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
    let (any, whole) = (dice.factor(4.0), exp2f(dice.around_zero(3) as f32));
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
        ldexp(dice.pick(&[1.0, -1.0]), -(dice.between(4, 18) as i32))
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
    let (sin, cos) = sincos(f64::from(degrees(dice)).to_radians());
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
    /// One maker for each kind of sprite and quad that [`ROLLS`](Self::ROLLS) lacks.
    pub const VARIANTS: [Roll; 4] = [
        Self::hard_sprite,
        Self::area_sprite,
        Self::matrix_sprite,
        Self::smooth_quad,
    ];

    /// One maker for each plain kind.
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

    fn placing(dice: &mut Dice, canvas: &Canvas, size: [u32; 2]) -> (Sprite, f32) {
        let Self::Sprite(sprite, degrees) = Self::sprite(dice, canvas, size) else {
            unreachable!()
        };
        (sprite, degrees)
    }

    /// The same with hard edges.
    pub fn hard_sprite(dice: &mut Dice, canvas: &Canvas, size: [u32; 2]) -> Self {
        let (sprite, degrees) = Self::placing(dice, canvas, size);
        Self::HardSprite(sprite, degrees)
    }

    /// Any upright sprite for the area filter; most are shrunk.
    pub fn area_sprite(dice: &mut Dice, canvas: &Canvas, size: [u32; 2]) -> Self {
        let (sprite, shrink) = (
            Self::placing(dice, canvas, size).0,
            dice.pick(&[1.0, 0.3, 0.3, 0.05]),
        );
        Self::AreaSprite(
            sprite.with_scale(sprite.scale.map(|scale| scale * shrink)),
            dice.pick(&[0.0, 0.0, 0.0, 90.0, 180.0, -90.0]),
        )
    }

    /// Any sprite from a matrix, with either kind of edge; most are skewed.
    pub fn matrix_sprite(dice: &mut Dice, canvas: &Canvas, size: [u32; 2]) -> Self {
        let (sprite, degrees) = Self::placing(dice, canvas, size);
        let skew = dice.pick(&[0.0, 30.0, 30.0, 85.0]);
        let angles = [degrees, degrees + 90.0 + dice.signed(skew)];
        let [[a, d], [b, e]] = [0, 1].map(|axis| {
            let (sin, cos) = sincosf(angles[axis].to_radians());
            [cos, sin].map(|part| {
                if part.abs() < 1e-6 {
                    0.0
                } else {
                    part * sprite.scale[axis]
                }
            })
        });
        let ([x, y], [u, v]) = (sprite.position, sprite.pivot);
        dice.pick(&[
            Self::MatrixSprite,
            Self::MatrixSprite,
            Self::HardMatrixSprite,
        ])(
            [a, b, x - a * u - b * v, d, e, y - d * u - e * v],
            sprite.region,
        )
    }

    /// Any convex quad with smooth edges; some are nearly edge-on.
    pub fn smooth_quad(dice: &mut Dice, canvas: &Canvas, size: [u32; 2]) -> Self {
        let Self::Quad(corners) = Self::quad(dice, canvas, size) else {
            unreachable!()
        };
        let (middle, squeeze) = (
            corners[0][0].midpoint(corners[2][0]),
            dice.pick(&[1.0, 1.0, 1.0, 0.125]),
        );
        Self::SmoothQuad(corners.map(|[x, y]| [middle + (x - middle) * squeeze, y]))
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
            let nearer = exp2f(dice.signed(18.0).abs()) * dice.pick(&[1.0, -1.0]);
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
            let degrees = start + sense * 90.0 * corner as f32 + dice.signed(unevenness);
            let (sin, cos) = sincosf(degrees.to_radians());
            from_fn(|axis| center[axis] + roundf([cos, sin][axis] * radii[axis] * grid) / grid)
        }))
    }

    /// Any figure, with some or all of its numbers replaced by any f32 at all.
    #[cfg(feature = "host")]
    pub fn wild(dice: &mut Dice, canvas: &Canvas, size: [u32; 2]) -> Self {
        let mut figure =
            dice.pick(&[&Self::ROLLS[..], &Self::VARIANTS].concat())(dice, canvas, size);
        let rarity = dice.pick(&[6, 3, 1]);
        for number in figure.numbers() {
            *number = dice.rarely(rarity, *number, Dice::wild);
        }
        figure
    }

    /// Every number in it.
    #[cfg(feature = "host")]
    pub fn numbers(&mut self) -> Vec<&mut f32> {
        match self {
            Self::Affine(matrix)
            | Self::MatrixSprite(matrix, _)
            | Self::HardMatrixSprite(matrix, _) => matrix.iter_mut().collect(),
            Self::Perspective(matrix) => matrix.iter_mut().collect(),
            Self::Quad(corners) | Self::SmoothQuad(corners) => {
                corners.iter_mut().flatten().collect()
            }
            Self::Sprite(sprite, degrees)
            | Self::HardSprite(sprite, degrees)
            | Self::AreaSprite(sprite, degrees) => {
                [&mut sprite.position, &mut sprite.pivot, &mut sprite.scale]
                    .into_iter()
                    .flatten()
                    .chain([degrees])
                    .collect()
            }
            Self::Triangle(vertices) => vertices
                .iter_mut()
                .flat_map(|Vertex { position, w, uv }| position.iter_mut().chain(uv).chain([w]))
                .collect(),
        }
    }

    /// Whether finite numbers may make it one that is refused so.
    pub fn may_be_refused_as(&self, error: Error) -> bool {
        matches!(
            (self, error),
            (Self::Quad(_) | Self::SmoothQuad(_), Error::QuadCrossed)
                | (Self::AreaSprite(..), Error::NotUpright)
        )
    }

    /// Prepares it in the core.
    pub fn prepare<'a>(&self, texture: &Texture<'a>, paint: &Paint) -> Result<Draw<'a>, Error> {
        let turned = |sprite: Sprite, degrees| sprite.with_angle(Angle::from_degrees(degrees));
        match *self {
            Self::Affine(matrix) => Draw::affine(texture, paint, matrix),
            Self::Perspective(matrix) => Draw::perspective(texture, paint, matrix),
            Self::Sprite(sprite, degrees) => Draw::sprite(texture, paint, &turned(sprite, degrees)),
            Self::HardSprite(sprite, degrees) => {
                Draw::hard_sprite(texture, paint, &turned(sprite, degrees))
            }
            Self::AreaSprite(sprite, degrees) => {
                Draw::area_sprite(texture, paint, &turned(sprite, degrees))
            }
            Self::MatrixSprite(matrix, region) => {
                Draw::matrix_sprite(texture, paint, matrix, region)
            }
            Self::HardMatrixSprite(matrix, region) => {
                Draw::hard_matrix_sprite(texture, paint, matrix, region)
            }
            Self::Quad(corners) => Draw::quad(texture, paint, corners),
            Self::SmoothQuad(corners) => Draw::smooth_quad(texture, paint, corners),
            Self::Triangle(vertices) => Draw::triangle(texture, paint, &vertices),
        }
    }

    /// The same shape for the model.
    #[cfg(feature = "host")]
    pub fn model(&self) -> model::Shape {
        let wide = |pair: [f32; 2]| pair.map(f64::from);
        let cell = |region: Option<Rect>| {
            region.map(|r| {
                [
                    r.x as usize,
                    r.y as usize,
                    r.width as usize,
                    r.height as usize,
                ]
            })
        };
        let placed = |sprite: Sprite, degrees: f32| model::Sprite {
            position: wide(sprite.position),
            pivot: wide(sprite.pivot),
            angle: f64::from(degrees).to_radians(),
            scale: wide(sprite.scale),
            flip: sprite.flip,
            region: cell(sprite.region),
        };
        let by_matrix = |matrix: [f32; 6], region| model::MatrixSprite {
            matrix: matrix.map(f64::from),
            region: cell(region),
        };
        match *self {
            Self::Affine(matrix) => model::Shape::Affine(matrix.map(f64::from)),
            Self::Perspective(matrix) => model::Shape::Perspective(matrix.map(f64::from)),
            Self::Sprite(sprite, degrees) => model::Shape::Sprite(placed(sprite, degrees)),
            Self::HardSprite(sprite, degrees) => model::Shape::HardSprite(placed(sprite, degrees)),
            Self::AreaSprite(sprite, degrees) => model::Shape::AreaSprite(placed(sprite, degrees)),
            Self::MatrixSprite(matrix, region) => {
                model::Shape::MatrixSprite(by_matrix(matrix, region))
            }
            Self::HardMatrixSprite(matrix, region) => {
                model::Shape::HardMatrixSprite(by_matrix(matrix, region))
            }
            Self::Quad(corners) => model::Shape::Quad(corners.map(wide)),
            Self::SmoothQuad(corners) => model::Shape::SmoothQuad(corners.map(wide)),
            Self::Triangle(vertices) => model::Shape::Triangle(vertices.map(|v| model::Vertex {
                position: wide(v.position),
                w: v.w.into(),
                uv: wide(v.uv),
            })),
        }
    }
}
