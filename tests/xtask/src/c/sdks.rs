//! Each SDK's package, under its own packing tool where there is one, and against the stand-ins
//! for the SDKs in `tests/c/sdk/`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell, cmd};

use super::{Program, complaint, succeed};
use crate::cores::{M0, XTENSA};
use crate::dist::{self, Archive};
use crate::sdk::{self, ARDUINO, ESP_IDF, PLATFORMIO, ZEPHYR};
use crate::{firmware, lvgl_build, python, root};

const REFUSAL: &str = "texlet has no archive for";
const XTENSA_ARCHIVE: &str = XTENSA.rust_target;

/// `cargo xtask test c-sdks`.
pub fn check(sh: &Shell) -> Result<()> {
    let archives = Archive::all(sh)?;
    dist::bundle(sh, &archives)?;
    sdk::write_packages(sh, &archives)?;
    let work = sh.create_temp_dir()?;
    let work = work.path();

    let needles = esp_idf(sh, work).context("ESP-IDF")?;
    let mut pictures = Vec::from_iter(needles.split("OK\n").filter(|text| text.contains('#')));
    pictures.dedup();
    ensure!(pictures.len() == 12, "the needle does not turn:\n{needles}");
    zephyr(sh, work, &needles).context("Zephyr")?;
    arduino(sh, &needles).context("Arduino")?;
    platformio(sh, work).context("PlatformIO")
}

/// What an SDK chose is the bundle's archive of that name, or with `None`, a clear refusal.
fn expect(sh: &Shell, case: &str, chosen: Result<PathBuf>, wanted: Option<&str>) -> Result<()> {
    let Some(name) = wanted else {
        let said = complaint(chosen);
        ensure!(said.contains(REFUSAL), "{case} is not refused: {said}");
        return Ok(());
    };
    let (chosen, wanted) = (
        chosen?,
        dist::dir().join("lib").join(name).join("libtexlet.a"),
    );
    ensure!(
        sh.read_binary_file(&chosen)? == sh.read_binary_file(wanted)?,
        "{case} gets {}, which is not {name}",
        chosen.display()
    );
    Ok(())
}

/// A project on a CMake stand-in, which writes down the archive that the package links.
struct StandIn {
    source: PathBuf,
    package: PathBuf,
    build: PathBuf,
}

impl StandIn {
    fn new(name: &str, package: &sdk::Package, build: PathBuf) -> Self {
        let (source, package) = (root().join("tests/c/sdk").join(name), package.dir());
        Self {
            source,
            package,
            build,
        }
    }

    fn configure(&self, sh: &Shell, settings: &[&str]) -> Result<PathBuf> {
        let Self {
            source,
            package,
            build,
        } = self;
        succeed(cmd!(
            sh,
            "cmake -S {source} -B {build} -DPACKAGE={package} {settings...}"
        ))?;
        Ok(sh.read_file(build.join("archive.txt"))?.into())
    }

    /// Builds the example for the host, and gives what it prints. Then it adds LVGL, with which
    /// the stand-in links only if the draw unit is there.
    fn run(&self, sh: &Shell, settings: &[&str], with_lvgl: &[&str]) -> Result<String> {
        let build = &self.build;
        self.configure(sh, settings)?;
        succeed(cmd!(sh, "cmake --build {build}"))?;
        let printed = succeed(sh.cmd(build.join("needle")))?;

        let lvgl_build::Lvgl { flags, archive } = lvgl_build::build(sh, None)?;
        let flags = format!("-DLVGL_FLAGS={}", flags.join(";"));
        let archive = format!("-DLVGL_ARCHIVE={}", archive.display());
        for setting in with_lvgl {
            self.configure(sh, &[&flags, &archive, setting])?;
            succeed(cmd!(sh, "cmake --build {build}"))?;
        }
        Ok(printed)
    }
}

/// As ESP-IDF 6.2 builds for them.
#[rustfmt::skip]
const ESPRESSIF_CHIPS: &[(&str, &str)] = &[
    ("esp32", XTENSA_ARCHIVE), ("esp32s2", XTENSA_ARCHIVE), ("esp32s3", XTENSA_ARCHIVE),
    ("esp32c2", IMC), ("esp32c3", IMC),
    ("esp32c5", IMAC), ("esp32c6", IMAC), ("esp32c61", IMAC), ("esp32h2", IMAC), ("esp32h21", IMAC),
    ("esp32h4", IMAFC), ("esp32p4", IMAFC), ("esp32s31", IMAFC),
];
const IMC: &str = "riscv32imc-unknown-none-elf";
const IMAC: &str = "riscv32imac-unknown-none-elf";
const IMAFC: &str = "riscv32imafc-unknown-none-elf";

fn esp_idf(sh: &Shell, work: &Path) -> Result<String> {
    let pack = python::COMPOTE
        .command(sh)?
        .args(["component", "pack", "--name=texlet"]);
    let packed = work.join("packed");
    succeed(
        pack.arg("--project-dir")
            .arg(ESP_IDF.dir())
            .arg("--dest-dir")
            .arg(&packed),
    )?;
    holds(
        sh,
        &packed.join(format!("texlet_{}.tgz", crate::VERSION)),
        "lib/esp32s3/libtexlet.a",
    )?;

    let project = StandIn::new("esp-idf", &ESP_IDF, work.join("esp-idf"));
    let chips = ESPRESSIF_CHIPS
        .iter()
        .map(|&(chip, archive)| (chip, Some(archive)));
    for (chip, archive) in chips.chain([("esp8266", None)]) {
        expect(
            sh,
            chip,
            project.configure(sh, &[&format!("-DIDF_TARGET={chip}")]),
            archive,
        )?;
    }
    project.run(
        sh,
        &["-DIDF_TARGET=linux"],
        &["-DLVGL_NAME=lvgl", "-DLVGL_NAME=lvgl__lvgl"],
    )
}

/// Packing tools leave out files by rules of their own.
fn holds(sh: &Shell, tarball: &Path, file: &str) -> Result<()> {
    let listing = cmd!(sh, "tar --list --file {tarball}").read()?;
    ensure!(listing.contains(file), "the packed file lacks {file}");
    Ok(())
}

/// A compiler with the flags that Zephyr gives it, a setting, and the archive that they should get.
#[rustfmt::skip]
const ZEPHYR_CHIPS: &[(&str, &str, Option<&str>)] = &[
    ("arm-none-eabi-gcc -mcpu=cortex-m0plus -mthumb -mabi=aapcs", "SOC=rp2040", Some("thumbv6m-none-eabi")),
    ("arm-none-eabi-gcc -mcpu=cortex-m3 -mthumb", "SOC=stm32f103xb", Some("thumbv7m-none-eabi")),
    ("arm-none-eabi-gcc -mcpu=cortex-m4 -mthumb", "SOC=nrf52840", Some("thumbv7em-none-eabi")),
    ("arm-none-eabi-gcc -mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi=hard", "SOC=nrf52840", Some("thumbv7em-none-eabihf")),
    ("arm-none-eabi-gcc -mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi=hard", "TRAP_UNALIGNED_ACCESS=y", Some("thumbv7em-none-eabihf-strict-align")),
    ("arm-none-eabi-gcc -mcpu=cortex-m7 -mthumb", "SOC=stm32h743xx", Some("thumbv7m-none-eabi-strict-align")),
    ("arm-none-eabi-gcc -mcpu=cortex-m33+nodsp -mthumb", "SOC=nrf5340_cpunet", Some("thumbv8m.main-none-eabi")),
    ("arm-none-eabi-gcc -mcpu=cortex-m33 -mfpu=fpv5-sp-d16 -mfloat-abi=hard", "SOC=nrf5340_cpuapp", Some("thumbv8m.main-none-eabihf-dsp")),
    ("arm-none-eabi-gcc -mcpu=cortex-m55 -mfloat-abi=hard", "SOC=stm32n657xx", Some("thumbv8m.main-none-eabihf-helium")),
    ("arm-none-eabi-gcc -mcpu=cortex-r5", "SOC=xilinx_zynqmp_rpu", None),
    ("riscv64-unknown-elf-gcc -mabi=ilp32 -march=rv32imc_zicsr", "SOC=esp32c3", Some(IMC)),
    ("riscv64-unknown-elf-gcc -mabi=ilp32 -march=rv32imac_zicsr_zifencei", "SOC=esp32c6", Some(IMAC)),
    ("riscv64-unknown-elf-gcc -mabi=ilp32f -march=rv32imafc_zicsr", "SOC=esp32p4", Some(IMAFC)),
    ("xtensa-lx106-elf-gcc -mabi=windowed", "SOC=esp32", Some(XTENSA_ARCHIVE)),
    ("xtensa-lx106-elf-gcc -mabi=windowed", "SOC=esp32s2", Some(XTENSA_ARCHIVE)),
    ("xtensa-lx106-elf-gcc -mabi=windowed", "SOC=esp32s3", Some(XTENSA_ARCHIVE)),
    ("xtensa-lx106-elf-gcc -mabi=windowed", "SOC=intel_cavs_v25", None),
];

fn zephyr(sh: &Shell, work: &Path, needles: &str) -> Result<()> {
    let (kconfig, header) = (ZEPHYR.dir().join("zephyr/Kconfig"), work.join("autoconf.h"));
    let genconfig = python::GENCONFIG
        .command(sh)?
        .arg(kconfig)
        .arg("--header-path")
        .arg(&header);
    succeed(genconfig.env("KCONFIG_CONFIG", ZEPHYR.example_dir().join("../prj.conf")))?;
    ensure!(
        sh.read_file(header)?.contains("CONFIG_TEXLET 1"),
        "the sample leaves texlet off"
    );

    for (command, setting, archive) in ZEPHYR_CHIPS {
        let (compiler, flags) = command.split_once(' ').context("no flags")?;
        let settings = [
            "-DCMAKE_SYSTEM_NAME=Generic",
            "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY",
            &format!("-DCMAKE_C_COMPILER={compiler}"),
            &format!("-DFLAGS={}", flags.replace(' ', ";")),
            "-UCONFIG_*",
            &format!("-DCONFIG_{setting}"),
        ];
        let project = StandIn::new("zephyr", &ZEPHYR, work.join(compiler));
        expect(sh, command, project.configure(sh, &settings), *archive)?;
    }
    let project = StandIn::new("zephyr", &ZEPHYR, work.join("zephyr"));
    ensure!(
        project.run(sh, &[], &["-DCONFIG_LVGL=y"])? == needles,
        "the sample prints other needles"
    );
    Ok(())
}

/// A board's `build.mcu`, its FPU and float ABI, and the archive that they should get.
#[rustfmt::skip]
const ARDUINO_BOARDS: &[(&str, &str, &str)] = &[
    ("cortex-m0plus", "", "thumbv6m-none-eabi"),
    ("cortex-m3", "", "thumbv7m-none-eabi"),
    ("cortex-m4", "fpv4-sp-d16-softfp", "thumbv7em-none-eabi"),
    ("cortex-m4", "fpv4-sp-d16-hard", "thumbv7em-none-eabihf"),
    ("cortex-m7", "fpv5-d16-softfp", "thumbv7m-none-eabi-strict-align"),
    ("imxrt1062", "fpv5-d16-hard", "thumbv7em-none-eabihf-strict-align"),
    ("cortex-m33", "softfp", "thumbv8m.main-none-eabi"),
    ("cortex-m33", "fpv5-sp-d16-hard", "thumbv8m.main-none-eabihf"),
];

fn arduino(sh: &Shell, needles: &str) -> Result<()> {
    let src = ARDUINO.dir().join("src");
    let archive_of = |mcu: &str, float: &str| {
        let places = [src.join(mcu).join(float), src.join(mcu)].map(|dir| dir.join("libtexlet.a"));
        places
            .into_iter()
            .find(|path| path.exists())
            .context("no archive")
    };
    let espressif = ESPRESSIF_CHIPS
        .iter()
        .map(|&(chip, archive)| (chip, "", archive));
    for (mcu, float, archive) in espressif.chain(ARDUINO_BOARDS.iter().copied()) {
        expect(sh, mcu, archive_of(mcu, float), Some(archive))?;
    }
    let esp8266 = sh
        .cmd(XTENSA.tool("gcc"))
        .arg("-fsyntax-only")
        .arg(src.join("texlet_chip.c"));
    expect(sh, "esp8266", succeed(esp8266).map(PathBuf::from), None)?;

    // Arduino compiles every C file of the library and of the sketch.
    let mut sources = [sh.read_dir(&src)?, sh.read_dir(ARDUINO.example_dir())?].concat();
    sources.retain(|file| file.extension().is_some_and(|extension| extension == "c"));
    for (core, mcu) in [(&M0, "cortex-m0plus"), (&XTENSA, "esp32s3")] {
        let (program, sketch) = (Program::new("arduino", Some(core))?, ARDUINO.example_dir());
        let compiler = firmware::program(sh, core, &program.path).args(&sources);
        let compiler = compiler.args([Path::new("-I"), &src, Path::new("-I"), &sketch]);
        let compiler = compiler.args(["-fno-exceptions", "-w", "tests/c/sdk/arduino.cpp"]);
        succeed(compiler.arg(archive_of(mcu, "")?))?;
        let printed = program.run(sh, &[])?.console;
        ensure!(printed == needles.as_bytes(), "{mcu} prints other needles");
    }
    Ok(())
}

#[rustfmt::skip]
const PLATFORMIO_BOARDS: &[(&str, Option<&str>)] = &[
    ("xtensa-lx106-elf-gcc -mabi=windowed -mlongcalls", Some(XTENSA_ARCHIVE)),
    ("riscv64-unknown-elf-gcc -march=rv32imc -mabi=ilp32", Some(IMC)),
    ("arm-none-eabi-gcc -mcpu=cortex-m4 -mfloat-abi=hard", Some("thumbv7em-none-eabihf")),
    ("arm-none-eabi-gcc -mcpu=cortex-m7 -mfpu=fpv5-sp-d16 -mfloat-abi=hard", Some("thumbv7em-none-eabihf-strict-align")),
    ("xtensa-lx106-elf-gcc -mlongcalls", None),
];

fn platformio(sh: &Shell, work: &Path) -> Result<()> {
    let packed = work.join("texlet.tar.gz");
    let pack = offline(python::PIO.command(sh)?, work).args(["pkg", "pack", "--output"]);
    succeed(pack.arg(&packed).arg(PLATFORMIO.dir()))?;
    holds(sh, &packed, "lib/xtensa-esp32-none-elf/libtexlet.a")?;

    let (stand_in, script) = (
        root().join("tests/c/sdk/platformio.py"),
        PLATFORMIO.dir().join("link_archive.py"),
    );
    let _dir = sh.push_dir(work);
    for (command, archive) in PLATFORMIO_BOARDS {
        let scons = python::SCONS
            .command(sh)?
            .args(["--silent", "--file"])
            .arg(&stand_in);
        let scons = scons.args([
            format!("command={command}"),
            format!("script={}", script.display()),
        ]);
        expect(
            sh,
            command,
            succeed(scons).map(|path| path.trim().into()),
            *archive,
        )?;
    }
    Ok(())
}

/// Keeps PlatformIO from reporting its use, looking for upgrades and writing in the home folder.
fn offline<'a>(pio: Cmd<'a>, work: &Path) -> Cmd<'a> {
    pio.env("PLATFORMIO_SETTING_ENABLE_TELEMETRY", "no")
        .env("PLATFORMIO_DISABLE_UPGRADE_CHECK", "true")
        .env("PLATFORMIO_CORE_DIR", work.join("platformio"))
}
