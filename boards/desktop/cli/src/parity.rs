//! `texlet parity`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

const ABOUT: &str =
    "Each feature's worst case is saved as FEATURE-WAY.png: the CPU's reads, the GPU's, and their
difference, in which white is the limit. floor-0.png and floor-45.png show a floor as trilinear,
the driver's anisotropy, texlet's and the truth.";

/// Compares this machine's GPU with texlet's own reads, and prints the worst error of each feature
#[derive(Args)]
#[command(after_help = ABOUT)]
pub struct Parity {
    /// The folder for the pictures
    #[arg(default_value = "parity")]
    folder: PathBuf,
}

impl Parity {
    #[cfg(not(feature = "gpu"))]
    pub fn run(self) -> Result<()> {
        anyhow::bail!(crate::backend::NO_GPU)
    }

    #[cfg(feature = "gpu")]
    pub fn run(self) -> Result<()> {
        report::run(&self.folder)
    }
}

#[cfg(feature = "gpu")]
mod report {
    use std::io::{Write, stdout};
    use std::path::Path;
    use std::process::{self, Command};
    use std::{env, fs};

    use anyhow::{Context, Result, ensure};
    use texlet_gpu::Gpu;
    use texlet_gpu::parity::{self, Floor, PRECISE_LAVAPIPE, Picture, Row, Tolerance};

    pub fn run(folder: &Path) -> Result<()> {
        let gpu = Gpu::new()?;
        let (name, value) = PRECISE_LAVAPIPE;
        if parity::is_lavapipe(&gpu) && env::var_os(name).is_none() {
            // A running program cannot safely change its own environment.
            let mut again = Command::new(env::current_exe()?);
            let status = again
                .args(env::args_os().skip(1))
                .env(name, value)
                .status()?;
            process::exit(status.code().unwrap_or(1));
        }
        fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
        let save = |name: &str, picture: &Picture| {
            texlet_assets::write_png(
                &folder.join(name).with_extension("png"),
                &picture.texture(),
                0,
            )
        };
        let (tolerance, mut out, mut failed) = (Tolerance::of(&gpu), stdout(), Vec::new());
        writeln!(
            out,
            "adapter: {gpu}\ntolerance: {tolerance:?}; errors are in levels of 255\n"
        )?;

        writeln!(out, "feature           way       cases    error  limit")?;
        for row in parity::sweep(&gpu, tolerance)? {
            let name = format!("{}-{}", row.feature, row.way.name());
            save(&name, &row.picture)?;
            if row.passes() {
                writeln!(out, "{}  ok", columns(&row))?;
            } else {
                writeln!(out, "{}  FAILED with {}", columns(&row), row.case)?;
                failed.push(name);
            }
        }

        writeln!(out, "\nplanted fault     way       cases    error  limit")?;
        for row in parity::faults(&gpu, tolerance)? {
            writeln!(
                out,
                "{}  {}",
                columns(&row),
                if row.passes() { "MISSED" } else { "caught" }
            )?;
            failed.extend(row.passes().then(|| row.feature.to_owned()));
        }

        writeln!(out, "\nPSNR in dB  trilinear   driver    exact      cpu")?;
        for roll in [0_u8, 45] {
            let (name, floor) = (format!("floor-{roll}"), Floor::compare(&gpu, roll.into())?);
            save(&name, &floor.picture)?;
            let figures = [floor.trilinear, floor.driver, floor.exact, floor.cpu];
            let figures = figures.map(|decibels| format!("{decibels:9.1}")).concat();
            writeln!(
                out,
                "{name:12}{figures}  {}",
                if floor.passes() { "ok" } else { "FAILED" }
            )?;
            failed.extend((!floor.passes()).then_some(name));
        }
        writeln!(out, "\npictures: {}", folder.display())?;
        ensure!(
            failed.is_empty(),
            "this GPU is outside the limits on {}",
            failed.join(", ")
        );
        Ok(())
    }

    fn columns(
        Row {
            feature,
            way,
            cases,
            error,
            limit,
            ..
        }: &Row,
    ) -> String {
        format!(
            "{feature:18}{:9}{cases:6}{error:9.3}{limit:7.1}",
            way.name()
        )
    }
}
