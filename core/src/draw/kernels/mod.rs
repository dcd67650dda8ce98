//! Fused loops for the commonest draws. Each gives the general path's bits.
//!
//! A kernel reads texels with no checks, so it is only given paths that lie inside their level.
//! A pixel at the level's edge gets its four texels copied side by side, and is then such a path.
#![allow(unsafe_code)]

#[cfg(arm_dsp)]
mod dsp;
mod portable;
pub(crate) mod table;
#[cfg(thumb1)]
mod thumb1;
mod tiles;

use super::walk::{Path, Reading, Source, Texels, Walk};
use crate::color::ColorSpace;
use crate::format::FormatId;
use crate::sampler::{Filter, Wrap};

/// Whether kernels can read rows so far apart. The DSP ones find a row with a 16-bit multiply.
pub(crate) const fn takes_stride(stride: usize) -> bool {
    !cfg!(arm_dsp) || stride <= i16::MAX as usize
}

/// What a kernel does with its texels.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Job {
    /// Copies the nearest.
    Nearest,
    /// Writes a coarse bilinear read.
    Coarse,
    /// Lays a coarse bilinear read over the target, by a share.
    Fade,
    /// Adds a coarse bilinear read to a `Tally`, whatever the target.
    Tally,
    /// Writes a fine bilinear read, taking no notice of alpha.
    Opaque(ColorSpace),
    /// Lays a fine bilinear read, weighted by alpha, over the target.
    Over(ColorSpace),
}

/// What a kernel reads. Assembly kernels rely on the order of the fields.
#[derive(Clone, Copy)]
#[repr(C)]
struct Feed {
    /// The texel at place (0, 0).
    texels: *const u8,
    /// One that kernels [take](takes_stride).
    stride: usize,
    /// For [`Job::Fade`], out of 256.
    share: u32,
    alphas: *const u8,
    alpha_stride: usize,
}

/// Paints one pixel or more. The caller promises that the feed has a texel of the kernel's format
/// at each of their places, and right of it and below it unless the job is `Nearest`; and that the
/// output has room for them, aligned if they are tallies.
type Paint = unsafe extern "C" fn(&Path, &Feed, *mut u8, usize);

pub(crate) struct Kernel {
    job: Job,
    source: FormatId,
    target: FormatId,
    texel_bytes: u8,
    /// log2 of the bytes that it writes a pixel.
    out_log: u8,
    paint: Paint,
}

impl Kernel {
    #[inline(never)]
    pub fn find(
        tables: &[&'static [Self]],
        job: Job,
        source: FormatId,
        target: FormatId,
    ) -> Option<&'static Self> {
        let suits = |kernel: &&Self| {
            kernel.source == source
                && kernel.job == job
                && (kernel.target == target || job == Job::Tally)
        };
        tables.iter().find_map(|table| table.iter().find(suits))
    }

    #[inline(always)]
    pub fn pixels_in(&self, out: &[u8]) -> usize {
        out.len() >> self.out_log
    }

    /// Paints `out` from its start, until a pixel that the general path must take, and returns
    /// the rest.
    #[inline(never)]
    pub fn run<'o>(
        &self,
        source: &Source<'_>,
        reading: Reading,
        walk: &mut Walk,
        share: u32,
        out: &'o mut [u8],
    ) -> &'o mut [u8] {
        let (storage, [across, down]) = (&source.level.storage, &source.axes);
        let misaligned = self.job == Job::Tally && !out.as_ptr().cast::<u32>().is_aligned();
        if self.source != source.level.format.id() || !takes_stride(storage.stride) || misaligned {
            return out;
        }
        // Taken from the job and not from `reading`, since soundness rests on it.
        let filter = if self.job == Job::Nearest {
            Filter::Nearest
        } else {
            Filter::Linear
        };
        let interior = [across.interior(filter), down.interior(filter)];
        let (x, y) = (across.first as usize, down.first as usize);
        let feed = Feed {
            texels: storage
                .pixels
                .as_ptr()
                .wrapping_add(y * storage.stride + x * usize::from(self.texel_bytes)),
            stride: storage.stride,
            share,
            alphas: storage
                .extra
                .as_ptr()
                .wrapping_add(y * storage.extra_stride + x),
            alpha_stride: storage.extra_stride,
        };
        let (mut next, mut left) = (out.as_mut_ptr(), self.pixels_in(out) as u32);
        while left > 0 {
            let mut count = walk.straight(left);
            if walk.path.stays_within(0, count, interior[0])
                && walk.path.stays_within(1, count, interior[1])
            {
                // SAFETY: the path's ends lie in the interior of a window of a level in the
                // kernel's format, and `next` has room for `left` pixels.
                unsafe { (self.paint)(&walk.path, &feed, next, count as usize) };
            } else {
                // SAFETY: `feed` and `interior` are those of `source`, and `next` is as above.
                count = unsafe {
                    self.paint_to_edge(
                        source,
                        reading,
                        &mut walk.path,
                        &feed,
                        &interior,
                        next,
                        count,
                    )
                };
                if count == 0 {
                    break;
                }
            }
            walk.advance(count);
            (next, left) = (
                next.wrapping_add((count as usize) << self.out_log),
                left - count,
            );
        }
        let painted = out.len().saturating_sub((left as usize) << self.out_log);
        out.get_mut(painted..).unwrap_or_default()
    }

    /// Settles a path that leaves the interior, and paints as far as it then stays there, or else
    /// one pixel at the edge. Returns how many it painted of `pixels`, for which `out` has room.
    #[inline(never)]
    #[expect(clippy::too_many_arguments, reason = "it is the cold half of one loop")]
    unsafe fn paint_to_edge(
        &self,
        source: &Source<'_>,
        reading: Reading,
        path: &mut Path,
        feed: &Feed,
        interior: &[u32; 2],
        out: *mut u8,
        mut pixels: u32,
    ) -> u32 {
        // In a mirrored copy of the texture, this is the path's reflection.
        let mut inner = *path;
        for (index, axis) in source.axes.iter().enumerate() {
            let (at, step, interior) = (
                &mut inner.at[index % 2],
                &mut inner.step[index % 2],
                interior[index % 2],
            );
            if axis.is_crowded(*step) {
                return 0;
            }
            if at.to_bits() as u32 >= axis.interior(Filter::Nearest) && axis.repeats() {
                *at = axis.settle(*at);
                path.at[index % 2] = *at;
                if axis.wrap == Wrap::Mirror && *at < Texels::ZERO {
                    (*at, *step) = (reading.reflect(*at), -*step);
                }
            }
            let start = at.to_bits() as u32;
            if start >= interior {
                // SAFETY: the caller's promises are passed on.
                return unsafe { self.paint_edge_pixel(source, path, feed, out) };
            }
            let (room, length) = (
                if *step > Texels::ZERO {
                    interior - 1 - start
                } else {
                    start
                },
                step.to_bits().unsigned_abs(),
            );
            if length * (pixels - 1) > room {
                pixels = room.checked_div(length).unwrap_or(0) + 1;
            }
        }
        // SAFETY: on each axis the path starts in the interior, and has been cut to end there.
        unsafe { (self.paint)(&inner, feed, out, pixels as usize) };
        pixels
    }

    /// Paints one pixel from a copy of its wrapped texels, unless one of them is the border, and
    /// returns how many it painted. `feed` is that of `source`.
    #[inline(never)]
    unsafe fn paint_edge_pixel(
        &self,
        source: &Source<'_>,
        path: &mut Path,
        feed: &Feed,
        out: *mut u8,
    ) -> u32 {
        let mut pairs = [[0; 2]; 2];
        for ((axis, at), pair) in source.axes.iter().zip(&mut path.at).zip(&mut pairs) {
            let ([first, second], 0) = axis.texel_pair(at) else {
                return 0;
            };
            *pair = [
                (first - axis.first) as usize,
                (second - axis.first) as usize,
            ];
        }
        let (mut texels, mut alphas) = ([0_u32; 4], [0_u32; 3]);
        // SAFETY: the pairs lie in the window, which the feed holds in the kernel's format.
        unsafe {
            if self.texel_bytes == 4 {
                copy_quad::<4>(feed.texels, feed.stride, &pairs, texels.as_mut_ptr().cast());
            } else {
                copy_quad::<2>(feed.texels, feed.stride, &pairs, texels.as_mut_ptr().cast());
            }
            if self.source == FormatId::Rgb565A8 {
                copy_quad::<1>(
                    feed.alphas,
                    feed.alpha_stride,
                    &pairs,
                    alphas.as_mut_ptr().cast(),
                );
            }
        }
        let copy = Feed {
            texels: texels.as_ptr().cast(),
            stride: 8,
            share: feed.share,
            alphas: alphas.as_ptr().cast(),
            alpha_stride: 8,
        };
        let within = Path {
            at: [path.at[0].frac(), path.at[1].frac()],
            step: path.step,
        };
        // SAFETY: the one place lies in the first of 2×2 texels of the kernel's format.
        unsafe { (self.paint)(&within, &copy, out, 1) };
        1
    }
}

/// Copies the items of `N` bytes at two columns of two rows, all of which can be read, into rows
/// that start eight bytes apart.
#[inline(always)]
unsafe fn copy_quad<const N: usize>(
    items: *const u8,
    stride: usize,
    [columns, rows]: &[[usize; 2]; 2],
    out: *mut u8,
) {
    let copy = |column: usize, row: usize| {
        // SAFETY: the caller's promise.
        unsafe {
            *out.add(row * 8 + column * N).cast() = *items
                .add(rows[row] * stride + columns[column] * N)
                .cast::<[u8; N]>()
        };
    };
    copy(0, 0);
    copy(1, 0);
    copy(0, 1);
    copy(1, 1);
}
