//! Mip chains.

use crate::format::Format;
use crate::texture::{Image, Texture};

/// The texels of a side of `from` that texel `index` of a side of `to` covers, with their shares.
pub(crate) fn covered(index: usize, from: usize, to: usize) -> impl Iterator<Item = (usize, f64)> {
    // In units of 1/to of a source texel, every boundary is a whole number.
    let (start, end) = (index * from, (index + 1) * from);
    (start / to..end.div_ceil(to)).map(move |source| {
        let overlap = end.min((source + 1) * to) - start.max(source * to);
        (source, overlap as f64 / from as f64)
    })
}

impl Texture {
    /// The unrounded bytes of the texel at (`x`, `y`) of the level that follows `level`.
    pub fn reduced(&self, level: usize, x: usize, y: usize) -> [f64; 4] {
        let image = &self.levels[level];
        let [width, height] = image.size;
        let mut mean = self.mean();
        for (row, down) in covered(y, height, (height / 2).max(1)) {
            for (column, across) in covered(x, width, (width / 2).max(1)) {
                mean.add(image.at(column, row), across * down);
            }
        }
        mean.as_texel()
    }

    /// This texture with a chain down to 1×1, each level rounded to the depth of `format`.
    pub fn with_chain(mut self, format: Format) -> Self {
        self.levels.truncate(1);
        loop {
            let last = self.levels.len() - 1;
            if self.levels[last].size == [1, 1] {
                return self;
            }
            let [width, height] = self.levels[last].size.map(|side| (side / 2).max(1));
            let next = Image::from_fn(width, height, |x, y| format.round(self.reduced(last, x, y)));
            self.levels.push(next);
        }
    }
}
