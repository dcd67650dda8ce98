//! The working tree as a git repository, for checks of what users get from a git URL.

use std::path::Path;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::root;

/// Commits the working tree to branch `main` of a new repository in `dir`, and gives its URL.
/// The checkout's own repository is left alone.
pub fn repository(sh: &Shell, dir: &Path) -> Result<String> {
    cmd!(sh, "git init --quiet --bare --initial-branch=main {dir}")
        .quiet()
        .run()?;
    let tree = root();
    let git = || cmd!(sh, "git --git-dir={dir} --work-tree={tree}").quiet();
    git().args(["add", "--all"]).run()?;
    git()
        .args([
            "-c",
            "user.name=xtask",
            "-c",
            "user.email=",
            "-c",
            "commit.gpgsign=false",
        ])
        .args(["commit", "--quiet", "--no-verify", "--message=Snapshot"])
        .run()?;
    Ok(format!("file://{}", dir.display()))
}
