//! A sprite's edge pixels on RGB565: painted whole, then mixed with what was there by how much the
//! sprite covers them.

use core::ops::Range;

use super::brush::Brush;
use super::coarse::{in_order, update_565};
use super::formula::{Linear, Space};
use super::mapping::Affine;
use super::painter::Painter;

/// The most edge pixels that are kept while they are painted without a kernel.
const HELD: usize = 16;

/// Mixes a painted pixel with the bytes that it had.
#[inline(never)]
pub(crate) fn mix(brush: &Brush<'_>, pixel: &mut [u8; 2], before: [u8; 2], coverage: u32) {
    let under = in_order(brush.target.id(), u16::from_le_bytes(before)).into();
    update_565(brush.target.id(), pixel, |painted| match brush.srgb {
        Some(srgb) => (srgb.mix_565)(srgb.tables, painted, under, coverage),
        None => Linear.mix_565(painted, under, coverage),
    });
}

/// Paints some columns of a sprite whose brush [mixes its edges](Brush::mixes_edges).
pub(crate) fn paint_soft_edges(
    painter: &mut Painter<'_, '_>,
    affine: &Affine,
    columns: Range<i32>,
) {
    let mut x = columns.start;
    while x < columns.end {
        let (mut end, solid) = painter.stretch(x, columns.end);
        let mut held = [[1; 2]; HELD];
        if !solid {
            end = end.min(x + HELD as i32);
            held.iter_mut()
                .zip(painter.target.pixels(painter.y, x..end).as_chunks().0)
                .for_each(|(held, pixel)| *held = *pixel);
        }
        let solid_columns = core::mem::replace(&mut painter.solid, x..end);
        affine.paint(painter, x..end);
        painter.solid = solid_columns;
        if !solid {
            let mut coverages = painter.outline.coverages(x, painter.y);
            for (pixel, before) in painter
                .target
                .pixels(painter.y, x..end)
                .as_chunks_mut()
                .0
                .iter_mut()
                .zip(held)
            {
                mix(painter.reader.brush, pixel, before, coverages.next());
            }
        }
        x = end;
    }
}
