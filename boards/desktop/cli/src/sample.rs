//! `texlet sample`.

use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::Args;
use texlet::{Cube, Sampler, Texture};

use crate::lines;
use crate::values::{FILTERS, Sampling, one_of};

const EXAMPLES: &str =
    "Each line is `u v`, `u v level` or `u v dudx dvdx dudy dvdy`; for a cube, `x y z` or
`x y z level`. Each answer is `r g b a` in linear light, with straight alpha.

Examples:
  echo 0.5 0.5 | texlet sample dial.png
  echo 0.5 0.5 0.1 0 0 0.01 | texlet sample floor.dds --anisotropy 16
  echo 0 1 0 | texlet sample sky.dds";

/// Reads a texture at each coordinate given on standard input
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Sample {
    /// An image, DDS or KTX2 file
    file: PathBuf,
    /// `nearest` and `bilinear` read level 0 only
    #[arg(long, default_value = "trilinear", value_parser = one_of(FILTERS), ignore_case = true, help_heading = "Sampler")]
    filter: Sampler,
    #[command(flatten)]
    sampling: Sampling,
}

impl Sample {
    pub fn run(self) -> Result<()> {
        let sampler = self.sampling.sampler(self.filter)?;
        let asset = texlet_assets::load(&[&self.file], &self.sampling.options(self.filter, None))?;
        let (texture, cube) = (asset.texture(), asset.cube());
        let mut input = BufReader::with_capacity(1 << 16, io::stdin().lock());
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        let (mut text, mut numbers, mut line_number) = (String::new(), Vec::new(), 1_u64);
        while input
            .read_line(&mut text)
            .with_context(|| format!("line {line_number}"))?
            > 0
        {
            // A lone CR ends a line too.
            for line in text.trim_end_matches(['\r', '\n']).split('\r') {
                let place = || format!("line {line_number}");
                lines::parse(line, &mut numbers).with_context(place)?;
                if !numbers.is_empty() {
                    let color = match &cube {
                        Some(cube) => read_cube(cube, &sampler, &numbers),
                        None => read(&texture, &sampler, &numbers),
                    };
                    let [red, green, blue, alpha] = color.with_context(place)?;
                    writeln!(out, "{red:.6} {green:.6} {blue:.6} {alpha:.6}")?;
                }
                line_number += 1;
            }
            text.clear();
            // Someone may be waiting for the answers so far before they send more.
            if !input.buffer().contains(&b'\n') {
                out.flush()?;
            }
        }
        Ok(())
    }
}

fn read(texture: &Texture, sampler: &Sampler, numbers: &[f32]) -> Result<[f32; 4]> {
    Ok(match *numbers {
        [u, v] => texture.sample(sampler, [u, v]),
        [u, v, level] => texture.sample_level(sampler, [u, v], level),
        [u, v, dudx, dvdx, dudy, dvdy] => {
            texture.sample_grad(sampler, [u, v], [dudx, dvdx], [dudy, dvdy])
        }
        _ => bail!(
            "expected 2, 3 or 6 numbers (u v, then a level or 4 derivatives), not {}",
            numbers.len()
        ),
    })
}

fn read_cube(cube: &Cube, sampler: &Sampler, numbers: &[f32]) -> Result<[f32; 4]> {
    Ok(match *numbers {
        [x, y, z] => cube.sample(sampler, [x, y, z]),
        [x, y, z, level] => cube.sample_level(sampler, [x, y, z], level),
        _ => bail!(
            "expected 3 or 4 numbers for a cube (x y z, then a level), not {}",
            numbers.len()
        ),
    })
}
