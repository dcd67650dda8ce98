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

/// Every core.
pub const ALL: [&Core; 5] = [&M0, &M4F, &M33, &M55, &RV32];

impl Core {
    /// The core that a command line names.
    pub fn named(name: &str) -> Result<&'static Core> {
        let core = ALL.into_iter().find(|core| core.name == name);
        core.with_context(|| {
            format!(
                "no core is called {name}; there are {}",
                ALL.map(|core| core.name).join(", ")
            )
        })
    }

    /// Whether it is a RISC-V core rather than an Arm one.
    pub fn is_riscv(&self) -> bool {
        self.rust_target.starts_with("riscv")
    }

    /// Its cross version of a GNU tool, such as `gcc`, `nm` or `size`.
    pub fn tool(&self, name: &str) -> String {
        let prefix = if self.is_riscv() {
            "riscv64-unknown-elf"
        } else {
            "arm-none-eabi"
        };
        format!("{prefix}-{name}")
    }
}
