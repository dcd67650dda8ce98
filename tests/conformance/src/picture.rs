//! Generated textures.

use crate::{Dice, Guarded, Placement};
use texlet::{AlphaMode, Angle, ColorSpace, Format, Planes, Texture, UvTransform};
use texlet_reference as model;

/// What a generated texture's bytes look like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// Any bytes.
    Noise,
    /// Only 0 and 255, which is where sums overflow.
    Extremes,
    /// Small values, where sRGB is steep and alpha is faint.
    Dark,
    /// Neighbours differ little, so the coordinate's tolerance hides nothing.
    Gentle,
    /// Long runs of 0, of 255 and of noise, as in an icon.
    Runs,
}

impl Content {
    /// Any of them.
    pub fn roll(dice: &mut Dice) -> Self {
        dice.pick(&[
            Self::Noise,
            Self::Noise,
            Self::Extremes,
            Self::Dark,
            Self::Gentle,
            Self::Runs,
        ])
    }

    /// `length` bytes that depend only on `seed`.
    pub fn bytes(self, seed: u8, length: usize) -> Vec<u8> {
        let mut rng = fastrand::Rng::with_seed(seed.into());
        let base = rng.u8(..252);
        let mut run = 0;
        let byte = |index| match self {
            Self::Noise => rng.u8(..),
            Self::Extremes => [0, 255][rng.usize(..2)],
            Self::Dark => rng.u8(..12),
            Self::Gentle => base + rng.u8(..4),
            Self::Runs => {
                if index % 48 == 0 {
                    run = rng.usize(..3);
                }
                [0, 255, rng.u8(..)][run]
            }
        };
        (0..length).map(byte).collect()
    }
}

/// The recipe for a texture.
#[derive(Clone, Copy, Debug)]
#[expect(
    missing_docs,
    reason = "each field is the texture's property of that name"
)]
pub struct Picture {
    pub format: Format,
    pub size: [u32; 2],
    pub levels: u32,
    pub color_space: ColorSpace,
    pub alpha_mode: AlphaMode,
    /// Offset, repeat, centre and degrees.
    pub transform: Option<([[f32; 2]; 3], f32)>,
    pub content: Content,
    pub seed: u8,
    /// Bytes after each row of level 0.
    pub padding: usize,
    pub placement: Placement,
}

/// A texture's bytes, each part between guard pages of its own.
pub struct Stored {
    picture: Picture,
    /// Level 0's rows, then the palette or alpha plane, then the later levels.
    parts: [Guarded; 3],
    /// The same texture, decoded from its payload without the core.
    pub model: model::Texture,
}

impl Picture {
    /// One level of `Linear` noise.
    pub fn plain(format: Format, size: [u32; 2]) -> Self {
        Self {
            format,
            size,
            levels: 1,
            color_space: ColorSpace::Linear,
            alpha_mode: AlphaMode::Coverage,
            transform: None,
            content: Content::Noise,
            seed: 0,
            padding: 0,
            placement: Placement::AtEnd,
        }
    }

    /// Any texture of up to a few thousand texels.
    pub fn roll(dice: &mut Dice) -> Self {
        let format = dice.pick(Format::ALL);
        Self::roll_in(dice, format)
    }

    /// The same, in a given format.
    pub fn roll_in(dice: &mut Dice, format: Format) -> Self {
        let size = match dice.between(0, 7) {
            0 | 1 => [(); 2].map(|()| dice.between(1, 6)),
            2..=4 => [(); 2].map(|()| 1 << dice.between(0, 6)),
            5 | 6 => [(); 2].map(|()| dice.between(1, 70)),
            _ => {
                let (long, short) = (
                    dice.pick(&[255, 256, 257, 1000, 1024, 2049]),
                    dice.between(1, 4),
                );
                dice.pick(&[[long, short], [short, long]])
            }
        };
        let chain = size[0].max(size[1]).ilog2() + 1;
        let some = dice.between(1, chain);
        let modes = [
            AlphaMode::Coverage,
            AlphaMode::Premultiplied,
            AlphaMode::Separate,
            AlphaMode::Ignored,
        ];
        Self {
            format,
            size,
            levels: dice.pick(&[1, chain, chain, some]),
            color_space: dice.pick(&[ColorSpace::Linear, ColorSpace::Srgb]),
            alpha_mode: dice.rarely(2, AlphaMode::Coverage, |dice| dice.pick(&modes)),
            transform: dice.rarely(6, None, |dice| {
                let pairs = [
                    [dice.signed(1.0), dice.signed(1.0)],
                    [dice.factor(1.5), dice.factor(1.5) * dice.pick(&[1.0, -1.0])],
                    [dice.signed(1.0), dice.signed(1.0)],
                ];
                Some((pairs, dice.signed(180.0)))
            }),
            content: Content::roll(dice),
            seed: dice.byte(),
            padding: dice.rarely(4, 0, |dice| dice.between(1, 9) as usize),
            placement: Placement::roll(dice),
        }
    }

    /// Its bytes, packed.
    pub fn payload(&self) -> Vec<u8> {
        let format = model::Format::from(self.format);
        let level = |k: u32| {
            let [width, height] = self.size.map(|side| (side as usize >> k).max(1));
            format.level_bytes(width, height)
        };
        let length = format.palette_bytes() + (0..self.levels).map(level).sum::<usize>();
        let mut payload = self.content.bytes(self.seed, length);
        // Colour brighter than its alpha is legal, but should not be the only kind tested.
        let four_bytes = [Format::RGBA8, Format::BGRA8].contains(&self.format);
        if self.alpha_mode == AlphaMode::Premultiplied && !self.seed.is_multiple_of(4) {
            let space = model::ColorSpace::from(self.color_space);
            let end = if four_bytes {
                length
            } else {
                format.palette_bytes()
            };
            for [color @ .., alpha] in payload[..end].as_chunks_mut::<4>().0 {
                *color = color
                    .map(|byte| space.encode(space.decode(byte) * f64::from(*alpha) / 255.0) as u8);
            }
        }
        payload
    }

    /// Lays out its own payload.
    pub fn store(&self) -> Stored {
        self.store_payload(&self.payload())
    }

    /// Lays out `payload` in place of its own.
    pub fn store_payload(&self, payload: &[u8]) -> Stored {
        let format = model::Format::from(self.format);
        let [width, height] = self.size.map(|side| side as usize);
        let mut model =
            model::Texture::from_payload(format, width, height, self.levels as usize, payload);
        (model.color_space, model.alpha_mode) = (self.color_space.into(), self.alpha_mode.into());
        // The transform is the f32 matrix that the texture reports, which has a test of its own.
        model.uv_matrix = self.dress(Texture::BLANK).uv_matrix().map(f64::from);

        let (palette, levels) = payload.split_at(format.palette_bytes());
        let (first, mips) = levels.split_at(format.level_bytes(width, height));
        let padded = |plane: &[u8], row| {
            plane
                .chunks(row)
                .collect::<Vec<_>>()
                .join(&vec![0xa5; self.padding][..])
        };
        let (pixels, extra) = match format {
            model::Format::Rgb565A8 => (
                &first[..2 * width * height],
                padded(&first[2 * width * height..], width),
            ),
            _ => (first, palette.to_vec()),
        };
        let pixels = padded(pixels, self.format.row_bytes(self.size[0]));
        let parts = [&pixels, &extra, mips].map(|part| Guarded::new(part, self.placement));
        Stored {
            picture: *self,
            parts,
            model,
        }
    }

    /// Gives `texture` this recipe's colour space, alpha mode and transform.
    fn dress<'a>(&self, texture: Texture<'a>) -> Texture<'a> {
        let texture = texture
            .with_color_space(self.color_space)
            .with_alpha_mode(self.alpha_mode);
        let Some(([offset, repeat, center], degrees)) = self.transform else {
            return texture;
        };
        let transform = UvTransform {
            offset,
            repeat,
            center,
            rotation: Angle::from_degrees(degrees),
        };
        texture
            .with_transform(&transform)
            .expect("a finite transform")
    }
}

impl Stored {
    /// The core's view of the bytes.
    pub fn texture(&self) -> Texture<'_> {
        let Picture {
            format,
            size: [width, height],
            padding,
            levels,
            ..
        } = self.picture;
        let [pixels, extra, mips] = &self.parts;
        let (stride, extra_stride) = (format.row_bytes(width) + padding, width as usize + padding);
        let planes = Planes {
            format,
            width,
            height,
            pixels,
            stride,
            extra,
            extra_stride,
        };
        let texture = Texture::from_planes(&planes).and_then(|first| first.with_mips(mips, levels));
        self.picture.dress(texture.expect("a well-formed texture"))
    }
}
