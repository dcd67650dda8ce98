//! `.bin` files for LVGL's own decoder to read.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

const FORMATS: &str = "bgra8 bgrx8 bgr8 rgb565 rgb565-be rgb565a8 l8 a8 i4 i8";
const LAYOUTS: [&str; 5] = [
    "",
    "--stride-align 16",
    "--compress rle",
    "--compress rle --stride-align 4",
    "--compress lz4",
];

/// Converts `art.png` in every way. Returns each file, followed by a DDS of the picture it holds.
pub fn write(sh: &Shell, dir: &Path, texlet: &Path) -> Result<Vec<PathBuf>> {
    let _dir = sh.push_dir(dir);
    let convert = |line: String| {
        let command = cmd!(sh, "{texlet} convert --no-mips").args(line.split_whitespace());
        command.quiet().ignore_stdout().run()
    };
    let by_format = FORMATS
        .split(' ')
        .map(|format| format!("--format {format}"));
    let others = [
        "--premultiply",
        "--alpha ignored",
        "--format rgb565a8 --alpha ignored",
    ];
    let mut files = Vec::new();
    for (index, options) in by_format.chain(others.map(String::from)).enumerate() {
        // The preview owes nothing to the code that reads or writes a `.bin`.
        convert(format!("art.png preview.png {options}"))?;
        convert(format!("preview.png {index}.dds"))?;
        for (variant, layout) in LAYOUTS.iter().enumerate() {
            let file = format!("{index}-{variant}.bin");
            convert(format!("art.png {file} {options} {layout}"))?;
            files.extend([dir.join(file), dir.join(format!("{index}.dds"))]);
        }
    }
    Ok(files)
}

/// LVGL's decoder with decompression, which the shared build of LVGL leaves out.
pub fn decoder_objects(sh: &Shell, dir: &Path, flags: &[String]) -> Result<Vec<PathBuf>> {
    let lvgl = flags.iter().find_map(|flag| flag.strip_prefix("-isystem"));
    let lvgl = lvgl.context("no flag names LVGL's folder")?;
    let _dir = sh.push_dir(dir);
    cmd!(
        sh,
        "cc -c {flags...} -DLV_BIN_DECODER_RAM_LOAD=1 -DLV_USE_RLE=1 -DLV_USE_LZ4_INTERNAL=1
         {lvgl}/src/libs/bin_decoder/lv_bin_decoder.c {lvgl}/src/libs/rle/lv_rle.c
         {lvgl}/src/libs/lz4/lz4.c"
    )
    .quiet()
    .run()?;
    Ok(["lv_bin_decoder.o", "lv_rle.o", "lz4.o"]
        .map(|name| dir.join(name))
        .into())
}
