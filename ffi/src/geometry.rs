//! Angles, rectangles and the UV transform.

use texlet::{Angle, Rect, UvTransform};

use crate::args::{borrow, flag, put_array, required};
use crate::status::{Outcome, run, texlet_status};

/// What an angle is measured in.
#[repr(u32)]
pub enum texlet_angle_unit {
    /// 360 to a turn.
    TEXLET_DEGREES = 0,
    /// Two pi to a turn.
    TEXLET_RADIANS = 1,
}

/// An angle. Make one with `texlet_degrees` or `texlet_radians`; a zeroed one is no turn.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct texlet_angle {
    /// How many units.
    pub value: f32,
    /// A `texlet_angle_unit`.
    pub unit: u32,
}

impl texlet_angle {
    pub(crate) fn checked(self) -> Outcome<Angle> {
        Ok(match flag(self.unit)? {
            false => Angle::from_degrees(self.value),
            true => Angle::from_radians(self.value),
        })
    }
}

/// An angle of so many degrees.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_degrees(value: f32) -> texlet_angle {
    let unit = texlet_angle_unit::TEXLET_DEGREES as u32;
    texlet_angle { value, unit }
}

/// An angle of so many radians.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_radians(value: f32) -> texlet_angle {
    let unit = texlet_angle_unit::TEXLET_RADIANS as u32;
    texlet_angle { value, unit }
}

/// A rectangle of whole pixels or texels. Y points down.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct texlet_rect {
    /// The leftmost column.
    pub x: i32,
    /// The top row.
    pub y: i32,
    /// How many columns.
    pub width: u32,
    /// How many rows.
    pub height: u32,
}

impl From<texlet_rect> for Rect {
    fn from(rect: texlet_rect) -> Self {
        Self::new(rect.x, rect.y, rect.width, rect.height)
    }
}

impl From<Rect> for texlet_rect {
    fn from(rect: Rect) -> Self {
        Self {
            x: rect.x,
            y: rect.y,
            width: rect.width,
            height: rect.height,
        }
    }
}

/// What lies in both rectangles.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_rect_intersection(a: texlet_rect, b: texlet_rect) -> texlet_rect {
    Rect::from(a).intersection(b.into()).into()
}

/// The smallest rectangle that holds both: what to repaint when a sprite has moved.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_rect_union(a: texlet_rect, b: texlet_rect) -> texlet_rect {
    Rect::from(a).union(b.into()).into()
}

/// Moves, repeats and turns a texture's coordinates, as three.js does: subtract the centre, turn,
/// multiply by `repeat`, add the centre and the offset. Start from `texlet_uv_transform_identity`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct texlet_uv_transform {
    /// In uv units, added last.
    pub offset: [f32; 2],
    /// How many times the image fits along u and v.
    pub repeat: [f32; 2],
    /// Turns the image clockwise under the top-left origin, counter-clockwise under the other.
    pub rotation: texlet_angle,
    /// In uv units, the point that turning and repeating leave in place.
    pub center: [f32; 2],
}

impl texlet_uv_transform {
    pub(crate) fn checked(&self) -> Outcome<UvTransform> {
        Ok(UvTransform {
            offset: self.offset,
            repeat: self.repeat,
            rotation: self.rotation.checked()?,
            center: self.center,
        })
    }
}

/// The transform that changes nothing.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_uv_transform_identity() -> texlet_uv_transform {
    texlet_uv_transform {
        offset: UvTransform::IDENTITY.offset,
        repeat: UvTransform::IDENTITY.repeat,
        rotation: texlet_degrees(0.0),
        center: UvTransform::IDENTITY.center,
    }
}

/// The row-major 2x3 matrix that takes (u, v, 1) to the transformed (u, v).
/// cbindgen:ptrs-as-arrays=[[matrix_out;6]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_uv_transform_matrix(
    transform: Option<&texlet_uv_transform>,
    matrix_out: *mut f32,
) -> texlet_status {
    // SAFETY: the crate's contract.
    run(|| unsafe {
        put_array(
            matrix_out,
            *borrow(&borrow(&required(transform)?.checked())?.matrix())?,
        )
    })
}
