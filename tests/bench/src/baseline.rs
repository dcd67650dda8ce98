//! The recorded figures, which later runs may not outgrow.

use anyhow::{Result, ensure};
use xshell::Shell;

use crate::report::{self, Row};
use crate::workloads::Workload;

const ALLOWED_GROWTH: f64 = 1.02;

/// A file of recorded rows.
pub struct Baseline(&'static str);

impl Baseline {
    pub const ROWS: Self = Self("tests/bench/baseline.json");
    pub const CLIFFS: Self = Self("tests/bench/cliffs.json");

    pub fn read(&self, sh: &Shell) -> Result<Vec<Row>> {
        Ok(serde_json::from_str(&sh.read_file(self.0)?)?)
    }

    /// Replaces the recorded rows that were measured again, keeps the others, and gives them all.
    pub fn record(&self, sh: &Shell, rows: &[Row], workloads: &[Workload]) -> Result<Vec<Row>> {
        let mut all = self.read(sh)?;
        let place = |row: &Row| {
            workloads
                .iter()
                .position(|known| known.name == row.workload)
        };
        all.retain(|old| place(old).is_some() && rows.iter().all(|row| row.key() != old.key()));
        all.extend_from_slice(rows);
        all.sort_by_cached_key(|row| (place(row), row.core.clone(), row.interface.clone()));
        sh.write_file(
            self.0,
            report::json_array(all.iter().map(serde_json::to_string))?,
        )?;
        Ok(all)
    }
}

/// Fails if a thin sprite's cost follows its bounding box. Unlike a missed limit, that is a fault.
pub fn check_thin_sprite(rows: &[Row]) -> Result<()> {
    for row in rows.iter().filter(|row| row.workload == "hand-45") {
        let key = ["hand-0", &row.core, &row.interface];
        let upright = rows.iter().find(|upright| upright.key() == key);
        let (cost, limit) = (
            row.per_pixel,
            upright.map_or(0.0, |upright| 2.0 * upright.per_pixel),
        );
        ensure!(
            cost < limit,
            "{}: {cost} is not under {limit}, twice `hand-0`",
            row.key().join(" ")
        );
    }
    Ok(())
}

/// Fails unless a refresh with texlet takes at most half of LVGL's own, however it may yet grow.
pub fn check_lvgl_refresh(recorded: &[Row]) -> Result<()> {
    for row in recorded.iter().filter(|row| row.workload == "lvgl-rotate") {
        ensure!(
            row.peer_per_pixel
                .is_some_and(|own| row.per_pixel * ALLOWED_GROWTH <= own / 2.0),
            "{}: {} is not half of LVGL's own figure",
            row.key().join(" "),
            row.per_pixel
        );
    }
    Ok(())
}

/// Fails if a count or a size has grown by more than 2%, misses a limit that it met, or was never
/// recorded.
pub fn check(recorded: &[Row], rows: &[Row]) -> Result<()> {
    let mut complaints = Vec::new();
    for row in rows {
        let name = row.key().join(" ");
        let Some(old) = recorded.iter().find(|old| old.key() == row.key()) else {
            complaints.push(format!("{name}: not recorded"));
            continue;
        };
        for figure in row
            .missed
            .iter()
            .filter(|figure| !old.missed.contains(figure))
        {
            complaints.push(format!("{name}: {figure} now misses its limit"));
        }
        for ((what, now), (_, before)) in guarded(row).zip(guarded(old)) {
            if now > before * ALLOWED_GROWTH {
                complaints.push(format!("{name}: {what} grew from {before} to {now}"));
            }
        }
    }
    ensure!(
        complaints.is_empty(),
        "{}\nIf that is meant, run `cargo xtask bench --record`.",
        complaints.join("\n")
    );
    Ok(())
}

fn guarded(row: &Row) -> impl Iterator<Item = (&'static str, f64)> {
    let sizes =
        report::MEMORY.map(|memory| (memory.name, f64::from((memory.bytes)(row).unwrap_or(0))));
    sizes
        .into_iter()
        .chain([("the instruction count", row.per_pixel)])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(per_pixel: f64, flash_bytes: u32) -> [Row; 1] {
        [Row {
            per_pixel,
            flash_bytes: Some(flash_bytes),
            ..Row::default()
        }]
    }

    #[test]
    fn only_growth_past_two_percent_fails() {
        let recorded = rows(100.0, 1000);
        assert!(check(&recorded, &rows(101.9, 1019)).is_ok());
        assert!(check(&recorded, &rows(50.0, 500)).is_ok());
        assert!(check(&recorded, &rows(102.1, 1000)).is_err());
        assert!(check(&recorded, &rows(100.0, 1021)).is_err());
    }

    #[test]
    fn a_new_miss_fails_however_small_and_a_recorded_one_only_as_it_grows() {
        let limited = |per_pixel| {
            let mut rows = rows(per_pixel, 1000);
            rows[0].set_limit(Some(100.0), None);
            rows
        };
        assert!(check(&limited(99.5), &limited(100.0)).is_ok());
        assert!(check(&limited(99.5), &limited(100.1)).is_err());
        assert!(check(&limited(150.0), &limited(150.0)).is_ok());
        assert!(check(&limited(150.0), &limited(153.1)).is_err());
    }

    #[test]
    fn a_size_that_passes_its_limit_fails() {
        let sized = |flash_bytes| {
            let mut rows = rows(1.0, flash_bytes);
            rows[0].core = "m4f".into();
            rows[0].set_limit(None, None);
            rows
        };
        assert!(check(&sized(12280), &sized(12288)).is_ok());
        assert!(check(&sized(12280), &sized(12289)).is_err());
    }

    #[test]
    fn a_row_that_was_never_recorded_fails() {
        assert!(check(&[], &rows(1.0, 1)).is_err());
    }
}
