//! Which texels of each level belong to a region of an atlas.

use crate::draw::source::Window;
use crate::format::level_size;
use crate::rect::Rect;
use crate::texture::Texture;

impl Texture<'_> {
    /// What a [`Sprite`](crate::Sprite) with a region may read of a level: the texels that are made
    /// only from the region's. It is `None` past the last level that has any, and for a region that
    /// does not lie inside the texture.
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
