//! Whether every pixel loop in the firmware ran, and so met the guards and the host's bytes.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

/// Parts of the names of the loops that read and write with no checks.
const UNCHECKED: [&str; 3] = ["::hot", "::patch::", "::block::rows::"];

/// Makes QEMU list each instruction in `trace` when it first meets it.
pub fn qemu_args(trace: &Path) -> [OsString; 4] {
    ["-d".into(), "in_asm".into(), "-D".into(), trace.into()]
}

/// How many such loops there are in `elf`. It is an error if `trace` lacks one.
pub fn check(sh: &Shell, elf: &Path, trace: &Path) -> Result<usize> {
    let address = |digits: &str| u32::from_str_radix(digits, 16).ok();
    let ran: HashSet<u32> = sh
        .read_file(trace)?
        .lines()
        .filter_map(|line| address(line.strip_prefix("0x")?.split_once(':')?.0))
        .collect();
    let nm = xtask::dist::llvm_tool(sh, "nm")?;
    let symbols = cmd!(sh, "{nm} --demangle {elf}").read()?;
    let loops: Vec<_> = symbols
        .lines()
        .filter(|line| UNCHECKED.iter().any(|name| line.contains(name)))
        .filter_map(|line| line.split_once(" T ").or(line.split_once(" t ")))
        .collect();
    let idle: Vec<_> = loops
        .iter()
        .filter(|(start, _)| !address(start).is_some_and(|start| ran.contains(&(start & !1))))
        .collect();
    ensure!(!loops.is_empty(), "no pixel loop was found in the firmware");
    ensure!(idle.is_empty(), "the sweep never ran {idle:#?}");
    Ok(loops.len())
}
