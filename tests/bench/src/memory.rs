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
    library: Library,
    case: &Prepared,
    expected: &[u8],
    row: &mut Row,
) -> Result<()> {
    let small = if library == Library::C {
        Library::CRotateOnly
    } else {
        Library::RustRotateOnly
    };
    let drawn = program::measure(builder.core, &builder.harness(small)?, &case.input)?;
    ensure!(
        drawn.output == expected,
        "the firmware that names one pipeline draws other bytes"
    );

    row.stack_bytes = row.stack_bytes.max(drawn.stack_bytes);

    let no_job = || OsString::from("-DNO_JOB");
    let [empty_flash, empty_ram] = sizes(builder, "size-empty", &[no_job()])?;
    let parts = builder.parts(small)?;
    let [flash, _] = sizes(builder, &format!("size-{}", small.name()), &parts)?;
    row.flash_bytes = Some(flash - empty_flash);

    if library == Library::C {
        let affine = Library::CAffineOnly;
        case.check(
            &program::measure(builder.core, &builder.harness(affine)?, &case.input)?.output,
        )?;
        let parts = builder.parts(affine)?;
        row.affine_flash_bytes = Some(sizes(builder, "size-affine", &parts)?[0] - empty_flash);

        let (nm, archive) = (builder.core.tool("nm"), builder.c_archive()?);
        let symbols = cmd!(builder.sh, "{nm} --defined-only --extern-only {archive}").read()?;
        let names = symbols
            .split_whitespace()
            .filter(|word| word.starts_with("texlet_"));
        let mut parts: Vec<_> = names.map(|name| format!("-u{name}").into()).collect();
        parts.extend([no_job(), archive.into(), "-lm".into()]);
        let [flash, ram] = sizes(builder, "size-everything", &parts)?;
        row.library_flash_bytes = Some(flash - empty_flash);
        row.static_ram_bytes = Some(ram - empty_ram);
    }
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
