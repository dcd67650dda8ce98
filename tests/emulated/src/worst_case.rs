//! The formula for a draw's worst case. Its terms are read from the manual, so the two cannot part.

use std::fmt;

use anyhow::{Context, Result};
use texlet_emulated_firmware::{Kind, Load};
use xtask::cores::Core;

const PAGE: &str = include_str!("../../../docs/worst-case.md");

/// A draw, and what it took.
pub struct Counted<'a> {
    pub load: Load,
    pub instructions: u32,
    pub description: &'a str,
}

impl fmt::Display for Counted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (instructions, load) = (self.instructions, self.load);
        write!(
            f,
            "{instructions} instructions for {load:?}: {}",
            self.description
        )
    }
}

/// The cells after the first, of the table's row that starts with `name`.
fn cells(name: &str) -> Result<Vec<&'static str>> {
    let start = format!("| {name}");
    let line = PAGE.lines().find(|line| line.starts_with(&start));
    let line = line.with_context(|| format!("docs/worst-case.md has no row for {name}"))?;
    Ok(line.split('|').skip(2).map(str::trim).collect())
}

fn number(cell: &str) -> Result<f64> {
    Ok(cell.replace(',', "").parse()?)
}

/// The most instructions that the manual allows a draw on `core`.
fn limit(core: &Core, load: &Load) -> Result<f64> {
    let of_core = cells(&format!("`{}`", core.name))?;
    let (column, factor) = (usize::from(of_core[0] == "M0+"), number(of_core[1])?);
    let kind = cells(match load.kind {
        Kind::Affine if load.is_compressed => "the same from DXT",
        Kind::Affine => "a sprite or an affine fill",
        Kind::Perspective => "a fill in perspective",
        Kind::Region => "a sprite of an atlas region",
        Kind::Area => "an area sprite",
    })?;
    let terms = [
        (load.calls, cells("a call")?[column]),
        (load.rows, cells("a row")?[column]),
        (load.pixels, kind[2 * column]),
        (load.reads, kind[2 * column + 1]),
    ];
    let term = |(count, cell)| Ok(factor * f64::from(count) * number(cell)?);
    terms.into_iter().map(term).sum()
}

/// The draw that takes the largest share of its limit, and that share.
pub fn nearest<'a>(core: &Core, draws: &'a [Counted]) -> Result<Option<(f64, &'a Counted<'a>)>> {
    let share = |draw: &'a Counted| {
        Ok((
            f64::from(draw.instructions) / limit(core, &draw.load)?,
            draw,
        ))
    };
    let shares: Vec<_> = draws.iter().map(share).collect::<Result<_>>()?;
    Ok(shares.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)))
}
