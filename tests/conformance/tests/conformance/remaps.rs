//! Draws by a table of coordinates, and batch reads at such coordinates.

use crate::{sweep, sweep_judged};
use texlet::*;
use texlet_conformance::properties::drawing::{same_pixels, survives_cuts};
use texlet_conformance::{Canvas, Dice, Figure, Picture, Scene, Sheet, require};
use texlet_reference::{self as model, Table};

/// A scene whose figure a table takes the place of. Many have effects or a rounded clip.
struct Case {
    scene: Scene,
    table: Table,
}

impl Case {
    fn roll(dice: &mut Dice) -> Self {
        let scene = Scene::with_extras(dice, Figure::affine);
        let sheet @ Sheet { area, spacing, .. } = Sheet::roll(dice, &scene.canvas);
        let size = [area.width, area.height].map(|side| side as usize);
        let table = Table::from_fn(
            [area.x, area.y],
            size,
            spacing as usize,
            sheet.coordinates(),
        );
        Self { scene, table }
    }

    fn table(&self) -> RemapTable<'_> {
        let Table { origin, size, .. } = self.table;
        RemapTable {
            area: Rect::new(origin[0], origin[1], size[0] as u32, size[1] as u32),
            spacing: self.table.spacing as u32,
            points: &self.table.points,
        }
    }

    fn blame(&self, why: impl std::fmt::Display) -> String {
        let RemapTable { area, spacing, .. } = self.table();
        format!("{why}\n{area:?} at every {spacing}\n{:?}", self.scene)
    }

    fn judged(&self) -> Result<model::Census, String> {
        let Scene { paint, canvas, .. } = &self.scene;
        let stored = self.scene.picture.store();
        let remap = Remap::new(&stored.texture(), paint, &self.table()).unwrap();
        let after = canvas.after(|target| remap.render(target));
        model::Draw::remap(&stored.model, paint.into(), &self.table)
            .with_clip(canvas.clip())
            .check(&canvas.frame(&canvas.before()), &canvas.frame(&after))
            .map_err(|mismatch| self.blame(mismatch))
    }
}

#[test]
fn a_remap_is_within_tolerance() {
    sweep_judged(2500, |dice| Case::roll(dice).judged());
}

#[test]
fn a_remap_is_the_same_in_strips_and_clips() {
    sweep(1500, |dice| {
        let case = Case::roll(dice);
        let (stored, table) = (case.scene.picture.store(), case.table());
        let remap = Remap::new(&stored.texture(), &case.scene.paint, &table).unwrap();
        survives_cuts(&case.scene.canvas, dice, |target| remap.render(target))
            .map_err(|why| case.blame(why))
    });
}

#[test]
fn any_points_give_the_same_bytes_in_every_pipeline() {
    sweep(1500, |dice| {
        let mut case = Case::roll(dice);
        let extremes = [i32::MIN, i32::MAX, -1, 0, 65535, 65536];
        for point in case
            .table
            .points
            .iter_mut()
            .step_by(7)
            .take(dice.between(0, 9) as usize)
        {
            *point = [(); 2].map(|()| dice.pick(&extremes));
        }
        let Scene { paint, canvas, .. } = case.scene;
        let (stored, table) = (case.scene.picture.store(), case.table());
        let draw = |pipeline| {
            let remap = Remap::new(&stored.texture(), &Paint { pipeline, ..paint }, &table)?;
            Ok(canvas.after(|target| remap.render(target)))
        };
        let expected = draw(Pipeline::GENERAL).unwrap();
        for (pipeline, takes_any_draw) in [
            (Pipeline::ALL, true),
            (Pipeline::PORTABLE, true),
            (Pipeline::RGB565_NEAREST, false),
            (Pipeline::RGB565_BILINEAR, false),
        ] {
            match draw(pipeline) {
                Err(Error::PipelineTooSmall) if !takes_any_draw => {}
                actual => same_pixels(&canvas, &expected, &actual.unwrap())
                    .map_err(|why| case.blame(why))?,
            }
        }
        Ok(())
    });
}

#[test]
fn a_table_of_texel_centres_copies_an_opaque_image() {
    let picture = Picture::plain(Format::RGB565, [64, 32]);
    let (stored, paint) = (picture.store(), Paint::new(TargetFormat::RGB565));
    let canvas = Canvas::flat(paint.target, picture.size, [0; 4]);
    for spacing in [1, 2, 16, 64] {
        let uv = |[x, y]: [f64; 2]| [x / 64.0, y / 32.0];
        let table = RemapTable {
            area: canvas.area,
            spacing,
            points: &Table::from_fn([0; 2], [64, 32], spacing as usize, uv).points,
        };
        let remap = Remap::new(&stored.texture(), &paint, &table).unwrap();
        assert!(canvas.after(|target| remap.render(target)) == picture.payload());
    }
}

#[test]
fn a_bad_table_is_refused_by_name() {
    let refusal = |width, spacing, count: usize| {
        let table = RemapTable {
            area: Rect::new(0, 0, width, 5),
            spacing,
            points: &[[0; 2]; 50][..count],
        };
        Remap::new(&Texture::BLANK, &Paint::new(TargetFormat::L8), &table).err()
    };
    let length = |expected, given| Some(Error::TableLength { expected, given });
    assert_eq!(refusal(9, 4, 6), None);
    assert_eq!(refusal(10, 4, 6), length(8, 6));
    assert_eq!(refusal(9, 1, 46), length(45, 46));
    for spacing in [0, 3, 128, u32::MAX] {
        assert_eq!(refusal(9, spacing, 6), Some(Error::TableSpacing));
    }
    assert_eq!(refusal(0, 1, 0), Some(Error::ZeroSize));
    assert_eq!(refusal(16385, 64, 0), Some(Error::TooLarge));
}

#[test]
fn a_table_off_the_screen_draws_nothing() {
    let canvas = Canvas::flat(TargetFormat::L8, [4, 4], [0; 4]);
    for corner in [i32::MIN, -40000, i32::MAX] {
        let table = RemapTable {
            area: Rect::new(corner, corner, 2, 2),
            spacing: 1,
            points: &[[0; 2]; 4],
        };
        let remap = Remap::new(&Texture::BLANK, &Paint::new(canvas.format), &table).unwrap();
        assert!(remap.bounds().is_empty());
        assert_eq!(canvas.after(|target| remap.render(target)), canvas.before());
    }
}

/// Each channel is within a step of the range that the model gives within 1/256 of a texel.
#[test]
fn a_batch_reads_what_the_model_does() {
    sweep(3000, |dice| {
        let (picture, sampler, level) = (Picture::roll(dice), dice.sampler(), dice.between(0, 3));
        let reach = dice.pick(&[1.0, 3.0, 32767.0]);
        let uvs = [(); 4].map(|()| [(); 2].map(|()| (dice.signed(reach) * 65536.0) as i32));
        let (stored, mut colors) = (picture.store(), [[0; 4]; 4]);
        let texture = stored.texture();
        texture
            .read_bytes(&sampler, &uvs, level, &mut colors)
            .unwrap();

        for (uv, color) in uvs.into_iter().zip(colors) {
            let near = stored.model.bytes_near(&(&sampler).into(), uv, level);
            let is_within = |c: usize| {
                let byte = f64::from(color[c]);
                near.iter().any(|near| near[c] <= byte + 1.0)
                    && near.iter().any(|near| near[c] >= byte - 1.0)
            };
            // Under coverage, a clear result has no colour.
            let first = if color[3] == 0 && picture.alpha_mode == AlphaMode::Coverage {
                3
            } else {
                0
            };
            require!(
                (first..4).all(is_within),
                "{uv:?} on level {level} read {color:?}, not {:.2?}\n{picture:?}\n{sampler:?}",
                near[0]
            );
        }
        Ok(())
    });
}

#[test]
fn a_batch_needs_room_for_every_colour() {
    let mut colors = [[7; 4]];
    let refusal = Texture::BLANK.read_bytes(&Sampler::DEFAULT, &[[0; 2]; 2], 0, &mut colors);
    let short = Error::BufferTooShort {
        needed: 2,
        given: 1,
    };
    assert_eq!((refusal, colors), (Err(short), [[7; 4]]));
}

/// Such a coordinate times the width does not fit 32 bits.
#[test]
fn points_far_past_the_widest_texture_read_its_border() {
    let texels = [200; 16384];
    let texture = Texture::new(Format::L8, 16384, 1, &texels).unwrap();
    let sampler = Sampler::BILINEAR
        .with_wrap(Wrap::Border, Wrap::Clamp)
        .with_border([10, 10, 10, 255]);
    let paint = Paint::new(TargetFormat::L8).with_sampler(sampler);
    let points =
        [0, 4, -4, 8, 1000].map(|widths| [RemapTable::ONE / 2 + widths * RemapTable::ONE, 0]);
    let table = RemapTable {
        area: Rect::new(0, 0, 5, 1),
        spacing: 1,
        points: &points,
    };
    let mut pixels = [0; 5];
    let mut target = Target::new(paint.target, 5, 1, &mut pixels).unwrap();
    let remap = Remap::new(&texture, &paint, &table).unwrap();
    remap.render(&mut target).unwrap();
    assert_eq!(pixels, [200, 10, 10, 10, 10]);
}
