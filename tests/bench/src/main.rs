//! `cargo xtask bench`: what texlet and its peers cost on emulated microcontrollers.

mod baseline;
mod case;
mod cliffs;
mod manual;
mod memory;
mod picture;
mod profile;
mod program;
mod report;
mod runner;
mod workloads;

use anyhow::{Context, Result, ensure};
use xshell::Shell;
use xtask::cores::{self, Core};

use crate::program::{Builder, Library};
use crate::report::{Row, rounded};
use crate::runner::Runner;
use crate::workloads::{Aim, Workload};

const USAGE: &str = "\
cargo xtask bench [OPTION...]

  --core C         only m0, m4f, m33, m55 or rv32; may be repeated
  --workload W     only this workload; may be repeated
  --interface I    only c or rust, and no peers
  --json           print one JSON array
  --profile        print each chosen row's instructions by function
  --cliffs [SEED]  search every format and mode for the slowest rows, by default on the M4F
  --check          fail if a figure is more than 2% above the baseline; runs no peers
  --record         write the figures to the baseline and to docs/performance.md
";

struct Options {
    cores: Vec<&'static Core>,
    workloads: Vec<String>,
    interface: Option<String>,
    json: bool,
    profile: bool,
    cliffs: Option<u64>,
    check: bool,
    record: bool,
}

impl Options {
    fn parse(mut args: pico_args::Arguments) -> Result<Self> {
        let mut options = Self {
            cores: args.values_from_fn("--core", Core::named)?,
            workloads: args.values_from_str("--workload")?,
            interface: args.opt_value_from_str("--interface")?,
            json: args.contains("--json"),
            profile: args.contains("--profile"),
            check: args.contains("--check"),
            record: args.contains("--record"),
            cliffs: match args.contains("--cliffs") {
                true => args.opt_free_from_str().context(USAGE)?.or(Some(1)),
                false => None,
            },
        };
        let rest = args.finish();
        ensure!(rest.is_empty(), "cannot use {rest:?}\n\n{USAGE}");
        let interface = options.interface.as_deref();
        ensure!(
            matches!(interface, None | Some("c" | "rust")),
            "the interface is c or rust"
        );
        ensure!(
            !options.record || options.runs_peers(),
            "--record needs both interfaces and the peers"
        );
        if options.cores.is_empty() {
            options.cores = if options.cliffs.is_some() {
                vec![&cores::M4F]
            } else {
                cores::ALL.to_vec()
            };
        }
        Ok(options)
    }

    fn runs_peers(&self) -> bool {
        self.interface.is_none() && !self.check
    }

    fn libraries(&self, workload: &Workload) -> Vec<Library> {
        let is_chosen = |library: &Library| {
            self.interface
                .as_ref()
                .is_none_or(|name| name == library.name())
        };
        workload
            .libraries
            .iter()
            .copied()
            .filter(is_chosen)
            .collect()
    }
}

fn main() -> std::process::ExitCode {
    xtask::exit_code(run())
}

fn run() -> Result<()> {
    let mut args = pico_args::Arguments::from_env();
    if args.contains(["-h", "--help"]) {
        print!("{USAGE}");
        return Ok(());
    }
    let (sh, options) = (xtask::shell()?, Options::parse(args)?);
    let mut workloads = workloads::all();
    let names: Vec<_> = workloads.iter().map(|workload| workload.name).collect();
    for name in &options.workloads {
        ensure!(
            names.contains(&name.as_str()),
            "no workload is called {name}; there are {}",
            names.join(", ")
        );
    }
    if let Some(seed) = options.cliffs {
        for core in &options.cores {
            let mut builder = Builder::new(&sh, core);
            for library in options.libraries(&workloads[0]) {
                cliffs::print(&mut builder, library, seed)?;
            }
        }
        return Ok(());
    }
    workloads.retain(|workload| {
        options.workloads.is_empty() || options.workloads.iter().any(|name| name == workload.name)
    });
    let mut runners: Vec<_> = workloads.into_iter().map(Runner::new).collect();
    if options.profile {
        return print_profiles(&sh, &options, &runners);
    }

    let (mut rows, mut failures) = (Vec::new(), 0);
    for core in &options.cores {
        let (mut builder, first) = (Builder::new(&sh, core), rows.len());
        for runner in &mut runners {
            // A failed build ends the run, where a wrong picture costs only its own rows.
            for library in options.libraries(&runner.workload) {
                builder.harness(library)?;
            }
            if let Err(error) = add_rows(&options, &mut builder, runner, &mut rows) {
                eprintln!("{} on {}: {error:#}", runner.workload.name, core.name);
                failures += 1;
            }
        }
        if !options.json {
            report::print(&rows[first..]);
        }
    }
    if options.json {
        print!("{}", report::json(&rows)?);
    }
    ensure!(failures == 0, "{failures} workloads failed");
    if options.record {
        baseline::record(&sh, &rows, &names)?;
    }
    if options.check {
        let recorded = baseline::read(&sh)?;
        baseline::check(&recorded, &rows)?;
        manual::check(&sh, &recorded)?;
    }
    Ok(())
}

fn add_rows(
    options: &Options,
    builder: &mut Builder,
    runner: &mut Runner,
    rows: &mut Vec<Row>,
) -> Result<()> {
    let peer = runner.workload.peer.filter(|_| options.runs_peers());
    let peer_figure = peer
        .map(|peer| runner.peer_figure(builder, peer))
        .transpose()?;
    for library in options.libraries(&runner.workload) {
        let mut row = runner.row(builder, library).context(library.name())?;
        (row.peer, row.peer_per_pixel) = (peer.map(|peer| peer.name().into()), peer_figure);
        if let Aim::Times(times, other) = runner.workload.aim {
            let other = rows
                .iter()
                .find(|known| known.key() == [other, &row.core, &row.interface]);
            row.limit = other.map(|other| rounded(times * other.per_pixel));
        }
        rows.push(row);
    }
    Ok(())
}

fn print_profiles(sh: &Shell, options: &Options, runners: &[Runner]) -> Result<()> {
    for core in &options.cores {
        let mut builder = Builder::new(sh, core);
        for runner in runners {
            for library in options.libraries(&runner.workload) {
                println!(
                    "\n{} on {} through {}",
                    runner.workload.name,
                    core.name,
                    library.name()
                );
                profile::print(sh, core, &builder.harness(library)?, &runner.case)?;
            }
        }
    }
    Ok(())
}
