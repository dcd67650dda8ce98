//! Colour profiles and gamma, converted to sRGB.

use std::io::Cursor;
use std::sync::Arc;

use image::DynamicImage;
use moxcms::{
    Chromaticity, CicpColorPrimaries, CicpProfile, ColorPrimaries, ColorProfile, DataColorSpace,
    Layout, MatrixCoefficients, ToneReprCurve, TransferCharacteristics, TransformExecutor,
    TransformOptions,
};
use rayon::prelude::*;
use texlet::ColorSpace;

use crate::error::Error;

/// The error names what could not be interpreted.
type Result<T> = std::result::Result<T, String>;

/// Texels to a task.
const CHUNK: usize = 1 << 14;

/// What a file says of its colours. It says nothing, or sRGB, if this holds no profile.
pub(super) struct Profile(Option<ColorProfile>);

impl Profile {
    pub fn of_icc(icc: Option<&[u8]>) -> Result<Self> {
        let profile = icc.map(ColorProfile::new_from_slice).transpose();
        profile
            .map(Self)
            .map_err(|error| format!("the ICC profile ({error})"))
    }

    /// A PNG's colour chunks, in their order of precedence.
    pub fn of_png(bytes: &[u8]) -> Result<Self> {
        let reader = png::Decoder::new(Cursor::new(bytes))
            .read_info()
            .map_err(|error| error.to_string())?;
        let info = reader.info();
        if let Some(points) = info.coding_independent_code_points {
            return Self::of_code_points(points);
        }
        if info.icc_profile.is_some() {
            return Self::of_icc(info.icc_profile.as_deref());
        }
        if info.srgb.is_some() {
            return Ok(Self(None));
        }
        // The decoder drops a profile that it cannot unpack without a word.
        if png_chunks(bytes).any(|name| name == b"iCCP") {
            return Err("the ICC profile (it is damaged)".into());
        }
        // Writers put 1/2.2 for sRGB, whose curve the chunk cannot state.
        let gamma = info.gama_chunk.map(png::ScaledFloat::into_value);
        let gamma = gamma.filter(|gamma| (gamma - 1.0 / 2.2).abs() > 0.005);
        if gamma.is_none() && info.chrm_chunk.is_none() {
            return Ok(Self(None));
        }
        let mut profile = match gamma {
            None => ColorProfile::new_srgb(),
            Some(gamma @ 0.05..=20.0) => {
                with_srgb_primaries(ToneReprCurve::Parametric(vec![gamma.recip()]))
            }
            Some(gamma) => return Err(format!("the gamma {gamma}")),
        };
        if let Some(chunk) = info.chrm_chunk {
            let [white, red, green, blue] = [chunk.white, chunk.red, chunk.green, chunk.blue]
                .map(|(x, y)| Chromaticity::new(x.into_value(), y.into_value()));
            profile.update_rgb_colorimetry(white.to_xyyb(), ColorPrimaries { red, green, blue });
            if !profile
                .colorant_matrix()
                .determinant()
                .is_some_and(f64::is_normal)
            {
                return Err("the chromaticities".into());
            }
        }
        Ok(Self(Some(profile)))
    }

    /// A colour space by its numbers in ITU-T H.273.
    pub fn of_code_points(points: png::CodingIndependentCodePoints) -> Result<Self> {
        use TransferCharacteristics::{Hlg, Smpte2084};
        let primaries = CicpColorPrimaries::try_from(points.color_primaries).ok();
        let transfer = TransferCharacteristics::try_from(points.transfer_function).ok();
        match (primaries, transfer) {
            // High dynamic range would need tone mapping.
            (Some(color_primaries), Some(transfer_characteristics))
                if ColorPrimaries::try_from(color_primaries).is_ok()
                    && ToneReprCurve::try_from(transfer_characteristics).is_ok()
                    && !matches!(transfer_characteristics, Hlg | Smpte2084)
                    && points.is_video_full_range_image =>
            {
                Ok(Self(Some(ColorProfile::new_from_cicp(CicpProfile {
                    color_primaries,
                    transfer_characteristics,
                    matrix_coefficients: MatrixCoefficients::Identity,
                    full_range: true,
                }))))
            }
            _ => Err(format!(
                "the cICP colour space (primaries {}, transfer function {})",
                points.color_primaries, points.transfer_function
            )),
        }
    }

    /// How to reach sRGB, unless the bytes are sRGB already. `deep` pixels have over 8 bits.
    fn conversion(self, deep: bool, has_color: bool) -> Result<Option<Conversion>> {
        let Some(mut profile) = self.0 else {
            return Ok(None);
        };
        let srgb = ColorProfile::new_srgb();
        match (profile.color_space, profile.gray_trc.clone()) {
            (DataColorSpace::Rgb, _) => {}
            // Grey has been copied to all three channels.
            (DataColorSpace::Gray, Some(curve)) if !has_color => {
                profile = with_srgb_primaries(curve)
            }
            (other, _) => return Err(format!("a {other:?} profile on these pixels")),
        }
        let options = TransformOptions {
            prefer_fixed_point: false,
            ..TransformOptions::default()
        };
        let failed = |error| format!("the colour profile ({error})");
        let bytes = profile
            .create_transform_8bit(Layout::Rgba, &srgb, Layout::Rgba, options)
            .map_err(failed)?;

        // The many sRGB profiles differ in their last bits, which must not disturb the picture.
        let steps = [0, 4, 16, 64, 128, 192, 255];
        let probe = steps.map(|red| steps.map(|green| steps.map(|blue| [red, green, blue, 255])));
        let probe = probe.as_flattened().as_flattened().as_flattened();
        let mut result = probe.to_vec();
        bytes.transform(probe, &mut result).map_err(failed)?;
        let moved = |(&before, &after): (&u8, &u8)| {
            before.abs_diff(after) > if before < 16 { 3 } else { 1 }
        };
        if !probe.iter().zip(&result).any(moved) {
            return Ok(None);
        }
        Ok(Some(if deep {
            Conversion::Deep(
                profile
                    .create_transform_16bit(Layout::Rgba, &srgb, Layout::Rgba, options)
                    .map_err(failed)?,
            )
        } else {
            Conversion::Bytes(bytes)
        }))
    }
}

fn with_srgb_primaries(curve: ToneReprCurve) -> ColorProfile {
    let mut profile = ColorProfile::new_srgb();
    profile.cicp = None;
    profile.red_trc = Some(curve.clone());
    profile.green_trc = Some(curve.clone());
    profile.blue_trc = Some(curve);
    profile
}

fn png_chunks(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let chunks = std::iter::successors(bytes.get(8..), |chunk| {
        chunk
            .get(u32::from_be_bytes(*chunk.first_chunk()?) as usize..)?
            .get(12..)
    });
    chunks.filter_map(|chunk| chunk.get(4..8))
}

type Transform<T> = Arc<dyn TransformExecutor<T> + Send + Sync>;

pub(super) enum Conversion {
    Bytes(Transform<u8>),
    Deep(Transform<u16>),
}

impl Conversion {
    /// How to reach sRGB from a file's profile, given the colour space that the caller has `named`.
    pub fn choose(
        profile: Result<Profile>,
        named: Option<ColorSpace>,
        deep: bool,
        has_color: bool,
    ) -> std::result::Result<Option<Self>, Error> {
        if named == Some(ColorSpace::Linear) {
            return Ok(None);
        }
        match profile.and_then(|profile| profile.conversion(deep, has_color)) {
            Err(cause) if named.is_none() => Err(Error::ColorSpace(cause)),
            conversion => Ok(conversion.unwrap_or(None)),
        }
    }

    /// The pixels as sRGB RGBA8.
    pub fn apply(&self, pixels: DynamicImage) -> Vec<u8> {
        match self {
            Self::Bytes(transform) => {
                let mut pixels = pixels.into_rgba8();
                in_place(transform, &mut pixels);
                pixels.into_raw()
            }
            Self::Deep(transform) => {
                let mut pixels = pixels.into_rgba16();
                in_place(transform, &mut pixels);
                DynamicImage::from(pixels).into_rgba8().into_raw()
            }
        }
    }
}

fn in_place<T: Copy + Default + Send>(transform: &Transform<T>, samples: &mut [T]) {
    samples.par_chunks_mut(4 * CHUNK).for_each(|chunk| {
        let before = chunk.to_vec();
        transform
            .transform(&before, chunk)
            .expect("both buffers hold the same whole pixels");
    });
}
