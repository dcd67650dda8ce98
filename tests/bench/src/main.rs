//! `cargo xtask bench`: what texlet and its peers cost on emulated microcontrollers and the host.

mod baseline;
mod case;
mod cliffs;
mod cycles;
mod flash_reads;
mod host;
mod manual;
mod memory;
mod options;
mod picture;
mod profile;
mod program;
mod report;
mod runner;
mod workloads;

use anyhow::{Context, Result, ensure};
use xshell::Shell;
use xtask::cores;

use crate::options::{Options, USAGE};
use crate::program::Builder;
use crate::report::{Row, rounded};
use crate::runner::Runner;
use crate::workloads::Aim;

/// Peers are compared on two cores only, since LVGL is slow to compile.
const PEER_CORES: [&cores::Core; 2] = [&cores::M0, &cores::M4F];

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
    let mut host_workloads = host::workloads();
    for name in &options.workloads {
        let on_host = options.host && host_workloads.iter().any(|workload| workload.name == name);
        ensure!(
            on_host || names.contains(&name.as_str()),
            "no workload is called {name}; microcontrollers have {}",
            names.join(", ")
        );
    }
    if options.flash_reads {
        return flash_reads::run(&sh, options.record);
    }
    if let Some(seed) = options.cliffs {
        for core in &options.cores {
            let mut builder = Builder::new(&sh, core);
            for library in options.libraries(&workloads[0]) {
                cliffs::run(&mut builder, library, seed, &options)?;
            }
        }
        return Ok(());
    }
    workloads.retain(|workload| !options.cores.is_empty() && options.chooses(workload.name));
    host_workloads.retain(|workload| options.host && options.chooses(workload.name));
    let mut runners: Vec<_> = workloads.into_iter().map(Runner::new).collect();
    if options.profile {
        return print_profiles(&sh, &options, &runners);
    }

    let (mut rows, mut failures) = (Vec::new(), 0);
    for core in &options.cores {
        let (mut builder, first) = (Builder::new(&sh, core), rows.len());
        for runner in &mut runners {
            if matches!(runner.workload.aim, Aim::HalfOfPeer) && !PEER_CORES.contains(core) {
                continue;
            }
            // A failed build ends the run, where a wrong picture costs only its own rows.
            for library in options.libraries(&runner.workload) {
                builder.harness(library)?;
            }
            if let Err(error) = add_rows(&options, &mut builder, runner, &mut rows) {
                eprintln!("{} on {}: {error:#}", runner.workload.name, core.name);
                failures += 1;
            }
        }
        if options.check && **core == cores::M0 {
            flash_reads::check(&mut builder)?;
        }
        if !options.json {
            report::print(&rows[first..]);
        }
    }
    let host_rows = host::measure(&sh, &host_workloads, options.runs_peers())?;
    if options.json {
        let lines = rows
            .iter()
            .map(serde_json::to_string)
            .chain(host_rows.iter().map(serde_json::to_string));
        print!("{}", report::json_array(lines)?);
    } else if !host_rows.is_empty() {
        host::print(&host_rows);
    }
    ensure!(failures == 0, "{failures} workloads failed");
    if options.record {
        baseline::record(&sh, &rows, &names)?;
        if options.host && options.workloads.is_empty() {
            manual::write_host(&sh, &host_rows)?;
        }
    }
    if options.check {
        let recorded = baseline::read(&sh)?;
        baseline::check(&recorded, &rows)?;
        manual::check(&sh, &recorded)?;
        baseline::check_thin_sprite(&rows)?;
        baseline::check_lvgl_refresh(&recorded)?;
    }
    Ok(())
}

fn add_rows(
    options: &Options,
    builder: &mut Builder,
    runner: &mut Runner,
    rows: &mut Vec<Row>,
) -> Result<()> {
    let has_peers = options.runs_peers() && PEER_CORES.contains(&builder.core);
    let peer = runner.workload.peer.filter(|_| has_peers);
    let peer_figure = peer
        .map(|peer| runner.peer_figure(builder, peer))
        .transpose()?;
    for library in options.libraries(&runner.workload) {
        let mut row = runner.row(builder, library).context(library.name())?;
        (row.peer, row.peer_per_pixel) = (peer.map(|peer| peer.name().into()), peer_figure);
        if has_peers && *builder.core == cores::M0 && row.limit.is_some() {
            row.rp2040_cycles = Some(runner.cycles(builder, library)?);
        }
        if let Aim::Times(times, other) = runner.workload.aim {
            let other = rows
                .iter()
                .find(|known| known.key() == [other, &row.core, &row.interface]);
            row.limit = other.map(|other| rounded(times * other.per_pixel));
        }
        if let Aim::HalfOfPeer = runner.workload.aim {
            row.limit = peer_figure.map(|figure| rounded(figure / 2.0));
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
