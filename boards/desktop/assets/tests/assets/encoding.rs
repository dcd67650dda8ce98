//! Formats, chains and edits.

use image::imageops::flip_horizontal;
use texlet::{AlphaMode, ColorSpace, CubeLayout};
use texlet_assets::{Mips, Resize, convert, load};

use crate::*;

fn mean(image: &RgbaImage, channel: usize) -> f64 {
    image
        .pixels()
        .map(|pixel| f64::from(pixel[channel]))
        .sum::<f64>()
        / image.pixels().len() as f64
}

#[test]
fn every_format_holds_its_picture_at_every_level() {
    let image = opaque(gradient(37, 21));
    let exact = encoded(&image, &Options::default());
    for &format in Format::ALL {
        let asset = encoded(&image, &stored_as(format));
        assert_eq!(
            asset.flash_bytes(),
            format.payload_bytes(37, 21, 6).unwrap()
        );
        let (channels, limit) = match format.name() {
            "l8" | "a8" => continue,
            "r8" => (1, 0),
            "rg8" => (2, 0),
            "i4" => (4, 64),
            "i8" | "bc1" | "bc1a" | "bc2" | "bc3" => (4, 40),
            name => (4, if name.contains("565") { 8 } else { 0 }),
        };
        for index in [0, 1, 5] {
            let (got, want) = (
                level(&asset.texture(), index),
                level(&exact.texture(), index),
            );
            let close = |(a, b): (&image::Rgba<u8>, &image::Rgba<u8>)| {
                (0..channels).all(|c| a[c].abs_diff(b[c]) <= limit)
            };
            assert!(
                got.pixels().zip(want.pixels()).all(close),
                "{format:?} level {index}"
            );
            assert!(
                got.pixels().all(|pixel| pixel[3] == 255),
                "{format:?} level {index} has holes"
            );
        }
    }
}

#[test]
fn a_chain_is_built_in_linear_light() {
    let checker = picture(16, 16, |x, y| {
        if (x + y) % 2 == 0 {
            [255; 4]
        } else {
            [0, 0, 0, 255]
        }
    });
    for format in [
        Format::RGBA8,
        Format::L8,
        Format::RGB565,
        Format::I4,
        Format::BC1,
    ] {
        for (space, grey) in [(ColorSpace::Srgb, 188), (ColorSpace::Linear, 128)] {
            let asset = encoded(
                &checker,
                &Options {
                    color_space: Some(space),
                    ..stored_as(format)
                },
            );
            assert_eq!(top(&asset), checker, "{format:?}");
            assert!(
                level(&asset.texture(), 2)[(1, 1)][1].abs_diff(grey) <= 2,
                "{format:?} {space:?}"
            );
        }
    }
}

#[test]
fn hidden_color_changes_no_block_and_no_palette() {
    let disc = |hidden: fn(u32, u32) -> [u8; 4]| {
        let colors = gradient(40, 40);
        picture(40, 40, |x, y| {
            match x.abs_diff(19).pow(2) + y.abs_diff(21).pow(2) {
                ..150 => [colors[(x, y)][0], colors[(x, y)][1], 200, 255],
                150..200 => colors[(x, y)].0,
                _ => hidden(x, y),
            }
        })
    };
    let (plain, noisy) = (
        disc(|_, _| [0; 4]),
        disc(|x, y| [(x * 97) as u8, (y * 53) as u8, 255, 0]),
    );
    for format in [
        Format::BC1A,
        Format::BC2,
        Format::BC3,
        Format::I4,
        Format::I8,
    ] {
        for dither in [false, true] {
            let options = Options {
                dither,
                ..stored_as(format)
            };
            let asset = encoded(&plain, &options);
            assert!(asset == encoded(&noisy, &options), "{format:?}");
            for (got, want) in top(&asset).pixels().zip(plain.pixels()) {
                assert!(
                    !matches!(want[3], 0 | 255) || got[3] == want[3],
                    "{format:?}: {got:?} for {want:?}"
                );
                assert!(
                    want[3] < 255 || got[2].abs_diff(200) < 60,
                    "{format:?}: {got:?} for {want:?}"
                );
            }
        }
    }
}

#[test]
fn a_palette_keeps_few_colors_exactly() {
    for (format, colors) in [(Format::I4, 16), (Format::I8, 256)] {
        let image = picture(35, 30, |x, y| {
            let index = ((x + 35 * y) % colors) as u8;
            [
                index,
                index.wrapping_mul(37),
                9,
                if index.is_multiple_of(3) {
                    255
                } else {
                    1 + index / 2
                },
            ]
        });
        assert_eq!(top(&encoded(&image, &stored_as(format))), image);
    }
}

#[test]
fn dithering_keeps_the_mean_that_rounding_loses() {
    let flat = picture(32, 32, |_, _| [103, 0, 255, 255]);
    let [plain, dithered] = [false, true].map(|dither| {
        top(&encoded(
            &flat,
            &Options {
                dither,
                ..stored_as(Format::RGB565)
            },
        ))
    });
    assert!((mean(&plain, 0) - 103.0).abs() >= 3.0 && (mean(&dithered, 0) - 103.0).abs() < 0.3);
    assert_eq!((mean(&dithered, 1), mean(&dithered, 2)), (0.0, 255.0));
}

#[test]
fn resizing_is_in_linear_light_and_weighted_by_alpha() {
    let options = Options {
        resize: Some(Resize::Width(8)),
        ..Options::default()
    };
    let stripes =
        |odd: [u8; 4]| picture(64, 32, move |x, _| if x % 2 == 0 { [255; 4] } else { odd });
    let grey = top(&encoded(&stripes([0, 0, 0, 255]), &options));
    assert_eq!(grey.dimensions(), (8, 4));
    assert!(grey[(4, 2)][0].abs_diff(188) <= 1);
    let veil = top(&encoded(&stripes([255, 0, 0, 0]), &options))[(4, 2)].0;
    assert!(veil[..3] == [255; 3] && veil[3].abs_diff(128) <= 1);
}

#[test]
fn premultiplying_follows_the_color_space() {
    let image = picture(1, 1, |_, _| [255, 255, 255, 128]);
    for (space, byte) in [(ColorSpace::Srgb, 188), (ColorSpace::Linear, 128)] {
        let options = Options {
            premultiply: true,
            color_space: Some(space),
            ..Options::default()
        };
        let asset = encoded(&image, &options);
        assert_eq!(top(&asset)[(0, 0)].0, [byte, byte, byte, 128]);
        assert_eq!(asset.texture().alpha_mode(), AlphaMode::Premultiplied);
        let folder = Folder::new();
        assert_eq!(
            top(&open(folder.convert(
                folder.image("in.png", &image),
                "preview.png",
                &options
            ))),
            image
        );
    }
}

#[test]
fn a_color_key_leaves_no_fringe() {
    let image = picture(2, 1, |x, _| {
        if x == 0 {
            [0, 255, 0, 255]
        } else {
            [200, 10, 20, 255]
        }
    });
    let asset = encoded(
        &image,
        &Options {
            color_key: Some([0, 255, 0]),
            ..Options::default()
        },
    );
    assert_eq!(top(&asset)[(0, 0)][3], 0);
    assert_eq!(level(&asset.texture(), 1)[(0, 0)].0, [200, 10, 20, 128]);
}

#[test]
fn ignoring_alpha_rebuilds_a_stored_chain() {
    let folder = Folder::new();
    let image = picture(2, 1, |x, _| if x == 0 { [0; 4] } else { [255; 4] });
    let file = folder.convert(
        folder.image("in.png", &image),
        "in.dds",
        &Options::default(),
    );
    let options = Options {
        alpha_mode: Some(AlphaMode::Ignored),
        mips: Mips::BuildForImages,
        ..Options::default()
    };
    assert_eq!(
        level(&load(&[file], &options).unwrap().texture(), 1)[(0, 0)][0],
        188
    );
}

#[test]
fn six_files_make_a_cube_in_either_layout() {
    let folder = Folder::new();
    // Blocks are mirrored as they are where the side allows, and decoded where it does not.
    for (side, format, kept) in [
        (8, Format::BC3, true),
        (3, Format::BC2, true),
        (6, Format::BC1A, false),
        (5, Format::RGB8, true),
    ] {
        let files = [0, 1, 2, 3, 4, 5].map(|face| {
            let mut image = gradient(side, side);
            image.pixels_mut().for_each(|pixel| pixel[2] = 50 * face);
            folder.convert(
                folder.image("in.png", &image),
                &format!("{face}.dds"),
                &stored_as(format),
            )
        });
        for layout in [CubeLayout::SeenFromInside, CubeLayout::SeenFromOutside] {
            let cube = load(
                &files,
                &Options {
                    cube_layout: layout,
                    ..Options::default()
                },
            )
            .unwrap();
            assert_eq!(cube.texture().format(), format);
            for (face, file) in cube.textures().zip(files.clone()) {
                for index in 0..face.levels() {
                    let want = level(&open(file.clone()).texture(), index);
                    let want = if layout == CubeLayout::SeenFromInside {
                        flip_horizontal(&want)
                    } else {
                        want
                    };
                    assert!(
                        !kept && index == 0
                            || worst_difference(&level(&face, index), &want)
                                <= if kept { 0 } else { 24 }
                    );
                }
            }
        }
    }
    let mut files = vec![folder.image("wide.png", &gradient(4, 2)); 6];
    assert_refused(load(&files, &Options::default()), "square");
    files[4] = folder.image("odd.png", &gradient(4, 4));
    assert_refused(
        load(&files, &Options::default()),
        "odd.png: this face is 4×4",
    );
    assert_refused(load(&files[..2], &Options::default()), "six");
}

#[test]
fn the_report_gives_bytes_saving_and_psnr() {
    let folder = Folder::new();
    let input = [folder.image("in.png", &picture(8, 8, |_, _| [3, 0, 0, 255]))];
    let options = Options {
        mips: Mips::None,
        ..stored_as(Format::RGB565)
    };
    let report = convert(&input, folder.path("out.dds"), &options).unwrap();
    // One channel in three is off by 3.
    assert!((report.psnr - 10.0 * (255.0_f64.powi(2) / 3.0).log10()).abs() < 1e-9);
    assert_eq!(
        (report.flash_bytes, report.saving, report.alpha_dropped),
        (128, 0.5, false)
    );
}

#[test]
fn resizing_leaves_no_dark_halo() {
    let shapes = picture(400, 400, |x, y| {
        let is_white = (100..300).contains(&x) && (150..250).contains(&y) || x % 90 == 0;
        if is_white {
            [255; 4]
        } else {
            [70, 70, 70, 255]
        }
    });
    for width in [160, 333, 700] {
        let options = Options {
            resize: Some(Resize::Width(width)),
            ..Options::default()
        };
        let resized = top(&encoded(&shapes, &options));
        assert_eq!(resized.pixels().map(|pixel| pixel[0]).min(), Some(70));
        assert_eq!(resized[(width / 2, width / 2)].0, [255; 4]);
    }
}

#[test]
fn a_dithered_rgb565_chain_keeps_the_mean() {
    let photo = picture(256, 256, |x, y| {
        let [red, green, blue] =
            [x / 2 + 20, y / 3 + 60, (x + y) / 4].map(|part| part as u8 + noise(x, y) / 8);
        [red, green, blue, 255]
    });
    let options = Options {
        dither: true,
        color_space: Some(ColorSpace::Linear),
        ..stored_as(Format::RGB565)
    };
    let asset = encoded(&photo, &options);
    for (index, channel) in (1..6).flat_map(|index| [0, 1, 2].map(|channel| (index, channel))) {
        let drift = mean(&level(&asset.texture(), index), channel) - mean(&top(&asset), channel);
        assert!(
            drift.abs() <= 1.0,
            "level {index}, channel {channel}: {drift}"
        );
    }
}
