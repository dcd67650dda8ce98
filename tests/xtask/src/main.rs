//! `cargo xtask COMMAND`.

use std::process::ExitCode;

use anyhow::Result;
use xshell::Shell;

/// A command's name, its arguments and purpose, and the function that takes those arguments.
type Command = (
    &'static str,
    &'static str,
    fn(&Shell, &[String]) -> Result<()>,
);

#[rustfmt::skip]
const COMMANDS: &[Command] = &[
    ("test", "[--list] [NAME...]: install what is missing, then run every check or those named", xtask::checks::run),
    ("check", "NAME: run one check with its output as it comes, and install nothing", xtask::checks::run_one),
    ("bench", "[--json] [--core C] [--workload W] [--help]: count instructions beside limits and peers", xtask::emulated::bench),
    ("qemu", "[--core C] [--seed N] [--cases COUNT]: hold firmware's pictures to the host's", xtask::emulated::qemu),
    ("bench-convert", "[IMAGE]: time a 12-megapixel conversion beside nvcompress", xtask::assets::bench),
    ("bench-lvgl", "[CORE | --record]: count LVGL refreshes with texlet and without", xtask::c::lvgl_costs::bench),
    ("dist", "[ARCHIVE...]: make the C bundle and the SDKs' packages in target/dist, with every archive or those named", xtask::dist::run),
    ("fuzz", "TARGET [SECONDS [SEED_FOLDER...]]: fuzz under AddressSanitizer, for ten minutes unless told", xtask::fuzz::run),
    ("header", ": write include/texlet.h from ffi/", xtask::header::write),
    ("pico", "(SCENE | --example NAME) OUT.png [--frame N] [--profile] | --uf2: run a Pico image in an emulator, or write UF2 files", xtask::emulated::pico),
    ("recipes", ": draw and count the manual's recipes again, and its picture of LVGL beside texlet", |sh, _| xtask::c::recipes::record(sh)),
    ("wheel", ": build a Python wheel of the texlet command in target/wheels", xtask::wheel::run),
    ("setup", ": only install what is missing", |sh, _| xtask::setup::install_missing(sh)),
];

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let Some((_, _, run)) = COMMANDS
        .iter()
        .find(|(name, ..)| args.first().is_some_and(|first| first == name))
    else {
        for (name, help, _) in COMMANDS {
            eprintln!("cargo xtask {name} {help}");
        }
        return ExitCode::FAILURE;
    };
    xtask::exit_code(xtask::shell().and_then(|sh| run(&sh, &args[1..])))
}
