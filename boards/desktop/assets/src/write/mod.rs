//! Writes an asset as the kind of file that its path names, whole or not at all.

mod c;
mod dds;
mod rust;
mod source_text;

use std::fs;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;
use texlet::{CubeFace, Texture};

use crate::asset::{Asset, texels};
use crate::edit::straight;
use crate::error::{Error, Result};
use crate::options::Options;

/// Where an asset will go.
pub(crate) struct Output<'a> {
    path: &'a Path,
    kind: Kind,
}

enum Kind {
    Dds,
    Png,
    C { name: String },
    Rust { name: String },
}

impl<'a> Output<'a> {
    /// Refuses at once whatever could otherwise fail only after the work is done.
    pub fn new(path: &'a Path, options: &Options) -> Result<Self> {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let name = source_text::identifier(options.name.unwrap_or(&stem));
        let kind = match extension(path).as_str() {
            "dds" => Kind::Dds,
            "png" => Kind::Png,
            "c" => Kind::C { name },
            "rs" => Kind::Rust { name },
            _ => {
                return Err(Error::Request(
                    "the output must end in .dds, .png, .c or .rs".into(),
                ));
            }
        };
        if !matches!(kind, Kind::Png) && (options.level, options.face) != (0, CubeFace::PositiveX) {
            return Err(Error::Request(
                "only a PNG shows a chosen level or face".into(),
            ));
        }
        match (&kind, options.format) {
            (Kind::Dds, Some(format)) => dds::check_format(format)?,
            (Kind::C { .. }, _) => check_header_is_ours(&path.with_extension("h"))?,
            _ => {}
        }
        Ok(Self { path, kind })
    }

    pub fn write(&self, asset: &Asset, options: &Options) -> Result<()> {
        match &self.kind {
            Kind::Png => write_png(self.path, &asset.face(options.face)?, options.level),
            Kind::Dds => Draft::new(self.path, |out| dds::write(asset, out))?.publish(),
            Kind::Rust { name } => {
                Draft::new(self.path, |out| rust::write(asset, name, out))?.publish()
            }
            Kind::C { name } => {
                let header = Draft::new(&self.path.with_extension("h"), |out| {
                    c::write_header(asset, name, out)
                })?;
                let source = Draft::new(self.path, |out| c::write_source(asset, name, out))?;
                header.publish()?;
                source.publish()
            }
        }
    }
}

/// Saves a level of a texture as a PNG with straight alpha, whole or not at all.
///
/// # Errors
/// If there is no such level, the path does not end in `.png`, or the file cannot be written.
pub fn write_png(path: &Path, texture: &Texture, level: u32) -> Result<()> {
    let Some(size) = texture.level(level) else {
        let last = texture.levels() - 1;
        return Err(Error::Request(format!(
            "there is no level {level}: the last is {last}"
        )));
    };
    if extension(path) != "png" {
        return Err(Error::Request("the output must end in .png".into()).in_file(path));
    }
    let mut texels = texels(texture, level);
    let (space, alpha_mode) = (texture.color_space(), texture.alpha_mode());
    if matches!(
        alpha_mode,
        texlet::AlphaMode::Premultiplied | texlet::AlphaMode::Ignored
    ) {
        texels
            .to_mut()
            .iter_mut()
            .for_each(|texel| *texel = straight(*texel, space, alpha_mode));
    }
    let encode = |out: &mut dyn Write| {
        let mut encoder = png::Encoder::new(out, size.width(), size.height());
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(texels.as_flattened())?;
        writer.finish()
    };
    Draft::new(path, |out| Ok(encode(out).map_err(std::io::Error::from)?))?.publish()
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

/// The user named only the `.c` file, so a header of their own must not be lost to it.
fn check_header_is_ours(header: &Path) -> Result<()> {
    let mark = source_text::MARK.as_bytes();
    let is_ours =
        |text: &[u8]| text.is_empty() || text.windows(mark.len()).take(8).any(|text| text == mark);
    if header.exists() && !fs::read(header).is_ok_and(|text| is_ours(&text)) {
        let header = header.display();
        return Err(Error::Request(format!(
            "{header} is in the way, and texlet did not write it"
        )));
    }
    Ok(())
}

fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// A finished file beside its destination. It is deleted unless it is published.
struct Draft {
    file: NamedTempFile,
    destination: PathBuf,
}

impl Draft {
    fn new(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Self> {
        // A symbolic link is written through, not replaced.
        let destination = path.canonicalize().unwrap_or_else(|_| path.into());
        let write = || -> Result<NamedTempFile> {
            // `File::create_new` gives the usual permissions; a plain temporary file is private.
            let file = tempfile::Builder::new()
                .make_in(folder_of(&destination), |path| fs::File::create_new(path))?;
            let mut out = BufWriter::with_capacity(1 << 16, file);
            fill(&mut out)?;
            Ok(out
                .into_inner()
                .map_err(std::io::IntoInnerError::into_error)?)
        };
        let file = write().map_err(|error| error.in_file(path))?;
        Ok(Self { file, destination })
    }

    fn publish(self) -> Result<()> {
        let published = self.file.persist(&self.destination);
        published
            .map(drop)
            .map_err(|failure| Error::from(failure.error).in_file(&self.destination))
    }
}
