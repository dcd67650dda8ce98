//! From the reader's pixels to the target's: passes, coverage and the blender.

use super::{MOST_ON_EDGES, Painter};
use crate::draw::pixel::compose::{is_clear, thresholds};
use crate::draw::pixel::effects::{Backdrop, Under};
use crate::draw::pixel::passes::scaled;
use crate::draw::pixel::types::{Ink, Pixel, Run, WHOLE};
use crate::rolled::{keep_rolled, unrolled};
use core::slice;

impl Painter<'_> {
    /// Paints so many pixels on each side of the solid ones, along a run from the first.
    #[inline(never)]
    pub(super) unsafe fn paint_edges(&mut self, run: &Run, left: u32, right: u32) {
        let (pixels, count) = (self.reader.pixels, (left + right) as usize);
        // SAFETY: the caller's promises. The room holds so many pixels and then as many runs, whose
        // places are held within the source.
        unsafe {
            let singles = pixels.add(MOST_ON_EDGES as usize).cast::<Run>();
            let solid = self.solid.end - self.solid.start;
            let source = self.reader.source(0);
            let (mut next, mut rest) = (singles, *run);
            let (skip, last) = (singles.add(left as usize), singles.add(count));
            while next != last {
                keep_rolled();
                if next == skip {
                    rest.at = rest.after(solid);
                }
                next.write(Run {
                    at: source.clamped(rest.at),
                    step: rest.step,
                    count: 1,
                });
                (rest.at, next) = (rest.after(1), next.add(1));
            }
            let texels = &raw const source.texels;
            (self.sampler.run)(&*texels, singles, last, pixels.cast());
            let all = slice::from_raw_parts(pixels, count);
            if !all.iter().all(|pixel| {
                keep_rolled();
                is_clear(pixel)
            }) {
                self.blend_edge(pixels, self.solid.start - left as i32, left);
                self.blend_edge(pixels.add(left as usize), self.solid.end, right);
            }
        }
    }

    /// Lays down so many pixels from column `x` on, by their coverage.
    #[inline(never)]
    unsafe fn blend_edge(&self, pixels: *mut Pixel, x: i32, count: u32) {
        if count == 0 {
            return;
        }
        // SAFETY: the caller has so many pixels there, and the columns lie in the area.
        unsafe {
            self.scale(pixels, count);
            let edge = slice::from_raw_parts_mut(pixels, count as usize);

            for (pixel, column) in edge.iter_mut().zip(x..) {
                keep_rolled();
                self.scale_by_coverage(pixel, column);
            }
            (self.plan.blend)(&self.plan.ink, pixels, self.canvas.pixel(x, self.y), count);
        }
    }

    /// Lays the reader's pixels down on some columns of the area, for which it must have as many.
    #[inline(always)]
    pub unsafe fn blend(&mut self, x: i32, end: i32) {
        // SAFETY: the caller's promise, and the loop is the one for the target and the ink.
        unsafe {
            if !self.is_direct {
                return self.blend_after_passes(x, end);
            }
            self.scale(self.reader.pixels, (end - x) as u32);
            if x < self.solid.start || end > self.solid.end {
                self.cover(x, end);
            }
            (self.plan.blend)(
                &self.plan.ink,
                self.reader.pixels,
                self.canvas.pixel(x, self.y),
                (end - x) as u32,
            );
        }
    }

    /// Applies the plan's factors, if it has any, to pixels that the caller has.
    #[inline(always)]
    unsafe fn scale(&self, pixels: *mut Pixel, count: u32) {
        if let Some(factors) = &self.plan.factors {
            // SAFETY: the caller's promise. Only a pipeline that has this pass accepts a tint.
            unsafe {
                (self.plan.general.unwrap_unchecked().scale)(
                    slice::from_raw_parts_mut(pixels, count as usize),
                    factors,
                )
            };
        }
    }

    /// Calls `visit` with the column of each of the reader's pixels that is not solid, and the pixel.
    #[inline(always)]
    unsafe fn each_on_edge(&self, x: i32, end: i32, mut visit: impl FnMut(i32, &mut Pixel)) {
        let mut column = x;
        loop {
            keep_rolled();
            if column >= self.solid.start {
                column = column.max(self.solid.end);
            }
            if column >= end {
                return;
            }
            // SAFETY: the caller has a pixel there for each column, and holds no other reference.
            visit(column, unsafe {
                &mut *self.reader.pixels.add((column - x) as usize)
            });
            column += 1;
        }
    }

    /// Out of `WHOLE`, for a pixel of this row.
    #[inline(always)]
    fn coverage_at(&self, x: i32) -> u32 {
        // SAFETY: it outlives the rows that it is for.
        let coverage = unsafe { self.coverage.as_ref() }.map_or(WHOLE, |own| own.at(x, self.y));
        self.mask
            .map_or(coverage, |mask| mask.cover(x, self.y, coverage))
    }

    #[inline(never)]
    fn scale_by_coverage(&self, pixel: &mut Pixel, x: i32) {
        let coverage = self.coverage_at(x);
        if coverage != WHOLE {
            unrolled!(channel in [0, 1, 2, 3], { pixel[channel] = scaled(pixel[channel], coverage) });
        }
    }

    /// Scales the pixels on a soft edge by how much of them the shape covers.
    #[inline(never)]
    unsafe fn cover(&self, x: i32, end: i32) {
        // SAFETY: the caller's promise.
        unsafe {
            self.each_on_edge(
                x,
                end,
                #[inline(always)]
                |column, pixel| {
                    if !is_clear(pixel) {
                        self.scale_by_coverage(pixel, column);
                    }
                },
            );
        }
    }

    /// The caller has so many pixels for the target's from `first` on.
    #[inline(never)]
    unsafe fn meet_backdrop(&self, first: *const u8, count: usize) {
        let plan = self.plan;
        let under = &Under {
            first,
            pixel_bytes: plan.target.pixel_bytes(),
            format: plan.target.id(),
            srgb: plan.ink.srgb,
        };
        if let Some((effects, general)) = plan.effects.as_ref().zip(plan.general) {
            // SAFETY: the caller's promise.
            unsafe {
                (general.effects.meet_backdrop)(
                    effects.backdrop,
                    slice::from_raw_parts_mut(self.reader.pixels, count),
                    under,
                )
            };
        }
    }

    #[inline(never)]
    unsafe fn blend_after_passes(&mut self, x: i32, end: i32) {
        let (plan, count, out) = (self.plan, (end - x) as usize, self.canvas.pixel(x, self.y));
        // SAFETY: the caller's promise.
        let pixels = unsafe { slice::from_raw_parts_mut(self.reader.pixels, count) };
        let effects = plan.effects.as_ref().zip(plan.general);
        if let Some((effects, general)) = effects.filter(|(effects, _)| effects.cutoff != 0) {
            (general.effects.cut_off)(effects, pixels);
        }
        if let Some(depth) = self.depth.as_mut().filter(|depth| depth.waits_for_alpha()) {
            depth.write(x, self.y, pixels, plan.opacity);
        }
        unrolled!(index in [0, 1], {
            if let Some(pass) = plan.passes[index].filter(|_| index > 0 || !self.is_straight) {
                pass(pixels);
            }
        });
        if let Some((effects, general)) = effects.filter(|(effects, _)| effects.mixes) {
            (general.effects.mix)(effects, pixels, plan.replaces);
        }

        // SAFETY: the caller's promise. A target with alpha has four bytes a pixel.
        unsafe {
            self.scale(self.reader.pixels, count as u32);
            if let Some(replace) = plan.blenders.replace.filter(|_| plan.replaces) {
                let out = slice::from_raw_parts_mut(out.cast::<[u8; 4]>(), count);
                self.each_on_edge(x, end, |column, pixel| {
                    let (under, coverage) = (
                        *out.get_unchecked((column - x) as usize),
                        self.coverage_at(column),
                    );
                    (replace.cover)(&plan.ink, pixel, under, replace.red, coverage);
                });
                return (replace.write)(
                    &plan.ink,
                    slice::from_raw_parts(self.reader.pixels, count),
                    out,
                    replace.red,
                );
            }
            if x < self.solid.start || end > self.solid.end {
                self.cover(x, end);
            }
            if plan
                .effects
                .is_some_and(|effects| effects.backdrop != Backdrop::Unread)
            {
                self.meet_backdrop(out, count);
            }
            let ink = &mut Ink {
                thresholds: thresholds(x, self.y),
                ..plan.ink
            };
            if self.is_aligned {
                return (plan.blend)(ink, self.reader.pixels, out, count as u32);
            }
            // Only RGB565 needs alignment. Each pixel goes by a copy that has it.
            for index in 0..count {
                keep_rolled();
                let stored = out.add(2 * index).cast::<u16>();
                let mut copy = stored.read_unaligned();
                (plan.blend)(
                    ink,
                    self.reader.pixels.add(index),
                    (&raw mut copy).cast(),
                    1,
                );
                stored.write_unaligned(copy);
                ink.thresholds = ink.thresholds.rotate_right(8);
            }
        }
    }
}
