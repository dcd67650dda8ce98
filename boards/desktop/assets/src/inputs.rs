//! Reads and edits the files that go into one texture.

use std::path::Path;

use rayon::prelude::*;
use texlet::Format;

use crate::asset::{Asset, Shape};
use crate::edit;
use crate::error::{Error, Result};
use crate::options::Options;
use crate::read::Source;

pub(crate) struct Inputs {
    /// One for each file.
    pub assets: Vec<Asset>,
    /// For when the options name none.
    pub format: Format,
    /// How many levels the first file stores.
    pub stored_levels: u32,
    /// Whether the first file is a picture, as opposed to a texture with levels of its own choosing.
    pub is_image: bool,
}

impl Inputs {
    /// Reads one file or more.
    pub fn read(paths: &[&Path], options: &Options) -> Result<Self> {
        let read = |path: &&Path| {
            let source = Source::open(path, options.color_space)?;
            let (stored, is_image) = (source.asset.shape, source.is_image());
            Ok((stored, is_image, edit::apply(source.asset, options)?))
        };
        // All are read, so that the error is the first file's whichever thread is quickest.
        let files: Vec<Result<_>> = match paths {
            [path] => vec![read(path)],
            _ => paths.par_iter().map(read).collect(),
        };
        let files = files.into_iter().collect::<Result<Vec<_>>>()?;
        let (first, is_image, _) = files[0];
        let one_format = files.iter().all(|file| file.0.format == first.format);
        let needs_rgba = options.color_key.is_some()
            || options.background.is_some() && first.format == Format::A8;
        Ok(Self {
            assets: files.into_iter().map(|file| file.2).collect(),
            format: if one_format && !needs_rgba {
                first.format
            } else {
                Format::RGBA8
            },
            stored_levels: first.levels,
            is_image,
        })
    }
}

/// Checks that `assets` can be the parts of one texture. `part` is "face" or "image".
pub(crate) fn check_alike(assets: &[Asset], paths: &[&Path], part: &str) -> Result<()> {
    let Shape {
        color_space,
        alpha_mode,
        ..
    } = assets[0].shape;
    for (asset, path) in assets.iter().zip(paths) {
        let problem = if asset.is_cube() {
            format!("a cube cannot be one {part} among others")
        } else if asset.shape.color_space != color_space {
            format!("this {part}'s colour space is not the first's; name one with `--color-space`")
        } else if asset.shape.alpha_mode != alpha_mode {
            format!("this {part}'s alpha mode is not the first's; name one with `--alpha`")
        } else {
            continue;
        };
        return Err(Error::Request(problem).in_file(path));
    }
    Ok(())
}
