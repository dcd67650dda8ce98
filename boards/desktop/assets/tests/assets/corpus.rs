//! Public texture and image files, against the pictures that their makers expect.

use std::fs;
use std::path::Path;

use image::imageops::{crop_imm, flip_vertical};
use texlet::ColorSpace;
use texlet_assets::Source;

use crate::*;

/// Where each face lies in a cube's expected picture, which is a horizontal cross.
const CROSS: [(u32, u32); 6] = [(2, 1), (0, 1), (1, 0), (1, 2), (1, 1), (3, 1)];

const ABSENT: [(&str, &str); 2] = [
    ("alpha_simple_basis", "Basis Universal"),
    ("arraytex_7", "texture array"),
];

fn expected_picture(path: &Path, width: u32, height: u32) -> RgbaImage {
    if path.extension().unwrap() == "json" {
        let bytes = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
        return RgbaImage::from_raw(width, height, bytes).unwrap();
    }
    image::open(path).unwrap().into_rgba8()
}

#[test]
fn every_file_gives_its_picture_or_is_refused_by_name() {
    let Some(corpus) = corpus() else { return };
    let (mut read, mut compared, mut wrong) = (0, 0, Vec::new());
    for row in fs::read_to_string(corpus.join("SOURCES.tsv"))
        .unwrap()
        .lines()
        .skip(1)
    {
        let [name, _, _, _, what, expected, ..] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        if ![".png", ".jpg", ".dds", ".ktx2"]
            .iter()
            .any(|kind| name.ends_with(kind))
        {
            continue;
        }
        let path = corpus.join(name);
        if let Some((_, feature)) = ABSENT.iter().find(|absent| name.contains(absent.0)) {
            assert_refused(Source::open(path, None), feature);
            continue;
        }
        let mut asset = open(path.clone());
        read += 1;
        if expected.is_empty() {
            continue;
        }
        // PngSuite's files state a gamma of 1, and their expected pictures are the stored bytes.
        if expected.ends_with(".json") {
            asset = Source::open(path, Some(ColorSpace::Linear)).unwrap().asset;
        }
        let (format, width, height) = (
            asset.texture().format(),
            asset.texture().width(),
            asset.texture().height(),
        );
        let expected = expected_picture(&corpus.join(expected), width, height);
        let rounds = format.is_compressed() || format == Format::RGB565 || name.contains("16.png");
        for (face, texture) in asset.textures().enumerate() {
            let (column, row) = if what.contains("cube") {
                CROSS[face]
            } else {
                (0, 0)
            };
            let mut want =
                crop_imm(&expected, column * width, row * height, width, height).to_image();
            // The expected A8 is black with that alpha; texlet's is white.
            if format == Format::A8 {
                want.pixels_mut().for_each(|pixel| pixel.0[..3].fill(255));
            }
            let difference = worst_difference(&level(&texture, 0), &want);
            if difference > u8::from(rounds) {
                wrong.push(format!("{name} face {face}: off by {difference}"));
            }
        }
        compared += 1;
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert!(
        read > 200 && compared > 90,
        "{read} read, {compared} compared"
    );
}

#[test]
fn cubes_are_sampled_the_way_up_that_their_pictures_show() {
    let Some(corpus) = corpus() else { return };
    for (file, picture) in [
        ("DXT1_Pretoria_Gardens_DX9", "BC1_Pretoria_Gardens_DX10"),
        ("Pretoria_Gardens_DX9", "Pretoria_Gardens_DX10"),
    ] {
        let file = corpus.join(format!("image-dds/cube/{file}.dds"));
        let asset = Source::open(file, Some(ColorSpace::Linear)).unwrap().asset;
        let cross = expected_picture(
            &corpus.join(format!("image-dds/expected/cube/{picture}.png")),
            0,
            0,
        );
        for (x, y) in [(10, 20), (100, 30), (40, 110)] {
            let [s, t] = [x, y].map(|at| (at as f32 + 0.5) / 64.0 - 1.0);
            // Direct3D's table of the direction at (s, t) on each face.
            let directions = [
                [1., -t, -s],
                [-1., -t, s],
                [s, 1., t],
                [s, -1., -t],
                [s, -t, 1.],
                [-s, -t, -1.],
            ];
            for (direction, (column, row)) in directions.into_iter().zip(CROSS) {
                let got = asset
                    .cube()
                    .unwrap()
                    .sample(&texlet::Sampler::NEAREST, direction);
                let want = cross.get_pixel(128 * column + x, 128 * row + y).0;
                assert!(
                    (0..4).all(|c| (got[c] * 255.0 - f32::from(want[c])).abs() < 1.01),
                    "{direction:?}"
                );
            }
        }
    }
}

#[test]
fn ktx2_orientation_swizzle_and_levels_are_honoured() {
    let Some(corpus) = corpus() else { return };
    let ktx2 = |name: &str| open(corpus.join(format!("ktx-parse/{name}.ktx2")));
    let (up, down) = (
        top(&ktx2("orient-up-metadata-u")),
        top(&ktx2("orient-down-metadata-u")),
    );
    let stored = fs::read(corpus.join("ktx-parse/orient-up-metadata-u.ktx2")).unwrap();
    let stored =
        image::RgbImage::from_raw(128, 128, stored[stored.len() - 128 * 128 * 3..].to_vec())
            .unwrap();
    assert!(
        up == flip_vertical(&image::DynamicImage::from(stored).into_rgba8())
            && up != flip_vertical(&up)
    );
    assert_eq!(down.dimensions(), (128, 128));
    let grey = top(&ktx2("luminance_alpha_reference_u"));
    assert!(
        grey.pixels().all(|p| p[0] == p[1] && p[1] == p[2]) && grey.pixels().any(|p| p[3] < 255)
    );
    assert_eq!(ktx2("rgb-mipmap-reference-u").texture().levels(), 7);
}
