//! The covers of the cards.

use std::f32::consts::TAU;

use crate::paint::{
    Color, Point, WHITE, disc, gradient, hex, nearest, polygon, rounded_box, stroke,
};

/// They are drawn in a square of this side.
pub const SIDE: f32 = 80.0;
pub const COUNT: u32 = 6;

/// All the covers, one below another.
pub fn covers([x, y]: Point) -> Color {
    let (side, middle) = (SIDE, [40.0; 2]);
    let (index, p @ [x, y]) = ((y / side) as u32, [x, y % side]);
    let sky = |top, bottom| gradient(&[(0.0, top), (side, bottom)], y);
    let radius = disc(p, middle, 0.0);
    let picture = match index {
        0 => sky(0x2b1a66, 0xff5a7a).fill(
            disc(p, [40.0, 42.0], 23.0).max(if y > 42.0 {
                1.2 - nearest(y, 6.0).abs()
            } else {
                -1.0
            }),
            hex(0xffd45a),
        ),
        1 => sky(0x18b0a0, 0x0a5a70)
            .fill(
                radius - 30.0,
                hex(0x14161c).lit(1.6 + nearest(radius, 3.0).signum()),
            )
            .fill(radius - 11.0, hex(0xff7040))
            .fill(radius - 2.0, WHITE),
        2 => sky(0x6ab8ff, 0xe8f4ff)
            .fill(disc(p, [60.0, 20.0], 8.0), hex(0xfff2a0))
            .fill(
                polygon(p, &[[54.0, 34.0], [96.0, 80.0], [20.0, 80.0]]),
                hex(0x4a6a9a),
            )
            .fill(
                polygon(p, &[[26.0, 22.0], [66.0, 80.0], [-14.0, 80.0]]),
                hex(0x243a60),
            ),
        3 => sky(0xffc030, 0xf07818).fill(
            stroke(
                p,
                &[
                    [12.0, 44.0],
                    [26.0, 44.0],
                    [34.0, 18.0],
                    [46.0, 62.0],
                    [54.0, 40.0],
                    [68.0, 40.0],
                ],
            ) - 3.0,
            hex(0x301830),
        ),
        4 => sky(0x0c3a2a, 0x1c7a48)
            .fill(
                radius - 20.0 - 9.0 * ((y - 40.0).atan2(x - 40.0) * 7.0).cos(),
                hex(0xfff0f4),
            )
            .fill(radius - 7.0, hex(0xffb020)),
        _ => sky(0xd82850, 0x5a1080).fill(
            nearest(y + 5.0 * (x * TAU / 40.0).sin(), 16.0).abs() - 2.5,
            hex(0xffd8e0),
        ),
    };
    picture.fill(-rounded_box(p, middle, [38.0; 2], 0.0), hex(0xf0f0f0))
}
