//! What a conversion cost and saved.

use std::fmt;

use texlet::{AlphaMode, Format};

use crate::alpha::{fitted_to, needs_flattening};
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
    /// or the format has none. `A8` is measured by alpha alone.
    pub psnr: f64,
    /// Whether the picture had transparency that the format cannot hold.
    pub alpha_dropped: bool,
    /// Whether the picture was flattened onto black because of that.
    pub flattened: bool,
    /// Whether the picture showed colour and the format is `A8`, which is always white.
    pub color_dropped: bool,
    description: String,
}

impl Report {
    /// Measures `result` against the `source` that it was encoded from.
    pub fn new(source: &Asset, result: &Asset) -> Self {
        Self::measure(source, &fitted_to(source, result.shape.format), result)
    }

    /// `fitted` is the `source` as the format was to hold it.
    pub(crate) fn measure(source: &Asset, fitted: &Asset, result: &Asset) -> Self {
        let shape = result.shape;
        let faces = result.faces.len();
        let transparent = !source.is_opaque();
        let counts_alpha = transparent && shape.format.has_alpha();
        let weighted = counts_alpha && shape.alpha_mode == AlphaMode::Coverage;
        let is_mask = shape.format == Format::A8;
        let channels = match (is_mask, counts_alpha) {
            (true, _) => 3..4,
            (false, true) => 0..4,
            (false, false) => 0..3,
        };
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
            channels.clone().map(square).sum::<i64>() as u64
        };
        let squares = fitted
            .textures()
            .zip(result.textures())
            .map(|(before, after)| {
                texels(&before, 0)
                    .iter()
                    .zip(texels(&after, 0).iter())
                    .map(error)
                    .sum::<u64>() as f64
            });
        let samples = faces * shape.level_texels(0) * channels.len();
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
            flattened: needs_flattening(source, shape.format),
            color_dropped: is_mask
                && !fitted.all_texels(|texel| matches!(texel, [255, 255, 255, _] | [.., 0])),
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
            if self.flattened {
                " after flattening onto black (alpha dropped)"
            } else if self.color_dropped {
                " (alpha alone)"
            } else if self.alpha_dropped {
                " (alpha dropped)"
            } else if self.psnr.is_infinite() {
                " (lossless)"
            } else {
                ""
            },
        )
    }
}
