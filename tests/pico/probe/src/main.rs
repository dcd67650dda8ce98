//! Checks what `cargo run` would flash, with no probe: `CONFIG TARGET ELF`.
//!
//! The chip that the target's runner names must be one that probe-rs knows, and the image must fit
//! that chip's memory map.

use std::ops::Range;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use object::read::elf::{ElfFile32, ProgramHeader};
use object::{Endianness, Object, ObjectSymbol, elf};
use probe_rs::config::{MemoryRegion, Registry};
use probe_rs::{CoreType, Target};

fn main() -> Result<()> {
    let [config, rust_target, elf] = &env::args().skip(1).collect::<Vec<_>>()[..] else {
        bail!("give cargo's config file, a Rust target and an ELF file");
    };
    let config: toml::Value = toml::from_str(&fs::read_to_string(config)?)?;
    let runner = config["target"][rust_target]["runner"]
        .as_str()
        .context("the runner is no string")?;
    let name = runner
        .strip_prefix("probe-rs run --chip ")
        .context("the runner is not probe-rs")?;
    let chip = Registry::from_builtin_families().get_target_by_name(name)?;
    // The registry also takes a prefix, which a later chip could make ambiguous.
    ensure!(chip.name == name, "probe-rs calls {name} {}", chip.name);
    let core = if rust_target.starts_with("thumbv6m") {
        CoreType::Armv6m
    } else {
        CoreType::Armv8m
    };
    ensure!(
        chip.default_core().core_type == core,
        "{name} cannot run {rust_target}"
    );
    check_image(&chip, &fs::read(elf)?)
}

fn check_image(chip: &Target, bytes: &[u8]) -> Result<()> {
    let file = ElfFile32::<Endianness>::parse(bytes)?;
    let endian = file.endian();
    let holds = |range: &Range<u64>, kind: fn(&MemoryRegion) -> bool| {
        let region = chip.memory_region_by_address(range.start);
        region.is_some_and(|region| kind(region) && range.end <= region.address_range().end)
    };
    let (mut loader, mut flash, mut ram) = (chip.flash_loader(), 0, 0);
    for segment in file
        .elf_program_headers()
        .iter()
        .filter(|segment| segment.p_type(endian) == elf::PT_LOAD)
    {
        let data = segment
            .data(endian, bytes)
            .ok()
            .context("a segment is cut short")?;
        let (stored, used) = (
            u64::from(segment.p_paddr(endian)),
            u64::from(segment.p_vaddr(endian)),
        );
        let (stored, used) = (
            stored..stored + data.len() as u64,
            used..used + u64::from(segment.p_memsz(endian)),
        );
        if !data.is_empty() {
            ensure!(
                holds(&stored, MemoryRegion::is_nvm),
                "{stored:#x?} is not flash"
            );
            let writes = |algorithm: &probe_rs::config::RawFlashAlgorithm| {
                algorithm
                    .flash_properties
                    .address_range
                    .contains(&(stored.end - 1))
            };
            ensure!(
                chip.flash_algorithms.iter().any(writes),
                "probe-rs cannot write {stored:#x?}"
            );
            loader.add_data(stored.start, data)?;
            flash += data.len();
        }
        if segment.p_flags(endian) & elf::PF_W != 0 {
            ensure!(holds(&used, MemoryRegion::is_ram), "{used:#x?} is not RAM");
            ram += used.end - used.start;
        }
    }
    let address = |name| {
        file.symbol_by_name(name)
            .map(|symbol| symbol.address())
            .context(name)
    };
    let stack = address("_stack_end")?..address("_stack_start")?;
    ensure!(
        holds(&stack, MemoryRegion::is_ram),
        "the stack, {stack:#x?}, is not RAM"
    );
    println!(
        "{}: {flash} bytes of flash, {ram} of static RAM, {} left for the stack",
        chip.name,
        stack.end - stack.start
    );
    Ok(())
}
