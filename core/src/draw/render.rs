//! The loop over rows, and how each kind of mapping feeds it.
#![allow(unsafe_code)]

use core::mem::MaybeUninit;
use core::ops::Range;

use super::painter::{Job, Painter};
use super::pixel::types::{Pixel, Run};
use super::raster::affine::{Affine, Lattice};
use super::raster::arcs::Arcs;
use super::raster::curve::Curve;
use super::raster::hard_edges::HardSpans;
use super::raster::line::Line;
use super::raster::outline::{Outline, Span};
use super::raster::perspective::Perspective;
use super::raster::reader::LEAST_ROOM;
use super::raster::sampling::Sampling;
use super::raster::soft_edges::{Coverage, SoftSpans};
use super::raster::taps::Taps;
use crate::rect::Rect;
use crate::rolled::{each, keep_rolled};
use crate::sampler::Filter;

/// Pixels of room on the stack. A microcontroller's is what the rest of each kind of draw leaves of
/// 2 kB.
const AFFINE_ROOM: usize = if cfg!(target_os = "none") { 52 } else { 256 };
const PERSPECTIVE_ROOM: usize = if cfg!(target_os = "none") {
    LEAST_ROOM
} else {
    256
};

/// Where each pixel reads.
#[derive(Clone, Copy)]
pub(crate) enum Mapping {
    Nothing,
    Affine(Affine),
    Perspective(Perspective),
}

/// Renders a job by one kind of mapping.
pub(crate) type Render = fn(&Mapping, &mut Job<'_>);

/// The spans of one kind of edge.
pub(crate) trait Spans {
    fn new() -> Self;
    fn start(&mut self, outline: &Outline, area: &Rect, coverage: &mut Coverage);
    fn next_row(&mut self) -> Span;
}

impl Spans for HardSpans {
    #[inline(always)]
    fn new() -> Self {
        Self::new()
    }

    #[inline(always)]
    fn start(&mut self, outline: &Outline, area: &Rect, _: &mut Coverage) {
        self.start(outline, area);
    }

    #[inline(always)]
    fn next_row(&mut self) -> Span {
        self.next_row()
    }
}

impl Spans for SoftSpans {
    #[inline(always)]
    fn new() -> Self {
        Self::new()
    }

    #[inline(always)]
    fn start(&mut self, outline: &Outline, area: &Rect, coverage: &mut Coverage) {
        self.start(outline, area, coverage);
    }

    #[inline(always)]
    fn next_row(&mut self) -> Span {
        self.next_row()
    }
}

/// Calls `paint` with the visible columns of each row of an area, which lie within it.
#[inline(always)]
fn each_row<'p, S: Spans>(
    painter: &mut Painter<'p>,
    outline: &Outline,
    area: &Rect,
    mut paint: impl FnMut(&mut Painter<'p>, Range<i32>),
) {
    let mut spans = S::new();
    spans.start(outline, area, &mut painter.coverage);
    for y in area.y..area.y + area.height as i32 {
        let Span { mut covered, solid } = spans.next_row();
        (painter.y, painter.solid) = (y, solid);
        while covered.start < covered.end {
            let visible = match &mut painter.depth {
                Some(depth) => depth.first_visible(y, covered.clone()),
                None => covered.clone(),
            };
            covered.start = visible.end;
            if visible.start < visible.end {
                paint(painter, visible);
            }
        }
    }
}

pub(crate) fn affine<S: Spans>(mapping: &Mapping, job: &mut Job<'_>) {
    let Mapping::Affine(affine) = mapping else {
        return;
    };
    let (taps, outline, area, plan) = (&affine.taps, job.outline, job.area, job.plan);
    let levels = 1 + usize::from(taps.next_share != 0);
    let mut room = MaybeUninit::<[Pixel; AFFINE_ROOM]>::uninit();
    let painter = &mut Painter::new(job, &mut room, levels > 1);
    let mut lattices = [Lattice {
        at: [0; 2],
        across: [0; 2],
        down: [0; 2],
    }; 2];
    for (slot, lattice) in lattices.iter_mut().enumerate().take(levels) {
        keep_rolled();
        let source = painter
            .reader
            .select_region(slot, &affine.regions[slot], taps.filter);
        affine.set_steps(&source.axes, lattice);
        source.patch.down = lattice.down;
    }
    let first = &painter.reader.sources[0];
    let [band, patch_rows] = match first.patch_band(lattices[0].across, lattices[0].down) {
        // Vectors read blocks with no patch.
        #[cfg(host_simd)]
        _ if painter.vectors.is_some() => [256, 0],
        Some(band) => band,
        #[cfg(any(thumb1, arm_v8m))]
        None => [
            super::raster::bands::band_width(first, lattices[0].across, area.height).min(256),
            0,
        ],
        #[cfg(not(any(thumb1, arm_v8m)))]
        None => [256, 0],
    };
    let is_single = taps.is_single() && first.halvings == 0;
    painter.expect_lone_texels(taps.filter == Filter::Nearest);
    let (sampler, fused) = (
        &plan.sampling.sinks[taps.filter as usize],
        painter.fused(taps.filter as usize),
    );

    let (right, bottom) = (area.x + area.width as i32, area.y + area.height as i32);
    let [mut x, mut y] = [area.x, area.y];
    while y < bottom {
        let ends = [
            affine.tile_end(0, x).min(x + band as i32).min(right),
            affine.tile_end(1, y).min(bottom),
        ];
        let part = Rect::new(x, y, (ends[0] - x) as u32, (ends[1] - y) as u32);
        for (source, lattice) in painter
            .reader
            .sources
            .iter()
            .zip(&mut lattices)
            .take(levels)
        {
            keep_rolled();
            affine.go_to(&source.axes, lattice, x, y);
        }
        each_row::<S>(
            painter,
            outline,
            &part,
            #[inline(always)]
            |painter, columns| {
                let line = |slot: usize, column: i32| {
                    let Lattice { at, across, down } = &lattices[slot];
                    let row = Run {
                        at: *at,
                        step: *down,
                        count: 0,
                    }
                    .after(painter.y - y);
                    let line = Run {
                        at: row,
                        step: *across,
                        count: u32::MAX,
                    };
                    Run {
                        at: line.after(column - x),
                        ..line
                    }
                };
                let ahead = (ends[1] - 1 - painter.y).min(patch_rows as i32);
                // SAFETY: the columns lie in a tile of the area, and the sources are the taps' levels.
                unsafe {
                    if is_single {
                        let line = line(0, 0);
                        painter.reader.sources[0].patch.rows = ahead;
                        painter.paint_line(sampler, fused, &line, columns);
                    } else {
                        let [first, next] = &mut each!(slot in [0, 1] => line(slot, columns.start));
                        painter
                            .reader
                            .sources
                            .iter_mut()
                            .for_each(|source| source.patch.rows = ahead);
                        painter.paint_walks(taps, &mut [first, next], columns);
                    }
                }
            },
        );
        (x, y) = if ends[0] < right {
            (ends[0], y)
        } else {
            (area.x, ends[1])
        };
    }
}

pub(crate) fn perspective(mapping: &Mapping, job: &mut Job<'_>) {
    if let Mapping::Perspective(perspective) = mapping {
        face_in_perspective(perspective, job);
    }
}

#[inline(never)]
pub(crate) fn face_in_perspective(perspective: &Perspective, job: &mut Job<'_>) {
    let (sampling, outline, area) = (&job.plan.sampling, job.outline, job.area);
    let mut room = MaybeUninit::<[Pixel; PERSPECTIVE_ROOM]>::uninit();
    let painter = &mut Painter::new(job, &mut room, sampling.measure.is_some());
    each_row::<HardSpans>(painter, outline, &area, |painter, columns| {
        row_in_perspective(painter, sampling, perspective, columns)
    });
}

#[inline(never)]
fn row_in_perspective(
    painter: &mut Painter<'_>,
    sampling: &Sampling<'_>,
    perspective: &Perspective,
    columns: Range<i32>,
) {
    perspective.each_stretch(sampling, painter.y, columns, |line, taps, columns| {
        stretch(painter, line, taps, columns)
    });
}

/// Paints some columns of the area that lie on one line and share their taps.
#[inline(never)]
fn stretch(painter: &mut Painter<'_>, line: &Line, taps: &Taps, columns: Range<i32>) {
    let [first, next] = &mut [Curve::IDLE; 2];
    let mut start = |slot: usize, curve: &mut Curve| {
        let level = taps.level + slot as u32;
        curve.start(
            line,
            &painter.reader.select(slot, level, taps.filter).axes,
            level,
            columns.start,
        );
    };
    start(0, first);
    if taps.next_share != 0 {
        start(1, next);
    }
    // SAFETY: the columns lie in the area, and the sources are the taps' levels. A line is short
    // enough to walk.
    unsafe { painter.paint_walks(taps, &mut [first, next], columns) };
}

/// Renders a cube's face that takes one read a pixel.
#[inline(never)]
pub(crate) fn face_in_arcs(arcs: &mut Arcs, job: &mut Job<'_>) {
    let (outline, area) = (job.outline, job.area);
    let taps = Taps::single(job.plan.sampling.sampler.mag_filter());
    let mut room = MaybeUninit::<[Pixel; PERSPECTIVE_ROOM]>::uninit();
    let painter = &mut Painter::new(job, &mut room, false);
    painter.reader.select(0, 0, taps.filter);
    let unused = &mut Run {
        at: [0; 2],
        step: [0; 2],
        count: 0,
    };
    each_row::<HardSpans>(painter, outline, &area, |painter, columns| {
        arcs.start_row(columns.start, painter.y);
        // SAFETY: the columns lie in the area, the source is level 0, and a chord is a few texels
        // long or ends near the face.
        unsafe { painter.paint_walks(&taps, &mut [arcs, unused], columns) };
    });
}
