//! Runs the RP2040 image in `tests/pico/emulator`.

use std::collections::HashMap;
use std::fmt;

use anyhow::{Context, Result, bail};
use defmt_decoder::{DecodeError, Table};
use object::{Object, ObjectSymbol};
use serde::Deserialize;
use serde_json::json;
use texlet::Texture;
use texlet_scenes::{FORMAT, SIZE, Settings};
use xshell::cmd;

use crate::image::Image;

pub const CLOCK_HZ: u64 = 125_000_000;

/// The board's keys, in the emulator's order.
#[derive(Clone, Copy)]
pub enum Key {
    Scene,
    Filter,
    Mix,
    Wrap,
}

impl Key {
    /// What the manual says that it does.
    pub fn press(self, settings: &mut Settings) {
        match self {
            Self::Scene => settings.scene = settings.scene.next(),
            Self::Filter => settings.cycle_filtering(),
            Self::Mix => settings.cycle_mix(),
            Self::Wrap => settings.cycle_wrap(),
        }
    }
}

/// In place of a frame's number, leaves the choice to the firmware's clock.
pub const NOT_HELD: u32 = u32::MAX;

/// A frame to have drawn, and a key to press before it.
pub type Step = (Option<Key>, u32);

/// What a frame took, from its start until its last strip was handed to DMA.
#[derive(Clone, Copy, Deserialize)]
pub struct Timing {
    pub cycles: u64,
    /// Cycles during which SPI was sending.
    pub wire_cycles: u64,
    /// Cycles that the CPU spent waiting for DMA.
    pub wait_cycles: u64,
    /// Of the flash cache; counted only when profiling.
    pub misses: u64,
}

impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            cycles,
            wire_cycles,
            wait_cycles,
            ..
        } = *self;
        let rate = CLOCK_HZ as f64 / cycles as f64;
        write!(
            f,
            "{cycles} cycles ({rate:.1} frames a second at 125 MHz); SPI sent for {wire_cycles} and was waited on for {wait_cycles}"
        )
    }
}

#[derive(Deserialize)]
struct Report {
    frames: Vec<Timing>,
    pictures: Vec<Vec<u8>>,
    log: Vec<u8>,
    profile: Vec<(u64, u64)>,
    lowest_stack: u64,
    error: Option<String>,
}

/// What happened, step by step.
pub struct Run {
    pub timings: Vec<Timing>,
    /// What the panel showed, in [`FORMAT`].
    pub pictures: Vec<Vec<u8>>,
    /// The firmware's defmt messages.
    pub log: Vec<String>,
    /// The last frame's cycles by function, most first.
    pub profile: Vec<(String, u64)>,
    pub stack_bytes: u64,
}

/// Boots the image's UF2 file and takes it through `steps`.
pub fn run(image: &Image, steps: &[Step], profile: bool) -> Result<Run> {
    let sh = xtask::rp2040js_shell()?;
    let bytes = sh.read_binary_file(&image.elf)?;
    let elf = object::File::parse(&*bytes)?;
    let address = |name| {
        elf.symbol_by_name(name)
            .map(|symbol| symbol.address())
            .context(name)
    };
    let frames = steps
        .iter()
        .map(|(key, number)| json!({"key": key.map(|key| key as u8), "number": number}));
    let job = json!({
        "uf2": image.uf2,
        "rtt": address("_SEGGER_RTT").ok(),
        "held_frame": address("HELD_FRAME").ok(),
        "stack_end": address("_stack_end")?,
        "profile": profile,
        "frames": frames.collect::<Vec<_>>(),
    });
    let report: Report =
        serde_json::from_str(&cmd!(sh, "node run.js").stdin(job.to_string()).read()?)?;

    let log = decode(&bytes, &report.log)?;
    if let Some(error) = report.error {
        bail!("{error}, after:\n{}", log.join("\n"));
    }
    Ok(Run {
        timings: report.frames,
        pictures: report.pictures,
        log,
        profile: by_function(&elf, &report.profile),
        stack_bytes: address("_stack_start")? - report.lowest_stack,
    })
}

/// A picture of the panel as RGBA8.
pub fn rgba(picture: &[u8]) -> Result<Vec<u8>> {
    let mut rgba = vec![0; 2 * picture.len()];
    Texture::new(FORMAT.texture_format(), SIZE, SIZE, picture)?.decode(0, &mut rgba)?;
    Ok(rgba)
}

fn decode(elf: &[u8], stream: &[u8]) -> Result<Vec<String>> {
    // A C program has no log, and no table for one.
    if stream.is_empty() {
        return Ok(Vec::new());
    }
    let table = Table::parse(elf)?.context("the image has no defmt table")?;
    let mut decoder = table.new_stream_decoder();
    decoder.received(stream);
    let mut lines = Vec::new();
    loop {
        match decoder.decode() {
            Ok(message) => lines.push(message.display_message().to_string()),
            Err(DecodeError::UnexpectedEof) => return Ok(lines),
            Err(error) => return Err(error.into()),
        }
    }
}

fn by_function(elf: &object::File, cycles_at: &[(u64, u64)]) -> Vec<(String, u64)> {
    let (symbols, mut totals) = (elf.symbol_map(), HashMap::new());
    for (address, cycles) in cycles_at {
        // A Thumb function's address is odd.
        let name = symbols.get(address | 1).map_or("?", |symbol| symbol.name());
        *totals
            .entry(format!("{:#}", rustc_demangle::demangle(name)))
            .or_default() += cycles;
    }
    let mut totals: Vec<_> = totals.into_iter().collect();
    totals.sort_by_key(|(_, cycles)| std::cmp::Reverse(*cycles));
    totals
}
