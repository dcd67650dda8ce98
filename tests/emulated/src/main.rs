//! `cargo xtask qemu`: firmware, with its assembly kernels, must draw the host's very bytes.

use std::fmt::Debug;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use defmt_decoder::Table;
use texlet::Error;
use texlet_qemu::{Cases, Memory, OUTPUT_BYTES, SOURCE_BYTES, Sink};
use xshell::Shell;
use xtask::cores::{self, Core};
use xtask::{firmware, qemu};

const USAGE: &str =
    "cargo xtask qemu [--core C]... [--seed N] [--cases COUNT] [--first NUMBER] [--verbose]";
const DIFFERENCES_SHOWN: usize = 3;

/// The host's pictures, each with its description.
#[derive(Default)]
struct Expected {
    pictures: Vec<(String, Vec<u8>)>,
    refusals: Vec<String>,
}

impl Sink for Expected {
    fn picture(&mut self, description: &impl Debug, bytes: Result<&[u8], Error>) {
        if let Err(error) = bytes {
            self.refusals.push(format!("{error}: {description:?}"));
        }
        self.pictures.push((
            format!("{description:?}"),
            bytes.unwrap_or_default().to_vec(),
        ));
    }
}

/// The most stack that any call may take.
const STACK_LIMIT: u32 = 2048;

fn main() -> std::process::ExitCode {
    xtask::exit_code(run())
}

fn run() -> Result<()> {
    let mut args = pico_args::Arguments::from_env();
    let mut chosen = args.values_from_fn("--core", Core::named)?;
    let verbose = args.contains("--verbose");
    let first = args.opt_value_from_str("--first")?.unwrap_or(0);
    let count: Option<u32> = args.opt_value_from_str("--cases")?;
    let cases = Cases {
        seed: args.opt_value_from_str("--seed")?.unwrap_or(1),
        numbers: first..first + count.unwrap_or(8000),
        scenes: count.is_none(),
    };
    ensure!(args.finish().is_empty(), "usage: {USAGE}");
    if chosen.is_empty() {
        chosen = cores::ALL.to_vec();
    }

    let mut expected = Expected::default();
    let mut memory = Memory {
        source: &mut vec![0; SOURCE_BYTES],
        output: &mut vec![0; OUTPUT_BYTES],
    };
    texlet_qemu::run(&cases, &mut memory, &mut expected);
    if let [refusal, ..] = &expected.refusals[..] {
        bail!(
            "the host refused {} valid cases, such as: {refusal}",
            expected.refusals.len()
        );
    }
    let sh = xtask::shell()?;
    for core in chosen {
        check_core(&sh, core, &cases, &expected, verbose).context(core.name)?;
    }
    Ok(())
}

fn check_core(
    sh: &Shell,
    core: &Core,
    cases: &Cases,
    expected: &Expected,
    verbose: bool,
) -> Result<()> {
    let (cargo, dir) = firmware::cargo(sh, core, "build", "texlet-qemu");
    cargo.arg("--features=firmware").run()?;
    let elf = dir.join("firmware");
    let run = |test_guard: bool| -> Result<_> {
        let orders = [
            cases.seed,
            cases.numbers.start,
            cases.numbers.end,
            cases.scenes.into(),
            test_guard.into(),
        ]
        .map(u32::to_le_bytes);
        let (output, failure) = qemu::Run::new(core, &elf)
            .input(orders.as_flattened())
            .output_and_failure()?;
        Ok((
            output.bytes,
            decode_log(sh, &elf, &output.console)?,
            failure,
        ))
    };
    let (_, log, _) = run(true)?;
    ensure!(
        log.starts_with("fault"),
        "a read past a buffer went unnoticed: {log}"
    );

    let (bytes, log, failure) = run(false)?;
    let (mut rest, mut differences) = (&bytes[..], Vec::new());
    for (description, host) in &expected.pictures {
        let Some(drawn) = next_picture(&mut rest) else {
            bail!(
                "{log}\n{}\nwhile drawing {description}",
                failure.unwrap_or_default()
            );
        };
        if drawn != host {
            let at = drawn.iter().zip(host).take_while(|(a, b)| a == b).count();
            let [drawn, host] = [drawn, host].map(|bytes| &bytes[at..bytes.len().min(at + 8)]);
            differences.push(format!(
                "from byte {at}, {drawn:02x?} for the host's {host:02x?} in {description}"
            ));
        }
    }
    let shown = differences[..differences.len().min(DIFFERENCES_SHOWN)].join("\n\n");
    ensure!(
        differences.is_empty(),
        "{} pictures differ. `--first NUMBER --cases 1` runs one case.\n\n{shown}",
        differences.len()
    );
    let summary = format!("\ndrew {} pictures", expected.pictures.len());
    let stack = log.strip_suffix(&summary).filter(|_| failure.is_none());
    let (bytes, picture) = stack
        .and_then(|line| line.split_once(" bytes of stack in picture "))
        .with_context(|| format!("the firmware ended badly: {log}"))?;
    println!(
        "{}: {} pictures equal the host's. The deepest stack is {bytes} bytes",
        core.name,
        expected.pictures.len()
    );
    let deepest = &expected.pictures[picture.parse::<usize>()?].0;
    ensure!(
        bytes.parse::<u32>()? <= STACK_LIMIT,
        "that is over {STACK_LIMIT}, in {deepest}"
    );
    if verbose {
        println!("in {deepest}");
    }
    Ok(())
}

fn next_picture<'a>(stream: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = u32::from_le_bytes(*stream.split_off(..4)?.first_chunk()?);
    stream.split_off(..length as usize)
}

/// The text of the defmt frames in `console`.
fn decode_log(sh: &Shell, elf: &Path, console: &[u8]) -> Result<String> {
    let table =
        Table::parse(&sh.read_binary_file(elf)?)?.context("the firmware has no defmt table")?;
    let mut decoder = table.new_stream_decoder();
    decoder.received(console);
    let lines = std::iter::from_fn(|| Some(decoder.decode().ok()?.display_message().to_string()));
    Ok(lines.collect::<Vec<_>>().join("\n"))
}
