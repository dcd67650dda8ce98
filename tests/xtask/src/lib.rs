//! The project's automation, run as `cargo xtask`. Test programs use it as a library to build and
//! run firmware.

pub mod assets;
pub mod c;
pub mod checks;
pub mod cores;
pub mod dist;
pub mod emulated;
pub mod firmware;
pub mod fuzz;
pub mod gpu;
pub mod header;
pub mod lvgl_build;
pub mod manual;
pub mod neon;
pub mod packages;
pub mod pages;
pub mod program;
pub mod python;
pub mod qemu;
pub mod rust;
pub mod sdk;
pub mod setup;
pub mod snapshot;
pub mod structure;
pub mod wheel;
pub mod xtensa;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::thread;

use anyhow::Result;
use xshell::{Shell, cmd};

/// The release that the workspace builds.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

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

/// A shell in the folder of the RP2040 emulator, with its packages installed.
pub fn rp2040js_shell() -> Result<Shell> {
    let sh = shell()?;
    sh.change_dir("tests/pico/emulator");
    if cmd!(sh, "npm ls").quiet().output().is_err() {
        cmd!(sh, "npm ci --silent --ignore-scripts").run()?;
    }
    Ok(sh)
}

/// Prints a failure with its causes and no backtrace, and gives the process's exit code.
pub fn exit_code(result: Result<()>) -> ExitCode {
    result
        .inspect_err(|error| eprintln!("error: {error:#}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

/// Runs `job` on every item, sharing them among the machine's cores. Results keep the items' order.
pub fn in_parallel<T: Sync, R: Send>(
    sh: &Shell,
    items: &[T],
    job: impl Fn(&Shell, &T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let share = items.len().div_ceil(thread::available_parallelism()?.get());
    thread::scope(|scope| {
        let workers: Vec<_> = items
            .chunks(share.max(1))
            .map(|items| {
                let (sh, job) = (sh.clone(), &job);
                scope.spawn(move || items.iter().map(|item| job(&sh, item)).collect::<Vec<_>>())
            })
            .collect();
        workers
            .into_iter()
            .flat_map(|worker| worker.join().expect("a job panicked"))
            .collect()
    })
}
