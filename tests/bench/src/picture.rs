//! The pictures that workloads read and draw over, and their stored forms.

use oorandom::Rand32;
use texlet_reference::{Format, Image};

/// Noise from 0 to 1, the same for the same arguments.
fn white_noise(x: usize, y: usize, seed: usize) -> f64 {
    let place = (seed as u64) << 40 | (y as u64) << 20 | x as u64;
    f64::from(Rand32::new(place.wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29)).rand_float())
}

/// The same with features from `cell` texels wide down to an eighth of that.
fn cloud(x: usize, y: usize, cell: usize, seed: usize) -> f64 {
    let octave = |cell: usize| {
        let [across, down] = [x, y].map(|at| (at % cell) as f64 / cell as f64);
        let corner =
            |right, below| white_noise(x / cell + right, y / cell + below, seed + 16 * cell);
        let row = |below| corner(0, below) * (1.0 - across) + corner(1, below) * across;
        row(0) * (1.0 - down) + row(1) * down
    };
    (0..4)
        .map(|k| octave(cell >> k) * f64::from(8 >> k))
        .sum::<f64>()
        / 15.0
}

/// Coloured clouds with hard-edged rings, a grid and grain, so that no area is flat and no
/// shortcut for flat areas can flatter a figure. Alpha runs from 1 to 254.
pub fn detailed([width, height]: [usize; 2], seed: usize) -> Image {
    Image::from_fn(width, height, |x, y| {
        let radius = (x as f64 - 0.4 * width as f64).hypot(y as f64 - 0.55 * height as f64);
        let ring = if (radius / 14.0).fract() < 0.3 {
            0.25
        } else {
            0.0
        };
        let grid = if x % 32 == 0 || y % 32 == 0 {
            -0.3
        } else {
            0.0
        };
        std::array::from_fn(|channel| {
            let seed = 4 * seed + channel;
            let shade = 1.6 * cloud(x, y, 32, seed) - 0.35 + 0.12 * (white_noise(x, y, seed) - 0.5);
            (255.0 * (shade + ring + grid)).clamp(1.0, 254.0) as u8
        })
    })
}

/// The opaque gradient that a frame holds before a draw.
pub fn gradient([width, height]: [usize; 2]) -> Image {
    Image::from_fn(width, height, |x, y| {
        let [across, down] = [255 * x / width, 255 * y / height].map(|share| share as u8);
        [across, down, 255 - across / 2 - down / 2, 255]
    })
}

/// The palette that opens a payload: even steps of the bits that [`store`] keeps of each channel.
pub fn palette(format: Format) -> Vec<u8> {
    let bits = if format == Format::I4 { 1 } else { 2 };
    let top = (1 << bits) - 1;
    let entry = |index: usize| {
        [2, 1, 0, 3].map(|channel| ((index >> (bits * channel) & top) * 255 / top) as u8)
    };
    (0..format.palette_bytes() / 4).flat_map(entry).collect()
}

pub fn premultiply(image: &mut Image) {
    for [color @ .., alpha] in &mut image.texels {
        *color = color.map(|byte| ((u16::from(byte) * u16::from(*alpha) + 127) / 255) as u8);
    }
}

pub fn rgb565(&[r, g, b, _]: &[u8; 4]) -> u16 {
    u16::from(r >> 3) << 11 | u16::from(g >> 2) << 5 | u16::from(b >> 3)
}

/// One packed level.
pub fn store(image: &Image, format: Format) -> Vec<u8> {
    let texels = image.texels.iter();
    let channels = |order: &[usize]| -> Vec<u8> {
        texels
            .clone()
            .flat_map(|texel| order.iter().map(|&channel| texel[channel]))
            .collect()
    };
    let index = |texel: &[u8; 4], bits: usize| -> u8 {
        (0..4).map(|c| texel[c] >> (8 - bits) << (bits * c)).sum()
    };
    match format {
        Format::Rgba8 => channels(&[0, 1, 2, 3]),
        Format::Bgra8 | Format::Bgrx8 => channels(&[2, 1, 0, 3]),
        Format::Rgb8 => channels(&[0, 1, 2]),
        Format::Bgr8 => channels(&[2, 1, 0]),
        Format::Rg8 => channels(&[0, 1]),
        Format::R8 | Format::L8 => channels(&[0]),
        Format::A8 => channels(&[3]),
        Format::Rgb565 => texels.map(rgb565).flat_map(u16::to_le_bytes).collect(),
        Format::Rgb565Be => texels.map(rgb565).flat_map(u16::to_be_bytes).collect(),
        Format::Rgb565A8 => [store(image, Format::Rgb565), channels(&[3])].concat(),
        Format::I8 => texels.map(|texel| index(texel, 2)).collect(),
        Format::I4 => {
            let pairs = image
                .texels
                .chunks(image.size[0])
                .flat_map(|row| row.chunks(2));
            pairs
                .map(|pair| index(&pair[0], 1) << 4 | index(&pair[pair.len() - 1], 1))
                .collect()
        }
        Format::Bc1 => {
            let opaque = texels.flat_map(|&[r, g, b, _]| [r, g, b, 255]).collect();
            compress(texpresso::Format::Bc1, image.size, opaque)
        }
        Format::Bc1a => compress(texpresso::Format::Bc1, image.size, channels(&[0, 1, 2, 3])),
        Format::Bc2 => compress(texpresso::Format::Bc2, image.size, channels(&[0, 1, 2, 3])),
        Format::Bc3 => compress(texpresso::Format::Bc3, image.size, channels(&[0, 1, 2, 3])),
    }
}

fn compress(format: texpresso::Format, [width, height]: [usize; 2], rgba: Vec<u8>) -> Vec<u8> {
    let params = texpresso::Params {
        algorithm: texpresso::Algorithm::RangeFit,
        ..Default::default()
    };
    let mut blocks = vec![0; format.compressed_size(width, height)];
    format.compress(&rgba, width, height, params, &mut blocks);
    blocks
}
