//! Format, lints and strict compilation of all C and C++.

use std::path::Path;

use anyhow::{Result, ensure};
use xshell::{Cmd, Shell, cmd};

use super::includes;
use crate::cores::M4F;
use crate::{firmware, in_parallel, lvgl_build};

/// These include generated headers, so the checks that make those lint them.
const WITH_ASSETS: [&str; 4] = [
    "ffi/examples/picture/main.c",
    "tests/c/no_rust/",
    "tests/assets/",
    "tests/manual/",
];

/// This needs pico-sdk's headers.
const WITH_PICO_SDK: &str = "ffi/examples/pico-sdk/st7789.c";

/// Where the SDKs' examples and their stand-ins find each other.
const SDK_INCLUDES: &str = "-Iffi/examples/needle -Iffi/examples/pico-sdk -Itests/c/sdk/zephyr
    -Iffi/sdk/arduino/examples/Needle";

/// clang-format and clang-tidy, on every file that git tracks or would.
pub fn lint(sh: &Shell) -> Result<()> {
    let patterns = [
        "*.c",
        "*.h",
        "*.cpp",
        "*.hpp",
        "*.ino",
        ":!include/texlet.h",
    ];
    let listing = cmd!(
        sh,
        "git ls-files --cached --others --exclude-standard -- {patterns...}"
    )
    .read()?;
    let mut files = Vec::from_iter(listing.lines());
    let formatted = sh
        .cmd("clang-format")
        .args(["--dry-run", "--Werror"])
        .args(&files)
        .quiet()
        .run();

    // Headers are linted where they are included.
    files.retain(|file| !WITH_ASSETS.iter().any(|path| file.starts_with(path)));
    files.retain(|file| *file != WITH_PICO_SDK);
    files.retain(|file| file.ends_with(".c") || file.ends_with(".cpp"));
    let libc = firmware::gcc(sh, &M4F)
        .args(["-M", "-xc", "-"])
        .stdin("#include <stdio.h>")
        .read()?;
    let libc = libc
        .split_whitespace()
        .find_map(|path| path.strip_suffix("/stdio.h"));
    let as_firmware = [
        "--target=thumbv7em-none-eabihf",
        "-isystem",
        libc.unwrap_or_default(),
    ];
    let lvgl = lvgl_build::build(sh, None)?.flags;
    let complaints = in_parallel(sh, &files, |sh, file| {
        let language: &[&str] = if file.ends_with(".cpp") {
            &["-std=c++17", "-isystem/usr/include/opencv4"]
        } else if sh.read_file(file)?.contains("__asm__") {
            &as_firmware
        } else {
            &["-isystem/usr/include/pixman-1"]
        };
        let tidy = cmd!(sh, "clang-tidy --quiet {file} -- {language...}")
            .args(includes())
            .args(SDK_INCLUDES.split_whitespace())
            .args(&lvgl);
        let output = tidy.quiet().ignore_status().output()?;
        eprint!("{}", String::from_utf8_lossy(&output.stdout));
        Ok(!output.status.success())
    })?;
    ensure!(formatted.is_ok(), "run clang-format -i on the files above");
    ensure!(!complaints.contains(&true), "clang-tidy has complaints");
    Ok(())
}

/// clang-tidy, on sources that include the generated headers in `folders`.
pub fn tidy_with_assets(sh: &Shell, sources: &[&str], folders: &[&Path]) -> Result<()> {
    let lvgl = lvgl_build::build(sh, None)?.flags;
    let tidy = cmd!(
        sh,
        "clang-tidy --quiet --header-filter=^$ {sources...} -- {lvgl...}"
    );
    let folders = folders.iter().map(|path| format!("-I{}", path.display()));
    super::succeed(tidy.args(includes()).args(folders)).map(drop)
}

/// Both headers compile clean under gcc and clang, and C++ results cannot be dropped.
pub fn headers(sh: &Shell) -> Result<()> {
    let mut jobs = Vec::new();
    for (standard, header, example) in [
        ("-std=c99", "texlet.h", "ffi/examples/first.c"),
        ("-std=c++17", "texlet.hpp", "ffi/examples/floor.cpp"),
    ] {
        for source in [format!("#include \"{header}\"\n"), sh.read_file(example)?] {
            jobs.extend(["gcc", "clang"].map(|compiler| (compiler, standard, source.clone())));
        }
    }
    in_parallel(sh, &jobs, |sh, (compiler, standard, source)| {
        Ok(strictly(sh, compiler, standard).stdin(source).run()?)
    })?;

    for compiler in ["gcc", "clang"] {
        for call in ["texture.build_mips(bytes)", "texture.fetch(0, 0)"] {
            let source = format!(
                "#include \"texlet.hpp\"\nvoid f(texlet::Texture &texture, texlet::Buffer bytes) {{ (void)bytes; {call}; }}\n"
            );
            let output = strictly(sh, compiler, "-std=c++17")
                .stdin(source)
                .ignore_status()
                .output()?;
            let complaint = String::from_utf8_lossy(&output.stderr);
            ensure!(
                complaint.contains("nodiscard"),
                "{compiler} lets `{call}` be ignored"
            );
        }
    }
    Ok(())
}

/// Compiles its standard input.
pub fn strictly<'a>(sh: &'a Shell, compiler: &str, standard: &str) -> Cmd<'a> {
    let language: &[&str] = match standard.contains("++") {
        true => &["-xc++", "-fno-exceptions", "-fno-rtti"],
        false => &["-xc"],
    };
    cmd!(sh, "{compiler} {standard} -Wall -Wextra -pedantic -Werror -Wshadow -Wconversion -fsyntax-only {language...} -")
        .args(includes())
        .quiet()
}
