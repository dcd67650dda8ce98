//! Builds firmware: Rust through cargo, and C and C++ on the start-up code and linker script in `tests/xtask/board/`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::{Cmd, Shell, cmd};

use crate::cores::{self, Core};
use crate::{out_dir, qemu, root};

/// The warnings that the project's own C and C++ must be free of.
pub const WARNINGS: [&str; 3] = ["-Wall", "-Wextra", "-Werror"];

/// The folder of `board.h`, `board.c` and `board.ld`.
pub fn board_dir() -> PathBuf {
    root().join("tests/xtask/board")
}

/// The core's gcc with its C library, at `-O2`, finding `board.h`. Later flags override these.
pub fn gcc<'a>(sh: &'a Shell, core: &Core) -> Cmd<'a> {
    let (gcc, cpu, board) = (core.tool("gcc"), core.gcc_flags, board_dir());
    let libc = if core.is_riscv() {
        "--specs=picolibc.specs"
    } else {
        "--specs=nano.specs"
    };
    cmd!(
        sh,
        "{gcc} {cpu...} {libc} -O2 -ffunction-sections -fdata-sections -I{board}"
    )
    .quiet()
}

/// A command that compiles and links the program `elf`, with its link map beside it as `.map`.
/// Add flags, sources and archives, then run it.
pub fn program<'a>(sh: &'a Shell, core: &Core, elf: &Path) -> Cmd<'a> {
    let memory = if core.is_riscv() {
        "0x80000000"
    } else {
        "0x21000000"
    };
    gcc(sh, core)
        .args(WARNINGS)
        .args((!core.is_riscv()).then_some("--specs=nosys.specs"))
        .args([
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
        cargo.quiet(),
        root().join("target").join(target).join("firmware"),
    )
}

/// Other checks trust the emulated board, so prove that it counts right and reports failures.
pub fn check_board(sh: &Shell) -> Result<()> {
    for core in cores::ALL {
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
            traps == (*core == cores::M0),
            "{}: only the M0+ traps unaligned loads",
            core.name
        );
    }
    Ok(())
}
