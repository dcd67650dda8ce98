//! The archives sit well in a firmware's link.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::Shell;

use super::firmware::{M4_SOFT, M4_SOFTFP, Rotation};
use super::{Program, complaint, lint, seal, succeed};
use crate::cores::{Core, M0, M4F};
use crate::dist::{self, Archive};
use crate::firmware::{board_dir, gcc};
use crate::manual::code_blocks;
use crate::{header, in_parallel, out_dir, qemu};

const MAIN: &str = "tests/c/link/main.c";

/// Each way in which a Rust archive has been known to spoil a link, and the manual's recipe for RAM.
pub fn check(sh: &Shell) -> Result<()> {
    let archives = [&M0, &M4F, &M4_SOFT].map(Archive::for_core);
    dist::bundle(sh, &archives.into_iter().collect::<Result<Vec<_>>>()?)?;
    runtime_is_the_firmwares(sh)?;
    two_rust_libraries(sh)?;
    enum_sizes_and_float_abis(sh)?;
    other_headers_do_not_link(sh)?;
    packing_does_not_compile(sh)?;
    kernels_in_ram(sh)
}

/// The link map shows libc, libm and libgcc supplying their own symbols.
fn runtime_is_the_firmwares(sh: &Shell) -> Result<()> {
    let taken_over = |archive: &Path, names: &str| -> Result<Vec<&str>> {
        let program = Program::new("runtime", Some(&M0))?;
        succeed(
            program
                .compiler(sh)
                .args([MAIN, names])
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
        !taken_over(&archive.unsealed_path(), "-DTEXLET_PLAIN_NAMES")?.is_empty(),
        "the check misses a takeover"
    );
    let symbols = taken_over(&archive.path(), "-UTEXLET_PLAIN_NAMES")?;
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

/// Release 0.1's header, whose names are plain, and one whose layouts differ.
fn other_headers_do_not_link(sh: &Shell) -> Result<()> {
    let changed = out_dir("c")?.join("changed/texlet.h");
    let header = sh.read_file("include/texlet.h")?;
    sh.write_file(&changed, header.replace(&header::suffix(sh)?, "_v0_0_0_0"))?;
    for choice in [
        "-DTEXLET_PLAIN_NAMES",
        &format!("-include{}", changed.display()),
    ] {
        let built = Program::new("other-header", Some(&M0))?.build(sh, &[choice, MAIN]);
        ensure!(
            complaint(built).contains("undefined reference to `texlet_draw_init_sprite"),
            "another header links, with {choice}"
        );
    }
    Ok(())
}

fn packing_does_not_compile(sh: &Shell) -> Result<()> {
    for flag in ["-fpack-struct", "-fpack-struct=4"] {
        for (compiler, standard) in [("gcc", "-std=c99"), ("clang", "-std=c++17")] {
            let compile = lint::strictly(sh, compiler, standard).arg(flag);
            ensure!(
                complaint(succeed(compile.stdin("#include \"texlet.h\"\n")))
                    .contains("fpack_struct"),
                "{compiler} {flag} compiles the header"
            );
        }
    }
    Ok(())
}

/// Builds the rotate example with the linker script and the start-up code in `docs/c.md`.
fn kernels_in_ram(sh: &Shell) -> Result<()> {
    let elf = link_with_kernels_in_ram(sh, &M0, 0x2100_0000, 0x2000_0000)?;
    let rotation = Rotation::new(sh)?;
    let frame = qemu::Run::new(&M0, &elf).input(&rotation.dds).output()?;
    ensure!(
        frame.bytes == rotation.frame,
        "kernels in RAM draw another frame"
    );

    // The external flash of an i.MX RT and of an STM32H7, over a gigabyte from the instruction TCM.
    for flash in [0x6000_0000, 0x9000_0000] {
        link_with_kernels_in_ram(sh, &M4F, flash, 0x1000)?;
    }
    Ok(())
}

fn link_with_kernels_in_ram(sh: &Shell, core: &Core, flash: u32, ram: u32) -> Result<PathBuf> {
    let section = code_blocks(sh, "docs/c.md", "ld")?.concat();
    let mut start_up = code_blocks(sh, "docs/c.md", "c")?;
    start_up.retain(|code| code.contains("texlet_ram_load"));

    let dir = out_dir("c")?;
    let [script, source, elf] = ["ram.ld", "ram.c", "ram.elf"].map(|name| dir.join(name));
    let board = sh.read_file(board_dir().join("board.ld"))?;
    let memory = format!(
        "board_memory = {flash} + 1M;\nMEMORY {{ FLASH (rx) : ORIGIN = {flash}, LENGTH = 1M
         RAM (rwx) : ORIGIN = {ram}, LENGTH = 4M\nBOARD (rwx) : ORIGIN = {flash} + 1M, LENGTH = 4M }}\n"
    );
    sh.write_file(
        &script,
        memory + &board.replacen("    .text ", &(section + "    .text "), 1),
    )?;
    sh.write_file(&source, start_up.concat())?;
    let compiler = gcc(sh, core)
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
            Archive::for_core(core)?.path(),
        ])
        .arg("-o")
        .arg(&elf);
    succeed(compiler)?;

    let sections = seal::sections(sh, &elf)?;
    ensure!(
        sections
            .iter()
            .any(|(name, bytes)| name == ".texlet_ram" && *bytes > 0),
        "the manual's pattern moves no kernel to RAM"
    );
    Ok(elf)
}
