//! Generated textures.

use crate::{Content, Dice, Placement};
use texlet::{AlphaMode, Angle, ColorSpace, Error, Format, Planes, Texture, UvTransform};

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

    /// The lengths of the three parts that [`view_parts`](Self::view_parts) takes.
    pub fn part_lengths(&self) -> Result<[usize; 3], Error> {
        let (format, [width, height]) = (self.format, self.size);
        let rows = height.div_ceil(if format.is_compressed() { 4 } else { 1 }) as usize;
        let plane = |row_bytes: usize| (row_bytes + self.padding) * rows - self.padding;
        let extra = match format == Format::RGB565A8 {
            true => plane(width as usize),
            false => format.palette_bytes(),
        };
        let payload = |levels| format.payload_bytes(width, height, levels);
        let mips = payload(self.levels)? - payload(1)?;
        Ok([plane(format.row_bytes(width)), extra, mips])
    }

    /// The core's view of level 0's padded rows, the palette or alpha plane, and the later levels.
    pub fn view_parts<'a>(
        &self,
        [pixels, extra, mips]: [&'a [u8]; 3],
    ) -> Result<Texture<'a>, Error> {
        let (format, [width, height]) = (self.format, self.size);
        let planes = Planes {
            format,
            width,
            height,
            pixels,
            stride: format.row_bytes(width) + self.padding,
            extra,
            extra_stride: width as usize + self.padding,
        };
        Ok(self.dress(Texture::from_planes(&planes)?.with_mips(mips, self.levels)?))
    }

    /// The core's view of packed bytes.
    pub fn view_payload<'a>(&self, payload: &'a [u8]) -> Result<Texture<'a>, Error> {
        let [width, height] = self.size;
        let texture = Texture::from_levels(self.format, width, height, self.levels, payload)?;
        Ok(self.dress(texture))
    }

    /// Gives `texture` this recipe's colour space, alpha mode and transform.
    pub(crate) fn dress<'a>(&self, texture: Texture<'a>) -> Texture<'a> {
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
