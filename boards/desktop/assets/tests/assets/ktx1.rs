//! KTX 1 files, against their specification.

use texlet::ColorSpace;

use crate::texture_files::patched;
use crate::*;

/// `glType`, `glTypeSize`, `glFormat` and `glInternalFormat`.
type Gl = [u32; 4];

const SRGB8: Gl = [0x1401, 1, 0x1907, 0x8c41];
const RGB565: Gl = [0x8363, 2, 0x1907, 0x8d62];

/// Each level is given as one face's bytes; the other faces of a cube add their index to each byte.
fn ktx(
    gl: Gl,
    [width, height, faces]: [u32; 3],
    big: bool,
    pair: &[u8],
    levels: &[&[u8]],
) -> Vec<u8> {
    let word = |word: u32| {
        if big {
            word.to_be_bytes()
        } else {
            word.to_le_bytes()
        }
    };
    let mut pairs = [&word(pair.len() as u32), pair].concat();
    pairs.resize(pairs.len().next_multiple_of(4), 0);
    let sizes = [
        width,
        height,
        0,
        0,
        faces,
        levels.len() as u32,
        pairs.len() as u32,
    ];
    let header = [&[0x0403_0201], &gl[..], &gl[2..3], &sizes].concat();
    let mut file = b"\xabKTX 11\xbb\r\n\x1a\n".to_vec();
    file.extend(header.into_iter().flat_map(word).chain(pairs));
    for level in levels {
        file.extend(word(level.len() as u32));
        for face in 0..faces as u8 {
            file.extend(level.iter().map(|byte| byte + face));
        }
    }
    file
}

#[test]
fn levels_faces_and_padded_rows_are_read_in_either_byte_order() {
    let levels: [&[u8]; 2] = [&[10, 20, 30, 99, 40, 50, 60, 99], &[70, 80, 90, 99]];
    for big in [false, true] {
        let asset = read(ktx(SRGB8, [1, 2, 1], big, b"", &levels)).unwrap();
        assert_eq!(top(&asset).into_raw(), [10, 20, 30, 255, 40, 50, 60, 255]);
        assert_eq!(level(&asset.texture(), 1).into_raw(), [70, 80, 90, 255]);
        assert_eq!(asset.texture().color_space(), ColorSpace::Srgb);

        let file = ktx(SRGB8, [2, 2, 6], big, b"", &[&[10; 16], levels[1]]);
        let cube = read(file.clone()).unwrap();
        assert!(
            cube.textures()
                .map(|face| level(&face, 1)[(0, 0)][0])
                .eq(70..76)
        );
        assert_survives_damage(&file);

        let red = if big {
            [0xf8, 0, 9, 9]
        } else {
            [0, 0xf8, 9, 9]
        };
        let asset = read(ktx(RGB565, [1, 1, 1], big, b"", &[&red])).unwrap();
        assert_eq!(
            (asset.texture().format(), top(&asset)[(0, 0)].0),
            (Format::RGB565, [255, 0, 0, 255])
        );
    }
    let upside_down = ktx(
        SRGB8,
        [1, 2, 1],
        false,
        b"KTXorientation\0S=r,T=u\0",
        &levels,
    );
    assert_eq!(
        top(&read(upside_down).unwrap())[(0, 0)].0,
        [40, 50, 60, 255]
    );
}

#[test]
fn opengl_formats_are_kept_or_decoded() {
    use ColorSpace::{Linear, Srgb};
    let dxt = b"\0\xf8\0\xf8\0\0\0\0";
    let astc = b"\xfc\xfd\xff\xff\xff\xff\xff\xff\xff\xff\0\0\0\0\xff\xff";
    let red = [255, 0, 0, 255];
    for (gl, bytes, format, space, want) in [
        ([0, 1, 0, 0x83f0], &dxt[..], Format::BC1, Linear, red),
        ([0, 1, 0, 0x8c4d], dxt, Format::BC1A, Srgb, red),
        ([0, 1, 0, 0x93d9], astc, Format::RGBA8, Srgb, red),
        (
            [0x1401, 1, 0x80e1, 0x8058],
            &[1, 2, 3, 4],
            Format::BGRA8,
            Linear,
            [3, 2, 1, 4],
        ),
        (
            [0x1401, 1, 0x1909, 0x1909],
            &[7, 0, 0, 0],
            Format::L8,
            Srgb,
            [7, 7, 7, 255],
        ),
        (
            [0x1401, 1, 0x190a, 0x190a],
            &[7, 8, 0, 0],
            Format::RGBA8,
            Srgb,
            [7, 7, 7, 8],
        ),
        (
            [0x8033, 2, 0x1908, 0x8056],
            &[0x12, 0x34, 0, 0],
            Format::RGBA8,
            Linear,
            [17, 34, 51, 68],
        ),
        (
            [0x1406, 4, 0x1903, 0x822e],
            &1_f32.to_be_bytes(),
            Format::R8,
            Linear,
            red,
        ),
    ] {
        let asset = read(ktx(gl, [1, 1, 1], true, b"", &[bytes])).unwrap();
        let texture = asset.texture();
        assert_eq!(
            (
                texture.format(),
                texture.color_space(),
                top(&asset)[(0, 0)].0
            ),
            (format, space, want)
        );
    }
}

#[test]
fn what_cannot_be_read_is_refused_by_name() {
    let file = |gl, side| ktx(gl, [side, side, 1], false, b"", &[&[0; 4]]);
    assert_refused(read(file([0, 1, 0, 0x8d64], 4)), "ETC1");
    assert_refused(read(file(SRGB8, 16384)), "claims 16384×16384");
    assert_refused(read(file(SRGB8, 16385)), "from 1 to 16384");
    assert_refused(read(patched(file(SRGB8, 1), 44, 2)), "volume");
    assert_refused(read(patched(file(SRGB8, 1), 48, 2)), "texture array");
}
