//! One tile: decoding the blocks under it, and painting its rows from them.

use core::ops::Range;

use super::{ROOM, Row, Tiling};
use crate::draw::feed::Feed;
use crate::draw::soft_edges::mix;
use crate::draw::source::{Axis, Texels};
use crate::draw::target::Target;
use crate::draw::walk::Path;
use crate::format::Quad;

/// The texels under a tile, along one axis.
struct Extent {
    first_block: usize,
    blocks: usize,
    /// The place of the first texel that the tile may read, and how far into its block that is.
    start: Texels,
    lead: usize,
    /// The places from `start` up to this read only decoded texels.
    interior: u32,
}

impl Extent {
    /// Rounding keeps the rows between two within this of the line that joins them.
    const STRAY: Texels = Texels::from_bits(16);

    /// From the places at which the first and the last row start, and how far each travels.
    #[inline(never)]
    fn new(
        axis: &Axis,
        first_row: Texels,
        last_row: Texels,
        travel: Texels,
        room: usize,
        margin: u32,
    ) -> Self {
        let texel = |place: Texels| {
            ((place.to_bits() >> 16).max(0).min(axis.count() as i32 - 1) as u32 + axis.first())
                as usize
        };
        let low = texel(first_row.min(last_row) + travel.min(Texels::ZERO) - Self::STRAY);
        let past = Texels::from_bits(margin as i32) + Self::STRAY;
        let high = texel(first_row.max(last_row) + travel.max(Texels::ZERO) + past)
            .min(low / 4 * 4 + room - 1);
        Self {
            first_block: low / 4,
            blocks: high / 4 - low / 4 + 1,
            start: Texels::from_bits((low as i32 - axis.first() as i32) << 16),
            lead: low % 4,
            interior: (((high - low + 1) as u32) << 16) - margin,
        }
    }
}

/// Where a tile's texels are once they are decoded.
struct Decoded {
    feed: Feed,
    interior: [u32; 2],
}

impl Decoded {
    #[inline(always)]
    fn holds(&self, path: &Path, pixels: u32) -> bool {
        path.stays_within(0, pixels, self.interior[0])
            && path.stays_within(1, pixels, self.interior[1])
    }
}

impl Tiling<'_> {
    /// Paints what it can of a tile, and moves every row on past it. Returns a bit for each row
    /// that it painted after columns that are still to do.
    #[inline(always)]
    pub(super) fn paint_tile(
        &mut self,
        target: &mut Target<'_>,
        room: &mut [Quad],
        rows: &mut [Row],
        top: i32,
        tile: &Range<u16>,
    ) -> u32 {
        let [across, down] = &self.axes;
        if rows
            .first()
            .is_some_and(|row| across.is_unsettled(row.at[0]) || down.is_unsettled(row.at[1]))
        {
            self.settle(rows);
        }
        let (step, width) = (self.step, i32::from(tile.end - tile.start));
        let (Some(first), Some(last)) = (rows.first(), rows.last()) else {
            return 0;
        };
        let margin = self.kernel.reading.margin;
        let extent = |axis: usize| {
            let travel = step[axis] * (width - 1);
            Extent::new(
                &self.axes[axis],
                first.at[axis],
                last.at[axis],
                travel,
                ROOM[axis],
                margin,
            )
        };
        let (across, down) = (extent(0), extent(1));
        let travel = [step[0] * width, step[1] * width];
        let is_outside = |extent: &Extent| extent.interior == 0;
        if !self.draw.outline.is_soft && (is_outside(&across) || is_outside(&down)) {
            for row in rows {
                row.at = [row.at[0] + travel[0], row.at[1] + travel[1]];
            }
            return 0;
        }

        let Some(room) = room
            .as_flattened_mut()
            .first_chunk_mut::<{ ROOM[0] * ROOM[1] }>()
        else {
            return 0;
        };
        let block_bytes = self.draw.brush.texture.format().row_bytes(4);
        let bands = room.as_chunks_mut::<{ 4 * ROOM[0] }>().0;
        for (block_row, band) in (down.first_block..).zip(bands).take(down.blocks) {
            let blocks =
                self.storage
                    .blocks(block_bytes, across.first_block, block_row, across.blocks);
            (self.decode)(blocks, band, ROOM[0]);
        }
        let texels = room
            .as_ptr()
            .wrapping_add(down.lead * ROOM[0] + across.lead);
        let decoded = Decoded {
            feed: Feed::of(texels.cast(), ROOM[0] * 4),
            interior: [across.interior, down.interior],
        };

        let (mut path, mut gaps, stride) = (Path { at: step, step }, 0, target.stride());
        let out = target.block(top..top + rows.len() as i32, self.on_screen(tile));
        if out.len() < (rows.len() - 1) * stride + 2 * width as usize {
            return 0;
        }
        for (index, row) in rows.iter_mut().enumerate() {
            path.at = [row.at[0] - across.start, row.at[1] - down.start];
            row.at = [row.at[0] + travel[0], row.at[1] + travel[1]];
            let out = out.as_mut_ptr().wrapping_add(index * stride);
            let is_solid = row.solid.start <= tile.start && row.solid.end >= tile.end;
            // SAFETY: the kernel reads RGBA8 and writes RGB565, and `out` holds the tile's row. A
            // path is given to it only if its ends lie in the interior of the decoded texels.
            unsafe {
                if is_solid && decoded.holds(&path, width as u32) {
                    (self.kernel.paint)(&path, &decoded.feed, out, width as usize);
                } else if !self.paint_part(
                    &decoded,
                    &path,
                    row,
                    out.cast(),
                    top + index as i32,
                    tile,
                ) {
                    continue;
                }
            }
            if row.to_do.start >= tile.start {
                row.to_do.start = row.to_do.start.max(tile.end);
            } else {
                gaps |= 1 << index;
            }
        }
        gaps
    }

    /// Paints a row of a tile that crosses the shape's edge or the texture's, and says whether it
    /// could. A sprite always can, since it clamps. `out` holds the tile's row.
    // A frame of its own would take a Cortex-M0+ past its stack.
    #[cfg_attr(thumb1, inline(always))]
    #[cfg_attr(not(thumb1), inline(never))]
    unsafe fn paint_part(
        &self,
        decoded: &Decoded,
        path: &Path,
        row: &Row,
        out: *mut [u8; 2],
        y: i32,
        tile: &Range<u16>,
    ) -> bool {
        let from_tile = |x: u16| i32::from(x) - i32::from(tile.start);
        let (mut x, end) = (
            from_tile(row.to_do.start).max(0),
            from_tile(row.to_do.end.min(tile.end)),
        );
        let solid = from_tile(row.solid.start)..from_tile(row.solid.end);
        let mut path = *path;
        if x >= end {
            return true;
        }
        path.advance(x);
        if !self.draw.outline.is_soft {
            let holds = decoded.holds(&path, (end - x) as u32);
            if holds {
                // SAFETY: the caller's promise, and a path whose ends lie in the interior.
                unsafe {
                    (self.kernel.paint)(
                        &path,
                        &decoded.feed,
                        out.add(x as usize).cast(),
                        (end - x) as usize,
                    )
                };
            }
            return holds;
        }
        let coverages = self.draw.outline.coverages(self.on_screen(tile).start, y);
        while x < end {
            let is_solid = solid.contains(&x);
            let mut count = if is_solid { end.min(solid.end) - x } else { 0 };
            if !decoded.holds(&path, 1) {
                count = 0;
            }
            while count > 1 && !decoded.holds(&path, count as u32) {
                count -= 1;
            }
            // SAFETY: the caller's promise, and a path whose ends lie in the interior of the
            // decoded texels, or a read clamped to them.
            unsafe {
                let out = out.add(x as usize);
                if count > 0 {
                    (self.kernel.paint)(&path, &decoded.feed, out.cast(), count as usize);
                } else {
                    let (before, margin) = (*out, self.kernel.reading.margin);
                    let last = |axis: usize| ((decoded.interior[axis] + margin) >> 16) as usize - 1;
                    self.kernel.paint_clamped(
                        &decoded.feed,
                        &[last(0), last(1)],
                        &mut *out,
                        path.at,
                    );
                    if !is_solid {
                        mix(&self.draw.brush, &mut *out, before, coverages.after(x));
                    }
                    count = 1;
                }
            }
            path.advance(count);
            x += count;
        }
        true
    }
}
