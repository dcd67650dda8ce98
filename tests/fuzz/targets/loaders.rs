//! Any bytes as a file for the command: refused with a message, or whole.
#![no_main]

use std::panic;
use std::path::Path;

use texlet::ColorSpace;
use texlet_assets::Source;
use texlet_conformance::Placement;
use texlet_conformance::properties::reading::texels_match;

/// The model is slow, and the size of a picture changes nothing that it checks.
const MOST_TEXELS: u32 = 1024;

/// A decoder's panic becomes an error, which is a fair answer. One in texlet's own code is a fault.
fn stop_at_own_panics() {
    let stop = panic::take_hook();
    panic::set_hook(Box::new(move |info| match info.location() {
        // Cargo gives the workspace's files by relative paths.
        Some(place) if Path::new(place.file()).is_absolute() => eprintln!("{info}"),
        _ => stop(info),
    }));
}

/// A first byte from 0xf0 stands for the signature of a KTX or LVGL file, so that their readers
/// are reached with no seeds.
const SIGNATURES: [&[u8]; 4] = [
    b"\xabKTX 11\xbb\r\n\x1a\n\x01\x02\x03\x04",
    b"\xabKTX 11\xbb\r\n\x1a\n\x04\x03\x02\x01",
    b"\xabKTX 20\xbb\r\n\x1a\n",
    b"\x19",
];

libfuzzer_sys::fuzz_target!(init: stop_at_own_panics(), |input: &[u8]| {
    let file = match input {
        [kind @ 0xf0..=0xf3, rest @ ..] => [SIGNATURES[usize::from(kind & 3)], rest].concat(),
        _ => input.to_vec(),
    };
    let named = [None, None, Some(ColorSpace::Srgb), Some(ColorSpace::Linear)][file.len() % 4];
    match Source::from_bytes(file, named) {
        Err(error) => assert!(!error.to_string().is_empty()),
        Ok(Source { asset, .. }) => {
            assert_eq!(asset.cube().is_some(), asset.textures().len() == 6);
            for texture in asset.textures() {
                if texture.width() * texture.height() <= MOST_TEXELS {
                    texels_match(&texture, &(&texture).into(), Placement::AtEnd).unwrap();
                }
            }
        }
    }
});
