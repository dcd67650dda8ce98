//! Writes the manual's tables and chart from the baseline. They show measurements, and no limits.

use std::fmt::Write;

use anyhow::{Result, ensure};
use xshell::Shell;
use xtask::pages;

use crate::report::Row;
pub use crate::summary::cells;
use crate::summary::{self, Table, figure, slowest};
use crate::{everyday, host};

const PAGE: &str = "docs/performance.md";
const README: &str = "README.md";
const SPEED: &str = "docs/speed.md";
const CHART: &str = "docs/performance.svg";

/// Each core, and its heading.
const CORES: [(&str, &str); 5] = [
    ("m4f", "M4F"),
    ("m0", "M0+"),
    ("m33", "M33"),
    ("m55", "M55"),
    ("rv32", "RV32IMAC"),
];

/// The best of tgx 1.1.4, Arm-2D 1.2.5 and bcdec 0.98, which are quoted and not run.
const QUOTED_PEERS: &[(&str, &str, &str, f64)] = &[
    ("m4f", "rotate-nearest", "tgx", 18.4),
    ("m4f", "rotate-bilinear", "tgx", 104.5),
    ("m4f", "sprite", "Arm-2D", 172.1),
    ("m4f", "floor-nearest", "tgx", 25.5),
    ("m4f", "floor-bilinear", "tgx", 111.5),
    ("m4f", "decode-bc1", "bcdec", 8.1),
    ("m4f", "decode-bc3", "bcdec", 13.4),
    ("m0", "rotate-nearest", "Arm-2D", 42.7),
    ("m0", "rotate-bilinear", "Arm-2D", 170.4),
    ("m0", "sprite", "Arm-2D", 276.5),
    ("m0", "floor-nearest", "tgx", 928.0),
    ("m0", "floor-bilinear", "tgx", 1816.0),
    ("m0", "decode-bc1", "bcdec", 13.3),
    ("m0", "decode-bc3", "bcdec", 21.6),
    ("m55", "rotate-nearest", "Arm-2D", 6.7),
    ("m55", "rotate-bilinear", "Arm-2D", 19.2),
    ("m55", "sprite", "Arm-2D", 39.3),
];

pub fn write(sh: &Shell, rows: &[Row]) -> Result<()> {
    for (path, text) in files(sh, rows)? {
        sh.write_file(path, text)?;
    }
    Ok(())
}

/// Times differ from run to run, so the host's table is the only record of them.
pub fn write_host(sh: &Shell, rows: &[host::Row]) -> Result<()> {
    let mut table = vec![cells(&["Workload", "texlet", "Peers, same run"])];
    for row in rows {
        table.push(vec![
            format!("`{}`", row.workload),
            figure(Some(row.mpixel_s)),
            row.peers_text(),
        ]);
    }
    write_table(sh, "host", &table)
}

/// Rewrites one table that the baseline does not hold.
pub fn write_table(sh: &Shell, name: &str, table: &[Vec<String>]) -> Result<()> {
    Ok(sh.write_file(PAGE, with_table(&sh.read_file(PAGE)?, name, table)?)?)
}

pub fn write_cliffs(sh: &Shell, rows: &[Row]) -> Result<()> {
    write_table(sh, "cliffs", &summary::cliffs(rows))
}

/// Fails if the manual does not sum up the cliffs' `rows`.
pub fn check_cliffs(sh: &Shell, rows: &[Row]) -> Result<()> {
    let page = sh.read_file(PAGE)?;
    ensure!(
        with_table(&page, "cliffs", &summary::cliffs(rows))? == page,
        "{PAGE} is stale; run `cargo xtask bench --cliffs --record`"
    );
    Ok(())
}

/// Fails if the manual does not show `rows`.
pub fn check(sh: &Shell, rows: &[Row]) -> Result<()> {
    for (path, text) in files(sh, rows)? {
        ensure!(
            sh.read_file(path)? == text,
            "{path} is stale; run `cargo xtask bench --record`"
        );
    }
    Ok(())
}

fn files(sh: &Shell, rows: &[Row]) -> Result<[(&'static str, String); 4]> {
    let names = Vec::from_iter(
        everyday::workloads()
            .into_iter()
            .map(|workload| workload.name),
    );
    let (everyday, others): (Vec<_>, Vec<_>) = rows
        .iter()
        .cloned()
        .partition(|row| names.contains(&row.workload));
    let tables = [
        ("everyday m4f", core_table(&everyday, "m4f")),
        ("everyday m0", core_table(&everyday, "m0")),
        ("everyday other cores", other_cores_table(&everyday)),
        ("m4f", core_table(&others, "m4f")),
        ("m0", core_table(&others, "m0")),
        ("other cores", other_cores_table(&others)),
        ("quality", quality_table(rows)),
        ("memory", summary::memory(rows, &CORES)),
    ];
    let memory = ("memory", summary::headline_memory(rows));
    let readme = [("headline", summary::headline(rows)), memory.clone()];
    let speed = [
        ("kinds", summary::chosen(rows, summary::KINDS)),
        ("sizes", summary::chosen(rows, summary::SIZES)),
        ("formats", summary::chosen(rows, summary::FORMATS)),
        ("filters", summary::chosen(rows, summary::FILTERS)),
        memory,
    ];
    let filled = |path, tables: &[(&str, Table)]| -> Result<_> {
        let fill = |page: String, (name, table): &(&str, Table)| with_table(&page, name, table);
        Ok((path, tables.iter().try_fold(sh.read_file(path)?, fill)?))
    };
    Ok([
        filled(PAGE, &tables)?,
        filled(README, &readme)?,
        filled(SPEED, &speed)?,
        (CHART, chart(rows)?),
    ])
}

/// `page` with `table` in place of the paragraph that follows its marker.
fn with_table(page: &str, name: &str, table: &[Vec<String>]) -> Result<String> {
    let mut lines: Vec<_> = table
        .iter()
        .map(|cells| format!("| {} |", cells.join(" | ")))
        .collect();
    lines.insert(1, format!("|---{}|", "|--:".repeat(table[0].len() - 1)));
    pages::with_recorded(page, name, &lines.join("\n"))
}

fn core_table(rows: &[Row], core: &str) -> Table {
    let mut table = vec![cells(&[
        "Workload",
        "Rust",
        "C",
        "Peer, same run",
        "Peer, quoted",
        "RP2040 cycles",
    ])];
    for row in slowest(rows, core) {
        let both = ["rust", "c"].map(|interface| find(rows, [&row.workload, core, interface]));
        let [rust, c] = both.map(count);
        table.push(vec![
            format!("`{}`", row.workload),
            rust,
            c,
            named(row.peer.as_deref().zip(row.peer_per_pixel)),
            named(quoted_peer(row)) + &figure(row.quoted_peer_per_pixel),
            figure(both.iter().flatten().find_map(|row| row.rp2040_cycles)),
        ]);
    }
    without_empty_columns(table)
}

fn other_cores_table(rows: &[Row]) -> Table {
    let headings = ["Workload", "M33", "RV32IMAC", "M55", "M55 peer, quoted"];
    let mut table = vec![cells(&headings)];
    for m55 in slowest(rows, "m55") {
        let mut line = vec![format!("`{}`", m55.workload)];
        for core in ["m33", "rv32", "m55"] {
            line.push(count(
                slowest(rows, core).find(|row| row.workload == m55.workload),
            ));
        }
        line.push(named(quoted_peer(m55)));
        table.push(line);
    }
    without_empty_columns(table)
}

fn without_empty_columns(mut table: Table) -> Table {
    for column in (1..table[0].len()).rev() {
        if table[1..].iter().all(|line| line[column].is_empty()) {
            table.iter_mut().for_each(|line| drop(line.remove(column)));
        }
    }
    table
}

fn find<'a>(rows: &'a [Row], key: [&str; 3]) -> Option<&'a Row> {
    rows.iter().find(|row| row.key() == key)
}

fn quality_table(rows: &[Row]) -> Table {
    let mut table = vec![cells(&["Workload", "PSNR, dB"])];
    let with_psnr = slowest(rows, "m4f").filter(|row| row.psnr_db.is_some());
    table.extend(with_psnr.map(|row| vec![format!("`{}`", row.workload), figure(row.psnr_db)]));
    table
}

/// Pairs of bars on the M4F: texlet, and the best quoted peer.
fn chart(rows: &[Row]) -> Result<String> {
    const PIXELS_PER_INSTRUCTION: f64 = 2.4;
    let pairs: Vec<_> = slowest(rows, "m4f")
        .filter_map(|row| Some((row, quoted_peer(row)?)))
        .collect();
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='680' height='{}' font-family='sans-serif' font-size='13'>\n\
         <rect width='100%' height='100%' fill='white'/>\n\
         <text x='130' y='22' font-weight='bold'>Instructions per pixel on an emulated Cortex-M4F; fewer is better</text>\n",
        44 + 44 * pairs.len()
    );
    for (index, (row, peer)) in pairs.into_iter().enumerate() {
        let top = 38 + 44 * index;
        writeln!(
            svg,
            "<text x='122' y='{}' text-anchor='end'>{}</text>",
            top + 21,
            row.workload
        )?;
        for (y, color, (name, count)) in [
            (top, "#0072b2", ("texlet", row.per_pixel)),
            (top + 17, "#b0b0b0", peer),
        ] {
            let width = count * PIXELS_PER_INSTRUCTION;
            writeln!(
                svg,
                "<rect x='130' y='{y}' width='{width:.0}' height='16' fill='{color}'/>"
            )?;
            writeln!(
                svg,
                "<text x='{:.0}' y='{}'>{name} {count:.1}</text>",
                136.0 + width,
                y + 13
            )?;
        }
    }
    Ok(svg + "</svg>\n")
}

fn quoted_peer(row: &Row) -> Option<(&'static str, f64)> {
    let found = QUOTED_PEERS
        .iter()
        .find(|(core, workload, ..)| row.core == *core && row.workload == *workload);
    found.map(|&(.., name, count)| (name, count))
}

fn count(row: Option<&Row>) -> String {
    figure(row.map(|row| row.per_pixel))
}

fn named(peer: Option<(&str, f64)>) -> String {
    peer.map_or(String::new(), |(name, count)| format!("{name} {count:.1}"))
}
