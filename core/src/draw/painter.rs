//! Paints a span: a bufferful at a time through a sampler and a blender, or by a fused loop.
#![allow(unsafe_code)]

use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ops::Range;
use core::slice;

use super::pixel::compose::{is_clear, thresholds};
use super::pixel::passes::scaled;
use super::pixel::types::{Ink, Pixel, Run, WHOLE, Weighting};
use super::plan::Plan;
use super::raster::minify::read_fused;
use super::raster::outline::Outline;
use super::raster::reader::{Reader, read_walk};
use super::raster::sampling::Sink;
use super::raster::soft_edges::Coverage;
use super::raster::source::Seams;
use super::raster::taps::Taps;
use super::raster::walk::Walk;
use super::target::Target;
use crate::rect::Rect;
use crate::rolled::{keep_rolled, unrolled};
use crate::sampler::Filter;
use crate::texture::Texture;

/// A depth test. It is a trait so that only a draw that has one links it.
pub(crate) trait Depth {
    /// The first stretch of some columns that passes; empty, and at their end, if none does.
    fn first_visible(&mut self, y: i32, columns: Range<i32>) -> Range<i32>;

    /// Whether depths are left for [`write`](Self::write).
    fn waits_for_alpha(&self) -> bool;

    /// Writes the depths of the pixels from (`x`, `y`) on that are not clear at this opacity.
    fn write(&mut self, x: i32, y: i32, pixels: &[Pixel], opacity: u32);
}

/// One call to render.
pub(crate) struct Job<'j> {
    pub plan: &'j Plan<'j>,
    pub outline: &'j Outline,
    /// The plan's, or another face of the same cube.
    pub texture: &'j Texture<'j>,
    pub seams: Option<&'j dyn Seams>,
    pub depth: Option<&'j mut dyn Depth>,
    /// The pixels that may be written. It is not empty.
    pub area: Rect,
    pub canvas: Canvas<'j>,
}

/// Where a job's pixels lie in memory.
#[derive(Clone, Copy)]
pub(crate) struct Canvas<'c> {
    /// Where screen pixel (0, 0) is, or would be.
    origin: *mut u8,
    pub stride: usize,
    pixel_bytes: usize,
    bytes: PhantomData<&'c mut [u8]>,
}

impl Canvas<'_> {
    #[inline(always)]
    pub fn pixel(&self, x: i32, y: i32) -> *mut u8 {
        self.origin
            .wrapping_add((y as usize).wrapping_mul(self.stride))
            .wrapping_add((x as usize).wrapping_mul(self.pixel_bytes))
    }
}

impl<'j> Job<'j> {
    /// The target has the plan's format, and holds the area.
    #[inline(always)]
    pub fn new(
        plan: &'j Plan<'j>,
        outline: &'j Outline,
        target: &'j mut Target<'_>,
        area: Rect,
    ) -> Self {
        let (Rect { x, y, .. }, stride) = (target.area(), target.stride());
        let mut canvas = Canvas {
            origin: target.bytes_mut().as_mut_ptr(),
            stride,
            pixel_bytes: plan.target.pixel_bytes(),
            bytes: PhantomData,
        };
        canvas.origin = canvas.pixel(-x, -y);
        Self {
            plan,
            outline,
            texture: &plan.sampling.texture,
            seams: None,
            depth: None,
            area,
            canvas,
        }
    }
}

/// What one job carries from row to row.
#[repr(C)]
pub(crate) struct Painter<'p> {
    /// The screen row being painted.
    pub y: i32,
    /// Columns of that row that need no coverage.
    pub solid: Range<i32>,
    plan: &'p Plan<'p>,
    canvas: Canvas<'p>,
    /// Whether sampled pixels need nothing but coverage before the blender.
    is_direct: bool,
    /// Whether the target is aligned for its loops.
    is_aligned: bool,
    /// Whether the pixels being sampled skip the plan's first pass.
    is_straight: bool,
    pub depth: Option<&'p mut dyn Depth>,
    pub reader: Reader<'p>,
    pub coverage: Coverage,
}

/// A fused loop repays a call of its own, between two edges, from this many pixels on.
const LEAST_FUSED: i32 = 12;

impl<'p> Painter<'p> {
    #[inline(always)]
    pub fn new<const ROOM: usize>(
        job: &'p mut Job<'_>,
        room: &'p mut MaybeUninit<[Pixel; ROOM]>,
        two_levels: bool,
    ) -> Self {
        let (plan, canvas) = (job.plan, job.canvas);
        let is_aligned =
            (canvas.origin.addr() | canvas.stride) & usize::from(plan.blenders.misalignment) == 0;
        let waits = job
            .depth
            .as_ref()
            .is_some_and(|depth| depth.waits_for_alpha());
        let has_passes =
            plan.passes[0].is_some() || plan.passes[1].is_some() || plan.factors.is_some();
        Self {
            y: 0,
            solid: 0..0,
            plan,
            canvas,
            is_direct: is_aligned && !(waits || has_passes || plan.dithers || plan.replaces),
            is_aligned,
            is_straight: false,
            depth: job
                .depth
                .as_mut()
                .map(|depth| &mut **depth as &mut dyn Depth),
            reader: Reader::new(&plan.sampling, job.texture, job.seams, room, two_levels),
            coverage: Coverage::WHOLE,
        }
    }

    /// One of the plan's fused loops, if the target suits it.
    #[inline(always)]
    pub fn fused(&self, slot: usize) -> Option<&'p Sink> {
        self.plan.fused[slot].as_ref().filter(|_| self.is_aligned)
    }

    /// Says whether the next pixels each read one texel.
    #[inline(always)]
    pub fn expect_lone_texels(&mut self, are_lone: bool) {
        if self.plan.keeps_lone_texels {
            self.is_straight = are_lone;
            self.reader.sources[0].texels.weighting = if are_lone {
                Weighting::Independent
            } else {
                Weighting::ByAlpha
            };
        }
    }

    /// Cuts some columns into pieces, and has `read` fill each. It is given the first column, how
    /// many there are, and the target's own pixels if they are for a fused loop. Otherwise it fills
    /// at most `capacity` of the reader's.
    #[inline(always)]
    fn each_piece(
        &mut self,
        columns: Range<i32>,
        fused: Option<u32>,
        capacity: u32,
        mut read: impl FnMut(&mut Reader<'p>, i32, u32, Option<*mut u8>),
    ) {
        let mut x = columns.start;
        while x < columns.end {
            let (mut end, mut out) = (columns.end.min(x + capacity as i32), None);
            if let Some(most) = fused {
                let solid = x.max(self.solid.start)..columns.end.min(self.solid.end);
                if solid.end - solid.start >= LEAST_FUSED || solid == (x..columns.end) {
                    (end, out) = match x == solid.start {
                        true => (
                            solid.end.min(x + most as i32),
                            Some(self.canvas.pixel(x, self.y)),
                        ),
                        false => (end.min(solid.start), None),
                    };
                }
            }
            read(&mut self.reader, x, (end - x) as u32, out);
            if out.is_none() {
                // SAFETY: `read` has filled so many pixels.
                unsafe { self.blend(x, end) };
            }
            x = end;
        }
    }

    /// Paints some columns with one read each, along a straight line whose places start at column 0.
    ///
    /// # Safety
    /// The columns of this row lie in the job's area. The sinks are the plan's for the first source's
    /// filter, and the line keeps to the contract of [`Source::read`](super::raster::source::Source::read).
    #[inline(always)]
    pub unsafe fn paint_line(
        &mut self,
        sampler: &Sink,
        fused: Option<&Sink>,
        line: &Run,
        columns: Range<i32>,
    ) {
        self.each_piece(
            columns,
            fused.map(|_| 1 << 16),
            self.reader.capacity,
            #[inline(always)]
            |reader, x, count, out| {
                let run = Run {
                    at: line.after(x),
                    step: line.step,
                    count,
                };
                let (sink, out) = fused.zip(out).unwrap_or((sampler, reader.pixels.cast()));
                // SAFETY: the caller's promises, and the piece fits its output.
                unsafe { reader.sources[0].read(sink, &run, out) };
            },
        );
    }

    /// Paints some columns with any taps, along a walk for each of their levels.
    ///
    /// # Safety
    /// As for [`paint_line`](Self::paint_line). The reader's sources are the taps' levels.
    #[inline(never)]
    pub unsafe fn paint_walks(
        &mut self,
        taps: &Taps,
        walks: &mut [&mut dyn Walk; 2],
        columns: Range<i32>,
    ) {
        let (plan, capacity) = (self.plan, self.reader.capacity);
        let [first, next] = &self.reader.sources;
        let is_stored = first.halvings == 0 && (taps.next_share == 0 || next.halvings == 0);
        let (is_single, slot) = (is_stored && taps.is_single(), taps.filter as usize);
        self.expect_lone_texels(is_single && taps.filter == Filter::Nearest);
        let fused = match is_single {
            true => self.fused(slot),
            false => self.fused(2).filter(|_| is_stored && taps.count == 1),
        };
        let (most, capacity) = if is_single {
            (1 << 16, capacity)
        } else {
            (capacity, capacity / 2)
        };
        // SAFETY: the caller's promises, and each piece fits its output.
        self.each_piece(
            columns,
            fused.map(|_| most),
            capacity,
            #[inline(always)]
            |reader, _, count, out| unsafe {
                if is_single {
                    let (sink, out) = fused
                        .zip(out)
                        .unwrap_or((&plan.sampling.sinks[slot], reader.pixels.cast()));
                    read_walk(&mut reader.sources[0], sink, walks[0], count, out);
                } else if let Some((fused, out)) = fused.zip(out) {
                    read_fused(reader, taps, walks, count, fused, out);
                } else {
                    // Only a pipeline that has this measures a footprint.
                    (plan.general.unwrap_unchecked().read_taps)(reader, taps, walks, count);
                }
            },
        );
    }

    /// Lays the reader's pixels down on some columns of the area, for which it must have as many.
    #[inline(always)]
    unsafe fn blend(&mut self, x: i32, end: i32) {
        // SAFETY: the caller's promise, and the loop is the one for the target and the ink.
        unsafe {
            if !self.is_direct {
                return self.blend_after_passes(x, end);
            }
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

    /// Scales the pixels on a soft edge by how much of them the shape covers.
    #[inline(never)]
    unsafe fn cover(&self, x: i32, end: i32) {
        // SAFETY: the caller's promise.
        unsafe {
            self.each_on_edge(x, end, #[inline(always)] |column, pixel| {
                if !is_clear(pixel) {
                    let coverage = self.coverage.at(column, self.y);
                    if coverage != WHOLE {
                        unrolled!(channel in [0, 1, 2, 3], { pixel[channel] = scaled(pixel[channel], coverage) });
                    }
                }
            });
        }
    }

    #[inline(never)]
    unsafe fn blend_after_passes(&mut self, x: i32, end: i32) {
        let (plan, count, out) = (self.plan, (end - x) as usize, self.canvas.pixel(x, self.y));
        // SAFETY: the caller's promise.
        let pixels = unsafe { slice::from_raw_parts_mut(self.reader.pixels, count) };
        if let Some(depth) = self.depth.as_mut().filter(|depth| depth.waits_for_alpha()) {
            depth.write(x, self.y, pixels, plan.opacity);
        }
        unrolled!(index in [0, 1], {
            if let Some(pass) = plan.passes[index].filter(|_| index > 0 || !self.is_straight) {
                pass(pixels);
            }
        });
        if let (Some(factors), Some(general)) = (&plan.factors, plan.general) {
            (general.scale)(pixels, factors);
        }
        // SAFETY: the caller's promise. A target with alpha has four bytes a pixel.
        unsafe {
            if let Some(replace) = plan.blenders.replace.filter(|_| plan.replaces) {
                let out = slice::from_raw_parts_mut(out.cast::<[u8; 4]>(), count);
                self.each_on_edge(x, end, |column, pixel| {
                    let (under, coverage) = (
                        *out.get_unchecked((column - x) as usize),
                        self.coverage.at(column, self.y),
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
