//! Turns workloads into rows. No figure counts until its output has been checked.

use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use xtask::cores::Core;

use crate::case::{Prepared, Work};
use crate::cycles;
use crate::program::{self, Builder, Library, Measured};
use crate::report::{Row, rounded};
use crate::workloads::Workload;

/// QEMU boots once for at most this many jobs.
const JOBS_A_BOOT: usize = 24;

/// A workload, measured on one core after another.
pub struct Runner {
    pub workload: Workload,
    prepared: OnceLock<Prepared>,
    accepted: OnceLock<Accepted>,
}

/// The output that the reference model accepted, which every later run must equal.
struct Accepted {
    output: Vec<u8>,
    psnr_db: Option<f64>,
}

/// Each runner's row through `library`, with no limits yet. A wrong picture costs only its own row.
pub fn rows(
    builder: &mut Builder,
    library: Library,
    runners: &[&Runner],
) -> Result<Vec<Result<Row>>> {
    let (core, elf) = (builder.core, builder.harness(library)?);
    let boots = Vec::from_iter(runners.chunks(JOBS_A_BOOT));
    let rows = xtask::in_parallel(builder.sh, &boots, |_, runners| {
        let cases = Vec::from_iter(runners.iter().map(|runner| runner.case()));
        let runs = runners
            .iter()
            .zip(program::measure_each(core, &elf, &cases)?);
        Ok(Vec::from_iter(
            runs.map(|(runner, run)| runner.row(core, library, run?)),
        ))
    })?;
    Ok(rows.into_iter().flatten().collect())
}

impl Runner {
    pub fn new(workload: Workload) -> Self {
        Self {
            workload,
            prepared: OnceLock::new(),
            accepted: OnceLock::new(),
        }
    }

    pub fn case(&self) -> &Prepared {
        self.prepared.get_or_init(|| self.workload.case.prepare())
    }

    /// The cycles for each pixel of an M0+ row that has been accepted.
    pub fn cycles(&self, builder: &mut Builder, library: Library) -> Result<f64> {
        let elf = builder.harness(library)?;
        let counted = cycles::count(builder.sh, &elf, &[self.case()], None)?.remove(0);
        ensure!(
            counted.output == self.output()?,
            "rp2040js and QEMU give different bytes"
        );
        Ok(self.per_unit(counted.cycles))
    }

    /// What `peer` takes for each pixel.
    pub fn peer_figure(&self, builder: &mut Builder, peer: Library) -> Result<f64> {
        let measured = program::measure(builder.core, &builder.harness(peer)?, self.case())?;
        self.case()
            .check_peer(&measured.output)
            .context(peer.name())?;
        Ok(self.per_unit(measured.instructions))
    }

    /// The bytes that were accepted.
    pub fn output(&self) -> Result<&[u8]> {
        Ok(&self
            .accepted
            .get()
            .context("no output was accepted")?
            .output)
    }

    fn per_unit(&self, count: u32) -> f64 {
        rounded(f64::from(count) / self.case().units)
    }

    fn row(&self, core: &Core, library: Library, measured: Measured) -> Result<Row> {
        let per_pixel = self.per_unit(measured.instructions);
        let accepted = self.accept(measured.output);
        let accepted = accepted.with_context(|| format!("{per_pixel} does not count"))?;
        let mut quoted_peers = self.workload.quoted_peers.iter();
        Ok(Row {
            workload: self.workload.name.clone(),
            core: core.name.into(),
            interface: library.name().into(),
            per_pixel,
            stack_bytes: measured.stack_bytes,
            psnr_db: accepted.psnr_db,
            quoted_peer_per_pixel: quoted_peers
                .find(|peer| peer.0 == core.name)
                .map(|peer| peer.1),
            ..Row::default()
        })
    }

    fn accept(&self, output: Vec<u8>) -> Result<&Accepted> {
        let (case, earlier) = (self.case(), self.accepted.get());
        if let Some(earlier) = earlier.filter(|earlier| earlier.output == output) {
            return Ok(earlier);
        }
        case.check(&output)?;
        let promises_same_bytes = !matches!(case.case.work, Work::Read(..));
        ensure!(
            earlier.is_none() || !promises_same_bytes,
            "the bytes differ from an earlier core's or interface's"
        );
        let mut psnr_db = None;
        if let Some(least) = self.workload.least_psnr {
            let psnr = *psnr_db.insert(rounded(case.psnr(&output)));
            ensure!(
                psnr >= least,
                "the picture reaches {psnr} dB, under {least}"
            );
        }
        Ok(self.accepted.get_or_init(|| Accepted { output, psnr_db }))
    }
}
