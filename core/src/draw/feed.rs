//! Texels as kernels read them.

use crate::format::Storage;
use crate::level::Level;

/// Whether kernels can read rows so far apart. The DSP ones find a row with a 16-bit multiply.
pub(crate) const fn takes_strides(storage: &Storage<'_>) -> bool {
    !cfg!(arm_dsp) || storage.stride | storage.extra_stride <= i16::MAX as usize
}

/// What a kernel reads. Assembly kernels rely on the order of the fields.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Feed {
    /// The texel at place (0, 0).
    pub texels: *const u8,
    /// One that kernels [take](takes_strides).
    pub stride: usize,
    /// For a kernel that fades, out of 256.
    pub share: u32,
    pub alphas: *const u8,
    pub alpha_stride: usize,
}

impl Feed {
    pub const NOTHING: Self = Self::of(core::ptr::null(), 0);

    pub const fn of(texels: *const u8, stride: usize) -> Self {
        Self {
            texels,
            stride,
            share: 0,
            alphas: core::ptr::null(),
            alpha_stride: 0,
        }
    }

    /// A level's texels from (`x`, `y`) on.
    #[inline(always)]
    pub fn new(level: &Level<'_>, x: u32, y: u32) -> Self {
        let (storage, row) = (&level.storage, y as usize);
        Self {
            alphas: storage
                .extra
                .as_ptr()
                .wrapping_add(row * storage.extra_stride + x as usize),
            alpha_stride: storage.extra_stride,
            ..Self::of(
                storage
                    .pixels
                    .as_ptr()
                    .wrapping_add(row * storage.stride + level.format.row_bytes(x)),
                storage.stride,
            )
        }
    }
}
