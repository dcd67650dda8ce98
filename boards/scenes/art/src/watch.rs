//! The watch: a dial, and hands that point up.

use std::f32::consts::TAU;

use crate::paint::*;

const LUME: u32 = 0xe4f6e0;
const ORANGE: u32 = 0xff6a1e;

/// Polished steel with a ridge at `across` = 0.
fn steel(across: f32) -> Color {
    hex(0xf4f6fa).mix(hex(0x8f9aab), smooth(-0.3, 0.3, across))
}

/// The maker's name, as strokes on a grid 2 wide and 2 high.
fn name([x, y]: Point) -> f32 {
    const T: &[&[Point]] = &[&[[0.0, 0.0], [2.0, 0.0]], &[[1.0, 0.0], [1.0, 2.0]]];
    const E: &[&[Point]] = &[
        &[[1.9, 0.0], [0.2, 0.0], [0.2, 2.0], [1.9, 2.0]],
        &[[0.2, 1.0], [1.6, 1.0]],
    ];
    const X: &[&[Point]] = &[&[[0.0, 0.0], [2.0, 2.0]], &[[2.0, 0.0], [0.0, 2.0]]];
    const L: &[&[Point]] = &[&[[0.2, 0.0], [0.2, 2.0], [1.9, 2.0]]];
    const UNIT: f32 = 4.0;
    let letter = |(index, strokes): (usize, &[&[Point]])| {
        let p = [(x + 31.5 - 11.0 * index as f32) / UNIT, (y + 54.5) / UNIT];
        strokes
            .iter()
            .map(|points| stroke(p, points) * UNIT)
            .fold(f32::MAX, f32::min)
    };
    [T, E, X, L, E, T]
        .into_iter()
        .enumerate()
        .map(letter)
        .fold(f32::MAX, f32::min)
}

/// The dial in its case, 240×240. The date shows in the 20×14 at (190, 113).
pub fn dial([x, y]: Point) -> Color {
    let p @ [x, y] = [x - 120.0, y - 120.0];
    let (radius, angle) = (x.hypot(y), x.atan2(-y));
    // Across and along the nearest of `count` spokes.
    let spoke = |[x, y]: Point, count: f32| {
        let (sine, cosine) = nearest(x.atan2(-y), TAU / count).sin_cos();
        [x.hypot(y) * sine, x.hypot(y) * cosine]
    };
    let sheen = (angle + 0.7).cos().powi(4) + 0.09 * noise(angle * 70.0, radius / 60.0);
    let sunburst = gradient(
        &[(-0.1, 0x061634), (0.45, 0x123f86), (1.1, 0x3a86dc)],
        sheen,
    )
    .lit(1.15 - 0.6 * (radius / 108.0).powi(3));

    let hour = (angle / TAU * 12.0).round().rem_euclid(12.0) as u32;
    let index = |p: Point| {
        let [across, along] = spoke(p, 12.0);
        match hour {
            0 => rounded_box([across.abs(), along], [4.5, 84.0], [3.5, 11.0], 0.8),
            3 => rounded_box(p, [80.0, 0.0], [12.0, 9.0], 1.5),
            6 | 9 => rounded_box([across, along], [0.0, 84.0], [4.0, 11.0], 0.8),
            _ => rounded_box([across, along], [0.0, 86.5], [3.0, 8.5], 0.8),
        }
    };
    let tick = |count, half| rounded_box(spoke(p, count), [0.0, 102.5], half, 0.0);
    let face = sunburst
        .shadow(98.0 - radius, 0.5, 0.55)
        .fill(tick(60.0, [0.55, 2.8]), hex(0xd5e0f0))
        .fill(tick(12.0, [1.3, 3.0]), hex(ORANGE))
        .fill((radius - 66.0).abs() - 0.15, sunburst.lit(2.2))
        .fill(name(p) - 0.65, WHITE)
        .shadow(index([x - 1.0, y - 1.8]), 1.6, 0.8)
        .fill(index(p), steel(index([x + 0.4, y + 0.4]) - index(p)))
        .fill(index(p) + 1.5, hex(LUME))
        .shadow(107.0 - disc(p, [1.0, 2.0], 0.0), 3.0, 0.7);

    let polish = 0.42 + 0.38 * (2.0 * angle + 1.4).cos() + 0.16 * (5.0 * angle).sin();
    let bezel = if radius < 111.0 { 1.0 - polish } else { polish };
    let case = gradient(
        &[(-0.1, 0x2a2f38), (0.45, 0x9aa3b0), (1.0, 0xffffff)],
        bezel,
    );
    face.fill(108.0 - radius, case)
        .shadow((radius - 111.0).abs() - 0.3, 0.5, 0.6)
        .fill(119.0 - radius, hex(0x080c10))
}

/// A steel hand with a luminous inlay and a soft shadow, about a pivot at (0, 0).
pub fn steel_hand(p: Point, half_width: f32, length: f32) -> Color {
    let (shoulder, root) = (2.2 * half_width - length, half_width * 0.6);
    let outline = polygon(
        p,
        &[
            [0.0, -length],
            [half_width, shoulder],
            [root, 2.0],
            [-root, 2.0],
            [-half_width, shoulder],
        ],
    );
    let inlay = (outline + 2.0).max(p[1] + 18.0);
    CLEAR
        .shadow(outline - 0.6, 1.4, 0.9)
        .fill(outline, steel(p[0]))
        .fill(inlay - 0.5, hex(0x39424e))
        .fill(inlay, hex(LUME))
}

pub fn second_hand(p: Point) -> Color {
    let needle = polygon(p, &[[-0.6, -100.0], [0.6, -100.0], [1.1, 0.0], [-1.1, 0.0]]);
    CLEAR.fill(
        needle.min(rounded_box(p, [0.0, 10.0], [2.0, 10.0], 1.0)),
        hex(ORANGE),
    )
}

/// The cap over the hands' pivot, 14×14.
pub fn cap(p: Point) -> Color {
    let rim = disc(p, [7.0; 2], 5.0);
    CLEAR
        .shadow(rim, 2.0, 0.7)
        .fill(rim, hex(ORANGE))
        .fill(rim + 2.8, steel((p[0] + p[1] - 14.0) / 8.0))
}
