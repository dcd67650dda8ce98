//! LVGL's image files. `cargo xtask test assets` has LVGL itself read those that texlet writes.

use std::fs;

use texlet_assets::{Compression, Mips, convert, load};

use crate::*;

const COMPRESSED: u16 = 8;

fn bin(color_format: u8, flags: u16, [width, height, stride]: [u16; 3], data: &[u8]) -> Vec<u8> {
    let fields = [flags, width, height, stride, 0].map(u16::to_le_bytes);
    [&[0x19, color_format], fields.as_flattened(), data].concat()
}

fn packed(method: u32, full_length: u32, data: &[u8]) -> Vec<u8> {
    let words = [method, data.len() as u32, full_length].map(u32::to_le_bytes);
    [words.as_flattened(), data].concat()
}

#[test]
fn each_color_format_is_read_past_its_padding() {
    let palette = [3, 2, 1, 4, 7, 6, 5, 8, 0, 0, 9, 255, 0, 9, 0, 255];
    let indexed = |entries: usize, rows: &[u8]| [&palette[..4 * entries], rows].concat();
    let (red, white) = ([255, 0, 0, 255], |alpha| [255, 255, 255, alpha]);
    // Each is one texel wide and two high, with a stride of 4.
    for (code, data, want) in [
        (
            0x07,
            indexed(2, &[0x80, 9, 9, 9, 0x7f, 9, 9, 9]),
            [[5, 6, 7, 8], [1, 2, 3, 4]],
        ),
        (
            0x08,
            indexed(4, &[0x80, 9, 9, 9, 0xc0, 9, 9, 9]),
            [[9, 0, 0, 255], [0, 9, 0, 255]],
        ),
        (
            0x0b,
            vec![0x80, 9, 9, 9, 0x7f, 9, 9, 9],
            [white(255), white(0)],
        ),
        (
            0x0c,
            vec![0x40, 9, 9, 9, 0xbf, 9, 9, 9],
            [white(85), white(170)],
        ),
        (
            0x0d,
            vec![0x1f, 9, 9, 9, 0xe0, 9, 9, 9],
            [white(0x11), white(0xee)],
        ),
        (0x0f, vec![3, 2, 1, 9, 0, 0, 255, 9], [[1, 2, 3, 255], red]),
        (
            0x13,
            vec![0, 0xf8, 255, 9, 0x1f, 0, 7, 9],
            [red, [0, 0, 255, 7]],
        ),
        (
            0x14,
            vec![0, 0xf8, 9, 9, 0x1f, 0, 9, 9, 255, 9, 7, 9],
            [red, [0, 0, 255, 7]],
        ),
        (
            0x15,
            vec![1, 2, 9, 9, 3, 4, 9, 9],
            [[1, 1, 1, 2], [3, 3, 3, 4]],
        ),
        (
            0x16,
            vec![0, 0xfc, 9, 9, 0x1f, 0, 9, 9],
            [red, [0, 0, 255, 0]],
        ),
        (
            0x17,
            vec![0, 0xff, 9, 9, 0x34, 0x12, 9, 9],
            [red, [0x22, 0x33, 0x44, 0x11]],
        ),
        (
            0x18,
            vec![0xf0, 9, 9, 9, 0x46, 9, 9, 9],
            [red, [0, 85, 170, 85]],
        ),
        (
            0x1a,
            vec![0, 0, 255, 255, 0, 17, 51, 51],
            [red, [255, 85, 0, 51]],
        ),
    ] {
        let file = bin(code, 0, [1, 2, 4], &data);
        assert_eq!(
            top(&read(file.clone()).unwrap()).into_raw(),
            want.as_flattened(),
            "{code:#x}"
        );
        assert_survives_damage(&file);
    }
    let no_stride = read(bin(0x0c, 0, [5, 1, 0], &[0b0001_1011, 0b0100_0000])).unwrap();
    assert!(
        top(&no_stride)
            .pixels()
            .map(|pixel| pixel[3])
            .eq([0, 85, 170, 255, 85])
    );
}

#[test]
fn runs_and_lz4_are_unpacked() {
    // Three red texels, then a blue and a black.
    let runs = packed(1, 10, &[3, 0, 0xf8, 0x82, 0x1f, 0, 0, 0]);
    let lz4 = packed(2, 10, &[0xa0, 0, 0xf8, 0, 0xf8, 0, 0xf8, 0x1f, 0, 0, 0]);
    for data in [runs, lz4] {
        let file = bin(0x12, COMPRESSED, [5, 1, 10], &data);
        let image = top(&read(file.clone()).unwrap());
        assert!(image.pixels().map(|pixel| [pixel[0], pixel[2]]).eq([
            [255, 0],
            [255, 0],
            [255, 0],
            [0, 255],
            [0, 0]
        ]));
        assert_survives_damage(&file);
    }
    for method in [1, 2] {
        let huge = bin(
            0x06,
            COMPRESSED,
            [16384; 3],
            &packed(method, 1 << 28, &[127, 0]),
        );
        assert_refused(read(huge), "claims 16384×16384");
    }
    assert_refused(
        read(bin(0x06, COMPRESSED, [2, 1, 2], &packed(1, 2, &[9, 0]))),
        "too long",
    );
    assert_refused(read(bin(0x06, 0, [20000, 1, 0], &[])), "from 1 to 16384");
    assert_refused(read(bin(0x10, 0, [2, 1, 4], &[0; 8])), "stride");
    assert_refused(read(bin(0x25, 0, [2, 2, 2], &[0; 8])), "YUV");
}

#[test]
fn what_is_written_reads_back_and_passes_through() {
    let folder = Folder::new();
    let colors = gradient(301, 3);
    let image = picture(301, 3, |x, y| {
        colors[(if y == 1 { x / 150 } else { x }, y)].0
    });
    let input = [folder.image("in.png", &image)];
    let mut written = 0;
    for &format in Format::ALL {
        let plain = Options {
            mips: Mips::None,
            ..stored_as(format)
        };
        if let Err(error) = convert(&input, folder.path("out.bin"), &plain) {
            assert_refused::<()>(Err(error), "choose from bgra8");
            continue;
        }
        written += 1;
        for (compression, stride_align) in [
            (Compression::None, 16),
            (Compression::Rle, 1),
            (Compression::Lz4, 4),
        ] {
            let options = Options {
                compression,
                stride_align,
                ..stored_as(format)
            };
            let path = folder.convert(input[0].clone(), "other.bin", &options);
            assert!(
                open(path.clone()) == load(&input, &plain).unwrap(),
                "{format:?}"
            );
            let again = folder.convert(path, "again.bin", &Options::default());
            assert!(fs::read(again).unwrap() == fs::read(folder.path("out.bin")).unwrap());
        }
        // Every other kind of file takes it, whatever its format.
        let dds = folder.convert(folder.path("out.bin"), "out.dds", &Options::default());
        assert!(
            top(&open(dds)) == top(&open(folder.path("out.bin"))),
            "{format:?}"
        );
    }
    assert_eq!(written, 10);
    let default = open(folder.convert(input[0].clone(), "out.bin", &Options::default()));
    assert_eq!(
        (default.texture().format(), top(&default)),
        (Format::BGRA8, image)
    );
    let faces = vec![folder.image("face.png", &gradient(2, 2)); 6];
    assert_refused(
        convert(&faces, folder.path("out.bin"), &Options::default()),
        "cube",
    );
}
