//! Colour spaces, alpha modes and the tables of the sRGB curve.

/// How a texture's colour bytes relate to light. Alpha is never decoded.
///
/// ```
/// use texlet::ColorSpace;
///
/// assert_eq!(ColorSpace::Srgb.encode(0.5), 188);
/// assert_eq!(ColorSpace::Linear.decode(51), 0.2);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum ColorSpace {
    /// Colour is decoded to linear light before it is filtered or blended.
    #[default]
    Srgb,
    /// Bytes are used as stored: for data, and to draw as other microcontroller libraries do.
    Linear,
}

impl ColorSpace {
    /// The linear light of a colour byte, from 0 to 1.
    pub fn decode(self, byte: u8) -> f32 {
        match self {
            Self::Srgb => SRGB_LIGHT[usize::from(byte)],
            Self::Linear => f32::from(byte) / 255.0,
        }
    }

    /// The byte nearest to a linear light, which is clamped to 0 to 1.
    pub fn encode(self, light: f32) -> u8 {
        match self {
            Self::Srgb => srgb_byte(light),
            Self::Linear => (light * 255.0 + 0.5) as u8,
        }
    }
}

/// What a texture's alpha means.
///
/// ```
/// use texlet::{AlphaMode, Format, Sampler, Texture};
///
/// let red_and_clear_green = Texture::new(Format::RGBA8, 2, 1, &[255, 0, 0, 255, 0, 255, 0, 0])?;
/// let middle = |mode| red_and_clear_green.with_alpha_mode(mode).sample(&Sampler::DEFAULT, [0.5; 2]);
/// assert_eq!(middle(AlphaMode::Coverage), [1.0, 0.0, 0.0, 0.5]);
/// assert_eq!(middle(AlphaMode::Separate), [0.5, 0.5, 0.0, 0.5]);
/// assert_eq!(middle(AlphaMode::Ignored), [0.5, 0.5, 0.0, 1.0]);
/// # Ok::<(), texlet::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum AlphaMode {
    /// Stored straight. Every blend of texels is weighted by alpha, so hidden colour never shows.
    #[default]
    Coverage,
    /// The stored colour, once decoded, already includes alpha.
    Premultiplied,
    /// Four independent channels, as a GPU filters them.
    Separate,
    /// Alpha counts as 255.
    Ignored,
}

/// The sRGB curve, from an encoded fraction to linear light. It runs only while compiling.
pub(crate) const fn srgb_to_light(encoded: f64) -> f64 {
    if encoded <= 0.04045 {
        return encoded / 12.92;
    }
    // x^2.4 is x² times the fifth root of x², which Newton's method finds.
    let x = (encoded + 0.055) / 1.055;
    let (mut root, mut steps) = (1.0, 0);
    while steps < 16 {
        root = (4.0 * root + x * x / (root * root * root * root)) / 5.0;
        steps += 1;
    }
    x * x * root
}

/// An array whose entry `$index` is `$entry`, for constants.
macro_rules! table {
    (|$index:ident| $entry:expr) => {{
        let mut table = [0 as _; _];
        let mut $index = 0;
        while $index < table.len() {
            table[$index] = $entry;
            $index += 1;
        }
        table
    }};
}

pub(crate) use table;

/// The light of each sRGB byte.
pub(crate) static SRGB_LIGHT: [f32; 256] = table!(|byte| srgb_to_light(byte as f64 / 255.0) as f32);

/// For each byte, the least light that rounds to the next byte.
static SRGB_MIDPOINTS: [f32; 256] =
    table!(|byte| srgb_to_light((byte as f64 + 0.5) / 255.0) as f32);

/// Full light in [`SrgbTables::light`]: 255 · 256, so a `Linear` byte's light is a shift away.
pub(crate) const FULL_LIGHT: u32 = 255 << 8;

/// Full light in steps of [`SrgbTables::byte`].
const BYTE_STEPS: f64 = (FULL_LIGHT * FULL_LIGHT) as f64 / (1 << 20) as f64;

/// The curve in integers, both ways.
#[repr(C)]
pub(crate) struct SrgbTables {
    /// The light of each 5-bit field of RGB565, then of each 6-bit one, out of 255².
    pub field_light: [u16; 32 + 64],
    /// Each byte's light, out of 255². Draws use it, since their weights sum to a power of two.
    pub byte_light: [u16; 256],
    /// The 5-bit field nearest to each byte, and the 6-bit one.
    pub narrowed: [[u8; 256]; 2],
    /// Each byte's light, out of [`FULL_LIGHT`].
    pub light: [u16; 256],
    /// The byte nearest to a light out of `FULL_LIGHT²`, by its top twelve bits.
    pub byte: [u8; 4096],
}

/// As [`SrgbTables::field_light`], for `Linear`.
pub(crate) static WIDENED: [u16; 32 + 64] = table!(|field| widened(field) as u16);

/// Each 5-bit field as a byte, then each 6-bit one.
const fn widened(field: usize) -> u32 {
    if field < 32 {
        widen_5(field as u32)
    } else {
        widen_6(field as u32 - 32)
    }
}

const fn integer_light(byte: u32, full: u32) -> u16 {
    (srgb_to_light(byte as f64 / 255.0) * full as f64 + 0.5) as u16
}

/// A 5-bit channel as a byte, with its top bits repeated.
#[inline(always)]
pub(crate) const fn widen_5(field: u32) -> u32 {
    (field * 33) >> 2
}

/// A 6-bit channel as a byte, with its top bits repeated.
#[inline(always)]
pub(crate) const fn widen_6(field: u32) -> u32 {
    (field * 65) >> 4
}

/// The 5-bit channel nearest to a byte.
#[inline(always)]
pub(crate) const fn narrow_5(byte: u32) -> u32 {
    (byte * 249 + 1024) >> 11
}

/// The 6-bit channel nearest to a byte.
#[inline(always)]
pub(crate) const fn narrow_6(byte: u32) -> u32 {
    (byte * 253 + 512) >> 10
}

/// The same for a byte in each half of a word.
#[inline(always)]
pub(crate) const fn narrow_6_pair(bytes: u32) -> u32 {
    (bytes * 253 + 512 * 0x1_0001) >> 10 & 0x3f_003f
}

pub(crate) static SRGB: SrgbTables = SrgbTables {
    field_light: table!(|field| integer_light(widened(field), 255 * 255)),
    byte_light: table!(|byte| integer_light(byte as u32, 255 * 255)),
    narrowed: [
        table!(|byte| narrow_5(byte as u32) as u8),
        table!(|byte| narrow_6(byte as u32) as u8),
    ],
    light: table!(|byte| integer_light(byte as u32, FULL_LIGHT)),
    byte: {
        let mut byte = 0;
        table!(|step| {
            while byte < 255 && (SRGB_MIDPOINTS[byte] as f64) < (step as f64 + 0.5) / BYTE_STEPS {
                byte += 1;
            }
            byte as u8
        })
    },
};

/// The sRGB byte nearest to a linear light, which is clamped to 0 to 1.
pub(crate) fn srgb_byte(light: f32) -> u8 {
    // A step of the table is narrower than a byte's, so its guess is at most one away.
    let guess = SRGB.byte[((light * BYTE_STEPS as f32) as usize).min(4095)];
    let below = guess.saturating_sub(1);
    if light < SRGB_MIDPOINTS[usize::from(below)] {
        below
    } else {
        guess.saturating_add(u8::from(light >= SRGB_MIDPOINTS[usize::from(guess)]))
    }
}

/// Rec. 709 luma.
#[inline(always)]
pub(crate) const fn luma([red, green, blue]: [u32; 3]) -> u32 {
    luma_of_halves([2 * red, 2 * green, 2 * blue])
}

/// The same byte, from channels in halves of a byte.
#[inline(always)]
pub(crate) const fn luma_of_halves([red, green, blue]: [u32; 3]) -> u32 {
    (13_933 * red + 46_871 * green + 4_732 * blue + (1 << 16)) >> 17
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_survives_decoding_and_encoding() {
        for byte in 0..=255_u8 {
            assert_eq!(srgb_byte(SRGB_LIGHT[usize::from(byte)]), byte);
            // Rounded filter weights may sum to this much less than 1.
            for weight in FULL_LIGHT - 8..=FULL_LIGHT {
                let light = u32::from(SRGB.light[usize::from(byte)]) * weight;
                assert_eq!(SRGB.byte[light as usize >> 20], byte);
            }
        }
    }

    #[test]
    fn encoding_rounds_to_nearest() {
        for byte in 0..255_u8 {
            let light = |fraction: f64| srgb_to_light((f64::from(byte) + fraction) / 255.0) as f32;
            assert_eq!(srgb_byte(light(0.49)), byte);
            assert_eq!(srgb_byte(light(0.51)), byte + 1);
        }
        assert!((srgb_to_light(0.5) - libm::pow(0.555 / 1.055, 2.4)).abs() < 1e-12);
    }
}
