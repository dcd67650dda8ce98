//! How a mapping in perspective feeds the loop over rows.
#![allow(unsafe_code)]

use core::ops::Range;

use super::painter::{Job, Painter};
use super::raster::arcs::Arcs;
use super::raster::curve::Curve;
use super::raster::hard_edges::HardSpans;
use super::raster::perspective::{Perspective, Stretches};
use super::raster::quad_edges::QuadEdges;
use super::raster::reader::Room;
use super::raster::soft_edges::next_tile;
use super::raster::taps::Taps;
use super::raster::walk::Walk;
use super::render::{Mapping, each_row};
use super::room::{self, Left, with_room};
use crate::rect::Rect;
use crate::rolled::{keep_rolled, opaque};

/// How many chords go to a sampler at once. Soft-float Arm and Xtensa have larger frames.
const CHORDS: usize = if cfg!(any(target_abi = "eabi", target_arch = "xtensa")) {
    3
} else {
    4
};
/// The same under a skybox, whose frames leave less.
pub(crate) const SKY_CHORDS: usize = if cfg!(target_arch = "xtensa") {
    1
} else {
    CHORDS
};

#[inline(never)]
pub(crate) fn perspective(mapping: &Mapping, job: &mut Job<'_>) {
    let Mapping::Perspective(perspective) = mapping else {
        return;
    };
    let spans = &mut HardSpans::new();
    spans.start(job.outline, &job.area);
    in_perspective::<CHORDS>(Left::Perspective, perspective, spans, job);
}

/// Renders a quad whose four edges are soft.
pub(crate) fn smooth_perspective(mapping: &Mapping, job: &mut Job<'_>) {
    // A span has no edges, but lies under this frame too.
    job.room_taken += room::TAKEN_BY_SMOOTH_QUAD;
    let Some(edges) = job.outline.edges().first_chunk() else {
        return perspective(mapping, job);
    };
    // Each tile borrows the job, since the stack has no room for a copy.
    let (whole, outer) = (job.area, job.mask);
    let edges = &mut QuadEdges::new(edges, outer);
    job.area = Rect::EMPTY;
    while next_tile(&mut job.area, &whole) {
        edges.start(&job.area);
        // SAFETY: the job gives this reference up below, before the edges change or end.
        job.mask = Some(unsafe { &*core::ptr::from_ref(edges) });
        perspective(mapping, job);
        job.mask = outer;
    }
}

/// Renders some spans, with the room that is left.
#[inline(always)]
pub(crate) fn in_perspective<const RUNS: usize>(
    left: Left,
    perspective: &Perspective,
    spans: &mut HardSpans,
    job: &mut Job<'_>,
) {
    with_room(
        left,
        job,
        #[inline(always)]
        |job, room| perspective_rows::<RUNS>(perspective, spans, job, room),
    );
}

#[inline(always)]
fn perspective_rows<const RUNS: usize>(
    perspective: &Perspective,
    spans: &mut HardSpans,
    job: &mut Job<'_>,
    room: &mut Room,
) {
    let (sampling, area) = (&job.plan.sampling, job.area);
    let painter = &mut Painter::new(job, room, 1 + usize::from(sampling.measure.is_some()));
    let (stretches, curves) = (&mut Stretches::new(perspective, sampling), &mut {
        Curves::IDLE
    });
    each_row(
        painter,
        spans,
        &area,
        #[inline(always)]
        |painter, columns| {
            stretches.start(painter.y, columns);
            while stretches.next_line() {
                // SAFETY: the columns lie in the area.
                unsafe { perspective_line::<RUNS>(painter, stretches, curves) };
            }
        },
    );
}

/// A walk for each level.
struct Curves {
    each: [Curve; 2],
    /// How many have got to the next stretch.
    following: u8,
    /// Of the taps that they and the painter are ready for.
    kind: u16,
}

impl Curves {
    const IDLE: Self = Self {
        each: [Curve::IDLE; 2],
        following: 0,
        kind: 0,
    };
}

/// Paints the rest of a line, whose columns the caller promises lie in the area.
#[inline(always)]
unsafe fn perspective_line<const RUNS: usize>(
    painter: &mut Painter<'_>,
    stretches: &mut Stretches<'_>,
    curves: &mut Curves,
) {
    curves.following = 0;
    loop {
        let (painter, stretches, curves) = (
            opaque(&mut *painter),
            opaque(&mut *stretches),
            opaque(&mut *curves),
        );
        #[cfg(host_simd)]
        let columns = match &mut painter.vectors {
            Some(vectors) => vectors.queue.next_stretch(stretches),
            None => stretches.next_stretch(),
        };
        #[cfg(not(host_simd))]
        let columns = stretches.next_stretch();
        if columns.is_empty() {
            return;
        }
        // SAFETY: the caller's promise. The sources are the taps' levels, and a line is short
        // enough to walk.
        unsafe {
            let (taps, Range { start, end }) = (&stretches.taps, columns);
            if curves.following == 0 || taps.kind() != u32::from(curves.kind) || taps.count > 1 {
                follow(painter, stretches, curves, start);
            }
            let curves = &mut curves.each;
            if taps.count == 1 && taps.levels() == 2 && !painter.has_vectors() {
                painter.paint_two_levels(taps, curves, start, end);
            } else {
                painter.paint_walks::<_, RUNS>(taps, taps.is_single(), curves, start, end);
            }
        }
    }
}

/// Readies the painter and the curves for a stretch that starts at column `x`.
#[inline(never)]
fn follow(painter: &mut Painter<'_>, stretches: &Stretches<'_>, curves: &mut Curves, x: i32) {
    let taps = &stretches.taps;
    // SAFETY: the sources are made the taps' levels first.
    unsafe {
        for (slot, curve) in curves.each.iter_mut().enumerate().take(taps.levels()) {
            keep_rolled();
            let level = taps.level + slot as u32;
            if painter.reader.select(slot, level, taps.filter)
                || slot >= usize::from(curves.following)
            {
                let source = painter.reader.source(slot);
                curve.start(&stretches.line, &source.axes, x);
                if source.patch.capacity != 0 {
                    source.patch.look_along(curve.run().step);
                }
            }
        }
        if taps.kind() != u32::from(curves.kind) || taps.count > 1 {
            painter.expect(taps);
        }
        (curves.following, curves.kind) = (taps.levels() as u8, taps.kind() as u16);
    }
}

/// Renders a cube's face that takes one read a pixel.
#[inline(always)]
pub(crate) fn face_in_arcs(arcs: &mut Arcs, spans: &mut HardSpans, job: &mut Job<'_>) {
    with_room(
        Left::Arcs,
        job,
        #[inline(always)]
        |job, room| arc_rows(arcs, spans, job, room),
    );
}

#[inline(always)]
fn arc_rows(arcs: &mut Arcs, spans: &mut HardSpans, job: &mut Job<'_>, room: &mut Room) {
    let area = job.area;
    let taps = &Taps::single(job.plan.sampling.sampler.mag_filter());
    let painter = &mut Painter::new(job, room, 1);
    painter.reader.select(0, 0, taps.filter);
    // SAFETY: the source is level 0 and the columns lie in the area. A chord is a few texels long,
    // or ends near the face.
    unsafe {
        painter.expect(taps);
        each_row(painter, spans, &area, |painter, columns| {
            arcs.start_row(columns.start, painter.y);
            painter.paint_walks::<_, 8>(
                taps,
                true,
                core::slice::from_mut(arcs),
                columns.start,
                columns.end,
            );
        });
    }
}
