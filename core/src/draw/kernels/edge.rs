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

/// A path along one axis, and the places on it that a strip serves.
struct Cut {
    /// The texels that the first pixel reads.
    pair: Pair,
    /// The place from the first that is served, and how many are.
    at: u32,
    length: u32,
    step: i32,
}

impl Cut {
    /// The cell that a settled place lies in; past a clamped edge, all the cells there.
    #[inline(always)]
    fn cell(axis: &Axis, at: Texels, step: Texels) -> Self {
        let mut cut = Self {
            pair: axis.pair(at),
            at: at.frac().to_bits() as u32,
            length: 1 << 16,
            step: step.to_bits(),
        };
        if cut.pair.is_flat() && axis.wrap == Wrap::Clamp {
            let start = if at < Texels::ZERO {
                1 << 31
            } else {
                axis.interior(1 << 16)
            };
            (cut.at, cut.length) = ((at.to_bits() as u32).wrapping_sub(start), 1 << 31);
        }
        cut
    }

    /// Where the path starts in the strip, and its step.
    #[inline(always)]
    fn in_strip(&self) -> (Texels, Texels) {
        let (at, step) = if self.pair.is_flat() {
            (0, 0)
        } else {
            (self.at as i32, self.step)
        };
        (Texels::from_bits(at), Texels::from_bits(step))
    }
}

impl Kernel {
    /// Paints one pixel of RGB565, with both axes clamped. The feed is in the kernel's format, up
    /// to the `lasts` column and row.
    // A frame of its own would take a Cortex-M0+ past its stack.
    #[cfg_attr(thumb1, inline(always))]
    #[cfg_attr(not(thumb1), inline(never))]
    pub(super) unsafe fn paint_clamped(
        &self,
        feed: &Feed,
        lasts: &[usize; 2],
        pixel: &mut [u8; 2],
        [u, v]: [Texels; 2],
    ) {
        let at = [u.max(Texels::ZERO), v.max(Texels::ZERO)];
        let last = |axis: usize| lasts[axis];
        let is_last = |axis: usize| at[axis].to_bits() as usize >> 16 >= last(axis);
        let y = (at[1].to_bits() as usize >> 16).min(last(1));
        // The last row is read twice, by a stride of zero.
        let down = usize::from(!is_last(1));
        let mut path = Path {
            at: [at[0], at[1].frac() * down as i32],
            step: [Texels::ZERO; 2],
        };
        let mut feed = Feed {
            texels: feed.texels.wrapping_add(y * feed.stride),
            stride: down * feed.stride,
            share: feed.share,
            alphas: feed.alphas.wrapping_add(y * feed.alpha_stride),
            alpha_stride: down * feed.alpha_stride,
        };
        let (texels, alphas): ([u32; 4], [u8; 4]);
        // SAFETY: the four texels lie in the window of a feed in the kernel's format, or are copies
        // of two that do.
        unsafe {
            // The last column gives the next no weight, but has no next to read.
            if is_last(0) {
                let size = usize::from(self.texel_bytes);
                let texel = |down: usize| {
                    let at = feed.texels.add(last(0) * size + down);
                    if size == 4 {
                        at.cast::<u32>().read_unaligned()
                    } else {
                        u32::from(at.cast::<u16>().read_unaligned()) * 0x1_0001
                    }
                };
                texels = [texel(0), 0, texel(feed.stride), 0];
                (feed.texels, feed.stride, path.at[0]) = (texels.as_ptr().cast(), 8, Texels::ZERO);
                if self.source == FormatId::Rgb565A8 {
                    let alpha = |down: usize| *feed.alphas.add(last(0) + down);
                    alphas = [alpha(0), 0, alpha(feed.alpha_stride), 0];
                    (feed.alphas, feed.alpha_stride) = (alphas.as_ptr(), 2);
                }
            }
            (self.paint)(&path, &feed, pixel.as_mut_ptr(), 1);
        }
    }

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
        let along_u = (path.at[0].to_bits() as u32) < source.axes[0].interior(1 << 16);
        let cell = |index: usize| Cut::cell(&source.axes[index], path.at[index], path.step[index]);
        let (mut run, cross) = (cell(usize::from(!along_u)), cell(usize::from(along_u)));
        if run.pair.outside() | cross.pair.outside() != 0 {
            return 0;
        }
        let mut strip = Strip {
            along_u,
            first: run.pair.first,
            texels: 2,
            apart: run.pair.second().wrapping_sub(run.pair.first),
            cross: cross.pair,
        };
        // Where texels are side by side, the strip may go on for more cells the way that it leads.
        let mut cells_before = 0;
        if strip.apart == 1 {
            let cells_after = source.axes[usize::from(!along_u)].count() - 2 - strip.first;
            let more = if run.step < 0 {
                strip.first
            } else {
                cells_after
            }
            .min(LENGTH - 2);
            cells_before = if run.step < 0 { more } else { 0 };
            run.length += more << 16;
        }
        let (mut count, mut last, mut across) = (1, run.at + (cells_before << 16), cross.at);
        while count < pixels {
            let next = last.wrapping_add_signed(run.step);
            across = across.wrapping_add_signed(cross.step);
            if next >= run.length || across >= cross.length {
                break;
            }
            (count, last) = (count + 1, next);
        }
        if strip.apart == 1 {
            let back = cells_before.saturating_sub(last >> 16);
            (strip.first, run.at) = (strip.first - back, run.at + (back << 16));
            strip.texels += (last >> 16).abs_diff(cells_before);
        }
        let ((u, du), (v, dv)) = if along_u {
            (run.in_strip(), cross.in_strip())
        } else {
            (cross.in_strip(), run.in_strip())
        };

        let mut copies = [MaybeUninit::<u32>::uninit(); LENGTH as usize * 2];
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
            feed.stride = strip.copy(self.texel_bytes.into(), from.texels, from.stride, to);
            if self.source == FormatId::Rgb565A8 {
                feed.alpha_stride = strip.copy(1, from.alphas, from.alpha_stride, alphas);
            }
            (self.paint)(
                &Path {
                    at: [u, v],
                    step: [du, dv],
                },
                &feed,
                out,
                count as usize,
            );
        }
        count
    }
}

struct Strip {
    along_u: bool,
    first: u32,
    /// From two to [`LENGTH`].
    texels: u32,
    /// It wraps round for a step back.
    apart: u32,
    cross: Pair,
}

impl Strip {
    /// Copies its items of 1, 2 or 4 bytes, all of which can be read, and returns the copy's stride.
    #[inline(never)]
    unsafe fn copy(&self, size: usize, items: *const u8, stride: usize, mut to: *mut u8) -> usize {
        let long = LENGTH as usize * size;
        let (pitch, cross_pitch, to_pitch, to_cross) = if self.along_u {
            (size, stride, size, long)
        } else {
            (stride, size, 2 * size, size)
        };
        let offsets = [
            self.cross.first as usize * cross_pitch,
            self.cross.second() as usize * cross_pitch,
        ];
        let (mut from, onward) = (
            items.wrapping_add(self.first as usize * pitch),
            (self.apart as i32 as usize).wrapping_mul(pitch),
        );
        macro_rules! copy_as {
            ($item:ty) => {
                for _ in 0..self.texels {
                    // SAFETY: the caller's promise, and the copy is aligned for any item.
                    unsafe {
                        *to.cast() = from.add(offsets[0]).cast::<$item>().read_unaligned();
                        *to.add(to_cross).cast() =
                            from.add(offsets[1]).cast::<$item>().read_unaligned();
                    }
                    (from, to) = (from.wrapping_add(onward), to.wrapping_add(to_pitch));
                }
            };
        }
        match size {
            4 => copy_as!(u32),
            2 => copy_as!(u16),
            _ => copy_as!(u8),
        }
        to_pitch.max(to_cross)
    }
}
