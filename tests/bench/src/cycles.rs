//! Cycles on the RP2040's Cortex-M0+ and misses of its flash cache, as the emulator counts them.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::json;
use xshell::{Shell, cmd};

use crate::program::figures_and_output;

const SYMBOLS: [&str; 6] = [
    "board_reset",
    "board_count_start",
    "board_count_stop",
    "board_init_end",
    "source",
    "source_address",
];

/// Runs the M0+ harness `elf` on `input`, and returns its cycles and misses. It must give the
/// `expected` output that QEMU gave. Only with an address in `flash` for the source are it and the
/// code read through the cache.
pub fn count(
    sh: &Shell,
    elf: &Path,
    input: &[u8],
    expected: &[u8],
    flash: Option<u32>,
) -> Result<[u32; 2]> {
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
    let written = cmd!(emulator, "node bench.js {job}")
        .stdin(input)
        .output()?
        .stdout;
    let (figures, output) = figures_and_output(&written)?;
    ensure!(output == expected, "rp2040js and QEMU give different bytes");
    Ok(figures)
}
