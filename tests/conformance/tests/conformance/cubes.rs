//! Cube reads and skyboxes.

use crate::{sweep, sweep_judged};
use std::array::from_fn;
use texlet::*;
use texlet_conformance::properties::drawing::{same_pixels, survives_cuts};
use texlet_conformance::properties::reading::close_to;
use texlet_conformance::{Canvas, Cubemap, Dice, Picture, Sky, Stored, require};
use texlet_reference as model;

/// A generated cube's bytes.
struct Faces {
    recipe: Cubemap,
    stored: [Stored; 6],
}

impl Faces {
    fn new(recipe: Cubemap) -> Self {
        let stored = recipe.pictures().map(|picture| picture.store());
        Self { recipe, stored }
    }

    fn roll(dice: &mut Dice) -> Self {
        Self::new(Cubemap::roll(dice))
    }

    fn cube(&self) -> Cube<'_> {
        let faces = self.stored.each_ref().map(Stored::texture);
        self.recipe.cube(&faces).unwrap()
    }

    fn describe(&self) -> String {
        format!("{:?}", self.recipe)
    }
}

#[test]
fn cube_reads_match_the_model() {
    sweep(500, |dice| {
        let (faces, sampler, level) = (Faces::roll(dice), dice.sampler(), dice.eighths(32));
        let (cube, rules) = (faces.cube(), model::Cube::from(&faces.cube()));
        for _ in 0..8 {
            // One component is ±1 and the rest are on a grid, so f32 is exact, ties included.
            let (mut direction, length) = (
                [(); 3].map(|()| (dice.around_zero(80) as f32 / 64.0).clamp(-1.0, 1.0)),
                (dice.around_zero(100) as f32).exp2(),
            );
            direction[dice.between(0, 2) as usize] = dice.pick(&[1.0, -1.0]);
            let direction = dice.rarely(30, direction.map(|part| part * length), |_| [0.0; 3]);
            let (face, place) = CubeFace::locate(direction);
            require!(
                (face as usize, place.map(f64::from))
                    == model::place_on_cube(direction.map(f64::from)),
                "{direction:?} is at {face:?} {place:?}"
            );
            let mut batch = [[0.0; 4]];
            cube.sample_batch(&sampler, &[direction], level, &mut batch)
                .unwrap();
            for (level, read) in [
                (0.0, cube.sample(&sampler, direction)),
                (level, cube.sample_level(&sampler, direction, level)),
                (level, batch[0]),
            ] {
                close_to(
                    read,
                    &[rules.sample_level(
                        &(&sampler).into(),
                        direction.map(f64::from),
                        level.into(),
                    )],
                )
                .map_err(|why| {
                    format!(
                        "{why} towards {direction:?} at level {level}\n{}\n{sampler:?}",
                        faces.describe()
                    )
                })?;
            }
        }
        Ok(())
    });
}

#[test]
fn reads_in_bytes_are_near_the_model() {
    sweep(500, |dice| {
        let (faces, level) = (Faces::roll(dice), dice.between(0, 3));
        let (cube, rules, sampler) = (
            faces.cube(),
            model::Cube::from(&faces.cube()),
            dice.pick(&[Sampler::BILINEAR, Sampler::DEFAULT]),
        );
        let length = dice.between(0, 19);
        let direction = [(); 3].map(|()| dice.around_zero(4000) << length);
        let mut read = [[0; 4]];
        cube.read_bytes(&sampler, &[direction], level as _, &mut read)
            .unwrap();
        // Bytes stay in the faces' encoding, so compare light times alpha, as the model reads it back.
        let weighted = |[r, g, b, a]: [f64; 4]| [r * a, g * a, b * a, a];
        let texel = model::Texture {
            levels: vec![model::Image::from_fn(1, 1, |_, _| read[0])],
            ..rules.faces[0].clone()
        };
        let actual = weighted(texel.sample(&model::Sampler::NEAREST, [0.5; 2]));
        let exact = weighted(rules.sample_level(
            &(&sampler).into(),
            direction.map(f64::from),
            level.into(),
        ));
        // One step of sRGB near white, and the stated error of the place between unlike texels.
        let near = (0..4)
            .all(|c| (actual[c] - exact[c]).abs() < 0.009 + 2.0 * (1.0 / 256.0 + 40.0 / 16384.0));
        require!(
            near || actual[3] == 0.0 && exact[3] < 0.02,
            "{read:?}, not {exact:?}, towards {direction:?} at {level}\n{}",
            faces.describe()
        );
        Ok(())
    });
}

#[test]
fn faces_have_the_model_s_axes() {
    for face in CubeFace::ALL {
        assert_eq!(
            [face.forward(), face.right(), face.up()].map(|axis| axis.map(f64::from)),
            model::face_axes(face as usize)
        );
    }
}

#[test]
fn no_edge_or_corner_shows_a_seam_at_any_level() {
    let payloads: [_; 6] = from_fn(|face| {
        [[0, 255][face % 2], 51 * face as u8, [0, 128, 255][face / 2]].repeat(16 + 4 + 1)
    });
    let faces = payloads
        .each_ref()
        .map(|payload| Texture::from_levels(Format::RGB8, 4, 4, 3, payload).unwrap());
    for layout in [CubeLayout::SeenFromInside, CubeLayout::SeenFromOutside] {
        let cube = Cube::new(&faces, layout).unwrap();
        for (point, level) in (0..27).flat_map(|i| {
            [0.0, 0.5, 1.0, 2.0].map(|level| {
                (
                    [i % 3, i / 3 % 3, i / 9].map(|part| part as f32 - 1.0),
                    level,
                )
            })
        }) {
            let from_face = |axis: usize| {
                cube.sample_level(
                    &Sampler::DEFAULT,
                    from_fn(|i| point[i] * if i == axis { 1.0 } else { 0.999 }),
                    level,
                )
            };
            let reads: Vec<_> = (0..3)
                .filter(|&axis| point[axis] != 0.0)
                .map(from_face)
                .collect();
            assert!(
                reads
                    .iter()
                    .all(|read| (0..4).all(|c| (read[c] - reads[0][c]).abs() <= 0.005)),
                "{reads:?} round {point:?} at {level}"
            );
        }
    }
}

fn any_sky(dice: &mut Dice) -> (Faces, Paint, Canvas, View) {
    let sky = Sky::any(dice);
    (Faces::new(sky.faces), sky.paint, sky.canvas, sky.view)
}

#[test]
fn a_skybox_is_within_tolerance() {
    sweep_judged(500, |dice| {
        let (faces, paint, canvas, view) = any_sky(dice);
        let (cube, rules) = (faces.cube(), model::Cube::from(&faces.cube()));
        let after = canvas.after(|target| Skybox::new(&cube, &paint, &view)?.render(target));
        model::Draw::skybox(&rules, (&paint).into(), (&view).into())
            .check(&canvas.frame(&canvas.before()), &canvas.frame(&after))
            .map_err(|why| {
                format!(
                    "{why}\n{}\n{paint:?}\n{view:?}\n{canvas:?}",
                    faces.describe()
                )
            })
    });
}

#[test]
fn any_skybox_is_the_same_in_every_pipeline_strip_and_clip() {
    sweep(500, |dice| {
        let (faces, paint, canvas, mut view) = any_sky(dice);
        let (mut finite, rarity) = (true, dice.pick(&[32, 32, 4, 1]));
        for number in view
            .rotation
            .iter_mut()
            .flatten()
            .chain(&mut view.center)
            .chain([&mut view.focal_length])
        {
            *number = dice.rarely(rarity, *number, Dice::wild);
            finite &= number.is_finite();
        }
        let cube = faces.cube();
        let sky = |pipeline| Skybox::new(&cube, &Paint { pipeline, ..paint }, &view);
        if !finite {
            require!(
                sky(Pipeline::ALL).err() == Some(Error::NotFinite),
                "{view:?} was taken"
            );
            return Ok(());
        }
        let drawn = |pipeline| canvas.after(|target| sky(pipeline)?.render(target));
        let general = drawn(Pipeline::GENERAL);
        [
            Pipeline::ALL,
            Pipeline::SIMD_256,
            Pipeline::SIMD_128,
            Pipeline::PORTABLE,
        ]
        .into_iter()
        .try_for_each(|pipeline| same_pixels(&canvas, &drawn(pipeline), &general))
        .and_then(|()| survives_cuts(&canvas, dice, |target| sky(Pipeline::ALL)?.render(target)))
        .map_err(|why| {
            format!(
                "{why}\n{}\n{paint:?}\n{view:?}\n{canvas:?}",
                faces.describe()
            )
        })
    });
}

#[test]
fn six_views_drawn_into_targets_make_the_same_cube_again() {
    let stored: [_; 6] = from_fn(|face| {
        Picture {
            seed: face as u8,
            ..Picture::plain(Format::RGB8, [8, 8])
        }
        .store()
    });
    let cube = Cube::new(
        &stored.each_ref().map(Stored::texture),
        CubeLayout::SeenFromOutside,
    )
    .unwrap();
    let mut buffers = [[0; 8 * 8 * 3]; 6];
    let mut targets = buffers
        .each_mut()
        .map(|bytes| Target::new(TargetFormat::BGR8, 8, 8, bytes).unwrap());
    for (face, target) in CubeFace::ALL.into_iter().zip(&mut targets) {
        let rotation = from_fn(|i| [face.right()[i], face.up()[i], -face.forward()[i]]);
        let view = View {
            rotation,
            focal_length: 4.0,
            center: [4.0; 2],
        };
        Skybox::new(&cube, &Paint::new(TargetFormat::BGR8), &view)
            .unwrap()
            .render(target)
            .unwrap();
    }
    let again = Cube::from_targets(targets.each_ref(), ColorSpace::Linear).unwrap();
    sweep(200, |dice| {
        let direction = [(); 3].map(|()| dice.signed(1.0));
        close_to(
            again.sample(&Sampler::DEFAULT, direction),
            &[cube.sample(&Sampler::DEFAULT, direction).map(f64::from)],
        )
    });
}
