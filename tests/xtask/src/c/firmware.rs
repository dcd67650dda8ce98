//! Runs C and C++ programs on every archive, and compares what they draw with the host's.

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use super::{Program, seal};
use crate::cores::{Core, M0, M4F, M7, M33, M55, RV32, XTENSA};
use crate::dist::{self, Archive};
use crate::{header, in_parallel, out_dir, qemu};

/// A core like `like`, but for its name, its Rust target and its flags.
const fn variant(
    like: Core,
    name: &'static str,
    rust_target: &'static str,
    gcc_flags: &'static [&'static str],
) -> Core {
    Core {
        name,
        rust_target,
        gcc_flags,
        ..like
    }
}

const PLAIN_M33: Core = Core {
    features: &[],
    ..M33
};

const STRICT_M33: Core = Core {
    features: M7.features,
    ..M33
};

#[rustfmt::skip]
pub(super) const M4_SOFT: Core = variant(M4F, "m4-soft", "thumbv7em-none-eabi", &["-mthumb", "-mcpu=cortex-m4", "-mfloat-abi=soft"]);
#[rustfmt::skip]
pub(super) const M4_SOFTFP: Core = variant(M4F, "m4-softfp", "thumbv7em-none-eabi", &["-mthumb", "-mcpu=cortex-m4", "-mfloat-abi=softfp"]);

/// A core for each firmware archive.
#[rustfmt::skip]
pub(super) const CORES: [Core; 16] = [
    M0,
    variant(M0, "m3", "thumbv7m-none-eabi", &["-mthumb", "-mcpu=cortex-m3"]),
    M4_SOFT,
    M4F,
    variant(PLAIN_M33, "m33-nodsp-soft", "thumbv8m.main-none-eabi", &["-mthumb", "-mcpu=cortex-m33+nodsp", "-mfloat-abi=soft"]),
    variant(PLAIN_M33, "m33-nodsp", "thumbv8m.main-none-eabihf", &["-mthumb", "-mcpu=cortex-m33+nodsp", "-mfloat-abi=hard"]),
    variant(M33, "m33-softfp", "thumbv8m.main-none-eabi", &["-mthumb", "-mcpu=cortex-m33", "-mfloat-abi=softfp"]),
    M33,
    M55,
    variant(M7, "m7-soft", "thumbv7m-none-eabi", &["-mthumb", "-mcpu=cortex-m7", "-mfloat-abi=soft", "-mno-unaligned-access"]),
    M7,
    variant(STRICT_M33, "m33-strict", "thumbv8m.main-none-eabihf", &["-mthumb", "-mcpu=cortex-m33", "-mfloat-abi=hard", "-mno-unaligned-access"]),
    variant(RV32, "rv32imc", "riscv32imc-unknown-none-elf", &["-march=rv32imc", "-mabi=ilp32"]),
    RV32,
    variant(RV32, "rv32imafc", "riscv32imafc-unknown-none-elf", &["-march=rv32imafc", "-mabi=ilp32f"]),
    XTENSA,
];

const SUITE: &str = "-O0 tests/c/firmware/main.c tests/c/firmware/preemption.c
    tests/c/firmware/sweep.c tests/c/suite/bad_input.c tests/c/suite/by_value.c tests/c/suite/remaps.c tests/c/suite/extras.c
    tests/c/suite/scenes.c tests/c/suite/suite.c tests/c/suite/system.c tests/c/suite/textures.c";
const COUNT_DIVISIONS: &str = "-DCOUNT_DIVISIONS
    -Wl,--wrap=__aeabi_idiv,--wrap=__aeabi_idivmod,--wrap=__aeabi_uidiv,--wrap=__aeabi_uidivmod
    -Wl,--wrap=__aeabi_ldivmod,--wrap=__aeabi_uldivmod";
const WRAPPER: &str = "-O0 -fno-exceptions tests/c/firmware/wrapper.cpp tests/c/suite/scenes.c
    tests/c/suite/suite.c";

/// The C suite, the C++ wrapper and the bare-metal examples.
pub fn check(sh: &Shell) -> Result<()> {
    dist::bundle(sh, &Archive::all(sh)?)?;
    let covered = CORES
        .iter()
        .map(Archive::for_core)
        .collect::<Result<Vec<_>>>()?;
    ensure!(
        covered == Archive::firmware(),
        "an archive has no core to run on"
    );
    examples(sh)?;
    draws_link_no_floats(sh)?;
    in_parallel(sh, &[None, Some(&M4F)], |sh, &core| {
        Program::new("wrapper", core)?
            .build(sh, &words(WRAPPER))?
            .run(sh, &[])
    })?;
    suite(sh)
}

fn words(text: &str) -> Vec<&str> {
    text.split_whitespace().collect()
}

fn suite(sh: &Shell) -> Result<()> {
    let on_host = Program::new("suite", None)?
        .build(sh, &words(SUITE))?
        .run(sh, &[])?;
    let verdicts = in_parallel(sh, &CORES, |sh, core| {
        let counted = if *core == M0 { COUNT_DIVISIONS } else { "" };
        let arguments = [words(SUITE), words(counted)].concat();
        let program = Program::new("suite", Some(core))?.build(sh, &arguments)?;
        let has_dsp = !core.name.contains("nodsp");
        let (output, failure) = run(&program, core, has_dsp).output_and_failure()?;
        eprint!(
            "{}: {}",
            core.name,
            String::from_utf8_lossy(&output.console)
        );
        if *core == M33 {
            ensure!(
                run(&program, core, false)
                    .output_and_failure()?
                    .0
                    .console
                    .starts_with(b"fault"),
                "QEMU ran DSP code with DSP off"
            );
        }
        let differs = || format!("{} draws other bytes than the host", core.name);
        Ok((output.bytes != on_host.bytes).then(differs).or(failure))
    })?;
    let failures = Vec::from_iter(verdicts.into_iter().flatten());
    ensure!(failures.is_empty(), "{}", failures.join("\n"));
    Ok(())
}

fn run<'a>(program: &'a Program<'_>, core: &'a Core, has_dsp: bool) -> qemu::Run<'a> {
    let without_dsp = ["-global", "sse-300.CPU0_DSP=false"];
    qemu::Run::new(core, &program.path).args(without_dsp.into_iter().filter(|_| !has_dsp))
}

/// Everything that draws, linked for the M0+ with every format, pulls in no float helper at all.
fn draws_link_no_floats(sh: &Shell) -> Result<()> {
    let float_helpers = |groups: &[&str]| -> Result<Vec<String>> {
        let mut wanted = header::link_names(sh)?;
        wanted.retain(|name| {
            groups
                .iter()
                .any(|group| name.starts_with(&format!("texlet_{group}")))
        });
        let (archive, elf) = (
            Archive::for_core(&M0)?.path(),
            out_dir("c")?.join("draws.elf"),
        );
        crate::firmware::gcc(sh, &M0)
            .args([
                "--specs=nosys.specs",
                "-nostartfiles",
                "-Wl,--gc-sections,--entry=0",
            ])
            .args(wanted.iter().map(|name| format!("-Wl,--undefined={name}")))
            .args([&archive, std::path::Path::new("-o"), &elf])
            .output()?;
        let is_float = |name: &String| {
            let helper = name.strip_prefix("__aeabi_").unwrap_or_default();
            helper.starts_with(['f', 'd']) || helper.ends_with("2f") || helper.ends_with("2d")
        };
        Ok(seal::symbols(sh, &elf)?
            .into_iter()
            .map(|(_, name)| name)
            .filter(is_float)
            .collect())
    };
    ensure!(
        !float_helpers(&["texture_sample"])?.is_empty(),
        "the check misses float helpers"
    );
    let found = float_helpers(&words(
        "draw_ skybox_ target_ depth_ sprite_ paint_ pipeline_ format_ sampler_ texture_set_ cube_read_ texture_read_ remap_",
    ))?;
    ensure!(
        found.is_empty(),
        "drawing on the M0+ links {}",
        found.join(", ")
    );
    Ok(())
}

/// The input of `ffi/examples/rotate.c`, and the frame that the `texlet` command makes of it.
pub(super) struct Rotation {
    pub dds: Vec<u8>,
    pub frame: Vec<u8>,
}

impl Rotation {
    /// It takes a photo from the corpus if there is one, and otherwise a generated picture.
    pub fn new(sh: &Shell) -> Result<Self> {
        let dir = out_dir("c")?;
        let [mut picture, image, shown, frame] =
            ["picture.png", "image.dds", "frame.png", "frame.dds"].map(|name| dir.join(name));
        let command = crate::program::texlet(sh)?;
        let texlet = || cmd!(sh, "{command}").quiet().ignore_stdout();
        match sh.var("TEXLET_CORPUS") {
            Ok(corpus) => picture = [&corpus, "photos/chelsea.png"].iter().collect(),
            Err(_) => texlet().args(["demo", "wrap"]).arg(&picture).run()?,
        }
        let as_rgb565 = ["--format", "rgb565"];
        texlet()
            .arg("convert")
            .args([&picture, &image])
            .args(as_rgb565)
            .run()?;
        let warp = "--size 240x240 --rotate 30 --scale 0.75 --target rgb565";
        texlet()
            .arg("warp")
            .args([&image, &shown])
            .args(words(warp))
            .run()?;
        texlet()
            .args(["convert", "--no-mips"])
            .args([&shown, &frame])
            .args(as_rgb565)
            .run()?;
        let mut file = sh.read_binary_file(frame)?;
        Ok(Self {
            dds: sh.read_binary_file(image)?,
            frame: file.split_off(file.len() - 240 * 240 * 2),
        })
    }
}

/// What `ffi/examples/floor.cpp` draws on a core, or on the host.
pub(super) fn floor(sh: &Shell, core: Option<&Core>) -> Result<Vec<u8>> {
    let program =
        Program::new("floor", core)?.build(sh, &["-fno-exceptions", "ffi/examples/floor.cpp"])?;
    Ok(program.run(sh, &[])?.bytes)
}

fn examples(sh: &Shell) -> Result<()> {
    let rotation = Rotation::new(sh)?;
    in_parallel(
        sh,
        &[
            None,
            Some(&M0),
            Some(&M4F),
            Some(&M33),
            Some(&RV32),
            Some(&XTENSA),
        ],
        |sh, &core| {
            let program = Program::new("rotate", core)?.build(sh, &["ffi/examples/rotate.c"])?;
            let frame = program.run(sh, &rotation.dds)?.bytes;
            ensure!(
                frame == rotation.frame,
                "{} and `texlet warp` draw different frames",
                program.path.display()
            );
            Ok(())
        },
    )?;
    let floors = in_parallel(sh, &[None, Some(&M0)], |sh, &core| floor(sh, core))?;
    sh.write_file(out_dir("c")?.join("floor.rgb565"), &floors[0])?;
    ensure!(
        floors[0].len() == 240 * 240 * 2 && floors[0] == floors[1],
        "the M0+ and the host draw different floors"
    );
    Ok(())
}
