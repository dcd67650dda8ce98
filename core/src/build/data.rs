//! Textures of numbers.

use super::plan::Plan;
use crate::color::AlphaMode;
use crate::error::Error;
use crate::format::{Format, check_payload};
use crate::rolled::keep_rolled;
use crate::sampled::SampledTexture;

impl<'a> SampledTexture<'a> {
    /// A table of numbers, row by row, with 1 to 4 `channels` a texel. Each is clamped to 0 to 1
    /// and rounded to one byte of `out`. The texture is `Linear` with `Separate` alpha and one
    /// level, and the sampler is [`Sampler::DATA`](crate::Sampler::DATA).
    ///
    /// ```
    /// use texlet::SampledTexture;
    ///
    /// let mut bytes = [0; 4];
    /// let table = SampledTexture::from_fractions(2, 1, 2, &[0.2, 1.5, -1.0, 0.4], &mut bytes)?;
    /// assert_eq!(table.sample([0.0, 0.0]), [0.2, 1.0, 0.0, 1.0]);
    /// # Ok::<(), texlet::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Channels`], [`Error::ZeroSize`], [`Error::TooLarge`], [`Error::PayloadLength`] for
    /// a wrong count of fractions, [`Error::NotFinite`] or [`Error::BufferTooShort`].
    pub fn from_fractions(
        width: u32,
        height: u32,
        channels: u32,
        fractions: &[f32],
        out: &'a mut [u8],
    ) -> Result<Self, Error> {
        let format = match channels {
            1 => Format::R8,
            2 => Format::RG8,
            3 => Format::RGB8,
            4 => Format::RGBA8,
            _ => return Err(Error::Channels),
        };
        check_payload(
            format.payload_bytes(width, height, 1)?,
            fractions.len(),
            true,
        )?;
        for fraction in fractions {
            keep_rolled();
            if !fraction.is_finite() {
                return Err(Error::NotFinite);
            }
        }
        let plan = Plan::data(format, [width, height], AlphaMode::Separate);
        let base = plan.base(out)?;
        for (byte, &fraction) in base.iter_mut().zip(fractions) {
            keep_rolled();
            *byte = nearest_byte(fraction);
        }
        Ok(plan.finish_base(base))
    }
}

/// In integers, because a product in `f32` can round up to a half and so round twice.
fn nearest_byte(fraction: f32) -> u8 {
    let bits = fraction.to_bits() as i32;
    let scaled = (bits as u32 & 0x7f_ffff | 1 << 23) * 255;
    match 149 - (bits >> 23) {
        ..=22 => 255,
        shift @ ..32 => (scaled >> shift).div_ceil(2) as u8,
        // Tiny, or negative.
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fractions_round_to_nearest_beside_every_half() {
        let halves = (-2..520).map(|half| half as f32 / 510.0);
        for fraction in halves.flat_map(|f| [f.next_down(), f, f.next_up(), f * 1e30]) {
            let want = libm::round(f64::from(fraction).clamp(0.0, 1.0) * 255.0);
            assert_eq!(nearest_byte(fraction), want as u8, "{fraction}");
        }
    }

    #[test]
    fn bad_data_writes_nothing() {
        let mut out = [7; 2];
        let (expected, given) = (2, 3);
        for (channels, fractions, error) in [
            (0, &[][..], Error::Channels),
            (5, &[0.0; 5], Error::Channels),
            (2, &[0.0; 3], Error::PayloadLength { expected, given }),
            (2, &[0.0, f32::INFINITY], Error::NotFinite),
        ] {
            let result = SampledTexture::from_fractions(1, 1, channels, fractions, &mut out);
            assert_eq!(result.err(), Some(error));
        }
        assert_eq!(out, [7; 2]);
    }
}
