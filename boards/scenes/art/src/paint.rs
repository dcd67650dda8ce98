//! Colours, distances and noise: what the pictures are painted with.

use std::ops::{Add, Mul};

/// A point in texels, y down.
pub type Point = [f32; 2];

/// Linear light, premultiplied, then alpha.
#[derive(Clone, Copy)]
pub struct Color([f32; 4]);

pub const CLEAR: Color = Color([0.0; 4]);
pub const BLACK: Color = Color([0.0, 0.0, 0.0, 1.0]);
pub const WHITE: Color = Color([1.0; 4]);

const GAMMA: f32 = 2.2;

/// An opaque colour, written as on the web.
pub fn hex(code: u32) -> Color {
    let [_, r, g, b] = code
        .to_be_bytes()
        .map(|byte| (f32::from(byte) / 255.0).powf(GAMMA));
    Color([r, g, b, 1.0])
}

impl Color {
    /// Brighter or darker, with the same alpha.
    pub fn lit(self, light: f32) -> Self {
        let [r, g, b, a] = self.0;
        Self([r * light, g * light, b * light, a])
    }

    pub fn mix(self, other: Self, amount: f32) -> Self {
        let amount = amount.clamp(0.0, 1.0);
        self * (1.0 - amount) + other * amount
    }

    /// Paints over it where `distance` is negative.
    pub fn fill(self, distance: f32, color: Self) -> Self {
        self.mix(color, smooth(0.2, -0.2, distance))
    }

    /// Darkens it by `depth` inside a shape, fading over `blur` texels.
    pub fn shadow(self, distance: f32, blur: f32, depth: f32) -> Self {
        self.mix(BLACK, depth * smooth(blur, -blur, distance))
    }

    fn bytes(self) -> [u8; 4] {
        let [r, g, b, a] = self.0;
        let [r, g, b] = [r, g, b].map(|light| (light / a.max(1e-6)).powf(1.0 / GAMMA));
        [r, g, b, a].map(|value| (value * 255.0).round() as u8)
    }
}

impl Add for Color {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] + other.0[i]))
    }
}

impl Mul<f32> for Color {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        Self(self.0.map(|value| value * factor))
    }
}

/// The colour at `t` along stops that are in order.
pub fn gradient(stops: &[(f32, u32)], t: f32) -> Color {
    stops.windows(2).fold(hex(stops[0].1), |color, pair| {
        let [(from, _), (to, code)] = [pair[0], pair[1]];
        if t > from {
            color.mix(hex(code), (t - from) / (to - from))
        } else {
            color
        }
    })
}

/// RGBA bytes, each texel the mean of 4×4 points.
pub fn rasterize([width, height]: [u32; 2], picture: impl Fn(Point) -> Color) -> Vec<u8> {
    let texel = |index: u32| {
        let place = |texel: u32, step: u32| texel as f32 + (step as f32 + 0.5) / 4.0;
        let point = |i: u32| [place(index % width, i % 4), place(index / width, i / 4)];
        let sum = (0..16).map(|i| picture(point(i))).fold(CLEAR, Add::add);
        (sum * (1.0 / 16.0)).bytes()
    };
    (0..width * height).flat_map(texel).collect()
}

/// Eases from 0 at `from` to 1 at `to`.
pub fn smooth(from: f32, to: f32, x: f32) -> f32 {
    let t = ((x - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// The distance from the nearest multiple of `period`, signed.
pub fn nearest(x: f32, period: f32) -> f32 {
    x - (x / period).round() * period
}

pub fn disc([x, y]: Point, center: Point, radius: f32) -> f32 {
    (x - center[0]).hypot(y - center[1]) - radius
}

pub fn rounded_box([x, y]: Point, center: Point, half: Point, radius: f32) -> f32 {
    let dx = (x - center[0]).abs() - half[0] + radius;
    let dy = (y - center[1]).abs() - half[1] + radius;
    dx.max(0.0).hypot(dy.max(0.0)) + dx.max(dy).min(0.0) - radius
}

/// The distance from a line through `points`.
pub fn stroke(p: Point, points: &[Point]) -> f32 {
    let segment = |ends: &[Point]| {
        let [dx, dy] = [ends[1][0] - ends[0][0], ends[1][1] - ends[0][1]];
        let [x, y] = [p[0] - ends[0][0], p[1] - ends[0][1]];
        let t = ((x * dx + y * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
        (x - t * dx).hypot(y - t * dy)
    };
    points.windows(2).map(segment).fold(f32::MAX, f32::min)
}

/// A convex polygon whose corners go clockwise.
pub fn polygon([x, y]: Point, corners: &[Point]) -> f32 {
    let side = |(a, b): (&Point, &Point)| {
        let [dx, dy] = [b[0] - a[0], b[1] - a[1]];
        ((x - a[0]) * dy - (y - a[1]) * dx) / dx.hypot(dy)
    };
    corners
        .iter()
        .zip(corners.iter().cycle().skip(1))
        .map(side)
        .fold(f32::MIN, f32::max)
}

/// Smooth noise in −1..1, with features about one unit wide.
pub fn noise(x: f32, y: f32) -> f32 {
    let corner = |dx: i32, dy: i32| {
        let (column, row) = (x.floor() as i32 + dx, y.floor() as i32 + dy);
        let mut hash = (column.wrapping_mul(73_856_093) ^ row.wrapping_mul(19_349_663)) as u32;
        for _ in 0..2 {
            hash = (hash ^ (hash >> 15)).wrapping_mul(0x2c1b_3c6d);
        }
        (hash >> 8) as f32 / 8_388_608.0 - 1.0
    };
    let [s, t] = [x, y].map(|value| smooth(0.0, 1.0, value - value.floor()));
    let row = |dy| corner(0, dy) * (1.0 - s) + corner(1, dy) * s;
    row(0) * (1.0 - t) + row(1) * t
}

/// Five octaves of [`noise`], each turned to hide the grid.
pub fn rough(mut x: f32, mut y: f32) -> f32 {
    let (mut sum, mut weight) = (0.0, 0.55);
    for _ in 0..5 {
        sum += weight * noise(x, y);
        (x, y, weight) = (
            1.6 * x + 1.2 * y + 5.3,
            1.6 * y - 1.2 * x + 1.7,
            weight * 0.5,
        );
    }
    sum
}
