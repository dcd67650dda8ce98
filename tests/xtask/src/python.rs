//! The tools that come from Python packages. They are installed in `target/python`.

use std::path::PathBuf;

use anyhow::Result;
use xshell::{Cmd, Shell, cmd};

use crate::{root, setup};

/// A program, and the package that has it.
pub struct Tool(&'static str, &'static str);

/// Builds wheels.
pub const MATURIN: Tool = Tool("maturin", "maturin==1.17.3");
/// Packs ESP-IDF components.
pub const COMPOTE: Tool = Tool("compote", "idf-component-manager==3.1.3");
/// Packs PlatformIO libraries.
pub const PIO: Tool = Tool("pio", "platformio==6.2.0");
/// The build system that PlatformIO is made on.
pub const SCONS: Tool = Tool("scons", "scons==4.11.1");
/// Reads Kconfig files, with the library that Zephyr uses.
pub const GENCONFIG: Tool = Tool("genconfig", "kconfiglib==14.1.0");
const RUFF: Tool = Tool("ruff", "ruff==0.17.8");
const MYPY: Tool = Tool("mypy", "mypy==2.5.0");

impl Tool {
    /// A command that runs it, once it is installed.
    pub fn command<'a>(&self, sh: &'a Shell) -> Result<Cmd<'a>> {
        let (Self(program, package), bin) = (self, environment(sh)?.join("bin"));
        let stamp = bin.with_file_name(package);
        if !stamp.exists() {
            cmd!(sh, "{bin}/pip install --quiet --no-compile {package}").run()?;
            sh.write_file(stamp, "")?;
        }
        Ok(sh.cmd(bin.join(program)).quiet())
    }
}

/// The folder of a virtual environment that has pip.
pub fn environment(sh: &Shell) -> Result<PathBuf> {
    let dir = root().join("target/python");
    if !dir.join("bin/pip").exists() {
        setup::install_package(sh, "python3-venv")?;
        cmd!(sh, "python3 -m venv {dir}").run()?;
    }
    Ok(dir)
}

/// Every Python file is formatted, and passes the linter and the type checker.
pub fn lint(sh: &Shell) -> Result<()> {
    let listing = cmd!(sh, "git ls-files --cached --others --exclude-standard *.py").read()?;
    let files = Vec::from_iter(listing.lines());
    for action in [&["format", "--diff"][..], &["check"]] {
        let ruff = RUFF.command(sh)?.args(action);
        ruff.args(["--no-cache", "--line-length=100"])
            .args(&files)
            .run()?;
    }
    // SCons declares no types.
    let options = [
        "--strict",
        "--ignore-missing-imports",
        "--no-site-packages",
        "--cache-dir=target/mypy",
    ];
    Ok(MYPY.command(sh)?.args(options).args(&files).run()?)
}
