//! `--pairs`: draws whose limit is a multiple of what a simpler way to the same reads takes.

use texlet_reference::{ColorSpace, Format, Sampler, Wrap};

use crate::aim::{Aim, Bounds};
use crate::case::{Case, Work};
use crate::cliffs::SOURCES;
use crate::everyday::{STRIP_ROWS, TINT};
use crate::figure::Figure;
use crate::sweep;
use crate::workloads::{self, FRAME, Workload};

/// A page half way through a flip, so that depth changes along a row. It covers about 137×137 pixels.
const PAGE: [[f64; 2]; 4] = [[50.0, 40.0], [190.0, 65.0], [190.0, 175.0], [50.0, 200.0]];
const PAGE_SIDE: f64 = 137.0;
/// The same page two pixels wide, and a floor tile two pixels high.
const EDGE_ON: [[[f64; 2]; 4]; 2] = [
    [[119.0, 10.0], [121.0, 80.0], [121.0, 160.0], [119.0, 230.0]],
    [[80.0, 119.0], [160.0, 119.0], [230.0, 121.0], [10.0, 121.0]],
];

const PERSPECTIVE_OF_SPRITE: f64 = 1.5;
const SPANS_OF_RENDER: f64 = 1.0;

pub fn workloads() -> Vec<Workload> {
    let mut all = Vec::new();
    for (index, format) in SOURCES.split(' ').map(Format::from_name).enumerate() {
        let plain = on_screen(format, 128, false);
        all.extend(page_and_sprite(match index % 3 {
            0 => Case {
                tint: TINT,
                ..plain
            },
            1 => Case {
                opacity: 128,
                ..plain
            },
            _ => Case {
                opacity: 200,
                tint: TINT,
                color_space: ColorSpace::Srgb,
                ..plain
            },
        }));
    }
    for format in [Format::Rgb565, Format::Rgb565A8, Format::Bc1, Format::Bc3] {
        let dial = on_screen(format, 240, true);
        all.extend(page_and_sprite(Case {
            opacity: 200,
            ..dial
        }));
    }
    all.extend(page_and_sprite(on_screen(Format::Bc1, 240, true)));
    for (name, corners) in ["upright", "level"].into_iter().zip(EDGE_ON) {
        let work = Work::Screen(Figure::Quad(corners));
        let case = Case {
            work,
            ..on_screen(Format::Rgb565, 240, true)
        };
        all.push(Workload::new(format!("nearly edge-on quad, {name}"), case));
    }
    let turned = workloads::plain(Work::Draw(workloads::turned([256; 2], FRAME, 30.0, 1.5)));
    for (name, case) in [("turned fill", turned), ("floor", workloads::floor(0.0))] {
        all.push(Workload::new(name, case.clone()));
        all.extend([32, 240].map(|span_pixels| Workload {
            aim: Aim::Times(Bounds::limit(SPANS_OF_RENDER), name),
            ..Workload::new(
                format!("{name} in spans of {span_pixels}"),
                Case {
                    span_pixels,
                    ..case.clone()
                },
            )
        }));
    }
    all
}

/// A picture as a turned sprite of the page's area.
fn on_screen(format: Format, side: usize, has_chain: bool) -> Case {
    let sprite = workloads::centred([side; 2], 25.0, PAGE_SIDE / side as f64);
    Case {
        format,
        size: [side; 2],
        has_chain,
        sampler: Sampler {
            wrap: [Wrap::Clamp; 2],
            ..Sampler::TRILINEAR
        },
        strip_rows: STRIP_ROWS,
        ..workloads::plain(Work::Screen(Figure::Sprite(sprite)))
    }
}

fn page_and_sprite(sprite: Case) -> [Workload; 2] {
    let page = Case {
        work: Work::Screen(Figure::Quad(PAGE)),
        ..sprite.clone()
    };
    let name = &*sweep::describe(&sprite).leak();
    [
        Workload::new(name, sprite),
        Workload {
            aim: Aim::Times(Bounds::limit(PERSPECTIVE_OF_SPRITE), name),
            ..Workload::new(sweep::describe(&page), page)
        },
    ]
}
