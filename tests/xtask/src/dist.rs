//! `cargo xtask dist`: the bundle that C and C++ projects use without Rust.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::cores::Core;
use crate::{root, setup};

/// One build of `libtexlet.a`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Archive {
    /// The Rust target.
    pub rust_target: String,
    /// A feature of `texlet-archive` that uses an extension which the target does not promise.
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
    ("riscv32imc-unknown-none-elf", None),
    ("riscv32imac-unknown-none-elf", None),
    ("riscv32imafc-unknown-none-elf", None),
];

/// What the bundle takes from the repository: a tracked file or folder, and where it goes.
const FILES: &[(&str, &str)] = &[
    ("include", "include"),
    ("ffi/lvgl", "src"),
    ("ffi/cmake", "lib/cmake/texlet"),
    ("CMakeLists.txt", ""),
    ("docs/c.md", ""),
    ("docs/lvgl.md", ""),
    ("LICENSE-APACHE", ""),
    ("LICENSE-MIT", ""),
];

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

    /// The static library as cargo leaves it.
    pub fn unsealed_path(&self) -> PathBuf {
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
    println!("{}", dir().display());
    Ok(())
}

/// Builds the archive for one core, or for the host with `None`, and gives its path.
pub fn archive<'a>(sh: &Shell, core: impl Into<Option<&'a Core>>) -> Result<PathBuf> {
    let archive = Archive::for_machine(sh, core.into())?;
    build(sh, std::slice::from_ref(&archive))?;
    Ok(archive.path())
}

/// Brings the bundle's files and the given archives up to date.
pub fn bundle(sh: &Shell, archives: &[Archive]) -> Result<()> {
    build(sh, archives)?;
    for (source, destination) in FILES {
        let (source, destination) = (root().join(source), dir().join(destination));
        let files = match source.is_dir() {
            true => sh.read_dir(source)?,
            false => Vec::from_iter(source.exists().then_some(source)),
        };
        for file in files {
            sh.copy_file(file, sh.create_dir(&destination)?)?;
        }
    }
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
    let version = env!("CARGO_PKG_VERSION");
    format!(
        "prefix=${{pcfiledir}}/../..\n\n\
         Name: texlet\n\
         Description: A GPU's texture unit for microcontrollers ({name})\n\
         Version: {version}\n\
         Cflags: -I${{prefix}}/include\n\
         Libs: -L${{prefix}}/lib/{name} -ltexlet\n"
    )
}

/// One run of cargo builds all the archives with the same settings, side by side.
fn build(sh: &Shell, archives: &[Archive]) -> Result<()> {
    let targets = Vec::from_iter(archives.iter().map(|archive| archive.rust_target.as_str()));
    setup::rustup_add(sh, "target", &targets)?;
    let settings = |archive: &Archive| (archive.extension, archive.is_firmware());
    for (extension, is_firmware) in BTreeSet::from_iter(archives.iter().map(settings)) {
        let group = archives
            .iter()
            .filter(|one| settings(one) == (extension, is_firmware));
        cmd!(
            sh,
            "cargo build --locked --package texlet-archive --profile firmware"
        )
        .args(extension.map(|feature| format!("--features={feature}")))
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

/// Link-time optimisation leaves all of texlet in one member. The others are Rust's own `memcpy`,
/// libm and libgcc, which would displace the firmware's.
fn seal(sh: &Shell, archive: &Archive) -> Result<()> {
    let (staticlib, sealed) = (archive.unsealed_path(), &archive.path());
    let ar = llvm_tool(sh, "ar")?;
    let members = cmd!(sh, "{ar} t {staticlib}").read()?;
    let member = members.lines().find(|name| name.starts_with("texlet_"));
    let member = member.context("the static library has no member of texlet's")?;

    let work = sh.create_temp_dir()?;
    let _work = sh.push_dir(work.path());
    cmd!(sh, "{ar} x {staticlib} {member}").quiet().run()?;
    std::fs::rename(work.path().join(member), work.path().join("texlet.o"))?;
    if archive.is_firmware() {
        let objcopy = llvm_tool(sh, "objcopy")?;
        cmd!(sh, "{objcopy} texlet.o")
            // The compiler leaves naked functions global.
            .args(["--wildcard", "--keep-global-symbol=texlet_*"])
            // A firmware's C library lacks this note, and GNU ld warns if only some objects have it.
            .arg("--remove-section=.note.GNU-stack")
            .quiet()
            .run()?;
    }
    cmd!(sh, "{ar} crs libtexlet.a texlet.o").quiet().run()?;
    let bytes = sh.read_binary_file("libtexlet.a")?;
    // Others may be linking it, and an unchanged date spares them a rebuild.
    if sh.read_binary_file(sealed).ok().as_ref() != Some(&bytes) {
        sh.write_file(sealed, bytes)?;
    }
    Ok(())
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
