//! Textures of what has been drawn.

use super::plan::{Mips, Plan};
use crate::color::{AlphaMode, ColorSpace};
use crate::cube::{Cube, CubeLayout};
use crate::draw::{DepthBuffer, Target};
use crate::error::Error;
use crate::format::{Format, Storage};
use crate::level::Level;
use crate::rolled::{each, keep_rolled};
use crate::sampled::SampledTexture;
use crate::sampler::Sampler;
use crate::texture::Texture;

impl Target<'_> {
    /// A view of the whole buffer, with [`Sampler::CLAMPED`]. A target does not know its
    /// `color_space`: it is that of the textures drawn into it.
    ///
    /// ```
    /// use texlet::{ColorSpace, Mips, Target, TargetFormat};
    ///
    /// let (mut pixels, mut copy) = ([0; 4], [0; 5]);
    /// let mut target = Target::new(TargetFormat::L8, 2, 2, &mut pixels)?;
    /// let before = target.snapshot(ColorSpace::Srgb, Mips::default(), &mut copy)?;
    /// target.clear([255; 4]);
    /// assert_eq!(target.as_texture(ColorSpace::Srgb).sample([0.5, 0.5]), [1.0; 4]);
    /// assert_eq!(before.sample_level([0.5, 0.5], 1.0), [0.0, 0.0, 0.0, 1.0]);
    /// # Ok::<(), texlet::Error>(())
    /// ```
    #[inline(never)]
    pub const fn as_texture(&self, color_space: ColorSpace) -> SampledTexture<'_> {
        // The target was checked as a texture would be.
        let level = Level {
            storage: Storage {
                pixels: self.bytes(),
                stride: self.stride(),
                extra: &[],
                extra_stride: 0,
            },
            format: self.format().texture_format(),
            width: self.area().width,
            height: self.area().height,
        };
        Texture::from_level(level)
            .with_color_space(color_space)
            .with_sampler(Sampler::CLAMPED)
    }

    /// A copy that later draws do not change, with [`Sampler::CLAMPED`]. `out` needs
    /// [`Mips::payload_bytes`] of the target's [format](crate::TargetFormat::texture_format).
    ///
    /// # Errors
    /// [`Error::BufferTooShort`].
    pub fn snapshot<'b>(
        &self,
        color_space: ColorSpace,
        mips: Mips,
        out: &'b mut [u8],
    ) -> Result<SampledTexture<'b>, Error> {
        self.as_texture(color_space).texture.snapshot(mips, out)
    }
}

impl<'a> Cube<'a> {
    /// A view of six targets, each drawn by a camera at the centre with a square field of 90° and
    /// its face's [forward](crate::CubeFace::forward) and [up](crate::CubeFace::up).
    ///
    /// ```
    /// use texlet::{ColorSpace, Cube, Sampler, Target, TargetFormat};
    ///
    /// let mut pixels = [[0; 16]; 6];
    /// let mut faces = pixels.each_mut().map(|face| Target::new(TargetFormat::L8, 4, 4, face).unwrap());
    /// faces[2].clear([255; 4]);
    /// let room = Cube::from_targets(faces.each_ref(), ColorSpace::Srgb)?;
    /// assert_eq!(room.sample(&Sampler::DEFAULT, [0.0, 1.0, 0.0]), [1.0; 4]);
    /// # Ok::<(), texlet::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`new`](Self::new).
    #[inline(always)] // So that no second cube lies on the stack.
    pub fn from_targets(
        targets: [&'a Target<'_>; 6],
        color_space: ColorSpace,
    ) -> Result<Self, Error> {
        let faces = each!(i in [0, 1, 2, 3, 4, 5] => targets[i].as_texture(color_space).texture);
        Self::new(&faces, CubeLayout::SeenFromInside)
    }
}

impl DepthBuffer<'_> {
    /// Window-space depth as grey, one byte of `out` a pixel: 0 at the near plane, and 255 at the far
    /// plane and where nothing was drawn. It is `Linear` and ignores alpha, with [`Sampler::DATA`].
    ///
    /// ```
    /// use texlet::DepthBuffer;
    ///
    /// let (mut depths, mut grey) = ([0, 32896, DepthBuffer::FAR], [0; 3]);
    /// let preview = DepthBuffer::new(3, 1, &mut depths, 0.1, 100.0)?.preview(&mut grey)?;
    /// assert_eq!(preview.texture.fetch(1, 0, 0)?, [128, 128, 128, 255]);
    /// assert_eq!(grey, [0, 128, 255]);
    /// # Ok::<(), texlet::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::BufferTooShort`].
    pub fn preview<'b>(&self, out: &'b mut [u8]) -> Result<SampledTexture<'b>, Error> {
        let plan = Plan::data(
            Format::L8,
            [self.width(), self.height()],
            AlphaMode::Ignored,
        );
        let base = plan.base(out)?;
        for (grey, &depth) in base.iter_mut().zip(self.values()) {
            keep_rolled();
            *grey = grey_of(depth);
        }
        Ok(plan.finish_base(base))
    }
}

/// `depth / 257` to the nearest, with no division.
const fn grey_of(depth: u16) -> u8 {
    ((depth as u32 * 255 + 32_895) >> 16) as u8
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::TargetFormat;

    #[test]
    fn every_depth_rounds_to_the_nearest_grey() {
        for depth in 0..=u16::MAX {
            assert_eq!(u32::from(grey_of(depth)), (u32::from(depth) + 128) / 257);
        }
    }

    #[test]
    fn a_padded_target_of_any_format_reads_what_was_drawn() {
        for &format in TargetFormat::ALL {
            let (mut pixels, mut copy) = ([9; 64], [0; 28]);
            let mut target = Target::with_stride(format, 3, 2, 31, &mut pixels).unwrap();
            target.clear([255; 4]);
            let snapshot = target
                .snapshot(ColorSpace::Linear, Mips::Full, &mut copy)
                .unwrap();
            target.clear([0, 0, 0, 255]);
            let view = target.as_texture(ColorSpace::Linear);
            assert_eq!(snapshot.texture.fetch(0, 0, 1), Ok([255; 4]));
            assert_eq!(view.texture.fetch(2, 1, 0), Ok([0, 0, 0, 255]));
        }
    }
}
