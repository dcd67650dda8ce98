//! The figures of a run, as a table and as JSON.

use anyhow::Result;
use serde::{Deserialize, Serialize};

const KB: u32 = 1024;

/// A memory figure, the rows' field that holds it, and its limit and goal on the M4F.
pub struct Memory {
    pub name: &'static str,
    pub bytes: fn(&Row) -> Option<u32>,
    pub aim: Option<[u32; 2]>,
}

#[rustfmt::skip]
pub const MEMORY: [Memory; 5] = [
    Memory { name: "flash, one fill", bytes: |row| row.affine_flash_bytes, aim: Some([12 * KB, 6 * KB]) },
    Memory { name: "flash, one sprite", bytes: |row| row.flash_bytes, aim: None },
    Memory { name: "flash, everything", bytes: |row| row.library_flash_bytes, aim: Some([96 * KB, 48 * KB]) },
    // The stack of a refresh includes LVGL's own frames.
    Memory { name: "deepest stack", bytes: |row| (row.workload != "lvgl-rotate").then_some(row.stack_bytes), aim: Some([2 * KB, KB]) },
    Memory { name: "static RAM", bytes: |row| row.static_ram_bytes, aim: Some([0, 0]) },
];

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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub psnr_db: Option<f64>,
    /// Cycles for each pixel in the RP2040's emulator, with no wait states.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rp2040_cycles: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub peer: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub peer_per_pixel: Option<f64>,
    /// The flash added to a firmware that does only this workload.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flash_bytes: Option<u32>,
    /// The same, were it drawn as an affine fill.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub affine_flash_bytes: Option<u32>,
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
}

/// Figures are kept to two decimals.
pub fn rounded(figure: f64) -> f64 {
    (figure * 100.0).round() / 100.0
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
        "\n{:<22} {:<5}{:>10} {:>7} {:>7} {:>6}",
        first.core, "", "per pixel", "limit", "goal", "stack"
    );
    for row in rows {
        let mut notes = verdict(row.per_pixel, row.limit, row.goal).to_owned();
        if let Some(cycles) = row.rp2040_cycles {
            notes += &format!("  {cycles:.1} cycles");
        }
        if let Some(psnr) = row.psnr_db {
            notes += &format!("  {psnr:.2} dB");
        }
        if let (Some(peer), Some(figure)) = (&row.peer, row.peer_per_pixel) {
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
            "{workload:<22} {interface:<5}{per_pixel:>10.2} {limit:>7} {goal:>7} {stack_bytes:>6}  {notes}"
        );
    }
    for Memory { name, bytes, aim } in MEMORY {
        let aim = aim.filter(|_| first.core == "m4f");
        let [limit, goal] = [0, 1].map(|index| aim.map(|aim| f64::from(aim[index])));
        for interface in ["rust", "c"] {
            let Some(bytes) = rows
                .iter()
                .filter(|row| row.interface == interface)
                .filter_map(bytes)
                .max()
            else {
                continue;
            };
            let verdict = verdict(f64::from(bytes), limit, goal);
            let [limit, goal] = [limit, goal].map(cell);
            println!(
                "{name:<22} {interface:<5}{bytes:>8} B {limit:>7} {goal:>7} {:>6}  {verdict}",
                ""
            );
        }
    }
}

fn verdict(figure: f64, limit: Option<f64>, goal: Option<f64>) -> &'static str {
    match (limit, goal) {
        (_, Some(goal)) if figure <= goal => "goal",
        (Some(limit), _) if figure <= limit => "ok  ",
        (Some(_), _) => "OVER",
        (None, _) => "    ",
    }
}
