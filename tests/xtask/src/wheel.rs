//! The `texlet` command for people who have no Rust: as a Python wheel, and in the bundle.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::c::{lint, succeed};
use crate::dist::{self, Archive};
use crate::{VERSION, packages, python, root};

const MANIFEST: &str = "boards/desktop/cli/Cargo.toml";

/// `cargo xtask wheel`.
pub fn run(sh: &Shell, _: &[String]) -> Result<()> {
    let wheel = build(sh, &["--release".to_owned()], &root().join("target/wheels"))?;
    println!("{}", wheel.display());
    Ok(())
}

/// Leaves the wheel alone in `dir`, and gives its path.
fn build(sh: &Shell, profile: &[String], dir: &Path) -> Result<PathBuf> {
    sh.remove_path(dir)?;
    let maturin = python::MATURIN.command(sh)?;
    maturin
        .args([
            "build",
            "--locked",
            "--bindings=bin",
            "--manifest-path",
            MANIFEST,
        ])
        .args(profile)
        .arg("--out")
        .arg(dir)
        .run()?;
    sh.read_dir(dir)?.pop().context("maturin made no wheel")
}

/// Outside the checkout and with no Rust on the path, `texlet_add_asset` works with the wheel's
/// command, and with the bundle's.
pub fn check(sh: &Shell) -> Result<()> {
    let work = sh.create_temp_dir()?;
    let work = work.path();
    let profile = packages::quick_profile(sh, &work.join("target"))?;
    let wheel = build(sh, &profile, &work.join("wheels"))?;
    let (pip, installed) = (
        python::environment(sh)?.join("bin/pip"),
        work.join("installed"),
    );
    cmd!(
        sh,
        "{pip} install --quiet --no-index --target {installed} {wheel}"
    )
    .run()?;
    let from_wheel = installed.join("bin/texlet");
    let version = cmd!(sh, "{from_wheel} --version").read()?;
    ensure!(version.contains(VERSION), "the wheel holds {version}");

    dist::bundle(sh, &[Archive::host(sh)?])?;
    let (built, bundle, project) = (dist::dir(), work.join("bundle"), work.join("project"));
    cmd!(sh, "cp -R {built} {bundle}").quiet().run()?;
    cmd!(sh, "cp -R tests/c/no_rust {project}").quiet().run()?;
    sh.copy_file("ffi/examples/picture/picture.png", &project)?;
    let from_bundle = dist::add_command(sh, &from_wheel, &bundle)?;

    let has_no_rust = |dir: &PathBuf| {
        ["cargo", "rustc", "texlet"]
            .iter()
            .all(|name| !dir.join(name).exists())
    };
    let path = Vec::from_iter(env::split_paths(&sh.var("PATH")?).filter(has_no_rust));
    let with_wheel = [vec![installed.join("bin")], path.clone()].concat();
    for (name, path, command) in [
        ("bundle", path, from_bundle),
        ("wheel", with_wheel, from_wheel),
    ] {
        let (build, path) = (project.join(name), env::join_paths(path)?);
        let _dir = sh.push_dir(sh.create_dir(&build)?);
        let cmake = || {
            sh.cmd("cmake")
                .env_clear()
                .env("PATH", &path)
                .env("HOME", work)
        };
        succeed(
            cmake()
                .arg("..")
                .arg(format!("-Dtexlet_ROOT={}", bundle.display())),
        )?;
        let found = format!("TEXLET_COMMAND:FILEPATH={}\n", command.display());
        ensure!(
            sh.read_file("CMakeCache.txt")?.contains(&found),
            "CMake did not find the {name}'s command"
        );
        succeed(cmake().args(["--build", "."]))?;
        succeed(sh.cmd(build.join("show")))?;
    }
    let generated = project.join("wheel/texlet-assets/show");
    lint::tidy_with_assets(sh, &["tests/c/no_rust/show.c"], &[&generated])
}
