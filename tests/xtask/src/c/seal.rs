//! What every archive promises: no foreign global, no panic, no heap and no writable static.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::dist::{self, Archive, llvm_tool};
use crate::{cores, header, out_dir};

const FOREIGN: &str = "defines foreign globals";
const PANIC: &str = "can reach panic code";
const NEEDS: &str = "needs more than memory and arithmetic helpers, such as a heap";
const WRITABLE: &str = "has writable statics";
const MISSING: &str = "lacks what the header declares";
const AWKWARD: &str = "has sections that break some links";

/// `ffi/archive/seal.cmake` says what each breaks.
const AWKWARD_SECTIONS: [&str; 2] = [".ARM.exidx", ".riscv.attributes"];

/// Builds the whole bundle and checks each archive.
pub fn check(sh: &Shell) -> Result<()> {
    let archives = Archive::all(sh)?;
    dist::bundle(sh, &archives)?;

    let unsealed = faults(sh, &neighbour(sh, cores::M0.rust_target, true)?, true)?.join("\n");
    for fault in [FOREIGN, PANIC, NEEDS, WRITABLE, MISSING, AWKWARD] {
        ensure!(
            unsealed.contains(fault),
            "the check misses that an archive {fault}"
        );
    }

    let mut report = String::new();
    for archive in archives {
        for fault in faults(sh, &archive.path(), archive.is_firmware())? {
            report += &format!("\n{} {fault}", archive.name());
        }
        if archive.extension == Some(cores::STRICT_ALIGN) {
            let symbols = symbols(sh, &archive.path())?;
            ensure!(
                !symbols
                    .iter()
                    .any(|(kind, name)| *kind == 'U' && name.contains("memcpy")),
                "{} copies with the C library, which may make unaligned accesses",
                archive.name()
            );
        }
    }
    ensure!(report.is_empty(), "{report}");
    Ok(())
}

/// Builds an ordinary Rust static library that keeps none of the promises.
pub(super) fn neighbour(sh: &Shell, rust_target: &str, lto: bool) -> Result<PathBuf> {
    let library = out_dir("c")?.join(format!("libneighbour-{rust_target}-{lto}.a"));
    let lto = if lto { "fat" } else { "off" };
    cmd!(
        sh,
        "rustc tests/c/link/neighbour.rs --edition 2024 --crate-type staticlib -O"
    )
    .args(["--target", rust_target, &format!("-Clto={lto}"), "-o"])
    .arg(&library)
    .quiet()
    .run()?;
    Ok(library)
}

/// Each symbol's one-letter kind and its name.
pub(super) fn symbols(sh: &Shell, file: &Path) -> Result<Vec<(char, String)>> {
    let nm = llvm_tool(sh, "nm")?;
    let listing = cmd!(sh, "{nm} --format=posix --quiet {file}").read()?;
    let symbol = |line: &str| {
        let (name, rest) = line.split_once(' ')?;
        Some((rest.chars().next()?, name.to_owned()))
    };
    Ok(listing.lines().filter_map(symbol).collect())
}

/// Whether libc or libgcc supplies it, with no state of its own.
fn is_helper(name: &str) -> bool {
    let arithmetic = [
        "si2", "si3", "di2", "di3", "ti3", "sf2", "sf3", "sf", "si", "di",
    ];
    ["memcpy", "memmove", "memset", "memcmp", "bcmp"].contains(&name)
        || (name.starts_with("__aeabi_") && !name.contains("unwind"))
        || (name.starts_with("__") && arithmetic.iter().any(|ending| name.ends_with(ending)))
}

fn faults(sh: &Shell, archive: &Path, is_firmware: bool) -> Result<Vec<String>> {
    let symbols = symbols(sh, archive)?;
    let named = |wanted: fn(char) -> bool| {
        let chosen = symbols.iter().filter(|(kind, _)| wanted(*kind));
        BTreeSet::from_iter(chosen.map(|(_, name)| name.clone()))
    };
    // Capitals are global, but for `U`, undefined, and `N`, debug information.
    let defined = named(|kind| kind.is_uppercase() && !matches!(kind, 'U' | 'N'));
    let (declared, mut needed) = (header::link_names(sh)?, named(|kind| kind == 'U'));
    // The panic handler is the one caller of `abort`.
    let panics = match needed.remove("abort") {
        true => panicking_functions(sh, archive)?,
        false => BTreeSet::new(),
    };
    needed.retain(|name| !is_helper(name) && !defined.contains(name));
    let (mut writable, mut awkward) = (BTreeSet::new(), BTreeSet::new());
    for (name, bytes) in sections(sh, archive)? {
        awkward.extend(
            AWKWARD_SECTIONS
                .iter()
                .filter(|kind| name.starts_with(*kind))
                .map(|kind| kind.to_string()),
        );
        writable.extend(is_writable(&name, bytes, is_firmware).then_some(name));
    }

    let lists = [
        (FOREIGN, &defined - &declared),
        (MISSING, &declared - &defined),
        (PANIC, panics),
        (NEEDS, needed),
        (WRITABLE, writable),
        (AWKWARD, awkward),
    ];
    let broken = lists.into_iter().filter(|(_, names)| !names.is_empty());
    Ok(broken
        .map(|(fault, names)| format!("{fault}: {}", Vec::from_iter(names).join(", ")))
        .collect())
}

/// The functions that call panic code, or if none is found, `abort` itself.
fn panicking_functions(sh: &Shell, archive: &Path) -> Result<BTreeSet<String>> {
    let objdump = llvm_tool(sh, "objdump")?;
    let listing = cmd!(sh, "{objdump} --disassemble --reloc --demangle {archive}").read()?;
    let is_panic = |text: &str| {
        ["panic", "_fail", "rust_begin_unwind"]
            .iter()
            .any(|part| text.contains(part))
    };
    let (mut callers, mut function) = (BTreeSet::new(), "");
    for line in listing.lines() {
        let label = line
            .strip_suffix(">:")
            .and_then(|line| line.split_once(" <"));
        if let Some((_, name)) = label.filter(|(_, name)| !name.starts_with(".L")) {
            function = name;
        } else if line.contains(" R_") && is_panic(line) && !is_panic(function) {
            callers.insert(function.to_owned());
        }
    }
    if callers.is_empty() {
        callers.insert("abort".to_owned());
    }
    Ok(callers)
}

/// Each section's name and size.
pub(super) fn sections(sh: &Shell, file: &Path) -> Result<Vec<(String, u64)>> {
    let readobj = llvm_tool(sh, "readobj")?;
    let listing = cmd!(sh, "{readobj} --sections {file}").read()?;
    let values = |key: &'static str| {
        let rests = listing
            .lines()
            .filter_map(move |line| line.trim().strip_prefix(key));
        rests.map(|rest| rest.split(' ').next().unwrap_or_default())
    };
    let pairs = values("Name: ").zip(values("Size: "));
    pairs
        .map(|(name, bytes)| Ok((name.to_owned(), bytes.parse()?)))
        .collect()
}

fn is_writable(name: &str, bytes: u64, is_firmware: bool) -> bool {
    let kind = name.split('.').nth(1).unwrap_or_default();
    // The host's loader relocates `.data.rel.ro` and then protects it.
    let is_state = ["data", "bss", "sdata", "sbss", "tdata", "tbss"].contains(&kind)
        && !name.starts_with(".data.rel.ro");
    // An x86-64 host keeps how wide its vectors are.
    let is_vector_width = !is_firmware && name.contains("6widest5KNOWN") && bytes == 2;
    is_state && !is_vector_width && bytes != 0
}
