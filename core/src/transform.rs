//! The UV transform.

use crate::angle::Angle;
use crate::error::Error;
use crate::real::Real;

/// Moves, repeats and turns a texture's coordinates, as three.js does.
///
/// In order: subtract the centre, turn, multiply by `repeat`, add the centre and the offset.
/// The sampler's origin and wrapping come afterwards.
///
/// ```
/// use texlet::{Angle, UvTransform};
///
/// let turn = UvTransform {
///     rotation: Angle::from_degrees(90.0),
///     center: [0.5, 0.5],
///     ..UvTransform::IDENTITY
/// };
/// assert_eq!(turn.matrix()?, [0.0, 1.0, 0.0, -1.0, 0.0, 1.0]);
/// # Ok::<(), texlet::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct UvTransform {
    /// Added last.
    pub offset: [f32; 2],
    /// How many times the image fits along each axis.
    pub repeat: [f32; 2],
    /// Turns the image clockwise under the top-left origin, counter-clockwise under the other.
    pub rotation: Angle,
    /// The point that turning and repeating leave in place.
    pub center: [f32; 2],
}

pub(crate) const IDENTITY_MATRIX: [f32; 6] = [1.0, 0.0, 0.0, 0.0, 1.0, 0.0];

impl UvTransform {
    /// Changes nothing.
    pub const IDENTITY: Self = Self {
        offset: [0.0; 2],
        repeat: [1.0; 2],
        rotation: Angle::ZERO,
        center: [0.0; 2],
    };

    /// The row-major 2×3 matrix that takes (u, v, 1) to the transformed (u, v).
    ///
    /// # Errors
    /// [`Error::NotFinite`] if a field, or the matrix, is not finite.
    pub fn matrix(&self) -> Result<[f32; 6], Error> {
        let (sine, cosine) = self.rotation.sin_cos()?;
        let [offset_u, offset_v] = Real::from_f32s(&self.offset)?;
        let [repeat_u, repeat_v] = Real::from_f32s(&self.repeat)?;
        let [center_u, center_v] = Real::from_f32s(&self.center)?;
        let row = |per_u: Real, per_v: Real, center: Real, offset: Real| {
            let constant = center - per_u * center_u - per_v * center_v + offset;
            Ok([per_u.to_f32()?, per_v.to_f32()?, constant.to_f32()?])
        };
        let [a, b, c] = row(repeat_u * cosine, repeat_u * sine, center_u, offset_u)?;
        let [d, e, f] = row(-repeat_v * sine, repeat_v * cosine, center_v, offset_v)?;
        Ok([a, b, c, d, e, f])
    }
}

impl Default for UvTransform {
    fn default() -> Self {
        Self::IDENTITY
    }
}
