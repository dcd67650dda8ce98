//! What Rust users get: the crates as packages and from a git URL, used outside the checkout.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::cores::M0;
use crate::{VERSION, qemu, root, snapshot};

/// Packages every crate that is published. From those and from git, it builds a new firmware
/// crate and installs the command, and runs both.
pub fn check(sh: &Shell) -> Result<()> {
    let work = sh.create_temp_dir()?;
    let (work, crates) = (work.path(), published(sh)?);
    let unpacked = unpack(sh, &crates, &work.join("packages"))?;
    let url = snapshot::repository(sh, &work.join("git"))?;

    let core = unpacked.join(format!("texlet-{VERSION}"));
    firmware(sh, &work.join("from-package"), &format!("path = {core:?}"))?;
    firmware(sh, &work.join("from-git"), &format!("git = {url:?}"))?;

    let command = unpacked.join(format!("texlet-cli-{VERSION}"));
    let path = format!("--path={}", command.display());
    install(sh, &work.join("package-root"), &[&path])?;
    install(sh, &work.join("git-root"), &["--git", &url, "texlet-cli"])
}

fn published(sh: &Shell) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for manifest in cmd!(sh, "git ls-files */Cargo.toml").read()?.lines() {
        let text = sh.read_file(manifest)?;
        if !text.contains("publish = false") {
            let name = text.split('"').nth(1);
            names.push(
                name.with_context(|| format!("{manifest} has no name"))?
                    .to_owned(),
            );
        }
    }
    Ok(names)
}

/// Makes `dir` a workspace with this one's profiles and versions, so that it can share the
/// dependencies that are already compiled.
fn write_workspace(sh: &Shell, dir: &Path, manifest: &str) -> Result<()> {
    let own = sh.read_file("Cargo.toml")?;
    let profiles = &own[own.find("[profile.").context("no profiles")?..];
    sh.write_file(dir.join("Cargo.toml"), format!("{manifest}\n{profiles}"))?;
    sh.copy_file("Cargo.lock", dir)?;
    let _dir = sh.push_dir(dir);
    Ok(cmd!(sh, "cargo update --quiet --workspace").quiet().run()?)
}

/// Unpacks each crate's package into `dir`, where they stand in for the registry's.
fn unpack(sh: &Shell, crates: &[String], dir: &Path) -> Result<PathBuf> {
    let packages = crates.iter().map(|name| format!("--package={name}"));
    // Installing them below is the verification. The project has no address to put in their metadata.
    let package = cmd!(
        sh,
        "cargo package --locked --allow-dirty --no-verify --no-metadata {packages...}"
    );
    let log = package.ignore_status().read_stderr()?;
    ensure!(!log.contains("warning") && !log.contains("error"), "{log}");

    sh.create_dir(dir)?;
    let mut manifest =
        "[workspace]\nresolver = \"3\"\nmembers = [\"texlet-*\"]\n[patch.crates-io]\n".to_owned();
    for name in crates {
        let file = format!("target/package/{name}-{VERSION}.crate");
        // A package's files have a fixed date, which would hide a change from cargo.
        cmd!(sh, "tar --extract --touch --file {file} --directory {dir}")
            .quiet()
            .run()?;
        manifest += &format!("{name}.path = \"{name}-{VERSION}\"\n");
    }
    write_workspace(sh, dir, &manifest)?;
    Ok(dir.to_owned())
}

fn firmware(sh: &Shell, dir: &Path, source: &str) -> Result<()> {
    sh.copy_file(
        "tests/xtask/user/firmware.rs",
        sh.create_dir(dir.join("src"))?.join("main.rs"),
    )?;
    sh.copy_file("boards/qemu/memory/arm/memory.x", dir)?;
    let manifest = format!(
        "[package]\nname = \"newcomer\"\nedition = \"2024\"\n[dependencies]\ncortex-m-rt = \"0.7\"
         semihosting = {{ version = \"0.1\", features = [\"panic-handler\"] }}\ntexlet = {{ {source} }}"
    );
    write_workspace(sh, dir, &manifest)?;
    let (_dir, target) = (sh.push_dir(dir), M0.rust_target);
    cmd!(
        sh,
        "cargo rustc --quiet --profile firmware --target {target} -- -Clink-arg=-Tlink.x"
    )
    .run()?;
    let elf = root().join(format!("target/{target}/firmware/newcomer"));
    qemu::Run::new(&M0, &elf).output().map(drop)
}

/// Arguments for cargo that build the command quickly, into `dir`. Checks that use them share its
/// dependencies. They leave `target/debug/texlet` alone, since the other lane may be running it.
pub fn quick_profile(sh: &Shell, dir: &Path) -> Result<Vec<String>> {
    let unoptimised = |name| format!("--config=profile.dev.package.{name}.opt-level=0");
    let crates = published(sh)?.into_iter().map(unoptimised);
    let rest = [
        "--profile=dev".to_owned(),
        format!("--config=build.build-dir={:?}", root().join("target")),
        format!("--target-dir={}", dir.display()),
    ];
    Ok(crates.chain(rest).collect())
}

fn install(sh: &Shell, prefix: &Path, source: &[&str]) -> Result<()> {
    let profile = quick_profile(sh, &prefix.join("target"))?;
    let _dir = sh.push_dir(sh.create_dir(prefix)?);
    cmd!(
        sh,
        "cargo install --quiet --locked {profile...} --root {prefix} {source...}"
    )
    .run()?;
    cmd!(sh, "{prefix}/bin/texlet demo wrap wrap.png").run()?;
    let picture = sh.read_binary_file("wrap.png")?;
    ensure!(
        picture.starts_with(b"\x89PNG"),
        "the installed command wrote no picture"
    );
    Ok(())
}
