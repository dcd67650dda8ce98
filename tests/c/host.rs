//! The C suite, linked with `texlet-ffi` as Rust builds it for tests: with overflow checks on.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int};
use std::sync::{Barrier, Mutex};
use std::thread;

use texlet::*;
use texlet_ffi::status::texlet_status;

const SIDE: u32 = 32;
type Frame = [u8; (SIDE * SIDE * 4) as usize];

#[link(name = "suite", kind = "static")]
unsafe extern "C" {
    fn draw_scene(scene: u32, frame: &mut Frame) -> i32;
    fn noise() -> &'static [u8; 4096];
}

/// The suite keeps its fixtures in statics, so its tests take turns.
static TURN: Mutex<()> = Mutex::new(());
static FAILURES: Mutex<Vec<String>> = Mutex::new(Vec::new());

#[unsafe(no_mangle)]
unsafe extern "C" fn suite_fail(file: *const c_char, line: c_int, what: *const c_char) {
    // SAFETY: the suite passes string constants.
    let [file, what] = [file, what].map(|text| unsafe { CStr::from_ptr(text) }.to_string_lossy());
    FAILURES
        .lock()
        .unwrap()
        .push(format!("{file}:{line}: {what}"));
}

macro_rules! c_tests {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            unsafe extern "C" {
                fn $name();
            }
            let turn = TURN.lock();
            // SAFETY: it is this test's turn.
            unsafe { $name() };
            let failures = std::mem::take(&mut *FAILURES.lock().unwrap());
            drop(turn);
            assert!(failures.is_empty(), "{}", failures.join("\n"));
        }
    )*};
}

c_tests! {
    test_bad_textures test_bad_samplers_and_reads test_bad_targets_and_draws test_null_pointers
    test_meshes test_remaps test_extras
    test_overlaps test_dds test_reads test_builders test_cubes test_stores test_materials
    test_by_value
}

/// What `suite/scenes.c` draws.
fn draw_in_rust(scene: usize, noise: &[u8], frame: &mut Frame) -> Result<(), Error> {
    let (format, target_format) = [
        (Format::RGB565, TargetFormat::RGB565),
        (Format::RGBA8, TargetFormat::RGBA8),
        (Format::BGRA8, TargetFormat::BGRX8),
        (Format::BC3, TargetFormat::RGB565_BE),
        (Format::I4, TargetFormat::BGR8),
        (Format::RGB8, TargetFormat::L8),
    ][scene];
    let levels = if scene == 0 { 1 } else { 5 };
    let payload = &noise[..format.payload_bytes(16, 16, levels)?];
    let image = Texture::from_levels(format, 16, 16, levels, payload)?
        .with_color_space([ColorSpace::Linear, ColorSpace::Srgb][scene % 2]);
    let mut paint = Paint::new(target_format);
    paint.sampler = Sampler::DEFAULT.with_anisotropy(1 + scene as u32)?;
    let mut target = Target::with_stride(target_format, SIDE, SIDE, 128, frame)?.at(-2, 1)?;
    target.clear([10, 90, 200, 255]);
    target.set_clip(Rect::new(1, 2, 29, 27));

    let matrix @ [affine @ .., _, _, _] = [0.03, 0.02, -0.3, -0.02, 0.05, 0.1, 0.001, 0.04, 0.2];
    let draw = match scene {
        0 => Draw::affine(&image, &paint, affine)?,
        1 => {
            paint.blend = Blend::Replace;
            Draw::perspective(&image, &paint, matrix)?
        }
        2 => {
            (paint.opacity, paint.tint) = (200, [255, 150, 90]);
            let sprite = Sprite {
                position: [17.25, 14.5],
                pivot: [8.0, 5.0],
                angle: Angle::from_radians(0.5),
                scale: [1.7, 1.0],
                flip: [false, true],
                region: Some(Rect::new(2, 3, 12, 9)),
            };
            Draw::sprite(&image, &paint, &sprite)?
        }
        3 => {
            paint.dither = true;
            Draw::quad(
                &image,
                &paint,
                [[3.0, 2.0], [30.0, 7.0], [25.0, 29.0], [1.0, 22.0]],
            )?
        }
        4 => {
            let vertices = [
                ([1.0, 3.0], 1.0, [0.0, 0.2]),
                ([31.0, 9.0], 2.0, [2.0, 0.0]),
                ([9.0, 30.0], 3.0, [0.5, 1.0]),
            ];
            let vertices = vertices.map(|(position, w, uv)| Vertex { position, w, uv });
            Draw::triangle(&image, &paint, &vertices)?
        }
        _ => {
            let view = View {
                rotation: [[0.8, 0.0, 0.6], [0.0, 1.0, 0.0], [-0.6, 0.0, 0.8]],
                focal_length: 14.0,
                center: [15.0, 18.0],
            };
            let cube = Cube::new(&[image; 6], CubeLayout::SeenFromOutside)?;
            return Skybox::new(&cube, &paint, &view)?.render(&mut target);
        }
    };
    draw.render_span(&mut target, 28, 4..19)?;
    draw.render(&mut target)
}

#[test]
fn c_draws_the_same_bytes_as_rust() {
    let _turn = TURN.lock();
    for scene in 0..6 {
        let (mut from_c, mut from_rust) = ([0; _], [0; _]);
        // SAFETY: it is this test's turn.
        let (status, noise) = unsafe { (draw_scene(scene, &mut from_c), *noise()) };
        assert_eq!(status, 0, "scene {scene}");
        draw_in_rust(scene as usize, &noise, &mut from_rust).unwrap();
        assert!(from_c == from_rust, "scene {scene}");
        let distinct = std::collections::HashSet::<u8>::from_iter(from_c).len();
        assert!(distinct > 50, "scene {scene} is nearly flat");
    }
}

#[test]
fn two_threads_render_one_draw_of_one_texture_at_once() {
    use std::mem::MaybeUninit;
    use texlet_ffi::{draw::*, format::*, paint::*, target::*, texture::*};

    let ok = |status| assert_eq!(status, texlet_status::TEXLET_OK);
    let blocks = Vec::from_iter((0..4096_u32).map(|at| (at * at / 7) as u8));
    let (mut texture, mut draw) = (MaybeUninit::uninit(), MaybeUninit::uninit());
    let paint = texlet_paint_default(&texlet_target_rgba8);
    let matrix = [0.011, 0.004, 0.0, -0.004, 0.011, 0.0];
    // SAFETY: each size is its buffer's, and each struct is used once its `_init` has succeeded.
    let draw = unsafe {
        let (format, payload) = (Some(&texlet_format_bc3), blocks.as_ptr().cast());
        ok(texlet_texture_init(
            Some(&mut texture),
            format,
            64,
            64,
            payload,
            4096,
        ));
        let texture = Some(texture.assume_init_ref());
        ok(texlet_draw_init_affine(
            Some(&mut draw),
            texture,
            Some(&paint),
            matrix.as_ptr(),
        ));
        draw.assume_init()
    };
    let render = |y| {
        let (mut pixels, mut target) = (vec![0_u8; 64 * 64 * 4], MaybeUninit::uninit());
        // SAFETY: as above.
        let target = unsafe {
            let (format, first) = (Some(&texlet_target_rgba8), pixels.as_mut_ptr().cast());
            ok(texlet_target_init(
                Some(&mut target),
                format,
                64,
                64,
                first,
                pixels.len(),
            ));
            target.assume_init_mut()
        };
        ok(texlet_target_set_origin(Some(target), 0, y));
        ok(texlet_draw_render(Some(&draw), Some(target)));
        pixels
    };
    let alone = [0, 64].map(|y| (y, render(y)));
    assert!(alone[0].1 != alone[1].1);
    let start = Barrier::new(2);
    thread::scope(|scope| {
        for (y, wanted) in &alone {
            scope.spawn(|| {
                start.wait();
                assert!((0..100).all(|_| render(*y) == *wanted));
            });
        }
    });
}

/// The core's error type may grow, so the compiler cannot demand a status for each variant.
#[test]
fn every_error_of_the_core_has_a_status() {
    let core = include_str!("../../core/src/error.rs");
    let variants = core
        .split("pub enum Error {")
        .nth(1)
        .unwrap()
        .split("\n}")
        .next()
        .unwrap();
    let names = variants
        .lines()
        .filter_map(|line| line.strip_prefix("    "));
    let names = names.filter(|line| line.starts_with(char::is_uppercase));
    let names = Vec::from_iter(names.filter_map(|line| line.split([',', ' ']).next()));
    assert!(names.contains(&"ZeroSize") && names.contains(&"Stride"));
    // No C call reads a BMP file.
    for name in names.into_iter().filter(|name| *name != "BmpFormat") {
        let mapped = include_str!("../../ffi/src/status.rs").contains(&format!(" = {name},"));
        assert!(mapped, "add Error::{name} to ffi/src/status.rs");
    }
}
