//! Commands that are programs of their own, so that xtask itself stays quick to build.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{program, setup};

/// `cargo xtask bench`, which is `tests/bench`.
pub fn bench(sh: &Shell, args: &[String]) -> Result<()> {
    setup::install_missing(sh)?;
    run(sh, "texlet-bench", args)
}

/// `cargo xtask qemu`, which is `tests/emulated`.
pub fn qemu(sh: &Shell, args: &[String]) -> Result<()> {
    setup::install_missing(sh)?;
    run(sh, "texlet-emulated", args)
}

/// `cargo xtask pico`, which is `tests/pico`.
pub fn pico(sh: &Shell, args: &[String]) -> Result<()> {
    setup::install_for_pico(sh)?;
    // The picture's path starts where the user is.
    let _dir = sh.push_dir(std::env::current_dir()?);
    run(sh, "texlet-pico-runner", args)
}

/// The example for pico-sdk, if there is one to build it with.
pub fn pico_sdk(sh: &Shell) -> Result<()> {
    if sh.var_os("PICO_SDK_PATH").is_none() {
        eprintln!("skipped the pico-sdk example: PICO_SDK_PATH is unset");
        return Ok(());
    }
    pico(sh, &["--check-sdk".into()])
}

fn run(sh: &Shell, package: &str, args: &[String]) -> Result<()> {
    let program = program::build(sh, package)?;
    Ok(cmd!(sh, "{program} {args...}").quiet().run()?)
}
