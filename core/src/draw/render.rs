//! The loop over rows, and how each kind of mapping feeds it.
#![allow(unsafe_code)]

use core::ops::Range;

use super::painter::{Job, Painter};
use super::pixel::types::Run;
use super::raster::affine::{Affine, Lattice};
use super::raster::arcs::Arcs;
use super::raster::bands::Crossing;
use super::raster::boxes::Boxes;
use super::raster::curve::Curve;
use super::raster::hard_edges::HardSpans;
use super::raster::outline::{Outline, Span};
use super::raster::patches;
use super::raster::perspective::{Perspective, Stretches};
use super::raster::quad_edges::QuadEdges;
use super::raster::reader::Room;
use super::raster::soft_edges::{Coverage, SoftSpans, next_tile};
use super::raster::source::Source;
use super::raster::taps::Taps;
use super::raster::walk::Walk;
use super::room::{self, Left, with_room};
use crate::rect::Rect;
use crate::rolled::{each, keep_rolled, opaque};

/// Where each pixel reads.
#[derive(Clone, Copy)]
pub(crate) enum Mapping {
    Nothing,
    Affine(Affine),
    Perspective(Perspective),
    Boxes(Boxes),
}

/// Renders a job by one kind of mapping.
pub(crate) type Render = fn(&Mapping, &mut Job<'_>);

/// The spans of one kind of edge.
pub(crate) trait Spans {
    const ARE_SOFT: bool;

    fn new() -> Self;
    fn start(&mut self, outline: &Outline, area: &Rect, coverage: &mut Coverage);
    fn next_row(&mut self) -> Span;
}

impl Spans for HardSpans {
    const ARE_SOFT: bool = false;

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
    const ARE_SOFT: bool = true;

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

/// Calls `paint` with the visible columns of each row of an area.
#[inline(always)]
pub(crate) fn each_row<'p, S: Spans>(
    painter: &mut Painter<'p>,
    spans: &mut S,
    area: &Rect,
    mut paint: impl FnMut(&mut Painter<'p>, Range<i32>),
) {
    for y in area.y..area.y + area.height as i32 {
        let Span { mut covered, solid } = spans.next_row();
        (painter.y, painter.solid) = (y, solid);
        if let Some(mask) = painter.mask {
            covered = mask.narrow(y, covered, &mut painter.solid);
        }
        // Only a triangle has depth, and its edges are hard.
        if S::ARE_SOFT && covered.start < covered.end {
            paint(painter, covered);
            continue;
        }
        while !S::ARE_SOFT && covered.start < covered.end {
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
    let left = if affine.regions[affine.taps.levels() - 1].halvings != 0 {
        Left::Least
    } else if affine.taps.is_single() {
        Left::OneRead
    } else {
        Left::SeveralReads
    };
    with_room(
        left,
        job,
        #[inline(always)]
        |job, room| affine_in_tiles::<S>(affine, job, room),
    );
}

/// The part of an area that lies in one tile and one band of columns.
struct Part {
    area: Rect,
    /// At its first pixel, on each level.
    lattices: [Lattice; 2],
    /// The most rows that a patch of blocks serves.
    patch_rows: i32,
    /// The most columns that it has.
    band: i32,
}

impl Part {
    /// Selects the painter's levels for an area, and says whether each pixel is one read. The part is
    /// left just before the first.
    #[inline(never)]
    fn start(
        &mut self,
        affine: &Affine,
        painter: &mut Painter<'_>,
        area: &Rect,
        may_repeat: bool,
    ) -> bool {
        let taps = &affine.taps;
        for (slot, lattice) in self.lattices.iter_mut().enumerate().take(taps.levels()) {
            keep_rolled();
            let source = painter
                .reader
                .select_region(slot, &affine.regions[slot % 2], taps.filter);
            affine.set_steps(&source.axes, lattice);
            source.patch.down = lattice.down;
            if slot == 0 && source.patch.capacity != 0 {
                [self.band, self.patch_rows] =
                    patches::band(lattice.across, lattice.down, source.patch.capacity.into())
                        .map(u32::cast_signed);
            } else if cfg!(target_os = "none")
                && source.is_in_place()
                && let Some(crossing) = Crossing::new(
                    lattice.across,
                    source.texels.stride,
                    source.axes[1].window.count.into(),
                    [area.width, area.height],
                )
            {
                let is_shared = source.texels.extra_stride != 0 || taps.levels() > 1;
                let band = crossing.band_width(source.reading.texture.format(), is_shared);
                self.band = self.band.min(band as i32);
            }
        }
        // Vectors read blocks with no patch.
        if painter.has_vectors() {
            (self.band, self.patch_rows) = (256, 0);
        }
        // SAFETY: the sources are the taps' levels.
        unsafe {
            // A few pixels do not repay the copies.
            if may_repeat
                && taps.levels() == 1
                && area.width * area.height >= 512
                && !painter.has_vectors()
            {
                painter.reader.repeat_small_level();
            }
            painter.expect(taps)
        }
    }

    /// Goes on to the next part of the area that it was started on, and says whether there is one.
    #[inline(never)]
    unsafe fn advance(&mut self, affine: &Affine, painter: &mut Painter<'_>, area: &Rect) -> bool {
        let (right, bottom) = (area.x + area.width as i32, area.y + area.height as i32);
        let (mut x, mut y) = (self.area.x + self.area.width as i32, self.area.y);
        if x == right {
            (x, y) = (area.x, y + self.area.height as i32);
        }
        if y == bottom {
            return false;
        }
        let ends = [
            affine.tile_end(0, x).min(x + self.band).min(right),
            affine.tile_end(1, y).min(bottom),
        ];
        self.area = Rect::new(x, y, (ends[0] - x) as u32, (ends[1] - y) as u32);
        for (slot, lattice) in self
            .lattices
            .iter_mut()
            .enumerate()
            .take(affine.taps.levels())
        {
            keep_rolled();
            // SAFETY: starting selected it.
            affine.go_to(&unsafe { painter.reader.source(slot) }.axes, lattice, x, y);
        }
        true
    }

    /// A level's places from column `x` of row `y` on.
    #[inline(always)]
    fn run(&self, slot: usize, x: i32, y: i32) -> Run {
        let Lattice { at, across, down } = self.lattices[slot];
        let (right, below) = (x - self.area.x, y - self.area.y);
        Run {
            at: each!(axis in [0, 1] => at[axis] + across[axis] * right + down[axis] * below),
            step: across,
            count: u32::MAX,
        }
    }

    /// Has a block format decode what some columns of row `y` read, and the rows below them.
    #[inline(never)]
    fn foresee(&self, source: &mut Source<'_>, slot: usize, y: i32, columns: &Range<i32>) {
        source.patch.rows = self.rows_ahead(y);
        source.foresee(Run {
            count: columns.len() as u32,
            ..self.run(slot % 2, columns.start, y)
        });
    }

    /// How many rows after this one are worth decoding blocks for.
    #[inline(always)]
    fn rows_ahead(&self, y: i32) -> u16 {
        (self.area.y + self.area.height as i32 - 1 - y).min(self.patch_rows) as u16
    }
}

#[inline(always)]
fn affine_in_tiles<S: Spans>(affine: &Affine, job: &mut Job<'_>, room: &mut Room) {
    let (taps, outline, area) = (&affine.taps, job.outline, &{ job.area });
    let painter = &mut Painter::new(job, room, taps.levels());
    let lattice = Lattice {
        at: [1; 2],
        across: [0; 2],
        down: [0; 2],
    };
    let part = &mut Part {
        area: Rect { width: 0, ..*area },
        lattices: [lattice; 2],
        patch_rows: 0,
        band: 256,
    };
    // A sprite never repeats.
    let is_single = part.start(affine, painter, area, !S::ARE_SOFT);
    // SAFETY: each part lies in one tile of the area, and the painter expects its taps.
    unsafe {
        while part.advance(affine, painter, area) {
            affine_rows::<S>(painter, outline, part, (!is_single).then_some(taps));
        }
    }
}

/// There are `taps` unless each pixel takes one read. The caller promises what
/// [`Painter::paint_run`] asks.
#[inline(always)]
unsafe fn affine_rows<S: Spans>(
    painter: &mut Painter<'_>,
    outline: &Outline,
    part: &Part,
    taps: Option<&Taps>,
) {
    let spans = &mut S::new();
    let coverage = &mut { Coverage::WHOLE };
    spans.start(outline, &part.area, coverage);
    if S::ARE_SOFT {
        painter.coverage = coverage;
    }
    // SAFETY: the caller's promises.
    each_row(
        painter,
        spans,
        &part.area,
        #[inline(always)]
        |painter, columns| unsafe {
            let (part, painter) = (opaque(part), opaque(painter));
            if part.patch_rows != 0 && taps.is_none() && painter.is_fused() {
                painter.reader.source(0).patch.rows = part.rows_ahead(painter.y);
            } else if part.patch_rows != 0 {
                for slot in 0..taps.map_or(1, Taps::levels) {
                    keep_rolled();
                    part.foresee(painter.reader.source(slot), slot, painter.y, &columns);
                }
            }
            match taps {
                None if S::ARE_SOFT => painter.paint_sprite_row(
                    &mut part.run(0, columns.start, painter.y),
                    columns.start,
                    columns.end,
                ),
                None => painter.paint_run(
                    &mut part.run(0, columns.start, painter.y),
                    columns.start,
                    columns.end,
                ),
                Some(taps) => affine_taps(painter, part, taps, &columns),
            }
        },
    );
}

#[inline(never)]
unsafe fn affine_taps(painter: &mut Painter<'_>, part: &Part, taps: &Taps, columns: &Range<i32>) {
    let mut runs = each!(slot in [0, 1] => part.run(slot, columns.start, painter.y));
    // SAFETY: the promises are the caller's.
    unsafe {
        painter.paint_walks::<1>(taps, false, &mut runs, columns.start, columns.end);
    }
}

#[inline(never)]
pub(crate) fn perspective(mapping: &Mapping, job: &mut Job<'_>) {
    let Mapping::Perspective(perspective) = mapping else {
        return;
    };
    let spans = &mut HardSpans::new();
    spans.start(job.outline, &job.area);
    in_perspective(Left::Perspective, perspective, spans, job);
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
pub(crate) fn in_perspective(
    left: Left,
    perspective: &Perspective,
    spans: &mut HardSpans,
    job: &mut Job<'_>,
) {
    with_room(
        left,
        job,
        #[inline(always)]
        |job, room| perspective_rows(perspective, spans, job, room),
    );
}

#[inline(always)]
fn perspective_rows(
    perspective: &Perspective,
    spans: &mut HardSpans,
    job: &mut Job<'_>,
    room: &mut Room,
) {
    let (sampling, area) = (&job.plan.sampling, job.area);
    let painter = &mut Painter::new(job, room, 1 + usize::from(sampling.measure.is_some()));
    let (stretches, curves) = (
        &mut Stretches::new(perspective, sampling),
        &mut [Curve::IDLE; 2],
    );
    each_row(
        painter,
        spans,
        &area,
        #[inline(always)]
        |painter, columns| {
            stretches.start(painter.y, columns);
            while stretches.next_line() {
                // SAFETY: the columns lie in the area.
                unsafe { perspective_line(painter, stretches, curves) };
            }
        },
    );
}

/// How many chords go to a sampler at once. Xtensa has no stack for more under a skybox.
const CHORDS: usize = if cfg!(target_arch = "xtensa") { 2 } else { 4 };

/// Paints the rest of a line, whose columns the caller promises lie in the area.
#[inline(always)]
unsafe fn perspective_line(
    painter: &mut Painter<'_>,
    stretches: &mut Stretches<'_>,
    curves: &mut [Curve; 2],
) {
    // How many of the curves have got to the next stretch, and the kind of taps that they are for.
    let (mut following, mut kind) = (0, 0);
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
            if taps.kind() != kind || taps.count > 1 {
                follow(painter, stretches, &mut curves[..], following, start);
                (following, kind) = (taps.levels(), taps.kind());
            }
            if taps.count == 1 && taps.levels() == 2 && !painter.has_vectors() {
                painter.paint_two_levels(taps, curves, start, end);
            } else {
                painter.paint_walks::<CHORDS>(taps, taps.is_single(), curves, start, end);
            }
        }
    }
}

/// Readies the painter for a stretch that starts at column `x`. So many curves are `following` on
/// from the last stretch.
#[inline(never)]
fn follow(
    painter: &mut Painter<'_>,
    stretches: &Stretches<'_>,
    curves: &mut [Curve],
    following: usize,
    x: i32,
) {
    let taps = &stretches.taps;
    // SAFETY: the sources are made the taps' levels first.
    unsafe {
        for (slot, curve) in curves.iter_mut().enumerate().take(taps.levels()) {
            keep_rolled();
            let level = taps.level + slot as u32;
            if painter.reader.select(slot, level, taps.filter) || slot >= following {
                let source = painter.reader.source(slot);
                curve.start(&stretches.line, &source.axes, x);
                if source.patch.capacity != 0 {
                    source.patch.look_along(curve.run().step);
                }
            }
        }
        painter.expect(taps);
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
            painter.paint_walks::<8>(
                taps,
                true,
                core::slice::from_mut(arcs),
                columns.start,
                columns.end,
            );
        });
    }
}
