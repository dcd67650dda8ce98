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
use crate::sampler::Filter;

/// One call to render a small triangle.
pub(crate) struct SmallJob<'j> {
    pub plan: &'j Plan<'j>,
    pub shape: &'j SmallTriangle,
    pub bounds: &'j Rect,
    /// The pixels of the bounds that may be written. It is not empty, and the target holds it.
    pub area: &'j Rect,
}

pub(crate) type RenderSmall = fn(&SmallJob<'_>, &mut Target<'_>, Option<&mut dyn Depth>) -> bool;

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
    fn each(&self, mut paint: impl FnMut(Columns, Place, *mut u8)) {
        let (Lattice { mut at, down, .. }, mut out) = (self.lattice, self.out);
        for &columns in self.columns {
            keep_rolled();
            paint(columns, at, out);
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
    job: &SmallJob<'_>,
    target: &mut Target<'_>,
    depth: Option<&mut dyn Depth>,
) -> bool {
    let SmallJob {
        plan,
        shape,
        bounds,
        area,
    } = *job;
    let Some(filter) = shape.only_read else {
        return false;
    };
    let (stride, pixel_bytes, corner) = (target.stride(), plan.target.pixel_bytes(), target.area());
    let first = target.bytes_mut().as_mut_ptr();
    let fused = plan.fused[filter as usize].as_ref();
    if (first.addr() | stride) & usize::from(plan.blenders.misalignment) != 0
        || plan.is_indirect()
        || plan.dithers
        || target.mask_for(area).is_some()
        || plan.sampling.samplers.patching.is_some()
        || depth.as_ref().is_some_and(|depth| depth.waits_for_alpha())
    {
        return false;
    }

    let (top, mut room) = (area.y - bounds.y, RowRoom::uninit());
    let mut rows = Rows {
        // SAFETY: the area lies within the bounds.
        columns: unsafe { shape.columns(top..top + area.height as i32, &mut room) },
        lattice: Lattice {
            at: [0; 2],
            across: [0; 2],
            down: [0; 2],
        },
        out: first
            .wrapping_add((area.y - corner.y) as usize * stride)
            .wrapping_offset((bounds.x - corner.x) as isize * pixel_bytes as isize),
        stride,
    };
    let is_inside = place(job, filter, &mut rows.lattice);
    let texels = in_place(plan).filter(|_| is_inside);
    // SAFETY: the rows are the area's, in a target that is aligned for the plan's loops.
    unsafe {
        match (&texels, fused) {
            (Some(texels), Some(fused)) if depth.is_none() && area.width == bounds.width => {
                fuse_rows(&rows, texels, fused)
            }
            _ => paint_rows(job, &rows, texels.as_ref(), filter, depth),
        }
    }
    true
}

/// Sets the lattice for the left of the bounds on the area's first row, as an
/// [`Affine`](super::raster::affine::Affine) would. It says whether every pixel of the bounds reads
/// inside the level.
#[inline(always)]
fn place(job: &SmallJob<'_>, filter: Filter, lattice: &mut Lattice) -> bool {
    let (sampling, [x, y]) = (&job.plan.sampling, SmallTriangle::middle(job.bounds));
    let (left, up) = (x - job.bounds.x, y - job.bounds.y);
    let (wrap, reach) = (sampling.sampler.wrap(), sampling.reach(filter));
    let (size, mut is_inside) = ([sampling.texture.width(), sampling.texture.height()], true);
    unrolled!(index in [0, 1], {
        let (axis, ramp) = (Axis::new(wrap[index], size[index], Window::ALL, reach), &job.shape.ramps[index]);
        let [across, down] = each!(along in [0, 1] => axis.step(ramp.slope(along)));
        let (middle, spread) = (axis.place(ramp.at_middle()), across.abs() * left + down.abs() * up);
        is_inside &= middle >= spread && middle + spread < axis.limit;
        lattice.at[index] = middle - across * left + down * (job.area.y - y);
        (lattice.across[index], lattice.down[index]) = (across, down);
    });
    is_inside
}

#[inline(always)]
fn gains<'p>(plan: &'p Plan<'_>) -> &'p [u32; 4] {
    plan.factors.as_ref().unwrap_or(&plan.ink.gains)
}

/// Level 0 of a format with no blocks, if loops can read it where it lies.
#[inline(always)]
fn in_place(plan: &Plan<'_>) -> Option<Texels> {
    let sampling = &plan.sampling;
    let storage = &sampling.texture.base().storage;
    let texels = storage.pixels.as_ptr();
    let is_aligned =
        (texels.addr() | storage.stride) & usize::from(sampling.samplers.misalignment) == 0;
    (is_aligned && (..=MOST_STRIDE).contains(&(storage.stride | storage.extra_stride))).then_some(
        Texels {
            texels,
            stride: storage.stride,
            extra: storage.extra.as_ptr(),
            extra_stride: storage.extra_stride,
            srgb: sampling.srgb,
            weighting: sampling.weighting,
            earlier: ptr::null(),
            share: 0,
            gains: gains(plan),
        },
    )
}

/// Gives each whole row to a fused loop.
///
/// # Safety
/// The target holds the rows, and every place on them is inside the texels.
#[inline(never)]
unsafe fn fuse_rows(rows: &Rows<'_>, texels: &Texels, fused: &Sink) {
    rows.each(
        #[inline(always)]
        |[start, end], at, out| {
            if start < end {
                let run = &rows.run(at, start.into(), (end - start).into());
                let out = out.wrapping_add(usize::from(start) * fused.pixel_bytes);
                // SAFETY: the caller's promises.
                unsafe { (fused.run)(texels, run, ptr::from_ref(run).add(1), out) };
            }
        },
    );
}

/// Paints what is visible of the rows within the area.
///
/// # Safety
/// The target holds the area and is aligned. If there are `texels`, every place is inside them.
#[inline(never)]
unsafe fn paint_rows(
    job: &SmallJob<'_>,
    rows: &Rows<'_>,
    texels: Option<&Texels>,
    filter: Filter,
    mut depth: Option<&mut dyn Depth>,
) {
    let (plan, area, left) = (job.plan, job.area, job.bounds.x);
    let mut room = MaybeUninit::uninit();
    let reading = Reading {
        sampling: &plan.sampling,
        texture: &plan.sampling.texture,
        seams: None,
    };
    let mut source = match texels {
        Some(texels) => Err(texels),
        None => {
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
            source.texels.gains = gains(plan);
            Ok(source)
        }
    };
    let fused = plan.fused[filter as usize].as_ref();
    let (sink, pixel_bytes) = (
        fused.unwrap_or(&plan.sampling.sinks[filter as usize]),
        plan.target.pixel_bytes(),
    );
    let mut pixels = MaybeUninit::<[Pixel; ROOM]>::uninit();
    let (pixels, mut y) = (pixels.as_mut_ptr().cast::<Pixel>(), area.y);
    rows.each(
        #[inline(always)]
        |[start, end], at, out| {
            let (mut x, right) = (
                (left + i32::from(start)).max(area.x),
                (left + i32::from(end)).min(area.x + area.width as i32),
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
                        Err(texels) => (sink.run)(texels, run, ptr::from_ref(run).add(1), read_to),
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
