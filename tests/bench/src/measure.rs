//! Measures chosen workloads on one core, and sets each row beside its limit, peer and sizes.

use anyhow::Result;
use xtask::cores::{self, Core};

use crate::aim::{self, Aim, Bounds};
use crate::memory;
use crate::options::Options;
use crate::program::{Builder, Library};
use crate::report::Row;
use crate::runner::{self, Runner};
use crate::workloads::Workload;

/// Peers are compared on two cores only, since LVGL is slow to compile.
pub const PEER_CORES: [&Core; 2] = [&cores::M0, &cores::M4F];

/// Xtensa is measured only when it is named, and then beside LVGL too.
fn has_peers(core: &Core) -> bool {
    PEER_CORES.contains(&core) || *core == cores::XTENSA
}

/// The rows, in the order of `runners`. What went wrong with any other is added to `faults`.
pub fn rows(
    builder: &mut Builder,
    runners: &[Runner],
    options: &Options,
    faults: &mut Vec<String>,
) -> Result<Vec<Row>> {
    let core = builder.core;
    let mut measured = Vec::new();
    for library in [Library::Rust, Library::C, Library::CInLvgl] {
        let runs = |(_, runner): &(usize, &Runner)| {
            options.libraries(&runner.workload).contains(&library)
                && (library != Library::CInLvgl || has_peers(core))
        };
        let (places, chosen): (Vec<_>, Vec<_>) = runners.iter().enumerate().filter(runs).unzip();
        if !chosen.is_empty() {
            let rows = runner::rows(builder, library, &chosen)?;
            measured.extend(
                places
                    .into_iter()
                    .zip(rows)
                    .map(|(place, row)| (place, library, row)),
            );
        }
    }
    measured.sort_by_key(|(place, ..)| *place);

    let mut rows = Vec::new();
    for (place, library, row) in measured {
        let runner = &runners[place];
        match row.and_then(|row| completed(row, builder, runner, library, options, &rows)) {
            Ok(row) => rows.push(row),
            Err(error) => faults.push(format!(
                "{} on {} through {}: {error:#}",
                runner.workload.name,
                core.name,
                library.name()
            )),
        }
    }
    Ok(rows)
}

fn completed(
    mut row: Row,
    builder: &mut Builder,
    runner: &Runner,
    library: Library,
    options: &Options,
    earlier: &[Row],
) -> Result<Row> {
    if options.runs_peers() && has_peers(builder.core) {
        // Only a build through `firmware::staticlib` links on Xtensa.
        let links = |peer: &Library| *peer != Library::Bcdec || *builder.core != cores::XTENSA;
        if let Some(peer) = runner.workload.peer.filter(links) {
            row.peer = Some(peer.name().into());
            row.peer_per_pixel = Some(runner.peer_figure(builder, peer)?);
        }
        // The emulator is slow, and both interfaces run the same loops.
        if *builder.core == cores::M0 && runner.workload.libraries.last() == Some(&library) {
            row.rp2040_cycles = Some(runner.cycles(builder, library)?);
        }
    }
    if options.measures_flash() {
        memory::measure(builder, library, runner, &mut row)?;
    }
    let bounds = bounds(&runner.workload, builder.core, &row, earlier);
    let limits = [
        bounds.map(|bounds| bounds.limit),
        aim::release_limit(row.key()),
    ];
    row.set_limit(
        limits.into_iter().flatten().reduce(f64::min),
        bounds.and_then(|bounds| bounds.goal),
    );
    Ok(row)
}

fn bounds(workload: &Workload, core: &Core, row: &Row, earlier: &[Row]) -> Option<Bounds> {
    workload.fixed_bounds(core).or_else(|| match workload.aim {
        Aim::Times(factors, other) => {
            let key = [other, &row.core, &row.interface];
            let other = earlier.iter().find(|known| known.key() == key)?;
            Some(factors.times(other.per_pixel))
        }
        Aim::HalfOfPeer => Some(Bounds::limit(row.peer_per_pixel? / 2.0)),
        Aim::None | Aim::Fixed { .. } => None,
    })
}
