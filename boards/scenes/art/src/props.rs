//! The crate, its face, the studio, the television and the boat.

use crate::paint::*;

/// The grain of a board that runs along x. `board` picks one of many.
fn grain(x: f32, y: f32, board: f32, [dark, light]: [u32; 2]) -> Color {
    let (x, y) = (x + board * 131.0, y + board * 57.0);
    let rings = (y * 1.1 + 9.0 * rough(x / 70.0, y / 14.0)).sin();
    let fibres = noise(x / 14.0, y * 1.3);
    let tone = 0.58 + 0.2 * rings + 0.24 * fibres + 0.25 * rough(x / 40.0, y / 9.0);
    hex(dark)
        .mix(hex(light), tone)
        .lit(1.0 + 0.2 * noise(board * 3.0, 0.0))
}

/// A domed metal head, lit from the top left.
fn stud(under: Color, p: Point, [x, y]: Point, radius: f32, metal: u32) -> Color {
    let shine = smooth(
        radius * 1.3,
        0.0,
        disc(p, [x - radius * 0.35, y - radius * 0.4], 0.0),
    );
    under
        .shadow(disc(p, [x + 0.4, y + 0.9], radius + 0.3), 1.0, 0.75)
        .fill(disc(p, [x, y], radius), hex(metal).lit(0.2 + 1.1 * shine))
}

/// One side of the crate, 128×128.
pub fn wood(p: Point) -> Color {
    const FRAME: f32 = 15.0;
    const PLANK: f32 = (128.0 - 2.0 * FRAME) / 5.0;
    let [x, y] = p;
    let plank = ((y - FRAME) / PLANK).floor();
    let gap = nearest(y - FRAME, PLANK);
    let inside = rounded_box(p, [64.0; 2], [64.0 - FRAME; 2], 0.0);
    let planks = grain(x, y, plank, [0x8a5220, 0xdca55e])
        .lit(1.0 + 0.4 * smooth(1.0, 0.0, (gap - 1.6).abs()))
        .shadow(gap.abs() - 0.7, 0.6, 0.9)
        .shadow(-rounded_box(p, [65.0, 66.0], [48.0; 2], 2.0), 4.0, 0.85);

    let [from_side, from_end] = [x, y].map(|value| 64.0 - (value - 64.0).abs());
    let frame_wood = [0x9c6028, 0xeab872];
    let frame = if from_end < FRAME {
        grain(x, y, 7.0 + (y / 64.0).floor(), frame_wood)
    } else {
        grain(y, x, 11.0 + (x / 64.0).floor(), frame_wood)
    };
    let frame = frame.lit(1.0 + 0.45 * smooth(1.6, 0.4, inside)).shadow(
        (from_end - FRAME).abs() - 0.4,
        0.5,
        if from_side < FRAME { 0.8 } else { 0.0 },
    );

    let corner = [from_side, from_end];
    let arm = |half| rounded_box(corner, [0.0; 2], half, 4.0);
    let bracket = arm([28.0, 11.0]).min(arm([11.0, 28.0]));
    let iron =
        hex(0x4b525c).lit(1.0 + 0.5 * rough(x / 5.0, y / 5.0) + 1.2 * smooth(-1.4, -0.3, bracket));
    let side = planks
        .fill(-inside, frame)
        .shadow(bracket - 0.6, 1.2, 0.7)
        .fill(bracket, iron);
    [[6.0, 6.0], [22.0, 5.5], [5.5, 22.0]]
        .iter()
        .fold(side, |side, &[a, b]| {
            let mirrored = |at: f32, inset: f32| if at < 64.0 { inset } else { 128.0 - inset };
            stud(side, p, [mirrored(x, a), mirrored(y, b)], 2.1, 0xd8dde4)
        })
}

/// A grin on a clear ground, 96×96.
pub fn face(p: Point) -> Color {
    let ink = hex(0x2a1408);
    let head = disc(p, [48.0; 2], 43.0);
    let skin = gradient(
        &[(0.0, 0xfff27a), (42.0, 0xffd21e), (78.0, 0xf59a0c)],
        disc(p, [38.0, 28.0], 0.0),
    );
    let mut color = CLEAR.fill(head - 2.5, ink).fill(head, skin);
    for x in [33.0, 63.0] {
        let cheek = disc(p, [48.0 + (x - 48.0) * 1.9, 50.0], 0.0);
        color = color
            .mix(hex(0xff6a3c), 0.6 * smooth(10.0, 2.0, cheek))
            .fill(rounded_box(p, [x, 35.0], [5.5, 9.5], 5.5), ink)
            .fill(disc(p, [x - 1.5, 30.5], 2.4), WHITE);
    }
    let mouth = disc(p, [48.0, 53.0], 26.0).max(-disc(p, [48.0, -40.0], 96.0));
    let inside = hex(0x6e1414)
        .fill(disc(p, [48.0, 83.0], 14.0), hex(0xf2626a))
        .fill(disc(p, [48.0, -40.0], 103.5), WHITE);
    color.fill(mouth, ink).fill(mouth + 2.2, inside)
}

/// A rod that runs along y, 4×16: an aerial.
pub fn rod([x, _]: Point) -> Color {
    gradient(
        &[
            (0.0, 0x2c3036),
            (1.4, 0x9aa3ae),
            (2.6, 0x4b525c),
            (4.0, 0x22252a),
        ],
        x,
    )
}

/// A studio wall and floor with a pool of shadow, 240×240.
pub fn studio([x, y]: Point) -> Color {
    let glow = disc([x, y * 1.1], [120.0, 110.0], 0.0);
    let wall = gradient(
        &[
            (0.0, 0x3f93a8),
            (70.0, 0x24617e),
            (130.0, 0x122f4c),
            (190.0, 0x090f22),
        ],
        glow,
    );
    let pool = disc([x, (y - 208.0) * 3.4], [120.0, 0.0], 0.0);
    let floor = gradient(
        &[(0.0, 0x58a4b0), (90.0, 0x2f6c84), (190.0, 0x0e2038)],
        pool,
    );
    let under = disc([x, (y - 210.0) * 5.0], [120.0, 0.0], 62.0);
    wall.mix(floor, smooth(160.0, 196.0, y))
        .shadow(under, 40.0, 0.9)
}

/// A side of the television's cabinet, 64×64.
pub fn walnut([x, y]: Point) -> Color {
    grain(x * 2.0, y * 2.0, 3.0, [0x44220f, 0x8d5226])
}

/// The front of the television, 128×96. Its screen is the 88×66 at (11, 15).
pub fn television(p: Point) -> Color {
    let [x, y] = p;
    let plate = rounded_box(p, [64.0, 48.0], [59.5, 43.5], 4.0);
    let bezel = rounded_box(p, [55.0, 48.0], [47.5, 37.0], 7.0);
    let chrome = hex(0xe8ecf0).lit(0.6 + 0.4 * ((x + y) / 14.0).sin());
    let slots = rounded_box([x, nearest(y - 1.0, 4.0)], [113.0, 0.0], [7.0, 0.9], 0.9)
        .max((y - 73.0).abs() - 11.0);
    let mut color = grain(x, y, 3.0, [0x5a2e14, 0xa5642e])
        .shadow(plate - 0.8, 0.8, 0.8)
        .fill(plate, hex(0xefe2c4).lit(1.0 - y / 260.0))
        .shadow(bezel - 1.0, 1.2, 0.6)
        .fill(bezel, chrome)
        .fill(bezel + 1.6, hex(0x101014))
        .fill(slots, hex(0x3a2c20))
        .fill(disc(p, [113.0, 55.0], 1.7), hex(0xff3020));
    for (at, pointer) in [(21.0, [3.5, -3.5]), (41.0, [-4.6, -1.5])] {
        let mark = stroke(p, &[[113.0, at], [113.0 + pointer[0], at + pointer[1]]]);
        color = stud(
            color.fill(disc(p, [113.0, at], 8.0), chrome),
            p,
            [113.0, at],
            6.3,
            0x5a4a40,
        )
        .fill(mark - 0.7, WHITE);
    }
    color
}

/// The tube's rounded corners and its glare, 88×66, clear elsewhere.
pub fn glass(p: Point) -> Color {
    let tube = rounded_box(p, [44.0, 33.0], [43.0, 32.0], 12.0);
    let glare = smooth(-1.5, -3.5, tube) * smooth(1.0, -1.0, -disc(p, [78.0, 84.0], 88.0));
    CLEAR
        .shadow(-tube - 1.0, 5.0, 0.6)
        .mix(WHITE, 0.16 * glare)
        .fill(-tube, hex(0x101014))
}

/// A boat at sunset, 64×64. No two of its edges are alike, so each wrap mode shows.
pub fn boat(p: Point) -> Color {
    let [x, y] = p;
    let sky = gradient(
        &[
            (0.0, 0x3b4fc0),
            (16.0, 0x9a58c0),
            (30.0, 0xff7a70),
            (44.0, 0xffd070),
        ],
        y,
    );
    let swell = y + 0.9 * (x * std::f32::consts::TAU / 16.0 + (y / 6.0).floor()).sin();
    let sea = gradient(&[(44.0, 0x22c4c8), (64.0, 0x0a4f8e)], y)
        .lit(1.0 + 0.3 * nearest(swell, 6.0).signum());
    sky.fill(disc(p, [12.0, 14.0], 7.0), hex(0xfff08a))
        .fill(
            polygon(p, &[[-12.0, 46.0], [1.0, 31.0], [17.0, 46.0]]),
            hex(0x45307a),
        )
        .fill(45.0 - y, sea)
        .fill(
            polygon(p, &[[39.0, 7.0], [58.0, 42.0], [39.0, 42.0]]),
            WHITE,
        )
        .fill(
            polygon(p, &[[36.0, 14.0], [36.0, 42.0], [21.0, 42.0]]),
            hex(0xe02838),
        )
        .fill(stroke(p, &[[37.5, 6.0], [37.5, 46.0]]) - 0.8, hex(0x1c1430))
        .fill(
            polygon(p, &[[18.0, 44.5], [60.0, 44.5], [54.0, 53.0], [26.0, 53.0]]),
            hex(0x1c1430),
        )
}
