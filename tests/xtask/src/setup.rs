//! What the checks need beyond Rust, and its installation.

use anyhow::{Result, bail};
use xshell::{Shell, cmd};

use crate::cores::{M0, M33};

/// How to tell that a package is there, on any system.
#[derive(Clone, Copy)]
pub enum Probe {
    /// This program is on the path.
    Program(&'static str),
    /// This `sh` command line succeeds.
    Succeeds(&'static str),
}
use Probe::{Program, Succeeds};

/// Debian and Ubuntu packages.
#[rustfmt::skip]
const PACKAGES: &[(&str, Probe)] = &[
    ("build-essential", Program("g++")),
    ("cmake", Program("cmake")),
    ("imagemagick", Program("convert")),
    ("libnvtt-bin", Program("nvcompress")),
    ("time", Succeeds("env time true")),
    ("pkg-config", Program("pkg-config")),
    ("clang", Program("clang++")),
    ("clang-format", Program("clang-format")),
    ("clang-tidy", Program("clang-tidy")),
    ("libstdc++-arm-none-eabi-newlib", Succeeds("echo '#include <array>' | arm-none-eabi-g++ -E -xc++ -")),
    ("gcc-arm-none-eabi", Program("arm-none-eabi-gcc")),
    ("libnewlib-arm-none-eabi", Succeeds("test -f \"$(arm-none-eabi-gcc -print-file-name=nano.specs)\"")),
    ("gcc-riscv64-unknown-elf", Program("riscv64-unknown-elf-gcc")),
    ("picolibc-riscv64-unknown-elf", Succeeds("riscv64-unknown-elf-gcc --specs=picolibc.specs -E -xc /dev/null")),
    ("binutils-xtensa-lx106", Program("xtensa-lx106-elf-as")),
    ("gcc-xtensa-lx106", Program("xtensa-lx106-elf-gcc")),
    ("picolibc-xtensa-lx106-elf", Succeeds("test -f /usr/lib/xtensa-lx106-elf/include/stdio.h")),
    ("python3-venv", Succeeds("python3 -c 'import ensurepip, venv'")),
    ("nodejs", Program("node")),
    ("npm", Program("npm")),
    ("xvfb", Program("xvfb-run")),
    ("xauth", Program("xauth")),
    ("xdotool", Program("xdotool")),
    ("libxcursor1", Succeeds("/sbin/ldconfig -p | grep -q libXcursor")),
    ("imagemagick", Program("import")),
    ("libpixman-1-dev", Succeeds("pkg-config --exists pixman-1")),
    ("libopencv-imgproc-dev", Succeeds("test -f /usr/include/opencv4/opencv2/imgproc.hpp")),
    ("libvulkan1", Succeeds("/sbin/ldconfig -p | grep -q 'libvulkan[.]so'")),
    ("mesa-vulkan-drivers", Succeeds("ls /usr/share/vulkan/icd.d/lvp_icd*.json")),
    ("qemu-system-arm", Program("qemu-system-arm")),
    ("qemu-system-misc", Program("qemu-system-riscv32")),
    ("qemu-user", Program("qemu-aarch64")),
];

const RUST_TARGETS: &[&str] = &[
    "aarch64-unknown-linux-musl",
    "thumbv6m-none-eabi",
    "thumbv7em-none-eabihf",
    "thumbv8m.main-none-eabihf",
    "riscv32imac-unknown-none-elf",
];

const RUST_COMPONENTS: &[&str] = &["clippy", "rustfmt"];

/// Installs whatever any check needs.
pub fn install_missing(sh: &Shell) -> Result<()> {
    rustup_add(sh, "target", RUST_TARGETS)?;
    rustup_add(sh, "component", RUST_COMPONENTS)?;
    install_packages(sh, |_| true)
}

/// Installs only what it takes to build for a Pico and to emulate one.
pub fn install_for_pico(sh: &Shell) -> Result<()> {
    rustup_add(sh, "target", &[M0.rust_target, M33.rust_target])?;
    install_packages(sh, |package| ["nodejs", "npm"].contains(&package))
}

/// Installs only what it takes to build Rust for Xtensa.
pub fn install_for_xtensa(sh: &Shell) -> Result<()> {
    rustup_add(sh, "component", &["rust-src"])?;
    install_package(sh, "binutils-xtensa-lx106")
}

/// Installs one of the Debian packages that are listed here.
pub fn install_package(sh: &Shell, name: &str) -> Result<()> {
    install_packages(sh, |package| package == name)
}

/// Without apt, names the missing packages in an error.
fn install_packages(sh: &Shell, is_wanted: impl Fn(&str) -> bool) -> Result<()> {
    let missing: Vec<_> = PACKAGES
        .iter()
        .filter(|(package, probe)| is_wanted(package) && !probe.holds(sh))
        .map(|(package, _)| *package)
        .collect();
    if missing.is_empty() {
        return Ok(());
    }
    if !Program("apt-get").holds(sh) {
        bail!(
            "install your system's equivalents of these Debian packages: {}",
            missing.join(" ")
        );
    }
    let is_root = Succeeds("test \"$(id -u)\" = 0").holds(sh);
    let as_root = if is_root { "env" } else { "sudo" };
    let apt = [
        "DEBIAN_FRONTEND=noninteractive",
        "apt-get",
        "--quiet",
        "--yes",
    ];
    cmd!(sh, "{as_root} {apt...} update").run()?;
    cmd!(
        sh,
        "{as_root} {apt...} install --no-install-recommends {missing...}"
    )
    .run()?;
    Ok(())
}

/// Installs those Rust targets or components that are missing.
pub fn rustup_add(sh: &Shell, kind: &str, wanted: &[&str]) -> Result<()> {
    let installed = cmd!(sh, "rustup {kind} list --installed").read()?;
    // Components are listed with the host's triple after their name.
    let is_installed = |name: &&str| {
        installed
            .lines()
            .any(|line| line == *name || (kind == "component" && line.starts_with(name)))
    };
    let missing: Vec<_> = wanted
        .iter()
        .copied()
        .filter(|name| !is_installed(name))
        .collect();
    if !missing.is_empty() {
        cmd!(sh, "rustup {kind} add {missing...}").run()?;
    }
    Ok(())
}

impl Probe {
    fn holds(self, sh: &Shell) -> bool {
        let script = match self {
            Program(name) => format!("command -v {name}"),
            Succeeds(script) => script.to_owned(),
        };
        cmd!(sh, "sh -c {script}").quiet().output().is_ok()
    }
}
