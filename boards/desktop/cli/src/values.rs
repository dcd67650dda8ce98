//! The spelling of option values, and the options that commands share.

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use texlet::{
    AlphaMode, ColorSpace, CubeFace, Format, MAX_SIZE, Origin, Sampler, TargetFormat, Wrap,
};
use texlet_assets::{Mips, Options};

use crate::lines::{number, split};

pub const COLOR_SPACES: [(&str, ColorSpace); 2] =
    [("srgb", ColorSpace::Srgb), ("linear", ColorSpace::Linear)];
pub const ALPHA_MODES: [(&str, AlphaMode); 4] = [
    ("coverage", AlphaMode::Coverage),
    ("premultiplied", AlphaMode::Premultiplied),
    ("separate", AlphaMode::Separate),
    ("ignored", AlphaMode::Ignored),
];
pub const FILTERS: [(&str, Sampler); 3] = [
    ("nearest", Sampler::NEAREST),
    ("bilinear", Sampler::BILINEAR),
    ("trilinear", Sampler::TRILINEAR),
];
const WRAPS: [(&str, Wrap); 4] = [
    ("repeat", Wrap::Repeat),
    ("mirror", Wrap::Mirror),
    ("clamp", Wrap::Clamp),
    ("border", Wrap::Border),
];
const ORIGINS: [(&str, Origin); 2] = [
    ("top-left", Origin::TopLeft),
    ("bottom-left", Origin::BottomLeft),
];

/// Parses one of the names to the value beside it.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let choices: Vec<_> = choices.into_iter().collect();
    PossibleValuesParser::new(choices.iter().map(|choice| choice.0)).map(move |name| {
        let choice = choices
            .iter()
            .find(|choice| choice.0.eq_ignore_ascii_case(&name));
        choice.expect("clap has checked the name").1
    })
}

/// The name of a value in a table that holds every value of its type.
pub fn name_of<T: PartialEq>(choices: &[(&'static str, T)], value: &T) -> &'static str {
    choices
        .iter()
        .find(|choice| choice.1 == *value)
        .expect("the table is complete")
        .0
}

pub fn format() -> impl TypedValueParser<Value = Format> {
    let old_names = [
        ("dxt1", Format::BC1),
        ("dxt3", Format::BC2),
        ("dxt5", Format::BC3),
    ];
    one_of(
        Format::ALL
            .iter()
            .map(|&format| (format.name(), format))
            .chain(old_names),
    )
}

pub fn target_format() -> impl TypedValueParser<Value = TargetFormat> {
    one_of(
        TargetFormat::ALL
            .iter()
            .map(|&format| (format.name(), format)),
    )
}

pub fn face() -> impl TypedValueParser<Value = CubeFace> {
    one_of(
        ["px", "nx", "py", "ny", "pz", "nz"]
            .into_iter()
            .zip(CubeFace::ALL),
    )
}

/// A fixed count leaves no doubt about what a comma means.
fn list<const N: usize>(text: &str) -> Option<[f32; N]> {
    let mut numbers = Vec::new();
    split(text, &mut numbers).ok()?;
    numbers.try_into().ok()
}

pub fn bytes<const N: usize>(text: &str) -> Result<[u8; N], String> {
    let is_byte = |number: &f32| f32::from(*number as u8) == *number;
    let bytes = list(text).filter(|numbers| numbers.iter().all(is_byte));
    bytes
        .map(|numbers| numbers.map(|number| number as u8))
        .ok_or(format!(
            "expected {N} numbers from 0 to 255, with commas between"
        ))
}

pub fn byte(text: &str) -> Result<u8, &'static str> {
    let [byte] = bytes(text).map_err(|_| "expected a whole number from 0 to 255")?;
    Ok(byte)
}

pub fn numbers<const N: usize>(text: &str) -> Result<[f32; N], String> {
    let numbers = list(text).filter(|list: &[f32; N]| list.iter().all(|entry| entry.is_finite()));
    numbers.ok_or(format!("expected {N} finite numbers, with commas between"))
}

pub fn finite(text: &str) -> Result<f32, &'static str> {
    number(text)
        .filter(|number: &f32| number.is_finite())
        .ok_or("expected a finite number")
}

pub fn side(text: &str) -> Result<u32, String> {
    let side = number(text).filter(|side| (1..=MAX_SIZE).contains(side));
    side.ok_or(format!("each side must be from 1 to {MAX_SIZE}"))
}

pub fn sides(text: &str) -> Result<(&str, &str), &'static str> {
    text.split_once(['x', 'X', '×'])
        .ok_or("expected a size such as 240x240")
}

pub fn size(text: &str) -> Result<[u32; 2], String> {
    let (width, height) = sides(text)?;
    Ok([side(width)?, side(height)?])
}

fn wraps(text: &str) -> Result<[Wrap; 2], &'static str> {
    let (across, down) = text.split_once(',').unwrap_or((text, text));
    let mode = |name: &str| {
        WRAPS
            .iter()
            .find(|mode| mode.0.eq_ignore_ascii_case(name.trim()))
            .map(|mode| mode.1)
    };
    mode(across)
        .zip(mode(down))
        .map(Into::into)
        .ok_or("expected one or two of repeat, mirror, clamp and border")
}

/// What a file's bytes mean.
#[derive(Args)]
pub struct Meaning {
    /// Overrides the file's colour space; `linear` means data, so no profile or gamma is applied
    #[arg(long, value_name = "SPACE", value_parser = one_of(COLOR_SPACES), ignore_case = true)]
    color_space: Option<ColorSpace>,
    /// Overrides what the file's alpha means
    #[arg(long, value_name = "MODE", value_parser = one_of(ALPHA_MODES), ignore_case = true)]
    alpha: Option<AlphaMode>,
}

impl Meaning {
    pub fn options(&self) -> Options<'static> {
        Options {
            color_space: self.color_space,
            alpha_mode: self.alpha,
            ..Options::default()
        }
    }
}

/// How a texture is read, but for the filter, since commands differ in theirs.
#[derive(Args)]
#[command(next_help_heading = "Sampler")]
pub struct Sampling {
    /// The most taps that a stretched footprint gets, 1 to 16
    #[arg(
        long,
        value_name = "N",
        default_value_t = 1,
        allow_hyphen_values = true
    )]
    anisotropy: u32,
    /// repeat, mirror, clamp or border; give two for u and v
    #[arg(long, value_name = "MODE[,MODE]", default_value = "repeat", value_parser = wraps)]
    wrap: [Wrap; 2],
    /// The colour outside a `border` axis, in the texture's own encoding
    #[arg(long, value_name = "R,G,B,A", default_value = "0,0,0,0", value_parser = bytes::<4>, allow_hyphen_values = true)]
    border: [u8; 4],
    /// The corner where v is 0
    #[arg(long, default_value = "top-left", value_parser = one_of(ORIGINS), ignore_case = true)]
    origin: Origin,
    #[command(flatten)]
    meaning: Meaning,
}

impl Sampling {
    pub fn sampler(&self, filter: Sampler) -> Result<Sampler> {
        let sampler = filter
            .with_wrap(self.wrap[0], self.wrap[1])
            .with_border(self.border);
        Ok(sampler
            .with_origin(self.origin)
            .with_anisotropy(self.anisotropy)?)
    }

    /// How to load the texture that `filter` will read.
    pub fn options(&self, filter: Sampler, format: Option<Format>) -> Options<'static> {
        // A chain that nothing reads is not built, unless it has a say in the palette.
        let has_palette = format.is_some_and(|format| format.palette_bytes() > 0);
        let needs_chain = has_palette || filter.mip_filter() != texlet::MipFilter::None;
        let mips = if needs_chain {
            Mips::BuildForImages
        } else {
            Mips::None
        };
        Options {
            format,
            mips,
            ..self.meaning.options()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_take_the_separators_that_lines_do() {
        let identity = [1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0];
        for text in [
            "1,0,0, 0,1,0, 0,0,1,",
            "1 0 0; 0 1 0; 0 0 1",
            "1\t0\t0\n0\t1\t0\n0\t0\t1",
        ] {
            assert_eq!(numbers(text), Ok(identity), "{text}");
        }
        assert_eq!(bytes("9.0 255"), Ok([9, 255]));
        for text in ["0.5,1", "-1,1", "256,1", "nan,1", "1,,1", "1"] {
            assert!(bytes::<2>(text).is_err(), "{text}");
        }
    }
}
