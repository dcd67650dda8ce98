//! The checks that cargo makes: format, lints, tests and API docs.

use anyhow::Result;
use xshell::{Shell, cmd};

/// Folders that are workspaces of their own, since they build only as firmware.
const FIRMWARE_WORKSPACES: &[&str] = &["boards/pico", "tests/pico/probe"];

/// Every feature but `strict-align`, which would turn the assembly off. The API docs share these,
/// and so reuse the dependencies that clippy has checked.
const ALL_FEATURES: &str = "--profile firmware --target thumbv8m.main-none-eabihf -p texlet -p texlet-qemu -p texlet-emulated-firmware -p texlet-bench-firmware --features texlet/defmt,texlet/tinybmp,texlet/helium,texlet/simd,texlet-qemu/firmware,texlet-emulated-firmware/firmware,texlet-bench-firmware/jobs,texlet-bench-firmware/bcdec";

/// A folder and the arguments for one run of clippy in it. With the probe check, they reach all
/// code. The firmware profile shares its procedural macros with the builds that follow.
#[rustfmt::skip]
const CLIPPY_RUNS: &[(&str, &str)] = &[
    (".", "--workspace --all-targets"),
    (".", "--workspace --all-targets --features=texlet-cli/gpu,texlet-window/gpu"),
    ("boards/pico", "--bins --examples --profile firmware --target thumbv6m-none-eabi"),
    ("boards/pico", "--bins --examples --profile firmware --target thumbv8m.main-none-eabihf"),
    (".", "--profile firmware --target thumbv6m-none-eabi -p texlet -p texlet-qemu -p texlet-emulated-firmware --lib --bins --examples --features texlet-qemu/firmware,texlet-emulated-firmware/firmware,texlet-emulated-firmware/xtensa"),
    (".", ALL_FEATURES),
    (".", "--profile firmware --target thumbv8m.main-none-eabihf -p texlet-archive --features strict-align"),
    (".", "--profile firmware --target riscv32imac-unknown-none-elf -p texlet -p texlet-qemu -p texlet-emulated-firmware --features texlet-qemu/firmware,texlet-emulated-firmware/firmware"),
    (".", "--target aarch64-unknown-linux-musl -p texlet"),
];

/// Every Rust file is formatted.
pub fn fmt(sh: &Shell) -> Result<()> {
    for workspace in ["."].iter().chain(FIRMWARE_WORKSPACES) {
        let _dir = sh.push_dir(workspace);
        cmd!(sh, "cargo fmt --all --check").run()?;
    }
    Ok(())
}

/// Clippy has no warning on any target or feature.
pub fn clippy(sh: &Shell) -> Result<()> {
    for (dir, args) in CLIPPY_RUNS {
        let _dir = sh.push_dir(dir);
        let args = args.split_whitespace();
        cmd!(
            sh,
            "cargo clippy --quiet --locked {args...} -- --deny warnings"
        )
        .run()?;
    }
    // `cargo clippy` would check all of probe-rs, which is compiled later anyway. This compiles it now.
    let _dir = sh.push_dir("tests/pico/probe");
    let build = cmd!(sh, "cargo build --quiet --locked")
        .env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver")
        .env("CLIPPY_ARGS", "--deny=warnings");
    Ok(build.run()?)
}

/// The host's tests pass, examples in docs included.
pub fn test(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo test --quiet --locked --workspace --no-fail-fast").run()?;
    // The limit on the stack is for optimised code.
    Ok(cmd!(
        sh,
        "cargo test --quiet --locked --release -p texlet-conformance --test stack"
    )
    .run()?)
}

/// The desktop window's test, which needs a display, passes under Xvfb.
pub fn window(sh: &Shell) -> Result<()> {
    let gpu = crate::gpu::FEATURES;
    Ok(cmd!(sh, "xvfb-run --auto-servernum cargo test --quiet --locked --workspace {gpu} --test window -- --ignored").run()?)
}

/// The API docs build with no broken link.
pub fn docs(sh: &Shell) -> Result<()> {
    let doc = cmd!(sh, "cargo doc --quiet --locked --no-deps --lib").args(ALL_FEATURES.split(' '));
    Ok(doc.env("RUSTDOCFLAGS", "--deny warnings").run()?)
}
