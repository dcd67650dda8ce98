//! The manual's build script, in a crate of its own so that no other turns features on for it.

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::manual::code_blocks;
use crate::{out_dir, root};

const PAGE: &str = "docs/assets.md";

/// One crate of each reader that a PNG does not need.
const UNWANTED: [&str; 8] = [
    "crunch",
    "gif",
    "image-webp",
    "ktx2",
    "lz4_flex",
    "ruzstd",
    "tiff",
    "zune-jpeg",
];

const MAIN: &str = r#"include!(concat!(env!("OUT_DIR"), "/dial.rs"));
fn main() { print!("{}", DIAL.format().name()); }
"#;

pub fn check(sh: &Shell) -> Result<()> {
    let block = |language, mark| -> Result<String> {
        let blocks = code_blocks(sh, PAGE, language)?;
        let block = blocks.into_iter().find(|block| block.contains(mark));
        block.with_context(|| format!("{PAGE} has no example with {mark}"))
    };
    let dir = out_dir("assets/build-script")?;
    let dependencies = block("toml", "[build-dependencies]")?;
    let dependencies = dependencies.replace("../texlet", &root().display().to_string());
    let manifest =
        format!("[package]\nname = \"dial\"\nedition = \"2024\"\n[workspace]\n{dependencies}");
    sh.write_file(dir.join("Cargo.toml"), manifest)?;
    sh.write_file(dir.join("build.rs"), block("rust", "// build.rs")?)?;
    sh.write_file(dir.join("src/main.rs"), MAIN)?;
    sh.copy_file("tests/manual/art/dial.png", sh.create_dir(dir.join("art"))?)?;
    sh.copy_file("Cargo.lock", &dir)?;

    let _dir = sh.push_dir(&dir);
    let format = cmd!(sh, "cargo run --quiet").read()?;
    ensure!(format == "bc1", "the build script made {format}");
    let crates = cmd!(sh, "cargo tree --quiet --prefix none").read()?;
    for name in crates.lines().filter_map(|line| line.split(' ').next()) {
        ensure!(
            !UNWANTED.contains(&name),
            "a build script for a PNG compiles {name}"
        );
    }
    Ok(())
}
