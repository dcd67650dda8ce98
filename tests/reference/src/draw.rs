//! The exact result of a draw at each pixel.

use crate::color::Mean;
use crate::cube::Cube;
use crate::footprint::{Ellipse, Footprint};
use crate::format::Format;
use crate::frame::Frame;
use crate::region::RegionLevel;
use crate::sample::{Read, Sampler, Wrap};
use crate::shape::{Projection, Shape, Sprite, View};
use crate::table::Table;
use crate::texture::Texture;
use std::array::from_fn;

/// How a result meets what the target holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blend {
    /// Laid over it by alpha.
    Over,
    /// Written in its place.
    Replace,
}

/// Everything about a draw but its texture and shape.
#[derive(Clone, Copy, Debug)]
pub struct Paint {
    /// How the texture is read.
    pub sampler: Sampler,
    /// How the result meets the target.
    pub blend: Blend,
    /// Scales alpha.
    pub opacity: u8,
    /// Scales colour; in the texture's own encoding.
    pub tint: [u8; 3],
}

impl Paint {
    /// Trilinear, blended over, opaque and untinted.
    pub const DEFAULT: Self = Self {
        sampler: Sampler::TRILINEAR,
        blend: Blend::Over,
        opacity: 255,
        tint: [255; 3],
    };
}

#[derive(Debug)]
pub(crate) enum Source<'a> {
    Flat {
        shape: Shape,
        projection: Option<Projection>,
    },
    Sprite {
        sprite: Sprite,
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
}

/// Where one pixel reads.
#[derive(Clone, Copy)]
pub(crate) struct Reading {
    face: usize,
    /// On the stored image.
    pub uv: [f64; 2],
    /// On a sprite's own rectangle.
    shape_uv: [f64; 2],
    pub ellipse: Ellipse,
    pub footprint: Footprint,
}

impl<'a> Draw<'a> {
    /// A draw of `texture` in `shape`.
    pub fn new(texture: &'a Texture, mut paint: Paint, shape: Shape) -> Self {
        if matches!(shape, Shape::Quad(_)) && !texture.has_transform() {
            paint.sampler.wrap = [Wrap::Clamp; 2];
        }
        let source = match shape {
            Shape::Sprite(sprite) => {
                let [width, height] = texture.levels[0].size;
                let texels = sprite.region.unwrap_or([0, 0, width, height]);
                let region = texels.map(|part| part as f64);
                let projection = shape.projection([region[2], region[3]]);
                let levels = projection.map_or(Vec::new(), |_| texture.region_levels(texels));
                Source::Sprite {
                    sprite,
                    projection,
                    region,
                    levels,
                }
            }
            _ => Source::Flat {
                shape,
                projection: shape.projection(texture.size()),
            },
        };
        Self {
            texture,
            paint,
            source,
            replaces_with_added_light: paint.blend == Blend::Replace
                && texture.outshines_alpha(paint.sampler.border),
        }
    }

    /// A fill with what `view` sees of `cube`.
    pub fn skybox(cube: &'a Cube, paint: Paint, view: View) -> Self {
        Self {
            texture: &cube.faces[0],
            paint,
            source: Source::Sky { cube, view },
            replaces_with_added_light: paint.blend == Blend::Replace
                && cube.faces.iter().any(|face| face.outshines_alpha([0; 4])),
        }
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
        let Source::Flat {
            shape,
            projection: Some(projection),
        } = &self.source
        else {
            return true;
        };
        let [dwdx, dwdy, _] = projection.0[2];
        shape.holds(point, grow) && projection.w(point) + grow * dwdx.hypot(dwdy) > 0.0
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
        let coverage = self.coverage(reading, reads);
        if coverage == 0.0 {
            return before.map(f64::from);
        }
        let [r, g, b, alpha] = self.blend(&self.filter(reading, reads), coverage, target, before);
        let [r, g, b] = [r, g, b].map(|light| self.texture.color_space.encode(light));
        match target {
            Format::L8 => {
                let luma = 0.2126 * r + 0.7152 * g + 0.0722 * b;
                [luma, luma, luma, 255.0]
            }
            _ => [r, g, b, 255.0 * alpha],
        }
    }

    /// The light that `reads` leave in a pixel, before a target saturates it.
    pub(crate) fn unsaturated(
        &self,
        reading: &Reading,
        reads: &[Read],
        target: Format,
        before: [u8; 4],
    ) -> [f64; 4] {
        let coverage = self.coverage(reading, reads);
        self.blend(&self.filter(reading, reads), coverage, target, before)
    }

    /// The alpha that `Replace` drops on a target without one; 1 in any other draw.
    pub(crate) fn alpha_dropped(&self, reading: &Reading, target: Format) -> f64 {
        if self.paint.blend == Blend::Over || has_alpha(target) {
            return 1.0;
        }
        self.filter(reading, &self.reads(reading, reading.footprint))
            .straight()[3]
    }

    fn filter(&self, reading: &Reading, reads: &[Read]) -> Mean {
        match &self.source {
            Source::Flat { .. } | Source::Table(_) => self.texture.filter(&self.paint.sampler, reads),
            Source::Sprite { levels, .. } => self.texture.filter_region(levels, reads),
            Source::Sky { cube, .. } => cube.filter(reading.face, reads),
        }
    }

    /// The share of the pixel that the shape covers, which moves as the reads have on average.
    fn coverage(&self, reading: &Reading, reads: &[Read]) -> f64 {
        let Source::Sprite { sprite, region, .. } = &self.source else {
            return 1.0;
        };
        let moved = |axis: usize| {
            reads
                .iter()
                .map(|read| (read.uv[axis] - reading.uv[axis]) * read.weight)
                .sum()
        };
        let moved = self.moved_on_sprite(from_fn(moved));
        sprite.coverage(
            [region[2], region[3]],
            from_fn(|i| reading.shape_uv[i] + moved[i]),
        )
    }

    /// Undoes `as_stored` for a small move.
    fn moved_on_sprite(&self, [u, v]: [f64; 2]) -> [f64; 2] {
        let [[a, c], [b, d]] = [[1.0, 0.0], [0.0, 1.0]].map(|unit| self.as_stored(unit, 0.0));
        let determinant = a * d - b * c;
        if determinant == 0.0 {
            [0.0; 2]
        } else {
            [(d * u - b * v) / determinant, (a * v - c * u) / determinant]
        }
    }

    fn blend(&self, mean: &Mean, coverage: f64, target: Format, before: [u8; 4]) -> [f64; 4] {
        let space = self.texture.color_space;
        let [r, g, b, alpha] = mean.straight();
        let strength = coverage * f64::from(self.paint.opacity) / 255.0;
        let (color, alpha, strength, remaining) = match self.paint.blend {
            Blend::Over => (mean.weighted(), alpha, strength, 1.0 - alpha * strength),
            Blend::Replace if has_alpha(target) => {
                (mean.weighted(), alpha, strength, 1.0 - coverage)
            }
            Blend::Replace => ([r, g, b], 1.0, coverage, 1.0 - coverage),
        };
        let of_target = remaining * f64::from(before[3]) / 255.0;
        let total = alpha * strength + of_target;
        if total == 0.0 {
            return [0.0; 4];
        }
        let [r, g, b] = from_fn(|c| {
            let tinted = color[c] * space.decode(self.paint.tint[c]);
            (tinted * strength + space.decode(before[c]) * of_target) / total
        });
        [r, g, b, total]
    }
}

fn has_alpha(target: Format) -> bool {
    matches!(target, Format::Rgba8 | Format::Bgra8)
}
