//! Kernels at a level's edge, where neighbouring texels are not side by side in memory: they read
//! a copy of a strip, two texels across the edge and a few along it.

use core::mem::MaybeUninit;

use super::{Feed, Kernel};
use crate::draw::source::{Axis, Pair, Source, Texels};
use crate::draw::walk::Path;
use crate::format::FormatId;
use crate::sampler::Wrap;

/// The most texels along a strip.
const LENGTH: u32 = 8;

/// What a strip holds of one axis.
struct Cut {
    /// The texels that the first pixel reads.
    pair: Pair,
    /// The strip serves the places from `start` on, for `length`.
    start: i32,
    length: u32,
}

impl Cut {
    /// The cell that a settled place lies in; past a clamped edge, all the cells there.
    #[inline(always)]
    fn cell(axis: &Axis, at: Texels) -> Self {
        let (pair, mut start, mut length) = (axis.pair(at), at.int().to_bits(), 1 << 16);
        if pair.is_flat() && axis.wrap == Wrap::Clamp {
            start = if start < 0 {
                -i32::MAX
            } else {
                axis.interior(1 << 16) as i32
            };
            length = (i32::MAX - start.max(0)) as u32;
        }
        Self {
            pair,
            start,
            length,
        }
    }

    #[inline(always)]
    fn holds(&self, at: Texels) -> bool {
        (at.to_bits().wrapping_sub(self.start) as u32) < self.length
    }
}

impl Kernel {
    /// Paints as many of `pixels` as read one strip, and returns how many: none if the first reads
    /// a border. The path is settled, the feed is in the kernel's format, and `out` has room.
    #[inline(never)]
    pub(super) unsafe fn paint_edge(
        &self,
        source: &Source<'_>,
        path: &Path,
        out: *mut u8,
        pixels: u32,
    ) -> u32 {
        // The strip runs along u if that is in the interior.
        let along = usize::from(path.at[0].to_bits() as u32 >= source.axes[0].interior(1 << 16));
        let (axis, other) = (&source.axes[along], &source.axes[1 - along]);
        let (at, step, other_at, other_step) = (
            path.at[along],
            path.step[along],
            path.at[1 - along],
            path.step[1 - along],
        );
        let (mut run, cross) = (Cut::cell(axis, at), Cut::cell(other, other_at));
        if run.pair.outside() | cross.pair.outside() != 0 {
            return 0;
        }
        let interior = axis.interior(1 << 16);
        let is_long = (at.to_bits() as u32) < interior;
        if is_long {
            let most = (LENGTH - 1) << 16;
            if step < Texels::ZERO {
                run.start = (run.start + (1 << 16) - most as i32).max(0);
            }
            run.length = most.min(interior - run.start as u32);
        }
        let (mut count, mut next, mut other_next) = (1, at + step, other_at + other_step);
        while count < pixels && run.holds(next) && cross.holds(other_next) {
            (count, next, other_next) = (count + 1, next + step, other_next + other_step);
        }

        // From the first texel along the strip: how many there are, and how far apart.
        let (mut first, mut texels, mut apart) = (
            run.pair.first,
            2,
            run.pair.second().wrapping_sub(run.pair.first),
        );
        let mut within = *path;
        within.at = [path.at[0].frac(), path.at[1].frac()];
        if is_long {
            let (low, high) = (at.min(next - step).int(), at.max(next - step));
            (first, texels, apart) = (
                low.to_bits() as u32 >> 16,
                ((high - low).to_bits() as u32 >> 16) + 2,
                1,
            );
            within.at[along] = at - low;
        }
        for (index, pair) in [(along, run.pair), (1 - along, cross.pair)] {
            if pair.is_flat() {
                (within.at[index % 2], within.step[index % 2]) = (Texels::ZERO, Texels::ZERO);
            }
        }

        let mut copies = [MaybeUninit::<u32>::uninit(); LENGTH as usize * 2];
        let strip = Strip {
            along,
            first,
            texels,
            apart,
            cross: cross.pair,
        };
        let (from, to) = (&source.feed, copies.as_mut_ptr().cast::<u8>());
        // Alpha goes after texels that are only two bytes.
        let alphas = to.wrapping_add(size_of_val(&copies) / 2);
        let mut feed = Feed {
            share: from.share,
            alphas,
            ..Feed::of(to, 0)
        };
        // SAFETY: the strip's texels lie in the window, and at most `LENGTH` pairs of them fit the
        // copy. Each of the `count` places then lies in the copy's interior.
        unsafe {
            feed.stride = if self.texel_bytes == 4 {
                strip.copy::<4>(from.texels, from.stride, to)
            } else {
                strip.copy::<2>(from.texels, from.stride, to)
            };
            if self.source == FormatId::Rgb565A8 {
                feed.alpha_stride = strip.copy::<1>(from.alphas, from.alpha_stride, alphas);
            }
            (self.paint)(&within, &feed, out, count as usize);
        }
        count
    }
}

struct Strip {
    /// The axis that it runs along.
    along: usize,
    first: u32,
    /// From two to [`LENGTH`].
    texels: u32,
    /// It wraps round for a step back.
    apart: u32,
    cross: Pair,
}

impl Strip {
    /// Copies its items of `N` bytes, all of which can be read, and returns the copy's stride.
    #[inline(always)]
    unsafe fn copy<const N: usize>(
        &self,
        items: *const u8,
        stride: usize,
        mut to: *mut u8,
    ) -> usize {
        let (pitch, cross_pitch) = if self.along == 0 {
            (N, stride)
        } else {
            (stride, N)
        };
        let (to_pitch, to_cross) = if self.along == 0 {
            (N, LENGTH as usize * N)
        } else {
            (2 * N, N)
        };
        let mut from = items
            .wrapping_add(self.first as usize * pitch + self.cross.first as usize * cross_pitch);
        let across = (self.cross.second() as usize)
            .wrapping_sub(self.cross.first as usize)
            .wrapping_mul(cross_pitch);
        let onward = (self.apart as i32 as usize).wrapping_mul(pitch);
        for _ in 0..self.texels {
            // SAFETY: the caller's promise.
            unsafe {
                *to.cast() = *from.cast::<[u8; N]>();
                *to.add(to_cross).cast() = *from.wrapping_add(across).cast::<[u8; N]>();
            }
            (from, to) = (from.wrapping_add(onward), to.wrapping_add(to_pitch));
        }
        to_pitch.max(to_cross)
    }
}
