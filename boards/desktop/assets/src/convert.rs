//! The steps of a conversion, in order: read, edit, encode, write.

use std::path::Path;

use texlet::{CubeLayout, Format, Rect, full_chain_levels};

use crate::alpha::fitted_to;
use crate::asset::{Asset, Shape};
use crate::encode::encode;
use crate::error::{Error, Result};
use crate::flip::{Flip, flip};
use crate::inputs::{Inputs, check_alike};
use crate::options::{Mips, Options};
use crate::quality::Report;
use crate::write::{Output, check_output};

/// Converts one file, or six faces of a cube, to the kind of file that the extension of `output`
/// names: `.dds`, `.png`, `.bin` for LVGL, `.c` (with its `.h`) or `.rs`.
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
    let options = &output.narrowed(options);
    let mut prepared = prepare(inputs, options)?;
    prepared.format = output.nearest_format(prepared.format);
    let (asset, report) = prepared.encode(options)?;
    drop(prepared);
    output.write(&asset, &[], options)?;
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
    encode(&fitted_to(&source, format), format, levels, &[], options)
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
        encode_and_measure(&self.source, format, self.levels, &[], options)
    }
}

/// Encodes `source`, which is an atlas if it has `cells`.
pub(crate) fn encode_and_measure(
    source: &Asset,
    format: Format,
    levels: u32,
    cells: &[Rect],
    options: &Options,
) -> Result<(Asset, Report)> {
    let fitted = fitted_to(source, format);
    let asset = encode(&fitted, format, levels, cells, options)?;
    let report = Report::measure(source, &fitted, &asset);
    Ok((asset, report))
}

fn prepare(inputs: &[impl AsRef<Path>], options: &Options) -> Result<Prepared> {
    if !matches!(inputs.len(), 1 | 6) {
        let count = inputs.len();
        return Err(Error::Request(format!(
            "give one input, or six for a cube, not {count}"
        )));
    }
    let paths: Vec<&Path> = inputs.iter().map(AsRef::as_ref).collect();
    let Inputs {
        mut assets,
        format,
        stored_levels,
        is_image,
    } = Inputs::read(&paths, options)?;
    let mut asset = match assets.len() {
        1 => assets.remove(0),
        _ => join_faces(assets, &paths, options.cube_layout)?,
    };

    let chain = full_chain_levels(asset.shape.width, asset.shape.height);
    let levels = match options.mips {
        Mips::None => 1,
        _ if stored_levels > 1 && options.resize.is_none() => stored_levels,
        Mips::BuildForImages if !is_image && stored_levels == 1 => 1,
        Mips::Build | Mips::BuildForImages => chain,
    };
    asset.truncate(levels)?;
    Ok(Prepared {
        source: asset,
        format,
        levels,
    })
}

fn join_faces(mut faces: Vec<Asset>, paths: &[&Path], layout: CubeLayout) -> Result<Asset> {
    check_alike(&faces, paths, "face")?;
    let first = faces[0].shape;
    for (face, path) in faces.iter().zip(paths) {
        let Shape { width, height, .. } = face.shape;
        if (width, height) != (first.width, first.height) {
            let problem = format!(
                "this face is {width}×{height}, but the first is {}×{}",
                first.width, first.height
            );
            return Err(Error::Request(problem).in_file(path));
        }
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
