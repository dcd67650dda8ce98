//! One level of a texture, and taking runs of any places on it to a loop that checks none.
//!
//! Most runs lie inside the level, and go straight to the loop. The rest are cut where they wrap.
//! Texels that do not lie side by side in memory are first copied or decoded to the stack.
#![allow(unsafe_code)]

mod blocks;
mod copies;

use core::mem::MaybeUninit;
use core::ops::Range;
use core::ptr;

use super::gathered;
use super::patches::Patch;
use super::reading::{Reading, Region};
use super::sampling::Sink;
use super::tiling;
use super::wrap::{Axis, Course, Zone};
use crate::draw::pixel::types::{Place, Run, SampleLoop, TEXEL, Texels};
use crate::draw::sample::samplers::MOST_STRIDE;
use crate::level::Level;
use crate::real::leading_zeros;
use crate::rolled::{each, keep_rolled, opaque, unrolled};
use crate::sampler::{Filter, Wrap};

#[repr(C)]
pub(crate) struct Source<'a> {
    /// The level's window where it lies, or else the patch.
    pub texels: Texels,
    /// Places less than `extent` past `start` can be read from those as they are.
    start: Place,
    extent: [u32; 2],
    /// Whether `texels` is the whole window, which has room for a read.
    is_in_place: bool,
    /// Whether, besides, both axes clamp.
    is_clamped_in_place: bool,
    has_unmasked_period: bool,
    pub filter: Filter,
    pub index: u8,
    pub halvings: u8,
    pub axes: [Axis; 2],
    pub patch: Patch,
    /// From a tap to the next.
    pub tap_step: Place,
    pub reading: &'a Reading<'a>,
    /// A host's vectors read it where it lies.
    #[cfg(host_simd)]
    pub level: Level<'a>,
}

/// Runs that are still to be read, and where their pixels go.
struct Rest {
    runs: Range<*mut Run>,
    out: *mut u8,
    are_joined: bool,
}

impl Rest {
    /// The caller promises that there is a run.
    #[inline(always)]
    unsafe fn pass_first(&mut self, sink: &Sink) {
        // SAFETY: the caller's promise.
        let count = unsafe { (*self.runs.start).count };
        self.out = self.out.wrapping_add(count as usize * sink.pixel_bytes);
        self.runs.start = self.runs.start.wrapping_add(1);
    }
}

/// How many pixels at the ends of a run are clamped singly, which takes no division.
const CLAMPED_RUNS: usize = 6;

impl<'a> Source<'a> {
    /// Makes it a level of the reading's texture.
    #[inline(always)]
    pub fn init(
        this: &mut MaybeUninit<Self>,
        reading: &'a Reading<'a>,
        region: &Region,
        filter: Filter,
        patch: Patch,
    ) {
        let (sampling, later) = (reading.sampling, &mut MaybeUninit::uninit());
        let level = match region.stored_level {
            0 => reading.texture.base(),
            index => later.write(reading.texture.level_or_last(index.into())),
        };
        let (mut wrap, reach) = (sampling.sampler.wrap(), sampling.reach(filter));
        if reading.seams.is_some() && filter == Filter::Nearest {
            wrap = [Wrap::Clamp; 2];
        }
        let axes = each!(axis in [0, 1] => Axis::new(wrap[axis], [level.width, level.height][axis], region.windows[axis], reach));

        let (storage, samplers) = (&level.storage, sampling.samplers);
        let [x, y] = each!(axis in [0, 1] => usize::from(axes[axis].window.first));
        // Indices of half a byte have no address of their own, so only whole bytes are skipped.
        let (skipped, splits_a_byte) = match samplers.texel_bytes {
            0 => (x / 2, x % 2 == 1),
            bytes => (x * usize::from(bytes), false),
        };
        let texels = storage
            .pixels
            .as_ptr()
            .wrapping_add(y * storage.stride + skipped);
        let alphas_skipped = if storage.extra_stride == 0 {
            0
        } else {
            y * storage.extra_stride + x
        };
        let is_in_place = samplers.patching.is_none()
            && !splits_a_byte
            && (texels.addr() | storage.stride) & usize::from(samplers.misalignment) == 0
            && storage.stride | storage.extra_stride <= MOST_STRIDE
            && axes[0].limit | axes[1].limit >= 0;
        this.write(Self {
            texels: Texels {
                texels,
                stride: storage.stride,
                extra: storage.extra.as_ptr().wrapping_add(alphas_skipped),
                extra_stride: storage.extra_stride,
                srgb: sampling.srgb,
                weighting: sampling.weighting,
                earlier: ptr::null(),
                share: 0,
                gains: ptr::null(),
            },
            start: [if is_in_place { 0 } else { -TEXEL }; 2],
            extent: each!(axis in [0, 1] => if is_in_place { axes[axis].limit as u32 } else { 0 }),
            is_in_place,
            is_clamped_in_place: is_in_place && matches!(wrap, [Wrap::Clamp, Wrap::Clamp]),
            has_unmasked_period: axes[0].has_unmasked_period() || axes[1].has_unmasked_period(),
            filter,
            index: region.stored_level,
            halvings: region.halvings,
            axes,
            patch,
            tap_step: [0; 2],
            reading,
            #[cfg(host_simd)]
            level: *level,
        });
    }

    #[inline(always)]
    fn level(&self) -> Level<'a> {
        self.reading.texture.level_or_last(self.index.into())
    }

    /// Reads a small level that repeats from copies of it in `room`, if they fit its `bytes`, and
    /// says whether it does.
    ///
    /// # Safety
    /// The room is aligned to a word, and is this source's from now on.
    #[inline(always)]
    pub unsafe fn repeat_in(&mut self, room: *mut u8, bytes: u32) -> bool {
        let texel_bytes = u32::from(self.reading.sampling.samplers.texel_bytes);
        let repeats = self.axes[0].wrap == Wrap::Repeat && self.axes[1].wrap == Wrap::Repeat;
        let (size, all_planes) = (
            [self.axes[0].size(), self.axes[1].size()],
            texel_bytes + u32::from(self.texels.extra_stride != 0),
        );
        let suits = repeats && self.reading.sampling.samplers.copy_quad.is_some();
        let Some(sides) = tiling::sides(size, all_planes, bytes).filter(|_| suits) else {
            return false;
        };
        // SAFETY: the caller's promise, and the texels are the whole level where it lies.
        unsafe { tiling::repeat(&mut self.texels, size, sides, texel_bytes, room) };
        unrolled!(axis in [0, 1], {
            self.axes[axis].repeat_to(sides[axis]);
            (self.start[axis], self.extent[axis]) = (0, self.axes[axis].limit as u32);
        });
        self.is_in_place = true;
        true
    }

    #[inline(always)]
    fn holds(&self, [u, v]: Place) -> bool {
        (u.wrapping_sub(self.start[0]) as u32) < self.extent[0]
            && (v.wrapping_sub(self.start[1]) as u32) < self.extent[1]
    }

    /// The same place on the first copy of a level that repeats, if a mask can find that.
    #[inline(always)]
    pub fn masked(&self, place: Place) -> Place {
        each!(axis in [0, 1] => place[axis] & self.axes[axis].mask)
    }

    /// A run whose ends are held is held all along.
    #[inline(always)]
    fn holds_all(&self, run: &Run) -> bool {
        self.holds(run.at) && self.holds(run.after(run.count as i32 - 1))
    }

    /// For a block format, decodes the blocks under a whole row at once, if it lies inside the level.
    /// Reading it a bufferful at a time would otherwise decode for each.
    #[inline(always)]
    pub fn foresee(&mut self, mut run: Run) {
        let last = run.after(run.count as i32 - 1);
        let is_inside = |axis: usize| {
            (run.at[axis] as u32).max(last[axis] as u32) < self.axes[axis].limit.max(0) as u32
        };
        if !self.holds_all(&run) && is_inside(0) && is_inside(1) {
            self.cover_with_patch(&mut run, [false; 2]);
        }
    }

    /// Whether a loop can read any place inside its window from `texels`.
    #[inline(always)]
    pub fn is_in_place(&self) -> bool {
        self.is_in_place
    }

    /// Whether it lies in place, and clamps on both axes.
    #[inline(always)]
    pub fn clamps_in_place(&self) -> bool {
        self.is_clamped_in_place
    }

    /// The nearest place that a source which clamps in place can read.
    #[inline(always)]
    pub fn clamped(&self, place: Place) -> Place {
        each!(axis in [0, 1] => place[axis].max(0).min(self.extent[axis] as i32))
    }

    /// Reads a run.
    ///
    /// # Safety
    /// The sink is for this source's format, filter and colour space. `out` has room for the run's
    /// pixels and is aligned for them. The run crosses under 2^14 texels.
    #[inline(always)]
    pub unsafe fn read(&mut self, sink: &Sink, run: &Run, out: *mut u8) {
        // SAFETY: the caller's promises.
        unsafe {
            if self.holds_all(run) {
                (sink.run)(&self.texels, run, ptr::from_ref(run).add(1), out);
            } else {
                self.read_any(sink, run, out);
            }
        }
    }

    /// Reads runs, at least one, with the same contract. It may move them by whole copies of a level
    /// that repeats. They `are_joined` only if each starts one step past the end of the one before.
    #[inline(always)]
    pub unsafe fn read_all(
        &mut self,
        sink: &Sink,
        runs: &mut [Run],
        are_joined: bool,
        out: *mut u8,
    ) {
        let mut rest = Rest {
            runs: runs.as_mut_ptr_range(),
            out,
            are_joined,
        };
        // SAFETY: the caller's promises. What is left is part of the same runs and output.
        unsafe {
            // Neither frame lies under the other.
            while !self.read_held(sink, &mut rest) && !self.read_next(sink, &mut rest) {}
        }
    }

    /// Reads the runs up to one that is not held, and says whether those were all.
    #[inline(never)]
    unsafe fn read_held(&self, sink: &Sink, rest: &mut Rest) -> bool {
        let Range { start, end } = rest.runs;
        let masks = [self.axes[0].mask, self.axes[1].mask];
        // SAFETY: the caller's promises, and the pointers stay within the runs.
        unsafe {
            let mut next = start;
            if rest.are_joined && self.holds((*next).at) {
                // A run is held if it lies between two places that are.
                while next.add(1) != end && self.holds((*next.add(1)).at) {
                    keep_rolled();
                    next = next.add(1);
                }
            }
            loop {
                keep_rolled();
                let run = &mut *next;
                run.at = [run.at[0] & masks[0], run.at[1] & masks[1]];
                if !self.holds_all(run) {
                    break;
                }
                next = next.add(1);
                if next == end {
                    (sink.run)(&self.texels, start, next, rest.out);
                    return true;
                }
            }
            if next != start {
                (sink.run)(&self.texels, start, next, rest.out);
            }
            while rest.runs.start != next {
                keep_rolled();
                rest.pass_first(sink);
            }
            false
        }
    }

    /// Reads the first run, and says whether it was the last.
    #[inline(always)]
    unsafe fn read_next(&mut self, sink: &Sink, rest: &mut Rest) -> bool {
        // SAFETY: the caller's promises, and there is a run.
        unsafe {
            self.read_any(sink, &*rest.runs.start, rest.out);
            rest.pass_first(sink);
        }
        rest.runs.is_empty()
    }

    #[inline(always)]
    unsafe fn read_any(&mut self, sink: &Sink, run: &Run, out: *mut u8) {
        // SAFETY: the contract is the caller's.
        unsafe {
            let left = if self.is_clamped_in_place {
                self.read_clamped(sink.run, run, out)
            } else {
                run.count
            };
            if left > 0 {
                self.read_by_zones(sink, run, out, left);
            }
        }
    }

    /// Reads a run's first pixels, all of them if few are outside the window, and says how many are
    /// left.
    #[inline(never)]
    unsafe fn read_clamped(&self, sample: SampleLoop, run: &Run, out: *mut u8) -> u32 {
        let mut room = MaybeUninit::<[Run; CLAMPED_RUNS]>::uninit();
        let first = room.as_mut_ptr().cast::<Run>();
        let (mut next, mut left, mut at, step) = (first, run.count, run.at, run.step);
        let limits = self.extent;
        let is_inside = |[u, v]: Place| (u as u32) < limits[0] && (v as u32) < limits[1];
        'runs: loop {
            keep_rolled();
            let (mut count, mut start) = (1, at);
            if is_inside(at) {
                (count, at) = (left, Run { at, step, count }.after(left as i32));
                loop {
                    keep_rolled();
                    let last = [at[0] - step[0], at[1] - step[1]];
                    if is_inside(last) {
                        break;
                    }
                    (count, at) = (count - 1, last);
                    if left - count > CLAMPED_RUNS as u32 {
                        break 'runs;
                    }
                }
            } else {
                start = self.clamped(at);
                at = [at[0] + step[0], at[1] + step[1]];
            }
            // SAFETY: the loop ends before the room is full.
            unsafe {
                next.write(Run {
                    at: start,
                    step,
                    count,
                });
                next = next.add(1);
            }
            left -= count;
            if left == 0 || next == first.wrapping_add(CLAMPED_RUNS) {
                break;
            }
        }
        if next != first {
            // SAFETY: the caller's promises, and every place has been held within the window.
            unsafe { sample(&self.texels, first, next, out) };
        }
        left
    }

    /// Reads a run's last pixels, cutting it wherever it wraps.
    #[inline(never)]
    unsafe fn read_by_zones(&mut self, sink: &Sink, run: &Run, mut out: *mut u8, left: u32) {
        out = out.wrapping_add((run.count - left) as usize * sink.pixel_bytes);
        let mut rest = Run {
            at: run.after((run.count - left) as i32),
            step: run.step,
            count: left,
        };
        // How many pieces on end have been copies.
        let mut copies = 0;
        while rest.count > 0 {
            let this = opaque(&mut *self);
            if cfg!(thumb1) {
                this.bring_near(&mut rest);
            }
            let (mut piece, mut reflections) = (rest, [false; 2]);
            if cfg!(thumb1) && copies >= 2 {
                // Another is likely, and cutting a run that crosses about a texel seldom divides.
                let step = rest.step[0].unsigned_abs() | rest.step[1].unsigned_abs();
                piece.count = rest
                    .count
                    .min(1 << leading_zeros(step | 1).saturating_sub(15));
            }
            let zone = this.cut(&mut piece, &mut reflections);
            // SAFETY: the caller's promises. A piece that is inside has only places from zero to
            // the limits, and does not move if it is on one.
            unsafe {
                if zone == Zone::Inside
                    && (this.is_in_place || this.cover_with_patch(&mut piece, reflections))
                {
                    (sink.run)(&this.texels, &piece, ptr::from_ref(&piece).add(1), out);
                    copies = 0;
                } else if zone == Zone::Inside
                    && let Some(sample) = this.gather(sink, &piece, out)
                {
                    gathered::filter(sample, &this.texels, &piece, out.cast());
                    copies = 0;
                } else {
                    this.read_copy(sink, &mut piece, zone, out);
                    copies = if zone == Zone::Border { 0 } else { copies + 1 };
                }
            }
            rest.skip(piece.count);
            out = out.wrapping_add(piece.count as usize * sink.pixel_bytes);
        }
    }

    /// Takes whole periods of the level off a run's place and step, if a mask cannot. A walk
    /// that is kept there needs no division.
    #[inline(always)]
    pub fn bring_near(&self, run: &mut Run) {
        #[inline(never)]
        fn wrap(axes: &[Axis; 2], run: &mut Run) {
            unrolled!(axis in [0, 1], { axes[axis].bring_near(&mut run.at[axis], &mut run.step[axis]) });
        }
        if self.has_unmasked_period {
            wrap(&self.axes, run);
        }
    }

    /// Cuts a run to what wraps as its first pixel does, and takes it to where it reads the window.
    #[inline(never)]
    fn cut(&self, run: &mut Run, reflections: &mut [bool; 2]) -> Zone {
        let mut zone = Zone::Inside;
        unrolled!(index in [0, 1], {
            let axis = &self.axes[index];
            let mut course = Course { at: run.at[index] & axis.mask, step: run.step[index], is_reflected: false };
            if course.at >= 0 && course.at < axis.limit && axis.wrap != Wrap::Mirror {
                course.keep_within(0, axis.limit - 1, &mut run.count);
                run.at[index] = course.at;
            } else {
                let mut moved = course;
                zone = zone.max(axis.cut(&mut moved, &mut run.count));
                course = moved;
                (run.at[index], run.step[index], reflections[index]) = (course.at, course.step, course.is_reflected);
            }
        });
        zone
    }
}
