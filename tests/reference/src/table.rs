//! Fixed-point coordinates: tables of them, and batch reads.

use crate::footprint::Footprint;
use crate::sample::{MipFilter, Read, Sampler};
use crate::shape::Projection;
use crate::texture::Texture;
use std::array::from_fn;

/// A coordinate for each pixel of a rectangle, or for every few of them.
#[derive(Clone, Debug)]
pub struct Table {
    /// The screen position of its first pixel.
    pub origin: [i32; 2],
    /// In pixels.
    pub size: [usize; 2],
    /// Pixels from a point to the next.
    pub spacing: usize,
    /// Row by row, in 65536ths.
    pub points: Vec<[i32; 2]>,
}

impl Table {
    /// A table whose coordinates `uv` gives, from each point's pixel's centre in the rectangle.
    pub fn from_fn(
        origin: [i32; 2],
        size: [usize; 2],
        spacing: usize,
        mut uv: impl FnMut([f64; 2]) -> [f64; 2],
    ) -> Self {
        let [columns, rows] = size.map(|side| points_along(side, spacing));
        let point = |index: usize| {
            let center = [index % columns, index / columns].map(|at| (at * spacing) as f64 + 0.5);
            uv(center).map(|part| (part * 65536.0).round() as i32)
        };
        Self {
            origin,
            size,
            spacing,
            points: (0..columns * rows).map(point).collect(),
        }
    }

    /// The coordinate of the pixel whose centre is `point`, if it lies in the rectangle.
    pub fn uv(&self, point: [f64; 2]) -> Option<[f64; 2]> {
        let pixel: [f64; 2] = from_fn(|i| point[i].floor() - f64::from(self.origin[i]));
        if (0..2).any(|i| pixel[i] < 0.0 || pixel[i] >= self.size[i] as f64) {
            return None;
        }
        let [x, y] = pixel.map(|at| at / self.spacing as f64);
        let around = |at: f64| [(at.floor(), 1.0 - at.fract()), (at.ceil(), at.fract())];
        let (columns, mut uv) = (points_along(self.size[0], self.spacing), [0.0; 2]);
        for (row, down) in around(y) {
            for (column, across) in around(x) {
                let point = self.points[row as usize * columns + column as usize];
                uv = from_fn(|i| uv[i] + across * down * f64::from(point[i]) / 65536.0);
            }
        }
        Some(uv)
    }

    /// One that gives a pixel its coordinate, and no footprint.
    pub(crate) fn projection_at(&self, point: [f64; 2]) -> Option<Projection> {
        let [u, v] = self.uv(point)?;
        Some(Projection([u, v, 1.0].map(|part| [0.0, 0.0, part])))
    }
}

fn points_along(pixels: usize, spacing: usize) -> usize {
    (pixels - 1).div_ceil(spacing) + 1
}

impl Sampler {
    /// The same, but for reading only the one level that is nearest to `level` plus the bias.
    pub(crate) fn on_one_level(self, level: f64) -> Self {
        let [least, greatest] = self.level_range;
        Self {
            level_range: [(level + self.bias).clamp(least, greatest); 2],
            mip: match self.mip {
                MipFilter::Linear => MipFilter::Nearest,
                other => other,
            },
            ..self
        }
    }
}

impl Texture {
    /// The unrounded bytes of a batch read at a point in 65536ths, and then of reads that have
    /// moved by up to 1/256 of a texel.
    pub fn bytes_near(&self, sampler: &Sampler, point: [i32; 2], level: u32) -> [[f64; 4]; 16] {
        let sampler = &sampler.on_one_level(level.into());
        let uv = self.as_stored(sampler, point.map(|part| f64::from(part) / 65536.0), 1.0);
        let read = sampler.reads(uv, Footprint::point(0.0), self.levels.len())[0];
        from_fn(|index| {
            let uv = from_fn(|i| {
                let size = self.levels[read.level].size[i] as f64;
                let (at, reach) = (uv[i] * size, 1.0 / 256.0);
                // A channel may peak at a texel's centre.
                let to_center = (at.floor() + 0.5 - at).clamp(-reach, reach);
                uv[i] + [0.0, -reach, reach, to_center][index >> (2 * i) & 3] / size
            });
            self.filter(sampler, &[Read { uv, ..read }]).as_texel()
        })
    }
}
