//! Cycles on the RP2040's Cortex-M0+ and misses of a cache, as the emulator counts them.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde_json::json;
use xshell::{Shell, cmd};

use crate::case::Prepared;
use crate::program::{FIGURE_BYTES, figures_and_output};

const SYMBOLS: [&str; 6] = [
    "board_reset",
    "board_count_start",
    "board_count_stop",
    "board_init_end",
    "source",
    "source_address",
];

/// A two-way cache that the source is read through.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Cache {
    pub bytes: u32,
    pub line_bytes: u32,
    /// Whether the code is read through it too.
    pub holds_code: bool,
}

/// What one case gave.
pub struct Counted {
    pub cycles: u32,
    pub misses: u32,
    pub output: Vec<u8>,
}

/// Runs the M0+ harness `elf` on each case. Each starts with a cold cache, if there is one.
pub fn count(
    sh: &Shell,
    elf: &Path,
    cases: &[&Prepared],
    flash: Option<Cache>,
) -> Result<Vec<Counted>> {
    let image = elf.with_extension("bin");
    cmd!(
        sh,
        "arm-none-eabi-objcopy -O binary --remove-section=.vectors {elf} {image}"
    )
    .quiet()
    .run()?;
    let listing = cmd!(sh, "arm-none-eabi-nm --portability --radix=d {elf}").read()?;
    let symbol = |line: &'_ str| {
        let mut words = line.split(' ');
        let name = words
            .next()
            .and_then(|name| SYMBOLS.into_iter().find(|known| *known == name))?;
        Some((name, words.nth(1)?.parse().ok()?))
    };
    let symbols: HashMap<_, u32> = listing.lines().filter_map(symbol).collect();
    ensure!(
        symbols.len() == SYMBOLS.len(),
        "the harness lacks one of {SYMBOLS:?}"
    );

    let job = json!({"image": image, "symbols": symbols, "flash": flash}).to_string();
    let emulator = xtask::rp2040js_shell()?;
    let input = Vec::from_iter(cases.iter().map(|case| &case.input[..])).concat();
    let written = cmd!(emulator, "node bench.js {job}")
        .stdin(input)
        .output()?
        .stdout;
    let mut rest = &written[..];
    let counted = |case: &&Prepared| {
        let part = rest.split_off(..FIGURE_BYTES + case.before.len());
        let ([cycles, misses], output) =
            figures_and_output(part.context("the harness stopped early in rp2040js")?)?;
        Ok(Counted {
            cycles,
            misses,
            output: output.to_vec(),
        })
    };
    cases.iter().map(counted).collect()
}
