//! The `neon` check: the vector path on AArch64, under `qemu-user`.

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::dist::llvm_tool;
use crate::root;

/// Rust links it with no C toolchain.
const TARGET: &str = "aarch64-unknown-linux-musl";

/// Random draws and decodes give the general path's bytes, between guard pages.
pub fn check(sh: &Shell) -> Result<()> {
    cmd!(
        sh,
        "cargo build --quiet --locked --package texlet-conformance --bin agree --target {TARGET}"
    )
    .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_MUSL_LINKER", "rust-lld")
    .run()?;
    let (program, nm) = (
        root().join("target").join(TARGET).join("debug/agree"),
        llvm_tool(sh, "nm")?,
    );
    let symbols = cmd!(sh, "{nm} --demangle {program}").read()?;
    ensure!(
        symbols.contains("texlet::simd::"),
        "the program has no vector code"
    );
    Ok(cmd!(sh, "qemu-aarch64 {program} 3000").run()?)
}
