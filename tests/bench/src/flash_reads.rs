//! `--flash-reads`: misses of the RP2040's flash cache, which instruction counts hide.

use anyhow::{Result, ensure};
use texlet_reference::{Format, Sampler};
use xshell::Shell;
use xtask::cores;

use crate::case::Case;
use crate::program::{self, Builder, Library};
use crate::{cycles, manual, workloads};

/// Where the RP2040 maps flash, and where texlet does not expect a cache and so paints whole rows.
const FLASH: u32 = 0x1000_0000;
const ELSEWHERE: u32 = 0x0800_0000;

const SOURCES: [(&str, Format, Sampler); 3] = [
    ("RGB565, nearest", Format::Rgb565, Sampler::NEAREST),
    ("RGB565, bilinear", Format::Rgb565, Sampler::BILINEAR),
    ("DXT1, bilinear", Format::Bc1, Sampler::BILINEAR),
];

/// Prints the table, and writes it to the manual if `record`.
pub fn run(sh: &Shell, record: bool) -> Result<()> {
    let mut builder = Builder::new(sh, &cores::M0);
    let mut table = vec![manual::cells(&[
        "Source",
        "Angle",
        "Misses",
        "Cycles",
        "Misses, whole rows",
        "Cycles, whole rows",
    ])];
    println!("{}", table[0].join("; "));
    for (name, format, sampler) in SOURCES {
        for degrees in [0.0, 45.0, 90.0] {
            let mut line = vec![name.into(), format!("{degrees}°")];
            for [cycles, misses] in measure(&mut builder, format, sampler, degrees)? {
                line.extend([format!("{misses:.2}"), format!("{cycles:.1}")]);
            }
            println!("{}", line.join("; "));
            table.push(line);
        }
    }
    if record {
        manual::write_table(sh, "flash reads", &table)?;
    }
    Ok(())
}

/// Fails unless bands save most of a steep draw's misses. The count itself moves too much with the
/// linker's layout to be held to a baseline.
pub fn check(builder: &mut Builder) -> Result<()> {
    let [[_, banded], [_, whole]] = measure(builder, Format::Rgb565, Sampler::NEAREST, 90.0)?;
    ensure!(
        banded < whole / 2.0,
        "a steep draw misses the flash cache {banded:.2} times a pixel, against {whole:.2} in whole rows"
    );
    Ok(())
}

/// Cycles and misses a pixel, with the texture in flash and then elsewhere.
fn measure(
    builder: &mut Builder,
    format: Format,
    sampler: Sampler,
    degrees: f64,
) -> Result<[[f64; 2]; 2]> {
    let case = Case {
        format,
        sampler,
        ..workloads::sprite([256; 2], degrees, 1.5)
    }
    .prepare();
    let elf = builder.harness(Library::C)?;
    let expected = program::measure(builder.core, &elf, &case)?.output;
    case.check(&expected)?;
    let at = |address| -> Result<_> {
        let figures = cycles::count(builder.sh, &elf, &case.input, &expected, Some(address))?;
        Ok(figures.map(|figure| f64::from(figure) / case.units))
    };
    Ok([at(FLASH)?, at(ELSEWHERE)?])
}
