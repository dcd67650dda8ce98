//! Reads of single points: exact ones that give `f32`, and batches that give bytes.
#![allow(unsafe_code)]

pub(crate) mod bytes;
mod chain;
pub(crate) mod coordinate;
pub(crate) mod footprint;
pub(crate) mod mean;
mod quad;

use core::mem::MaybeUninit;

use crate::error::Error;
use crate::format::{Quad, check_payload};
use crate::level_rule::LevelChoice;
use crate::rolled::{each, keep_rolled};
use crate::sampler::{Filter, Lod, Origin, Sampler};
use crate::texture::Texture;
use bytes::ByteFilter;
use coordinate::{Coordinate, coordinate, on_image, product, scaled};
use footprint::{Footprint, lod_of};
use mean::{Mean, WHOLE_SHARE, part_of};
use quad::Point;

impl Sampler {
    /// An explicit level, with the bias.
    #[inline(always)]
    pub(crate) fn biased(&self, level: f32) -> Lod {
        lod_of(level).saturating_add(self.lod_bias())
    }

    /// The one copy of [`choose_level`](Self::choose_level) that all reads share.
    #[inline(never)]
    pub(crate) fn levels_to_read(&self, lod: Lod, levels: u32) -> LevelChoice {
        self.choose_level(lod, levels)
    }
}

impl LevelChoice {
    /// Whether a read at one point takes a single texel.
    #[inline(always)]
    pub(crate) fn is_one_texel(&self) -> bool {
        self.filter == Filter::Nearest && self.next_share == Lod::ZERO
    }

    /// The shares of its level and of the next.
    #[inline(always)]
    pub(crate) fn shares(&self) -> [u32; 2] {
        let next = self.next_share.to_bits() as u32;
        [WHOLE_SHARE - next, next]
    }
}

impl Texture<'_> {
    /// Reads at `uv` and at level 0, plus the sampler's bias. The result is red, green and blue in
    /// linear light, and straight alpha. A coordinate that is NaN counts as 0.
    ///
    /// ```
    /// use texlet::{ColorSpace, Format, Sampler, Texture};
    ///
    /// let ramp = Texture::new(Format::L8, 2, 1, &[0, 255])?.with_color_space(ColorSpace::Linear);
    /// assert_eq!(ramp.sample(&Sampler::DEFAULT, [0.5, 0.5]), [0.5, 0.5, 0.5, 1.0]);
    /// # Ok::<(), texlet::Error>(())
    /// ```
    #[inline]
    pub fn sample(&self, sampler: &Sampler, uv: [f32; 2]) -> [f32; 4] {
        *self.sample_in(&mut MaybeUninit::uninit(), sampler, uv, None)
    }

    /// As [`sample`](Self::sample), at `level` plus the sampler's bias.
    #[inline]
    pub fn sample_level(&self, sampler: &Sampler, uv: [f32; 2], level: f32) -> [f32; 4] {
        *self.sample_in(&mut MaybeUninit::uninit(), sampler, uv, Some(level))
    }

    /// Either of those, in place, for the C interface.
    #[doc(hidden)]
    #[inline(always)]
    pub fn sample_in<'o>(
        &self,
        out: &'o mut MaybeUninit<[f32; 4]>,
        sampler: &Sampler,
        [u, v]: [f32; 2],
        level: Option<f32>,
    ) -> &'o [f32; 4] {
        let lod = level.map_or(sampler.lod_bias(), |level| sampler.biased(level));
        self.read(sampler, out, lod, u, v)
    }

    /// As [`sample`](Self::sample), over the [footprint](Self::footprint) of two derivatives.
    #[inline(never)]
    pub fn sample_grad(
        &self,
        sampler: &Sampler,
        uv: [f32; 2],
        ddx: [f32; 2],
        ddy: [f32; 2],
    ) -> [f32; 4] {
        self.sample_footprint(sampler, uv, &self.measure(sampler, ddx, ddy, false))
    }

    /// As [`sample`](Self::sample), the mean of a footprint's taps.
    #[inline(never)]
    pub fn sample_footprint(
        &self,
        sampler: &Sampler,
        uv: [f32; 2],
        footprint: &Footprint,
    ) -> [f32; 4] {
        let (lod, taps) = (lod_of(footprint.level()), footprint.taps());
        if taps == 1 || self.is_blank() {
            return *self.read(sampler, &mut MaybeUninit::uninit(), lod, uv[0], uv[1]);
        }
        let choice = sampler.levels_to_read(lod, self.levels());
        let [middle, step] =
            each!(i in [0, 1] => self.as_stored(sampler, [uv, footprint.step()][i], i == 0));
        let back = |step: Coordinate| (step >> 1_u32).wrapping_mul_int((taps - 1).into());
        let first = each!(i in [0, 1] => middle[i].wrapping_sub(back(step[i])));
        let (mut mean, room) = (self.mean(), &mut [MaybeUninit::uninit(); 2]);
        // SAFETY: the choice was made for this texture.
        let (finer, coarser) = unsafe { self.chosen_levels(&choice, room) };
        for (level, share) in [Some(finer), coarser].into_iter().zip(choice.shares()) {
            keep_rolled();
            let (Some(level), mut at) = (level, first) else {
                break;
            };
            for tap in 0..taps {
                keep_rolled();
                let (point, share) = (&Point::new(sampler, at), part_of(share, taps, tap));
                level.add_to(&mut mean, point, choice.filter, share);
                at = each!(i in [0, 1] => at[i].wrapping_add(step[i]));
            }
        }
        mean.straight()
    }

    /// Reads at each of `uvs` with no floats. They are in 16.16 fixed point, so 65536 is the image's
    /// width or height. The results are RGBA bytes in the texture's own colour space and alpha mode,
    /// ready for [`Format::encode`](crate::Format::encode).
    ///
    /// One level is read: the nearest to `level` plus the sampler's bias. A read lies within
    /// 1/256 texel of the exact one.
    ///
    /// ```
    /// use texlet::{ColorSpace, Format, Sampler, Texture};
    ///
    /// let ramp = Texture::new(Format::L8, 2, 1, &[0, 200])?.with_color_space(ColorSpace::Linear);
    /// let mut colors = [[0; 4]; 2];
    /// ramp.read_bytes(&Sampler::CLAMPED, &[[32768, 0], [65536, 0]], 0, &mut colors)?;
    /// assert_eq!(colors, [[100, 100, 100, 255], [200, 200, 200, 255]]);
    /// # Ok::<(), texlet::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::BufferTooShort`] if `out` has fewer items than `uvs`.
    #[inline(never)]
    pub fn read_bytes(
        &self,
        sampler: &Sampler,
        uvs: &[[i32; 2]],
        level: u32,
        out: &mut [[u8; 4]],
    ) -> Result<(), Error> {
        check_payload(uvs.len(), out.len(), false)?;
        let (index, filter) = sampler.one_level(level, self.levels());
        let (level, bytes) = (&self.level_or_last(index), ByteFilter::new(self));
        let sampler = &if self.is_blank() {
            sampler.with_border([255; 4])
        } else {
            *sampler
        };
        for (color, &uv) in out.iter_mut().zip(uvs) {
            keep_rolled();
            let point = &Point::new(sampler, self.fixed_as_stored(sampler, uv));
            let mut quad = Quad::default();
            let fractions = level.quad_at(point, filter, &mut quad);
            // Rounded to 256ths.
            let [right, down] = each!(i in [0, 1] => ((fractions[i] >> 23) + 1) >> 1);
            *color = match filter {
                Filter::Nearest => bytes.of_one(quad[0]),
                Filter::Linear => bytes.of_quad(&quad, right, down),
            };
        }
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn mean(&self) -> Mean {
        Mean::new(self.color_space(), self.alpha_mode())
    }

    /// Takes a point or a step through the transform. `times` multiplies its u or its v by a factor.
    #[inline(never)]
    fn transformed(
        &self,
        times: &dyn Fn(f32, usize) -> Coordinate,
        is_point: bool,
    ) -> [Coordinate; 2] {
        let [a, b, c, d, e, f] = self.uv_matrix();
        let row = |a, b, c| times(a, 0) + times(b, 1) + scaled(c, is_point.into(), 0);
        [row(a, b, c), row(d, e, f)]
    }

    /// Takes a point or a step through the transform and the origin.
    #[inline(always)]
    fn as_stored(&self, sampler: &Sampler, [u, v]: [f32; 2], is_point: bool) -> [Coordinate; 2] {
        let uv = if self.has_transform() {
            self.transformed(
                &move |factor, axis| product(factor, [u, v][axis % 2]),
                is_point,
            )
        } else {
            [coordinate(u), coordinate(v)]
        };
        from_origin(sampler, uv, is_point)
    }

    /// The same for a point in 16.16 fixed point.
    #[inline(always)]
    pub(crate) fn fixed_as_stored(&self, sampler: &Sampler, uv: [i32; 2]) -> [Coordinate; 2] {
        let uv = if self.has_transform() {
            self.transformed(&move |factor, axis| scaled(factor, uv[axis % 2], -16), true)
        } else {
            each!(i in [0, 1] => Coordinate::from_bits(i64::from(uv[i]) << (Coordinate::FRAC_NBITS - 16)))
        };
        from_origin(sampler, uv, true)
    }

    /// Any point on the stored image.
    #[inline(never)]
    fn point<'s>(&self, sampler: &'s Sampler, u: f32, v: f32) -> Point<'s> {
        Point::new(sampler, self.as_stored(sampler, [u, v], true))
    }

    /// One tap.
    #[inline(never)]
    fn read<'o>(
        &self,
        sampler: &Sampler,
        out: &'o mut MaybeUninit<[f32; 4]>,
        lod: Lod,
        u: f32,
        v: f32,
    ) -> &'o [f32; 4] {
        let point = &if self.is_plain()
            && sampler.origin() == Origin::TopLeft
            && let (Some(u), Some(v)) = (on_image(u), on_image(v))
        {
            Point::on_image(sampler, [u, v])
        } else if self.is_blank() {
            return out.write([1.0; 4]);
        } else {
            self.point(sampler, u, v)
        };
        let mean = &mut self.mean();
        // Most reads are bilinear ones of level 0, which have no level to choose.
        if lod <= Lod::ZERO
            && sampler.lod_range()[0] <= Lod::ZERO
            && sampler.mag_filter() == Filter::Linear
        {
            self.base().add_to(mean, point, Filter::Linear, WHOLE_SHARE);
            return out.write(mean.straight());
        }
        let choice = sampler.choose_level(lod, self.levels());
        let (room, [share, next_share]) = (&mut [MaybeUninit::uninit(); 2], choice.shares());
        // SAFETY: the choice was made for this texture.
        let (finer, coarser) = unsafe { self.chosen_levels(&choice, room) };
        if choice.is_one_texel() {
            return out.write(mean.of_one(finer.texel_at(point)));
        }
        finer.add_to(mean, point, choice.filter, share);
        if let Some(coarser) = coarser {
            coarser.add_to(mean, point, choice.filter, next_share);
        }
        out.write(mean.straight())
    }
}

#[inline(always)]
fn from_origin(sampler: &Sampler, [u, v]: [Coordinate; 2], is_point: bool) -> [Coordinate; 2] {
    match sampler.origin() {
        Origin::TopLeft => [u, v],
        Origin::BottomLeft => [u, Coordinate::from(u8::from(is_point)) - v],
    }
}

#[cfg(test)]
mod tests {
    use crate::*;

    fn data(format: Format, width: u32, bytes: &[u8]) -> Texture<'_> {
        let texture = Texture::new(format, width, 1, bytes).unwrap();
        texture.with_color_space(ColorSpace::Linear)
    }

    #[test]
    fn the_far_end_of_a_wide_texture_is_exact_after_many_repeats() {
        let stripes: [u8; 16383] = core::array::from_fn(|x| (x % 2 * 255) as u8);
        let transform = UvTransform {
            repeat: [1000.1, 1.0],
            ..UvTransform::IDENTITY
        };
        let texture = data(Format::R8, 16383, &stripes);
        let texture = texture.with_transform(&transform).unwrap();
        for u in [0.999_87_f32, -77.123, 3001.7] {
            let exact = f64::from(u) * f64::from(1000.1_f32);
            let x = (exact - libm::floor(exact)) * 16383.0 - 0.5;
            let want = 1.0 - (x % 2.0 - 1.0).abs();
            let got = texture.sample(&Sampler::DEFAULT, [u, 0.0])[0];
            assert!((f64::from(got) - want).abs() < 1e-5, "{u}: {got} {want}");
        }
    }

    #[test]
    fn each_wrap_mode_reads_its_texel_at_any_distance() {
        let texture = data(Format::R8, 3, &[1, 2, 3]);
        let places = [-1e-30, 1.0, -1.1, 1000.5, f32::NAN, f32::NEG_INFINITY];
        for (wrap, want) in [
            (Wrap::Repeat, [3, 1, 3, 2, 1, 1]),
            (Wrap::Mirror, [1, 3, 3, 2, 1, 1]),
            (Wrap::Clamp, [1, 3, 1, 3, 1, 1]),
            (Wrap::Border, [9, 9, 9, 9, 1, 9]),
        ] {
            let sampler = Sampler::NEAREST.with_wrap(wrap, wrap).with_border([9; 4]);
            let got = places.map(|u| texture.sample(&sampler, [u, 0.5])[0]);
            assert_eq!(got, want.map(|byte: u8| f32::from(byte) / 255.0));
        }
    }

    #[test]
    fn hidden_colour_shows_only_in_a_lone_read() {
        let texture = data(Format::RGBA8, 2, &[255, 0, 0, 255, 0, 255, 0, 0]);
        let read = |sampler, u| texture.sample(&sampler, [u, 0.5]);
        assert_eq!(read(Sampler::DEFAULT, 0.5), [1.0, 0.0, 0.0, 0.5]);
        assert_eq!(read(Sampler::DEFAULT, 0.75), [0.0; 4]);
        assert_eq!(read(Sampler::NEAREST, 0.75), [0.0, 1.0, 0.0, 0.0]);
    }

    #[test]
    fn a_step_follows_the_origin() {
        let texture = Texture::new(Format::L8, 2, 2, &[255, 0, 0, 255]).unwrap();
        let diagonal = Footprint::new(2, 0.0, [0.5, 0.5]).unwrap();
        for (origin, want) in [(Origin::TopLeft, 1.0), (Origin::BottomLeft, 0.0)] {
            let sampler = Sampler::NEAREST.with_origin(origin);
            let got = texture.sample_footprint(&sampler, [0.5; 2], &diagonal);
            assert_eq!(got, [want, want, want, 1.0]);
        }
    }
}
