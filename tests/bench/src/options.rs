//! The command line.

use anyhow::{Context, Result, ensure};
use xtask::cores::{self, Core};

use crate::aim::Aim;
use crate::case::Work;
use crate::cliffs::RECORDED_SEED;
use crate::measure::PEER_CORES;
use crate::memory;
use crate::program::Library;
use crate::workloads::Workload;

pub const USAGE: &str = "\
cargo xtask bench [OPTION...]

  --core C             only m0, m4f, m33, m55, rv32 or host
  --workload W         only this workload: a name, a pattern with one *, or `everyday`
  --interface I        only c or rust, with no peers and no flash figures
  --flash              only the workloads that have flash figures, with those figures
  --json               print one JSON array
  --profile            print instructions by function, for each chosen row or a sweep's worst
  --cliffs [SEED]      sweep every format and mode for slow corners
  --neighbours [SEED]  sweep variations of each chosen everyday row
  --pairs              set perspective beside turned sprites, and spans beside whole renders
  --case TEXT          only the cases of a sweep whose description holds this
  --flash-reads        count the misses of the RP2040's flash cache, and of a 32 kB one
  --check              fail on a new miss, or a figure more than 2% above the baseline
  --record             write the figures to the baseline and to the manual; the host's are
                       written only with `--core host`, and the misses with `--flash-reads`
  --manual             only write the manual's tables from the baseline, and measure nothing

--core and --workload take lists with commas. They and --case may be repeated. Sweeps run on the
M4F and the M0+, through C, unless told otherwise. With no workload chosen, --check and --record
take in the sweep for cliffs, and --record the manual's recipes.
";

/// A search through seeded cases.
#[derive(Clone, Copy, PartialEq)]
pub enum Sweep {
    Cliffs(u64),
    Neighbours(u64),
    Pairs,
}

pub struct Options {
    pub cores: Vec<&'static Core>,
    pub host: bool,
    pub workloads: Vec<String>,
    pub interface: Option<String>,
    pub cases: Vec<String>,
    pub json: bool,
    pub profile: bool,
    pub sweep: Option<Sweep>,
    pub flash: bool,
    pub flash_reads: bool,
    pub check: bool,
    pub record: bool,
    pub manual: bool,
}

impl Options {
    pub fn parse(mut args: pico_args::Arguments) -> Result<Self> {
        let names = list(&mut args, "--core")?;
        let emulated = names.iter().filter(|name| *name != "host");
        let mut options = Self {
            cores: emulated
                .map(|name| Core::named(name))
                .collect::<Result<_>>()?,
            host: names.iter().any(|name| name == "host"),
            workloads: list(&mut args, "--workload")?,
            interface: args.opt_value_from_str("--interface")?,
            cases: args.values_from_str("--case")?,
            json: args.contains("--json"),
            profile: args.contains("--profile"),
            flash: args.contains("--flash"),
            flash_reads: args.contains("--flash-reads"),
            check: args.contains("--check"),
            record: args.contains("--record"),
            manual: args.contains("--manual"),
            sweep: if args.contains("--cliffs") {
                Some(Sweep::Cliffs(seed(&mut args)?))
            } else if args.contains("--neighbours") {
                Some(Sweep::Neighbours(seed(&mut args)?))
            } else {
                args.contains("--pairs").then_some(Sweep::Pairs)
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
            !options.record || (interface.is_none() && !options.check),
            "--record needs both interfaces and the peers"
        );
        ensure!(
            options.sweep != Some(Sweep::Pairs) || interface != Some("rust"),
            "--pairs runs only through C"
        );
        if options.flash {
            options
                .workloads
                .extend(memory::WORKLOADS.map(String::from));
        }
        if names.is_empty() {
            options.host = options.runs_peers() && !options.record && !options.flash;
            options.cores = match options.sweep {
                Some(_) => PEER_CORES.to_vec(),
                None => cores::ALL.to_vec(),
            };
        }
        if options.sweep.is_some() && (options.record || options.check) {
            ensure!(
                options.sweep == Some(Sweep::Cliffs(RECORDED_SEED))
                    && options.interface.as_deref() != Some("rust")
                    && options.cores.iter().all(|core| PEER_CORES.contains(core)),
                "the only sweep with a baseline is --cliffs {RECORDED_SEED}, through C, on m4f and m0"
            );
        }
        Ok(options)
    }

    pub fn runs_peers(&self) -> bool {
        self.interface.is_none() && !self.check && self.sweep.is_none()
    }

    /// Linking for sizes would slow the tuning of one row.
    pub fn measures_flash(&self) -> bool {
        self.interface.is_none() || self.flash
    }

    pub fn guards_everything(&self) -> bool {
        (self.check || self.record)
            && self.workloads.is_empty()
            && self.interface.is_none()
            && !self.json
    }

    pub fn chooses(&self, name: &str) -> bool {
        self.workloads.is_empty() || self.workloads.iter().any(|pattern| matches(pattern, name))
    }

    /// Those of `all` that were asked for, and any that their limits are multiples of. Each
    /// pattern must match one, or one of `other_names`.
    pub fn chosen(&self, mut all: Vec<Workload>, other_names: &[&str]) -> Result<Vec<Workload>> {
        let picks = |pattern: &str, workload: &Workload| {
            matches(pattern, &workload.name)
                || (pattern == "everyday" && matches!(workload.case.work, Work::Screen(_)))
        };
        for pattern in &self.workloads {
            ensure!(
                all.iter().any(|workload| picks(pattern, workload))
                    || other_names.iter().any(|name| matches(pattern, name)),
                "no workload is called {pattern}; microcontrollers have {}",
                Vec::from_iter(all.iter().map(|workload| workload.name.as_str())).join(", ")
            );
        }
        let is_asked = |workload: &Workload| {
            self.workloads.is_empty()
                || self
                    .workloads
                    .iter()
                    .any(|pattern| picks(pattern, workload))
        };
        let measures = all.iter().filter_map(|workload| match workload.aim {
            Aim::Times(_, other) if is_asked(workload) && !self.profile => Some(other),
            _ => None,
        });
        let measures = Vec::from_iter(measures);
        all.retain(|workload| is_asked(workload) || measures.contains(&workload.name.as_str()));
        Ok(all)
    }

    pub fn libraries(&self, workload: &Workload) -> Vec<Library> {
        let interface = self.interface.as_deref().or(self.sweep.map(|_| "c"));
        let mut libraries = workload.libraries.to_vec();
        libraries.retain(|library| interface.is_none_or(|name| name == library.name()));
        libraries
    }
}

fn list(args: &mut pico_args::Arguments, option: &'static str) -> Result<Vec<String>> {
    let values: Vec<String> = args.values_from_str(option)?;
    Ok(values
        .iter()
        .flat_map(|value| value.split(','))
        .map(String::from)
        .collect())
}

fn seed(args: &mut pico_args::Arguments) -> Result<u64> {
    Ok(args
        .opt_free_from_str()
        .context(USAGE)?
        .unwrap_or(RECORDED_SEED))
}

fn matches(pattern: &str, name: &str) -> bool {
    match pattern.split_once('*') {
        Some((start, end)) => name
            .strip_prefix(start)
            .is_some_and(|rest| rest.ends_with(end)),
        None => pattern == name,
    }
}
