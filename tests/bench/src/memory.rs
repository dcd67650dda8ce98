//! Flash and static RAM, from the sizes of linked programs.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, ensure};
use xshell::cmd;

use crate::program::{self, Builder, Library};
use crate::report::Row;
use crate::runner::Runner;

const SMALLEST: &str = "rotate-bilinear";
const DEFAULT_PAINT: &str = "knob-srgb";
const IN_LVGL: &str = "lvgl-rotate";

/// The workloads whose rows hold the figures.
pub const WORKLOADS: [&str; 3] = [SMALLEST, DEFAULT_PAINT, IN_LVGL];

/// Adds the memory figures of `library`'s interface to a row of one of the [`WORKLOADS`].
pub fn measure(
    builder: &mut Builder,
    library: Library,
    runner: &Runner,
    row: &mut Row,
) -> Result<()> {
    let either = |c, rust| if library == Library::C { c } else { rust };
    match runner.workload.name.as_str() {
        SMALLEST => {
            let small = either(Library::CRotateOnly, Library::RustRotateOnly);
            row.flash_bytes = Some(flash_of_twin(builder, small, runner, row)?);
            if library == Library::C {
                row.affine_flash_bytes = Some(flash_of_fill(builder, runner)?);
                let [flash, ram] = sizes_of_everything(builder)?;
                (row.library_flash_bytes, row.static_ram_bytes) = (Some(flash), Some(ram));
            }
        }
        DEFAULT_PAINT => {
            let small = either(Library::CDefaultSprite, Library::RustDefaultSprite);
            row.default_flash_bytes = Some(flash_of_twin(builder, small, runner, row)?);
        }
        IN_LVGL => {
            let mut flash = |library| -> Result<u32> {
                let elf = builder.harness(library)?;
                Ok(sizes(builder, &elf)?[0])
            };
            row.lvgl_flash_bytes = Some(flash(Library::CInLvgl)? - flash(Library::LvglRefresh)?);
        }
        _ => {}
    }
    Ok(())
}

/// The flash of a firmware that names only what it needs to draw the same bytes as `runner`.
fn flash_of_twin(
    builder: &mut Builder,
    twin: Library,
    runner: &Runner,
    row: &mut Row,
) -> Result<u32> {
    let drawn = program::measure(builder.core, &builder.harness(twin)?, runner.case())?;
    ensure!(
        drawn.output == runner.output()?,
        "the firmware that names one draw makes other bytes"
    );
    row.stack_bytes = row.stack_bytes.max(drawn.stack_bytes);
    flash_of_job(builder, twin)
}

fn flash_of_fill(builder: &mut Builder, runner: &Runner) -> Result<u32> {
    let (fill, case) = (Library::CAffineOnly, runner.case());
    case.check(&program::measure(builder.core, &builder.harness(fill)?, case)?.output)?;
    flash_of_job(builder, fill)
}

fn flash_of_job(builder: &mut Builder, library: Library) -> Result<u32> {
    let parts = builder.parts(library)?;
    Ok(added_sizes(builder, &format!("size-{library:?}").to_lowercase(), &parts)?[0])
}

fn sizes_of_everything(builder: &mut Builder) -> Result<[u32; 2]> {
    let (nm, archive) = (builder.core.tool("nm"), builder.c_archive()?);
    let symbols = cmd!(builder.sh, "{nm} --defined-only --extern-only {archive}").read()?;
    let names = symbols
        .split_whitespace()
        .filter(|word| word.starts_with("texlet_"));
    let mut parts: Vec<_> = names.map(|name| format!("-u{name}").into()).collect();
    parts.extend(["-DNO_JOB".into(), archive.into(), "-lm".into()]);
    added_sizes(builder, "size-everything", &parts)
}

/// The flash and the static RAM that `parts` add to `c/size.c`.
fn added_sizes(builder: &Builder, name: &str, parts: &[OsString]) -> Result<[u32; 2]> {
    let empty = sizes(
        builder,
        &builder.link("size-empty", "size.c", &["-DNO_JOB".into()])?,
    )?;
    let full = sizes(builder, &builder.link(name, "size.c", parts)?)?;
    Ok([full[0] - empty[0], full[1] - empty[1]])
}

fn sizes(builder: &Builder, elf: &Path) -> Result<[u32; 2]> {
    let size = builder.core.tool("size");
    let table = cmd!(builder.sh, "{size} {elf}").read()?;
    let figures: Vec<u32> = table
        .split_whitespace()
        .filter_map(|word| word.parse().ok())
        .collect();
    let [text, data, bss] = [0, 1, 2].map(|column| figures[column]);
    Ok([text + data, data + bss])
}
