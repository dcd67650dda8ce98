//! Turns a workload into rows. No figure counts until its output has been checked.

use anyhow::{Context, Result, ensure};

use crate::case::{Prepared, Work};
use crate::program::{self, Builder, Library};
use crate::report::{Row, rounded};
use crate::workloads::Workload;
use crate::{cycles, memory};

/// A workload, measured on one core after another.
pub struct Runner {
    pub workload: Workload,
    pub case: Prepared,
    /// The output that the reference model accepted, which every later run must equal.
    accepted: Option<Vec<u8>>,
    psnr_db: Option<f64>,
}

impl Runner {
    pub fn new(workload: Workload) -> Self {
        Self {
            case: workload.case.prepare(),
            workload,
            accepted: None,
            psnr_db: None,
        }
    }

    pub fn row(&mut self, builder: &mut Builder, library: Library) -> Result<Row> {
        let measured =
            program::measure(builder.core, &builder.harness(library)?, &self.case.input)?;
        let per_pixel = rounded(f64::from(measured.instructions) / self.case.units());
        self.accept(&measured.output)
            .map_err(|error| error.context(format!("{per_pixel} does not count")))?;
        let aim = self.workload.limit_and_goal(builder.core);
        let mut row = Row {
            workload: self.workload.name.into(),
            core: builder.core.name.into(),
            interface: library.name().into(),
            per_pixel,
            stack_bytes: measured.stack_bytes,
            limit: aim.map(|[limit, _]| limit),
            goal: aim.map(|[_, goal]| goal),
            psnr_db: self.psnr_db,
            ..Row::default()
        };
        if self.workload.name == "rotate-bilinear" {
            memory::measure(builder, library, &self.case, &measured.output, &mut row)?;
        }
        Ok(row)
    }

    /// The cycles for each pixel of an M0+ row that has been accepted.
    pub fn cycles(&self, builder: &mut Builder, library: Library) -> Result<f64> {
        let (elf, accepted) = (
            builder.harness(library)?,
            self.accepted.as_deref().unwrap_or_default(),
        );
        let [cycles, _] = cycles::count(builder.sh, &elf, &self.case.input, accepted, None)?;
        Ok(rounded(f64::from(cycles) / self.case.units()))
    }

    /// What `peer` takes for each pixel.
    pub fn peer_figure(&self, builder: &mut Builder, peer: Library) -> Result<f64> {
        let measured = program::measure(builder.core, &builder.harness(peer)?, &self.case.input)?;
        self.case
            .check_peer(&measured.output)
            .context(peer.name())?;
        Ok(rounded(
            f64::from(measured.instructions) / self.case.units(),
        ))
    }

    fn accept(&mut self, output: &[u8]) -> Result<()> {
        if self.accepted.as_deref() == Some(output) {
            return Ok(());
        }
        self.case.check(output)?;
        let promises_same_bytes = !matches!(self.case.case.work, Work::Read(..));
        ensure!(
            self.accepted.is_none() || !promises_same_bytes,
            "the bytes differ from an earlier core's or interface's"
        );
        if let Some(least) = self.workload.least_psnr {
            let psnr = rounded(self.case.psnr(output));
            ensure!(
                psnr >= least,
                "the picture reaches {psnr} dB, under {least}"
            );
            self.psnr_db = Some(psnr);
        }
        self.accepted = Some(output.to_vec());
        Ok(())
    }
}
