//! Files that texlet 0.1 wrote. Each PNG is its preview of the DDS file of the same name.

use std::fs;
use std::path::Path;

use texlet::{AlphaMode, ColorSpace};

use crate::*;

include!("../release-0.1/stored.rs");
include!("../release-0.1/sky.rs");

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/release-0.1")
        .join(name)
}

#[test]
fn its_dds_files_open_as_they_did() {
    use {AlphaMode::*, ColorSpace::*};
    for (name, want) in [
        ("bc3", (Format::BC3, Srgb, Coverage)),
        ("rgb565", (Format::RGB565, Srgb, Coverage)),
        ("dx10", (Format::BGRA8, Linear, Separate)),
        ("tagged", (Format::L8, Linear, Coverage)),
        ("cube", (Format::BC1A, Srgb, Coverage)),
    ] {
        let asset = open(stored(&format!("{name}.dds")));
        let texture = asset.texture();
        assert_eq!(
            (
                texture.format(),
                texture.color_space(),
                texture.alpha_mode()
            ),
            want
        );
        assert_eq!(
            top(&asset),
            top(&open(stored(&format!("{name}.png")))),
            "{name}"
        );
    }
}

#[test]
fn its_rust_compiles_and_holds_the_same_textures() {
    let textures = [&STORED].into_iter().chain(SKY.faces());
    let [lone, cube] = ["bc3.dds", "cube.dds"].map(|name| open(stored(name)));
    for (got, want) in textures.zip(lone.textures().chain(cube.textures())) {
        assert_eq!(got.levels(), want.levels());
        assert!((0..got.levels()).all(|index| level(got, index) == level(&want, index)));
    }
}

#[test]
fn its_source_files_may_be_replaced() {
    let folder = Folder::new();
    for name in ["stored.c", "stored.h", "stored.rs"] {
        folder.file(name, fs::read(stored(name)).unwrap());
    }
    for name in ["stored.c", "stored.rs"] {
        let path = folder.convert(stored("rgb565.dds"), name, &Options::default());
        assert!(fs::read(path).unwrap() != fs::read(stored(name)).unwrap());
    }
}
