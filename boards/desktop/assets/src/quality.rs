//! What a conversion cost and saved.

use std::fmt;

use texlet::{AlphaMode, Format};

use crate::asset::{Asset, Rgba, texels};

/// The figures of a conversion. It prints as one line.
///
/// ```
/// use texlet_assets::{Format, Options, convert};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("dial.png");
/// # image::RgbaImage::from_pixel(16, 8, [255, 0, 0, 255].into()).save(&path)?;
/// let options = Options { format: Some(Format::RGB565), ..Options::default() };
/// let report = convert(&[&path], path.with_extension("dds"), &options)?;
/// assert_eq!((report.flash_bytes, report.saving), (342, 0.5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The bytes that the texture takes in flash, with every level and face.
    pub flash_bytes: usize,
    /// The fraction of flash saved against RGBA8 with the same levels.
    pub saving: f64,
    /// The PSNR of level 0 against the picture before encoding, in dB; infinite if they are equal.
    /// Coverage alpha weights the colours. Alpha counts as a channel unless the picture is opaque
    /// or the format has none.
    pub psnr: f64,
    /// Whether the picture had transparency that the format cannot hold.
    pub alpha_dropped: bool,
    description: String,
}

impl Report {
    /// Measures `result` against the `source` that it was encoded from.
    pub fn new(source: &Asset, result: &Asset) -> Self {
        let shape = result.shape;
        let faces = result.faces.len();
        let transparent = !source.is_opaque();
        let counts_alpha = transparent && shape.format.has_alpha();
        let weighted = counts_alpha && shape.alpha_mode == AlphaMode::Coverage;
        let error = |(before, after): (&Rgba, &Rgba)| {
            let seen = |texel: &Rgba, channel: usize| {
                let weight = if weighted && channel < 3 {
                    texel[3]
                } else {
                    255
                };
                i64::from(texel[channel]) * i64::from(weight)
            };
            let square = |channel| (seen(before, channel) - seen(after, channel)).pow(2);
            (square(0) + square(1) + square(2) + if counts_alpha { square(3) } else { 0 }) as u64
        };
        let squares = source
            .textures()
            .zip(result.textures())
            .map(|(before, after)| {
                texels(&before, 0)
                    .iter()
                    .zip(texels(&after, 0).iter())
                    .map(error)
                    .sum::<u64>() as f64
            });
        let samples = faces * shape.level_texels(0) * if counts_alpha { 4 } else { 3 };
        let mean_square = squares.sum::<f64>() / samples as f64 / 255_f64.powi(4);
        let texels: usize = (0..shape.levels)
            .map(|level| faces * shape.level_texels(level))
            .sum();
        Self {
            flash_bytes: result.flash_bytes(),
            saving: 1.0
                - result.flash_bytes() as f64 / (texels * Format::RGBA8.row_bytes(1)) as f64,
            psnr: -10.0 * mean_square.log10(),
            alpha_dropped: transparent && !shape.format.has_alpha(),
            description: result.description(),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}: {} bytes of flash, saving {:.1}% on rgba8, PSNR {:.2} dB{}",
            self.description,
            self.flash_bytes,
            100.0 * self.saving,
            self.psnr,
            if self.alpha_dropped {
                " (alpha dropped)"
            } else if self.psnr.is_infinite() {
                " (lossless)"
            } else {
                ""
            },
        )
    }
}
