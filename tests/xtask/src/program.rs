//! The workspace's own programs, built so that no dependency is compiled twice.

use std::path::PathBuf;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::root;

/// With this variable set, programs get their dependencies from the unit tests' build. One package
/// alone would ask for other features of them, which takes minutes to compile.
pub const REUSE_TESTS: &str = "TEXLET_REUSE_TEST_BUILD";

/// Builds the `texlet` command, and gives its path.
pub fn texlet(sh: &Shell) -> Result<PathBuf> {
    build_bin(sh, "texlet-cli", "texlet")
}

/// Builds the program that has its package's name, and gives its path.
pub fn build(sh: &Shell, package: &str) -> Result<PathBuf> {
    build_bin(sh, package, package)
}

fn build_bin(sh: &Shell, package: &str, bin: &str) -> Result<PathBuf> {
    let selection: &[&str] = match sh.var_os(REUSE_TESTS) {
        // Naming any test brings in the features that dev-dependencies ask for.
        Some(_) => &["--quiet", "--workspace", "--test=command"],
        None => &["--package", package],
    };
    let _dir = sh.push_dir(root());
    cmd!(sh, "cargo build --locked {selection...} --bin {bin}")
        .quiet()
        .run()?;
    Ok(root().join("target/debug").join(bin))
}
