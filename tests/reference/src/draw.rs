//! The exact result of a draw at each pixel.

use crate::area::Sides;
use crate::clip::RoundedClip;
use crate::color::Mean;
use crate::cube::Cube;
use crate::footprint::{Ellipse, Footprint};
use crate::format::Format;
use crate::frame::Frame;
use crate::paint::Paint;
use crate::region::RegionLevel;
use crate::sample::{Read, Wrap};
use crate::shape::{Projection, Shape, View, quad_coverage};
use crate::table::Table;
use crate::texture::Texture;
use std::array::from_fn;

#[derive(Debug)]
pub(crate) enum Source<'a> {
    Flat {
        shape: Shape,
        projection: Option<Projection>,
    },
    Sprite {
        shape: Shape,
        projection: Option<Projection>,
        region: [f64; 4],
        levels: Vec<RegionLevel>,
    },
    Sky {
        cube: &'a Cube,
        view: View,
    },
    Table(&'a Table),
}

/// A draw, ready to be evaluated or checked.
#[derive(Debug)]
pub struct Draw<'a> {
    /// For a skybox, the first face, which speaks for all six.
    pub(crate) texture: &'a Texture,
    pub(crate) paint: Paint,
    pub(crate) source: Source<'a>,
    /// Whether `Replace` may meet a colour that has no straight form.
    pub(crate) replaces_with_added_light: bool,
    pub(crate) corners: Vec<[f64; 2]>,
    clip: Option<RoundedClip>,
}

/// Where one pixel reads.
#[derive(Clone, Copy)]
pub(crate) struct Reading {
    pub face: usize,
    pub point: [f64; 2],
    /// On the stored image.
    pub uv: [f64; 2],
    /// On a sprite's own rectangle.
    pub shape_uv: [f64; 2],
    pub ellipse: Ellipse,
    pub footprint: Footprint,
    /// For the area filter.
    pub sides: Sides,
    /// The least alpha that is drawn, out of 255.
    pub least_alpha: f64,
    /// How many pixels a sprite's smooth edges have moved out.
    pub growth: f64,
}

impl<'a> Draw<'a> {
    /// A draw of `texture` in `shape`.
    pub fn new(texture: &'a Texture, mut paint: Paint, shape: Shape) -> Self {
        if matches!(shape, Shape::Quad(_) | Shape::SmoothQuad(_)) && !texture.has_transform() {
            paint.sampler.wrap = [Wrap::Clamp; 2];
        }
        let [width, height] = texture.levels[0].size;
        let texels = shape
            .sprite_region()
            .flatten()
            .unwrap_or([0, 0, width, height]);
        let region = texels.map(|part| part as f64);
        let source = match shape.sprite_region() {
            Some(_) => {
                let projection = shape.projection([region[2], region[3]]);
                let levels = projection.map_or(Vec::new(), |_| texture.region_levels(texels));
                Source::Sprite {
                    shape,
                    projection,
                    region,
                    levels,
                }
            }
            None => Source::Flat {
                shape,
                projection: shape.projection(texture.size()),
            },
        };
        Self {
            texture,
            paint,
            source,
            replaces_with_added_light: (paint.replaces() || paint.alpha_cutoff != 0)
                && texture.outshines_alpha(paint.sampler.border),
            corners: shape.corners([region[2], region[3]]),
            clip: None,
        }
    }

    /// A fill with what `view` sees of `cube`.
    pub fn skybox(cube: &'a Cube, paint: Paint, view: View) -> Self {
        Self {
            texture: &cube.faces[0],
            paint,
            source: Source::Sky { cube, view },
            replaces_with_added_light: (paint.replaces() || paint.alpha_cutoff != 0)
                && cube.faces.iter().any(|face| face.outshines_alpha([0; 4])),
            corners: Vec::new(),
            clip: None,
        }
    }

    /// The same draw, into a target with this rounded clip.
    #[must_use]
    pub fn with_clip(self, clip: Option<RoundedClip>) -> Self {
        Self { clip, ..self }
    }

    pub(crate) fn shape(&self) -> Option<&Shape> {
        match &self.source {
            Source::Flat { shape, .. } | Source::Sprite { shape, .. } => Some(shape),
            Source::Sky { .. } | Source::Table(_) => None,
        }
    }

    fn clip_coverage(&self, point: [f64; 2]) -> f64 {
        self.clip.map_or(1.0, |clip| clip.coverage(point))
    }

    /// A draw of `texture` by `table`, on the one level that is nearest to the sampler's bias.
    pub fn remap(texture: &'a Texture, mut paint: Paint, table: &'a Table) -> Self {
        paint.sampler = paint.sampler.on_one_level(0.0);
        Self {
            source: Source::Table(table),
            ..Self::new(texture, paint, Shape::Affine([0.0; 6]))
        }
    }

    /// The unrounded pixels, 0 to 255 with straight alpha, that drawing onto `before` gives.
    pub fn exact(&self, before: &Frame) -> Vec<[f64; 4]> {
        before
            .pixels()
            .map(|(point, pixel)| self.exact_pixel(point, before.format, pixel))
            .collect()
    }

    /// The same for one pixel, whose centre is `point`.
    pub fn exact_pixel(&self, point: [f64; 2], target: Format, before: [u8; 4]) -> [f64; 4] {
        match self.reading(point).filter(|_| self.covers(point, 0.0)) {
            Some(reading) => self.result(
                &reading,
                &self.reads(&reading, reading.footprint),
                target,
                before,
            ),
            None => before.map(f64::from),
        }
    }

    /// Whether `point` is inside the hard edges and before the horizon, once they move out by `grow` pixels.
    pub(crate) fn covers(&self, point: [f64; 2], grow: f64) -> bool {
        if self.clip_coverage(point) == 0.0 {
            return false;
        }
        let (Source::Flat {
            shape,
            projection: Some(projection),
        }
        | Source::Sprite {
            shape,
            projection: Some(projection),
            ..
        }) = &self.source
        else {
            return true;
        };
        let [dwdx, dwdy, _] = projection.0[2];
        shape.holds_within(&self.corners, point, grow)
            && projection.w(point) + grow * dwdx.hypot(dwdy) > 0.0
    }

    /// `None` if the shape is degenerate or `point` is at or behind the horizon.
    pub(crate) fn reading(&self, point: [f64; 2]) -> Option<Reading> {
        self.reading_on_face_of(point, point)
    }

    /// For a skybox, the readings at `point` on the other faces that come within `reach` pixels of it.
    pub(crate) fn readings_across_seams(&self, [x, y]: [f64; 2], reach: f64) -> Vec<Reading> {
        let own = self.reading([x, y]).map(|reading| reading.face);
        let around = (0..9).map(|i| {
            [
                x + f64::from(i % 3 - 1) * reach,
                y + f64::from(i / 3 - 1) * reach,
            ]
        });
        let readings = around.filter_map(|near| self.reading_on_face_of([x, y], near));
        readings
            .filter(|reading| Some(reading.face) != own)
            .collect()
    }

    fn reading_on_face_of(&self, point: [f64; 2], near: [f64; 2]) -> Option<Reading> {
        let (face, projection) = match &self.source {
            Source::Flat { projection, .. } | Source::Sprite { projection, .. } => {
                (0, (*projection)?)
            }
            Source::Sky { view, .. } => view.face_at(near),
            Source::Table(table) => (0, table.projection_at(point)?),
        };
        let [uv, ddx, ddy] = projection.at(point);
        let (ddx, ddy) = (self.as_stored(ddx, 0.0), self.as_stored(ddy, 0.0));
        let ellipse = Ellipse::new(ddx, ddy, self.texture.size(), self.paint.sampler.bias);
        (projection.w(point) > 0.0).then(|| Reading {
            face,
            point,
            sides: from_fn(|axis| {
                let size = self.texture.size()[axis];
                let half = (ddx[axis].hypot(ddy[axis]) * size).max(1.0) / 2.0;
                [-half, half].map(|side| self.as_stored(uv, 1.0)[axis] * size + side)
            }),
            least_alpha: f64::from(self.paint.alpha_cutoff) - 0.5,
            growth: 0.0,
            uv: self.as_stored(uv, 1.0),
            shape_uv: uv,
            ellipse,
            footprint: ellipse.footprint(self.paint.sampler.anisotropy),
        })
    }

    /// Takes a point (`w` = 1) or a derivative (`w` = 0) from the shape to the stored image.
    fn as_stored(&self, uv: [f64; 2], w: f64) -> [f64; 2] {
        let transformed = self.texture.as_stored(&self.paint.sampler, uv, w);
        match &self.source {
            Source::Flat { .. } | Source::Table(_) => transformed,
            Source::Sprite { region, .. } => from_fn(|i| {
                (region[i] * w + region[2 + i] * transformed[i]) / self.texture.size()[i]
            }),
            Source::Sky { .. } => uv,
        }
    }

    /// The reads of `footprint` at a pixel.
    pub(crate) fn reads(&self, reading: &Reading, footprint: Footprint) -> Vec<Read> {
        let levels_present = match &self.source {
            Source::Sprite { levels, .. } => levels.len(),
            _ => self.texture.levels.len(),
        };
        self.paint
            .sampler
            .reads(reading.uv, footprint, levels_present)
    }

    /// The pixel that `reads` make. They may have been moved.
    pub(crate) fn result(
        &self,
        reading: &Reading,
        reads: &[Read],
        target: Format,
        before: [u8; 4],
    ) -> [f64; 4] {
        let Some([r, g, b, alpha]) = self.unsaturated(reading, reads, target, before) else {
            return before.map(f64::from);
        };
        let [r, g, b] = [r, g, b].map(|light| self.texture.color_space.encode(light));
        match target {
            Format::L8 => {
                let luma = 0.2126 * r + 0.7152 * g + 0.0722 * b;
                [luma, luma, luma, 255.0]
            }
            _ => [r, g, b, 255.0 * alpha],
        }
    }

    /// The light that `reads` leave in a pixel, before a target saturates it; `None` if they leave it alone.
    pub(crate) fn unsaturated(
        &self,
        reading: &Reading,
        reads: &[Read],
        target: Format,
        before: [u8; 4],
    ) -> Option<[f64; 4]> {
        let (coverage, mean) = (
            self.coverage(reading) * self.clip_coverage(reading.point),
            self.filter(reading, reads),
        );
        (coverage > 0.0 && mean.straight()[3] * 255.0 >= reading.least_alpha).then(|| {
            self.paint
                .lay(self.texture.color_space, &mean, coverage, target, before)
        })
    }

    /// The alpha that a cut-off drops, or `Replace` on a target without one; 1 in any other draw.
    pub(crate) fn alpha_dropped(&self, reading: &Reading, target: Format) -> f64 {
        if !self.paint.drops_alpha(target) {
            return 1.0;
        }
        self.filter(reading, &self.reads(reading, reading.footprint))
            .straight()[3]
            .max(reading.least_alpha / 255.0)
    }

    pub(crate) fn filter(&self, reading: &Reading, reads: &[Read]) -> Mean {
        match &self.source {
            Source::Flat { .. } | Source::Table(_) => {
                self.texture.filter(&self.paint.sampler, reads)
            }
            Source::Sprite {
                shape: Shape::AreaSprite(_),
                region,
                ..
            } => self.texture.mean_within(*region, reading.sides),
            Source::Sprite { levels, .. } => self.texture.filter_region(levels, reads),
            Source::Sky { cube, .. } => cube.filter(reading.face, reads),
        }
    }

    /// The share of the pixel that the shape covers, wherever the reads have moved to.
    fn coverage(&self, reading: &Reading) -> f64 {
        match &self.source {
            Source::Flat {
                shape: Shape::SmoothQuad(corners),
                ..
            } => quad_coverage(*corners, reading.point),
            Source::Sprite {
                shape,
                projection: Some(projection),
                ..
            } if shape.is_smooth() => projection.coverage(reading.shape_uv, reading.growth),
            _ => 1.0,
        }
    }
}
