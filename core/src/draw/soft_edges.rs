//! A sprite's edge pixels on RGB565: painted whole with the rest of their row, then mixed with
//! what was there by how much the sprite covers them.

use core::ops::Range;

use super::coarse::{in_order, update_565};
use super::formula::{Linear, Space};
use super::general::batch;
use super::mapping::Affine;
use super::painter::Painter;
use crate::format::FormatId;

/// The most edge pixels at each end of a piece of a row.
const HELD: usize = 8;

/// Mixes painted pixels with the values that they had, by `u32` coverages.
pub(crate) type MixEdge<S> = fn(S, FormatId, &mut [[u8; 2]], &[u16], &[[u8; 4]]);

#[inline(always)]
pub(crate) fn mix_edge<S: Space>(
    space: S,
    format: FormatId,
    pixels: &mut [[u8; 2]],
    held: &[u16],
    coverages: &[[u8; 4]],
) {
    for ((pixel, under), coverage) in pixels.iter_mut().zip(held).zip(coverages) {
        let (under, coverage) = (
            in_order(format, *under).into(),
            u32::from_ne_bytes(*coverage),
        );
        update_565(format, pixel, |painted| {
            space.mix_565(painted, under, coverage)
        });
    }
}

impl Painter<'_, '_> {
    /// Whether any of these columns is less than wholly covered.
    #[inline(always)]
    pub fn has_edges(&self, columns: &Range<i32>) -> bool {
        columns.start < self.solid.start || columns.end > self.solid.end
    }

    #[inline(never)]
    pub fn paint_and_mix(&mut self, affine: &Affine, columns: Range<i32>) {
        let solid = core::mem::replace(&mut self.solid, columns.clone());
        let (mut x, mut head, mut tail) = (columns.start, [1; HELD], [1; HELD]);
        while x < columns.end {
            // A piece is some edge pixels, all the solid ones if they come next, and some more.
            let mut head_end = columns.end.min(x + HELD as i32);
            let mut tail_start = head_end;
            if head_end >= solid.start && x.max(solid.start) < solid.end {
                (head_end, tail_start) = (x.max(solid.start), solid.end.min(columns.end));
            }
            let end = columns.end.min(tail_start + HELD as i32);
            self.hold(x..head_end, &mut head);
            self.hold(tail_start..end, &mut tail);
            affine.paint(self, x..end);
            self.mix(x..head_end, &head);
            self.mix(tail_start..end, &tail);
            x = end;
        }
        self.solid = solid;
    }

    #[inline(never)]
    fn hold(&mut self, columns: Range<i32>, held: &mut [u16; HELD]) {
        for (held, pixel) in held
            .iter_mut()
            .zip(self.target.pixels(self.y, columns).as_chunks().0)
        {
            *held = u16::from_le_bytes(*pixel);
        }
    }

    #[inline(never)]
    fn mix(&mut self, columns: Range<i32>, held: &[u16; HELD]) {
        if columns.is_empty() {
            return;
        }
        let (brush, coverages) = (
            self.reader.brush,
            batch(self.reader.scratch, columns.len()).1,
        );
        self.outline.cover(columns.start, self.y, coverages);
        let (format, pixels) = (
            brush.target.id(),
            self.target.pixels(self.y, columns).as_chunks_mut().0,
        );
        match brush.srgb {
            Some(srgb) => (srgb.mix_edge)(srgb.tables, format, pixels, held, coverages),
            None => mix_edge(Linear, format, pixels, held, coverages),
        }
    }
}
