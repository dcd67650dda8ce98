//! The UV transform.

use crate::angle::Angle;
use crate::error::Error;
use crate::real::Real;
use crate::rolled::keep_rolled;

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
        let center = Real::from_f32s(&self.center)?;
        let mut matrix = [0.0; 6];
        for (axis, row) in matrix.as_chunks_mut::<3>().0.iter_mut().enumerate() {
            keep_rolled();
            let [offset, repeat] = Real::from_f32s(&[self.offset[axis], self.repeat[axis]])?;
            let (per_u, per_v) = match axis {
                0 => (repeat * cosine, repeat * sine),
                _ => (-repeat * sine, repeat * cosine),
            };
            let constant = center[axis] - per_u * center[0] - per_v * center[1] + offset;
            for (entry, real) in row.iter_mut().zip(&[per_u, per_v, constant]) {
                keep_rolled();
                *entry = real.to_f32()?;
            }
        }
        Ok(matrix)
    }
}

impl Default for UvTransform {
    fn default() -> Self {
        Self::IDENTITY
    }
}
