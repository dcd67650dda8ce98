//! Sizes and strides whose products do not fit a 32-bit `usize`. Firmware must refuse whatever the
//! host does.

use texlet::{Dds, Format, MAX_SIZE, Planes, Target, TargetFormat, Texture};
use texlet_conformance::Dice;

/// Numbers that claim a texture, a target and a DDS file in a buffer of a few kilobytes.
#[derive(Debug)]
pub struct Claims {
    format: Format,
    target: TargetFormat,
    size: [u32; 2],
    strides: [u32; 2],
    levels: u32,
    is_cube: bool,
}

impl Claims {
    pub const BUFFER_BYTES: usize = 4096;

    pub fn roll(dice: &mut Dice) -> Self {
        let sides = [
            1,
            2,
            3,
            4,
            5,
            9,
            MAX_SIZE,
            MAX_SIZE,
            1 << 16,
            1 << 30,
            u32::MAX,
        ];
        let size = [(); 2].map(|()| dice.pick(&sides));
        // The rows before the last then come to just over 2^32 bytes.
        let wrapping = (u32::MAX / (size[1] - 1).max(2)).wrapping_add(dice.between(1, 39));
        // A lone row, of texels or blocks, fits any stride, but none may pass `isize::MAX`.
        let most = if size[1] > 4 {
            u32::MAX
        } else {
            i32::MAX as u32
        };
        Self {
            format: dice.pick(Format::ALL),
            target: dice.pick(TargetFormat::ALL),
            size,
            strides: [(); 2].map(|()| dice.pick(&[64, 64, wrapping, wrapping, u32::MAX]).min(most)),
            levels: dice.pick(&[1, 1, 2, 15, u32::MAX]),
            is_cube: dice.one_in(2),
        }
    }

    /// Whether each view of `buffer` is accepted.
    pub fn accepted(&self, buffer: &mut [u8]) -> [bool; 4] {
        let ([width, height], [stride, extra_stride]) =
            (self.size, self.strides.map(|stride| stride as usize));
        for (bytes, word) in buffer.as_chunks_mut().0.iter_mut().zip(self.dds_header()) {
            *bytes = word.to_le_bytes();
        }
        let planes = Planes {
            format: self.format,
            width,
            height,
            pixels: buffer,
            stride,
            extra: buffer,
            extra_stride,
        };
        [
            Texture::from_levels(self.format, width, height, self.levels, buffer).is_ok(),
            Texture::from_planes(&planes).is_ok(),
            Dds::parse(buffer).is_ok_and(|dds| dds.texture().is_ok() || dds.cube().is_ok()),
            Target::with_stride(self.target, width, height, stride, buffer).is_ok(),
        ]
    }

    /// The header of a BGRA8 file that states its pitch.
    fn dds_header(&self) -> [u32; 32] {
        let ([width, height], mut words) = (self.size, [0; 32]);
        let magic = u32::from_le_bytes(*b"DDS ");
        words[..8].copy_from_slice(&[
            magic,
            124,
            0x2_100f,
            height,
            width,
            self.strides[0],
            0,
            self.levels,
        ]);
        words[19..27].copy_from_slice(&[32, 0x41, 0, 32, 0xff_0000, 0xff00, 0xff, 0xff00_0000]);
        words[28] = 0xfe00 * u32::from(self.is_cube);
        words
    }
}
