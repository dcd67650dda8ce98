//! Sweeps of draws.

use crate::sweep;
use texlet::Rect;
use texlet_conformance::properties::drawing::*;
use texlet_conformance::{Figure, Picture, Scene};

macro_rules! for_each_figure {
    ($($figure:ident)*) => {$(
        mod $figure {
            use super::*;

            #[test]
            fn is_within_tolerance() {
                sweep(1200, |dice| within_tolerance(&Scene::any(dice, Figure::$figure)));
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
    sweep(40, |dice| {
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
        within_tolerance(&scene)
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
