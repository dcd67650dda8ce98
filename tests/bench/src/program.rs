//! Builds the harness around a library, and runs cases in it.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use xshell::{Shell, cmd};
use xtask::cores::Core;
use xtask::{dist, firmware, lvgl_build, out_dir, qemu, root};

use crate::case::Prepared;

/// A harness writes two words before each output.
pub const FIGURE_BYTES: usize = 8;

/// Code that can do a job.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Library {
    /// texlet's Rust interface.
    Rust,
    /// The same, naming only what `rotate-bilinear` needs.
    RustRotateOnly,
    /// The same, naming only an RGB565A8 sprite with the default paint.
    RustDefaultSprite,
    /// texlet's C interface.
    C,
    /// The same, naming only what `rotate-bilinear` needs.
    CRotateOnly,
    /// The same picture as an affine fill.
    CAffineOnly,
    /// C that names only an RGB565A8 sprite with the default paint.
    CDefaultSprite,
    /// LVGL's software renderer.
    Lvgl,
    /// A whole refresh of an LVGL screen.
    LvglRefresh,
    /// The same, with texlet as a draw unit.
    CInLvgl,
    /// The `bcdec_rs` crate.
    Bcdec,
}

impl Library {
    /// The interface, or the peer, as reports name it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rust | Self::RustRotateOnly | Self::RustDefaultSprite => "rust",
            Self::C
            | Self::CRotateOnly
            | Self::CAffineOnly
            | Self::CDefaultSprite
            | Self::CInLvgl => "c",
            Self::Lvgl | Self::LvglRefresh => "LVGL",
            Self::Bcdec => "bcdec_rs",
        }
    }
}

/// What one run of a case gave.
pub struct Measured {
    pub instructions: u32,
    pub stack_bytes: u32,
    pub output: Vec<u8>,
}

/// Runs the harness `elf` on one case.
pub fn measure(core: &Core, elf: &Path, case: &Prepared) -> Result<Measured> {
    measure_each(core, elf, &[case])?.remove(0)
}

/// Runs it on each case in one boot. A case that fails ends the boot, and the rest get another.
pub fn measure_each(core: &Core, elf: &Path, cases: &[&Prepared]) -> Result<Vec<Result<Measured>>> {
    let mut results = Vec::new();
    while let waiting @ [_, ..] = &cases[results.len()..] {
        let input = Vec::from_iter(waiting.iter().map(|case| &case.input[..])).concat();
        let (written, failure) = qemu::Run::new(core, elf)
            .input(&input)
            .output_and_failure()?;
        let mut bytes = &written.bytes[..];
        for case in waiting {
            let Some(part) = bytes.split_off(..FIGURE_BYTES + case.before.len()) else {
                let failure = failure.as_deref().unwrap_or("the harness stopped early");
                let console = String::from_utf8_lossy(&written.console);
                results.push(Err(anyhow!("{failure}\n{console}")));
                break;
            };
            let ([instructions, stack_bytes], output) = figures_and_output(part)?;
            results.push(Ok(Measured {
                instructions,
                stack_bytes,
                output: output.to_vec(),
            }));
        }
    }
    Ok(results)
}

/// Splits what a harness writes.
pub fn figures_and_output(bytes: &[u8]) -> Result<([u32; 2], &[u8])> {
    let (figures, output) = bytes
        .split_at_checked(FIGURE_BYTES)
        .context("the harness wrote no figures")?;
    Ok((bytemuck::pod_read_unaligned(figures), output))
}

/// Builds programs for one core, each part once.
pub struct Builder<'a> {
    pub sh: &'a Shell,
    pub core: &'static Core,
    rust_archive: Option<PathBuf>,
    c_archive: Option<PathBuf>,
    harnesses: HashMap<Library, PathBuf>,
}

impl<'a> Builder<'a> {
    pub fn new(sh: &'a Shell, core: &'static Core) -> Self {
        Self {
            sh,
            core,
            rust_archive: None,
            c_archive: None,
            harnesses: HashMap::new(),
        }
    }

    /// The harness that measures `library`.
    pub fn harness(&mut self, library: Library) -> Result<PathBuf> {
        if let Some(elf) = self.harnesses.get(&library) {
            return Ok(elf.clone());
        }
        let parts = self.parts(library)?;
        let elf = self.link(&format!("{library:?}").to_lowercase(), "harness.c", &parts)?;
        self.harnesses.insert(library, elf.clone());
        Ok(elf)
    }

    /// Builds `target/bench/CORE/NAME.elf` from a main file in `c/` and further gcc arguments.
    pub fn link(&self, name: &str, main: &str, parts: &[OsString]) -> Result<PathBuf> {
        let elf = out_dir(Path::new("bench").join(self.core.name))?
            .join(name)
            .with_extension("elf");
        firmware::program(self.sh, self.core, &elf)
            .arg(c_file(main))
            .args(parts)
            .run()?;
        Ok(elf)
    }

    /// The gcc arguments that make `library` the program's `JOB_RUN`.
    pub fn parts(&mut self, library: Library) -> Result<Vec<OsString>> {
        let mut rust_entry = |name: &str| {
            Ok(vec![
                format!("-DJOB_RUN={name}").into(),
                self.rust_archive()?.into(),
            ])
        };
        match library {
            Library::Rust => rust_entry("rust_job"),
            Library::RustRotateOnly => rust_entry("rust_rotate_only"),
            Library::RustDefaultSprite => rust_entry("rust_default_sprite"),
            Library::CDefaultSprite => self.with_c_archive("default_sprite.c"),
            Library::Bcdec => Ok(vec![bcdec_archive(self.sh, self.core.rust_target)?.into()]),
            Library::C => self.with_c_archive("texlet_job.c"),
            Library::CRotateOnly => self.with_c_archive("rotate_only.c"),
            Library::CAffineOnly => {
                Ok([vec!["-DAFFINE".into()], self.parts(Library::CRotateOnly)?].concat())
            }
            Library::Lvgl => self.with_lvgl(vec![c_file("lvgl_job.c")]),
            Library::LvglRefresh => {
                self.with_lvgl(vec!["-Iinclude".into(), c_file("lvgl_refresh.c")])
            }
            Library::CInLvgl => {
                let adapter = vec!["-DWITH_TEXLET".into(), "ffi/lvgl/texlet_lvgl.c".into()];
                let parts = [adapter, self.with_c_archive("lvgl_refresh.c")?].concat();
                self.with_lvgl(parts)
            }
        }
    }

    fn with_lvgl(&self, parts: Vec<OsString>) -> Result<Vec<OsString>> {
        let lvgl = lvgl_build::build(self.sh, Some(self.core))?;
        let flags = lvgl.flags.into_iter().map(OsString::from);
        Ok(flags.chain(parts).chain([lvgl.archive.into()]).collect())
    }

    /// The sealed archive that C users link.
    pub fn c_archive(&mut self) -> Result<PathBuf> {
        if let Some(archive) = &self.c_archive {
            return Ok(archive.clone());
        }
        Ok(self
            .c_archive
            .insert(dist::archive(self.sh, self.core)?)
            .clone())
    }

    fn with_c_archive(&mut self, source: &str) -> Result<Vec<OsString>> {
        Ok(vec![
            "-Iinclude".into(),
            c_file(source),
            self.c_archive()?.into(),
            "-lm".into(),
        ])
    }

    /// It brings Rust's own `memcpy` and arithmetic helpers, as Rust firmware has.
    fn rust_archive(&mut self) -> Result<PathBuf> {
        if let Some(archive) = &self.rust_archive {
            return Ok(archive.clone());
        }
        let archive = firmware::staticlib(self.sh, self.core, "texlet-bench-firmware", "jobs")?;
        Ok(self.rust_archive.insert(archive).clone())
    }
}

/// Builds `bcdec_rs`'s job for speed, whatever texlet's own profile favours.
pub fn bcdec_archive(sh: &Shell, target: &str) -> Result<PathBuf> {
    cmd!(
        sh,
        "cargo rustc --quiet --release --target {target} --crate-type staticlib"
    )
    .args(["--package=texlet-bench-firmware", "--features=bcdec"])
    .args([
        "--config=profile.release.lto=true",
        "--config=profile.release.panic='abort'",
    ])
    .quiet()
    .run()?;
    Ok(root()
        .join("target")
        .join(target)
        .join("release/libtexlet_bench_firmware.a"))
}

pub fn c_file(name: &str) -> OsString {
    root().join("tests/bench/c").join(name).into()
}
