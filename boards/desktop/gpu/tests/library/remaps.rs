//! Draws by a table of coordinates.

use texlet::{Format, Paint, Rect, Remap, RemapTable, TargetFormat, Texture};
use texlet_conformance::properties::drawing::{exempts_little, survives_cuts};
use texlet_conformance::{Canvas, Dice, Figure, Picture, Scene};
use texlet_gpu::{Error, Painter, Way};
use texlet_reference::{self as model, Table};

use crate::{GPU, largest_difference};

/// A barrel that reaches past the image's edges.
fn barrel(area: Rect, spacing: u32) -> Table {
    let size = [area.width, area.height].map(|side| side as usize);
    Table::from_fn([area.x, area.y], size, spacing as usize, |center| {
        let [x, y] = [0, 1].map(|axis| (2.0 * center[axis] / size[axis] as f64 - 1.0).min(1.5));
        [x, y].map(|part| 0.5 + 0.4 * part * (1.0 + 0.3 * (x * x + y * y)))
    })
}

fn rendered(painter: &Painter, target: &mut texlet::Target) -> Result<(), texlet::Error> {
    painter.render(target).unwrap();
    Ok(())
}

#[test]
fn a_remap_is_within_the_tolerance_of_the_model_in_any_strips() {
    let mut census = model::Census::default();
    for seed in 0..120 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let bytes = [(); Dice::ENOUGH_BYTES].map(|()| rng.u8(..));
        let dice = &mut Dice::new(&bytes);
        let scene @ Scene { paint, canvas, .. } = Scene::roll(dice, Figure::affine);
        let (stored, spacing) = (scene.picture.store(), dice.pick(&[1, 1, 2, 8, 64]));
        let area = Rect {
            x: canvas.area.x + dice.around_zero(3),
            ..canvas.area
        };
        let table = barrel(area, spacing);
        let points = &table.points;
        let mut painter = Painter::new(&GPU, Way::Exact);
        (painter.remap(
            &stored.texture(),
            &paint,
            &RemapTable {
                area,
                spacing,
                points,
            },
        ))
        .unwrap();
        let after = canvas.after(|target| rendered(&painter, target));
        census += model::Draw::remap(&stored.model, (&paint).into(), &table)
            .check(&canvas.frame(&canvas.before()), &canvas.frame(&after))
            .unwrap_or_else(|mismatch| panic!("{mismatch}\n{scene:?}"));
        if seed % 8 == 0 {
            survives_cuts(&canvas, dice, |target| rendered(&painter, target)).unwrap();
        }
    }
    exempts_little(&census).unwrap();
}

#[test]
fn remaps_in_one_list_match_the_core_in_both_ways() {
    let stored = Picture::plain(Format::RGB8, [16, 16]).store();
    let (texture, paint) = (stored.texture(), Paint::new(TargetFormat::RGB8));
    // It crosses from one tile to the next.
    let canvas = Canvas::flat(paint.target, [600, 9], [0, 0, 90, 255]);
    let areas = [(Rect::new(0, 0, 590, 6), 1), (Rect::new(300, 4, 400, 7), 4)];
    let grids = areas.map(|(area, spacing)| barrel(area, spacing));
    let tables = [0, 1].map(|index| RemapTable {
        area: areas[index].0,
        spacing: areas[index].1,
        points: &grids[index].points,
    });
    let expected = canvas.after(|target| {
        (tables.iter()).try_for_each(|table| Remap::new(&texture, &paint, table)?.render(target))
    });
    for way in Way::ALL {
        let mut painter = Painter::new(&GPU, way);
        painter.clear(paint.target, [0, 0, 90, 255]).unwrap();
        for table in &tables {
            painter.remap(&texture, &paint, table).unwrap();
        }
        let actual = canvas.after(|target| rendered(&painter, target));
        // Each side may move by 1/256 of a texel on both axes, across noise, and then rounds.
        assert!(largest_difference(&expected, &actual) <= 4, "{way:?}");
        assert!(painter.gaps().is_empty());
    }
}

#[test]
fn a_short_table_is_refused_as_the_core_refuses_it() {
    let table = RemapTable {
        area: Rect::new(0, 0, 2, 2),
        spacing: 1,
        points: &[[0; 2]; 3],
    };
    let mut painter = Painter::new(&GPU, Way::Exact);
    let refusal = painter.remap(&Texture::BLANK, &Paint::new(TargetFormat::L8), &table);
    assert!(matches!(
        refusal,
        Err(Error::Texlet(texlet::Error::TableLength { .. }))
    ));
}
