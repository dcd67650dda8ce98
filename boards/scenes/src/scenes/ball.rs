//! A mirror ball, as a picture of a cube's reflection. Each pixel is one read, in integers.

use core::array::from_fn;

use texlet::{Cube, Sampler};

use crate::command::Renderer;
use crate::geometry::Rotation;

const RADIUS: usize = 58;
pub const SIDE: usize = 2 * RADIUS;

/// A point on the ball. Lengths are in half pixels, so pixel centres are whole.
#[derive(Clone, Copy)]
struct Spot {
    /// Towards the viewer.
    height: u8,
    /// How much of the pixel the ball covers.
    coverage: u8,
}

/// The sphere is a little larger than its outline, as the very rim would only show noise.
const SPHERE: i32 = 2 * RADIUS as i32 + 4;

/// One quarter of the ball, from its centre outwards.
static QUARTER: [[Spot; RADIUS]; RADIUS] = {
    let mut spots = [[Spot {
        height: 0,
        coverage: 0,
    }; RADIUS]; RADIUS];
    let mut index = 0;
    while index < RADIUS * RADIUS {
        let (column, row) = (index % RADIUS, index / RADIUS);
        let square = ((2 * column + 1).pow(2) + (2 * row + 1).pow(2)) as u32;
        // In 256ths of a pixel.
        let inside = (RADIUS as u32 * 256).saturating_sub((square << 14).isqrt());
        spots[row][column] = Spot {
            height: (SPHERE.pow(2) as u32).saturating_sub(square).isqrt() as u8,
            coverage: if inside < 255 { inside as u8 } else { 255 },
        };
        index += 1;
    }
    spots
};

/// Fills `pixels` with the RGBA of the ball, as a distant camera turned by `rotation` sees it.
pub fn reflect<R: Renderer>(
    cube: &Cube<'_>,
    sampler: &Sampler,
    rotation: &Rotation,
    renderer: &mut R,
    pixels: &mut [[u8; 4]],
) -> Result<(), R::Error> {
    let [right, up, back] = rotation
        .0
        .map(|axis| axis.map(|part| (part * 4096.0) as i32));
    let mut directions = [[0; 3]; SIDE];
    for (row, pixels) in pixels.chunks_exact_mut(SIDE).enumerate() {
        let y = SIDE as i32 - 1 - 2 * row as i32;
        let spots = &QUARTER[y.unsigned_abs() as usize / 2];
        let half = spots.partition_point(|spot| spot.coverage > 0);
        let spots = || spots[..half].iter().rev().chain(&spots[..half]);
        let upward = up.map(|part| y * part);
        let mut x = 1 - 2 * half as i32;
        for (direction, spot) in directions.iter_mut().zip(spots()) {
            // Twice the normal's part along `back`, less `back`.
            let z = i32::from(spot.height);
            *direction = from_fn(|i| {
                2 * z * (x * right[i] + upward[i] + z * back[i]) - SPHERE.pow(2) * back[i]
            });
            x += 2;
        }

        pixels.fill([0; 4]);
        let covered = &mut pixels[RADIUS - half..RADIUS + half];
        renderer.read_cube(cube, sampler, &directions[..2 * half], covered)?;
        for (pixel, spot) in covered.iter_mut().zip(spots()) {
            // Darker towards the rim, which would otherwise vanish into the sky that it reflects.
            let shade = (96 + 2 * u32::from(spot.height)).min(248);
            let color = u32::from_le_bytes(*pixel);
            let lanes = |mask: u32| (((color & mask) * shade) >> 8) & mask;
            *pixel =
                (lanes(0xff_00ff) | lanes(0xff00) | u32::from(spot.coverage) << 24).to_le_bytes();
        }
    }
    Ok(())
}
