//! Builds Rust for the ESP32, S2 and S3 with the stock compiler. Nothing else here uses an
//! unstable flag.
//!
//! Stock Rust has an Xtensa back end, but no `core` built for it, and its `xtensa-esp32*` targets
//! name processors that its LLVM does not know. So `ffi/archive/xtensa/` describes the instructions
//! that all three chips share, and cargo builds `core` from source. That target leaves out:
//!
//! - the FPU, which the S2 lacks. Floats are passed in integer registers with it or without;
//! - the high half of a product, which none of QEMU's windowed cores can run;
//! - traps in unreachable code, which LLVM would turn into calls of `abort`.
//!
//! LLVM puts each function's constants at the end of the function before it, unaligned, and such
//! objects do not link. So it writes assembly, which is mended and given to GNU's assembler.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::cores::XTENSA;
use crate::{dist, out_dir, root, setup};

/// What GNU's assembler needs for windowed code whose constants lie beside it.
pub fn assembler_args() -> [String; 4] {
    [
        "--abi-windowed".to_owned(),
        "--text-section-literals".to_owned(),
        "--no-target-align".to_owned(),
        format!("{}/ffi/archive/xtensa/opcodes.s", root().display()),
    ]
}

/// Builds the static library `name` with `cargo rustc CARGO_ARGS`, and gives its path. As on other
/// targets, it holds one member for the crate and one for Rust's arithmetic and memory helpers.
pub fn staticlib(sh: &Shell, name: &str, cargo_args: &[&str]) -> Result<PathBuf> {
    setup::install_for_xtensa(sh)?;
    // Build scripts watch RUSTC_BOOTSTRAP, so a shared folder would rebuild other targets' crates.
    let (target, dir) = (XTENSA.rust_target, out_dir("xtensa")?);
    // Two checks may build at once, and they share the assembled objects.
    let lock = std::fs::File::create(dir.join("assembling.lock"))?;
    lock.lock()?;
    cmd!(
        sh,
        "cargo rustc --quiet --locked --profile firmware --target-dir {dir} {cargo_args...}
         -Zbuild-std=core -Zbuild-std-features=compiler-builtins-mem
         -Zjson-target-spec --target ffi/archive/xtensa/{target}.json -Zprofile-rustflags"
    )
    .arg("--config=profile.firmware.package.compiler_builtins.rustflags=['--emit=asm']")
    .args(["--", "--emit=asm"])
    .env("RUSTC_BOOTSTRAP", "1")
    .quiet()
    .run()?;

    let built = dir.join(target).join("firmware");
    let is_example = cargo_args.contains(&"--example");
    let unusable = built
        .join(if is_example { "examples" } else { "" })
        .join(format!("lib{name}.a"));
    let ar = dist::llvm_tool(sh, "ar")?;
    let mut objects = Vec::new();
    for member in cmd!(sh, "{ar} t {unusable}").read()?.lines() {
        let unit = member.split('.').next().unwrap_or_default();
        let listings = ["deps", "examples"].map(|dir| built.join(dir).join(format!("{unit}.s")));
        let listing = listings.iter().find(|path| path.exists());
        objects.push(assemble(
            sh,
            listing.with_context(|| format!("no assembly for {unit}"))?,
        )?);
    }
    let pack = |library: &Path, objects: &[PathBuf]| -> Result<()> {
        // Another check may be linking with the old one.
        let new = library.with_extension("new");
        sh.remove_path(&new)?;
        cmd!(sh, "{ar} crs {new} {objects...}").quiet().run()?;
        Ok(std::fs::rename(new, library)?)
    };
    let library = library_path(name);
    pack(&library, &objects)?;

    objects.retain(|object| object.to_string_lossy().contains("/compiler_builtins-"));
    for name in ["libc.a", "libgcc.a", "libm.a"] {
        pack(&sh.create_dir(runtime_dir())?.join(name), &objects)?;
    }
    Ok(library)
}

/// Debian's C libraries have another calling convention, so tests link Rust's helpers in their
/// place. [`staticlib`] leaves them in this folder, under those libraries' names.
pub fn runtime_dir() -> PathBuf {
    root().join("target/xtensa/runtime")
}

/// Where [`staticlib`] leaves the library `name`.
pub fn library_path(name: &str) -> PathBuf {
    root().join(format!("target/xtensa/lib{name}.a"))
}

fn assemble(sh: &Shell, listing: &Path) -> Result<PathBuf> {
    let (gnu_as, object) = (XTENSA.tool("as"), listing.with_extension("mended.o"));
    cmd!(sh, "{gnu_as} -o {object}")
        .args(assembler_args())
        .arg("-")
        .stdin(with_literals_moved(&sh.read_file(listing)?))
        .quiet()
        .run()?;
    Ok(object)
}

/// Moves each function's constants into its own section, just before its first instruction.
fn with_literals_moved(listing: &str) -> String {
    let (mut moved, mut literals) = (String::new(), String::new());
    for line in listing.split_inclusive('\n') {
        if line.starts_with("\t.literal") {
            literals += line;
            continue;
        }
        if line.ends_with(",@function\n") {
            moved += &std::mem::take(&mut literals);
        }
        moved += line;
    }
    moved
}
