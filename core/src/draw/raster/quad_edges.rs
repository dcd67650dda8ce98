//! A smooth quad's four soft edges, as a mask. Within one tile, 32 bits are enough for them.

use core::cell::RefCell;
use core::ops::Range;

use super::hard_edges::HardSpans;
use super::mask::{Mask, both};
use super::outline::{Edge, Outline};
use super::soft_edges::{SOLID, between_edges, near};
use crate::rect::{Rect, overlap};
use crate::rolled::{each, keep_rolled};

/// It must be asked for each row of its area in turn.
pub(crate) struct QuadEdges<'q> {
    /// In order round the quad.
    edges: &'q [Edge; 4],
    /// The middle of the area, and how far each edge reaches into that pixel.
    center: [i32; 2],
    depths: [i32; 4],
    solid: RefCell<HardSpans>,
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
            solid: RefCell::new(HardSpans::new()),
            other,
        }
    }

    /// The area is at most a [tile](super::soft_edges::next_tile).
    #[inline(never)]
    pub fn start(&mut self, area: &Rect) {
        let mut inner = Outline::NOTHING;
        self.center = [
            area.x + area.width as i32 / 2,
            area.y + area.height as i32 / 2,
        ];
        for (edge, depth) in self.edges.iter().zip(&mut self.depths) {
            keep_rolled();
            *depth = near(edge.at(self.center[0], self.center[1]));
            inner.cut(Edge {
                constant: edge.constant - i64::from(SOLID),
                ..*edge
            });
        }
        self.solid.get_mut().start(&inner, area);
    }
}

impl Mask for QuadEdges<'_> {
    fn narrow(&self, y: i32, covered: Range<i32>, solid: &mut Range<i32>) -> Range<i32> {
        if let Ok(mut spans) = self.solid.try_borrow_mut() {
            *solid = overlap(solid.clone(), spans.next_row().solid);
        }
        match self.other {
            Some(other) => other.narrow(y, covered, solid),
            None => covered,
        }
    }

    fn cover(&self, x: i32, y: i32, coverage: u32) -> u32 {
        let (right, down) = (x - self.center[0], y - self.center[1]);
        let depths = each!(pair in [0, 1] => each!(side in [0, 2] => {
            let edge = &self.edges[pair + side];
            self.depths[pair + side] + edge.per_x * right + edge.per_y * down
        }));
        let coverage = both(between_edges(depths), coverage);
        self.other
            .map_or(coverage, |other| other.cover(x, y, coverage))
    }
}
