//! Colour that leaks, darkens, bands or shimmers.

use super::*;

fn stays_white(texture: &Texture) {
    for paint in each_paint(&[
        Sampler::NEAREST,
        Sampler::BILINEAR,
        Sampler::DEFAULT,
        anisotropic(),
    ]) {
        for scale in [[1.3, 1.3], [0.3, 0.7]] {
            let canvas = Canvas::flat(paint.target, [24, 24], WHITE);
            let image = draw(
                texture,
                &paint,
                centered(texture, &canvas, 45.0, scale),
                &canvas,
            );
            assert!(
                image.texels.iter().all(|&pixel| pixel == WHITE),
                "{texture:?} {paint:?} {scale:?}"
            );
        }
    }
}

#[test]
fn a_white_disc_has_no_dark_fringe() {
    let inside = |x: usize, y: usize| (x as f32 - 7.5).hypot(y as f32 - 7.5) < 6.0;
    for space in SPACES {
        for (format, hidden) in [
            (Format::RGBA8, [0; 4]),
            (Format::BGRA8, [0, 200, 0, 0]),
            (Format::RGB565A8, [0; 4]),
            (Format::A8, [0; 4]),
        ] {
            let disc = Image::from_fn(16, 16, |x, y| if inside(x, y) { WHITE } else { hidden });
            with_chain(format, space, &disc, stays_white);
        }
        let block = |at: usize| {
            let codes: u32 = (0..16)
                .map(|i| {
                    (3 * u32::from(!inside(at % 4 * 4 + i % 4, at / 4 * 4 + i / 4))) << (2 * i)
                })
                .sum();
            [[0xff; 4], codes.to_le_bytes()].concat()
        };
        let blocks: Vec<u8> = (0..16).flat_map(block).collect();
        stays_white(
            &Texture::new(Format::BC1A, 16, 16, &blocks)
                .unwrap()
                .with_color_space(space),
        );
        let mut indexed = vec![0; 1024];
        indexed[4..8].fill(255);
        indexed.extend((0..256).map(|i| u8::from(inside(i % 16, i / 16))));
        stays_white(
            &Texture::new(Format::I8, 16, 16, &indexed)
                .unwrap()
                .with_color_space(space),
        );
    }
}

#[test]
fn hidden_colour_changes_nothing() {
    sweep(400, |dice| {
        let (format, figure) = (
            dice.pick(&[Format::RGBA8, Format::BGRA8, Format::RGB565A8]),
            dice.pick(&Figure::ROLLS),
        );
        let Scene {
            picture,
            mut paint,
            figure,
            canvas,
        } = Scene::near_a_kernel(dice, figure);
        paint.blend = Blend::Over;
        let noise = Content::Noise.bytes(
            picture.seed,
            4 * (picture.size[0] * picture.size[1]) as usize,
        );
        let [a, b] = [[0; 4], [255, 30, 200, 0]].map(|hidden| {
            let texels = noise
                .as_chunks::<4>()
                .0
                .iter()
                .map(|&texel| if texel[3] < 128 { hidden } else { texel });
            let image = Image {
                size: picture.size.map(|side| side as usize),
                texels: texels.collect(),
            };
            with_chain(format, picture.color_space, &image, |texture| {
                draw(texture, &paint, figure, &canvas)
            })
        });
        require!(
            a == b,
            "{format:?} {:?} {paint:?} {figure:?} {canvas:?}",
            picture.color_space
        );
        Ok(())
    });
}

#[test]
fn alpha_is_applied_once() {
    for (space, premultiplied, expected) in [
        (ColorSpace::Linear, 128, 176.0),
        (ColorSpace::Srgb, 188, 197.0),
    ] {
        for (mode, grey) in [
            (AlphaMode::Coverage, 255),
            (AlphaMode::Separate, 255),
            (AlphaMode::Premultiplied, premultiplied),
        ] {
            for format in [Format::RGBA8, Format::BGRA8] {
                let payload = [grey, grey, grey, 128].repeat(64);
                let texture = Texture::new(format, 8, 8, &payload)
                    .unwrap()
                    .with_color_space(space)
                    .with_alpha_mode(mode);
                for paint in each_paint(&[Sampler::NEAREST, Sampler::BILINEAR]) {
                    let canvas = Canvas::flat(paint.target, [2, 2], [96, 96, 96, 255]);
                    let pixel = draw(
                        &texture,
                        &paint,
                        centered(&texture, &canvas, 20.0, [1.1; 2]),
                        &canvas,
                    )
                    .at(0, 0);
                    let layout = model::Format::from(paint.target.texture_format());
                    let [actual, expected] =
                        [pixel.map(f64::from), [expected, expected, expected, 255.0]]
                            .map(|p| layout.in_steps(p));
                    assert!(
                        (0..4).all(|c| (actual[c] - expected[c]).abs() <= 1.0),
                        "{pixel:?} {texture:?} {paint:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_flat_opaque_image_stays_flat() {
    let formats: Vec<_> = Format::ALL
        .iter()
        .copied()
        .filter(|&format| format.is_writable() && format != Format::A8)
        .collect();
    sweep(800, |dice| {
        let (format, figure) = (
            dice.pick(&formats),
            dice.pick(&[Figure::affine, Figure::perspective]),
        );
        let Scene {
            picture,
            paint,
            figure,
            canvas,
        } = Scene::any(dice, figure);
        let format = if formats.contains(&picture.format) {
            picture.format
        } else {
            format
        };
        let [u, v] = paint.sampler.wrap().map(|wrap| {
            if wrap == Wrap::Border {
                Wrap::Clamp
            } else {
                wrap
            }
        });
        let paint = Paint {
            sampler: paint.sampler.with_wrap(u, v),
            blend: paint.blend,
            ..Paint::new(paint.target)
        };
        let [r, g, b] = dice.bytes();
        let flat = Image::from_fn(
            picture.size[0] as usize,
            picture.size[1] as usize,
            |_, _| [r, g, b, 255],
        );
        let (after, texel) = with_chain(format, picture.color_space, &flat, |texture| {
            (
                draw(texture, &paint, figure, &canvas),
                texture.fetch(0, 0, 0).unwrap(),
            )
        });
        let expected = Canvas::flat(paint.target, [1, 1], texel);
        let expected = expected.frame(&expected.before()).image.at(0, 0);
        let before = canvas.frame(&canvas.before()).image;
        let wrong = after
            .texels
            .iter()
            .zip(before.texels)
            .find(|&(&new, old)| new != expected && new != old);
        require!(
            wrong.is_none(),
            "{wrong:?}, not {expected:?}: {format:?} {picture:?} {paint:?} {figure:?} {canvas:?}"
        );
        Ok(())
    });
}

#[test]
fn an_atlas_never_bleeds() {
    sweep(500, |dice| {
        let format = dice.pick(&[
            Format::RGB565,
            Format::BGRA8,
            Format::RGB8,
            Format::RGB565A8,
        ]);
        let size = [(); 2].map(|()| dice.rarely(2, 64, |dice| dice.between(8, 70)));
        let [width, height] = size.map(|side| dice.between(1, side - 2));
        let cell = Rect::new(
            dice.between(0, size[0] - width) as i32,
            dice.between(0, size[1] - height) as i32,
            width,
            height,
        );
        let atlas = Image::from_fn(size[0] as usize, size[1] as usize, |x, y| {
            if holds(cell, [x as i32, y as i32]) {
                [255, 0, 0, 255]
            } else {
                [0, 255, 0, 255]
            }
        });
        let target = dice.pick(&[TargetFormat::RGB565, TargetFormat::RGBA8]);
        let paint = Paint {
            sampler: dice.sampler().with_border([0, 255, 0, 255]),
            ..Paint::new(target)
        };
        let (pivot, scale) = (
            [width, height].map(|side| side as f32 / 2.0),
            [(); 2].map(|()| 0.4 * dice.factor(2.5)),
        );
        let figure = Figure::Sprite(
            Sprite {
                pivot,
                scale,
                region: Some(cell),
                ..placed([12.5; 2])
            },
            dice.signed(180.0),
        );
        let canvas = Canvas::flat(target, [25, 25], [0, 0, 255, 255]);
        let image = with_chain(format, dice.pick(&SPACES), &atlas, |texture| {
            draw(texture, &paint, figure, &canvas)
        });
        let seen = image.at(12, 12)[0] > 0 || scale[0] * scale[1] * ((width * height) as f32) < 4.0;
        require!(
            seen && image.texels.iter().all(|pixel| pixel[1] == 0),
            "{format:?} {size:?} {figure:?} {paint:?}"
        );
        Ok(())
    });
}

#[test]
fn dithered_greys_keep_their_mean() {
    for (grey, space) in (0..=255u8).flat_map(|grey| SPACES.map(|space| (grey, space))) {
        let payload = [grey, grey, grey, 255];
        let texture = Texture::new(
            [Format::L8, Format::BGRA8][usize::from(grey % 2)],
            1,
            1,
            &payload,
        )
        .unwrap()
        .with_color_space(space);
        for paint in each_paint(&[Sampler::NEAREST, Sampler::BILINEAR])
            .filter(|paint| paint.target.pixel_bytes() == 2)
        {
            let canvas = Canvas {
                area: Rect::new(-3, 6, 4, 4),
                ..Canvas::flat(paint.target, [1, 1], BLACK)
            };
            let tile = draw(
                &texture,
                &Paint {
                    dither: true,
                    ..paint
                },
                Figure::Affine([0.1, 0.0, 0.0, 0.0, 0.1, 0.0]),
                &canvas,
            );
            let allowed = if grey % 255 == 0 { 0.0 } else { 1.0 };
            for c in 0..3 {
                let mean = tile
                    .texels
                    .iter()
                    .map(|pixel| f64::from(pixel[c]) / 16.0)
                    .sum::<f64>();
                assert!(
                    (mean - f64::from(grey)).abs() <= allowed,
                    "{mean} for {grey} in {space:?} {paint:?}"
                );
            }
        }
    }
}

#[test]
fn a_fine_checker_does_not_shimmer() {
    let checker = Image::from_fn(64, 64, |x, y| [BLACK, WHITE][(x + y) % 2]);
    let nearest_mip =
        Sampler::DEFAULT.with_filters(Filter::Linear, Filter::Nearest, MipFilter::Nearest);
    for (space, greys) in [
        (ColorSpace::Srgb, 188..=188),
        (ColorSpace::Linear, 127..=128),
    ] {
        for format in [Format::L8, Format::RGBA8, Format::BGR8] {
            with_chain(format, space, &checker, |texture| {
                for paint in each_paint(&[Sampler::DEFAULT, nearest_mip, anisotropic()])
                    .filter(|paint| paint.target.pixel_bytes() != 2)
                {
                    for shift in (0..8).map(|step| step as f32 * 0.13) {
                        let sprite = Figure::Sprite(
                            Sprite {
                                scale: [0.125; 2],
                                ..placed([-1.0 - shift, -1.0 - shift / 2.0])
                            },
                            0.0,
                        );
                        for figure in [
                            sprite,
                            Figure::Affine([0.125, 0.0, shift / 8.0, 0.0, 0.125, 0.0]),
                        ] {
                            let image = draw(
                                texture,
                                &paint,
                                figure,
                                &Canvas::flat(paint.target, [5, 5], BLACK),
                            );
                            assert!(
                                image.texels.iter().all(|pixel| greys.contains(&pixel[1])),
                                "{image:?} {texture:?} {figure:?} {paint:?}"
                            );
                        }
                    }
                }
            });
        }
    }
}
