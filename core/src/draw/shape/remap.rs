//! A draw by the caller's table of coordinates.
#![allow(unsafe_code)]

use core::fmt;

use crate::draw::paint::Paint;
use crate::draw::painter::{Job, Painter};
use crate::draw::plan::{Outside, Plan};
use crate::draw::raster::hard_edges::HardSpans;
use crate::draw::raster::outline::Outline;
use crate::draw::raster::reader::Room;
use crate::draw::raster::table::{Table, TableRow};
use crate::draw::raster::taps::Taps;
use crate::draw::render::each_row;
use crate::draw::room::{Left, with_room};
use crate::draw::target::{SCREEN, Target};
use crate::error::Error;
use crate::format::check_size;
use crate::real::trailing_zeros;
use crate::rect::Rect;
use crate::sampler::{Filter, Origin};
use crate::texture::Texture;

/// Where each pixel of a rectangle reads, for a [`Remap`].
///
/// ```
/// use texlet::{Rect, RemapTable};
///
/// // A point for every 16th pixel of a camera's frame takes under 3 kB.
/// let area = Rect::new(0, 0, 320, 240);
/// assert_eq!(RemapTable::grid_size(area.width, area.height, 16), Ok([21, 16]));
/// let table = RemapTable { area, spacing: 16, points: &[[RemapTable::ONE / 2; 2]; 21 * 16] };
/// assert_eq!(size_of_val(table.points), 2688);
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct RemapTable<'a> {
    /// The pixels that are drawn, on the screen.
    pub area: Rect,
    /// Pixels from one point to the next, across and down: 1, or another power of two up to 64.
    /// Pixels between points read between their coordinates.
    pub spacing: u32,
    /// Each point's u and v, out of [`ONE`](Self::ONE), row by row. The first is for the area's first
    /// pixel, and [`grid_size`](Self::grid_size) says how many there are.
    pub points: &'a [[i32; 2]],
}

impl RemapTable<'_> {
    /// The texture's width as a u, and its height as a v.
    pub const ONE: i32 = 1 << 16;

    /// The columns and the rows of points for an area of this size: just enough to reach its last
    /// pixel.
    ///
    /// # Errors
    /// [`Error::ZeroSize`], [`Error::TooLarge`] or [`Error::TableSpacing`].
    pub const fn grid_size(width: u32, height: u32, spacing: u32) -> Result<[u32; 2], Error> {
        attempt!(check_size(width, height));
        if !spacing.is_power_of_two() || spacing > 64 {
            return Err(Error::TableSpacing);
        }
        let log = trailing_zeros(spacing as i32);
        Ok([
            ((width + spacing - 2) >> log) + 1,
            ((height + spacing - 2) >> log) + 1,
        ])
    }
}

/// A prepared draw in which a table says where each pixel reads: for lens correction, ripples and
/// polar dials.
///
/// It has the paints and the promises of a [`Draw`](crate::Draw). It takes no footprint, and reads
/// one level: the nearest to the sampler's bias.
///
/// ```
/// use texlet::{Format, Paint, Rect, Remap, RemapTable, Target, TargetFormat, Texture};
///
/// let steps = Texture::new(Format::L8, 4, 1, &[10, 20, 30, 40])?;
/// let middle_of = |texel: i32| [(2 * texel + 1) * RemapTable::ONE / 8, 0];
/// let points = [3, 0, 0, 2].map(middle_of);
/// let table = RemapTable { area: Rect::new(0, 0, 4, 1), spacing: 1, points: &points };
/// let remap = Remap::new(&steps, &Paint::new(TargetFormat::L8), &table)?;
///
/// let mut bytes = [0; 4];
/// remap.render(&mut Target::new(TargetFormat::L8, 4, 1, &mut bytes)?)?;
/// assert_eq!(bytes, [40, 10, 10, 30]);
/// # Ok::<(), texlet::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Remap<'a> {
    plan: Plan<'a>,
    table: Table<'a>,
    level: u32,
    filter: Filter,
}

impl<'a> Remap<'a> {
    /// Coordinates go through the texture's transform, and the sampler's origin and wrap modes.
    ///
    /// # Errors
    /// As [`RemapTable::grid_size`]; [`Error::TableLength`] or [`Error::PipelineTooSmall`].
    #[inline(never)]
    pub fn new(
        texture: &Texture<'a>,
        paint: &Paint,
        table: &RemapTable<'a>,
    ) -> Result<Self, Error> {
        let RemapTable {
            area,
            spacing,
            points,
        } = *table;
        let [columns, rows] = RemapTable::grid_size(area.width, area.height, spacing)?;
        let (expected, given) = ((columns * rows) as usize, points.len());
        if given != expected {
            return Err(Error::TableLength { expected, given });
        }
        Plan::check(texture, paint, Outside::Sampler)?;
        let (level, filter) = paint.sampler.one_level(0, texture.levels());
        let is_from_bottom = paint.sampler.origin() == Origin::BottomLeft;
        let mut remap = Self {
            plan: Plan::new(texture, paint, Outside::Sampler),
            table: Table {
                points,
                columns: columns as usize,
                area,
                spacing_log: trailing_zeros(spacing as i32),
                flips: texture
                    .is_upside_down()
                    .map(|is_so| is_so != is_from_bottom),
            },
            level,
            filter,
        };
        remap.plan.complete(paint, Outside::Sampler);
        Ok(remap)
    }

    /// The part of the table's area that lies on the screen.
    pub fn bounds(&self) -> Rect {
        self.table.area.intersection(SCREEN)
    }

    /// The texture that it reads.
    pub const fn texture(&self) -> &Texture<'a> {
        &self.plan.sampling.texture
    }

    /// The table's points.
    pub const fn points(&self) -> &'a [[i32; 2]] {
        self.table.points
    }

    /// Draws whatever part of the table's area lies within the target and its clip.
    ///
    /// # Errors
    /// [`Error::TargetMismatch`].
    #[inline(never)]
    pub fn render(&self, target: &mut Target<'_>) -> Result<(), Error> {
        let area = target.writable_as(self.plan.target, self.table.area)?;
        if !area.is_empty() {
            with_room(
                Left::Table,
                &mut Job::new(&self.plan, &Outline::NOTHING, target, &area),
                #[inline(always)]
                |job, room| self.render_rows(job, room),
            );
        }
        Ok(())
    }

    #[inline(always)]
    fn render_rows(&self, job: &mut Job<'_>, room: &mut Room) {
        let (area, spans) = (job.area, &mut HardSpans::new());
        spans.start(job.outline, &area);
        let painter = &mut Painter::new(job, room, 1);
        painter.reader.select(0, self.level, self.filter);
        let taps = &mut Taps::single(self.filter);
        taps.level = self.level;
        // SAFETY: the source is the taps' level, and the columns lie in both areas.
        unsafe {
            painter.expect(taps);
            let axes = &painter.reader.source(0).axes;
            let row = &mut TableRow::new(&self.table, &self.plan.sampling, axes);
            each_row(painter, spans, &area, |painter, columns| {
                row.go_to(painter.y);
                painter.paint_listed(row, columns.start, columns.end);
            });
        }
    }
}

impl fmt::Debug for Remap<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Remap({:?}, {:?})", self.texture(), self.table.area)
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Remap<'_> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Remap({}, {})", self.texture(), self.table.area);
    }
}
