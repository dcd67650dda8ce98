//! Builds the examples as a user would, outside the checkout, by every route into a project.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell, cmd};

use super::firmware::{CORES, Rotation, floor};
use super::{complaint, succeed};
use crate::cores::{M0, M4F};
use crate::dist::{self, Archive};
use crate::{firmware, in_parallel, qemu, root, snapshot};

/// `find_package`, `add_subdirectory`, `FetchContent`, Make and pkg-config.
pub fn check(sh: &Shell) -> Result<()> {
    dist::bundle(sh, &Archive::all(sh)?)?;
    let work = sh.create_temp_dir()?;
    let user = User::new(sh, work.path())?;
    choice_of_archive(sh, &user)?;
    user.make(sh)?;

    let checkout = snapshot::repository(sh, &work.path().join("git"))?;
    let define = |name: &str, path: &Path| format!("-D{name}={}", path.display());
    let package = define("texlet_DIR", &user.bundle.join("lib/cmake/texlet"));
    user.cmake_firmware(sh, "package", &package)?;
    user.cmake_host(
        sh,
        "package-host",
        &define("CMAKE_PREFIX_PATH", &user.bundle),
    )?;
    user.cmake_host(sh, "bundle-folder", &define("TEXLET_FOLDER", &user.bundle))?;
    user.cmake_host(sh, "source-folder", &define("TEXLET_FOLDER", root()))?;
    user.cmake_firmware(sh, "git", &format!("-DTEXLET_GIT_URL={checkout}"))?;
    let built = user.dir.join("git/_deps/texlet-build/libtexlet.a");
    let symbols = |archive: &Path| super::seal::symbols(sh, archive);
    ensure!(
        symbols(&built)? == symbols(&Archive::for_core(&M4F)?.path())?,
        "CMake seals its archive otherwise than `cargo xtask dist`"
    );
    Ok(())
}

/// Someone with copies of the examples and of the bundle.
struct User {
    dir: PathBuf,
    bundle: PathBuf,
    rotation: Rotation,
    floor: Vec<u8>,
}

impl User {
    fn new(sh: &Shell, work: &Path) -> Result<Self> {
        let (dir, bundle, built) = (work.join("project"), work.join("bundle"), dist::dir());
        cmd!(sh, "cp -R ffi/examples {dir}").quiet().run()?;
        cmd!(sh, "cp -R {built} {bundle}").quiet().run()?;
        Ok(Self {
            dir,
            bundle,
            rotation: Rotation::new(sh)?,
            floor: floor(sh, None)?,
        })
    }

    fn make(&self, sh: &Shell) -> Result<()> {
        let (Self { dir, bundle, .. }, board) = (self, firmware::board_dir());
        succeed(cmd!(sh, "make -C {dir} TEXLET={bundle} BOARD={board}"))?;
        let frame = qemu::Run::new(&M0, &dir.join("rotate.elf"))
            .input(&self.rotation.dds)
            .output()?;
        ensure!(
            frame.bytes == self.rotation.frame,
            "Make's firmware draws another frame"
        );

        let mut picture = sh.read_binary_file(dir.join("gauge.ppm"))?;
        picture[999] ^= 8;
        sh.write_file(dir.join("spoilt.ppm"), picture)?;
        let spoilt = cmd!(sh, "{dir}/screenshot_test {dir}/spoilt.ppm");
        ensure!(
            succeed(spoilt).is_err(),
            "the screenshot test misses a changed pixel"
        );
        Ok(())
    }

    fn configure<'a>(&self, sh: &'a Shell, name: &str) -> Cmd<'a> {
        let (dir, board, cargo) = (&self.dir, firmware::board_dir(), root().join("target"));
        cmd!(
            sh,
            "cmake -S {dir} -B {dir}/{name} -DBOARD={board} -DTEXLET_CARGO_TARGET_DIR={cargo}"
        )
    }

    fn cmake_host(&self, sh: &Shell, name: &str, route: &str) -> Result<()> {
        let _build = sh.push_dir(sh.create_dir(self.dir.join(name))?);
        succeed(self.configure(sh, name).arg(route))?;
        succeed(cmd!(sh, "cmake --build ."))?;
        succeed(cmd!(sh, "ctest --no-tests=error --output-on-failure")).map(drop)
    }

    fn cmake_firmware(&self, sh: &Shell, name: &str, route: &str) -> Result<()> {
        let build = self.dir.join(name);
        succeed(
            self.configure(sh, name)
                .args([route, "-DCMAKE_TOOLCHAIN_FILE=cortex-m4f.cmake"]),
        )?;
        succeed(cmd!(sh, "cmake --build {build} --parallel 2"))?;
        for (program, wanted) in [("rotate", &self.rotation.frame), ("floor", &self.floor)] {
            let output = qemu::Run::new(&M4F, &build.join(program))
                .input(&self.rotation.dds)
                .output()?;
            ensure!(
                output.bytes == *wanted,
                "{name}: {program} draws another frame"
            );
        }
        Ok(())
    }
}

/// CPUs that run another's archive, and those that have none.
#[rustfmt::skip]
const OTHER_CPUS: &[(&str, &str)] = &[
    ("arm-none-eabi-gcc -mcpu=cortex-m23", "thumbv6m-none-eabi"),
    ("arm-none-eabi-gcc -mcpu=cortex-m7 -mfpu=fpv5-d16 -mfloat-abi=hard", "thumbv7em-none-eabihf-strict-align"),
    ("arm-none-eabi-gcc -mcpu=cortex-m3 -mno-unaligned-access", "thumbv7m-none-eabi-strict-align"),
    ("arm-none-eabi-gcc -mcpu=cortex-m33 -mno-unaligned-access", "thumbv7m-none-eabi-strict-align"),
    ("arm-none-eabi-gcc -mcpu=cortex-m55 -mfloat-abi=hard -mno-unaligned-access", "thumbv8m.main-none-eabihf-strict-align"),
    ("clang --target=arm-none-eabi -mcpu=cortex-m4 -DTEXLET_STRICT_ALIGN", "thumbv7m-none-eabi-strict-align"),
    // An ESP8266.
    ("xtensa-lx106-elf-gcc", "none"),
    // A Cortex-M85, which these compilers do not know by name.
    ("arm-none-eabi-gcc -march=armv8.1-m.main+mve.fp+fp.dp -mfloat-abi=hard", "thumbv8m.main-none-eabihf-helium"),
    ("clang --target=arm-none-eabi -mcpu=cortex-m55 -mfloat-abi=hard", "thumbv8m.main-none-eabihf-helium"),
    ("arm-none-eabi-gcc -mcpu=cortex-m55+nomve -mfloat-abi=hard", "thumbv8m.main-none-eabihf-dsp"),
    ("arm-none-eabi-gcc -mcpu=cortex-m55 -mfloat-abi=softfp", "thumbv8m.main-none-eabi-dsp"),
    ("arm-none-eabi-gcc -mcpu=cortex-m55+nofp -mfloat-abi=hard", "none"),
    ("arm-none-eabi-gcc -mcpu=cortex-m4 -mbig-endian", "none"),
    ("arm-none-eabi-gcc -mcpu=cortex-a7", "none"),
    ("riscv64-unknown-elf-gcc -march=rv32imafc -mabi=ilp32", "riscv32imac-unknown-none-elf"),
    ("riscv64-unknown-elf-gcc -march=rv32ec -mabi=ilp32e", "none"),
    ("riscv64-unknown-elf-gcc -march=rv64gc", "none"),
    ("clang --target=arm-none-eabi -mcpu=cortex-m0plus", "thumbv6m-none-eabi"),
    ("clang --target=arm-none-eabi -mcpu=cortex-m33 -mfloat-abi=hard", "thumbv8m.main-none-eabihf-dsp"),
    ("clang --target=riscv32 -march=rv32imc", "riscv32imc-unknown-none-elf"),
];

fn choice_of_archive(sh: &Shell, user: &User) -> Result<()> {
    let mut cases = Vec::from_iter(
        OTHER_CPUS
            .iter()
            .map(|(cc, name)| (cc.to_string(), name.to_string())),
    );
    for core in &CORES {
        let compiler = format!("{} {}", core.tool("gcc"), core.gcc_flags.join(" "));
        cases.push((compiler, Archive::for_core(core)?.name()));
    }
    in_parallel(sh, &cases, |sh, (compiler, archive)| {
        let words = compiler.split(' ');
        let text = cmd!(sh, "env {words...} -E -P ffi/cmake/which_archive.c").read()?;
        ensure!(
            text.contains(&format!("\"{archive}\"")),
            "{compiler} should get {archive}:\n{text}"
        );
        Ok(())
    })?;

    cmake_chooses(sh, user)?;
    other_compilers_get_no_gnu_flags(sh, user)
}

/// Configures a C++-only project in `build`. It gives its CPU by `add_compile_options`, and asks
/// for the package as release 0.1's manual did.
fn configure_options<'a>(sh: &'a Shell, user: &User, build: &str, options: &str) -> Cmd<'a> {
    let (bundle, dir) = (&user.bundle, &user.dir);
    cmd!(
        sh,
        "cmake -S tests/c/options -B {dir}/{build} -DOPTIONS={options} -Dtexlet_ROOT={bundle}
         -DCMAKE_SYSTEM_NAME=Generic -DCMAKE_CXX_COMPILER=arm-none-eabi-g++
         -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY"
    )
}

/// Options, `CMAKE_CXX_FLAGS`, and the archive that they should get.
#[rustfmt::skip]
const CMAKE_CHOICES: &[(&str, &str, &str)] = &[
    ("-mcpu=cortex-m3", "", "thumbv7m-none-eabi"),
    ("-mcpu=cortex-m55;-mfloat-abi=hard", "", "thumbv8m.main-none-eabihf-helium"),
    ("-mcpu=cortex-m4;-mfloat-abi=hard;-mno-unaligned-access", "", "thumbv7em-none-eabihf-strict-align"),
    ("-mcpu=cortex-m7", "", "thumbv7m-none-eabi-strict-align"),
    ("", "-mcpu=cortex-m7 -mfpu=fpv5-sp-d16 -mfloat-abi=hard", "thumbv7em-none-eabihf-strict-align"),
];

fn cmake_chooses(sh: &Shell, user: &User) -> Result<()> {
    let configure = |options: &str, flags: &str| {
        let cmake = configure_options(sh, user, "options", options);
        succeed(cmake.arg(format!("-DCMAKE_CXX_FLAGS={flags}")))
    };
    for (options, flags, archive) in CMAKE_CHOICES {
        let log = configure(options, flags)?;
        ensure!(
            log.contains(&format!("{archive} archive")),
            "CMake chose wrongly for {options}{flags}:\n{log}"
        );
    }
    let refusal = complaint(configure("-mcpu=cortex-a7", ""));
    ensure!(
        refusal.contains("Cortex-M0") && refusal.contains("RV32IMC"),
        "CMake lists no CPUs:\n{refusal}"
    );
    Ok(())
}

/// gcc stands in for IAR's compiler, under that name.
fn other_compilers_get_no_gnu_flags(sh: &Shell, user: &User) -> Result<()> {
    for (compiler, takes_them) in [("GNU", true), ("IAR", false)] {
        let cmake = configure_options(sh, user, compiler, "-mcpu=cortex-m3");
        let log = succeed(cmake.args([&format!("-DPOSE_AS={compiler}"), "--trace-expand"]))?;
        let probe = log
            .lines()
            .rfind(|line| line.contains("try_compile(compiled"));
        let link = sh.read_file(
            user.dir
                .join(compiler)
                .join("CMakeFiles/floor.dir/link.txt"),
        )?;
        let given = [
            probe.context("no probe")?.contains("-fno-lto"),
            link.contains("--gc-sections"),
        ];
        ensure!(
            given == [takes_them; 2],
            "{compiler} gets the wrong flags: {link}"
        );
    }
    Ok(())
}
