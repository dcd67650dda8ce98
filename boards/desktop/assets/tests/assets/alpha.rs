//! Transparency: in blocks, flattened, and as a mask.

use texlet::{AlphaMode, ColorSpace};
use texlet_assets::{Prepared, Report};

use crate::*;

fn alphas(image: &RgbaImage) -> Vec<u8> {
    image.pixels().map(|pixel| pixel[3]).collect()
}

fn reported(image: &RgbaImage, options: &Options) -> (Asset, Report) {
    let prepared = Prepared::new(&[Folder::new().image("in.png", image)], options);
    prepared.unwrap().encode(options).unwrap()
}

#[test]
fn blocks_keep_clear_and_opaque_exact_and_never_dither_alpha() {
    let ring = picture(63, 62, |x, y| {
        let from_line = ((x as f32 - 31.3).hypot(y as f32 - 30.8) - 20.0).abs();
        [
            noise(x, y),
            90,
            200,
            (255.0 * (4.0 - from_line) / 3.0) as u8,
        ]
    });
    for format in [Format::BC2, Format::BC3] {
        let [plain, dithered] = [false, true].map(|dither| {
            alphas(&top(&encoded(
                &ring,
                &Options {
                    dither,
                    ..stored_as(format)
                },
            )))
        });
        assert!(plain == dithered, "{format:?}");
        for (got, want) in plain.into_iter().zip(alphas(&ring)) {
            let limit = if matches!(want, 0 | 255) { 0 } else { 26 };
            assert!(got.abs_diff(want) <= limit, "{format:?}: {got} for {want}");
        }
    }
}

#[test]
fn a_one_bit_chain_keeps_its_coverage() {
    let patterns: [fn(u32, u32) -> bool; 3] = [
        |x, y| x % 8 == 0 || y % 8 == 0,
        |x, y| noise(x, y) < 170,
        |x, y| x.abs_diff(30).pow(2) + y.abs_diff(33).pow(2) < 900,
    ];
    for (pattern, premultiply) in patterns
        .into_iter()
        .flat_map(|at| [(at, false), (at, true)])
    {
        let image = picture(64, 64, |x, y| if pattern(x, y) { [255; 4] } else { [0; 4] });
        let asset = encoded(
            &image,
            &Options {
                premultiply,
                ..stored_as(Format::BC1A)
            },
        );
        let coverage = |index| {
            let level = level(&asset.texture(), index);
            assert!(level.pixels().all(|pixel| pixel[3] == 0 || pixel[1] > 245));
            level.pixels().filter(|pixel| pixel[3] == 255).count() as f64
                / level.pixels().len() as f64
        };
        for index in 1..=5 {
            let ratio = coverage(index) / coverage(0);
            assert!((0.75..=1.25).contains(&ratio), "level {index}: {ratio}");
        }
    }
}

/// Clear over hidden green, half-covering white, and opaque red.
fn three_alphas() -> RgbaImage {
    picture(3, 1, |x, _| {
        [[0, 255, 0, 0], [255, 255, 255, 128], [255, 0, 0, 255]][x as usize]
    })
}

#[test]
fn a_background_flattens_in_the_color_space() {
    for (space, mixed) in [(ColorSpace::Srgb, 188), (ColorSpace::Linear, 128)] {
        let options = Options {
            background: Some([0, 0, 255]),
            color_space: Some(space),
            ..Options::default()
        };
        let (asset, report) = reported(&three_alphas(), &options);
        let want = [[0, 0, 255, 255], [mixed, mixed, 255, 255], [255, 0, 0, 255]];
        assert_eq!(top(&asset).into_raw(), want.as_flattened());
        assert!(!report.alpha_dropped && !report.flattened);
    }
}

#[test]
fn a_format_without_alpha_hides_what_alpha_hid() {
    let (asset, report) = reported(&three_alphas(), &stored_as(Format::RGB8));
    let want = [[0, 0, 0, 255], [188, 188, 188, 255], [255, 0, 0, 255]];
    assert_eq!(top(&asset).into_raw(), want.as_flattened());
    assert!(report.psnr.is_infinite() && report.to_string().contains("onto black"));
    assert!(encoded(&three_alphas(), &stored_as(Format::RGB8)) == asset);

    for alpha_mode in [AlphaMode::Ignored, AlphaMode::Separate] {
        let options = Options {
            alpha_mode: Some(alpha_mode),
            ..stored_as(Format::RGB8)
        };
        let (asset, report) = reported(&three_alphas(), &options);
        assert_eq!(top(&asset), opaque(three_alphas()));
        assert!(!report.flattened);
    }
}

#[test]
fn an_opaque_grey_picture_is_a_mask_in_a8() {
    let grey = picture(2, 2, |x, y| {
        let grey = [0, 60, 200, 255][(2 * y + x) as usize];
        [grey, grey, grey, 255]
    });
    let (asset, report) = reported(&grey, &stored_as(Format::A8));
    assert_eq!(alphas(&top(&asset)), [0, 60, 200, 255]);
    assert_eq!(alphas(&level(&asset.texture(), 1)), [129]);
    assert!(report.to_string().ends_with("(lossless)"));

    let (asset, report) = reported(&three_alphas(), &stored_as(Format::A8));
    assert_eq!(alphas(&top(&asset)), [0, 128, 255]);
    assert!(report.psnr.is_infinite() && report.color_dropped);
}
