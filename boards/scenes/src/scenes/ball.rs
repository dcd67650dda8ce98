//! A mirror ball, as a picture of a cube's reflection. Each pixel is one read, in integers.

use texlet::{Cube, Sampler};

use crate::command::Renderer;
use crate::geometry::Rotation;

const RADIUS: usize = 52;
pub const SIDE: usize = 2 * RADIUS;

/// A pixel of the ball. Lengths are in half pixels, so pixel centres are whole.
#[derive(Clone, Copy)]
struct Spot {
    /// Towards the viewer.
    height: u8,
    /// In 256ths. The rim is darker, or it would vanish into the sky that it reflects.
    brightness: u8,
    /// How much of the pixel the ball covers.
    coverage: u8,
}

/// The sphere's radius. It is a little over the outline's, as the very rim would only show noise.
const SPHERE: i32 = SIDE as i32 + 4;

/// The rows from the ball's middle outwards.
static ROWS: [[Spot; SIDE]; RADIUS] = {
    let mut rows = [[spot(0, 0); SIDE]; RADIUS];
    let mut index = 0;
    while index < RADIUS * SIDE {
        let (column, row) = (index % SIDE, index / SIDE);
        rows[row][column] = spot(2 * column as i32 + 1 - SIDE as i32, 2 * row as i32 + 1);
        index += 1;
    }
    rows
};

const fn spot(x: i32, y: i32) -> Spot {
    let square = (x * x + y * y) as u32;
    let height = (SPHERE.pow(2) as u32).saturating_sub(square).isqrt() as u8;
    // In 256ths of a pixel.
    let inside = (RADIUS as u32 * 256).saturating_sub((square << 14).isqrt());
    Spot {
        height,
        brightness: height.saturating_mul(2).saturating_add(96),
        coverage: if inside < 255 { inside as u8 } else { 255 },
    }
}

/// Fills `pixels` with the RGBA of the ball, as a distant camera turned by `rotation` sees it.
pub fn reflect<R: Renderer>(
    cube: &Cube<'_>,
    sampler: &Sampler,
    rotation: &Rotation,
    renderer: &mut R,
    pixels: &mut [u32],
) -> Result<(), R::Error> {
    let axes = rotation
        .0
        .map(|axis| axis.map(|part| (part * 4096.0) as i32));
    let mut directions = [[0; 3]; SIDE];
    pixels.fill(0);
    for (row, pixels) in pixels.chunks_exact_mut(SIDE).enumerate() {
        let y = SIDE as i32 - 1 - 2 * row as i32;
        let spots = &ROWS[y.unsigned_abs() as usize / 2];
        let margin = spots[..RADIUS].partition_point(|spot| spot.coverage == 0);
        let covered = margin..SIDE - margin;
        let (spots, pixels) = (&spots[covered.clone()], &mut pixels[covered.clone()]);
        let directions = &mut directions[covered];
        aim(directions, spots, y, &axes);
        renderer.read_cube(cube, sampler, directions, bytemuck::cast_slice_mut(pixels))?;
        shade(pixels, spots);
    }
    Ok(())
}

/// Mirrors the line of sight, `back`, about the normal at each spot of a row.
///
/// It takes one axis at a time and is not inlined, so that a Cortex-M0+ has registers enough.
#[inline(never)]
fn aim(directions: &mut [[i32; 3]], spots: &[Spot], y: i32, [right, up, back]: &[[i32; 3]; 3]) {
    for axis in 0..3 {
        let mut across = (1 - spots.len() as i32) * right[axis] + y * up[axis];
        let (step, back) = (2 * right[axis], back[axis]);
        for (direction, spot) in directions.iter_mut().zip(spots) {
            let z = i32::from(spot.height);
            direction[axis] = z * (across + z * back) - SPHERE.pow(2) / 2 * back;
            across += step;
        }
    }
}

#[inline(never)]
fn shade(pixels: &mut [u32], spots: &[Spot]) {
    for (pixel, spot) in pixels.iter_mut().zip(spots) {
        let lanes =
            |mask: u32| (((u32::from_le(*pixel) & mask) * u32::from(spot.brightness)) >> 8) & mask;
        *pixel = (lanes(0xff_00ff) | lanes(0xff00) | u32::from(spot.coverage) << 24).to_le();
    }
}
