//! Every draw and decode fits a small thread's stack on a host, with vectors of any width.
//!
//! The limit is for optimised code: `cargo test --release -p texlet-conformance --test stack`.
#![allow(unsafe_code)]

use std::array::from_fn;
use std::hint::black_box;
use texlet::{Cube, CubeLayout, DepthBuffer, Format, Paint, Pipeline, Skybox, TargetFormat, View};
use texlet_conformance::{Canvas, Dice, Figure, Picture, Scene, Stored};

const LIMIT: usize = 16 * 1024;
const PAINTED: usize = 256 * 1024;
const MARK: u8 = 0xa5;

const PIPELINES: [(&str, Pipeline); 5] = [
    ("ALL", Pipeline::ALL),
    ("SIMD_256", Pipeline::SIMD_256),
    ("SIMD_128", Pipeline::SIMD_128),
    ("PORTABLE", Pipeline::PORTABLE),
    ("GENERAL", Pipeline::GENERAL),
];

/// Marks the stack below the caller's frame, and returns the lowest address marked.
#[inline(never)]
fn paint_stack() -> usize {
    black_box(&mut [MARK; PAINTED]).as_ptr().expose_provenance()
}

/// Keeps the frame of `work` out of the caller's.
#[inline(never)]
fn call<T>(work: impl FnOnce() -> T) -> T {
    black_box(work())
}

/// What `work` returns, and the bytes of stack that it took.
#[inline(never)]
fn measured<T>(work: impl FnOnce() -> T) -> (T, usize) {
    let bottom = paint_stack();
    let result = call(work);
    // SAFETY: the bytes are this thread's own stack, which `paint_stack` has just written.
    let byte_at = |offset| unsafe {
        std::ptr::with_exposed_provenance::<u8>(bottom + offset).read_volatile()
    };
    let untouched = (0..PAINTED)
        .take_while(|&offset| byte_at(offset) == MARK)
        .count();
    (result, PAINTED - untouched)
}

/// Runs `case` on seeded dice. It returns its deepest use of the stack, and what that was for.
fn assert_fits(cases: u64, case: impl Fn(&mut Dice) -> (usize, String)) {
    let run = |seed| {
        let mut rng = fastrand::Rng::with_seed(seed);
        case(&mut Dice::new(
            &[(); Dice::ENOUGH_BYTES].map(|()| rng.u8(..)),
        ))
    };
    let (bytes, what) = (0..cases).map(run).max().unwrap();
    assert!(bytes <= LIMIT, "{bytes} bytes of stack for {what}");
}

/// The deepest use of the stack in any pipeline, to prepare and render.
fn deepest(
    paint: &Paint,
    canvas: &Canvas,
    mut draw: impl FnMut(&Paint, &mut texlet::Target) -> Result<(), texlet::Error>,
) -> (usize, &'static str) {
    let mut deepest = (0, "");
    for (name, pipeline) in PIPELINES {
        canvas.after(|target| {
            let (outcome, bytes) = measured(|| draw(&Paint { pipeline, ..*paint }, target));
            deepest = deepest.max((bytes, name));
            outcome
        });
    }
    deepest
}

fn scene_stack(scene: &Scene) -> (usize, String) {
    let stored = scene.picture.store();
    let texture = stored.texture();
    let (bytes, pipeline) = deepest(&scene.paint, &scene.canvas, |paint, target| {
        scene.figure.prepare(&texture, paint)?.render(target)
    });
    (bytes, format!("{pipeline}: {scene:?}"))
}

#[test]
fn the_measure_sees_a_frame_of_known_size() {
    let ((), bytes) = measured(|| _ = black_box(&mut [0_u8; 20_000]));
    assert!((19_000..22_000).contains(&bytes), "{bytes}");
}

#[test]
#[cfg_attr(debug_assertions, ignore = "the limit is for optimised code")]
fn every_shape_fits() {
    for roll in Figure::ROLLS {
        assert_fits(300, |dice| scene_stack(&Scene::any(dice, roll)));
    }
    assert_fits(100, |dice| scene_stack(&Scene::shrunk_cell(dice)));
}

#[test]
#[cfg_attr(debug_assertions, ignore = "the limit is for optimised code")]
fn spans_and_depth_tests_fit() {
    assert_fits(300, |dice| {
        let scene = Scene::any(dice, Figure::triangle);
        let (stored, area) = (scene.picture.store(), scene.canvas.area);
        let texture = stored.texture();
        let mut depths = vec![DepthBuffer::FAR; (area.width * area.height) as usize];
        let (bytes, pipeline) = deepest(&scene.paint, &scene.canvas, |paint, target| {
            let draw = scene.figure.prepare(&texture, paint)?;
            draw.render_span(target, area.y, area.columns())?;
            let mut depth = DepthBuffer::new(area.width, area.height, &mut depths, 0.001, 2000.0)?;
            draw.render_with_depth(target, &mut depth)
        });
        (bytes, format!("{pipeline}: {scene:?}"))
    });
}

#[test]
#[cfg_attr(debug_assertions, ignore = "the limit is for optimised code")]
fn a_skybox_fits() {
    assert_fits(200, |dice| {
        let face = Picture {
            size: [dice.between(16, 31); 2],
            levels: dice.pick(&[1, 5]),
            transform: None,
            ..Picture::roll(dice)
        };
        let stored: [_; 6] = from_fn(|_| face.store());
        let cube = Cube::new(
            &stored.each_ref().map(Stored::texture),
            CubeLayout::SeenFromInside,
        )
        .unwrap();
        let target = dice.pick(TargetFormat::ALL);
        let (paint, canvas) = (dice.paint(target), Canvas::roll(dice, target));
        let (sin, cos) = dice.signed(3.2).sin_cos();
        let view = View {
            rotation: [[cos, 0.0, sin], [0.0, 1.0, 0.0], [-sin, 0.0, cos]],
            focal_length: 12.0 * dice.factor(3.0),
            center: canvas.point(dice, 4.0),
        };
        let (bytes, pipeline) = deepest(&paint, &canvas, |paint, target| {
            Skybox::new(&cube, paint, &view)?.render(target)
        });
        (bytes, format!("{pipeline}: {face:?} {paint:?} {view:?}"))
    });
}

#[test]
#[cfg_attr(debug_assertions, ignore = "the limit is for optimised code")]
fn decoding_and_building_a_chain_fit() {
    for &format in Format::ALL {
        assert_fits(10, |dice| {
            let picture = Picture::roll_in(dice, format);
            let stored = picture.store();
            let texture = stored.texture();
            let mut rgba = vec![0; 4 * (picture.size[0] * picture.size[1]) as usize];
            let mut mips = vec![0; texture.mips_bytes()];
            let ((), bytes) = measured(|| {
                texture.decode(0, &mut rgba).unwrap();
                assert_eq!(texture.build_mips(&mut mips).is_ok(), format.is_writable());
            });
            (bytes, format!("{picture:?}"))
        });
    }
}
