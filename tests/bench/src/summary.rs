//! The short tables of the README and `docs/speed.md`: a few rows of the baseline, named in words.

use crate::report::{self, Row};

pub type Table = Vec<Vec<String>>;

/// A workload in `Linear`, and what the manual calls it.
type Chosen = &'static [(&'static str, &'static str)];

/// Each core, and its heading.
const CORES: [(&str, &str); 2] = [("m4f", "M4F"), ("m0", "M0+")];

const HEADLINE: Chosen = &[
    ("icon-32", "32×32 icon, turned"),
    ("hand", "watch hand"),
    ("knob", "96×96 knob, turned"),
    ("zoom-in", "photo, magnified"),
    ("thumbnail", "thumbnail, from two mip levels"),
    ("card", "card in perspective"),
    ("copy-alpha", "copy with alpha"),
];

pub const KINDS: Chosen = &[
    ("copy", "copy"),
    ("quarter-turn", "quarter turn"),
    ("copy-alpha", "copy with alpha"),
    ("zoom-in", "upright, magnified"),
    ("zoom-out", "upright, shrunk to ¾"),
    ("rotate-nearest", "turned, nearest"),
    ("rotate-bilinear", "turned, bilinear"),
    ("card", "a quad in perspective"),
    ("remap-grid", "a remap, with a point every 8 pixels"),
    ("mesh-indexed", "a mesh of 512 small triangles"),
];

pub const SIZES: Chosen = &[
    ("knob", "96×96 disc"),
    ("hand", "120×12 needle"),
    ("icon-16", "16×16 icon"),
];

pub const FORMATS: Chosen = &[
    ("copy", "`RGB565`, copied"),
    ("copy-i8", "`I8`, copied"),
    ("copy-bc1", "DXT1, copied"),
    ("rotate-bilinear", "`RGB565`, turned"),
    ("map-i8", "`I8`, turned"),
    ("map-bc1", "DXT1, turned"),
    ("knob", "`RGB565A8` disc, turned"),
    ("knob-premultiplied", "premultiplied `BGRA8` disc, turned"),
    ("label", "tinted `A8` text, turned"),
];

pub const FILTERS: Chosen = &[
    ("knob", "turned disc, one level"),
    ("knob-shrunk", "turned disc, two levels"),
    ("thumbnail", "upright disc, two levels"),
    ("floor-bilinear", "floor, one level"),
    ("floor-trilinear", "floor, two levels"),
    (
        "floor-aniso8",
        "floor with anisotropy 8, for each bilinear read",
    ),
    ("shrink-area", "area filter, for each texel"),
];

/// What one draw takes on one core.
#[derive(Clone, Copy, Default)]
struct Counts {
    /// In `Linear`, then in `Srgb`.
    texlet: [Option<f64>; 2],
    peer: Option<f64>,
}

impl Counts {
    fn of(rows: &[Row], workload: &str, core: &str) -> Self {
        let slowest = |name: &str| slowest(rows, core).find(|row| row.workload == name);
        let both = [workload, &format!("{workload}-srgb")].map(slowest);
        Self {
            texlet: both.map(|row| Some(row?.per_pixel)),
            peer: both[0].and_then(|row| row.quoted_peer_per_pixel),
        }
    }

    /// `Linear`, `Srgb` and the peer, if it has all three.
    fn all(self) -> Option<[f64; 3]> {
        Some([self.texlet[0]?, self.texlet[1]?, self.peer?])
    }
}

/// The chosen draws in both colour spaces. One that the baseline lacks is left out.
pub fn chosen(rows: &[Row], chosen: Chosen) -> Table {
    table(rows, chosen, false)
}

/// A few everyday draws beside the best peer, and then all that have a peer, summed up.
pub fn headline(rows: &[Row]) -> Table {
    let mut table = table(rows, HEADLINE, true);
    let compared = CORES.map(|(core, _)| {
        let counts = slowest(rows, core).map(|row| Counts::of(rows, &row.workload, core));
        Vec::from_iter(counts.filter_map(Counts::all))
    });
    let mut means = vec![format!("**Geometric mean of all {}**", compared[0].len())];
    for draws in &compared {
        means.extend([0, 1, 2].map(|column| {
            let logs: f64 = draws.iter().map(|draw| draw[column].ln()).sum();
            format!("**{:.1}**", (logs / draws.len() as f64).exp())
        }));
    }
    let tally = |name: &str, holds: fn(f64) -> bool| {
        let mut line = cells(&[name]);
        for draws in &compared {
            line.extend([0, 1].map(|space| {
                let speeds = draws.iter().map(|draw| draw[2] / draw[space]);
                speeds.filter(|&speed| holds(speed)).count().to_string()
            }));
            line.push(String::new());
        }
        line
    };
    table.extend([
        means,
        tally("How many take half the peer's, or less", |speed| {
            speed >= 2.0
        }),
        tally("How many take more than the peer's", |speed| speed < 1.0),
    ]);
    table
}

fn table(rows: &[Row], chosen: Chosen, with_peer: bool) -> Table {
    let mut headings = cells(&["Instructions a pixel"]);
    for (_, core) in CORES {
        headings.extend([format!("{core}, `Linear`"), "`Srgb`".to_owned()]);
        headings.extend(with_peer.then(|| "Best peer".to_owned()));
    }
    let mut table = vec![headings];
    for (workload, name) in chosen {
        let mut line = cells(&[name]);
        for (core, _) in CORES {
            let counts = Counts::of(rows, workload, core);
            line.extend(counts.texlet.map(figure));
            line.extend(with_peer.then(|| figure(counts.peer)));
        }
        if line[1..].iter().any(|cell| !cell.is_empty()) {
            table.push(line);
        }
    }
    table
}

/// The memory figures of C firmware on these cores, each with its heading.
pub fn memory(rows: &[Row], cores: &[(&str, &str)]) -> Table {
    let mut headings = cells(&["Bytes"]);
    headings.extend(cores.iter().map(|(_, heading)| heading.to_string()));
    let mut table = vec![headings];
    for memory in report::MEMORY {
        let mut line = cells(&[memory.name]);
        line.extend(cores.iter().map(|(core, _)| {
            let of_core = |row: &&Row| row.core == *core && row.interface == "c";
            let largest = memory.largest(rows.iter().filter(of_core));
            largest.map_or(String::new(), |(_, bytes)| bytes.to_string())
        }));
        table.push(line);
    }
    table
}

pub fn headline_memory(rows: &[Row]) -> Table {
    memory(rows, &CORES)
}

/// The middle and the most of the sweep for slow corners.
pub fn cliffs(rows: &[Row]) -> Table {
    let mut table = vec![cells(&["Core", "Cases", "Median", "Most", "Its case"])];
    for (core, heading) in CORES {
        let mut cases = Vec::from_iter(rows.iter().filter(|row| row.core == core));
        cases.sort_by(|a, b| a.per_pixel.total_cmp(&b.per_pixel));
        table.extend(cases.last().map(|most| {
            vec![
                heading.to_owned(),
                cases.len().to_string(),
                figure(Some(cases[cases.len() / 2].per_pixel)),
                figure(Some(most.per_pixel)),
                most.workload.clone(),
            ]
        }));
    }
    table
}

/// For each workload on `core`, the row of its slower interface.
pub fn slowest<'a>(rows: &'a [Row], core: &'a str) -> impl Iterator<Item = &'a Row> {
    rows.chunk_by(|a, b| a.workload == b.workload)
        .filter_map(move |rows| {
            let of_core = rows.iter().filter(|row| row.core == core);
            of_core.max_by(|a, b| a.per_pixel.total_cmp(&b.per_pixel))
        })
}

pub fn figure(value: Option<f64>) -> String {
    value.map_or(String::new(), |value| format!("{value:.1}"))
}

pub fn cells(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.to_owned()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_headline_sums_up_every_draw_with_a_peer_and_skips_missing_ones() {
        let row = |workload: &str, per_pixel, peer| Row {
            workload: workload.into(),
            core: "m4f".into(),
            per_pixel,
            quoted_peer_per_pixel: peer,
            ..Row::default()
        };
        let table = headline(&[
            row("hand", 10.0, Some(25.0)),
            row("hand-srgb", 30.0, Some(25.0)),
            row("unlisted", 40.0, Some(100.0)),
            row("unlisted-srgb", 120.0, Some(100.0)),
            row("alone", 1.0, None),
            row("alone-srgb", 1.0, None),
        ]);
        assert_eq!(table[1][..4], ["watch hand", "10.0", "30.0", "25.0"]);
        assert_eq!(table[2][1..4], ["**20.0**", "**60.0**", "**50.0**"]);
        assert_eq!(table[3][1..3], ["2", "0"]);
        assert_eq!(table[4][1..3], ["0", "2"]);
    }
}
