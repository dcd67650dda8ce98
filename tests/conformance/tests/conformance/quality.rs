//! Figures over whole pictures: sharpness on a floor, and bias.

use crate::{centered, draw};
use texlet::{ColorSpace, Format, Paint, Rect, Sampler, TargetFormat, Texture};
use texlet_conformance::{Canvas, Content, Figure};
use texlet_reference::{self as model, Image, channel_psnr, mean_signed_error, psnr};

/// Four octaves of smooth noise that tile over `side` texels.
pub fn clouds(side: usize, seed: u8) -> impl Fn(usize, usize) -> u8 {
    let knots = Content::Noise.bytes(seed, side * side / 16);
    move |x, y| {
        let octave = |cell: usize| {
            let knot = |i: usize, j: usize| {
                f64::from(
                    knots[(y / cell + j) % (side / cell) * (side / 4)
                        + (x / cell + i) % (side / cell)],
                )
            };
            let [across, down] = [x, y].map(|at| (at % cell) as f64 / cell as f64);
            let row = |j| knot(0, j) * (1.0 - across) + knot(1, j) * across;
            (row(0) * (1.0 - down) + row(1) * down) / 4.0
        };
        [32, 16, 8, 4].map(octave).iter().sum::<f64>() as u8
    }
}

/// The floor of the host benchmark, rolled by `degrees`.
fn floor(degrees: f32) -> [f32; 9] {
    let (sin, cos) = degrees.to_radians().sin_cos();
    [
        cos,
        sin,
        -512.0 * (cos + sin),
        0.0,
        0.0,
        1024.0,
        -sin,
        cos,
        544.0 - 512.0 * (cos - sin),
    ]
}

#[test]
fn an_anisotropic_floor_is_within_0_7_db_of_the_exact_rule() {
    let (clouds, noise) = (clouds(1024, 1), Content::Noise.bytes(2, 1024 * 1024));
    let image = Image::from_fn(1024, 1024, |x, y| {
        [
            [0, 255][(x / 32 + y / 32) % 2],
            clouds(x, y),
            noise[y * 1024 + x],
            255,
        ]
    });
    let texture = Texture::new(Format::RGBA8, 1024, 1024, image.texels.as_flattened())
        .unwrap()
        .with_color_space(ColorSpace::Linear);
    let mut mips = vec![0; texture.mips_bytes()];
    let texture = texture.build_mips(&mut mips).unwrap();
    let decoded = model::Texture::from(&texture);
    let paint = Paint {
        sampler: Sampler::DEFAULT.with_anisotropy(16).unwrap(),
        ..Paint::new(TargetFormat::RGBA8)
    };

    let mut figures = Vec::new();
    for degrees in [0.0, 45.0] {
        let (m, figure) = (
            floor(degrees).map(f64::from),
            Figure::Perspective(floor(degrees)),
        );
        let rule = model::Draw::new(&decoded, (&paint).into(), figure.model());
        let project =
            |x: f64, y: f64| [0, 3, 6].map(|row| m[row] * x + m[row + 1] * y + m[row + 2]);
        let (mut truth, mut exact, mut drawn) = (Vec::new(), Vec::new(), Vec::new());
        // Eight scattered pixels of every row stand for the frame.
        for y in 0..1024 {
            for x in (0..8).map(|i| (y * 397 + i * 128) % 1024) {
                let center = [x, y].map(|at| f64::from(at) + 0.5);
                if project(center[0], center[1])[2] < 64.0 {
                    continue;
                }
                let canvas = Canvas {
                    area: Rect::new(x, y, 1, 1),
                    ..Canvas::flat(paint.target, [1, 1], [0; 4])
                };
                drawn.push(
                    draw(&texture, &paint, figure, &canvas)
                        .at(0, 0)
                        .map(f64::from),
                );
                exact.push(rule.exact_pixel(center, model::Format::Rgba8, [0; 4]));
                truth.push((0..256).fold([0.0; 4], |sum: [f64; 4], i| {
                    let [u, v, w] = project(
                        f64::from(x) + (f64::from(i % 16) + 0.5) / 16.0,
                        f64::from(y) + (f64::from(i / 16) + 0.5) / 16.0,
                    );
                    let read = decoded.sample(&model::Sampler::BILINEAR, [u / w, v / w]);
                    std::array::from_fn(|c| sum[c] + read[c] * 255.0 / 256.0)
                }));
            }
        }
        for channel in 0..3 {
            let [exact, drawn] =
                [&exact, &drawn].map(|picture| channel_psnr(&truth, picture, channel));
            println!(
                "rolled {degrees}°, channel {channel}: drawn {drawn:.2} dB, exact rule {exact:.2} dB"
            );
            figures.push((exact, drawn));
        }
    }
    assert!(
        figures
            .iter()
            .all(|&(exact, drawn)| exact > 28.0 && drawn >= exact - 0.7)
    );
}

#[test]
fn a_turned_picture_is_neither_darker_nor_noisier_than_it_must_be() {
    let channels = [3, 4, 5, 6].map(|seed| clouds(128, seed));
    let grain = Content::Dark.bytes(7, 128 * 128);
    let image = Image::from_fn(128, 128, |x, y| {
        channels
            .each_ref()
            .map(|channel| channel(x, y).saturating_add(3 * grain[y * 128 + x]))
    });
    for (format, space) in [Format::RGB565, Format::RGB8, Format::BGRA8]
        .into_iter()
        .flat_map(|format| [(format, ColorSpace::Linear), (format, ColorSpace::Srgb)])
    {
        crate::field::with_chain(format, space, &image, |texture| {
            let decoded = model::Texture::from(texture);
            for (target, scale) in [
                (TargetFormat::RGB565, 1.5),
                (TargetFormat::RGBA8, 1.5),
                (TargetFormat::BGR8, 0.7),
                (TargetFormat::L8, 1.0),
            ] {
                let (paint, canvas) = (
                    Paint::new(target),
                    Canvas::flat(target, [64, 64], [90, 140, 60, 255]),
                );
                let figure = centered(texture, &canvas, 30.0, [scale; 2]);
                let exact = model::Draw::new(&decoded, (&paint).into(), figure.model())
                    .exact(&canvas.frame(&canvas.before()));
                let drawn: Vec<_> = draw(texture, &paint, figure, &canvas)
                    .texels
                    .iter()
                    .map(|pixel| pixel.map(f64::from))
                    .collect();
                let (bias, decibels) = (mean_signed_error(&exact, &drawn), psnr(&exact, &drawn));
                let good = if target == TargetFormat::RGB565 {
                    decibels >= 41.0
                } else {
                    bias.abs() < 0.2
                };
                assert!(
                    good,
                    "off by {bias:.3} on average, {decibels:.2} dB: {texture:?} onto {target:?}"
                );
            }
        });
    }
}
