//! Cells of an atlas as they shrink.

use crate::field::with_chain;
use crate::{draw, placed, sweep, sweep_judged};
use texlet::{ColorSpace, Format, Paint, Rect, Sprite, TargetFormat, Texture};
use texlet_conformance::properties::drawing::{
    cuts_change_nothing, holds, judged, pipelines_agree,
};
use texlet_conformance::{Canvas, Figure, Scene, Verdict, require};
use texlet_reference::{self as model, Image};

/// Whether a cell of some size has ink at a texel.
type Glyph = fn([usize; 2], [usize; 2]) -> bool;

const OUTLINE: Glyph = |at, size| (0..2).any(|axis| at[axis] == 0 || at[axis] == size[axis] - 1);
const LAST_COLUMN: Glyph = |[x, _], [width, _]| x == width - 1;
const CROSS: Glyph = |at, size| (0..2).any(|axis| at[axis] == size[axis] / 2);

/// The summed alpha of a sprite, by the model and as drawn.
fn inks(texture: &Texture, sprite: Sprite, degrees: f32) -> [f64; 2] {
    let (paint, figure) = (
        Paint::new(TargetFormat::RGBA8),
        Figure::Sprite(sprite, degrees),
    );
    let canvas = Canvas {
        area: figure.prepare(texture, &paint).unwrap().bounds(),
        ..Canvas::flat(paint.target, [1, 1], [0; 4])
    };
    let exact = model::Draw::new(&texture.into(), (&paint).into(), figure.model())
        .exact(&canvas.frame(&canvas.before()));
    let drawn = draw(texture, &paint, figure, &canvas).texels;
    [
        exact.iter().map(|pixel| pixel[3]).sum(),
        drawn.iter().map(|pixel| f64::from(pixel[3])).sum(),
    ]
}

/// A cell among solid neighbours gives the ink that it does as a texture of its own, within a fifth.
fn keeps_its_ink(
    glyph: Glyph,
    cell: Rect,
    atlas: [u32; 2],
    sprite: Sprite,
    degrees: f32,
) -> Verdict {
    let size = [cell.width, cell.height].map(|side| side as usize);
    let alone = Image::from_fn(size[0], size[1], |x, y| {
        [255, 255, 255, 255 * u8::from(glyph([x, y], size))]
    });
    let packed = Image::from_fn(atlas[0] as usize, atlas[1] as usize, |x, y| {
        match holds(cell, [x as i32, y as i32]) {
            true => alone.at(x - cell.x as usize, y - cell.y as usize),
            false => [255; 4],
        }
    });
    let [alone, packed] = [(alone, None), (packed, Some(cell))].map(|(image, region)| {
        with_chain(Format::RGBA8, ColorSpace::Srgb, &image, |texture| {
            inks(texture, Sprite { region, ..sprite }, degrees)
        })
    });
    let [exact, drawn] = [0, 1].map(|way| packed[way] / alone[way]);
    require!(
        (0.8..=1.2).contains(&exact) && (0.8..=1.2).contains(&drawn),
        "{cell:?} of {atlas:?} has {exact:.2} of its ink in the model and {drawn:.2} as drawn: {sprite:?} at {degrees}°"
    );
    Ok(())
}

#[test]
fn an_outline_keeps_its_ink_at_every_offset() {
    for (side, offset) in (24..28).flat_map(|side| (0..5).map(move |offset| (side, offset))) {
        for (scale, position) in [(0.75, 0.0), (0.5, 0.0), (0.3, 0.5), (0.25, 0.375)] {
            let sprite = Sprite {
                scale: [scale; 2],
                ..placed([position; 2])
            };
            let cell = Rect::new(offset, offset, side, side);
            keeps_its_ink(OUTLINE, cell, [32, 32], sprite, 0.0).unwrap();
        }
    }
}

#[test]
fn any_cell_keeps_its_ink_down_to_a_quarter() {
    sweep(500, |dice| {
        let atlas = [(); 2].map(|()| dice.rarely(2, 32, |dice| dice.between(8, 45)));
        let sprite = Sprite {
            scale: [dice.rarely(2, 0.25, |dice| 0.5 * dice.factor(1.0)); 2],
            ..placed([dice.signed(1.0), dice.signed(1.0)])
        };
        let (glyph, degrees) = (
            dice.pick(&[OUTLINE, LAST_COLUMN, CROSS]),
            dice.rarely(3, 0.0, |dice| dice.signed(180.0)),
        );
        keeps_its_ink(glyph, dice.cell(atlas, 4), atlas, sprite, degrees)
    });
}

#[test]
fn a_shrunk_cell_is_within_tolerance() {
    sweep_judged(1000, |dice| judged(&Scene::shrunk_cell(dice)));
}

#[test]
fn a_shrunk_cell_is_the_same_in_every_pipeline_strip_and_clip() {
    sweep(400, |dice| {
        let scene = Scene::shrunk_cell(dice);
        pipelines_agree(&scene)?;
        cuts_change_nothing(&scene, dice)
    });
}
