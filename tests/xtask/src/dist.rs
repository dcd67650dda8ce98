//! `cargo xtask dist`: the bundle that C and C++ projects use without Rust.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::cores::{self, Core, STRICT_ALIGN, XTENSA};
use crate::{VERSION, pages, root, sdk, setup, xtensa};

/// One build of `libtexlet.a`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Archive {
    /// The Rust target.
    pub rust_target: String,
    /// A feature of `texlet-archive`: an extension that the target does not promise, or
    /// `strict-align`.
    pub extension: Option<&'static str>,
}

/// The firmware archives. `ffi/cmake/which_archive.c` picks among them.
#[rustfmt::skip]
const FIRMWARE: &[(&str, Option<&str>)] = &[
    ("thumbv6m-none-eabi", None),
    ("thumbv7m-none-eabi", None),
    ("thumbv7em-none-eabi", None),
    ("thumbv7em-none-eabihf", None),
    ("thumbv8m.main-none-eabi", None),
    ("thumbv8m.main-none-eabihf", None),
    ("thumbv8m.main-none-eabi", Some("dsp")),
    ("thumbv8m.main-none-eabihf", Some("dsp")),
    ("thumbv8m.main-none-eabihf", Some("helium")),
    ("thumbv7m-none-eabi", Some(STRICT_ALIGN)),
    ("thumbv7em-none-eabihf", Some(STRICT_ALIGN)),
    ("thumbv8m.main-none-eabihf", Some(STRICT_ALIGN)),
    ("riscv32imc-unknown-none-elf", None),
    ("riscv32imac-unknown-none-elf", None),
    ("riscv32imafc-unknown-none-elf", None),
    (XTENSA.rust_target, None),
];

/// What the bundle takes from the repository: a tracked file or folder, and where it goes.
const FILES: &[(&str, &str)] = &[
    ("include", "include"),
    ("ffi/cmake", "lib/cmake/texlet"),
    ("CMakeLists.txt", ""),
    (LICENCES[0], ""),
    (LICENCES[1], ""),
];

/// The files that go with every copy.
pub const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

/// What package managers say of texlet.
pub const DESCRIPTION: &str = "A GPU's texture unit for microcontrollers";

impl Archive {
    /// The archive for this machine.
    pub fn host(sh: &Shell) -> Result<Self> {
        Ok(Self {
            rust_target: cmd!(sh, "rustc --print host-tuple").read()?,
            extension: None,
        })
    }

    /// Every archive for a microcontroller.
    pub fn firmware() -> Vec<Self> {
        let archive = |&(rust_target, extension): &(&str, _)| Self {
            rust_target: rust_target.to_owned(),
            extension,
        };
        FIRMWARE.iter().map(archive).collect()
    }

    /// Every archive of the bundle.
    pub fn all(sh: &Shell) -> Result<Vec<Self>> {
        Ok([vec![Self::host(sh)?], Self::firmware()].concat())
    }

    /// The fastest archive that a core runs.
    pub fn for_core(core: &Core) -> Result<Self> {
        let suits = |archive: &Self| {
            let has = |extension| core.features.contains(&extension);
            archive.rust_target == core.rust_target && archive.extension.is_none_or(has)
        };
        let archive = Self::firmware().into_iter().rfind(suits);
        archive.with_context(|| format!("no archive suits {}", core.name))
    }

    /// The archive for a core, or for the host with `None`.
    pub fn for_machine(sh: &Shell, core: Option<&Core>) -> Result<Self> {
        core.map_or_else(|| Self::host(sh), Self::for_core)
    }

    /// Its folder under `lib/`.
    pub fn name(&self) -> String {
        match self.extension {
            Some(extension) => format!("{}-{extension}", self.rust_target),
            None => self.rust_target.clone(),
        }
    }

    /// Whether it is for a machine with no operating system.
    pub fn is_firmware(&self) -> bool {
        self.rust_target.contains("-none-")
    }

    fn is_xtensa(&self) -> bool {
        self.rust_target == XTENSA.rust_target
    }

    /// The static library as cargo leaves it.
    pub fn unsealed_path(&self) -> PathBuf {
        if self.is_xtensa() {
            return xtensa::library_path("texlet_archive");
        }
        let target_dir = root().join("target").join(&self.rust_target);
        target_dir.join("firmware/libtexlet_archive.a")
    }

    /// Where it lies once it is built.
    pub fn path(&self) -> PathBuf {
        dir().join("lib").join(self.name()).join("libtexlet.a")
    }
}

/// The bundle's folder.
pub fn dir() -> PathBuf {
    root().join("target/dist")
}

/// `cargo xtask dist [ARCHIVE...]`.
pub fn run(sh: &Shell, names: &[String]) -> Result<()> {
    let all = Archive::all(sh)?;
    let find = |name: &String| {
        let host = all.first().filter(|_| name == "host");
        let archive = host.or_else(|| all.iter().find(|archive| archive.name() == *name));
        let known = || all.iter().map(Archive::name).collect::<Vec<_>>().join(", ");
        archive
            .cloned()
            .with_context(|| format!("no archive is called {name}; there are host, {}", known()))
    };
    let chosen = match names {
        [] => all.clone(),
        _ => names.iter().map(find).collect::<Result<_>>()?,
    };
    bundle(sh, &chosen)?;
    sdk::write_packages(sh, &chosen)?;
    if chosen.contains(&all[0]) {
        cmd!(sh, "cargo build --locked --release --package texlet-cli")
            .quiet()
            .run()?;
        add_command(sh, &root().join("target/release/texlet"), &dir())?;
    }
    println!("{}", dir().display());
    Ok(())
}

/// Copies the `texlet` command to where a bundle's CMake package looks for it, and gives that path.
pub fn add_command(sh: &Shell, command: &Path, bundle: &Path) -> Result<PathBuf> {
    let copy = sh.create_dir(bundle.join("bin"))?.join("texlet");
    sh.copy_file(command, &copy)?;
    Ok(copy)
}

/// Copies a file of the repository, or each file of a folder, into `destination`.
pub fn copy_files(sh: &Shell, source: &str, destination: &Path) -> Result<()> {
    let source = root().join(source);
    let files = match source.is_dir() {
        true => sh.read_dir(source)?,
        false => vec![source],
    };
    for file in files {
        sh.copy_file(file, sh.create_dir(destination)?)?;
    }
    Ok(())
}

/// Builds the archive for one core, or for the host with `None`, and gives its path.
pub fn archive<'a>(sh: &Shell, core: impl Into<Option<&'a Core>>) -> Result<PathBuf> {
    let archive = Archive::for_machine(sh, core.into())?;
    build(sh, std::slice::from_ref(&archive))?;
    Ok(archive.path())
}

/// The LVGL draw unit as one file, with each of its parts in place of the line that includes it.
pub fn lvgl_adapter(sh: &Shell) -> Result<String> {
    let folder = root().join("ffi/lvgl");
    let mut text = String::new();
    for line in sh.read_file(folder.join("texlet_lvgl.c"))?.lines() {
        text += &match line.split('"').nth(1) {
            Some(part) if part.starts_with("parts/") => sh.read_file(folder.join(part))?,
            _ => line.to_owned(),
        };
        text.push('\n');
    }
    Ok(text)
}

/// Brings the bundle's files and the given archives up to date.
pub fn bundle(sh: &Shell, archives: &[Archive]) -> Result<()> {
    build(sh, archives)?;
    for (source, destination) in FILES {
        copy_files(sh, source, &dir().join(destination))?;
    }
    sh.write_file(dir().join("src/texlet_lvgl.c"), lvgl_adapter(sh)?)?;
    pages::copy_manual(sh, &dir().join("docs"))?;
    let host = Archive::host(sh)?;
    for archive in archives {
        let name = archive.name();
        let alias = (*archive == host).then(|| "texlet".to_owned());
        for package in alias.into_iter().chain([format!("texlet-{name}")]) {
            let file = dir().join(format!("lib/pkgconfig/{package}.pc"));
            sh.write_file(file, pkg_config(&name))?;
        }
    }
    Ok(())
}

fn pkg_config(name: &str) -> String {
    format!(
        "prefix=${{pcfiledir}}/../..\n\n\
         Name: texlet\n\
         Description: {DESCRIPTION} ({name})\n\
         Version: {VERSION}\n\
         Cflags: -I${{prefix}}/include\n\
         Libs: -L${{prefix}}/lib/{name} -ltexlet\n"
    )
}

/// One run of cargo builds all the archives with the same settings, side by side.
fn build(sh: &Shell, archives: &[Archive]) -> Result<()> {
    setup::install_package(sh, "cmake")?;
    setup::rustup_add(sh, "component", &["llvm-tools"])?;
    let (special, archives): (Vec<_>, Vec<_>) = archives.iter().partition(|one| one.is_xtensa());
    for archive in special {
        xtensa::staticlib(sh, "texlet_archive", &["--package=texlet-archive"])?;
        seal(sh, archive)?;
    }
    let targets = Vec::from_iter(archives.iter().map(|archive| archive.rust_target.as_str()));
    setup::rustup_add(sh, "target", &targets)?;
    let settings = |archive: &&Archive| (archive.extension, archive.is_firmware());
    for (extension, is_firmware) in BTreeSet::from_iter(archives.iter().map(settings)) {
        let group = archives
            .iter()
            .filter(|one| settings(one) == (extension, is_firmware));
        cmd!(
            sh,
            "cargo build --locked --package texlet-archive --profile firmware"
        )
        .args(extension.map(|feature| format!("--features={feature}")))
        .envs(cores::cargo_environment(extension.as_slice()))
        // A host has room for the faster code.
        .args((!is_firmware).then_some("--config=profile.firmware.opt-level=3"))
        .args(
            group
                .clone()
                .map(|one| format!("--target={}", one.rust_target)),
        )
        .quiet()
        .run()?;
        for archive in group {
            seal(sh, archive)?;
        }
    }
    Ok(())
}

fn seal(sh: &Shell, archive: &Archive) -> Result<()> {
    let (staticlib, sealed, target) = (
        archive.unsealed_path(),
        archive.path(),
        &archive.rust_target,
    );
    let work = sh.create_temp_dir()?;
    let work = work.path();
    Ok(cmd!(
        sh,
        "cmake -DSTATICLIB={staticlib} -DSEALED={sealed} -DRUST_TARGET={target} -DWORK={work}
         -P ffi/archive/seal.cmake"
    )
    .quiet()
    .run()?)
}

/// One of Rust's own binary tools, such as `ar` or `nm`. They read every target's objects.
pub fn llvm_tool(sh: &Shell, name: &str) -> Result<PathBuf> {
    let libraries = PathBuf::from(cmd!(sh, "rustc --print target-libdir").read()?);
    let tool = libraries.with_file_name("bin").join(format!("llvm-{name}"));
    if !tool.exists() {
        setup::rustup_add(sh, "component", &["llvm-tools"])?;
    }
    Ok(tool)
}
