//! Runs `docs/recipes.md` on the emulated M4F, for its pictures and costs, and draws the picture of
//! LVGL beside texlet.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use xshell::{Shell, cmd};

use super::{Program, lint, lvgl, succeed};
use crate::cores::M4F;
use crate::manual::code_blocks;
use crate::{assets, dist, firmware, out_dir, pages, program, qemu, setup};

/// The page whose C is one file.
pub const PAGE: &str = "docs/recipes.md";
const SOURCES: &str = "tests/manual/recipes";
const IMAGES: &str = "docs/images";
const SIDE: usize = 240;
/// As in `beside_lvgl.c`.
const LVGL_SIZE: &str = "150x110";

/// How far a cost may be from the page's, as a share of it.
const MOST_DRIFT: f64 = 0.02;
/// Rounding may change within the tolerance. A missing watch hand gives under 30.
const LEAST_PSNR: f64 = 45.0;

/// Each picture's file and the format that firmware gets it in.
const ASSETS: [(&str, &str); 10] = [
    ("boards/scenes/pictures/boat.dds", "rgb565"),
    ("boards/scenes/pictures/covers.dds", "rgb565"),
    ("boards/scenes/pictures/dial.dds", "bc1"),
    ("boards/scenes/pictures/face.dds", "bgra8"),
    ("boards/scenes/pictures/hour.dds", "bgra8"),
    ("boards/scenes/pictures/minute.dds", "bgra8"),
    ("boards/scenes/pictures/second.dds", "bgra8"),
    ("boards/scenes/pictures/tiles.dds", "rgb565"),
    ("tests/manual/art/digits.png", "a8"),
    ("tests/manual/art/terrain.png", "i8"),
];

/// A recipe's name, and its instructions in `Srgb` and in `Linear`.
struct Cost(String, [f64; 2]);

/// What the firmware drew, as PNG files with the names that they have in the manual.
#[derive(Default)]
struct Results {
    pictures: Vec<PathBuf>,
    costs: Vec<Cost>,
}

/// `cargo xtask recipes`: writes the pictures and the costs into the manual.
pub fn record(sh: &Shell) -> Result<()> {
    setup::install_missing(sh)?;
    let Results { pictures, costs } = run(sh)?;
    for picture in pictures {
        sh.copy_file(picture, IMAGES)?;
    }
    let mut page = sh.read_file(PAGE)?;
    for cost in costs {
        page = pages::with_recorded(&page, &cost.0, &cost.table())?;
    }
    Ok(sh.write_file(PAGE, page)?)
}

/// Fails if the manual's pictures or costs are not those of today's code.
pub fn check(sh: &Shell) -> Result<()> {
    const MEND: &str = "if that is meant, run `cargo xtask recipes`";
    let Results { pictures, costs } = run(sh)?;
    for picture in pictures {
        let shown = Path::new(IMAGES).join(picture.file_name().unwrap_or_default());
        let is_same = sh.read_binary_file(&picture)? == sh.read_binary_file(&shown)?;
        ensure!(
            is_same || assets::psnr(sh, &picture, &shown)? >= LEAST_PSNR,
            "{} differs from {}; {MEND}",
            picture.display(),
            shown.display()
        );
    }
    let page = sh.read_file(PAGE)?;
    for cost in costs {
        ensure!(
            cost.is_near(pages::recorded(&page, &cost.0)?),
            "the cost of `{}` in {PAGE} is now\n{}\n{MEND}",
            cost.0,
            cost.table()
        );
    }
    let sources = lvgl::c_files(sh, SOURCES)?;
    let sources = Vec::from_iter(sources.iter().map(String::as_str));
    lint::tidy_with_assets(sh, &sources, &[&out_dir("recipes")?])
}

impl Cost {
    fn parse(line: &str) -> Result<Self> {
        let [name, srgb, linear] = Vec::from_iter(line.split(' '))[..] else {
            bail!("a recipe printed `{line}`, which is not a cost");
        };
        Ok(Self(name.to_owned(), [srgb.parse()?, linear.parse()?]))
    }

    fn table(&self) -> String {
        let [srgb, linear] = self.1.map(|count| count / 1000.0);
        format!(
            "| Cost of a frame | `Srgb` | `Linear` |\n|---|--:|--:|\n\
             | thousands of instructions | {srgb:.0} | {linear:.0} |"
        )
    }

    fn is_near(&self, table: &str) -> bool {
        let cells = table.split('|').map(|cell| cell.trim().parse::<f64>());
        let shown = Vec::from_iter(cells.flatten());
        let is_near =
            |(shown, count): (&f64, f64)| (count / 1000.0 / shown - 1.0).abs() <= MOST_DRIFT;
        shown.len() == self.1.len() && shown.iter().zip(self.1).all(is_near)
    }
}

fn run(sh: &Shell) -> Result<Results> {
    let (texlet, dir) = (program::texlet(sh)?, out_dir("recipes")?);
    let source = |name: &str| format!("{SOURCES}/{name}.c");
    let mut common = vec![format!("-I{}", dir.display()), source("panel")];
    for (file, format) in ASSETS {
        let name = Path::new(file).with_extension("c");
        let output = dir.join(name.file_name().unwrap_or_default());
        succeed(cmd!(
            sh,
            "{texlet} convert {file} {output} --format {format} --no-mips"
        ))?;
        common.push(output.display().to_string());
    }
    sh.write_file(dir.join("recipes.h"), code_blocks(sh, PAGE, "c")?.concat())?;
    dist::archive(sh, &M4F)?;
    let rust = firmware::staticlib(sh, &M4F, "texlet-manual", "")?;

    let mut results = Results::default();
    for arguments in [
        [&common[..], &[source("in_c")]].concat(),
        vec![
            source("panel"),
            source("in_rust"),
            rust.display().to_string(),
        ],
    ] {
        let program = Program::new("recipes", Some(&M4F))?.build(sh, &arguments)?;
        results.add_recipes(sh, &dir, program.run(sh, &[])?)?;
    }

    common.push(source("beside_lvgl"));
    let frames = lvgl::run(sh, "beside-lvgl", Some(&M4F), &common, &[])?.bytes;
    let picture = dir.join("beside-lvgl.png");
    let side_by_side = "-scale 300% -bordercolor white -border 2x0 +append";
    save(sh, &frames, LVGL_SIZE, side_by_side, &picture)?;
    results.pictures.push(picture);
    Ok(results)
}

impl Results {
    /// Each line of the console goes with one frame of the output.
    fn add_recipes(&mut self, sh: &Shell, dir: &Path, output: qemu::Output) -> Result<()> {
        let mut frames = output.bytes.chunks_exact(3 * SIDE * SIDE);
        for line in String::from_utf8(output.console)?.lines() {
            let cost = Cost::parse(line)?;
            let frame = frames.next().context("a recipe saved no picture")?;
            let picture = dir.join(format!("recipe-{}.png", cost.0));
            save(sh, frame, &format!("{SIDE}x{SIDE}"), "", &picture)?;
            self.pictures.push(picture);
            self.costs.push(cost);
        }
        Ok(())
    }
}

/// Writes RGB frames as a PNG, after ImageMagick's `edits`.
fn save(sh: &Shell, frames: &[u8], size: &str, edits: &str, png: &Path) -> Result<()> {
    let edits = edits.split_whitespace();
    let convert = cmd!(
        sh,
        "convert -size {size} -depth 8 rgb:- {edits...} -strip PNG24:{png}"
    );
    succeed(convert.stdin(frames)).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cost_may_drift_by_two_percent_either_way() {
        let cost = |linear: u32| Cost::parse(&format!("watch 900000 {linear}")).unwrap();
        let table = cost(500_000).table();
        assert!(cost(509_000).is_near(&table) && cost(491_000).is_near(&table));
        assert!(!cost(511_000).is_near(&table) && !cost(489_000).is_near(&table));
        assert!(!cost(500_000).is_near("no table"));
    }
}
