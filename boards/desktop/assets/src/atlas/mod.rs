//! Packs images into one texture.

mod cells;
mod pack;

use std::collections::BTreeMap;
use std::path::Path;

use texlet::{MAX_SIZE, Rect, full_chain_levels};

use crate::alpha::mask;
use crate::asset::{Asset, Region};
use crate::convert::encode_and_measure;
use crate::error::{Error, Result};
use crate::inputs::{Inputs, check_alike};
use crate::options::{Mips, Options};
use crate::quality::Report;
use crate::write::source_text::snake_case;
use crate::write::{Output, check_is_ours, check_output, extension};
use cells::Layout;

/// How much room an atlas gives its images.
///
/// ```
/// use texlet_assets::{Options, Packing, atlas};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("dial.png");
/// # image::RgbaImage::from_pixel(16, 8, [255, 0, 0, 255].into()).save(&path)?;
/// let packing = Packing { levels: Some(2), gutters: false, ..Packing::default() };
/// let atlas = atlas(&[&path], path.with_extension("rs"), &packing, &Options::default())?;
/// assert_eq!(atlas.report.flash_bytes, 4 * (16 * 8 + 8 * 4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Packing {
    /// How many levels to store. Each one doubles the padding. By default there are 3, and more if
    /// every image is 128 texels or more each way.
    pub levels: Option<u32>,
    /// Leaves a texel of every level around each image, for draws that do not clamp to a region.
    /// Sprites do clamp.
    pub gutters: bool,
}

impl Default for Packing {
    fn default() -> Self {
        Self {
            levels: None,
            gutters: true,
        }
    }
}

/// What [`atlas`] wrote.
///
/// ```
/// use texlet_assets::{Options, Packing, atlas};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("dial.png");
/// # image::RgbaImage::from_pixel(16, 8, [255, 0, 0, 255].into()).save(&path)?;
/// let output = path.with_file_name("icons.rs");
/// let atlas = atlas(&[&path], output, &Packing::default(), &Options::default())?;
/// assert_eq!(atlas.regions, [("dial".into(), texlet::Rect::new(4, 4, 16, 8))]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Atlas {
    /// Each input's name, which comes from its file's, and its place in level 0.
    pub regions: Vec<(String, Rect)>,
    /// The figures of the whole texture.
    pub report: Report,
}

/// Packs images into one texture, and writes it as [`convert`](crate::convert) would. Generated C
/// and Rust name each image's region. The edits in `options` apply to each image.
///
/// # Errors
/// As for [`convert`](crate::convert), or if the images do not fit or two have one name.
pub fn atlas(
    inputs: &[impl AsRef<Path>],
    output: impl AsRef<Path>,
    packing: &Packing,
    options: &Options,
) -> Result<Atlas> {
    let (path, paths) = (
        output.as_ref(),
        Vec::from_iter(inputs.iter().map(AsRef::as_ref)),
    );
    check_output(inputs, path)?;
    // `texlet atlas *.png` names no output, and would otherwise destroy the last image.
    if extension(path) == "png" {
        check_is_ours(path)?;
    }
    let output = Output::new(path, options).map_err(|error| error.in_file(path))?;
    let options = &output.narrowed(options);
    let names = names(&paths)?;

    let Inputs { assets, format, .. } = Inputs::read(&paths, options)?;
    let format = options.format.unwrap_or(output.nearest_format(format));
    let images = assets
        .into_iter()
        .map(|image| mask(&image, format).unwrap_or(image));
    let images = Vec::from_iter(images);
    check_alike(&images, &paths, "image")?;
    let levels = levels(&images, packing, options)?;
    let layout = Layout::new(&images, format, levels, packing.gutters)?;
    let regions = names.into_iter().zip(&images).enumerate();
    let regions = Vec::from_iter(regions.map(|(index, (name, image))| Region {
        name,
        rect: layout.region(index, image),
    }));
    let picture = layout.paint(&images)?;
    drop(images);
    let (asset, report) = encode_and_measure(&picture, format, levels, &layout.cells, options)?;
    output.write(&asset, &regions, options)?;
    let regions = regions
        .into_iter()
        .map(|region| (region.name, region.rect))
        .collect();
    Ok(Atlas { regions, report })
}

fn names(paths: &[&Path]) -> Result<Vec<String>> {
    if paths.is_empty() {
        return Err(Error::Request("an atlas needs an image".into()));
    }
    let mut taken = BTreeMap::new();
    let name = |path: &&Path| {
        let mut name = snake_case(&path.file_stem().unwrap_or_default().to_string_lossy());
        if name.is_empty() {
            name = "image".into();
        }
        match taken.insert(name.clone(), path.display().to_string()) {
            None => Ok(name),
            Some(first) => Err(Error::Request(format!(
                "{first} and {} would both be named `{name}`; rename one",
                path.display()
            ))),
        }
    };
    paths.iter().map(name).collect()
}

fn levels(images: &[Asset], packing: &Packing, options: &Options) -> Result<u32> {
    let most = full_chain_levels(MAX_SIZE, MAX_SIZE);
    match (packing.levels, options.mips) {
        (None | Some(1), Mips::None) => Ok(1),
        (Some(_), Mips::None) => Err(Error::Request(
            "an LVGL file, or a texture without mips, has only one level".into(),
        )),
        (Some(levels), _) if (1..=most).contains(&levels) => Ok(levels),
        (Some(_), _) => Err(Error::Request(format!(
            "the levels must be from 1 to {most}"
        ))),
        (None, _) => {
            // While the smallest image keeps 16 texels, the padding is a small share of it.
            let sides = images
                .iter()
                .flat_map(|image| [image.shape.width, image.shape.height]);
            let texel = sides.min().unwrap_or(0) / 16;
            Ok(texel.max(4).ilog2() + 1)
        }
    }
}
