//! The command line.

use anyhow::{Context, Result, ensure};
use xtask::cores::{self, Core};

use crate::program::Library;
use crate::workloads::Workload;

pub const USAGE: &str = "\
cargo xtask bench [OPTION...]

  --core C         only m0, m4f, m33, m55, rv32 or host; may be repeated
  --workload W     only this workload; may be repeated
  --interface I    only c or rust, and no peers
  --json           print one JSON array
  --profile        print each chosen row's instructions by function
  --cliffs [SEED]  search every format and mode for the slowest rows, by default on the M4F
  --case TEXT      with --cliffs, only cases whose description holds this; may be repeated
  --flash-reads    count the misses of the RP2040's flash cache
  --check          fail if a figure is more than 2% above the baseline; runs no peers
  --record         write the figures to the baseline and to docs/performance.md; the host's
                   are written only with `--core host`, the slow corners with `--cliffs`, and
                   the misses with `--flash-reads`
";

pub struct Options {
    pub cores: Vec<&'static Core>,
    pub host: bool,
    pub workloads: Vec<String>,
    pub interface: Option<String>,
    pub cases: Vec<String>,
    pub json: bool,
    pub profile: bool,
    pub cliffs: Option<u64>,
    pub flash_reads: bool,
    pub check: bool,
    pub record: bool,
}

impl Options {
    pub fn parse(mut args: pico_args::Arguments) -> Result<Self> {
        let names: Vec<String> = args.values_from_str("--core")?;
        let emulated = names.iter().filter(|name| *name != "host");
        let mut options = Self {
            cores: emulated
                .map(|name| Core::named(name))
                .collect::<Result<_>>()?,
            host: names.iter().any(|name| name == "host"),
            workloads: args.values_from_str("--workload")?,
            interface: args.opt_value_from_str("--interface")?,
            cases: args.values_from_str("--case")?,
            json: args.contains("--json"),
            profile: args.contains("--profile"),
            flash_reads: args.contains("--flash-reads"),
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
            !options.record || options.runs_peers() || options.cliffs.is_some(),
            "--record needs both interfaces and the peers"
        );
        if names.is_empty() {
            options.host = options.runs_peers() && !options.record;
            options.cores = if options.cliffs.is_some() {
                vec![&cores::M4F]
            } else {
                cores::ALL.to_vec()
            };
        }
        Ok(options)
    }

    pub fn runs_peers(&self) -> bool {
        self.interface.is_none() && !self.check
    }

    pub fn chooses(&self, workload: &str) -> bool {
        self.workloads.is_empty() || self.workloads.iter().any(|name| name == workload)
    }

    pub fn libraries(&self, workload: &Workload) -> Vec<Library> {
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
