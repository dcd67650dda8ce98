//! Kinds of fault that users of other libraries have reported, each over every format and path
//! that could show it.

use crate::{centered, draw, each_paint, placed, sweep};
use texlet::{
    AlphaMode, Blend, ColorSpace, Filter, Format, MipFilter, Paint, Rect, Sampler, Sprite,
    TargetFormat, Texture, Wrap,
};
use texlet_conformance::properties::drawing::{cuts_change_nothing, holds, same_pixels};
use texlet_conformance::{Background, Canvas, Content, Figure, Picture, Placement, Scene, require};
use texlet_reference::{self as model, Image};

const SPACES: [ColorSpace; 2] = [ColorSpace::Linear, ColorSpace::Srgb];
const BLACK: [u8; 4] = [0, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];

/// `image` as a payload.
fn encode(format: Format, image: &Image) -> Vec<u8> {
    let [width, height] = image.size.map(|side| side as u32);
    let mut payload = vec![0; format.payload_bytes(width, height, 1).unwrap()];
    format
        .encode(image.texels.as_flattened(), &mut payload)
        .unwrap();
    payload
}

/// Calls `with` on `image` in `format`, with a chain.
pub fn with_chain<T>(
    format: Format,
    space: ColorSpace,
    image: &Image,
    with: impl FnOnce(&Texture) -> T,
) -> T {
    let payload = encode(format, image);
    let texture = Texture::new(format, image.size[0] as u32, image.size[1] as u32, &payload)
        .unwrap()
        .with_color_space(space);
    with(
        &texture
            .build_mips(&mut vec![0; texture.mips_bytes()])
            .unwrap(),
    )
}

fn anisotropic() -> Sampler {
    Sampler::DEFAULT.with_anisotropy(8).unwrap()
}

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
fn the_last_texel_of_a_large_image_is_read() {
    for (format, size) in [Format::RGB565, Format::BGRA8, Format::BC1, Format::I4]
        .into_iter()
        .flat_map(|format| [[4080, 3060], [16384, 4], [4, 16384]].map(|size| (format, size)))
    {
        // Zeroed pages cost nothing until they are touched.
        let mut payload = vec![0; format.payload_bytes(size[0], size[1], 1).unwrap()];
        let (tail, palette) = (payload.len() - 8, format.palette_bytes());
        payload[tail..].copy_from_slice(&[0x12, 0xf4, 0x56, 0x78, 0x9a, 0xbc, 0xde, 0xff]);
        payload[..palette].copy_from_slice(&Content::Noise.bytes(1, palette));
        let texture = Texture::new(format, size[0], size[1], &payload)
            .unwrap()
            .with_color_space(ColorSpace::Linear);
        let texture = if format == Format::I4 {
            texture.with_alpha_mode(AlphaMode::Ignored)
        } else {
            texture
        };
        let [r, g, b, _] = texture.fetch(size[0] - 1, size[1] - 1, 0).unwrap();
        assert_ne!([r, g, b], [0; 3]);
        let read = texture.sample(&Sampler::NEAREST, size.map(|side| 1.0 - 0.5 / side as f32));
        assert_eq!(
            read.map(|channel| (channel * 255.0).round() as u8),
            [r, g, b, 255]
        );
        for paint in each_paint(&[Sampler::NEAREST, Sampler::BILINEAR]) {
            let canvas = Canvas::flat(paint.target, [4, 4], BLACK);
            let figure = Figure::Sprite(
                Sprite {
                    pivot: size.map(|side| side as f32),
                    ..placed([4.0; 2])
                },
                0.0,
            );
            let expected = Canvas::flat(paint.target, [1, 1], [r, g, b, 255]);
            assert_eq!(
                draw(&texture, &paint, figure, &canvas).at(3, 3),
                expected.frame(&expected.before()).image.at(0, 0),
                "{texture:?} {paint:?}"
            );
        }
    }
}

#[test]
fn repeats_far_from_the_origin_read_the_same_texel() {
    for size in [[64, 64], [10, 6]] {
        let stored = Picture::plain(Format::RGB565, size).store();
        for paint in each_paint(&[Sampler::NEAREST, Sampler::BILINEAR]) {
            let canvas = Canvas::flat(paint.target, [8, 2], BLACK);
            let at = |u: f32| {
                let fill = draw(
                    &stored.texture(),
                    &paint,
                    Figure::Affine([1.0 / 32.0, 0.0, u, 0.0, 0.125, u]),
                    &canvas,
                );
                (stored.texture().sample(&paint.sampler, [u; 2]), fill)
            };
            assert!(
                [1000.25, -0.75, -1000.75, 100_000.25]
                    .into_iter()
                    .all(|u| at(u) == at(0.25)),
                "{size:?} {paint:?}"
            );
        }
    }
}

#[test]
fn both_byte_orders_agree() {
    sweep(600, |dice| {
        let figure = dice.pick(&Figure::ROLLS);
        let Scene {
            picture,
            paint,
            figure,
            canvas,
        } = Scene::near_a_kernel(dice, figure);
        let little = Picture {
            format: Format::RGB565,
            ..picture
        }
        .payload();
        let big: Vec<u8> = little
            .chunks(2)
            .flat_map(|texel| [texel[1], texel[0]])
            .collect();
        let background = Background::Flat(dice.bytes());
        let images =
            [(Format::RGB565, little), (Format::RGB565_BE, big)].map(|(format, payload)| {
                let stored = Picture { format, ..picture }.store_payload(&payload);
                [TargetFormat::RGB565, TargetFormat::RGB565_BE].map(|target| {
                    draw(
                        &stored.texture(),
                        &Paint { target, ..paint },
                        figure,
                        &Canvas {
                            format: target,
                            background,
                            ..canvas
                        },
                    )
                })
            });
        require!(
            images
                .as_flattened()
                .iter()
                .all(|image| *image == images[0][0]),
            "{picture:?} {paint:?} {figure:?} {canvas:?}"
        );
        Ok(())
    });
    let red = Texture::new(Format::RGBA8, 1, 1, &[255, 0, 0, 255]).unwrap();
    let draw = Figure::Affine([0.0; 6])
        .prepare(&red, &Paint::new(TargetFormat::RGB565_BE))
        .unwrap();
    assert_eq!(
        Canvas::flat(TargetFormat::RGB565_BE, [1, 1], BLACK).after(|target| draw.render(target)),
        [0xf8, 0x00]
    );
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
fn strides_and_odd_addresses_change_nothing() {
    for &format in Format::ALL {
        let packed = Picture::plain(format, [33, 9]);
        for paint in each_paint(&[Sampler::NEAREST, Sampler::BILINEAR]) {
            let canvas = Canvas::flat(paint.target, [33, 9], [200, 100, 50, 255]);
            let image = |picture: Picture, canvas: Canvas| {
                let stored = picture.store();
                draw(
                    &stored.texture(),
                    &paint,
                    centered(&stored.texture(), &canvas, 4.0, [1.1; 2]),
                    &canvas,
                )
            };
            let expected = image(packed, canvas);
            // 62 makes an RGB565 stride of 128, and 31 an alpha stride of 64.
            for (offset, padding) in [(0, 62), (1, 31), (2, 0), (3, 1)] {
                let placement = Placement::FromStart(offset);
                let actual = image(
                    Picture {
                        padding,
                        placement,
                        ..packed
                    },
                    Canvas {
                        padding,
                        placement,
                        ..canvas
                    },
                );
                assert!(
                    actual == expected,
                    "{format:?} at offset {offset}, padded by {padding}, {paint:?}"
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

#[test]
fn blocks_and_palettes_draw_in_place_as_they_do_once_decoded() {
    let formats: Vec<_> = Format::ALL
        .iter()
        .copied()
        .filter(|&format| !format.is_writable())
        .collect();
    sweep(600, |dice| {
        let figure = dice.pick(&Figure::ROLLS);
        let Scene {
            picture,
            paint,
            figure,
            canvas,
        } = Scene::any(dice, figure);
        let picture = Picture {
            format: dice.pick(&formats),
            ..picture
        };
        let stored = picture.store();
        let texels: Vec<u8> = stored
            .model
            .levels
            .iter()
            .flat_map(|level| level.texels.as_flattened())
            .copied()
            .collect();
        let decoded = Picture {
            format: Format::RGBA8,
            ..picture
        }
        .store_payload(&texels);
        let [a, b] = [stored, decoded].map(|stored| {
            (
                draw(&stored.texture(), &paint, figure, &canvas),
                stored
                    .texture()
                    .sample_level(&paint.sampler, [0.3, 0.8], 0.4),
            )
        });
        require!(a == b, "{picture:?} {paint:?} {figure:?} {canvas:?}");
        Ok(())
    });
}
