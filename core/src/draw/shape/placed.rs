//! What every kind of sprite comes to: a parallelogram on the screen, and the image that fills it.

use core::ops::Range;

use super::region::{Chain, Extent};
use crate::draw::prepared::Draw;
use crate::draw::raster::made_levels::stored_level;
use crate::draw::raster::outline::Outline;
use crate::draw::raster::plane::Plane;
use crate::draw::raster::reading::Region;
use crate::draw::raster::soft_edges::{SOFT_BITS, SoftSpans};
use crate::draw::render::Mapping;
use crate::draw::target::SCREEN;
use crate::draw::upright;
use crate::error::Error;
use crate::real::Real;
use crate::rect::Rect;
use crate::rolled::{each, keep_rolled};
use crate::texture::Texture;

pub(super) struct Placed {
    /// It lies inside the texture.
    pub region: Option<Rect>,
    /// From the corner of `bounds`.
    pub center: [Real; 2],
    /// For each of the image's axes, a unit vector across the two edges that end it.
    pub normals: [[Real; 2]; 2],
    /// The pixels between those edges; negative if the image runs against the normal.
    pub size: [Real; 2],
    pub bounds: Rect,
}

/// 2^this many pixels is further than across the screen.
const FAR_LOG: i32 = 18;

/// The texels that a sprite with this region shows.
#[inline(always)]
pub(super) fn checked_region(texture: &Texture<'_>, region: Option<Rect>) -> Result<Rect, Error> {
    let region = region.unwrap_or(Rect::new(0, 0, texture.width(), texture.height()));
    let fits = |first: i32, count: u32, size: u32| count <= size && first as u32 <= size - count;
    let inside = fits(region.x, region.width, texture.width())
        && fits(region.y, region.height, texture.height());
    match inside || region.is_empty() {
        true => Ok(region),
        false => Err(Error::Region),
    }
}

/// A sprite's extent along one of the screen's axes.
pub(super) struct Shadow {
    pub pixels: Range<i32>,
    /// From the first of those, so that moving by whole pixels changes no rounding.
    pub center: Real,
}

impl Shadow {
    /// It has the pixels whose centres lie within half of `reach` from `position + offset`.
    #[inline(never)]
    pub fn new(position: Real, &[offset, reach]: &[Real; 2]) -> Self {
        #[inline(never)]
        fn floor(value: Real) -> i32 {
            value.saturating_bits(0).clamp(-(1 << 29), 1 << 29)
        }
        #[inline(never)]
        fn nearest(place: Real, from: i32) -> i32 {
            (from + floor(place + Real::HALF)).clamp(SCREEN.x, -SCREEN.x)
        }
        let pixel = floor(position);
        let center = position - Real::from_int(pixel) + offset;
        let extent = (reach - Real::new(1, -17)).scaled(-1);
        let pixels = nearest(center - extent, pixel)..nearest(center + extent, pixel);
        Self {
            center: center + Real::from_int(pixel - pixels.start),
            pixels,
        }
    }
}

impl Placed {
    /// The parallelogram with two sides from a corner: those of the image's x and y.
    #[inline(never)]
    pub fn spanned(corner: &[Real; 2], sides: &[[Real; 2]; 2], region: Option<Rect>) -> Self {
        let [across, down] = sides;
        let area = across[0] * down[1] - across[1] * down[0];
        let lengths = each!(axis in [0, 1] => Real::hypot(&sides[axis]));
        let mut placed = Self {
            region,
            center: [Real::ZERO; 2],
            normals: [[down[1], -down[0]], [-across[1], across[0]]],
            size: [area; 2],
            bounds: Rect::EMPTY,
        };
        let (per_area, mut pixels) = (area.abs().recip(), [0..0, 0..0]);
        for axis in 0..2 {
            keep_rolled();
            let (per_length, normal) = (lengths[1 - axis].recip(), &mut placed.normals[axis]);
            (*normal, placed.size[axis]) = (
                [normal[0] * per_length, normal[1] * per_length],
                area * per_length,
            );
            // The fringe of a sharp corner would reach far, so it is cut off a pixel out.
            let (first, second) = (across[axis], down[axis]);
            let mut fringes = (first.abs() * lengths[1] + second.abs() * lengths[0]) * per_area;
            if fringes.log2_floor() >= 1 {
                fringes = Real::ONE.scaled(1);
            }
            let shadow = Shadow::new(
                corner[axis],
                &[
                    (first + second).scaled(-1),
                    first.abs() + second.abs() + fringes,
                ],
            );
            (pixels[axis], placed.center[axis]) = (shadow.pixels, shadow.center);
        }
        if !area.is_zero() {
            let [columns, rows] = pixels;
            placed.bounds = Rect::from_ranges(columns, rows);
        }
        placed
    }

    pub fn origin(&self) -> [i32; 2] {
        [self.bounds.x, self.bounds.y]
    }

    /// Brings an edge that is far off the screen nearer, though still off it.
    #[inline(never)]
    pub fn near(distance: Real) -> Real {
        distance.scaled((FAR_LOG - distance.log2_floor()).min(0))
    }

    /// How many pixels a place is from the centre, along a normal.
    #[inline(never)]
    fn distance(&self, axis: usize) -> Plane {
        let [per_x, per_y] = self.normals[axis % 2];
        Plane::new([
            per_x,
            per_y,
            -(per_x * self.center[0] + per_y * self.center[1]),
        ])
    }

    /// Where pixels read the image, from 0 to 1. An outline is given the soft edges.
    #[inline(always)]
    pub fn coordinates(&self, mut outline: Option<&mut Outline>) -> [Plane; 2] {
        let mut coordinates = [self.distance(0), self.distance(1)];
        for (coordinate, &size) in coordinates.iter_mut().zip(&self.size) {
            keep_rolled();
            if let Some(outline) = &mut outline {
                cut_band(outline, coordinate, size, self.origin());
            }
            *coordinate = &*coordinate * size.recip();
            coordinate.constant = coordinate.constant + Real::HALF;
        }
        coordinates
    }
}

/// Adds the soft edges of a band `size` wide about where `distance` is zero.
#[inline(never)]
fn cut_band(outline: &mut Outline, distance: &Plane, size: Real, origin: [i32; 2]) {
    let half = size.abs().scaled(-1);
    let distance = &(distance * Real::ONE.negated_if(distance.per_x.is_negative()));
    let (start, end) = (
        Placed::near(distance.constant + half),
        Placed::near(half - distance.constant),
    );
    let from_start = Plane {
        constant: start,
        ..*distance
    }
    .on_grid(origin, SOFT_BITS);
    outline.cut_band(
        from_start,
        start.wrapping_bits(SOFT_BITS) + end.wrapping_bits(SOFT_BITS),
    );
}

impl Draw<'_> {
    #[inline(never)]
    pub(super) fn shape_sprite(&mut self, placed: &Placed) {
        if placed.bounds.is_empty() {
            return;
        }
        self.outline.bounds = placed.bounds;
        let coordinates = &mut placed.coordinates(Some(&mut self.outline));
        self.map_sprite(placed, coordinates);
        self.render = upright::render::choose::<SoftSpans>(&self.plan, &self.mapping);
    }

    /// The outline has its bounds.
    #[inline(never)]
    pub(super) fn map_sprite(&mut self, placed: &Placed, coordinates: &mut [Plane; 2]) {
        self.plan
            .sampling
            .transform(coordinates, &Plane::level(Real::ONE));
        let texture = &self.plan.sampling.texture;
        let Some(region) = placed.region else {
            return self.map_affine(coordinates, placed.origin(), texture.levels());
        };
        let [u, v] = coordinates;
        into_region(u, region.x, region.width, texture.width());
        into_region(v, region.y, region.height, texture.height());
        let mut chain = Chain::new(texture, region);
        let Extent {
            last_aligned,
            levels,
        } = chain.extent();
        self.map_affine(coordinates, placed.origin(), levels);
        if let Mapping::Affine(affine) = &mut self.mapping {
            for (region, level) in affine.regions.iter_mut().zip(affine.taps.level..) {
                let stored = chain.descend(stored_level(level, last_aligned));
                *region = Region {
                    windows: chain.windows,
                    stored_level: stored as u8,
                    halvings: (level - stored) as u8,
                };
            }
        }
    }
}

/// Takes a coordinate from 0 to 1 over a region to one over the whole texture.
#[inline(never)]
fn into_region(coordinate: &mut Plane, first: i32, count: u32, size: u32) {
    let mut texels = &*coordinate * Real::from_int(count as i32);
    texels.constant = texels.constant + Real::from_int(first);
    *coordinate = &texels * Real::from_int(size as i32).recip();
}
