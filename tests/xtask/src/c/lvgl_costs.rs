//! What LVGL's refreshes cost with texlet and without: `cargo xtask bench-lvgl`.

use std::fmt::Write;

use anyhow::{Context, Result, bail, ensure};
use xshell::Shell;

use super::lvgl;
use crate::cores::{Core, M0, M4F};
use crate::{dist, in_parallel, lvgl_build, pages, setup};

const CORES: [&Core; 2] = [&M4F, &M0];
const MANUAL: &str = "docs/lvgl.md";

/// The rows that miss their limits, each as a core, a name and a figure.
const MISSES: &str = "tests/bench/lvgl/misses.tsv";
/// How many times its recorded figure a miss may take.
const MOST_GROWTH: f64 = 1.02;

/// A line from `report` in `tests/bench/lvgl/main.c`. Counts are instructions.
struct Row {
    name: String,
    lvgl: f64,
    texlet: f64,
    /// Zero for a cell of the table of shares.
    pixels: f64,
    limit: f64,
}

/// The command prints limits and marks misses. The manual has only the measurements.
#[derive(Clone, Copy, PartialEq)]
enum Limits {
    Shown,
    Hidden,
}

/// One core's rows.
struct Costs {
    core: &'static str,
    rows: Vec<Row>,
    /// Its counts are bytes.
    stack: Row,
}

impl Row {
    fn parse(line: &str) -> Result<Self> {
        let [name, lvgl, texlet, pixels, limit] = Vec::from_iter(line.split('\t'))[..] else {
            bail!("the benchmark printed `{line}`, which is not a row");
        };
        Ok(Self {
            name: name.to_owned(),
            lvgl: lvgl.parse()?,
            texlet: texlet.parse()?,
            pixels: pixels.parse()?,
            limit: limit.parse()?,
        })
    }

    fn is_cell(&self) -> bool {
        self.pixels == 0.0
    }

    fn misses(&self) -> bool {
        self.texlet > self.limit
    }

    /// A count as a percentage of LVGL's for a cell, and for each pixel otherwise.
    fn figure(&self, count: f64) -> f64 {
        match self.is_cell() {
            true => 100.0 * count / self.lvgl,
            false => count / self.pixels,
        }
    }

    fn shown(&self, limits: Limits) -> String {
        let figure = self.figure(self.texlet);
        let text = match self.is_cell() {
            true => format!("{figure:.0}%"),
            false => format!("{figure:.1}"),
        };
        match self.misses() && limits == Limits::Shown {
            true => format!("**{text}** (missed)"),
            false => text,
        }
    }

    /// Why it fails, given its figure if it is a known miss.
    fn complaint(&self, known: Option<f64>) -> Option<String> {
        let (name, figure) = (&self.name, self.figure(self.texlet));
        let (most, what) = match known {
            Some(known) => (known * MOST_GROWTH, "what it may grow to"),
            None => (self.figure(self.limit), "its limit"),
        };
        (self.misses() && figure > most)
            .then(|| format!("{name} takes {figure:.2}, and {what} is {most:.2}"))
    }
}

/// Counts each core's rows, with the cores side by side.
fn measure(sh: &Shell, cores: &[&Core]) -> Result<Vec<Costs>> {
    let mut sources = lvgl::c_files(sh, "tests/bench/lvgl")?;
    sources.extend(["pictures", "screen"].map(|name| format!("tests/lvgl/{name}.c")));
    for &core in cores {
        lvgl_build::build(sh, Some(core))?;
        dist::archive(sh, core)?;
    }
    in_parallel(sh, cores, |sh, &core| {
        let console = lvgl::run(sh, "lvgl-costs", Some(core), &sources, &[])?.console;
        let lines = String::from_utf8(console)?;
        let mut rows = lines.lines().map(Row::parse).collect::<Result<Vec<_>>>()?;
        let stack = rows.pop().context("the benchmark printed nothing")?;
        let core = core.name;
        Ok(Costs { core, rows, stack })
    })
}

/// The cells, whose names end in " on " and their column.
fn shares(costs: &Costs, limits: Limits) -> String {
    let cells = costs.rows.iter().filter(|row| row.is_cell());
    let cells = Vec::from_iter(cells.filter_map(|row| Some((row.name.rsplit_once(" on ")?, row))));
    let mut table = String::new();
    for line in cells.chunk_by(|a, b| a.0.0 == b.0.0) {
        if table.is_empty() {
            let titles = String::from_iter(line.iter().map(|cell| format!(" On {} |", cell.0.1)));
            table = format!("| Image |{titles}\n|---|{}\n", "--:|".repeat(line.len()));
        }
        let figures = String::from_iter(
            line.iter()
                .map(|cell| format!(" {} |", cell.1.shown(limits))),
        );
        table += &format!("| {} |{figures}\n", line[0].0.0);
    }
    table
}

/// The other rows whose names suit `wanted`, with columns for each core.
fn per_pixel(cores: &[Costs], limits: Limits, wanted: impl Fn(&str) -> bool) -> String {
    let has_limit = limits == Limits::Shown;
    let (limit_title, columns) = if has_limit { (" Limit |", 3) } else { ("", 2) };
    let title = |costs: &Costs| {
        let core = costs.core.to_uppercase().replace("M0", "M0+");
        format!(" {core}, LVGL | With texlet |{limit_title}")
    };
    let titles = String::from_iter(cores.iter().map(title));
    let mut table = format!(
        "| Row |{titles}\n|---|{}\n",
        "--:|".repeat(columns * cores.len())
    );
    for (at, first) in cores[0].rows.iter().enumerate() {
        if first.is_cell() || !wanted(&first.name) {
            continue;
        }
        table += &format!("| `{}` |", first.name);
        for row in cores.iter().map(|costs| &costs.rows[at]) {
            let lvgl = match row.lvgl == 0.0 {
                true => "cannot".to_owned(),
                false => format!("{:.1}", row.figure(row.lvgl)),
            };
            table += &format!(" {lvgl} | {} |", row.shown(limits));
            if has_limit {
                table += &format!(" {:.1} |", row.figure(row.limit));
            }
        }
        table.push('\n');
    }
    table
}

fn stacks(cores: &[Costs]) -> String {
    let line = |Costs { core, stack, .. }: &Costs| {
        let (with, without) = (stack.texlet, stack.lvgl);
        format!("Deepest stack on {core}: {with} bytes with texlet, {without} without\n")
    };
    String::from_iter(cores.iter().map(line))
}

/// `cargo xtask bench-lvgl [CORE | --record]`.
pub fn bench(sh: &Shell, args: &[String]) -> Result<()> {
    setup::install_missing(sh)?;
    if args == ["--record"] {
        return record(sh, &measure(sh, &CORES)?);
    }
    let core = args.first().map_or(Ok(&M4F), |name| Core::named(name))?;
    let costs = measure(sh, &[core])?;
    let shares = shares(&costs[0], Limits::Shown);
    let others = per_pixel(&costs, Limits::Shown, |_| true);
    print!("{shares}\n{others}\n{}", stacks(&costs));
    Ok(())
}

/// Writes the known misses, and the tables of the manual.
fn record(sh: &Shell, cores: &[Costs]) -> Result<()> {
    let mut misses = String::new();
    for Costs { core, rows, .. } in cores {
        for row in rows.iter().filter(|row| row.misses()) {
            let figure = row.figure(row.texlet);
            writeln!(misses, "{core}\t{}\t{figure:.2}", row.name)?;
        }
    }
    sh.write_file(MISSES, misses)?;

    let is_screen = |name: &str| name.starts_with("screen-");
    let is_demo = |name: &str| name.starts_with("demo-");
    let is_widget = |name: &str| !is_screen(name) && !is_demo(name);
    let is_opaque_demo = |name: &str| is_demo(name) && !name.ends_with("-faded");
    let mut page = sh.read_file(MANUAL)?;
    for (name, table) in [
        ("screens", per_pixel(cores, Limits::Hidden, is_screen)),
        ("widgets", per_pixel(cores, Limits::Hidden, is_widget)),
        ("demo", per_pixel(cores, Limits::Hidden, is_opaque_demo)),
        ("m4f", shares(&cores[0], Limits::Hidden)),
        ("m0", shares(&cores[1], Limits::Hidden)),
    ] {
        page = pages::with_recorded(&page, name, &table)?;
    }
    print!("{}", stacks(cores));
    Ok(sh.write_file(MANUAL, page)?)
}

/// Fails if a row misses its limit, unless it is a known miss that has not grown.
pub fn check(sh: &Shell) -> Result<()> {
    let misses = sh.read_file(MISSES)?;
    let mut complaints = Vec::new();
    for Costs { core, rows, .. } in measure(sh, &CORES)? {
        for row in rows {
            let key = format!("{core}\t{}\t", row.name);
            let known = misses.lines().find_map(|line| line.strip_prefix(&key));
            let complaint = row.complaint(known.map(str::parse).transpose()?);
            complaints.extend(complaint.map(|complaint| format!("{core}: {complaint}")));
        }
    }
    ensure!(complaints.is_empty(), "{}", complaints.join("\n"));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_miss_fails_unless_it_is_known_and_has_not_grown() {
        let row = |texlet| Row::parse(&format!("row\t900\t{texlet}\t10\t300")).unwrap();
        assert!(row(300).complaint(None).is_none());
        assert!(row(301).complaint(None).is_some());
        assert!(row(407).complaint(Some(40.0)).is_none());
        assert!(row(409).complaint(Some(40.0)).is_some());
    }
}
