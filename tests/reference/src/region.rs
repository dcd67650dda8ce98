//! The levels of a sprite's image or atlas region.

use crate::chain::covered;
use crate::color::Mean;
use crate::sample::Read;
use crate::texture::Texture;
use std::array::from_fn;

/// A level that is made on the fly comes from one at most this many levels finer.
const MOST_HALVINGS: usize = 2;

/// The texels that a region keeps of one axis of a stored level.
#[derive(Clone, Copy, Debug)]
struct Window {
    first: usize,
    count: usize,
    /// All the texels of that axis.
    of: usize,
}

impl Window {
    /// The texels of the next level, which has `of`, that are made wholly from these.
    fn shrunk(self, of: usize) -> Option<Self> {
        let (start, end) = (self.first * of, (self.first + self.count) * of);
        let mut whole = (0..of).filter(|i| i * self.of >= start && (i + 1) * self.of <= end);
        let first = whole.next()?;
        let count = 1 + whole.count();
        Some(Self { first, count, of })
    }

    /// Whether both span the same part of the image.
    fn matches(self, other: Self) -> bool {
        self.first * other.of == other.first * self.of
            && self.count * other.of == other.count * self.of
    }
}

/// One level of a region: `size` texels spread evenly over a window of a stored level.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RegionLevel {
    stored: usize,
    windows: [Window; 2],
    pub size: [usize; 2],
}

impl RegionLevel {
    /// Where it starts on an axis of the stored image and how long it is, in uv units.
    pub fn extent(&self, axis: usize) -> [f64; 2] {
        let Window { first, count, of } = self.windows[axis];
        [first, count].map(|texels| texels as f64 / of as f64)
    }

    /// A coordinate on the stored image, in its own texels.
    fn place(&self, uv: [f64; 2]) -> [f64; 2] {
        from_fn(|axis| {
            let Window { first, count, of } = self.windows[axis];
            (uv[axis] * of as f64 - first as f64) * (self.size[axis] as f64 / count as f64)
        })
    }

    /// The stored texels that one of its own covers on an axis, with their shares. It clamps.
    fn covered(&self, axis: usize, index: i64) -> impl Iterator<Item = (usize, f64)> {
        let (Window { first, count, .. }, size) = (self.windows[axis], self.size[axis]);
        covered(index.clamp(0, size as i64 - 1) as usize, count, size)
            .map(move |(texel, share)| (first + texel, share))
    }
}

impl Texture {
    /// Every level of the region (x, y, width, height).
    pub(crate) fn region_levels(&self, region: [usize; 4]) -> Vec<RegionLevel> {
        let mut kept: Vec<[Window; 2]> = vec![from_fn(|axis| Window {
            first: region[axis],
            count: region[2 + axis],
            of: self.levels[0].size[axis],
        })];
        for (above, image) in self.levels[1..].iter().enumerate() {
            let [across, down] = from_fn(|axis| kept[above][axis].shrunk(image.size[axis]));
            let Some(both) = across.zip(down) else { break };
            kept.push(both.into());
        }
        let is_aligned = |windows: &&[Window; 2]| (0..2).all(|i| windows[i].matches(kept[0][i]));
        let last_aligned = kept.iter().take_while(is_aligned).count() - 1;
        let level = |level: usize| {
            let stored = level
                .saturating_sub(MOST_HALVINGS)
                .max(last_aligned)
                .min(level);
            let windows = *kept.get(stored)?;
            Some(RegionLevel {
                stored,
                windows,
                size: windows.map(|window| (window.count >> (level - stored)).max(1)),
            })
        };
        (0..self.levels.len()).map_while(level).collect()
    }

    /// Averages reads of a region's `levels`.
    pub(crate) fn filter_region(&self, levels: &[RegionLevel], reads: &[Read]) -> Mean {
        let mut mean = self.mean();
        for read in reads {
            let level = &levels[read.level];
            for ([column, row], share) in read.filter.texels(level.place(read.uv), [1; 2]) {
                for (y, down) in level.covered(1, row) {
                    for (x, across) in level.covered(0, column) {
                        let weight = across * down * share * read.weight;
                        mean.add(self.levels[level.stored].at(x, y), weight);
                    }
                }
            }
        }
        mean
    }
}
