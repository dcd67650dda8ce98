//! The `texlet` command.

mod atlas;
mod backend;
mod compare;
mod convert;
mod demo;
mod early_exit;
mod frame;
mod info;
mod lines;
mod parity;
mod progress;
mod sample;
mod storing;
mod values;
mod warp;

use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;
use std::sync::{Mutex, PoisonError};

use clap::Parser;
use clap::error::ErrorKind;

/// Converts, inspects, samples and draws textures for microcontrollers.
#[derive(Parser)]
#[command(name = "texlet", version, args_override_self = true, after_help = EXAMPLES)]
enum Command {
    Convert(convert::Convert),
    Atlas(atlas::Atlas),
    Compare(compare::Compare),
    Info(info::Info),
    Sample(sample::Sample),
    Warp(warp::Warp),
    Demo(demo::Demo),
    Parity(parity::Parity),
}

const EXAMPLES: &str = "Examples:
  texlet demo wrap wrap.png
  texlet compare dial.png formats.png
  texlet convert dial.png dial.c --format bc1
  texlet atlas icons/*.png icons.c --format bc3
  texlet warp dial.png out.png --size 240x240 --rotate 30 --target rgb565";

fn main() -> ExitCode {
    let command = match Command::try_parse() {
        Ok(command) => command,
        Err(help)
            if !help.use_stderr()
                || help.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand =>
        {
            help.exit()
        }
        Err(error) => {
            let text = error.to_string();
            let is_advice =
                |line: &&str| line.starts_with("Usage:") || line.starts_with("For more");
            let lines = text
                .lines()
                .take_while(|line| !is_advice(line))
                .map(str::trim);
            let words: Vec<_> = lines.filter(|line| !line.is_empty()).collect();
            return fail(words.join(" ").trim_start_matches("error: "), 2);
        }
    };
    early_exit::catch_interrupts();
    let result = with_panics_as_errors(|| match command {
        Command::Convert(command) => start_threads().and_then(|()| command.run()),
        Command::Atlas(command) => start_threads().and_then(|()| command.run()),
        Command::Compare(command) => start_threads().and_then(|()| command.run()),
        Command::Info(command) => command.run(),
        Command::Sample(command) => command.run(),
        Command::Warp(command) => command.run(),
        Command::Demo(command) => command.run(),
        Command::Parity(command) => command.run(),
    });
    early_exit::obey_pending_interrupt();
    match result {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has all that it wants, as with `| head`.
        Err(error)
            if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => fail(&format!("{error:#}"), 1),
    }
}

/// Left to start at their first use, threads that find no room for their stacks cause a panic.
fn start_threads() -> anyhow::Result<()> {
    let started = rayon::ThreadPoolBuilder::new().build_global();
    started.map_err(|error| anyhow::anyhow!("memory ran out, or no thread may start: {error}"))
}

/// Panics print nothing of their own, since the file readers turn a decoder's into an error.
fn with_panics_as_errors(run: impl FnOnce() -> anyhow::Result<()>) -> anyhow::Result<()> {
    static LAST: Mutex<String> = Mutex::new(String::new());
    let last = || LAST.lock().unwrap_or_else(PoisonError::into_inner);
    panic::set_hook(Box::new(move |info| *last() = info.to_string()));
    panic::catch_unwind(AssertUnwindSafe(run))
        .unwrap_or_else(|_| anyhow::bail!("texlet has a fault: it {}", last()))
}

/// Prints one line, whatever a file's name or a library's message holds.
fn fail(message: &str, code: u8) -> ExitCode {
    let line = message.trim_end().replace(char::is_control, " ");
    // There is nowhere left to report a failure of this write.
    _ = writeln!(io::stderr(), "error: {line}");
    code.into()
}
