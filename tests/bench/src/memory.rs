//! Flash and static RAM, from the sizes of linked programs.

use std::ffi::OsString;

use anyhow::{Result, ensure};
use xshell::cmd;

use crate::case::Prepared;
use crate::program::{self, Builder, Library};
use crate::report::Row;

/// Adds the memory figures of `library`'s interface to its `rotate-bilinear` row.
/// `expected` is the frame that the whole library drew.
pub fn measure(
    builder: &mut Builder,
    case: &Prepared,
    expected: &[u8],
    row: &mut Row,
) -> Result<()> {
    let small = Library::RustRotateOnly;
    let drawn = program::measure(builder.core, &builder.harness(small)?, &case.input)?.output;
    ensure!(
        drawn == expected,
        "the firmware that names one pipeline draws other bytes"
    );

    let [empty_flash, _] = sizes(builder, "size-empty", &["-DNO_JOB".into()])?;
    let parts = builder.parts(small)?;
    let [flash, _] = sizes(builder, &format!("size-{}", small.name()), &parts)?;
    row.flash_bytes = Some(flash - empty_flash);
    Ok(())
}

/// The flash and the static RAM of `c/size.c` built with `parts`.
fn sizes(builder: &Builder, name: &str, parts: &[OsString]) -> Result<[u32; 2]> {
    let (size, elf) = (
        builder.core.tool("size"),
        builder.link(name, "size.c", parts)?,
    );
    let table = cmd!(builder.sh, "{size} {elf}").read()?;
    let figures: Vec<u32> = table
        .split_whitespace()
        .filter_map(|word| word.parse().ok())
        .collect();
    let [text, data, bss] = [0, 1, 2].map(|column| figures[column]);
    Ok([text + data, data + bss])
}
