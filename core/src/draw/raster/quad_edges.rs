//! A smooth quad's four soft edges, as a mask. Within one tile, 32 bits are enough for them.

use core::ops::Range;

use super::mask::{Mask, both};
use super::outline::Edge;
use super::soft_edges::{SOLID, between_edges, near};
use crate::rect::{Rect, overlap};
use crate::rolled::{each, keep_rolled};

pub(crate) struct QuadEdges<'q> {
    /// In order round the quad.
    edges: &'q [Edge; 4],
    /// The middle of the area, and how far each edge reaches into that pixel.
    center: [i32; 2],
    depths: [i32; 4],
    /// The mask that the draw has besides.
    other: Option<&'q dyn Mask>,
}

impl<'q> QuadEdges<'q> {
    /// It must be [started](Self::start), which is a step of its own so that it is not copied.
    #[inline(always)]
    pub const fn new(edges: &'q [Edge; 4], other: Option<&'q dyn Mask>) -> Self {
        Self {
            edges,
            center: [0; 2],
            depths: [1; 4],
            other,
        }
    }

    /// The area is at most a [tile](super::soft_edges::next_tile).
    #[inline(never)]
    pub fn start(&mut self, area: &Rect) {
        self.center = [
            area.x + area.width as i32 / 2,
            area.y + area.height as i32 / 2,
        ];
        for (edge, depth) in self.edges.iter().zip(&mut self.depths) {
            keep_rolled();
            *depth = near(edge.at(self.center[0], self.center[1]));
        }
    }

    /// How far each edge reaches into a pixel of the area.
    #[inline(always)]
    fn depths_at(&self, x: i32, y: i32) -> [i32; 4] {
        let (right, down) = (x - self.center[0], y - self.center[1]);
        each!(index in [0, 1, 2, 3] => self.depths[index] + self.edges[index].per_x * right + self.edges[index].per_y * down)
    }

    /// The first column from `x` on, going one `way`, that is covered wholly; or else `end`.
    #[inline(never)]
    fn first_solid(&self, y: i32, [mut x, end]: [i32; 2], way: i32) -> i32 {
        let mut depths = self.depths_at(x, y);
        while x != end && depths[0].min(depths[1]).min(depths[2]).min(depths[3]) < SOLID {
            keep_rolled();
            depths = each!(index in [0, 1, 2, 3] => depths[index] + self.edges[index].per_x * way);
            x += way;
        }
        x
    }
}

impl Mask for QuadEdges<'_> {
    fn narrow(&self, y: i32, covered: Range<i32>, solid: &mut Range<i32>) -> Range<i32> {
        let covered = match self.other {
            Some(other) => other.narrow(y, covered, solid),
            None => covered,
        };
        if !covered.is_empty() {
            // The solid columns lie a few pixels within the covered ones.
            let start = self.first_solid(y, [covered.start, covered.end], 1);
            let last = self.first_solid(y, [covered.end - 1, start - 1], -1);
            *solid = overlap(solid.clone(), start..last + 1);
        }
        covered
    }

    fn cover(&self, x: i32, y: i32, coverage: u32) -> u32 {
        let [top, right, bottom, left] = self.depths_at(x, y);
        let coverage = both(between_edges([[top, bottom], [right, left]]), coverage);
        self.other
            .map_or(coverage, |other| other.cover(x, y, coverage))
    }
}
