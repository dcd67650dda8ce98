//! A remap's table, and the part of it that goes to the GPU with a tile.

use texlet::{MipFilter, Rect, RemapTable, Sampler};

#[derive(Clone, Debug)]
pub(super) struct Table {
    area: Rect,
    spacing: u32,
    columns: u32,
    points: Vec<[i32; 2]>,
}

impl Table {
    pub fn new(table: &RemapTable<'_>) -> Result<Self, texlet::Error> {
        let RemapTable { area, spacing, .. } = *table;
        Ok(Self {
            area,
            spacing,
            columns: RemapTable::grid_size(area.width, area.height, spacing)?[0],
            points: table.points.to_vec(),
        })
    }

    /// Planes that take a pixel's centre to its place in the grid.
    pub fn projection(&self) -> [[f64; 3]; 3] {
        let step = f64::from(self.spacing).recip();
        let [x, y] = [self.area.x, self.area.y].map(|first| -(f64::from(first) + 0.5) * step);
        [[step, 0.0, x], [0.0, step, y], [0.0, 0.0, 1.0]]
    }

    /// Adds the points round some of its pixels. It returns where the grid's first would then be,
    /// modulo 2^32, and how many each row has.
    fn add_part(&self, pixels: Rect, words: &mut Vec<[u32; 2]>) -> [u32; 2] {
        let around = |first: i32, count: u32| {
            let first = first as u32;
            first / self.spacing..(first + count - 1).div_ceil(self.spacing) + 1
        };
        let columns = around(pixels.x - self.area.x, pixels.width);
        let rows = around(pixels.y - self.area.y, pixels.height);
        let count = columns.len() as u32;
        let origin = (words.len() as u32).wrapping_sub(rows.start * count + columns.start);
        for row in rows {
            let points = &self.points[(row * self.columns + columns.start) as usize..];
            words.extend_from_slice(bytemuck::cast_slice(&points[..count as usize]));
        }
        [origin, count]
    }
}

/// Adds what table.wgsl reads to a tile's pixels: each pass's points, if it has any, and then a
/// heading for each, the first pass's last.
pub(super) fn append(words: &mut Vec<[u32; 2]>, passes: &[(Option<&Table>, Rect)]) {
    let headings = passes.iter().rev().map(|&(table, pixels)| match table {
        Some(table) => table.add_part(pixels, words),
        None => [0; 2],
    });
    let headings = Vec::from_iter(headings);
    words.extend(headings);
}

/// The sampler that reads only the level nearest to this one's bias, whatever the derivatives.
pub(super) fn on_one_level(sampler: &Sampler) -> Result<Sampler, texlet::Error> {
    let [least, greatest] = sampler.level_range();
    let level = sampler.bias().clamp(least, greatest);
    let mip = match sampler.mip_filter() {
        MipFilter::None => MipFilter::None,
        _ => MipFilter::Nearest,
    };
    // One filter throughout, which any GPU's sampler can do.
    let filter = match level > 0.0 {
        true => sampler.min_filter(),
        false => sampler.mag_filter(),
    };
    (sampler.with_filters(filter, filter, mip))
        .with_anisotropy(1)?
        .with_level_range(level, level)
}
