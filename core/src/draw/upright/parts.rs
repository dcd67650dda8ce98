//! Cuts the pixels of one call into parts: in each tile, those that are wholly covered and those
//! round them.

use core::ops::Range;

use super::area::{NO_RIM, Rim};
use crate::draw::raster::affine::Affine;
use crate::draw::raster::mask::Mask;
use crate::draw::raster::outline::Outline;
use crate::draw::raster::soft_edges::SOLID;
use crate::rect::Rect;
use crate::rolled::{each, keep_rolled};

/// Left, top, right and bottom.
type Sides = [i32; 4];

pub(crate) struct Parts {
    whole: Sides,
    /// The column at which the next tile starts.
    next: i32,
    /// Less any columns that a mask leaves out.
    tile: Sides,
    /// What has been painted of the tile.
    painted: Sides,
    /// How many of the four parts round that are yet to be given out.
    waiting: u8,
    has_soft_edges: bool,
}

#[inline(always)]
fn rect([left, top, right, bottom]: Sides) -> Option<Rect> {
    (left < right && top < bottom)
        .then(|| Rect::new(left, top, (right - left) as u32, (bottom - top) as u32))
}

impl Parts {
    /// The pixels lie on the screen.
    #[inline(always)]
    pub fn new(
        &Rect {
            x,
            y,
            width,
            height,
        }: &Rect,
        has_soft_edges: bool,
    ) -> Self {
        let whole = [x, y, x + width as i32, y + height as i32];
        Self {
            whole,
            next: x,
            tile: [x, y, x, y],
            painted: whole,
            waiting: 0,
            has_soft_edges,
        }
    }

    /// Offers each tile's wholly covered pixels to `paint`, perhaps with their rim, until there is a part that it was not
    /// offered or did not take.
    #[inline(always)]
    pub fn next_unpainted(
        &mut self,
        affine: &Affine,
        outline: &Outline,
        mask: Option<&dyn Mask>,
        mut paint: impl FnMut(Rect, Rim) -> bool,
    ) -> Option<Rect> {
        loop {
            keep_rolled();
            let ([left, top, right, bottom], painted) = (self.tile, &self.painted);
            if self.waiting > 0 {
                self.waiting -= 1;
                let part = rect(match self.waiting {
                    3 => [left, top, right, painted[1]],
                    2 => [left, painted[1], painted[0], painted[3]],
                    1 => [painted[2], painted[1], right, painted[3]],
                    _ => [left, painted[3], right, bottom],
                });
                if part.is_some() {
                    return part;
                }
                continue;
            }
            let [x, y] = if self.next < self.whole[2] {
                [self.next, top]
            } else {
                [self.whole[0], bottom]
            };
            if y == self.whole[3] {
                return None;
            }
            let right = affine.tile_end(0, x).min(self.whole[2]);
            let bottom = affine.tile_end(1, y).min(self.whole[3]);
            self.tile = [x, y, right, bottom];
            (self.painted, self.next) = (self.tile, right);
            if let Some(mask) = mask {
                let slab = mask.slab(y, bottom);
                let sides = |columns: Range<i32>| {
                    [columns.start.max(x), y, columns.end.min(right), slab.bottom]
                };
                (self.tile, self.painted, self.waiting) =
                    (sides(slab.covered), sides(slab.solid), 4);
            }
            let (mut offered, mut rim) = (
                shrink_to_solid(outline, &mut self.painted, &mut self.waiting),
                NO_RIM,
            );
            // The loop over rows is slow to read two levels for a few pixels, so a form takes those too.
            if offered.is_some()
                && self.has_soft_edges
                && mask.is_none()
                && !affine.taps.is_single()
            {
                rim = each!(side in [0, 1, 2, 3] => self.painted[side] != self.tile[side]);
                (offered, self.waiting) = (rect(self.tile), 0);
            }
            if !offered.is_some_and(|pixels| paint(pixels, rim)) {
                self.waiting = 0;
                if let Some(tile) = rect(self.tile) {
                    return Some(tile);
                }
            }
        }
    }
}

/// Takes a row or a column from each side of a rectangle that a soft edge crosses, and then has all
/// four parts round it wait. It is `None` if what is left is not wholly covered.
#[inline(never)]
fn shrink_to_solid(outline: &Outline, sides: &mut Sides, waiting: &mut u8) -> Option<Rect> {
    for edge in outline.edges() {
        let mut is_retry = false;
        loop {
            keep_rolled();
            let x = if edge.per_x < 0 {
                sides[2] - 1
            } else {
                sides[0]
            };
            let y = if edge.per_y < 0 {
                sides[3] - 1
            } else {
                sides[1]
            };
            if edge.at(x, y) >= i64::from(SOLID) {
                break;
            } else if is_retry {
                return None;
            }
            let is_level = edge.per_y.abs() > edge.per_x.abs();
            match (if is_level { edge.per_y } else { edge.per_x }) > 0 {
                true => sides[usize::from(is_level)] += 1,
                false => sides[2 + usize::from(is_level)] -= 1,
            }
            (*waiting, is_retry) = (4, true);
        }
    }
    rect(*sides)
}
