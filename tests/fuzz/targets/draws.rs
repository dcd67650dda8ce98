//! Any shape, paint and clip, in every pipeline; ordinary shapes against the model too.
#![no_main]

use texlet_conformance::properties::drawing::*;
use texlet_conformance::{Dice, Figure, Scene};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let dice = &mut Dice::new(bytes);
    let wild = dice.one_in(2);
    let ordinary = dice.pick(&[&Figure::ROLLS[..], &Figure::VARIANTS].concat());
    let figure = if wild { Figure::wild } else { ordinary };
    let scene = Scene::with_extras(dice, figure);
    pipelines_agree(&scene).unwrap();
    cuts_change_nothing(&scene, dice).unwrap();
    if !wild {
        within_tolerance(&scene).unwrap();
    }
});
