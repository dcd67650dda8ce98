//! The checks of the C and C++ interface: `cargo xtask test c-…`.

pub mod builds;
pub mod firmware;
pub mod link;
pub mod lint;
pub mod lvgl;
pub mod lvgl_costs;
pub mod recipes;
pub mod sdks;
pub mod seal;

use std::ffi::OsStr;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use xshell::{Cmd, Shell, cmd};

use crate::cores::Core;
use crate::{dist, out_dir, qemu, root};

/// Compiler flags that find texlet's headers and those of the test suite.
fn includes() -> [String; 3] {
    ["include", "tests/c/suite", "boards/bare"]
        .map(|dir| format!("-I{}", root().join(dir).display()))
}

/// A program against `board.h`, for a core or, with `None`, for the host.
struct Program<'a> {
    core: Option<&'a Core>,
    path: PathBuf,
}

impl<'a> Program<'a> {
    fn new(name: &str, core: Option<&'a Core>) -> Result<Self> {
        let machine = core.map_or("host", |core| core.name);
        let path = out_dir("c")?.join(format!("{name}-{machine}.elf"));
        Ok(Self { core, path })
    }

    /// The command that builds it, still without its sources and archives.
    fn compiler<'s>(&self, sh: &'s Shell) -> Cmd<'s> {
        let path = &self.path;
        let compiler = match self.core {
            Some(core) => crate::firmware::program(sh, core, path),
            None => cmd!(sh, "cc tests/c/firmware/host_board.c -o {path}").quiet(),
        };
        compiler.args(crate::firmware::WARNINGS).args(includes())
    }

    /// Builds it from `arguments` and its machine's archive, which must have been built.
    fn build(self, sh: &Shell, arguments: &[impl AsRef<OsStr>]) -> Result<Self> {
        let archive = dist::Archive::for_machine(sh, self.core)?.path();
        let compiler = self.compiler(sh).args(arguments).arg(archive).arg("-lm");
        succeed(compiler)?;
        Ok(self)
    }

    fn run(&self, sh: &Shell, input: &[u8]) -> Result<qemu::Output> {
        let Some(core) = self.core else {
            let output = sh
                .cmd(&self.path)
                .stdin(input)
                .quiet()
                .ignore_status()
                .output()?;
            ensure!(
                output.status.success(),
                "{} failed\n{}",
                self.path.display(),
                String::from_utf8_lossy(&output.stderr)
            );
            return Ok(qemu::Output {
                console: output.stderr,
                bytes: output.stdout,
            });
        };
        qemu::Run::new(core, &self.path).input(input).output()
    }
}

/// Runs a command, and gives all that it printed: in the error if it fails.
pub fn succeed(command: Cmd<'_>) -> Result<String> {
    let command = command.quiet().ignore_status();
    let output = command.output()?;
    let log = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    ensure!(output.status.success(), "{command} failed\n{log}");
    Ok(log)
}

/// What something that should fail said. It is empty if it did not fail.
pub(crate) fn complaint<T>(result: Result<T>) -> String {
    result
        .err()
        .map(|error| error.to_string())
        .unwrap_or_default()
}
