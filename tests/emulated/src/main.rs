//! `cargo xtask qemu`: firmware, with its assembly kernels, must draw the host's very bytes.

mod board;
mod coverage;
mod worst_case;

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use defmt_decoder::Table;
use texlet::Error;
use texlet_emulated_firmware::{Cases, Load, Memory, OUTPUT_BYTES, SOURCE_BYTES, Sink};
use xshell::Shell;
use xtask::cores::{self, Core, Family, STRICT_ALIGN};
use xtask::{firmware, qemu, xtensa};

use crate::worst_case::Counted;

const USAGE: &str = "cargo xtask qemu [--core C]... [--seed N] [--cases COUNT] [--first NUMBER] [--overflow-checks] [--verbose]";
const DIFFERENCES_SHOWN: usize = 3;

/// The host's pictures, each with its description.
#[derive(Default)]
struct Expected {
    pictures: Vec<(String, Vec<u8>)>,
    refusals: Vec<String>,
    /// The work of each picture that is a draw, by its number.
    loads: BTreeMap<usize, Load>,
}

impl Sink for Expected {
    fn expect(&mut self, load: Load) {
        self.loads.insert(self.pictures.len(), load);
    }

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
    let overflow_checks = args.contains("--overflow-checks");
    let first = args.opt_value_from_str("--first")?.unwrap_or(0);
    let count: Option<u32> = args.opt_value_from_str("--cases")?;
    let cases = Cases {
        seed: args.opt_value_from_str("--seed")?.unwrap_or(1),
        numbers: first..first + count.unwrap_or(12000),
        scenes: count.is_none(),
    };
    ensure!(args.finish().is_empty(), "usage: {USAGE}");
    if chosen.is_empty() {
        chosen = cores::NAMED.to_vec();
    }

    let mut expected = Expected::default();
    let mut memory = Memory {
        source: &mut vec![0; SOURCE_BYTES],
        output: &mut vec![0; OUTPUT_BYTES],
    };
    texlet_emulated_firmware::run(&cases, &mut memory, &mut expected);
    if let [refusal, ..] = &expected.refusals[..] {
        bail!(
            "the host refused {} valid cases, such as: {refusal}",
            expected.refusals.len()
        );
    }
    let sh = xtask::shell()?;
    let mut built = Vec::new();
    for core in chosen {
        // Cores that share a Rust target are built to one path.
        let elf = xtask::out_dir("qemu")?.join(format!("{}.elf", core.name));
        sh.copy_file(build(&sh, core, overflow_checks)?, &elf)?;
        built.push((core, elf));
    }
    xtask::in_parallel(&sh, &built, |sh, (core, elf)| {
        check_core(sh, core, elf, &cases, &expected, overflow_checks, verbose).context(core.name)
    })?;
    if cases.scenes && built.iter().any(|(core, _)| **core == cores::M4F) {
        board::check(&sh).context("boards/qemu")?;
    }
    Ok(())
}

fn build(sh: &Shell, core: &Core, overflow_checks: bool) -> Result<PathBuf> {
    let checked = ["overflow-checks", "debug-assertions"]
        .map(|setting| format!("--config=profile.firmware.package.texlet.{setting}=true"));
    let checked = checked
        .iter()
        .filter(|_| overflow_checks)
        .map(String::as_str);
    if core.family() == Family::Xtensa {
        let example = [
            "--package=texlet-emulated-firmware",
            "--features=xtensa",
            "--example",
            "xtensa",
        ];
        let args = Vec::from_iter(example.into_iter().chain(checked));
        let library = xtensa::staticlib(sh, "xtensa", &args)?;
        let elf = library.with_file_name("firmware.elf");
        firmware::program(sh, core, &elf).arg(library).run()?;
        return Ok(elf);
    }
    let (cargo, dir) = firmware::cargo(sh, core, "build", "texlet-emulated-firmware");
    let traps = core.features.contains(&STRICT_ALIGN);
    cargo
        .arg("--features=firmware")
        .args(traps.then_some("--features=strict-align"))
        .args(checked)
        .run()?;
    Ok(dir.join("firmware"))
}

fn check_core(
    sh: &Shell,
    core: &Core,
    elf: &Path,
    cases: &Cases,
    expected: &Expected,
    overflow_checks: bool,
    verbose: bool,
) -> Result<()> {
    let trace = xtask::out_dir("qemu")?.join(format!("{}.trace", core.name));
    let run = |test_guard: bool| -> Result<_> {
        let orders = [
            cases.seed,
            cases.numbers.start,
            cases.numbers.end,
            cases.scenes.into(),
            test_guard.into(),
        ]
        .map(u32::to_le_bytes);
        let (output, failure) = qemu::Run::new(core, elf)
            .args(coverage::qemu_args(&trace))
            .input(orders.as_flattened())
            .output_and_failure()?;
        let log = match core.family() {
            Family::Xtensa => String::from_utf8(output.console)?.trim_end().to_owned(),
            _ => decode_log(sh, elf, &output.console)?,
        };
        Ok((output.bytes, log, failure))
    };
    let (_, log, _) = run(true)?;
    ensure!(
        log.starts_with("fault"),
        "a read past a buffer went unnoticed: {log}"
    );
    ensure!(
        coverage::check(sh, elf, &trace).is_err(),
        "kernels that never ran went unnoticed"
    );

    let (bytes, log, failure) = run(false)?;
    let (mut rest, mut differences) = (&bytes[..], Vec::new());
    let mut draws = Vec::new();
    for (number, (description, host)) in expected.pictures.iter().enumerate() {
        let Some((instructions, drawn)) = next_picture(&mut rest) else {
            bail!(
                "{log}\n{}\nwhile drawing {description}",
                failure.unwrap_or_default()
            );
        };
        draws.extend(expected.loads.get(&number).map(|&load| Counted {
            load,
            instructions,
            description,
        }));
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
    let summary = format!("drew {} pictures", expected.pictures.len());
    ensure!(
        failure.is_none() && log.ends_with(&summary),
        "the firmware ended badly: {log}"
    );
    // The most of something that the firmware met, and in which picture.
    let record = |unit: &str| -> Result<(u32, &str)> {
        let middle = format!(" {unit} in picture ");
        let line = log.lines().find_map(|line| line.split_once(&middle));
        let (most, picture) = line.with_context(|| format!("no {unit} in the log: {log}"))?;
        Ok((
            most.parse()?,
            &expected.pictures[picture.parse::<usize>()?].0,
        ))
    };
    let nearest = worst_case::nearest(core, &draws)?;
    let (bytes, deepest) = record("bytes of stack")?;
    println!(
        "{}: {} pictures equal the host's. The deepest stack is {bytes} bytes",
        core.name,
        expected.pictures.len()
    );
    // Overflow checks take stack that shipped code does not.
    ensure!(
        bytes <= STACK_LIMIT || overflow_checks,
        "that is over {STACK_LIMIT}, in {deepest}"
    );
    if verbose {
        println!("in {deepest}");
    }
    if let Some((share, draw)) = nearest {
        let (name, percent) = (core.name, 100.0 * share);
        println!("{name}: the slowest draw takes {percent:.0}% of its worst case");
        // Overflow checks take time too.
        ensure!(
            share <= 1.0 || overflow_checks,
            "that is over it, in {draw}"
        );
        ensure!(draw.instructions > 0, "no instruction was counted");
        if verbose {
            println!("in {draw}");
        }
    }
    // A few cases may divide nowhere, and reach few kernels.
    let is_whole_sweep = cases.scenes;
    if *core == cores::M0 {
        let (divisions, picture) = record("divisions")?;
        println!("m0: at most {divisions} divisions for 100 pixels in long runs");
        ensure!(divisions < 100, "a pixel loop divides in {picture}");
        ensure!(divisions > 0 || !is_whole_sweep, "no division was counted");
    }
    if is_whole_sweep {
        let kernels = coverage::check(sh, elf, &trace)?;
        println!("{}: all {kernels} functions of the kernels ran", core.name);
    }
    Ok(())
}

/// The instructions that its calls took, and its bytes.
fn next_picture<'a>(stream: &mut &'a [u8]) -> Option<(u32, &'a [u8])> {
    let mut word = || Some(u32::from_le_bytes(*stream.split_off(..4)?.first_chunk()?));
    let (instructions, length) = (word()?, word()?);
    Some((instructions, stream.split_off(..length as usize)?))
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
