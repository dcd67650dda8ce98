//! Builds firmware: Rust through cargo, and C and C++ on the start-up code and linker script in `boards/bare/`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::{Cmd, Shell, cmd};

use crate::cores::{self, Core, Family};
use crate::{dist, out_dir, qemu, root, xtensa};

/// The warnings that the project's own C and C++ must be free of.
pub const WARNINGS: [&str; 3] = ["-Wall", "-Wextra", "-Werror"];

/// The folder of `board.h`, `board.c` and `board.ld`.
pub fn board_dir() -> PathBuf {
    root().join("boards/bare")
}

/// The core's gcc with its C library, at `-O2`, finding `board.h`. Later flags override these.
pub fn gcc<'a>(sh: &'a Shell, core: &Core) -> Cmd<'a> {
    let (gcc, cpu, board) = (core.tool("gcc"), core.gcc_flags, board_dir());
    let toolchain = match core.family() {
        Family::Arm => vec!["--specs=nano.specs".to_owned()],
        Family::RiscV => vec!["--specs=picolibc.specs".to_owned()],
        Family::Xtensa => vec![
            "-isystem/usr/lib/xtensa-lx106-elf/include".to_owned(),
            format!("-Wa,{}", xtensa::assembler_args().join(",")),
        ],
    };
    cmd!(
        sh,
        "{gcc} {cpu...} {toolchain...} -O2 -ffunction-sections -fdata-sections -I{board}"
    )
    .quiet()
}

/// Builds what [`program`] needs for `core`. Only Xtensa needs anything, and building any Rust for
/// it does this too.
pub fn build_runtime(sh: &Shell, core: &Core) -> Result<()> {
    if core.family() == Family::Xtensa {
        dist::archive(sh, core)?;
    }
    Ok(())
}

/// A command that compiles and links the program `elf`, with its link map beside it as `.map`.
/// Add flags, sources and archives, then run it. [`build_runtime`] comes first.
pub fn program<'a>(sh: &'a Shell, core: &Core, elf: &Path) -> Cmd<'a> {
    let gcc = gcc(sh, core).args(WARNINGS);
    let (gcc, memory) = match core.family() {
        Family::Arm => (gcc.arg("--specs=nosys.specs"), "0x21000000"),
        Family::RiscV => (gcc, "0x80000000"),
        Family::Xtensa => {
            let board = ["xtensa.S", "xtensa_libc.c"].map(|name| board_dir().join(name));
            let gcc = gcc.args(board).arg("-L").arg(xtensa::runtime_dir());
            (gcc.arg("-Wl,--abi-windowed"), "0x400000")
        }
    };
    gcc.args([
        "-nostartfiles",
        "-Wl,--gc-sections,--no-warn-rwx-segments,-z,noexecstack",
    ])
    .arg(format!("-Wl,--defsym=board_memory={memory}"))
    .arg(format!("-Wl,-Map={}", elf.with_extension("map").display()))
    .arg("-T")
    .args([board_dir().join("board.ld"), board_dir().join("board.c")])
    .arg("-o")
    .arg(elf)
}

/// A cargo `command` that builds `package` for `core`, and the folder where the result will be.
pub fn cargo<'a>(sh: &'a Shell, core: &Core, command: &str, package: &str) -> (Cmd<'a>, PathBuf) {
    let target = core.rust_target;
    let features = core
        .features
        .iter()
        .map(|feature| format!("--features=texlet/{feature}"));
    let cargo = cmd!(
        sh,
        "cargo {command} --quiet --profile firmware --package {package} --target {target} {features...}"
    );
    (
        cargo.envs(cores::cargo_environment(core.features)).quiet(),
        root().join("target").join(target).join("firmware"),
    )
}

/// Builds the library of `package` as a static one that a [`program`] can link, and gives its path.
/// Unlike [`cargo`], it serves Xtensa too.
pub fn staticlib(sh: &Shell, core: &Core, package: &str, features: &str) -> Result<PathBuf> {
    let name = package.replace('-', "_");
    let args = ["--lib", "--crate-type=staticlib", "--features", features];
    if core.family() == Family::Xtensa {
        return xtensa::staticlib(sh, &name, &[&["--package", package], &args[..]].concat());
    }
    let (cargo, dir) = cargo(sh, core, "rustc", package);
    cargo.args(args).run()?;
    Ok(dir.join(format!("lib{name}.a")))
}

/// Other checks trust the emulated board, so prove that it counts right and reports failures.
pub fn check_board(sh: &Shell) -> Result<()> {
    for core in cores::NAMED {
        build_runtime(sh, core)?;
        let elf = out_dir("board")?.join(format!("{}.elf", core.name));
        program(sh, core, &elf)
            .arg(board_dir().join("self_test.c"))
            .run()?;
        let run = |case: &str| qemu::Run::new(core, &elf).input(case.as_bytes()).output();
        ensure!(
            run("count")?.bytes == b"count",
            "{}: the input was not echoed",
            core.name
        );
        ensure!(
            run("exit 1").is_err(),
            "{}: a failure went unnoticed",
            core.name
        );
        let traps = run("unaligned").is_err();
        ensure!(
            traps == core.traps_unaligned(),
            "{}: whether an unaligned load traps is {traps}",
            core.name
        );
    }
    Ok(())
}
