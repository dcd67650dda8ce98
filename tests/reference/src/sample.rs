//! Addressing, filtering and level choice.

use crate::color::Mean;
use crate::footprint::{Ellipse, Footprint};
use crate::texture::Texture;
use std::array::from_fn;

/// What an index outside the image reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrap {
    /// The image again.
    Repeat,
    /// The image, reversed every other time.
    Mirror,
    /// The edge texel.
    Clamp,
    /// The border colour.
    Border,
}

/// The filter within a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    /// One texel.
    Nearest,
    /// Four texels.
    Linear,
}

/// The filter between levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MipFilter {
    /// Level 0 only.
    None,
    /// One level.
    Nearest,
    /// Two levels.
    Linear,
}

/// The corner where v is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The first stored row.
    TopLeft,
    /// The last stored row.
    BottomLeft,
}

/// How a texture is read.
#[derive(Clone, Copy, Debug)]
pub struct Sampler {
    /// For u and for v.
    pub wrap: [Wrap; 2],
    /// A texel in the texture's own encoding.
    pub border: [u8; 4],
    /// The filter at level 0 and below.
    pub mag: Filter,
    /// The filter above level 0.
    pub min: Filter,
    /// The filter between levels.
    pub mip: MipFilter,
    /// The corner where v is 0.
    pub origin: Origin,
    /// The most taps.
    pub anisotropy: u32,
    /// Added to the level.
    pub bias: f64,
    /// The least and the greatest level.
    pub level_range: [f64; 2],
}

impl Sampler {
    /// The default: linear throughout, repeating.
    pub const TRILINEAR: Self = Self {
        wrap: [Wrap::Repeat; 2],
        border: [0; 4],
        mag: Filter::Linear,
        min: Filter::Linear,
        mip: MipFilter::Linear,
        origin: Origin::TopLeft,
        anisotropy: 1,
        bias: 0.0,
        level_range: [f64::NEG_INFINITY, f64::INFINITY],
    };
    /// Four texels of level 0.
    pub const BILINEAR: Self = Self {
        mip: MipFilter::None,
        ..Self::TRILINEAR
    };
    /// One texel of level 0.
    pub const NEAREST: Self = Self {
        mag: Filter::Nearest,
        min: Filter::Nearest,
        ..Self::BILINEAR
    };

    /// Each tap of `footprint` on each level that it reads, the finer level first.
    pub(crate) fn reads(
        &self,
        uv: [f64; 2],
        footprint: Footprint,
        levels_present: usize,
    ) -> Vec<Read> {
        let level = footprint
            .level
            .clamp(self.level_range[0], self.level_range[1]);
        let filter = if level <= 0.0 { self.mag } else { self.min };
        let level = level.clamp(0.0, (levels_present - 1) as f64);
        let level = match self.mip {
            MipFilter::None => 0.0,
            MipFilter::Nearest => (level + 0.5).floor(),
            MipFilter::Linear => level,
        };
        let (lower, fraction) = (level as usize, level.fract());
        let taps = |(level, share): (usize, f64)| {
            let weight = share / f64::from(footprint.taps);
            footprint.places(uv).map(move |uv| Read {
                uv,
                level,
                filter,
                weight,
            })
        };
        let levels = [(lower, 1.0 - fraction), (lower + 1, fraction)].into_iter();
        levels
            .flat_map(taps)
            .filter(|read| read.weight > 0.0)
            .collect()
    }
}

/// One use of a filter on one level.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Read {
    /// On the stored image.
    pub uv: [f64; 2],
    pub level: usize,
    pub filter: Filter,
    pub weight: f64,
}

impl Wrap {
    /// The texel that `index` reads on a side of `size`, or `None` for the border.
    pub fn index(self, index: i64, size: usize) -> Option<usize> {
        let n = size as i64;
        let wrapped = match self {
            Self::Repeat => index.rem_euclid(n),
            Self::Mirror => {
                let k = index.rem_euclid(2 * n);
                if k < n { k } else { 2 * n - 1 - k }
            }
            Self::Clamp => index.clamp(0, n - 1),
            Self::Border => index,
        };
        (0..n).contains(&wrapped).then_some(wrapped as usize)
    }
}

impl Filter {
    /// The unwrapped indices that a read at `uv` takes from a level of `size`, with their weights.
    pub(crate) fn texels(
        self,
        uv: [f64; 2],
        size: [usize; 2],
    ) -> impl Iterator<Item = ([i64; 2], f64)> {
        let (shift, count) = if self == Self::Linear {
            (0.5, 4)
        } else {
            (0.0, 1)
        };
        let place: [f64; 2] = from_fn(|axis| uv[axis] * size[axis] as f64 - shift);
        (0..count).map(move |corner| {
            let next = [corner % 2, corner / 2];
            let share = |axis: usize| match (self, place[axis] - place[axis].floor()) {
                (Self::Nearest, _) => 1.0,
                (_, fraction) if next[axis] == 1 => fraction,
                (_, fraction) => 1.0 - fraction,
            };
            let index = from_fn(|axis| (place[axis].floor() as i64).saturating_add(next[axis]));
            (index, share(0) * share(1))
        })
    }
}

impl Texture {
    /// A read at level 0, plus the bias.
    pub fn sample(&self, sampler: &Sampler, uv: [f64; 2]) -> [f64; 4] {
        self.sample_level(sampler, uv, 0.0)
    }

    /// A read at `level`, plus the bias.
    pub fn sample_level(&self, sampler: &Sampler, uv: [f64; 2], level: f64) -> [f64; 4] {
        self.sample_footprint(sampler, uv, Footprint::point(level + sampler.bias))
    }

    /// A read whose level and taps come from screen derivatives.
    pub fn sample_grad(
        &self,
        sampler: &Sampler,
        uv: [f64; 2],
        ddx: [f64; 2],
        ddy: [f64; 2],
    ) -> [f64; 4] {
        let footprint = self
            .ellipse(sampler, ddx, ddy)
            .footprint(sampler.anisotropy);
        self.sample_footprint(sampler, uv, footprint)
    }

    /// A read of `footprint`, whose step is taken after the UV transform and the origin.
    pub fn sample_footprint(
        &self,
        sampler: &Sampler,
        uv: [f64; 2],
        footprint: Footprint,
    ) -> [f64; 4] {
        let uv = uv.map(|part| if part.is_nan() { 0.0 } else { part });
        let reads = sampler.reads(
            self.as_stored(sampler, uv, 1.0),
            footprint,
            self.levels.len(),
        );
        self.filter(sampler, &reads).straight()
    }

    /// The ellipse of screen derivatives, after the UV transform and the origin.
    pub fn ellipse(&self, sampler: &Sampler, ddx: [f64; 2], ddy: [f64; 2]) -> Ellipse {
        let [ddx, ddy] = [ddx, ddy].map(|column| self.as_stored(sampler, column, 0.0));
        Ellipse::new(ddx, ddy, self.size(), sampler.bias)
    }

    /// Takes a point (`w` = 1) or a derivative (`w` = 0) through the UV transform and the origin.
    pub(crate) fn as_stored(&self, sampler: &Sampler, [u, v]: [f64; 2], w: f64) -> [f64; 2] {
        let m = self.uv_matrix;
        let (u, v) = (
            m[0] * u + m[1] * v + m[2] * w,
            m[3] * u + m[4] * v + m[5] * w,
        );
        match sampler.origin {
            Origin::TopLeft => [u, v],
            Origin::BottomLeft => [u, w - v],
        }
    }

    /// Averages the reads.
    pub(crate) fn filter(&self, sampler: &Sampler, reads: &[Read]) -> Mean {
        let mut mean = self.mean();
        for read in reads {
            let image = &self.levels[read.level];
            for (index, share) in read.filter.texels(read.uv, image.size) {
                let address = |axis: usize| sampler.wrap[axis].index(index[axis], image.size[axis]);
                let texel = address(0)
                    .zip(address(1))
                    .map_or(sampler.border, |(x, y)| image.at(x, y));
                mean.add(texel, share * read.weight);
            }
        }
        mean
    }
}
