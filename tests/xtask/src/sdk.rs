//! The packages for ESP-IDF, Arduino, PlatformIO and Zephyr. Each is its glue from `ffi/sdk/`, with
//! the bundle's headers and archives where that SDK looks for them.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::dist::{self, Archive, DESCRIPTION};
use crate::{VERSION, pages};

/// An archive's name, and the folders that hold it.
type Folders = &'static [(&'static str, &'static str)];

/// By ESP-IDF's name for the chip, which is Arduino's too.
#[rustfmt::skip]
const ESPRESSIF: Folders = &[
    ("xtensa-esp32-none-elf", "esp32 esp32s2 esp32s3"),
    ("riscv32imc-unknown-none-elf", "esp32c2 esp32c3"),
    ("riscv32imac-unknown-none-elf", "esp32c5 esp32c6 esp32c61 esp32h2 esp32h21"),
    ("riscv32imafc-unknown-none-elf", "esp32h4 esp32p4 esp32s31"),
];

/// Arduino looks in `MCU/FPU-ABI`, by the board's flags, and failing that in `MCU`.
#[rustfmt::skip]
const ARDUINO_ARM: Folders = &[
    ("thumbv6m-none-eabi", "cortex-m0 cortex-m0plus"),
    ("thumbv7m-none-eabi", "cortex-m3"),
    ("thumbv7em-none-eabi", "cortex-m4"),
    ("thumbv7em-none-eabihf", "cortex-m4/fpv4-sp-d16-hard"),
    ("thumbv7m-none-eabi-strict-align", "cortex-m7"),
    ("thumbv7em-none-eabihf-strict-align", "cortex-m7/fpv4-sp-d16-hard cortex-m7/fpv5-sp-d16-hard cortex-m7/fpv5-d16-hard imxrt1062"),
    // The folder's name does not say whether the part has the DSP extension.
    ("thumbv8m.main-none-eabi", "cortex-m33"),
    ("thumbv8m.main-none-eabihf", "cortex-m33/fpv4-sp-d16-hard cortex-m33/fpv5-sp-d16-hard"),
];

/// One SDK's package.
pub struct Package {
    /// Its folder under `ffi/sdk/`, and under the bundle's `sdk/`.
    sdk: &'static str,
    headers: &'static str,
    /// Where the example's sources lie.
    example: &'static str,
}

/// The ESP-IDF component.
pub const ESP_IDF: Package = Package {
    sdk: "esp-idf",
    headers: "include",
    example: "examples/needle/main",
};
/// The Arduino library.
pub const ARDUINO: Package = Package {
    sdk: "arduino",
    headers: "src",
    example: "examples/Needle",
};
/// The PlatformIO library.
pub const PLATFORMIO: Package = Package {
    sdk: "platformio",
    headers: "include",
    example: "examples/needle/src",
};
/// The Zephyr module.
pub const ZEPHYR: Package = Package {
    sdk: "zephyr",
    headers: "include",
    example: "samples/needle/src",
};

/// Makes every package anew, from the bundle and these archives of it.
pub fn write_packages(sh: &Shell, archives: &[Archive]) -> Result<()> {
    sh.remove_path(dist::dir().join("sdk"))?;
    for package in [ESP_IDF, ARDUINO, PLATFORMIO, ZEPHYR] {
        package.write_sources(sh)?;
    }
    for archive in archives {
        let name = archive.name();
        let listed = |folders: Folders| {
            let own = folders.iter().filter(|(archive, _)| *archive == name);
            Vec::from_iter(own.flat_map(|(_, folders)| folders.split(' ')))
        };
        let linux = name.contains("-linux-").then_some("linux");
        let places = [
            (
                ESP_IDF.dir().join("lib"),
                [listed(ESPRESSIF), Vec::from_iter(linux)].concat(),
            ),
            (
                ARDUINO.dir().join("src"),
                [ESPRESSIF, ARDUINO_ARM].map(listed).concat(),
            ),
            (PLATFORMIO.dir().join("lib"), vec![&name]),
            (ZEPHYR.dir().join("lib"), vec![&name]),
        ];
        for (parent, folders) in places {
            for folder in folders {
                sh.copy_file(archive.path(), sh.create_dir(parent.join(folder))?)?;
            }
        }
    }
    for package in [ESP_IDF, PLATFORMIO, ZEPHYR] {
        dist::copy_files(sh, "ffi/cmake", &package.dir().join("cmake"))?;
    }
    let sketch = ARDUINO.example_dir().join("Needle.ino");
    sh.copy_file(sketch, PLATFORMIO.example_dir())?;

    // The Arduino IDE installs a library from a ZIP file.
    let _dir = sh.push_dir(ARDUINO.dir().join(".."));
    Ok(cmd!(sh, "cmake -E tar cf texlet.zip --format=zip texlet")
        .quiet()
        .run()?)
}

impl Package {
    /// Its folder. ESP-IDF and Arduino take a package's name from that.
    pub fn dir(&self) -> PathBuf {
        dist::dir().join("sdk").join(self.sdk).join("texlet")
    }

    /// The folder of its example's sources.
    pub fn example_dir(&self) -> PathBuf {
        self.dir().join(self.example)
    }

    fn write_sources(&self, sh: &Shell) -> Result<()> {
        let dir = self.dir();
        fill_in(sh, &Path::new("ffi/sdk").join(self.sdk), &dir)?;
        fill_in(sh, Path::new("ffi/sdk/common"), &dir.join("src"))?;
        dist::copy_files(sh, "include", &dir.join(self.headers))?;
        dist::copy_files(sh, "ffi/examples/needle", &self.example_dir())?;
        for licence in dist::LICENCES {
            sh.copy_file(licence, &dir)?;
        }
        Ok(sh.write_file(dir.join("README.md"), pages::package_readme(sh)?)?)
    }
}

/// Copies a folder of glue, with each `@NAME@` replaced and each `.in` dropped from a file's name.
fn fill_in(sh: &Shell, from: &Path, to: &Path) -> Result<()> {
    for path in sh.read_dir(from)? {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let copy = to.join(name.trim_end_matches(".in"));
        if path.is_dir() {
            fill_in(sh, &path, &copy)?;
            continue;
        }
        let text = sh
            .read_file(&path)?
            .replace("@VERSION@", VERSION)
            .replace("@DESCRIPTION@", DESCRIPTION)
            .replace("@ADAPTER@", &dist::lvgl_adapter(sh)?)
            .replace(
                "@WHICH_ARCHIVE@",
                &sh.read_file("ffi/cmake/which_archive.c")?,
            );
        sh.write_file(copy, text)?;
    }
    Ok(())
}
