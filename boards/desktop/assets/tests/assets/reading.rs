//! Input files, sound and unsound.

use std::io::Cursor;

use dds::header::{Dx10Header, DxgiFormat, Header};
use image::{DynamicImage, ImageEncoder, ImageFormat};
use texlet::ColorSpace;
use texlet_assets::Source;

use crate::texture_files::{dds_with, ktx2_with};
use crate::*;

const KINDS: [ImageFormat; 6] = [
    ImageFormat::Png,
    ImageFormat::Jpeg,
    ImageFormat::Bmp,
    ImageFormat::Gif,
    ImageFormat::Tga,
    ImageFormat::WebP,
];

fn saved(image: &RgbaImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    DynamicImage::from(image.clone())
        .into_rgb8()
        .write_to(&mut file, format)
        .unwrap();
    file.into_inner()
}

/// A PNG of one texel that has these chunks, and claims this size.
fn png_with(color: [u8; 3], [width, height]: [u32; 2], chunks: &[(&[u8; 4], &[u8])]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header().unwrap();
    for (name, data) in chunks {
        writer
            .write_chunk(png::chunk::ChunkType(**name), data)
            .unwrap();
    }
    if writer.write_image_data(&color).is_err() {
        writer
            .write_chunk(png::chunk::IDAT, &[0x78, 0x9c, 0])
            .unwrap();
    }
    drop(writer);
    file
}

fn png_with_profile(color: [u8; 3], profile: Vec<u8>) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = image::codecs::png::PngEncoder::new(&mut file);
    encoder.set_icc_profile(profile).unwrap();
    encoder
        .write_image(&color, 1, 1, image::ExtendedColorType::Rgb8)
        .unwrap();
    file
}

#[test]
fn images_are_told_apart_by_content_and_refused_if_cut_short() {
    let image = opaque(gradient(64, 48));
    for kind in KINDS {
        let file = saved(&image, kind);
        let asset = open(Folder::new().file("misnamed.dds", &file));
        let limit = if matches!(kind, ImageFormat::Jpeg | ImageFormat::Gif) {
            40
        } else {
            0
        };
        assert!(worst_difference(&top(&asset), &image) <= limit, "{kind:?}");
        for length in [0, 3, 20, file.len() / 2, file.len() * 9 / 10] {
            assert!(
                read(file[..length].to_vec()).is_err(),
                "{kind:?} cut to {length}"
            );
        }
    }
    assert_refused(
        read(b"<svg xmlns=\"http://www.w3.org/2000/svg\"/>".to_vec()),
        "not a PNG",
    );
}

#[test]
fn a_jpeg_may_lack_its_end_marker_but_no_more() {
    let file = saved(&gradient(64, 48), ImageFormat::Jpeg);
    // A thumbnail's end marker is not the file's.
    let file = [&file[..2], b"\xff\xe5\0\x06\xff\xd8\xff\xd9", &file[2..]].concat();
    let cut = |bytes: usize| read(file[..file.len() - bytes].to_vec());
    assert!(cut(1).unwrap() == cut(0).unwrap() && cut(2).unwrap() == cut(0).unwrap());
    for bytes in [4, 30, 200] {
        assert_refused(cut(bytes), "truncated");
    }
}

#[test]
fn exif_orientation_is_applied() {
    let image = opaque(gradient(5, 3));
    let mut file = Vec::new();
    let mut encoder = image::codecs::png::PngEncoder::new(&mut file);
    let turn_clockwise = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
    encoder.set_exif_metadata(turn_clockwise.to_vec()).unwrap();
    image.write_with_encoder(encoder).unwrap();
    assert_eq!(top(&read(file).unwrap()), image::imageops::rotate90(&image));
}

#[test]
fn gamma_and_profiles_become_srgb_unless_the_image_is_data() {
    let gamma = |gamma: u32| png_with([128, 5, 255], [1, 1], &[(b"gAMA", &gamma.to_be_bytes())]);
    let profile =
        |profile: moxcms::ColorProfile| png_with_profile([200, 100, 50], profile.encode().unwrap());
    for (file, stored, converted, limit) in [
        (gamma(100_000), [128, 5, 255], [188, 38, 255], 1),
        (gamma(45_455), [128, 5, 255], [128, 5, 255], 0),
        (
            profile(moxcms::ColorProfile::new_srgb()),
            [200, 100, 50],
            [200, 100, 50],
            0,
        ),
        (
            profile(moxcms::ColorProfile::new_display_p3()),
            [200, 100, 50],
            [215, 93, 31],
            1,
        ),
        (
            png_with([200, 100, 50], [1, 1], &[(b"cICP", &[12, 13, 0, 1])]),
            [200, 100, 50],
            [215, 93, 31],
            1,
        ),
    ] {
        let texel = |space| top(&Source::from_bytes(file.clone(), space).unwrap().asset)[(0, 0)].0;
        assert!(
            (0..3).all(|c| texel(None)[c].abs_diff(converted[c]) <= limit),
            "{:?}",
            texel(None)
        );
        assert_eq!(texel(Some(ColorSpace::Linear))[..3], stored);
    }
}

#[test]
fn an_unknown_color_space_must_be_named() {
    let typeless = |format| dds_with(Dx10Header::new_image(1, 1, format), &[7; 16]);
    for file in [
        png_with_profile([7; 3], vec![1; 300]),
        png_with([7; 3], [1, 1], &[(b"iCCP", b"name\0\0junk")]),
        png_with([7; 3], [1, 1], &[(b"cICP", &[9, 16, 0, 1])]),
        png_with([7; 3], [1, 1], &[(b"gAMA", &[0, 0, 0, 1])]),
        typeless(DxgiFormat::R16G16B16A16_TYPELESS),
    ] {
        assert_refused(read(file.clone()), "--color-space");
        let asset = Source::from_bytes(file, Some(ColorSpace::Srgb))
            .unwrap()
            .asset;
        assert_eq!(
            (asset.texture().color_space(), top(&asset)[(0, 0)][0]),
            (ColorSpace::Srgb, 7)
        );
    }
}

#[test]
fn a_header_that_claims_too_much_is_refused() {
    let claims = |side: u32| {
        let patched = |kind, at: usize, size: &[u8]| {
            let mut file = saved(&gradient(8, 8), kind);
            let frame = file.windows(2).position(|marker| marker == [0xff, 0xc0]);
            let at = at
                + if kind == ImageFormat::Jpeg {
                    frame.unwrap()
                } else {
                    0
                };
            file[at..at + 2 * size.len()].copy_from_slice(&size.repeat(2));
            file
        };
        [
            png_with([0; 3], [side; 2], &[]),
            patched(ImageFormat::Jpeg, 5, &(side as u16).to_be_bytes()),
            patched(ImageFormat::Bmp, 18, &side.to_le_bytes()),
            patched(ImageFormat::Gif, 6, &(side as u16).to_le_bytes()),
            patched(ImageFormat::Tga, 12, &(side as u16).to_le_bytes()),
            dds_with(
                Dx10Header::new_image(side, side, DxgiFormat::BC1_UNORM),
                &[0; 8],
            ),
            dds_with(
                Dx10Header::new_image(side, side, DxgiFormat::BC7_UNORM),
                &[0; 16],
            ),
            ktx2_with(ktx2::Format::BC7_SRGB_BLOCK, [side, side, 6], b"", &[0; 16]),
        ]
    };
    claims(16384)
        .into_iter()
        .for_each(|file| assert_refused(read(file), "claims 16384×16384"));
    claims(16385)
        .into_iter()
        .for_each(|file| assert_refused(read(file), "from 1 to 16384"));
}

#[test]
fn damage_anywhere_in_a_header_is_an_error_and_never_a_panic() {
    let image = gradient(9, 7);
    let textures = [
        dds_with(
            Dx10Header::new_cube_map(4, 4, DxgiFormat::BC7_UNORM),
            &[0x40; 96],
        ),
        dds_with(
            Header::new_image(3, 3, dds::Format::B4G4R4A4_UNORM)
                .to_dx9()
                .unwrap(),
            &[9; 18],
        ),
        ktx2_with(
            ktx2::Format::BC5_UNORM_BLOCK,
            [5, 3, 1],
            b"KTXorientation\0lu\0",
            &[3; 32],
        ),
    ];
    for file in KINDS
        .map(|kind| saved(&image, kind))
        .into_iter()
        .chain(textures)
    {
        assert!(read(file.clone()).is_ok());
        let mut refused = 0;
        for at in 0..file.len().min(180) {
            for byte in [0, 1, 7, 0x80, 0xff] {
                let mut file = file.clone();
                file[at] = byte;
                refused += usize::from(read(file).is_err());
            }
        }
        assert!(refused > 10);
    }
}
