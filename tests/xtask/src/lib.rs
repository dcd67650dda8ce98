//! The project's automation, run as `cargo xtask`. Test programs use it as a library to build and
//! run firmware.

pub mod checks;
pub mod cores;
pub mod firmware;
pub mod qemu;
pub mod rust;
pub mod setup;

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::Shell;

/// The repository's root.
pub fn root() -> &'static Path {
    let manifest_dir = Path::new(env!("CARGO_MANIFEST_DIR"));
    manifest_dir
        .ancestors()
        .nth(2)
        .expect("xtask is two folders deep")
}

/// The folder `target/NAME`, created if need be.
pub fn out_dir(name: impl AsRef<Path>) -> Result<PathBuf> {
    let dir = root().join("target").join(name);
    std::fs::create_dir_all(&dir)?;
    Ok(dir)
}

/// A shell at the repository's root. Every workspace that it builds shares the root's `target/`.
pub fn shell() -> Result<Shell> {
    let sh = Shell::new()?;
    sh.change_dir(root());
    sh.set_var("CARGO_TARGET_DIR", root().join("target"));
    Ok(sh)
}
