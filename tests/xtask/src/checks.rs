//! `cargo xtask test`: the list of checks, and the loop that runs it.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use xshell::Shell;

use crate::{emulated, firmware, rust, setup};

type Check = (&'static str, fn(&Shell) -> Result<()>);

const CHECKS: &[Check] = &[
    ("fmt", rust::fmt),
    ("clippy", rust::clippy),
    ("unit", rust::test),
    ("docs", rust::docs),
    ("structure", crate::structure::check),
    ("header", crate::header::check),
    ("other-tools", crate::assets::check_other_tools),
    ("assets", crate::assets::check_generated),
    ("board", firmware::check_board),
    ("c-lint", crate::c::lint::lint),
    ("python-lint", crate::python::lint),
    ("c-headers", crate::c::lint::headers),
    ("c-seal", crate::c::seal::check),
    ("c-firmware", crate::c::firmware::check),
    ("c-link", crate::c::link::check),
    ("c-builds", crate::c::builds::check),
    ("c-sdks", crate::c::sdks::check),
    ("packages", crate::packages::check),
    ("wheel", crate::wheel::check),
    ("qemu", |sh| emulated::qemu(sh, &[])),
    ("neon", crate::neon::check),
    ("lvgl", crate::c::lvgl::check),
    ("lvgl-costs", crate::c::lvgl_costs::check),
    ("pico", |sh| emulated::pico(sh, &["--check".into()])),
    ("pico-sdk", emulated::pico_sdk),
    ("manual", crate::manual::check),
    ("gpu", crate::gpu::check),
    ("window", rust::window),
    ("bench", |sh| emulated::bench(sh, &["--check".into()])),
];

/// Runs the named checks, or all of them. One failure does not hide the next.
pub fn run(sh: &Shell, names: &[String]) -> Result<()> {
    let known: Vec<_> = CHECKS.iter().map(|(name, _)| *name).collect();
    if names == ["--list"] {
        println!("{}", known.join("\n"));
        return Ok(());
    }
    let find = |name: &String| {
        let check = CHECKS.iter().find(|check| check.0 == name).copied();
        check.with_context(|| format!("no check is called {name}; there are {}", known.join(", ")))
    };
    let chosen = match names {
        [] => CHECKS.to_vec(),
        _ => names.iter().map(find).collect::<Result<_>>()?,
    };
    setup::install_missing(sh)?;

    let (mut summary, mut failed) = (String::new(), Vec::new());
    for (name, check) in chosen {
        eprintln!("== {name}");
        let start = Instant::now();
        let verdict = match check(sh) {
            Ok(()) => "ok",
            Err(error) => {
                eprintln!("error: {error:#}");
                failed.push(name);
                "FAILED"
            }
        };
        let seconds = start.elapsed().as_secs_f32();
        summary += &format!("{name:<16} {verdict:<6} {seconds:>6.1} s\n");
    }
    print!("\n{summary}");
    ensure!(failed.is_empty(), "failed: {}", failed.join(", "));
    Ok(())
}
