//! The library as a `build.rs` uses it.

mod alpha;
mod atlas;
mod corpus;
mod encoding;
mod ktx1;
mod lvgl;
mod old_dds;
mod other_tools;
mod reading;
mod release_0_1;
mod texture_files;
mod writing;

use std::path::PathBuf;

use image::RgbaImage;
use texlet::Texture;
use texlet_assets::{Asset, Error, Format, Options};

/// A folder for one test's files.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn file(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        std::fs::write(self.path(name), bytes).unwrap();
        self.path(name)
    }

    fn image(&self, name: &str, image: &RgbaImage) -> PathBuf {
        image.save(self.path(name)).unwrap();
        self.path(name)
    }

    fn convert(&self, input: PathBuf, name: &str, options: &Options) -> PathBuf {
        texlet_assets::convert(&[input], self.path(name), options).unwrap();
        self.path(name)
    }
}

fn picture(width: u32, height: u32, texel: impl Fn(u32, u32) -> [u8; 4]) -> RgbaImage {
    RgbaImage::from_fn(width, height, |x, y| texel(x, y).into())
}

/// Colour and alpha that change along both axes, with no symmetry.
fn gradient(width: u32, height: u32) -> RgbaImage {
    picture(width, height, |x, y| {
        let (across, down) = (x * 255 / width, y * 255 / height);
        [
            across,
            down,
            (across + 2 * down) / 3,
            255 - (2 * across + down) / 4,
        ]
        .map(|part| part as u8)
    })
}

fn opaque(mut image: RgbaImage) -> RgbaImage {
    image.pixels_mut().for_each(|pixel| pixel[3] = 255);
    image
}

fn stored_as(format: Format) -> Options<'static> {
    Options {
        format: Some(format),
        ..Options::default()
    }
}

fn encoded(image: &RgbaImage, options: &Options) -> Asset {
    texlet_assets::load(&[Folder::new().image("in.png", image)], options).unwrap()
}

fn level(texture: &Texture, index: u32) -> RgbaImage {
    let size = texture.level(index).unwrap();
    let mut image = RgbaImage::new(size.width(), size.height());
    texture.decode(index, &mut image).unwrap();
    image
}

fn top(asset: &Asset) -> RgbaImage {
    level(&asset.texture(), 0)
}

fn open(path: PathBuf) -> Asset {
    texlet_assets::Source::open(path, None).unwrap().asset
}

fn read(bytes: Vec<u8>) -> Result<Asset, Error> {
    texlet_assets::Source::from_bytes(bytes, None).map(|source| source.asset)
}

fn worst_difference(a: &RgbaImage, b: &RgbaImage) -> u8 {
    assert_eq!(a.dimensions(), b.dimensions());
    a.iter()
        .zip(b.iter())
        .map(|(a, b)| a.abs_diff(*b))
        .max()
        .unwrap()
}

/// Seeded noise.
fn noise(x: u32, y: u32) -> u8 {
    let mixed = (x + 1).wrapping_mul(0x9e37_79b9) ^ (y + 1).wrapping_mul(0x85eb_ca6b);
    ((mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 24) as u8
}

/// Cuts a sound file short, and damages it, at each byte in turn. No reader may panic.
fn assert_survives_damage(file: &[u8]) {
    read(file.to_vec()).unwrap();
    for at in 0..file.len() {
        assert!(read(file[..at].to_vec()).is_err(), "cut to {at}");
        for byte in [0, 1, 7, 0x80, 0xff] {
            let mut file = file.to_vec();
            file[at] = byte;
            let error = read(file).err().map(|error| error.to_string());
            assert!(
                !error.unwrap_or_default().contains("gave up"),
                "{byte} at {at}"
            );
        }
    }
}

#[track_caller]
fn assert_refused<T>(result: Result<T, Error>, cause: &str) {
    let Err(error) = result else {
        panic!("accepted, but expected \"{cause}\"")
    };
    assert!(
        error.to_string().contains(cause),
        "\"{error}\" lacks \"{cause}\""
    );
}

fn corpus() -> Option<PathBuf> {
    let corpus = std::env::var_os("TEXLET_CORPUS").map(PathBuf::from);
    if corpus.is_none() {
        eprintln!("skipped: TEXLET_CORPUS is not set");
    }
    corpus
}
