//! Writes the tables and the chart of `docs/performance.md`, and the README's tables, from the baseline.

use std::fmt::Write;

use anyhow::{Context, Result, ensure};
use xshell::Shell;

use crate::report::{self, Row};
use crate::{everyday, host};

const PAGE: &str = "docs/performance.md";
const README: &str = "README.md";
const CHART: &str = "docs/performance.svg";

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
    let mut table = vec![cells(&[
        "Workload",
        "texlet",
        "Limit",
        "Goal",
        "Peers, same run",
    ])];
    for row in rows {
        let [speed, limit, goal] = [Some(row.mpixel_s), row.limit, row.goal].map(figure);
        table.push(vec![
            format!("`{}`", row.workload),
            marked(speed, row.is_slow()),
            limit,
            goal,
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
    write_table(sh, "cliffs", &cliffs_table(rows))
}

/// Fails if the manual does not sum up the cliffs' `rows`.
pub fn check_cliffs(sh: &Shell, rows: &[Row]) -> Result<()> {
    let page = sh.read_file(PAGE)?;
    ensure!(
        with_table(&page, "cliffs", &cliffs_table(rows))? == page,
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

fn files(sh: &Shell, rows: &[Row]) -> Result<[(&'static str, String); 3]> {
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
        ("memory", memory_table(rows)),
    ];
    let mut page = sh.read_file(PAGE)?;
    for (name, table) in tables {
        page = with_table(&page, name, &table)?;
    }
    let readme = with_table(&sh.read_file(README)?, "headline", &headline_table(rows)?)?;
    let readme = with_table(&readme, "headline memory", &headline_memory_table(rows))?;
    Ok([(PAGE, page), (README, readme), (CHART, chart(rows)?)])
}

/// `page` with `table` in place of the paragraph that follows its marker.
fn with_table(page: &str, name: &str, table: &[Vec<String>]) -> Result<String> {
    let marker = format!("<!-- recorded: {name} -->\n\n");
    let (before, rest) = page
        .split_once(&marker)
        .with_context(|| format!("the manual lacks {marker}"))?;
    let (_, after) = rest
        .split_once("\n\n")
        .context("text must follow each table")?;
    let mut lines: Vec<_> = table
        .iter()
        .map(|cells| format!("| {} |", cells.join(" | ")))
        .collect();
    lines.insert(1, format!("|---{}|", "|--:".repeat(table[0].len() - 1)));
    Ok(format!("{before}{marker}{}\n\n{after}", lines.join("\n")))
}

fn headline_table(rows: &[Row]) -> Result<Vec<Vec<String>>> {
    let mut table = vec![cells(&[
        "",
        "Cortex-M4F",
        "Best peer",
        "Cortex-M0+",
        "Best peer",
    ])];
    for (workload, name) in [
        ("rotate-nearest", "rotate, nearest"),
        ("rotate-bilinear", "rotate, bilinear"),
        ("sprite", "alpha sprite, bilinear"),
        ("floor-bilinear", "perspective floor, bilinear"),
        ("lvgl-rotate", "whole LVGL refresh of a rotated image"),
    ] {
        let mut line = cells(&[name]);
        for core in ["m4f", "m0"] {
            let row = slowest(rows, core).find(|row| row.workload == workload);
            let row = row.with_context(|| format!("the baseline lacks {workload} on {core}"))?;
            let peer = quoted_peer(row).or(row.peer.as_deref().zip(row.peer_per_pixel));
            line.extend([figure(Some(row.per_pixel)), named(peer)]);
        }
        table.push(line);
    }
    Ok(table)
}

fn headline_memory_table(rows: &[Row]) -> Vec<Vec<String>> {
    let mut table = memory_table(rows);
    let headings = table[0].clone();
    for line in &mut table {
        let columns = headings.iter().zip(&*line);
        let kept =
            columns.filter(|(heading, _)| ["Bytes", "M4F", "M0+"].contains(&heading.as_str()));
        // The README gives no limits, so it marks no misses.
        let plain = kept.map(|(_, cell)| cell.replace("**", "").replace(" (missed)", ""));
        *line = plain.collect();
    }
    table
}

fn core_table(rows: &[Row], core: &str) -> Vec<Vec<String>> {
    let mut table = vec![cells(&[
        "Workload",
        "Rust",
        "C",
        "Limit",
        "Goal",
        "Peer, same run",
        "Peer, quoted",
        "RP2040 cycles",
    ])];
    for row in slowest(rows, core) {
        let both = ["rust", "c"].map(|interface| find(rows, [&row.workload, core, interface]));
        let [rust, c] = both.map(|row| row.map_or(String::new(), count));
        let mut limits = Vec::from_iter(both.iter().flatten().map(|row| figure(row.limit)));
        limits.dedup();
        table.push(vec![
            format!("`{}`", row.workload),
            rust,
            c,
            limits.join(" / "),
            figure(row.goal),
            named(row.peer.as_deref().zip(row.peer_per_pixel)),
            named(quoted_peer(row)) + &figure(row.quoted_peer_per_pixel),
            figure(both.iter().flatten().find_map(|row| row.rp2040_cycles)),
        ]);
    }
    without_empty_columns(table)
}

fn other_cores_table(rows: &[Row]) -> Vec<Vec<String>> {
    let mut table = vec![cells(&[
        "Workload",
        "M33",
        "Limit",
        "RV32IMAC",
        "Limit",
        "M55",
        "Limit",
        "M55 peer, quoted",
    ])];
    for m55 in slowest(rows, "m55") {
        let mut line = vec![format!("`{}`", m55.workload)];
        for core in ["m33", "rv32", "m55"] {
            let both = ["rust", "c"].map(|interface| find(rows, [&m55.workload, core, interface]));
            let worse = report::worst_first(both.into_iter().flatten())
                .first()
                .copied();
            line.extend([
                worse.map_or(String::new(), count),
                figure(worse.and_then(|row| row.limit)),
            ]);
        }
        line.push(named(quoted_peer(m55)));
        table.push(line);
    }
    without_empty_columns(table)
}

fn cliffs_table(rows: &[Row]) -> Vec<Vec<String>> {
    let mut table = vec![cells(&[
        "Core",
        "Cases",
        "Missed",
        "Worst count",
        "Its limit",
        "Its case",
    ])];
    for (core, name) in [("m4f", "M4F"), ("m0", "M0+")] {
        let cases = report::worst_first(rows.iter().filter(|row| row.core == core));
        let missed = cases.iter().filter(|row| !row.missed.is_empty()).count();
        table.extend(cases.first().map(|worst| {
            let [cases, missed] = [cases.len(), missed].map(|count| count.to_string());
            vec![
                name.into(),
                cases,
                missed,
                count(worst),
                figure(worst.limit),
                worst.workload.clone(),
            ]
        }));
    }
    table
}

fn without_empty_columns(mut table: Vec<Vec<String>>) -> Vec<Vec<String>> {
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

fn quality_table(rows: &[Row]) -> Vec<Vec<String>> {
    let mut table = vec![cells(&["Workload", "PSNR, dB"])];
    let with_psnr = slowest(rows, "m4f").filter(|row| row.psnr_db.is_some());
    table.extend(with_psnr.map(|row| vec![format!("`{}`", row.workload), figure(row.psnr_db)]));
    table
}

fn memory_table(rows: &[Row]) -> Vec<Vec<String>> {
    let mut table = vec![cells(&[
        "Bytes", "M4F", "Limit", "Goal", "M0+", "Limit", "Goal", "M33", "M55", "RV32IMAC",
    ])];
    let text = |bytes: Option<f64>| bytes.map_or(String::new(), |bytes| bytes.to_string());
    for memory in report::MEMORY {
        let mut line = cells(&[memory.name]);
        for core in ["m4f", "m0", "m33", "m55", "rv32"] {
            let of_core = rows
                .iter()
                .filter(|row| row.core == core && row.interface == "c");
            let largest = memory.largest(of_core);
            line.push(largest.map_or(String::new(), |(row, bytes)| {
                marked(bytes.to_string(), memory.is_missed_by(row))
            }));
            if ["m4f", "m0"].contains(&core) {
                let bounds = largest.and_then(|(row, _)| memory.bounds_for(row));
                line.push(text(bounds.map(|bounds| bounds.limit)));
                line.push(text(bounds.and_then(|bounds| bounds.goal)));
            }
        }
        table.push(line);
    }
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

/// For each workload on `core`, the row of its slower interface.
fn slowest<'a>(rows: &'a [Row], core: &'a str) -> impl Iterator<Item = &'a Row> {
    rows.chunk_by(|a, b| a.workload == b.workload)
        .filter_map(move |rows| {
            let of_core = rows.iter().filter(|row| row.core == core);
            of_core.max_by(|a, b| a.per_pixel.total_cmp(&b.per_pixel))
        })
}

fn quoted_peer(row: &Row) -> Option<(&'static str, f64)> {
    let found = QUOTED_PEERS
        .iter()
        .find(|(core, workload, ..)| row.core == *core && row.workload == *workload);
    found.map(|&(.., name, count)| (name, count))
}

fn count(row: &Row) -> String {
    marked(figure(Some(row.per_pixel)), row.is_over())
}

fn marked(figure: String, misses_limit: bool) -> String {
    if misses_limit {
        format!("**{figure}** (missed)")
    } else {
        figure
    }
}

pub fn figure(value: Option<f64>) -> String {
    value.map_or(String::new(), |value| format!("{value:.1}"))
}

fn named(peer: Option<(&str, f64)>) -> String {
    peer.map_or(String::new(), |(name, count)| format!("{name} {count:.1}"))
}

pub fn cells(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.to_owned()).collect()
}
