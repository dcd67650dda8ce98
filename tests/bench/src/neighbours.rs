//! `--neighbours`: seeded variations of each everyday row, which stands for a class of draws.

use oorandom::Rand32;
use texlet_reference::{Format, Sprite};

use crate::aim::{Aim, Bounds};
use crate::case::{Case, Work};
use crate::everyday::{is_on_the_grid, is_upright};
use crate::figure::Figure;
use crate::sweep::{self, pick};
use crate::workloads::{self, Workload};

const EACH: usize = 6;
const OF_THE_LIMIT: f64 = 1.2;

/// Formats that should cost about the same to read, or to draw into.
const ALIKE: [&[Format]; 6] = [
    &[Format::Rgb565, Format::Rgb565Be],
    &[Format::Bgra8, Format::Rgba8],
    &[Format::Bgr8, Format::Rgb8],
    &[Format::Bgrx8, Format::Bgr8, Format::Rgb8],
    &[Format::I8, Format::I4],
    &[Format::Bc1, Format::Bc1a],
];

/// The neighbours of a row, if it is an everyday one. They do not depend on what else is chosen.
pub fn of(row: &Workload, seed: u64) -> Vec<Workload> {
    let (Work::Screen(figure), Aim::Fixed { m4f, m0 }) = (&row.case.work, row.aim) else {
        return Vec::new();
    };
    let mix = |sum: u64, byte| sum.wrapping_mul(131).wrapping_add(u64::from(byte));
    let mut random = Rand32::new(row.name.bytes().fold(seed, mix));
    let wider = |bounds: Bounds| Bounds::limit(OF_THE_LIMIT * bounds.limit);
    let neighbour = |_| {
        let case = varied(&row.case, figure, &mut random);
        Workload {
            aim: Aim::Fixed {
                m4f: wider(m4f),
                m0: wider(m0),
            },
            m55: row.m55.map(wider),
            ..Workload::new(format!("{}: {}", row.name, sweep::describe(&case)), case)
        }
    };
    (0..EACH).map(neighbour).collect()
}

fn varied(case: &Case, figure: &Figure, random: &mut Rand32) -> Case {
    let growth = between(random, 0.8, 1.2);
    let size = case
        .size
        .map(|side| (side as f64 * growth).round() as usize + random.rand_range(0..2) as usize);
    // Fading an opaque copy makes it a blend, which is another class.
    let is_plain_copy = matches!(figure, Figure::Sprite(sprite) if is_on_the_grid(sprite))
        && ![Format::Rgb565A8, Format::A8].contains(&case.format);
    let fades = random.rand_range(0..3) == 0 && !is_plain_copy;
    let figure = match figure {
        Figure::Sprite(sprite) => Figure::Sprite(moved(sprite, size, random)),
        Figure::Indexed(sprite) => Figure::Indexed(moved(sprite, size, random)),
        Figure::Mesh(sprite) => Figure::Mesh(moved(sprite, size, random)),
        Figure::Quad(corners) => {
            Figure::Quad(corners.map(|corner| corner.map(|at| at + between(random, -12.0, 12.0))))
        }
    };
    Case {
        work: Work::Screen(figure),
        size,
        format: alike(case.format, random),
        target: alike(case.target, random),
        opacity: if fades {
            random.rand_range(32..255) as u8
        } else {
            case.opacity
        },
        ..case.clone()
    }
}

/// A sprite stays on the grid, upright or turned, as it was.
fn moved(sprite: &Sprite, size: [usize; 2], random: &mut Rand32) -> Sprite {
    let quarters = 90.0 * f64::from(random.rand_range(0..4));
    let degrees = if is_upright(sprite) {
        let degrees = sprite.angle.to_degrees().round();
        if degrees == 0.0 {
            0.0
        } else {
            pick(random, &[degrees, degrees + 180.0])
        }
    } else if random.rand_range(0..3) == 0 {
        quarters + pick(random, &[-1.0, 1.0]) * between(random, 0.1, 2.0)
    } else {
        quarters + between(random, 2.0, 88.0)
    };
    let scale = match sprite.scale[0] {
        1.0 => 1.0,
        scale => between(random, 0.9 * scale, 1.1 * scale),
    };
    let mut moved = workloads::centred(size, degrees, scale);
    let is_sideways = degrees % 180.0 == 90.0;
    for axis in 0..2 {
        let shift = between(random, -8.0, 8.0);
        moved.position[axis] += match is_on_the_grid(sprite) {
            true => shift.round() + moved.pivot[axis ^ usize::from(is_sideways)].fract(),
            false => shift,
        };
    }
    moved
}

fn alike(format: Format, random: &mut Rand32) -> Format {
    let family = ALIKE.iter().find(|family| family[0] == format);
    family.map_or(format, |family| pick(random, family))
}

/// A multiple of 1/1024, which firmware's `f32` holds exactly.
fn between(random: &mut Rand32, least: f64, most: f64) -> f64 {
    let number = least + (most - least) * f64::from(random.rand_float());
    (number * 1024.0).round() / 1024.0
}
