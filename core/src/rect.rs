//! Rectangles of pixels or texels.

use core::ops::Range;

/// A rectangle of whole pixels or texels. Y points down.
///
/// ```
/// use texlet::Rect;
///
/// let (old, new) = (Rect::new(0, 0, 10, 10), Rect::new(5, 5, 10, 10));
/// assert_eq!(old.intersection(new), Rect::new(5, 5, 5, 5));
/// assert_eq!(old.union(new), Rect::new(0, 0, 15, 15));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Rect {
    /// The leftmost column.
    pub x: i32,
    /// The top row.
    pub y: i32,
    /// How many columns.
    pub width: u32,
    /// How many rows.
    pub height: u32,
}

impl Rect {
    /// Holds nothing.
    pub const EMPTY: Self = Self::new(0, 0, 0, 0);

    /// A rectangle from its top-left corner and its size.
    pub const fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    pub(crate) fn from_ranges(columns: Range<i32>, rows: Range<i32>) -> Self {
        if columns.is_empty() || rows.is_empty() {
            return Self::EMPTY;
        }
        let (width, height) = (
            columns.end.abs_diff(columns.start),
            rows.end.abs_diff(rows.start),
        );
        Self::new(columns.start, rows.start, width, height)
    }

    /// Whether it holds nothing.
    pub const fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0
    }

    /// Its x coordinates.
    pub const fn columns(self) -> Range<i32> {
        span(self.x, self.width)
    }

    /// Its y coordinates.
    pub const fn rows(self) -> Range<i32> {
        span(self.y, self.height)
    }

    /// What lies in both.
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        Self::from_ranges(
            overlap(self.columns(), other.columns()),
            overlap(self.rows(), other.rows()),
        )
    }

    /// The same for two whose ends need no saturating.
    #[inline(always)]
    pub(crate) fn intersection_on_screen(&self, other: &Self) -> Self {
        let range = |first: i32, count: u32| first..first + count as i32;
        Self::from_ranges(
            overlap(range(self.x, self.width), range(other.x, other.width)),
            overlap(range(self.y, self.height), range(other.y, other.height)),
        )
    }

    /// The smallest rectangle that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        let hull = |a: Range<i32>, b: Range<i32>| a.start.min(b.start)..a.end.max(b.end);
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self::from_ranges(
                hull(self.columns(), other.columns()),
                hull(self.rows(), other.rows()),
            ),
        }
    }
}

/// Ends at `i32::MAX` at the latest, in half the code of `saturating_add_unsigned`.
const fn span(start: i32, length: u32) -> Range<i32> {
    let room = i32::MAX.wrapping_sub(start) as u32;
    start..start.wrapping_add_unsigned(if length < room { length } else { room })
}

#[inline(always)]
pub(crate) fn overlap(a: Range<i32>, b: Range<i32>) -> Range<i32> {
    a.start.max(b.start)..a.end.min(b.end)
}
