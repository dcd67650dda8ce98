//! Sweeps of draws.

use crate::{sweep, sweep_judged};
use texlet::*;
use texlet_conformance::properties::drawing::*;
use texlet_conformance::{Background, Canvas, Content, Figure, Picture, Scene};

macro_rules! for_each_figure {
    ($($figure:ident)*) => {$(
        mod $figure {
            use super::*;

            #[test]
            fn is_within_tolerance() {
                sweep_judged(1200, |dice| judged(&Scene::any(dice, Figure::$figure)));
            }

            #[test]
            fn is_the_same_in_every_pipeline() {
                sweep(1500, |dice| pipelines_agree(&Scene::near_a_kernel(dice, Figure::$figure)));
                sweep(300, |dice| pipelines_agree(&Scene::roll(dice, Figure::$figure)));
            }

            #[test]
            fn is_the_same_in_strips_and_clips() {
                sweep(600, |dice| cuts_change_nothing(&Scene::any(dice, Figure::$figure), dice));
            }
        }
    )*};
}

for_each_figure!(affine perspective sprite quad triangle);

#[test]
fn a_sweep_that_is_past_the_limits_fails() {
    let picture = Picture {
        alpha_mode: AlphaMode::Premultiplied,
        ..Picture::plain(Format::RGBA8, [8, 8])
    };
    let stored = picture.store();
    let paint = Paint {
        blend: Blend::Replace,
        ..Paint::new(TargetFormat::RGB565)
    };
    let fill = Figure::Affine([0.1, 0.0, 0.0, 0.0, 0.1, 0.0]);
    let canvas = Canvas::flat(paint.target, [8, 8], [255, 0, 255, 255]);
    let undrawn = canvas.frame(&canvas.before());
    let census = texlet_reference::Draw::new(&stored.model, (&paint).into(), fill.model())
        .check(&undrawn, &undrawn)
        .unwrap();
    assert_eq!((census.past_limits, census.exempt_scenes), (64, 1));
    assert!(exempts_little(&census).is_err());
}

/// Right pictures that the checker finds only by searching hard for the extreme of a range.
#[test]
fn the_checker_finds_awkward_extremes() {
    let nearest = |taps| Sampler::NEAREST.with_anisotropy(taps).unwrap();
    let scene = |picture, sampler, target, area, (content, seed), corners| Scene {
        picture,
        paint: Paint {
            sampler,
            ..Paint::new(target)
        },
        figure: Figure::Quad(corners),
        canvas: Canvas {
            area,
            background: Background::Generated(content, seed),
            ..Canvas::flat(target, [1, 1], [0; 4])
        },
    };
    let mut weighted_by_alpha = scene(
        Picture {
            seed: 212,
            transform: Some((
                [
                    [0.038970947, 0.8570862],
                    [0.35813174, 1.3695165],
                    [0.3652954, 0.19116211],
                ],
                -121.20941,
            )),
            ..Picture::plain(Format::I8, [49, 49])
        },
        nearest(2),
        TargetFormat::RGB565,
        Rect::new(0, 0, 33, 13),
        (Content::Runs, 91),
        [
            [-5.490967, -27.913956],
            [46.32823, -2.2511902],
            [13.115967, 37.788956],
            [-38.703247, 12.12619],
        ],
    );
    weighted_by_alpha.paint.blend = Blend::Replace;
    let saturated = scene(
        Picture {
            seed: 165,
            alpha_mode: AlphaMode::Premultiplied,
            content: Content::Runs,
            ..Picture::plain(Format::BC2, [4, 1000])
        },
        nearest(8)
            .with_wrap(Wrap::Border, Wrap::Clamp)
            .with_origin(Origin::BottomLeft),
        TargetFormat::BGR8,
        Rect::new(0, 0, 18, 20),
        (Content::Extremes, 65),
        [
            [11.266006, 28.334106],
            [20.266006, 8.834106],
            [3.2660065, -1.1658936],
            [-12.233994, 12.334106],
        ],
    );
    let luma_between_hues = scene(
        Picture {
            seed: 24,
            color_space: ColorSpace::Srgb,
            ..Picture::plain(Format::BC2, [1000, 2])
        },
        Sampler::BILINEAR.with_wrap(Wrap::Clamp, Wrap::Clamp),
        TargetFormat::L8,
        Rect::new(-387, 0, 10, 17),
        (Content::Dark, 113),
        [
            [-392.125, 9.75],
            [-384.5, 13.125],
            [-369.75, 6.375],
            [-384.8125, 0.875],
        ],
    );
    for scene in [weighted_by_alpha, saturated, luma_between_hues] {
        within_tolerance(&scene).unwrap();
    }
}

#[test]
fn any_numbers_at_all_draw_safely_and_alike() {
    sweep(3000, |dice| {
        let scene = Scene::any(dice, Figure::wild);
        pipelines_agree(&scene)?;
        cuts_change_nothing(&scene, dice)
    });
}

#[test]
fn spans_add_up_to_a_fill() {
    sweep(600, |dice| {
        let figure = dice.pick(&[Figure::affine, Figure::perspective]);
        let scene = Scene::any(dice, figure);
        let (stored, area) = (scene.picture.store(), scene.canvas.area);
        let draw = scene
            .figure
            .prepare(&stored.texture(), &scene.paint)
            .unwrap();
        let spans = scene.canvas.after(|target| {
            // The spans overhang the target on every side.
            (area.y - 1..=area.rows().end).try_for_each(|y| {
                let cut = area.x + dice.between(0, area.width) as i32;
                draw.render_span(target, y, cut..i32::MAX)?;
                draw.render_span(target, y, i32::MIN..cut)
            })
        });
        let fill = scene.canvas.after(|target| draw.render(target));
        same_pixels(&scene.canvas, &fill, &spans).map_err(|why| format!("{why}\n{scene:?}"))
    });
}

#[test]
fn the_largest_textures_and_targets_do_not_overflow() {
    sweep_judged(40, |dice| {
        let figure = dice.pick(&Figure::ROLLS);
        let Scene {
            picture,
            paint,
            mut canvas,
            ..
        } = Scene::any(dice, figure);
        let (long, short) = (dice.pick(&[16384, 16383]), dice.between(1, 3));
        let size = dice.pick(&[[long, short], [short, long]]);
        let picture = Picture {
            size,
            levels: dice.pick(&[1, 14]),
            ..picture
        };
        let [start, across] = [(); 2].map(|()| dice.pick(&[-32768, -8000, 16384]));
        canvas.area = dice.rarely(3, canvas.area, |_| Rect::new(start, across, 16384, 1));
        let scene = Scene {
            picture,
            paint,
            canvas,
            figure: figure(dice, &canvas, size),
        };
        pipelines_agree(&scene)?;
        judged(&scene)
    });
}

#[test]
fn two_threads_can_share_a_draw() {
    sweep(20, |dice| {
        let figure = dice.pick(&Figure::ROLLS);
        let Scene {
            picture,
            paint,
            figure,
            canvas,
        } = Scene::any(dice, figure);
        let stored = picture.store();
        let draw = figure.prepare(&stored.texture(), &paint).unwrap();
        let render = || canvas.after(|target| draw.render(target));
        std::thread::scope(|scope| {
            let threads = [scope.spawn(render), scope.spawn(render)];
            threads
                .into_iter()
                .try_for_each(|thread| same_pixels(&canvas, &render(), &thread.join().unwrap()))
        })
    });
}

#[test]
fn light_that_adds_up_past_white_stays_white_on_a_grey_target() {
    let mask = Texture::new(Format::A8, 1, 1, &[40])
        .unwrap()
        .with_alpha_mode(AlphaMode::Premultiplied);
    let mut pixel = [223];
    let mut target = Target::new(TargetFormat::L8, 1, 1, &mut pixel).unwrap();
    let draw = Draw::affine(
        &mask,
        &Paint::new(TargetFormat::L8),
        [0.3, 0.1, 0.0, 0.1, 0.3, 0.0],
    )
    .unwrap();
    draw.render(&mut target).unwrap();
    assert_eq!(pixel, [255]);
}
