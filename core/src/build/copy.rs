//! Textures made from other textures. Each keeps the colour space and the transform, and comes
//! with [`Sampler::CLAMPED`].

use super::plan::{Mips, Plan};
use crate::color::AlphaMode;
use crate::error::Error;
use crate::format::Format;
use crate::rolled::keep_rolled;
use crate::sampled::SampledTexture;
use crate::sampler::Sampler;
use crate::texture::{Texture, split};

impl Texture<'_> {
    /// Level 0 decoded to an RGBA8 texture, with any chain built from that. `out` needs
    /// [`Mips::payload_bytes`] of [`Format::RGBA8`]. The sampler is [`Sampler::CLAMPED`].
    ///
    /// ```
    /// use texlet::{Format, Mips, Texture};
    ///
    /// let red = Texture::new(Format::BC1, 4, 4, &[0x00, 0xf8, 0, 0, 0, 0, 0, 0])?;
    /// let mut bytes = [0; 4 * (16 + 4 + 1)];
    /// let plain = red.decompress(Mips::Full, &mut bytes)?;
    /// assert_eq!(plain.texture.fetch(0, 0, 2)?, [255, 0, 0, 255]);
    /// # Ok::<(), texlet::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::BufferTooShort`].
    #[inline(never)]
    pub fn decompress<'b>(
        &self,
        mips: Mips,
        out: &'b mut [u8],
    ) -> Result<SampledTexture<'b>, Error> {
        let plan = self.plan(Format::RGBA8, mips);
        self.base().decode(plan.base(out)?)?;
        Ok(plan.finish(out))
    }

    /// Level 0 copied in its own format, with any chain built from that. `out` needs
    /// [`Mips::payload_bytes`]. The sampler is [`Sampler::CLAMPED`].
    ///
    /// # Errors
    /// [`Error::NotWritable`] for blocks and palettes; [`Error::BufferTooShort`].
    #[inline(never)]
    pub fn snapshot<'b>(&self, mips: Mips, out: &'b mut [u8]) -> Result<SampledTexture<'b>, Error> {
        let (format, base) = (self.format(), self.base());
        let plan = self.plan(format, mips);
        let planes = plan.base(out)?;
        let row_bytes = format.row_bytes(base.width);
        let (colors, alphas) = planes
            .split_at_mut_checked(row_bytes * base.height as usize)
            .unwrap_or_default();
        pack_rows(base.bytes(), base.stride(), row_bytes, colors);
        pack_rows(
            base.extra(),
            base.extra_stride(),
            base.width as usize,
            alphas,
        );
        Ok(plan.finish(out))
    }

    #[inline(never)]
    const fn plan(&self, format: Format, mips: Mips) -> Plan {
        Plan {
            format,
            size: [self.width(), self.height()],
            mips,
            color_space: self.color_space(),
            alpha_mode: self.alpha_mode(),
            uv_matrix: self.uv_matrix(),
            sampler: &Sampler::CLAMPED,
        }
    }

    /// The length that [`ignoring_alpha`](Self::ignoring_alpha) needs.
    pub const fn ignoring_alpha_bytes(&self) -> usize {
        let format = if self.format().is_writable() {
            self.format()
        } else {
            Format::RGBA8
        };
        match self
            .own_mips()
            .payload_bytes(format, self.width(), self.height())
        {
            Ok(bytes) => bytes,
            Err(_) => 0,
        }
    }

    /// A copy whose alpha counts as 255. If this texture has a chain, the copy's is built anew,
    /// since hidden colour now counts. Blocks and palettes become RGBA8. The sampler is
    /// [`Sampler::CLAMPED`].
    ///
    /// ```
    /// use texlet::{Format, Texture};
    ///
    /// let (mut mips, mut bytes) = ([0; 4], [0; 12]);
    /// let red_and_clear_green = [255, 0, 0, 255, 0, 255, 0, 0];
    /// let decal = Texture::new(Format::RGBA8, 2, 1, &red_and_clear_green)?.build_mips(&mut mips)?;
    /// assert_eq!(decal.fetch(0, 0, 1)?, [255, 0, 0, 128]);
    /// assert_eq!(decal.ignoring_alpha(&mut bytes)?.texture.fetch(0, 0, 1)?, [188, 188, 0, 255]);
    /// # Ok::<(), texlet::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::BufferTooShort`].
    pub fn ignoring_alpha<'b>(&self, out: &'b mut [u8]) -> Result<SampledTexture<'b>, Error> {
        let opaque = self.with_alpha_mode(AlphaMode::Ignored);
        if self.format().is_writable() {
            opaque.snapshot(self.own_mips(), out)
        } else {
            opaque.decompress(self.own_mips(), out)
        }
    }

    const fn own_mips(&self) -> Mips {
        if self.levels() > 1 {
            Mips::Full
        } else {
            Mips::None
        }
    }
}

/// Fills `out` with rows, which are not empty, leaving out their padding.
#[inline(never)]
fn pack_rows(mut plane: &[u8], stride: usize, row_bytes: usize, mut out: &mut [u8]) {
    while let (Some(copy), Some(row)) = (out.split_off_mut(..row_bytes), plane.get(..row_bytes)) {
        keep_rolled();
        copy.copy_from_slice(row);
        plane = split(plane, stride).1;
    }
}

#[cfg(test)]
mod tests {
    use crate::*;

    #[test]
    fn a_copy_of_any_format_keeps_its_texels_and_transform() {
        let bytes: [u8; 1100] = core::array::from_fn(|at| (at * at / 5) as u8);
        let transform = UvTransform {
            offset: [0.25, 0.5],
            ..UvTransform::IDENTITY
        };
        for &format in Format::ALL {
            let planes = Planes {
                format,
                width: 5,
                height: 3,
                pixels: &bytes,
                stride: 33,
                extra: &bytes[50..],
                extra_stride: 7,
            };
            let source = Texture::from_planes(&planes).and_then(|t| t.with_transform(&transform));
            let (source, mut out) = (source.unwrap(), [0; 60]);
            let length = source.ignoring_alpha_bytes();
            assert!(source.ignoring_alpha(&mut out[..length - 1]).is_err());
            let copy = source.ignoring_alpha(&mut out[..length]).unwrap().texture;
            assert_eq!((copy.uv_matrix(), copy.levels()), (source.uv_matrix(), 1));
            assert_eq!(copy.alpha_mode(), AlphaMode::Ignored);
            for (x, y) in (0..15).map(|at| (at % 5, at / 5)) {
                assert_eq!(copy.fetch(x, y, 0), source.fetch(x, y, 0), "{format:?}");
            }
        }
    }
}
