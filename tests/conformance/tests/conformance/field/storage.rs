//! Sizes, byte orders, strides and addresses.

use super::*;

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
        // `Replace` rounds a soft edge otherwise if the format has alpha, so the twin's must match.
        let (format, bytes) = match picture.format.has_alpha() {
            true => (Format::RGBA8, 4),
            false => (Format::RGB8, 3),
        };
        let texels: Vec<u8> = stored
            .model
            .levels
            .iter()
            .flat_map(|level| level.texels.iter().flat_map(|texel| &texel[..bytes]))
            .copied()
            .collect();
        let decoded = Picture { format, ..picture }.store_payload(&texels);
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
