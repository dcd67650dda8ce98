//! Builders, materials and mixes.

use crate::reading::{assert_nearest, is_a_chain};
use crate::sweep;
use texlet::*;
use texlet_conformance::properties::reading::close_to;
use texlet_conformance::{Canvas, Guarded, Picture, Placement, require};
use texlet_reference::{self as model, Image};

#[test]
fn a_checkerboard_has_its_squares_and_their_chain() {
    let formats: Vec<_> = Format::ALL
        .iter()
        .copied()
        .filter(|format| format.is_writable())
        .collect();
    sweep(150, |dice| {
        let (squares, square, colors) = (
            dice.between(1, 9),
            dice.between(1, 9),
            [dice.bytes(), dice.bytes()],
        );
        let color_space = dice.pick(&[ColorSpace::Srgb, ColorSpace::Linear]);
        let board = Checkerboard {
            format: dice.pick(&formats),
            color_space,
            ..Checkerboard::new(squares * square, squares, colors)
        };
        let mut out = Guarded::new(&vec![0x5a; board.bytes().unwrap()], Placement::roll(dice));
        let built = board.build(&mut out).unwrap();
        require!(
            built.sampler == Sampler::DEFAULT && built.texture.color_space() == color_space,
            "{built:?}"
        );
        for (i, &texel) in (0..).zip(&model::Texture::from(&built.texture).levels[0].texels) {
            let color = colors[((i % board.size / square + i / board.size / square) % 2) as usize];
            assert_nearest(board.format, color.map(f64::from), texel, 0.1)?;
        }
        is_a_chain(&built.texture)
    });
}

#[test]
fn a_data_texture_reads_back_its_fractions() {
    sweep(200, |dice| {
        let (width, height, channels) =
            (dice.between(1, 4), dice.between(1, 3), dice.between(1, 4));
        let fractions: Vec<f32> = (0..width * height * channels)
            .map(|_| 0.5 + dice.signed(0.7))
            .collect();
        let mut out = vec![0; fractions.len()];
        let table =
            SampledTexture::from_fractions(width, height, channels, &fractions, &mut out).unwrap();
        for (i, texel) in (0..).zip(fractions.chunks(channels as usize)) {
            let stored = |c: usize| {
                texel
                    .get(c)
                    .map(|&fraction| (f64::from(fraction).clamp(0.0, 1.0) * 255.0).round() / 255.0)
            };
            let expected = [0, 1, 2, 3].map(|c| stored(c).unwrap_or([0.0, 0.0, 0.0, 1.0][c]));
            close_to(
                table.sample([
                    ((i % width) as f32 + 0.9) / width as f32,
                    ((i / width) as f32 + 0.1) / height as f32,
                ]),
                &[expected],
            )?;
        }
        require!(
            table.sample([-0.4, -7.3]) == table.sample([0.0; 2]) && table.texture.levels() == 1,
            "{table:?}"
        );
        Ok(())
    });
}

#[test]
fn copies_keep_their_texels_and_settings_and_rebuild_the_chain() {
    sweep(300, |dice| {
        let picture = Picture::roll(dice);
        let stored = picture.store();
        let (texture, source) = (stored.texture(), &stored.model.levels[0]);
        let check = |copy: Texture, alpha_mode, has_chain: bool| {
            let visible = |image: &Image| {
                image
                    .texels
                    .iter()
                    .map(|&[r, g, b, a]| {
                        [
                            r,
                            g,
                            b,
                            if alpha_mode == AlphaMode::Ignored {
                                255
                            } else {
                                a
                            },
                        ]
                    })
                    .collect::<Vec<_>>()
            };
            require!(
                visible(&model::Texture::from(&copy).levels[0]) == visible(source),
                "its texels differ: {picture:?}"
            );
            let settings = (copy.color_space(), copy.alpha_mode(), copy.uv_matrix());
            require!(
                settings == (picture.color_space, alpha_mode, texture.uv_matrix()),
                "{copy:?} from {picture:?}"
            );
            require!(has_chain || copy.levels() == 1, "{copy:?} from {picture:?}");
            if has_chain { is_a_chain(&copy) } else { Ok(()) }
        };
        let (mips, placement) = (dice.pick(&[Mips::Full, Mips::None]), Placement::roll(dice));
        let buffer = |length| Guarded::new(&vec![0x5a; length], placement);
        let room = |format| {
            buffer(
                mips.payload_bytes(format, picture.size[0], picture.size[1])
                    .unwrap(),
            )
        };
        check(
            texture
                .decompress(mips, &mut room(Format::RGBA8))
                .unwrap()
                .texture,
            picture.alpha_mode,
            mips == Mips::Full,
        )?;
        if picture.format.is_writable() {
            check(
                texture
                    .snapshot(mips, &mut room(picture.format))
                    .unwrap()
                    .texture,
                picture.alpha_mode,
                mips == Mips::Full,
            )?;
        }
        check(
            texture
                .ignoring_alpha(&mut buffer(texture.ignoring_alpha_bytes()))
                .unwrap()
                .texture,
            AlphaMode::Ignored,
            picture.levels > 1,
        )
    });
}

#[test]
fn materials_and_mixes_read_each_map_with_its_own_sampler() {
    sweep(300, |dice| {
        let mut pictures = [(); 3].map(|()| Picture {
            transform: None,
            alpha_mode: AlphaMode::Ignored,
            ..Picture::roll(dice)
        });
        (pictures[0].alpha_mode, pictures[2].color_space) =
            (AlphaMode::Coverage, ColorSpace::Linear);
        let stored = pictures.map(|picture| picture.store());
        let maps = stored
            .each_ref()
            .map(|stored| stored.texture().with_sampler(dice.sampler()));
        let uv = [(); 2].map(|()| dice.around_zero(100) as f32 / 64.0);
        let [color, emissive, alpha] = [0, 1, 2].map(|i| {
            stored[i]
                .model
                .sample(&(&maps[i].sampler).into(), uv.map(f64::from))
        });

        let read = Material::new(&maps[0], &maps[1], &maps[2])
            .unwrap()
            .sample(uv);
        close_to(read.color, &[color])?;
        let [r, g, b] = read.emissive;
        close_to(
            [r, g, b, read.alpha],
            &[[emissive[0], emissive[1], emissive[2], alpha[1]]],
        )?;

        let factor = dice.between(1, 15) as f32 / 16.0;
        let (first, second) = (
            color[3] * f64::from(1.0 - factor),
            emissive[3] * f64::from(factor),
        );
        let [r, g, b] =
            [0, 1, 2].map(|c| (color[c] * first + emissive[c] * second) / (first + second));
        close_to(
            Mix::new(&maps[0], &maps[1], factor).unwrap().sample(uv),
            &[[r, g, b, first + second]],
        )
    });
}

#[test]
fn a_snapshot_of_a_target_outlasts_later_draws() {
    sweep(150, |dice| {
        let format = dice.pick(TargetFormat::ALL);
        let (canvas, space) = (
            Canvas::roll(dice, format),
            dice.pick(&[ColorSpace::Srgb, ColorSpace::Linear]),
        );
        let mut out = vec![
            0;
            Mips::Full
                .payload_bytes(
                    format.texture_format(),
                    canvas.area.width,
                    canvas.area.height
                )
                .unwrap()
        ];
        let (before, mut verdict) = (canvas.frame(&canvas.before()).image, Ok(()));
        canvas.after(|target| {
            let viewed = model::Texture::from(&target.as_texture(space).texture);
            let snapshot = target.snapshot(space, Mips::default(), &mut out)?;
            target.clear([1, 2, 3, 4]);
            assert!(
                viewed.levels[0] == before
                    && model::Texture::from(&snapshot.texture).levels[0] == before,
                "{canvas:?}"
            );
            assert_eq!(
                (snapshot.sampler.wrap(), snapshot.texture.color_space()),
                ([Wrap::Clamp; 2], space)
            );
            verdict = is_a_chain(&snapshot.texture);
            Ok(())
        });
        verdict
    });
}

#[test]
fn a_depth_preview_shows_window_space_depth() {
    let canvas = Canvas::flat(TargetFormat::L8, [6, 1], [0; 4]);
    let mut values = [0; 6];
    let mut depth = DepthBuffer::new(6, 1, &mut values, 0.1, 100.0).unwrap();
    depth.clear();
    // The last lies before the near plane, so nothing is drawn there.
    for (x, w) in [0.1, 1.0, 10.0, 40.0, 100.0, 0.05].into_iter().enumerate() {
        let corners = [[0.0, 0.0], [1.0, 0.0], [0.5, 9.0]].map(|[dx, y]| Vertex {
            position: [x as f32 + dx, y],
            w,
            uv: [0.0; 2],
        });
        canvas.after(|target| {
            Draw::triangle(&Texture::BLANK, &Paint::new(canvas.format), &corners)?
                .render_with_depth(target, &mut depth)
        });
    }
    let mut greys = [0; 6];
    let preview = depth.preview(&mut greys).unwrap().texture;
    assert_eq!(
        (
            preview.color_space(),
            preview.alpha_mode(),
            preview.levels()
        ),
        (ColorSpace::Linear, AlphaMode::Ignored, 1)
    );
    assert_eq!(greys, [0, 230, 253, 255, 255, 255]);
}
