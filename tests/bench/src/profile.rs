//! Where a row's instructions go, counted exactly from QEMU's log of the blocks that it runs.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};
use xtask::cores::Core;
use xtask::qemu;

use crate::case::Prepared;

/// Prints instructions by function, and writes the disassembly beside `elf` with a count on each line.
pub fn print(sh: &Shell, core: &Core, elf: &Path, case: &Prepared) -> Result<()> {
    let log = elf.with_extension("log");
    qemu::Run::new(core, elf)
        .input(&case.input)
        .args(["-d", "in_asm,exec,nochain", "-D"])
        .args([&log])
        .output()?;
    let counts = executions(BufReader::new(File::open(&log)?))?;
    sh.remove_path(log)?;

    let (objdump, units) = (core.tool("objdump"), case.units);
    let disassembly = cmd!(
        sh,
        "{objdump} --disassemble --demangle --no-show-raw-insn {elf}"
    )
    .read()?;
    let mut functions = Vec::new();
    for function in disassembly.split("\n\n") {
        let (title, body) = function.split_once('\n').unwrap_or_default();
        let (mut total, mut listing) = (0.0, String::new());
        for line in body.lines() {
            let count = address(line)
                .and_then(|address| counts.get(&address))
                .map(|&count| count as f64 / units);
            total += count.unwrap_or(0.0);
            writeln!(
                listing,
                "{:>9} {line}",
                count.map_or(String::new(), |count| format!("{count:.4}"))
            )?;
        }
        if total > 0.0 {
            let name = title
                .split_once(" <")
                .map_or(title, |(_, name)| name.trim_end_matches(">:"));
            functions.push((total, name, listing));
        }
    }
    functions.sort_by(|a, b| b.0.total_cmp(&a.0));

    let mut annotated = String::new();
    for (total, name, listing) in &functions {
        writeln!(annotated, "{total:9.3} {name}\n{listing}")?;
        if *total >= 0.005 {
            println!("{total:9.2}  {name}");
        }
    }
    let path = elf.with_extension("profile");
    println!(
        "{:9.2}  in all; each instruction is in {}",
        functions.iter().map(|function| function.0).sum::<f64>(),
        path.display()
    );
    Ok(sh.write_file(path, annotated)?)
}

/// The address that opens a line of disassembly.
fn address(line: &str) -> Option<u32> {
    u32::from_str_radix(line.split_once(':')?.0.trim().trim_start_matches("0x"), 16).ok()
}

/// How often each address ran while the harness was counting. QEMU lists a block when it
/// translates it, and traces every run of it by the place of the translation.
fn executions(log: impl BufRead) -> Result<BTreeMap<u32, u64>> {
    let mut blocks: HashMap<String, (Vec<u32>, u64)> = HashMap::new();
    let (mut listed, mut counting) = (Vec::new(), false);
    for line in log.lines() {
        let line = line?;
        let Some(trace) = line.strip_prefix("Trace 0: ") else {
            listed.extend(address(&line));
            continue;
        };
        let (place, rest) = trace.split_once(' ').context("a trace line has no block")?;
        if !listed.is_empty() {
            blocks.insert(place.to_owned(), (std::mem::take(&mut listed), 0));
        }
        if rest.ends_with("board_count_stop") {
            break;
        } else if rest.ends_with("board_count_start") {
            // A job starts the count again to leave out what it has done so far.
            blocks.values_mut().for_each(|block| block.1 = 0);
            counting = true;
        } else if counting {
            blocks
                .get_mut(place)
                .context("QEMU ran a block that it never listed")?
                .1 += 1;
        }
    }
    let mut counts = BTreeMap::new();
    for (addresses, runs) in blocks.into_values().filter(|(_, runs)| *runs > 0) {
        for address in addresses {
            *counts.entry(address).or_default() += runs;
        }
    }
    Ok(counts)
}
