//! Bad input gets its own error, and leaves every output untouched.

use crate::{placed, sweep};
use texlet::*;
use texlet_conformance::properties::viewing::*;
use texlet_conformance::{Canvas, Dice, Figure, Picture};

const BYTES: [u8; 8192] = [0; 8192];
const NOT_FINITE: [f32; 3] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY];

#[track_caller]
fn refused<T>(result: Result<T, Error>, error: Error) {
    assert_eq!(result.err(), Some(error));
}

/// `fill` takes `needed` bytes, and refuses one fewer without writing.
#[track_caller]
fn needs(needed: usize, fill: impl Fn(&mut [u8]) -> Result<(), Error>) {
    let mut out = vec![0x5a; needed + 8];
    refused(
        fill(&mut out[..needed - 1]),
        Error::BufferTooShort {
            needed,
            given: needed - 1,
        },
    );
    assert!(out.iter().all(|&byte| byte == 0x5a));
    fill(&mut out).unwrap();
    assert_eq!(
        out[needed..],
        [0x5a; 8],
        "more was written than was asked for"
    );
    fill(&mut out[..needed]).unwrap();
}

#[test]
fn sizes_of_zero_and_past_the_limit() {
    for (side, error) in [
        (0, Error::ZeroSize),
        (16385, Error::TooLarge),
        (1 << 31, Error::TooLarge),
        (u32::MAX, Error::TooLarge),
    ] {
        for (width, height) in [(side, 1), (1, side), (side, side)] {
            for &format in Format::ALL {
                refused(Texture::new(format, width, height, &BYTES), error);
                refused(format.payload_bytes(width, height, 1), error);
                refused(format.mips_bytes(width, height), error);
                let planes = Planes {
                    format,
                    width,
                    height,
                    pixels: &BYTES,
                    stride: 64,
                    extra: &BYTES,
                    extra_stride: 64,
                };
                refused(Texture::from_planes(&planes), error);
            }
            for &format in TargetFormat::ALL {
                refused(Target::new(format, width, height, &mut [0; 64]), error);
            }
            refused(
                DepthBuffer::new(width, height, &mut [0; 64], 1.0, 2.0),
                error,
            );
            refused(
                SampledTexture::from_fractions(width, height, 1, &[0.0], &mut [0; 64]),
                error,
            );
        }
        refused(
            Checkerboard::new(side, 1, [[0; 4]; 2]).build(&mut [0; 64]),
            error,
        );
    }
}

#[test]
fn payloads_of_the_wrong_length() {
    for (&format, levels) in Format::ALL
        .iter()
        .flat_map(|format| [(format, 1), (format, 4)])
    {
        let needed = Picture {
            levels,
            ..Picture::plain(format, [9, 5])
        }
        .payload()
        .len();
        let view = |given: usize| Texture::from_levels(format, 9, 5, levels, &BYTES[..given]);
        if format.is_compressed() {
            for given in [0, needed - 1, needed + 1, needed + 8] {
                refused(
                    view(given),
                    Error::PayloadLength {
                        expected: needed,
                        given,
                    },
                );
            }
        } else {
            for given in [0, needed - 1] {
                refused(view(given), Error::BufferTooShort { needed, given });
            }
        }
        for levels in [0, 5, 33, u32::MAX] {
            refused(
                Texture::from_levels(format, 9, 5, levels, &BYTES),
                Error::LevelCount,
            );
            refused(
                view(needed).unwrap().with_mips(&BYTES, levels),
                Error::LevelCount,
            );
        }
        assert!(view(needed).unwrap().with_mips(&[], 2).is_err());
    }
}

#[test]
fn strides_that_are_short_or_overflow() {
    let overflowing = [usize::MAX, usize::MAX / 2 + 1, usize::MAX / 8 + 1];
    for &format in Format::ALL {
        let needed = format.row_bytes(9);
        let planes = Planes {
            format,
            width: 9,
            height: 33,
            pixels: &BYTES,
            stride: needed,
            extra: &BYTES,
            extra_stride: 9,
        };
        refused(
            Texture::from_planes(&Planes {
                stride: needed - 1,
                ..planes
            }),
            Error::Stride {
                needed,
                given: needed - 1,
            },
        );
        assert!(
            overflowing
                .iter()
                .all(|&stride| Texture::from_planes(&Planes { stride, ..planes }).is_err())
        );
        let extra = if format == Format::RGB565A8 {
            9 * 33
        } else {
            format.palette_bytes()
        };
        if extra > 0 {
            refused(
                Texture::from_planes(&Planes {
                    extra: &BYTES[..extra - 1],
                    ..planes
                }),
                Error::BufferTooShort {
                    needed: extra,
                    given: extra - 1,
                },
            );
        }
    }
    for &format in TargetFormat::ALL {
        let needed = 9 * format.pixel_bytes();
        let target =
            |stride, bytes: &mut [u8]| Target::with_stride(format, 9, 33, stride, bytes).map(drop);
        refused(
            target(needed - 1, &mut [0; 8192]),
            Error::Stride {
                needed,
                given: needed - 1,
            },
        );
        assert!(
            overflowing
                .iter()
                .all(|&stride| target(stride, &mut [0; 8192]).is_err())
        );
        needs(32 * 40 + needed, |bytes| target(40, bytes));
    }
}

#[test]
fn outputs_that_are_a_byte_short() {
    for &format in Format::ALL {
        let stored = Picture {
            levels: 2,
            ..Picture::plain(format, [9, 5])
        }
        .store();
        let texture = stored.texture();
        needs(9 * 5 * 4, |out| texture.decode(0, out));
        needs((45 + 8 + 2 + 1) * 4, |out| {
            texture.decompress(Mips::Full, out).map(drop)
        });
        needs(texture.ignoring_alpha_bytes(), |out| {
            texture.ignoring_alpha(out).map(drop)
        });
        let board = Checkerboard {
            format,
            ..Checkerboard::new(6, 3, [[1; 4], [200; 4]])
        };
        if format.is_writable() {
            needs(texture.mips_bytes(), |out| {
                texture.build_mips(out).map(drop)
            });
            needs(format.payload_bytes(9, 5, 4).unwrap(), |out| {
                texture.snapshot(Mips::Full, out).map(drop)
            });
            needs(format.payload_bytes(3, 1, 1).unwrap(), |out| {
                format.encode(&[7; 12], out)
            });
            needs(board.bytes().unwrap(), |out| board.build(out).map(drop));
        } else {
            let mut out = BYTES;
            refused(texture.build_mips(&mut out), Error::NotWritable);
            refused(texture.snapshot(Mips::Full, &mut out), Error::NotWritable);
            refused(format.encode(&[7; 12], &mut out), Error::NotWritable);
            refused(board.build(&mut out), Error::NotWritable);
            assert_eq!(out, BYTES);
        }
        refused(texture.decode(2, &mut [0; 256]), Error::NoSuchLevel);
        refused(texture.fetch(0, 0, u32::MAX), Error::NoSuchLevel);
        for (x, y, level) in [(9, 0, 0), (0, 5, 0), (4, 0, 1), (u32::MAX, u32::MAX, 0)] {
            refused(texture.fetch(x, y, level), Error::NoSuchTexel);
        }
    }
}

#[test]
fn samplers_footprints_and_transforms_out_of_range() {
    for count in [0, 17, 256 + 1, u32::MAX] {
        refused(Sampler::DEFAULT.with_anisotropy(count), Error::Anisotropy);
        refused(Footprint::new(count, 0.0, [0.0; 2]), Error::Taps);
    }
    for (least, greatest) in [(2.0, 1.0), (f32::NAN, 1.0), (0.0, f32::NAN)] {
        refused(
            Sampler::DEFAULT.with_level_range(least, greatest),
            Error::LevelRange,
        );
    }
    for bad in NOT_FINITE {
        refused(Sampler::DEFAULT.with_bias(bad), Error::NotFinite);
        refused(Footprint::new(2, bad, [0.0; 2]), Error::NotFinite);
        refused(Footprint::new(2, 0.0, [0.0, bad]), Error::NotFinite);
        refused(
            Mix::new(&SampledTexture::BLANK, &SampledTexture::BLANK, bad),
            Error::NotFinite,
        );
        let same = UvTransform::IDENTITY;
        for transform in [
            UvTransform {
                offset: [bad, 0.0],
                ..same
            },
            UvTransform {
                repeat: [1.0, bad],
                ..same
            },
            UvTransform {
                center: [bad, 0.0],
                ..same
            },
            UvTransform {
                rotation: Angle::from_radians(bad),
                ..same
            },
            UvTransform {
                repeat: [f32::MAX; 2],
                center: [f32::MAX; 2],
                ..same
            },
        ] {
            refused(Texture::BLANK.with_transform(&transform), Error::NotFinite);
        }
    }
}

#[test]
fn any_number_of_a_shape_that_is_not_finite() {
    let canvas = Canvas::flat(TargetFormat::RGB565, [8, 8], [0; 4]);
    for roll in Figure::ROLLS {
        let mut figure = roll(&mut Dice::new(&[]), &canvas, [1, 1]);
        for (index, bad) in
            (0..figure.numbers().len()).flat_map(|index| NOT_FINITE.map(|bad| (index, bad)))
        {
            let mut spoiled = figure;
            *spoiled.numbers()[index] = bad;
            assert_eq!(
                spoiled
                    .prepare(&Texture::BLANK, &Paint::new(canvas.format))
                    .err(),
                Some(Error::NotFinite),
                "{spoiled:?}"
            );
        }
    }
}

#[test]
fn regions_and_targets_out_of_range() {
    let texture = Texture::new(Format::L8, 8, 8, &BYTES).unwrap();
    for (x, y, width, height) in [
        (-1, 0, 2, 2),
        (0, 7, 2, 2),
        (0, 0, 9, 1),
        (1, 0, u32::MAX, 1),
        (i32::MAX, i32::MIN, 2, 2),
    ] {
        let sprite = Sprite {
            region: Some(Rect::new(x, y, width, height)),
            ..Sprite::DEFAULT
        };
        refused(
            Draw::sprite(&texture, &Paint::new(TargetFormat::L8), &sprite),
            Error::Region,
        );
        refused(sprite.bounds(&texture), Error::Region);
    }
    for (x, y) in [(32761, 0), (0, -32769), (i32::MAX, 0), (0, i32::MIN)] {
        refused(
            Target::new(TargetFormat::L8, 8, 8, &mut [0; 64])
                .unwrap()
                .at(x, y),
            Error::ScreenRange,
        );
    }
    for (near, far) in [
        (0.0, 1.0),
        (-1.0, 1.0),
        (2.0, 2.0),
        (3.0, 2.0),
        (f32::NAN, 1.0),
        (1.0, f32::INFINITY),
    ] {
        refused(
            DepthBuffer::new(2, 2, &mut [0; 4], near, far),
            Error::DepthPlanes,
        );
    }
    refused(
        DepthBuffer::new(2, 2, &mut [0; 3], 1.0, 2.0),
        Error::BufferTooShort {
            needed: 4,
            given: 3,
        },
    );
}

#[test]
fn draws_that_do_not_suit_their_target() {
    let corners = [[0.0, 0.0], [9.0, 0.0], [0.0, 9.0]].map(|position| Vertex {
        position,
        w: 1.5,
        uv: position,
    });
    let triangle = |format| Draw::triangle(&Texture::BLANK, &Paint::new(format), &corners).unwrap();
    let sprite = Draw::sprite(
        &Texture::BLANK,
        &Paint::new(TargetFormat::RGB565),
        &placed([1.0; 2]),
    )
    .unwrap();
    let (mut pixels, mut depths) = ([0; 32], [u16::MAX; 16]);
    let mut target = Target::new(TargetFormat::RGB565, 4, 4, &mut pixels).unwrap();
    let other = triangle(TargetFormat::RGB565_BE);
    refused(other.render(&mut target), Error::TargetMismatch);
    refused(
        other.render_span(&mut target, 0, 0..4),
        Error::TargetMismatch,
    );
    for (draw, width, error) in [
        (other, 4, Error::TargetMismatch),
        (triangle(TargetFormat::RGB565), 3, Error::DepthMismatch),
        (sprite, 4, Error::NoDepth),
    ] {
        refused(
            draw.render_with_depth(
                &mut target,
                &mut DepthBuffer::new(width, 4, &mut depths, 1.0, 2.0).unwrap(),
            ),
            error,
        );
    }
    assert_eq!((pixels, depths), ([0; 32], [u16::MAX; 16]));
}

#[test]
fn builders_given_nonsense() {
    let mut out = [0x5a; 256];
    for squares in [0, 3, 16] {
        refused(
            Checkerboard::new(8, squares, [[0; 4]; 2]).build(&mut out),
            Error::Squares,
        );
    }
    for channels in [0, 5] {
        refused(
            SampledTexture::from_fractions(
                1,
                1,
                channels,
                &[0.0; 5][..channels as usize],
                &mut out,
            ),
            Error::Channels,
        );
    }
    for given in [3, 5] {
        refused(
            SampledTexture::from_fractions(2, 1, 2, &[0.0; 5][..given], &mut out),
            Error::PayloadLength { expected: 4, given },
        );
    }
    for bad in NOT_FINITE {
        refused(
            SampledTexture::from_fractions(2, 1, 2, &[0.0, 0.0, 0.0, bad], &mut out),
            Error::NotFinite,
        );
    }
    assert_eq!(out, [0x5a; 256]);
}

#[test]
fn cubes_with_one_odd_face() {
    let face = |format, width, height| Texture::new(format, width, height, &BYTES).unwrap();
    let good = face(Format::RGBA8, 4, 4);
    for (odd, error) in [
        (face(Format::RGBA8, 4, 2), Error::FaceNotSquare),
        (face(Format::RGBA8, 2, 2), Error::FaceSizes),
        (face(Format::BGRA8, 4, 4), Error::FaceFormats),
        (
            good.with_color_space(ColorSpace::Linear),
            Error::FaceEncodings,
        ),
    ] {
        for at in 0..6 {
            let faces = std::array::from_fn(|i| if i == at { odd } else { good });
            refused(Cube::new(&faces, CubeLayout::SeenFromInside), error);
        }
    }
}

#[test]
fn damaged_dds_files() {
    sweep(2000, |dice| dds_is_refused_or_whole(&damaged_dds(dice)));
    assert!(
        Texture::from_dds(&damaged_dds(&mut Dice::new(&[]))).is_ok(),
        "the undamaged file must parse"
    );
}

#[test]
fn descriptors_with_any_numbers() {
    sweep(2000, descriptor_is_refused_or_whole);
}
