//! Any bytes as blocks, fetched and decoded against the model.
#![no_main]

use texlet::Format;
use texlet_conformance::properties::reading::texels_match;
use texlet_conformance::{Dice, Picture, Placement};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let dice = &mut Dice::new(bytes);
    let format = dice.pick(&[Format::BC1, Format::BC1A, Format::BC2, Format::BC3]);
    let picture = Picture::plain(format, [dice.between(1, 20), dice.between(1, 9)]);
    let placement = Placement::roll(dice);
    let payload: Vec<u8> = picture.payload().iter().map(|_| dice.byte()).collect();
    let stored = Picture {
        placement,
        ..picture
    }
    .store_payload(&payload);
    texels_match(&stored.texture(), &stored.model, placement).unwrap();
});
