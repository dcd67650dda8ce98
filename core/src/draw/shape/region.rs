//! Which texels of each level belong to a region of an atlas.

use crate::draw::raster::made_levels::{MOST_HALVINGS, stored_level};
use crate::draw::raster::wrap::Window;
use crate::format::level_size;
use crate::rect::Rect;
use crate::texture::Texture;

/// One level of an atlas region: `size` texels spread evenly over a `window` of a stored level,
/// each the mean of the area that it covers.
///
/// ```
/// use texlet::{Format, Rect, RegionLevel, Texture};
///
/// let atlas = Texture::from_levels(Format::L8, 8, 8, 4, &[0; 85])?;
/// let window = Rect::new(1, 1, 6, 5);
/// let halved = RegionLevel { stored: 0, window, size: [3, 2] };
/// assert_eq!(atlas.region_level(window, 1), Some(halved));
/// # Ok::<(), texlet::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct RegionLevel {
    /// The level of the texture that is read.
    pub stored: u32,
    /// The texels of it that are read.
    pub window: Rect,
    /// Its own width and height, which are the window's if it is read as stored.
    pub size: [u32; 2],
}

impl Texture<'_> {
    /// What a [`Sprite`](crate::Sprite) with a region reads as one of its levels. It is `None`
    /// past the region's last level, and for a region that does not lie inside the texture.
    pub fn region_level(&self, region: Rect, level: u32) -> Option<RegionLevel> {
        self.region_at_level(region, 0)
            .filter(|_| level < self.levels())?;
        let stored = stored_level(level, Chain::new(self, region).extent().last_aligned);
        let window = self.region_at_level(region, stored)?;
        Some(RegionLevel {
            stored,
            window,
            size: [window.width, window.height].map(|side| level_size(side, level - stored)),
        })
    }

    /// What a [`Sprite`](crate::Sprite) with a region may read of a stored level: the texels that are
    /// made only from the region's. It is `None` past the last level that has any, and for a region
    /// that does not lie inside the texture.
    ///
    /// ```
    /// use texlet::{Format, Rect, Texture};
    ///
    /// let atlas = Texture::from_levels(Format::L8, 8, 8, 4, &[0; 85])?;
    /// let cell = Rect::new(3, 0, 5, 3);
    /// assert_eq!(atlas.region_at_level(cell, 1), Some(Rect::new(2, 0, 2, 1)));
    /// assert_eq!(atlas.region_at_level(cell, 2), None);
    /// assert_eq!(atlas.region_at_level(Rect::new(4, 0, 5, 3), 0), None);
    /// # Ok::<(), texlet::Error>(())
    /// ```
    pub fn region_at_level(&self, region: Rect, level: u32) -> Option<Rect> {
        let whole = Rect::new(0, 0, self.width(), self.height());
        if region.is_empty() || whole.intersection(region) != region {
            return None;
        }
        let mut chain = Chain::new(self, region);
        let reached = chain.descend(level);
        let [x, y] = chain.windows;
        (reached == level).then(|| {
            Rect::new(
                x.first.into(),
                y.first.into(),
                x.count.into(),
                y.count.into(),
            )
        })
    }
}

/// A region's windows on one level after another.
///
/// Each level is made from the one before, so a texel is kept only if all that it was made from
/// was kept. With odd sizes that is stricter than lying inside the region.
#[derive(Clone, Copy)]
pub(super) struct Chain {
    pub windows: [Window; 2],
    sizes: [u32; 2],
    level: u32,
    levels: u32,
    /// The last level so far on which, as on all before it, the region lies on whole texels.
    last_aligned: u32,
}

/// How far down a chain a region goes.
pub(super) struct Extent {
    pub last_aligned: u32,
    /// Counting those that are made on the fly.
    pub levels: u32,
}

impl Chain {
    pub fn new(texture: &Texture<'_>, region: Rect) -> Self {
        let window = |first: i32, count: u32| Window {
            first: first as u16,
            count: count as u16,
        };
        let windows = [
            window(region.x, region.width),
            window(region.y, region.height),
        ];
        Self {
            windows,
            sizes: [texture.width(), texture.height()],
            level: 0,
            levels: texture.levels(),
            last_aligned: 0,
        }
    }

    #[inline(always)]
    pub fn extent(mut self) -> Extent {
        let last_kept = self.descend(u32::MAX);
        Extent {
            last_aligned: self.last_aligned,
            levels: self.levels.min(last_kept + MOST_HALVINGS + 1),
        }
    }

    /// Goes down to `level`, or to the last that holds a texel of the region, and returns which.
    #[inline(never)]
    pub fn descend(&mut self, level: u32) -> u32 {
        while self.level < level.min(self.levels - 1) {
            let sizes = [level_size(self.sizes[0], 1), level_size(self.sizes[1], 1)];
            let shrunk = |axis: usize| shrink(self.windows[axis], self.sizes[axis], sizes[axis]);
            let (Some(across), Some(down)) = (shrunk(0), shrunk(1)) else {
                break;
            };
            // A window lies within the one before, so it lost nothing if it is as long.
            let is_whole = |axis: usize, window: Window| {
                u32::from(window.count) * self.sizes[axis]
                    == u32::from(self.windows[axis].count) * sizes[axis]
            };
            if self.last_aligned == self.level && is_whole(0, across) && is_whole(1, down) {
                self.last_aligned += 1;
            }
            (self.windows, self.sizes, self.level) = ([across, down], sizes, self.level + 1);
        }
        self.level
    }
}

/// The texels of an axis of `size` that lie wholly within a window on one of `before`.
#[inline(never)]
fn shrink(window: Window, before: u32, size: u32) -> Option<Window> {
    let (start, end) = (
        u32::from(window.first),
        u32::from(window.first + window.count),
    );
    let (start, end) = (
        (start * size + before - 1).checked_div(before)?,
        (end * size).checked_div(before)?,
    );
    (start < end).then(|| Window {
        first: start as u16,
        count: (end - start) as u16,
    })
}
