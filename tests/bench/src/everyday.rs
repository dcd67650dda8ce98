//! The draws that screens are made of, as `everyday.txt` lists them with their limits.

use texlet_reference::{AlphaMode, ColorSpace, Format, Sampler, Sprite, Wrap};

use crate::aim::{Aim, Bounds};
use crate::art::Art;
use crate::case::{Case, Work};
use crate::figure::Figure;
use crate::table::{self, Line};
use crate::workloads::{self, FRAME, Workload};

pub const STRIP_ROWS: usize = FRAME / 10;
pub const TINT: [u8; 3] = [255, 160, 32];
/// A card that is turned away, so that its far side is the shorter.
const CARD: [[f64; 2]; 4] = [[50.0, 30.0], [200.0, 60.0], [200.0, 180.0], [50.0, 210.0]];

/// The cores that the table has columns for.
const CORES: [&str; 2] = ["m4f", "m0"];
/// A filtered row's goal is this share of its peer's count.
const GOAL_OF_PEER: f64 = 1.0 / 3.0;
/// The M55 has this share of the M4F's limit, for filtered sprites with sides of `LARGE` or more.
const M55_OF_M4F: f64 = 0.7;
const LARGE: f64 = 96.0;

/// Each row in `Linear`, then in `Srgb`.
pub fn workloads() -> Vec<Workload> {
    let spaces = [(ColorSpace::Linear, ""), (ColorSpace::Srgb, "-srgb")];
    table::lines(include_str!("../everyday.txt"))
        .flat_map(|line| spaces.map(|(space, suffix)| workload(&line, space, suffix)))
        .collect()
}

/// Whether a sprite of the table has its texels on pixels, so that nothing need be filtered.
pub fn is_on_the_grid(sprite: &Sprite) -> bool {
    sprite.scale == [1.0; 2] && is_upright(sprite)
}

pub fn is_upright(sprite: &Sprite) -> bool {
    sprite.angle.to_degrees().round() % 90.0 == 0.0
}

fn workload(line: &Line, color_space: ColorSpace, suffix: &str) -> Workload {
    let size = ["width", "height"].map(|side| line.number(side));
    let sprite = workloads::centred(size, line.number("degrees"), line.number("scale"));
    let figure = match line.word("figure") {
        "sprite" => Figure::Sprite(sprite),
        "quad" => Figure::Quad(CARD),
        "index" => Figure::Indexed(sprite),
        "mesh" => Figure::Mesh(sprite),
        other => panic!("no figure is called {other}"),
    };
    let (source, alpha_mode) = match line.word("source").strip_suffix("-premultiplied") {
        Some(source) => (source, AlphaMode::Premultiplied),
        None => (line.word("source"), AlphaMode::Coverage),
    };
    let case = Case {
        art: Some(Art::named(line.word("art"))),
        format: Format::from_name(source),
        size,
        has_chain: line.word("mips") == "yes",
        color_space,
        alpha_mode,
        sampler: Sampler {
            wrap: [Wrap::Clamp; 2],
            ..Sampler::TRILINEAR
        },
        opacity: line.number("opacity"),
        tint: if line.word("tinted") == "yes" {
            TINT
        } else {
            [255; 3]
        },
        target: Format::from_name(line.word("screen")),
        strip_rows: STRIP_ROWS,
        ..workloads::plain(Work::Screen(figure))
    };

    let is_sprite = matches!(figure, Figure::Sprite(_));
    let is_filtered = !(is_sprite && is_on_the_grid(&sprite));
    let is_large = size
        .iter()
        .all(|&side| side as f64 * sprite.scale[0] >= LARGE);
    let peer = |core| line.figure(&format!("{core}-peer"));
    let [m4f, m0] = CORES.map(|core| Bounds {
        limit: line.number(&format!("{core}{suffix}")),
        goal: peer(core)
            .filter(|_| is_filtered)
            .map(|peer| GOAL_OF_PEER * peer),
    });
    Workload {
        aim: Aim::Fixed { m4f, m0 },
        m55: (is_sprite && is_filtered && is_large).then(|| m4f.times(M55_OF_M4F)),
        quoted_peers: Vec::from_iter(
            CORES
                .into_iter()
                .filter_map(|core| Some((core, peer(core)?))),
        ),
        ..Workload::new(format!("{}{suffix}", line.word("name")), case)
    }
}

#[cfg(test)]
mod tests {
    use xtask::cores::{M0, M4F, M33, M55, RV32};

    use super::*;

    #[test]
    fn other_cores_take_their_limits_from_the_m4f_and_the_m0() {
        let all = workloads();
        let limits = |name: &str| {
            let workload = all.iter().find(|workload| workload.name == name).unwrap();
            [M4F, M33, M55, M0, RV32].map(|core| workload.fixed_bounds(&core).unwrap().limit)
        };
        assert_eq!(limits("photo-32"), [60.0, 60.0, 42.0, 105.0, 105.0]);
        assert_eq!(limits("hand-srgb"), [100.0, 100.0, 100.0, 185.0, 185.0]);
        assert_eq!(limits("copy"), [1.0, 1.0, 1.0, 1.5, 1.5]);
    }
}
