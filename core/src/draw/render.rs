//! The loop over rows, and how an affine mapping feeds it.
#![allow(unsafe_code)]

use core::ops::Range;

use super::painter::{Job, Painter};
use super::pixel::types::Run;
use super::raster::affine::{Affine, Lattice};
use super::raster::bands::Crossing;
use super::raster::boxes::Boxes;
use super::raster::hard_edges::HardSpans;
use super::raster::outline::{Outline, Span};
use super::raster::patches;
use super::raster::perspective::Perspective;
use super::raster::reader::Room;
use super::raster::soft_edges::{Coverage, SoftSpans};
use super::raster::source::Source;
use super::raster::taps::Taps;
use super::room::{Left, with_room};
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
        painter.paint_walks::<_, 1>(taps, false, &mut runs, columns.start, columns.end);
    }
}
