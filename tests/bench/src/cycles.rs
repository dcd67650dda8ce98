//! Cycles on the RP2040's Cortex-M0+, as the rp2040js emulator counts them.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::program::figures_and_output;

/// Runs the M0+ harness `elf` on `input`. It must give the `expected` output that QEMU gave.
pub fn count(sh: &Shell, elf: &Path, input: &[u8], expected: &[u8]) -> Result<u32> {
    let image = elf.with_extension("bin");
    cmd!(
        sh,
        "arm-none-eabi-objcopy -O binary --remove-section=.vectors {elf} {image}"
    )
    .quiet()
    .run()?;
    let symbols = cmd!(sh, "arm-none-eabi-nm --portability --radix=d {elf}").read()?;
    let address = |name: &str| {
        let line = symbols
            .lines()
            .find_map(|line| line.strip_prefix(name)?.strip_prefix(" T "));
        line.and_then(|line| line.split(' ').next())
            .with_context(|| format!("the harness lacks {name}"))
    };
    let addresses = [
        address("board_reset")?,
        address("board_count_start")?,
        address("board_count_stop")?,
    ];

    let emulator = xtask::rp2040js_shell()?;
    let written = cmd!(emulator, "node bench.js {image} {addresses...}")
        .stdin(input)
        .output()?
        .stdout;
    let ([cycles, _], output) = figures_and_output(&written)?;
    ensure!(output == expected, "rp2040js and QEMU give different bytes");
    Ok(cycles)
}
