//! Sweeps of draws.

use crate::sweep;
use texlet_conformance::properties::drawing::*;
use texlet_conformance::{Figure, Scene};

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
