//! Anisotropy is the driver's own, so it is judged against supersampled truth and not `sample`.

use std::array::from_fn;

use texlet::{ColorSpace, Draw, Paint, Sampler, Target, TargetFormat, Texture};

use super::picture::Picture;
use crate::{Error, Gpu, Painter, Way};

/// The side of the picture and of the texture.
const SIDE: u32 = 192;
/// Truth is the mean of this many bilinear reads along each side of a pixel.
const SUBSAMPLES: u32 = 16;
/// Where w is less, a pixel covers too many texels for those reads, and is left black.
const LEAST_W: f32 = SIDE as f32 / 16.0;

/// A receding floor drawn with each filter, and the PSNR of each against the truth, in dB.
///
/// ```no_run
/// use texlet_gpu::{Gpu, parity::Floor};
///
/// let floor = Floor::compare(&Gpu::new()?, 45.0)?;
/// println!("the driver reaches {:.1} dB, and texlet {:.1}", floor.driver, floor.exact);
/// # Ok::<(), texlet_gpu::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Floor {
    /// The GPU's sampler, with no anisotropy.
    pub trilinear: f64,
    /// The GPU's sampler, with anisotropy 16.
    pub driver: f64,
    /// The exact way, with anisotropy 16.
    pub exact: f64,
    /// The core's own draw, with anisotropy 16.
    pub cpu: f64,
    /// Side by side: trilinear, the driver, the exact way and the truth.
    pub picture: Picture,
}

impl Floor {
    /// Draws the floor with the camera rolled by so many degrees.
    ///
    /// # Errors
    /// [`Error::Device`].
    pub fn compare(gpu: &Gpu, roll: f32) -> Result<Self, Error> {
        let tiles = tiles();
        let texture = tiles.texture().with_color_space(ColorSpace::Linear);
        let mut mips = vec![0; texture.mips_bytes()];
        let texture = texture.build_mips(&mut mips)?;
        let matrix = matrix(roll);

        let trilinear = Paint::new(TargetFormat::RGB8);
        let anisotropic = Paint {
            sampler: Sampler::DEFAULT.with_anisotropy(16)?,
            ..trilinear
        };
        let on_gpu = |way, paint| {
            drawn(&matrix, |target| {
                let mut painter = Painter::new(gpu, way);
                painter.perspective(&texture, paint, matrix)?;
                painter.render(target)
            })
        };
        let cpu = drawn(&matrix, |target| {
            Ok(Draw::perspective(&texture, &anisotropic, matrix)?.render(target)?)
        })?;
        let panels = [
            on_gpu(Way::Hardware, &trilinear)?,
            on_gpu(Way::Hardware, &anisotropic)?,
            on_gpu(Way::Exact, &anisotropic)?,
            truth(&texture, &matrix),
        ];
        let psnr = |picture| psnr(picture, &panels[3], &matrix);
        Ok(Self {
            trilinear: psnr(&panels[0]),
            driver: psnr(&panels[1]),
            exact: psnr(&panels[2]),
            cpu: psnr(&cpu),
            picture: Picture::side_by_side(&panels),
        })
    }

    /// Whether the exact way beats trilinear and is within 0.7 dB of the core, and the driver
    /// reaches 15 dB. That says only that it drew this floor: WebGPU sets no bar for anisotropy.
    pub fn passes(&self) -> bool {
        self.exact > self.trilinear && (self.exact - self.cpu).abs() <= 0.7 && self.driver >= 15.0
    }
}

/// A checker of 24-texel tiles, with thin lines between them.
fn tiles() -> Picture {
    const TILE: u32 = SIDE / 8;
    Picture::from_fn(SIDE, SIDE, |x, y| match (x / TILE + y / TILE) % 2 {
        _ if (x % TILE).min(y % TILE) < 2 => [240, 150, 30],
        0 => [20, 40, 80],
        _ => [235, 235, 225],
    })
}

/// uv = (X, 192) / (Y + 102), where (X, Y) is from the picture's centre and turned by `roll`.
fn matrix(roll: f32) -> [f32; 9] {
    let ((sin, cos), side) = (roll.to_radians().sin_cos(), SIDE as f32);
    let across = [cos, sin, -side / 2.0 * (cos + sin)];
    let down = [-sin, cos, side / 2.0 * (sin - cos) + side * 17.0 / 32.0];
    bytemuck::cast([across, [0.0, 0.0, side], down])
}

fn project(matrix: &[f32; 9], x: f32, y: f32) -> [f32; 3] {
    [0, 3, 6].map(|row| matrix[row] * x + matrix[row + 1] * y + matrix[row + 2])
}

fn counts(matrix: &[f32; 9], pixel: u32) -> bool {
    project(
        matrix,
        (pixel % SIDE) as f32 + 0.5,
        (pixel / SIDE) as f32 + 0.5,
    )[2] >= LEAST_W
}

fn drawn(
    matrix: &[f32; 9],
    draw: impl FnOnce(&mut Target<'_>) -> Result<(), Error>,
) -> Result<Picture, Error> {
    let mut picture = Picture::from_fn(SIDE, SIDE, |_, _| [0; 3]);
    let bytes = picture.pixels.as_flattened_mut();
    draw(&mut Target::new(TargetFormat::RGB8, SIDE, SIDE, bytes)?)?;
    for (index, pixel) in (0..).zip(&mut picture.pixels) {
        if !counts(matrix, index) {
            *pixel = [0; 3];
        }
    }
    Ok(picture)
}

fn truth(texture: &Texture<'_>, matrix: &[f32; 9]) -> Picture {
    let reads = SUBSAMPLES * SUBSAMPLES;
    Picture::from_fn(SIDE, SIDE, |x, y| {
        if !counts(matrix, y * SIDE + x) {
            return [0; 3];
        }
        let mut sum = [0.0; 3];
        for read in 0..reads {
            let within =
                |pixel: u32, part: u32| pixel as f32 + (part as f32 + 0.5) / SUBSAMPLES as f32;
            let [u, v, w] = project(
                matrix,
                within(x, read % SUBSAMPLES),
                within(y, read / SUBSAMPLES),
            );
            let color = texture.sample(&Sampler::BILINEAR, [u / w, v / w]);
            sum = from_fn(|c| sum[c] + color[c]);
        }
        sum.map(|sum| ColorSpace::Linear.encode(sum / reads as f32))
    })
}

fn psnr(picture: &Picture, truth: &Picture, matrix: &[f32; 9]) -> f64 {
    let bytes = picture
        .pixels
        .as_flattened()
        .iter()
        .zip(truth.pixels.as_flattened());
    let squares: f64 = bytes.map(|(a, b)| f64::from(a.abs_diff(*b)).powi(2)).sum();
    let channels = 3
        * (0..SIDE * SIDE)
            .filter(|&pixel| counts(matrix, pixel))
            .count();
    10.0 * (255.0 * 255.0 * channels as f64 / squares).log10()
}
