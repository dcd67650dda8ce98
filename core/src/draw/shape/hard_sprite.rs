//! Sprites with hard edges.

use super::corner::{Corner, bounds, winding};
use super::placed::Placed;
use crate::draw::prepared::Draw;
use crate::draw::raster::hard_edges::HardSpans;
use crate::draw::upright;
use crate::real::Real;
use crate::rolled::{each, keep_rolled};

/// Where a corner of the image lands, given in texels.
type Landing<'l> = &'l dyn Fn([u32; 2]) -> [Real; 2];

impl Draw<'_> {
    #[inline(never)]
    pub(super) fn shape_hard_sprite(&mut self, placed: &Placed, landing: Landing<'_>) {
        if !placed.bounds.is_empty() && self.cut_corners(placed, landing) {
            self.map_sprite(placed, &mut placed.coordinates(None));
            self.render = upright::render::choose::<HardSpans>(&self.plan, &self.mapping);
        }
    }

    /// Makes the outline, and says whether it may hold a pixel.
    #[inline(never)]
    fn cut_corners(&mut self, placed: &Placed, landing: Landing<'_>) -> bool {
        let [width, height] = match placed.region {
            Some(region) => [region.width, region.height],
            None => [self.texture().width(), self.texture().height()],
        };
        let texels = [[0, 0], [width, 0], [width, height], [0, height]];
        let corners = &each!(index in [0, 1, 2, 3] => Corner::new(landing(texels[index])));
        let [a, b, c, d] = corners;
        let (winding, bounds) = (winding([a, b, c]) + winding([c, d, a]), bounds(corners, 0));
        if winding == 0 || bounds.is_empty() {
            return false;
        }
        self.outline.bounds = bounds;
        for (index, corner) in corners.iter().enumerate() {
            keep_rolled();
            let edge = corner.edge(&corners[(index + 1) % 4], winding > 0);
            // An upright sprite is left with no edges, which lets the upright forms take all of it.
            if edge.extreme(&bounds, false) < 0 {
                self.outline.cut(edge);
            }
        }
        true
    }
}
