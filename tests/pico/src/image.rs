//! The flashable images.

use std::path::PathBuf;

use anyhow::{Context, Result};
use elf2flash_core::boards::BoardIter;
use elf2flash_core::{NoProgress, elf2uf2};
use xshell::{Shell, cmd};

/// A chip that `boards/pico` builds for.
pub struct Chip {
    name: &'static str,
    pub rust_target: &'static str,
}

pub const RP2040: Chip = Chip {
    name: "rp2040",
    rust_target: xtask::cores::M0.rust_target,
};
pub const RP2350: Chip = Chip {
    name: "rp2350",
    rust_target: xtask::cores::M33.rust_target,
};

pub struct Image {
    pub elf: PathBuf,
    pub uf2: PathBuf,
}

impl Chip {
    /// Builds the demo, or else the program of that name in `boards/pico/examples`.
    pub fn build(&self, sh: &Shell, example: Option<&str>) -> Result<Image> {
        let rust_target = self.rust_target;
        let _dir = sh.push_dir("boards/pico");
        let choice = example.map(|example| format!("--example={example}"));
        cmd!(
            sh,
            "cargo build --locked --profile firmware --target {rust_target} {choice...}"
        )
        .quiet()
        .run()?;
        let built = xtask::out_dir(rust_target)?.join("firmware");
        let (elf, program) = match example {
            Some(example) => (built.join("examples").join(example), example),
            None => (built.join("texlet-pico"), "texlet"),
        };
        self.image(sh, elf, program)
    }

    /// Writes the UF2 file of a linked program.
    pub fn image(&self, sh: &Shell, elf: PathBuf, program: &str) -> Result<Image> {
        let name = self.name;
        let uf2 = xtask::out_dir("pico")?.join(format!("{program}-{name}.uf2"));
        let family = BoardIter::find_by_name(name).context("the chip has no UF2 family")?;
        let mut blocks = Vec::new();
        elf2uf2(
            sh.read_binary_file(&elf)?,
            &mut blocks,
            &*family,
            NoProgress,
        )?;
        sh.write_file(&uf2, blocks)?;
        Ok(Image { elf, uf2 })
    }
}
