//! The tiled floor, and the evening sky over it.

use crate::paint::*;

type Direction = [f32; 3];

const SUN: Direction = [0.34, 0.15, -0.928];

/// Marble squares with brass between them, repeating every 128. Its thin lines show each filter.
pub fn tiles([x, y]: Point) -> Color {
    let (x, y) = (x.rem_euclid(128.0), y.rem_euclid(128.0));
    let veins = smooth(0.09, 0.0, rough(x / 30.0 + 3.0, y / 22.0).abs());
    let cloud = rough(x / 12.0, y / 12.0);
    let [dx, dy] = [x, y].map(|value| nearest(value, 64.0).abs());
    let marble = if (x < 64.0) == (y < 64.0) {
        hex(0xf6e8d4).mix(hex(0xb99c8a), 0.45 * veins + 0.2 * cloud)
    } else {
        hex(0x1b2c4a).mix(hex(0x4d6f96), 0.4 * veins + 0.2 * cloud)
    };
    let brass = hex(0xe2a13c);
    marble
        .fill((dx.min(dy) - 7.0).abs() - 0.7, brass)
        .fill((dx + dy - 15.0) * 0.7, brass)
        .fill((dx + dy - 12.0) * 0.7, hex(0xb5302c))
}

fn air([x, y, z]: Direction) -> Color {
    let from_sun = (x * SUN[0] + y * SUN[1] + z * SUN[2]).min(1.0).acos();
    let toward = gradient(
        &[
            (0.0, 0xffc060),
            (0.12, 0xff9a62),
            (0.3, 0xb873a0),
            (0.55, 0x4660b0),
            (1.0, 0x1a2c78),
        ],
        y,
    );
    let away = gradient(
        &[
            (0.0, 0xffc8a8),
            (0.14, 0xf0b0bc),
            (0.36, 0x86a4e0),
            (0.62, 0x4274cc),
            (1.0, 0x1a2c78),
        ],
        y,
    );
    let clear = toward.mix(away, smooth(0.4, 2.0, from_sun));

    let [u, v] = [x, z].map(|value| value / (y + 0.16) * 1.3);
    let cloud = rough(u + 4.0, v * 1.5);
    let sunlit = 0.5 + 3.0 * (cloud - rough(u + 4.04, v * 1.5 - 0.16));
    let cloud_color = gradient(
        &[(0.0, 0x66508e), (0.55, 0xf08a8a), (1.0, 0xffe2b0)],
        sunlit,
    );
    clear
        .mix(
            cloud_color,
            0.9 * smooth(0.02, 0.4, cloud) * smooth(0.06, 0.25, y),
        )
        .mix(hex(0xffe49a), (-from_sun * 7.0).exp() * 1.2)
        .mix(hex(0xfffdf0), smooth(0.055, 0.045, from_sun))
}

fn above(direction @ [x, y, z]: Direction) -> Color {
    let ranges = [
        (0.085, 3.0, 0xb0709a),
        (0.05, 4.5, 0x714c88),
        (0.02, 7.0, 0x3e3366),
    ];
    ranges
        .iter()
        .fold(air(direction), |behind, &(height, detail, code)| {
            let ridge = height * (1.5 - 2.2 * rough(x * detail + detail, z * detail).abs());
            let mist = 0.22 * smooth(ridge, 0.0, y);
            if y < ridge {
                hex(code).mix(hex(0xffb890), mist)
            } else {
                behind
            }
        })
}

/// What lies in a direction: sky and mountains, or a polished floor that mirrors them.
fn world([x, y, z]: Direction) -> Color {
    if y >= 0.0 {
        return above([x, y, z]);
    }
    let [u, v] = [x, z].map(|value| value / y * 110.0);
    tiles([u, v])
        .lit(0.75)
        .mix(above([x, -y, z]), 0.1 + 0.9 * smooth(0.42, 0.02, -y))
}

/// A point of a cube's face as seen from inside, with `right` and `up` in −1..1.
pub fn sky(face: usize, right: f32, up: f32) -> Color {
    let direction = [
        [1.0, up, right],
        [-1.0, up, -right],
        [-right, 1.0, -up],
        [-right, -1.0, up],
        [-right, up, 1.0],
        [right, up, -1.0],
    ][face];
    let length = (1.0 + right * right + up * up).sqrt();
    world(direction.map(|value| value / length))
}
