//! Any sizes, strides and lengths as a texture.
#![no_main]

use texlet_conformance::Dice;
use texlet_conformance::properties::viewing::descriptor_is_refused_or_whole;

libfuzzer_sys::fuzz_target!(
    |bytes: &[u8]| descriptor_is_refused_or_whole(&mut Dice::new(bytes)).unwrap()
);
