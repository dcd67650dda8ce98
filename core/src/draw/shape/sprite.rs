//! Sprites: an image placed, turned and scaled, with soft edges.

use super::region::windows;
use crate::angle::Angle;
use crate::draw::brush::Outside;
use crate::draw::mapping::{Mapping, apply_transform};
use crate::draw::outline::Outline;
use crate::draw::paint::Paint;
use crate::draw::plane::Plane;
use crate::draw::prepared::Draw;
use crate::draw::target::SCREEN;
use crate::error::Error;
use crate::real::Real;
use crate::rect::Rect;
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
    /// Whole pixels taken off `center`, so that moving by whole pixels changes no rounding.
    origin: [i32; 2],
    center: [Real; 2],
    /// Along its own axes, in pixels; negative if mirrored.
    size: [Real; 2],
    sine: Real,
    cosine: Real,
    bounds: Rect,
}

/// Lengths past 2^this many pixels are too coarse to place an edge by.
const LARGEST_LOG: i32 = 27;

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
        let position = Real::from_f32s(&self.position)?;
        let (pivot, scale) = (Real::from_f32s(&self.pivot)?, Real::from_f32s(&self.scale)?);
        let (sine, cosine) = self.angle.sin_cos()?;
        let whole = Rect::new(0, 0, texture.width(), texture.height());
        let region = self.region.unwrap_or(whole);
        if !region.is_empty() && region.intersection(whole) != region {
            return Err(Error::Region);
        }
        let texels = if region.is_empty() {
            [0; 2]
        } else {
            [region.width, region.height]
        };
        let size = [
            Real::from_int(texels[0] as i32) * scale[0],
            Real::from_int(texels[1] as i32) * scale[1],
        ];
        let [right, down] = [
            size[0].scaled(-1) - pivot[0] * scale[0],
            size[1].scaled(-1) - pivot[1] * scale[1],
        ];
        let to_center = [right * cosine - down * sine, right * sine + down * cosine];
        // A pixel is touched if its centre is within half a pixel of the rectangle.
        let reach = [
            (size[0].abs() + Real::ONE).scaled(-1),
            (size[1].abs() + Real::ONE).scaled(-1),
        ];

        let mut placed = Placed {
            region,
            origin: [0; 2],
            center: [Real::ZERO; 2],
            size,
            sine,
            cosine,
            bounds: Rect::EMPTY,
        };
        let mut ranges = [0..0, 0..0];
        for axis in 0..2 {
            let floor = |value: Real| value.saturating_bits(0).clamp(-(1 << 29), 1 << 29);
            let pixel = floor(position[axis]);
            let center = position[axis] - Real::from_int(pixel) + to_center[axis];
            let extent =
                reach[axis] * cosine.abs() + reach[1 - axis] * sine.abs() - Real::new(1, -18);
            let limit = |x: i32| (pixel + x).clamp(SCREEN.x, -SCREEN.x);
            ranges[axis] = limit(floor(center - extent + Real::HALF))
                ..limit(floor(center + extent + Real::HALF));
            placed.origin[axis] = ranges[axis].start;
            placed.center[axis] = center + Real::from_int(pixel - ranges[axis].start);
        }
        if !size[0].is_zero() && !size[1].is_zero() {
            let [columns, rows] = ranges;
            placed.bounds = Rect::from_ranges(columns, rows);
        }
        Ok(placed)
    }
}

impl Default for Sprite {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Placed {
    /// How many pixels a place is from the centre, along one of the sprite's own axes.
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

    fn cut_band(&self, outline: &mut Outline, distance: &Plane, size: Real) {
        let mut distance = distance * Real::ONE.negated_if(distance.per_x.is_negative());
        let mut width = size.abs();
        if width.log2_floor().max(distance.constant.log2_floor()) > LARGEST_LOG {
            // Bring each edge that is far off the screen nearer, though still off it.
            let near =
                |edge: Real| Real::from_int(edge.saturating_bits(0).clamp(-(1 << 20), 1 << 20));
            let (start, end) = (
                near(distance.constant + width.scaled(-1)),
                near(distance.constant - width.scaled(-1)),
            );
            (distance.constant, width) = ((start + end).scaled(-1), start - end);
        }
        outline.cut_band(distance.on_grid(self.origin, 32), width.wrapping_bits(32));
    }
}

impl<'a> Draw<'a> {
    /// Draws the image once, with edges that fade by how much of a pixel they cover. It clamps to
    /// the image or the region, whatever the sampler's wrap modes.
    ///
    /// # Errors
    /// [`Error::NotFinite`], [`Error::Region`] or [`Error::PipelineTooSmall`].
    pub fn sprite(texture: &Texture<'a>, paint: &Paint, sprite: &Sprite) -> Result<Self, Error> {
        let placed = sprite.place(texture)?;
        Self::prepare(texture, paint, Outside::Clamp, |draw| {
            if !placed.bounds.is_empty() {
                draw.shape_sprite(&placed, sprite);
            }
        })
    }

    #[inline(never)]
    fn shape_sprite(&mut self, placed: &Placed, sprite: &Sprite) {
        self.outline.bounds = placed.bounds;
        let mut coordinates = [placed.distance(0), placed.distance(1)];
        for (axis, coordinate) in coordinates.iter_mut().enumerate() {
            placed.cut_band(&mut self.outline, coordinate, placed.size[axis]);
            *coordinate = &*coordinate * placed.size[axis].recip().negated_if(sprite.flip[axis]);
            coordinate.constant = coordinate.constant + Real::HALF;
        }
        apply_transform(&self.brush, &mut coordinates, &Plane::level(Real::ONE));
        if sprite.region.is_some() {
            self.map_region(&mut coordinates, placed);
        } else {
            self.map_affine(&coordinates, placed.origin, self.brush.texture.levels());
        }
    }

    /// Maps pixels to `coordinates` within the region, and keeps reads to it.
    #[inline(never)]
    fn map_region(&mut self, coordinates: &mut [Plane; 2], placed: &Placed) {
        let (texture, region) = (&self.brush.texture, placed.region);
        let axes = [
            (region.x, region.width, texture.width()),
            (region.y, region.height, texture.height()),
        ];
        for (coordinate, (first, count, size)) in coordinates.iter_mut().zip(axes) {
            let per_texel = Real::from_int(size as i32).recip();
            *coordinate = &*coordinate * (Real::from_int(count as i32) * per_texel);
            coordinate.constant = coordinate.constant + Real::from_int(first) * per_texel;
        }
        self.map_affine(
            coordinates,
            placed.origin,
            windows(texture, region).count() as u32,
        );
        if let Mapping::Affine(affine) = &self.mapping {
            let mut read = windows(&self.brush.texture, region).skip(affine.reads.level as usize);
            self.brush.windows = read
                .next()
                .map(move |first| [first, read.next().unwrap_or(first)]);
        }
    }
}
