//! One level of a texture, and taking runs of any places on it to a loop that checks none.
//!
//! Most runs lie inside the level, and go straight to the loop. The rest are cut where they wrap.
//! Texels that do not lie side by side in memory are first copied or decoded to the stack.
#![allow(unsafe_code)]

use core::mem::MaybeUninit;
use core::ptr;

use super::patches::{band, blocks_under};
use super::sampling::{Sampling, Sink};
use super::wrap::{Axis, Course, Window, Zone};
use crate::draw::pixel::types::{Pixel, Place, Run, TEXEL, Texels};
use crate::draw::sample::layout::QuadCopy;
use crate::draw::sample::samplers::MOST_STRIDE;
use crate::format::texel::{encode, encode_alphas};
use crate::format::{Quad, Texel};
use crate::level::Level;
use crate::rolled::{each, keep_rolled, unrolled};
use crate::sampler::{Filter, Wrap};
use crate::texture::Texture;

/// What lies past the edges of a cube's face. It is a trait so that only a skybox links it.
pub(crate) trait Seams {
    /// The 2×2 texels of a level from `first` on, which may be one outside the face.
    fn texels(&self, level: u32, first: [i32; 2], quad: &mut Quad);
}

/// What a draw reads as one of its levels.
#[derive(Clone, Copy)]
pub(crate) struct Region {
    pub windows: [Window; 2],
    pub stored_level: u8,
    /// How many times the windows are halved, for a [made level](super::made_levels).
    pub halvings: u8,
}

impl Region {
    pub const fn whole(level: u32) -> Self {
        Self {
            windows: [Window::ALL; 2],
            stored_level: level as u8,
            halvings: 0,
        }
    }
}

/// Room on the stack for decoded blocks, and where the next rows will read.
pub(crate) struct Patch {
    pub room: *mut u32,
    /// In blocks: at least [`LEAST_BLOCKS`](super::patches::LEAST_BLOCKS) if the format has any.
    pub capacity: u32,
    /// From a row's places to the next row's, and how many more rows are worth decoding for.
    pub down: Place,
    pub rows: i32,
}

#[repr(C)]
pub(crate) struct Source<'a> {
    /// The level's window where it lies, or else the patch.
    pub texels: Texels,
    /// Places less than `extent` past `start` can be read from those as they are.
    start: Place,
    extent: [u32; 2],
    pub axes: [Axis; 2],
    /// Whether `texels` is the whole window, which has room for a read.
    is_in_place: bool,
    /// Whether, besides, both axes clamp.
    is_clamped_in_place: bool,
    pub filter: Filter,
    pub index: u8,
    pub halvings: u8,
    pub patch: Patch,
    pub level: Level<'a>,
    pub sampling: &'a Sampling<'a>,
    /// Takes the border colour's place.
    seams: Option<&'a dyn Seams>,
}

/// How many pixels at the ends of a run are clamped singly, which takes no division.
const CLAMPED_RUNS: usize = 8;

impl<'a> Source<'a> {
    /// It must be given a level by [`select`](Self::select).
    #[inline(always)]
    pub fn new(sampling: &'a Sampling<'a>, seams: Option<&'a dyn Seams>) -> Self {
        Self {
            texels: Texels {
                texels: ptr::null(),
                stride: 0,
                extra: ptr::null(),
                extra_stride: 0,
                srgb: sampling.srgb,
                weighting: sampling.weighting,
                earlier: ptr::null(),
                share: 0,
            },
            start: [0; 2],
            extent: [0; 2],
            axes: [Axis::NONE; 2],
            is_in_place: false,
            is_clamped_in_place: false,
            filter: Filter::Linear,
            index: u8::MAX,
            halvings: 0,
            patch: Patch {
                room: ptr::null_mut(),
                capacity: 0,
                down: [0; 2],
                rows: 0,
            },
            level: *sampling.texture.base(),
            sampling,
            seams,
        }
    }

    /// Makes it a level of the sampling's texture, or of another face of the same cube.
    #[inline(never)]
    pub fn select(&mut self, texture: &Texture<'a>, region: &Region, filter: Filter) {
        if region.stored_level > 0
            || self.index != u8::MAX
            || !ptr::eq(texture, &self.sampling.texture)
        {
            self.level = texture.level_or_last(region.stored_level.into());
        }
        (self.index, self.halvings, self.filter) = (region.stored_level, region.halvings, filter);
        let (mut wrap, reach) = (self.sampling.sampler.wrap(), self.sampling.reach(filter));
        if self.seams.is_some() && filter == Filter::Nearest {
            wrap = [Wrap::Clamp; 2];
        }
        let size = [self.level.width, self.level.height];
        self.axes =
            each!(axis in [0, 1] => Axis::new(wrap[axis], size[axis], region.windows[axis], reach));

        let (storage, samplers) = (&self.level.storage, self.sampling.samplers);
        let [x, y] = each!(axis in [0, 1] => usize::from(self.axes[axis].window.first));
        let texels = &mut self.texels;
        texels.texels = storage
            .pixels
            .as_ptr()
            .wrapping_add(y * storage.stride + x * usize::from(samplers.texel_bytes));
        texels.extra = storage.extra.as_ptr();
        if storage.extra_stride != 0 {
            texels.extra = texels.extra.wrapping_add(y * storage.extra_stride + x);
        }
        (texels.stride, texels.extra_stride) = (storage.stride, storage.extra_stride);
        // Indices of half a byte have no address of their own, so only whole bytes are skipped.
        let splits_a_byte = samplers.texel_bytes == 0 && x % 2 == 1;
        if samplers.texel_bytes == 0 {
            texels.texels = texels.texels.wrapping_add(x / 2);
        }
        self.is_in_place = samplers.patching.is_none()
            && !splits_a_byte
            && (texels.texels.addr() | storage.stride) & usize::from(samplers.misalignment) == 0
            && storage.stride | storage.extra_stride <= MOST_STRIDE
            && self.axes[0].limit | self.axes[1].limit >= 0;
        self.is_clamped_in_place = self.is_in_place && matches!(wrap, [Wrap::Clamp, Wrap::Clamp]);
        (self.start, self.extent) = match self.is_in_place {
            true => (
                [0; 2],
                each!(axis in [0, 1] => self.axes[axis].limit as u32),
            ),
            false => ([-TEXEL; 2], [0; 2]),
        };
    }

    /// For a block format, the width of the bands in which to draw and the rows that a patch serves.
    #[inline(always)]
    pub fn patch_band(&self, across: Place, down: Place) -> Option<[u32; 2]> {
        self.sampling
            .samplers
            .patching
            .map(|_| band(across, down, self.patch.capacity))
    }

    #[inline(always)]
    fn holds(&self, [u, v]: Place) -> bool {
        (u.wrapping_sub(self.start[0]) as u32) < self.extent[0]
            && (v.wrapping_sub(self.start[1]) as u32) < self.extent[1]
    }

    /// Reads a run.
    ///
    /// # Safety
    /// The sink is for this source's format, filter and colour space. `out` has room for the run's
    /// pixels and is aligned for them. The run crosses under 2^14 texels.
    #[inline(always)]
    pub unsafe fn read(&mut self, sink: &Sink, run: &Run, out: *mut u8) {
        // SAFETY: the caller's promises. A run whose ends are held is held all along.
        unsafe {
            if self.holds(run.at) && self.holds(run.after(run.count as i32 - 1)) {
                (sink.run)(&self.texels, run, ptr::from_ref(run).add(1), out);
            } else {
                self.read_any(sink, run, out);
            }
        }
    }

    /// Reads runs that lie end to end, with the same contract.
    #[inline(never)]
    pub unsafe fn read_all(&mut self, sink: &Sink, runs: &[Run], mut out: *mut u8) {
        let core::ops::Range {
            start: mut waiting,
            end,
        } = runs.as_ptr_range();
        let (mut next, mut pixels) = (waiting, 0);
        // SAFETY: the caller's promises. The pointers stay within `runs`, and each run from
        // `waiting` up to `next` is held.
        unsafe {
            loop {
                keep_rolled();
                if next != end
                    && self.holds((*next).at)
                    && self.holds((*next).after((*next).count as i32 - 1))
                {
                    (pixels, next) = (pixels + (*next).count as usize, next.add(1));
                    continue;
                }
                if waiting != next {
                    (sink.run)(&self.texels, waiting, next, out);
                }
                if next == end {
                    return;
                }
                out = out.add(pixels * sink.pixel_bytes);
                self.read_any(sink, &*next, out);
                out = out.add((*next).count as usize * sink.pixel_bytes);
                (waiting, next, pixels) = (next.add(1), next.add(1), 0);
            }
        }
    }

    #[inline(always)]
    unsafe fn read_any(&mut self, sink: &Sink, run: &Run, out: *mut u8) {
        // SAFETY: the contract is the caller's.
        unsafe {
            let done = if self.is_clamped_in_place {
                self.read_clamped(sink, run, out)
            } else {
                0
            };
            if done < run.count {
                self.read_by_zones(sink, run, out, done);
            }
        }
    }

    /// Reads a run's first pixels, all of them if few are outside the window, and says how many.
    /// Every row of a sprite comes this way.
    #[inline(never)]
    unsafe fn read_clamped(&self, sink: &Sink, run: &Run, out: *mut u8) -> u32 {
        let mut room = MaybeUninit::<[Run; CLAMPED_RUNS]>::uninit();
        let first = room.as_mut_ptr().cast::<Run>();
        let (mut next, mut rest, limits) = (first, *run, self.extent);
        let is_inside = |[u, v]: Place| (u as u32) < limits[0] && (v as u32) < limits[1];
        'runs: loop {
            keep_rolled();
            let mut piece = rest;
            if is_inside(rest.at) {
                let mut last = rest.after(rest.count as i32 - 1);
                while !is_inside(last) {
                    keep_rolled();
                    (piece.count, last) = (
                        piece.count - 1,
                        [last[0] - rest.step[0], last[1] - rest.step[1]],
                    );
                    if rest.count - piece.count > CLAMPED_RUNS as u32 {
                        break 'runs;
                    }
                }
                rest.skip(piece.count);
            } else {
                piece.at = each!(axis in [0, 1] => rest.at[axis].max(0).min(limits[axis] as i32));
                piece.count = 1;
                rest.skip(1);
            }
            // SAFETY: the loop ends before the room is full.
            unsafe {
                next.write(piece);
                next = next.add(1);
            }
            if rest.count == 0 || next == first.wrapping_add(CLAMPED_RUNS) {
                break;
            }
        }
        if next != first {
            // SAFETY: the caller's promises, and every place has been held within the window.
            unsafe { (sink.run)(&self.texels, first, next, out) };
        }
        run.count - rest.count
    }

    /// Reads a run from one of its pixels on, cutting it wherever it wraps.
    #[inline(never)]
    unsafe fn read_by_zones(&mut self, sink: &Sink, run: &Run, out: *mut u8, mut done: u32) {
        while done < run.count {
            let (at, mut count) = (run.after(done as i32), run.count - done);
            let mut courses = each!(axis in [0, 1] => Course { at: at[axis], step: run.step[axis], is_reflected: false });
            let zone = self.axes[0]
                .cut(&mut courses[0], &mut count)
                .max(self.axes[1].cut(&mut courses[1], &mut count));
            let mut piece = Run {
                at: [courses[0].at, courses[1].at],
                step: [courses[0].step, courses[1].step],
                count,
            };
            // SAFETY: the caller's promises. A piece that is inside has only places from zero to
            // the limits, and does not move if it is on one.
            unsafe {
                let out = out.add(done as usize * sink.pixel_bytes);
                if zone == Zone::Inside
                    && (self.is_in_place || self.cover_with_patch(&mut piece, &courses))
                {
                    (sink.run)(&self.texels, &piece, ptr::from_ref(&piece).add(1), out);
                } else if zone == Zone::Border && self.seams.is_none() {
                    self.read_border(&piece, out);
                } else {
                    self.read_quad(sink, &mut piece, out);
                }
            }
            done += piece.count;
        }
    }

    /// For a block format, makes the patch hold the start of a run that is inside, and cuts the run
    /// to that.
    #[inline(never)]
    fn cover_with_patch(&mut self, run: &mut Run, courses: &[Course; 2]) -> bool {
        let Some(patching) = self.sampling.samplers.patching else {
            return false;
        };
        // A clamped place lies on the patch's very end.
        let holds = |place: Place| {
            (0..2)
                .all(|axis| place[axis].wrapping_sub(self.start[axis]) as u32 <= self.extent[axis])
        };
        if holds(run.at) && holds(run.after(run.count as i32 - 1)) {
            return true;
        }
        let down = each!(axis in [0, 1] => if courses[axis].is_reflected { -self.patch.down[axis] } else { self.patch.down[axis] });
        let blocks = blocks_under(&self.axes, run, down, self.patch.rows, self.patch.capacity);
        // SAFETY: the blocks hold texels of the window, and are no more than the room's capacity.
        unsafe {
            (patching.decode)(
                &self.level.storage,
                &blocks,
                self.patch.room,
                &mut self.texels,
            )
        };
        let strides = [
            self.sampling.samplers.texel_bytes.into(),
            self.texels.stride,
        ];
        unrolled!(index in [0, 1], {
            let axis = &self.axes[index];
            let first = 4 * blocks.first[index] as i32 - i32::from(axis.window.first);
            let end = first + 4 * blocks.size[index] as i32 - i32::from(axis.reach.margin);
            self.start[index] = first.max(0) << 16;
            self.extent[index] = (((end << 16) - 1).min(axis.limit) - self.start[index]) as u32;
            self.texels.texels = self.texels.texels.wrapping_offset(-first as isize * strides[index] as isize);
        });
        true
    }

    /// Reads as much of a run as stays between the same four texels, from a copy of them, and cuts
    /// the run to that.
    #[inline(never)]
    unsafe fn read_quad(&self, sink: &Sink, run: &mut Run, out: *mut u8) {
        const LAST: i32 = TEXEL - 1;
        let (first, mut quad, mut outside) =
            ([run.at[0] >> 16, run.at[1] >> 16], Quad::default(), 0);
        for (index, axis) in self.axes.iter().enumerate() {
            keep_rolled();
            run.at[index] &= LAST;
            let course = Course {
                at: run.at[index],
                step: run.step[index],
                is_reflected: false,
            };
            course.keep_within(
                if course.at == LAST { LAST } else { 0 },
                course.at.max(LAST - 1),
                &mut run.count,
            );
            unrolled!(next in [0, 1], {
                let texel = axis.texel(first[index] + (next as i32 & i32::from(axis.reach.margin)));
                quad[2 * index + next] = texel.unwrap_or(0);
                // A bit for each of the quad's texels that is the border.
                outside |= if texel.is_none() { [0b0101, 0b0011][index] << (next * (index + 1)) } else { 0 };
            });
        }
        let (mut texels, mut copy) = (self.texels, QuadCopy::default());
        // SAFETY: the caller's promises. The indices lie within the window, and the run's places
        // within the copy.
        unsafe {
            match self.sampling.samplers.copy_quad {
                Some(copy_quad) if outside == 0 => copy_quad(&mut texels, &quad, &mut copy),
                _ => {
                    self.decode_quad(first, outside, &mut quad);
                    if !self.sampling.is_coarse {
                        return self.read_decoded(&quad, run, out);
                    }
                    self.narrow(&quad, &mut texels, &mut copy);
                }
            }
            (sink.run)(&texels, run, ptr::from_ref(run).add(1), out);
        }
    }

    /// Turns a quad's indices into its texels.
    #[inline(always)]
    fn decode_quad(&self, first: [i32; 2], outside: u32, quad: &mut Quad) {
        if let Some(seams) = self.seams.filter(|_| outside != 0) {
            return seams.texels(self.index.into(), first, quad);
        }
        for (index, texel) in quad.iter_mut().enumerate() {
            keep_rolled();
            *texel += u32::from(self.axes[index / 2].window.first);
        }
        self.level.gather(core::slice::from_mut(quad), self.filter);
        for (corner, texel) in quad.iter_mut().enumerate() {
            keep_rolled();
            if outside >> corner & 1 != 0 {
                *texel = Texel::from_le_bytes(self.sampling.sampler.border());
            }
        }
    }

    /// Stores texels from across a cube's seam as the face does, for the coarse formula.
    #[inline(always)]
    fn narrow(&self, quad: &Quad, texels: &mut Texels, copy: &mut QuadCopy) {
        let quad = each!(corner in [0, 1, 2, 3] => quad[corner].to_le_bytes());
        let bytes: &mut [u8; 20] = bytemuck::must_cast_mut(copy);
        encode(self.level.format.id(), &quad, bytes);
        encode_alphas(&quad, &mut bytes[16..]);
        (texels.texels, texels.stride) = (bytes.as_ptr(), 4);
        (texels.extra, texels.extra_stride) = (bytes.as_ptr().wrapping_add(16), 2);
    }

    /// Reads a run from four decoded texels. No fused loop is chosen for a draw that has any, so
    /// `out` has room for `Pixel`s.
    #[inline(never)]
    unsafe fn read_decoded(&self, quad: &Quad, run: &Run, out: *mut u8) {
        let Some(samplers) = self.sampling.decoded else {
            return;
        };
        let quad = each!(corner in [0, 1, 2, 3] => quad[corner].to_le());
        let texels = Texels {
            texels: quad.as_ptr().cast(),
            stride: 8,
            ..self.texels
        };
        // SAFETY: the caller's promises, and the loop is RGBA8's for the same filter and space.
        unsafe {
            samplers.choose(self.filter, texels.srgb.is_some())(
                &texels,
                run,
                ptr::from_ref(run).add(1),
                out,
            )
        };
    }

    /// Fills a run's `Pixel`s with the border colour.
    #[inline(always)]
    unsafe fn read_border(&self, run: &Run, out: *mut u8) {
        let border = Texel::from_le_bytes(self.sampling.sampler.border());
        let first = Run {
            at: [0; 2],
            step: [0; 2],
            count: 1,
        };
        // SAFETY: the caller's promises. A pipeline that accepts a border has RGBA8's samplers, so
        // the first pixel is written.
        unsafe {
            self.read_decoded(&[border; 4], &first, out);
            let pixels = out.cast::<Pixel>();
            let pixel = pixels.read();
            for index in 1..run.count as usize {
                keep_rolled();
                pixels.add(index).write(pixel);
            }
        }
    }
}
