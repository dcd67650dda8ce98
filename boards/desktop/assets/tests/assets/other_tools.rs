//! Files to and from ImageMagick and `nvcompress`. `cargo xtask test` installs them and runs these.

use std::path::Path;
use std::process::Command;

use texlet_assets::{Mips, Report, convert};

use crate::*;

/// Runs a command line of plain words in the folder.
fn run(folder: &Folder, line: &str) {
    let mut words = line.split_whitespace();
    let mut command = Command::new(words.next().unwrap());
    let output = command
        .args(words)
        .current_dir(folder.path(""))
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{line}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
}

/// The first picture in a file, upright, as ImageMagick reads it.
fn as_imagemagick_reads(folder: &Folder, name: &str) -> RgbaImage {
    run(
        folder,
        &format!(
            "convert {name}[0] -alpha set -auto-orient -colorspace sRGB -depth 8 png32:theirs.png"
        ),
    );
    image::open(folder.path("theirs.png")).unwrap().into_rgba8()
}

fn without_hidden_color(mut image: RgbaImage) -> RgbaImage {
    image
        .pixels_mut()
        .filter(|pixel| pixel[3] == 0)
        .for_each(|pixel| pixel.0 = [0; 4]);
    image
}

#[test]
#[ignore = "needs ImageMagick"]
fn files_from_imagemagick_load() {
    let folder = Folder::new();
    folder.image("in.png", &gradient(32, 16));
    let mut wrong = Vec::new();
    for (options, names, limit) in [
        ("", "a.png a.bmp a.gif a.tiff a.tga a.dds", 1),
        ("-alpha off", "a.png a.bmp a.tiff a.tga a.dds", 1),
        ("-alpha off -sampling-factor 1x1", "a.jpg", 3),
        (
            "-alpha off -sampling-factor 1x1 -interlace plane",
            "a.jpg a.png a.gif a.tiff",
            3,
        ),
        (
            "-alpha off -colorspace gray",
            "a.png a.jpg a.tiff a.tga a.bmp",
            2,
        ),
        ("-alpha off -colorspace cmyk", "a.jpg a.tiff", 4),
        ("-colorspace gray", "a.png a.tiff", 1),
        ("-alpha off -colorspace gray -depth 4", "a.png a.tiff", 0),
        ("-alpha off -monochrome", "a.png a.bmp a.tiff", 0),
        ("-alpha off -monochrome -compress group4", "a.tiff", 0),
        (
            "-alpha off -colors 13 -type palette",
            "a.png a.bmp a.tiff a.tga",
            1,
        ),
        (
            "-alpha off -colors 99 -type palette -compress rle",
            "a.bmp a.tiff a.tga",
            1,
        ),
        (
            "-alpha off -colors 99 -type palette -define tiff:endian=msb",
            "a.tiff tiff64:a.tiff",
            1,
        ),
        ("-depth 16 -compress zip", "png64:a.png a.tiff", 1),
        (
            "-depth 32 -define quantum:format=floating-point -compress lzw",
            "a.tiff",
            1,
        ),
        ("-define tiff:alpha=associated -depth 16", "a.tiff", 1),
        (
            "-define tiff:tile-geometry=16x16 -orient right-top",
            "a.tiff",
            0,
        ),
        ("-alpha off -compress jpeg", "a.tiff", 4),
        ("-define webp:lossless=true", "a.webp", 0),
        ("-alpha off -define bmp:subtype=RGB565", "a.bmp", 1),
        ("-define dds:compression=none", "a.dds", 0),
        ("-alpha off -define dds:compression=none", "a.dds", 0),
    ] {
        for name in names.split(' ') {
            // ImageMagick 6 labels a TGA as bottom-up, though it is not, unless it is told.
            run(
                &folder,
                &format!("convert in.png -orient top-left {options} {name}"),
            );
            let name = name.rsplit(':').next().unwrap();
            let want = without_hidden_color(as_imagemagick_reads(&folder, name));
            let got = texlet_assets::Source::open(folder.path(name), None);
            match got.map(|got| worst_difference(&without_hidden_color(top(&got.asset)), &want)) {
                Ok(difference) if difference <= limit => {}
                other => wrong.push(format!("{options} {name}: {other:?}")),
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
#[ignore = "needs ImageMagick"]
fn imagemagick_reads_texlet_dds() {
    let folder = Folder::new();
    let input = folder.image("in.png", &gradient(30, 18));
    for format in [
        Format::BC1,
        Format::BC1A,
        Format::BC2,
        Format::BC3,
        Format::BGRA8,
        Format::BGR8,
    ] {
        let ours = top(&open(folder.convert(
            input.clone(),
            "ours.dds",
            &stored_as(format),
        )));
        let difference = worst_difference(&as_imagemagick_reads(&folder, "ours.dds"), &ours);
        assert!(difference <= 1, "{format:?} is off by {difference}");
    }
}

fn nvcompress(folder: &Folder, options: &str) -> Asset {
    run(
        folder,
        &format!("nvcompress -nocuda {options} in.png theirs.dds"),
    );
    open(folder.path("theirs.dds"))
}

#[test]
#[ignore = "needs nvcompress"]
fn files_from_nvcompress_load() {
    let folder = Folder::new();
    let image = opaque(gradient(64, 40));
    folder.image("in.png", &image);
    for (options, channels) in [
        ("-rgb", 4),
        ("-bc1", 4),
        ("-bc1a", 4),
        ("-bc2", 4),
        ("-bc3", 4),
        ("-bc5", 2),
    ] {
        let asset = nvcompress(&folder, &format!("-fast {options}"));
        assert_eq!(asset.texture().levels(), 7);
        let close = |(a, b): (&image::Rgba<u8>, &image::Rgba<u8>)| {
            (0..channels).all(|c| a[c].abs_diff(b[c]) <= 24)
        };
        assert!(
            top(&asset).pixels().zip(image.pixels()).all(close),
            "{options}"
        );
    }
}

#[test]
#[ignore = "needs nvcompress"]
fn dxt_is_as_good_as_nvcompress_on_photos() {
    let Some(corpus) = corpus() else { return };
    let folder = Folder::new();
    for photo in [
        "brick.png",
        "chelsea.png",
        "grass.png",
        "gravel.png",
        "rocket.jpg",
    ] {
        let source = open(corpus.join(Path::new("photos").join(photo)));
        let input = [folder.image("in.png", &top(&source))];
        for format in [Format::BC1, Format::BC3] {
            let options = Options {
                mips: Mips::None,
                ..stored_as(format)
            };
            let ours = convert(&input, folder.path("ours.dds"), &options)
                .unwrap()
                .psnr;
            // Debian's build does better in its fast mode than by default.
            let theirs = ["", "-fast"].map(|mode| {
                let file = nvcompress(&folder, &format!("{mode} -nomips -{}", format.name()));
                Report::new(&source, &file).psnr
            });
            println!(
                "{photo} {}: texlet {ours:.2} dB, nvcompress {theirs:.2?} dB",
                format.name()
            );
            assert!(
                theirs
                    .iter()
                    .all(|&theirs| theirs > 20.0 && ours > theirs - 0.3)
            );
        }
    }
}

#[test]
#[ignore = "needs ImageMagick"]
fn a_progressive_jpeg_may_lack_its_end_marker_but_no_scan() {
    let folder = Folder::new();
    folder.image(
        "in.png",
        &picture(48, 40, |x, y| [noise(x, y), noise(y, x), 90, 255]),
    );
    run(&folder, "convert in.png -interlace plane a.jpg");
    let file = std::fs::read(folder.path("a.jpg")).unwrap();
    let first = |length: usize| read(file[..length].to_vec());
    let whole = first(file.len()).unwrap();
    assert!(
        [1, 2]
            .iter()
            .all(|cut| first(file.len() - cut).unwrap() == whole)
    );
    let last_table = file.windows(2).rposition(|pair| pair == [0xff, 0xc4]);
    for length in [file.len() - 6, file.len() / 2, last_table.unwrap()] {
        assert_refused(first(length), "truncated");
    }
}
