//! `cargo xtask pico`.

mod check;
mod emulator;
mod image;
mod sdk;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use pico_args::Arguments;
use texlet_scenes::{SIZE, Scene};

use emulator::{Key, NOT_HELD, Step};
use image::{Image, RP2040, RP2350};

const USAGE: &str =
    "usage: cargo xtask pico (SCENE | --example NAME) OUT.png [--frame N] [--profile]
       cargo xtask pico [--example NAME] --uf2";
/// An example draws every frame up to the one asked for, and each takes a moment to emulate.
const LAST_EXAMPLE_FRAME: u32 = 600;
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
    if args.contains("--check-sdk") {
        return sdk::check(&sh);
    }
    let example: Option<String> = args.opt_value_from_str("--example")?;
    let example = example.as_deref();
    if args.contains("--uf2") {
        for chip in [RP2040, RP2350] {
            println!("{}", chip.build(&sh, example)?.uf2.display());
        }
        return Ok(());
    }
    let profile = args.contains("--profile");
    let number = args.opt_value_from_str("--frame")?.unwrap_or(0);
    let last = example.map_or(NOT_HELD - 1, |_| LAST_EXAMPLE_FRAME);
    ensure!(number <= last, "the last frame is {last}");
    let steps = match example {
        Some(_) => vec![(None, NOT_HELD); number as usize + 1],
        None => way_to(args.opt_free_from_str()?.context(USAGE)?, number),
    };
    let output: PathBuf = args.opt_free_from_str()?.context(USAGE)?;
    ensure!(args.finish().is_empty(), USAGE);
    let png = photograph(&RP2040.build(&sh, example)?, &steps, profile)?;
    std::fs::write(&output, png).with_context(|| format!("cannot write {}", output.display()))
}

/// The steps that bring the demo to a frame of a scene.
fn way_to(scene: Scene, number: u32) -> Vec<Step> {
    // A scene's first frame costs more than the rest, so a neighbouring one goes first.
    let neighbour = number.checked_sub(1).unwrap_or(1);
    let mut steps = vec![(None, neighbour)];
    // A frame may end before its key has settled, so the next is left to see the key released.
    steps.extend([(Some(Key::Scene), neighbour), (None, neighbour)].repeat(scene as usize));
    steps.push((None, number));
    steps
}

/// Prints what the last step's frame took, and returns what the panel showed as a PNG file.
fn photograph(image: &Image, steps: &[Step], profile: bool) -> Result<Vec<u8>> {
    let run = emulator::run(image, steps, profile)?;
    let last = steps.len() - 1;
    let timing = run.timings[last];
    run.log.iter().for_each(|line| println!("defmt: {line}"));
    println!("the last frame, emulated: {timing}");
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
