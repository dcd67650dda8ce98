//! A small level that repeats is mostly seams. Several copies of it side by side, with its first
//! column and row once more after them, have none.
#![allow(unsafe_code)]

use crate::draw::pixel::types::Texels;
use crate::rolled::keep_rolled;

/// The most texels on a side of all the copies.
const MOST_SIDE: u32 = 16;

/// How many texels of copies to make along each axis, if any fit in `room` bytes.
#[inline(always)]
pub(super) fn sides(size: [u32; 2], texel_bytes: u32, room: u32) -> Option<[u32; 2]> {
    let fits = |[width, height]: [u32; 2]| {
        width.max(height) <= MOST_SIDE && (width + 1) * (height + 1) * texel_bytes <= room
    };
    let mut sides = Some(size).filter(|&size| fits(size))?;
    loop {
        let [width, height] = sides;
        let doubled = if width <= height {
            [2 * width, height]
        } else {
            [width, 2 * height]
        };
        if !fits(doubled) {
            return Some(sides);
        }
        sides = doubled;
    }
}

/// Makes the copies in `room`, and makes `texels` those. The caller promises that `texels` has a
/// level of this size, and that the room is what [`sides`] was told.
#[inline(always)]
pub(super) unsafe fn repeat(
    texels: &mut Texels,
    size: [u32; 2],
    sides: [u32; 2],
    texel_bytes: u32,
    room: *mut u8,
) {
    // SAFETY: the caller's promises.
    unsafe {
        let end = repeat_plane(
            &mut texels.texels,
            &mut texels.stride,
            [size, sides],
            texel_bytes,
            room,
        );
        if texels.extra_stride != 0 {
            repeat_plane(
                &mut texels.extra,
                &mut texels.extra_stride,
                [size, sides],
                1,
                end,
            );
        }
    }
}

/// The same for one plane. It returns the end of the copies.
#[inline(never)]
unsafe fn repeat_plane(
    plane: &mut *const u8,
    stride: &mut usize,
    [size, sides]: [[u32; 2]; 2],
    bytes: u32,
    mut out: *mut u8,
) -> *mut u8 {
    let (period, length) = (
        (size[0] * bytes) as usize,
        ((sides[0] + 1) * bytes) as usize,
    );
    let (level, level_stride) = (
        core::mem::replace(plane, out),
        core::mem::replace(stride, length),
    );
    let mut y = 0;
    for _ in 0..=sides[1] {
        let mut x = 0;
        for _ in 0..length {
            keep_rolled();
            // SAFETY: the caller's promises.
            unsafe { out.write(level.add(y * level_stride + x).read()) };
            (out, x) = (out.wrapping_add(1), if x + 1 == period { 0 } else { x + 1 });
        }
        y = if y + 1 == size[1] as usize { 0 } else { y + 1 };
    }
    out
}
