//! `cargo xtask test`: the list of checks, and the two lanes that run it.

use std::io::Write;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use xshell::Shell;

use crate::{emulated, firmware, in_parallel, program, rust, setup};

type Check = (&'static str, fn(&Shell) -> Result<()>);

/// Many steps use one core, so two lanes run side by side. Checks that write the same files share a
/// lane: only the second writes `target/dist` or the Python environment, or builds the command with
/// other features. It starts with those that need none of the first's programs.
const LANES: [&[Check]; 2] = [
    &[
        ("fmt", rust::fmt),
        ("unit", rust::test),
        ("other-tools", crate::assets::check_other_tools),
        ("clippy", rust::clippy),
        ("docs", rust::docs),
        ("structure", crate::structure::check),
        ("header", crate::header::check),
        ("packages", crate::packages::check),
        ("neon", crate::neon::check),
        ("qemu", |sh| emulated::qemu(sh, &[])),
    ],
    &[
        ("c-seal", crate::c::seal::check),
        ("board", firmware::check_board),
        ("c-lint", crate::c::lint::lint),
        ("python-lint", crate::python::lint),
        ("c-headers", crate::c::lint::headers),
        ("c-link", crate::c::link::check),
        ("lvgl", crate::c::lvgl::check),
        ("lvgl-costs", crate::c::lvgl_costs::check),
        ("c-sdks", crate::c::sdks::check),
        ("c-firmware", crate::c::firmware::check),
        ("c-builds", crate::c::builds::check),
        ("assets", crate::assets::check_generated),
        ("pico", |sh| emulated::pico(sh, &["--check".into()])),
        ("bench", |sh| emulated::bench(sh, &["--check".into()])),
        ("manual", crate::manual::check),
        ("wheel", crate::wheel::check),
        ("pico-sdk", emulated::pico_sdk),
        ("gpu", crate::gpu::check),
        ("window", rust::window),
    ],
];

struct Verdict {
    name: &'static str,
    has_passed: bool,
    seconds: f32,
}

fn all() -> impl Iterator<Item = &'static Check> {
    LANES.into_iter().flatten()
}

fn find(name: &str) -> Result<&'static Check> {
    all().find(|check| check.0 == name).with_context(|| {
        let known = Vec::from_iter(all().map(|check| check.0));
        format!("no check is called {name}; there are {}", known.join(", "))
    })
}

/// Runs the named checks, or all of them. One failure does not hide the next.
pub fn run(sh: &Shell, names: &[String]) -> Result<()> {
    if names == ["--list"] {
        all().for_each(|(name, _)| println!("{name}"));
        return Ok(());
    }
    names.iter().try_for_each(|name| find(name).map(drop))?;
    let is_chosen = |name: &str| names.is_empty() || names.iter().any(|chosen| chosen == name);
    setup::install_missing(sh)?;

    let reuse = is_chosen("unit").then_some((program::REUSE_TESTS, "1"));
    // A whole run mostly starts cold, where incremental compilation is only a cost.
    let whole = names.is_empty().then_some(("CARGO_INCREMENTAL", "0"));
    let variables = Vec::from_iter(reuse.into_iter().chain(whole));
    let verdicts = in_parallel(sh, &LANES, |_, lane| {
        let chosen = lane.iter().filter(|(name, _)| is_chosen(name));
        Result::<Vec<_>>::from_iter(chosen.map(|(name, _)| in_child(name, &variables)))
    })?;
    let mut failed = Vec::new();
    println!();
    for verdict in verdicts.iter().flatten() {
        let word = if verdict.has_passed { "ok" } else { "FAILED" };
        println!("{:<16} {word:<6} {:>6.1} s", verdict.name, verdict.seconds);
        failed.extend((!verdict.has_passed).then_some(verdict.name));
    }
    ensure!(failed.is_empty(), "failed: {}", failed.join(", "));
    Ok(())
}

/// Runs a check in a process of its own, and prints its output whole so that the lanes' do not mix.
fn in_child(name: &'static str, variables: &[(&str, &str)]) -> Result<Verdict> {
    let log_path = crate::out_dir("checks")?.join(format!("{name}.log"));
    let (log, start) = (std::fs::File::create(&log_path)?, Instant::now());
    eprintln!("== {name} has started, and writes {}", log_path.display());
    // Cargo may have replaced this program's file, so `current_exe` would not do.
    let status = Command::new(std::env::args_os().next().context("no program name")?)
        .args(["check", name])
        .envs(variables.iter().copied())
        .stdout(log.try_clone()?)
        .stderr(log)
        .status()?;
    let mut stderr = std::io::stderr().lock();
    writeln!(stderr, "== {name}")?;
    stderr.write_all(&std::fs::read(log_path)?)?;
    Ok(Verdict {
        name,
        has_passed: status.success(),
        seconds: start.elapsed().as_secs_f32(),
    })
}

/// `cargo xtask check NAME`.
pub fn run_one(sh: &Shell, names: &[String]) -> Result<()> {
    let [name] = names else {
        bail!("usage: cargo xtask check NAME");
    };
    find(name)?.1(sh)
}
