//! `Replace` on a target with alpha, which is the one blend that can lower that alpha.

use core::slice::from_mut;

use crate::draw::pixel::compose::{alone, byte};
use crate::draw::pixel::passes::{between, premultiply, unpremultiply};
use crate::draw::pixel::space::Space;
use crate::draw::pixel::types::{Ink, Pixel, WHOLE};
use crate::rolled::{each, keep_rolled};

/// Writes straight pixels in place of a target's, whose red is at index `red`.
pub(super) fn write(ink: &Ink, pixels: &[Pixel], out: &mut [[u8; 4]], red: usize) {
    for (pixel, out) in pixels.iter().zip(out) {
        keep_rolled();
        let bytes = each!(channel in [0, 1, 2] => byte(ink.srgb, alone(ink.srgb, ink, pixel, channel)) as u8);
        *out = [
            bytes[red & 2],
            bytes[1],
            bytes[2 - (red & 2)],
            ((pixel[3] + (1 << 21)) >> 22) as u8,
        ];
    }
}

/// Mixes a straight pixel with the target's, which it covers by so much out of `WHOLE`.
pub(super) fn cover(ink: &Ink, pixel: &mut Pixel, under_bytes: [u8; 4], red: usize, coverage: u32) {
    let scale = if ink.srgb.is_some() { 1 } else { 255 };
    let light = |index: usize| (ink.srgb.light(under_bytes[index % 4].into()) * scale) << 14;
    let under = [
        light(red),
        light(1),
        light(2 - red),
        u32::from(under_bytes[3]) << 22,
    ];
    if coverage == 0 {
        *pixel = under;
    } else if coverage != WHOLE {
        let mut both = [*pixel, under];
        premultiply(&mut both);
        *pixel = between(&both[0], &both[1], coverage);
        unpremultiply(from_mut(pixel));
    }
}
