//! Whether every kernel in the firmware ran, and so met the guards and the host's bytes.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

/// The modules that may read and write with no checks.
const UNCHECKED: [&str; 2] = ["::kernels::", "::block_rows::"];

/// Makes QEMU list each instruction in `trace` when it first meets it.
pub fn qemu_args(trace: &Path) -> [OsString; 4] {
    ["-d".into(), "in_asm".into(), "-D".into(), trace.into()]
}

/// How many functions the kernels have in `elf`. It is an error if `trace` lacks one.
pub fn check(sh: &Shell, elf: &Path, trace: &Path) -> Result<usize> {
    let address = |digits: &str| u32::from_str_radix(digits, 16).ok();
    let ran: HashSet<u32> = sh
        .read_file(trace)?
        .lines()
        .filter_map(|line| address(line.strip_prefix("0x")?.split_once(':')?.0))
        .collect();
    let nm = xtask::dist::llvm_tool(sh, "nm")?;
    let symbols = cmd!(sh, "{nm} --demangle {elf}").read()?;
    let kernels: Vec<_> = symbols
        .lines()
        .filter(|line| UNCHECKED.iter().any(|module| line.contains(module)))
        .filter_map(|line| line.split_once(" T ").or(line.split_once(" t ")))
        .collect();
    let idle: Vec<_> = kernels
        .iter()
        .filter(|(start, _)| !address(start).is_some_and(|start| ran.contains(&(start & !1))))
        .collect();
    ensure!(!kernels.is_empty(), "no kernel was found in the firmware");
    ensure!(idle.is_empty(), "the sweep never ran {idle:#?}");
    Ok(kernels.len())
}
