//! Paints the scenes' pictures and converts them into `boards/scenes/pictures`.

mod covers;
mod outdoors;
mod paint;
mod props;
mod watch;

use std::fs::File;
use std::path::Path;

use anyhow::Result;
use paint::{Color, Point};
use texlet_assets::{Format, Mips, Options, convert};

/// Converts `faces` pictures of one size, where `picture` takes the face's index.
fn save_faces(
    name: &str,
    size: [u32; 2],
    faces: usize,
    options: &Options,
    picture: impl Fn(usize, Point) -> Color,
) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let inputs: Vec<_> = (0..faces)
        .map(|face| scratch.path().join(format!("{face}.png")))
        .collect();
    for (face, input) in inputs.iter().enumerate() {
        let mut encoder = png::Encoder::new(File::create(input)?, size[0], size[1]);
        encoder.set_color(png::ColorType::Rgba);
        encoder
            .write_header()?
            .write_image_data(&paint::rasterize(size, |p| picture(face, p)))?;
    }
    let output = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../pictures/{name}.dds"));
    convert(&inputs, output, options)?;
    Ok(())
}

fn save(
    name: &str,
    size: [u32; 2],
    options: &Options,
    picture: impl Fn(Point) -> Color,
) -> Result<()> {
    save_faces(name, size, 1, options, |_, p| picture(p))
}

/// Saves a hand whose pivot is on the centre line, `tail` texels from the bottom.
fn save_hand(
    name: &str,
    size @ [width, height]: [u32; 2],
    tail: u32,
    picture: impl Fn(Point) -> Color,
) -> Result<()> {
    let from_pivot = |[x, y]: Point| [x - width as f32 / 2.0, y - (height - tail) as f32];
    save(
        name,
        size,
        &options(Format::BGRA8, Mips::None, false),
        |p| picture(from_pivot(p)),
    )
}

fn options(format: Format, mips: Mips, dither: bool) -> Options<'static> {
    Options {
        format: Some(format),
        mips,
        dither,
        ..Options::default()
    }
}

fn main() -> Result<()> {
    let chained = options(Format::RGB565, Mips::Build, false);
    let dithered = options(Format::RGB565, Mips::None, true);
    let overlay = options(Format::BGRA8, Mips::None, false);

    save("wood", [128, 128], &chained, props::wood)?;
    for (name, light) in [("wood-dim", 0.68), ("wood-dark", 0.38)] {
        save(name, [64, 64], &chained, |[x, y]| {
            props::wood([2.0 * x, 2.0 * y]).lit(light)
        })?;
    }
    save("face", [96, 96], &overlay, props::face)?;
    save("rod", [4, 16], &overlay, props::rod)?;
    save("studio", [240, 240], &dithered, props::studio)?;
    save("walnut", [64, 64], &chained, props::walnut)?;
    save("television", [128, 96], &chained, props::television)?;
    save("glass", [88, 66], &overlay, props::glass)?;
    save("boat", [64, 64], &chained, props::boat)?;
    let plain = options(Format::RGB565, Mips::None, false);
    for (name, side) in [("covers", 64), ("icons", 32)] {
        let zoom = covers::SIDE / side as f32;
        save(name, [side, side * covers::COUNT], &plain, |p| {
            covers::covers(p.map(|part| part * zoom))
        })?;
    }

    save(
        "dial",
        [240, 240],
        &options(Format::BC1, Mips::None, false),
        watch::dial,
    )?;
    save("cap", [14, 14], &overlay, watch::cap)?;
    save_hand("hour", [14, 60], 4, |p| watch::steel_hand(p, 5.2, 54.0))?;
    save_hand("minute", [10, 93], 4, |p| watch::steel_hand(p, 3.6, 88.0))?;
    save_hand("second", [4, 120], 20, watch::second_hand)?;

    save("tiles", [256, 256], &chained, |[x, y]| {
        outdoors::tiles([2.0 * x, 2.0 * y])
    })?;
    for (name, size) in [("sky", 256), ("sky-small", 64)] {
        let half = size as f32 / 2.0;
        save_faces(name, [size; 2], 6, &dithered, |face, [x, y]| {
            outdoors::sky(face, x / half - 1.0, 1.0 - y / half)
        })?;
    }
    Ok(())
}
