//! Edges, offsets and seams.

use super::*;

fn white(width: u32, height: u32) -> Texture<'static> {
    Texture::new(Format::RGB565, width, height, &[255; 8000])
        .unwrap()
        .with_color_space(ColorSpace::Linear)
}

#[test]
fn a_clock_hand_has_smooth_edges_at_every_degree() {
    let hand = white(4, 100);
    for degrees in 0..360 {
        let target = [TargetFormat::L8, TargetFormat::RGB565, TargetFormat::RGBA8][degrees % 3];
        let paint = Paint {
            sampler: [Sampler::BILINEAR, Sampler::NEAREST][degrees / 3 % 2],
            ..Paint::new(target)
        };
        let canvas = Canvas::flat(target, [105, 105], BLACK);
        let image = draw(
            &hand,
            &paint,
            centered(&hand, &canvas, degrees as f32, [1.0; 2]),
            &canvas,
        );
        let area: f64 = image
            .texels
            .iter()
            .map(|pixel| f64::from(pixel[1]) / 255.0)
            .sum();
        let partial = image
            .texels
            .iter()
            .filter(|pixel| (1..255).contains(&pixel[1]))
            .count();
        assert!(
            (area - 400.0).abs() <= 12.0 && partial >= 100,
            "{area} in all, {partial} partial, at {degrees}°"
        );
    }
}

#[test]
fn a_frame_scaled_about_its_centre_stays_symmetric() {
    let frame = Image::from_fn(240, 4, |x, _| {
        if x % 239 == 0 {
            WHITE
        } else {
            [40, 40, 40, 255]
        }
    });
    for (format, space) in [Format::RGB565, Format::BGRA8, Format::L8]
        .into_iter()
        .flat_map(|format| SPACES.map(|space| (format, space)))
    {
        with_chain(format, space, &frame, |texture| {
            for (paint, scale) in each_paint(&[Sampler::BILINEAR, Sampler::DEFAULT])
                .flat_map(|paint| (250..=262).map(move |scale| (paint, scale)))
            {
                let canvas = Canvas::flat(paint.target, [250, 1], BLACK);
                let row = draw(
                    texture,
                    &paint,
                    centered(texture, &canvas, 0.0, [scale as f32 / 256.0; 2]),
                    &canvas,
                )
                .texels;
                let steps = |pixel: &[u8; 4]| {
                    model::Format::from(paint.target.texture_format())
                        .in_steps(pixel.map(f64::from))
                };
                for (left, right) in row.iter().map(steps).zip(row.iter().rev().map(steps)) {
                    assert!(
                        (0..4).all(|c| (left[c] - right[c]).abs() <= 1.0),
                        "{left:?} {right:?} at {scale}/256 {texture:?} {paint:?}"
                    );
                }
            }
        });
    }
}

#[test]
fn copies_and_quarter_turns_on_the_grid_lose_nothing() {
    for (&format, size) in Format::ALL
        .iter()
        .flat_map(|format| [(format, [8, 55]), (format, [7, 7])])
    {
        for (color_space, levels) in [(ColorSpace::Linear, 1), (ColorSpace::Srgb, 3)] {
            let stored = Picture {
                color_space,
                levels,
                alpha_mode: AlphaMode::Ignored,
                ..Picture::plain(format, size)
            }
            .store();
            // With alpha ignored every format is opaque; those that are so anyway keep the default.
            let mode = if format.has_alpha() {
                AlphaMode::Ignored
            } else {
                AlphaMode::Coverage
            };
            let (texture, source) = (
                stored.texture().with_alpha_mode(mode),
                &stored.model.levels[0],
            );
            let [w, h] = source.size;
            for (paint, turns) in each_paint(&[Sampler::DEFAULT])
                .flat_map(|paint| (0..4).map(move |turns| (paint, turns)))
            {
                let canvas = Canvas::flat(
                    paint.target,
                    [size[turns % 2], size[1 - turns % 2]],
                    [9, 99, 199, 255],
                );
                let turned = Image::from_fn(
                    source.size[turns % 2],
                    source.size[1 - turns % 2],
                    |x, y| {
                        let [r, g, b, _] = match turns {
                            0 => source.at(x, y),
                            1 => source.at(y, h - 1 - x),
                            2 => source.at(w - 1 - x, h - 1 - y),
                            _ => source.at(w - 1 - y, x),
                        };
                        [r, g, b, 255]
                    },
                );
                let expected = canvas
                    .frame(&encode(paint.target.texture_format(), &turned))
                    .image;
                let actual = draw(
                    &texture,
                    &paint,
                    centered(&texture, &canvas, 90.0 * turns as f32, [1.0; 2]),
                    &canvas,
                );
                assert!(
                    actual == expected,
                    "{turns} quarter turns of {texture:?} {paint:?}"
                );
            }
        }
    }
}

#[test]
fn zooming_about_a_corner_covers_exactly_its_pixels() {
    for paint in each_paint(&[Sampler::NEAREST, Sampler::BILINEAR]) {
        let canvas = Canvas {
            area: Rect::new(-2, -2, 76, 76),
            ..Canvas::flat(paint.target, [1, 1], BLACK)
        };
        let figure = Figure::Sprite(
            Sprite {
                scale: [4.0; 2],
                ..placed([0.0; 2])
            },
            0.0,
        );
        let expected = Image::from_fn(76, 76, |x, y| {
            if (2..74).contains(&x) && (2..74).contains(&y) {
                WHITE
            } else {
                BLACK
            }
        });
        assert!(
            draw(&white(18, 18), &paint, figure, &canvas) == expected,
            "{paint:?}"
        );
    }
}

#[test]
fn a_stretch_is_not_shifted_by_half_a_texel() {
    let ramp = Image::from_fn(2, 1, |x, _| [BLACK, WHITE][x]);
    let sampler = Sampler::BILINEAR.with_wrap(Wrap::Clamp, Wrap::Clamp);
    for format in [Format::L8, Format::RGBA8, Format::BGR8, Format::RGB565] {
        for paint in each_paint(&[sampler]).filter(|paint| paint.target.pixel_bytes() != 2) {
            for figure in [
                Figure::Affine([0.25, 0.0, 0.0, 0.0, 1.0, 0.0]),
                Figure::Perspective([0.5, 0.0, 0.0, 0.0, 2.0, 0.0, 0.0, 0.0, 2.0]),
                Figure::Sprite(
                    Sprite {
                        scale: [2.0, 1.0],
                        ..placed([0.0; 2])
                    },
                    0.0,
                ),
                Figure::Quad([[0.0, 0.0], [4.0, 0.0], [4.0, 1.0], [0.0, 1.0]]),
            ] {
                let canvas = Canvas::flat(paint.target, [4, 1], BLACK);
                let row = with_chain(format, ColorSpace::Linear, &ramp, |texture| {
                    draw(texture, &paint, figure, &canvas)
                });
                assert_eq!(
                    [0, 1, 2, 3].map(|x| row.at(x, 0)[1]),
                    [0, 64, 191, 255],
                    "{format:?} {figure:?} {paint:?}"
                );
            }
        }
    }
}

#[test]
fn partial_refresh_leaves_no_seams() {
    sweep(60, |dice| {
        let mut scene = Scene::any(dice, Figure::sprite);
        scene.picture = Picture {
            size: [64, 64],
            levels: 1,
            ..scene.picture
        };
        scene.paint.dither = dice.one_in(2);
        scene.canvas.area = Rect::new(0, 0, 90, 90);
        let stored = scene.picture.store();
        scene.figure = centered(&stored.texture(), &scene.canvas, 17.0, [1.37; 2]);
        let draw = scene
            .figure
            .prepare(&stored.texture(), &scene.paint)
            .unwrap();
        let [whole, strips @ ..] = [90, 1, 7, 40].map(|rows| {
            scene
                .canvas
                .after_strips(rows, |target| draw.render(target))
        });
        strips
            .iter()
            .try_for_each(|cut| same_pixels(&scene.canvas, &whole, cut))
            .map_err(|why| format!("{why}\n{scene:?}"))?;
        cuts_change_nothing(&scene, dice)
    });
}

#[test]
fn a_draw_that_starts_off_screen_is_a_crop() {
    for &format in Format::ALL {
        let stored = Picture::plain(format, [13, 11]).store();
        for (paint, degrees) in each_paint(&[Sampler::NEAREST, Sampler::BILINEAR])
            .flat_map(|paint| [(paint, 0.0), (paint, -12.0)])
        {
            let canvas = Canvas::flat(paint.target, [28, 28], [10, 120, 230, 255]);
            let [off, on] = [[-5.0, -3.0], [11.0, 13.0]].map(|at| {
                draw(
                    &stored.texture(),
                    &paint,
                    Figure::Sprite(placed(at), degrees),
                    &canvas,
                )
            });
            assert!(
                Image::from_fn(12, 12, |x, y| off.at(x, y))
                    == Image::from_fn(12, 12, |x, y| on.at(x + 16, y + 16)),
                "{format:?} {degrees} {paint:?}"
            );
        }
    }
}

#[test]
fn reported_bounds_are_tight() {
    let (texture, canvas) = (
        white(100, 40),
        Canvas::flat(TargetFormat::L8, [116, 116], BLACK),
    );
    for degrees in (0..360).step_by(5) {
        let figure = centered(&texture, &canvas, degrees as f32, [1.0; 2]);
        let Figure::Sprite(sprite, _) = figure else {
            unreachable!()
        };
        let bounds = Sprite {
            angle: texlet::Angle::from_degrees(degrees as f32),
            ..sprite
        }
        .bounds(&texture)
        .unwrap();
        let draw = figure
            .prepare(&texture, &Paint::new(canvas.format))
            .unwrap();
        let changed = canvas.differences(
            &canvas.before(),
            &canvas.after(|target| draw.render(target)),
        );
        assert!(
            changed.iter().all(|&pixel| holds(bounds, pixel)),
            "{bounds:?} at {degrees}°"
        );
        let tight = changed
            .iter()
            .map(|&[x, y]| Rect::new(x, y, 1, 1))
            .reduce(Rect::union)
            .unwrap();
        assert!(
            bounds.width <= tight.width + 2 && bounds.height <= tight.height + 2,
            "{bounds:?} for {tight:?} at {degrees}°"
        );
        assert_eq!(bounds, draw.bounds());
    }
}
