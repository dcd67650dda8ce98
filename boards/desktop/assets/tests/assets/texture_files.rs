//! DDS and KTX2 files, against their specifications.

use std::io::Write;

use dds::header::{
    Caps2, Dx9Header, Dx10Header, DxgiFormat, FourCC, Header, MaskPixelFormat, PixelFormatFlags,
    RgbBitCount,
};
use texlet::ColorSpace;

use crate::*;

pub fn dds_with(header: impl Into<Header>, data: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    header.into().write(&mut file).unwrap();
    [&file, data].concat()
}

/// A KTX2 file of one level, with one key and value.
pub fn ktx2_with(
    format: ktx2::Format,
    [width, height, faces]: [u32; 3],
    pair: &[u8],
    level: &[u8],
) -> Vec<u8> {
    let (pair_bytes, level_bytes) = (pair.len() as u32, level.len() as u32);
    let start = 112 + pair_bytes;
    let words = [
        format.value(),
        1,
        width,
        height,
        0,
        0,
        faces,
        1,
        0,
        104,
        4,
        108,
        4 + pair_bytes,
        0,
        0,
        0,
        0,
    ];
    let words = words
        .into_iter()
        .chain([start, 0, level_bytes, 0, level_bytes, 0, 4, pair_bytes]);
    [
        &ktx2::MAGIC,
        &words.flat_map(u32::to_le_bytes).collect::<Vec<_>>()[..],
        pair,
        level,
    ]
    .concat()
}

/// Overwrites the 32-bit word at an offset.
pub fn patched(mut file: Vec<u8>, at: usize, word: u32) -> Vec<u8> {
    file[at..at + 4].copy_from_slice(&word.to_le_bytes());
    file
}

pub fn masks(
    flags: PixelFormatFlags,
    rgb_bit_count: RgbBitCount,
    [r, g, b, a]: [u32; 4],
) -> MaskPixelFormat {
    MaskPixelFormat {
        flags,
        rgb_bit_count,
        r_bit_mask: r,
        g_bit_mask: g,
        b_bit_mask: b,
        a_bit_mask: a,
    }
}

fn reds(asset: &Asset, index: u32) -> Vec<u8> {
    level(&asset.texture(), index)
        .pixels()
        .map(|texel| texel[0])
        .collect()
}

#[test]
fn absent_features_are_refused_by_name() {
    let rgba = DxgiFormat::R8G8B8A8_UNORM;
    for (file, name) in [
        (
            dds_with(
                Dx10Header::new_image(1, 1, rgba).with_array_size(2),
                &[0; 8],
            ),
            "texture array",
        ),
        (
            dds_with(Dx10Header::new_volume(1, 1, 2, rgba), &[0; 8]),
            "volume",
        ),
        (
            dds_with(Dx10Header::new_image(1, 1, DxgiFormat::R32_UINT), &[0; 4]),
            "R32_UINT",
        ),
        (
            ktx2_with(
                ktx2::Format::ETC2_R8G8B8_SRGB_BLOCK,
                [4, 4, 1],
                b"",
                &[0; 8],
            ),
            "ETC2",
        ),
    ] {
        assert_refused(read(file), name);
    }
}

#[test]
fn ktx2_keeps_blocks_and_cubes_and_turns_them_upright() {
    let upright = encoded(&gradient(8, 8), &stored_as(Format::BC3));
    let blocks = upright.texture().level(0).unwrap().bytes();
    let up = read(ktx2_with(
        ktx2::Format::BC3_SRGB_BLOCK,
        [8, 8, 1],
        b"KTXorientation\0ru\0",
        blocks,
    ))
    .unwrap();
    assert_eq!(up.texture().format(), Format::BC3);
    assert_eq!(top(&up), image::imageops::flip_vertical(&top(&upright)));

    let cube = read(ktx2_with(
        ktx2::Format::R8_UNORM,
        [1, 1, 6],
        b"",
        &[0, 1, 2, 3, 4, 5],
    ))
    .unwrap();
    assert!(
        cube.textures()
            .map(|face| level(&face, 0)[(0, 0)][0])
            .eq(0..6)
    );
    assert_eq!(cube.texture().color_space(), ColorSpace::Linear);

    // An ASTC block of one colour, whose size only the format gives.
    let block = b"\xfc\xfd\xff\xff\xff\xff\xff\xff\xff\xff\0\0\0\0\xff\xff";
    let astc = read(ktx2_with(
        ktx2::Format::ASTC_10x6_SRGB_BLOCK,
        [20, 6, 1],
        b"",
        &block.repeat(2),
    ))
    .unwrap();
    assert_eq!(top(&astc), picture(20, 6, |_, _| [255, 0, 0, 255]));
}

#[test]
fn opaque_dxt1_black_stays_black_in_a_dds() {
    let folder = Folder::new();
    let file = ktx2_with(
        ktx2::Format::BC1_RGB_SRGB_BLOCK,
        [4, 4, 1],
        b"",
        &[0, 0, 255, 255, 255, 255, 255, 255],
    );
    let asset = open(folder.convert(folder.file("in.ktx2", file), "out.dds", &Options::default()));
    assert_eq!(
        asset.texture().sample(&texlet::Sampler::NEAREST, [0.5; 2]),
        [0.0, 0.0, 0.0, 1.0]
    );
}

#[test]
fn ktx2_levels_inflate_from_zlib_and_from_any_count_of_zstd_frames() {
    let file = |scheme, level: &[u8]| {
        patched(
            ktx2_with(ktx2::Format::R8_UNORM, [4, 1, 1], b"", level),
            44,
            scheme,
        )
    };
    let zstd = |bytes: &[u8]| {
        ruzstd::encoding::compress_to_vec(bytes, ruzstd::encoding::CompressionLevel::Uncompressed)
    };
    let zlib = |bytes: &[u8]| {
        let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::none());
        encoder.write_all(bytes).unwrap();
        encoder.finish().unwrap()
    };
    let skipped = b"\x50\x2a\x4d\x18\x02\0\0\0no".to_vec();
    let frames = [zstd(&[11]), skipped, zstd(&[22, 33, 44])].concat();
    for (scheme, mut level) in [(2, frames), (3, zlib(&[11, 22, 33, 44]))] {
        assert_eq!(
            reds(&read(file(scheme, &level)).unwrap(), 0),
            [11, 22, 33, 44]
        );
        let last_texel = level.len() - 5;
        level[last_texel] += 1;
        assert_refused(read(file(scheme, &level)), "damaged");
    }
    assert_refused(read(file(2, &zstd(&[0; 5]))), "too long");
    assert_refused(read(file(3, &zlib(&[0; 5]))), "too long");
    assert_refused(read(file(3, &zlib(&[0; 3]))), "truncated");
}

#[test]
fn ktx2_channels_are_where_vulkan_has_them() {
    use ktx2::Format as Vk;
    for (format, texel, want) in [
        (
            Vk::R16G16B16_UNORM,
            &[0, 0, 0x80, 0x80, 255, 255][..],
            [0, 128, 255, 255],
        ),
        (
            Vk::A4R4G4B4_UNORM_PACK16,
            &[0x34, 0x12],
            [0x22, 0x33, 0x44, 0x11],
        ),
        (
            Vk::A4B4G4R4_UNORM_PACK16,
            &[0x34, 0x12],
            [0x44, 0x33, 0x22, 0x11],
        ),
    ] {
        let asset = read(ktx2_with(format, [1, 1, 1], b"", texel)).unwrap();
        assert_eq!(top(&asset)[(0, 0)].0, want, "{format:?}");
    }
}

#[test]
fn a_lone_face_or_slice_does_not_pass_for_a_texture() {
    let pair = b"KTXcubemapIncomplete\0\x01";
    let face = ktx2_with(ktx2::Format::R8_UNORM, [1, 1, 1], pair, &[0]);
    assert_refused(read(face), "missing faces");
    let volume = dds_with(
        Dx9Header::new_volume(4, 4, 2, FourCC::DXT1.into()),
        &[0; 16],
    );
    assert_refused(read(patched(volume, 8, 0x1007)), "volume");
}

#[test]
fn a_cube_that_lists_no_faces_has_all_six_in_any_format() {
    for code in [FourCC::DXT1, FourCC::ATI1] {
        let file = dds_with(Dx9Header::new_cube_map(4, 4, code.into()), &[0; 48]);
        assert!(
            read(patched(file, 112, Caps2::CUBE_MAP.bits()))
                .unwrap()
                .cube()
                .is_some()
        );
    }
}

#[test]
fn old_codes_for_data_and_light_are_linear() {
    let (half_floats, words) = (FourCC(113), FourCC(36));
    for (code, want) in [
        (FourCC::ATI2, ColorSpace::Linear),
        (FourCC::BC4U, ColorSpace::Linear),
        (half_floats, ColorSpace::Linear),
        (FourCC::DXT4, ColorSpace::Srgb),
        (words, ColorSpace::Srgb),
    ] {
        let asset = read(dds_with(Dx9Header::new_image(1, 1, code.into()), &[0; 16])).unwrap();
        assert_eq!(asset.texture().color_space(), want, "{code:?}");
    }
}

#[test]
fn rows_are_padded_in_every_level_or_in_none() {
    let grey = masks(
        PixelFormatFlags::LUMINANCE,
        RgbBitCount::Count8,
        [255, 0, 0, 0],
    );
    let header = Header::from(Dx9Header::new_image(3, 4, grey.into())).with_mipmap_count(3);
    let rows: [&[u8]; 7] = [
        &[1, 2, 3],
        &[4, 5, 6],
        &[7, 8, 9],
        &[10, 11, 12],
        &[13],
        &[14],
        &[15],
    ];
    let padded = rows.map(|row| [row, &[99; 4][row.len()..]].concat());
    for data in [rows.concat(), padded.concat()] {
        let asset = read(patched(dds_with(header.clone(), &data), 20, 4)).unwrap();
        assert_eq!(
            [0, 1, 2].map(|index| reds(&asset, index)).concat(),
            rows.concat()
        );
    }
}

#[test]
fn grey_with_alpha_takes_two_bytes_whatever_its_header_counts() {
    for bits in [RgbBitCount::Count16, RgbBitCount::Count8] {
        let format = masks(
            PixelFormatFlags::LUMINANCE_ALPHA,
            bits,
            [0xff, 0, 0, 0xff00],
        );
        let asset = read(dds_with(
            Dx9Header::new_image(2, 1, format.into()),
            &[1, 2, 3, 4],
        ))
        .unwrap();
        assert_eq!(top(&asset).into_raw(), [1, 1, 1, 2, 3, 3, 3, 4]);
    }
}

#[test]
fn straight_alpha_is_left_unstated_for_the_oldest_dx10_readers() {
    let folder = Folder::new();
    let options = Options {
        color_space: Some(ColorSpace::Linear),
        ..Options::default()
    };
    let path = folder.convert(folder.image("in.png", &gradient(4, 4)), "out.dds", &options);
    let file = std::fs::read(&path).unwrap();
    assert_eq!(
        (&file[84..88], &file[144..148]),
        (&b"DX10"[..], &[0; 4][..])
    );
    assert_eq!(
        open(path).texture().alpha_mode(),
        texlet::AlphaMode::Coverage
    );
}

#[test]
fn damage_that_makes_a_decoder_panic_is_an_error() {
    let file = ktx2_with(ktx2::Format::R8G8B8A8_SRGB, [1, 1, 1], b"", &[0; 4]);
    // A data format descriptor whose texel block is 256 wide.
    let descriptor = [28, 0, 24 << 16 | 2, 0x2_0101, 255, 4, 0].map(u32::to_le_bytes);
    let start = file.len() as u32;
    let file = [&file, descriptor.as_flattened(), &[0; 4]].concat();
    assert_refused(read(patched(patched(file, 48, start), 52, 28)), "gave up");
}

#[test]
fn a_display_p3_ktx2_becomes_srgb_as_a_png_does() {
    let file = ktx2_with(
        ktx2::Format::R8G8B8A8_SRGB,
        [1, 1, 1],
        b"",
        &[200, 100, 50, 77],
    );
    let with_primaries = |primaries: u32| {
        let descriptor = [28, 0, 24 << 16 | 2, 0x2_0001 | primaries << 8, 0, 4, 0];
        let start = file.len() as u32;
        let file = [
            &file,
            descriptor.map(u32::to_le_bytes).as_flattened(),
            &[0; 4],
        ]
        .concat();
        patched(patched(file, 48, start), 52, 28)
    };
    let converted = top(&read(with_primaries(10)).unwrap());
    assert!(worst_difference(&converted, &picture(1, 1, |_, _| [215, 93, 31, 77])) <= 1);
    let as_data = texlet_assets::Source::from_bytes(with_primaries(10), Some(ColorSpace::Linear));
    assert_eq!(top(&as_data.unwrap().asset)[(0, 0)].0, [200, 100, 50, 77]);
    assert_refused(read(with_primaries(6)), "--color-space");
}
