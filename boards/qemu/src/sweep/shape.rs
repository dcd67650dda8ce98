//! Random shapes that mostly land on a given part of the screen.

use core::array::from_fn;

use texlet::{Angle, Draw, Error, Paint, Rect, Sprite, Texture, Vertex, View};

use super::random::Random;
use super::source;

#[derive(Debug)]
pub enum Shape {
    Sprite(Sprite),
    Affine([f32; 6]),
    Perspective([f32; 9]),
    Quad([[f32; 2]; 4]),
    Triangle([Vertex; 3]),
}

impl Shape {
    /// A triangle's corners, or else none.
    pub fn vertices(&self) -> &[Vertex] {
        match self {
            Self::Triangle(vertices) => vertices,
            _ => &[],
        }
    }

    pub fn random(random: &mut Random, area: Rect, texture_size: [u32; 2]) -> Self {
        match random.within(0..26) {
            20.. => Self::Sprite(upright(random, area, texture_size)),
            0..7 => Self::Sprite(sprite(random, area, texture_size)),
            7..11 => {
                let matrix = projection(random, area, texture_size, [0.0; 2]);
                Self::Affine(from_fn(|index| matrix[index]))
            }
            11..16 => {
                // Where depth is the same along each row, floors have kernels of their own.
                let across = if random.percent(60) {
                    0.0
                } else {
                    random.any_real(-0.02, 0.02)
                };
                let down = random.any_real(-1.0, 1.0) * random.pick(&[0.005, 0.03, 0.15]);
                Self::Perspective(projection(random, area, texture_size, [across, down]))
            }
            16..18 => Self::Quad(
                [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|corner| {
                    let shares = corner.map(|share| share + random.any_real(-0.2, 0.2));
                    place_in(area, shares)
                }),
            ),
            _ => {
                let is_flat = random.percent(30);
                Self::Triangle(from_fn(|_| Vertex {
                    position: place_in(area, from_fn(|_| random.real(-0.6, 1.6))),
                    w: if is_flat { 1.0 } else { random.real(1.0, 5.0) },
                    uv: from_fn(|_| random.real(-0.5, 1.5)),
                }))
            }
        }
    }

    pub fn prepare<'a>(&self, texture: &Texture<'a>, paint: &Paint) -> Result<Draw<'a>, Error> {
        match self {
            Self::Sprite(sprite) => Draw::sprite(texture, paint, sprite),
            Self::Affine(matrix) => Draw::affine(texture, paint, *matrix),
            Self::Perspective(matrix) => Draw::perspective(texture, paint, *matrix),
            Self::Quad(corners) => Draw::quad(texture, paint, *corners),
            Self::Triangle(vertices) => Draw::triangle(texture, paint, vertices),
        }
    }
}

/// A view in any direction, by way of a random quaternion.
pub fn view(random: &mut Random, area: Rect) -> View {
    let [w, x, y, z] = from_fn(|_| random.any_real(-1.0, 1.0));
    let s = 2.0 / (w * w + x * x + y * y + z * z);
    View {
        rotation: [
            [
                1.0 - s * (y * y + z * z),
                s * (x * y - z * w),
                s * (x * z + y * w),
            ],
            [
                s * (x * y + z * w),
                1.0 - s * (x * x + z * z),
                s * (y * z - x * w),
            ],
            [
                s * (x * z - y * w),
                s * (y * z + x * w),
                1.0 - s * (x * x + y * y),
            ],
        ],
        focal_length: 30.0 * random.scale(),
        center: place_in(area, [0.5; 2]),
    }
}

/// A rectangle of at least one cell inside `area`.
pub fn part_of(random: &mut Random, area: Rect) -> Rect {
    let [left, top] = [area.width, area.height].map(|side| random.within(0..side.div_ceil(2)));
    Rect {
        x: area.x + left as i32,
        y: area.y + top as i32,
        width: random.within(1..area.width - left + 1),
        height: random.within(1..area.height - top + 1),
    }
}

fn sprite(random: &mut Random, area: Rect, [width, height]: [u32; 2]) -> Sprite {
    let image = Rect {
        x: 0,
        y: 0,
        width,
        height,
    };
    let region = random.percent(20).then(|| part_of(random, image));
    let shown = region.unwrap_or(image);
    let scale = random.scale();
    Sprite {
        position: [(area.x, area.width), (area.y, area.height)]
            .map(|(start, side)| start as f32 + random.real(0.0, side as f32)),
        pivot: [shown.width, shown.height].map(|side| random.real(0.0, side as f32)),
        angle: source::angle(random),
        scale: [
            scale,
            if random.percent(75) {
                scale
            } else {
                random.scale()
            },
        ],
        flip: from_fn(|_| random.percent(15)),
        region,
    }
}

/// A sprite on the pixel grid that is turned only by quarters, and is often not scaled.
fn upright(random: &mut Random, area: Rect, texture_size: [u32; 2]) -> Sprite {
    let any = sprite(random, area, texture_size);
    let whole = |place: [f32; 2]| place.map(|value| value as i32 as f32);
    let is_scaled = random.percent(45);
    let quarters = match is_scaled {
        true => random.pick(&[0.0, 0.0, 2.0]),
        false => random.pick(&[0.0, 0.0, 0.0, 1.0, 2.0, 3.0]),
    };
    Sprite {
        position: whole(any.position),
        pivot: whole(any.pivot),
        angle: Angle::from_degrees(90.0 * quarters),
        scale: [if is_scaled {
            random.real(0.3, 3.0)
        } else {
            1.0
        }; 2],
        ..any
    }
}

/// A sprite whose texels lie on pixels as they are stored.
pub fn copy(random: &mut Random, area: Rect, texture_size: [u32; 2]) -> Sprite {
    let Sprite {
        position,
        pivot,
        region,
        ..
    } = upright(random, area, texture_size);
    Sprite {
        position,
        pivot,
        region,
        ..Sprite::DEFAULT
    }
}

/// A mapping that has w = 1 in the middle of `area`, and the slopes `tilt` in w.
fn projection(random: &mut Random, area: Rect, texture_size: [u32; 2], tilt: [f32; 2]) -> [f32; 9] {
    let [x, y] = place_in(area, [0.5; 2]);
    let row =
        |[across, down]: [f32; 2], middle: f32| [across, down, middle - across * x - down * y];
    let scale = random.scale();
    let [cos, sin] = from_fn(|_| random.real(-1.2, 1.2) / scale);
    let [stretch, reach] = [
        if random.percent(70) {
            1.0
        } else {
            random.scale()
        },
        random.pick(&[0.0, 0.0, 2.0, 100.0]),
    ];
    let steps = [[cos, sin], [-sin * stretch, cos * stretch]];
    let [u, v] = from_fn(|axis| {
        let middle = random.real(-reach, 1.0 + reach);
        row(
            from_fn(|along| steps[axis][along] / texture_size[axis] as f32 + middle * tilt[along]),
            middle,
        )
    });
    let rows = [u, v, row(tilt, 1.0)];
    from_fn(|index| rows[index / 3][index % 3])
}

fn place_in(area: Rect, [across, down]: [f32; 2]) -> [f32; 2] {
    [
        area.x as f32 + across * area.width as f32,
        area.y as f32 + down * area.height as f32,
    ]
}
