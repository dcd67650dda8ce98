//! `cargo xtask bench`: what texlet and its peers cost on emulated microcontrollers and the host.

mod aim;
mod art;
mod baseline;
mod case;
mod cliffs;
mod cycles;
mod everyday;
mod figure;
mod flash_reads;
mod host;
mod manual;
mod measure;
mod memory;
mod neighbours;
mod options;
mod pairs;
mod picture;
mod profile;
mod program;
mod report;
mod runner;
mod summary;
mod sweep;
mod table;
mod verify;
mod workloads;

use anyhow::{Result, ensure};
use xshell::Shell;
use xtask::cores::{self, Core};

use crate::baseline::Baseline;
use crate::measure::PEER_CORES;
use crate::options::{Options, Sweep, USAGE};
use crate::program::Builder;
use crate::runner::Runner;
use crate::workloads::Workload;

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
    if options.manual {
        manual::write(&sh, &Baseline::ROWS.read(&sh)?)?;
        return manual::write_cliffs(&sh, &Baseline::CLIFFS.read(&sh)?);
    }
    if options.flash_reads {
        return flash_reads::run(&sh, options.record);
    }
    let builder = |core: &&'static Core| Builder::new(&sh, core);
    let mut builders = Vec::from_iter(options.cores.iter().map(builder));
    if let Some(sweep) = options.sweep {
        return run_sweep(&sh, &mut builders, sweep, &options);
    }
    let rows = run_rows(&sh, &mut builders, &options);
    builders.retain(|builder| PEER_CORES.contains(&builder.core));
    if !options.guards_everything() || builders.is_empty() {
        return rows;
    }
    // One failure does not hide the next.
    let sweep = Sweep::Cliffs(cliffs::RECORDED_SEED);
    let options = Options {
        sweep: Some(sweep),
        ..options
    };
    let cliffs = run_sweep(&sh, &mut builders, sweep, &options);
    if let (Err(error), Err(_)) = (&cliffs, &rows) {
        eprintln!("error: {error:#}");
    }
    rows.and(cliffs)
}

/// The named workloads, on microcontrollers and the host.
fn run_rows(sh: &Shell, builders: &mut [Builder], options: &Options) -> Result<()> {
    let mut host_workloads = host::workloads();
    host_workloads.retain(|workload| options.host && options.chooses(workload.name));
    let host_names = Vec::from_iter(host_workloads.iter().map(|workload| workload.name));
    let runners = runners(options.chosen(all_workloads(), &host_names)?);
    if options.profile {
        return builders.iter_mut().try_for_each(|builder| {
            runners
                .iter()
                .try_for_each(|runner| print_profile(builder, runner, options))
        });
    }

    let (mut rows, mut faults) = (Vec::new(), Vec::new());
    for builder in builders {
        let of_core = measure::rows(builder, &runners, options, &mut faults)?;
        if options.check && options.workloads.is_empty() && *builder.core == cores::M0 {
            flash_reads::check(builder)?;
        }
        if !options.json {
            report::print(&of_core);
        }
        rows.extend(of_core);
    }
    let host_rows = host::measure(sh, &host_workloads, options.runs_peers())?;
    if options.json {
        let lines = rows
            .iter()
            .map(serde_json::to_string)
            .chain(host_rows.iter().map(serde_json::to_string));
        print!("{}", report::json_array(lines)?);
    } else if !host_rows.is_empty() {
        host::print(&host_rows);
    }
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    if options.record {
        manual::write(sh, &Baseline::ROWS.record(sh, &rows, &all_workloads())?)?;
        if options.host && options.workloads.is_empty() {
            manual::write_host(sh, &host_rows)?;
        }
        if options.guards_everything() && options.cores.contains(&&cores::M4F) {
            xtask::c::recipes::record(sh)?;
        }
    }
    if options.check {
        let recorded = Baseline::ROWS.read(sh)?;
        baseline::check(&recorded, &rows)?;
        manual::check(sh, &recorded)?;
        baseline::check_thin_sprite(&rows)?;
        baseline::check_lvgl_refresh(&recorded)?;
    }
    Ok(())
}

/// A sweep's seeded cases.
fn run_sweep(sh: &Shell, builders: &mut [Builder], sweep: Sweep, options: &Options) -> Result<()> {
    let mut cases = match sweep {
        Sweep::Cliffs(seed) => cliffs::workloads(seed),
        Sweep::Pairs => pairs::workloads(),
        Sweep::Neighbours(seed) => {
            let rows = options.chosen(everyday::workloads(), &[])?;
            rows.iter()
                .flat_map(|row| neighbours::of(row, seed))
                .collect()
        }
    };
    let only = &options.cases;
    cases.retain(|case| only.is_empty() || only.iter().any(|text| case.name.contains(text)));
    ensure!(!cases.is_empty(), "no case holds any of {only:?}");
    let runners = runners(cases);

    let (mut rows, mut faults) = (Vec::new(), Vec::new());
    for builder in builders {
        let of_core = measure::rows(builder, &runners, options, &mut faults)?;
        if !options.json {
            match sweep {
                Sweep::Cliffs(_) => report::print_cliffs(&of_core),
                Sweep::Pairs => report::print_cases("pairs", &of_core, of_core.iter()),
                Sweep::Neighbours(_) => report::print_neighbours(&of_core),
            }
        }
        if let Some(worst) = report::worst_first(&of_core)
            .first()
            .filter(|_| options.profile)
        {
            let mut named = runners
                .iter()
                .filter(|runner| runner.workload.name == worst.workload);
            named.try_for_each(|runner| print_profile(builder, runner, options))?;
        }
        rows.extend(of_core);
    }
    if options.json {
        print!(
            "{}",
            report::json_array(rows.iter().map(serde_json::to_string))?
        );
    }
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    if options.record {
        let cases = cliffs::workloads(cliffs::RECORDED_SEED);
        manual::write_cliffs(sh, &Baseline::CLIFFS.record(sh, &rows, &cases)?)?;
    }
    if options.check {
        let recorded = Baseline::CLIFFS.read(sh)?;
        baseline::check(&recorded, &rows)?;
        manual::check_cliffs(sh, &recorded)?;
    }
    Ok(())
}

fn all_workloads() -> Vec<Workload> {
    everyday::workloads()
        .into_iter()
        .chain(workloads::all())
        .collect()
}

fn runners(workloads: Vec<Workload>) -> Vec<Runner> {
    workloads.into_iter().map(Runner::new).collect()
}

fn print_profile(builder: &mut Builder, runner: &Runner, options: &Options) -> Result<()> {
    for library in options.libraries(&runner.workload) {
        let (name, core) = (&runner.workload.name, builder.core);
        println!("\n{name} on {} through {}", core.name, library.name());
        profile::print(builder.sh, core, &builder.harness(library)?, runner.case())?;
    }
    Ok(())
}
