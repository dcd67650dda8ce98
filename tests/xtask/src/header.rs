//! `include/texlet.h`, which cbindgen writes from `ffi/`.

use anyhow::{Error, Result, ensure};
use xshell::Shell;

use crate::root;

const HEADER: &str = "include/texlet.h";

fn generate(sh: &Shell) -> Result<String> {
    let ffi = root().join("ffi");
    let mut config = cbindgen::Config::from_file(ffi.join("cbindgen.toml")).map_err(Error::msg)?;
    let example = sh.read_file(ffi.join("examples/first.c"))?;
    let comment = |line| format!("//     {line}").trim_end().to_owned() + "\n";
    let example = String::from_iter(example.lines().map(comment));
    let prologue = sh.read_file(ffi.join("prologue.h.in"))?;
    let prologue = prologue
        .replace("@EXAMPLE@\n", &example)
        .replace("@VERSION@", env!("CARGO_PKG_VERSION"));
    config.header = Some(prologue.trim_end().to_owned());

    let mut text = Vec::new();
    let builder = cbindgen::Builder::new().with_config(config);
    builder
        .with_src(ffi.join("src/lib.rs"))
        .generate()?
        .write(&mut text);
    Ok(String::from_utf8(text)?)
}

/// `cargo xtask header`.
pub fn write(sh: &Shell, _: &[String]) -> Result<()> {
    Ok(sh.write_file(HEADER, generate(sh)?)?)
}

/// The committed header is the one that the sources make.
pub fn check(sh: &Shell) -> Result<()> {
    ensure!(
        sh.read_file(HEADER)? == generate(sh)?,
        "{HEADER} is stale; run `cargo xtask header`"
    );
    Ok(())
}
