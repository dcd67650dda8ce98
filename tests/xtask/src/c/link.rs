//! The archives sit well in a firmware's link.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use xshell::Shell;

use super::firmware::{M4_SOFT, M4_SOFTFP, Rotation};
use super::{Program, seal, succeed};
use crate::cores::{M0, M4F};
use crate::dist::{self, Archive};
use crate::firmware::{board_dir, gcc};
use crate::manual::code_blocks;
use crate::{in_parallel, out_dir, qemu};

const MAIN: &str = "tests/c/link/main.c";

/// Each way in which a Rust archive has been known to spoil a link, and the manual's recipe for RAM.
pub fn check(sh: &Shell) -> Result<()> {
    let archives = [&M0, &M4F, &M4_SOFT].map(Archive::for_core);
    dist::bundle(sh, &archives.into_iter().collect::<Result<Vec<_>>>()?)?;
    runtime_is_the_firmwares(sh)?;
    two_rust_libraries(sh)?;
    enum_sizes_and_float_abis(sh)?;
    kernels_in_ram(sh)
}

/// The link map shows libc, libm and libgcc supplying their own symbols.
fn runtime_is_the_firmwares(sh: &Shell) -> Result<()> {
    let taken_over = |archive: &Path| -> Result<Vec<&str>> {
        let program = Program::new("runtime", Some(&M0))?;
        succeed(
            program
                .compiler(sh)
                .arg(MAIN)
                .arg(archive)
                .args(["-lm", "-Wl,--cref"]),
        )?;
        let map = sh.read_file(program.path.with_extension("map"))?;
        let table = map
            .split("Cross Reference Table")
            .nth(1)
            .context("no table in the map")?;
        let supplied = [
            ("memcpy", "libc"),
            ("memset", "libc"),
            ("sqrtf", "libm.a"),
            ("floorf", "libm.a"),
            ("__aeabi_fdiv", "libgcc.a"),
            ("__aeabi_fmul", "libgcc.a"),
            ("__aeabi_uldivmod", "libgcc.a"),
        ];
        let is_supplied = |(symbol, library): &(&str, &str)| {
            table
                .lines()
                .any(|line| line.starts_with(&format!("{symbol} ")) && line.contains(library))
        };
        Ok(supplied
            .iter()
            .filter(|pair| !is_supplied(pair))
            .map(|pair| pair.0)
            .collect())
    };
    let archive = Archive::for_core(&M0)?;
    ensure!(
        !taken_over(&archive.unsealed_path())?.is_empty(),
        "the check misses a takeover"
    );
    let symbols = taken_over(&archive.path())?;
    ensure!(
        symbols.is_empty(),
        "the archive displaces {}",
        symbols.join(", ")
    );
    Ok(())
}

/// With link-time optimisation on and off, in Rust and in gcc, and in either order.
fn two_rust_libraries(sh: &Shell) -> Result<()> {
    let texlet = Archive::for_core(&M4F)?.path();
    let alone = Program::new("alone", Some(&M4F))?
        .build(sh, &[MAIN])?
        .run(sh, &[])?
        .bytes;
    in_parallel(sh, &[false, true], |sh, &lto| {
        let neighbour = seal::neighbour(sh, M4F.rust_target, lto)?;
        for archives in [[&texlet, &neighbour], [&neighbour, &texlet]] {
            let program = Program::new(&format!("neighbours-{lto}"), Some(&M4F))?;
            let compiler = program.compiler(sh).args(lto.then_some("-flto"));
            succeed(
                compiler
                    .args(["-DNEIGHBOUR", MAIN])
                    .args(archives)
                    .arg("-lm"),
            )?;
            ensure!(
                program.run(sh, &[])?.bytes == alone,
                "a second Rust library changes the frame"
            );
        }
        Ok(())
    })?;
    Ok(())
}

/// The same frame and the same layout of every type, with no word from the linker about texlet.
fn enum_sizes_and_float_abis(sh: &Shell) -> Result<()> {
    let header = sh.read_file("include/texlet.h")?;
    let structs = header
        .lines()
        .filter_map(|line| line.strip_prefix("} texlet_"));
    let enums = header
        .lines()
        .filter_map(|line| line.strip_prefix("enum texlet_"));
    let layout = |name: &str| format!("LAYOUT(texlet_{})", name.trim_end_matches(';'));
    let layouts = format!(
        "-DLAYOUTS={}",
        String::from_iter(structs.chain(enums).map(layout))
    );
    ensure!(layouts.contains("texlet_paint") && layouts.contains("texlet_status"));

    let mut builds = Vec::new();
    for core in [&M4_SOFT, &M4_SOFTFP, &M4F] {
        for enums in ["-fshort-enums", "-fno-short-enums"] {
            builds.extend(["-xc", "-xc++"].map(|language| (core, enums, language)));
        }
    }
    let outputs = in_parallel(sh, &builds, |sh, &(core, enums, language)| {
        let program = Program::new(&format!("abi{enums}{language}"), Some(core))?;
        let compiler = program
            .compiler(sh)
            .args([&layouts, enums, "-fno-exceptions", language, MAIN, "-xnone"])
            .arg(Archive::for_core(core)?.path())
            .arg("-lm");
        let log = succeed(compiler)?;
        ensure!(
            !log.contains("libtexlet.a") && !log.contains("GNU-stack"),
            "{log}"
        );
        Ok(program.run(sh, &[])?.bytes)
    })?;
    for (output, (core, enums, language)) in outputs.iter().zip(builds) {
        ensure!(
            *output == outputs[0],
            "{} {enums} {language} differs",
            core.name
        );
    }
    Ok(())
}

/// Builds the rotate example with the linker script and the start-up code in `docs/c.md`.
fn kernels_in_ram(sh: &Shell) -> Result<()> {
    const RAM: u32 = 0x2000_0000;
    let section = code_blocks(sh, "docs/c.md", "ld")?.concat();
    let mut start_up = code_blocks(sh, "docs/c.md", "c")?;
    start_up.retain(|code| code.contains("texlet_ram_load"));

    let dir = out_dir("c")?;
    let [script, source, elf] = ["ram.ld", "ram.c", "ram.elf"].map(|name| dir.join(name));
    let board = sh.read_file(board_dir().join("board.ld"))?;
    let memory = format!(
        "board_memory = 0x21000000;\nMEMORY {{ FLASH (rx) : ORIGIN = 4K, LENGTH = 1M
         RAM (rwx) : ORIGIN = {RAM}, LENGTH = 4M\nBOARD (rwx) : ORIGIN = 0x21000000, LENGTH = 4M }}\n"
    );
    sh.write_file(
        &script,
        memory + &board.replacen("    .text ", &(section + "    .text "), 1),
    )?;
    sh.write_file(&source, start_up.concat())?;
    let compiler = gcc(sh, &M0)
        .args([
            "-Iinclude",
            "ffi/examples/rotate.c",
            "--specs=nosys.specs",
            "-nostartfiles",
            "-Wl,--gc-sections",
            "-T",
        ])
        .args([
            script,
            source,
            board_dir().join("board.c"),
            Archive::for_core(&M0)?.path(),
        ])
        .arg("-o")
        .arg(&elf);
    succeed(compiler)?;

    let nm = dist::llvm_tool(sh, "nm")?;
    let listing = sh.cmd(nm).arg("--demangle").arg(&elf).read()?;
    let in_ram = |line: &&str| line.starts_with(&format!("{:x}", RAM >> 20));
    ensure!(
        listing
            .lines()
            .filter(in_ram)
            .any(|line| line.contains("kernels")),
        "the manual's pattern moves no kernel to RAM"
    );
    let rotation = Rotation::new(sh)?;
    let frame = qemu::Run::new(&M0, &elf)
        .input(&rotation.dds)
        .output()?
        .bytes;
    ensure!(frame == rotation.frame, "kernels in RAM draw another frame");
    Ok(())
}
