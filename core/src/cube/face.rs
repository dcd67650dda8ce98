//! The faces of a cube, and where directions meet them.

use core::ops::Neg;

use crate::rolled::each;
use crate::sample::footprint::finite;

/// One face of a [`Cube`](crate::Cube). `face as usize` is its place in a cube's order.
///
/// ```
/// use texlet::CubeFace;
///
/// let (face, place) = CubeFace::locate([2.0, 1.0, 0.0]);
/// assert_eq!((face, place), (CubeFace::PositiveX, [0.5, 0.25]));
/// assert_eq!((face.forward(), face.up()), ([1.0, 0.0, 0.0], [0.0, 1.0, 0.0]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum CubeFace {
    /// Towards +x, with +y up.
    PositiveX,
    /// Towards −x, with +y up.
    NegativeX,
    /// Towards +y, with −z up.
    PositiveY,
    /// Towards −y, with +z up.
    NegativeY,
    /// Towards +z, with +y up.
    PositiveZ,
    /// Towards −z, with +y up.
    NegativeZ,
}

/// Which way round a cube's faces are stored.
///
/// ```
/// use texlet::{Cube, CubeLayout, Format, Sampler, Texture};
///
/// let faces = [Texture::new(Format::L8, 2, 2, &[0, 255, 0, 255])?; 6];
/// let right_of_ahead = |cube: Cube| cube.sample(&Sampler::NEAREST, [0.5, 0.0, -1.0])[0];
/// assert_eq!(right_of_ahead(Cube::new(&faces, CubeLayout::SeenFromInside)?), 1.0);
/// assert_eq!(right_of_ahead(Cube::new(&faces, CubeLayout::SeenFromOutside)?), 0.0);
/// # Ok::<(), texlet::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum CubeLayout {
    /// As a camera at the centre sees them.
    #[default]
    SeenFromInside,
    /// Each mirrored left to right, as in DDS and KTX files and on GPUs.
    SeenFromOutside,
}

impl CubeFace {
    /// The faces, in a cube's order.
    pub const ALL: [Self; 6] = [
        Self::PositiveX,
        Self::NegativeX,
        Self::PositiveY,
        Self::NegativeY,
        Self::PositiveZ,
        Self::NegativeZ,
    ];

    /// The face that a direction of any length meets, and the place on it from the left and the
    /// top, 0 to 1, seen from inside. Ties go to x, then y. A component that is NaN counts as 0,
    /// and the zero vector meets the centre of +X.
    pub fn locate(direction: [f32; 3]) -> (Self, [f32; 2]) {
        let direction = each!(i in [0, 1, 2] => finite(direction[i]));
        // Floats of one sign sort as their bit patterns do.
        let ordered = |part: f32| match part.abs().to_bits() as i32 {
            magnitude if part.is_sign_negative() => -magnitude,
            magnitude => magnitude,
        };
        let face = Self::facing(each!(i in [0, 1, 2] => ordered(direction[i])));
        let [right, down, forward] = face.project(CubeLayout::SeenFromInside, direction);
        if forward == 0.0 {
            return (face, [0.5; 2]);
        }
        let place = |part: f32| 0.5 + 0.5 * (part / forward);
        (face, [place(right), place(down)])
    }

    /// The direction of its centre.
    #[inline(never)]
    pub const fn forward(self) -> [f32; 3] {
        let mut direction = [0.0; 3];
        direction[self as usize / 2] = if (self as usize).is_multiple_of(2) {
            1.0
        } else {
            -1.0
        };
        direction
    }

    /// The direction from its centre to its top.
    pub const fn up(self) -> [f32; 3] {
        match self {
            Self::PositiveY => Self::NegativeZ,
            Self::NegativeY => Self::PositiveZ,
            _ => Self::PositiveY,
        }
        .forward()
    }

    /// The direction from its centre to its right, seen from inside: forward × up.
    pub const fn right(self) -> [f32; 3] {
        match self {
            Self::PositiveX => Self::PositiveZ,
            Self::NegativeX => Self::NegativeZ,
            Self::NegativeZ => Self::PositiveX,
            _ => Self::NegativeX,
        }
        .forward()
    }

    /// The face that a direction meets.
    #[inline(always)]
    pub(crate) fn facing([x, y, z]: [i32; 3]) -> Self {
        let (across, high, deep) = (x.unsigned_abs(), y.unsigned_abs(), z.unsigned_abs());
        let signed = |part: i32, positive, negative| if part < 0 { negative } else { positive };
        if across >= high && across >= deep {
            signed(x, Self::PositiveX, Self::NegativeX)
        } else if high >= deep {
            signed(y, Self::PositiveY, Self::NegativeY)
        } else {
            signed(z, Self::PositiveZ, Self::NegativeZ)
        }
    }

    /// A direction's parts along the stored image's rows, down its columns, and forward.
    #[inline(always)]
    pub(crate) fn project<T: Neg<Output = T>>(
        self,
        layout: CubeLayout,
        [x, y, z]: [T; 3],
    ) -> [T; 3] {
        let [right, down, forward] = match self {
            Self::PositiveX => [z, -y, x],
            Self::NegativeX => [-z, -y, -x],
            Self::PositiveY => [-x, z, y],
            Self::NegativeY => [-x, -z, -y],
            Self::PositiveZ => [-x, -y, z],
            Self::NegativeZ => [x, -y, -z],
        };
        match layout {
            CubeLayout::SeenFromInside => [right, down, forward],
            CubeLayout::SeenFromOutside => [-right, down, forward],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{CubeFace::*, *};

    #[test]
    fn right_is_forward_cross_up() {
        for face in CubeFace::ALL {
            let (a, b) = (face.forward(), face.up());
            let cross = [(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - a[j] * b[i]);
            assert_eq!(face.right(), cross);
            assert_eq!(CubeFace::locate(a), (face, [0.5; 2]));
            let top_right = [0, 1, 2].map(|i| 2.0 * a[i] + b[i] + cross[i]);
            assert_eq!(CubeFace::locate(top_right), (face, [0.75, 0.25]));
        }
        assert_eq!(PositiveY.up(), [0.0, 0.0, -1.0]);
        assert_eq!(NegativeY.up(), [0.0, 0.0, 1.0]);
    }

    #[test]
    fn ties_and_extremes_have_a_place() {
        for (direction, face, place) in [
            ([-1.0, 1.0, 1.0], NegativeX, [0.0, 0.0]),
            ([0.0, -1.0, 1.0], NegativeY, [0.5, 0.0]),
            ([-0.0, f32::NAN, 0.0], PositiveX, [0.5, 0.5]),
            ([f32::INFINITY; 3], PositiveX, [1.0, 0.0]),
            ([0.0, 0.0, -1e-45], NegativeZ, [0.5, 0.5]),
        ] {
            assert_eq!(CubeFace::locate(direction), (face, place));
        }
    }
}
