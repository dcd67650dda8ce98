//! The checks and the benchmark of `texlet convert` that need more than Rust.

mod build_script;
mod lvgl_files;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::c::lint;
use crate::cores::M0;
use crate::{dist, firmware, lvgl_build, out_dir, program, qemu, root, setup};

const FORMATS: &str =
    "rgba8 bgra8 bgrx8 rgb8 bgr8 rg8 r8 l8 a8 rgb565 rgb565-be rgb565a8 i4 i8 bc1 bc1a bc2 bc3";
const FACES: [&str; 6] = ["px", "nx", "py", "ny", "pz", "nz"];
const DDS_HEADER_BYTES: usize = 128;

/// An asset's name, and the options that `convert` and `warp` take for it.
type Asset = (String, String);

/// Files pass to and from ImageMagick and `nvcompress`.
pub fn check_other_tools(sh: &Shell) -> Result<()> {
    Ok(cmd!(
        sh,
        "cargo test --quiet --locked --workspace --test assets -- --ignored"
    )
    .run()?)
}

/// ImageMagick's PSNR between two pictures, in dB. It is infinite if they are equal.
pub fn psnr(sh: &Shell, first: &Path, second: &Path) -> Result<f64> {
    let compare = cmd!(sh, "compare -metric PSNR {first} {second} null:");
    let text = compare.quiet().ignore_status().read_stderr()?;
    let figure = text.split(' ').next().unwrap_or_default();
    figure.parse().context(text.clone())
}

/// Generated C and Rust, in every format, draw on an emulated M0+ just what `texlet warp` draws.
/// The C is made by the CMake function. LVGL draws it from C++ too, and draws the `.bin` files.
pub fn check_generated(sh: &Shell) -> Result<()> {
    let texlet = &program::texlet(sh)?;
    let dir = &out_dir("assets")?;
    let run = |line: &str| {
        let _dir = sh.push_dir(dir);
        cmd!(sh, "{texlet}")
            .args(line.split(' '))
            .quiet()
            .ignore_stdout()
            .run()
    };

    // An odd side leaves blocks part-filled and faces in need of padding; turning adds alpha.
    run("demo wrap scene.png")?;
    run("warp scene.png art.png --size 37x37 --rotate 20 --scale 0.14")?;
    for (face, degrees) in FACES.iter().zip((10..).step_by(55)) {
        run(&format!(
            "warp scene.png {face}.png --size 33x33 --rotate {degrees} --scale 0.2"
        ))?;
    }
    let faces = FACES.map(|face| format!("{face}.png")).join(" ");
    run(&format!("convert {faces} sky.dds --format bgr8"))?;

    let by_format = FORMATS
        .split(' ')
        .map(|format| (format.replace('-', "_"), format!("--format {format}")));
    let data = (
        "data".into(),
        "--format bc3 --color-space linear --alpha separate".into(),
    );
    let assets: Vec<Asset> = by_format.chain([data]).collect();

    let mut expected = Vec::new();
    let sources = assets
        .iter()
        .map(|(_, options)| format!("art.png {options}"));
    for source in sources.chain(FACES.map(|face| format!("sky.dds --face {face}"))) {
        run(&format!(
            "warp {source} out.png --size 24x24 --rotate 30 --scale 0.6"
        ))?;
        run("convert out.png out.dds --no-mips")?;
        expected.push((
            source,
            sh.read_binary_file(dir.join("out.dds"))?
                .split_off(DDS_HEADER_BYTES),
        ));
    }

    let mut all = String::new();
    for (name, options) in &assets {
        run(&format!("convert art.png {name}.rs {options}"))?;
        all += &format!("include!(\"{name}.rs\");\n");
    }
    run(&format!("convert {faces} sky.rs --format bgr8"))?;
    run("atlas art.png px.png icons.rs")?;
    all += "include!(\"icons.rs\");\nconst _: () = assert!(ICONS_PX_REGION.width == 33);\n";
    let names = assets
        .iter()
        .map(|(name, _)| format!("&{}, ", name.to_uppercase()));
    all += &format!(
        "include!(\"sky.rs\");\nstatic ALL: &[&Texture] = &[{}];\n",
        String::from_iter(names)
    );
    sh.write_file(dir.join("all.rs"), all)?;

    let c = vec![build_c(sh, dir, texlet, &assets)?, dist::archive(sh, &M0)?];
    for (language, archives) in [("c", c), ("rust", vec![build_rust(sh, dir)?])] {
        let elf = dir.join(format!("{language}.elf"));
        firmware::program(sh, &M0, &elf).args(archives).run()?;
        let bytes = qemu::Run::new(&M0, &elf).output()?.bytes;
        let mut frames = bytes.chunks(expected[0].1.len());
        for (source, frame) in &expected {
            ensure!(
                frame.iter().any(|&byte| byte != 0),
                "the host drew nothing of {source}"
            );
            ensure!(
                frames.next() == Some(frame),
                "{language} firmware draws {source} differently"
            );
        }
    }
    run("atlas art.png px.png icons.c --format bgra8")?;
    check_on_host(sh, dir)?;
    check_lvgl(sh, dir, texlet)?;
    build_script::check(sh)
}

/// The C that release 0.1 wrote still holds its textures, and an atlas's regions hold its images.
fn check_on_host(sh: &Shell, dir: &Path) -> Result<()> {
    let (generated, warnings) = (dir.join("cmake/texlet-assets/assets"), firmware::WARNINGS);
    let old = root().join("boards/desktop/assets/tests/release-0.1");
    let (texlet, program) = (dist::archive(sh, None)?, dir.join("host"));
    cmd!(
        sh,
        "cc -std=c99 -pedantic {warnings...} -Iinclude -I{old} -I{dir} -I{generated} -o {program}
         tests/assets/host.c {old}/stored.c {old}/sky.c {dir}/icons.c {generated}/rgba8.c {texlet}"
    )
    .quiet()
    .run()?;
    cmd!(sh, "{program} {old}/bc3.dds {old}/cube.dds")
        .quiet()
        .run()?;
    lint::tidy_with_assets(sh, &["tests/assets/host.c"], &[&old, dir, &generated])
}

fn build_c(sh: &Shell, dir: &Path, texlet: &Path, assets: &[Asset]) -> Result<PathBuf> {
    let build = dir.join("cmake");
    sh.remove_path(&build)?;
    let assets = Vec::from_iter(
        assets
            .iter()
            .map(|(name, options)| format!("{name}={options}")),
    )
    .join(";");
    let faces = FACES
        .map(|face| format!("{}/{face}.png", dir.display()))
        .join(";");
    let (gcc, flags) = (M0.tool("gcc"), M0.gcc_flags.join(" "));
    cmd!(
        sh,
        "cmake -S tests/assets -B {build} -DCMAKE_C_COMPILER={gcc} -DCMAKE_C_FLAGS={flags}"
    )
    .args([
        "-DCMAKE_SYSTEM_NAME=Generic",
        "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY",
    ])
    .arg(format!("-DTEXLET_COMMAND={}", texlet.display()))
    .arg(format!("-DART={}/art.png", dir.display()))
    .args([format!("-DFACES={faces}"), format!("-DASSETS={assets}")])
    .quiet()
    .ignore_stdout()
    .run()?;
    let make = cmd!(sh, "cmake --build {build}").quiet();
    make.read()?;
    ensure!(
        !make.read()?.contains("Converting"),
        "CMake converts unchanged art again"
    );
    sh.write_file(
        dir.join("art.png"),
        sh.read_binary_file(dir.join("art.png"))?,
    )?;
    ensure!(
        make.read()?.contains("Converting"),
        "CMake does not convert changed art"
    );
    Ok(build.join("libassets.a"))
}

fn build_rust(sh: &Shell, dir: &Path) -> Result<PathBuf> {
    let _assets = sh.push_env("TEXLET_ALL_ASSETS", dir.join("all.rs"));
    let cargo = |command| firmware::cargo(sh, &M0, command, "texlet-assets-firmware");
    let (build, folder) = cargo("rustc");
    build.args(["--crate-type", "staticlib"]).run()?;
    cargo("clippy").0.args(["--", "--deny", "warnings"]).run()?;
    Ok(folder.join("libtexlet_assets_firmware.a"))
}

fn check_lvgl(sh: &Shell, dir: &Path, command: &Path) -> Result<()> {
    let lvgl_build::Lvgl {
        flags,
        archive: lvgl,
    } = lvgl_build::build(sh, None)?;
    let flags = &flags;
    let (texlet, program) = (dist::archive(sh, None)?, dir.join("lvgl"));
    let (build, warnings) = (dir.join("cmake"), firmware::WARNINGS);
    let generated = build.join("texlet-assets/assets");
    // `c++` compiles the generated `.c` files as C++ too.
    let mut sources = sh.read_dir(&generated)?;
    sources.retain(|file| file.extension().is_some_and(|extension| extension == "c"));
    cmd!(
        sh,
        "c++ -std=c++17 -pedantic {warnings...} {flags...} -Iinclude -I{build} -I{generated}"
    )
    .arg("tests/assets/lvgl.cpp")
    .args(sources)
    .args(lvgl_files::decoder_objects(sh, dir, flags)?)
    .args([&lvgl, &texlet])
    .arg("-o")
    .arg(&program)
    .quiet()
    .run()?;
    let files = lvgl_files::write(sh, dir, command)?;
    cmd!(sh, "{program} {files...}").quiet().run()?;

    let sources = ["tests/assets/draw.c", "tests/assets/lvgl.cpp"];
    lint::tidy_with_assets(sh, &sources, &[&build, &generated])
}

/// `cargo xtask bench-convert [IMAGE]`: a photo to DXT1 with a chain, beside `nvcompress`.
pub fn bench(sh: &Shell, args: &[String]) -> Result<()> {
    const LIMIT_MB: f64 = 400.0;
    setup::install_missing(sh)?;
    cmd!(
        sh,
        "cargo build --quiet --locked --release --package texlet-cli"
    )
    .run()?;
    let (texlet, dir) = (
        root().join("target/release/texlet"),
        out_dir("bench-convert")?,
    );
    let source = match args.first() {
        Some(image) => vec![
            std::fs::canonicalize(image)
                .context(image.clone())?
                .display()
                .to_string(),
        ],
        None => ["-seed", "1", "-size", "500x500", "plasma:fractal"]
            .map(String::from)
            .into(),
    };
    let _dir = sh.push_dir(dir);
    // Tiling keeps the detail that enlarging would blur.
    cmd!(sh, "convert {source...} -write mpr:tile +delete -size 4000x3000 tile:mpr:tile -strip -depth 8 -quality 10 png24:photo.png")
        .quiet()
        .run()?;

    println!(
        "{:<26} {:>7} {:>8} {:>8}",
        "4000x3000 to DXT1", "CPU s", "peak MB", "PSNR dB"
    );
    for (name, program, args) in [
        (
            "texlet",
            texlet.as_path(),
            "convert photo.png out.dds --format bc1",
        ),
        (
            "nvcompress -nocuda",
            Path::new("nvcompress"),
            "-nocuda -bc1 photo.png out.dds",
        ),
        (
            "nvcompress -nocuda -fast",
            Path::new("nvcompress"),
            "-nocuda -fast -bc1 photo.png out.dds",
        ),
    ] {
        cmd!(sh, "time -o usage -f '%U %S %M' {program}")
            .args(args.split(' '))
            .quiet()
            .ignore_stdout()
            .run()?;
        let usage = sh.read_file("usage")?;
        let usage = usage
            .split_whitespace()
            .map(str::parse)
            .collect::<Result<Vec<f64>, _>>()?;
        let (seconds, megabytes) = (usage[0] + usage[1], usage[2] * 1024.0 / 1e6);
        let psnr = psnr(sh, Path::new("photo.png"), Path::new("out.dds"))?;
        println!("{name:<26} {seconds:>7.2} {megabytes:>8.0} {psnr:>8.2}");
        ensure!(
            name != "texlet" || megabytes < LIMIT_MB,
            "texlet took over {LIMIT_MB} MB"
        );
    }
    Ok(())
}
