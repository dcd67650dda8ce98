//! The sweeps that hold vector code to the general path, with no test framework, so that they are
//! quick to build for another CPU. It takes the number of rounds.

use texlet_conformance::properties::{drawing::pipelines_agree, reading::texels_match};
use texlet_conformance::{Dice, Figure, Picture, Scene, Verdict};

fn round(seed: u64) -> Verdict {
    let bytes = Dice::seeded_bytes(seed);
    let dice = &mut Dice::new(&bytes);
    let figure = dice.pick(&[
        Figure::affine,
        Figure::perspective,
        Figure::sprite,
        Figure::quad,
        Figure::triangle,
        Figure::wild,
    ]);
    let mut scene = Scene::any(dice, figure);
    // Large enough for several batches, and for bands of many rows.
    if seed.is_multiple_of(32) {
        let area = &mut scene.canvas.area;
        (area.x, area.y) = (area.x.min(32000), area.y.min(32000));
        (area.width, area.height) = (dice.between(130, 300), dice.between(9, 24));
    }
    pipelines_agree(&scene)?;
    let picture = Picture::roll(dice);
    let stored = picture.store();
    texels_match(&stored.texture(), &stored.model, picture.placement)
}

fn main() -> Verdict {
    let rounds = std::env::args().nth(1).and_then(|text| text.parse().ok());
    (0..rounds.ok_or("give the number of rounds")?).try_for_each(round)
}

#[test]
fn large_canvases_agree_on_this_cpu() -> Verdict {
    (0..300).try_for_each(|index| round(32 * index))
}
