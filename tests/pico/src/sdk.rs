//! `cargo xtask test pico-sdk`: the C example for pico-sdk shows what it draws on the host.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};
use xtask::c::succeed;
use xtask::dist::{self, Archive};
use xtask::{cores, out_dir, root};

use crate::emulator::{self, NOT_HELD};
use crate::image::RP2040;

pub fn check(sh: &Shell) -> Result<()> {
    let host = Archive::host(sh)?;
    let softfp = cores::Core {
        rust_target: "thumbv8m.main-none-eabi",
        ..cores::M33
    };
    let archives = [
        host.clone(),
        Archive::for_core(&cores::M0)?,
        Archive::for_core(&softfp)?,
    ];
    dist::bundle(sh, &archives)?;
    // No emulator runs this one.
    build(sh, "pico2")?;

    let image = RP2040.image(sh, build(sh, "pico")?, "needle")?;
    let shown = emulator::run(&image, &[(None, NOT_HELD); 2], false)?.pictures;
    let (on_host, archive) = (out_dir("pico-sdk")?.join("host"), host.path());
    succeed(cmd!(
        sh,
        "cc -Iinclude -Iffi/examples/needle -Iffi/examples/pico-sdk ffi/examples/needle/needle.c
         ffi/examples/pico-sdk/main.c tests/c/sdk/host_st7789.c {archive} -o {on_host}"
    ))?;
    ensure!(shown[0] != shown[1], "the needle does not turn");
    ensure!(
        shown.concat() == sh.cmd(on_host).output()?.stdout,
        "the panel shows other frames than the host draws"
    );
    Ok(())
}

fn build(sh: &Shell, board: &str) -> Result<PathBuf> {
    let (build, package) = (
        out_dir("pico-sdk")?.join(board),
        dist::dir().join("lib/cmake/texlet"),
    );
    let fittings = root().join("tests/c/sdk/pico_emulated.cmake");
    succeed(cmd!(
        sh,
        "cmake -S ffi/examples/pico-sdk -B {build} -Dtexlet_DIR={package} -DPICO_BOARD={board}
         -DPICO_NO_PICOTOOL=1 -DCMAKE_PROJECT_needle_INCLUDE={fittings}"
    ))?;
    succeed(cmd!(sh, "cmake --build {build} --parallel 2"))?;
    Ok(build.join("needle.elf"))
}
