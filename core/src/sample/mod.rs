//! The exact path: one point at a time, in `f32`.

pub(crate) mod coordinate;
pub(crate) mod footprint;
pub(crate) mod mean;

use crate::format::Quad;
use crate::level::Level;
use crate::level_rule::LevelChoice;
use crate::rolled::each;
use crate::sampler::{Filter, Lod, Origin, Sampler, Wrap};
use crate::texture::Texture;
use coordinate::{Coordinate, Pair, coordinate, product, reduce};
use footprint::{Footprint, lod_of};
use mean::{Mean, quad_weights};

impl Sampler {
    /// An explicit level, with the bias.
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
    pub(crate) fn is_one_texel(&self) -> bool {
        self.filter == Filter::Nearest && self.next_share == Lod::ZERO
    }

    /// The one or two levels to read, each with its weight.
    pub(crate) fn weighted_levels(&self) -> impl Iterator<Item = (u32, f32)> + use<> {
        let (level, next) = (self.level, self.next_share.to_bits());
        let weight = move |index| match index == level {
            true => Lod::ONE.to_bits() - next,
            false => next,
        };
        (level..level + 1 + u32::from(next != 0)).map(move |index| (index, weight(index) as f32))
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
    pub fn sample(&self, sampler: &Sampler, uv: [f32; 2]) -> [f32; 4] {
        self.read(sampler, uv, sampler.lod_bias(), 1, [0.0; 2])
    }

    /// As [`sample`](Self::sample), at `level` plus the sampler's bias.
    pub fn sample_level(&self, sampler: &Sampler, uv: [f32; 2], level: f32) -> [f32; 4] {
        self.read(sampler, uv, sampler.biased(level), 1, [0.0; 2])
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
        let lod = lod_of(footprint.level());
        self.read(sampler, uv, lod, footprint.taps(), footprint.step())
    }

    /// Takes a point (`w` = 1) or a step (`w` = 0) through the transform and the origin.
    #[inline(never)]
    fn as_stored(&self, sampler: &Sampler, [u, v]: [f32; 2], w: u8) -> [Coordinate; 2] {
        let [u, v] = if self.has_transform() {
            let [a, b, c, d, e, f] = self.uv_matrix();
            let row = |a, b, c| product(a, u) + product(b, v) + product(c, w.into());
            [row(a, b, c), row(d, e, f)]
        } else {
            [coordinate(u), coordinate(v)]
        };
        match sampler.origin() {
            Origin::TopLeft => [u, v],
            Origin::BottomLeft => [u, Coordinate::from(w) - v],
        }
    }

    #[inline(never)]
    fn read(
        &self,
        sampler: &Sampler,
        uv: [f32; 2],
        lod: Lod,
        taps: u32,
        step: [f32; 2],
    ) -> [f32; 4] {
        if self.is_blank() {
            return [1.0; 4];
        }
        let choice = sampler.levels_to_read(lod, self.levels());
        let (mut first, mut stride) = (self.as_stored(sampler, uv, 1), [Coordinate::ZERO; 2]);
        if taps > 1 {
            stride = self.as_stored(sampler, step, 0);
            for (first, stride) in first.iter_mut().zip(stride) {
                *first = first.wrapping_sub((stride >> 1_u32).wrapping_mul_int((taps - 1).into()));
            }
        }
        let mut mean = Mean::new(self);
        for (index, weight) in choice.weighted_levels() {
            let (level, mut tap) = (self.level_or_last(index), first);
            for _ in 0..taps {
                let (texels, [x, y]) = level.quad_at(sampler, choice.filter, tap);
                if taps == 1 && choice.is_one_texel() {
                    return mean.of_one(texels[0]);
                }
                mean.add_quad(&texels, &quad_weights(&x, &y, weight));
                tap = each!(i in [0, 1] => tap[i].wrapping_add(stride[i]));
            }
        }
        mean.straight()
    }
}

/// In place of an index: the border, and without this bit some texel.
const BORDER: u32 = 1 << 31;

#[inline(never)]
fn wrapped(index: i32, size: u32, wrap: Wrap) -> u32 {
    wrap.texel(index, size as i32).unwrap_or(BORDER)
}

/// One axis of a read, and the indices that its two texels wrap to.
#[inline(never)]
fn wrapped_pair(at: Coordinate, size: u32, wrap: Wrap, filter: Filter) -> (Pair, [u32; 2]) {
    let pair = Pair::new(reduce(at, wrap), size, filter);
    match pair.first as u32 {
        first if first < size - 1 => (pair, [first, first + 1]),
        _ => (
            pair,
            each!(i in [0, 1] => wrapped(pair.first + i as i32, size, wrap)),
        ),
    }
}

impl Level<'_> {
    /// The texels around a point, and their weights along each axis.
    #[inline]
    fn quad_at(&self, sampler: &Sampler, filter: Filter, at: [Coordinate; 2]) -> (Quad, [Pair; 2]) {
        let [wrap_u, wrap_v] = sampler.wrap();
        let (x, [left, right]) = wrapped_pair(at[0], self.width, wrap_u, filter);
        let (y, [top, bottom]) = wrapped_pair(at[1], self.height, wrap_v, filter);
        let indices = [left, right, top, bottom];
        let inside = each!(i in [0, 1, 2, 3] => indices[i] & !BORDER);
        let mut quad = self.gather_one(inside, filter);
        if (left | right | top | bottom) & BORDER != 0 {
            let corners = [left | top, right | top, left | bottom, right | bottom];
            for (texel, corner) in quad.iter_mut().zip(corners) {
                if corner & BORDER != 0 {
                    *texel = u32::from_le_bytes(sampler.border());
                }
            }
        }
        (quad, [x, y])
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
