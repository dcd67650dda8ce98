//! Single reads: ordinary ones against the model, then ones at any numbers at all.
#![no_main]

use texlet_conformance::Dice;
use texlet_conformance::properties::reading::{reads_match, wild_reads_are_safe};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let dice = &mut Dice::new(bytes);
    dice.pick(&[reads_match, wild_reads_are_safe])(dice).unwrap();
});
