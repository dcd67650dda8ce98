//! embedded-graphics' angles.

use embedded_graphics::geometry;

use crate::angle::Angle;

/// Both turn clockwise on the screen.
///
/// ```
/// use embedded_graphics::prelude::AngleUnit;
///
/// assert_eq!(texlet::Angle::from(90.0.deg()), texlet::Angle::from_degrees(90.0));
/// ```
impl From<geometry::Angle> for Angle {
    fn from(angle: geometry::Angle) -> Self {
        // It holds radians, in which no right angle is exact. Snapping to a whole degree keeps a
        // quarter turn on the pixel grid.
        let degrees = angle.to_degrees();
        let whole = libm::roundf(degrees);
        let is_whole = (degrees - whole).abs() < 1.0 / 4096.0;
        Self::from_degrees(if is_whole { whole } else { degrees })
    }
}
