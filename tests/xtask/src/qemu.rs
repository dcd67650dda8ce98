//! Runs firmware under QEMU, one instruction per virtual nanosecond, so that every run is the same.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, bail};
use xshell::cmd;

use crate::cores::{Core, Family};

/// Stops firmware that hangs. It is far above what any program here takes on a busy machine.
const TIME_LIMIT: &str = "600s";
const TIMED_OUT: i32 = 124;

/// One run of a program.
pub struct Run<'a> {
    core: &'a Core,
    elf: &'a Path,
    input: &'a [u8],
    args: Vec<OsString>,
}

/// What a program that succeeded left behind.
pub struct Output {
    /// What it wrote to the semihosting console: `board_print`, or defmt frames.
    pub console: Vec<u8>,
    /// What it wrote to the file `output`: `board_write`.
    pub bytes: Vec<u8>,
}

impl<'a> Run<'a> {
    /// A run of `elf` on the machine of `core`.
    pub fn new(core: &'a Core, elf: &'a Path) -> Self {
        Self {
            core,
            elf,
            input: &[],
            args: Vec::new(),
        }
    }

    /// Sets the contents of the file `input`, which `board_read` reads.
    pub fn input(mut self, input: &'a [u8]) -> Self {
        self.input = input;
        self
    }

    /// Adds arguments for QEMU.
    pub fn args(mut self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    /// Runs to the end. A fault or a non-zero exit is an error that quotes the console.
    pub fn output(self) -> Result<Output> {
        let (output, failure) = self.output_and_failure()?;
        match failure {
            Some(failure) => bail!("{failure}\n{}", String::from_utf8_lossy(&output.console)),
            None => Ok(output),
        }
    }

    /// Runs to the end, and gives what the program wrote even if it failed.
    pub fn output_and_failure(self) -> Result<(Output, Option<String>)> {
        let sh = crate::shell()?;
        let elf = sh.current_dir().join(self.elf);
        let dir = sh.create_temp_dir()?;
        sh.change_dir(dir.path());
        sh.write_file("input", self.input)?;
        sh.write_file("output", [])?;

        let kernel = elf.display().to_string();
        let loader = format!("loader,cpu-num=0,file={kernel}");
        #[rustfmt::skip]
        let qemu: &[&str] = match self.core.family() {
            Family::Arm => &["qemu-system-arm", "-kernel", &kernel],
            Family::RiscV => &["qemu-system-riscv32", "-bios", "none", "-kernel", &kernel],
            // With `-kernel`, this machine's reset forgets the entry point.
            Family::Xtensa => &["qemu-system-xtensa", "-cpu", "dc233c", "-m", "8M", "-device", &loader],
        };
        let (machine, args) = (self.core.machine, &self.args);
        let result = cmd!(
            sh,
            "timeout {TIME_LIMIT} {qemu...} -M {machine} -icount shift=0 {args...}"
        )
        .args([
            "-display", "none", "-monitor", "none", "-serial", "none", "-nic", "none",
        ])
        .args(["-chardev", "file,id=console,path=console"])
        .args([
            "-semihosting-config",
            "enable=on,target=native,chardev=console",
        ])
        .ignore_status()
        .output()?;

        let failure = (!result.status.success()).then(|| {
            let what = if result.status.code() == Some(TIMED_OUT) {
                "hung"
            } else {
                "failed"
            };
            let complaint = String::from_utf8_lossy(&result.stderr);
            format!(
                "{} {what} on {} ({}) {complaint}",
                elf.display(),
                self.core.name,
                result.status
            )
        });
        // A program that opens the console as a file writes to QEMU's standard output instead.
        let mut console = sh.read_binary_file("console").unwrap_or_default();
        console.extend(result.stdout);
        let bytes = sh.read_binary_file("output")?;
        Ok((Output { console, bytes }, failure))
    }
}
