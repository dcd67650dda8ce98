//! The LVGL draw unit, against the real LVGL: `cargo xtask test lvgl`.

use std::path::Path;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use super::{Program, succeed};
use crate::cores::{Core, M0, M4F};
use crate::{dist, firmware, in_parallel, lvgl_build, out_dir, qemu};

const ADAPTER: &str = "ffi/lvgl/texlet_lvgl.c";

/// Runs the tests on the host and on the cores that the benchmarks build LVGL for anyway.
pub fn check(sh: &Shell) -> Result<()> {
    let machines = [None, Some(&M0), Some(&M4F)];
    for machine in machines {
        lvgl_build::build(sh, machine)?;
        dist::archive(sh, machine)?;
    }
    compiles_cleanly(sh)?;

    let tests = c_files(sh, "tests/lvgl")?;
    let hands = hands(sh)?;
    let frames = in_parallel(sh, &machines, |sh, machine| {
        Ok(run(sh, "lvgl", *machine, &tests, &hands)?.bytes)
    })?;
    ensure!(
        frames.iter().all(|frame| *frame == frames[0]),
        "the machines draw different hands"
    );
    beside_dma2d(sh)?;
    example(sh)
}

/// LVGL's DMA2D unit on mock registers. They hold 32-bit addresses, so this needs a core.
fn beside_dma2d(sh: &Shell) -> Result<()> {
    let unit = lvgl_build::sources()?.join("src/draw/dma2d");
    let mut sources = [c_files(sh, "tests/lvgl/dma2d")?, c_files(sh, unit)?].concat();
    let more = [
        "tests/lvgl/pictures.c",
        "tests/lvgl/screen.c",
        "-Itests/lvgl/dma2d",
        "-DLV_USE_DRAW_DMA2D=1",
        "-DLV_DRAW_DMA2D_HAL_INCLUDE=\"registers.h\"",
        "-Wno-unused-parameter",
        "-Wno-enum-conversion",
    ];
    sources.extend(more.map(str::to_owned));
    run(sh, "lvgl-dma2d", Some(&M4F), &sources, &[]).map(drop)
}

/// The C files of a folder.
pub(super) fn c_files(sh: &Shell, folder: impl AsRef<Path>) -> Result<Vec<String>> {
    let files = sh.read_dir(folder)?;
    let names = files.iter().map(|file| file.display().to_string());
    Ok(names.filter(|name| name.ends_with(".c")).collect())
}

/// Builds a program with LVGL and the draw unit, and runs it.
pub(super) fn run(
    sh: &Shell,
    name: &str,
    core: Option<&Core>,
    sources: &[String],
    input: &[u8],
) -> Result<qemu::Output> {
    let lvgl = lvgl_build::build(sh, core)?;
    let rest = [ADAPTER.to_owned(), lvgl.archive.display().to_string()];
    let arguments = [&lvgl.flags, sources, &rest].concat();
    let program = Program::new(name, core)?.build(sh, &arguments)?;
    program.run(sh, input)
}

/// LVGL's own watch hands, as `tests/lvgl/main.c` reads them. It paints one more itself.
fn hands(sh: &Shell) -> Result<Vec<u8>> {
    let Ok(corpus) = sh.var("TEXLET_CORPUS") else {
        eprintln!("skipped LVGL's watch hands: TEXLET_CORPUS is unset");
        return Ok(Vec::new());
    };
    let mut input = Vec::new();
    for (name, size) in [("hour", [80, 9]), ("min", [100, 9])] {
        let file = format!("{corpus}/lvgl/img_hand_{name}.png");
        input.extend(size);
        input.extend(cmd!(sh, "convert {file} -depth 8 rgba:-").output()?.stdout);
    }
    Ok(input)
}

/// Users compile the adapter with their own warnings and their own `lv_conf.h`.
fn compiles_cleanly(sh: &Shell) -> Result<()> {
    let flags = &lvgl_build::build(sh, None)?.flags;
    let other_settings = "-ULV_USE_OS -ULV_DRAW_SW_DRAW_UNIT_CNT -DLV_USE_FLOAT=1 -DLV_USE_MATRIX=1 \
        -DLV_DRAW_TRANSFORM_USE_MATRIX=1 -DLV_DRAW_SW_SUPPORT_RGB888=0 -DLV_DRAW_SW_SUPPORT_RGB565A8=0 \
        -ULV_USE_LOG -DLV_DRAW_SW_SUPPORT_ARGB8888=0 -DLV_USE_IMAGE=0 -DLV_USE_CANVAS=0";
    for compiler in ["gcc", "clang"] {
        for settings in ["", other_settings] {
            let strictly = "-std=c99 -pedantic -Wshadow -Wconversion -fsyntax-only -Iinclude";
            let compile = cmd!(sh, "{compiler} {flags...} {ADAPTER}")
                .args(firmware::WARNINGS)
                .args(
                    [strictly, settings]
                        .into_iter()
                        .flat_map(str::split_whitespace),
                );
            succeed(compile)?;
        }
    }
    Ok(())
}

/// Builds the example as firmware, from the bundle's CMake package.
fn example(sh: &Shell) -> Result<()> {
    dist::bundle(sh, &[dist::Archive::for_core(&M4F)?])?;
    let lvgl_build::Lvgl { flags, archive } = lvgl_build::build(sh, Some(&M4F))?;
    let (work, package) = (sh.create_temp_dir()?, dist::dir().join("lib/cmake/texlet"));
    let (build, flags) = (work.path(), flags.join(";"));
    let configure = cmd!(
        sh,
        "cmake -S ffi/examples -B {build} -DCMAKE_TOOLCHAIN_FILE=cortex-m4f.cmake
         -Dtexlet_DIR={package} -DLVGL_ARCHIVE={archive} -DLVGL_FLAGS={flags}"
    );
    succeed(configure)?;
    succeed(cmd!(sh, "cmake --build {build} --target watch"))?;
    let frame = qemu::Run::new(&M4F, &build.join("watch")).output()?.bytes;
    sh.write_file(out_dir("c")?.join("watch.rgb565"), &frame)?;

    let pixel = |x: usize, y: usize| frame.get(2 * (240 * y + x)..)?.first_chunk().copied();
    let orange = Some(0xFB62_u16.to_le_bytes());
    ensure!(
        pixel(155, 100) == orange && pixel(100, 106) == orange && pixel(120, 170) != pixel(0, 0),
        "the watch lacks a hand or its dial"
    );
    let on_host = run(sh, "watch", None, &["ffi/examples/watch.c".to_owned()], &[])?;
    ensure!(frame == on_host.bytes, "the host draws another watch");
    Ok(())
}
