//! The corners of triangles.

use crate::error::Error;
use crate::rolled::{keep_rolled, unrolled};

/// A corner of a triangle.
///
/// ```
/// use texlet::{Draw, Format, Paint, Rect, TargetFormat, Texture, Vertex};
///
/// let texture = Texture::new(Format::L8, 1, 1, &[255])?;
/// let vertices = [
///     Vertex { position: [10.0, 10.0], w: 1.0, uv: [0.0, 0.0] },
///     Vertex { position: [50.0, 20.0], w: 2.0, uv: [1.0, 0.0] },
///     Vertex { position: [10.0, 60.0], w: 1.0, uv: [0.0, 1.0] },
/// ];
/// let draw = Draw::triangle(&texture, &Paint::new(TargetFormat::RGB565), &vertices)?;
/// assert_eq!(draw.bounds(), Rect::new(10, 10, 40, 50));
/// # Ok::<(), texlet::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Vertex {
    /// On the screen in pixels, after the division by `w`.
    pub position: [f32; 2],
    /// Its distance along the view, which is clip-space w: negative behind the camera, and the
    /// same at each corner for no perspective.
    pub w: f32,
    /// Where it reads the texture.
    pub uv: [f32; 2],
}

impl Vertex {
    /// The corners of triangles and quads are rounded to 2^-this of a pixel, halves upwards, which
    /// makes their edges exact.
    pub const SUBPIXEL_BITS: u32 = 8;
}

pub(super) const SNAP_BITS: i32 = Vertex::SUBPIXEL_BITS as i32;

/// Refuses an infinity or a NaN, with no float helper.
#[inline(never)]
pub(super) fn check_finite(vertices: &[Vertex]) -> Result<(), Error> {
    for &Vertex {
        position: [x, y],
        w,
        uv: [u, v],
    } in vertices
    {
        keep_rolled();
        unrolled!(index in [0, 1, 2, 3, 4], {
            if ![x, y, w, u, v][index].to_bits() & f32::INFINITY.to_bits() == 0 {
                return Err(Error::NotFinite);
            }
        });
    }
    Ok(())
}
