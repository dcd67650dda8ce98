//! DDS files as Pillow and Direct3D 9's tools write them.

use dds::header::{
    Dx9Header, Dx10Header, DxgiFormat, FourCC, PixelFormatFlags as Flags, RgbBitCount,
};
use texlet::ColorSpace;

use crate::texture_files::{dds_with, masks};
use crate::*;

#[test]
fn masks_outside_the_texel_are_mended_or_refused() {
    use RgbBitCount::{Count8, Count16};
    let top_byte = 0xff << 24;
    let file = |flags, bits, channels| {
        let header = Dx9Header::new_image(1, 1, masks(flags, bits, channels).into());
        dds_with(header, &[200, 70][..u32::from(bits) as usize / 8])
    };
    let grey = file(Flags::LUMINANCE, Count8, [top_byte, top_byte, top_byte, 0]);
    assert_eq!(
        Texture::from_dds(&grey).unwrap().fetch(0, 0, 0),
        Ok([200, 200, 200, 255])
    );
    for (file, want) in [
        (grey, [200, 200, 200, 255]),
        (
            file(
                Flags::LUMINANCE_ALPHA,
                Count16,
                [0xff, 0xff, 0xff, top_byte],
            ),
            [200, 200, 200, 70],
        ),
        (file(Flags::LUMINANCE, Count16, [0; 4]), [71, 71, 71, 255]),
    ] {
        assert_eq!(top(&read(file).unwrap())[(0, 0)].0, want);
    }
    assert_refused(
        read(file(Flags::RGB, Count8, [top_byte, 0xff << 16, 0xff00, 0])),
        "masks",
    );
}

#[test]
fn direct3d_9_numbers_name_formats() {
    for (number, texel, want, in_core) in [
        (20, &[1, 2, 3][..], [3, 2, 1, 255], true),
        (21, &[1, 2, 3, 4], [3, 2, 1, 4], true),
        (22, &[1, 2, 3, 4], [3, 2, 1, 255], true),
        (23, &[0, 0xf8], [255, 0, 0, 255], true),
        (24, &[0, 0x7c], [255, 0, 0, 255], false),
        (25, &[0xe0, 0x03], [0, 255, 0, 0], false),
        (26, &[0x34, 0x12], [0x22, 0x33, 0x44, 0x11], false),
        (28, &[9], [255, 255, 255, 9], true),
        (32, &[1, 2, 3, 4], [1, 2, 3, 4], true),
        (35, &[0xff, 0x03, 0, 0xc0], [0, 0, 255, 255], false),
        (50, &[9], [9, 9, 9, 255], true),
        (51, &[9, 7], [9, 9, 9, 7], false),
        (52, &[0x12], [0x22, 0x22, 0x22, 0x11], false),
    ] {
        let file = dds_with(Dx9Header::new_image(1, 1, FourCC(number).into()), texel);
        assert_eq!(Texture::from_dds(&file).is_ok(), in_core, "{number}");
        assert_eq!(top(&read(file).unwrap())[(0, 0)].0, want, "{number}");
    }
}

#[test]
fn a_typeless_format_is_read_like_an_old_header() {
    let red = b"\xff\xff\xff\xff\xff\xff\xff\xff\0\xf8\0\xf8\0\0\0\0";
    for (typeless, code, space) in [
        (DxgiFormat::BC2_TYPELESS, FourCC::DXT3, ColorSpace::Srgb),
        (DxgiFormat::BC3_TYPELESS, FourCC::DXT5, ColorSpace::Srgb),
        (DxgiFormat::BC5_TYPELESS, FourCC::ATI2, ColorSpace::Linear),
    ] {
        let header = Dx10Header::new_image(4, 4, typeless).with_array_size(0);
        let asset = read(dds_with(header, red)).unwrap();
        assert!(asset == read(dds_with(Dx9Header::new_image(4, 4, code.into()), red)).unwrap());
        assert_eq!(
            (asset.texture().color_space(), top(&asset)[(0, 0)][0]),
            (space, 255)
        );
    }
}
