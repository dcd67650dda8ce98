//! The microcontroller cores that tests and benchmarks emulate.

use anyhow::{Context, Result};

/// How to build for one core, and where to run the result.
#[derive(Debug, PartialEq, Eq)]
pub struct Core {
    /// The name on command lines and in reports.
    pub name: &'static str,
    /// The Rust target.
    pub rust_target: &'static str,
    /// The features of the `texlet` crate that suit it.
    pub features: &'static [&'static str],
    /// The flags that select it in gcc.
    pub gcc_flags: &'static [&'static str],
    /// The QEMU machine that runs its code.
    pub machine: &'static str,
}

/// Cortex-M0+. Its machine is an M3, on which start-up code makes unaligned accesses trap.
pub const M0: Core = Core {
    name: "m0",
    rust_target: "thumbv6m-none-eabi",
    features: &[],
    gcc_flags: &["-mthumb", "-mcpu=cortex-m0plus", "-mfloat-abi=soft"],
    machine: "mps2-an385",
};

/// Cortex-M4 with its FPU.
pub const M4F: Core = Core {
    name: "m4f",
    rust_target: "thumbv7em-none-eabihf",
    features: &["dsp"],
    gcc_flags: &[
        "-mthumb",
        "-mcpu=cortex-m4",
        "-mfpu=fpv4-sp-d16",
        "-mfloat-abi=hard",
    ],
    machine: "mps2-an386",
};

/// Cortex-M33 with its FPU and DSP extension.
pub const M33: Core = Core {
    name: "m33",
    rust_target: "thumbv8m.main-none-eabihf",
    features: &["dsp"],
    gcc_flags: &[
        "-mthumb",
        "-mcpu=cortex-m33",
        "-mfpu=fpv5-sp-d16",
        "-mfloat-abi=hard",
    ],
    machine: "mps3-an547",
};

/// Cortex-M55 with Helium.
pub const M55: Core = Core {
    name: "m55",
    rust_target: "thumbv8m.main-none-eabihf",
    features: &["helium"],
    gcc_flags: &["-mthumb", "-mcpu=cortex-m55", "-mfloat-abi=hard"],
    machine: "mps3-an547",
};

/// RV32IMAC.
pub const RV32: Core = Core {
    name: "rv32",
    rust_target: "riscv32imac-unknown-none-elf",
    features: &[],
    gcc_flags: &["-march=rv32imac", "-mabi=ilp32"],
    machine: "virt",
};

/// Cortex-M7, with no unaligned access. Its machine is an M4 on which start-up code makes one trap.
pub const M7: Core = Core {
    name: "m7",
    features: &[STRICT_ALIGN],
    gcc_flags: &[
        "-mthumb",
        "-mcpu=cortex-m7",
        "-mfpu=fpv4-sp-d16",
        "-mfloat-abi=hard",
        "-mno-unaligned-access",
    ],
    ..M4F
};

/// The instructions that the ESP32, S2 and S3 share. See [`crate::xtensa`].
pub const XTENSA: Core = Core {
    name: "xtensa",
    rust_target: "xtensa-esp32-none-elf",
    features: &[],
    gcc_flags: &["-mabi=windowed", "-mtext-section-literals"],
    machine: "sim",
};

/// The cores that the benchmark measures.
pub const ALL: [&Core; 5] = [&M0, &M4F, &M33, &M55, &RV32];

/// The cores that a command line may name, and that the random sweep runs on.
pub const NAMED: [&Core; 7] = [&M0, &M4F, &M7, &M33, &M55, &RV32, &XTENSA];

/// The feature that forbids unaligned accesses.
pub const STRICT_ALIGN: &str = "strict-align";

/// The environment that cargo needs for a build with these features.
pub fn cargo_environment(features: &[&str]) -> Option<(&'static str, &'static str)> {
    let flags = ("RUSTFLAGS", "-Ctarget-feature=+strict-align");
    features.contains(&STRICT_ALIGN).then_some(flags)
}

/// A family of instruction sets, which shares a GNU toolchain and a QEMU program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Cortex-M.
    Arm,
    /// RV32.
    RiscV,
    /// Xtensa with register windows.
    Xtensa,
}

impl Core {
    /// The core that a command line names.
    pub fn named(name: &str) -> Result<&'static Core> {
        let core = NAMED.into_iter().find(|core| core.name == name);
        core.with_context(|| {
            format!(
                "no core is called {name}; there are {}",
                NAMED.map(|core| core.name).join(", ")
            )
        })
    }

    /// The family that it belongs to.
    pub fn family(&self) -> Family {
        match self.rust_target {
            target if target.starts_with("riscv") => Family::RiscV,
            target if target.starts_with("xtensa") => Family::Xtensa,
            _ => Family::Arm,
        }
    }

    /// Whether its machine faults on an unaligned access.
    pub fn traps_unaligned(&self) -> bool {
        [&M0, &XTENSA].contains(&self) || self.features.contains(&STRICT_ALIGN)
    }

    /// Its cross version of a GNU tool, such as `gcc`, `nm` or `size`.
    pub fn tool(&self, name: &str) -> String {
        let prefix = match self.family() {
            Family::Arm => "arm-none-eabi",
            Family::RiscV => "riscv64-unknown-elf",
            Family::Xtensa => "xtensa-lx106-elf",
        };
        format!("{prefix}-{name}")
    }
}
