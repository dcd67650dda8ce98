//! A short way over the rows of a small triangle, whose few pixels would not repay starting a
//! [`Painter`](super::painter::Painter). It reads the same places with the same loops.
#![allow(unsafe_code)]

use core::mem::MaybeUninit;
use core::{ptr, slice};

use super::painter::Depth;
use super::pixel::types::{Pixel, Place, Run, Texels};
use super::plan::Plan;
use super::raster::affine::Lattice;
use super::raster::patches::Patch;
use super::raster::reading::{Reading, Region};
use super::raster::sampling::Sink;
use super::raster::small_triangle::{Columns, RowRoom, SmallTriangle};
use super::raster::source::Source;
use super::raster::wrap::{Axis, Window};
use super::sample::samplers::MOST_STRIDE;
use super::target::Target;
use crate::rect::Rect;
use crate::rolled::{each, keep_rolled, unrolled};
use crate::sampler::{Filter, Wrap};

/// What to render of a small triangle.
pub(crate) struct SmallJob<'j> {
    pub shape: &'j SmallTriangle,
    pub bounds: &'j Rect,
    /// The pixels of the bounds that may be written. It is not empty, and the target holds it.
    pub area: &'j Rect,
}

/// The plan and the job are one argument, since one more would go on the stack of every draw.
pub(crate) type RenderSmall =
    fn(&(&Plan<'_>, SmallJob<'_>), &mut Target<'_>, Option<&mut dyn Depth>) -> bool;

/// How many pixels go from a sampler to a blender at once.
const ROOM: usize = 16;

/// The rows of a job's area.
struct Rows<'r> {
    columns: &'r [Columns],
    /// The places, and the target's pixel, at the left of the bounds on the first row.
    lattice: Lattice,
    out: *mut u8,
    stride: usize,
}

impl Rows<'_> {
    /// Calls `paint` with each row's columns, and its place and pixel at the left of the bounds.
    #[inline(always)]
    fn each(&self, mut paint: impl FnMut([i32; 2], Place, *mut u8)) {
        let (Lattice { mut at, down, .. }, mut out) = (self.lattice, self.out);
        for columns in self.columns {
            keep_rolled();
            paint([columns[0].into(), columns[1].into()], at, out);
            (at, out) = (
                [at[0] + down[0], at[1] + down[1]],
                out.wrapping_add(self.stride),
            );
        }
    }

    /// The run of so many pixels from a column on, given the row's place.
    #[inline(always)]
    fn run(&self, at: Place, column: i32, count: i32) -> Run {
        let run = Run {
            at,
            step: self.lattice.across,
            count: count as u32,
        };
        Run {
            at: run.after(column),
            ..run
        }
    }
}

/// Renders a job and returns true, unless it needs what only a painter can do.
pub(crate) fn render(
    (plan, job): &(&Plan<'_>, SmallJob<'_>),
    target: &mut Target<'_>,
    depth: Option<&mut dyn Depth>,
) -> bool {
    let room = &mut MaybeUninit::uninit();
    if let Some(filter) = job.shape.only_read
        && target.mask_for(job.area).is_none()
        && !depth.as_ref().is_some_and(|depth| depth.waits_for_alpha())
        && let Some(brush) = Brush::new(room, plan, filter, target)
    {
        // SAFETY: the target holds the area, and is borrowed throughout.
        unsafe { brush.paint(job, depth) };
        return true;
    }
    false
}

/// What all the small triangles of a plan share, with one filter and one target.
pub(crate) struct Brush<'p> {
    /// Level 0, where it lies.
    texels: Texels,
    /// Whether loops can read it there.
    is_in_place: bool,
    filter: Filter,
    axes: [Axis; 2],
    plan: &'p Plan<'p>,
    /// Where the screen's first pixel would be in the target.
    origin: *mut u8,
    stride: usize,
    pixel_bytes: usize,
}

impl<'p> Brush<'p> {
    /// There is none if the plan or the target needs what only a painter can do.
    #[inline(never)]
    pub fn new<'r>(
        room: &'r mut MaybeUninit<Self>,
        plan: &'p Plan<'p>,
        filter: Filter,
        target: &mut Target<'_>,
    ) -> Option<&'r Self> {
        let (sampling, stride, corner) = (&plan.sampling, target.stride(), target.area());
        let (first, pixel_bytes) = (target.bytes_mut().as_mut_ptr(), plan.target.pixel_bytes());
        if (first.addr() | stride) & usize::from(plan.blenders.misalignment) != 0
            || plan.is_indirect()
            || plan.dithers
            || sampling.samplers.patching.is_some()
        {
            return None;
        }
        let (level, wrap) = (sampling.texture.base(), sampling.sampler.wrap());
        let (storage, reach) = (&level.storage, sampling.reach(filter));
        let texels = storage.pixels.as_ptr();
        let before = (corner.y as usize)
            .wrapping_mul(stride)
            .wrapping_add((corner.x as usize).wrapping_mul(pixel_bytes));
        Some(room.write(Self {
            texels: Texels {
                texels,
                stride: storage.stride,
                extra: storage.extra.as_ptr(),
                extra_stride: storage.extra_stride,
                srgb: sampling.srgb,
                weighting: sampling.weighting,
                earlier: ptr::null(),
                share: 0,
                gains: plan.factors.as_ref().unwrap_or(&plan.ink.gains),
            },
            is_in_place: (texels.addr() | storage.stride)
                & usize::from(sampling.samplers.misalignment)
                == 0
                && storage.stride | storage.extra_stride <= MOST_STRIDE,
            filter,
            axes: each!(axis in [0, 1] => Axis::new(wrap[axis], [level.width, level.height][axis], Window::ALL, reach)),
            plan,
            origin: first.wrapping_sub(before),
            stride,
            pixel_bytes,
        }))
    }

    /// Paints a triangle that takes one read with its filter.
    ///
    /// # Safety
    /// Its target holds the job's area, and nothing else has borrowed the target's bytes since.
    #[inline(never)]
    pub unsafe fn paint(&self, job: &SmallJob<'_>, depth: Option<&mut dyn Depth>) {
        let SmallJob {
            shape,
            bounds,
            area,
        } = *job;
        let (top, mut room) = (area.y - bounds.y, RowRoom::uninit());
        let past_origin = (area.y as usize)
            .wrapping_mul(self.stride)
            .wrapping_add((bounds.x as usize).wrapping_mul(self.pixel_bytes));
        let mut rows = Rows {
            // SAFETY: the area lies within the bounds.
            columns: unsafe { shape.columns(top..top + area.height as i32, &mut room) },
            lattice: Lattice::ZERO,
            out: self.origin.wrapping_add(past_origin),
            stride: self.stride,
        };
        let is_inside = self.place(shape, bounds, top, &mut rows.lattice) && self.is_in_place;
        // SAFETY: the rows are the area's, in a target that is aligned for the plan's loops.
        unsafe {
            if let Some(fused) = &self.plan.fused[self.filter as usize]
                && depth.is_none()
                && area.width == bounds.width
            {
                if is_inside {
                    return self.fuse_rows::<false>(&rows, fused);
                } else if self.mostly_holds(shape) {
                    return self.fuse_rows::<true>(&rows, fused);
                }
            }
            self.paint_rows(job, &rows, is_inside, depth);
        }
    }

    /// Sets the lattice for the left of the bounds on their row `top`, as an
    /// [`Affine`](super::raster::affine::Affine) would. It says whether every pixel of the bounds reads
    /// inside the level.
    #[inline(always)]
    fn place(&self, shape: &SmallTriangle, bounds: &Rect, top: i32, lattice: &mut Lattice) -> bool {
        let [x, y] = SmallTriangle::middle(bounds);
        let (left, up, mut outside) = (x - bounds.x, y - bounds.y, 0);
        unrolled!(index in [0, 1], {
            let (axis, ramp) = (&self.axes[index], &shape.ramps[index]);
            let middle = ramp.place(axis);
            let [across, down] = each!(along in [0, 1] => ramp.step(along, axis));
            let spread = across.abs() * left + down.abs() * up;
            outside |= (middle - spread) | (axis.limit - 1 - middle - spread);
            lattice.at[index] = middle - across * left + down * (top - up);
            (lattice.across[index], lattice.down[index]) = (across, down);
        });
        outside >= 0
    }

    /// Whether the level clamps in place, and holds a triangle's middle. Few of its pixels are then
    /// outside, as on the rim of a mesh.
    #[inline(always)]
    fn mostly_holds(&self, shape: &SmallTriangle) -> bool {
        let holds = |index: usize| {
            let axis = &self.axes[index];
            axis.wrap == Wrap::Clamp && axis.limit >= 0 && shape.ramps[index].is_within()
        };
        self.is_in_place && holds(0) && holds(1)
    }

    #[inline(always)]
    fn holds(&self, [u, v]: Place) -> bool {
        (u as u32) < self.axes[0].limit as u32 && (v as u32) < self.axes[1].limit as u32
    }

    /// Gives each whole row to a fused loop.
    ///
    /// # Safety
    /// The target holds the rows. If it `CLAMPS` the level [mostly holds](Self::mostly_holds) them,
    /// and otherwise it is in place and holds them all.
    #[inline(never)]
    unsafe fn fuse_rows<const CLAMPS: bool>(&self, rows: &Rows<'_>, fused: &Sink) {
        let run = &mut rows.run([0; 2], 0, 0);
        rows.each(
            #[inline(always)]
            |[start, end], at, out| {
                if start < end {
                    run.at = at;
                    (run.at, run.count) = (run.after(start), (end - start) as u32);
                    let out = out.wrapping_add(start as usize * fused.pixel_bytes);
                    // SAFETY: the caller's promises. A run whose ends are held is held all along.
                    unsafe {
                        if CLAMPS
                            && !(self.holds(run.at) && self.holds(run.after(run.count as i32 - 1)))
                        {
                            self.fuse_clamped(fused, run, out);
                        } else {
                            (fused.run)(&self.texels, run, ptr::from_ref(run).add(1), out);
                        }
                    }
                }
            },
        );
    }

    /// Reads singly the pixels at either end of a run that are outside the level, and then the rest.
    /// The caller promises what [`fuse_rows`](Self::fuse_rows) asks.
    #[inline(never)]
    unsafe fn fuse_clamped(&self, fused: &Sink, run: &Run, mut out: *mut u8) {
        let mut rest = *run;
        while rest.count > 0 {
            keep_rolled();
            let (mut piece, mut to) = (rest, out);
            if self.holds(rest.at) {
                let last = rest.after(rest.count as i32 - 1);
                if !self.holds(last) {
                    to = out.wrapping_add((rest.count - 1) as usize * fused.pixel_bytes);
                    (piece.at, piece.count) = (last, 1);
                }
            } else {
                (rest.at, piece.count) = (rest.after(1), 1);
                out = out.wrapping_add(fused.pixel_bytes);
            }
            piece.at = each!(axis in [0, 1] => piece.at[axis].max(0).min(self.axes[axis].limit));
            rest.count -= piece.count;
            // SAFETY: the caller's promises, and the piece is held or clamped.
            unsafe { (fused.run)(&self.texels, &piece, ptr::from_ref(&piece).add(1), to) };
        }
    }

    /// Paints what is visible of the rows within the area.
    ///
    /// # Safety
    /// The target holds the area and is aligned. If it `is_inside`, the level is in place and holds every place.
    #[inline(never)]
    unsafe fn paint_rows(
        &self,
        job: &SmallJob<'_>,
        rows: &Rows<'_>,
        is_inside: bool,
        mut depth: Option<&mut dyn Depth>,
    ) {
        let (plan, filter, area, left) = (self.plan, self.filter, job.area, job.bounds.x);
        let mut room = MaybeUninit::uninit();
        let reading = Reading {
            sampling: &plan.sampling,
            texture: &plan.sampling.texture,
            seams: None,
        };
        let mut source = match is_inside {
            true => Err(&self.texels),
            false => {
                Source::init(
                    &mut room,
                    &reading,
                    &Region::whole(0),
                    filter,
                    Patch {
                        room: ptr::null_mut(),
                        capacity: 0,
                        down: [0; 2],
                        rows: 0,
                    },
                );
                // SAFETY: `init` has filled it.
                let source = unsafe { room.assume_init_mut() };
                source.texels.gains = self.texels.gains;
                Ok(source)
            }
        };
        let fused = plan.fused[filter as usize].as_ref();
        let (sink, pixel_bytes) = (
            fused.unwrap_or(&plan.sampling.sinks[filter as usize]),
            self.pixel_bytes,
        );
        let mut pixels = MaybeUninit::<[Pixel; ROOM]>::uninit();
        let (pixels, mut y) = (pixels.as_mut_ptr().cast::<Pixel>(), area.y);
        rows.each(
            #[inline(always)]
            |[start, end], at, out| {
                let (mut x, right) = (
                    (left + start).max(area.x),
                    (left + end).min(area.x + area.width as i32),
                );
                while x < right {
                    let mut end = if fused.is_some() {
                        right
                    } else {
                        right.min(x + ROOM as i32)
                    };
                    if let Some(depth) = &mut depth {
                        let visible = depth.first_visible(y, x..end);
                        (x, end) = (visible.start, visible.end);
                        if x == end {
                            continue;
                        }
                    }
                    let (run, out) = (
                        &rows.run(at, x - left, end - x),
                        out.wrapping_add((x - left) as usize * pixel_bytes),
                    );
                    let read_to = if fused.is_some() { out } else { pixels.cast() };
                    // SAFETY: the caller's promises. The loops are the plan's, and the run fits its output.
                    unsafe {
                        match &mut source {
                            Ok(source) => source.read(sink, run, read_to),
                            Err(texels) => {
                                (sink.run)(texels, run, ptr::from_ref(run).add(1), read_to)
                            }
                        }
                        if fused.is_none() {
                            if let (Some(factors), Some(general)) = (&plan.factors, plan.general) {
                                (general.scale)(
                                    slice::from_raw_parts_mut(pixels, run.count as usize),
                                    factors,
                                );
                            }
                            (plan.blend)(&plan.ink, pixels, out, run.count);
                        }
                    }
                    x = end;
                }
                y += 1;
            },
        );
    }
}
