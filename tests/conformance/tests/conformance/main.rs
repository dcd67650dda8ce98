//! The core against the reference model and its own promises. One binary, so it links once.
//!
//! Sweeps are seeded. `TEXLET_SEED=7 TEXLET_SWEEP=50` runs fifty times as many other cases.

mod atlases;
mod builders;
mod chains;
mod cubes;
mod depth;
mod drawing;
mod extras;
mod field;
mod indexed;
mod meshes;
mod near_limits;
mod perspective;
mod quality;
mod reading;
mod refusals;
mod remaps;
mod upright;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};
use std::cell::RefCell;
use texlet::{Paint, Sampler, Sprite, TargetFormat, Texture};
use texlet_conformance::properties::drawing::exempts_little;
use texlet_conformance::{Canvas, Dice, Figure, Verdict};
use texlet_reference::{Census, Image};

fn setting(name: &str, default: u32) -> u32 {
    std::env::var(name).map_or(default, |text| text.parse().expect("a whole number"))
}

/// Checks `property` on `cases` cases, and reports the simplest failure that it can find.
#[track_caller]
fn sweep(cases: u32, property: impl Fn(&mut Dice) -> Verdict) {
    let mut runner = TestRunner::new(Config {
        cases: cases * setting("TEXLET_SWEEP", 1),
        rng_seed: RngSeed::Fixed(setting("TEXLET_SEED", 0).into()),
        max_shrink_iters: 400,
        max_shrink_time: 1000,
        failure_persistence: None,
        ..Config::default()
    });
    let bytes = prop::collection::vec(any::<u8>(), Dice::ENOUGH_BYTES);
    match runner.run(&bytes, |bytes| {
        property(&mut Dice::new(&bytes)).map_err(TestCaseError::fail)
    }) {
        Ok(()) => {}
        Err(TestError::Fail(why, _) | TestError::Abort(why)) => panic!("{why}"),
    }
}

/// A sweep against the tolerance, which also fails if the checker exempts much of it.
#[track_caller]
fn sweep_judged(cases: u32, judge: impl Fn(&mut Dice) -> Result<Census, String>) {
    let total = RefCell::new(Census::default());
    sweep(cases, |dice| {
        judge(dice).map(|census| *total.borrow_mut() += census)
    });
    exempts_little(&total.into_inner()).unwrap();
}

/// The pixels of `canvas` after one draw.
fn draw(texture: &Texture, paint: &Paint, figure: Figure, canvas: &Canvas) -> Image {
    let draw = figure
        .prepare(texture, paint)
        .unwrap_or_else(|error| panic!("{error}: {figure:?}"));
    canvas
        .frame(&canvas.after(|target| draw.render(target)))
        .image
}

/// The default paint with each of `samplers`, for each target.
fn each_paint(samplers: &[Sampler]) -> impl Iterator<Item = Paint> + use<> {
    let paints = |&sampler| {
        TargetFormat::ALL.iter().map(move |&target| Paint {
            sampler,
            ..Paint::new(target)
        })
    };
    samplers
        .iter()
        .flat_map(paints)
        .collect::<Vec<_>>()
        .into_iter()
}

/// A sprite with its top-left corner at `position`.
fn placed(position: [f32; 2]) -> Sprite {
    Sprite {
        position,
        pivot: [0.0; 2],
        ..Sprite::DEFAULT
    }
}

/// A sprite with its centre on the canvas's.
fn centered(texture: &Texture, canvas: &Canvas, degrees: f32, scale: [f32; 2]) -> Figure {
    let middle = |sides: [u32; 2]| sides.map(|side| side as f32 / 2.0);
    let pivot = middle([texture.width(), texture.height()]);
    Figure::Sprite(
        Sprite {
            pivot,
            scale,
            ..placed(middle([canvas.area.width, canvas.area.height]))
        },
        degrees,
    )
}

#[test]
fn misuse_does_not_compile() {
    trybuild::TestCases::new().compile_fail("tests/compile_fail/*.rs");
}
