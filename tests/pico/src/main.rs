//! `cargo xtask pico`.

mod check;
mod emulator;
mod image;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use pico_args::Arguments;
use texlet_scenes::{SIZE, Scene};
use xshell::Shell;

use emulator::{Key, NOT_HELD, Step};
use image::{RP2040, RP2350};

const USAGE: &str =
    "usage: cargo xtask pico SCENE OUT.png [--frame N] [--profile] | --uf2 | --check";
const PROFILE_LINES: usize = 25;

fn main() -> ExitCode {
    match run(Arguments::from_env()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(mut args: Arguments) -> Result<()> {
    let sh = xtask::shell()?;
    if args.contains("--check") {
        return check::run(&sh);
    }
    if args.contains("--uf2") {
        for chip in [RP2040, RP2350] {
            println!("{}", chip.build(&sh)?.uf2.display());
        }
        return Ok(());
    }
    let profile = args.contains("--profile");
    let number = args.opt_value_from_str("--frame")?.unwrap_or(0);
    ensure!(number < NOT_HELD, "the last frame is {}", NOT_HELD - 1);
    let scene = args.opt_free_from_str()?.context(USAGE)?;
    let output: PathBuf = args.opt_free_from_str()?.context(USAGE)?;
    ensure!(args.finish().is_empty(), USAGE);
    let png = photograph(&sh, scene, number, profile)?;
    std::fs::write(&output, png).with_context(|| format!("cannot write {}", output.display()))
}

/// Prints what a frame took, and returns what the panel showed as a PNG file.
fn photograph(sh: &Shell, scene: Scene, number: u32, profile: bool) -> Result<Vec<u8>> {
    // A scene's first frame costs more than the rest, so a neighbouring one goes first.
    let neighbour = number.checked_sub(1).unwrap_or(1);
    let mut steps: Vec<Step> = vec![(None, neighbour)];
    steps.extend(vec![(Some(Key::Scene), neighbour); scene as usize]);
    steps.push((None, number));
    let run = emulator::run(&RP2040.build(sh)?, &steps, profile)?;

    let last = steps.len() - 1;
    let timing = run.timings[last];
    run.log.iter().for_each(|line| println!("defmt: {line}"));
    println!("{} frame {number}, emulated: {timing}", scene.name());
    if profile {
        println!(
            "{} misses of the flash cache, which those cycles leave out",
            timing.misses
        );
        for (function, cycles) in run.profile.iter().take(PROFILE_LINES) {
            println!("{cycles:>9} {function}");
        }
    }

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, SIZE, SIZE);
    encoder.set_color(png::ColorType::Rgba);
    encoder
        .write_header()?
        .write_image_data(&emulator::rgba(&run.pictures[last])?)?;
    Ok(file)
}
