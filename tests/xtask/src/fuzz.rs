//! `cargo xtask fuzz`: runs a target of `tests/fuzz` under AddressSanitizer, with overflow checks.

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::{out_dir, root};

const USAGE: &str = "usage: cargo xtask fuzz TARGET [SECONDS [SEED_FOLDER | -LIBFUZZER_OPTION]...]";

/// Installs cargo-fuzz in `target/` if need be, then fuzzes for ten minutes or as long as asked.
/// What it learns stays in `target/fuzz`, and an input that fails in `tests/fuzz/artifacts`.
pub fn run(sh: &Shell, args: &[String]) -> Result<()> {
    let dir = out_dir("fuzz")?;
    let cargo_fuzz = dir.join("bin/cargo-fuzz");
    if !cargo_fuzz.exists() {
        cmd!(sh, "cargo install --locked --debug cargo-fuzz --root {dir}").run()?;
    }
    let fuzz_dir = root().join("tests/fuzz");
    let Some((target, rest)) = args.split_first() else {
        let targets = cmd!(sh, "{cargo_fuzz} list --fuzz-dir {fuzz_dir}").read()?;
        anyhow::bail!("{USAGE}\nthe targets are {}", targets.replace('\n', ", "));
    };
    let (seconds, more) = match rest.split_first() {
        Some((seconds, more)) => (seconds.parse::<u32>().context(USAGE)?, more),
        None => (600, rest),
    };
    let (options, seeds): (Vec<_>, Vec<_>) = more.iter().partition(|arg| arg.starts_with('-'));
    let corpus = out_dir(format!("fuzz/corpus/{target}"))?;
    // The seeds' paths start where the user is.
    let _dir = sh.push_dir(std::env::current_dir()?);
    cmd!(
        sh,
        "{cargo_fuzz} run --fuzz-dir {fuzz_dir} --target-dir {dir} -O --debug-assertions --codegen-units 16"
    )
    .arg(target)
    .arg(corpus)
    .args(seeds)
    .args(["--", "-max_len=8192", &format!("-max_total_time={seconds}")])
    .args(options)
    // It lets a stable compiler use the sanitizer.
    .env("RUSTC_BOOTSTRAP", "1")
    .run()?;
    Ok(())
}
