//! Formats, single reads, footprints and chains.

use crate::sweep;
use texlet::{AlphaMode, Angle, ColorSpace, Format, Sampler, Texture, UvTransform};
use texlet_conformance::properties::reading::*;
use texlet_conformance::{Content, Guarded, Picture, Placement, require};
use texlet_reference as model;

#[test]
fn every_format_decodes_as_the_model_does() {
    sweep(600, |dice| {
        let picture = Picture::roll(dice);
        let (stored, [width, height]) = (picture.store(), picture.size);
        texels_match(&stored.texture(), &stored.model, Placement::roll(dice))?;
        let payload = Guarded::new(&picture.payload(), picture.placement);
        require!(
            picture.format.payload_bytes(width, height, picture.levels) == Ok(payload.len()),
            "{picture:?}"
        );
        let packed =
            Texture::from_levels(picture.format, width, height, picture.levels, &payload).unwrap();
        require!(
            model::Texture::from(&packed).levels == stored.model.levels,
            "its levels lie elsewhere: {picture:?}"
        );
        texels_match(&packed, &stored.model, Placement::roll(dice))
    });
}

#[test]
fn every_pair_of_block_endpoints_blends_as_the_model_does() {
    // Each of the eight alpha codes and four colour codes comes up in every block.
    let block = |[a, b]: [u8; 2]| {
        let color = |byte: u8| {
            (u16::from(byte & 31) << 11 | u16::from(byte >> 2) << 5 | u16::from(byte >> 3))
                .to_le_bytes()
        };
        let ([c0, c1], [d0, d1]) = (color(a), color(b));
        [
            a, b, 0x88, 0xc6, 0xfa, 0x88, 0xc6, 0xfa, c0, c1, d0, d1, 0xe4, 0xe4, 0xe4, 0xe4,
        ]
    };
    let blocks: Vec<_> = (0..=u16::MAX)
        .map(|ends| block(ends.to_be_bytes()))
        .collect();
    let colors: Vec<u8> = blocks
        .iter()
        .flat_map(|block| &block[8..])
        .copied()
        .collect();
    for (format, payload) in [
        (Format::BC3, blocks.as_flattened()),
        (Format::BC1A, &colors),
    ] {
        let stored = Picture::plain(format, [1024, 1024]).store_payload(payload);
        texels_match(&stored.texture(), &stored.model, Placement::AtEnd).unwrap();
    }
}

#[test]
fn encoding_rounds_to_nearest() {
    let texels: Vec<[u8; 4]> = (0..=255u8)
        .map(|i| [i, i.wrapping_mul(7), !i, i.wrapping_mul(3)])
        .collect();
    for &format in Format::ALL.iter().filter(|&&format| format.is_writable()) {
        let mut payload = vec![0; format.payload_bytes(256, 1, 1).unwrap()];
        format.encode(texels.as_flattened(), &mut payload).unwrap();
        for (texel, stored) in texels.iter().zip(
            model::Format::from(format)
                .decode(256, 1, &[], &payload)
                .texels,
        ) {
            assert_nearest(format, texel.map(f64::from), stored, 0.1).unwrap();
        }
    }
}

/// `stored` is as near to `exact` as `format` allows, give or take `slack` steps.
pub fn assert_nearest(
    format: Format,
    [r, g, b, a]: [f64; 4],
    stored: [u8; 4],
    slack: f64,
) -> Result<(), String> {
    let alpha = if format.has_alpha() { a } else { 255.0 };
    let luma = 0.2126 * r + 0.7152 * g + 0.0722 * b;
    let kept = match model::Format::from(format) {
        model::Format::L8 => [luma, luma, luma, alpha],
        model::Format::R8 => [r, 0.0, 0.0, alpha],
        model::Format::Rg8 => [r, g, 0.0, alpha],
        model::Format::A8 => [255.0, 255.0, 255.0, alpha],
        _ => [r, g, b, alpha],
    };
    let [exact, actual] =
        [kept, stored.map(f64::from)].map(|texel| model::Format::from(format).in_steps(texel));
    require!(
        (0..4).all(|c| (exact[c] - actual[c]).abs() <= 0.5 + slack),
        "{format:?} holds {stored:?} for {kept:.3?}"
    );
    Ok(())
}

#[test]
fn reads_match_the_model() {
    sweep(4000, reads_match);
}

#[test]
fn any_numbers_at_all_read_safely() {
    sweep(2000, wild_reads_are_safe);
}

#[test]
fn a_lone_nearest_read_keeps_hidden_colour_and_a_blend_does_not() {
    let texture = Texture::new(Format::RGBA8, 2, 1, &[255, 0, 0, 0, 0, 255, 0, 0]).unwrap();
    assert_eq!(
        texture.sample(&Sampler::NEAREST, [0.25, 0.5]),
        [1.0, 0.0, 0.0, 0.0]
    );
    assert_eq!(texture.sample(&Sampler::BILINEAR, [0.25, 0.5]), [0.0; 4]);
    let separate = texture.with_alpha_mode(AlphaMode::Separate);
    assert_eq!(
        separate.sample(&Sampler::BILINEAR, [0.5, 0.5]),
        [0.5, 0.5, 0.0, 0.0]
    );
}

#[test]
fn footprints_match_the_model_at_any_size_and_angle() {
    let stored = Picture::plain(Format::L8, [64, 16]).store();
    sweep(4000, |dice| {
        let anisotropy = dice.between(1, 16);
        let sampler = Sampler::DEFAULT.with_anisotropy(anisotropy).unwrap();
        // Whole ratios are where rounding would add a tap.
        let (minor, any_ratio, whole_ratio) = (
            dice.pick(&[3.0, 3.0, 30.0]),
            dice.factor(20.0),
            dice.between(1, 17) as f32,
        );
        let (minor, ratio) = (
            f64::from(dice.factor(minor)),
            f64::from(dice.pick(&[whole_ratio, any_ratio])),
        );
        let [(sin_a, cos_a), (sin_b, cos_b)] =
            [(); 2].map(|()| f64::from(dice.signed(4.0)).sin_cos());
        let [ddx, ddy] = [[cos_b, sin_b], [-sin_b, cos_b]].map(|[x, y]| {
            let (x, y) = (x * minor * ratio, y * minor);
            [
                ((x * cos_a - y * sin_a) / 64.0) as f32,
                ((x * sin_a + y * cos_a) / 16.0) as f32,
            ]
        });
        let actual = stored.texture().footprint(&sampler, ddx, ddy);
        let ellipse =
            stored
                .model
                .ellipse(&(&sampler).into(), ddx.map(f64::from), ddy.map(f64::from));
        let expected = ellipse.footprint_with_taps(anisotropy, actual.taps());
        let case = format!(
            "{actual:?}, not {:?}, for {ddx:?} {ddy:?} at {anisotropy}",
            ellipse.footprint(anisotropy)
        );
        require!(
            ellipse
                .tap_counts_within(anisotropy, 1.000005)
                .contains(&actual.taps()),
            "{case}"
        );
        require!(
            (f64::from(actual.level()) - expected.level).abs() < 1e-4,
            "{case}"
        );
        let ([u, v], [x, y]) = (actual.step().map(f64::from), expected.step);
        let miss = (u - x).hypot(v - y).min((u + x).hypot(v + y));
        require!(actual.taps() == 1 || miss < 1e-3 * x.hypot(y), "{case}");
        Ok(())
    });
}

#[test]
fn a_barely_oval_footprint_takes_a_second_tap() {
    let texture = Texture::new(Format::L8, 1, 1, &[0]).unwrap();
    let sampler = Sampler::DEFAULT.with_anisotropy(16).unwrap();
    let taps = |width: f32| {
        texture
            .footprint(&sampler, [width, 0.0], [0.0, 16.0])
            .taps()
    };
    assert_eq!([taps(16.0), taps(16.001)], [1, 2]);
    let point = texture.footprint(&sampler, [0.0; 2], [0.0; 2]);
    assert_eq!((point.taps(), point.level()), (1, 0.0));
}

#[test]
fn transforms_make_the_model_s_matrix() {
    sweep(500, |dice| {
        let ([offset, repeat, center], degrees) = (
            [(); 3].map(|()| [dice.signed(4.0), dice.signed(4.0)]),
            dice.signed(1000.0),
        );
        let [o, r, c] = [offset, repeat, center].map(|pair| pair.map(f64::from));
        let radians = degrees.to_radians();
        for (rotation, exact) in [
            (
                Angle::from_degrees(degrees),
                f64::from(degrees).to_radians(),
            ),
            (Angle::from_radians(radians), radians.into()),
        ] {
            let transform = UvTransform {
                offset,
                repeat,
                rotation,
                center,
            };
            let (actual, expected) = (
                transform.matrix().unwrap(),
                model::uv_matrix(o, r, exact, c),
            );
            require!(
                (0..6).all(|i| (f64::from(actual[i]) - expected[i]).abs() < 1e-5),
                "{actual:?} for {transform:?}"
            );
        }
        Ok(())
    });
}

/// Each level is the rounded mean of the stored one before it, down to 1×1.
pub fn is_a_chain(texture: &Texture) -> Result<(), String> {
    let chain = model::Texture::from(texture);
    require!(
        chain.levels.last().unwrap().size == [1, 1],
        "the chain stops early: {texture:?}"
    );
    for (above, image) in chain.levels[1..].iter().enumerate() {
        for (i, &texel) in image.texels.iter().enumerate() {
            let (x, y) = (i % image.size[0], i / image.size[0]);
            let slack = if model::Format::from(texture.format()).channel_bits()[0] == 8 {
                0.02
            } else {
                0.1
            };
            assert_nearest(texture.format(), chain.reduced(above, x, y), texel, slack)
                .map_err(|why| format!("({x}, {y}) of level {}: {why}\n{texture:?}", above + 1))?;
        }
    }
    Ok(())
}

#[test]
fn chains_match_the_model() {
    let formats: Vec<_> = Format::ALL
        .iter()
        .copied()
        .filter(|&format| format.is_writable())
        .collect();
    sweep(600, |dice| {
        let format = dice.pick(&formats);
        let picture = Picture::roll_in(dice, format);
        let stored = picture.store();
        let mut mips = Guarded::new(
            &vec![0x5a; stored.texture().mips_bytes()],
            Placement::roll(dice),
        );
        let chain = stored.texture().build_mips(&mut mips).unwrap();
        require!(
            chain.uv_matrix() == stored.texture().uv_matrix(),
            "the transform was lost"
        );
        is_a_chain(&chain).map_err(|why| format!("{why}\n{picture:?}"))
    });
}

#[test]
fn chains_of_the_largest_odd_sizes_do_not_overflow() {
    for (size, color_space) in [
        ([16383, 5], ColorSpace::Srgb),
        ([3, 16383], ColorSpace::Linear),
        ([363, 361], ColorSpace::Srgb),
    ] {
        let stored = Picture {
            color_space,
            content: Content::Runs,
            ..Picture::plain(Format::RGBA8, size)
        }
        .store();
        is_a_chain(
            &stored
                .texture()
                .build_mips(&mut vec![0; stored.texture().mips_bytes()])
                .unwrap(),
        )
        .unwrap();
    }
}

#[test]
fn odd_levels_weigh_every_texel() {
    let levels = |width, height, payload: &[u8]| {
        let texture = Texture::new(Format::L8, width, height, payload)
            .unwrap()
            .with_color_space(ColorSpace::Linear);
        let mut mips = vec![0; texture.mips_bytes()];
        let sizes: Vec<_> = model::Texture::from(&texture.build_mips(&mut mips).unwrap())
            .levels
            .iter()
            .map(|level| level.size)
            .collect();
        (sizes, mips)
    };
    assert_eq!(levels(5, 3, &[0; 15]).0, [[5, 3], [2, 1], [1, 1]]);
    for (width, height) in [(5, 1), (1, 5)] {
        assert_eq!(levels(width, height, &[0, 0, 0, 0, 255]).1, [0, 102, 51]);
        assert_eq!(
            levels(width, height, &[0, 0, 255, 255, 255]).1[..2],
            [51, 255]
        );
    }
}

#[test]
fn dxt3_and_dxt5_never_use_three_colour_order() {
    let colors = [0x00, 0x00, 0xff, 0xff, 0b1110, 0, 0, 0];
    for format in [Format::BC2, Format::BC3] {
        let block = [[0xff; 8], colors].concat();
        let texture = Texture::new(format, 4, 4, &block).unwrap();
        assert_eq!(
            [0, 1].map(|x| texture.fetch(x, 0, 0).unwrap()),
            [[85, 85, 85, 255], [170, 170, 170, 255]]
        );
    }
    for (format, alpha) in [(Format::BC1, 255), (Format::BC1A, 0)] {
        let texture = Texture::new(format, 4, 4, &colors).unwrap();
        assert_eq!(
            [0, 1].map(|x| texture.fetch(x, 0, 0).unwrap()),
            [[128, 128, 128, 255], [0, 0, 0, alpha]]
        );
    }
}

#[test]
fn a_level_range_may_have_infinite_ends() {
    let (black_then_white, top) = ([0, 0, 0, 0, 255], f32::INFINITY);
    let texture = Texture::from_levels(Format::L8, 2, 2, 2, &black_then_white).unwrap();
    for (least, greatest, reds) in [
        (-top, top, [0.0, 1.0]),
        (-top, -top, [0.0, 0.0]),
        (top, top, [1.0, 1.0]),
    ] {
        let sampler = Sampler::DEFAULT.with_level_range(least, greatest).unwrap();
        let read = |level| texture.sample_level(&sampler, [0.5; 2], level)[0].round();
        assert_eq!([0.0, 1.0].map(read), reds, "from {least} to {greatest}");
    }
}
