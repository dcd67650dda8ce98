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
/// For an image whose bottom row is stored first.
pub(crate) const UPSIDE_DOWN_MATRIX: [f32; 6] = [1.0, 0.0, 0.0, 0.0, -1.0, 1.0];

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
        let given = [self.offset, self.repeat, self.center];
        let reals = Real::from_f32s::<6>(bytemuck::must_cast_ref(&given))?;
        let (offset, repeat, center) = (&reals[..2], &reals[2..4], &reals[4..]);
        let (mut matrix, turn) = ([0.0; 6], [[cosine, sine], [-sine, cosine]]);
        for (axis, row) in matrix.as_chunks_mut::<3>().0.iter_mut().enumerate() {
            keep_rolled();
            let mut constant = center[axis];
            for (column, entry) in row.iter_mut().enumerate() {
                keep_rolled();
                let real = match turn[axis].get(column) {
                    Some(&part) => {
                        let factor = repeat[axis] * part;
                        constant = constant - factor * center[column];
                        factor
                    }
                    None => constant + offset[axis],
                };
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
