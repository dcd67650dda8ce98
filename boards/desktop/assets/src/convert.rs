//! The steps of a conversion, in order: read, edit, encode, write.

use std::path::Path;

use rayon::prelude::*;
use texlet::{AlphaMode, CubeLayout, Format, full_chain_levels};

use crate::asset::{Asset, Shape};
use crate::edit;
use crate::encode::encode;
use crate::error::{Error, Result};
use crate::flip::{Flip, flip};
use crate::options::{Mips, Options};
use crate::quality::Report;
use crate::read::Source;
use crate::write::{Output, check_output};

/// Converts one file, or six faces of a cube, to the kind of file that the extension of `output`
/// names: `.dds`, `.png`, `.c` (with its `.h`) or `.rs`.
///
/// # Errors
/// If an input cannot be read, the options cannot be met or the output cannot be written. Any
/// older output is then left as it was.
pub fn convert(
    inputs: &[impl AsRef<Path>],
    output: impl AsRef<Path>,
    options: &Options,
) -> Result<Report> {
    let output = output.as_ref();
    check_output(inputs, output)?;
    let output = Output::new(output, options).map_err(|error| error.in_file(output))?;
    let (asset, report) = prepare(inputs, options)?.encode(options)?;
    output.write(&asset, options)?;
    Ok(report)
}

/// What [`convert`] would write, kept in memory.
///
/// # Errors
/// If an input cannot be read or the options cannot be met.
pub fn load(inputs: &[impl AsRef<Path>], options: &Options) -> Result<Asset> {
    let Prepared {
        source,
        format,
        levels,
    } = prepare(inputs, options)?;
    let format = options.format.unwrap_or(format);
    if (format, levels) == (source.shape.format, source.shape.levels) {
        return Ok(source);
    }
    encode(&source, format, levels, options)
}

/// Inputs that have been read and edited, to be encoded in one format after another.
///
/// ```
/// use texlet_assets::{Format, Options, Prepared};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("dial.png");
/// # image::RgbaImage::from_pixel(16, 8, [255, 0, 0, 255].into()).save(&path)?;
/// let prepared = Prepared::new(&[path], &Options::default())?;
/// for format in [Format::RGB565, Format::BC1] {
///     let (_, report) = prepared.encode(&Options { format: Some(format), ..Options::default() })?;
///     assert!(report.psnr > 40.0);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Prepared {
    source: Asset,
    /// For when the options name none.
    format: Format,
    levels: u32,
}

impl Prepared {
    /// Reads one file, or six faces of a cube, with every option but those that count in
    /// [`encode`](Self::encode).
    ///
    /// # Errors
    /// If an input cannot be read or the options cannot be met.
    pub fn new(inputs: &[impl AsRef<Path>], options: &Options) -> Result<Self> {
        prepare(inputs, options)
    }

    /// The picture before it is encoded.
    pub fn source(&self) -> &Asset {
        &self.source
    }

    /// Encodes it, and measures the result. Only `format`, `dither` and `progress` count.
    ///
    /// # Errors
    /// If the encoder fails.
    pub fn encode(&self, options: &Options) -> Result<(Asset, Report)> {
        let format = options.format.unwrap_or(self.format);
        let asset = encode(&self.source, format, self.levels, options)?;
        let report = Report::new(&self.source, &asset);
        Ok((asset, report))
    }
}

fn prepare(inputs: &[impl AsRef<Path>], options: &Options) -> Result<Prepared> {
    if !matches!(inputs.len(), 1 | 6) {
        let count = inputs.len();
        return Err(Error::Request(format!(
            "give one input, or six for a cube, not {count}"
        )));
    }
    let paths: Vec<&Path> = inputs.iter().map(AsRef::as_ref).collect();
    let open = |path: &&Path| Source::open(path, options.color_space);
    let mut sources = match paths[..] {
        [path] => vec![open(&path)?],
        _ => paths
            .par_iter()
            .map(open)
            .collect::<Vec<_>>()
            .into_iter()
            .collect::<Result<_>>()?,
    };
    let is_image = sources[0].is_image();
    let first = sources[0].asset.shape;
    let one_format = sources
        .iter()
        .all(|source| source.asset.shape.format == first.format);
    let mut format = if one_format {
        first.format
    } else {
        Format::RGBA8
    };
    if options.color_key.is_some() {
        format = Format::RGBA8;
    }

    let mut asset = if sources.len() == 1 {
        edit::apply(weigh(sources.remove(0).asset, options)?, options)?
    } else {
        let faces = sources
            .into_iter()
            .map(|source| edit::apply(weigh(source.asset, options)?, options));
        join_faces(faces.collect::<Result<_>>()?, &paths, options.cube_layout)?
    };

    let chain = full_chain_levels(asset.shape.width, asset.shape.height);
    let levels = match options.mips {
        Mips::None => 1,
        _ if first.levels > 1 && options.resize.is_none() => first.levels,
        Mips::BuildForImages if !is_image && first.levels == 1 => 1,
        Mips::Build | Mips::BuildForImages => chain,
    };
    asset.truncate(levels)?;
    Ok(Prepared {
        source: asset,
        format,
        levels,
    })
}

/// Gives the asset the alpha mode that the caller names.
fn weigh(mut asset: Asset, options: &Options) -> Result<Asset> {
    if let Some(alpha_mode) = options.alpha_mode {
        // The lower levels were weighted by an alpha that no longer counts.
        if alpha_mode == AlphaMode::Ignored && asset.shape.levels > 1 && !asset.is_opaque() {
            asset.truncate(1)?;
        }
        asset.shape.alpha_mode = alpha_mode;
    }
    Ok(asset)
}

fn join_faces(mut faces: Vec<Asset>, paths: &[&Path], layout: CubeLayout) -> Result<Asset> {
    let first = faces[0].shape;
    for (face, path) in faces.iter().zip(paths) {
        let Shape {
            width,
            height,
            color_space,
            alpha_mode,
            ..
        } = face.shape;
        let problem = if face.is_cube() {
            "a cube cannot be the face of another".into()
        } else if (width, height) != (first.width, first.height) {
            format!(
                "this face is {width}×{height}, but the first is {}×{}",
                first.width, first.height
            )
        } else if color_space != first.color_space {
            "this face's colour space is not the first's; name one with `--color-space`".into()
        } else if alpha_mode != first.alpha_mode {
            "this face's alpha mode is not the first's; name one with `--alpha`".into()
        } else {
            continue;
        };
        return Err(Error::Request(problem).in_file(path));
    }
    if faces.iter().any(|face| face.shape != first) {
        faces = faces
            .into_iter()
            .map(|face| face.decoded(1))
            .collect::<Result<_>>()?;
    }
    let cube = Asset::new(
        faces[0].shape,
        faces.into_iter().flat_map(|face| face.faces).collect(),
    )?;
    match layout {
        CubeLayout::SeenFromInside => flip(cube, Flip::LeftRight),
        CubeLayout::SeenFromOutside => Ok(cube),
    }
}
