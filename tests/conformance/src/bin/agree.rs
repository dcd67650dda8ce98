//! The sweeps that hold vector code to the general path, with no test framework, so that they are
//! quick to build for another CPU. It takes the number of rounds.

use texlet_conformance::properties::{drawing::pipelines_agree, reading::texels_match};
use texlet_conformance::{Dice, Figure, Picture, Scene, Verdict};

fn round(seed: u64) -> Verdict {
    let mut bytes = vec![0; Dice::ENOUGH_BYTES];
    fastrand::Rng::with_seed(seed).fill(&mut bytes);
    let dice = &mut Dice::new(&bytes);
    let figure = dice.pick(&[
        Figure::affine,
        Figure::perspective,
        Figure::sprite,
        Figure::quad,
        Figure::triangle,
        Figure::wild,
    ]);
    pipelines_agree(&Scene::any(dice, figure))?;
    let picture = Picture::roll(dice);
    let stored = picture.store();
    texels_match(&stored.texture(), &stored.model, picture.placement)
}

fn main() -> Verdict {
    let rounds = std::env::args().nth(1).and_then(|text| text.parse().ok());
    (0..rounds.ok_or("give the number of rounds")?).try_for_each(round)
}
