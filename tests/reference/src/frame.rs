//! Target pixels, and measures of how two pictures differ.

use crate::format::Format;
use crate::texture::Image;

/// The decoded contents of a target.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// How the pixels were stored.
    pub format: Format,
    /// The screen position of the first pixel.
    pub origin: [i32; 2],
    /// The pixels, widened to RGBA bytes.
    pub image: Image,
}

impl Frame {
    /// Decodes packed rows that start at the screen's origin.
    pub fn new(format: Format, width: usize, height: usize, bytes: &[u8]) -> Self {
        Self {
            format,
            origin: [0; 2],
            image: format.decode(width, height, &[], bytes),
        }
    }

    /// The pixels in the form that [`psnr`] takes.
    pub fn values(&self) -> Vec<[f64; 4]> {
        self.image
            .texels
            .iter()
            .map(|pixel| pixel.map(f64::from))
            .collect()
    }

    /// Each pixel with the screen position of its centre.
    pub fn pixels(&self) -> impl Iterator<Item = ([f64; 2], [u8; 4])> {
        let width = self.image.size[0];
        self.image
            .texels
            .iter()
            .enumerate()
            .map(move |(i, &pixel)| {
                let [x, y] = self.origin.map(|start| f64::from(start) + 0.5);
                ([x + (i % width) as f64, y + (i / width) as f64], pixel)
            })
    }
}

fn mean_of(
    expected: &[[f64; 4]],
    actual: &[[f64; 4]],
    channels: &[usize],
    measure: fn(f64) -> f64,
) -> f64 {
    assert_eq!(expected.len(), actual.len());
    let errors = expected
        .iter()
        .zip(actual)
        .flat_map(|(e, a)| channels.iter().map(|&c| a[c] - e[c]));
    errors.map(measure).sum::<f64>() / (expected.len() * channels.len()) as f64
}

fn decibels(expected: &[[f64; 4]], actual: &[[f64; 4]], channels: &[usize]) -> f64 {
    10.0 * (255.0 * 255.0 / mean_of(expected, actual, channels, |error| error * error)).log10()
}

/// Peak signal to noise over red, green and blue, in dB, for values of 0 to 255.
pub fn psnr(expected: &[[f64; 4]], actual: &[[f64; 4]]) -> f64 {
    decibels(expected, actual, &[0, 1, 2])
}

/// Peak signal to noise of one channel, in dB, for values of 0 to 255.
pub fn channel_psnr(expected: &[[f64; 4]], actual: &[[f64; 4]], channel: usize) -> f64 {
    decibels(expected, actual, &[channel])
}

/// How much brighter `actual` is on average, over red, green and blue.
pub fn mean_signed_error(expected: &[[f64; 4]], actual: &[[f64; 4]]) -> f64 {
    mean_of(expected, actual, &[0, 1, 2], |error| error)
}
