//! Sprites: an image placed, turned and scaled, with soft edges.

use core::ops::Range;

use super::prepare::{Prepared, Room};
use super::region::{Chain, Extent};
use crate::angle::Angle;
use crate::draw::paint::Paint;
use crate::draw::plan::Outside;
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
use crate::rolled::keep_rolled;
use crate::texture::Texture;

/// Where an image goes on the screen. It is scaled and then turned, both about its pivot.
///
/// ```
/// use texlet::{Angle, Format, Rect, Sprite, Texture};
///
/// let image = Texture::new(Format::L8, 100, 40, &[0; 4000])?;
/// let upside_down = Sprite {
///     position: [120.0, 120.0],
///     pivot: [50.0, 20.0],
///     angle: Angle::from_degrees(180.0),
///     ..Sprite::DEFAULT
/// };
/// assert_eq!(upside_down.bounds(&image)?, Rect::new(70, 100, 100, 40));
/// # Ok::<(), texlet::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Sprite {
    /// Where the pivot lands on the screen. The first pixel spans (0, 0) to (1, 1).
    pub position: [f32; 2],
    /// In texels from the top-left corner of the image, or of the region.
    pub pivot: [f32; 2],
    /// Clockwise.
    pub angle: Angle,
    /// Pixels to a texel, along the image's own axes. A negative one mirrors about the pivot.
    pub scale: [f32; 2],
    /// Mirrors the picture within its rectangle: left to right, then top to bottom.
    pub flip: [bool; 2],
    /// The part of an atlas to draw. No texel outside it is read, at any level.
    pub region: Option<Rect>,
}

/// A sprite's rectangle on the screen.
struct Placed {
    region: Rect,
    /// From the corner of `bounds`.
    center: [Real; 2],
    /// Along its own axes, in pixels; negative if mirrored.
    size: [Real; 2],
    sine: Real,
    cosine: Real,
    bounds: Rect,
}

/// 2^this many pixels is further than across the screen.
const FAR_LOG: i32 = 18;

impl Sprite {
    /// The whole image, unturned and unscaled, with its corner at the screen's.
    pub const DEFAULT: Self = Self {
        position: [0.0; 2],
        pivot: [0.0; 2],
        angle: Angle::ZERO,
        scale: [1.0; 2],
        flip: [false; 2],
        region: None,
    };

    /// The least rectangle that holds every pixel that drawing it can change.
    ///
    /// # Errors
    /// [`Error::NotFinite`] or [`Error::Region`].
    pub fn bounds(&self, texture: &Texture<'_>) -> Result<Rect, Error> {
        Ok(self.place(texture)?.bounds)
    }

    #[inline(never)]
    fn place(&self, texture: &Texture<'_>) -> Result<Placed, Error> {
        let ([x, y], [pivot_x, pivot_y], [scale_x, scale_y]) =
            (self.position, self.pivot, self.scale);
        let reals = Real::from_f32s(&[x, y, pivot_x, scale_x, pivot_y, scale_y])?;
        let [position, across, down] = reals.as_chunks().0 else {
            unreachable!()
        };
        let (sine, cosine) = self.angle.sin_cos()?;
        let region = self
            .region
            .unwrap_or(Rect::new(0, 0, texture.width(), texture.height()));
        let fits =
            |first: i32, count: u32, size: u32| count <= size && first as u32 <= size - count;
        let inside = fits(region.x, region.width, texture.width())
            && fits(region.y, region.height, texture.height());
        if !(inside || region.is_empty()) {
            return Err(Error::Region);
        }
        let sides = [
            Side::new(region.width, across),
            Side::new(region.height, down),
        ];
        let (columns, rows) = (
            Shadow::new(&position[0], &sides, &[cosine, -sine]),
            Shadow::new(&position[1], &sides, &[sine, cosine]),
        );
        let [across, down] = &sides;
        let mut bounds = Rect::EMPTY;
        if !across.length.is_zero() && !down.length.is_zero() {
            bounds = Rect::from_ranges(columns.pixels, rows.pixels);
        }
        Ok(Placed {
            region,
            center: [columns.center, rows.center],
            size: [across.length, down.length],
            sine,
            cosine,
            bounds,
        })
    }
}

/// One of a sprite's own axes, in pixels.
struct Side {
    /// Negative if mirrored.
    length: Real,
    pivot_to_center: Real,
}

impl Side {
    #[inline(never)]
    fn new(texels: u32, &[pivot, scale]: &[Real; 2]) -> Self {
        let texels = Real::from_int(texels as i32);
        Self {
            length: texels * scale,
            pivot_to_center: (texels.scaled(-1) - pivot) * scale,
        }
    }
}

/// A sprite's extent along one of the screen's axes.
struct Shadow {
    pixels: Range<i32>,
    /// From the first of those, so that moving by whole pixels changes no rounding.
    center: Real,
}

impl Shadow {
    /// Each side's share is how much of it lies along this axis.
    #[inline(never)]
    fn new(&position: &Real, sides: &[Side; 2], shares: &[Real; 2]) -> Self {
        #[inline(never)]
        fn floor(value: Real) -> i32 {
            value.saturating_bits(0).clamp(-(1 << 29), 1 << 29)
        }
        #[inline(never)]
        fn nearest(place: Real, from: i32) -> i32 {
            (from + floor(place + Real::HALF)).clamp(SCREEN.x, -SCREEN.x)
        }
        let pixel = floor(position);
        let (mut center, mut reach) = (position - Real::from_int(pixel), Real::ZERO);
        for (side, &share) in sides.iter().zip(shares) {
            keep_rolled();
            center = center + side.pivot_to_center * share;
            // A pixel is touched if its centre is within half a pixel of the rectangle.
            reach = reach + (side.length.abs() + Real::ONE) * share.abs();
        }
        let extent = (reach - Real::new(1, -17)).scaled(-1);
        let pixels = nearest(center - extent, pixel)..nearest(center + extent, pixel);
        Self {
            center: center + Real::from_int(pixel - pixels.start),
            pixels,
        }
    }
}

impl Default for Sprite {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Placed {
    fn origin(&self) -> [i32; 2] {
        [self.bounds.x, self.bounds.y]
    }

    /// How many pixels a place is from the centre, along one of the sprite's own axes.
    #[inline(never)]
    fn distance(&self, axis: usize) -> Plane {
        let (per_x, per_y) = if axis == 0 {
            (self.cosine, self.sine)
        } else {
            (-self.sine, self.cosine)
        };
        Plane::new([
            per_x,
            per_y,
            -(per_x * self.center[0] + per_y * self.center[1]),
        ])
    }
}

/// Adds the soft edges of a band `size` wide about where `distance` is zero.
#[inline(never)]
fn cut_band(outline: &mut Outline, distance: &Plane, size: Real, origin: [i32; 2]) {
    // An edge that is far off the screen is brought nearer, though still off it.
    #[inline(never)]
    fn near(edge: Real) -> Real {
        edge.scaled((FAR_LOG - edge.log2_floor()).min(0))
    }
    let half = size.abs().scaled(-1);
    let distance = &(distance * Real::ONE.negated_if(distance.per_x.is_negative()));
    let (start, end) = (
        near(distance.constant + half),
        near(half - distance.constant),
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

impl<'a> Draw<'a> {
    /// Draws the image once, with edges that fade by how much of a pixel they cover. It clamps to
    /// the image or the region, whatever the sampler's wrap modes.
    ///
    /// # Errors
    /// [`Error::NotFinite`], [`Error::Region`] or [`Error::PipelineTooSmall`].
    #[inline(always)]
    pub fn sprite(texture: &Texture<'a>, paint: &Paint, sprite: &Sprite) -> Result<Self, Error> {
        Self::by_value(|room| Self::sprite_in(room, texture, paint, sprite))
    }

    /// As [`sprite`](Self::sprite), in place, for the C interface.
    #[doc(hidden)]
    #[inline(never)]
    pub fn sprite_in<'r>(
        room: Room<'r, 'a>,
        texture: &Texture<'a>,
        paint: &Paint,
        sprite: &Sprite,
    ) -> Prepared<'r, 'a> {
        let placed = sprite.place(texture)?;
        let draw = Self::prepare(room, texture, paint, Outside::Clamp)?;
        if !placed.bounds.is_empty() {
            draw.shape_sprite(&placed, sprite);
        }
        Ok(draw)
    }

    #[inline(never)]
    fn shape_sprite(&mut self, placed: &Placed, sprite: &Sprite) {
        self.outline.bounds = placed.bounds;
        let mut coordinates = [placed.distance(0), placed.distance(1)];
        for (axis, coordinate) in coordinates.iter_mut().enumerate() {
            cut_band(
                &mut self.outline,
                coordinate,
                placed.size[axis],
                placed.origin(),
            );
            *coordinate = &*coordinate * placed.size[axis].recip().negated_if(sprite.flip[axis]);
            coordinate.constant = coordinate.constant + Real::HALF;
        }
        self.plan
            .sampling
            .transform(&mut coordinates, &Plane::level(Real::ONE));
        let texture = &self.plan.sampling.texture;
        let mut chain = Chain::new(texture, placed.region);
        if sprite.region.is_some() {
            let [u, v] = &mut coordinates;
            into_region(u, placed.region.x, placed.region.width, texture.width());
            into_region(v, placed.region.y, placed.region.height, texture.height());
        }
        let Extent {
            last_aligned,
            levels,
        } = match sprite.region {
            Some(_) => chain.extent(),
            None => Extent {
                last_aligned: 0,
                levels: texture.levels(),
            },
        };
        self.map_affine(&coordinates, placed.origin(), levels);
        if let (Mapping::Affine(affine), Some(_)) = (&mut self.mapping, sprite.region) {
            for (region, level) in affine.regions.iter_mut().zip(affine.taps.level..) {
                let stored = chain.descend(stored_level(level, last_aligned));
                *region = Region {
                    windows: chain.windows,
                    stored_level: stored as u8,
                    halvings: (level - stored) as u8,
                };
            }
        }
        self.render = upright::render::choose::<SoftSpans>(&self.plan, &self.mapping);
    }
}

/// Takes a coordinate from 0 to 1 over a region to one over the whole texture.
#[inline(never)]
fn into_region(coordinate: &mut Plane, first: i32, count: u32, size: u32) {
    let mut texels = &*coordinate * Real::from_int(count as i32);
    texels.constant = texels.constant + Real::from_int(first);
    *coordinate = &texels * Real::from_int(size as i32).recip();
}
