//! The exact way keeps the promises of the core's draws.

use std::array::from_fn;

use texlet::{
    AlphaMode, Angle, Blend, ColorSpace, Cube, CubeEdges, CubeLayout, DepthBuffer, Draw, Format,
    Paint, Rect, Sampler, Sprite, Target, TargetFormat, Texture, Vertex, View,
};
use texlet_conformance::properties::drawing::{exempts_little, survives_cuts};
use texlet_conformance::{Canvas, Content, Dice, Figure, Picture, Roll, Scene};
use texlet_gpu::{Depth, Error, Gap, Gpu, Painter, Way};
use texlet_reference as model;

use crate::{GPU, largest_difference};

fn seeded(count: u64, mut case: impl FnMut(&mut Dice)) {
    for seed in 0..count {
        case(&mut Dice::new(&Dice::seeded_bytes(seed)));
    }
}

fn painted<'a>(texture: &Texture<'a>, paint: &Paint, figure: Figure) -> Result<Painter<'a>, Error> {
    let mut painter = Painter::new(&GPU, Way::Exact);
    let turned = |sprite: Sprite, degrees| sprite.with_angle(Angle::from_degrees(degrees));
    match figure {
        Figure::Affine(matrix) => painter.affine(texture, paint, matrix),
        Figure::Perspective(matrix) => painter.perspective(texture, paint, matrix),
        Figure::Sprite(sprite, degrees) => painter.sprite(texture, paint, &turned(sprite, degrees)),
        Figure::HardSprite(sprite, degrees) => {
            painter.hard_sprite(texture, paint, &turned(sprite, degrees))
        }
        Figure::AreaSprite(sprite, degrees) => {
            painter.area_sprite(texture, paint, &turned(sprite, degrees))
        }
        Figure::MatrixSprite(matrix, region) => {
            painter.matrix_sprite(texture, paint, matrix, region)
        }
        Figure::HardMatrixSprite(matrix, region) => {
            painter.hard_matrix_sprite(texture, paint, matrix, region)
        }
        Figure::SmoothQuad(corners) => painter.smooth_quad(texture, paint, corners),
        Figure::Quad(corners) => painter.quad(texture, paint, corners),
        Figure::Triangle(vertices) => painter.triangle(texture, paint, &vertices),
    }?;
    Ok(painter)
}

fn rendering<'p>(painter: &'p Painter) -> impl Fn(&mut Target) -> Result<(), texlet::Error> + 'p {
    |target| {
        painter.render(target).unwrap();
        Ok(())
    }
}

fn every_roll() -> impl Iterator<Item = Roll> {
    Figure::ROLLS.into_iter().chain(Figure::VARIANTS)
}

/// Panics unless the draw is within the tolerance of the model.
fn judged(scene: &Scene) -> model::Census {
    let (stored, canvas) = (scene.picture.store(), scene.canvas);
    let painter = painted(&stored.texture(), &scene.paint, scene.figure).unwrap();
    let after = canvas.after(rendering(&painter));
    model::Draw::new(&stored.model, (&scene.paint).into(), scene.figure.model())
        .with_clip(canvas.clip())
        .check(&canvas.frame(&canvas.before()), &canvas.frame(&after))
        .unwrap_or_else(|mismatch| panic!("{mismatch}\n{scene:?}"))
}

#[test]
fn every_shape_is_within_the_tolerance_of_the_model() {
    let mut census = model::Census::default();
    for roll in Figure::ROLLS {
        seeded(150, |dice| census += judged(&Scene::roll(dice, roll)));
    }
    seeded(150, |dice| census += judged(&Scene::shrunk_cell(dice)));
    exempts_little(&census).unwrap();
}

#[test]
fn variants_effects_and_rounded_clips_are_within_it_too() {
    let mut census = model::Census::default();
    for roll in every_roll() {
        seeded(120, |dice| {
            census += judged(&Scene::with_extras(dice, roll))
        });
    }
    exempts_little(&census).unwrap();
}

#[test]
fn hard_tiles_of_a_turned_map_cover_each_pixel_once() {
    let veil = Texture::new(Format::A8, 8, 8, &[128; 64]).unwrap();
    let veil = veil.with_color_space(ColorSpace::Linear);
    let canvas = Canvas::flat(TargetFormat::L8, [16, 16], [0, 0, 0, 255]);
    seeded(10, |dice| {
        let any = dice.signed(180.0);
        let map = Sprite::at(canvas.point(dice, -7.0))
            .with_angle(Angle::from_degrees(dice.pick(&[0.0, 45.0, any, any])))
            .with_scale([1.0 + dice.signed(1.0).abs(); 2]);
        let mut painter = Painter::new(&GPU, Way::Exact);
        for tile in 0..16 {
            let pivot = [tile % 4, tile / 4].map(|index| 8.0 * (index - 1) as f32);
            let sprite = map.with_pivot(pivot);
            painter
                .hard_sprite(&veil, &Paint::new(canvas.format), &sprite)
                .unwrap();
        }
        assert_eq!(canvas.after(rendering(&painter)), [128; 256], "{map:?}");
    });
}

#[test]
fn the_area_filter_adds_all_the_texels_that_it_accepts() {
    const SIDE: u32 = 250;
    // The last rows are the ones that a loop would miss if it were cut short.
    let texels =
        Vec::from_iter((0..SIDE * SIDE).map(|index| if index / SIDE < 192 { 0 } else { 255 }));
    let texture = Texture::new(Format::L8, SIDE, SIDE, &texels).unwrap();
    let texture = texture.with_color_space(ColorSpace::Linear);
    let canvas = Canvas::flat(TargetFormat::L8, [1, 1], [0, 0, 0, 255]);
    let (paint, shrunk) = (Paint::new(canvas.format), |by: f32| {
        Sprite::DEFAULT.with_scale([by.recip(); 2])
    });
    let mut painter = Painter::new(&GPU, Way::Hardware);
    painter
        .area_sprite(&texture, &paint, &shrunk(240.0))
        .unwrap();
    assert_eq!(canvas.after(rendering(&painter)), [51]);
    assert_eq!(Vec::from_iter(painter.gaps()), [&Gap::AreaFilter]);
    let refusal = painter.area_sprite(&texture, &paint, &shrunk(250.0));
    assert!(matches!(
        refusal,
        Err(Error::AreaTooLarge { texels: 62500, .. })
    ));
}

#[test]
fn strips_and_clips_change_no_pixel() {
    for roll in every_roll() {
        seeded(20, |dice| {
            let scene = Scene::with_extras(dice, roll);
            let stored = scene.picture.store();
            let painter = painted(&stored.texture(), &scene.paint, scene.figure).unwrap();
            survives_cuts(&scene.canvas, dice, rendering(&painter))
                .unwrap_or_else(|why| panic!("{why}\n{scene:?}"));
        });
    }
}

#[test]
fn wild_numbers_are_drawn_or_refused_as_the_core_does() {
    for roll in every_roll() {
        seeded(40, |dice| {
            let Scene {
                picture,
                paint,
                mut figure,
                canvas,
            } = Scene::roll(dice, roll);
            for number in figure.numbers() {
                *number = dice.rarely(3, *number, Dice::wild);
            }
            let stored = picture.store();
            match (
                painted(&stored.texture(), &paint, figure),
                figure.prepare(&stored.texture(), &paint),
            ) {
                (Ok(painter), Ok(_)) => drop(canvas.after(rendering(&painter))),
                (Err(Error::Texlet(ours)), Err(theirs)) => assert_eq!(ours, theirs),
                other => panic!("{other:?}"),
            }
        });
    }
}

#[test]
fn a_skybox_is_within_the_tolerance_of_the_model() {
    let mut census = model::Census::default();
    seeded(40, |dice| {
        let face = Picture {
            alpha_mode: AlphaMode::Coverage,
            levels: 5,
            size: [dice.between(16, 31); 2],
            ..Picture::roll(dice)
        };
        let stored: [_; 6] = from_fn(|seed| {
            Picture {
                seed: seed as u8,
                ..face
            }
            .store()
        });
        let layout = dice.pick(&[CubeLayout::SeenFromInside, CubeLayout::SeenFromOutside]);
        let cube = Cube::new(&stored.each_ref().map(|face| face.texture()), layout).unwrap();
        let cube = cube.with_edges(dice.pick(&[CubeEdges::Seamless, CubeEdges::Held]));
        let [(sin_yaw, cos_yaw), (sin, cos)] = [(); 2].map(|()| dice.signed(3.2).sin_cos());
        let view = View {
            rotation: [
                [cos_yaw, sin_yaw * sin, sin_yaw * cos],
                [0.0, cos, -sin],
                [-sin_yaw, cos_yaw * sin, cos_yaw * cos],
            ],
            focal_length: 8.0 * dice.factor(2.0),
            center: [12.0, 12.0],
        };
        let paint = dice.paint(TargetFormat::RGBA8);
        let canvas = Canvas::flat(paint.target, [24, 24], [9, 90, 200, 180]);
        let mut painter = Painter::new(&GPU, Way::Exact);
        painter.skybox(&cube, &paint, &view).unwrap();

        let seen = model::View {
            rotation: view.rotation.map(|row| row.map(f64::from)),
            focal_length: view.focal_length.into(),
            center: view.center.map(f64::from),
        };
        census += model::Draw::skybox(&(&cube).into(), (&paint).into(), seen)
            .check(
                &canvas.frame(&canvas.before()),
                &canvas.frame(&canvas.after(rendering(&painter))),
            )
            .unwrap_or_else(|mismatch| panic!("{mismatch}\n{face:?} {paint:?} {view:?}"));
    });
    exempts_little(&census).unwrap();
}

#[test]
fn triangles_cover_and_hide_the_pixels_that_the_core_s_do() {
    // Wider than a tile, with corners on pixel centres and some behind the camera.
    let canvas = Canvas::flat(TargetFormat::L8, [600, 24], [0; 4]);
    seeded(20, |dice| {
        let mut painter = Painter::new(&GPU, Way::Exact);
        let mut draws = Vec::new();
        for shade in [60, 120, 180, 240] {
            let vertices = from_fn(|_| Vertex {
                position: canvas.point(dice, 10.0),
                w: dice.factor(1.5) * dice.rarely(8, 1.0, |_| -1.0),
                uv: [0.5; 2],
            });
            let paint = Paint {
                tint: [shade; 3],
                ..Paint::new(canvas.format)
            };
            painter
                .triangle(&Texture::BLANK, &paint, &vertices)
                .unwrap();
            draws.push(Draw::triangle(&Texture::BLANK, &paint, &vertices).unwrap());
        }
        let on_cpu = canvas.after(|target| draws.iter().try_for_each(|draw| draw.render(target)));
        assert!(largest_difference(&on_cpu, &canvas.after(rendering(&painter))) <= 1);

        let [mut theirs, mut ours] = [(); 2].map(|()| vec![DepthBuffer::FAR; 600 * 24]);
        let mut depth = DepthBuffer::new(600, 24, &mut theirs, 0.3, 9.0).unwrap();
        let on_cpu = canvas.after(|target| {
            draws
                .iter()
                .try_for_each(|draw| draw.render_with_depth(target, &mut depth))
        });
        let on_gpu = canvas.after(|target| {
            painter
                .render_with_depth(
                    target,
                    Depth {
                        values: &mut ours,
                        near: 0.3,
                        far: 9.0,
                    },
                )
                .unwrap();
            Ok(())
        });
        assert!(
            ours.iter()
                .zip(theirs)
                .all(|(ours, theirs)| ours.abs_diff(theirs) <= 1)
        );
        // Where two triangles meet in depth, rounding picks the winner.
        assert!(
            on_cpu
                .iter()
                .zip(on_gpu)
                .filter(|(cpu, gpu)| cpu.abs_diff(*gpu) > 1)
                .count()
                <= 2
        );
    });
}

#[test]
fn dither_and_clear_give_the_core_s_bytes() {
    let noise = Content::Noise.bytes(1, 3 * 16 * 16);
    let texture = Texture::new(Format::RGB8, 16, 16, &noise)
        .unwrap()
        .with_color_space(ColorSpace::Linear);
    let canvas = Canvas::flat(TargetFormat::RGB565, [20, 20], [0; 4]);
    let paint = Paint {
        sampler: Sampler::NEAREST,
        dither: true,
        ..Paint::new(canvas.format)
    };
    let sprite = Sprite {
        position: [1.0, 2.0],
        ..Sprite::DEFAULT
    };
    let expected = canvas.after(|target| {
        target.clear([200, 100, 7, 255]);
        Draw::sprite(&texture, &paint, &sprite)?.render(target)
    });
    for way in Way::ALL {
        let mut painter = Painter::new(&GPU, way);
        painter.clear(canvas.format, [200, 100, 7, 255]).unwrap();
        painter.sprite(&texture, &paint, &sprite).unwrap();
        assert_eq!(canvas.after(rendering(&painter)), expected, "{way:?}");
    }
}

#[test]
fn a_pixel_whose_alpha_is_zero_writes_no_depth() {
    let texture = Texture::new(Format::A8, 4, 1, &[0, 1, 10, 255]).unwrap();
    let vertices = [[0.0, 0.0], [12.0, 0.0], [0.0, 3.0]].map(|[x, y]| Vertex {
        position: [x, y],
        w: 2.0,
        uv: [x / 4.0, y],
    });
    for (target, blend, opacity, expected) in [
        (
            TargetFormat::RGB565,
            Blend::Over,
            255,
            [false, true, true, true],
        ),
        (
            TargetFormat::RGB565,
            Blend::Over,
            10,
            [false, false, false, true],
        ),
        (
            TargetFormat::RGBA8,
            Blend::Replace,
            255,
            [false, true, true, true],
        ),
        (TargetFormat::RGB565, Blend::Replace, 0, [true; 4]),
    ] {
        for way in Way::ALL {
            let paint = Paint {
                sampler: Sampler::NEAREST,
                blend,
                opacity,
                ..Paint::new(target)
            };
            let mut painter = Painter::new(&GPU, way);
            painter.triangle(&texture, &paint, &vertices).unwrap();
            let mut depths = [DepthBuffer::FAR; 4];
            Canvas::flat(target, [4, 1], [0; 4]).after(|target| {
                let depth = Depth {
                    values: &mut depths,
                    near: 1.0,
                    far: 9.0,
                };
                painter.render_with_depth(target, depth).unwrap();
                Ok(())
            });
            assert_eq!(
                depths.map(|depth| depth != DepthBuffer::FAR),
                expected,
                "{way:?} {paint:?}"
            );
        }
    }
}

#[test]
fn a_cut_out_writes_depth_only_where_it_is_drawn() {
    let texture = Texture::new(Format::A8, 4, 1, &[0, 127, 128, 255]).unwrap();
    let vertices = [[0.0, 0.0], [12.0, 0.0], [0.0, 3.0]].map(|[x, y]| Vertex {
        position: [x, y],
        w: 2.0,
        uv: [x / 4.0, y],
    });
    let paint = Paint {
        alpha_cutoff: 128,
        ..Paint::new(TargetFormat::L8).with_sampler(Sampler::NEAREST)
    };
    for way in Way::ALL {
        let mut painter = Painter::new(&GPU, way);
        painter.triangle(&texture, &paint, &vertices).unwrap();
        let mut depths = [DepthBuffer::FAR; 4];
        let pixels = Canvas::flat(paint.target, [4, 1], [0; 4]).after(|target| {
            let (values, near, far) = (&mut depths, 1.0, 9.0);
            painter
                .render_with_depth(target, Depth { values, near, far })
                .unwrap();
            Ok(())
        });
        assert_eq!(pixels, [0, 0, 255, 255], "{way:?}");
        assert_eq!(
            depths.map(|depth| depth != DepthBuffer::FAR),
            [false, false, true, true],
            "{way:?}"
        );
    }
}

#[test]
fn a_long_list_is_submitted_in_parts_and_drawn_in_order() {
    const SHAPES: u32 = 4200;
    // A device of its own, so that no other test's submissions are counted.
    let gpu = Gpu::new().unwrap();
    // wgpu numbers submissions, but shows the number only in print.
    let submissions = || -> u32 {
        let index = format!("{:?}", gpu.queue().submit([]));
        index
            .trim_matches(|c: char| !c.is_ascii_digit())
            .parse()
            .unwrap()
    };
    let canvas = Canvas::flat(TargetFormat::L8, [64, 1], [0; 4]);
    let (mut painter, mut expected) = (Painter::new(&gpu, Way::Exact), vec![0; 64]);
    for shape in 0..SHAPES {
        // Every part of the list leaves some pixels that no later shape covers.
        let (x, grey) = (shape * 64 / SHAPES, (shape % 251) as u8);
        painter.set_clip(Rect::new(x as i32, 0, 2, 1));
        painter
            .clear(canvas.format, [grey, grey, grey, 255])
            .unwrap();
        expected
            .iter_mut()
            .skip(x as usize)
            .take(2)
            .for_each(|pixel| *pixel = grey);
    }
    let before = submissions();
    assert_eq!(canvas.after(rendering(&painter)), expected);
    let parts = submissions() - before - 1;
    assert!(
        SHAPES / parts <= 512,
        "{SHAPES} shapes took {parts} submissions"
    );
}
