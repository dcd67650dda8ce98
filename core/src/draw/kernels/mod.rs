//! Fused loops for the commonest draws. Each gives the general path's bits.
//!
//! A kernel reads texels with no checks, so it is only given paths that lie inside their level.
//! At the level's [`edge`], texels are first copied side by side.
#![allow(unsafe_code)]

#[cfg(any(arm_dsp, thumb1))]
mod assembly;
#[cfg(arm_dsp)]
mod dsp;
mod edge;
#[cfg(arm_helium)]
mod helium;
mod portable;
#[cfg(target_arch = "riscv32")]
mod rv32;
pub(crate) mod sprite;
pub(crate) mod table;
#[cfg(thumb1)]
mod thumb1;
mod tiles;

use super::feed::Feed;
use super::mapping::Arcs;
use super::source::{Source, Texels};
use super::walk::{Path, Reading, Walk};
use crate::color::ColorSpace;
use crate::format::FormatId;
use crate::rolled::keep_rolled;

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

/// Paints one pixel or more. The caller promises that the feed has a texel of the kernel's format
/// at each of their places, and right of it and below it unless the job is `Nearest`; and that the
/// output has room for them, aligned to a word if they are tallies.
type Paint = unsafe extern "C" fn(&Path, &Feed, *mut u8, usize);

pub(crate) struct Kernel {
    job: Job,
    source: FormatId,
    target: FormatId,
    texel_bytes: u8,
    /// log2 of the bytes that it writes a pixel.
    out_log: u8,
    /// The address bits that its output must not have.
    misalignment: u8,
    reading: &'static Reading,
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

    /// How many pixels it can paint in `out` from `source`.
    #[inline(always)]
    fn pixels(&self, source: &Source<'_>, out: &[u8]) -> u32 {
        let suits = source.readable == Some(self.source)
            && out.as_ptr().addr() & usize::from(self.misalignment) == 0;
        if suits {
            (out.len() >> self.out_log) as u32
        } else {
            0
        }
    }

    /// Paints all of `out` if the whole path is in the interior, and says whether it did.
    #[inline(always)]
    pub fn run_inside(&self, source: &Source<'_>, path: &Path, out: &mut [u8]) -> bool {
        let pixels = self.pixels(source, out);
        let within = |axis: usize| {
            path.stays_within(
                axis,
                pixels,
                source.axes[axis].interior(self.reading.margin),
            )
        };
        let inside = pixels > 0 && within(0) && within(1);
        if inside {
            // SAFETY: the path's ends lie in the interior of a feed in the kernel's format.
            unsafe { (self.paint)(path, &source.feed, out.as_mut_ptr(), pixels as usize) };
        }
        inside
    }

    /// Paints `out` from its start, until a pixel that is outside the interior, and returns
    /// how many pixels that was.
    #[inline(never)]
    pub fn run_arcs(&self, source: &Source<'_>, arcs: &mut Arcs, out: &mut [u8]) -> u32 {
        let (pixels, margin) = (self.pixels(source, out), self.reading.margin);
        let interior = [
            source.axes[0].interior(margin),
            source.axes[1].interior(margin),
        ];
        let is_inside = |[u, v]: [Texels; 2]| {
            (u.to_bits() as u32) < interior[0] && (v.to_bits() as u32) < interior[1]
        };
        let (mut next, mut left) = (out.as_mut_ptr(), pixels);
        while left > 0 {
            let mut count = arcs.straight().min(left);
            if !is_inside(arcs.path.at) {
                break;
            }
            let (path, mut last) = (arcs.path, arcs.path);
            last.advance(count as i32 - 1);
            while !is_inside(last.at) {
                keep_rolled();
                last.advance(-1);
                count -= 1;
            }
            arcs.advance(count);
            // SAFETY: the path's ends lie in the interior of a feed in the kernel's format, and
            // `next` has room for `left` pixels.
            unsafe { (self.paint)(&path, &source.feed, next, count as usize) };
            (next, left) = (
                next.wrapping_add((count as usize) << self.out_log),
                left - count,
            );
        }
        pixels - left
    }

    /// Paints `out` from its start, until a pixel that reads a border, and returns how many bytes
    /// that was.
    #[inline(never)]
    pub fn run(&self, source: &Source<'_>, walk: &mut Walk, out: &mut [u8]) -> usize {
        let (start, mut left) = (out.as_mut_ptr(), self.pixels(source, out));
        let (mut next, margin) = (start, self.reading.margin);
        let interior = [
            source.axes[0].interior(margin),
            source.axes[1].interior(margin),
        ];
        while left > 0 {
            let mut count = walk.straight(left);
            if walk.path.stays_within(0, count, interior[0])
                && walk.path.stays_within(1, count, interior[1])
            {
                // SAFETY: the path's ends lie in the interior of a feed in the kernel's format,
                // and `next` has room for `left` pixels.
                unsafe { (self.paint)(&walk.path, &source.feed, next, count as usize) };
            } else {
                // SAFETY: the feed is in the kernel's format, and `next` is as above.
                count = unsafe { self.paint_to_edge(source, walk, next, count) };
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
        next.addr() - start.addr()
    }

    /// Paints as many of `pixels`, which are straight, as stay in the interior once the walk is
    /// settled, or else some at the edge, and returns how many: none at a border. The feed is in the
    /// kernel's format, and `out` has room for them.
    #[inline(always)]
    unsafe fn paint_to_edge(
        &self,
        source: &Source<'_>,
        walk: &mut Walk,
        out: *mut u8,
        pixels: u32,
    ) -> u32 {
        let count = walk.pixels_inside(source, self.reading, pixels);
        // SAFETY: the caller's promises, and a count whose last place is in the interior.
        unsafe {
            if count == 0 {
                return self.paint_edge(source, &walk.path, out, pixels);
            }
            (self.paint)(&walk.path, &source.feed, out, count as usize);
        }
        count
    }
}
