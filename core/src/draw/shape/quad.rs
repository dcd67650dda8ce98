//! Quads: an image in perspective between four corners, with hard edges or smooth ones.

use super::corner::{Corner, area, bounds, winding};
use super::placed::Placed;
use super::prepare::{Prepared, Room};
use crate::draw::paint::Paint;
use crate::draw::perspective_render;
use crate::draw::plan::Outside;
use crate::draw::prepared::Draw;
use crate::draw::raster::outline::Edge;
use crate::draw::raster::plane::Plane;
use crate::draw::raster::soft_edges::SOFT_BITS;
use crate::draw::raster::taps::largest_log2;
use crate::draw::render::Mapping;
use crate::error::Error;
use crate::real::Real;
use crate::rolled::{each, keep_rolled};
use crate::texture::Texture;

/// The corners that read (0, 0), (1, 0), (1, 1) and (0, 1).
struct Quad {
    corners: [Corner; 4],
    /// 4 if it is convex and clockwise, and −4 if it is convex the other way.
    windings: i32,
}

impl Quad {
    #[inline(always)]
    fn new(corners: &[[f32; 2]; 4]) -> Result<Self, Error> {
        let numbers: [Real; 8] = Real::from_f32s(bytemuck::must_cast_ref(corners))?;
        let mut quad = Self {
            corners: each!(index in [0, 1, 2, 3] => Corner::new([numbers[2 * index], numbers[2 * index + 1]])),
            windings: 0,
        };
        quad.wind().map(|()| quad)
    }

    /// The three corners after one.
    #[inline(always)]
    fn others(&self, index: usize) -> [&Corner; 3] {
        each!(step in [1, 2, 3] => &self.corners[(index + step) % 4])
    }

    /// Refuses sides that cross by more than rounding explains, as it may where a quad is seen edge-on.
    #[inline(never)]
    fn wind(&mut self) -> Result<(), Error> {
        let mut is_plain = true;
        for index in 0..4 {
            keep_rolled();
            let others @ [first, _, last] = self.others(index);
            let base = each!(axis in [0, 1] => last.exact[axis] - first.exact[axis]);
            // The middle corner is about a pixel or more off the line through the other two.
            let (winding, area) = (winding(others), area(others));
            is_plain &= winding != 0 && area.log2_floor() > largest_log2(&base);
            self.windings += winding;
        }
        match self.windings == 0 && is_plain {
            true => Err(Error::QuadCrossed),
            false => Ok(()),
        }
    }

    fn is_convex(&self) -> bool {
        self.windings.abs() == 4
    }

    /// From one corner to another.
    fn side(&self, from: usize, to: usize) -> [Real; 2] {
        each!(axis in [0, 1] => self.corners[to % 4].exact[axis] - self.corners[from % 4].exact[axis])
    }

    /// The soft edge from a corner to the next.
    #[inline(never)]
    fn soft_edge(&self, index: usize, origin: [i32; 2]) -> Edge {
        let side = self.side(index, index + 1);
        let scale = Real::hypot(&side).recip().negated_if(self.windings < 0);
        let (per_x, per_y) = (-side[1] * scale, side[0] * scale);
        // The nearer end has the finer coordinates.
        let [start, end] = each!(step in [0, 1] => {
            each!(axis in [0, 1] => Real::from_int(origin[axis]) - self.corners[(index + step) % 4].exact[axis])
        });
        let [x, y] = if largest_log2(&start) <= largest_log2(&end) {
            start
        } else {
            end
        };
        let distance = Placed::near(per_x * x + per_y * y);
        Edge::soft(Plane::new([per_x, per_y, distance]).on_grid(origin, SOFT_BITS))
    }
}

fn outside(texture: &Texture<'_>) -> Outside {
    match texture.has_transform() {
        true => Outside::Sampler,
        false => Outside::Clamp,
    }
}

impl<'a> Draw<'a> {
    /// Draws the image in perspective between four `corners`, which read (0, 0), (1, 0), (1, 1)
    /// and (0, 1). Edges are hard, as a triangle's are. Corners that are not convex are no view
    /// of a rectangle, and draw nothing.
    ///
    /// It clamps to the image, as a sprite does. If the texture has a UV transform, the sampler's
    /// wrap modes apply instead.
    ///
    /// # Errors
    /// [`Error::NotFinite`], [`Error::QuadCrossed`] or [`Error::PipelineTooSmall`].
    #[inline(always)]
    pub fn quad(
        texture: &Texture<'a>,
        paint: &Paint,
        corners: [[f32; 2]; 4],
    ) -> Result<Self, Error> {
        Self::by_value(|room| Self::quad_in(room, texture, paint, &corners))
    }

    /// As [`quad`](Self::quad), in place, for the C interface.
    #[doc(hidden)]
    #[inline(never)]
    pub fn quad_in<'r>(
        room: Room<'r, 'a>,
        texture: &Texture<'a>,
        paint: &Paint,
        corners: &[[f32; 2]; 4],
    ) -> Prepared<'r, 'a> {
        let quad = &Quad::new(corners)?;
        let draw = Self::prepare(room, texture, paint, outside(texture))?;
        if quad.is_convex() {
            for index in 0..4 {
                keep_rolled();
                draw.cut(
                    &quad.corners[index],
                    &quad.corners[(index + 1) % 4],
                    quad.windings > 0,
                );
            }
            draw.outline.bounds = bounds(&quad.corners, 0);
            draw.map_quad(quad);
        }
        Ok(draw)
    }

    /// As [`quad`](Self::quad), with edges that fade as a sprite's do: for a card or a page that
    /// stands alone. Two that share a side show a faint seam.
    ///
    /// ```
    /// # use texlet::{ColorSpace, Draw, Format, Paint, Target, TargetFormat, Texture};
    /// let white = Texture::new(Format::L8, 1, 1, &[255])?.with_color_space(ColorSpace::Linear);
    /// let corners = [[0.8, -9.0], [3.2, -7.0], [3.2, 7.0], [0.8, 9.0]];
    /// let card = Draw::smooth_quad(&white, &Paint::new(TargetFormat::L8), corners)?;
    /// let mut row = [0; 5];
    /// card.render(&mut Target::new(TargetFormat::L8, 5, 1, &mut row)?)?;
    /// assert_eq!(row, [51, 255, 255, 51, 0]);
    /// # Ok::<(), texlet::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`quad`](Self::quad).
    #[inline(always)]
    pub fn smooth_quad(
        texture: &Texture<'a>,
        paint: &Paint,
        corners: [[f32; 2]; 4],
    ) -> Result<Self, Error> {
        Self::by_value(|room| Self::smooth_quad_in(room, texture, paint, &corners))
    }

    /// As [`smooth_quad`](Self::smooth_quad), in place, for the C interface.
    #[doc(hidden)]
    #[inline(never)]
    pub fn smooth_quad_in<'r>(
        room: Room<'r, 'a>,
        texture: &Texture<'a>,
        paint: &Paint,
        corners: &[[f32; 2]; 4],
    ) -> Prepared<'r, 'a> {
        let quad = &Quad::new(corners)?;
        let draw = Self::prepare(room, texture, paint, outside(texture))?;
        if quad.is_convex() && !draw.shape_in_perspective(quad) {
            draw.shape_parallelogram(quad);
        }
        Ok(draw)
    }

    /// With no perspective it is a sprite, which is faster.
    #[inline(never)]
    fn shape_parallelogram(&mut self, quad: &Quad) {
        self.outline.clear();
        self.shape_sprite(&Placed::spanned(
            &quad.corners[0].exact,
            &[quad.side(0, 1), quad.side(0, 3)],
            None,
        ));
    }

    /// Gives it a smooth quad's edges, and says whether that has any perspective.
    #[inline(never)]
    fn shape_in_perspective(&mut self, quad: &Quad) -> bool {
        let bounds = bounds(&quad.corners, 1);
        self.outline.bounds = bounds;
        for index in 0..4 {
            keep_rolled();
            self.outline
                .cut(quad.soft_edge(index, [bounds.x, bounds.y]));
        }
        self.map_quad(quad);
        self.render = perspective_render::smooth_perspective;
        matches!(self.mapping, Mapping::Perspective(_))
    }

    #[inline(never)]
    fn map_quad(&mut self, quad: &Quad) {
        let mut readings = [
            [Real::ZERO; 3],
            [Real::ZERO, Real::ONE, Real::ZERO],
            [Real::ZERO, Real::ONE, Real::ONE],
            [Real::ZERO, Real::ZERO, Real::ONE],
        ];
        let (mut farthest, mut largest_w) = (0, i32::MIN);
        for (index, [w, ..]) in readings.iter_mut().enumerate() {
            keep_rolled();
            // A corner's w goes as the area of the other three.
            *w = area(quad.others(index)).abs();
            if w.log2_floor() > largest_w {
                (farthest, largest_w) = (index, w.log2_floor());
            }
        }
        self.map_corners(
            each!(step in [0, 1, 3] => &quad.corners[(farthest + step) % 4]),
            each!(step in [0, 1, 3] => &readings[(farthest + step) % 4]),
        );
    }
}
