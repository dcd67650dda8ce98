//! The figures of a run, as a table and as JSON.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use xtask::cores::{self, Core};

use crate::aim::{ABOVE_RELEASE, Bounds, by_class};

const KB: f64 = 1024.0;
/// How many of the cliffs' cases are printed.
const SHOWN: usize = 20;

/// A memory figure, the rows' field that holds it, and its limit and goal on a core.
pub struct Memory {
    pub name: &'static str,
    pub bytes: fn(&Row) -> Option<u32>,
    pub bounds: fn(&Core) -> Option<Bounds>,
}

#[rustfmt::skip]
pub const MEMORY: [Memory; 7] = [
    Memory { name: "flash, default sprite", bytes: |row| row.default_flash_bytes, bounds: |core| kilobytes(core, [28.0, 16.0], [34.0, 20.0]) },
    Memory { name: "flash, smallest sprite", bytes: |row| row.flash_bytes, bounds: |core| kilobytes(core, [12.0, 8.0], [14.0, 9.0]) },
    Memory { name: "flash, smallest fill", bytes: |row| row.affine_flash_bytes, bounds: fill_bounds },
    Memory { name: "flash, LVGL draw unit", bytes: |row| row.lvgl_flash_bytes, bounds: |core| kilobytes(core, [44.0, 30.0], [50.0, 34.0]) },
    Memory { name: "flash, everything", bytes: |row| row.library_flash_bytes, bounds: |_| None },
    // The stack of a refresh includes LVGL's own frames.
    Memory { name: "deepest stack", bytes: |row| (row.workload != "lvgl-rotate").then_some(row.stack_bytes), bounds: |_| Some(Bounds::new([2.0, 1.0]).times(KB)) },
    Memory { name: "static RAM", bytes: |row| row.static_ram_bytes, bounds: |_| Some(Bounds::new([0.0; 2])) },
];

fn kilobytes(core: &Core, m4f: [f64; 2], m0: [f64; 2]) -> Option<Bounds> {
    Some(Bounds::new(by_class(core, m4f, m0)).times(KB))
}

/// A fill is held near its size in release 0.1, and to 12 kB where the M4F's limits apply.
fn fill_bounds(core: &Core) -> Option<Bounds> {
    let near = |released: f64| (ABOVE_RELEASE * released).floor();
    let as_m4f = |released| Bounds::new([near(released).min(12.0 * KB), 6.0 * KB]);
    Some(match *core {
        cores::M4F => as_m4f(11408.0),
        cores::M33 => as_m4f(11824.0),
        cores::M55 => Bounds::limit(near(13960.0)),
        cores::M0 => Bounds::limit(near(14340.0)),
        _ => Bounds::limit(near(14980.0)),
    })
}

impl Memory {
    /// Its limit and goal on the core of `row`.
    pub fn bounds_for(&self, row: &Row) -> Option<Bounds> {
        (self.bounds)(Core::named(&row.core).ok()?)
    }

    pub fn is_missed_by(&self, row: &Row) -> bool {
        let figure_and_bounds = (self.bytes)(row).zip(self.bounds_for(row));
        figure_and_bounds.is_some_and(|(bytes, bounds)| f64::from(bytes) > bounds.limit)
    }

    /// The row that has the largest figure.
    pub fn largest<'a>(&self, rows: impl Iterator<Item = &'a Row>) -> Option<(&'a Row, u32)> {
        let figures = rows.filter_map(|row| Some((row, (self.bytes)(row)?)));
        figures.max_by_key(|(_, bytes)| *bytes)
    }
}

/// One workload through one interface on one core.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Row {
    pub workload: String,
    pub core: String,
    pub interface: String,
    /// Instructions for each output pixel, or each texel or read where the workload counts those.
    pub per_pixel: f64,
    pub stack_bytes: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<f64>,
    /// Which of its figures are over their limits: `per_pixel`, or the names of memory figures.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub missed: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub psnr_db: Option<f64>,
    /// Cycles for each pixel in the RP2040's emulator, with no wait states.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rp2040_cycles: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub peer: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub peer_per_pixel: Option<f64>,
    /// What the best peer takes for an everyday draw. It is quoted, and not run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quoted_peer_per_pixel: Option<f64>,
    /// The flash added to a firmware that does only this workload.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flash_bytes: Option<u32>,
    /// The same, were it drawn as an affine fill.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub affine_flash_bytes: Option<u32>,
    /// The flash added to a firmware that draws only this sprite, with the default paint.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default_flash_bytes: Option<u32>,
    /// The flash that `texlet_lvgl_init` adds to LVGL.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lvgl_flash_bytes: Option<u32>,
    /// The flash added by linking every function and format.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub library_flash_bytes: Option<u32>,
    /// The static RAM added by the same.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub static_ram_bytes: Option<u32>,
}

impl Row {
    pub fn key(&self) -> [&str; 3] {
        [&self.workload, &self.core, &self.interface]
    }

    /// Sets its aims, once it has all its figures, and notes the misses. No goal is above its limit.
    pub fn set_limit(&mut self, limit: Option<f64>, goal: Option<f64>) {
        self.limit = limit.map(rounded);
        self.goal = goal
            .zip(limit)
            .map(|(goal, limit)| rounded(goal.min(limit)));
        let sizes = MEMORY.iter().filter(|memory| memory.is_missed_by(self));
        let count = self.is_over().then_some("per_pixel");
        self.missed = count
            .into_iter()
            .chain(sizes.map(|memory| memory.name))
            .map(String::from)
            .collect();
    }

    /// Whether its count misses its limit.
    pub fn is_over(&self) -> bool {
        self.limit.is_some_and(|limit| self.per_pixel > limit)
    }

    pub fn share_of_limit(&self) -> f64 {
        self.limit.map_or(0.0, |limit| self.per_pixel / limit)
    }
}

/// Figures are kept to two decimals, or three where the second would be most of a percent.
pub fn rounded(figure: f64) -> f64 {
    let parts = if figure < 2.0 { 1000.0 } else { 100.0 };
    (figure * parts).round() / parts
}

/// One array, a row to a line, so that a change to the baseline reads well as a diff.
pub fn json_array(rows: impl Iterator<Item = serde_json::Result<String>>) -> Result<String> {
    let lines: Vec<_> = rows.collect::<Result<_, _>>()?;
    Ok(format!("[\n{}\n]\n", lines.join(",\n")))
}

/// Prints one core's rows, then its memory figures.
pub fn print(rows: &[Row]) {
    let Some(first) = rows.first() else { return };
    let cell = |figure: Option<f64>| figure.map_or(String::new(), |figure| figure.to_string());
    println!(
        "\n{:<24} {:<5}{:>10} {:>8} {:>7} {:>6}",
        first.core, "", "per pixel", "limit", "goal", "stack"
    );
    for row in rows {
        let mut notes = verdict(row.per_pixel, row.limit, row.goal);
        if let Some(cycles) = row.rp2040_cycles {
            notes += &format!("  {cycles:.1} cycles");
        }
        if let Some(psnr) = row.psnr_db {
            notes += &format!("  {psnr:.2} dB");
        }
        let quoted = row
            .quoted_peer_per_pixel
            .map(|figure| ("quoted peer", figure));
        if let Some((peer, figure)) = row.peer.as_deref().zip(row.peer_per_pixel).or(quoted) {
            notes += &format!("  {peer} {figure:.1} ({:.1}x)", figure / row.per_pixel);
        }
        let (limit, goal) = (cell(row.limit), cell(row.goal));
        let Row {
            workload,
            interface,
            per_pixel,
            stack_bytes,
            ..
        } = row;
        println!(
            "{workload:<24} {interface:<5}{per_pixel:>10.2} {limit:>8} {goal:>7} {stack_bytes:>6}  {notes}"
        );
    }
    for memory in MEMORY {
        for interface in ["rust", "c"] {
            let of_interface = rows.iter().filter(|row| row.interface == interface);
            let Some((row, bytes)) = memory.largest(of_interface) else {
                continue;
            };
            let (name, bounds) = (memory.name, memory.bounds_for(row));
            let (limit, goal) = (
                bounds.map(|bounds| bounds.limit),
                bounds.and_then(|bounds| bounds.goal),
            );
            let verdict = verdict(f64::from(bytes), limit, goal);
            let [limit, goal] = [limit, goal].map(cell);
            println!(
                "{name:<24} {interface:<5}{bytes:>8} B {limit:>8} {goal:>7} {:>6}  {verdict}",
                ""
            );
        }
    }
    println!(
        "{} of {} counts miss their limits",
        misses(rows),
        rows.len()
    );
}

/// Prints the worst of one core's cases.
pub fn print_cliffs(rows: &[Row]) {
    print_cases(
        "the worst cliffs",
        rows,
        worst_first(rows).into_iter().take(SHOWN),
    );
}

/// Prints each of one core's cases that misses, and the worst neighbour of a row that has none such.
pub fn print_neighbours(rows: &[Row]) {
    let class = |row: &Row| row.workload.split(':').next().map(str::to_owned);
    let shown = rows.chunk_by(|a, b| class(a) == class(b));
    let shown = shown.flat_map(|rows| worst_first(rows).into_iter().take(misses(rows).max(1)));
    print_cases("neighbours", rows, shown);
}

/// Prints some of one core's cases, and sums them all up.
pub fn print_cases<'a>(title: &str, rows: &[Row], shown: impl Iterator<Item = &'a Row>) {
    let Some(first) = rows.first() else { return };
    println!(
        "\n{title} on {} through {}\nper pixel    limit",
        first.core, first.interface
    );
    for row in shown {
        let (verdict, limit) = (
            verdict(row.per_pixel, row.limit, None),
            row.limit
                .map_or(String::new(), |limit| format!("{limit:.1}")),
        );
        println!(
            "{:9.1} {limit:>8}  {verdict}  {}",
            row.per_pixel, row.workload
        );
    }
    let deepest = rows
        .iter()
        .map(|row| row.stack_bytes)
        .max()
        .unwrap_or_default();
    let too_deep = rows
        .iter()
        .filter(|row| MEMORY.iter().any(|memory| memory.is_missed_by(row)));
    println!(
        "{} of {} counts miss their limits; the deepest stack is {deepest} B, and {} miss its limit",
        misses(rows),
        rows.len(),
        too_deep.count()
    );
}

pub fn worst_first<'a>(rows: impl IntoIterator<Item = &'a Row>) -> Vec<&'a Row> {
    let mut rows = Vec::from_iter(rows);
    rows.sort_by(|a, b| b.share_of_limit().total_cmp(&a.share_of_limit()));
    rows
}

fn misses(rows: &[Row]) -> usize {
    rows.iter().filter(|row| row.is_over()).count()
}

fn verdict(figure: f64, limit: Option<f64>, goal: Option<f64>) -> String {
    let verdict = match (limit, goal) {
        (Some(limit), _) if figure > limit => format!("MISS {:.2}x", figure / limit),
        (_, Some(goal)) if figure <= goal => "goal".to_owned(),
        (Some(_), _) => "ok".to_owned(),
        (None, _) => String::new(),
    };
    format!("{verdict:<11}")
}
