//! Draws whose axes are the screen's, which have forms of their own. `GENERAL` has none of those,
//! so it shows what each must give.

use crate::{sweep, sweep_judged};
use texlet::*;
use texlet_conformance::properties::drawing::*;
use texlet_conformance::{Background, Canvas, Content, Figure, Picture, Scene};

macro_rules! for_each_kind {
    ($($kind:ident)*) => {$(
        mod $kind {
            use super::*;

            #[test]
            fn is_the_same_in_every_pipeline() {
                sweep(5000, |dice| pipelines_agree(&Scene::$kind(dice)));
            }

            #[test]
            fn is_the_same_in_strips_and_clips() {
                sweep(1000, |dice| cuts_change_nothing(&Scene::$kind(dice), dice));
            }
        }
    )*};
}

for_each_kind!(on_the_grid scaled);

#[test]
fn a_draw_on_the_grid_is_within_tolerance() {
    sweep_judged(400, |dice| judged(&Scene::on_the_grid(dice)));
}

/// Coverage rises here as fast as alpha falls, so the read's rounding is allowed for only if the edge
/// stays where it is.
#[test]
fn an_edge_beside_a_clear_texel_is_within_tolerance() {
    let sprite = Sprite {
        position: [36.0 + 1.0 / 64.0, 6.0],
        pivot: [0.0, 67.0],
        scale: [0.945_565_8; 2],
        flip: [true, false],
        ..Sprite::DEFAULT
    };
    within_tolerance(&Scene {
        picture: Picture {
            color_space: ColorSpace::Srgb,
            content: Content::Extremes,
            seed: 141,
            ..Picture::plain(Format::I8, [28, 80])
        },
        paint: Paint::with_pipeline(TargetFormat::BGR8, Pipeline::GENERAL),
        figure: Figure::Sprite(sprite, 0.0),
        canvas: Canvas {
            background: Background::Generated(Content::Noise, 146),
            ..Canvas::flat(TargetFormat::BGR8, [86, 10], [0; 4])
        },
    })
    .unwrap();
}
