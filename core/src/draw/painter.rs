//! Paints a span: a bufferful at a time through a sampler and a blender, or by a fused loop.
#![allow(unsafe_code)]

mod job;
mod laying;
mod listed;
mod two_levels;

use core::mem::MaybeUninit;
use core::ops::Range;
use core::slice;

use self::job::Canvas;
pub(crate) use self::job::{Depth, Job};
use super::pixel::types::{Pixel, Run, Weighting};
use super::plan::Plan;
use super::raster::mask::Mask;
use super::raster::reader::{Reader, Room};
use super::raster::sampling::Sink;
use super::raster::soft_edges::Coverage;
use super::raster::taps::Taps;
use super::raster::walk::{Walk, take_runs};
#[cfg(host_simd)]
use super::vector::{Row, Vectors};
use crate::rolled::keep_rolled;
use crate::sampler::Filter;

/// What one job carries from row to row.
#[repr(C)]
pub(crate) struct Painter<'p> {
    /// Whether sampled pixels need nothing but factors and coverage before the blender.
    is_direct: bool,
    /// Whether the target is aligned for its loops.
    is_aligned: bool,
    /// Whether the pixels being sampled skip the plan's first pass.
    is_straight: bool,
    /// Whether [`paint_edges`](Self::paint_edges) suits the reads that are expected.
    takes_edges_apart: bool,
    /// The screen row being painted.
    pub y: i32,
    /// Columns of that row that need no coverage.
    pub solid: Range<i32>,
    plan: &'p Plan<'p>,
    canvas: Canvas<'p>,
    /// For a pixel that takes one read: the sampler, and any fused loop.
    sampler: &'p Sink,
    fused: Option<&'p Sink>,
    pub depth: Option<&'p mut dyn Depth>,
    /// It is read only outside the solid columns, and is null for hard edges.
    pub coverage: *const Coverage,
    pub mask: Option<&'p dyn Mask>,
    pub reader: Reader<'p>,
    /// If there are any, they take the place of the plan's loops.
    #[cfg(host_simd)]
    pub vectors: Option<Vectors>,
}

/// A fused loop repays a call of its own, between two edges, from this many pixels on.
const LEAST_FUSED: i32 = 12;
/// The most pixels on a row's two edges that are sampled together.
const MOST_ON_EDGES: u32 = 16;

impl<'p> Painter<'p> {
    #[inline(always)]
    pub fn new(job: &'p mut Job<'_>, room: &'p mut Room, levels: usize) -> Self {
        let (plan, canvas) = (job.plan, job.canvas);
        let is_aligned =
            (canvas.origin.addr() | canvas.stride) & usize::from(plan.blenders.misalignment) == 0;
        let waits = job
            .depth
            .as_ref()
            .is_some_and(|depth| depth.waits_for_alpha());
        Self {
            is_direct: is_aligned && !(waits || plan.dithers || plan.is_indirect()),
            is_aligned,
            is_straight: false,
            takes_edges_apart: false,
            y: 0,
            solid: 0..0,
            plan,
            canvas,
            sampler: &plan.sampling.sinks[0],
            fused: None,
            depth: job
                .depth
                .as_mut()
                .map(|depth| &mut **depth as &mut dyn Depth),
            coverage: core::ptr::null(),
            mask: job.mask,
            reader: Reader::new(&job.reading, room, levels),
            #[cfg(host_simd)]
            vectors: Vectors::new(plan, job.reading.texture).filter(|_| !waits),
        }
    }

    /// Takes the plan's loops for these taps, and says whether each pixel is one read of a stored
    /// level.
    ///
    /// # Safety
    /// The reader's sources are the taps' levels.
    #[inline(never)]
    pub unsafe fn expect(&mut self, taps: &Taps) -> bool {
        let (plan, last) = (self.plan, taps.levels() - 1);
        // SAFETY: the caller's promise.
        unsafe {
            let is_stored = self.reader.source(last).halvings == 0;
            let is_single = is_stored && taps.is_single();
            self.sampler = &plan.sampling.sinks[taps.filter as usize];
            let fused = &plan.fused[if is_single { taps.filter as usize } else { 2 }];
            self.fused = fused
                .as_ref()
                .filter(|_| self.is_direct && is_stored && taps.count == 1);
            let has_room = self.reader.capacity as usize * size_of::<Pixel>()
                >= MOST_ON_EDGES as usize * (size_of::<Pixel>() + size_of::<Run>());
            let first = self.reader.source(0);
            first.texels.gains = plan.factors.as_ref().unwrap_or(&plan.ink.gains);
            self.takes_edges_apart =
                self.is_direct && has_room && first.clamps_in_place() && !self.has_vectors();
            if plan.keeps_lone_texels {
                self.is_straight = is_single && taps.filter == Filter::Nearest;
                self.reader.source(0).texels.weighting = if self.is_straight {
                    Weighting::Independent
                } else {
                    Weighting::ByAlpha
                };
            }
            if taps.count > 1 {
                for slot in 0..=last {
                    keep_rolled();
                    let source = self.reader.source(slot);
                    source.tap_step = taps.tap_step(&source.axes, plan.sampling.texture.base());
                }
            }
            is_single
        }
    }

    /// Whether a host's vectors paint. They take whole rows, and read each level where it lies.
    #[inline(always)]
    pub fn has_vectors(&self) -> bool {
        #[cfg(host_simd)]
        return self.vectors.is_some();
        #[cfg(not(host_simd))]
        false
    }

    /// Whether a fused loop takes solid pixels, as many at once as there are.
    #[inline(always)]
    pub fn is_fused(&self) -> bool {
        self.fused.is_some()
    }

    /// Where the piece that starts at column `x` ends, and whether a fused loop takes it.
    #[inline(always)]
    fn next_piece(&self, x: i32, end: i32) -> (i32, bool) {
        if self.fused.is_some() {
            let solid = x.max(self.solid.start)..end.min(self.solid.end);
            if solid.end - solid.start >= LEAST_FUSED || solid == (x..end) {
                return if x == solid.start {
                    (solid.end, true)
                } else {
                    (solid.start, false)
                };
            }
        }
        (end, false)
    }

    /// Paints the columns from `x` on with one read each, along a run, which it uses up.
    ///
    /// # Safety
    /// The columns of this row lie in the job's area. The painter [expects](Self::expect) such reads,
    /// and the run keeps to the contract of [`Source::read`](super::raster::source::Source::read).
    #[inline(always)]
    pub unsafe fn paint_run(&mut self, run: &mut Run, mut x: i32, end: i32) {
        #[cfg(host_simd)]
        {
            let (taps, walks) = (&Taps::single(Filter::Linear), &mut [*run]);
            walks[0].count = u32::MAX;
            // SAFETY: the caller's promises.
            if unsafe { self.paint_in_vectors(taps, walks, x..end) } {
                return;
            }
        }
        loop {
            let (piece_end, is_fused) = self.next_piece(x, end);
            run.count = (piece_end - x) as u32;
            let (sink, out) = match self.fused {
                Some(fused) if is_fused => (fused, self.canvas.pixel(x, self.y)),
                _ => {
                    run.count = run.count.min(self.reader.capacity);
                    (self.sampler, self.reader.pixels.cast())
                }
            };
            // SAFETY: the caller's promises, and the piece fits its output.
            unsafe {
                self.reader.source(0).read(sink, run, out);
                if !is_fused {
                    self.blend(x, x + run.count as i32);
                }
            }
            x += run.count as i32;
            if x == end {
                return;
            }
            run.at = run.after(run.count as i32);
        }
    }

    /// As [`paint_run`](Self::paint_run), for a whole row of a sprite. The few pixels on its edges are
    /// clamped and sampled together, and are mostly clear. The rest then need neither.
    #[inline(always)]
    pub unsafe fn paint_sprite_row(&mut self, run: &mut Run, mut x: i32, mut end: i32) {
        let (left, right) = (self.solid.start - x, end - self.solid.end);
        // SAFETY: the caller's promises.
        unsafe {
            if self.takes_edges_apart
                && self.solid.start < self.solid.end
                && ((left + right - 1) as u32) < MOST_ON_EDGES
            {
                self.paint_edges(run, left as u32, right as u32);
                (run.at, x, end) = (run.after(left), self.solid.start, self.solid.end);
            }
            self.paint_run(run, x, end);
        }
    }

    /// Paints some columns with any taps, along a walk for each of their levels, `RUNS` at a time.
    ///
    /// # Safety
    /// As for [`paint_run`](Self::paint_run). `is_single` is what [`expect`](Self::expect) said.
    #[inline(always)]
    pub unsafe fn paint_walks<W: Walk, const RUNS: usize>(
        &mut self,
        taps: &Taps,
        is_single: bool,
        walks: &mut [W],
        mut x: i32,
        end: i32,
    ) {
        #[cfg(host_simd)]
        // SAFETY: the caller's promises.
        if unsafe { self.paint_in_vectors(taps, walks, x..end) } {
            return;
        }
        let mut own = [const { MaybeUninit::uninit() }; RUNS];
        while x < end {
            let (piece_end, is_fused) = self.next_piece(x, end);
            let (mut count, target) = ((piece_end - x) as u32, self.canvas.pixel(x, self.y));
            if !(is_fused && is_single) {
                // Mixing in the room takes half of it for each read.
                count = count.min(self.reader.capacity >> u32::from(!is_fused && !is_single));
            }
            let last = taps.levels() - 1;
            // SAFETY: the caller's promises, and the piece fits its output.
            unsafe {
                // A fused loop leaves the reader's pixels free, and more runs fit there.
                let room = match RUNS > 1 && is_fused && is_single {
                    true => slice::from_raw_parts_mut(
                        self.reader.pixels.cast(),
                        self.reader.capacity as usize * 3 / 4,
                    ),
                    false => &mut own[..],
                };
                for (slot, walk) in walks.iter_mut().enumerate().take(last + 1) {
                    let (sink, out) = match self.fused {
                        Some(fused) if is_fused && slot == last => (fused, target),
                        _ => (self.sampler, self.reader.pixels.cast()),
                    };
                    if slot == 1 {
                        self.turn_to_next_level(taps, target);
                    }
                    let source = self.reader.source(slot);
                    source.bring_near(walk.run());
                    if W::IS_JOINED {
                        walk.run().at = source.masked(walk.run().at);
                    }
                    let mut left = count;
                    while left > 0 {
                        let done = count - left;
                        let runs = take_runs(walk, &mut left, room);
                        let runs = slice::from_raw_parts_mut(room.as_mut_ptr().cast(), runs);
                        let out = out.add(done as usize * sink.pixel_bytes);
                        let reads = (count - left - done) as usize;
                        self.read_taps::<W>(
                            taps,
                            slot,
                            (!is_fused && !is_single).then_some(reads),
                            sink,
                            runs,
                            out,
                        );
                    }
                }
                if !is_fused {
                    self.blend(x, x + count as i32);
                }
            }
            x += count as i32;
        }
    }

    /// Reads runs on one level. If a count of pixels is `mixed`, it takes every tap, and gives each its
    /// share of those at `out`, which lie in the first half of the reader's. The first level comes first.
    #[inline(always)]
    unsafe fn read_taps<W: Walk>(
        &mut self,
        taps: &Taps,
        slot: usize,
        mixed: Option<usize>,
        sink: &Sink,
        runs: &mut [Run],
        out: *mut u8,
    ) {
        let mut tap = 0;
        // SAFETY: the caller's promises. Only a pipeline that has these steps measures a footprint.
        unsafe {
            loop {
                keep_rolled();
                let steps = || &self.plan.general.unwrap_unchecked().minifying;
                let (number, spare) = (
                    slot as u32 * taps.count + tap,
                    self.reader.pixels.add(self.reader.capacity as usize / 2),
                );
                let to = if mixed.is_some() && number > 0 {
                    spare.cast()
                } else {
                    out
                };
                let source = self.reader.source(slot);
                if taps.count > 1 {
                    (steps().next_tap)(source, taps, tap, runs);
                }
                match source.halvings {
                    // An earlier tap may have moved only some of the runs.
                    0 => source.read_all(sink, runs, W::IS_JOINED && tap == 0, to),
                    _ => (steps().read_made)(source, sink, runs, to.cast()),
                }
                let Some(count) = mixed else { return };
                if number > 0 {
                    (steps().add_read)(
                        taps,
                        number,
                        out.cast(),
                        slice::from_raw_parts(to.cast(), count),
                    );
                }
                tap += 1;
                if tap == taps.count {
                    return;
                }
            }
        }
    }

    /// Readies the second source, which has been selected, for a piece that starts at `target`.
    #[inline(always)]
    unsafe fn turn_to_next_level(&mut self, taps: &Taps, target: *mut u8) {
        let earlier = self
            .reader
            .pixels
            .wrapping_byte_sub(target.addr().wrapping_mul(8));
        // SAFETY: the caller's promise.
        unsafe {
            let texels = &mut self.reader.source(1).texels;
            (texels.earlier, texels.share) = (earlier, taps.next_share);
        }
    }

    /// As [`paint_walks`](Self::paint_walks), and says whether a host's vectors could.
    #[cfg(host_simd)]
    #[inline(always)]
    unsafe fn paint_in_vectors(
        &mut self,
        taps: &Taps,
        walks: &mut [impl Walk],
        columns: Range<i32>,
    ) -> bool {
        let row = &mut Row {
            y: self.y,
            out: self.canvas.pixel(columns.start, self.y),
            stride: self.canvas.stride,
            columns,
            solid: self.solid.clone(),
            // SAFETY: it outlives the rows that it is for.
            coverage: unsafe { self.coverage.as_ref() }.unwrap_or(&Coverage::WHOLE),
            mask: self.mask,
            is_straight: self.is_straight,
        };
        // SAFETY: the caller's promises.
        self.vectors.as_mut().is_some_and(|vectors| unsafe {
            vectors.paint(self.plan, &mut self.reader, taps, walks, row)
        })
    }
}
