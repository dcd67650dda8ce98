//! Fused loops for the commonest draws. Each gives the general path's bits.
//!
//! A kernel reads texels with no checks, so it is only given runs that lie inside their level.
//! A pixel at the level's edge gets its four texels copied side by side, and is then such a run.
#![allow(unsafe_code)]

#[cfg(arm_dsp)]
mod dsp;
mod portable;
pub(crate) mod table;
#[cfg(thumb1)]
mod thumb1;
mod tiles;

use super::walk::{Axis, Reading, Source, Texels, Walk, stays_within};
use crate::color::ColorSpace;
use crate::format::FormatId;
use crate::format::texel::item;
use crate::sampler::{Filter, Wrap};

/// What a kernel does with its texels.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Job {
    /// Copies the nearest.
    Nearest,
    /// Writes a coarse bilinear read.
    Coarse,
    /// Adds a coarse bilinear read to a `Tally`, whatever the target.
    Tally,
    /// Writes a fine bilinear read, taking no notice of alpha.
    Opaque(ColorSpace),
    /// Lays a fine bilinear read, weighted by alpha, over the target.
    Over(ColorSpace),
}

/// Pixels along a straight line of texels. Assembly kernels rely on the order of the fields.
#[derive(Clone, Copy)]
#[repr(C)]
struct Run {
    /// In 16.16 texels from `texels`.
    at: [u32; 2],
    step: [i32; 2],
    texels: *const u8,
    stride: usize,
    out: *mut u8,
    /// At least one.
    pixels: usize,
    alphas: *const u8,
    alpha_stride: usize,
}

type Paint = unsafe extern "C" fn(&Run);

pub(crate) struct Kernel {
    job: Job,
    source: FormatId,
    target: FormatId,
    texel_bytes: u8,
    out_bytes: u8,
    /// The caller promises that each place of the run can be read in the `source` format, with
    /// the texels right of it and below it unless the job is `Nearest`, and that `out` has
    /// `out_bytes` for each pixel.
    paint: Paint,
}

impl Kernel {
    pub fn find(
        tables: &[&'static [Self]],
        job: Job,
        source: FormatId,
        target: FormatId,
    ) -> Option<&'static Self> {
        let mut kernels = tables.iter().flat_map(|table| table.iter());
        kernels.find(|kernel| {
            kernel.source == source
                && kernel.job == job
                && (kernel.target == target || job == Job::Tally)
        })
    }

    /// Whether it reads `source` in place.
    #[inline(always)]
    pub fn reads(&self, source: &Source<'_>) -> bool {
        self.source == source.level.format.id()
    }

    /// Paints `pixels` into `out`, or those before the first that reads the border. Returns how
    /// many it painted.
    #[inline(never)]
    pub fn run(
        &self,
        source: &Source<'_>,
        reading: Reading,
        walk: &mut Walk,
        out: &mut [u8],
        pixels: u32,
    ) -> u32 {
        if !self.reads(source) || out.len() < pixels as usize * usize::from(self.out_bytes) {
            return 0;
        }
        let (storage, [across, down]) = (&source.level.storage, &source.axes);
        // Taken from the job and not from `reading`, since soundness rests on it.
        let filter = if self.job == Job::Nearest {
            Filter::Nearest
        } else {
            Filter::Linear
        };
        let interior = [across.interior(filter), down.interior(filter)];
        let mut run = Run {
            at: [0; 2],
            step: [0; 2],
            texels: storage.pixels.as_ptr(),
            stride: storage.stride,
            out: out.as_mut_ptr(),
            pixels: 0,
            alphas: storage.extra.as_ptr(),
            alpha_stride: storage.extra_stride,
        };
        let mut left = pixels;
        while left > 0 {
            let mut count = left.min(walk.straight);
            let (mut at, mut step) = (walk.at, walk.step);
            if !(stays_within(at[0], step[0], count, interior[0])
                && stays_within(at[1], step[1], count, interior[1]))
            {
                count = interior_run(
                    across,
                    reading,
                    interior[0],
                    &mut walk.at[0],
                    &mut at[0],
                    &mut step[0],
                    count,
                );
                count = interior_run(
                    down,
                    reading,
                    interior[1],
                    &mut walk.at[1],
                    &mut at[1],
                    &mut step[1],
                    count,
                );
            }
            if count > 0 {
                run.at = [
                    at[0].to_bits() as u32 + (across.first << 16),
                    at[1].to_bits() as u32 + (down.first << 16),
                ];
                run.step = [step[0].to_bits(), step[1].to_bits()];
                run.pixels = count as usize;
                // SAFETY: the run's first and last places lie in the interior of a window of a
                // level in the kernel's format, and `out` was checked for all `pixels`.
                unsafe { (self.paint)(&run) };
            } else if self.paint_edge_pixel(source, walk, run.out) {
                count = 1;
            } else {
                break;
            }
            walk.advance(count);
            run.out = run
                .out
                .wrapping_add(count as usize * usize::from(self.out_bytes));
            left -= count;
        }
        pixels - left
    }

    /// Paints one pixel from a copy of its wrapped texels, unless one of them is the border.
    /// `out` has room for it.
    #[inline(never)]
    fn paint_edge_pixel(&self, source: &Source<'_>, walk: &mut Walk, out: *mut u8) -> bool {
        let (columns, outside_x) = source.axes[0].texel_pair(&mut walk.at[0]);
        let (rows, outside_y) = source.axes[1].texel_pair(&mut walk.at[1]);
        if outside_x | outside_y != 0 {
            return false;
        }
        let storage = &source.level.storage;
        let (mut texels, mut alphas) = ([0_u32; 4], [0_u32; 4]);
        let (bytes, alpha_bytes) = (
            bytemuck::must_cast_mut(&mut texels),
            bytemuck::must_cast_mut(&mut alphas),
        );
        match self.texel_bytes {
            2 => copy_quad::<2>(storage.pixels, storage.stride, columns, rows, bytes),
            3 => copy_quad::<3>(storage.pixels, storage.stride, columns, rows, bytes),
            _ => copy_quad::<4>(storage.pixels, storage.stride, columns, rows, bytes),
        }
        if self.source == FormatId::Rgb565A8 {
            copy_quad::<1>(
                storage.extra,
                storage.extra_stride,
                columns,
                rows,
                alpha_bytes,
            );
        }
        let run = Run {
            at: [
                walk.at[0].frac().to_bits() as u32,
                walk.at[1].frac().to_bits() as u32,
            ],
            step: [0; 2],
            texels: texels.as_ptr().cast(),
            stride: 8,
            out,
            pixels: 1,
            alphas: alphas.as_ptr().cast(),
            alpha_stride: 8,
        };
        // SAFETY: the one place lies in the first of 2×2 texels of the kernel's format.
        unsafe { (self.paint)(&run) };
        true
    }
}

/// Copies 2×2 items of `N` bytes into rows that start eight bytes apart.
#[inline(always)]
fn copy_quad<const N: usize>(
    bytes: &[u8],
    stride: usize,
    columns: [u32; 2],
    rows: [u32; 2],
    out: &mut [[u8; 8]; 2],
) {
    for (out, y) in out.iter_mut().zip(rows) {
        for (out, x) in out.as_chunks_mut::<N>().0.iter_mut().zip(columns) {
            *out = *item(bytes, stride, x, y);
        }
    }
}

/// How many of `pixels` stay in the interior along one axis, once `place` is settled. They go
/// from `at` by `step`, which are reflected in a mirrored copy of the texture.
#[inline(never)]
fn interior_run(
    axis: &Axis,
    reading: Reading,
    interior: u32,
    place: &mut Texels,
    at: &mut Texels,
    step: &mut Texels,
    pixels: u32,
) -> u32 {
    *place = axis.settle(*place);
    *at = *place;
    if axis.wrap == Wrap::Mirror && *at < Texels::ZERO {
        (*at, *step) = (reading.reflect(*at), -*step);
    }
    let start = at.to_bits() as u32;
    if pixels == 0 || start >= interior {
        return 0;
    }
    if stays_within(*at, *step, pixels, interior) {
        return pixels;
    }
    let room = if *step > Texels::ZERO {
        interior - 1 - start
    } else {
        start
    };
    room.checked_div(step.to_bits().unsigned_abs())
        .map_or(pixels, |steps| pixels.min(steps + 1))
}
