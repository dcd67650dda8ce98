//! The area filter.

use crate::color::Mean;
use crate::texture::Texture;

/// Where a pixel's box starts and ends on each axis, in texels of level 0.
pub(crate) type Sides = [[f64; 2]; 2];

impl Texture {
    /// The mean of the part of a box that lies in a region, or else of the nearest texels that do.
    pub(crate) fn mean_within(&self, region: [f64; 4], sides: Sides) -> Mean {
        let [columns, rows] = [0, 1].map(|axis| {
            let (start, end) = (region[axis], region[axis] + region[2 + axis]);
            let (low, high) = (
                sides[axis][0].clamp(start, end - 1e-6),
                sides[axis][1].clamp(start + 1e-6, end),
            );
            (low.floor() as usize..high.ceil() as usize)
                .map(|texel| {
                    (
                        texel,
                        (high.min(texel as f64 + 1.0) - low.max(texel as f64)) / (high - low),
                    )
                })
                .collect::<Vec<_>>()
        });
        let mut mean = Mean::new(self.color_space, self.alpha_mode);
        for &(y, down) in &rows {
            for &(x, across) in &columns {
                mean.add(self.levels[0].at(x, y), across * down);
            }
        }
        mean
    }
}
