//! Edges by choice, matrices, effects, rounded clips and the area filter.

use crate::{draw, sweep, sweep_judged};
use texlet::*;
use texlet_conformance::properties::drawing::*;
use texlet_conformance::{Canvas, Dice, Figure, Picture, Scene, require};

macro_rules! for_each_figure {
    ($($figure:ident)*) => {$(
        mod $figure {
            use super::*;

            #[test]
            fn is_within_tolerance() {
                sweep_judged(600, |dice| judged(&Scene::with_extras(dice, Figure::$figure)));
            }

            #[test]
            fn is_the_same_in_every_pipeline_and_strip() {
                sweep(500, |dice| {
                    let scene = Scene::with_extras(dice, Figure::$figure);
                    pipelines_agree(&scene)?;
                    cuts_change_nothing(&scene, dice)
                });
            }
        }
    )*};
}

for_each_figure!(affine sprite triangle hard_sprite area_sprite matrix_sprite smooth_quad);

fn grey(value: &[u8], [width, height]: [u32; 2]) -> Texture<'_> {
    Texture::new(Format::L8, width, height, value)
        .unwrap()
        .with_color_space(ColorSpace::Linear)
}

#[test]
fn hard_tiles_cover_each_pixel_once() {
    sweep(300, |dice| {
        let side = dice.between(3, 16);
        let texels = vec![100; (side * side) as usize];
        let (tile, canvas) = (
            grey(&texels, [side; 2]),
            Canvas::flat(TargetFormat::L8, [24, 24], [0, 0, 0, 255]),
        );
        let paint = Paint::new(canvas.format).with_blend(Blend::Add);
        let any = dice.signed(360.0);
        let map = Sprite::at(canvas.point(dice, 0.0))
            .with_angle(Angle::from_degrees(
                dice.pick(&[0.0, 90.0, 45.0, any, any, any]),
            ))
            .with_scale([(24.0 / side as f32) * dice.factor(0.5); 2]);
        let offset = dice.eighths(8);
        let pixels = canvas.after(|target| {
            (0..64).try_for_each(|index| {
                let pivot =
                    [index % 8, index / 8].map(|cell| (cell - 3) as f32 * side as f32 + offset);
                Draw::hard_sprite(&tile, &paint, &map.with_pivot(pivot))?.render(target)
            })
        });
        require!(pixels == [100; 24 * 24], "{map:?} left {pixels:?}");
        Ok(())
    });
}

#[test]
fn a_cut_out_hides_only_what_lies_behind_its_drawn_pixels() {
    let leaf = Texture::new(Format::A8, 4, 1, &[0, 99, 100, 255]).unwrap();
    let wall = grey(&[50], [1, 1]);
    let paint = Paint::new(TargetFormat::L8).with_alpha_cutoff(100);
    let at = |w| {
        [[0.0, 0.0], [8.0, 0.0], [0.0, 8.0]].map(|[x, y]| Vertex {
            position: [x, y],
            w,
            uv: [x / 4.0, 0.5],
        })
    };
    let (near, far) = (
        Draw::triangle(&leaf, &paint, &at(2.0)).unwrap(),
        Draw::triangle(&wall, &paint, &at(3.0)).unwrap(),
    );
    for order in [[near, far], [far, near]] {
        let pixels = Canvas::flat(paint.target, [4, 1], [0, 0, 0, 255]).after(|target| {
            let values = &mut [DepthBuffer::FAR; 4];
            let depth = &mut DepthBuffer::new(4, 1, values, 1.0, 9.0)?;
            order
                .iter()
                .try_for_each(|draw| draw.render_with_depth(target, depth))
        });
        assert_eq!(pixels, [50, 50, 255, 255]);
    }
}

#[test]
fn a_fill_under_a_rounded_clip_is_a_draw_that_replaces() {
    sweep_judged(400, |dice: &mut Dice| {
        let (format, color) = (dice.pick(TargetFormat::ALL), dice.bytes::<4>());
        let mut canvas = Canvas::roll(dice, format);
        canvas.round(dice);
        let flat = Texture::new(Format::RGBA8, 1, 1, &color)
            .unwrap()
            .with_color_space(ColorSpace::Linear);
        let after = canvas.after(|target| {
            target.clear(color);
            Ok(())
        });
        let paint = &Paint::new(format)
            .with_blend(Blend::Replace)
            .with_sampler(Sampler::NEAREST);
        texlet_reference::Draw::new(
            &(&flat).into(),
            paint.into(),
            Figure::Affine([0.0; 6]).model(),
        )
        .with_clip(canvas.clip())
        .check(&canvas.frame(&canvas.before()), &canvas.frame(&after))
        .map_err(|mismatch| format!("{mismatch}\n{canvas:?}"))
    });
}

#[test]
fn a_large_upright_draw_under_a_rounded_clip_is_the_same_in_every_pipeline() {
    sweep(60, |dice| {
        let mut scene = Scene::near_a_kernel(dice, Figure::sprite);
        let scale = dice.pick(&[1.0, 1.0, 2.5]);
        scene.picture = Picture::plain(scene.picture.format, [120, 120]);
        scene.figure = Figure::Sprite(Sprite::at([dice.eighths(8); 2]).with_scale([scale; 2]), 0.0);
        scene.canvas.area = Rect::new(0, 0, dice.pick(&[110, 300]), 110);
        scene.canvas.round(dice);
        pipelines_agree(&scene)
    });
}

#[test]
fn the_area_filter_keeps_a_flat_image_flat_and_reads_every_texel() {
    let paint = Paint::new(TargetFormat::L8);
    let canvas = Canvas::flat(paint.target, [3, 3], [9, 9, 9, 255]);
    for side in [3, 7, 100, 1000] {
        let shrunk = Figure::AreaSprite(Sprite::DEFAULT.with_scale([3.0 / side as f32; 2]), 0.0);
        for value in [1, 2, 128, 255] {
            let texels = vec![value; side * side];
            let flat = Texture::new(Format::L8, side as u32, side as u32, &texels).unwrap();
            assert_eq!(
                draw(&flat, &paint, shrunk, &canvas).texels,
                [[value, value, value, 255]; 9],
                "{side}"
            );
        }
    }
    for lit in 0..100 {
        let texels: Vec<u8> = (0..100).map(|index| 200 * u8::from(index == lit)).collect();
        let tenth = Figure::AreaSprite(Sprite::DEFAULT.with_scale([0.1; 2]), 0.0);
        assert_eq!(
            draw(&grey(&texels, [10, 10]), &paint, tenth, &canvas).at(0, 0)[0],
            2,
            "{lit}"
        );
    }
}

#[test]
fn bad_shapes_are_refused_by_name_and_degenerate_ones_draw_nothing() {
    let (texture, paint) = (&grey(&[255; 4], [2, 2]), &Paint::new(TargetFormat::L8));
    let outcome = |figure: Figure| {
        figure
            .prepare(texture, paint)
            .map(|draw| draw.bounds().is_empty())
    };
    for quad in [Figure::Quad, Figure::SmoothQuad] {
        assert_eq!(
            outcome(quad([[0.0, 0.0], [9.0, 0.0], [0.0, 9.0], [9.0, 9.0]])),
            Err(Error::QuadCrossed)
        );
        assert_eq!(
            outcome(quad([[0.0, 0.0], [9.0, 9.0], [9.0, 0.0], [0.0, 9.0]])),
            Err(Error::QuadCrossed)
        );
        assert_eq!(
            outcome(quad([[0.0, 0.0], [0.1, 0.0], [0.0, 90.0], [0.1, 90.0]])),
            Ok(true)
        );
        assert_eq!(
            outcome(quad([[0.0, 0.0], [9.0, 0.0], [2.0, 2.0], [0.0, 9.0]])),
            Ok(true)
        );
    }
    for sprite in [Figure::MatrixSprite, Figure::HardMatrixSprite] {
        let identity = [1.0, 0.0, 0.0, 0.0, 1.0, 0.0];
        assert_eq!(outcome(sprite(identity, None)), Ok(false));
        assert_eq!(
            outcome(sprite([3.0, 6.0, 0.0, 1.0, 2.0, 0.0], None)),
            Ok(true)
        );
        assert_eq!(outcome(sprite([f32::NAN; 6], None)), Err(Error::NotFinite));
        assert_eq!(
            outcome(sprite(identity, Some(Rect::new(1, 0, 2, 1)))),
            Err(Error::Region)
        );
    }
    assert_eq!(
        outcome(Figure::AreaSprite(Sprite::DEFAULT, 1.0)),
        Err(Error::NotUpright)
    );
    let right_angle = Sprite::DEFAULT.with_angle(Angle::from_radians(std::f32::consts::FRAC_PI_2));
    assert!(Draw::area_sprite(texture, paint, &right_angle).is_ok());
}
