//! The spans of an outline with hard edges, found exactly.

use super::outline::{Outline, Span};
use super::plane::widening_times;
use crate::rect::Rect;

/// Follows an edge down the rows. It takes no division, and a step for each column crossed. It
/// counts columns backwards for a right edge, so that the function always rises with them.
#[repr(Rust, packed(4))]
struct Cursor {
    /// The edge's function at `x`, on the next row.
    value: i64,
    per_x: u32,
    per_y: i32,
    /// The first column inside, from the area's side and at most its width.
    x: u16,
    is_right: bool,
}

impl Cursor {
    /// Bisects to near the last column outside, from which `next` steps on.
    #[inline(always)]
    fn seek(&mut self, width: u32) {
        let (mut x, mut value) = (0, self.value);
        let mut stride = 1 << 13;
        while stride > 2 && value < 0 {
            if x + stride <= width {
                let further = value + widening_times(self.per_x as i32, stride as i32);
                if further < 0 {
                    (x, value) = (x + stride, further);
                }
            }
            stride /= 2;
        }
        (self.x, self.value) = (x as u16, value);
    }

    /// The crossing on this row. The cursor is left on the next.
    #[inline(always)]
    fn next(&mut self, width: u32) -> u32 {
        let (mut x, mut value, per_x) = (u32::from(self.x), self.value, i64::from(self.per_x));
        if value < 0 {
            while value < 0 && x < width {
                (x, value) = (x + 1, value + per_x);
            }
        } else {
            while value >= per_x && x > 0 {
                (x, value) = (x - 1, value - per_x);
            }
        }
        (self.x, self.value) = (x as u16, value + i64::from(self.per_y));
        x
    }
}

/// The spans of an outline within an area, from the top down.
pub(crate) struct HardSpans {
    /// For only those edges that pass through the area.
    cursors: heapless::Vec<Cursor, 4>,
    left: i32,
    width: u32,
}

impl HardSpans {
    /// It must be [started](Self::start), which is a step of its own so that it is not copied.
    #[inline(always)]
    pub const fn new() -> Self {
        Self {
            cursors: heapless::Vec::new(),
            left: 0,
            width: 0,
        }
    }

    /// The area lies within a target.
    #[inline(never)]
    pub fn start(&mut self, outline: &Outline, area: &Rect) {
        (self.left, self.width) = (area.x, area.width);
        self.cursors.clear();
        for edge in outline
            .edges()
            .iter()
            .filter(|edge| edge.extreme(area, false) < 0)
        {
            let is_right = edge.per_x < 0;
            let side = if is_right {
                area.x + area.width as i32 - 1
            } else {
                area.x
            };
            let mut cursor = Cursor {
                value: edge.at(side, area.y),
                per_x: edge.per_x.unsigned_abs(),
                per_y: edge.per_y,
                x: 0,
                is_right,
            };
            cursor.seek(area.width);
            _ = self.cursors.push(cursor);
        }
    }

    #[inline(always)]
    pub fn next_row(&mut self) -> Span {
        let (mut left, mut right) = (0, 0);
        for cursor in &mut self.cursors {
            let margin = cursor.next(self.width);
            if cursor.is_right {
                right = margin.max(right);
            } else {
                left = margin.max(left);
            }
        }
        let covered = self.left + left as i32..self.left + self.width as i32 - right as i32;
        Span {
            solid: covered.clone(),
            covered,
        }
    }
}
