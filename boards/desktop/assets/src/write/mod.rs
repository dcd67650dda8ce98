//! Writes an asset as the kind of file that its path names, whole or not at all.

mod c;
mod dds;
mod draft;
#[cfg(feature = "lvgl")]
mod lvgl;
mod png;
mod rust;
pub(crate) mod source_text;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use texlet::{AlphaMode, CubeFace, Format, Texture};

use crate::asset::{Asset, Region, texels};
use crate::error::{Error, Result};
use crate::lvgl::color_format;
use crate::options::{Compression, Mips, Options};
pub use draft::stop_writing;
use draft::{Draft, folder_of};

/// Where an asset will go.
pub(crate) struct Output<'a> {
    path: &'a Path,
    kind: Kind,
}

#[derive(PartialEq)]
enum Kind {
    Dds,
    Png,
    Lvgl,
    C { name: String },
    Rust { name: String },
}

impl<'a> Output<'a> {
    /// Refuses at once whatever could otherwise fail only after the work is done.
    pub fn new(path: &'a Path, options: &Options) -> Result<Self> {
        let refuse = |problem: &str| Err(Error::Request(problem.into()));
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let name = source_text::identifier(options.name.unwrap_or(&stem));
        let kind = match extension(path).as_str() {
            "dds" => Kind::Dds,
            "png" => Kind::Png,
            "bin" => Kind::Lvgl,
            "c" => Kind::C { name },
            "rs" => Kind::Rust { name },
            _ => return refuse("the output must end in .dds, .png, .bin, .c or .rs"),
        };
        if kind != Kind::Png && (options.level, options.face) != (0, CubeFace::PositiveX) {
            return refuse("only a PNG shows a chosen level or face");
        }
        if kind != Kind::Lvgl
            && (options.compression, options.stride_align) != (Compression::None, 1)
        {
            return refuse("only an LVGL .bin file has compression or padded rows");
        }
        match kind {
            Kind::Dds => options.format.map_or(Ok(()), dds::check_format)?,
            Kind::Png => {}
            Kind::Lvgl => cfg_select! {
                feature = "lvgl" => lvgl::check_options(options)?,
                _ => return Err(Error::FeatureOff("lvgl")),
            },
            Kind::C { .. } => {
                check_is_ours(path)?;
                check_is_ours(&path.with_extension("h"))?;
            }
            Kind::Rust { .. } => check_is_ours(path)?,
        }
        Ok(Self { path, kind })
    }

    /// The options, less the levels that this kind of file cannot hold.
    pub fn narrowed<'o>(&self, options: &Options<'o>) -> Options<'o> {
        match self.kind {
            Kind::Lvgl => Options {
                mips: Mips::None,
                ..*options
            },
            _ => *options,
        }
    }

    /// An input's own format if this kind of file holds it, and else one that loses nothing.
    pub fn nearest_format(&self, own: Format) -> Format {
        match self.kind {
            Kind::Dds if own == Format::RGB565_BE => Format::RGB565,
            Kind::Dds if dds::check_format(own).is_err() => Format::RGBA8,
            Kind::Lvgl if color_format(own, AlphaMode::Coverage).is_some() => own,
            Kind::Lvgl if own.has_alpha() => Format::BGRA8,
            Kind::Lvgl => Format::BGR8,
            _ => own,
        }
    }

    /// Writes a texture, a cube, or an atlas with its `regions`.
    pub fn write(&self, asset: &Asset, regions: &[Region], options: &Options) -> Result<()> {
        let draft = match &self.kind {
            Kind::Png => {
                let is_atlas = !regions.is_empty();
                png_draft(
                    self.path,
                    &asset.face(options.face)?,
                    options.level,
                    is_atlas,
                )?
            }
            Kind::Dds => Draft::new(self.path, |out| dds::write(asset, out))?,
            Kind::Lvgl => cfg_select! {
                feature = "lvgl" => lvgl::draft(self.path, asset, options)?,
                _ => return Err(Error::FeatureOff("lvgl")),
            },
            Kind::Rust { name } => Draft::new(self.path, |out| {
                rust::write(asset, name, out)?;
                rust::write_regions(regions, name, out)
            })?,
            Kind::C { name } => {
                let header = Draft::new(&self.path.with_extension("h"), |out| {
                    c::write_header(asset, regions, name, out)
                })?;
                let source = Draft::new(self.path, |out| c::write_source(asset, name, out))?;
                header.publish()?;
                source
            }
        };
        draft.publish()
    }
}

/// Saves a level of a texture as a PNG with straight alpha, whole or not at all.
///
/// # Errors
/// If there is no such level, the path does not end in `.png`, or the file cannot be written.
pub fn write_png(path: &Path, texture: &Texture, level: u32) -> Result<()> {
    png_draft(path, texture, level, false)?.publish()
}

fn png_draft(path: &Path, texture: &Texture, level: u32, marked: bool) -> Result<Draft> {
    let Some(size) = texture.level(level) else {
        let last = texture.levels() - 1;
        return Err(Error::Request(format!(
            "there is no level {level}: the last is {last}"
        )));
    };
    if extension(path) != "png" {
        return Err(Error::Request("the output must end in .png".into()).in_file(path));
    }
    let texels = texels(texture, level);
    Draft::new(path, |out| {
        Ok(png::write(texture, &texels, size.width(), marked, out)?)
    })
}

/// Checks that `output` could be written, and is none of the `inputs`.
///
/// # Errors
/// If it is an input or a folder, or its folder does not exist.
pub fn check_output(inputs: &[impl AsRef<Path>], output: &Path) -> Result<()> {
    let real = output.canonicalize().ok();
    let problem = if real.is_some()
        && inputs
            .iter()
            .any(|input| input.as_ref().canonicalize().ok() == real)
    {
        "the output would overwrite an input"
    } else if output.is_dir() {
        "the output is a folder"
    } else if !folder_of(output).is_dir() {
        "the output's folder does not exist"
    } else {
        return Ok(());
    };
    Err(Error::Request(problem.into()).in_file(output))
}

/// Checks that replacing `path` loses nothing: it is missing, empty, or opens with texlet's mark.
pub(crate) fn check_is_ours(path: &Path) -> Result<()> {
    let mark = source_text::MARK.as_bytes();
    // Before the mark come a PNG's first chunks, or the start of a comment.
    let lead = if extension(path) == "png" { 64 } else { 8 };
    let is_ours = || -> std::io::Result<bool> {
        let mut start = Vec::new();
        File::open(path)?
            .take((lead + mark.len()) as u64)
            .read_to_end(&mut start)?;
        Ok(start.is_empty() || start.windows(mark.len()).any(|text| text == mark))
    };
    if path.exists() && !(path.is_file() && is_ours().unwrap_or(false)) {
        return Err(Error::Request(format!(
            "{} is in the way, and texlet did not write it",
            path.display()
        )));
    }
    Ok(())
}

pub(crate) fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}
