//! `cargo xtask test pico`: both images fit their chips, and the RP2040's shows the right pictures
//! fast enough.

use std::io::Cursor;

use anyhow::{Context, Result, bail, ensure};
use texlet_scenes::{Cpu, SCREEN_BYTES, Scene, Settings};
use xshell::{Shell, cmd};

use crate::emulator::{self, CLOCK_HZ, Key, NOT_HELD, Run, Step};
use crate::image::{RP2040, RP2350};

/// The most of a frame's time that the CPU may spend waiting for SPI.
const MOST_WAIT_PERCENT: u64 = 5;

/// The least frames a second, and the frames that are held to it. Each list ends with the slowest
/// that a wider sweep found.
fn plan(scene: Scene) -> (u64, &'static [u32]) {
    match scene {
        Scene::Crate => (25, &[1, 200, 470, 1815]),
        Scene::Floor => (6, &[1, 135, 945]),
        Scene::Watch => (108, &[1, 540, 840, 397_441, 2_046_900, 401_100]),
        Scene::Television => (9, &[950, 20]),
        Scene::Mirror => (6, &[1, 1080, 300]),
        Scene::Wrap => (24, &[1, 470, 3807, 1039]),
        Scene::Cards => (20, &[1, 60, 170]),
    }
}

pub fn run(sh: &Shell) -> Result<()> {
    let npm = xtask::rp2040js_shell()?;
    cmd!(npm, "npm run --silent check").run()?;
    let (image, other) = (RP2040.build(sh, None)?, RP2350.build(sh, None)?);
    for (chip, elf) in [(RP2040, &image.elf), (RP2350, &other.elf)] {
        let (config, target) = ("boards/pico/.cargo/config.toml", chip.rust_target);
        cmd!(sh, "cargo run --quiet --locked --manifest-path tests/pico/probe/Cargo.toml -- {config} {target} {elf}").quiet().run()?;
    }

    boots_on_rp2350(&sh.read_binary_file(&other.uf2)?)?;

    let (steps, timed) = tour();
    let run = emulator::run(&image, &steps, false)?;
    equals_host(&steps, &run)?;
    println!("deepest stack: {} bytes", run.stack_bytes);
    let verdicts = Scene::ALL.into_iter().zip(timed).map(|(scene, timed)| {
        equals_command(sh, scene, steps[timed[0]].1, &run.pictures[timed[0]])?;
        fast_enough(scene, &run, &timed)
    });
    verdicts.collect::<Vec<_>>().into_iter().collect()
}

/// No emulator runs this image, so look for what the RP2350's boot ROM does: in the first 4 kB of
/// flash, the block that declares a secure Arm program and links to itself.
fn boots_on_rp2350(uf2: &[u8]) -> Result<()> {
    const DEFINITION: [u32; 5] = [0xffff_ded3, 0x1021_0142, 0x0000_01ff, 0, 0xab12_3579];
    const FLASH: u32 = 0x1000_0000;
    const SECURE_ARM_FAMILY: u32 = 0xe48b_ff59;
    let words = Vec::from_iter(uf2.as_chunks().0.iter().copied().map(u32::from_le_bytes));
    let mut start = Vec::new();
    for block in words.chunks_exact(128).take(16) {
        let (address, family) = (block[3], block[7]);
        ensure!(
            address == FLASH + 4 * start.len() as u32 && family == SECURE_ARM_FAMILY,
            "the RP2350's UF2 file has a block of family {family:#x} at {address:#x}"
        );
        start.extend_from_slice(&block[8..72]);
    }
    ensure!(
        start.windows(DEFINITION.len()).any(|at| at == DEFINITION),
        "the RP2350's boot ROM would find no program in the image"
    );
    Ok(())
}

/// Visits each scene with the scene key, then tries the other keys. Also gives the indices of each
/// scene's timed steps.
fn tour() -> (Vec<Step>, Vec<Vec<usize>>) {
    let (mut steps, mut timed) = (Vec::new(), Vec::new());
    for scene in Scene::ALL {
        steps.push(((!steps.is_empty()).then_some(Key::Scene), 0));
        let visit = |&number: &u32| {
            // What the watch redraws depends on the frame before.
            if scene == Scene::Watch {
                steps.push((None, number - 1));
            }
            steps.push((None, number));
            steps.len() - 1
        };
        timed.push(plan(scene).1.iter().map(visit).collect());
        if scene == Scene::Watch {
            steps.extend([(None, NOT_HELD); 12]);
        }
    }
    steps.extend([Key::Wrap, Key::Scene, Key::Mix, Key::Filter].map(|key| (Some(key), 5)));
    (steps, timed)
}

/// Every step shows the frame that the log names, which is the one asked for or else the clock's.
fn equals_host(steps: &[Step], run: &Run) -> Result<()> {
    let (mut settings, mut by_clock) = (Settings::new(Scene::ALL[0]), Vec::new());
    for (index, &(key, asked)) in steps.iter().enumerate() {
        if let Some(key) = key {
            key.press(&mut settings);
        }
        // The first line names the chip.
        let line = run.log.get(index + 1).context("the log lacks a frame")?;
        let words: Vec<_> = line.split([' ', ':']).collect();
        let [name, "frame", number, ..] = words[..] else {
            bail!("the log has `{line}`");
        };
        let number = number.parse()?;
        ensure!(
            name == settings.scene.name() && [number, NOT_HELD].contains(&asked),
            "the log has `{line}` for frame {asked} of {settings:?}"
        );
        by_clock.extend((asked == NOT_HELD).then_some(number));

        let mut expected = [0; SCREEN_BYTES];
        texlet_scenes::render(&settings, number, &mut Cpu, &mut expected)?;
        ensure!(
            run.pictures[index] == expected,
            "frame {number} differs from the host's under {settings:?}"
        );
    }
    // The first has to catch up with the clock, which takes more than a frame's time.
    ensure!(
        by_clock[2..].windows(2).all(|pair| pair[1] == pair[0] + 1),
        "the watch does not keep time: it drew {by_clock:?}"
    );
    Ok(())
}

fn equals_command(sh: &Shell, scene: Scene, number: u32, picture: &[u8]) -> Result<()> {
    let (name, number) = (scene.name(), number.to_string());
    let texlet = xtask::program::texlet(sh)?;
    let path = xtask::out_dir("pico")?.join(format!("{name}.png"));
    cmd!(sh, "{texlet} demo {name} {path} --frame {number}")
        .quiet()
        .run()?;
    let mut decoder = png::Decoder::new(Cursor::new(sh.read_binary_file(path)?));
    decoder.set_transformations(png::Transformations::ALPHA);
    let mut rgba = vec![0; 2 * SCREEN_BYTES];
    decoder.read_info()?.next_frame(&mut rgba)?;
    ensure!(
        rgba == emulator::rgba(picture)?,
        "the panel differs from `texlet demo {name} --frame {number}`"
    );
    Ok(())
}

fn fast_enough(scene: Scene, run: &Run, timed: &[usize]) -> Result<()> {
    let (name, least_rate) = (scene.name(), plan(scene).0);
    let timings = || timed.iter().map(|&index| run.timings[index]);
    let slowest = timings()
        .max_by_key(|timing| timing.cycles)
        .context("no frame is timed")?;
    println!("{name:<10} slowest of {}: {slowest}", timed.len());
    ensure!(
        slowest.cycles * least_rate <= CLOCK_HZ,
        "{name} is under {least_rate} frames a second"
    );
    let hidden =
        timings().all(|timing| timing.wait_cycles * 100 <= timing.cycles * MOST_WAIT_PERCENT);
    ensure!(
        hidden,
        "{name} waits on SPI for over {MOST_WAIT_PERCENT}% of a frame"
    );
    Ok(())
}
